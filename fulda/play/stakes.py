"""Which roles a person holds in a game, an event or a server, and whether they have a stake."""

from typing import NamedTuple

from fulda.engine.core.sides import SIDES, Side, enemy_of
from fulda.store.transaction import Transaction

from . import directory
from .games.record import Record
from .people import Workspace
from .roles import Capacity, Role
from .tournaments.event import Event, event_key


class Asker(NamedTuple):
    id: str
    manager: bool = False
    """The platform says that they manage the server."""
    in_public: bool = True
    """An office is held only where the server can see it used."""


def in_server(tx: Transaction, workspace: Workspace, asker: Asker) -> Capacity:
    if asker.in_public and asker.manager:
        return Capacity(frozenset({Role.MANAGER, Role.MODERATOR}))
    named = asker.in_public and asker.id in directory.server(tx, workspace).moderators
    return Capacity(frozenset({Role.MODERATOR} if named else ()))


def in_event(tx: Transaction, event: Event, asker: Asker) -> Capacity:
    """Every result bears on every entrant's chances, so an entrant has a stake in them all."""
    roles = in_server(tx, event.channel.workspace, asker).roles
    if asker.in_public and asker.id in event.organiser_ids:
        roles |= {Role.ORGANISER}
    return Capacity(roles, bool(entrants_behind(tx, event, asker)))


def in_game(tx: Transaction, record: Record, asker: Asker) -> Capacity:
    workspace, event = record.channel.workspace, _event_of(tx, record)
    outer = in_event(tx, event, asker) if event else in_server(tx, workspace, asker)
    people = _with_patron(tx, workspace, asker, record.opened)
    stake = bool(record.state) and (outer.stake or any(map(record.sides_ever, people)))
    return Capacity(outer.roles | at_table(record, asker.id), stake)


def at_table(record: Record, person: str) -> frozenset[Role]:
    """The roles that need nothing but the game's own record."""
    roles = set()
    if side := record.acting_side(person):
        roles.add(Role.SEAT)
        if record.people(side)[0].id == person:
            roles.add(Role.SENIOR)
    if (owner := record.lobby_owner) and owner.id == person:
        roles.add(Role.OWNER)
    return frozenset(roles)


def entrants_behind(tx: Transaction, event: Event, asker: Asker) -> set[int]:
    """Those for whom a person has played, or to whose players they owe their office."""
    workspace, opened = event.channel.workspace, event.log[0].time
    people = {event.index_of(each) for each in _with_patron(tx, workspace, asker, opened)}
    own = event.index_of(asker.id)
    if own in event.organisers and not in_server(tx, workspace, asker).roles:
        people.update(event.named_by.get(own, ()))
    return {
        number
        for number, entrant in enumerate(event.entrants)
        if people.intersection(entrant.members + entrant.others)
    }


def _with_patron(tx: Transaction, workspace: Workspace, asker: Asker, since: float) -> list[str]:
    """A moderator named once a contest was open shares the stake of whoever named them."""
    named = directory.server(tx, workspace).appointments.get(asker.id)
    late = named and named.time >= since and not asker.manager
    return [asker.id, named.by] if named and late else [asker.id]


def bar_to_sitting(tx: Transaction, record: Record, side: Side, person: str) -> str:
    """Why a person may not sit on a side, and so learn its secrets. Empty if they may."""
    if not record.state:
        return ""
    if enemy_of(side) in record.sides_ever(person) and side not in record.sides_ever(person):
        return "Nobody who has played one side of a game can take the other."
    if event := _event_of(tx, record):
        own = event.seated_in(record.id)[SIDES.index(side)]
        if entrants_behind(tx, event, Asker(person)) - {own}:
            return "Nobody with a stake in a tournament can take a rival's seat in it."
    return ""


def _event_of(tx: Transaction, record: Record) -> Event | None:
    return tx.peek(Event, event_key(record.terms.event)) if record.terms.event else None

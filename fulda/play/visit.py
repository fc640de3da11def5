"""One person at one game, inside one transaction: who they are to it, and what they may do."""

from dataclasses import dataclass
from functools import cached_property

from fulda.engine.core.game import Game
from fulda.engine.core.sides import Side
from fulda.engine.core.text import split_sheet
from fulda.store.transaction import Transaction

from . import roles, stakes
from .games import teams
from .games.match import Match
from .games.record import Draft, Seat
from .people import Person
from .refusals import Declined
from .roles import Capacity, Footing, Forbidden, Role, Rule
from .services import Services


@dataclass(frozen=True)
class Player:
    """The sender in one of their seats."""

    match: Match
    side: Side
    seat: Seat

    @property
    def game(self) -> Game:
        return self.match.game

    @property
    def senior(self) -> bool:
        return self.seat is self.match.record.seats[self.side][0]

    @property
    def tag(self) -> str:
        return f"{{p{self.seat.player}}}"

    @property
    def to_move(self) -> bool:
        return self.match.record.waiting == self.side

    @property
    def draft(self) -> Draft:
        return self.match.draft(self.side, self.seat)

    @property
    def drafted_orders(self) -> int:
        return sum(bool(line.words) for line in split_sheet(self.draft.text))

    def write_draft(self, text: str, shelve: bool = False, leftover: bool = False) -> None:
        """With `shelve`, the draft that this displaces can be had back."""
        old = self.draft
        shelved = old.text if shelve and old.text.strip() not in ("", text.strip()) else old.shelved
        left_from = self.match.record.turn if leftover else None
        draft = Draft(text=text.rstrip(), shelved=shelved, left_from=left_from)
        draft.left_in = self.game.state.phase if leftover else ""
        if old.planned_at == self.match.record.moment:
            draft.plans, draft.planned_at = old.plans, old.planned_at
        self.match.keep_draft(self.side, self.seat, draft)


class Visit:
    def __init__(
        self,
        tx: Transaction,
        services: Services,
        person: Person,
        game: str = "",
        stamp: str = "",
        only_looking: bool = False,
    ) -> None:
        self.tx, self.services, self.person = tx, services, person
        self.asker = stakes.Asker(person.id, in_public=False)
        self.only_looking = only_looking
        self._game, self._stamp = game, stamp

    @cached_property
    def match(self) -> Match:
        if not (match := Match.open(self.tx, self._game)):
            raise Declined("There is no such game.")
        return match

    def require(self, act: str) -> Footing:
        """Refuse unless the table of roles lets the sender do this."""
        rule = roles.ACTS[act]
        if Role.SPECTATOR in rule.roles:
            return Footing.OWN_RIGHT
        capacity = self._capacity(rule)
        try:
            return roles.footing(act, capacity)
        except Forbidden as refusal:
            for_players = {Role.SEAT, Role.SENIOR}.issuperset(rule.roles)
            if for_players and capacity.roles <= {Role.OWNER}:
                raise self._unseated() from None
            raise Declined(str(refusal)) from None

    def _capacity(self, rule: Rule) -> Capacity:
        if rule.judges:
            return stakes.in_game(self.tx, self.match.record, self.asker)
        return Capacity(stakes.at_table(self.match.record, self.person.id))

    def _unseated(self) -> Declined:
        match = self.running
        return Declined(lambda name: f"Only a seated player can do that. {match.roster(name)}")

    def _unstarted(self) -> Declined:
        return Declined(lambda name: f"The game has not started. {self.match.roster(name)}")

    @property
    def started(self) -> Match:
        if not self.match.record.state:
            raise self._unstarted()
        return self.match

    @property
    def unfinished(self) -> Match:
        if self.match.record.result:
            raise Declined("The game is over. `new` starts another.")
        return self.match

    @property
    def running(self) -> Match:
        return self.unfinished and self.started

    @cached_property
    def seated(self) -> Player | None:
        match = self.match
        record = match.record
        if not (side := record.acting_side(self.person.id)):
            return None
        seat = record.seat(side, self.person.id)
        assert seat
        if match.running:
            match.game.commanded = teams.commanded(match, side, seat)
        return Player(match, side, seat)

    @property
    def viewer(self) -> Side | None:
        return self.seated.side if self.seated else None

    @property
    def player(self) -> Player:
        if not self.running or not self.seated:
            raise self._unseated()
        self.seated.seat.taken = True
        return self.seated

    @property
    def looking_as(self) -> Side:
        """A watcher's questions are about the side to move."""
        return self.viewer or self.started.game.waiting or "east"

    @property
    def mover(self) -> Player:
        """The sender, if they may give orders now."""
        if self.player and "moderator" in self.match.record.timing.stops:
            raise Declined("A moderator has paused this game.")
        return self._to_move(self.player)

    def player_for(self, act: str) -> Player:
        self.require(act)
        return self.player

    def mover_for(self, act: str) -> Player:
        self.require(act)
        return self.mover

    @property
    def asked(self) -> Player:
        """The sender, if it is their move. To see the question is not yet to take the seat."""
        if not self.running or not self.seated:
            raise self._unseated()
        return self._to_move(self.seated)

    def _to_move(self, player: Player) -> Player:
        match = player.match
        if (waiting := match.record.waiting) and waiting != player.side:
            question = match.game.question
            rule = question.rule(match.game) if question else ""
            raise Declined(
                lambda name: (
                    f"It is not your move: {match.heading} waits for "
                    + teams.awaited(match, waiting, name)
                    + (f" (rule {rule})." if rule else ".")
                )
            )
        if match.record.auto:
            raise Declined("The staff is finishing this sitting.")
        return player

    @property
    def stale(self) -> bool:
        """Whether the stamp was made for a position or draft that has since changed."""
        if "." not in self._stamp:
            return False
        current = [self.match.stamp(), self.match.stamp(self.seated.draft if self.seated else None)]
        return self._stamp not in current

"""Putting units on the map: at set-up, and as they arrive."""

from collections.abc import Iterable, Sequence
from typing import ClassVar

from pydantic import Field

from fulda.engine.core import steps
from fulda.engine.core.board import Hex
from fulda.engine.core.errors import Illegal
from fulda.engine.core.sides import Side
from fulda.engine.core.standing import Option, Ruling, Topic
from fulda.engine.core.steps import Offer, Offers, Prompt
from fulda.engine.core.text import counted, listed
from fulda.engine.core.view import Mark
from fulda.engine.wargame.questions.base import where

from ..game import G, Game
from .victory import record_history

ARRIVALS = Topic(
    "arrivals",
    "Where your reinforcements enter",
    {
        "front": Option("the legal hex nearest the enemy, with no drop"),
        "hexes": Option(
            "the first of the named hexes that is legal, else nearest the enemy", "hexes"
        ),
        "drop": Option("drop paratroops on the first named hex that is open", "hexes"),
    },
)


class Placement(steps.Question[G]):
    """Units to be placed. They may be shifted until `done`, when their hexes change hands."""

    units: list[str]
    dropped: list[str] = Field(default_factory=list)
    disturbed: list[Hex] = Field(default_factory=list)
    """Where the enemy has acted since they arrived."""
    arrived: dict[str, Hex] = Field(default_factory=dict)
    """Where each was placed, whatever has become of it."""
    seized: list[Hex] = Field(default_factory=list)
    """Hexes that their arrival took from the enemy."""

    takes = frozenset({"place", "drop"})
    drafted = True
    what: ClassVar[str] = "reinforcement"

    def zone(self, game: G, handle: str) -> Iterable[Hex]:
        """The hexes where the rules let the unit enter, stacking aside."""
        return ()

    def zone_name(self, game: G, handle: str) -> str:
        return ""

    def zone_rule(self, game: G, handle: str) -> str:
        return self.rule(game)

    def crowded(self, game: G, handles: Sequence[str], at: Hex) -> Illegal | None:
        return game.closed(handles, at)

    def rule(self, game: G) -> str:
        return game.cites.arrivals

    def open_hexes(self, game: G, handles: Sequence[str]) -> list[Hex]:
        zone = set.intersection(*(set(self.zone(game, handle)) for handle in handles))
        return [at for at in sorted(zone) if not self.crowded(game, handles, at)]

    def refusal(self, game: G, handles: Sequence[str], at: Hex) -> Illegal | None:
        for handle in handles:
            if at not in self.zone(game, handle):
                nearest = min(
                    self.open_hexes(game, handles),
                    key=lambda other: game.board.distance(at, other),
                    default=None,
                )
                return Illegal(
                    f"{handle} must be placed {self.zone_name(game, handle)}",
                    self.zone_rule(game, handle),
                    f"The nearest such hex is {game.board.describe(nearest)}." if nearest else "",
                )
        return self.crowded(game, handles, at)

    def ranked(self, game: G, hexes: list[Hex], standing: Ruling) -> list[Hex]:
        """Named hexes first, then those nearest the enemy."""
        named = standing.arguments

        def rank(at: Hex) -> tuple[int, int, Hex]:
            gap = game.gap(self.side, at)
            return named.index(at) if at in named else len(named), gap, at

        return sorted(hexes, key=rank)

    def idle(self, game: G) -> list[str]:
        return [handle for handle in self.units if not game.units[handle].hex]

    def default(self, game: G, standing: Ruling) -> list[str]:
        lines, placed = [], []
        # Each is set down for a moment, so that the next finds the hex as full as it will be.
        for handle in sorted(self.idle(game), key=lambda h: -game.factors(h).defence):
            if hexes := self.ranked(game, self.open_hexes(game, [handle]), standing):
                game.put(handle, hexes[0])
                placed.append(handle)
                lines.append(f"place {handle} to {hexes[0]}")
        for handle in placed:
            game.put(handle, None)
        return lines

    def left_open(self, game: G) -> str:
        idle = self.idle(game)
        return f"{listed(idle)} will be placed by your standing order" if idle else ""

    def prompt(self, game: G) -> Prompt:
        idle = [handle for handle in self.idle(game) if self.open_hexes(game, [handle])]
        if not idle:
            return Prompt("All that can be placed is placed. Shift any, or finish.", "done")
        at = self.ranked(game, self.open_hexes(game, idle[:1]), Ruling())[0]
        zones: dict[str, list[str]] = {}
        for handle in idle:
            zones.setdefault(self.zone_name(game, handle), []).append(handle)
        parts = "; ".join(f"{listed(handles)} {zone}" for zone, handles in zones.items())
        text = f"Place {counted(len(idle), self.what)}: {parts}. `done` places the rest for you."
        return Prompt(text, f"place {idle[0]} to {at}", at)

    def offers(self, game: G, picks: Sequence[str]) -> Offers:
        if not picks:
            idle = self.idle(game)
            units = [*idle, *(handle for handle in self.units if handle not in idle)]
            offers = [Offer(_label(game, handle), pick=handle) for handle in units]
            return Offers("Pick a unit to place.", offers, self.prompt(game).focus)
        handles = self.companions(game, picks[0])
        hexes = self.ranked(game, self.open_hexes(game, handles), Ruling())
        if here := game.units[picks[0]].hex:
            hexes.sort(key=lambda at: game.board.distance(here, at))
        who = " ".join(handles)
        labels = {at: game.board.locate(at) for at in hexes}
        found = where(f"Where does {who} go?", f"place {who} to", labels, "Can be placed")
        return found._replace(focus=found.focus or here)

    def companions(self, game: G, handle: str) -> list[str]:
        """The units that must be placed together with this one."""
        return [handle]

    def run(self, game: G) -> None:
        stacks = game.by_hex(game.alive(self.units))
        self.arrived = {handle: at for at, handles in stacks.items() for handle in handles}
        self.seized = [at for at in stacks if game.control(at) != self.side]
        disturb(game, self.side, list(stacks))
        for at, handles in stacks.items():
            rule, by_air = self.zone_rule(game, handles[0]), handles[0] in self.dropped
            mark = Mark(kind="drop" if by_air else "arrival", side=self.side, path=[at])
            game.report("drop" if by_air else "arrival", rule, self.side, units=handles, mark=mark)
            game.enter(handles, [at])
        if unplaced := self.idle(game):
            self.turned_away(game, unplaced)
        if game.state.sitting != self.side and stacks:
            self.units = [h for h in game.alive(self.units) if h not in self.dropped]
            game.state.rearrangeable.append(self)

    def turned_away(self, game: G, handles: list[str]) -> None:
        game.report("delay", self.zone_rule(game, handles[0]), self.side, units=handles)


def _label(game: Game, handle: str) -> str:
    at = game.units[handle].hex
    return f"{handle} {game.shown(handle)}" + (f" in {game.board.describe(at)}" if at else "")


def provisional(game: Game) -> list[Placement]:
    """Placements that a standing order made, which their owner may still change."""
    return [step for step in game.state.rearrangeable if isinstance(step, Placement)]


def disturb(game: Game, side: Side, hexes: Sequence[Hex]) -> None:
    """Note where `side` has acted, which the enemy may not use to rearrange its arrivals."""
    for placement in provisional(game):
        if placement.side != side:
            placement.disturbed += [at for at in hexes if at not in placement.disturbed]


def commit(game: Game, side: Side, hexes: Sequence[Hex] = ()) -> None:
    """`side` plays on from the position as it stands, so its own arrivals are final."""
    disturb(game, side, hexes)
    game.state.rearrangeable = [p for p in provisional(game) if p.side != side]


def deploy(game: Game) -> None:
    """Put the starting forces in their hexes. Berlin's, or a pack's, may be across the border.

    The tracks start from what they hold: Brezhnev 3.4; Pincher 3.9; Sandown 3.7.
    """
    for handle in game.pool("start"):
        game.put(handle, game.counters[handle].hex)
        game.give(game.at(handle), game.side_of(handle))
    record_history(game)

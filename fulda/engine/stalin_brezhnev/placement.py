"""Putting units on the map: at set-up, and as they arrive."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import ClassVar

from pydantic import Field

from ..core.board import Hex
from ..core.errors import Illegal
from ..core.orders import Order, Phrase, Verb
from ..core.sides import Side
from ..core.standing import Option, StandingOrder, Topic
from ..core.steps import AnyGame, Offer, Offers, Prompt, Question
from ..core.text import counted, listed
from ..core.title import Forecast
from ..core.view import Mark, Shading
from .war import War, refuse

NEAR = 2
"""An enemy action this close fixes units that a standing order placed."""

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


class Placement(Question):
    """Units to be placed. They may be shifted until `done`, when their hexes change hands."""

    units: list[str]
    dropped: list[str] = Field(default_factory=list)
    disturbed: list[Hex] = Field(default_factory=list)

    takes = frozenset({"place", "drop"})
    drafted = True
    what: ClassVar[str] = "reinforcement"

    def zone(self, game: AnyGame, handle: str) -> Iterable[Hex]:
        """The hexes where the rules let the unit enter, stacking aside."""
        return ()

    def zone_name(self, game: AnyGame, handle: str) -> str:
        return ""

    def zone_rule(self, game: AnyGame, handle: str) -> str:
        return self.rule(game)

    def crowded(self, game: AnyGame, handles: Sequence[str], at: Hex) -> Illegal | None:
        closed: Illegal | None = game.closed(handles, at)
        return closed

    def rule(self, game: War) -> str:
        return game.cites.arrivals

    def open_hexes(self, game: War, handles: Sequence[str]) -> list[Hex]:
        zone = set.intersection(*(set(self.zone(game, handle)) for handle in handles))
        return [at for at in sorted(zone) if not self.crowded(game, handles, at)]

    def refusal(self, game: War, handles: Sequence[str], at: Hex) -> Illegal | None:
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

    def ranked(self, game: AnyGame, hexes: list[Hex], standing: StandingOrder | None) -> list[Hex]:
        """Named hexes first, then those nearest the enemy."""
        named = standing.arguments if standing else []

        def rank(at: Hex) -> tuple[int, int, Hex]:
            gap = game.gap(self.side, at)
            return named.index(at) if at in named else len(named), gap, at

        return sorted(hexes, key=rank)

    def idle(self, game: War) -> list[str]:
        return [handle for handle in self.units if not game.units[handle].hex]

    def default(self, game: AnyGame, standing: StandingOrder | None) -> list[str]:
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

    def left_open(self, game: War) -> str:
        idle = self.idle(game)
        return f"{listed(idle)} will be placed by your standing order" if idle else ""

    def prompt(self, game: War) -> Prompt:
        idle = [handle for handle in self.idle(game) if self.open_hexes(game, [handle])]
        if not idle:
            return Prompt("All that can be placed is placed. Shift any, or finish.", "done")
        at = self.ranked(game, self.open_hexes(game, idle[:1]), None)[0]
        zones: dict[str, list[str]] = {}
        for handle in idle:
            zones.setdefault(self.zone_name(game, handle), []).append(handle)
        where = "; ".join(f"{listed(handles)} {zone}" for zone, handles in zones.items())
        text = f"Place {counted(len(idle), self.what)}: {where}. `done` places the rest for you."
        return Prompt(text, f"place {idle[0]} to {at}", at)

    def offers(self, game: AnyGame, picks: Sequence[str]) -> Offers:
        if not picks:
            idle = self.idle(game)
            units = [*idle, *(handle for handle in self.units if handle not in idle)]
            offers = [Offer(_label(game, handle), pick=handle) for handle in units]
            return Offers("Pick a unit to place.", offers, self.prompt(game).focus)
        handles = self.companions(game, picks[0])
        hexes = self.ranked(game, self.open_hexes(game, handles), None)
        if here := game.units[picks[0]].hex:
            hexes.sort(key=lambda at: game.board.distance(here, at))
        who = " ".join(handles)
        offers = [Offer(game.board.locate(at), f"place {who} to {at}") for at in hexes]
        shading = [Shading(label="Can be placed", tone="good", hexes=hexes)]
        return Offers(f"Where does {who} go?", offers, hexes[0] if hexes else here, shading)

    def companions(self, game: War, handle: str) -> list[str]:
        """The units that must be placed together with this one."""
        return [handle]

    def run(self, game: War) -> None:
        stacks = game.by_hex(game.alive(self.units))
        for at, handles in stacks.items():
            by_air = handles[0] in self.dropped
            text = f"{' '.join(handles)}: {'drop on' if by_air else 'arrive in'} "
            game.record(
                "drop" if by_air else "arrival",
                self.zone_rule(game, handles[0]),
                f"{text}{game.board.describe(at)}.",
                self.side,
                units=handles,
                mark=Mark(kind="drop" if by_air else "arrival", side=self.side, path=[at]),
            )
            game.enter(handles, [at])
        if unplaced := self.idle(game):
            self.turned_away(game, unplaced)
        if game.state.sitting != self.side and stacks:
            self.units = [h for h in game.alive(self.units) if h not in self.dropped]
            game.state.rearrangeable.append(self)

    def turned_away(self, game: War, handles: list[str]) -> None:
        text = f"No room for {listed(handles)}: back to the pool."
        game.record("delay", self.zone_rule(game, handles[0]), text, self.side, units=handles)


def _label(game: War, handle: str) -> str:
    at = game.units[handle].hex
    return f"{handle} {game.shown(handle)}" + (f" in {game.board.describe(at)}" if at else "")


def _rearrangeable(game: War) -> list[Placement]:
    return [step for step in game.state.rearrangeable if isinstance(step, Placement)]


def rearrangeable_units(game: War, side: Side) -> list[str]:
    return [
        handle
        for placement in _rearrangeable(game)
        for handle in game.alive(placement.units)
        if placement.side == side and not _fixed(game, placement, handle, game.at(handle))
    ]


def disturb(game: War, side: Side, hexes: Sequence[Hex]) -> None:
    """Note where `side` has acted, which the enemy may not use to rearrange its arrivals."""
    for placement in _rearrangeable(game):
        if placement.side != side:
            placement.disturbed += [at for at in hexes if at not in placement.disturbed]


def close_rearranging(game: War, side: Side) -> None:
    game.state.rearrangeable = [p for p in _rearrangeable(game) if p.side != side]


def _fixed(game: War, placement: Placement, handle: str, at: Hex) -> Illegal | None:
    unit = game.units[handle]
    if unit.march or unit.attacked:
        return Illegal(f"{handle} has acted since it arrived", placement.rule(game))
    if any(game.board.distance(at, other) <= NEAR for other in placement.disturbed):
        return Illegal(f"The enemy has acted near {at} since {handle} came", placement.rule(game))
    return None


@dataclass
class Place(Order):
    kind = "place"
    anytime = True
    side: Side
    units: list[str]
    goal: tuple[Hex, ...]

    def __str__(self) -> str:
        return f"place {' '.join(self.units)} to {self.goal[0]}"

    def _placement(self, game: War) -> Placement:
        for placement in (game.question, *_rearrangeable(game)):
            if isinstance(placement, Placement) and set(self.units) <= set(placement.units):
                return placement
        raise Illegal(f"{listed(self.units)} cannot be placed now", game.cites.arrivals)

    def _hex(self, game: War) -> Hex:
        placement = self._placement(game)
        legal = (at for at in self.goal if not placement.refusal(game, self.units, at))
        at = next(legal, self.goal[0])
        refuse(placement.refusal(game, self.units, at))
        if placement is not game.question:
            for handle in self.units:
                refuse(_fixed(game, placement, handle, game.at(handle)))
                refuse(_fixed(game, placement, handle, at))
            if game.control(at) != self.side:
                raise Illegal(f"The enemy controls {at}", game.cites.control)
        return at

    def forecast(self, game: War) -> Forecast:
        at = self._hex(game)
        return Forecast(game.board.locate(at), [Mark(kind="arrival", side=self.side, path=[at])])

    def apply(self, game: War) -> None:
        placement, at = self._placement(game), self._hex(game)
        self.goal = (at,)
        placement.dropped = [handle for handle in placement.dropped if handle not in self.units]
        for handle in self.units:
            game.put(handle, at)
        if placement is not game.question:
            text = f"{' '.join(self.units)}: placed in {game.board.describe(at)} instead."
            mark = Mark(kind="arrival", side=self.side, path=[at])
            rule = placement.zone_rule(game, self.units[0])
            game.record("arrival", rule, text, self.side, units=self.units, mark=mark)
            game.rules.on_arrival(game, at)


def _parse(phrase: Phrase) -> Order:
    game = phrase.game
    assert isinstance(game, War)
    question = game.question
    movable = set(rearrangeable_units(game, phrase.side))
    movable.update(question.units if isinstance(question, Placement) else ())
    destination = phrase.clauses(to=("to", "in", "at", "into")).get("to")
    return Place(phrase.side, *phrase.units_and_spot(movable.__contains__, destination))


PLACE = Verb(
    ("place", "deploy", "put"),
    "place UNITS in PLACE",
    "Set up, bring on or rearrange units that are being placed",
    _parse,
)

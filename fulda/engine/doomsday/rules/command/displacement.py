"""12.3: an HQ's displacement."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from fulda.engine.core.board import Hex
from fulda.engine.core.errors import Illegal, refuse
from fulda.engine.core.sides import Side, enemy_of
from fulda.engine.core.view import Mark
from fulda.engine.wargame.questions.orders import one_unit

from ...game import Game, Order, Phrase, Verb
from .. import topics
from ..movement import zones
from ..politics import france
from ..questions import NONE, Choice
from . import lines

LEAST_HEXES = 5


def refuges(game: Game, hq: str, origin: Hex) -> list[Hex]:
    """Hexes five or more away, reached by homeward steps alone, and clear of enemy zones."""
    side, scenario = game.side_of(hq), game.scenario
    enemy = enemy_of(side)
    shut = {*game.stacks[enemy], *game.apart[enemy], *game.state.fallout}
    grid = scenario.grid
    rings = scenario.rearward[side].rings(grid.area([origin]), grid.area(scenario.land - shut))
    far = (at for ring in islice(rings, LEAST_HEXES, None) for at in sorted(ring))
    return [at for at in far if not zones.felt(game, side, at)]


def displace(game: Game, hq: str, by: Side | None = None) -> None:
    """`by` is the side that forces it, if any does."""
    origin = game.at(hq)
    if by == "east" and game.nation(hq) == "FR":
        france.provoke(game, "hq", hq)
    game.put(hq, None)
    game.change(hq, box="displaced", due=game.state.turn + 1, spent=True)
    game.push(Refuge(side=game.side_of(hq), hq=hq, origin=origin))


class Refuge(Choice):
    name = "doomsday-displacement"
    topic = topics.RETREAT
    cites = "12.3"
    hq: str
    origin: Hex

    def scopes(self, game: Game) -> list[str]:
        return game.scopes([self.hq], self.origin)

    def asks(self, game: Game) -> str:
        return f"{self.hq} is displaced from {game.board.describe(self.origin)}. Where to?"

    def options(self, game: Game) -> Mapping[str, str]:
        found = {at: game.board.describe(at) for at in refuges(game, self.hq, self.origin)}
        return found or {NONE: "Off the map"}

    def pick(self, game: Game, options: Sequence[str]) -> str:
        option, goals = self.policy(game)
        board, roads = game.board, game.scenario.roads

        def wanted(at: Hex) -> tuple[bool, int]:
            near = min(board.distance(at, g) for g in goals) if option == "toward" else 0
            return at in game.state.chemicals, near

        def rank(at: Hex) -> tuple[int, ...]:
            far = board.distance(at, self.origin)
            return *wanted(at), far, not roads[at], -game.gap(self.side, at)

        ranked = sorted(options, key=rank)
        if lines.trace(game, self.hq, ranked[0]) is not None:
            return ranked[0]
        # 3.6.4: with no line there, its whole formation would lose contact.
        linked = lines.Linked(game, self.hq)
        return min(ranked, key=lambda at: (wanted(at), at not in linked))

    def take(self, game: Game, answer: str) -> None:
        if answer == NONE:
            game.report("displacement.off", "12.3", self.side, units=[self.hq], origin=self.origin)
            return
        game.put(self.hq, answer)
        mark = Mark(kind="retreat", side=self.side, path=[self.origin, answer])
        game.report("displacement", "12.3", self.side, units=[self.hq], mark=mark)


@dataclass
class Displace(Order):
    kind = "activate"
    hq: str
    to: tuple[Hex, ...]

    def __str__(self) -> str:
        return f"displace {self.hq}" + (f" to {self.to[0]}" if self.to else "")

    def apply(self, game: Game) -> None:
        refuse(game.absent(self.hq))
        if not game.counters[self.hq].is_hq or game.units[self.hq].spent or game.frozen(self.hq):
            raise Illegal("Only a Fresh HQ of a nation at war can displace as an action", "12.3")
        legal = refuges(game, self.hq, game.at(self.hq)) if self.to else []
        at = next((at for at in self.to if at in legal), None)
        if self.to and not at:
            raise Illegal(
                f"{self.hq} must go five hexes or more straight homeward, to a hex clear of zones",
                "12.3",
                "Leave out the hex to take the nearest in which it keeps its line.",
            )
        displace(game, self.hq)
        if at:
            self.to = (at,)
            refuge = game.state.steps.pop()
            assert isinstance(refuge, Refuge)
            refuge.take(game, at)


def _displace(phrase: Phrase) -> Order:
    to = phrase.clause("to")
    return Displace(one_unit(phrase), to.spot() if to else ())


DISPLACE = Verb(
    ("displace",), "displace HQ to PLACE", "Spend a Fresh HQ to send it far to the rear", _displace
)

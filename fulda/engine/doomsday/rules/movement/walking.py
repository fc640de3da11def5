"""Carrying out a move hex by hex, with the dice that may cut it short."""

from collections.abc import Mapping, Sequence

from fulda.engine.core.board import Hex
from fulda.engine.core.sides import enemy_of
from fulda.engine.core.view import Mark

from ...game import Game, Step
from ...scenario import MP
from ...state import Leg, Mode
from .. import topics
from ..air import tactical
from ..casualties import lose_size, spare_steps
from ..logistics import assets, supply
from ..questions import Choice
from . import legs, stacking
from .entering import enter
from .routes import Pathfinder, Route


def set_out(game: Game, handle: str, route: Route, terrain: str = "") -> None:
    """Move along a route that has been found legal, then Deploy in the terrain if one is named."""
    leg = game.leg
    assert leg
    legs.begin_move(leg, handle)
    walk = Walk(
        unit=handle, path=list(route.path), mode=route.mode, engineers=not route.sure, then=terrain
    )
    is_hq, enemy = game.counters[handle].is_hq, enemy_of(leg.side)
    if not is_hq:
        game.change(handle, mode=route.mode, terrain="clear")
    exposed = route.mode == "column" and tactical.may_interdict(game, enemy)
    if exposed and not game.rehearsing:
        action = "hq" if is_hq else "road"
        game.push(tactical.Interdict(side=enemy, action=action, targets=[handle]), walk)
        return
    # A rehearsal cannot know the enemy's orders, so it takes the road to be open.
    game.reveals += exposed
    walk.run(game)


class Walk(Step):
    name = "doomsday-walk"
    unit: str
    path: list[Hex]
    mode: Mode
    engineers: bool = False
    then: str = ""
    trail: list[Hex] = []  # noqa: RUF012
    """Where it has been, if it has paused for a displaced HQ."""

    def run(self, game: Game) -> None:
        leg = game.leg
        assert leg
        if game.counters[self.unit].is_hq and supply.stopped(game, self.unit):
            leg.finished.append(self.unit)
            return
        if tactical.was_blocked(game, self.unit):
            game.push(Strafed(side=leg.side, walk=self))
            return
        trail = list(self.trail) or [game.at(self.unit)]
        for to in self.path[len(trail) - 1 :]:
            steps, posted = game.state.steps, to in game.apart[enemy_of(leg.side)]
            depth = len(steps)
            if not self._step(game, leg, to):
                break
            trail.append(to)
            if posted and len(trail) <= len(self.path):  # 12.3: the HQ goes before the unit does.
                steps.insert(depth, self.model_copy(update={"trail": trail}))
                return
        while trail[-1] in game.state.fallout and len(trail) > 1:  # 18.2
            trail.pop()
            game.put(self.unit, trail[-1])
        arrived = len(trail) > len(self.path)
        game.report(
            "move",
            legs.RULES[leg.kind],
            leg.side,
            units=[self.unit],
            at=trail[-1],
            mark=Mark(kind="move", side=leg.side, path=trail) if len(trail) > 1 else None,
            arrived=arrived,
            column=self.mode == "column" and game.stacked(self.unit),
            used=leg.used.get(self.unit, 0),
            allowance=leg.allowance,
        )
        spare = legs.left(leg, self.unit)
        cover = legs.best_cover(game, trail[-1], spare) if self.then == legs.BEST else self.then
        # One that is held up keeps its points, to attack what stopped it or to go round.
        if arrived and cover and not legs.cannot_deploy(game, self.unit, trail[-1], cover, spare):
            legs.deploy(game, leg, self.unit, cover)
        crowded = not arrived and not stacking.fits(game, leg.side, trail[-1])
        if crowded and leg.side == game.state.sitting and not game.rehearsing:
            game.interrupted = f"{self.unit} is held up in {trail[-1]}, which it overstacks."

    def _step(self, game: Game, leg: Leg, to: Hex) -> bool:
        at, finder = game.at(self.unit), Pathfinder(game, self.unit, leg, self.mode)
        if (cost := finder.cost(at, to)) is None:
            return False
        nation, river = game.nation(self.unit), self.engineers and finder.bridgeable(at, to)
        if river and assets.value(game, nation, "engineers"):
            harder = 2 if finder.felt(to) else 0
            if assets.attempt(game, nation, "engineers", "16.4.2", "crossing", self.unit, harder):
                cost -= max(0, river.cost - river.engineered) * MP
            else:
                leg.unbridged.append((self.unit, at, to))
        if cost > finder.left and not finder.may_lunge(to):
            return False
        leg.used[self.unit] = leg.used.get(self.unit, 0) + cost
        if game.state.chemicals.get(at) == "chemical":  # 18.1
            del game.state.chemicals[at]
        enter(game, self.unit, to)
        return True


class Strafed(Choice):
    """10.4.2: an interdicted column stops in the first hex of its move, or pays to go on."""

    name = "doomsday-strafed"
    topic = topics.COLUMN
    cites = "10.4.2"
    walk: Walk

    def scopes(self, game: Game) -> list[str]:
        return game.scopes([self.walk.unit])

    def asks(self, game: Game) -> str:
        return f"{self.walk.unit} is caught on the road. Halt, or lose a size and go on?"

    def options(self, game: Game) -> Mapping[str, str]:
        return {"halt": "Halt and Deploy", "onward": "Lose a size and go on"}

    def pick(self, game: Game, options: Sequence[str]) -> str:
        """A size is cheaper than a halt where the unit would be lost for overstacking."""
        handle = self.walk.unit
        room = stacking.fits(game, self.side, self.walk.path[0], [handle])
        wanted = self.policy(game).option if room else "onward"
        return wanted if spare_steps(game, handle) else "halt"

    def take(self, game: Game, answer: str) -> None:
        walk = self.walk
        if answer == "halt":
            first = walk.path[: (2 if walk.path[0] in game.state.fallout else 1)]
            walk = walk.model_copy(update={"path": first, "then": legs.BEST})
        else:
            lose_size(game, walk.unit)
        if game.units[walk.unit].hex:
            walk.run(game)
        if answer == "halt":  # It stops even if it was held up short of that hex.
            game.state.legs[-1].finished.append(walk.unit)

"""5.8 and 5.9: the off-map transport nets."""

from dataclasses import dataclass

from fulda.engine.core.board import Hex
from fulda.engine.core.errors import Illegal, refuse
from fulda.engine.core.sides import Side
from fulda.engine.core.title import Forecast

from ...game import TURN, Game, Order, Phrase, Verb
from ...state import Voyage
from ..nuclear import arsenal
from . import bounds
from .moves import cannot_move, deserts_port, forecast_routes, march, movers
from .routes import Pathfinder, Route

EXIT_COST = 1
TURKEY = "edge-turkey"


def net_edge(game: Game, side: Side) -> str:
    return game.scenario.outline.edges["east"] if side == "east" else TURKEY


def _after_an_impulse(game: Game) -> int:
    """5.9: the moment at which NATO's next impulse but one begins."""
    stages = game.scenario.sequence
    starts = [
        n for n, stage in enumerate(stages) if stage.side == "west" and "impulse" in stage.flags
    ]
    moments = ((game.state.turn + ahead) * TURN + n for ahead in range(3) for n in starts)
    return [moment for moment in moments if moment > game.now][1]


def _no_net(game: Game, handle: str) -> Illegal | None:
    side, cells = game.side_of(handle), game.board.cells
    edge = game.scenario.edge(net_edge(game, side))
    if side == "east" and arsenal.exchanged(game):
        return Illegal("The strategic exchange has wrecked the off-map net", "23.4.2")
    if side == "west":
        if len({cells[at].sheet for at in edge}) < 2:
            return Illegal("Only the Pact has an off-map net here", "5.8")
        if game.reacting or not game.at_war:
            return Illegal("NATO's off-map net opens with the war", "20.5.3.2")
        edge = frozenset(at for at in edge if cells[at].sheet != cells[game.at(handle)].sheet)
    if game.state.morale.get(game.nation(handle)) == "demoralized":
        return Illegal(f"{handle} may not leave the map", "17.4.1")
    for bound in bounds.of_unit(game, handle):
        at_home = bound.inside and not bound.regions[0].startswith("theatre-")
        if at_home or (edge and edge <= bound.shut(game.scenario)):
            return Illegal(f"{handle} may not leave the map", bound.rule)
    return None


def way_out(game: Game, handle: str, by: Hex | None = None) -> Route:
    """The cheapest way to the edge that leaves a point for stepping off it."""
    refuse(cannot_move(game, handle))
    origin, scenario = game.at(handle), game.scenario
    refuse(_no_net(game, handle))
    side = game.side_of(handle)
    finder, edge = Pathfinder(game, handle), scenario.edge(net_edge(game, side))
    ways = [
        route
        for at, route in {**finder.routes(), origin: Route(0, ())}.items()
        if at in edge
        and by in (None, at)
        and finder.spent + route.cost + EXIT_COST <= finder.allowance
        and finder.safe(route)
    ]
    if not ways:
        reason = f"{handle} cannot reach the edge of its off-map net with a point to spare"
        raise Illegal(
            reason,
            "5.8" if side == "east" else "5.9",
            "If a strike marker is in the way, `move` through it first.",
        )
    return min(ways)


@dataclass
class Exit(Order):
    kind = "move"
    units: list[str]
    by: Hex | None = None

    def __str__(self) -> str:
        return f"exit {' '.join(self.units)}" + (f" via {self.by}" if self.by else "")

    def routes(self, game: Game) -> dict[str, Route]:
        routes = {handle: way_out(game, handle, self.by) for handle in self.units}
        refuse(deserts_port(game, self.units))
        return {handle: route for handle, route in routes.items() if route.path}

    def _due(self, game: Game) -> int:
        return game.now + TURN if game.side_of(self.units[0]) == "east" else _after_an_impulse(game)

    def forecast(self, game: Game) -> Forecast:
        text = f"off the map until {game.when(self._due(game))}"
        return forecast_routes(game, self.routes(game))._replace(text=text)

    def apply(self, game: Game) -> None:
        march(game, self.routes(game))
        side, due = game.side_of(self.units[0]), self._due(game)
        for handle in self.units:
            sheet = game.board.cells[game.at(handle)].sheet if side == "west" else ""
            game.put(handle, None)
            game.change(handle, voyage=Voyage(due=due, sheet=sheet))
        game.report(
            "exit",
            "5.8" if side == "east" else "5.9",
            side,
            units=self.units,
            due=due // TURN,
            stage=game.scenario.sequence[due % TURN].name,
        )


def _exit(phrase: Phrase) -> Order:
    by = phrase.clause("via", "at", "by")
    return Exit(movers(phrase), by.spot()[0] if by else None)


EXIT = Verb(
    ("exit",),
    "exit UNITS via HEX",
    "Leave by the Pact's edge, to return along it in a turn; or cross Turkey between the maps",
    _exit,
)

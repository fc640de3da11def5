"""5.8: the Pact's off-map transport net."""

from dataclasses import dataclass

from ...core.board import Hex
from ...core.errors import Illegal
from ...core.orders import Order, Phrase, Verb
from ...core.title import Forecast
from ..state import Voyage
from ..war import TURN, War, refuse
from .movement import cannot_move, deserts_port, forecast_routes, march, movers
from .passage import confined_to
from .routes import Pathfinder, Route

EXIT_COST = 1


def way_out(game: War, handle: str, by: Hex | None = None) -> Route:
    """The cheapest way to the edge that leaves a point for stepping off it."""
    refuse(cannot_move(game, handle))
    origin, world = game.at(handle), game.scenario
    if game.side_of(handle) != "east":
        raise Illegal("Only the Pact has an off-map net here", "5.8")
    if confined_to(game, handle)[0] or game.state.morale.get(game.nation(handle)) == "demoralized":
        raise Illegal(f"{handle} may not leave the map", confined_to(game, handle)[1] or "17.4.1")
    finder, edge = Pathfinder(game, handle), world.edge(world.outline.edges["east"])
    ways = [
        route
        for at, route in {**finder.routes(), origin: Route(0, ())}.items()
        if at in edge
        and by in (None, at)
        and finder.spent + route.cost + EXIT_COST <= finder.allowance
        and finder.safe(route)
    ]
    if not ways:
        reason = f"{handle} cannot reach the Pact's map edge with a point to spare"
        raise Illegal(reason, "5.8", "If a strike marker is in the way, `move` through it first.")
    return min(ways)


@dataclass
class Exit(Order):
    kind = "move"
    units: list[str]
    by: Hex | None = None

    def __str__(self) -> str:
        return f"exit {' '.join(self.units)}" + (f" via {self.by}" if self.by else "")

    def routes(self, game: War) -> dict[str, Route]:
        routes = {handle: way_out(game, handle, self.by) for handle in self.units}
        refuse(deserts_port(game, self.units))
        return {handle: route for handle, route in routes.items() if route.path}

    def forecast(self, game: War) -> Forecast:
        text = f"off the map until this phase of Turn {game.state.turn + 1}"
        return forecast_routes(game, self.routes(game))._replace(text=text)

    def apply(self, game: War) -> None:
        march(game, self.routes(game))
        for handle in self.units:
            game.put(handle, None)
            game.units[handle].voyage = Voyage(due=game.now + TURN)
        text = f"{' '.join(self.units)}: off the map until this phase of the next turn."
        game.record("exit", "5.8", text, "east", units=self.units)


def _exit(phrase: Phrase) -> Order:
    by = phrase.clauses(by=("via", "at", "by")).get("by")
    return Exit(movers(phrase), by.spot()[0] if by else None)


EXIT = Verb(
    ("exit",),
    "exit UNITS via HEX",
    "Leave by the Pact's map edge, to return anywhere along it in this phase of the next turn",
    _exit,
)

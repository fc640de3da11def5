"""Section 5: orders to move."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from fulda.engine.core.board import Hex
from fulda.engine.core.errors import Illegal, refuse
from fulda.engine.core.text import fold, listed
from fulda.engine.core.title import Forecast, Reach
from fulda.engine.core.view import Mark
from fulda.engine.wargame.questions.orders import ROUTE, read_route

from ...game import Game, Order, Phrase, Verb
from .. import stacking
from ..nations import activity
from . import interdiction
from .passage import barred, not_homeward
from .routes import REDUCED_ALLOWANCE, Pathfinder, Route

_ANY_DISTANCE = 200
_FORWARD_PENALTY = 3


def _not_in_the_rear(game: Game, handle: str) -> Illegal | None:
    scenario, at = game.scenario, game.at(handle)
    if game.nation(handle) == scenario.outline.early_reaction:  # 15.10.3, 15.10.3.1
        return None
    if scenario.country[at] != scenario.outline.forward_movement:
        rule = "15.9" if scenario.outline.forward_movement else "15.10.3.1"
        return Illegal(f"{handle} is not among those that may move before the war", rule)
    if any(game.owner(beside) == "east" for beside in game.board.neighbours[at]):
        return Illegal(f"{handle} is on the Pact's border, so stays there", "15.9")
    return None


def cannot_move(game: Game, handle: str) -> Illegal | None:
    """Why the unit cannot go anywhere by any means in this phase."""
    unit = game.units[handle]
    if not unit.entry and (absent := game.absent(handle)):
        return absent
    if idle := activity.idle(game, handle):
        return idle
    if unit.engaged:
        return Illegal(f"{handle} began this phase in an enemy zone of control", "5.1")
    if unit.halted:
        return Illegal(f"{handle} can move no further in this phase", unit.halted)
    return _not_in_the_rear(game, handle) if game.reacting else None


def can_move(game: Game, handle: str) -> bool:
    return not cannot_move(game, handle)


def unmoved(game: Game, handle: str) -> bool:
    return not game.units[handle].spent and not game.units[handle].halted


def deserts_port(game: Game, handles: Collection[str]) -> Illegal | None:
    """13.2: when a unit has sailed from an enemy zone, another must stay there."""
    for at in game.state.rearguards:
        stack = game.stack(at)
        if any(h in handles for h in stack) and not any(
            unmoved(game, h) for h in stack if h not in handles
        ):
            return Illegal(f"A unit must stay in {game.board.describe(at)} for this phase", "13.2")
    return None


def reach(game: Game, handles: Sequence[str]) -> Mapping[Hex, Reach]:
    """Where all of these units could end their move together."""
    if not all(can_move(game, handle) for handle in handles) or deserts_port(game, handles):
        return {}
    found: dict[Hex, Reach] | None = None
    for handle in handles:
        finder = Pathfinder(game, handle)
        own = {
            at: Reach(route.cost, finder.safe(route))
            for at, route in finder.routes().items()
            if not not_homeward(game, handle, at)
        }
        found = (
            own
            if found is None
            else {
                at: Reach(max(r.cost, own[at].cost), r.sure and own[at].sure)
                for at, r in found.items()
                if at in own
            }
        )
    return {at: r for at, r in (found or {}).items() if stacking.has_room(game, handles, at)}


def route_to(game: Game, handle: str, goal: Hex, via: Sequence[Hex] = ()) -> Route:
    """The way there, stacking aside, or the reason that there is none."""
    refuse(*(barred(game, handle, at) for at in (goal, *via)))
    legs = pairwise([game.units[handle].hex, *via, goal])
    refuse(*(not_homeward(game, handle, to, origin) for origin, to in legs if to))
    finder = Pathfinder(game, handle)
    if route := finder.routes(via, until=goal).get(goal):
        return route
    if goal == finder.origin and not via:
        raise Illegal(f"{handle} is already in {game.board.describe(goal)}", "5.5")
    near = min(reach(game, [handle]), key=lambda a: (game.board.distance(a, goal), a), default="")
    hint = f"The nearest hex in reach is {game.board.describe(near)}." if near else ""
    if not (route := finder.routes(via, _ANY_DISTANCE).get(goal)):
        raise Illegal(f"No way to {goal} is open to {handle}", "5.4", hint)
    stormy = any(at in finder.storms for at in route.path)
    left = max((REDUCED_ALLOWANCE if stormy else finder.allowance) - finder.spent, 0)
    reason = f"Reaching {goal} costs {route.cost} MP, and {handle} has {left}"
    raise Illegal(reason, "14.2.3" if stormy else "5.5", hint)


def reacts(game: Game, handle: str, rule: str) -> bool:
    """The roll to act before the war (15.9.3, 15.10.3.2, 15.10.4.2)."""
    die, proficiency = game.roll(), game.counters[handle].proficiency
    passed = die + _FORWARD_PENALTY <= proficiency
    game.report(
        "forward",
        rule,
        game.side_of(handle),
        units=[handle],
        die=die,
        penalty=_FORWARD_PENALTY,
        passed=passed,
    )
    return passed


def _gets_away(game: Game, handle: str) -> bool:
    """Before the war, a unit has one try, and moves only if the die allows."""
    if not game.reacting:
        return True
    norwegian = game.nation(handle) == game.scenario.outline.early_reaction
    rule = "15.10.3.2" if norwegian else "15.9.3"
    game.change(handle, halted=rule)
    return reacts(game, handle, rule)


def _run_the_gauntlet(game: Game, handle: str, route: Route) -> tuple[Hex, ...]:
    """The way to where the unit stops, if it lives. Each hit costs it a point (9.5.3.2)."""
    finder, unit = Pathfinder(game, handle), game.units[handle]
    at, spent, stormbound, path = unit.hex, unit.spent, unit.stormbound, []
    for to in route.path:
        cost = finder.steps(at)[to]
        stormbound |= to in finder.storms
        if spent and spent + cost > (REDUCED_ALLOWANCE if stormbound else finder.allowance):
            break
        path.append(at := to)
        game.pass_over(handle, [to])
        spent += cost + interdiction.on_entering(game, handle, to)
        if game.units[handle].eliminated:
            return ()
    game.change(handle, spent=spent, stormbound=stormbound, busy=True)
    if len(path) < len(route.path):
        game.change(handle, halted="9.5.3.2")
        while path and not stacking.has_room(game, [handle], path[-1]):
            path.pop()
    return tuple(path)


def march(game: Game, routes: Mapping[str, Route]) -> None:
    """Move units one by one. Those that go the same way are reported together."""
    went: dict[tuple[Hex | None, tuple[Hex, ...], str], list[str]] = {}
    for handle, route in routes.items():
        unit = game.units[handle]
        origin, rule = unit.hex, "5.5" if unit.hex else "19.2.2"
        if unit.voyage:
            rule = "5.9" if unit.voyage.sheet else "5.8"
        if _gets_away(game, handle) and (path := _run_the_gauntlet(game, handle, route)):
            game.put(handle, path[-1])
            went.setdefault((origin, path, rule), []).append(handle)
    for (origin, path, rule), handles in went.items():
        side, goal = game.side_of(handles[0]), routes[handles[0]].path[-1]
        line = [origin, *path] if origin else list(path)
        mark = Mark(kind="move" if len(line) > 1 else "arrival", side=side, path=line)
        game.report("move", rule, side, units=handles, origin=origin, mark=mark, goal=goal)


def forecast_routes(game: Game, routes: Mapping[str, Route]) -> Forecast:
    marks, notes = [], []
    for handle, route in routes.items():
        finder = Pathfinder(game, handle)
        line = [finder.origin, *route.path] if finder.origin else list(route.path)
        doubtful = not finder.safe(route) or game.reacting
        side = game.side_of(handle)
        mark = Mark(
            kind="move" if len(line) > 1 else "arrival", side=side, path=line, doubtful=doubtful
        )
        marks += [mark] if mark not in marks else []
        note = (
            f"{game.board.describe(line[-1])}, {route.cost} of {finder.allowance - finder.spent} MP"
        )
        if route.cost > finder.allowance:
            note += " (one hex is always allowed)"
        note += "" if finder.safe(route) else ", under a strike marker"
        if game.reacting:
            note += f", on a die of {game.counters[handle].proficiency - _FORWARD_PENALTY} or less"
        notes.append(note)
    return Forecast("; ".join(dict.fromkeys(notes)), marks)


@dataclass
class Move(Order):
    kind = "move"
    units: list[str]
    goal: Hex
    via: list[Hex] = field(default_factory=list)

    def __str__(self) -> str:
        via = f" via {' '.join(self.via)}" if self.via else ""
        return f"move {' '.join(self.units)} to {self.goal}{via}"

    def expand(self, game: Game) -> Sequence[Order]:
        """One move for each stack, once it is sure that they all may go."""
        stacks: dict[Hex | None, list[str]] = {}
        for handle in self.units:
            stacks.setdefault(game.units[handle].hex, []).append(handle)
        if len(stacks) == 1:
            return [self]
        stacks.pop(self.goal, None)
        replace(self, units=[handle for stack in stacks.values() for handle in stack]).routes(game)
        return [replace(self, units=stack) for stack in stacks.values()]

    def routes(self, game: Game) -> dict[str, Route]:
        refuse(*(cannot_move(game, handle) for handle in self.units))
        refuse(deserts_port(game, self.units))
        routes = {handle: route_to(game, handle, self.goal, self.via) for handle in self.units}
        if full := stacking.no_room(game, self.units, self.goal):
            if game.stack(self.goal) and stacking.fits(game, self.units, self.goal):
                full.hint = "Move a unit out first, or `swap` with it."
            raise full
        return routes

    def forecast(self, game: Game) -> Forecast:
        return forecast_routes(game, self.routes(game))

    def apply(self, game: Game) -> None:
        march(game, self.routes(game))


@dataclass
class Swap(Order):
    """Stacking is judged as the phase ends (4.4), so full stacks may change places."""

    kind = "move"
    groups: list[list[str]]
    """Each goes to the hex of the next, and the last to that of the first."""

    def __str__(self) -> str:
        return f"swap {' with '.join(map(' '.join, self.groups))}"

    def routes(self, game: Game) -> dict[str, Route]:
        everyone = [handle for group in self.groups for handle in group]
        refuse(*(cannot_move(game, handle) for handle in everyone), deserts_port(game, everyone))
        for group in self.groups:
            if len(set(map(game.at, group))) > 1:
                raise Illegal(f"{listed(group)} are not in one hex", "4.4")
        if len(set(map(game.at, everyone))) < len(self.groups):
            raise Illegal("Each group of a swap must be in a different hex", "4.4")
        routes: dict[str, Route] = {}
        for going, coming in pairwise([*self.groups, self.groups[0]]):
            goal = game.at(coming[0])
            routes |= {handle: route_to(game, handle, goal) for handle in going}
            refuse(stacking.no_room(game, going, goal, leaving=coming))
        if game.reacting or not all(Pathfinder(game, h).safe(r) for h, r in routes.items()):
            raise Illegal("Dice could stop one part of that swap", "4.4", "Move them one by one.")
        return routes

    def forecast(self, game: Game) -> Forecast:
        return forecast_routes(game, self.routes(game))

    def apply(self, game: Game) -> None:
        march(game, self.routes(game))


def movers(phrase: Phrase) -> list[str]:
    game = phrase.game
    return phrase.units(lambda handle: can_move(game, handle))


def _move(phrase: Phrase) -> Order:
    units, goal, via = read_route(
        phrase, phrase.clauses(**ROUTE), lambda h: can_move(phrase.game, h)
    )
    return Move(units, goal[0], via)


def _swap(phrase: Phrase) -> Order:
    groups: list[list[str]] = [[]]
    for word in phrase.words:
        if fold(word) in ("with", "for"):
            groups.append([])
        else:
            groups[-1].append(word)
    if len(groups) < 2:
        raise phrase.malformed("Name both groups")
    return Swap([movers(replace(phrase, words=words)) for words in groups])


MOVE = Verb(
    ("move", "m", "mv", "go", "march", "enter", "continue"),
    "move UNITS to PLACE via HEX",
    "Move, or enter the map, by the cheapest safe path; a unit may go on with the points left",
    _move,
)
SWAP = Verb(
    ("swap",),
    "swap UNITS with UNITS",
    "Change places, where the hexes are full; with more groups, each goes to the hex of the next",
    _swap,
)

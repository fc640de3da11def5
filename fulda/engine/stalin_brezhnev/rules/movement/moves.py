"""Orders to move."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from fulda.engine.core.board import Hex
from fulda.engine.core.errors import Illegal, Refusal, refuse
from fulda.engine.core.orders import Forecast
from fulda.engine.core.sides import Side
from fulda.engine.core.text import listed
from fulda.engine.core.view import Mark
from fulda.engine.wargame.questions.orders import ROUTE, read_route

from ...game import Game, Order, Phrase, Step, Verb
from ...setup.charts import MP
from ...state import March
from .. import placement, supply
from . import routes
from .pace import Pace
from .routes import Route, points

_PACE_WORDS = {
    "regular": ("on foot", "by ground", "regular"),
    "column": ("in column", "column"),
    "heliborne": ("by air", "heliborne"),
}
_UNLIMITED = 10_000


def cannot_move(game: Game, handle: str) -> Illegal | None:
    game.at(handle)
    if march := game.units[handle].march:
        may_go_on = march.paces and march.origin == game.state.marching
        hint = f"`continue {handle} to HEX` spends what it has left." if may_go_on else ""
        return Illegal(f"{handle} has already moved", game.cites.one_move, hint)
    return game.immobile(handle)


def can_move(game: Game, handle: str) -> bool:
    return bool(game.units[handle].hex) and not cannot_move(game, handle)


def cannot_go_on(game: Game, handle: str) -> Illegal | None:
    game.at(handle)
    march = game.units[handle].march
    if not march:
        return Illegal(f"{handle} has not begun to move", game.cites.split_stack, "Use `move`.")
    if not march.paces:
        return Illegal(f"{handle}'s move has ended", game.cites.full_cost)
    if march.origin != game.state.marching:
        return Illegal(f"Another stack has moved since {handle} did", game.cites.split_stack)
    return game.immobile(handle)


@dataclass
class Move(Order):
    kind = "move"
    units: list[str]
    goal: tuple[Hex, ...]
    """Any hex of a place will do, its centre first."""
    via: list[Hex] = field(default_factory=list)
    pace: str = ""
    going_on: bool = False

    def __str__(self) -> str:
        via = f" via {' '.join(self.via)}" if self.via else ""
        verb = "continue" if self.going_on else "move"
        return f"{verb} {' '.join(self.units)} to {self.goal[0]}{via} {self.pace}".strip()

    def expand(self, game: Game) -> Sequence[Order]:
        """One move for each stack, since only units that start together move together.

        Brezhnev 12.4; Stalin 11.4.
        """
        stacks = game.by_hex(self.units)
        return [replace(self, units=stack) for stack in stacks.values()]

    def paces(self, game: Game) -> list[Pace]:
        check = cannot_go_on if self.going_on else cannot_move
        refuse(*(check(game, handle) for handle in self.units))
        return routes.paces(game, self.units, self.going_on)

    def route(self, game: Game, options: Sequence[Pace]) -> Route:
        start = game.at(self.units[0])
        options = [pace for pace in options if self.pace in ("", pace.name)]
        if not options:
            raise game.no_pace(self.units, self.pace)
        centre, *others = self.goal
        for goal in [centre, *sorted(others, key=lambda at: game.board.distance(start, at))]:
            if (goal == start and not self.via) or game.closed(self.units, goal):
                continue
            if route := routes.choose(game, options, [start, *self.via, goal]):
                return route
        raise self._why_not(game, options)

    def _why_not(self, game: Game, options: Sequence[Pace]) -> Refusal:
        start, goal, who = game.at(self.units[0]), self.goal[0], listed(self.units)
        if goal == start and not self.via:
            return Illegal(
                f"{game.board.describe(goal)} is where that move starts", game.cites.movement
            )
        reach = routes.reach(game, self.units, options)
        nearest = min(
            reach,
            key=lambda at: (game.board.distance(at, goal), not reach[at].sure, at),
            default="",
        )
        hint = f"The nearest hex in reach is {game.board.describe(nearest)}." if nearest else ""
        if nearest == goal and self.via:
            hint = "It is in reach by another way; leave out `via`."
        neutral = game.neutral_hexes
        crossed = [at for at in (*self.via, nearest) if at in neutral and at in reach]
        if crossed and goal not in neutral and start not in neutral:
            hint = f"To cross a neutral country, move into it at {crossed[0]}, then `continue`."
        for stop in [goal] if options[0].flies else [goal, *self.via]:
            if closed := game.closed(self.units, stop):
                return Illegal(closed.reason, closed.rule, hint)
        options = [pace for pace in options if pace.warning] or options
        pace = next((pace for pace in options if pace.name == "regular"), options[0])
        route = routes.trace(game, pace, [start, *self.via, goal], False, _UNLIMITED)
        if not route:
            return Illegal(f"No way to {goal} is open to {who}", pace.rule, hint)
        faster = [
            f"{p.name} movement cannot enter it, by {p.rule}"
            if p.bars(goal)
            else f"{points(p.allowance)} by {p.name} movement"
            for p in options
            if p is not pace
        ]
        has = points(max(pace.allowance, 0)) + (f" ({listed(faster)})" if faster else "")
        reason = (
            f"Reaching {goal} costs at least {points(route.best)} MP, and {who} can spend {has}"
        )
        return Illegal(reason, game.cites.full_cost, hint)

    def forecast(self, game: Game) -> Forecast:
        route = self.route(game, self.paces(game))
        side, pace = game.side_of(self.units[0]), route.pace
        cost = points(route.best) + (f"–{points(route.worst)}" if route.worst > route.best else "")
        text = f"{game.board.describe(route.path[-1])}, {cost} of {points(pace.allowance)} MP"
        text += "" if pace.name == "regular" else f", {pace.name}"
        text += f"; {pace.warning}" if pace.warning else ""
        text += "" if route.sure else "; a river may stop it short"
        kind = "flight" if pace.flies else "move"
        return Forecast(
            text, [Mark(kind=kind, side=side, path=route.path, doubtful=not route.sure)]
        )

    def apply(self, game: Game) -> None:
        options = self.paces(game)
        route = self.route(game, options)
        pace, start, side = route.pace, route.path[0], game.side_of(self.units[0])
        if not self.going_on and start != game.state.marching:
            game.cut_in(*end_move(game, side))
        self.goal = (route.path[-1],)
        path, spent, rivers = _travel(game, route)
        halted = len(path) < len(route.path)
        # A flight takes only the hex where it ends, so it cannot touch down and go on.
        ended = halted or pace.flies
        open_paces = [p.name for p in options if not (ended or p.flies) and p.allows(path)]
        if not self.going_on:
            turn_to(game, start)
        for handle in self.units:
            before = game.units[handle].march
            march = March(
                origin=before.origin if before else start,
                spent=spent + (before.spent if before else 0),
                supplied=before.supplied if before else supply.supplied(game, handle),
                paces=open_paces,
            )
            game.change(handle, march=march)
        kind = "flight" if pace.flies else "move"
        game.report(
            "halt" if halted else "move",
            game.cites.river_movement if halted else pace.rule,
            side,
            units=self.units,
            origin=start,
            at=path[-1],
            mark=Mark(kind=kind, side=side, path=path) if len(path) > 1 else None,
            goal=route.path[-1],
            pace=pace.name,
            rivers=rivers,
            river_rule=game.cites.river_movement,
        )
        placement.commit(game, side, path)
        game.enter(self.units, path[-1:] if pace.flies else path)
        halt(game, self.units)


@dataclass
class Stop(Order):
    """Ends the move in hand, as any order for another stack would."""

    kind = "move"
    side: Side

    def __str__(self) -> str:
        return "stop"

    def apply(self, game: Game) -> None:
        game.push(*end_move(game, self.side))


def halt(game: Game, handles: Sequence[str]) -> None:
    """They may yet go on, and the enemy cannot interrupt a move that is under way."""
    if game.interruptible:
        game.state.halted = game.in_order({*game.state.halted, *handles})


def end_move(game: Game, side: Side) -> list[Step]:
    """The enemy's chance to react to a move that was under way, which can then go no further."""
    state = game.state
    if not state.halted:
        return []
    hexes = game.by_hex(game.alive(state.halted))
    state.halted, state.marching = [], None
    return game.after_action(side, "move", *hexes)


def turn_to(game: Game, origin: Hex) -> None:
    """Coming back to a stack for its unmoved units does not reopen the moves that it made."""
    if game.state.marching != origin:
        for handle, unit in game.units.items():
            if unit.march and unit.march.origin == origin:
                game.change(handle, march=unit.march.model_copy(update={"origin": ""}))
    game.state.marching = origin


def _travel(game: Game, route: Route) -> tuple[list[Hex], int, list[int]]:
    """Follow a route, rolling at each unbridged river, as far as the points last."""
    pace, path, spent, rivers = route.pace, route.path[:1], 0, []
    for origin, to in pairwise(route.path):
        cost = pace.cost((origin, to))
        if pace.legs.out_of[origin][to].rolled and spent + cost <= pace.allowance:
            rivers.append(crossing := game.river_cost())
            cost += (crossing - 1) * MP
        if spent + cost > pace.allowance:
            break
        spent += cost
        path.append(to)
    return path, spent, rivers


def _parse(phrase: Phrase, going_on: bool) -> Order:
    game = phrase.game
    pace = next((name for name, words in _PACE_WORDS.items() if phrase.flag(*words)), "")
    check = cannot_go_on if going_on else cannot_move

    def able(handle: str) -> bool:
        return bool(game.units[handle].hex) and not check(game, handle)

    return Move(*read_route(phrase, phrase.clauses(**ROUTE), able), pace, going_on)


MOVE = Verb(
    ("move", "m", "mv", "go", "march"),
    "move UNITS to PLACE via HEX",
    "Move by the cheapest safe path; `via`, `on foot`, `in column` and `by air` are optional",
    lambda phrase: _parse(phrase, going_on=False),
)
CONTINUE = Verb(
    ("continue",),
    "continue UNITS to PLACE",
    "Take part of the stack that just moved further, with the points it has left",
    lambda phrase: _parse(phrase, going_on=True),
)

"""The orders to move and to Deploy, and marches that the referee steers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from fulda.engine.core.board import Hex
from fulda.engine.core.errors import Illegal, Withheld, refuse
from fulda.engine.core.sides import Side, enemy_of
from fulda.engine.core.text import listed, those
from fulda.engine.core.title import Forecast
from fulda.engine.core.view import Mark
from fulda.engine.wargame.questions.orders import ROUTE, read_route

from ...game import Game, Order, Phrase, Step, Verb
from ...scenario import FAR, MP, points
from ...state import Leg, Mode
from .. import topics
from ..air import tactical
from ..logistics import assets
from ..politics import france
from . import legs, stacking
from .entering import affront, alarmed
from .legs import BEST
from .routes import Pathfinder, Route, beyond, modes
from .walking import set_out

BY_ROAD = ("by road", "in road column", "in column")
_MODE_WORDS = {"column": "by road", "country": "cross country"}


def _bridging(game: Game, handle: str, leg: Leg) -> list[bool]:
    """Without engineers, then with them if the standing order would try."""
    worth = assets.value(game, game.nation(handle), "engineers")
    ready = not game.counters[handle].is_hq
    willing = ready and assets.willing(game, leg.side, worth, game.scopes([handle]))
    return [False, True] if willing else [False]


def reach(game: Game, handle: str, leg: Leg, risky: bool = False) -> Mapping[Hex, Route]:
    """Where it could end, stacking aside, by the route that a plain `move` would take."""
    found: dict[Hex, Route] = {}
    for engineers in _bridging(game, handle, leg) if risky else [False]:
        for mode in modes(game, handle, leg):
            found = {**Pathfinder(game, handle, leg, mode, engineers).routes(), **found}
    return found


def _provokes(game: Game, side: Side, route: Route) -> bool:
    return france.waiting(game) and any(affront(game, side, at) for at in route.path)


def _hazards(game: Game, handle: str, route: Route) -> list[str]:
    side, found = game.side_of(handle), []
    if route.mode == "column" and tactical.may_interdict(game, enemy_of(side)):
        found.append("it may be interdicted")
    if side == "east" and not game.counters[handle].is_hq:
        cities = dict.fromkeys(city for at in route.path for city in alarmed(game, at))
        if places := listed([game.board.describe(city) for city in cities]):
            found.append(f"a VKK may turn out in {places}, and later lines assume so")
    if _provokes(game, side, route):
        found.append("France goes to war")
    if route.path[-1] in game.state.chemicals:
        found.append("it ends in chemicals, which cost 3 MP to leave")
    return found


@dataclass
class Move(Order):
    kind = "move"
    units: list[str]
    goal: Sequence[Hex] = ()
    """With none, the units Deploy where they stand."""
    via: list[Hex] = field(default_factory=list)
    mode: Mode = ""
    terrain: str = ""
    engineers: bool = False
    overstack: bool = False
    verb = "move"

    def __str__(self) -> str:
        terrain = "" if self.terrain == BEST else self.terrain
        if not self.goal:
            return f"deploy {' '.join(self.units)} {terrain}".strip()
        clauses = {
            f"via {' '.join(self.via)}": self.via,
            _MODE_WORDS.get(self.mode, ""): self.mode,
            "engineers": self.engineers,
            "overstack": self.overstack,
            f"deploy {terrain}".strip(): self.terrain,
        }
        return " ".join([self.verb, *self.units, "to", self.goal[0], *those(clauses)])

    def public(self) -> str:
        """The move's own event says how far it got, once the enemy has had its chance (10.4.2)."""
        return " ".join([self.verb, *self.units]) if self.goal else str(self)

    def expand(self, game: Game) -> Sequence[Order]:
        """One order for each unit, once all are known to be legal."""
        if len(self.units) == 1:
            return [self]
        singles = [replace(self, units=[handle]) for handle in self.units]
        ends: dict[Hex, list[str]] = {}
        for single in singles:
            route, _ = single.plan(game)
            ends.setdefault(route.path[-1] if route.path else "", []).extend(single.units)
        for at, arriving in ends.items():
            refuse(self._crowded(game, at, arriving) if at and len(self.goal) == 1 else None)
        return singles

    def _crowded(self, game: Game, at: Hex, arriving: Sequence[str]) -> Illegal | None:
        if self.overstack or stacking.fits(game, game.side_of(arriving[0]), at, arriving):
            return None
        hint = "Add `overstack` to risk losing the excess when the activation ends."
        return Illegal(f"{at} would hold more than 6 size points of Spent units", "3.5.1", hint)

    def _route(self, game: Game, handle: str, leg: Leg, to: Hex) -> Route | None:
        """Cross-Country if that will do; by road if only that gets there, or into cover."""
        allowed = modes(game, handle, leg)
        if self.mode and self.mode not in allowed:
            rule = "7.5.3" if leg.kind == "reserve" else "7.4.2"
            rule = "13.1.2" if game.units[handle].fuel else rule
            raise Illegal(f"{handle} cannot move {_MODE_WORDS[self.mode]} now", rule)
        if self.engineers and game.counters[handle].is_hq:
            raise Illegal("Engineers help only units across a river", "16.4.2")
        if self.engineers and not assets.value(game, game.nation(handle), "engineers"):
            raise Illegal(f"{handle}'s nation has no engineers left", "16.4")
        wanted = self.terrain if self.terrain != BEST else legs.best_cover(game, to, FAR)
        spare = legs.left(leg, handle) - MP * game.charts.terrain[wanted or "clear"].deploy
        for engineers in [True] if self.engineers else _bridging(game, handle, leg):
            found = []
            for mode in [self.mode] if self.mode else allowed:
                finder = Pathfinder(game, handle, leg, mode, engineers)
                if route := finder.routes(to, self.via).get(to):
                    if route.cost <= spare:
                        return route
                    found.append(route)
            if found:
                return min(found, key=lambda route: route.cost)
        return None

    def _out_of_reach(self, game: Game, handle: str, leg: Leg, to: Hex) -> Illegal:
        where, scenario = game.board.describe(to), game.scenario
        if to == game.at(handle):
            return Illegal(f"{handle} is already in {where}")
        if to not in scenario.land:
            return Illegal(
                f"{where} cannot be entered", "17.0" if to in scenario.closed else "3.4.1"
            )
        if to in game.stacks[enemy_of(leg.side)]:
            return Illegal(f"The enemy holds {where}", "3.4.1", f"`attack {to}` declares a combat.")
        if to in game.state.fallout:
            return Illegal(f"No move may end in the fallout at {where}", "18.2")
        found = reach(game, handle, leg)
        near = min(found, key=lambda at: (game.board.distance(at, to), at), default=None)
        hint = f"The nearest that it can reach is {near}." if near else ""
        if leg.frontier is not None and to in beyond(scenario, leg.side, leg.frontier):
            return Illegal("Reserves may not pass their side's foremost column", "7.5.4", hint)
        has = f"{points(legs.left(leg, handle))} MP"
        zoneless = ", clear of enemy zones" if leg.kind == "bonus" else ""
        rule = "3.4.1" if leg.kind == "initial" else legs.RULES[leg.kind]
        return Illegal(f"{handle} cannot reach {where} with {has}{zoneless}", rule, hint)

    def plan(self, game: Game) -> tuple[Route, str]:
        """Its route, and the terrain that it will Deploy in."""
        handle, leg = self.units[0], game.leg
        refuse(legs.halted(game, handle))
        assert leg
        route, at = Route(0, (), ""), game.at(handle)
        if self.goal:
            hexes = [to for to in self.goal if to in game.scenario.land and to != at]
            hexes.sort(key=lambda to: self._crowded(game, to, [handle]) is not None)
            found = next(filter(None, (self._route(game, handle, leg, to) for to in hexes)), None)
            if not found:
                raise self._out_of_reach(game, handle, leg, self.goal[0])
            route, at = found, found.path[-1]
            refuse(self._crowded(game, at, [handle]))
        terrain, spare = self.terrain, legs.left(leg, handle) - route.cost
        if terrain == BEST:
            terrain = legs.best_cover(game, at, spare)
            terrain = game.scenario.terrains(at)[-1] if terrain == "clear" else terrain
        refuse(legs.cannot_deploy(game, handle, at, terrain, spare) if terrain else None)
        return route, terrain

    def forecast(self, game: Game) -> Forecast:
        route, terrain = self.plan(game)
        then = f", Deploying in {terrain}" if terrain else ""
        if not route.path:
            return Forecast(f"Deploys in {terrain}")
        side, path = game.side_of(self.units[0]), [game.at(self.units[0]), *route.path]
        mark = Mark(kind="move", side=side, path=path, doubtful=not route.sure)
        luck = "" if route.sure else ", if the engineers pass"
        text = f"{points(route.cost)} MP {_MODE_WORDS[route.mode]}{then}{luck}"
        return Forecast("; ".join([text, *_hazards(game, self.units[0], route)]), [mark])

    def apply(self, game: Game) -> None:
        route, terrain = self.plan(game)
        handle, leg = self.units[0], game.leg
        assert leg
        if not route.path:
            legs.begin_move(leg, handle)
            legs.deploy(game, leg, handle, terrain)
            return
        self.goal = [route.path[-1]]
        if self.overstack:
            game.activation.crowded.append(route.path[-1])
        set_out(game, handle, route, terrain)


class BonusMove(Move):
    kind = verb = "bonus"

    def plan(self, game: Game) -> tuple[Route, str]:
        if not game.leg or game.leg.kind != "bonus":
            refuse(legs.no_bonus(game, self.units[0]), Illegal("Bonus movement is over", "7.6"))
        return super().plan(game)


class Exploit(Move):
    kind = verb = "exploit"

    def plan(self, game: Game) -> tuple[Route, str]:
        if not game.leg or game.leg.kind != "exploitation" or self.units[0] not in game.leg.units:
            raise Withheld(f"{self.units[0]} has no exploitation move", "7.7.12")
        return super().plan(game)


class March(Step):
    """Each unit in turn goes as near the goal as it surely can, and stacks legally.

    It keeps out of chemicals, and clear of neutral France, unless the goal lies there.
    """

    name = "doomsday-march"
    units: list[str]
    goal: list[Hex]

    def run(self, game: Game) -> None:
        away = game.scenario.field("country", frozenset(self.goal))
        able = [handle for handle in self.units if not legs.halted(game, handle)]
        if not able or not (leg := game.leg):
            return
        handle = min(able, key=lambda h: away.get(game.at(h), FAR))
        game.push(March(units=[h for h in able if h != handle], goal=self.goal))
        reserve, origin = leg.kind == "reserve", game.at(handle)
        crowds = (
            reserve
            and game.ruling(leg.side, topics.RETREAT, game.scopes([handle])).option == "crowd"
        )
        found = {**reach(game, handle, leg, risky=reserve), origin: Route(0, (), "")}

        invading = any(affront(game, leg.side, at) for at in self.goal if at in game.scenario.land)

        def rank(at: Hex) -> tuple[object, ...]:
            full = not crowds and not stacking.fits(game, leg.side, at, [handle])
            fouled = at in game.state.chemicals and at not in (origin, *self.goal)
            rash = not invading and _provokes(game, leg.side, found[at])
            return full, rash, fouled, away.get(at, FAR), not found[at].sure, found[at].cost, at

        if (to := min(found, key=rank)) != origin:
            set_out(game, handle, found[to])


def _terrain(phrase: Phrase) -> str:
    return next(
        (name for name in phrase.game.charts.terrain if phrase.flag(f"in {name}", name)), BEST
    )


def read_move(phrase: Phrase, order: type[Move] = Move) -> Move:
    game = phrase.game
    mode: Mode = "column" if phrase.flag(*BY_ROAD) else ""
    mode = "country" if phrase.flag("cross country", "crosscountry") else mode
    engineers, overstack = phrase.flag("with engineers", "engineers"), phrase.flag("overstack")
    clauses = phrase.clauses(**ROUTE, deploy=("deploy",))
    terrain = ""
    if "deploy" in clauses:
        terrain = _terrain(clauses["deploy"])
        clauses["deploy"].nothing_more()
    units, goal, via = read_route(phrase, clauses, lambda h: game.title.ground.can_move(game, h))
    return order(units, goal, via, mode, terrain, engineers, overstack)


def _deploy(phrase: Phrase) -> Order:
    game, terrain = phrase.game, _terrain(phrase)
    return Move(phrase.units(lambda h: game.title.ground.can_move(game, h)), terrain=terrain)


DEPLOY = Verb(("deploy",), "deploy UNITS in TERRAIN", "Take cover where they stand", _deploy)
BONUS = Verb(
    ("bonus",),
    "bonus UNITS to PLACE",
    "Move 3 MP more, clear of enemy zones, after the enemy's reserves",
    lambda phrase: read_move(phrase, BonusMove),
)
EXPLOIT = Verb(
    ("exploit",),
    "exploit UNITS to PLACE",
    "Move on after advancing; passed over if they did not",
    lambda phrase: read_move(phrase, Exploit),
)

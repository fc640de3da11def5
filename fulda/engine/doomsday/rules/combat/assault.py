"""The `attack` order: one line that brings units up to a hex and declares the combat."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from fulda.engine.core.board import Hex
from fulda.engine.core.errors import Illegal, refuse
from fulda.engine.core.sides import Side, enemy_of
from fulda.engine.wargame.attacks import force, taking

from ...game import Game, Order, Phrase, Verb
from ...setup.charts import KINDS, Kind
from ...state import Attack, Mode, Wishes
from ..movement import legs, stacking, zones
from ..movement.moves import BY_ROAD, Move
from ..movement.routes import Pathfinder, Route, modes
from . import chits, declaring, eligibility, measures, wishes
from .measures import Measure


def approaches(game: Game, handle: str, target: Hex) -> dict[tuple[Hex, Mode], Route]:
    """Its ways to stand next to the target, by hex and mode. If it is there, it stays."""
    leg, at, ring = game.leg, game.at(handle), game.scenario.country[target]
    if not leg or legs.halted(game, handle):
        return {}
    found = {}
    for mode in modes(game, handle, leg):
        routes = (
            {at: Route(0, (), mode)} if at in ring else Pathfinder(game, handle, leg, mode).routes()
        )
        found.update({(to, mode): routes[to] for to in ring if to in routes})
    return found


@dataclass
class Assault(Order):
    kind = "attack"
    side: Side
    target: Hex
    units: list[str]
    named: list[str]
    """Those named one by one, which must take part. The rest do if they can."""
    how: Kind | None
    column: bool
    wishes: Wishes
    measure: Measure | None = None

    def _declarer(self, game: Game) -> tuple[str, Route, Kind]:
        """The first unit that can make the attack, by the way that allows the strongest."""
        for handle in self.units:
            if declaring.cannot_declare(game, handle):
                continue
            spare, ways = legs.left(game.state.legs[-1], handle), []
            for (at, mode), route in approaches(game, handle, self.target).items():
                kinds = declaring.affordable(game, handle, route.mode, spare - route.cost)
                kinds = [kind for kind in kinds if self.how in (None, kind)]
                room = not route.path or stacking.fits(game, self.side, at, [handle])
                if kinds and room and (mode == "column" or not self.column):
                    lonely = mode == "column" and len(self.units) > 1
                    wet = bool(game.scenario.crossing(at, self.target))
                    rank = lonely, -KINDS.index(kinds[-1]), wet, mode == "column", route.cost, at
                    ways.append((rank, route, kinds[-1]))
            if ways:
                return handle, *min(ways)[1:]
            if handle in self.named[:1]:
                break
        raise self._why_not(game)

    def _why_not(self, game: Game) -> Illegal:
        handle = next(
            (h for h in self.units if not declaring.cannot_declare(game, h)), self.units[0]
        )
        column = self.column or game.units[handle].mode == "column"
        attack = Attack(
            target=self.target, declarer=handle, kind=self.how or "meeting", column=column
        )
        why = declaring.cannot_declare(game, handle)
        if why or self.target in game.scenario.country[game.at(handle)]:
            why = why or declaring.illegal(game, attack)
        reason = (
            f"{handle} cannot get next to {self.target} with the points for a {attack.kind} attack"
        )
        return why or Illegal(reason, "7.4.3")

    def _supporter(self, game: Game, handle: str, taken: dict[Hex, list[str]]) -> Route | None:
        ways = [
            (mode == "column", route.cost, at, route)
            for (at, mode), route in approaches(game, handle, self.target).items()
            if stacking.fits(game, self.side, at, [handle, *taken.get(at, ())])
        ]
        return min(ways)[-1] if ways else None

    def _still_open(self, game: Game, handle: str, route: Route) -> bool:
        if not route.path:
            return True
        now = approaches(game, handle, self.target).get((route.path[-1], route.mode))
        return bool(now and now.cost <= route.cost)

    def expand(self, game: Game) -> Sequence[Order]:
        orders = self.orders(game)
        declared, stands = _parts(orders)
        attack = declared.attack
        if not (self.named or self.measure) and stands.keys() - {attack.declarer}:
            needed = measures.least_force(game, attack, stands, measures.BEST)
            movers = [handle for handle in attack.wishes.joining if handle in stands]
            odds = measures.BEST.label(game, needed.level)
            declared.remark = force.wasted(movers, needed.units, odds)
        return orders

    def orders(
        self, game: Game, allowed: Callable[[Sequence[str]], bool] | None = None
    ) -> Sequence[Order]:
        """`allowed` says which units could be active together, if they are not yet."""
        try:
            orders = self._with_all(game, self.units)
        except Illegal:
            if len(self.named) < 3:
                raise
            # One named early may have taken the only room that a later one could reach.
            active = (
                [handle for handle in game.leg.units if handle in self.units] if game.leg else []
            )
            others = [handle for handle in self.units if handle not in active]
            orders = self._with_all(game, _nearest(game, game.alive(active), self.target) + others)
        if not (measure := self.measure):
            return orders
        declared, stands = _parts(orders)
        found = measures.least_force(game, declared.attack, stands, measure, allowed)
        if measure.least is not None and found.level < measure.least:
            best, asked = (measure.label(game, level) for level in (found.level, measure.least))
            raise force.too_few(best, asked)
        wishes = declared.attack.wishes
        wishes.joining = [handle for handle in wishes.joining if handle in found.units]
        return [o for o in orders if not isinstance(o, Move) or o.units[0] in found.units]

    def _with_all(self, game: Game, in_turn: Sequence[str]) -> list[Order]:
        if not self.units:
            raise Illegal("No unit is active", "7.2", "`activate HQ with UNITS` comes first.")
        refuse(declaring.bad_target(game, self.units[0], self.target))
        if chits.declared(game, self.target):
            raise Illegal(
                f"{self.target} already has a combat chit", "7.7.1", "Units next to it may join."
            )
        declarer, route, how = self._declarer(game)
        column, ring = route.mode == "column", game.scenario.country[self.target]
        stand = route.path[-1] if route.path else game.at(declarer)
        taken, joining = {stand: [declarer]}, []
        orders: list[Order] = []
        under_way = game.state.legs[-1].mover == declarer
        ahead = _moved(game, declarer, stand) if under_way else game
        for handle in in_turn:
            if handle == declarer:
                continue
            why = game.absent(handle) or eligibility.unfit(game, handle)
            if not why and column and game.at(handle) != stand:
                why = Illegal(
                    f"{declarer} would declare in Road Column, so none can join", "7.7.4.1"
                )
            if not why and game.at(handle) not in ring and under_way and how == "meeting":
                why = Illegal(
                    f"{declarer} is in mid-move, so its Meeting Engagement is fought before "
                    f"{handle} can come up",
                    "7.4.4",
                )
            if not why and game.at(handle) not in ring:
                way = self._supporter(ahead, handle, taken)
                after = _moved(ahead, handle, way.path[-1]) if way else ahead
                if not way:
                    why = legs.halted(game, handle) or Illegal(
                        f"{handle} cannot get next to {self.target}", "7.7.4.1"
                    )
                elif not (after is ahead or under_way or self._still_open(after, declarer, route)):
                    why = Illegal(f"{handle} must stay to negate a zone for {declarer}", "3.7.2")
                else:
                    ahead = after
                    taken.setdefault(way.path[-1], []).append(handle)
                    orders.append(Move([handle], way.path[-1:], mode=way.mode))
            refuse(why if handle in self.named else None)
            if not why:
                joining.append(handle)
        said = self.wishes.model_copy(update={"joining": joining})
        attack = Attack(target=self.target, declarer=declarer, kind=how, column=column, wishes=said)
        own: list[Order] = [Move([declarer], [stand], mode=route.mode)] if route.path else []
        own.append(declaring.Declare(attack))
        # A declarer in mid-move must finish before the others start (7.4.1).
        return own + orders if under_way else orders + own


def _moved(game: Game, handle: str, to: Hex) -> Game:
    """The position that later movers find. It is copied only if the unit negated a zone (3.7.2)."""
    side = game.side_of(handle)
    if game.at(handle) != to and game.at(handle) in zones.against(game, side):
        game = game.sandbox(side)
        game.put(handle, to)
    return game


def _nearest(game: Game, handles: Sequence[str], target: Hex) -> list[str]:
    return sorted(handles, key=lambda h: (game.board.distance(game.at(h), target), -game.size(h)))


def _parts(orders: Sequence[Order]) -> tuple[declaring.Declare, dict[str, Hex]]:
    """The declaration, and where each mover ends."""
    (declared,) = (order for order in orders if isinstance(order, declaring.Declare))
    return declared, {order.units[0]: order.goal[0] for order in orders if isinstance(order, Move)}


def read_attack(phrase: Phrase, take: bool = False) -> Assault:
    """To `take`, the units named are those that it may use. `attack` uses them all."""
    game, side = phrase.game, phrase.side
    floor = phrase.flag("only if")
    said, column = wishes.read(phrase), phrase.flag(*BY_ROAD)
    measure = measures.read(phrase) or (measures.BEST if take else None)
    how = next((kind for kind in KINDS if phrase.flag(f"{kind} engagement", kind)), None)
    clauses = phrase.clauses(by=("with", "from"), toward=("toward", "towards"))
    said.toward = list(clauses["toward"].spot()) if "toward" in clauses else []
    hexes = phrase.spot()
    held = [at for at in hexes if at in game.stacks[enemy_of(side)]]
    target = min(held or hexes, key=lambda at: bool(chits.declared(game, at)))
    active = [h for h in game.leg.units if game.commands(h)] if game.leg else []
    if measure and not take and (floor or "by" in clauses):
        measure = measure._replace(sparing=False)
    if "by" not in clauses:
        units = _nearest(game, game.alive(active), target)
        return Assault(side, target, units, [], how, column, said, measure)
    names = clauses["by"].named()
    units = clauses["by"].units(
        lambda h: bool(game.units[h].hex) and not game.counters[h].is_hq, names
    )
    if take:
        refuse(*map(game.absent, units))
        return Assault(side, target, _nearest(game, units, target), [], how, column, said, measure)
    named = [each.name for each in names if each.kind == "unit"]
    return Assault(side, target, units, named, how, column, said, measure)


ATTACK = Verb(
    ("attack",),
    "attack PLACE with UNITS",
    "Move up and declare the strongest attack that the first can pay for. Add `meeting`, `hasty`, "
    "`prepared` or `deliberate`; `only`; `tank` or `apc`; `no artillery`, `no air`, `no "
    "helicopters`; "
    "`stay`, or `toward PLACE` to exploit; "
    "`at 3:1` in size or `at 70%` for no more than that needs",
    read_attack,
    "with",
)
TAKE = taking.verb(
    partial(read_attack, take=True), "70%", "that size ratio, or a chance of winning such as 80%"
)

"""Orders that say what is wanted, and come to plain moves that the player sees."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, product

from . import budget
from .board import Hex
from .errors import Illegal, Withheld
from .game import Game
from .orders import Order, Phrase, Verb, parse_line
from .sides import Side, enemy_of
from .text import fold, listed

WITHDRAWAL_HEXES = 3
TOWARD = ("toward", "towards", "to", "on")
_NEXT_TO = ("next", "adjacent", "beside")
_WATER = ("river", "sea")
_FIELD_WORK, _UNIT_WORK = 2, 100
"""For each hex whose distance is found, and each unit whose supply and place are judged."""

Score = Callable[[Hex], tuple[int, ...]]
"""Lower is better."""


class Planner:
    """Moves stacks one by one in a sandbox, so that each move allows for those before it."""

    def __init__(self, game: Game, side: Side) -> None:
        self.game, self.side = game.sandbox(side), side
        self.ground = game.title.ground
        self.orders: list[Order] = []

    def at(self, handle: str) -> Hex:
        return self.game.state.units[handle].hex or ""

    def stacks(self, handles: Iterable[str]) -> list[list[str]]:
        found: dict[Hex, list[str]] = {}
        for handle in handles:
            found.setdefault(self.at(handle), []).append(handle)
        return list(found.values())

    def _costs(self, stack: Sequence[str]) -> dict[Hex, int]:
        costs = {at: r.cost for at, r in self.ground.reach(self.game, stack).items() if r.sure}
        return costs | {self.at(stack[0]): 0}

    def _move(self, stack: Sequence[str], to: Hex) -> None:
        game = self.game
        (order,) = parse_line(game, self.side, f"move {' '.join(stack)} to {to}").expand(game)
        order.apply(game)
        self.orders.append(order)

    def send(self, stack: Sequence[str], score: Score, costs: dict[Hex, int] | None = None) -> None:
        """Move to the best hex that the stack is sure to reach, in supply if there is one."""
        areas = [self.ground.supplied_area(self.game, handle) for handle in stack]
        costs = costs or self._costs(stack)
        budget.spend(len(costs) * len(stack))

        def rank(at: Hex) -> tuple[object, ...]:
            return any(at not in area for area in areas), *score(at), costs[at], at

        best = min(costs, key=rank)
        if best != self.at(stack[0]):
            self._move(stack, best)
        elif len(stack) > 1:
            for handle in stack:
                self.send([handle], score)

    def send_into(self, stack: Sequence[str], hexes: Collection[Hex], score: Score) -> list[str]:
        """Together if they can, or else one by one. Returns those that can reach none of them."""
        if costs := {at: cost for at, cost in self._costs(stack).items() if at in hexes}:
            self.send(stack, score, costs)
            return []
        if len(stack) == 1:
            return list(stack)
        return [left for handle in stack for left in self.send_into([handle], hexes, score)]

    def man(self, handle: str, post: Hex) -> None:
        """Nowhere is better than a post in supply, so the map is searched only for a far one."""
        supplied = post in self.ground.supplied_area(self.game, handle)
        if supplied and self.at(handle) == post:
            return
        costs = self._costs([handle])
        if supplied and post in costs:
            self._move([handle], post)
        else:
            self.send([handle], self.nearing([post]), costs)

    def distances(self, goal: Iterable[Hex]) -> Mapping[Hex, int]:
        hexes = frozenset(goal)

        def measure() -> Mapping[Hex, int]:
            found = self.ground.distances(self.game, hexes)
            budget.spend(_FIELD_WORK * len(found))
            return found

        return budget.once((self.game.scenario, hexes), measure)

    def nearing(self, goal: Iterable[Hex]) -> Score:
        distances = self.distances(goal)
        far = max(distances.values(), default=0) + 1
        return lambda at: (distances.get(at, far), -self.ground.cover(self.game, at))


@dataclass
class Intent(Order):
    kind = "move"
    side: Side
    units: list[str]

    def expand(self, game: Game) -> Sequence[Order]:
        if stuck := [h for h in self.units if not game.title.ground.can_move(game, h)]:
            raise Illegal(f"{stuck[0]} cannot move now")
        budget.spend(_UNIT_WORK * len(self.units))
        planner = Planner(game, self.side)
        self.plan(planner)
        if not planner.orders:
            raise Withheld("No move would place them better, so they stay")
        return planner.orders

    def plan(self, planner: Planner) -> None: ...


@dataclass
class Approach(Intent):
    goal: tuple[Hex, ...]

    def plan(self, planner: Planner) -> None:
        score = planner.nearing(self.goal)
        for stack in sorted(planner.stacks(self.units), key=lambda s: score(planner.at(s[0]))):
            planner.send(stack, score)


@dataclass
class Hold(Intent):
    ground: list[Hex]
    along_line: bool

    def plan(self, planner: Planner) -> None:
        distance = planner.game.board.distance
        posts = self._posts(planner)
        waiting = list(self.units)
        while waiting:
            # Each round gives every post its nearest free unit, nearest pairs first.
            free = list(posts)
            budget.spend(len(waiting) * len(free))
            pairs = product(waiting, free)
            for handle, post in sorted(pairs, key=lambda p: distance(planner.at(p[0]), p[1])):
                if handle in waiting and post in free:
                    waiting.remove(handle)
                    free.remove(post)
                    planner.man(handle, post)

    def _posts(self, planner: Planner) -> list[Hex]:
        game, cover = planner.game, planner.ground.cover
        held = {planner.at(handle) for handle in game.forces(enemy_of(self.side))}
        land = planner.distances(map(planner.at, self.units))
        ground = [at for at in self.ground if at in land and at not in held]
        if not ground:
            raise Illegal("None of that ground is open to them")
        count = min(len(self.units), len(ground))
        if not self.along_line:
            return sorted(ground, key=lambda at: -cover(game, at))[:count]
        cuts = [len(ground) * index // count for index in range(count + 1)]
        sectors = [ground[start:end] for start, end in pairwise(cuts)]
        return [
            max(sector, key=lambda at: (cover(game, at), -abs(sector.index(at) - len(sector) // 2)))
            for sector in sectors
        ]


@dataclass
class Withdraw(Intent):
    goal: tuple[Hex, ...]
    hexes: int

    def plan(self, planner: Planner) -> None:
        game = planner.game
        enemy = {planner.at(handle) for handle in game.forces(enemy_of(self.side))}
        nearer = planner.nearing(self.goal) if self.goal else None
        for stack in planner.stacks(self.units):
            origin = planner.at(stack[0])
            near = sorted(enemy, key=lambda at: (game.board.distance(origin, at), at))[:12]

            def score(at: Hex, origin: Hex = origin, near: list[Hex] = near) -> tuple[int, ...]:
                budget.spend(len(near))
                gap = min((game.board.distance(at, other) for other in near), default=0)
                too_far = game.board.distance(origin, at) > self.hexes
                away = nearer(at) if nearer else (-gap, -planner.ground.cover(game, at))
                return too_far, gap == 1, *away

            planner.send(stack, score)


@dataclass
class CloseUp(Intent):
    """Units that are named one by one must get there. A formation's do if they can."""

    place: tuple[Hex, ...]
    named: Collection[str]

    def plan(self, planner: Planner) -> None:
        game, board = planner.game, planner.game.board
        ring = {n for at in self.place for n in board.neighbours[at]}.difference(self.place)

        def score(at: Hex) -> tuple[int, ...]:
            facing = (board.between(at, to) for to in self.place if to in board.neighbours[at])
            wet = all(any(word in kind for kind in kinds for word in _WATER) for kinds in facing)
            return wet, -planner.ground.cover(game, at)

        coming = [handle for handle in self.units if planner.at(handle) not in ring]
        if not coming:
            raise Withheld(f"They are already next to {board.describe(self.place[0])}")
        stacks = planner.stacks(coming)
        stacks.sort(key=lambda stack: board.gap(planner.at(stack[0]), self.place))
        short = [h for stack in stacks for h in planner.send_into(stack, ring, score)]
        if stuck := [h for h in short if h in self.named or not planner.orders]:
            where = board.describe(self.place[0])
            hint = f"`advance {stuck[0]} toward {self.place[0]}` goes as near as it can."
            raise Illegal(f"No hex next to {where} is in sure reach of {listed(stuck)}", hint=hint)


def _movers(phrase: Phrase) -> list[str]:
    return phrase.units(lambda handle: phrase.game.title.ground.can_move(phrase.game, handle))


def parse_approach(phrase: Phrase) -> Order:
    goal = phrase.clauses(toward=TOWARD).get("toward")
    if not goal:
        raise phrase.malformed("Say where to")
    return Approach(phrase.side, _movers(phrase), goal.spot())


def _hold(phrase: Phrase) -> Order:
    game = phrase.game
    clauses = phrase.clauses(
        line=("line", "from", "along", "between", "to"), area=("at", "around", "area"), by=("with",)
    )
    if "by" in clauses:  # hold PLACE with UNITS
        units, ground = _movers(clauses["by"]), clauses.get("line") or clauses.get("area") or phrase
        named = ground.named() if ground is phrase else phrase.named() + ground.named()
    elif ground_clause := clauses.get("line") or clauses.get("area"):
        units, named = _movers(phrase), ground_clause.named()
    else:
        everything = phrase.named()
        split = next((i for i, each in enumerate(everything) if i and each.is_ground), None)
        if split is None:
            raise phrase.malformed("Say which line or area to hold")
        able = game.title.ground.can_move
        units, named = phrase.units(lambda h: able(game, h), everything[:split]), everything[split:]
    if not named:
        raise phrase.malformed("Say which line or area to hold")
    points = [phrase.ground(each) for each in named]
    if len(points) == 1:
        ring = [n for at in points[0] for n in game.board.neighbours[at]]
        return Hold(phrase.side, units, list(dict.fromkeys([*points[0], *ring])), False)
    line = [at for a, b in pairwise(points) for at in game.board.line(a[0], b[0])]
    return Hold(phrase.side, units, list(dict.fromkeys(line)), True)


def _withdraw(phrase: Phrase) -> Order:
    phrase.flag("hexes", "hex")
    hexes = phrase.number()
    goal = phrase.clauses(toward=TOWARD).get("toward")
    hexes = hexes or phrase.number() or (len(phrase.game.board.cells) if goal else WITHDRAWAL_HEXES)
    return Withdraw(phrase.side, _movers(phrase), goal.spot() if goal else (), hexes)


def or_next_to(move: Verb) -> Verb:
    """A title's `move`, which then also takes `next to PLACE`."""

    def read(phrase: Phrase) -> Order:
        keys = [fold(word) for word in phrase.words]
        if (at := next((i for i, key in enumerate(keys) if key in _NEXT_TO), None)) is None:
            return move.parse(phrase)
        place = replace(phrase, words=phrase.words[at + 1 :])
        del phrase.words[at:]
        phrase.skip("to", "up")
        place.skip("to")
        named = [each.name for each in phrase.named() if each.kind == "unit"]
        return CloseUp(phrase.side, _movers(phrase), place.spot(), named)

    return replace(move, parse=read, meaning=f"{move.meaning}. `next to PLACE` picks the hex")


HOLD = Verb(
    ("hold", "defend"),
    "hold FORMATION line PLACE to PLACE",
    "Spread units along a line, or `around PLACE`, on the best ground",
    _hold,
)
WITHDRAW = Verb(
    ("withdraw",),
    "withdraw FORMATION toward PLACE",
    f"Break contact: toward a place, or {WITHDRAWAL_HEXES} hexes (or a number) from the enemy",
    _withdraw,
)

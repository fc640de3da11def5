"""Section 7: electronic warfare."""

from collections.abc import Sequence
from dataclasses import dataclass

from fulda.engine.core.board import Hex
from fulda.engine.core.errors import Illegal
from fulda.engine.core.orders import Forecast
from fulda.engine.core.sides import Side, enemy_of
from fulda.engine.core.standing import Option, Ruling, Topic
from fulda.engine.core.steps import Offer, Offers, Prompt, asked
from fulda.engine.core.text import counted
from fulda.engine.core.view import Mark

from ..placement import disturb
from ..sequence import order_name, read_phase_order
from .game import BrezhnevGame, Order, Phrase, Question, Step, Verb

FIRST_TURN_POINTS = 6
SUPPRESS_COST = 2
DICTATE_COST = 6
_JAM_SHARE = 2

EW = Topic(
    "ew",
    "How your electronic warfare points are spent",
    {
        "counter": Option("remove enemy air over your units, then jam the strongest stacks nearby"),
        "dictate": Option("with six points, make the enemy fight before moving; then as `counter`"),
        "jam": Option("jam the named hexes, in that order", "hexes"),
    },
    weighty=True,
)


class ElectronicWarfare(Step):
    name = "electronic-warfare"

    def unforeseeable(self, game: BrezhnevGame) -> bool:
        return game.state.turn > 1

    def run(self, game: BrezhnevGame) -> None:
        """No dice on Turn 1: 7.2."""
        game.begin_phase("Electronic warfare")
        if game.state.turn == 1:
            game.report("ew.opening", "5.5", "east", count=FIRST_TURN_POINTS)
            game.push(SpendPoints(side="east", points=FIRST_TURN_POINTS))
            return
        east, west = game.roll() + game.roll(), game.roll() + game.roll()
        totals = {"east": east, "west": west}
        if east == west:
            game.report("ew.tied", "7.3", None, totals=totals)
            return
        side: Side = "east" if east > west else "west"
        points = abs(east - west)
        game.report("ew", "7.3", side, count=points, totals=totals)
        game.push(SpendPoints(side=side, points=points))


class SpendPoints(Question):
    name = "spend-ew"
    points: int

    takes = frozenset({"jam", "suppress", "dictate"})
    topic = EW
    drafted = True
    cites = "7.4"

    def leads_to(self, game: BrezhnevGame, order: Order) -> bool:
        return self.side == "east" and order.kind != "air"

    def spend(self, points: int, rule: str) -> None:
        if points > self.points:
            raise Illegal(
                f"That costs {points}, and you have {counted(self.points, 'point')}", rule
            )
        self.points -= points

    def enemy_air(self, game: BrezhnevGame) -> list[Hex]:
        return [] if game.state.air_superiority == self.side else game.state.air_markers

    def _covered(self, game: BrezhnevGame, marker: Hex) -> int:
        own = game.stacks[self.side]
        return sum(len(own.get(at, ())) for at in game.scenario.within(marker, game.air_range))

    def stacks(self, game: BrezhnevGame) -> list[Hex]:
        """Enemy stacks: the nearest first, and the strongest among those."""

        def rank(at: Hex) -> tuple[int, int, Hex]:
            gap = game.gap(enemy_of(self.side), at)
            return gap, -sum(sum(game.factors(handle)[:2]) for handle in game.stack(at)), at

        return sorted(game.enemy_hexes(self.side), key=rank)

    def default(self, game: BrezhnevGame, standing: Ruling) -> list[str]:
        option, named = standing
        points, lines = self.points, []
        if option == "dictate" and points >= DICTATE_COST and not game.state.dictated:
            points -= DICTATE_COST
            lines.append("dictate fight-move")
        targets = [at for at in named if at in game.enemy_hexes(self.side)]
        overhead = sorted(self.enemy_air(game), key=lambda at: (-self._covered(game, at), at))
        for marker in [] if targets else overhead:
            if points >= SUPPRESS_COST and self._covered(game, marker):
                points -= SUPPRESS_COST
                lines.append(f"suppress {marker}")
        targets = (targets or self.stacks(game))[: -(-points // _JAM_SHARE)]
        for index, at in enumerate(targets):
            lines.append(f"jam {at} {len(range(index, points, len(targets)))}")
        return lines

    def left_open(self, game: BrezhnevGame) -> str:
        return f"{counted(self.points, 'point')} will be spent for you" if self.points else ""

    def prompt(self, game: BrezhnevGame) -> Prompt:
        lines = game.defaults(self)
        if not lines:
            return Prompt("Nothing is left to spend points on.", "done")
        text = (
            f"Spend {counted(self.points, 'electronic warfare point')}: `jam` a stack (each point "
            f"slows it and adds 1 to attacks on it), `suppress` an air marker ({SUPPRESS_COST}), "
            f"or `dictate` the enemy's phase order ({DICTATE_COST}). `done` spends the rest."
        )
        return Prompt(text, lines[0], next(iter(self.stacks(game)), None))

    def offers(self, game: BrezhnevGame, picks: Sequence[str]) -> Offers:
        locate = game.board.locate
        if picks and picks[0] in game.enemy_hexes(self.side):
            amounts = range(1, self.points + 1)
            offers = [Offer(counted(n, "point"), f"jam {picks[0]} {n}") for n in amounts]
            return Offers(f"Jam {locate(picks[0])} with how many points?", offers, picks[0])
        offers = []
        if self.points >= DICTATE_COST and not game.state.dictated:
            orders = [order_name(True), order_name(False)]
            offers += [Offer(f"Dictate {order}", f"dictate {order}") for order in orders]
        for at in self.enemy_air(game) if self.points >= SUPPRESS_COST else ():
            offers.append(Offer(f"Suppress air over {locate(at)}", f"suppress {at}"))
        for at in self.stacks(game) if self.points else ():
            offers.append(Offer(f"Jam {' '.join(game.stack(at))} · {locate(at)}", pick=at))
        return self.menu(game, offers)


def _asked(game: BrezhnevGame) -> SpendPoints:
    return asked(game, SpendPoints)


@dataclass
class Jam(Order):
    kind = "jam"
    hexes: tuple[Hex, ...]
    points: int

    def __str__(self) -> str:
        return f"jam {self.hexes[0]} {self.points}"

    def _mark(self, game: BrezhnevGame) -> Mark:
        side = _asked(game).side
        held = [at for at in self.hexes if at in game.enemy_hexes(side)]
        if len(held) != 1:
            raise Illegal("Name one hex that holds enemy units", "7.5")
        return Mark(kind="strike", side=side, path=held, label=f"EW {self.points}")

    def forecast(self, game: BrezhnevGame) -> Forecast:
        mark = self._mark(game)
        return Forecast(" ".join(game.stack(mark.path[0])), [mark])

    def apply(self, game: BrezhnevGame) -> None:
        mark, jammed = self._mark(game), game.state.jammed
        _asked(game).spend(self.points, "7.5")
        self.hexes = (at := mark.path[0],)
        for handle in game.stack(at):
            jammed[handle] = jammed.get(handle, 0) + self.points
        game.report("jam", "7.5", mark.side, units=game.stack(at), count=self.points, mark=mark)
        disturb(game, mark.side, [at])


@dataclass
class Suppress(Order):
    kind = "suppress"
    hexes: tuple[Hex, ...]

    def __str__(self) -> str:
        return f"suppress {self.hexes[0]}"

    def apply(self, game: BrezhnevGame) -> None:
        question = _asked(game)
        at = next((at for at in self.hexes if at in question.enemy_air(game)), None)
        if not at:
            raise Illegal(f"There is no enemy air marker in {self.hexes[0]}", "7.6")
        question.spend(SUPPRESS_COST, "7.6")
        self.hexes = (at,)
        game.state.air_markers.remove(at)
        game.report("suppress", "7.6", question.side, at=at)


@dataclass
class Dictate(Order):
    kind = "dictate"
    fight_first: bool

    def __str__(self) -> str:
        return f"dictate {order_name(self.fight_first)}"

    def apply(self, game: BrezhnevGame) -> None:
        question = _asked(game)
        question.spend(DICTATE_COST, "7.7")
        enemy = enemy_of(question.side)
        game.state.dictated[enemy] = self.fight_first
        game.report("dictate", "7.7", question.side, enemy=enemy, fight_first=self.fight_first)


def _jam(phrase: Phrase) -> Order:
    phrase.flag("points", "point")
    phrase.flag("with")
    points = phrase.number()
    if points == 0:
        raise phrase.malformed("Jamming takes at least one point")
    return Jam(phrase.spot(), points or 1)


def _suppress(phrase: Phrase) -> Order:
    phrase.skip("air", "over")
    return Suppress(phrase.spot())


VERBS = (
    Verb(("jam",), "jam HEX 2", "Put electronic warfare points on an enemy stack", _jam),
    Verb(("suppress",), "suppress HEX", "Remove an enemy air marker, for 2 points", _suppress),
    Verb(
        ("dictate",),
        "dictate fight-move",
        "Choose the enemy's phase order, for 6 points",
        lambda phrase: Dictate(read_phase_order(phrase)),
    ),
)

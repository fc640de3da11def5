"""Airpower markers and aerial supply."""

from collections.abc import Sequence
from dataclasses import dataclass

from fulda.engine.core import orders, steps
from fulda.engine.core.board import Hex
from fulda.engine.core.errors import Illegal
from fulda.engine.core.orders import Forecast
from fulda.engine.core.sides import Side, enemy_of
from fulda.engine.core.standing import Option, Ruling, Topic
from fulda.engine.core.steps import Offer, Offers, Prompt
from fulda.engine.core.text import counted, listed
from fulda.engine.core.view import Mark

from ..game import G, Game, Order, Phrase, Question, Verb
from . import supply
from .placement import disturb

AIR = Topic(
    "air",
    "Where your airpower markers go",
    {
        "contested": Option("over the hexes where the two sides are closest and strongest"),
        "defend": Option("over your own most threatened stacks"),
        "interdict": Option("over the enemy's strongest stacks behind the front"),
        "hexes": Option("on the named hexes, then over contested ones", "hexes"),
    },
    weighty=True,
)
AIRLIFT = Topic(
    "airlift",
    "Aerial supply for a stack that is attacked while out of supply",
    {
        "first": Option("supply the first such stack"),
        "save": Option("keep the marker for your own turn"),
        "hexes": Option("only in the named hexes", "hexes"),
        "steps": Option("only for a stack of at least this many steps", "number"),
    },
)
_CLOSE = 5
_OFFERED = 24


def _weights(game: Game, side: Side, option: str) -> dict[Hex, float]:
    """How much each stack's hex is worth covering."""
    weights: dict[Hex, float] = {}
    for owner in {"defend": [side], "interdict": [enemy_of(side)]}.get(
        option, [side, enemy_of(side)]
    ):
        for at, stack in sorted(game.stacks[owner].items()):
            gap = game.gap(owner, at)
            strength = sum(sum(game.factors(handle)[:2]) for handle in stack)
            weights[at] = (
                strength * min(gap, _CLOSE) if option == "interdict" else strength / gap**2
            )
    return weights


class PlaceAir(steps.Question[G]):
    name = "place-air"
    markers: int

    takes = frozenset({"air"})
    topic = AIR
    drafted = True

    def rule(self, game: G) -> str:
        return game.cites.air_placement

    def left(self, game: G) -> int:
        return self.markers - len(self.laid(game))

    def laid(self, game: G) -> list[Hex]:
        return [at for at in game.state.air_markers if self.covers(game, at)]

    def covers(self, game: G, at: Hex) -> bool:
        """Whether the hex is on the map that these markers belong to."""
        return True

    def suits(self, game: G, at: Hex) -> bool:
        """Whether a marker may go there without the player naming the hex."""
        return self.covers(game, at)

    def placed(self, game: G, hexes: Sequence[Hex]) -> None:
        """What follows at once from markers in these hexes."""

    def cover(
        self, game: G, weights: dict[Hex, float], taken: Sequence[Hex], count: int
    ) -> list[Hex]:
        """Hexes for `count` more markers, each covering the most weight still uncovered."""
        board, reach = game.board, game.air_range
        left = {
            at: w for at, w in weights.items() if all(board.distance(at, t) > reach for t in taken)
        }
        chosen: list[Hex] = []
        for _ in range(count):
            scores = dict.fromkeys(weights, 0.0)
            for at, weight in left.items():
                for centre in board.within(at, reach):
                    scores[centre] = scores.get(centre, 0) + weight
            used = {*taken, *chosen}
            free = [at for at in scores if at not in used and self.suits(game, at)]
            free = free or [at for at in board.cells if at not in used and self.suits(game, at)]
            chosen.append(
                min(free, key=lambda at: (-round(scores.get(at, 0), 6), at not in weights, at))
            )
            left = {at: w for at, w in left.items() if board.distance(at, chosen[-1]) > reach}
        return chosen

    def leads_to(self, game: G, order: orders.Order[G]) -> bool:
        return True

    def default(self, game: G, standing: Ruling) -> list[str]:
        option, named = standing
        taken, left = game.state.air_markers, self.left(game)
        hexes = [at for at in dict.fromkeys(named) if at not in taken and self.covers(game, at)][
            :left
        ]
        weights = _weights(game, self.side, option)
        hexes += self.cover(game, weights, [*taken, *hexes], left - len(hexes))
        return [f"air {' '.join(hexes)}"] if hexes else []

    def left_open(self, game: G) -> str:
        left = self.left(game)
        return f"{counted(left, 'air marker')} will be placed for you" if left else ""

    def prompt(self, game: G) -> Prompt:
        if not (lines := game.defaults(self)):
            return Prompt("Every air marker is placed.", "done", game.state.air_markers[-1])
        text = (
            f"Place {counted(self.left(game), 'air marker')}. Within "
            f"{counted(game.air_range, 'hex', 'hexes')} of one, battles shift a column your "
            "way and the enemy moves slowly. `done` places the rest for you."
        )
        return Prompt(text, lines[0], lines[0].split()[1])

    def buttons(self, game: G) -> list[Offer]:
        taken = game.state.air_markers
        if not self.left(game):
            return []
        weights = _weights(game, self.side, "")
        hexes = self.cover(game, weights, taken, min(_OFFERED, len(weights)))
        hexes += [at for at in weights if at not in (*taken, *hexes) and self.suits(game, at)]
        return [Offer(game.board.locate(at), f"air {at}") for at in hexes]

    def run(self, game: G) -> None:
        disturb(game, self.side, self.laid(game))
        for at in self.laid(game):
            mark = Mark(kind="strike", side=self.side, path=[at], label="air")
            game.report("air", self.rule(game), self.side, mark=mark)


@dataclass
class Air(Order):
    kind = "air"
    side: Side
    hexes: list[Hex]

    def __str__(self) -> str:
        return f"air {' '.join(self.hexes)}"

    def forecast(self, game: Game) -> Forecast:
        marks = [Mark(kind="strike", side=self.side, path=[at], label="air") for at in self.hexes]
        covered = (n for at in self.hexes for n in game.scenario.within(at, game.air_range))
        where = listed([game.board.locate(at) for at in self.hexes])
        return Forecast(where + game.provocation(self.side, covered), marks)

    def apply(self, game: Game) -> None:
        question, markers = game.question, game.state.air_markers
        assert isinstance(question, PlaceAir)
        if len(self.hexes) > (left := question.left(game)):
            raise Illegal(f"You have {counted(left, 'air marker')} left", question.rule(game))
        if len({*markers, *self.hexes}) < len(markers) + len(self.hexes):
            raise Illegal("A hex takes only one air marker", question.rule(game))
        if strays := [at for at in self.hexes if not question.covers(game, at)]:
            raise Illegal(
                f"{strays[0]} is not on the map that these markers are for", question.rule(game)
            )
        markers += self.hexes
        question.placed(game, self.hexes)


class AirliftCall(Question):
    """The defender's chance to use its aerial supply before the odds are counted."""

    name = "airlift-call"
    target: Hex

    topic = AIRLIFT

    def rule(self, game: Game) -> str:
        return game.cites.aerial_supply

    def forced(self, game: Game) -> list[str] | None:
        return None if could_airlift(game, self.target) else []

    def default(self, game: Game, standing: Ruling) -> list[str]:
        option, named = standing
        held = game.total_steps(game.stack(self.target))
        wanted = (
            option == "first"
            or (option == "hexes" and self.target in named)
            or (option == "steps" and held >= int(named[0]))
        )
        return [f"airlift {self.target}"] if wanted else []

    def accepts(self, game: Game, order: Order) -> bool:
        return order.kind == "stay"

    def left_open(self, game: Game) -> str:
        return f"your standing order will decide on aerial supply for {self.target}"

    def prompt(self, game: Game) -> Prompt:
        where = game.board.describe(self.target)
        text = f"{where} is attacked while out of supply. Use your aerial supply there, or `pass`."
        return Prompt(text, f"airlift {self.target}", self.target)

    def offers(self, game: Game, picks: Sequence[str]) -> Offers:
        prompt = self.prompt(game)
        offers = [Offer("Supply it by air", prompt.example), Offer("Keep the marker", "pass")]
        return Offers(prompt.text, offers, self.target)


def no_airlift(game: Game, side: Side, at: Hex | None = None) -> Illegal | None:
    """Why the side has no aerial supply for the hex, or for any."""
    skies = [sky for sky in ([game.sky(at)] if at else game.skies()) if sky.air_superiority == side]
    if not skies:
        return Illegal("Aerial supply needs air superiority", game.cites.aerial_supply)
    if not any(sky.airlifts_left for sky in skies):
        return Illegal("This turn's aerial supply is used up", game.cites.aerial_supply)
    return None


def could_airlift(game: Game, at: Hex) -> bool:
    """Whether the stack there is cut off, and its side has aerial supply that would mend that."""
    return any(
        not no_airlift(game, game.side_of(handle), at)
        and game.supply_exception(handle, at) is None
        and not supply.supplied(game, handle)
        for handle in game.stack(at)
    )


def airlift_offers(game: Game, side: Side) -> list[Offer]:
    stacks = {} if no_airlift(game, side) else game.stacks[side]
    return [
        Offer(f"Aerial supply for {' '.join(stack)}", f"airlift {at}")
        for at, stack in sorted(stacks.items())
        if not no_airlift(game, side, at) and not all(supply.supplied(game, h) for h in stack)
    ]


@dataclass
class Airlift(Order):
    kind = "airlift"
    anytime = True
    side: Side
    hexes: tuple[Hex, ...]

    def __str__(self) -> str:
        return f"airlift {self.hexes[0]}"

    def apply(self, game: Game) -> None:
        state, rule = game.state, game.cites.aerial_supply
        if reason := no_airlift(game, self.side, self.hexes[0]):
            raise reason
        held = [at for at in self.hexes if at in game.stacks[self.side]]
        if len(held) != 1:
            raise Illegal("Name one hex that holds units of yours", rule)
        if held[0] in state.airlifts:
            raise Illegal(f"{held[0]} already has aerial supply", rule)
        self.hexes = (held[0],)
        game.sky(held[0]).airlifts_left -= 1
        state.airlifts.append(held[0])
        game.report("airlift", rule, self.side, at=held[0], units=game.stack(held[0]))


def _air(phrase: Phrase) -> Order:
    if phrase.flag("supply"):
        return _airlift(phrase)
    phrase.skip("over", "on", "to", "markers", "marker")
    return Air(phrase.side, phrase.hexes())


def _airlift(phrase: Phrase) -> Order:
    phrase.flag("to")
    return Airlift(phrase.side, phrase.spot())


PLACE_AIR = Verb(("air",), "air HEX HEX", "Place airpower markers", _air)
GIVE_AIRLIFT = Verb(
    ("airlift", "supply"),
    "airlift HEX",
    "Put your aerial supply on a stack, at any time, if you have air superiority",
    _airlift,
)

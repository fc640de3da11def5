"""13.4 by post: standing orders that strike, or blow the dikes, inside the enemy's turn."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from fulda.engine.core.board import Hex
from fulda.engine.core.sides import Side, enemy_of
from fulda.engine.core.standing import ASK, Option, StandingOrder, Topic

from ..game import StalinGame
from . import bombs

STRIKE = Topic(
    "strike",
    "An atomic strike as the enemy ends a move; `for` a place or unit means in or next to it",
    {
        "never": Option("no atomic strike as the enemy moves"),
        "steps": Option("strike a stack of at least this many steps", "number"),
    },
    scoped=True,
)
FALLEN = Topic(
    "fallen",
    "An atomic strike on a city that the enemy has just taken",
    {
        "never": Option("no strike on a city that has just fallen"),
        "steps": Option("strike a fallen city with at least this many steps in it", "number"),
    },
    scoped=True,
)
PREEMPT = Topic(
    "preempt",
    "An atomic strike as the enemy's combat phase opens",
    {
        "never": Option("no strike as the enemy's combat opens"),
        "steps": Option(
            "strike the biggest stack in contact, of at least this many steps", "number"
        ),
    },
    scoped=True,
)
REPLY = Topic(
    "reply",
    "An atomic strike on the enemy's biggest stack, in answer to one of his",
    {
        "never": Option("no strike in answer to a bomb"),
        "first": Option("answer his first bomb of the game"),
        "always": Option("answer every bomb"),
    },
)
BOMBS = Topic(
    "bombs",
    "How many strikes your triggers may make in a turn",
    {
        "one": Option("these orders drop one bomb a turn at most"),
        "most": Option("these orders drop up to this many bombs a turn", "number"),
    },
)
PRESTIGE = Topic(
    "prestige",
    "The US prestige that western triggers must leave",
    {
        "safe": Option("never risk the collapse of US prestige"),
        "floor": Option("never risk taking US prestige below this", "number"),
    },
)
CITIES = Topic(
    "cities",
    "Whether your triggers may strike an un-nuked city",
    {
        "fallen": Option("strike an un-nuked city only by the `fallen` order"),
        "spare": Option("never strike an un-nuked city"),
        "allow": Option("any of these orders may strike an un-nuked city"),
    },
)
PRECEDENCE = Topic(
    "precedence",
    "Whose bomb falls first when a western reply is declared with a Soviet strike",
    {
        "own": Option("of two bombs at once, the west's falls first"),
        "soviet": Option("of two bombs at once, the Soviets' falls first"),
    },
)
DIKES = Topic(
    "dikes",
    "When to flood Europe's polders inside the enemy's turn",
    {
        "never": Option("leave the polders dry"),
        "now": Option("flood at the first chance"),
        "enters": Option("flood once an enemy unit stands in polder"),
        "near": Option("flood once an enemy is within this many hexes of polder", "number"),
    },
)
TOPICS = (STRIKE, FALLEN, PREEMPT, REPLY, BOMBS, PRESTIGE, CITIES, PRECEDENCE, DIKES)
_ASKED_WITHIN = 3


class Reaction(NamedTuple):
    topic: str
    target: Hex | None = None
    """None where the player wants to be asked."""


class Triggers:
    """One side's standing orders, read against what the enemy has just done."""

    def __init__(self, game: StalinGame, side: Side) -> None:
        self.game, self.side = game, side
        self.enemy = {a: s for a, s in game.stacks[enemy_of(side)].items() if game.in_play(a)}

    def order(self, topic: Topic, scopes: Sequence[Hex] = ()) -> StandingOrder:
        return self.game.state.standing[self.side].in_force.applying(topic, scopes)

    def strike(self, cause: str, hexes: Sequence[Hex], fallen: Sequence[Hex]) -> Reaction | None:
        if self.order(STRIKE).option == ASK:
            return Reaction(STRIKE.name)
        for reaction in self._sprung(cause, hexes, fallen):
            if not reaction.target:
                return reaction
            if self._within_limits(reaction.topic, reaction.target):
                asks = any(self.order(limit).option == ASK for limit in (BOMBS, PRESTIGE, CITIES))
                return Reaction(reaction.topic) if asks else reaction
        return None

    def _biggest(self) -> list[Hex]:
        return sorted(self.enemy, key=lambda at: (-self.game.total_steps(self.enemy[at]), at))

    def _watchers(self, topic: Topic, target: Hex) -> list[str]:
        """The hex itself, the side's units next to it, and but for a city the hexes around."""
        around, own = self.game.board.neighbours[target], self.game.stacks[self.side]
        units = [handle for at in around for handle in own.get(at, ())]
        formations = filter(None, (self.game.counters[handle].formation for handle in units))
        return [target, *units, *(() if topic is FALLEN else around), *formations]

    def _sprung(
        self, cause: str, hexes: Sequence[Hex], fallen: Sequence[Hex]
    ) -> Iterator[Reaction]:
        game = self.game
        watched = [(FALLEN, city) for city in fallen]
        if cause in ("move", "attack"):
            watched += [(STRIKE, at) for at in hexes]
        if cause == "combat opens":
            friends, overland = game.stacks[self.side], game.scenario.overland
            watched += [
                (PREEMPT, a) for a in self._biggest() if any(n in friends for n in overland[a])
            ]
        for topic, target in watched:
            order = self.order(topic, self._watchers(topic, target))
            steps = game.total_steps(self.enemy.get(target, ()))
            if steps and order.option == ASK:
                yield Reaction(topic.name)
            elif steps and order.option == "steps" and steps >= int(order.arguments[0]):
                yield Reaction(topic.name, target)
        if cause in ("declaration", "strike"):
            option = self.order(REPLY).option
            first = game.state.bombs.get(enemy_of(self.side), 0) == (1 if cause == "strike" else 0)
            replies = option == "always" or (option == "first" and first)
            unsure = cause == "declaration" and self.order(PRECEDENCE).option == ASK
            if option == ASK or (replies and unsure):
                yield Reaction(REPLY.name)
            elif replies:
                yield from (Reaction(REPLY.name, target) for target in self._biggest())

    def _within_limits(self, trigger: str, target: Hex) -> bool:
        game, state = self.game, self.game.state
        limit, cities = self.order(BOMBS), self.order(CITIES).option
        most = int(limit.arguments[0]) if limit.arguments else 1
        if limit.option != ASK and state.strikes.get(self.side, 0) >= most:
            return False
        spared = cities == "spare" or (cities == "fallen" and trigger != FALLEN.name)
        if (spared and game.is_city(target)) or target in game.neutral_hexes:
            return False
        floor = max([1, *map(int, self.order(PRESTIGE).arguments)])
        return self.side == "east" or state.prestige - bombs.prestige_cost(game, target, 6) >= floor

    def dikes(self) -> str:
        """`flood`, `ask` or nothing."""
        order, game = self.order(DIKES), self.game
        if order.option in ("never", "now"):
            return "flood" if order.option == "now" else ""
        reach = _ASKED_WITHIN if order.option == ASK else int((order.arguments or ["0"])[0])
        distance = game.board.distance
        if any(
            distance(at, polder) <= reach for at in self.enemy for polder in game.scenario.polders
        ):
            return ASK if order.option == ASK else "flood"
        return ""

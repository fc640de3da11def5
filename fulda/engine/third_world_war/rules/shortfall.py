"""15.11 and 23.4.5: shortages that ground and unsupply so many whole units."""

from dataclasses import dataclass

from fulda.engine.core.errors import Illegal
from fulda.engine.core.sides import SIDES, Side, enemy_of
from fulda.engine.core.standing import Option, Ruling, Topic
from fulda.engine.core.steps import Offer, Prompt, asked
from fulda.engine.core.text import listed

from ..game import Game, Order, Phrase, Verb
from ..state import Pick
from . import advantage
from .air import picks
from .nuclear import arsenal
from .questions import Opportunity, after
from .supply import Shortage

GROUNDING = Topic(
    "grounding",
    "Which air units a shortage grounds",
    {
        "weakest": Option("those with the lowest ratings"),
        "bombers": Option("ground attack and strike units first"),
        "fighters": Option("fighters first"),
    },
)
_DICE = {6: (1, 1), 8: (1, 2), 10: (2, 2), 12: (2, 3)}
"""From each war turn, the dice for air and for ground units (15.11.1)."""
_ALL_FRONTS = 4

Quota = dict[str, int]
"""Units by theatre; under the empty key, from any."""


def _pool(quota: Quota, theatre: str) -> str:
    return "" if "" in quota else theatre


def _roll(game: Game, ground: bool) -> Quota:
    """15.11.3."""
    reached = [
        units if ground else air for turn, (air, units) in _DICE.items() if turn <= game.war_turn
    ]
    if "extended" not in game.state.options or not reached:
        return {}
    fronts = len(game.scenario.outline.fronts) or 1
    shares = dict.fromkeys(game.scenario.theatres, 1) if fronts == _ALL_FRONTS else {"": fronts}
    quota = {}
    for theatre, share in shares.items():
        dice = advantage.dice(game, "shortage", reached[-1] * share)
        quota[theatre] = sum(dice)
        game.report(
            "breakdown",
            "15.11.1",
            "east",
            count=sum(dice),
            ground=ground,
            theatre=theatre,
            dice=dice,
        )
    return quota


def _after_the_exchange(game: Game, ground: bool) -> list[tuple[Side, Quota]]:
    """23.4.5: what each side goes without."""
    found = []
    for side in SIDES if arsenal.exchanged(game) else ():
        quota = {theatre: advantage.die(game, "shortage") for theatre in game.scenario.theatres}

        game.report("breakdown.exchange", "23.4.5", side, ground=ground, quota=quota)
        found.append((side, quota))
    return found


def ground_aircraft(game: Game) -> None:
    shortages = _after_the_exchange(game, ground=False)
    game.push(*(Grounding(side=side, quota=due, cause="23.4.5.1") for side, due in shortages))
    if quota := _roll(game, ground=False):
        game.push(Grounding(side="east", quota=quota))


def starve_units(game: Game) -> None:
    shortages = _after_the_exchange(game, ground=True)
    game.push(*(Starving(side=enemy_of(s), quota=due, cause="23.4.5.2") for s, due in shortages))
    if quota := _roll(game, ground=True):
        game.push(Starving(side="west", quota=quota))


class Starving(Shortage):
    """`side` picks the enemy's units."""

    name = "tww-starving"
    quota: Quota
    cause: str = "15.11.2"

    measure = "unit"

    def rule(self, game: Game) -> str:
        return self.cause

    def due(self, game: Game) -> Quota:
        return self.quota

    def pool(self, game: Game, handle: str) -> str:
        return _pool(self.quota, super().pool(game, handle))

    def cost(self, game: Game, handle: str) -> int:
        return 1

    def run(self, game: Game) -> None:
        """What is left of the quota is lost."""


class Grounding(Opportunity):
    """`side` picks its own units."""

    name = "tww-grounding"
    quota: Quota
    cause: str = "15.11.2"

    takes = frozenset({"ground"})
    precedes = after("ground")
    topic = GROUNDING

    def rule(self, game: Game) -> str:
        return self.cause

    def pool(self, game: Game, handle: str) -> str:
        return _pool(self.quota, game.units[handle].base)

    def able(self, game: Game, option: str = "weakest") -> list[str]:
        def rank(handle: str) -> tuple[bool, int]:
            plane = game.aircraft[handle]
            spared = {"bombers": plane.fighter, "fighters": not plane.fighter}.get(option, False)
            return spared, plane.superiority + plane.ground_attack + plane.strike

        available = game.in_box(self.side, "available")
        return sorted((h for h in available if self.quota.get(self.pool(game, h))), key=rank)

    def forced(self, game: Game) -> list[str] | None:
        return None if self.able(game) else []

    def default(self, game: Game, standing: Ruling) -> list[str]:
        able = self.able(game, standing.option)
        units = [
            handle
            for pool, count in self.quota.items()
            for handle in [h for h in able if self.pool(game, h) == pool][:count]
        ]
        return [f"ground {' '.join(units)}"] if units else []

    def prompt(self, game: Game) -> Prompt:
        due = listed(
            [f"{n} in {game.scenario.theatre_name(key)}" for key, n in self.quota.items() if n]
        )
        return Prompt(f"Choose air units to be grounded: {due}.", f"ground {self.able(game)[0]}")

    def buttons(self, game: Game) -> list[Offer]:
        return [Offer(game.scenario.label([h]), f"ground {h}") for h in self.able(game)]


@dataclass
class Ground(Order):
    kind = "ground"
    units: list[Pick]

    def __str__(self) -> str:
        return f"ground {picks.spell(self.units)}"

    def apply(self, game: Game) -> None:
        question = asked(game, Grounding)
        able, left = question.able(game), dict(question.quota)

        def objection(handle: str) -> Illegal | None:
            reason = f"{handle} is not an available unit in a theatre that is short"
            return None if handle in able else Illegal(reason, question.cause)

        units = picks.choose(
            game, question.side, self.units, objection, lambda h: (-able.index(h), 0)
        )
        for handle in units:
            left[question.pool(game, handle)] -= 1
        if min(left.values()) < 0:
            raise Illegal("That is more units than must be grounded", question.cause)
        question.quota, self.units = left, picks.named(units)
        game.change_all(units, box="grounded")
        game.report("grounding.supply", question.cause, question.side, units=units)


def _parse(phrase: Phrase) -> Order:
    if not phrase.words or not (units := picks.read(phrase)):
        raise phrase.malformed("Name the air units")
    return Ground(units)


GROUND = Verb(("ground",), "ground AIRCRAFT", "Choose whom a shortage grounds, when asked", _parse)

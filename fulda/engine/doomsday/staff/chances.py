"""A quick estimate of a combat, to pick out the few that are worth the referee's exact one."""

from collections import defaultdict
from functools import cache, partial
from math import log2
from statistics import NormalDist

from fulda.engine.core.board import Hex
from fulda.engine.wargame.paths import Table

from ..game import Game
from ..rules.air import planes
from ..rules.combat import eligibility, modifiers
from ..rules.combat.mustering import CITY_ASSAULT, equipment_worth
from ..rules.combat.outlook import Chances
from ..setup.charts import Kind
from .bills import Bill

_SCATTER = NormalDist(0, 5.2)
"""Of two dice and four support rolls together."""
GUNS = 4
AN_ATTACK = 12.5
"""The mean total of a good Prepared attack, size aside."""
_SURE = 0.001


@cache
def _spreads(halves: int) -> Chances:
    found: dict[int, float] = defaultdict(float)
    for lead in range(-40, 41):
        off = lead - halves / 2
        found[modifiers.spread(lead)] += _SCATTER.cdf(off + 0.5) - _SCATTER.cdf(off - 0.5)
    return dict(found)


def spreads(lead: float) -> Chances:
    """From the attacker's mean lead."""
    return _spreads(round(2 * lead))


def wins(lead: float) -> float:
    return _SCATTER.cdf(lead - 0.5)


def shifted(chance: float, by: float) -> float:
    """The chance of a win once the lead has changed."""
    return _SCATTER.cdf(_SCATTER.inv_cdf(min(1 - _SURE, max(_SURE, chance))) + by)


def beaten(lead: float, bill: Bill) -> float:
    """What the defender can expect to pay."""
    return sum(chance * bill[spread] for spread, chance in spreads(lead).items() if spread > 0)


def size_edge(attack: float, defence: float) -> float:
    """The size modifier as a smooth curve, for sizes that are themselves guesses."""
    return max(-3.0, min(3.0, 2 * log2(max(attack, 1) / defence) - 1)) if defence else 4.0


def equipment(game: Game, handle: str, terrain: str) -> float:
    slots = eligibility.slots(game, handle)
    return max((equipment_worth(game, handle, slot, terrain) for slot in slots), default=0) / 10


def footing(game: Game, handle: str, terrain: str) -> float:
    """What it would add as the Defending Unit."""
    return game.charts.terrain[terrain].defence + equipment(game, handle, terrain)


def artillery(game: Game, handle: str) -> float:
    """The chance that its corps' guns answer."""
    hq = game.counters[handle].corps
    if hq not in game.counters or not game.units[hq].hex or game.units[handle].out_of_contact:
        return 0
    return modifiers.artillery_value(game, hq) / 10


def _engineers(game: Game, handle: str) -> int:
    return game.state.support[game.nation(handle)].get("engineers", 0)


def _air(game: Game, nation: str) -> float:
    if not (value := game.state.support[nation].get("air")):
        return 0
    waiting = planes.in_box(game, game.scenario.side_of_nation(nation), "support", "tactical")
    own = [plane for plane in waiting if game.charts.aircraft[plane].nation == nation]
    return value / 10 * sum(planes.rating(game, plane, "tactical") for plane in own[:1])


class Arms:
    """What each unit brings to an attack on any hex. Good for as long as nothing happens."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.air = Table[str, float](partial(_air, game))
        self._punches: dict[tuple[str, str], float] = {}

    def punch(self, declarer: str, terrain: str) -> float:
        if (key := (declarer, terrain)) not in self._punches:
            game, row = self.game, self.game.charts.terrain[terrain]
            total = equipment(game, declarer, terrain) + self.air[game.nation(declarer)]
            total += artillery(game, declarer) * (GUNS + row.artillery)
            if terrain == "city":
                total += row.defence * max(0, _engineers(game, declarer) - CITY_ASSAULT) / 10
            self._punches[key] = total
        return self._punches[key]


class Defence:
    """A stack as an attacker sees it."""

    def __init__(self, arms: Arms, at: Hex) -> None:
        game, stack = arms.game, arms.game.stack(at)

        def strength(handle: str) -> float:
            return footing(game, handle, game.units[handle].terrain)

        self.game, self.arms, self.at = game, arms, at
        lead = max(stack, key=strength)
        self.terrain, self.fresh = game.units[lead].terrain, not game.units[lead].spent
        self.guns = 0 if game.units[lead].morale else max(artillery(game, h) for h in stack)
        self.air = arms.air[game.nation(lead)]
        self.total = (5.5 if self.fresh else 3.5) + strength(lead) + self.air
        stacks = game.stacks[game.side_of(lead)]
        beside = [h for to in game.scenario.country[at] for h in stacks.get(to, ())]
        self.units = stack + [h for h in beside if game.size(h)]
        self.size = sum(map(game.size, self.units))
        self._chits = {
            kind: sum((chit.die + 1) / 2 + chit.modifier for chit in chits) / len(chits)
            - self.guns * {"deliberate": GUNS + 1, "meeting": GUNS - 1}.get(kind, GUNS)
            for kind, chits in game.charts.chits.items()
        }

    def lead(self, declarer: str, stand: Hex, kind: Kind) -> float:
        """The declarer's mean lead, size aside."""
        total = self.arms.punch(declarer, self.terrain) + self._chits[kind] - self.total
        if river := self.game.scenario.crossing(stand, self.at):
            total += river.attack * (1 - _engineers(self.game, declarer) / 10)
        return total

    def edge(self, size: int, kind: Kind) -> int:
        return modifiers.size_edge(self.game, size * (2 if kind == "deliberate" else 1), self.size)

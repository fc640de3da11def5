"""A quick estimate of a combat, to pick out the few that are worth the referee's exact one."""

from collections import defaultdict
from functools import cache
from math import log2
from statistics import NormalDist

from fulda.engine.core.board import Hex

from ..game import Game
from ..rules.air import planes
from ..rules.combat import eligibility, modifiers
from ..rules.combat.mustering import CITY_ASSAULT, equipment_worth
from ..rules.combat.outlook import Chances
from ..setup.charts import Kind
from .bills import Bill

_SCATTER = NormalDist(0, 5.2)
"""Of two dice and four support rolls together."""
_GUNS = 4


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


def beaten(lead: float, bill: Bill) -> float:
    """What the defender can expect to pay."""
    return sum(chance * bill[spread] for spread, chance in spreads(lead).items() if spread > 0)


def size_edge(attack: float, defence: float) -> float:
    """The size modifier as a smooth curve, for sizes that are themselves guesses."""
    return max(-3.0, min(3.0, 2 * log2(max(attack, 1) / defence) - 1)) if defence else 4.0


def equipment(game: Game, handle: str, terrain: str) -> float:
    slots = eligibility.slots(game, handle)
    return max((equipment_worth(game, handle, slot, terrain) for slot in slots), default=0) / 10


def artillery(game: Game, handle: str) -> float:
    """The chance that its corps' guns answer."""
    hq = game.counters[handle].corps
    if hq not in game.counters or not game.units[hq].hex or game.units[handle].out_of_contact:
        return 0
    return modifiers.artillery_value(game, hq) / 10


def _air(game: Game, handle: str) -> float:
    nation = game.nation(handle)
    if not (value := game.state.support[nation].get("air")):
        return 0
    waiting = planes.in_box(game, game.side_of(handle), "support", "tactical")
    own = [plane for plane in waiting if game.charts.aircraft[plane].nation == nation]
    return value / 10 * sum(planes.rating(game, plane, "tactical") for plane in own[:1])


class Defence:
    """A stack as an attacker sees it."""

    def __init__(self, game: Game, at: Hex, stack: list[str]) -> None:
        def strength(handle: str) -> float:
            terrain = game.units[handle].terrain
            return game.charts.terrain[terrain].defence + equipment(game, handle, terrain)

        self.game, self.at = game, at
        lead = max(stack, key=strength)
        self.terrain, self.fresh = game.units[lead].terrain, not game.units[lead].spent
        self.guns = 0 if game.units[lead].morale else max(artillery(game, h) for h in stack)
        self.total = (5.5 if self.fresh else 3.5) + strength(lead) + _air(game, lead)
        stacks = game.stacks[game.side_of(lead)]
        beside = [h for to in game.scenario.country[at] for h in stacks.get(to, ())]
        self.units = stack + [h for h in beside if game.size(h)]
        self.size = sum(map(game.size, self.units))
        self._punches: dict[str, float] = {}
        self._chits = {
            kind: sum((chit.die + 1) / 2 + chit.modifier for chit in chits) / len(chits)
            - self.guns * {"deliberate": _GUNS + 1, "meeting": _GUNS - 1}.get(kind, _GUNS)
            for kind, chits in game.charts.chits.items()
        }

    def _engineers(self, declarer: str) -> int:
        return self.game.state.support[self.game.nation(declarer)].get("engineers", 0)

    def _punch(self, declarer: str) -> float:
        game, row = self.game, self.game.charts.terrain[self.terrain]
        total = equipment(game, declarer, self.terrain) + _air(game, declarer)
        total += artillery(game, declarer) * (_GUNS + row.artillery)
        if self.terrain == "city":
            total += row.defence * max(0, self._engineers(declarer) - CITY_ASSAULT) / 10
        return total

    def lead(self, declarer: str, stand: Hex, kind: Kind) -> float:
        """The declarer's mean lead, size aside."""
        if declarer not in self._punches:
            self._punches[declarer] = self._punch(declarer)
        total = self._punches[declarer] + self._chits[kind] - self.total
        if river := self.game.scenario.crossing(stand, self.at):
            total += river.attack * (1 - self._engineers(declarer) / 10)
        return total

    def edge(self, size: int, kind: Kind) -> int:
        return modifiers.size_edge(self.game, size * (2 if kind == "deliberate" else 1), self.size)

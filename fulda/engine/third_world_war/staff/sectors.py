"""Economy of force: each threat gets the nearest troops that it needs, and the rest go on."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from fulda.engine.core.board import Hex

from ..game import Game
from ..setup.cards import TURKEY
from . import weights
from .situation import Situation
from .stakes import strength


@dataclass(eq=False)
class Sector:
    centre: Hex
    enemy: float = 0.0
    """His attack and defence factors. With none, one unit is enough."""
    garrison: bool = False
    urgent: bool = False
    """A garrison for which any unit will do."""
    goals: Mapping[Hex, float] = field(default_factory=dict)


def _hostility(game: Game, handle: str) -> float:
    """The chance that a unit will fight, from the set of chits and never from the one drawn."""
    nation = game.nation(handle)
    if not game.inactive(handle) or nation == TURKEY:
        return 1.0
    turns = [chit.turn for chit in game.scenario.chits.get(nation, ())]
    left = [turn for turn in turns if turn is None or turn > game.war_turn]
    return sum(turn is not None for turn in left) / max(len(left), 1)


class Sectors:
    def __init__(self, situation: Situation, goals: Mapping[Hex, float]) -> None:
        self.situation, self.game, self._goals = situation, situation.game, goals
        game, side = self.game, situation.side
        self._distance = game.board.distance
        self.units = game.belligerents(side)
        self._held = [at for at in situation.prizes if game.control(at) == side]
        self.fronts = self._fronts()

    def _fronts(self) -> list[Sector]:
        """The enemy's stacks, gathered round the strongest."""
        game, found = self.game, list[Sector]()
        stacks = {
            at: sum(strength(game, handle) * _hostility(game, handle) for handle in stack)
            for at, stack in sorted(game.stacks[self.situation.enemy].items())
        }
        for at in sorted(filter(stacks.get, stacks), key=lambda each: -stacks[each]):
            if not (sector := self._nearest(found, at)):
                found.append(sector := Sector(at))
            sector.enemy += stacks[at]
        return found

    def _nearest(self, sectors: list[Sector], at: Hex) -> Sector | None:
        apart = self.game.board.apart(at, [each.centre for each in sectors])
        least = min(apart, default=weights.SECTOR + 1)
        return sectors[apart.index(least)] if least <= weights.SECTOR else None

    def _about(self, hexes: Mapping[Hex, float], at: Hex) -> dict[Hex, float]:
        return {each: hexes[each] for each in self.game.board.near(at, hexes, weights.SECTOR_REACH)}

    def tasks(self) -> Iterator[Sector]:
        """The fronts that threaten something, home objectives to retake, and cities to guard."""
        game, situation = self.game, self.situation
        held = dict.fromkeys(self._held, 0.0)
        for sector in self.fronts:
            if near := self._about(held, sector.centre):
                guards = {at: float(self._distance(at, sector.centre)) for at in near}
                at_war = sector.centre not in situation.neutral
                sector.goals = (at_war and self._about(self._goals, sector.centre)) or guards
                yield sector
        for at in situation.wanted:
            if game.owner(at) == situation.side and situation.gap(at) > weights.SECTOR:
                yield Sector(at, goals={at: 0.0})
            elif situation.approach.wary and self._lies_open(at):
                yield Sector(at, garrison=True, urgent=True, goals={at: 0.0})
        airborne = any(game.has(h, "airborne") for h in game.belligerents(situation.enemy))
        for at in self._held:
            major = at in situation.scenario.major_cities
            if at in situation.back_doors or self._exposed(at):
                yield Sector(at, garrison=True, urgent=True, goals={at: 0.0})
            elif airborne and major and at not in situation.gaps:
                yield Sector(at, garrison=True, goals={at: 0.0})

    def _lies_open(self, at: Hex) -> bool:
        """An objective that the enemy has left empty and unwatched, or an empty airfield."""
        situation = self.situation
        if situation.side == "east" and at not in situation.airfields:
            return False
        clear = situation.gap(at) > (0 if at in situation.airfields else 1)
        late = self.game.owner(at) == "west" or situation.turns_left < weights.HOME_TURNS
        return clear and late and situation.prizes[at] >= situation.point

    def _exposed(self, at: Hex) -> bool:
        """An airfield that sways the dice at sea, or a point that a last raid could take."""
        situation = self.situation
        if not situation.approach.wary or not situation.exposure:
            return False
        if situation.side == "west":
            return at in situation.airfields
        late = situation.turns_left < weights.HOME_TURNS
        return late and situation.prizes[at] >= situation.point and situation.rear.raided(at) > 0

    def suits(self, handle: str, sector: Sector) -> bool:
        """Only a weak brigade with no better use is left behind as a garrison."""
        game, counter = self.game, self.game.counters[handle]
        if sector.urgent:
            return game.at(handle) == sector.centre or self.situation.gap(game.at(handle)) > 2
        special = counter.gait.flies or counter.gait.amphibious or game.has(handle, "airborne")
        spare = counter.stacking == 1 and counter.attack <= weights.MILITIA and not special
        # No ally lends troops to sit in another's cities.
        spare &= counter.nation in ("SU", game.scenario.country[sector.centre])
        return not sector.garrison or (spare and game.at(handle) not in self.situation.gaps)

    @cached_property
    def _jams(self) -> Mapping[Sector, float]:
        """A handicap for each sector that already has more troops than can fight there."""
        game, own = self.game, dict.fromkeys(self.fronts, 0.0)
        for at, stack in game.stacks[self.situation.side].items():
            if at not in self.situation.neutral and (sector := self._nearest(self.fronts, at)):
                own[sector] += sum(strength(game, handle) for handle in stack)
        return {
            sector: min(weights.GLUT * excess, weights.MOST_GLUT)
            for sector, total in own.items()
            if (excess := total / max(sector.enemy, weights.DIVISION * 2) - weights.ENOUGH) > 0
        }

    def _jam(self, at: Hex) -> float:
        sector = self._nearest(list(self._jams), at)
        return self._jams[sector] if sector else 0.0

    def tolls(self) -> dict[Hex, float]:
        """For passing through the enemy where he is holding up a crowd, whatever lies beyond."""
        queues = self.situation.queues
        tolls = {at: max(self._jam(at), queues.get(at, 0.0)) for at in self.situation.hostile}
        return {at: toll for at, toll in tolls.items() if toll}

    def gluts(self) -> dict[Hex, float]:
        """The goals, with the same handicap for those in a crowded sector that pay no toll."""
        hostile = set(self.situation.hostile)
        return {
            at: cost if at in hostile else cost + self._jam(at) for at, cost in self._goals.items()
        }

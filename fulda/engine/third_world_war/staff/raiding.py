"""Strikes and deep strikes: each air unit goes where it does most, or waits for the battles."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from fulda.engine.core.text import counted, listed
from fulda.engine.core.title import Advice
from fulda.engine.staff.wording import clause, sentence, spot

from ..rules.air import duties, picks, raids, strikes, superiority
from ..rules.diplomacy import limits
from ..rules.movement.interdiction import HIT_FROM
from ..rules.supply import FRONT_HEXES
from ..setup.nuclear import BATTLEFIELD
from ..state import Mission
from . import air_war, weights
from .situation import Situation

_HIT = (7 - HIT_FROM) / 6
_CRATER, _KILL = len(raids.CRATERS) / 6, 1 / 6
_POINTS_A_DIE = 3.5 / 2
"""9.5.3.1.1: half the dice's total goes unsupplied."""


class Sortie(NamedTuple):
    raider: str
    mission: Mission


class Raiding:
    def __init__(self, situation: Situation) -> None:
        self.situation, self.game, self.side = situation, situation.game, situation.side
        patrols = superiority.committed(self.game, self.side)
        self._spare = {key: round(count * weights.ESCORTING) for key, count in patrols.items()}
        if situation.approach.wary:
            self._spare = {
                key: max(n, min(patrols[key], weights.LEAST_ESCORTS))
                for key, n in self._spare.items()
            }
        self._escorting, self._raids = dict(self._spare), Counter[str]()
        self._escorts: list[str] = []

    def _targets(self) -> list[tuple[float, Mission]]:
        """Each enemy stack, with what a point of strike rating would do to it. Best first."""
        game, situation, found = self.game, self.situation, []
        for at in situation.hostile:
            if game.bystanders(at):  # 20.3.3.4: it would turn a faction against us.
                continue
            worth = _HIT * sum(situation.force(handle).losses[0] for handle in game.stack(at))
            if situation.approach.wary and situation.friends[at] <= 2:
                worth += _HIT * weights.SOFTENING * situation.stake(at)
            elif situation.temper.presses and situation.friends[at] == 1:
                worth += _HIT * weights.SIEGE * situation.stake(at)
            worth *= weights.REAR_TARGET if game.gap(situation.enemy, at) > FRONT_HEXES else 1
            worth /= 2 if game.scenario.terrain(at).halves_air else 1
            worth *= weights.ORDERED_PULL if at in situation.objective else 1
            found.append((worth, duties.mission_for(game, self.side, "strike", at)))
        return sorted(found, key=lambda target: -target[0])

    def _logistics(self, theatre: str) -> float:
        """A rating point's worth against the enemy's supply (9.5.3.1.1)."""
        game, situation = self.game, self.situation
        front = [
            handle
            for at in situation.hostile
            if game.scenario.theatre[at] == theatre and game.gap(situation.enemy, at) <= FRONT_HEXES
            for handle in game.stack(at)
        ]
        attack = sum(game.counters[handle].attack for handle in front)
        return weights.UNSUPPLIED * _POINTS_A_DIE * attack / max(game.size(front), weights.DIVISION)

    def _runways(self, theatre: str) -> float:
        """And against his airfields (9.5.3.1.2). Half of those destroyed are rebuilt (9.10)."""
        game = self.game
        planes = [
            plane
            for handle, plane in game.aircraft.items()
            if game.side_of(handle) == self.situation.enemy
            and game.units[handle].base == theatre
            and not game.inactive(handle)
            and {"carrier", "off-map"}.isdisjoint(plane.traits)
        ]
        turns = game.last_turn - game.state.turn
        best = sum(max(plane.superiority, plane.ground_attack, plane.strike) for plane in planes)
        sortie = weights.ENEMY_SORTIE * best / max(len(planes), weights.FULL_AIRFIELDS)
        lost = _CRATER + _KILL * (1 + (turns - 1) * weights.GETS_THROUGH / 2)
        if self.situation.approach.wary and len(planes) < weights.CROWDED_AIRFIELDS:
            lost /= 2
        return sortie * lost if turns else 0.0

    def _deep_targets(self) -> list[tuple[float, Mission]]:
        worths = {"logistics": self._logistics, "runways": self._runways}
        return [
            (
                weights.DEEP_RISK * worths[kind](theatre),
                duties.mission_for(self.game, self.side, kind, theatre),
            )
            for theatre in air_war.fronts(self.situation)
            for kind in strikes.DeepStrikes.planned
        ]

    @staticmethod
    def _take(targets: list[tuple[float, Mission]], target: tuple[float, Mission]) -> None:
        """A hex is struck once, and each raid on a theatre leaves less for the next."""
        targets[:] = [each for each in targets if each is not target]
        if not target[1].hex:
            targets.append((target[0] * weights.SECOND_RAID, target[1]))
            targets.sort(key=lambda each: -each[0])

    def _sorties(self, deep: bool) -> Iterator[Sortie]:
        game = self.game
        targets = sorted(
            self._targets() + (self._deep_targets() if deep else []), key=lambda each: -each[0]
        )
        targets = [each for each in targets if not strikes.off_limits(game, each[1])]
        raiders = [h for h in game.in_box(self.side, "available") if game.aircraft[h].strike]
        for handle in sorted(raiders, key=lambda each: -game.aircraft[each].strike):
            able = (each for each in targets if not duties.cannot_raid(game, handle, each[1]))
            if not (target := next(able, None)):
                continue
            worth, mission = target
            worth *= weights.GETS_THROUGH * duties.rating(game, handle, "strike", mission.theatre)
            waiting = weights.COLUMN * duties.rating(game, handle, "ground_attack", mission.theatre)
            if self.situation.approach.wary and self._outmatched(handle, mission):
                continue
            if worth >= max(weights.SORTIE, weights.GETS_THROUGH * waiting):
                self._take(targets, target)
                self._raids[mission.theatre] += 1
                yield Sortie(handle, mission)

    def _outmatched(self, raider: str, mission: Mission) -> bool:
        """A good fighter that no earlier raid has drawn off would meet it, and it has no escort."""
        game, theatre = self.game, mission.theatre
        fighters = picks.ready_fighters(game, self.situation.enemy, mission)
        waiting = fighters[self._raids[theatre] : (len(fighters) + 1) // 2]
        feared = (
            waiting and duties.rating(game, waiting[0], "superiority", theatre) >= weights.FEARED
        )
        escorts = picks.ready_fighters(game, self.side, mission)[self._raids[theatre] :]
        bare = not escorts or self._raids[theatre] >= self._escorting.get(theatre, 0)
        return bool(feared) and bare and "stealth" not in game.aircraft[raider].traits

    def _line(self, sortie: Sortie) -> str:
        game, mission = self.game, sortie.mission
        line = f"{mission.kind} {mission.hex or mission.theatre} with {sortie.raider}"
        opposed = picks.ready_fighters(game, self.situation.enemy, mission)
        stealthy = "stealth" in game.aircraft[sortie.raider].traits
        if opposed and not stealthy and self._spare.get(mission.theatre):
            for escort in picks.ready_fighters(game, self.side, mission, self._escorts)[:1]:
                self._spare[mission.theatre] -= 1
                self._escorts.append(escort)
                line += f" escort {escort}"
        return f"{line}  # {spot(game, mission.hex)}" if mission.hex else line

    def deep_strikes(self) -> Advice:
        sorties = [each for each in self._sorties(deep=True) if not each.mission.hex]
        plan = sentence(
            [_deep_clause([each.mission for each in sorties])], "keep the bombers for the front"
        )
        return Advice(plan, [*map(self._line, sorties), "done"])

    def strikes(self) -> Advice:
        sorties = list(self._sorties(deep=False))
        hexes = [each.mission.hex for each in sorties if each.mission.hex]
        text = clause(self.game, "strike around", hexes)
        plan = sentence([text], "keep the aircraft for the battles")
        return Advice(plan, [*map(self._line, sorties), "done"])

    def sealed(self) -> tuple[str, list[str]]:
        """Raids for the enemy's coming segment, by type, since maintenance is yet to come."""
        game, lines, missions = self.game, list[str](), list[Mission]()
        armed = game.state.nuclear.level >= BATTLEFIELD
        bombers = [
            handle
            for handle in (*game.in_box(self.side, "available"), *game.in_box(self.side, "flown"))
            if game.aircraft[handle].strike >= weights.BOMBER
            and not limits.dormant(game, handle)
            # Bombs are loaded in the side's own segment, once the level is known.
            and not (armed and "nuclear" in game.aircraft[handle].traits)
        ]
        # 20.5.3.1.2: there is no deep strike before the war, or as it opens.
        targets = self._targets() + (self._deep_targets() if game.at_war else [])
        targets = [each for each in targets if not limits.no_strike(game, self.side, each[1].hex)]
        targets.sort(key=lambda each: -each[0])
        escorts = round(weights.ESCORTING * len(bombers))
        for handle in bombers:
            plane = game.aircraft[handle]
            able = (t for t in targets if duties.in_range(game, handle, t[1].theatre))
            target = next(able, None)
            if target and target[0] * weights.GETS_THROUGH * plane.strike >= weights.SORTIE:
                self._take(targets, target)
                missions.append(mission := target[1])
                escorted = len(lines) < escorts and "stealth" not in plane.traits
                line = f"plan {mission.kind} {mission.hex or mission.theatre} with {plane.aircraft}"
                remark = f"  # {spot(game, mission.hex)}" if mission.hex else ""
                lines.append(line + (" escort fighter" if escorted else "") + remark)
        struck = clause(game, "plan strikes around", [each.hex for each in missions if each.hex])
        return "; ".join(filter(None, [struck, _deep_clause(missions)])), lines


def _deep_clause(missions: Sequence[Mission]) -> str:
    kinds = Counter(mission.kind for mission in missions if not mission.hex)
    aims = listed(["supply" if kind == "logistics" else kind for kind in kinds])
    return f"send {counted(kinds.total(), 'air unit')} against the enemy's {aims}" if kinds else ""

"""Strikes and deep strikes: each air unit goes where it does most, or waits for the battles."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from ...core.board import Hex
from ...core.text import counted
from ...core.title import Advice
from ..air import duties, picks, strikes
from ..ground.interdiction import HIT_FROM
from ..questions import gap
from ..state import Mission
from ..supply import FRONT_HEXES
from . import weights
from .situation import Situation
from .wording import clause, sentence, spot

_HIT = (7 - HIT_FROM) / 6
_POINTS_A_DIE = 3.5 / 2
"""9.5.3.1.1: half the dice's total goes unsupplied."""


class Sortie(NamedTuple):
    raider: str
    mission: Mission


class Raiding:
    def __init__(self, situation: Situation) -> None:
        self.situation, self.game, self.side = situation, situation.game, situation.side
        patrols = Counter(
            self.game.units[handle].patrol for handle in self.game.in_box(self.side, "superiority")
        )
        self._spare = {key: round(count * weights.ESCORTING) for key, count in patrols.items()}
        self._escorts: list[str] = []

    def _targets(self) -> list[tuple[float, Mission]]:
        """Each enemy stack, with what a point of strike rating would do to it. Best first."""
        game, situation, found = self.game, self.situation, []
        for at in situation.hostile:
            worth = _HIT * sum(situation.force(handle).losses[0] for handle in game.stack(at))
            worth *= weights.REAR_TARGET if gap(game, situation.enemy, at) > FRONT_HEXES else 1
            worth /= 2 if game.scenario.terrain(at).halves_air else 1
            worth *= weights.ORDERED_PULL if at in situation.objective else 1
            found.append((worth, strikes.mission_for(game, self.side, "strike", at)))
        return sorted(found, key=lambda target: -target[0])

    def _logistics(self) -> tuple[float, Mission] | None:
        """The theatre with most enemy strength at the front, and a rating point's worth there."""
        game, situation = self.game, self.situation
        attack, size = Counter[str](), Counter[str]()
        for at in situation.hostile:
            if gap(game, situation.enemy, at) <= FRONT_HEXES:
                theatre, stack = game.scenario.theatre[at], game.stack(at)
                attack[theatre] += sum(game.counters[handle].attack for handle in stack)
                size[theatre] += game.size(stack)
        for theatre, total in attack.most_common(1):
            worth = weights.UNSUPPLIED * _POINTS_A_DIE * total / size[theatre]
            return worth, strikes.mission_for(game, self.side, "logistics", theatre)
        return None

    def _sorties(self, deep: bool) -> Iterator[Sortie]:
        game = self.game
        targets = self._targets()
        if deep and (logistics := self._logistics()):
            targets = sorted([*targets, logistics], key=lambda target: -target[0])
        targets = [each for each in targets if not strikes.off_limits(game, each[1])]
        raiders = [h for h in game.in_box(self.side, "available") if game.aircraft[h].strike]
        for handle in sorted(raiders, key=lambda each: -game.aircraft[each].strike):
            able = (each for each in targets if not duties.cannot_raid(game, handle, each[1]))
            if not (target := next(able, None)):
                continue
            worth, mission = target
            worth *= weights.GETS_THROUGH * duties.rating(game, handle, "strike", mission.theatre)
            waiting = weights.COLUMN * duties.rating(game, handle, "ground_attack", mission.theatre)
            if worth >= max(weights.SORTIE, weights.GETS_THROUGH * waiting):
                if mission.hex:
                    targets.remove(target)
                yield Sortie(handle, mission)

    def _line(self, sortie: Sortie) -> str:
        game, mission = self.game, sortie.mission
        line = f"{mission.kind} {mission.hex or mission.theatre} with {sortie.raider}"
        opposed = picks.ready(picks.fighters, game, self.situation.enemy, mission)
        stealthy = "stealth" in game.aircraft[sortie.raider].traits
        if opposed and not stealthy and self._spare.get(mission.theatre):
            for escort in picks.ready(picks.fighters, game, self.side, mission, self._escorts)[:1]:
                self._spare[mission.theatre] -= 1
                self._escorts.append(escort)
                line += f" escort {escort}"
        return f"{line}  # {spot(game, mission.hex)}" if mission.hex else line

    def deep_strikes(self) -> Advice:
        sorties = [each for each in self._sorties(deep=True) if not each.mission.hex]
        text = f"send {counted(len(sorties), 'air unit')} against the enemy's supply"
        plan = sentence([text * bool(sorties)], "keep the bombers for the front")
        return Advice(plan, [*map(self._line, sorties), "done"])

    def strikes(self) -> Advice:
        sorties = list(self._sorties(deep=False))
        hexes = [each.mission.hex for each in sorties if each.mission.hex]
        text = clause(self.game, "strike around", hexes)
        plan = sentence([text], "keep the aircraft for the battles")
        return Advice(plan, [*map(self._line, sorties), "done"])

    def sealed(self) -> tuple[str, list[str]]:
        """Strikes for the enemy's coming segment, by type, since maintenance is yet to come."""
        game, lines, hexes = self.game, list[str](), list[Hex]()
        ready = [*game.in_box(self.side, "available"), *game.in_box(self.side, "flown")]
        bombers = [game.aircraft[h] for h in ready if game.aircraft[h].strike >= weights.BOMBER]
        escorts = round(weights.ESCORTING * len(bombers))
        for plane, (worth, mission) in zip(bombers, self._targets(), strict=False):
            if mission.hex and worth * weights.GETS_THROUGH * plane.strike >= weights.SORTIE:
                escorted = len(lines) < escorts and "stealth" not in plane.traits
                line = f"plan strike {mission.hex} with {plane.aircraft}"
                lines.append(f"{line}{' escort fighter' * escorted}  # {spot(game, mission.hex)}")
                hexes.append(mission.hex)
        return clause(game, "plan strikes around", hexes), lines

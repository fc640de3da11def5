"""Giving each aircraft its mission (10.2)."""

from collections import Counter
from math import prod

from fulda.engine.staff.draft import Draft

from ..rules.air import allocation, nuclear, planes
from ..state import Mission
from .situation import Situation

_RISK = 0.12
"""The chance of being swept from the sky, and so giving a VP (10.3.1.3), that is worth taking."""
_A_FIGHTER = 3
_NEAR_THE_END = 5


class AirWar:
    def __init__(self, situation: Situation) -> None:
        self.situation, self.game, self.side = situation, situation.game, situation.side
        game = self.game
        self.idle = planes.in_box(game, self.side, "available")
        self.fighters = [plane for plane in self.idle if self._is_fighter(plane)]
        self.troops = Counter(
            game.nation(h) for h in game.troops(self.side) if situation.gap(game.at(h)) <= 8
        )
        self.flying = Counter[tuple[str, Mission]]()
        self.sortied = Counter[Mission]()

    def _is_fighter(self, plane: str) -> bool:
        air, *others = (
            planes.printed(self.game, plane, r) for r in ("air", "tactical", "strategic")
        )
        return air >= _A_FIGHTER and air > max(others)

    def _contests(self) -> bool:
        """Whether to fight for the sky. The side that allocates second sees what it faces."""
        game, enemy = self.game, self.situation.enemy
        theirs = planes.in_box(game, enemy, "superiority")
        theirs += filter(self._is_fighter, planes.in_box(game, enemy, "available"))
        if not self.fighters or not theirs:
            return bool(self.fighters)
        pairs = min(len(theirs), len(self.fighters))

        def sweeps(shooters: list[str], targets: int) -> float:
            ratings = sorted((planes.rating(game, p, "air") for p in shooters), reverse=True)
            return prod(max(0, r) / 10 for r in ratings[:pairs]) if len(ratings) >= targets else 0

        swept = sweeps(theirs, len(self.fighters))
        return swept <= max(_RISK, sweeps(self.fighters, len(theirs)))

    def _worths(self, plane: str, escorted: bool) -> dict[Mission, float]:
        """In about the points that a combat modifier is worth."""
        game, situation, nation = self.game, self.situation, self.game.charts.aircraft[plane].nation
        enemy, sams = game.stores[situation.enemy], planes.sam_value(game, situation.enemy)
        tactical, strategic = (planes.rating(game, plane, r) for r in ("tactical", "strategic"))
        hits = (min(6, strategic) + 1 if strategic > 0 else 1) / 6 * (1 if escorted else 0.3)
        room = enemy.infrastructure - nuclear.LEAST_INFRASTRUCTURE - self.sortied["infrastructure"]
        called = min(9, tactical + 3 * self.flying[nation, "support"] + 2) / 10
        fights = self.troops[nation] / 2 - self.flying[nation, "support"]
        worths: dict[Mission, float] = {
            "support": tactical * called * (1 if fights > 0 else 0.3 * bool(self.troops[nation])),
            "interdiction": tactical * 0.7 / (1 + self.sortied["interdiction"] / 3),
            "infrastructure": hits * 1.5 * min(3, situation.turns_left) if room > 0 else 0,
            "sams": hits * 3.5 / (1 + 2 * self.sortied["sams"]) if sams > 2 else 0,
            "airfields": hits * 3 if self._cramped() and situation.turns_left else 0,
            "recon": 0.01,
            "reforger": 99,
        }
        if situation.turns_left < _NEAR_THE_END:
            worths["support"] *= situation.approach.close_support
            worths["interdiction"] *= 1 if situation.presses else situation.approach.interdiction
        loss = min(2, situation.turns_left) * (1 if game.state.aircraft[plane].reduced else 0.5)
        for mission, worth in worths.items():
            if mission in game.charts.sam_fire:
                shot = max(0, sams - game.charts.sam_fire[mission]) / 10
                worths[mission] = worth * (1 - shot) - loss * shot
        return {m: worth for m, worth in worths.items() if not allocation.unable(game, plane, m)}

    def _cramped(self) -> bool:
        """Whether one airfield fewer would ground enemy aircraft."""
        game, enemy = self.game, self.situation.enemy
        boxes = [box for box in game.state.airfields if game.charts.airfields[box].side == enemy]
        room = sum(allocation.launches(game, box) for box in boxes)
        wings = [p for p in game.state.aircraft if planes.side_of(game, p) == enemy]
        return 0 < room <= sum(game.state.aircraft[p].box not in ("lost", "damaged") for p in wings)

    def allocate(self, draft: Draft) -> None:
        game, contests = self.game, self._contests()
        missions: dict[Mission | None, list[str]] = {}
        launched = allocation.flying(game, self.side)

        for plane in sorted(self.idle, key=lambda plane: -planes.priority(game, plane)):
            worths = self._worths(plane, contests)
            if plane in self.fighters:
                worths = {"superiority" if contests else "bounce": 1}
            mission = max(worths, key=worths.__getitem__, default=None)
            if mission and worths[mission] > 0 and allocation.can_launch(game, [*launched, plane]):
                launched.append(plane)
                self.flying[game.charts.aircraft[plane].nation, mission] += 1
                self.sortied[mission] += 1
            else:
                mission = None
            missions.setdefault(mission, []).append(plane)
        for mission, group in missions.items():
            draft.give(str(allocation.Fly(self.side, group, mission)))
        if self.fighters:
            draft.aim("contest the sky" if contests else "keep the fighters over the front")

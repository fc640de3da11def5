"""What tells who is winning, and our guess at what each is worth in log odds of a Pact win."""

from collections.abc import Mapping
from functools import cached_property
from types import MappingProxyType

from fulda.engine.core.events import Event
from fulda.engine.core.sides import SIDES, Side
from fulda.engine.wargame.areas import Gaps

from ..game import Game
from ..rules import isolation, victory
from ..rules.combat import battle
from . import aims, stakes, weights
from .approaches import EASY
from .lifelines import Lifelines
from .situation import Situation

PRIOR = MappingProxyType(
    {
        "points": 1.0,
        "late points": 2.5,
        "places": 0.6,
        "sea": 0.5,
        "strength": 0.6,
        "cut off": 0.1,
        "exposed": 0.4,
        "advance": 0.5,
    }
)
_LEAST_SPAN = 6
_SIGNS: Mapping[Side, int] = {"east": 1, "west": -1}
_MARCH = 12
"""The hexes from NATO's objectives beyond which a Pact unit is no threat to them."""


class Reckoning:
    """Points are counted from the least that is no NATO win, in spans of the victory track."""

    def __init__(self, game: Game) -> None:
        self.game = game
        marks = [(n, level.winner) for n, level in victory.thresholds(game) if n is not None]
        self._par = next((n for n, winner in marks if winner != "west"), 0)
        self._span = max(marks[-1][0] - marks[0][0], _LEAST_SPAN) if marks else _LEAST_SPAN
        self._late = (max(game.war_turn, 0) / game.scenario.outline.turns) ** 2
        self._time = (
            0.0 if game.state.outcome else min(game.last_turn - game.state.turn + 0.5, 2) / 2
        )
        """All but the points matter less as time runs out."""
        self._signed = {
            handle: stakes.strength(game, handle) * _SIGNS[side]
            for side in SIDES
            for handle in game.belligerents(side)
        }
        self._tenth = (sum(map(abs, self._signed.values())) or 1) / 10

    def features(self) -> dict[str, float]:
        game, time = self.game, self._time
        sure, doubtful = self._points()
        points = (sure - self._par) / self._span
        airfields = game.held("east", game.scenario.region(aims.NORWEGIAN_AIRFIELDS))
        cut_off = sum(n for handle, n in self._signed.items() if isolation.isolated(game, handle))
        exposed = sum(_SIGNS[side] * self._exposure(side) for side in SIDES) if time else 0.0
        return {
            "points": points,
            "late points": points * self._late,
            "places": time * doubtful / self._span,
            "sea": aims.sea_undecided(game) * len(list(airfields)) / 3,
            "strength": time * sum(self._signed.values()) / self._tenth,
            "cut off": -time * cut_off / self._tenth,
            "exposed": -exposed / self._tenth,
            "advance": time * self._advance(),
        }

    def _points(self) -> tuple[float, float]:
        """The Pact's gain with the Norwegian Sea at its odds, and what it holds with no line."""
        game, lines = self.game, Lifelines(self.game)
        gain, scoring = float(victory.gain(game)), lines.scoring()
        if not aims.sea_undecided(game):
            return gain, lines.held - scoring
        chance = aims.sea_chances(game)["east"]
        expected = chance * lines.scoring(sea=True) + (1 - chance) * lines.scoring(sea=False)
        return gain - scoring + expected, lines.held - expected

    def _exposure(self, side: Side) -> float:
        """What the side's staff fears from the enemy's next attacks."""
        situation = Situation(self.game, side, (), EASY)
        return sum(
            situation.danger(at, stakes.together(map(situation.force, stack)))
            for at, stack in self.game.stacks[side].items()
            if at not in situation.neutral
        )

    def _advance(self) -> float:
        """How near the Pact's strength is to the objectives that it lacks, from 0 to 1."""
        game, scenario = self.game, self.game.scenario
        goals = (at for at in game.held("west", scenario.objectives) if game.owner(at) == "west")
        void = scenario.area(scenario.region(*game.state.invaded)) | scenario.area(
            game.neutral_ground
        )
        gaps = Gaps(scenario.grid.touching, scenario.grid.area(goals) - void, _MARCH)
        own = {handle: n for handle, n in self._signed.items() if n > 0}
        near = sum(n * max(1 - gaps[game.at(handle)] / _MARCH, 0) for handle, n in own.items())
        return near / (sum(own.values()) or 1)

    @cached_property
    def _objectives(self) -> Lifelines:
        return Lifelines(self.game)

    def luck(self, event: Event, weighing: Mapping[str, float]) -> float:
        """What a battle's result gave the Pact, less what its column gives on average."""
        assert event.battle and event.side and event.at
        game, at = self.game, event.at
        point = (weighing["points"] + weighing["late points"] * self._late) / self._span
        ground = 0.0 if at in game.scenario.major_cities else self._objectives.worth(at) * point
        factor = weighing["strength"] * self._time / self._tenth

        def worth(result: str) -> float:
            theirs, own = (
                self._lost(event.details[role], part)
                for role, part in zip(
                    ("defenders", "attackers"),
                    reversed(result.replace("EX", "-/E").split("/")),
                    strict=True,
                )
            )
            own = theirs if result == "EX" else own
            cleared = "R" in result or result.endswith(("E", "EX"))
            return factor * (theirs - own) + ground * cleared

        average = sum(chance * worth(result) for result, chance in event.battle.chances.items())
        return _SIGNS[event.side] * (worth(event.battle.result) - average)

    def _lost(self, units: list[str], part: str) -> float:
        """The strength that one side's part of a result takes from these."""
        hits = battle.disruptions(part) + weights.ROUT * ("R" in part)
        lost = 0.0
        for handle in units:
            counter, left = self.game.counters[handle], abs(self._signed.get(handle, 0.0))
            step = (counter.attack + counter.defence) / counter.proficiency
            lost += left if part == "E" else min(hits * step, left)
        return lost

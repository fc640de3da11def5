"""What a wary staff sees behind the front: raids, the roads that points hang on, and defiles."""

from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING

from fulda.engine.core.board import Hex
from fulda.engine.wargame.areas import Gaps

from ..rules.movement.routes import ALLOWANCE
from . import incursions, stakes, weights
from .lifelines import Lifelines

if TYPE_CHECKING:
    from .situation import Situation


class Rear:
    def __init__(self, situation: "Situation") -> None:
        self.situation, self.game, self.side = situation, situation.game, situation.side
        self.lasting = weights.LASTING[min(situation.turns_left, len(weights.LASTING) - 1)]
        """The share of a point that is lost for good, if a raider takes it or cuts it off now."""

    @cached_property
    def _lifelines(self) -> Lifelines:
        return Lifelines(self.game)

    @cached_property
    def _raids(self) -> Mapping[Hex, float]:
        """The chance that the enemy could put a unit in each hex, on foot or from the sea."""
        beaches = incursions.beaches(self.game, self.side)
        found = {at: weights.LANDING * chance for at, chance in beaches.items()}
        for at, cost in self.situation.marches.items():
            chance = 1.0 if cost <= ALLOWANCE else weights.SECOND_IMPULSE
            found[at] = max(found.get(at, 0.0), chance)
        return {at: chance for at, chance in found.items() if at not in self.situation.neutral}

    def raided(self, at: Hex) -> float:
        """The same for a hex of ours, if it were left empty."""
        return max(self._raids.get(at, 0.0), self.situation.open_to(at))

    def scoring(self, at: Hex) -> float:
        """In the last turn, the chance that the Pact would have a line to the objective."""
        lines = self._lifelines
        chance = lines.prospect(at) if self.situation.exposure else float(lines.scores(at))
        return max(chance, weights.HOPELESS)

    @cached_property
    def roads(self) -> Mapping[Hex, float]:
        """What it is worth to man each hex: to keep the Pact's lines open, or to bar them."""
        situation = self.situation
        if not (situation.approach.wary and situation.exposure):
            return {}
        if self.side == "west":
            return self._gates()
        point = situation.point * self.lasting
        posts = self._lifelines.posts(self._raids, weights.STRANDED if situation.turns_left else 0)
        return {at: point * worth for at, worth in posts.items()}

    def _gates(self) -> dict[Hex, float]:
        """In each defile, the hex that NATO is likeliest to hold against two attacks."""
        situation, worths = self.situation, dict[Hex, float]()
        near = (at for at, gap in situation.gaps.items() if gap)
        for at, beyond in self._lifelines.gates(near).items():
            room = min(situation.scenario.terrain(at).stacking, weights.GATEKEEPERS)
            attack, shift = situation.assault(at, weights.THREAT_CAP)
            outlook = situation.table.at(stakes.level(attack, room * weights.BRIGADE) + shift)
            worths[at] = situation.point * min(beyond, weights.GATE) * (1 - outlook.cleared) ** 2
        found: dict[Hex, float] = {}
        for at in sorted(worths, key=lambda at: -worths[at]):
            if worths[at] and not self.game.board.near(at, found, weights.SECTOR_REACH):
                found[at] = worths[at]
        return found

    @cached_property
    def keys(self) -> Mapping[Hex, float]:
        """What taking each enemy stack's hex would do to the Pact's lines."""
        situation = self.situation
        if not situation.approach.wary:
            return {}
        if self.side == "east":
            worths, share = self._lifelines.plugs(), max(self.lasting, weights.OPENED)
        else:
            near = (at for at in situation.hostile if situation.friends[at] <= weights.SECTOR)
            worths, share = self._lifelines.hinges(near), self.lasting
        return {at: situation.point * share * worth for at, worth in worths.items()}

    @cached_property
    def _from_prizes(self) -> Mapping[Hex, int]:
        grid = self.game.scenario.grid
        return Gaps(grid.touching, grid.area(self.situation.prizes), grid.size)

    def sideshow(self, at: Hex) -> bool:
        """A stack in an invaded neutral that neither threatens an objective nor bars the way."""
        situation = self.situation
        if not situation.approach.wary or situation.stake(at):
            return False
        invaded = situation.scenario.country[at] in self.game.state.invaded
        return invaded and self._from_prizes[at] > weights.NOOSE_DEPTH

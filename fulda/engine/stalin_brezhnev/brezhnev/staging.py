"""Rule cases for Brezhnev's War."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType

from ...core.steps import Step
from ..staging import WarStaging
from .sequence import phases_of_turn
from .state import Front


class BrezhnevStaging(WarStaging):
    countries = MappingProxyType({"east": "EG", "west": "WG"})
    # On a grid with no cities, 4.5 would end the game at its first victory check.
    outline = MappingProxyType({"victory": {}})

    def game_turn(self, game: Front) -> Mapping[str, Sequence[Step]]:
        return phases_of_turn()

"""Rule cases for Pincher and Sandown."""

from collections.abc import Mapping, Sequence

from ...core.errors import DataError, quoted
from ...core.steps import AnyGame, Step
from ..staging import WarStaging
from .sequence import phases_of_turn
from .state import StalinWar


class StalinStaging(WarStaging):
    def __init__(self, book: str, points: int, east: str, west: str) -> None:
        self.countries = {"east": east, "west": west}
        self.outline = {"maps": {"main": {"book": book, "points": points}}}

    def game_turn(self, game: StalinWar) -> Mapping[str, Sequence[Step]]:
        return phases_of_turn()

    def start(self, game: AnyGame, phase: str) -> None:
        state = game.state
        handles = [*state.reserve, *state.disrupted, *state.dealt, *state.dealt.values()]
        for names, known, what in (
            ([*state.blasts, *state.drop_zones], game.board.cells, "on the map"),
            (handles, game.counters, "a unit"),
            ([*state.skies, *state.decided, *state.mobilized], game.scenario.book_of, "a map"),
        ):
            if unknown := [name for name in names if name not in known]:
                raise DataError(f"state: {quoted(unknown[0])} is not {what}")
        super().start(game, phase)

"""Section 3: set-up."""

from collections.abc import Iterable, Sequence

from fulda.engine.core.board import Hex
from fulda.engine.core.errors import Illegal
from fulda.engine.core.steps import Prompt

from ...setup.brezhnev import PACT_COUNTRIES
from ..placement import Placement
from .game import BrezhnevGame


class SovietSetUp(Placement[BrezhnevGame]):
    """3.3. Every unit begins in the scenario's default hex, and may be moved from it."""

    name = "soviet-set-up"

    def rule(self, game: BrezhnevGame) -> str:
        return "3.3"

    def _countries(self, game: BrezhnevGame, handle: str) -> Sequence[str]:
        nation = game.nation(handle)
        return [nation] if nation in PACT_COUNTRIES else PACT_COUNTRIES

    def zone(self, game: BrezhnevGame, handle: str) -> Iterable[Hex]:
        scenario = game.scenario
        if game.has(handle, "8ga"):
            return scenario.in_countries(scenario.border, "EG")
        return (
            scenario.in_countries(scenario.overland, *self._countries(game, handle))
            - scenario.border
        )

    def zone_name(self, game: BrezhnevGame, handle: str) -> str:
        if game.has(handle, "8ga"):
            return "in East Germany, on the border with West Germany"
        names = [game.board.info.countries.get(c, c) for c in self._countries(game, handle)]
        return f"in {' or '.join(names)}, off the border with West Germany"

    def companions(self, game: BrezhnevGame, handle: str) -> list[str]:
        guards = [each for each in self.units if game.has(each, "8ga")]
        return guards if handle in guards else [handle]

    def crowded(self, game: BrezhnevGame, handles: Sequence[str], at: Hex) -> Illegal | None:
        for handle in handles:
            if not set(guards := self.companions(game, handle)) <= set(handles):
                hint = f"`place {' '.join(guards)} in {at}` moves them all."
                return Illegal("8th Guards Army sets up as one stack", "3.3", hint)
        return super().crowded(game, handles, at)

    def prompt(self, game: BrezhnevGame) -> Prompt:
        text = "This is the default set-up. `place UNITS in HEX` changes it; `done` accepts it."
        return Prompt(text, "done", game.front(self.side))

    def run(self, game: BrezhnevGame) -> None:
        game.report("set-up", "3.3", self.side)

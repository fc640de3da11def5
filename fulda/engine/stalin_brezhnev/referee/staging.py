"""How the system's titles set up a rule case."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic

from fulda.engine.core import steps
from fulda.engine.core.board import Hex
from fulda.engine.core.sides import SIDES, Side
from fulda.engine.wargame.referee.staging import check_hexes, check_phase, read_factors

from ..game import G
from ..rules.sequence import OpenCombat, OpenMovement, both_phases

_FACTORS = r"(\d+)-(\d+)-(\d+)(?:/(\d+)-(\d+))?"
_COLUMNS = ("attack", "defence", "movement", "reduced_attack", "reduced_defence")


class Staging(Generic[G]):
    countries: Mapping[Side, str]
    outline: Mapping[str, Any]

    game_turn: Callable[[], Mapping[str, Sequence[steps.Step[Any]]]]
    """The phases in order, by name; `east turn` and `west turn` are among them."""

    def counter(self, factors: str, at: Hex | None, traits: Sequence[str]) -> dict[str, str]:
        figures = read_factors(factors, _FACTORS, "10-7-10 or 10-7-10/5-4")
        row = dict(zip(_COLUMNS, figures, strict=True))
        entry = {"arrival": "start", "hex": at} if at else {"arrival": "never"}
        return row | entry | {"symbol": "mechanized", "traits": " ".join(traits)}

    def start(self, game: G, phase: str) -> None:
        state = game.state
        check_hexes(game, *state.air_markers, *state.airlifts)
        if not phase:
            return
        for side in SIDES:
            for at in game.stacks[side]:
                if game.owner(at) != side:
                    game.give(at, side)
        phases = dict(self.game_turn())
        halves = {"movement": OpenMovement, "combat": OpenCombat}
        within = {f"{side} {half}": (side, halves[half]) for side in SIDES for half in halves}
        check_phase(phase, [*phases, *within])
        if phase in within:
            side, opening = within[phase]
            both = both_phases(game, side)
            first = next(index for index, step in enumerate(both) if isinstance(step, opening))
            phases[phase := f"{side} turn"] = both[first:]
        names = list(phases)
        begun = names[: names.index(phase) + 1]
        state.phasing = "west" if "west turn" in begun else "east"
        game.push(*(step for name in names[len(begun) - 1 :] for step in phases[name]))

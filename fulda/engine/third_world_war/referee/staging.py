"""How the system sets up a rule case."""

from collections.abc import Sequence
from types import MappingProxyType
from typing import get_args

from fulda.engine.core.board import Hex
from fulda.engine.core.sides import SIDES, Side
from fulda.engine.core.text import listed
from fulda.engine.wargame.referee.staging import check_hexes, check_phase, check_state, read_factors

from ..game import Game
from ..rules.air import upkeep
from ..rules.sequence import Phase, note_the_engaged
from ..setup.counters import Mobility

_FACTORS = r"(\d+)(\*?)-(\d+)(\*?)-(\d+)(\*?)"
_ROLES = ("superiority", "ground_attack", "strike")
_RANGES = ("short", "medium", "long", "intercontinental")


class Staging:
    """A ground unit is `SU 11-9-6 T`, with `brigade`, a mobility class and traits if need be.

    An air unit is `SU 1-2-3* off air`, with a range and traits; a star is all-weather.
    """

    countries = MappingProxyType[Side, str]({"east": "PL", "west": "WG"})
    outline = MappingProxyType(
        {"forces": ["units.csv"], "edges": {"east": "edge-east", "west": "edge-west"}}
    )

    def counter(self, factors: str, at: Hex | None, traits: Sequence[str]) -> dict[str, str]:
        parts = read_factors(factors, _FACTORS, "11-9-6, or 1-2-3* for an air unit")
        figures, stars = parts[::2], parts[1::2]
        if "air" in traits:
            return dict(zip(_ROLES, figures, strict=True)) | {
                "aircraft": "aircraft",
                "all_weather": " ".join(
                    role for role, star in zip(_ROLES, stars, strict=True) if star
                ),
                "maintenance": "4",
                "range": next((word for word in traits if word in _RANGES), "medium"),
                "theatre": "western",
                "traits": " ".join(word for word in traits if word not in ("air", *_RANGES)),
            }
        classes = get_args(Mobility)
        return dict(zip(("attack", "defence", "proficiency"), figures, strict=True)) | {
            "symbol": "mechanized",
            "stacking": "1" if "brigade" in traits else "3",
            "mobility": next((word for word in traits if word in classes), "mechanized"),
            "traits": " ".join(word for word in traits if word not in ("brigade", *classes)),
            "entry": "start" if at else "never",
            "hex": at or "",
        }

    def start(self, game: Game, phase: str) -> None:
        state, scenario = game.state, game.scenario
        check_hexes(game, *(marker.hex for marker in state.strikes))
        check_state(state.weather.values(), upkeep.WEATHER, listed(list(upkeep.WEATHER), "or"))
        if not phase:
            return
        keys = [stage.key for stage in scenario.sequence]
        check_phase(phase, keys)
        for side in SIDES:
            for at in game.stacks[side]:
                game.give(at, side)
        for handle in game.aircraft:
            unit = game.units[handle]
            box = "" if unit.eliminated else unit.box
            patrol = unit.patrol or (unit.base if box == "superiority" else "")
            game.change(handle, box=box, patrol=patrol)
        state.stage = keys.index(phase)
        if game.stage.phase == "combat":
            note_the_engaged(game, game.stage.side)
        game.push(Phase(stage=state.stage))

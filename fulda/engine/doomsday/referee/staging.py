"""How the system sets up a rule case. tests/cases/README.md lists what a case can say."""

import re
from collections.abc import Sequence
from types import MappingProxyType

from fulda.engine.core.board import Hex
from fulda.engine.core.sides import SIDES, Side
from fulda.engine.wargame.referee.staging import check_hexes, check_phase, check_state, read_factors

from ..game import Game
from ..rules import sequence
from ..rules.air.allocation import rate_ground_support
from ..rules.command import activation
from ..rules.command.phase import Command, title
from ..setup.charts import ASSETS, SNAFUS, Chit

_UNIT = r"(C?)(\d+)(?:/([\w-]*))?(?:/([\w-]+))?"
_HQ = re.compile(r"(HQ|AG)(\d+)")
_CADRE_RANGE = "5"
_ENTRIES = {"vkk": "pool", "detachment": "pool", "spetsnaz": "spetsnaz", "airmobile": "airmobile"}


class Staging:
    """A unit is `SU 6/T80/BMP T`, a Cadre `US C3/M1 T`, and HQs `US HQ10 T` or `SU AG15 T`."""

    countries = MappingProxyType[Side, str]({"east": "EG", "west": "WG"})
    outline = MappingProxyType(
        {"air": "none", "french_entry": False, "commanders": {}, "edge_sources": True}
    )

    def counter(self, factors: str, at: Hex | None, traits: Sequence[str]) -> dict[str, str]:
        entry = "start" if at else next((_ENTRIES[t] for t in traits if t in _ENTRIES), "pool")
        common = {"traits": " ".join(traits), "entry": entry, "hex": at or ""}
        if hq := _HQ.fullmatch(factors):
            kind = "corps" if hq[1] == "HQ" else "army-group"
            return common | {"symbol": "headquarters", "kind": kind, "range": hq[2]}
        examples = "6, 6/T80/BMP, C3/M1, HQ10 or AG15"
        is_cadre, size, primary, secondary = read_factors(factors, _UNIT, examples)
        cadre = {"kind": "cadre", "range": _CADRE_RANGE} if is_cadre else {}
        kit = {"primary": primary, "secondary": secondary}
        return common | cadre | kit | {"symbol": "mechanized", "size_points": size}

    def start(self, game: Game, phase: str) -> None:
        _check(game)
        state = game.state
        for handle, unit in game.units.items():
            placed = unit.hex or unit.eliminated
            game.change(handle, box="" if placed else unit.box or "replacements")
            if unit.hex and game.owner(unit.hex) not in (None, game.side_of(handle)):
                game.give(unit.hex, game.side_of(handle))
        if not phase:
            return
        steps = sequence.phases()
        names = list(steps)
        side = next((each for each in SIDES if phase.startswith(each)), None)
        within = [f"{each} {part}" for each in SIDES for part in ("activation", "movement")]
        check_phase(phase, [*names[:-1], *within])
        first = names.index(phase) if phase in names else names.index(f"{side} refresh") + 1
        state.phase = (
            sequence.END_PHASE if first >= names.index("end") else sequence.STRATEGIC_PHASE
        )
        game.push(*list(steps.values())[first:])
        rate_ground_support(game)
        if side and phase in within:
            state.phase, state.phasing = title(game, side), side
            game.push(Command(side=side))
        if side and phase.endswith("movement"):
            fresh = [
                h for h in game.troops(side) if not game.units[h].spent and not game.has(h, "idle")
            ]
            hqs = [hq for hq in game.hqs(side) if not game.has(hq, "idle")]
            activation.begin(game, side, next(iter(hqs), ""), fresh)


def _check(game: Game) -> None:
    state, charts = game.state, game.charts
    markers = [f"{side} {kind}" for side in SIDES for kind in SNAFUS]
    assets = [asset for each in state.support.values() for asset in each]
    check_hexes(game, *state.works, *state.chemicals, *state.fallout, *state.objectives)
    check_state(state.aircraft, charts.aircraft, "in aircraft.csv")
    check_state(state.airfields, charts.airfields, "an airfield box")
    check_state(state.support, charts.nations, "a nation")
    check_state(assets, (*ASSETS, "air"), "an asset")
    check_state(state.snafu, markers, "a SNAFU marker, such as `west fuel`")
    check_state((unit.terrain for unit in game.units.values()), charts.terrain, "a terrain")
    for face in state.stacked:
        Chit.written(face)

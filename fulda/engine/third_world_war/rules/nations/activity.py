"""Which units sit out a phase because of whose they are."""

from fulda.engine.core.errors import Illegal

from ...game import Game
from ..diplomacy import limits

ROMANIA = "RO"


def _held_back(game: Game, handle: str) -> Illegal | None:
    """Against Arctic passage, local defence is left to the northern units (16.3.3, 16.3.7)."""
    nation, state, scenario = game.nation(handle), game.state, game.scenario
    if nation not in state.aloof or nation not in state.passage:
        return None
    if (counter := game.counters.get(handle)) and (
        "norrland" in counter.traits
        if nation == "SE"
        else counter.entry == "start" and counter.hex in scenario.region("arctic")
    ):
        return None
    reason = f"{scenario.nation_name(nation)} resists only with its northern units, not {handle}"
    return Illegal(reason, "16.3.7" if nation == "SE" else "16.3.3")


def grounded(game: Game, handle: str) -> Illegal | None:
    """Why an air unit flies no mission and makes no transfer."""
    if game.inactive(handle):
        return Illegal(f"{handle} is neutral", "16.0")
    return limits.dormant(game, handle) or _held_back(game, handle)


def pact_doctrine(game: Game, handle: str) -> bool:
    """25.1: a Romanian unit on NATO's side, which acts in NATO's impulses."""
    romanian = game.nation(handle) == ROMANIA and "romanian" in game.state.options
    return romanian and game.side_of(handle) == "west"


def idle(game: Game, handle: str) -> Illegal | None:
    """Why a ground unit may not move, attack or regroup in this phase."""
    if game.inactive(handle):
        return Illegal(f"{handle} is neutral", "16.0")
    if dormant := limits.dormant(game, handle):
        return dormant
    stage = game.stage
    if stage.phase in ("movement", "combat", "regroup") and not game.reacting:
        if game.has(handle, "limited") and "limited" not in stage.flags:  # 15.3, 15.3.3
            rule = "15.3.2" if game.side_of(handle) == "east" else "15.3.1"
            return Illegal(f"{handle} acts only in its side's first movement and combat", rule)
        if "reserve" in stage.flags and pact_doctrine(game, handle):
            return Illegal(f"{handle} is Romanian, so has no reserve impulse", "25.2")
        if "romanian" in stage.flags and not pact_doctrine(game, handle):
            return Illegal(f"This echelon is for Romanian units, not {handle}", "25.3")
    return _held_back(game, handle)

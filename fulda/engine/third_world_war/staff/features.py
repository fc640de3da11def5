"""What tells who is winning, and our guess at what each is worth in log odds of a Pact win."""

from types import MappingProxyType

from fulda.engine.core.sides import SIDES

from ..game import Game
from ..rules import isolation, victory
from . import aims
from .stakes import strength

PRIOR = MappingProxyType(
    {"points": 1.2, "late points": 3.0, "places": 0.8, "sea": 0.5, "strength": 0.6, "cut off": 0.2}
)
_LEAST_SPAN = 6


def of(game: Game) -> dict[str, float]:
    """Points are counted from the least that is no NATO win, in spans of the victory track."""
    marks = [(n, level.winner) for n, level in victory.thresholds(game) if n is not None]
    par = next((n for n, winner in marks if winner != "west"), 0)
    span = max(marks[-1][0] - marks[0][0], _LEAST_SPAN) if marks else _LEAST_SPAN
    points = (victory.gain(game) - par) / span
    elapsed = max(game.war_turn, 0) / game.scenario.outline.turns
    signed = {
        handle: strength(game, handle) * (1 if side == "east" else -1)
        for side in SIDES
        for handle in game.belligerents(side)
    }
    # All but the points matter less as time runs out.
    time = min(game.last_turn - game.state.turn, 2) / 2
    tenth = (sum(map(abs, signed.values())) or 1) / 10
    airfields = game.held("east", game.scenario.region(aims.NORWEGIAN_AIRFIELDS))
    return {
        "points": points,
        "late points": points * elapsed**2,
        "places": time * _unlinked(game) / span,
        "sea": bool(time) * len(list(airfields)) / 3,
        "strength": time * sum(signed.values()) / tenth,
        "cut off": -time * sum(n for h, n in signed.items() if isolation.isolated(game, h)) / tenth,
    }


def _unlinked(game: Game) -> int:
    """The points that the Pact holds, and would score if they had a line (21.2.2.1)."""
    scenario, linked = game.scenario, isolation.locations(game, "east")
    return sum(
        scenario.objectives[at]
        for at in game.held("east", scenario.objectives)
        if at not in linked and scenario.country[at] not in game.state.invaded
    )

"""The staff, and tournament pairing. These are CPU times, with no store."""

import random
import time

from fulda.engine import registry
from fulda.engine.core import selfplay, staff
from fulda.engine.core.game import Game
from fulda.engine.core.sides import Side
from fulda.play.tournaments import swiss

from . import swiss_event
from .figure import Figure

FIELD = 128


async def staff_game(scenario_id: str) -> list[Figure]:
    phases: list[float] = []

    def player(game: Game, side: Side, chance: random.Random) -> list[str]:
        began = time.process_time()
        lines = staff.suggest(game, side).lines
        phases.append(time.process_time() - began)
        return lines

    scenario, began = registry.built_in(scenario_id), time.process_time()
    turns = selfplay.play(scenario, 1, {"east": player, "west": player}).turns
    whole = time.process_time() - began
    return [
        Figure(f"{scenario_id}: the slowest phase at `easy`", max(phases), "s", limit=1),
        Figure(f"{scenario_id}: a game of {turns} turns", whole, "s"),
        Figure(f"{scenario_id}: each turn of it", whole / turns, "s"),
    ]


async def pairing() -> list[Figure]:
    played, began = swiss_event.mid_event(FIELD), time.process_time()
    swiss.pair(range(FIELD), played)
    name = f"pairing {FIELD} players for round {len(played) + 1} of a Swiss"
    return [Figure(name, time.process_time() - began, "s")]

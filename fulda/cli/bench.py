"""The published speeds. They are CPU times, so that a busy machine changes them little."""

import json
import time
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, NamedTuple

import typer

from .failure import Failure
from .selfplay import AsJson

if TYPE_CHECKING:
    import random

    from fulda.engine.core.game import Game
    from fulda.engine.core.sides import Side

FIELD = 128


class Figure(NamedTuple):
    name: str
    seconds: float


def _staff(scenario_id: str) -> Iterator[Figure]:
    from fulda.engine import registry
    from fulda.engine.core import selfplay, staff

    phases: list[float] = []

    def player(game: "Game", side: "Side", chance: "random.Random") -> list[str]:
        began = time.process_time()
        lines = staff.suggest(game, side).lines
        phases.append(time.process_time() - began)
        return lines

    scenario, began = registry.built_in(scenario_id), time.process_time()
    turns = selfplay.play(scenario, 1, {"east": player, "west": player}).turns
    yield Figure(f"{scenario_id}: the staff's slowest phase", max(phases))
    yield Figure(f"{scenario_id}: a staff game of {turns} turns", time.process_time() - began)


def _pairing() -> Iterator[Figure]:
    from fulda.bot.tournaments import rehearsal, swiss

    played, began = rehearsal.mid_event(FIELD), time.process_time()
    swiss.pair(range(FIELD), played)
    name = f"pairing {FIELD} players for round {len(played) + 1} of a Swiss"
    yield Figure(name, time.process_time() - began)


def bench(
    scenarios: Annotated[
        list[str] | None, typer.Argument(help="Only these; all if left out.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Measure the staff in each scenario, and tournament pairing."""
    from fulda.engine import registry

    if unknown := set(scenarios or ()) - set(registry.outlines()):
        raise Failure(f"No scenario is called {min(unknown)}. `fulda scenarios` lists them.")
    figures: list[Figure] = []
    for measuring in (*map(_staff, scenarios or registry.outlines()), _pairing()):
        for figure in measuring:
            figures.append(figure)
            typer.echo(f"{figure.seconds:7.2f} s  {figure.name}", err=as_json)
    if as_json:
        typer.echo(json.dumps([{"name": name, "seconds": round(s, 3)} for name, s in figures]))

"""The benchmark's parts, by the names that `--only` takes."""

from collections.abc import Callable, Coroutine, Sequence
from functools import partial
from typing import Any, get_args

from . import (
    archive,
    channel,
    helping,
    history,
    memory,
    open_boards,
    orders,
    page,
    pictures,
    rush,
    thinking,
    touches,
    trials,
    workers,
)
from .figure import Figure
from .walk import parts

Measure = Callable[[], Coroutine[Any, Any, list[Figure]]]

_LARGEST = "tww-combined"


def programme(scenarios: Sequence[str], seed: int = parts.SEED) -> dict[str, list[Measure]]:
    """The parts that need just one scenario use Brezhnev's War, or else the first of these."""
    one = orders.REFERENCE if orders.REFERENCE in scenarios else scenarios[0]
    return {
        "picture": [partial(pictures.picture, one)],
        "dispatches": [
            partial(pictures.dispatches, each) for each in scenarios if each in channel.LIMITS
        ],
        "sheets": [partial(orders.sheets, scenario) for scenario in scenarios],
        "commands": [partial(parts.commands, scenarios, seed)],
        "tenfold": [
            partial(parts.long_sheet, _LARGEST if _LARGEST in scenarios else one, seed),
            partial(parts.long_log, one, seed),
            parts.large_event,
        ],
        "combined": [partial(orders.one_move, _LARGEST)] if _LARGEST in scenarios else [],
        "help": [partial(helping.helping, scenario) for scenario in scenarios],
        "touches": [partial(touches.touches, scenario) for scenario in scenarios],
        "page": [partial(page.page, _LARGEST)] if _LARGEST in scenarios else [],
        "history": [partial(history.whole_game, one)],
        "archive": [partial(archive.many_games, scenario=one)],
        "rush": [partial(rush.rush, scenarios)],
        "workers": [partial(workers.second_worker, scenarios)],
        "open-boards": [partial(open_boards.chat_beside_boards, scenarios)],
        "memory": [partial(memory.peak, scenarios)],
        "trials": [partial(trials.trial, scenario) for scenario in scenarios],
        "staff": [partial(thinking.staff_game, scenario) for scenario in scenarios],
        "channel": [
            partial(channel.traffic, scenario, way)
            for scenario in scenarios
            if scenario in channel.LIMITS
            for way in get_args(channel.Way)
        ],
        "pairing": [thinking.pairing],
    }

"""What an order costs: by the hundred, and on the largest map."""

import time

from . import floor, marches
from .figure import Figure, Trial, medians
from .rig import Rig, Sitting, rigged
from .walk.samples import SHEET

REFERENCE = "brezhnev"
LONG_SHEET, SHORT_SHEET = 100, 10


def command_for(lines: list[str]) -> str:
    return "orders " + "\n".join(lines)


async def ready(rig: Rig, scenario: str, count: int) -> tuple[Sitting, list[str]]:
    """A game at the start of a movement phase, and moves for it."""
    sitting, game = await rig.sit_down(scenario), marches.busiest(scenario)
    sitting.plant(game)
    await sitting.say("status", sitting.waiting)  # A player's first reply is a longer one.
    await rig.worker.drain()
    return sitting, marches.moves(game, count)


async def sheets(scenario: str, rounds: int = 5) -> list[Figure]:
    async with rigged() as rig:
        sitting, lines = await ready(rig, scenario, LONG_SHEET)
        few = marches.singles(sitting.match.game, lines, SHORT_SHEET)
        few = marches.legal(sitting.match.game, few)
        trials = [sitting.trial(command_for(s)) for s in (lines, few)]
        trials.append(sitting.trial(command_for(lines), clock=time.process_time))
        long, short, spent, least = await medians([*trials, _floor], rounds)
    count = marches.tally(lines)
    whole = "" if count == LONG_SHEET else ", all that one phase has"
    name = f"{scenario}: a sheet of {count} moves{whole}"
    most = round(1.2 * len(lines) / len(few), 1)
    return [
        Figure(name, long, "ms", short, f"{len(few)} of them", limit=300, ratio_limit=most),
        Figure(f"{name}, in CPU time", spent, "ms", least, floor.NAME, ratio_limit=SHEET),
    ]


async def _floor() -> float:
    return floor.milliseconds(floor.picture())


async def one_move(scenario: str, rounds: int = 3) -> list[Figure]:
    async with rigged() as rig:
        trials = [await _mean_move(rig, each) for each in (scenario, REFERENCE)]
        taken, usual = await medians(trials, rounds)
    return [Figure(f"{scenario}: one move", taken, "ms", usual, REFERENCE, ratio_limit=3)]


async def _mean_move(rig: Rig, scenario: str) -> Trial:
    sitting, lines = await ready(rig, scenario, LONG_SHEET)
    return mean_of(sitting, lines)


def mean_of(sitting: Sitting, lines: list[str]) -> Trial:
    """A single move from the present position: the mean over ten, as units differ in reach."""
    spread = marches.singles(sitting.match.game, lines, SHORT_SHEET)
    trials = [sitting.trial(command_for([line])) for line in spread]

    async def mean() -> float:
        return sum([await trial() for trial in trials]) / len(trials)

    return mean

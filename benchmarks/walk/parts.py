"""The benchmark's `commands` and `tenfold`."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from fulda.engine import registry
from fulda.engine.core.text import MAX_SHEET_LINES

from .. import floor, marches
from ..figure import Figure
from ..rig import Sitting, rigged
from . import cold, events, routes, samples, stages
from .asking import Sample
from .cold import Round, Timing
from .routes import Route
from .samples import Line
from .stages import Stage

SEED = 1
SMALL_AND_LARGE = (
    *("fulda-gap", "stalin-campaign"),
    *("tww-arctic", "tww-combined"),
    *("doomsday-fulda", "doomsday-campaign"),
)


def game_rounds(positions: Sequence[Stage]) -> list[Round]:
    everywhere: list[Sample] = [*samples.TURN, *routes.TURN]
    return [
        *((stage, everywhere) for stage in positions),
        (positions[-1], [*samples.GAME, *routes.GAME]),
        (positions[0].emptied(), samples.LOBBY),
    ]


def server_rounds(position: Stage, swiss: Sequence[Stage]) -> list[Round]:
    signing, running = swiss
    return [
        (position.emptied(), samples.SERVER),
        (signing, samples.SIGN_UP),
        (running, samples.EVENT),
    ]


def worst_first(timings: Iterable[Timing]) -> list[Figure]:
    """Each sample once, where it was slowest."""
    worst: dict[str, Timing] = {}
    for timing in sorted(timings, key=lambda each: -each.floors):
        worst.setdefault(timing.label, timing)
    return [
        Figure(f"{t.label} in {t.stage}", t.milliseconds, "ms", t.floor, floor.NAME, None, t.target)
        for t in worst.values()
    ]


async def commands(scenarios: Sequence[str], seed: int = SEED) -> list[Figure]:
    """Of all the scenarios, it takes a small and a large one of each system."""
    found: list[Timing] = []
    for scenario in SMALL_AND_LARGE if set(scenarios) == set(registry.outlines()) else scenarios:
        positions = await stages.positions(scenario, seed)
        found += cold.timed(scenario, game_rounds(positions))
        first, *_ = cold.timed(scenario, [(positions[-1], [Line("status", floors=None)])], False)
        found.append(first._replace(label="`status` as a new worker's first command"))
    position = (await stages.positions(events.SCENARIO, seed))[0]
    found += cold.timed(events.SCENARIO, server_rounds(position, await events.swiss(_USUAL_FIELD)))
    return worst_first(found)


_USUAL_FIELD, _TIMES = 12, 10
_UNMOVED, _IN_PROPORTION = 1.5, 12
_OF_THE_PRESENT: list[Sample] = [
    Line("status"),
    Line("orders {move}"),
    Line("run", ("draft add {sheet}",)),
    Line("log"),
    Line("map turn {turn}"),
    Route("api/state", {}),
]
_OF_THE_PAST: list[Sample] = [Line("chart luck"), Line("export"), Route("api/timeline", {})]
_OF_A_SHEET: list[Sample] = [
    Line("orders {moves}", drawn=False),
    Line("preview {moves}"),
    Route("api/write", {"text": "{moves}"}),
]


async def long_sheet(scenario: str, seed: int = SEED) -> list[Figure]:
    """Every move that a late position has, against a tenth of them."""
    stage = (await stages.positions(scenario, seed))[-1]
    async with rigged() as rig:
        stage.set_up(rig)
        lines = marches.moves(Sitting(rig, stage.channel).match.game, MAX_SHEET_LINES // 2)

    def of(count: int) -> Stage:
        blanks = stage.blanks | {"moves": ["\n".join(marches.first(lines, count))]}
        return replace(stage, name=f"{count} moves of {scenario}", blanks=blanks)

    most = marches.tally(lines)
    return _against(scenario, of(max(1, most // _TIMES)), of(most), _OF_A_SHEET, _IN_PROPORTION)


async def long_log(scenario: str, seed: int = SEED) -> list[Figure]:
    last = (await stages.positions(scenario, seed))[-1]
    longer = replace(
        await stages.lengthened(last, _TIMES), name=f"{_TIMES} times the log of {scenario}"
    )
    logs = replace(last, name="its own log"), longer
    return [
        *_against(scenario, *logs, _OF_THE_PRESENT, _UNMOVED),
        *_against(scenario, *logs, _OF_THE_PAST, _IN_PROPORTION),
    ]


async def large_event() -> list[Figure]:
    usual, large = [await events.swiss(field) for field in (_USUAL_FIELD, _TIMES * _USUAL_FIELD)]
    return [
        *_against(events.SCENARIO, usual[0], large[0], samples.SIGN_UP, _IN_PROPORTION),
        *_against(events.SCENARIO, usual[1], large[1], samples.EVENT, _IN_PROPORTION),
    ]


def _against(
    scenario: str, usual: Stage, large: Stage, asked: Sequence[Sample], most: float
) -> list[Figure]:
    found = cold.timed(scenario, [(stage, asked) for stage in (usual, large)])
    half = len(found) // 2
    figures = [
        Figure(
            f"{b.label} given {b.stage}", b.milliseconds, "ms", a.milliseconds, a.stage, None, most
        )
        for a, b in zip(found[:half], found[half:], strict=True)
    ]
    return sorted(figures, key=lambda figure: -(figure.ratio or 0))

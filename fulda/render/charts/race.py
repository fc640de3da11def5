"""The race to victory: who is ahead, how the deciding number has run, and what each side needs."""

import math
from collections.abc import Sequence

from PIL import Image

from ..drawing.encode import png
from ..drawing.geometry import Box, dashes, pieces, placed, rounded, star
from ..drawing.lettering import Font, wrap, write, write_within
from ..drawing.page import BAND, CHART_WIDTH, MARGIN, page
from ..drawing.pen import block, cased, disc, fill, strokes
from ..drawing.style import INK, NEUTRAL, PAPER, RULE, SIDE, SOFT_INK, STRIPE, WHITE, Colour, mix
from ..specs import Lane, Picture, RaceSpec

_ROOM = CHART_WIDTH - 2 * MARGIN
_RIGHT = MARGIN + _ROOM
_BANNER, _PLOT, _BAR, _NOTE = 120, 620, 150, 50
_LABELS = 400
"""The width beside a plot in which its lines and thresholds are named."""
# A phone shows the page at a third of its size, so nothing is smaller than this.
_SMALL, _STRONG, _HEADING = Font(36), Font(36, "Bold"), Font(44, "Bold")


def _colour(winner: str | None) -> Colour:
    return SIDE["east"] if winner == "east" else SIDE["west"] if winner == "west" else NEUTRAL


def _zones(lane: Lane, low: int, high: int) -> list[tuple[int, int, int]]:
    """Each threshold, and the stretch of the scale in which it holds."""
    track = lane.track
    marks = sorted(track.thresholds)
    return [
        (mark, low, mark)
        if mark < lane.values[0] and track.winners.get(mark) != track.side
        else (mark, mark, above)
        for mark, above in zip(marks, [*marks[1:], high], strict=False)
    ]


def _draw_labels(image: Image.Image, box: Box, labels: list[tuple[float, str, Colour]]) -> None:
    """Each as level with its line as the others allow."""
    ceiling, placed_at = box.top - 44, []
    for y, _, _ in sorted(labels):
        placed_at.append(ceiling := max(y, ceiling + 44))
    floor = box.bottom + 44
    for y, (_, text, colour) in reversed(list(zip(placed_at, sorted(labels), strict=True))):
        floor = min(y, floor - 44)
        write_within(image, (box.right + 22, floor), text, _STRONG, _LABELS - 10, colour)


def _draw_plot(image: Image.Image, top: float, lanes: Sequence[Lane], spec: RaceSpec) -> None:
    heading = " v ".join(lane.track.name for lane in lanes)
    write_within(image, (MARGIN, top + 50), heading, _HEADING, _ROOM)
    box = Box(MARGIN + 24, top + 100, _RIGHT - _LABELS, top + _PLOT - 80)
    figures = [n for lane in lanes for n in (*lane.values, *lane.track.thresholds)]
    spare = max(math.ceil((max(figures) - min(figures)) / 7), 1)
    low, high = min(min(figures), max(min(figures) - spare, 0)), max(figures) + spare
    last = max(spec.turns, spec.turn, 1)

    def at(turn: float, value: float) -> tuple[float, float]:
        share = (value - low) / (high - low)
        return box.left + box.width * turn / last, box.bottom - box.height * share

    block(image, box, STRIPE)
    labels: list[tuple[float, str, Colour]] = []
    for lane in lanes:
        track = lane.track
        lowest = min(track.thresholds, default=low)
        if (enemy := track.winners.get(lowest)) not in (None, track.side, "draw"):
            block(image, box._replace(top=at(0, lowest)[1]), mix(_colour(enemy), PAPER, 0.68))
        for mark, start, end in _zones(lane, low, high):
            colour, y = _colour(track.winners.get(mark)), at(0, mark)[1]
            zone = box._replace(top=at(0, end)[1], bottom=at(0, start)[1])
            block(image, zone, mix(colour, PAPER, 0.78))
            labels.append((y, f"{mark} {track.thresholds[mark]}", mix(colour, INK, 0.2)))
        for mark in track.thresholds:
            line = Box.about((box.centre[0], at(0, mark)[1]), box.width, 5)
            block(image, line, _colour(track.winners.get(mark)))
        if track.pace is not None and track.goal is not None:
            pace = [at(0, lane.values[0]), at(last, track.goal)]
            strokes(image, dashes(pace, 28), 5, SOFT_INK)
            key = f"- - -  on pace: {track.pace}"
            write(image, (_RIGHT, box.bottom + 44), key, _SMALL, SOFT_INK, "right")
    block(image, box._replace(top=box.bottom, bottom=box.bottom + 3), INK)
    for turn in range(0, last + 1, math.ceil(last / 10)):
        now = turn == spec.turn
        where = at(turn, low)[0], box.bottom + 44
        font, ink = (_STRONG, INK) if now else (_SMALL, SOFT_INK)
        write(image, where, str(turn or "Turn"), font, ink, "centre")
    highest = max(lanes, key=lambda lane: lane.track.value)
    for lane in lanes:
        colour, first = _colour(lane.track.side), spec.turn + 1 - len(lane.values)
        points = [at(first + turn, value) for turn, value in enumerate(lane.values)]
        strokes(image, pieces(points, 1), 11, colour)
        x, y = points[-1]
        if lane.track.side == "east":
            cased(image, placed(star(2, 1), (x, y), 22), colour, PAPER, 3)
        else:
            disc(image, (x, y), 20, PAPER)
            disc(image, (x, y), 17, colour)
        above = y - 52 > box.top if lane is highest else y + 52 > box.bottom
        figure = min(x, box.right - 40), y - 52 if above else y + 52
        write(image, figure, str(lane.track.value), Font(64, "Black"), colour, "centre", halo=PAPER)
        if len(lanes) > 1:
            labels.append((y, f"{lane.track.value} {lane.track.name}", colour))
    _draw_labels(image, box, labels)


def _draw_bar(image: Image.Image, top: float, lane: Lane) -> None:
    track = lane.track
    block(image, Box(MARGIN, top, _RIGHT, top + 2), RULE)
    write_within(image, (MARGIN, top + 46), f"{track.name}: {track.value}", _HEADING, _ROOM)
    low = min(track.low, track.value, *track.thresholds)
    high = max(track.high, track.value, low + 1, *track.thresholds)
    bar = Box(MARGIN + 8, top + 88, _RIGHT - _LABELS, top + 124)

    def along(value: int) -> float:
        return bar.left + bar.width * (value - low) / (high - low)

    fill(image, rounded(bar, 6), mix(STRIPE, RULE, 0.5))
    block(image, bar._replace(right=along(track.value)), _colour(track.side))
    for mark in track.thresholds:
        block(image, Box.about((along(mark), bar.centre[1]), 8, 56), INK)
    if track.thresholds:
        mark = min(track.thresholds, key=lambda each: abs(each - track.value))
        text, colour = f"{mark} {track.thresholds[mark]}", _colour(track.winners.get(mark))
        where = bar.right + 22, bar.centre[1]
        write_within(image, where, text, _STRONG, _LABELS - 10, mix(colour, INK, 0.2))


def _plots(lanes: Sequence[Lane]) -> list[list[Lane]]:
    """A plot for each track that is run against the clock, or one for the sides' rival scores."""
    paced = [[lane] for lane in lanes if lane.track.pace is not None]
    rivals = [lane for lane in lanes if not lane.track.thresholds and len(lane.values) > 1]
    return paced or ([rivals] if rivals else [])


def draw_race(spec: RaceSpec) -> list[Picture]:
    plots = _plots(spec.lanes)
    bars = [lane for lane in spec.lanes if not any(lane in plot for plot in plots)]
    notes = [line for lane in spec.lanes for line in wrap(lane.track.note, _SMALL, _ROOM, 3)]
    height = _BANNER + _PLOT * len(plots) + _BAR * len(bars) + _NOTE * len(notes) + 24
    image = page("The race to victory", height, spec.subtitle)
    block(image, Box(0, BAND, CHART_WIDTH, BAND + _BANNER), mix(_colour(spec.ahead), INK, 0.1))
    write_within(image, (MARGIN, BAND + _BANNER / 2), spec.verdict, Font(60, "Black"), _ROOM, WHITE)
    top: float = BAND + _BANNER
    for plot in plots:
        _draw_plot(image, top, plot, spec)
        top += _PLOT
    for lane in bars:
        _draw_bar(image, top, lane)
        top += _BAR
    for index, line in enumerate(notes):
        write(image, (MARGIN, top + _NOTE * (index + 0.6)), line, _SMALL, SOFT_INK, width=_ROOM)
    parts = ["The race to victory", spec.subtitle, spec.verdict]
    for track, values in ((lane.track, lane.values) for lane in spec.lanes):
        marks = "; ".join(f"{at}: {meaning}" for at, meaning in sorted(track.thresholds.items()))
        run = ", ".join(map(str, values))
        parts += [f"{track.name}: {run}" + (f" ({marks})" if marks else ""), track.note.rstrip(".")]
    return [png("race", ". ".join(filter(None, parts)) + ".", image)]

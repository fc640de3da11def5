"""Line charts of a game over time."""

import math

from PIL import Image

from fulda.engine.core.view import Series, View

from ..drawing.encode import png
from ..drawing.geometry import Point, pieces, placed, star
from ..drawing.lettering import Font, write, write_within
from ..drawing.page import BAND, MARGIN, moment, page
from ..drawing.pen import cased, disc, stroke, strokes
from ..drawing.style import INK, PAPER, SIDE, SOFT_INK, Colour, mix
from ..specs import Picture
from .plot import AXIS, PANEL, Plot, ticks

_NEUTRALS: tuple[Colour, ...] = ((40, 128, 104), (190, 128, 20), (120, 82, 150), INK)
_FIGURE = Font(34, "Bold")


def _colours(lines: list[Series]) -> list[Colour]:
    colours = []
    for index, series in enumerate(lines):
        earlier = sum(other.side == series.side for other in lines[:index])
        if series.side:
            own, shade = SIDE[series.side], PAPER if earlier % 2 else INK
            colours.append(mix(own, shade, 0.45) if earlier else own)
        else:
            colours.append(_NEUTRALS[earlier % len(_NEUTRALS)])
    return colours


def _draw_point(image: Image.Image, at: Point, series: Series, colour: Colour) -> None:
    if series.side == "east":
        cased(image, placed(star(2, 1), at, 13), colour, PAPER, 2)
    else:
        disc(image, at, 12, PAPER)
        disc(image, at, 10, colour)
        if series.side is None:
            disc(image, at, 5, PAPER)


def _draw_panel(
    image: Image.Image, top: float, chart: str, lines: list[Series], turns: int
) -> None:
    plot = Plot(image, top, chart, ticks((v for s in lines for v in s.values), whole=True), 96)
    box, last = plot.box, max(1, turns, *(len(series.values) - 1 for series in lines))

    def along(turn: int) -> float:
        return box.left + 16 + (box.width - 16) * turn / last

    for turn in range(0, last + 1, math.ceil(last / 12)):
        write(image, (along(turn), box.bottom + 36), str(turn or "start"), AXIS, SOFT_INK, "centre")
    write(image, (image.width - MARGIN, box.bottom + 36), "turn", AXIS, SOFT_INK, "right")
    left, share = float(MARGIN), (image.width - 2 * MARGIN) / len(lines)
    ends = []
    for series, colour in zip(lines, _colours(lines), strict=True):
        stroke(image, [(left + 3, top + 98), (left + 47, top + 98)], 6, colour)
        _draw_point(image, (left + 25, top + 98), series, colour)
        left += 90 + write_within(
            image, (left + 62, top + 98), series.name, Font(31), max(20, share - 90)
        )
        points = [(along(turn), plot.level(value)) for turn, value in enumerate(series.values)]
        strokes(image, pieces(points, 1), 6, colour)
        for point in points if last <= 24 else points[-1:]:
            _draw_point(image, point, series, colour)
        ends.append((points[-1], series.values[-1], colour))
    floor = box.bottom + 20
    for (x, y), value, colour in sorted(ends, key=lambda end: -end[0][1]):
        floor = min(y, floor - 34)
        write(image, (x + 22, floor), str(value), _FIGURE, colour, width=96, halo=PAPER)


def draw_history(view: View) -> list[Picture]:
    charts: dict[str, list[Series]] = {}
    for series in view.history:
        if series.values:
            charts.setdefault(series.chart, []).append(series)
    image = page(view.scenario, max(PANEL * len(charts), 140) + 10, moment(view))
    parts = [f"{view.scenario} over time"]
    for index, (chart, lines) in enumerate(charts.items()):
        _draw_panel(image, BAND + PANEL * index, chart, lines, view.turns)
        trends = (f"{s.name} from {s.values[0]} to {s.values[-1]}" for s in lines)
        parts.append(f"{chart}: {', '.join(trends)}")
    if not charts:
        parts.append("Nothing to chart yet")
        write(image, (MARGIN, BAND + 75), parts[-1], Font(40), SOFT_INK)
    return [png("history", ". ".join(parts) + ".", image)]

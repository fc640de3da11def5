"""Bar charts of results against expectation."""

from PIL import Image

from ..drawing.encode import png
from ..drawing.geometry import Box
from ..drawing.lettering import Font, write, write_within
from ..drawing.page import BAND, MARGIN, page
from ..drawing.pen import block
from ..drawing.style import AMBER, INK, PAPER, SOFT_INK, Colour
from ..specs import Bar, BarsSpec, Picture
from .plot import AXIS, PANEL, Plot, figure, ticks

_BAR: Colour = (78, 118, 140)


def _draw_expected(image: Image.Image, box: Box) -> None:
    block(image, box.grown(2), INK)
    block(image, box, AMBER)


def _draw_panel(image: Image.Image, top: float, group: str, bars: list[Bar]) -> None:
    plot = Plot(image, top, group, ticks(v * 1.1 for b in bars for v in (b.actual, b.expected)))
    block(image, Box.about((MARGIN + 20, top + 98), 40, 26), _BAR)
    left = MARGIN + 104 + write(image, (MARGIN + 54, top + 98), "actual", Font(31))
    _draw_expected(image, Box.about((left, top + 98), 40, 6))
    write(image, (left + 34, top + 98), "expected", Font(31))
    for index, bar in enumerate(bars):
        pitch = plot.box.width / len(bars)
        x, width = plot.box.left + pitch * (index + 0.5), min(pitch * 0.62, 150)
        high, low = sorted((plot.level(bar.actual), plot.level(0)))
        expected = plot.level(bar.expected)
        block(image, Box(x - width / 2, high, x + width / 2, low), _BAR)
        _draw_expected(image, Box.about((x, expected), width * 1.24, 6))
        at = x, (min(high, expected) if abs(high - expected) < 48 else high) - 24
        write(
            image, at, figure(bar.actual), Font(32, "Bold"), INK, "centre", width=pitch, halo=PAPER
        )
        write_within(image, (x, plot.box.bottom + 36), bar.label, AXIS, pitch * 0.94, INK, "centre")


def draw_bars(spec: BarsSpec) -> list[Picture]:
    image = page(spec.title, max(PANEL * len(spec.groups), 140) + 10, note=spec.note)
    parts = [spec.title]
    for index, (group, bars) in enumerate(spec.groups.items()):
        _draw_panel(image, BAND + PANEL * index, group, bars)
        results = (f"{b.label}: {figure(b.actual)}, expected {figure(b.expected)}" for b in bars)
        parts.append(f"{group}: {'; '.join(results)}")
    if not spec.groups:
        parts.append("Nothing to chart yet")
        write(image, (MARGIN, BAND + 75), parts[-1], Font(40), SOFT_INK)
    return [png("bars", ". ".join(parts) + ".", image)]

"""The frame that line and bar charts share: a heading, a scale and its rules."""

import math
from collections.abc import Iterable

from PIL import Image

from ..drawing.geometry import Box
from ..drawing.lettering import Font, write, write_within
from ..drawing.page import MARGIN
from ..drawing.pen import block
from ..drawing.style import INK, RULE, SOFT_INK

PANEL = 520
AXIS = Font(29)


def ticks(values: Iterable[float], whole: bool = False) -> list[float]:
    """Round numbers that span zero and every value."""
    finite = [0.0, *filter(math.isfinite, values)]
    low, high = min(finite), max(finite)
    rough = max((high - low) / 5, 1 if whole or high == low else 1e-6)
    power = 10 ** math.floor(math.log10(rough))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough)
    first = math.floor(low / step)
    return [round(n * step, 8) for n in range(first, max(math.ceil(high / step), first + 1) + 1)]


def figure(value: float) -> str:
    return f"{value:.0f}" if abs(value) >= 100 else f"{round(value, 1):g}"


class Plot:
    def __init__(
        self, image: Image.Image, top: float, heading: str, scale: list[float], spare: float = 0
    ) -> None:
        self.box = Box(MARGIN + 84, top + 140, image.width - MARGIN - spare, top + PANEL - 70)
        self.low, self.high = scale[0], scale[-1]
        write_within(image, (MARGIN, top + 46), heading, Font(40, "Bold"), image.width - 2 * MARGIN)
        for value in scale:
            y, colour = self.level(value), RULE if value else INK
            block(image, Box(self.box.left, y - 1, self.box.right, y + 1), colour)
            write(image, (self.box.left - 16, y), f"{value:g}", AXIS, SOFT_INK, "right", width=96)

    def level(self, value: float) -> float:
        share = (value - self.low) / (self.high - self.low) if math.isfinite(value) else 0
        return self.box.bottom - self.box.height * share

"""Counters side by side, as they were and as they are."""

from collections.abc import Mapping

from PIL import Image

from fulda.engine.core.view import Face, Livery

from ..drawing.encode import png
from ..drawing.geometry import Point, placed
from ..drawing.lettering import Font, wrap, write, write_within
from ..drawing.page import BAND, CHART_WIDTH, MARGIN, page
from ..drawing.pen import fill
from ..drawing.style import INK, SOFT_INK
from ..specs import CounterChange, CountersSpec, Picture
from .sprites import card
from .stacks import stack_of

_ACROSS, _RADIUS, _PITCH = 2, 150, 370
_ARROW = [(-1, -0.3), (0, -0.3), (0, -0.8), (1, 0), (0, 0.8), (0, 0.3), (-1, 0.3)]


def _draw_card(image: Image.Image, at: Point, face: Face, liveries: Mapping[str, Livery]) -> None:
    sprite = card(stack_of([face], liveries), _RADIUS)
    image.paste(sprite, (round(at[0] - sprite.width / 2), round(at[1] - sprite.height / 2)), sprite)


def _name(change: CounterChange) -> str:
    face = change.after or change.before
    return face.name if face else ""


def draw_counters(spec: CountersSpec) -> list[Picture]:
    rows = -(-len(spec.changes) // _ACROSS)
    image = page(spec.title, rows * _PITCH + 16, spec.subtitle, spec.note)
    width = (CHART_WIDTH - 2 * MARGIN) / min(_ACROSS, len(spec.changes) or 1)
    for index, change in enumerate(spec.changes):
        x, y = MARGIN + width * (index % _ACROSS + 0.5), BAND + _PITCH * (index // _ACROSS) + 130
        faces = [face for face in (change.before, change.after) if face]
        for place, face in enumerate(faces):
            _draw_card(image, (x + 280 * (place - (len(faces) - 1) / 2), y), face, spec.liveries)
        if len(faces) > 1:
            fill(image, placed(_ARROW, (x + 2, y), 26), SOFT_INK)
        write_within(
            image, (x, y + 134), _name(change), Font(32, "Bold"), width - 24, INK, "centre"
        )
        for number, line in enumerate(wrap(change.text, Font(32), width - 24, 2)):
            write(
                image, (x, y + 174 + 38 * number), line, Font(32), INK, "centre", width=width - 24
            )
    told = "; ".join(f"{_name(change)}: {change.text}" for change in spec.changes)
    return [png("counters", f"{spec.title}. {told}.", image)]

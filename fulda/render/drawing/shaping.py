"""Text that needs more than Roboto: ordered by the bidirectional algorithm, shaped by HarfBuzz.

Pillow can do neither without a library of the host's, and cannot change fonts within a line.
"""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple
from unicodedata import bidirectional, category, name

import uharfbuzz as hb
from bidi import get_display
from PIL import Image, ImageChops

from . import fonts
from .fonts import CJK, EMOJI, ROBOTO, Weight
from .geometry import Point

JOINERS = "\u200c\u200d"
_ISOLATE, _END_ISOLATE = "\u2066", "\u2069"
_RIGHT_TO_LEFT = ("R", "AL")
_LANGUAGES = {"HIRAGANA": "ja", "KATAKANA": "ja", "HANGUL": "ko"}


class Run(NamedTuple):
    text: str
    """In the order typed."""
    family: str
    backwards: bool


class Glyph(NamedTuple):
    font: hb.Font
    number: int
    x: float
    y: float


class Line(NamedTuple):
    """In ems, from the left end of the baseline."""

    glyphs: list[Glyph]
    width: float


def clings(character: str) -> bool:
    """Whether it belongs to the character before it."""
    return category(character)[0] == "M" or character in JOINERS


def _split(text: str) -> Iterator[Run]:
    """Wherever the font or the direction changes."""
    key = ROBOTO, False

    def kind(character: str) -> tuple[str, bool]:
        nonlocal key
        if character in (_ISOLATE, _END_ISOLATE):
            key = ROBOTO, False
        elif not clings(character):
            key = fonts.family_of(character) or ROBOTO, bidirectional(character) in _RIGHT_TO_LEFT
        return key

    return (Run("".join(characters), *found) for found, characters in groupby(text, kind))


def runs(text: str) -> list[Run]:
    """From left to right."""
    strong = [kind for kind in map(bidirectional, text) if kind in ("L", *_RIGHT_TO_LEFT)]
    if set(strong) <= {"L"}:
        return list(_split(text))
    # An English sentence may begin with an Arabic name, so the first letter alone does not decide.
    base = "R" if strong[0] != "L" and strong.count("L") * 2 <= len(strong) else "L"
    # An emoji may be several characters, which must keep their order.
    guarded = "".join(
        _ISOLATE + run.text + _END_ISOLATE if run.family == EMOJI else run.text
        for run in _split(text)
    )
    # Each right-to-left word is turned back, since HarfBuzz joins letters in the order typed.
    return [
        run._replace(text=str(get_display(run.text, base_dir="R"))) if run.backwards else run
        for run in _split(str(get_display(guarded, base_dir=base)))
    ]


def _language(text: str) -> str:
    """A Han character's form differs by country, and only the letters beside it say which."""
    scripts = (name(character, "").partition(" ")[0] for character in text)
    return next((_LANGUAGES[each] for each in scripts if each in _LANGUAGES), "zh-Hans")


def shape(text: str, weight: Weight) -> Line:
    glyphs, x = [], 0.0
    for run in runs(text):
        font, buffer = fonts.font(run.family, weight), hb.Buffer()
        buffer.add_str(run.text)
        buffer.direction = "rtl" if run.backwards else "ltr"
        buffer.language = _language(text) if run.family == CJK else "und"
        buffer.flags = hb.BufferFlags.REMOVE_DEFAULT_IGNORABLES
        buffer.guess_segment_properties()
        hb.shape(font, buffer)
        em = font.scale[0]
        for glyph, at in zip(buffer.glyph_infos, buffer.glyph_positions or (), strict=True):
            glyphs.append(Glyph(font, glyph.codepoint, x + at.x_offset / em, at.y_offset / em))
            x += at.x_advance / em
    return Line(glyphs, x)


def draw(line: Line, size: tuple[int, int], at: Point, em: Point, halo: float) -> Image.Image:
    """A mask, with the baseline's left end `at`, and an em that many pixels wide and high."""
    raster = hb.RasterDraw()
    raster.extents = hb.RasterExtents(0, 0, *size, 0)
    for font, number, x, y in line.glyphs:
        wide, high = em[0] / font.scale[0], em[1] / font.scale[1]
        raster.transform = wide, 0, 0, -high, at[0] + x * em[0], at[1] - y * em[1]
        raster.draw_glyph(font, number)
    drawn = raster.render()
    mask = Image.frombytes("L", size, drawn.buffer, "raw", "L", drawn.extents.stride)
    if halo:
        letters, near = mask, range(-round(halo), round(halo) + 1)
        for dx, dy in ((x, y) for x in near for y in near if x * x + y * y <= (halo + 0.5) ** 2):
            mask = ImageChops.lighter(mask, ImageChops.offset(letters, dx, dy))
    return mask

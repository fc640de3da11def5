"""Text: made drawable, measured, fitted and drawn."""

import math
import threading
import unicodedata
from bisect import bisect
from functools import lru_cache
from itertools import accumulate
from typing import Literal, NamedTuple

from anyascii import anyascii
from PIL import Image, ImageDraw, ImageFont

from . import fonts, shaping
from .cache import SPRITES
from .fonts import Weight
from .geometry import Point
from .pen import trimmed
from .style import INK, Colour

Align = Literal["left", "centre", "right"]

LONGEST = 600
"""Characters; no picture has room for more in one piece."""
SQUEEZE = 0.8
"""How far text is narrowed before it is cut short."""

_CAP_HEIGHT = 0.711
_MEASURING_SIZE = 200
_STAND_INS = {"→": "›", "←": "‹", "★": "*", "✓": "+"}
_FIRST_VOWEL_SIGN = "\u0900"
# A FreeType face may be used by one thread at a time.
_FREETYPE = threading.Lock()


class Font(NamedTuple):
    size: float
    weight: Weight = ""


@lru_cache(maxsize=32)
def _face(size: int, weight: Weight) -> ImageFont.FreeTypeFont:
    # The basic layout gives the same pixels whether or not the host has libraqm.
    return ImageFont.truetype(fonts.roboto(weight), size, layout_engine=ImageFont.Layout.BASIC)


def _drawn_as(character: str) -> str:
    category = unicodedata.category(character)
    if character.isspace():
        return " "
    if category[0] == "C":
        return ""
    if fonts.has(fonts.ROBOTO, character):
        return character
    if character in _STAND_INS:
        return _STAND_INS[character]
    plain = unicodedata.normalize("NFKD", character)
    if plain.isascii():
        return plain
    if fonts.family_of(character):
        return character
    if plain != character:
        return "".join(map(_drawn_as, plain))
    return anyascii(character) if category[0] in "LNM" else "•"


def drawable(text: str) -> str:
    """One line in the glyphs that the fonts have, and the rest romanised."""
    text = text[:LONGEST]
    return text if text.isascii() and text.isprintable() else _redrawn(text)


@lru_cache(maxsize=1024)
def _redrawn(text: str) -> str:
    kept, family = [], None
    for character in unicodedata.normalize("NFC", text):
        if not shaping.clings(character):
            kept.append(drawn := _drawn_as(character))
            family = fonts.family_of(drawn[-1]) if drawn else None
        elif family and family != fonts.ROBOTO:
            if character in shaping.JOINERS or fonts.has(family, character):
                kept.append(character)
        elif character >= _FIRST_VOWEL_SIGN and character not in shaping.JOINERS:
            # A script that is romanised may write its vowels as marks. A stray accent is dropped.
            kept.append(anyascii(character))
    return "".join(kept)[:LONGEST]


def _is_plain(text: str) -> bool:
    return text.isascii() or all(fonts.family_of(each) == fonts.ROBOTO for each in text)


@lru_cache(maxsize=4096)
def _advance(character: str, size: int, weight: Weight) -> float:
    """The basic layout kerns nothing in Roboto, so a line is just its letters in a row."""
    with _FREETYPE:
        return _face(size, weight).getlength(character)


@SPRITES.keep
def _letter(character: str, size: int, weight: Weight, stroke: int) -> Image.Image:
    """Its origin is a quarter of `size` in from the left, and five quarters down."""
    mask = Image.new("L", (round(_advance(character, size, weight)) + size // 2, size * 7 // 4))
    with _FREETYPE:
        origin, face = (size // 4, size * 5 // 4), _face(size, weight)
        ImageDraw.Draw(mask).text(origin, character, 255, face, "ls", stroke_width=stroke)
    return mask


@lru_cache(maxsize=8192)
def _ems(text: str, weight: Weight) -> float:
    if not _is_plain(text):
        return shaping.shape(text, weight).width
    return sum(_advance(each, _MEASURING_SIZE, weight) for each in text) / _MEASURING_SIZE


def measure(text: str, font: Font) -> float:
    return _ems(drawable(text), font.weight) * font.size


def shorten(text: str, font: Font, width: float) -> str:
    """As much of the text as `write` can fit in `width` and keep readable."""
    text = drawable(text)
    if measure(text, font) * SQUEEZE <= width:
        return text
    room = width / SQUEEZE - measure("…", font)
    # Whole beginnings are measured, since a joined letter is narrower than it is alone.
    cuts = [count for count, character in enumerate(text) if not shaping.clings(character)]
    fitting = bisect(cuts, room, key=lambda count: measure(text[:count], font))
    return text[: cuts[max(0, fitting - 1)]].rstrip() + "…" if cuts else text


def wrap(text: str, font: Font, width: float, most: int) -> list[str]:
    """At most `most` lines, the last cut short if need be."""
    lines: list[str] = []
    for word in drawable(text).split():
        if lines and (len(lines) == most or measure(f"{lines[-1]} {word}", font) <= width):
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return [shorten(line, font, width) for line in lines]


@SPRITES.keep
def text_mask(text: str, font: Font, width: int, halo: float = 0) -> Image.Image:
    """Text stretched to `width`, with the middle of its capitals at the mask's centre."""
    # Drawn large and reduced, because hinting spaces small letters unevenly.
    large = 64 if font.size <= 34 else 128
    scale = large / font.size
    margin, height = math.ceil(font.size * 0.15 + halo), 2 * math.ceil(font.size * 0.75 + halo)
    if not _is_plain(text):
        # Arabic and the Indian scripts reach further above and below the line.
        line, height = shaping.shape(text, font.weight), height + 2 * math.ceil(font.size * 0.3)
        start = margin, height // 2 + round(font.size * _CAP_HEIGHT / 2)
        em = width / (line.width or 1), font.size
        return shaping.draw(line, (width + 2 * margin, height), start, em, halo)
    advances = [_advance(character, large, font.weight) for character in text]
    natural = max(1.0, sum(advances))
    inset = margin * natural / width
    mask = Image.new("L", (round(natural + 2 * inset), round(height * scale)))
    top = round((height // 2 + round(font.size * _CAP_HEIGHT / 2)) * scale) - large * 5 // 4
    # Letters are kept, since FreeType takes far longer to draw one than Pillow to paste it.
    for character, x in zip(text, accumulate(advances, initial=inset), strict=False):
        letter = _letter(character, large, font.weight, round(halo * scale))
        mask.paste(255, (round(x) - large // 4, top), letter)
    return trimmed(mask.resize((width + 2 * margin, height), Image.Resampling.BOX))


def write(
    image: Image.Image,
    at: Point,
    text: str,
    font: Font,
    colour: Colour = INK,
    align: Align = "left",
    *,
    width: float = math.inf,
    halo: Colour | None = None,
    angle: float = 0,
) -> float:
    """Writes one line, narrowed to `width`, level with `at`. Returns the width that it took."""
    text = drawable(text)
    if not text.strip():
        return 0
    taken = max(1, round(min(measure(text, font), width)))
    x = at[0] + {"left": taken / 2, "centre": 0, "right": -taken / 2}[align]
    layers = [(halo, max(1.5, font.size * 0.11))] if halo else []
    for ink, spread in (*layers, (colour, 0)):
        mask = text_mask(text, font, taken, spread)
        if angle:
            mask = mask.rotate(-math.degrees(angle), Image.Resampling.BICUBIC, expand=True)
        corner = math.floor(x - mask.width / 2 + 0.5), math.floor(at[1] - mask.height / 2 + 0.5)
        image.paste(ink, corner, mask)
    return taken


def write_within(
    image: Image.Image,
    at: Point,
    text: str,
    font: Font,
    width: float,
    colour: Colour = INK,
    align: Align = "left",
) -> float:
    """Like `write`, for text of any length."""
    return write(image, at, shorten(text, font, width), font, colour, align, width=width)

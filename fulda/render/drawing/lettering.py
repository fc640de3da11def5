"""Text: made drawable, measured, fitted and drawn."""

import math
import threading
import unicodedata
from functools import lru_cache
from typing import Literal, NamedTuple

import font_roboto
from anyascii import anyascii
from PIL import Image, ImageDraw, ImageFont

from .cache import SPRITES
from .geometry import Point
from .style import INK, Colour

Weight = Literal["", "Medium", "Bold", "Black", "Italic", "MediumItalic"]
Align = Literal["left", "centre", "right"]

LONGEST = 600
"""Characters; no picture has room for more in one piece."""
SQUEEZE = 0.8
"""How far text is narrowed before it is cut short."""

_CAP_HEIGHT = 0.711
_MEASURING_SIZE = 200
_STAND_INS = {"→": "›", "←": "‹", "★": "*", "✓": "+"}
_FIRST_VOWEL_SIGN = "\u0900"
_MISSING = "\uffff"
# A FreeType face may be used by one thread at a time.
_FREETYPE = threading.Lock()


class Font(NamedTuple):
    size: float
    weight: Weight = ""


@lru_cache(maxsize=32)
def _face(size: int, weight: Weight) -> ImageFont.FreeTypeFont:
    # The basic layout gives the same pixels whether or not the host has libraqm.
    path = font_roboto.font_files[f"Roboto{weight}"]
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=4096)
def _has_glyph(character: str) -> bool:
    with _FREETYPE:
        face = _face(24, "")
        return bytes(face.getmask(character)) != bytes(face.getmask(_MISSING))


def _drawn_as(character: str) -> str:
    category = unicodedata.category(character)
    if character.isspace():
        return " "
    if category[0] == "C":
        return ""
    if category[0] == "M":
        # Indian scripts write their vowels as marks; a stray accent becomes nothing.
        return anyascii(character) if character >= _FIRST_VOWEL_SIGN else ""
    if _has_glyph(character):
        return character
    if character in _STAND_INS:
        return _STAND_INS[character]
    plain = unicodedata.normalize("NFKD", character)
    if plain != character and _has_glyph(plain[0]):
        return "".join(map(_drawn_as, plain))
    return anyascii(character) if category[0] in "LN" else "•"


def drawable(text: str) -> str:
    """One line in the glyphs that the font has: Latin, Greek, Cyrillic, and the rest romanised."""
    text = text[:LONGEST]
    if text.isascii() and text.isprintable():
        return text
    return "".join(map(_drawn_as, unicodedata.normalize("NFC", text)))[:LONGEST]


@lru_cache(maxsize=8192)
def _ems(text: str, weight: Weight) -> float:
    with _FREETYPE:
        return _face(_MEASURING_SIZE, weight).getlength(text) / _MEASURING_SIZE


def measure(text: str, font: Font) -> float:
    return _ems(drawable(text), font.weight) * font.size


def shorten(text: str, font: Font, width: float) -> str:
    """As much of the text as `write` can fit in `width` and keep readable."""
    text = drawable(text)
    if measure(text, font) * SQUEEZE <= width:
        return text
    room = width / SQUEEZE - measure("…", font)
    for count, character in enumerate(text):
        room -= measure(character, font)
        if room < 0:
            return text[:count].rstrip() + "…"
    return text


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
    large = 64 if font.size <= 26 else 128
    scale = large / font.size
    margin, height = math.ceil(font.size * 0.15 + halo), 2 * math.ceil(font.size * 0.75 + halo)
    with _FREETYPE:
        face = _face(large, font.weight)
        natural = max(1.0, face.getlength(text))
        inset = margin * natural / width
        mask = Image.new("L", (round(natural + 2 * inset), round(height * scale)))
        baseline = (height // 2 + round(font.size * _CAP_HEIGHT / 2)) * scale
        ImageDraw.Draw(mask).text(
            (inset, baseline), text, 255, face, "ls", stroke_width=halo * scale
        )
    return mask.resize((width + 2 * margin, height), Image.Resampling.BOX)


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

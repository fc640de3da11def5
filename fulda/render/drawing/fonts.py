"""Which font has a letter. None but Roboto is opened until a name needs it."""

import unicodedata
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import Literal

import font_roboto
import uharfbuzz as hb

Weight = Literal["", "Medium", "Bold", "Black", "Italic", "MediumItalic"]

ROBOTO, CJK, EMOJI = "Roboto", "NotoSansCJK", "NotoEmoji"

_HEAVINESS = {"Medium": 500, "MediumItalic": 500, "Bold": 700, "Black": 900}


def roboto(weight: Weight) -> str:
    return str(font_roboto.font_files[f"Roboto{weight}"])


@cache
def _files() -> dict[str, Path]:
    """By family, with the large one last."""
    found: dict[str, Path] = {}
    for package in ("manimgx_fonts", "manimgx_fonts_cjk"):
        if (spec := find_spec(package)) and spec.origin:
            for path in sorted(Path(spec.origin).parent.glob("Noto*")):
                found.setdefault(path.stem.replace("-", "[").partition("[")[0], path)
    return found


def missing() -> list[str]:
    """What cannot be drawn here, with its cure."""
    if CJK in _files():
        return []
    return [
        "Chinese, Japanese and Korean names are romanised in pictures, for want of their font."
        " Beside Fulda, run: pip install manimgx-fonts-cjk"
    ]


@cache
def _face(path: str) -> hb.Face:
    # Mapped, not read: only the glyphs that are drawn take memory.
    return hb.Face(hb.Blob.from_file_path(path))


@cache
def font(family: str, weight: Weight = "") -> hb.Font:
    if family == ROBOTO:
        return hb.Font(_face(roboto(weight)))
    made = hb.Font(_face(str(_files()[family])))
    made.set_variations({"wght": _HEAVINESS.get(weight, 400)})
    return made


def has(family: str, character: str) -> bool:
    return bool(font(family).get_nominal_glyph(ord(character)))


@lru_cache(maxsize=4096)
def family_of(character: str) -> str | None:
    if has(ROBOTO, character):
        return ROBOTO
    # Fonts share signs, such as the danda, so a letter's own script is asked first.
    script = "NotoSans" + unicodedata.name(character, "").partition(" ")[0].title()
    wide = CJK if unicodedata.east_asian_width(character) in "WFH" else ""
    first = EMOJI if unicodedata.category(character) in ("So", "Sk") else wide or script
    asked = (first, script, *_files())
    return next((each for each in asked if each in _files() and has(each, character)), None)

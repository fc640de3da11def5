"""A unit's states, each a small marker of its own colour and sign, laid on the counter's edge."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from PIL import Image

from ..drawing.cache import SPRITES
from ..drawing.geometry import Box, Line, arc, rounded
from ..drawing.lettering import Font, write
from ..drawing.pen import SpritePen
from ..drawing.style import AMBER, INK, WHITE, Colour


class State(NamedTuple):
    meaning: str
    """For a view that does not give the game's own words."""
    ground: Colour
    ink: Colour
    solids: tuple[Line, ...] = ()
    lines: tuple[Line, ...] = ()
    """Signs are drawn in a square from -1 to 1."""
    letters: str = ""
    struck: bool = False


_YELLOW, _ORANGE, _CRIMSON = (255, 224, 70), (255, 150, 40), (170, 16, 40)
_GREEN, _BLUE, _PURPLE = (20, 122, 70), (20, 110, 190), (108, 52, 160)
_SKY, _SAND, _SLATE = (176, 226, 244), (226, 206, 160), (96, 106, 116)


def _ring(x: float, y: float, radius: float, start: float = 0, end: float = 360) -> Line:
    return arc(Box.about((x, y), 2 * radius, 2 * radius), start, end, 20)


def _mirrored(half: Line) -> Line:
    return [*half, *((-x, y) for x, y in reversed(half))]


_DROP = [(0, -0.78), *_ring(0, 0.26, 0.48, -30, 210)]
_SHELL = _mirrored([(0, -0.8), (0.22, -0.55), (0.32, -0.2), (0.32, 0.74)])
_BOLT = [(-0.2, -0.76), (-0.8, 0.14), (-0.5, 0.14), (-0.62, 0.76), (-0.04, -0.18), (-0.36, -0.18)]
_FLAG = [(-0.45, -0.7), (0.7, -0.7), (0.7, 0.1), (-0.45, 0.1)]
_MOON = [*_ring(0, 0, 0.72, 40, 280), *_ring(0.34, -0.2, 0.56, 250, 70)]
_PLANE = _mirrored([(0, -0.8), (0.16, -0.2), (0.8, 0.3), (0.16, 0.24), (0.12, 0.5), (0.36, 0.76)])
_BUST = (_ring(-0.36, -0.34, 0.28), _ring(-0.36, 0.66, 0.5, 180, 360))
_MINUS = [(0.2, -0.1), (0.72, -0.1)]
_ANCHOR = ([(0, -0.66), (0, 0.64)], [(-0.3, -0.36), (0.3, -0.36)], _ring(0, 0.04, 0.6, 10, 170))
_FLIGHT = tuple([(x + 0.42, -0.55), (x, 0), (x + 0.42, 0.55)] for x in (-0.56, 0.08))
_MAST = ([(0, 0), (0, 0.7)], _ring(0, -0.14, 0.56, -50, 50), _ring(0, -0.14, 0.56, 130, 230))
_COLUMN = tuple(rounded(Box.about((0, y), 0.6, 0.38), 0.05, 1) for y in (-0.56, 0, 0.56))
_CRATE = rounded(Box(-0.56, -0.5, 0.56, 0.5), 0.02, 1)

STATES = {
    "ROUT": State("routed", _CRIMSON, WHITE, lines=_FLIGHT),
    "ISO": State("isolated", INK, WHITE, (_ring(0, 0, 0.24),), (_ring(0, 0, 0.62),)),
    "OOS": State("out of supply", _ORANGE, INK, (_CRATE,), struck=True),
    "OOC": State("out of contact", _SLATE, WHITE, letters="?"),
    "NF": State("no fuel", _CRIMSON, WHITE, (_DROP,), struck=True),
    "NA": State("no ammunition", INK, _ORANGE, (_SHELL,), struck=True),
    "DIS": State("disrupted", _YELLOW, INK, letters="D"),
    "D": State("disruptions", _YELLOW, INK, letters="D"),
    "EW": State("jammed, by so many EW points", _PURPLE, WHITE, (_BOLT,)),
    "RAD": State("radio out", _PURPLE, WHITE, (_ring(0, -0.14, 0.24),), _MAST),
    "INT": State("interdicted", _SKY, INK, (_PLANE,)),
    "LM": State("low morale", _SLATE, WHITE, (_FLAG,), ([(-0.5, -0.66), (-0.5, 0.7)],)),
    "LF": State("low fuel", _ORANGE, INK, (_DROP,)),
    "LA": State("low ammunition", _SAND, INK, (_SHELL,)),
    "SEA": State("landing", _BLUE, WHITE, lines=_ANCHOR),
    "NT": State("night battle", (24, 36, 96), _YELLOW, (_MOON,)),
    "COL": State("in column", WHITE, INK, _COLUMN),
    "PL": State("poor leader", (244, 190, 200), INK, _BUST, (_MINUS,)),
    "GL": State("great leader", _GREEN, WHITE, _BUST, (_MINUS, [(0.46, -0.36), (0.46, 0.16)])),
    "ART": State("artillery losses", WHITE, _CRIMSON, (_ring(-0.52, 0, 0.28),)),
}
"""By badge, the gravest first."""

_RANKS = {code: rank for rank, code in enumerate(STATES)}
_GRADED = re.compile(r"(D|EW|ART)-?(\d+|½|×)")


def graded(badge: str) -> tuple[str, str]:
    """A badge's state, and its figure if it comes by degrees: `D2` is two disruptions."""
    found = _GRADED.fullmatch(badge)
    return (found[1], found[2]) if found else (badge, "")


def state_of(badge: str) -> State:
    """A badge of some other title is shown by its letters."""
    return STATES.get(graded(badge)[0]) or State(badge, AMBER, INK, letters=badge)


def gravest_first(badges: Iterable[str]) -> list[str]:
    ranked = sorted(set(badges), reverse=True)
    return sorted(ranked, key=lambda badge: _RANKS.get(graded(badge)[0], len(_RANKS)))


@SPRITES.keep
def chit(badge: str, size: int) -> Image.Image:
    state, figure, unit = state_of(badge), graded(badge)[1], size / 2
    pen, square = SpritePen(size + 2, unit), Box(-1, -1, 1, 1)
    pen.fill(rounded(square, 0.24), WHITE if state.ink != INK and sum(state.ground) < 500 else INK)
    pen.fill(rounded(square.grown(-max(0.1, 0.9 / unit)), 0.16), state.ground)
    for solid in state.solids:
        pen.fill(solid, state.ink)
    for line in state.lines:
        pen.line(line, 0.22, state.ink)
    if state.struck:
        for width, colour in ((0.44, state.ground), (0.18, state.ink)):
            pen.line([(-0.62, 0.62), (0.62, -0.62)], width, colour)
    image, middle = pen.finished(), unit + 1
    x, room = (middle + unit * 0.36, unit * 0.9) if state.solids else (middle, unit * 1.6)
    font = Font(size * 0.8, "Black")
    write(image, (x, middle), state.letters + figure, font, state.ink, "centre", width=room)
    return image

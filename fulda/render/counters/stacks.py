"""What a counter or a stack shows, and how much of it fits at each scale."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from fulda.engine.core.sides import Side
from fulda.engine.core.view import Face, Livery

from ..drawing.style import SIDE, WHITE, Colour, colour_of, mix

FULL, BRIEF, SIGN = 52, 28, 13
"""The least hex radius in pixels for a whole card, for a handle and strength, and for a symbol."""

_SPENT: Colour = (222, 220, 214)
_SPENT_INK: Colour = (70, 76, 82)


class Unit(NamedTuple):
    """What a counter shows of a face; hashable, to key its sprite."""

    handle: str
    symbol: str
    size: str
    factors: str
    fill: Colour
    ink: Colour
    reduced: bool = False
    acted: bool = False
    badges: tuple[str, ...] = ()
    cover: int = 0
    quality: int = 0
    kit: tuple[tuple[str, str], ...] = ()


class Stack(NamedTuple):
    side: Side | None
    """None for neutrals."""
    units: tuple[Unit, ...]
    total: str


def party(face: Face) -> Side | None:
    return None if face.neutral else face.side


def stack_of(faces: Sequence[Face], liveries: Mapping[str, Livery]) -> Stack:
    """The strongest unit that has yet to act goes on top."""
    ordered = sorted(faces, key=lambda face: (face.acted, -face.attack - face.defence, face.handle))
    total = f"{sum(face.attack for face in faces)}-{sum(face.defence for face in faces)}"
    if faces[0].one_figure:
        total = total.partition("-")[0] if total != "0-0" else faces[0].factors.partition(" ")[0]
    if any("?" in face.factors for face in faces):
        total = "?" if total == "0-0" else f"{total}?"
    return Stack(party(faces[0]), tuple(_unit(face, liveries) for face in ordered), total)


def faded(colour: Colour) -> Colour:
    """Of a unit that has acted."""
    return mix(colour, _SPENT, 0.72)


def _unit(face: Face, liveries: Mapping[str, Livery]) -> Unit:
    ground, ink = SIDE[face.side], WHITE
    if livery := liveries.get(face.livery):
        ground, ink = colour_of(livery.fill, ground), colour_of(livery.ink, ink)
    if face.acted:
        ground, ink = faded(ground), _SPENT_INK
    states = face.reduced, face.acted, tuple(face.badges), face.cover, face.quality
    kit = tuple(face.kit)
    return Unit(face.handle, face.symbol, face.size, face.factors, ground, ink, *states, kit)

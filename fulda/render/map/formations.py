"""What the armies look like from afar: formations, where they stand and how strong they are."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from fulda.engine.core.board import Hex
from fulda.engine.core.sides import Side
from fulda.engine.core.view import Face

from ..drawing.geometry import Point

_DETACHED = 9
"""Hex radii from the rest, beyond which a unit is counted apart from its formation."""


class Body(NamedTuple):
    """The units of one formation that stand together."""

    side: Side
    name: str
    heart: Hex
    """Of the member nearest to all the others, since their middle may be far from any."""
    faces: tuple[Face, ...]

    @property
    def strength(self) -> int:
        return sum(face.attack for face in self.faces)

    @property
    def figure(self) -> str:
        """Its strength, as far as the viewer knows it."""
        doubt = "?" if any("?" in face.factors for face in self.faces) else ""
        return f"{self.strength or ('' if doubt else 0)}{doubt}"


def bodies(faces: Iterable[Face], centres: Mapping[Hex, Point]) -> list[Body]:
    """The strongest first. Neutrals are left out."""
    formations: defaultdict[tuple[Side, str], list[Face]] = defaultdict(list)
    for face in faces:
        if face.hex in centres and not face.neutral:
            formations[face.side, face.formation].append(face)
    found = []
    for (side, name), left in formations.items():
        while left:
            points = [centres[face.hex] for face in left]
            sums = [sum(math.dist(a, b) for b in points) for a in points]
            heart = left[sums.index(min(sums))].hex
            near = [math.dist(point, centres[heart]) <= _DETACHED for point in points]
            own = tuple(face for face, close in zip(left, near, strict=True) if close)
            left = [face for face, close in zip(left, near, strict=True) if not close]
            found.append(Body(side, name or (own[0].handle if len(own) == 1 else ""), heart, own))
    return sorted(found, key=lambda body: (-body.strength, -len(body.faces), body.name, body.heart))

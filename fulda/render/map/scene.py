"""A map being drawn: its picture, and the room that is already taken."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import product
from typing import NamedTuple

from PIL import Image

from fulda.engine.core.board import Hex
from fulda.engine.core.sides import SIDES, Side
from fulda.engine.core.view import Face, View

from ..counters.sprites import card, footprint, state_boxes
from ..counters.stacks import Stack, party, stack_of
from ..drawing.geometry import Box, Point, between
from ..drawing.pen import stamp
from ..specs import Footing
from . import grid
from .frame import Frame
from .front import Front
from .lattice import lattices
from .terrain import terrain

POINTED_CARD = 0.93
"""Rows of pointed hexes interlock, which leaves a card less height."""

_BUCKET = 160
_SHARES = (0.86, 0.68, 0.5, 0.34)
"""Of its size, at which a card is drawn in a hex that the picture's edge cuts."""


class Room:
    """Remembers what has been drawn, so that lettering can keep off it."""

    def __init__(self, bounds: Box) -> None:
        self.bounds = bounds
        self._taken: defaultdict[tuple[int, int], list[tuple[Box, float]]] = defaultdict(list)
        self._solid: defaultdict[tuple[int, int], list[Box]] = defaultdict(list)

    @staticmethod
    def _buckets(box: Box) -> Iterator[tuple[int, int]]:
        left, top, right, bottom = box
        across = range(int(left // _BUCKET), int(right // _BUCKET) + 1)
        return product(across, range(int(top // _BUCKET), int(bottom // _BUCKET) + 1))

    def take(self, box: Box, worth: float = 1) -> None:
        """`worth` is how much it matters that the box stays clear. At 1, nothing may cover it."""
        for bucket in self._buckets(box):
            self._taken[bucket].append((box, worth))
            if worth >= 1:
                self._solid[bucket].append(box)

    def covered(self, box: Box) -> bool:
        for bucket in self._buckets(box):
            if any(map(box.meets, self._solid.get(bucket, ()))):
                return True
        return False

    def clear(self, box: Box) -> bool:
        return self.bounds.holds(box[:2]) and self.bounds.holds(box[2:]) and not self.covered(box)

    def crowding(self, box: Box) -> float:
        """The share of a box that is taken, weighed by worth."""
        near = (e for b in self._buckets(box) for e in self._taken.get(b, ()) if box.meets(e[0]))
        taken = sum(box.overlap(other) * worth for other, worth in dict.fromkeys(near))
        return taken / (box.width * box.height)

    def find(
        self, spots: Iterable[Point], width: float, height: float, tolerance: float = 0.02
    ) -> Box | None:
        """The first empty spot, or else the least crowded clear one within the tolerance."""
        best = None
        for spot in spots:
            box = Box.about(spot, width, height)
            if self.clear(box) and (crowding := self.crowding(box)) < tolerance:
                best, tolerance = box, crowding
                if crowding < 1e-6:
                    break
        return best


class Item(NamedTuple):
    """Something that has been given room."""

    kind: str
    box: Box
    hex: Hex = ""
    """What it belongs to."""


class Card(NamedTuple):
    stack: Stack
    radius: int
    centre: Point


class Scene:
    """`afar` is the size of the lettering, from 1 on a whole page, for a map that has no counters.

    A `piece` brings its own ground, and goes on in its neighbours, so its edge may cut a counter.
    """

    def __init__(
        self,
        frame: Frame,
        view: View,
        before: Footing | None = None,
        *,
        afar: float = 0,
        piece: Image.Image | None = None,
    ) -> None:
        self.frame = frame
        self.view = view
        self.geography = frame.geography
        self.radius = frame.radius
        self.afar, self.scale = bool(afar), afar or 1
        self.pieced = piece is not None
        self.image = piece or terrain(frame, view.homelands)
        lattice = lattices(self.geography.board)[self.geography.key[1]]
        # Pieces trace the whole front, or its teeth would not match at their seams.
        in_sight = 0 if afar or self.pieced else lattice.area(frame.hexes)
        self.front = Front(lattice, view, before, in_sight)
        self.room = Room(frame.box)
        self.pips = Room(frame.box)
        """From afar: a badge or a number may stand on these, but not a name or a flag."""
        self.items: list[Item] = []
        self.shown: set[str] = set()
        """The parts of the front that have been drawn, for the key."""
        self.card_radius = round(frame.radius * (POINTED_CARD if frame.geography.pointed else 1))
        self.stacks: dict[Hex, list[Face]] = {}
        self.cards: dict[Hex, Box] = {}
        self._cards: dict[Hex, list[Card]] = {}
        for face in view.faces:
            if frame.shows(face.hex) if afar else face.hex in frame.hexes:
                self.stacks.setdefault(face.hex, []).append(face)
        if not afar:
            for label in list(self.stacks):
                self._place(label)

    def take(self, kind: str, box: Box, worth: float = 1, label: Hex = "") -> None:
        self.room.take(box, worth)
        self.items.append(Item(kind, box, label))

    def claim(
        self,
        kind: str,
        spots: Iterable[Point],
        size: tuple[float, float],
        tolerance: float = 0.02,
        label: Hex = "",
    ) -> Box | None:
        if box := self.room.find(spots, *size, tolerance):
            self.take(kind, box, label=label)
        return box

    def size(self, share: float, least: float) -> float:
        """A share of the hex radius, but no fewer pixels than can be seen."""
        return max(self.radius * share, least)

    def rim(self, label: Hex, toward: Point) -> Point:
        """Where a line from a point ends, so as to touch what is in a hex and not cross it."""
        centre = self.frame.centre(label)
        reach = 18 * self.scale if self.afar else self.radius * 0.85
        return between(centre, toward, min(1, reach / max(1, math.dist(centre, toward))))

    def holder(self, pixel: Point) -> Side | None:
        """Whose side of the front a point of the picture is on."""
        point = (
            (pixel[0] + self.frame.left) / self.radius,
            (pixel[1] + self.frame.top) / self.radius,
        )
        at = grid.hex_at(point, self.geography.pointed)
        bit = self.front.lattice.bit(at) if at in self.geography.label else 0
        return next((side for side in SIDES if self.front.now.of(side) & bit), None)

    def _place(self, label: Hex) -> None:
        """At the picture's edge a card shrinks into what shows of its hex, if enough does."""
        faces, centre = self.stacks[label], self.frame.hexes[label]
        cards = self._laid(faces, self.card_radius, centre)
        whole, bounds = _joined(cards), self.frame.box
        if not self.pieced and bounds.joined(whole) != bounds:
            top = min(whole.top, centre[1] - self.radius * 0.8 * (centre[1] > bounds.bottom))
            seen = Box(
                max(whole.left, 1),
                max(top, 1),
                min(whole.right, bounds.right - 1),
                min(whole.bottom, bounds.bottom - 1),
            )
            for share in _SHARES:
                radius = max(1, round(self.card_radius * share))
                box = _joined(self._laid(faces, radius, (0, 0)))
                if box.width <= seen.width and box.height <= seen.height:
                    (x, y), (dx, dy) = seen.centre, box.centre
                    cards = self._laid(faces, radius, (x - dx, y - dy))
                    break
            else:
                del self.stacks[label]
                return
        self._cards[label] = cards
        self.cards[label] = _joined(cards, states=False)
        for each in cards:
            body, *states = _boxes(each)
            self.take("counter", body, label=label)
            for box in states:
                self.take("state", box, label=label)

    def _laid(self, faces: list[Face], radius: int, centre: Point) -> list[Card]:
        """Where the rules let enemies share a hex, their cards stand side by side."""
        sides = sorted(set(map(party, faces)), key=str)
        radius = radius if len(sides) == 1 else round(radius * 0.68)
        return [
            Card(
                stack_of([face for face in faces if party(face) == side], self.view.liveries),
                radius,
                (centre[0] + (len(sides) - 1 - 2 * index) * radius * 0.68, centre[1]),
            )
            for index, side in enumerate(sides)
        ]

    def draw_stacks(self) -> None:
        for label in sorted(self._cards, key=self.frame.hexes.__getitem__, reverse=True):
            for stack, radius, centre in self._cards[label]:
                stamp(self.image, card(stack, radius), centre)


def _boxes(laid: Card) -> list[Box]:
    """Of its body, and of the markers that stick out."""
    stack, radius, (x, y) = laid
    boxes = footprint(len(stack.units), radius), *state_boxes(stack, radius).values()
    return [Box(x + box.left, y + box.top, x + box.right, y + box.bottom) for box in boxes]


def _joined(cards: list[Card], states: bool = True) -> Box:
    boxes = [box for laid in cards for box in _boxes(laid)[: None if states else 1]]
    return Box.of(corner for box in boxes for corner in (box[:2], box[2:]))

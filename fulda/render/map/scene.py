"""A map being drawn: its picture, and the room that is already taken."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from PIL import Image

from fulda.engine.core.board import Hex
from fulda.engine.core.view import Face, View

from ..counters.sprites import card, footprint
from ..counters.stacks import party, stack_of
from ..drawing.geometry import Box, Point
from ..drawing.pen import stamp
from .frame import Frame
from .terrain import terrain

POINTED_CARD = 0.93
"""Rows of pointed hexes interlock, which leaves a card less height."""

_BUCKET = 160


class Room:
    """Remembers what has been drawn, so that lettering can keep off it."""

    def __init__(self, bounds: Box) -> None:
        self.bounds = bounds
        self._taken: defaultdict[tuple[int, int], list[tuple[Box, float]]] = defaultdict(list)

    @staticmethod
    def _buckets(box: Box) -> Iterator[tuple[int, int]]:
        for x in range(int(box.left // _BUCKET), int(box.right // _BUCKET) + 1):
            for y in range(int(box.top // _BUCKET), int(box.bottom // _BUCKET) + 1):
                yield x, y

    def take(self, box: Box, worth: float = 1) -> None:
        """`worth` is how much it matters that the box stays clear."""
        for bucket in self._buckets(box):
            self._taken[bucket].append((box, worth))

    def crowding(self, box: Box) -> float:
        """The share of a box that is taken; what is off the picture counts for more."""
        near = dict.fromkeys(e for b in self._buckets(box) for e in self._taken.get(b, ()))
        size = box.width * box.height
        covered = sum(box.overlap(other) * worth for other, worth in near)
        return (covered + 4 * (size - box.overlap(self.bounds))) / size

    def claim(
        self, spots: Iterable[Point], width: float, height: float, tolerance: float = 0.02
    ) -> Box | None:
        """Takes the first clear spot, or else the least crowded within the tolerance."""
        best = None
        for spot in spots:
            box = Box.about(spot, width, height)
            if (crowding := self.crowding(box)) < tolerance:
                best, tolerance = box, crowding
                if crowding < 1e-6:
                    break
        if best:
            self.take(best)
        return best


class Scene:
    def __init__(self, frame: Frame, view: View, ground: Image.Image | None = None) -> None:
        self.frame = frame
        self.view = view
        self.geography = frame.geography
        self.radius = frame.radius
        self.image = ground or terrain(frame, view.homelands)
        self.room = Room(frame.box)
        self.card_radius = round(frame.radius * (POINTED_CARD if frame.geography.pointed else 1))
        self.stacks: dict[Hex, list[Face]] = {}
        self.cards: dict[Hex, Box] = {}
        self.place(view.faces)

    def place(self, faces: Iterable[Face]) -> None:
        for face in faces:
            if face.hex in self.frame.hexes:
                self.stacks.setdefault(face.hex, []).append(face)
        for label, stack in self.stacks.items():
            (x, y), box = self.frame.hexes[label], footprint(len(stack), self.card_radius)
            self.cards[label] = Box(x + box.left, y + box.top, x + box.right, y + box.bottom)
            self.room.take(self.cards[label])

    def size(self, share: float, least: float) -> float:
        """A share of the hex radius, but no fewer pixels than can be seen."""
        return max(self.radius * share, least)

    def draw_stacks(self) -> None:
        for label in sorted(self.stacks, key=self.frame.hexes.__getitem__, reverse=True):
            (x, y), faces = self.frame.hexes[label], self.stacks[label]
            sides = sorted(set(map(party, faces)), key=str)
            # Where the rules let enemies share a hex, their cards stand side by side.
            radius = self.card_radius if len(sides) == 1 else round(self.card_radius * 0.68)
            for index, side in enumerate(sides):
                stack = stack_of([f for f in faces if party(f) == side], self.view.liveries)
                shift = (len(sides) - 1 - 2 * index) * radius * 0.68
                stamp(self.image, card(stack, radius), (x + shift, y))

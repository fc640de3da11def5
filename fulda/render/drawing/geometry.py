"""Plane geometry: boxes, and the smoothing and cutting of lines."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Generic, NamedTuple, TypeVar

Point = tuple[float, float]
Line = Sequence[Point]
K = TypeVar("K")


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def of(cls, points: Iterable[Point]) -> "Box":
        xs, ys = zip(*points, strict=True)
        return cls(min(xs), min(ys), max(xs), max(ys))

    @classmethod
    def about(cls, centre: Point, width: float, height: float) -> "Box":
        x, y = centre
        return cls(x - width / 2, y - height / 2, x + width / 2, y + height / 2)

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def centre(self) -> Point:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def grown(self, by: float) -> "Box":
        return Box(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def joined(self, other: "Box") -> "Box":
        return Box(
            min(self.left, other.left),
            min(self.top, other.top),
            max(self.right, other.right),
            max(self.bottom, other.bottom),
        )

    def holds(self, point: Point) -> bool:
        return self.left <= point[0] <= self.right and self.top <= point[1] <= self.bottom

    def distance(self, point: Point) -> float:
        x, y = point
        return math.hypot(
            max(self.left - x, 0, x - self.right), max(self.top - y, 0, y - self.bottom)
        )

    def meets(self, other: "Box") -> bool:
        return (
            self.left < other.right
            and other.left < self.right
            and self.top < other.bottom
            and other.top < self.bottom
        )

    def overlap(self, other: "Box") -> float:
        width = min(self.right, other.right) - max(self.left, other.left)
        height = min(self.bottom, other.bottom) - max(self.top, other.top)
        return width * height if width > 0 and height > 0 else 0


class Scatter(Generic[K]):
    """Named points, sorted so that those in a box are found without looking at the rest."""

    def __init__(self, points: Mapping[K, Point]) -> None:
        self._points = points
        self._names = sorted(points, key=points.__getitem__)

    def inside(self, box: Box) -> dict[K, Point]:
        """In columns from the left, each from the top."""
        names, point, found = self._names, self._points.__getitem__, dict[K, Point]()
        index = bisect_right(names, (box.left, math.inf), key=point)
        while index < len(names) and (x := point(names[index])[0]) < box.right:
            first = bisect_right(names, (x, box.top), index, key=point)
            index = bisect_left(names, (x, box.bottom), first, key=point)
            found.update((name, point(name)) for name in names[first:index])
            index = bisect_right(names, (x, math.inf), index, key=point)
        return found


def between(a: Point, b: Point, share: float = 0.5) -> Point:
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share


def heading(a: Point, b: Point) -> float:
    return math.atan2(b[1] - a[1], b[0] - a[0])


def placed(shape: Line, at: Point, size: float = 1, angle: float = 0) -> list[Point]:
    """A shape drawn about the origin, scaled, turned and moved."""
    cos, sin = math.cos(angle) * size, math.sin(angle) * size
    return [(at[0] + x * cos - y * sin, at[1] + x * sin + y * cos) for x, y in shape]


def smooth(line: Line, rounds: int = 3) -> list[Point]:
    """Chaikin's corner cutting. An open line keeps its ends; a closed one stays closed."""
    points = list(line)
    if len(points) < 3:
        return points
    closed = points[0] == points[-1]
    for _ in range(rounds):
        cut = [between(a, b, share) for a, b in pairwise(points) for share in (0.25, 0.75)]
        points = [*cut, cut[0]] if closed else [points[0], *cut[1:-1], points[-1]]
    return points


def length(line: Line) -> float:
    return sum(map(math.dist, line, line[1:]))


def stations(line: Line, spacing: float) -> list[Point]:
    """Points at even steps along a line, with both of its ends."""
    total = length(line)
    if not total:
        return [line[0], line[-1]]
    steps = max(1, round(total / spacing))
    points, passed = [line[0]], 0.0
    for a, b in pairwise(line):
        span = math.dist(a, b)
        while len(points) < steps and (due := len(points) * total / steps) < passed + span:
            points.append(between(a, b, (due - passed) / span))
        passed += span
    return [*points, line[-1]]


def dashes(line: Line, period: float) -> list[list[Point]]:
    points = stations(line, period / 4)
    return [points[start : start + 3] for start in range(0, len(points) - 1, 4)]


def beside(line: Line, distance: float) -> list[Point]:
    """The parallel line on the right hand, as seen on the picture."""
    last, closed = len(line) - 1, line[0] == line[-1]
    shifted = []
    for index, (x, y) in enumerate(line):
        before = line[index - 1] if index else line[-2 if closed else 0]
        after = line[index + 1] if index < last else line[1 if closed else last]
        angle = heading(before, after)
        shifted.append((x - math.sin(angle) * distance, y + math.cos(angle) * distance))
    return shifted


def pieces(line: Line, size: int) -> Iterator[Line]:
    """A long line in runs of `size` segments, each with a small bounding box."""
    for start in range(0, len(line) - 1, size):
        yield line[start : start + size + 1]


def area(loop: Line) -> float:
    """Positive for a loop that runs clockwise on the picture."""
    return sum(a[0] * b[1] - b[0] * a[1] for a, b in pairwise(loop)) / 2


def arc(box: Box, start: float = 0, end: float = 360, steps: int = 32) -> list[Point]:
    """Part of the ellipse in a box; degrees run clockwise from the right."""
    x, y = box.centre
    angles = (math.radians(start + (end - start) * step / steps) for step in range(steps + 1))
    return [(x + math.cos(a) * box.width / 2, y + math.sin(a) * box.height / 2) for a in angles]


def rounded(box: Box, radius: float, steps: int = 6) -> list[Point]:
    """A box with round corners; with one step, cut corners."""
    radius = min(radius, box.width / 2, box.height / 2)
    left, top, right, bottom = box.grown(-radius)
    corners = (((right, bottom), 0), ((left, bottom), 90), ((left, top), 180), ((right, top), 270))
    return [
        point
        for centre, start in corners
        for point in arc(Box.about(centre, 2 * radius, 2 * radius), start, start + 90, steps)
    ]


def star(points: int, inner: float) -> list[Point]:
    """Of unit radius, with a point at the top."""
    return [
        (math.sin(turn * math.pi / points) * reach, -math.cos(turn * math.pi / points) * reach)
        for turn, reach in enumerate((1.0, inner) * points)
    ]

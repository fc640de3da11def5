"""The map's lettering: hex labels and the names of places and rivers."""

import math
from collections.abc import Collection, Iterator
from functools import partial

from PIL import Image

from fulda.engine.core.board import Hex, Place

from ..counters.stacks import FULL
from ..drawing.geometry import Box, Point, between, heading, placed
from ..drawing.lettering import Font, measure, shorten, write
from ..drawing.pen import disc
from ..drawing.style import INK, PAPER, SOFT_INK, WATER_INK, Colour, mix
from .motifs import look_of
from .scene import Scene
from .signs import ENLARGED, sign_place
from .supply_sources import nations_box

_EVERY_LABEL = 36
"""The least hex radius at which every hex is labelled."""
_TOWNS = 26
"""The least hex radius at which towns are shown."""
_RANKS = ("capital", "city", "town", "water", "region")
_SETTLEMENTS = _RANKS[:3]
_REGION_INK: Colour = (122, 106, 78)


def _label_font(scene: Scene) -> Font:
    return Font(min(scene.size(0.235, 13), 32), "Medium")


def _label_spot(scene: Scene, label: Hex) -> Point:
    x, y = scene.frame.hexes[label]
    rise = 0.68 if scene.geography.pointed else 0.72
    return x, y - scene.radius * (rise if scene.radius >= _EVERY_LABEL else 0)


class Names:
    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        near = sorted(
            (p for p in scene.geography.board.places if scene.frame.hexes.keys() & p.hexes),
            key=lambda place: (_RANKS.index(place.kind), -len(place.hexes)),
        )
        self.places = [place for place in near if any(map(scene.frame.shows, place.hexes))]
        # A stack leaves no room in its hex, so there the name shares the label's line.
        self.headed = {
            place.hexes[0]: place
            for place in reversed(near)
            if place.kind in _SETTLEMENTS
            and scene.card_radius >= FULL
            and len(scene.stacks.get(place.hexes[0], ())) > (0 if scene.geography.pointed else 1)
        }
        if scene.radius >= _EVERY_LABEL:
            font = _label_font(scene)
            for label in scene.frame.hexes:
                width = (
                    scene.radius * 1.6 if label in self.headed else font.size * len(label) * 0.58
                )
                box = Box.about(_label_spot(scene, label), width, font.size * 0.75)
                scene.room.take(box, 1 if label in scene.stacks else 0.4)
        if scene.geography.layered:
            self._keep_sites_clear()
        if scene.geography.pointed and scene.radius >= _TOWNS:
            # Along a row, a name beside its own dot would lie on the next and seem to name it.
            for label in sorted(scene.frame.hexes.keys() & scene.geography.board.settlement.keys()):
                scene.room.take(Box.about(scene.frame.hexes[label], scene.radius, 4), 1)

    def _keep_sites_clear(self) -> None:
        scene, radius = self.scene, self.scene.radius
        for label, (x, y) in scene.frame.hexes.items():
            if label in scene.geography.sources:
                tag = nations_box(radius)
                scene.room.take(Box.about((x, y + tag.centre[1]), tag.width, tag.height), 1)
            for feature in sorted(scene.geography.cells[label].features & set(ENLARGED)):
                (dx, dy), size = sign_place(feature, radius)
                side = size * radius * 1.6
                scene.room.take(Box.about((x + dx * radius, y + dy * radius), side, side), 1)

    def draw_dots(self, contested: Collection[Hex]) -> None:
        scene = self.scene
        for place in self.places:
            at = scene.frame.hexes.get(place.hexes[0])
            if not at or place.kind not in _SETTLEMENTS or place.hexes[0] in scene.stacks:
                continue
            if place.hexes[0] in contested or (place.kind == "town" and scene.radius < _TOWNS):
                continue
            radius = scene.size(0.075, 3)
            if place.kind == "capital":
                for share, colour in ((2.2, PAPER), (1.8, INK), (1.3, PAPER), (0.8, INK)):
                    disc(scene.image, at, radius * share, colour)
            elif not self._built_up(place.hexes[0]):
                disc(scene.image, at, radius * 1.4, PAPER)
                disc(scene.image, at, radius, INK)

    def draw_hex_labels(self) -> None:
        scene, font = self.scene, _label_font(self.scene)
        for label in scene.frame.hexes:
            at, tint = _label_spot(scene, label), look_of(scene.geography.ground[label]).tint
            if label in self.headed:
                self._draw_heading(label, at, font)
            elif scene.radius < _EVERY_LABEL:
                q, r = scene.geography.axial[label]
                on_lattice = q % 6 == 0 and (r + q // 2) % 4 == 0
                if on_lattice and scene.room.claim([at], measure(label, font), font.size):
                    write(scene.image, at, label, font, SOFT_INK, "centre", halo=tint)
            elif label in scene.stacks:
                write(scene.image, at, label, font, INK, "centre", halo=PAPER)
            else:
                _write_label(scene.image, at, label, font, tint, self._parting(label))

    def _parting(self, label: Hex) -> float:
        """The room that a label such as 23.37 leaves at its point, for a road that runs north."""
        board = self.scene.geography.board
        north = board.step(label, 0) if "." in label else None
        crossed = north and not board.between(label, north).isdisjoint(("road", "autobahn"))
        return self.scene.radius * 0.1 if crossed else 0

    def _draw_heading(self, label: Hex, at: Point, font: Font) -> None:
        image, bold, room = self.scene.image, Font(font.size, "Black"), self.scene.radius * 1.62
        name = shorten(self.headed[label].name, bold, room * 0.72)
        number, words = measure(f"{label} ", font), measure(name, bold)
        squeeze = min(1, room / (number + words))
        left = at[0] - (number + words) * squeeze / 2
        write(image, (left, at[1]), f"{label} ", font, width=number * squeeze, halo=PAPER)
        write(
            image, (left + number * squeeze, at[1]), name, bold, width=words * squeeze, halo=PAPER
        )

    def draw_places(self) -> None:
        for place in self.places:
            if place.kind not in _SETTLEMENTS:
                self._draw_area(place)
            elif self.headed.get(place.hexes[0]) is not place:
                self._draw_settlement(place)
        self._draw_flanks()

    def _draw_flanks(self) -> None:
        """Names the region on each side of a boundary."""
        scene = self.scene
        font, window = Font(scene.size(0.3, 24), "Black"), scene.frame.window.grown(-1)
        for kind, _, flanks in scene.geography.boundaries:
            for text, centres in flanks.items():
                seen = sorted(filter(window.holds, centres), key=partial(math.dist, window.centre))
                spots = map(scene.frame.pixel, seen[:60])
                if box := scene.room.claim(spots, measure(text, font), font.size * 0.8, 0.04):
                    write(scene.image, box.centre, text, font, kind.colour, "centre", halo=PAPER)

    def _draw_settlement(self, place: Place) -> None:
        scene = self.scene
        if place.kind == "town" and scene.radius < _TOWNS:
            return
        font = {
            "capital": Font(scene.size(0.32, 27), "Black"),
            "city": Font(scene.size(0.29, 25 if len(place.hexes) > 1 else 18), "Bold"),
            "town": Font(scene.size(0.25, 16), "Medium"),
        }[place.kind]
        text = shorten(place.name.upper() if place.kind == "capital" else place.name, font, 480)
        width, height = measure(text, font), font.size * 0.8
        if scene.card_radius >= FULL:
            width = max(min(width, scene.radius * 1.6), width * 0.8)
        spots = (
            s for h in place.hexes if scene.frame.shows(h) for s in self._near(h, width, height)
        )
        # On a small scale the lesser cities give way, or a conurbation is all lettering.
        minor = scene.radius < _TOWNS and place.kind == "city" and len(place.hexes) == 1
        margin = 2 if scene.card_radius >= FULL else 6
        if minor and self._hemmed_in(place.hexes[0]):
            return
        if box := scene.room.claim(spots, width + margin, height + margin - 2, 0.04):
            write(scene.image, box.centre, text, font, INK, "centre", width=width, halo=PAPER)

    def _built_up(self, label: Hex) -> bool:
        geography = self.scene.geography
        return (
            "city" in geography.ground[label]
            or "town" in geography.terrains[label]
            or label in geography.board.with_feature("minor-city")
        )

    def _hemmed_in(self, label: Hex) -> bool:
        geography = self.scene.geography
        return sum("city" in geography.ground[h] for h in geography.board.neighbours[label]) > 2

    def _near(self, label: Hex, width: float, height: float) -> Iterator[Point]:
        x, y = self.scene.frame.hexes[label]
        size = self.scene.radius * (0.7 if self._built_up(label) else 0.34)
        box = self.scene.cards.get(label) or Box.about((x, y), size, size)
        gap = self.scene.size(0.05, 4)
        left, right = box.left - gap - width / 2, box.right + gap + width / 2
        above, below = box.top - gap - height / 2, box.bottom + gap + height / 2
        if self.scene.geography.pointed and label not in self.scene.cards:
            # The next row's labels leave no room below, and beside it lies another hex's centre.
            yield x, y + self.scene.radius * 0.46
        yield from ((x, below), (x, above), (right, y), (left, y))
        for level in (below, above, y + height, y - height):
            yield from (
                (x + width / 3, level),
                (x - width / 3, level),
                (right, level),
                (left, level),
            )

    def _draw_area(self, place: Place) -> None:
        scene = self.scene
        water = place.kind == "water"
        font = Font(scene.size(0.28 if water else 0.23, 22 if water else 16), "MediumItalic")
        text = shorten(place.name if water else " ".join(place.name.upper()), font, 600)
        centres = [scene.frame.hexes[label] for label in place.hexes if scene.frame.shows(label)]
        middle = Box.of(centres).centre
        centres.sort(key=lambda centre: math.dist(centre, middle))
        spots = [(x, y + dy * scene.radius) for x, y in centres[:12] for dy in (0, 0.45, -0.35)]
        if box := scene.room.claim(spots, measure(text, font) + font.size, font.size, 0.01):
            ink, halo = (WATER_INK, None) if water else (_REGION_INK, look_of("clear").tint)
            write(scene.image, box.centre, text, font, ink, "centre", halo=halo)

    def draw_rivers(self) -> None:
        scene = self.scene
        font, window = Font(scene.size(0.23, 16), "MediumItalic"), scene.frame.window.grown(-0.5)
        for name, edges in scene.geography.named_waters.items():
            seen = [edge for edge in edges if window.holds(edge[0])]
            if len(seen) < (2 if scene.radius >= FULL else 8):
                continue
            text = shorten(name, font, 300)
            width, middle = measure(text, font), len(seen) // 2
            for a, b in (seen[middle:] + seen[:middle])[:24]:
                a, b = sorted((scene.frame.pixel(a), scene.frame.pixel(b)))
                angle = heading(a, b) if width < scene.radius * 1.3 else 0
                if not angle and abs(a[1] - b[1]) > abs(a[0] - b[0]):
                    continue
                gap = font.size * 0.55 + scene.radius * 0.09
                spots = placed([(0, -gap), (0, gap)], between(a, b), 1, angle)
                size = Box.of(placed([(0, 0), (width, 0)], (0, 0), 1, angle)).grown(font.size * 0.4)
                if box := scene.room.claim(spots, size.width, size.height):
                    at = box.centre
                    write(scene.image, at, text, font, WATER_INK, "centre", halo=PAPER, angle=angle)
                    break


def _write_label(
    image: Image.Image, at: Point, label: Hex, font: Font, tint: Colour, parting: float
) -> None:
    """As a column and a row, since a map has a hundred of those and thousands of labels."""
    column, row, ink = label[:-2], label[-2:], mix(tint, INK, 0.6)
    joint = round(at[0] + measure(column, font) - measure(label, font) / 2)
    if parting:
        column, joint = column.rstrip("."), round(at[0])
    write(image, (joint - round(parting), at[1]), column, font, ink, "right", halo=tint)
    write(image, (joint + round(parting), at[1]), row, font, ink, halo=tint)

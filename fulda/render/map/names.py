"""The map's lettering: hex labels and the names of places and rivers."""

import math
from bisect import bisect
from collections.abc import Collection, Iterator
from functools import partial

from PIL import Image

from fulda.engine.core.board import Hex, Place

from ..counters.stacks import FULL
from ..drawing.geometry import Box, Point, between, heading, placed
from ..drawing.lettering import Font, measure, shorten, write
from ..drawing.pen import disc
from ..drawing.style import INK, PAPER, SOFT_INK, WATER_INK, Colour, mix
from .markers import goal_radius
from .marks import BURST
from .motifs import look_of
from .scene import Item, Scene
from .signs import ENLARGED, sign_place
from .supply_sources import nations_box

_EVERY_LABEL = 36
"""The least hex radius at which every hex is labelled."""
_TOWNS = 26
"""The least hex radius at which towns are shown."""
_TOWNS_AFAR = 45
_FURTHEST = 44
"""Pixels from a place to its name, from afar."""
_RANKS = ("capital", "city", "town", "water", "region")
_SETTLEMENTS = _RANKS[:3]
_REGION_INK: Colour = (122, 106, 78)


def _label_font(scene: Scene) -> Font:
    return Font(min(scene.size(0.235, 13), 32), "Medium")


def _label_spot(scene: Scene, label: Hex) -> Point:
    x, y = scene.frame.hexes[label]
    rise = 0.68 if scene.geography.pointed else 0.72
    return x, y - scene.radius * rise


class Names:
    def __init__(self, scene: Scene) -> None:
        self.scene, in_sight = scene, scene.frame.hexes.keys()
        near = sorted(
            (p for p in scene.geography.board.places if not in_sight.isdisjoint(p.hexes)),
            key=lambda place: (_RANKS.index(place.kind), -len(place.hexes)),
        )
        self.places = [place for place in near if any(map(scene.frame.shows, place.hexes))]
        self._towns = scene.radius >= (_TOWNS_AFAR if scene.afar else _TOWNS)
        self._numbered = scene.radius >= _EVERY_LABEL and not scene.afar
        sites = [
            (scene.frame.hexes[label], place)
            for place in near
            if place.kind in _SETTLEMENTS[: 3 if self._towns else 2]
            for label in place.hexes
            if label in scene.frame.hexes
        ]
        self._sites = sorted(sites, key=lambda site: site[0][1])
        self._levels = [y for (_, y), _ in self._sites]
        self._named: set[Place] = set()
        self._contested: Collection[Hex] = ()
        self.goals: Collection[Hex] = ()
        # A stack leaves no room in its hex, so there the name shares the label's line.
        self.headed = {
            place.hexes[0]: place
            for place in reversed(near)
            if place.kind in _SETTLEMENTS
            and scene.card_radius >= FULL
            and not scene.afar
            and len(scene.stacks.get(place.hexes[0], ())) > (0 if scene.geography.pointed else 1)
        }
        if self._numbered:
            for label in scene.frame.hexes:
                # An empty hex's number gives way to a name, and a stack's to nothing but a battle.
                scene.room.take(self._label_box(label), 0.99 if label in scene.stacks else 0.1)
        if scene.geography.layered and not scene.afar:
            self._keep_sites_clear()

    def _label_box(self, label: Hex, headed: bool = True) -> Box:
        scene, font = self.scene, _label_font(self.scene)
        width = font.size * len(label) * 0.58
        wide = headed and label in self.headed
        x, y = _label_spot(scene, label)
        height = font.size * 0.72
        if card := scene.cards.get(label):
            y = min(y, card.top - height / 2 - 1)
        return Box.about((x, y), scene.radius * 1.3 if wide else width, height)

    def _keep_sites_clear(self) -> None:
        scene, radius = self.scene, self.scene.radius
        for label, (x, y) in scene.frame.hexes.items():
            if label in scene.geography.sources:
                tag = nations_box(radius)
                scene.room.take(Box.about((x, y + tag.centre[1]), tag.width, tag.height), 0.9)
            for feature in sorted(scene.geography.cells[label].features & set(ENLARGED)):
                (dx, dy), size = sign_place(feature, radius)
                side = size * radius * 1.6
                scene.room.take(Box.about((x + dx * radius, y + dy * radius), side, side), 0.9)

    def draw_dots(self, contested: Collection[Hex]) -> None:
        scene, self._contested = self.scene, contested
        for place in self.places:
            at = scene.frame.hexes.get(place.hexes[0])
            if not at or place.kind not in _SETTLEMENTS or place.hexes[0] in scene.stacks:
                continue
            if place.hexes[0] in contested or (place.kind == "town" and not self._towns):
                continue
            radius = scene.size(0.075, 3)
            if place.kind == "capital":
                for share, colour in ((2.2, PAPER), (1.8, INK), (1.3, PAPER), (0.8, INK)):
                    disc(scene.image, at, radius * share, colour)
            elif not self._built_up(place.hexes[0]):
                disc(scene.image, at, radius * 1.4, PAPER)
                disc(scene.image, at, radius, INK)
            if not scene.afar:
                scene.room.take(Box.about(at, radius * 3, radius * 3), 0.9)

    def _fits(self, box: Box) -> bool:
        room = self.scene.room
        return not room.covered(box) if self.scene.pieced else room.clear(box)

    def draw_headings(self) -> None:
        """Stacks' numbers. Where there is no room for the name too, it is placed like any other."""
        scene, font = self.scene, _label_font(self.scene)
        for label in scene.stacks if self._numbered else ():
            if label in self.headed and self._fits(box := self._label_box(label)):
                self._draw_heading(label, box.centre, font)
                self._named.add(self.headed[label])
            elif self._fits(box := self._label_box(label, headed=False)):
                write(scene.image, box.centre, label, font, INK, "centre", halo=PAPER)
            else:
                continue
            scene.take("number", box, label=label)

    def draw_hex_labels(self) -> None:
        scene, font = self.scene, _label_font(self.scene)
        for label, at in scene.frame.hexes.items():
            if label in scene.stacks:
                continue
            q, r = scene.geography.axial[label]
            if not self._numbered and (q % 6 or (r + q // 2) % 4):
                continue
            tint = look_of(scene.geography.ground[label]).tint
            if not self._numbered:
                if scene.claim("number", [at], (measure(label, font), font.size)):
                    write(scene.image, at, label, font, SOFT_INK, "centre", halo=tint)
            elif self._fits(box := self._label_box(label)):
                scene.items.append(Item("number", box, label))
                _write_label(scene.image, box.centre, label, font, tint, self._parting(label))

    def _parting(self, label: Hex) -> float:
        """The room that a label such as 23.37 leaves at its point, for a road that runs north."""
        board = self.scene.geography.board
        north = board.step(label, 0) if "." in label else None
        crossed = north and not board.between(label, north).isdisjoint(("road", "autobahn"))
        return self.scene.radius * 0.1 if crossed else 0

    def _draw_heading(self, label: Hex, at: Point, font: Font) -> None:
        image, bold, room = self.scene.image, Font(font.size, "Black"), self.scene.radius * 1.3
        name = shorten(self.headed[label].name, bold, room * 0.8)
        number, words = measure(f"{label} ", font), measure(name, bold)
        squeeze = min(1, room / (number + words))
        left = at[0] - (number + words) * squeeze / 2
        write(image, (left, at[1]), f"{label} ", font, width=number * squeeze, halo=PAPER)
        write(
            image, (left + number * squeeze, at[1]), name, bold, width=words * squeeze, halo=PAPER
        )

    def draw_newsworthy(self, hexes: Collection[Hex]) -> None:
        """From afar, the places that a dispatch speaks of have first choice, towns among them."""
        for place in self.places:
            if place.kind in _SETTLEMENTS and any(at in hexes for at in place.hexes):
                self._draw_settlement(place, pressing=True)

    def draw_great_cities(self) -> None:
        """From afar they are placed before the formations' flags, which can stand further off."""
        for place in self.places:
            if place.kind == "capital" or (place.kind == "city" and len(place.hexes) > 1):
                self._draw_settlement(place)

    def draw_places(self) -> None:
        scene = self.scene
        front = scene.front.lattice.grown(scene.front.now.east, 3)
        front &= scene.front.lattice.grown(scene.front.now.west, 3)
        # Where they cannot all be named, those at the front matter most.
        for place in sorted(
            self.places,
            key=lambda p: (_RANKS.index(p.kind), not scene.front.lattice.area(p.hexes[:1]) & front),
        ):
            if place.kind not in _SETTLEMENTS:
                self._draw_area(place)
            else:
                self._draw_settlement(place)
        if not scene.afar:
            self._draw_flanks()

    def _draw_flanks(self) -> None:
        """Names the region on each side of a boundary."""
        scene = self.scene
        font, window = Font(scene.size(0.3, 24), "Black"), scene.frame.window.grown(-1)
        for kind, _, flanks in scene.geography.boundaries:
            for text, centres in flanks.items():
                seen = sorted(filter(window.holds, centres), key=partial(math.dist, window.centre))
                spots = map(scene.frame.pixel, seen[:60])
                if box := scene.claim("name", spots, (measure(text, font), font.size * 0.8), 0.04):
                    write(scene.image, box.centre, text, font, kind.colour, "centre", halo=PAPER)

    def _font(self, place: Place) -> Font:
        scene, great = self.scene, len(place.hexes) > 1
        if scene.afar:
            size = {"capital": 33, "city": 33 if great else 29, "town": 24}[place.kind]
            return Font(round(size * scene.scale), "Medium" if place.kind == "town" else "Bold")
        return {
            "capital": Font(scene.size(0.32, 27), "Black"),
            "city": Font(scene.size(0.29, 25 if great else 18), "Bold"),
            "town": Font(scene.size(0.25, 16), "Medium"),
        }[place.kind]

    def _draw_settlement(self, place: Place, pressing: bool = False) -> None:
        if (place.kind == "town" and not (self._towns or pressing)) or place in self._named:
            return
        scene, font = self.scene, self._font(place)
        # On a small scale the lesser cities give way, or a conurbation is all lettering.
        minor = not self._towns and place.kind == "city" and len(place.hexes) == 1
        if minor and not pressing and self._hemmed_in(place.hexes[0]):
            return
        text = shorten(place.name.upper() if place.kind == "capital" else place.name, font, 480)
        width, height = measure(text, font), font.size * 0.8
        if scene.card_radius >= FULL and not scene.afar:
            width = max(min(width, scene.radius * 1.6), width * 0.8)
        size = width + 4, height + 2
        spots = (
            spot
            for label in filter(scene.frame.shows, place.hexes)
            for spot in self._near(label, *size)
            if self._names_it(Box.about(spot, *size), place, label)
        )
        if box := scene.claim("place", spots, size, math.inf if pressing else 0.09, place.hexes[0]):
            write(scene.image, box.centre, text, font, INK, "centre", width=width, halo=PAPER)
            self._named.add(place)
            if scene.afar:
                scene.room.take(box.grown(font.size * 1.1), 0.5)

    def _names_it(self, box: Box, place: Place, label: Hex) -> bool:
        """A name must be nearer to its own place than to another, and hide no troops."""
        scene = self.scene
        own = box.distance(scene.frame.hexes[label])
        if scene.afar and own > max(scene.radius, _FURTHEST * scene.scale):
            return False
        reach = box.grown(own)
        first, last = bisect(self._levels, reach.top), bisect(self._levels, reach.bottom)
        for at, other in self._sites[first:last]:
            if reach.left < at[0] < reach.right and other is not place and box.distance(at) < own:
                return False
        return not scene.pips.covered(box)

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
        if self.scene.afar and label in self.scene.stacks:
            size = min(self.scene.radius * 1.3, 36 * self.scene.scale)
        if label in self.goals:
            size = goal_radius(self.scene) * 2.2
        if self.scene.afar and label in self._contested:
            size = BURST * 1.8 * self.scene.scale
        box = self.scene.cards.get(label) or Box.about((x, y), size, size)
        gap = self.scene.size(0.05, 4)
        left, right = box.left - gap - width / 2, box.right + gap + width / 2
        above, below = box.top - gap - height / 2, box.bottom + gap + height / 2
        if self._numbered and self.scene.geography.pointed and label not in self.scene.cards:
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
        if scene.afar and not water:
            return
        text = shorten(place.name if water else " ".join(place.name.upper()), font, 600)
        centres = [scene.frame.hexes[label] for label in place.hexes if scene.frame.shows(label)]
        middle = Box.of(centres).centre
        centres.sort(key=lambda centre: math.dist(centre, middle))
        spots = [(x, y + dy * scene.radius) for x, y in centres[:12] for dy in (0, 0.45, -0.35)]
        if box := scene.claim("name", spots, (measure(text, font) + font.size, font.size), 0.004):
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
                if box := scene.claim("name", spots, (size.width, size.height), 0.004):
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

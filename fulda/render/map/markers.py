"""Markers: air cover and its reach, strikes, attacks, supply, blasts, floods and objectives."""

import math

from PIL import Image

from fulda.engine.core.sides import Side
from fulda.engine.core.view import Marker

from ..drawing.cache import SPRITES
from ..drawing.geometry import Box, Point, arc, placed, smooth, star, stations
from ..drawing.lettering import Font, measure, shorten, write
from ..drawing.pen import SpritePen, stamp
from ..drawing.style import AMBER, INK, PAPER, RIVER, WATER_INK, WHITE, Colour, side_colour
from . import grid
from .scene import Scene
from .shading import tone_mask

_WING = [(0, -0.8), (0.12, -0.5), (0.14, -0.2), (0.72, 0.24), (0.72, 0.38), (0.14, 0.24)]
_WING += [(0.12, 0.46), (0.34, 0.64), (0.34, 0.74), (0, 0.66)]
PLANE: list[Point] = [*_WING, *((-x, y) for x, y in reversed(_WING))]
_MOST_GOALS = 16
_FEW_GOALS = 8
"""So few decide the game, and must be seen on a phone."""
_STAINS: dict[str, Colour] = {"blast": (226, 110, 30), "flood": RIVER}


@SPRITES.keep
def badge(kind: str, side: Side | None, radius: int) -> Image.Image:
    """The east's badges are diamonds and the rest are discs."""
    pen = SpritePen(round(radius * 2.8) + 2, radius)
    ground = {"blast": INK, "flood": WATER_INK, "chemicals": (96, 116, 20)}.get(
        kind
    ) or side_colour(side)
    # An objective's rim tells it from the troops that crowd round it in the same colour.
    rims = ((1.12, INK), (1.04, AMBER), (0.7, ground))
    for size, colour in rims if kind == "objective" else ((1.12, WHITE), (1.0, ground)):
        if side == "east":
            pen.fill(placed(star(4, 0.76), (0, 0), size * 1.22), colour)
        else:
            pen.disc((0, 0), size, colour)
    if kind == "air":
        pen.fill(PLANE, WHITE)
    elif kind == "supply":
        pen.line(arc(Box(-0.56, -0.56, 0.56, 0.56)), 0.14, WHITE)
        pen.fill(arc(Box(-0.56, -0.56, 0.56, 0.56), 15, 165), WHITE)
    elif kind == "blast":
        for start in (60, 180, 300):
            pen.fill([(0, 0), *arc(Box(-0.76, -0.76, 0.76, 0.76), start, start + 60, 8)], AMBER)
        pen.disc((0, 0), 0.24, ground)
        pen.disc((0, 0), 0.14, AMBER)
    elif kind == "flood":
        for y in (-0.34, 0, 0.34):
            pen.line([(x / 10, y + 0.08 * math.sin(x)) for x in range(-6, 7)], 0.13, WHITE)
    elif kind in ("works", "trenches"):
        trench = [(-0.7, 0.28), (-0.42, 0.28), (-0.42, -0.28), (-0.14, -0.28), (-0.14, 0.28)]
        trench += [(-x, y) for x, y in reversed(trench)]
        if kind == "works":
            pen.line(trench, 0.15, WHITE)
        else:
            pen.fill([*trench, (0.56, 0.58), (-0.56, 0.58)], AMBER)
    elif kind == "chemicals":
        for at in ((-0.32, 0.24), (0.32, 0.24), (0, -0.32)):
            pen.disc(at, 0.27, AMBER)
    elif kind == "drop":
        pen.fill(arc(Box(-0.6, -0.62, 0.6, 0.5), 180, 360), WHITE)
        for x in (-0.55, 0, 0.55):
            pen.line([(x, -0.08), (0, 0.68)], 0.09, WHITE)
    elif kind == "arrival":
        pen.line([(-0.5, 0), (0.5, 0)], 0.26, WHITE)
        pen.line([(0, -0.5), (0, 0.5)], 0.26, WHITE)
    elif kind == "strike":
        bolt = [(0.24, -0.76), (-0.44, 0.12), (-0.04, 0.12), (-0.24, 0.76), (0.44, -0.16)]
        pen.fill([*bolt, (0.04, -0.16)], AMBER)
    elif kind == "attack":
        pen.line(arc(Box(-0.46, -0.46, 0.46, 0.46)), 0.14, WHITE)
        pen.line([(-0.76, 0), (0.76, 0)], 0.14, WHITE)
        pen.line([(0, -0.76), (0, 0.76)], 0.14, WHITE)
    else:
        pen.fill(placed(star(5, 0.42), (0, 0.02), 0.6), WHITE)
    return pen.finished()


def _reach(scene: Scene, marker: Marker) -> set[grid.Axial]:
    geography = scene.geography
    radius = min(marker.radius, math.ceil(geography.bounds.width + geography.bounds.height))
    return {geography.axial[label] for label in geography.board.within(marker.hex, radius)}


def draw_reach(scene: Scene) -> None:
    """The ground that markers affect, beneath the counters."""
    geography = scene.geography
    for marker in scene.view.markers:
        if marker.hex not in geography.centres:
            continue
        if not scene.frame.window.grown(2 * marker.radius + 1).holds(geography.centres[marker.hex]):
            continue
        if marker.kind in _STAINS:
            mask = tone_mask(scene.radius, geography.pointed, "bad")
            for at in sorted(_reach(scene, marker)):
                centre = scene.frame.centre(geography.label[at])
                stamp(scene.image, mask, centre, _STAINS[marker.kind])
        elif marker.radius:
            dot = _dot(round(scene.size(0.04, 2)))
            for loop in grid.outlines(_reach(scene, marker)):
                line = scene.frame.pixels(smooth([geography.point(n) for n in loop], 1))
                for point in filter(scene.frame.box.holds, stations(line, dot.width * 1.5)):
                    stamp(scene.image, dot, point, side_colour(marker.side))


@SPRITES.keep
def _dot(radius: int) -> Image.Image:
    pen = SpritePen(2 * radius + 2, radius, "L")
    pen.disc((0, 0), 1)
    return pen.finished()


def pin(scene: Scene, label: str, kind: str, side: Side | None, least: int = 0) -> Box | None:
    """Draws a badge in a hex, at the first place that is clear, or else on its card's corner."""
    x, y = scene.frame.hexes[label]
    radius = max(least, round(scene.size(0.19, min(11, scene.radius * 0.45))))
    reach = scene.radius * 0.62
    if card := scene.cards.get(label):
        edges = card.left - radius * 1.2, card.right + radius * 1.2
        spots = [(at, y + dy * radius) for at in edges for dy in (0.5, -1.9, 2.9, -0.5, 1.5)]
    else:
        spots = [(x + dx * reach, y + dy * radius) for dx in (-1, 1) for dy in (0, 2.3, -1.5)]
        if label not in scene.geography.board.settlement or scene.afar:
            spots.insert(0, (x, y))
        if scene.afar:
            # Beyond a pip, or a burst.
            rings = (radius * 1.15 + gap * scene.scale for gap in (18, 29))
            ways = ((-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (1, -1), (-1, 1), (1, 1))
            spots += [(x + dx * ring, y + dy * ring) for ring in rings for dx, dy in ways]
    size = radius * 2.25, radius * 2.25
    if scene.pieced:
        # Each piece that shows the hex must choose alike, so its own edge cannot count.
        boxes = (Box.about(spot, *size) for spot in spots)
        if box := next((each for each in boxes if not scene.room.covered(each)), None):
            scene.take("badge", box, label=label)
    else:
        box = scene.claim("badge", spots, size, math.inf, label)
    if not box:
        box = Box.about((card.left, card.top + radius) if card else spots[0], *size)
        if not scene.pieced and scene.frame.box.joined(box) != scene.frame.box:
            return None
        scene.take("corner badge", box, label=label)
    stamp(scene.image, badge(kind, side, radius), box.centre)
    return box


def markers_shown(scene: Scene) -> list[Marker]:
    """From afar, only those that bear on the whole war, and objectives while they are few."""
    markers = scene.view.markers
    if not scene.afar:
        return markers
    goals = sum(m.kind == "objective" and scene.frame.shows(m.hex) for m in markers)
    kinds = ("air", "supply", "blast", "flood", *(("objective",) * (goals <= _MOST_GOALS)))
    return [m for m in markers if m.kind in kinds or (m.kind == "objective" and m.label)]


def few_objectives(scene: Scene) -> list[str]:
    found = [marker.hex for marker in scene.view.markers if marker.kind == "objective"]
    return found if len(found) <= _FEW_GOALS else []


def goal_radius(scene: Scene) -> int:
    """Of an objective's badge from afar, which shows round the largest pip."""
    return round((25 if few_objectives(scene) else 17) * scene.scale)


def draw_goals(scene: Scene) -> set[str]:
    """From afar, on their own hexes and beneath the pips: beside a pip is hexes away."""
    goals = [m for m in markers_shown(scene) if m.kind == "objective" and scene.frame.shows(m.hex)]
    radius = goal_radius(scene)
    for goal in goals:
        centre = scene.frame.hexes[goal.hex]
        stamp(scene.image, badge(goal.kind, goal.side, radius), centre)
        scene.room.take(Box.about(centre, 2 * radius, 2 * radius), 0.9)
    return {goal.hex for goal in goals}


def draw_markers(scene: Scene) -> None:
    few = few_objectives(scene)
    for marker in markers_shown(scene):
        drawn = scene.afar and marker.kind in ("flood", "objective")
        if drawn or marker.hex not in scene.frame.hexes:
            continue
        least = 19 if few and marker.kind == "objective" else 0
        pinned = pin(scene, marker.hex, marker.kind, marker.side, least)
        if pinned and marker.label and scene.radius >= 40:
            font, (x, y) = Font(scene.size(0.22, 15), "Bold"), pinned.centre
            text = shorten(marker.label, font, scene.radius * 2)
            width, gap = min(measure(text, font), scene.radius * 2), pinned.width / 2 + 2
            spots = [
                (x, y + gap + font.size / 2),
                (x, y - gap - font.size / 2),
                (x - width / 2 - gap, y),
                (x + width / 2 + gap, y),
            ]
            if box := scene.claim("note", spots, (width, font.size), 0.5, marker.hex):
                colour = side_colour(marker.side)
                write(
                    scene.image, box.centre, text, font, colour, "centre", width=width, halo=PAPER
                )

"""The armies from afar: a pip for each stack, and a flag with each formation's strength."""

import math
from dataclasses import dataclass

from PIL import Image

from fulda.engine.core.sides import SIDES, Side

from ..counters.stacks import party
from ..drawing.cache import SPRITES
from ..drawing.geometry import Box, Point, placed, rounded, star, stations
from ..drawing.lettering import Font, measure, write
from ..drawing.pen import SpritePen, block, stamp, stroke
from ..drawing.style import INK, NEUTRAL, PAPER, SIDE, WHITE, mix
from .formations import Body, bodies
from .scene import Room, Scene

MOST_FLAGS = 5
"""For each side. The lesser formations are counted with their neighbours."""
_ALWAYS = 2
"""So many of a side's strongest formations have a flag, even a badly placed one."""
_SLIGHTEST = 0.08
"""The share of its side's strongest formation below which one has no flag of its own."""
_PIP_WORTH = 0.1
_WAYS = [(math.cos(turn * math.pi / 6), math.sin(turn * math.pi / 6)) for turn in range(12)]


@dataclass
class Flag:
    box: Box
    bodies: list[Body]

    @property
    def side(self) -> Side:
        return self.bodies[0].side

    @property
    def name(self) -> str:
        first = next((body.name for body in self.bodies if body.name), "")
        others = len({body.name for body in self.bodies} - {first, ""})
        return f"{first} +{others}" if first and others else first

    @property
    def figure(self) -> str:
        faces = tuple(face for body in self.bodies for face in body.faces)
        return self.bodies[0]._replace(faces=faces).figure


@SPRITES.keep
def pip(side: Side | None, radius: int) -> Image.Image:
    """The east's are diamonds, the west's squares and a neutral's discs."""
    pen = SpritePen(4 * radius + 2, radius)
    for size, colour in ((1 + max(0.26, 1 / radius), WHITE), (1, SIDE[side] if side else NEUTRAL)):
        if side == "east":
            pen.fill(placed(star(2, 1), (0, 0), size * 1.25), mix(colour, INK, 0.2 * (size == 1)))
        elif side == "west":
            pen.fill(rounded(Box.about((0, 0), size * 1.7, size * 1.7), 0.1, 1), colour)
        else:
            pen.disc((0, 0), size * 0.85, colour)
    return pen.finished()


def draw_pips(scene: Scene) -> None:
    """A pip's area grows with its stack's strength."""
    most = max((sum(f.attack for f in faces) for faces in scene.stacks.values()), default=0) or 1
    largest = min(scene.radius * 0.62, 17 * scene.scale)
    for label, faces in scene.stacks.items():
        (x, y), sides = scene.frame.hexes[label], sorted(set(map(party, faces)), key=str)
        for index, side in enumerate(sides):
            strength = sum(face.attack for face in faces if party(face) == side)
            radius = max(2, round(largest * (0.5 + 0.5 * math.sqrt(strength / most))))
            at = x + (len(sides) - 1 - 2 * index) * largest * 0.6, y
            stamp(scene.image, pip(side, radius), at)
            box = Box.about(at, radius * 2, radius * 2)
            scene.take("pip", box, _PIP_WORTH, label)
            scene.pips.take(box)


def place_flags(scene: Scene) -> list[Flag]:
    shown = {label: at for label, at in scene.geography.centres.items() if scene.frame.shows(label)}
    found, flags = bodies(scene.view.faces, shown), list[Flag]()
    strongest = {s: max((b.strength for b in found if b.side == s), default=0) for s in SIDES}
    greatest, front = max(strongest.values()) or 1, front_room(scene)
    for body in found:
        own = [flag for flag in flags if flag.side == body.side]
        heart = scene.frame.centre(body.heart)

        def away(flag: Flag, heart: Point = heart) -> float:
            return math.dist(scene.frame.centre(flag.bodies[0].heart), heart)

        nearest = min(own, key=away, default=None)
        gap = away(nearest) / scene.scale if nearest else math.inf
        worthy = len(own) < MOST_FLAGS and body.strength >= strongest[body.side] * _SLIGHTEST
        size = scene.scale * (0.86 + 0.24 * math.sqrt(body.strength / greatest))
        shape, must = (116 * size, 82 * size), len(own) < _ALWAYS
        if worthy and gap > 130 and (box := _room_for(scene, front, body, shape, must)):
            flags.append(Flag(box, [body]))
        elif nearest and gap < 230:
            nearest.bodies.append(body)
    return flags


def front_room(scene: Scene) -> Room:
    room, width = Room(scene.frame.box), 12 * scene.scale
    for line in scene.front.lines:
        for point in stations(scene.frame.pixels(line), width * 3):
            room.take(Box.about(point, width, width))
    return room


def _room_for(
    scene: Scene, front: Room, body: Body, size: tuple[float, float], must: bool
) -> Box | None:
    """Off troops and the front. Far into the enemy's side only if it `must` have room."""
    (x, y), best = scene.frame.centre(body.heart), None
    (width, height), lowest = size, math.inf
    for ring, reach in enumerate((0.75, 1.1, 1.5, 1.95, 2.5, 3.1)):
        for dx, dy in _WAYS:
            box = Box.about((x + dx * width * reach, y + dy * height * reach * 1.1), width, height)
            if ring * 0.016 >= lowest or not scene.room.clear(box.grown(4 * scene.scale)):
                continue
            if scene.pips.covered(box) or front.covered(box):
                continue
            corners = (box.centre, box[:2], box[2:], box[::3], box[2:0:-1])
            trespass = sum(scene.holder((px, py)) not in (body.side, None) for px, py in corners)
            if (astray := trespass > 2 and ring > 1) and not must:
                continue
            cost = ring * 0.016 + scene.room.crowding(box) * 2 + trespass * 0.07 + astray
            if cost < lowest and (cost := cost + _crossed(scene, front, (x, y), box)) < lowest:
                best, lowest = box, cost
    if best:
        scene.take("flag", best)
        for point in _pole(scene, (x, y), best):
            scene.room.take(Box.about(point, 16, 16), 0.9)
    return best


def _pole(scene: Scene, heart: Point, box: Box) -> list[Point]:
    """Along the line to a flag, where it is clear of both its ends."""
    points = stations([heart, box.centre], 16)
    return [p for p in points if math.dist(p, heart) > 34 * scene.scale and not box.holds(p)]


def _crossed(scene: Scene, front: Room, heart: Point, box: Box) -> float:
    """The cost of what a flag's pole would run over."""
    steps = [Box.about(point, 8, 8) for point in _pole(scene, heart, box)]
    return 0.1 * sum(map(scene.room.covered, steps)) + 0.05 * sum(map(front.covered, steps))


def draw_flags(scene: Scene, flags: list[Flag]) -> None:
    for flag in flags:
        line = [scene.frame.centre(flag.bodies[0].heart), flag.box.centre]
        stroke(scene.image, line, 3.5 * scene.scale, mix(SIDE[flag.side], INK, 0.4))
    for flag in flags:
        draw_flag(scene.image, flag.box, flag.side, flag.name, flag.figure)
        scene.shown.add(f"flag {flag.side}")


def draw_flag(image: Image.Image, box: Box, side: Side, name: str, figure: str) -> None:
    """The east's is dark and the west's light, so that they differ by more than hue."""
    unit, (x, _) = box.height / 82, box.centre
    ground, ink = (SIDE[side], WHITE) if side == "east" else (PAPER, SIDE[side])
    block(image, box, INK if side == "east" else SIDE[side])
    block(image, box.grown(-max(1, round(4 * unit))), ground)
    room, large = box.width - 14 * unit, Font(round(46 * unit), "Black")
    if name:
        small = Font(round(30 * unit), "Bold")
        small = small if measure(name, small) < room * 1.3 else Font(round(24 * unit), "Bold")
        write(image, (x, box.top + 21 * unit), name, small, ink, "centre", width=room)
    write(
        image, (x, box.top + (56 if name else 41) * unit), figure, large, ink, "centre", width=room
    )

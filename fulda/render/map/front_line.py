"""Draws the front: its line, pockets, the ground gained and the broad arrows."""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise

from PIL import Image, ImageChops, ImageDraw

from fulda.engine.core.sides import SIDES, Side

from ..drawing.cache import SPRITES
from ..drawing.geometry import Box, Line, Point, between, dashes, heading, pieces, placed, stations
from ..drawing.geometry import area as signed_area
from ..drawing.pen import SpritePen, painting, stamp
from ..drawing.style import FRONT, INK, PAPER, SIDE, WHITE, Colour, mix
from .arrows import HEADS
from .holdings import Holdings
from .scene import Scene
from .thrusts import Thrust

OCCUPIED, GAINED, POCKET = 44, 112, 84
"""The tints' opacities from afar."""
_CLOSE = 0.4
"""Close up they are fainter, or they would disguise the terrain."""
_STRIP = 96
_TOOTH = [(-1.0, 0.0), (0.0, -1.35), (1.0, 0.0)]


def draw_tints(scene: Scene) -> None:
    front = scene.front

    def beyond(side: Side, earlier: Holdings) -> tuple[list[Line], list[Line]]:
        return front.outline(front.now, side).loops, front.outline(earlier, side).loops

    for side in SIDES:
        if scene.afar and (box := _bounds(scene, front.occupied(side))):
            _tint(scene, box, side, OCCUPIED, *beyond(side, front.home))
            scene.shown.add(f"occupied {side}")
        if box := _bounds(scene, front.gained(side)):
            opacity = GAINED - OCCUPIED if front.gained(side) & front.occupied(side) else GAINED
            _tint(scene, box, side, opacity + 16, *beyond(side, front.before))
            scene.shown.add(f"gained {side}")
    for side, area in front.now.pockets:
        if box := _bounds(scene, area):
            _tint(scene, box, side, POCKET, front.pocket(area).loops, (), hatched=True)
            scene.shown.add(f"pocket {side}")


def _bounds(scene: Scene, area: int) -> Box | None:
    """In whole pixels, of what shows of an area."""
    lattice, frame = scene.front.lattice, scene.frame
    centres = list(filter(frame.window.grown(1).holds, map(lattice.centre, lattice.members(area))))
    if not centres:
        return None
    box = Box.of(frame.pixels(centres)).grown(2.5 * frame.radius)
    left, top = max(0, int(box.left)), max(0, int(box.top))
    return Box(left, top, min(frame.width, int(box.right)), min(frame.height, int(box.bottom)))


def _covered(scene: Scene, box: Box, loops: Iterable[Line], ink: int, ground: int) -> Image.Image:
    mask = Image.new("L", (int(box.width), int(box.height)), ground)
    radius, left, top = scene.radius, scene.frame.left + box.left, scene.frame.top + box.top
    window = Box(left, top, left + box.width, top + box.height)
    window = Box(*(edge / radius for edge in window))
    # Loops never cross, and those round holes run the other way. So the largest goes first.
    near = [(signed_area([*loop, loop[0]]), loop) for loop in loops if Box.of(loop).meets(window)]
    for size, loop in sorted(near, key=lambda each: -abs(each[0])):
        points = [((x * radius - left) // 1, (y * radius - top) // 1) for x, y in loop]
        ImageDraw.Draw(mask).polygon(points, fill=ink if size > 0 else ground)
    return mask


def _tint(
    scene: Scene,
    box: Box,
    side: Side,
    opacity: int,
    inside: Iterable[Line],
    outside: Iterable[Line],
    hatched: bool = False,
) -> None:
    opacity = opacity if scene.afar else round(opacity * _CLOSE)
    mask = _covered(scene, box, inside, 255, 0)
    mask = ImageChops.darker(mask, _covered(scene, box, outside, 0, 255))
    ashore = _covered(scene, box, scene.front.shore().loops, 255 if hatched else opacity, 0)
    mask = ImageChops.darker(mask, ashore)
    if hatched:
        phase = int(scene.frame.left + box.left + scene.frame.top + box.top)
        mask = ImageChops.darker(mask, hatching(mask.size, opacity, phase))
    # In strips, since a front that slants leaves most of its box untouched.
    for top in range(0, mask.height, _STRIP):
        strip = mask.crop((0, top, mask.width, top + _STRIP))
        if used := strip.getbbox():
            corner = int(box.left) + used[0], int(box.top) + top + used[1]
            scene.image.paste(SIDE[side], corner, strip.crop(used))


def hatching(size: tuple[int, int], opacity: int, phase: int = 0) -> Image.Image:
    mask = Image.new("L", size, opacity // 2)
    pen = ImageDraw.Draw(mask)
    for x in range(-phase % 18 - 18, size[0] + size[1] + 18, 18):
        pen.line([(x + 9, -9), (x - size[1] - 9, size[1] + 9)], opacity * 2, 5)
    return mask


def draw_front(scene: Scene) -> None:
    front, frame = scene.front, scene.frame
    width = 7.5 * scene.scale if scene.afar else scene.size(0.05, 4)
    if scene.afar and (front.gained("east") or front.gained("west")):
        for line in front.outline(front.before, "east").lines:
            if any(map(frame.window.holds, line)):
                earlier_line(scene.image, frame.pixels(line), width * 0.55)
                scene.shown.add("earlier front")
    for line in front.lines:
        if any(map(frame.window.grown(1).holds, line)):
            front_line(scene.image, frame.pixels(line), width, cased=scene.afar)
            scene.shown.add("front")


def _stroke(image: Image.Image, parts: Iterable[Line], width: float, colour: Colour) -> None:
    """No two bends of a front are alike, so their masks are not worth keeping."""
    whole = Box(0, 0, *image.size)
    for part in parts:
        if (bounds := Box.of(part).grown(width)).meets(whole):
            with painting(image, bounds, colour) as pen:
                pen.line(part, width)


def earlier_line(image: Image.Image, line: Line, width: float) -> None:
    _stroke(image, dashes(line, width * 6), width, FRONT)


def front_line(image: Image.Image, line: Line, width: float, cased: bool = False) -> None:
    """Its teeth point to the left hand, at the west. Its colour is no arrow's."""
    parts = list(pieces(line, 12))
    if cased:
        _stroke(image, parts, width * 1.8, PAPER)
    _stroke(image, parts, width, FRONT)
    points, reach = stations(line, width * 2), Box(0, 0, *image.size).grown(width * 3)
    for index in range(1, len(points) - 1, 3):
        if reach.holds(points[index]):
            degrees = round(math.degrees(heading(points[index - 1], points[index + 1])) / 10) * 10
            stamp(image, _tooth(round(width * 1.6), degrees), points[index], FRONT)


@SPRITES.keep
def _tooth(size: int, degrees: int) -> Image.Image:
    pen = SpritePen(3 * size, size, "L")
    pen.fill(placed(_TOOTH, (0, 0), 1, math.radians(degrees)))
    return pen.finished()


def draw_thrusts(scene: Scene, thrusts: Sequence[Thrust]) -> None:
    for thrust in reversed(thrusts):
        line = scene.frame.pixels(thrust.line)
        width = (22 + 20 * thrust.share) * scene.scale
        spine = broad_arrow(scene.image, line, width, thrust.side)
        for point in spine:
            scene.room.take(Box.about(point, width, width), 0.6)
        scene.room.take(Box.about(spine[-3], width * 1.7, width * 1.7), 0.9)
        scene.shown.add(f"thrust {thrust.side}")


def broad_arrow(image: Image.Image, line: Line, width: float, side: Side) -> list[Point]:
    """Returns its spine. One too short to have a shaft is drawn from further back."""
    span, least = math.dist(line[0], line[-1]), width * 3.4
    if span < least:
        line = [between(line[-1], line[0], least / span), line[-1]]
    spine, head = stations(line, width / 3), width * 1.65
    shaft = [point for point in spine if math.dist(point, spine[-1]) > head * 0.95] or spine[:1]
    angle = heading(shaft[-1], spine[-1])
    tip, right, *_, left = placed(HEADS[side], spine[-1], head, angle)
    shaft.append(placed([(-head * (0.88 if side == "east" else 1), 0)], tip, 1, angle)[0])
    angles = [*(heading(a, b) for a, b in pairwise(shaft[:-1])), angle, angle]
    flanks = [
        placed([(0, 0.5), (0, -0.5)], point, width * (1.15 - 0.4 * index / len(shaft)), turn)
        for index, (point, turn) in enumerate(zip(shaft, angles, strict=True))
    ]
    outline = [*(a for a, _ in flanks), right, tip, left, *(b for _, b in reversed(flanks))]
    bounds = Box.of(outline).grown(width / 4)
    with painting(image, bounds, WHITE) as pen:
        pen.line(outline, width * 0.2)
        pen.fill(outline, 0)
    with painting(image, bounds, mix(SIDE[side], INK, 0.08)) as pen:
        pen.fill(outline, 225)
    return spine

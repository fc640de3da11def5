"""The whole game as a small animation."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from PIL import Image

from fulda.engine.core.board import Board
from fulda.engine.core.sides import SIDES
from fulda.engine.core.view import View

from ..counters.stacks import party
from ..drawing.encode import gif
from ..drawing.geometry import Box
from ..drawing.lettering import Font, measure, wrap, write, write_within
from ..drawing.page import moment, verdict
from ..drawing.pen import block
from ..drawing.style import AMBER, BAND_TEXT, INK, PAPER, SIDE, SOFT_INK, WHITE, mix
from ..specs import Footing, Picture, ReplaySpec
from .afar import draw_pips
from .frame import Frame, framed
from .front_line import draw_front, draw_thrusts, draw_tints
from .geography import sheets
from .key import NOTE
from .scene import Room, Scene
from .thrusts import SPACING, of_gains

SIZE = 800, 600

_PANEL = 210
_SCALE = 0.4
_STEP_MS, _END_MS = 650, 3000


def _frames(board: Board, views: Sequence[View]) -> list[Frame]:
    """The sheets side by side, at one scale, each cropped to where there were ever units."""
    hexes = {face.hex for view in views for face in view.faces}
    used = [(s, [s.centres[h] for h in hexes if h in s.centres]) for s in sheets(board)]
    boxes = [(sheet, Box.of(points).grown(2)) for sheet, points in used if points]
    boxes = boxes or [(sheet, sheet.bounds) for sheet, _ in used]
    room, total = SIZE[0] - _PANEL, sum(box.width for _, box in boxes)
    radius = max(1, min(24, int(min(room / total, SIZE[1] / max(b.height for _, b in boxes)))))
    return [
        replace(
            framed(sheet, box.centre, radius, int(room * box.width / total), SIZE[1]), quiet=True
        )
        for sheet, box in boxes
    ]


def _draw_cities(scene: Scene) -> None:
    """Placed without regard to the armies, so that they do not jump about."""
    font, room = Font(13, "Bold"), Room(scene.frame.box)
    for kind in ("capital", "city"):
        for place in scene.geography.board.places:
            large = kind == "capital" or len(place.hexes) > 1 or scene.radius > 12
            if place.kind == kind and large and scene.frame.shows(place.hexes[0]):
                x, y = scene.frame.hexes[place.hexes[0]]
                if box := room.find([(x, y - 11)], measure(place.name, font) + 10, 18):
                    room.take(box)
                    write(scene.image, box.centre, place.name, font, INK, "centre", halo=PAPER)


def _draw_panel(image: Image.Image, view: View, progress: float) -> None:
    left, room, y = 18, _PANEL - 36, 30
    for line in wrap(view.scenario, Font(22, "Bold"), room, 2):
        write(image, (left, y), line, Font(22, "Bold"), WHITE, width=room)
        y += 27
    turn = f"Turn {view.turn}" if view.turn else "Set-up"
    write(image, (left, y + 32), turn, Font(46, "Black"), AMBER, width=room)
    write_within(image, (left, y + 72), view.phase, Font(18), room, BAND_TEXT)
    block(image, Box(left, y + 94, left + room, y + 100), SOFT_INK)
    block(image, Box(left, y + 94, left + room * progress, y + 100), AMBER)
    y += 132
    figures = [
        (view.side_names.get(s, s), f"{sum(party(f) == s for f in view.faces)} units", SIDE[s])
        for s in SIDES
    ] + [(track.name, str(track.value), SOFT_INK) for track in view.tracks[:2]]
    for name, value, colour in figures:
        block(image, Box(left, y - 9, left + 6, y + 38), mix(colour, WHITE, 0.2))
        write_within(image, (left + 16, y), name, Font(15), room - 6, BAND_TEXT)
        write(image, (left + 16, y + 26), value, Font(26, "Bold"), WHITE, width=room - 16)
        y += 64
    if view.outcome:
        for index, line in enumerate(wrap(verdict(view), Font(18, "Bold"), room, 4)):
            write(image, (left, y + index * 23), line, Font(18, "Bold"), AMBER, width=room)
    write(image, (left, SIZE[1] - 16), NOTE, Font(13, "Italic"), BAND_TEXT, width=room)


def _still(frames: Sequence[Frame], view: View, before: View, progress: float) -> Image.Image:
    image, left = Image.new("RGB", SIZE, INK), _PANEL
    for frame in frames:
        scene = Scene(frame, view, Footing.of(before), afar=_SCALE)
        draw_tints(scene)
        draw_front(scene)
        _draw_cities(scene)
        draw_thrusts(scene, of_gains(scene.front, view, SPACING * _SCALE / frame.radius))
        draw_pips(scene)
        image.paste(scene.image, (left, 0))
        left += frame.width + 2
    _draw_panel(image, view, progress)
    return image


def _stills(frames: Sequence[Frame], views: Sequence[View]) -> Iterator[Image.Image]:
    sample = Image.new("RGB", (SIZE[0], SIZE[1] * 2))
    for index, view in enumerate((views[0], views[-1])):
        sample.paste(_still(frames, view, views[0], 0.5), (0, SIZE[1] * index))
    palette = sample.quantize(255, Image.Quantize.FASTOCTREE)
    for index, view in enumerate(views):
        still = _still(frames, view, views[max(index - 1, 0)], (index + 1) / len(views))
        yield still.quantize(palette=palette, dither=Image.Dither.NONE)


def draw_replay(spec: ReplaySpec, board_of: Callable[[str], Board]) -> list[Picture]:
    if not spec.views:
        raise ValueError("A replay needs at least one view")
    views = [spec.views[index] for index in spec.shown(len(spec.views))]
    first, last = views[0], views[-1]
    alt = f"Animated map of {last.scenario}, from {moment(first)} to {moment(last)}."
    if last.outcome:
        alt += f" {verdict(last)}."
    durations = [_STEP_MS] * (len(views) - 1) + [_END_MS]
    return [gif("replay", alt, _stills(_frames(board_of(last.data), views), views), durations)]

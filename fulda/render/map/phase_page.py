"""A phase on one page: the front as a whole, and numbered insets of the fights that mattered."""

import math
from collections.abc import Sequence
from functools import partial

from PIL import Image

from fulda.engine.core.board import Board, Hex
from fulda.engine.core.view import Mark

from ..counters.stacks import FULL
from ..drawing.encode import collage, numbered, png
from ..drawing.geometry import Box, Point
from ..drawing.lettering import Font, write, write_within
from ..drawing.page import BAND
from ..drawing.pen import disc, stroke
from ..drawing.style import AMBER, INK, PAPER, WHITE, WIDTH
from ..specs import ChangesSpec, Fight, Picture
from . import key
from .alt_text import describe
from .arrows import ARROWS
from .front import Front
from .geography import Geography, sheets
from .lattice import lattices
from .layers import Drawn, draw_layers
from .locator import locator
from .maps import draw_heading
from .page_layout import CAPTION, MOST_INSETS, Layout, inset_frame, layout
from .scene import Scene
from .thrusts import SPACING, of_moves

_FIGHTS = ("battle", "strike")


def draw_page(spec: ChangesSpec, board: Board) -> list[Picture]:
    """Sheets cannot share a picture, so each that has a mark gets its own."""
    found = sheets(board)
    marked = {at for mark in spec.marks for at in mark.path} | {*spec.picked}
    marked |= {fight.hex for fight in spec.fights}
    active = [sheet for sheet in found if not marked.isdisjoint(sheet.centres)]
    shown = (
        active or [s for s in found if not s.centres.keys().isdisjoint(spec.region)] or found[:1]
    )
    return [
        _page(
            numbered("changes", index, len(shown)),
            spec.caption if len(shown) == 1 else f"{spec.caption}: {sheet.name}",
            spec,
            sheet,
        )
        for index, sheet in enumerate(shown)
    ]


def chosen(spec: ChangesSpec, board: Board) -> list[Fight]:
    """The fights that have insets, in the order of their numbers."""
    fights: dict[Hex, Fight] = {}
    for fight in sorted(spec.fights or _weighed(spec), key=lambda fight: -fight.weight):
        if fight.hex in board.cells:
            near = "Near " if board.settlement and fight.hex not in board.settlement else ""
            title = fight.title or near + board.nearest(fight.hex)
            fights.setdefault(fight.hex, fight.model_copy(update={"title": title}))
    return list(fights.values())[: min(max(spec.limit, 0), MOST_INSETS)]


def _weighed(spec: ChangesSpec) -> list[Fight]:
    def strength(mark: Mark) -> int:
        hexes = {mark.path[-1], *mark.sources}
        return sum(face.attack for face in spec.view.faces if face.hex in hexes)

    return [
        Fight(hex=mark.path[-1], weight=strength(mark), caption=mark.label)
        for mark in reversed(spec.marks)
        if mark.kind == "battle" and mark.path
    ]


def _subject(spec: ChangesSpec, sheet: Geography) -> Box:
    """What happened, and the front wherever troops are on it."""
    front = Front(lattices(sheet.board)[sheet.key[1]], spec.view, spec.before)
    lattice = front.lattice
    region = lattice.area(spec.region) or lattice.whole
    line = lattice.grown(front.now.east, 2) & lattice.grown(front.now.west, 2)
    troops = lattice.area(face.hex for face in spec.view.faces if not face.neutral)
    area = (line & troops | front.gained("east") | front.gained("west")) & region
    points = list(map(lattice.centre, lattice.members(area)))
    fought = [at for m in spec.marks if m.kind in _FIGHTS for at in (*m.path, *m.sources)]
    fought += [*spec.picked, *(fight.hex for fight in spec.fights)]
    ends = [m.path[-1] for m in spec.marks if m.path]
    starts = [m.path[0] for m in spec.marks if m.path and m.kind != "flight"]
    points += [sheet.centres[at] for at in fought if at in sheet.centres]
    # The march of a few reserves far to the rear is not worth shrinking the front for.
    near = Box.of(points).grown(8) if points else sheet.bounds
    moved = [sheet.centres[at] for at in ends + starts if at in sheet.centres]
    close = list(filter(near.holds, moved))
    points += close if len(close) > len(moved) * 0.6 else moved
    if not points:
        return sheet.bounds
    box, most = Box.of(points).grown(3), sheet.bounds
    return Box(*map(max, box[:2], most[:2]), *map(min, box[2:], most[2:]))


def overview(spec: ChangesSpec, sheet: Geography) -> tuple[Scene, Drawn, Layout, dict[int, Fight]]:
    fights = {n: f for n, f in enumerate(chosen(spec, sheet.board), 1) if f.hex in sheet.centres}
    laid = layout(sheet, _subject(spec, sheet), len(fights))
    afar = spec.afar or laid.overview.radius < FULL
    scene = Scene(laid.overview, spec.view, spec.before, afar=float(afar))
    marks, thrusts = spec.marks, []
    if afar:
        # An advance after combat is too short for an arrow, and its burst says as much.
        if any(mark.kind == "move" for mark in marks):
            thrusts = of_moves(scene.front, marks, sheet.centres, SPACING / scene.radius)
        marks = [mark for mark in marks if mark.kind not in ARROWS or mark.kind == "flight"]
    pointing = partial(_point_out, fights) if afar or fights else None
    news = {fight.hex for fight in fights.values()}
    return scene, draw_layers(scene, marks, (), spec.picked, thrusts, pointing, news), laid, fights


def inset(spec: ChangesSpec, sheet: Geography, fight: Fight, room: Box) -> tuple[Scene, Drawn]:
    """Other fights and their markers are left out, so that there is no doubt which it shows."""
    own = [m for m in spec.marks if m.kind in _FIGHTS and m.path[-1:] == [fight.hex]]
    hexes = {fight.hex, *(at for mark in own for at in mark.sources)}
    # Between two stacks an advance's head would cover one, and the attack's pointer says as much.
    stacks = {face.hex for face in spec.view.faces}
    after = [m for m in spec.marks if m.kind == "retreat" and m.path[:1] == [fight.hex]]
    after += [
        mark
        for mark in spec.marks
        if mark.kind == "advance" and mark.path[1:2] == [fight.hex] and mark.path[0] not in stacks
    ]
    hexes &= {fight.hex, *sheet.board.neighbours[fight.hex]}
    wanted = {at for mark in after for at in mark.path if at in sheet.centres}
    markers = [
        marker
        for marker in spec.view.markers
        if marker.radius or (marker.hex == fight.hex and marker.kind != "objective")
    ]
    view = spec.view.model_copy(update={"markers": markers})
    scene = Scene(inset_frame(sheet, hexes, wanted, room), view, spec.before)
    unlabelled = [mark.model_copy(update={"label": ""}) for mark in own + after]
    return scene, draw_layers(scene, unlabelled)


def _page(name: str, caption: str, spec: ChangesSpec, sheet: Geography) -> Picture:
    scene, drawn, laid, fights = overview(spec, sheet)
    picked = any(map(scene.frame.shows, spec.picked))
    entries = key.entries(scene, drawn.marks, (), picked)
    insets = []
    for fight, room in zip(fights.values(), laid.insets, strict=True):
        close, marked = inset(spec, sheet, fight, room)
        known = {entry.label for entry in entries}
        more = key.entries(close, marked.marks, (), False)
        entries += [e._replace(optional=True) for e in more if e.label not in known]
        insets.append(close.image)
    legend = key.draw_key(entries, WIDTH, 3)
    band = draw_heading(WIDTH, spec.view, caption, None if scene.frame.whole else locator(scene))
    parts = [(band, (0, 0)), (scene.image, (0, BAND)), (legend, (0, BAND + laid.height))]
    for (number, fight), room, picture in zip(fights.items(), laid.insets, insets, strict=True):
        left, top = int(room.left), int(BAND + room.top)
        parts.append((_caption(picture.width, number, fight), (left, top)))
        parts.append((picture, (left, top + CAPTION)))
    image = collage((WIDTH, BAND + laid.height + legend.height), parts)
    said = [
        f"Inset {number}, {fight.title}" + (f": {fight.caption}" if fight.caption else "")
        for number, fight in fights.items()
    ]
    scene.image.close()
    return png(name, describe(scene, drawn, caption, None, (), said), image)


def _draw_number(image: Image.Image, at: Point, number: int, radius: float) -> None:
    disc(image, at, radius, INK)
    disc(image, at, radius - 4, AMBER)
    write(image, at, str(number), Font(radius * 1.45, "Black"), INK, "centre")


def _caption(width: int, number: int, fight: Fight) -> Image.Image:
    image, left, room = Image.new("RGB", (width, CAPTION), INK), 92, width - 104
    _draw_number(image, (44, CAPTION / 2), number, 36)
    level = 30 if fight.caption else CAPTION / 2
    write_within(image, (left, level), fight.title, Font(43, "Bold"), room, WHITE)
    write_within(image, (left, 74), fight.caption, Font(34), room, PAPER)
    return image


def _point_out(fights: dict[int, Fight], scene: Scene) -> None:
    for number, fight in fights.items():
        (x, y), size = scene.frame.centre(fight.hex), (62, 62)
        spots: Sequence[Point] = [
            (x + math.cos(turn * math.pi / 6) * reach, y + math.sin(turn * math.pi / 6) * reach)
            for reach in (60, 80, 110, 150, 210)
            for turn in range(12)
        ]
        clear = (spot for spot in spots if not scene.pips.covered(Box.about(spot, *size)))
        box = scene.claim("inset", clear, size, 0.3, fight.hex)
        if box := box or scene.claim("inset", spots, size, math.inf, fight.hex):
            stroke(scene.image, [box.centre, scene.rim(fight.hex, box.centre)], 5, INK)
            _draw_number(scene.image, box.centre, number, 31)

"""Working maps and theatre maps: the layers in order, between a caption and a key."""

from collections.abc import Sequence

from PIL import Image

from fulda.engine.core.board import Board, Hex
from fulda.engine.core.view import Mark, Shading, View

from ..drawing.encode import numbered, png
from ..drawing.geometry import Box
from ..drawing.page import BAND, draw_band, moment, verdict
from ..drawing.style import AMBER, SIDE
from ..specs import MapSpec, Picture
from . import key
from .alt_text import describe
from .frame import Frame, theatre, working
from .geography import geography, sheets
from .locator import locator
from .markers import draw_markers, draw_reach
from .marks import Marks
from .names import Names
from .scene import Scene
from .shading import draw_captured, draw_front, draw_overlay, draw_picked


def draw_maps(spec: MapSpec, board: Board) -> list[Picture]:
    frames = frames_for(spec, board)
    pictures = []
    for index, frame in enumerate(frames):
        caption = spec.caption if len(frames) == 1 else f"{spec.caption}: {frame.geography.name}"
        name = numbered("map" if spec.centre else "theatre", index, len(frames))
        pictures.append(
            draw_map(
                name, frame, spec.view, caption, spec.centre, spec.marks, spec.overlay, spec.picked
            )
        )
    return pictures


def frames_for(spec: MapSpec, board: Board) -> list[Frame]:
    if spec.centre is None and spec.region:
        found = [(s, [s.centres[h] for h in spec.region if h in s.centres]) for s in sheets(board)]
        return [theatre(sheet, Box.of(points).grown(1)) for sheet, points in found if points]
    if spec.centre is None:
        return [theatre(sheet) for sheet in sheets(board)]
    if spec.centre not in board.cells:
        raise ValueError(f"{spec.centre} is not a hex of this map")
    sheet = geography(board, board.cells[spec.centre].sheet)
    middle = sheet.centres[spec.centre]
    frame = working(sheet, middle, spec.across)
    # An overlay is the point of its picture, so the map grows taller to hold more of it.
    shaded = [sheet.centres[h] for s in spec.overlay for h in s.hexes if h in sheet.centres]
    beside = [point for point in shaded if frame.window.left < point[0] < frame.window.right]
    if not all(map(frame.window.holds, beside)):
        reach = Box.of([middle, *beside])
        frame = working(sheet, (middle[0], reach.centre[1]), spec.across, reach.height + 2)
        if not frame.window.grown(-1).holds(middle):
            frame = working(sheet, middle, spec.across, reach.height + 2)
    return [frame]


def draw_map(
    name: str,
    frame: Frame,
    view: View,
    caption: str,
    centre: Hex | None,
    marks: Sequence[Mark] = (),
    overlay: Sequence[Shading] = (),
    picked: Sequence[Hex] = (),
) -> Picture:
    scene = Scene(frame, view)
    front = draw_layers(scene, marks, overlay, picked)
    entries = key.entries(scene, marks, overlay, any(map(frame.shows, picked)), front)
    legend = key.draw_key(entries, frame.width, 2 if centre else 3)
    inset = None if frame.whole else locator(scene)
    alt = describe(scene, caption, centre, marks, overlay)
    image = Image.new("RGB", (frame.width, BAND + frame.height + legend.height))
    image.paste(scene.image, (0, BAND))
    image.paste(legend, (0, BAND + frame.height))
    scene.image.close()  # A theatre takes 16 MB, which encoding can use instead.
    accent = SIDE[view.to_move] if view.to_move else AMBER
    unsaid = [part for part in moment(view).split(" · ") if part not in caption]
    detail = " · ".join(unsaid) or verdict(view)
    subtitle = " · ".join(filter(None, [view.scenario, detail]))
    draw_band(image, caption, subtitle, accent, inset.width if inset else 0)
    if inset:
        image.paste(inset, (frame.width - inset.width - 12, (BAND - inset.height) // 2))
    return png(name, alt, image)


def draw_layers(
    scene: Scene, marks: Sequence[Mark], overlay: Sequence[Shading], picked: Sequence[Hex]
) -> bool:
    """Says whether the front shows."""
    names, drawn = Names(scene), Marks(scene, marks)
    draw_captured(scene)
    draw_overlay(scene, overlay)
    draw_reach(scene)
    front = draw_front(scene)
    drawn.draw_beneath()
    names.draw_dots({mark.path[-1] for mark in drawn.fights})
    draw_picked(scene, picked)
    scene.draw_stacks()
    draw_markers(scene)
    drawn.draw_above()
    drawn.draw_labels()
    names.draw_places()
    names.draw_rivers()
    names.draw_hex_labels()
    return front

"""Working maps and theatre maps: the layers between a caption and a key."""

from dataclasses import replace

from PIL import Image

from fulda.engine.core.board import Board
from fulda.engine.core.view import View

from ..counters.stacks import BRIEF, FULL
from ..drawing.encode import collage, numbered, png
from ..drawing.geometry import Box
from ..drawing.page import BAND, draw_band, moment, verdict
from ..drawing.style import AMBER, SIDE, WIDTH
from ..specs import MapSpec, Picture
from . import key
from .alt_text import describe
from .frame import Frame, theatre, working
from .geography import geography, sheets
from .layers import draw_layers
from .locator import locator
from .scene import Scene
from .thrusts import SPACING, of_gains


def draw_maps(spec: MapSpec, board: Board) -> list[Picture]:
    frames = [replace(frame, quiet=spec.afar) for frame in frames_for(spec, board)]
    pictures = []
    for index, frame in enumerate(frames):
        caption = spec.caption if len(frames) == 1 else f"{spec.caption}: {frame.geography.name}"
        name = numbered("map" if spec.centre else "theatre", index, len(frames))
        pictures.append(draw_map(name, frame, spec.model_copy(update={"caption": caption})))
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


def scene_of(frame: Frame, spec: MapSpec) -> Scene:
    """A theatre has counters only if they can be read whole."""
    afar = spec.afar or frame.radius < (BRIEF if spec.centre else FULL)
    return Scene(frame, spec.view, spec.before, afar=frame.width / WIDTH if afar else 0)


def draw_map(name: str, frame: Frame, spec: MapSpec) -> Picture:
    scene = scene_of(frame, spec)
    thrusts = of_gains(scene.front, spec.view, SPACING * scene.scale / frame.radius)
    drawn = draw_layers(scene, spec.marks, spec.overlay, spec.picked, thrusts if scene.afar else ())
    picked = any(map(frame.shows, spec.picked))
    entries = key.entries(scene, drawn.marks, spec.overlay, picked)
    legend = key.draw_key(entries, frame.width, 2 if spec.centre else 3)
    inset = None if frame.whole else locator(scene)
    alt = describe(scene, drawn, spec.caption, spec.centre, spec.overlay)
    band = draw_heading(frame.width, spec.view, spec.caption, inset)
    parts = [(band, (0, 0)), (scene.image, (0, BAND)), (legend, (0, BAND + frame.height))]
    image = collage((frame.width, BAND + frame.height + legend.height), parts)
    scene.image.close()  # A theatre takes 16 MB, which encoding can use instead.
    return png(name, alt, image)


def draw_heading(width: int, view: View, caption: str, inset: Image.Image | None) -> Image.Image:
    image = Image.new("RGB", (width, BAND))
    accent = SIDE[view.to_move] if view.to_move else AMBER
    unsaid = [part for part in moment(view).split(" · ") if part not in caption]
    detail = " · ".join(unsaid) or verdict(view)
    subtitle = " · ".join(filter(None, [view.scenario, detail]))
    draw_band(image, caption, subtitle, accent, inset.width if inset else 0)
    if inset:
        image.paste(inset, (image.width - inset.width - 12, (BAND - inset.height) // 2))
    return image

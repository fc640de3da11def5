"""The key under a map: only what is in the picture."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from PIL import Image

from fulda.engine.core.sides import SIDES, Side
from fulda.engine.core.view import Mark, Shading

from ..counters.legend import explained
from ..counters.sprites import card
from ..counters.stacks import Stack, Unit, party
from ..drawing.cache import SPRITES
from ..drawing.geometry import Box, Point, dashes, stations
from ..drawing.lettering import Font, measure, write, write_within
from ..drawing.pen import block, stamp, stroke
from ..drawing.style import (
    AMBER,
    BORDER,
    INK,
    NEUTRAL,
    PAPER,
    RULE,
    SIDE,
    SOFT_INK,
    TONE,
    WHITE,
    Colour,
    mix,
)
from .afar import draw_flag, pip
from .arrows import ARROWS, Arrow
from .boundaries import Kind
from .front_line import GAINED, OCCUPIED, POCKET, broad_arrow, earlier_line, front_line, hatching
from .markers import badge, markers_shown
from .marks import burst
from .motifs import LOOKS
from .scene import Scene
from .shading import edge_line, holder_sign, ring, tone_mask
from .signs import key_sign, signs_of
from .supply_sources import source_swatch
from .swatches import paired_swatch, swatch

NOTE = "The map is a reconstruction"

_FONT = Font(25)
_NOTE_FONT = Font(21, "Italic")
_ROW, _MARGIN, _ICON, _GAP, _LONGEST = 42, 24, 50, 22, 520
_MARKER_NAMES = {
    "air": "air cover",
    "attack": "declared attack",
    "supply": "supply",
    "works": "dug in",
    "trenches": "entrenched",
}
_SIGN_NAMES = {"second-airfield": "airfield"}
_HEXSIDE_NAMES = {"sea": "strait"}

Icon = Callable[[Image.Image, Point], None]


class Entry(NamedTuple):
    label: str
    icon: Icon
    optional: bool = False
    """Left out, if it would make the key taller."""


def _sprite(sprite: Image.Image, colour: Colour | None = None) -> Icon:
    return lambda image, at: stamp(image, sprite, at, colour)


def side_icon(side: Side | None, fill: Colour | None = None) -> Icon:
    unit = Unit("", "infantry", "", "", fill or (SIDE[side] if side else NEUTRAL), WHITE)
    return _sprite(card(Stack(side, (unit,), ""), 21))


@SPRITES.keep
def _arrow(kind: str, side: Side, doubtful: bool) -> Image.Image:
    image = Image.new("RGBA", (_ICON, 32))
    arrow = Arrow(stations([(3, 16), (_ICON - 3, 16)], 3), kind, side, doubtful, 5)
    arrow.draw_shaft(image)
    arrow.draw_head(image)
    return image


def _front(image: Image.Image, at: Point) -> None:
    front_line(image, [(at[0] - 16, at[1] + 4), (at[0] + 16, at[1] + 4)], 5)


def _divide(image: Image.Image, at: Point) -> None:
    block(image, Box.about(at, 40, 18), mix(PAPER, BORDER, 0.3))
    block(image, Box.about(at, 40, 4), BORDER)


def _border(image: Image.Image, at: Point) -> None:
    for dx in (-18, -3, 12):
        stroke(image, [(at[0] + dx, at[1]), (at[0] + dx + 7, at[1])], 3.5, BORDER)


def _boundary(kind: Kind, image: Image.Image, at: Point) -> None:
    for dash in dashes([(at[0] - 17, at[1]), (at[0] + 23, at[1])], kind.period * 25):
        stroke(image, dash, 4, kind.colour)


def _patch(colour: Colour, image: Image.Image, at: Point) -> None:
    block(image, Box.about(at, 38, 26), RULE)
    block(image, Box.about(at, 36, 24), colour)


def _shade(shading: Shading, pointed: bool) -> Icon:
    if shading.outlined:
        return lambda image, at: edge_line(
            image, [(at[0] - 19, at[1]), (at[0] + 21, at[1])], shading.tone, 6
        )
    return _sprite(tone_mask(21, pointed, shading.tone), TONE[shading.tone])


def _flag(side: Side, image: Image.Image, at: Point) -> None:
    draw_flag(image, Box.about(at, 44, 32), side, "", "24")


def _earlier(image: Image.Image, at: Point) -> None:
    earlier_line(image, [(at[0] - 19, at[1]), (at[0] + 25, at[1])], 3.6)


def _pocket(side: Side, image: Image.Image, at: Point) -> None:
    stamp(image, hatching((38, 26), POCKET), at, SIDE[side])


def _thrust(side: Side, image: Image.Image, at: Point) -> None:
    broad_arrow(image, [(at[0] - 22, at[1]), (at[0] + 22, at[1])], 12, side)


def _of_front(scene: Scene) -> Iterator[Entry]:
    found = {"front": Entry("front", _front), "earlier front": Entry("earlier front", _earlier)}
    for side in SIDES:
        name, land = scene.view.side_names.get(side, side), LOOKS["clear"].tint
        old, new = (mix(land, SIDE[side], opacity / 255) for opacity in (OCCUPIED, GAINED))
        found |= {
            f"gained {side}": Entry(
                f"gained by {name}", partial(_patch, new if scene.afar else old)
            ),
            f"occupied {side}": Entry(f"held by {name}", partial(_patch, old)),
            f"pocket {side}": Entry(f"{name} pocket", partial(_pocket, side)),
            f"thrust {side}": Entry("main thrust", partial(_thrust, side)),
        }
    return (entry for part, entry in found.items() if part in scene.shown)


def _of_units(scene: Scene) -> Iterator[Entry]:
    faces = [face for stack in scene.stacks.values() for face in stack]
    for side in (*SIDES, None):
        if any(party(face) == side for face in faces):
            name = scene.view.side_names.get(side, side) if side else "neutral"
            yield Entry(name, _sprite(pip(side, 12)) if scene.afar else side_icon(side))
    if flagged := [side for side in SIDES if f"flag {side}" in scene.shown]:
        yield Entry("formation (+ others), attack strength", partial(_flag, flagged[0]))
    if scene.afar:
        return
    for label, icon in explained(scene.stacks.values(), scene.view, scene.card_radius):
        yield Entry(label, icon)


def _of_marks(scene: Scene, marks: Sequence[Mark]) -> Iterator[Entry]:
    for mark in marks:
        if not any(map(scene.frame.shows, mark.path)):
            continue
        if mark.kind in ARROWS:
            label: str = "may fall short" if mark.doubtful else mark.kind
            yield Entry(label, _sprite(_arrow(mark.kind, mark.side, mark.doubtful)))
        elif mark.kind == "battle":
            yield Entry("battle", _sprite(burst(mark.side, 19)))
        else:
            yield Entry(mark.kind, _sprite(badge(mark.kind, mark.side, 14)))
    for marker in markers_shown(scene):
        if marker.hex in scene.frame.hexes or (
            marker.radius
            and marker.hex in scene.geography.centres
            and any(map(scene.frame.shows, scene.geography.board.within(marker.hex, marker.radius)))
        ):
            label = _MARKER_NAMES.get(marker.kind, marker.kind)
            yield Entry(label, _sprite(badge(marker.kind, marker.side, 14)))


def _of_ground(scene: Scene) -> Iterator[Entry]:
    geography, hexes = scene.geography, scene.frame.hexes
    for side in () if scene.afar else SIDES:
        if any(held == side and h in hexes for h, held in scene.view.captured.items()):
            name = scene.view.side_names.get(side, side)
            yield Entry(f"taken by {name}", _sprite(holder_sign(side, 8)))
    # With two terrains to a hex there is more to explain than fits, so the key grows.
    optional = scene.afar or not geography.layered
    terrains = {geography.terrains[label] for label in hexes}
    for ground in sorted({ground for pair in terrains for ground in pair} - {"clear", "sea"}):
        yield Entry(ground.replace("-", " "), _sprite(swatch(ground, 20)), optional)
    if any(len(pair) > 1 for pair in terrains):
        yield Entry("two terrains", _sprite(paired_swatch("mountain", "forest", 20)))
    sign_names = {**_SIGN_NAMES, **geography.board.legend.names}
    for feature in sorted({f for label in hexes for f in signs_of(geography.cells[label])}):
        label = sign_names.get(feature, feature.replace("-", " "))
        yield Entry(label, _sprite(key_sign(feature, 14)), optional)
    if hexes.keys() & geography.sources.keys():
        yield Entry("supply source", _sprite(source_swatch(scene.radius, geography.pointed)))
    for kind in sorted({k for label in hexes for k in geography.hexside_kinds.get(label, ())}):
        label = _HEXSIDE_NAMES.get(kind, kind.replace("-", " "))
        yield Entry(label, _sprite(swatch(kind, 20, hexside=True)), optional)
    for boundary in geography.boundaries:
        if any(box.meets(scene.frame.window) for _, box in boundary.dashes):
            yield Entry(boundary.kind.name, partial(_boundary, boundary.kind))
    countries = {geography.board.cells[label].country for label in hexes} - {""}
    sides = {scene.view.homelands.get(country) for country in countries} - {None}
    if len(sides) > 1:
        yield Entry("start line", _divide, optional=True)
    if len(countries) > max(1, len(sides)):
        yield Entry("border", _border, optional=True)


def entries(
    scene: Scene, marks: Sequence[Mark], overlay: Sequence[Shading], picked: bool
) -> list[Entry]:
    pointed = scene.geography.pointed
    found = [
        *(Entry(s.label, _shade(s, pointed)) for s in overlay),
        *_of_units(scene),
        *_of_marks(scene, marks),
        *([Entry("picked", _sprite(ring(16, pointed, AMBER, INK)))] if picked else []),
        *_of_front(scene),
        *(() if scene.frame.quiet else _of_ground(scene)),
    ]
    return list({entry.label: entry for entry in found}.values())


def draw_key(found: Sequence[Entry], width: int, rows: int) -> Image.Image:
    """At least two rows high, and more than `rows` only for entries that are not optional."""
    note = measure(NOTE, _NOTE_FONT)
    laid: list[tuple[Entry, float, int]] = []
    x, row = float(_MARGIN), 0
    for entry in sorted(found, key=lambda entry: entry.optional):
        span = _ICON + 4 + min(measure(entry.label, _FONT), _LONGEST)
        if x + span > width - _MARGIN - (note + _GAP if row >= rows - 1 else 0):
            if entry.optional and row >= rows - 1:
                continue
            x, row = _MARGIN, row + 1
        laid.append((entry, x, row))
        x += span + _GAP
    used = row + 1 + (x > width - _MARGIN - note)
    image = Image.new("RGB", (width, max(2, used) * _ROW + 8), PAPER)
    block(image, Box(0, 0, width, 2), INK)
    for entry, x, row in laid:
        y = 5 + (row + 0.5) * _ROW
        entry.icon(image, (x + _ICON / 2 - 3, y))
        write_within(image, (x + _ICON + 2, y), entry.label, _FONT, _LONGEST)
    write(image, (width - _MARGIN, image.height - 23), NOTE, _NOTE_FONT, SOFT_INK, "right")
    return image

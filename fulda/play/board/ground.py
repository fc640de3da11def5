"""What is in a hex, and the layers over the map."""

from dataclasses import dataclass

from fulda.engine.core import overlays
from fulda.engine.core.board import Hex
from fulda.engine.core.game import Game
from fulda.engine.core.sides import Side, enemy_of
from fulda.engine.core.text import those
from fulda.engine.core.view import Face, Marker, Shading, View

from ..refusals import Declined
from .standpoint import Standpoint, on_map

_MARKERS = {
    "air": "air marker",
    "attack": "declared attack",
    "supply": "aerial supply",
    "blast": "nuclear blast",
    "flood": "flooded",
    "works": "fieldworks",
}
_LAYERS = {
    "supply": "Supply",
    "zones": "Zones of control",
    "threat": "Enemy reach",
    "objectives": "Objectives",
}


@dataclass(frozen=True)
class UnitFacts:
    handle: str
    name: str
    side: Side
    factors: str
    formation: str
    states: list[str]
    mine: bool


@dataclass(frozen=True)
class HexFacts:
    hex: Hex
    place: str
    terrain: str
    features: list[str]
    holder: Side | None
    markers: list[str]
    units: list[UnitFacts]


@dataclass(frozen=True)
class Layer:
    name: str
    label: str


def _marker(view: View, marker: Marker) -> str:
    whose = view.side_names[marker.side] if marker.side else ""
    notes = ", ".join(filter(None, [whose, marker.label]))
    return _MARKERS.get(marker.kind, marker.kind).capitalize() + (f" ({notes})" if notes else "")


def _unit(game: Game, view: View, face: Face) -> UnitFacts:
    formation = game.scenario.formations.get(face.formation)
    states = those({"reduced": face.reduced, view.acted: face.acted, "neutral": face.neutral})
    states += [view.badges.get(each, each) for each in face.badges]
    states += [f"{name} {losses}".strip() for name, losses in face.kit[:1]]
    return UnitFacts(
        face.handle,
        face.name,
        face.side,
        face.factors,
        formation.name if formation else "",
        [*states, *face.details],
        face.side == view.viewer and game.commands(face.handle),
    )


def facts(point: Standpoint, at: Hex) -> HexFacts:
    on_map(point, [at], [])
    game, view = point.game, point.view
    cell, touches = game.board.cells[at], game.title.touches
    return HexFacts(
        at,
        game.board.locate(at),
        game.title.terrain_name(game, at),
        sorted(feature.replace("-", " ") for feature in cell.features),
        touches.holder(game, at),
        [_marker(view, marker) for marker in view.markers if marker.hex == at],
        [_unit(game, view, face) for face in view.faces if face.hex == at],
    )


def layers(point: Standpoint) -> list[Layer]:
    title = point.game.title
    shared = [Layer(name, label) for name, label in _LAYERS.items() if name in title.touches.layers]
    return shared + [Layer(name, own.label) for name, own in title.overlays.items()]


def layer(point: Standpoint, name: str, units: list[str]) -> list[Shading]:
    """With no units, supply and a title's own are shown for the whole side."""
    on_map(point, [], units)
    game, side = point.game, point.side
    touches, enemy = game.title.touches, game.side_name(enemy_of(side))
    if name not in (*touches.layers, *game.title.overlays):
        raise Declined("This game has no such layer.")
    if name == "supply":
        return overlays.supply(game, units or game.forces(side)) if game.forces(side) else []
    if name == "threat":
        return overlays.threat(game, side)
    if own := game.title.overlays.get(name):
        return own.shade(game, units or game.forces(side))
    if name == "zones":
        hexes = sorted(touches.zones(game, side))
        return [Shading(label=f"{enemy} zone of control", tone="bad", hexes=hexes)]
    return overlays.objectives(game, side)

"""What a page needs to place tiles and sprites, and to tell which hex is where.

Lengths are in hex radii. `PlanData` in fulda/web/page/map/types.js describes each field.
"""

from typing import Any

from fulda.engine.core.board import DIRECTIONS, Board

from ..counters.sprites import footprint
from ..drawing.style import AMBER, FRONT, INK, NEUTRAL, OFF_MAP, PAPER, SIDE, TONE, WATER_INK
from ..map import grid
from ..map.geography import Geography, sheets
from ..map.terrain import TILE
from . import ground, sprites

_COLOURS = {
    **TONE,
    "east": SIDE["east"],
    "west": SIDE["west"],
    "neutral": NEUTRAL,
    "ink": INK,
    "paper": PAPER,
    "amber": AMBER,
    "front": FRONT,
    "water": WATER_INK,
    "margin": OFF_MAP,
}


def plan(board: Board) -> dict[str, Any]:
    found, countries = sheets(board), ground.countries(board)
    terrains = sorted({pair for sheet in found for pair in sheet.terrains.values()})
    return {
        "sheets": [_sheet(sheet, terrains, countries) for sheet in found],
        "directions": DIRECTIONS,
        "terrains": [" and ".join(pair).replace("-", " ") for pair in terrains],
        "countries": [(code, board.info.countries.get(code, code)) for code in countries],
        "places": [(p.name, p.kind, p.hexes, p.aliases) for p in board.places],
        "aliases": board.aliases,
        "credits": board.info.credits,
        "colours": {name: f"#{bytes(colour).hex()}" for name, colour in _COLOURS.items()},
        "tiles": {"size": TILE, "radii": ground.RADII},
        "counters": {detail: _counters(radii) for detail, radii in sprites.RADII.items()},
        "mostFaces": sprites.MOST_FACES,
        "badges": {"radius": sprites.BADGE_RADIUS, "kinds": sprites.BADGES},
    }


def _sheet(
    sheet: Geography, terrains: list[tuple[str, ...]], countries: list[str]
) -> dict[str, Any]:
    cells = sheet.cells.values()
    return {
        "name": sheet.name,
        "bounds": sheet.bounds,
        "axes": [sheet.point(grid.node(step)) for step in ((1, 0), (0, 1))],
        "corners": grid.hexagon(sheet.pointed),
        "pointed": sheet.pointed,
        "labels": list(sheet.cells),
        "q": [cell.q for cell in cells],
        "r": [cell.r for cell in cells],
        "terrain": [terrains.index(pair) for pair in sheet.terrains.values()],
        "country": [countries.index(cell.country) for cell in cells],
    }


def _counters(radii: tuple[int, ...]) -> dict[str, Any]:
    largest = radii[-1]
    return {
        "radii": radii,
        "most": [sprites.most_stacks(radius) for radius in radii],
        "boxes": [[edge / largest for edge in footprint(count, largest)] for count in (1, 2)],
    }

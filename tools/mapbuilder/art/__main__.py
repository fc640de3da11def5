"""`python -m tools.mapbuilder.art --natural-earth DIR --geo DIR [ART...]`."""

import argparse
import io
import json
import sys
from itertools import product
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import numpy as np
from PIL import Image

from fulda.engine import registry
from fulda.engine.core.errors import DataError
from fulda.render.map.artwork import CHUNK, NOWHERE

from ..__main__ import CHECKOUT, MAPS
from ..recipe import MapSource
from . import sheets

# For each piece of art: the scenario with all of its hexes, their sheet, and the recipe.
SHEETS = {
    "brezhnev": ("brezhnev", "main", "brezhnev"),
    "pincher": ("pincher", "europe", "pincher"),
    "sandown": ("sandown", "mideast", "sandown"),
    "tww-europe": ("tww-combined", "europe", "tww-germany"),
    "tww-gulf": ("tww-combined", "mideast", "tww-gulf"),
    "doomsday": ("doomsday-campaign", "main", "doomsday-campaign"),
    "berlin": ("doomsday-berlin", "main", "doomsday-berlin"),
}
_QUALITY = {"shade": 72, "height": 55, "woods": 60, "built": 50}


def _chunks(drawing: sheets.Drawing) -> dict[str, bytes]:
    found, (left, top) = {}, drawing.corner
    for name, field in drawing.layers.items():
        values = np.rint(128 + 127 * field).astype(np.uint8)
        before = top % CHUNK, left % CHUNK
        pads = [(b, -(b + size) % CHUNK) for b, size in zip(before, values.shape, strict=True)]
        values = np.pad(values, pads, constant_values=255 if name == "land" else 128)
        for y, x in product(*(range(0, size, CHUNK) for size in values.shape)):
            image, file = Image.fromarray(values[y : y + CHUNK, x : x + CHUNK]), io.BytesIO()
            if name in _QUALITY:
                image.save(file, "JPEG", quality=_QUALITY[name], optimize=True)
            else:
                image.save(file, "PNG", optimize=True)
            found[f"{name}/{(left + x) // CHUNK}_{(top + y) // CHUNK}"] = file.getvalue()
    return found


def _entries(name: str, natural_earth: Path, geo: Path) -> dict[str, bytes]:
    if name == NOWHERE:
        return _chunks(sheets.nowhere())
    scenario, sheet, folder = SHEETS[name]
    board = registry.built_in(scenario).board
    drawing = sheets.draw(board, sheet, MapSource.load(MAPS / folder).recipe, natural_earth, geo)
    cells = [(label, c) for label, c in board.cells.items() if c.sheet == sheet]
    tables = {
        "sheet.json": [board.info.sheets[sheet].km_per_hex, board.info.sheets[sheet].tops],
        "hexes.json": [[label, c.q, c.r, c.country, c.terrain] for label, c in cells],
        "bends.json": [[*key, *bend] for key, bend in sorted(drawing.bends.items())],
    }
    return {entry: json.dumps(rows).encode() for entry, rows in tables.items()} | _chunks(drawing)


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m tools.mapbuilder.art", description="Draw the ground under the maps."
    )
    known = [*SHEETS, NOWHERE]
    parser.add_argument("art", nargs="*", help=f"all, or some of: {', '.join(known)}")
    parser.add_argument(
        "--natural-earth", type=Path, required=True, help="holds cultural/ and physical/"
    )
    parser.add_argument("--geo", type=Path, required=True, help="holds rivers_europe.geojson")
    arguments = parser.parse_args()
    if unknown := set(arguments.art).difference(known):
        parser.error(f"there is no art called {min(unknown)}")
    for name in arguments.art or known:
        path = CHECKOUT / "fulda/render/map/art" / f"{name}.zip"
        try:
            entries = _entries(name, arguments.natural_earth, arguments.geo)
        except (DataError, OSError) as error:
            sys.exit(str(error))
        with ZipFile(path, "w") as archive:
            for entry, data in entries.items():
                archive.writestr(ZipInfo(entry), data, ZIP_DEFLATED)  # undated, so reproducible
        print(f"Wrote {path}: {path.stat().st_size // 1000} kB")


if __name__ == "__main__":
    main()

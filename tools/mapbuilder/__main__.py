"""`python -m tools.mapbuilder MAP --natural-earth DIR --geo DIR`."""

import argparse
import sys
from collections import Counter
from pathlib import Path

from fulda.engine.core.board import Board
from fulda.engine.core.errors import DataError
from fulda.engine.third_world_war.setup.joined_maps import join_maps

from .build import build
from .folders import read_folder
from .recipe import MapSource

MAPS = Path(__file__).parent / "maps"
CHECKOUT = Path(__file__).parents[2]


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m tools.mapbuilder", description="Build a hex map from open geodata."
    )
    parser.add_argument("map", choices=sorted(p.parent.name for p in MAPS.glob("*/recipe.toml")))
    parser.add_argument(
        "--natural-earth", type=Path, required=True, help="holds cultural/ and physical/"
    )
    parser.add_argument("--geo", type=Path, required=True, help="holds rivers_europe.geojson")
    parser.add_argument("--out", type=Path, help="write here, not over the shipped map")
    arguments = parser.parse_args()
    try:
        source = MapSource.load(MAPS / arguments.map)
        home = CHECKOUT / source.recipe.output
        files = build(source, arguments.natural_earth, arguments.geo, home.parent).files()
        whole = files
        if joins := source.recipe.joins:
            folders = {name: read_folder(home.parent / name) for name in joins.folders}
            played = [home.name, *(() if joins.overlap else joins.folders)]
            whole = join_maps(folders | {home.name: files}, played)
        board = Board.load(whole)  # before writing, so that a bad map replaces nothing
        folder = arguments.out or home
        folder.mkdir(parents=True, exist_ok=True)
        for name, text in files.texts.items():
            (folder / name).write_text(text, encoding="utf-8", newline="\n")
    except (DataError, OSError) as error:
        sys.exit(str(error))
    print(f"Wrote {folder}; the map has {len(board.cells)} hexes")
    for heading, counts in (
        ("Terrain", Counter(cell.terrain for cell in board.cells.values())),
        ("Countries", Counter(cell.country for cell in board.cells.values() if cell.country)),
        ("Features", Counter(f for cell in board.cells.values() for f in cell.features)),
        ("Hexsides", Counter(hexside.kind for hexside in board.hexsides)),
        ("Places", Counter(place.kind for place in board.places)),
    ):
        print(f"{heading}: " + ", ".join(f"{name} {n}" for name, n in counts.most_common()))


if __name__ == "__main__":
    main()

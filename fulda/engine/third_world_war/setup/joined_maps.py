"""Joining the folders of several fronts into one map, as data/README.md sets out."""

import csv
import io
from collections.abc import Mapping, Sequence
from typing import Any

import tomli_w

from fulda.engine.core.board import DIRECTIONS
from fulda.engine.core.datafiles import DataFiles, csv_of, parse_toml

Row = dict[str, str]


def rows_of(files: DataFiles, name: str) -> list[Row]:
    return list(csv.DictReader(io.StringIO(files.texts.get(name, ""))))


def join_maps(folders: Mapping[str, DataFiles], played: Sequence[str]) -> DataFiles:
    """The four files of the board for the `played` folders, which may borrow from the others."""
    stored = {row["hex"]: row for files in folders.values() for row in rows_of(files, "hexes.csv")}
    own = (row["hex"] for name in played for row in rows_of(folders[name], "hexes.csv"))
    hexes = {label: stored[label] for label in own}
    sources = dict.fromkeys(played)
    for name in played:
        for overlap in rows_of(folders[name], "overlaps.csv"):
            sources[overlap["folder"]] = None
            row = hexes.setdefault(overlap["hex"], stored[overlap["hex"]])
            _change(row, "aliases", overlap["aliases"], "")
            _change(row, "features", overlap["adds"], overlap["removes"])
    _drop_inner_edges(list(hexes.values()))

    def gathered(table: str, *columns: str) -> list[Row]:
        rows = (row for name in sources for row in rows_of(folders[name], table))
        return [r for r in rows if all(h in hexes for c in columns for h in r[c].split())]

    board: dict[str, Any] = {"sheets": {}, "countries": {}}
    for name in sources:
        info = parse_toml(folders[name].text("board.toml"), "board.toml")
        board.setdefault("credits", info["credits"])
        board["sheets"] |= info["sheets"]
        board["countries"] |= info["countries"]
    return DataFiles(
        {
            "board.toml": tomli_w.dumps(board),
            "hexes.csv": csv_of(hexes.values()),
            "hexsides.csv": csv_of(gathered("hexsides.csv", "hex", "neighbour")),
            "places.csv": csv_of(gathered("places.csv", "hexes")),
        }
    )


def _change(row: Row, column: str, adds: str, removes: str) -> None:
    words = dict.fromkeys(f"{row[column]} {adds}".split())
    row[column] = " ".join(word for word in words if word not in removes.split())


def _drop_inner_edges(hexes: list[Row]) -> None:
    """A Pact edge that now has map beyond it is no edge (5.8, 8.2.2)."""
    at = {(row["sheet"], int(row["q"]), int(row["r"])): row for row in hexes}
    for (sheet, q, r), row in at.items():
        if all((sheet, q + dq, r + dr) in at for dq, dr in DIRECTIONS):
            _change(row, "features", "", "edge-pact")

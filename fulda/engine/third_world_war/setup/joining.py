"""From the folders of its fronts to one scenario's files, which then need no others."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import tomli_w

from fulda.engine.core.datafiles import DataFiles, csv_of, parse_toml

from .joined_maps import Row, join_maps, rows_of
from .outline import Alternative

BASE = "tww-germany"
"""Its folder has the charts, and the part of the outline that every front shares."""
LINKS = "tww-links"
_NORTH_TO_SOUTH = ("arctic", "germany", "south", "gulf")
_EVERYWHERE = ("nuclear", "chemical", "advantage")
"""The options of the base that every scenario offers."""
_OF_A_FRONT = (
    "air_transport",
    "appearing",
    "chits",
    "early_reaction",
    "forward_movement",
    "neutrals",
    "optional_chits",
    "options",
    "theatres",
    "unreliable",
    "variants",
    "whole_armies",
)

Table = dict[str, Any]


def folder_of(front: str) -> str:
    return f"tww-{front}"


def outline(scenario_id: str, text_of: Callable[[str], str]) -> Table:
    """The shared keys, then those of each front, then the scenario's own."""

    def read(folder: str) -> Table:
        return parse_toml(text_of(folder), "scenario.toml")

    own, base = read(scenario_id), read(BASE)
    parts = {front: read(folder_of(front)) for front in own["fronts"]}
    joined = {key: value for key, value in base.items() if key not in _OF_A_FRONT}
    lift: Counter[str] = Counter()
    for part in reversed(parts.values()):  # So that Germany's chits are Yugoslavia's (16.3.8).
        lift.update(part["air_transport"])
        for key in filter(part.__contains__, _OF_A_FRONT):
            if isinstance(part[key], dict):
                joined[key] = joined.get(key, {}) | part[key]
            else:
                joined[key] = joined.get(key, type(part[key])()) + part[key]
    lead = own["fronts"][0]
    theatres = {
        theatre["key"]: theatre | {"main": front == lead and theatre.get("main", False)}
        for front in sorted(parts, key=_NORTH_TO_SOUTH.index)
        for theatre in parts[front]["theatres"]
    }
    joined |= {"air_transport": dict(lift), "theatres": list(theatres.values())} | own
    shared = {option: base["options"][option] for option in _EVERYWHERE}
    for option, loan in own.get("alternatives", {}).items():
        lender = read(loan["like"])
        shared[option] = loan["about"]
        joined["alternatives"][option] = {key: lender[key] for key in Alternative.model_fields}
    return joined | {"options": joined.get("options", {}) | shared}


def files(joined: Table, folders: Mapping[str, DataFiles]) -> DataFiles:
    fronts = joined["fronts"]
    played = [*map(folder_of, fronts), *([LINKS] if {"germany", "arctic"} <= set(fronts) else [])]
    board = join_maps(folders, played)
    ground, air = (_forces(folders, fronts, table) for table in ("units.csv", "air.csv"))
    named = {row["formation"] for row in ground}
    formations = [row for each in folders.values() for row in rows_of(each, "formations.csv")]
    own = {
        "scenario.toml": tomli_w.dumps(joined),
        "hexes.csv": _with_fronts(board, folders, fronts),
        "units.csv": csv_of(ground),
        "air.csv": csv_of(air),
        "formations.csv": csv_of([row for row in formations if row["handle"] in named]),
        "sides.toml": _liveries(folders),
    }
    return DataFiles(folders[BASE].texts | board.texts | own)


def _liveries(folders: Mapping[str, DataFiles]) -> str:
    colours = parse_toml(folders[BASE].text("sides.toml"), "sides.toml")
    for each in folders.values():
        added = parse_toml(each.texts.get("sides.toml", ""), "sides.toml")
        colours["liveries"] |= added.get("liveries", {})
    return tomli_w.dumps(colours)


def _forces(folders: Mapping[str, DataFiles], fronts: Sequence[str], table: str) -> list[Row]:
    found: dict[str, Row] = {}
    for front in fronts:
        folder = folders[folder_of(front)]
        parents = {row["handle"]: row["parent"] for row in rows_of(folder, "alternates.csv")}
        loans = {row["handle"]: row["folder"] for row in rows_of(folder, "borrowed.csv")}
        lent = (row for name in sorted({*loans.values()}) for row in rows_of(folders[name], table))
        for row in (*rows_of(folder, table), *(row for row in lent if row["handle"] in loans)):
            parent = {"parent": parents[row["handle"]]} if row["handle"] in parents else {}
            found.setdefault(row["handle"], row | {"front": front} | parent)
    return list(found.values())


def _with_fronts(board: DataFiles, folders: Mapping[str, DataFiles], fronts: Sequence[str]) -> str:
    """A front's reinforcements come in on its own map. The links serve both of theirs."""
    hexes = {row["hex"]: row for row in rows_of(board, "hexes.csv")}
    for front in fronts if len(fronts) > 1 else ():
        rows = [
            row
            for t in ("hexes.csv", "overlaps.csv")
            for row in rows_of(folders[folder_of(front)], t)
        ]
        rows += rows_of(folders[LINKS], "hexes.csv") if front in ("germany", "arctic") else []
        for label in hexes.keys() & {row["hex"] for row in rows}:
            hexes[label]["features"] += f" front-{front}"
    return csv_of(hexes.values())

"""Sandown 14: the Grand Campaign's files, made from those of the games that it joins."""

import csv
import io
from collections.abc import Mapping
from functools import reduce

import tomli_w

from fulda.engine.core.datafiles import DataFiles, csv_of, merged, parse_toml

from .stalin import StalinOutline


def joined(own: DataFiles, outline: StalinOutline, parts: Mapping[str, DataFiles]) -> DataFiles:
    texts = dict(own.texts)
    for name in {name for part in parts.values() for name in part.texts} - {"scenario.toml"}:
        if name.endswith(".toml"):
            tables = [parse_toml(f.texts.get(name, ""), name) for f in (*parts.values(), own)]
            texts[name] = tomli_w.dumps(reduce(merged, tables))
        else:
            texts[name] = _table(name, outline, parts)
    return DataFiles(texts)


def _table(name: str, outline: StalinOutline, parts: Mapping[str, DataFiles]) -> str:
    """Every part's rows. Where two have a row of the same name, the first part's stands."""
    moved = {handle: at for at, handles in outline.deployment.items() for handle in handles}
    rows: dict[object, dict[str, str]] = {}
    for part, files in parts.items():
        for row in csv.DictReader(io.StringIO(files.text(name))):
            if name == "units.csv":
                if row["arrival"] in outline.omit.get(part, ()):
                    continue
                row["hex"] = moved.get(row["handle"], row["hex"])
            cells = tuple(row.values())
            rows.setdefault(cells if name == "hexsides.csv" else cells[0], row)
    return csv_of(rows.values())

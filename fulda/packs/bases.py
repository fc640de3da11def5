"""Which built-in scenario a pack changes."""

import csv
import io
from functools import cache
from typing import NamedTuple

from fulda.engine import registry
from fulda.engine.core.errors import DataError
from fulda.engine.core.text import fold, listed

from .faults import PackError, Spot
from .schema.parts import REMOVE
from .schema.settings import BASE, SETTING, VALUE
from .spreadsheets.grids import Body, heading
from .spreadsheets.unpacking import Parcel

WHOLE = "whole_files"
"""Like `BASE`, a row of scenario.csv that is about the pack itself."""
_SAMPLE = 300


class Stated(NamedTuple):
    spot: Spot
    value: str


def stated(parcel: Parcel, setting: str) -> Stated | None:
    for grid in parcel.grids:
        if body := grid.body((SETTING, VALUE)):
            names = list(map(heading, body.header))
            for number, cells in body.rows:
                row = dict(zip(names, cells, strict=False))
                if heading(row.get(SETTING, "")) == heading(setting) and row.get(VALUE):
                    return Stated(Spot(grid.name, number), row[VALUE])
    return None


def base_of(parcel: Parcel, named: str = "") -> str:
    """The built-in scenario that the pack names, or that its sender does, or that its rows fit."""
    asked = registry.scenario_named(named) if named else ""
    if not (said := stated(parcel, BASE)):
        return asked or _fitted(parcel)
    try:
        base = registry.scenario_named(said.value)
        if asked and asked != base:
            raise DataError(f"the pack is for `{base}`, not `{asked}`.")
    except DataError as error:
        parcel.faults.add(said.spot, VALUE, error)
        raise PackError(parcel.faults) from None
    return base


def _fitted(parcel: Parcel) -> str:
    @cache
    def body(index: int, key: str) -> Body | None:
        return parcel.grids[index].body([key])

    @cache
    def fit(text: str) -> int:
        """How many of the pack's cells are as this built-in file has them."""
        rows = csv.reader(io.StringIO(text))
        names = list(map(heading, next(rows, [""])))
        headed = [each for i in range(len(parcel.grids)) if (each := body(i, names[0]))]
        bodies = [
            each
            for each in headed
            if len(set(names) & set(map(heading, each.header))) > 1
            or REMOVE in map(heading, each.header)
        ]
        known = {fold(row[0]).lstrip("0"): row for row in rows if row} if bodies else {}
        score = 0
        for found in bodies:
            header = list(map(heading, found.header))
            for _, cells in found.rows[:_SAMPLE]:
                given = dict(zip(header, cells, strict=False))
                if row := known.get(fold(given.get(names[0], "")).lstrip("0")):
                    pairs = zip(names, row, strict=False)
                    score += sum(1 + (given[n] == cell) for n, cell in pairs if n in given)
        return score

    texts = {each: registry.files_of(each).texts for each in registry.outlines()}
    scores = {
        each: sum(fit(text) for name, text in files.items() if name.endswith(".csv"))
        for each, files in texts.items()
    }
    most = max(scores.values())
    best, *rivals = (each for each, score in scores.items() if score == most)
    first_hex = "\n" + texts[best]["hexes.csv"].split("\n", 2)[1].partition(",")[0] + ","
    names = listed([f"`{each}`" for each in rivals], "or", limit=5)
    how = f"Name it with the pack, or in a row `{BASE},{best}` of scenario.csv."
    # Scenarios on one map share their counters, and the first is the whole game.
    if not most or not all(first_hex in texts[each]["hexes.csv"] for each in rivals):
        could = f" It could be `{best}`, {names}." if most else ""
        parcel.faults.add(
            Spot(), "", f"The files do not say which scenario they are for.{could} {how}"
        )
        raise PackError(parcel.faults)
    also = f" They would fit {names} too." if rivals else ""
    parcel.notes.append(f"No scenario was named, and the rows fit `{best}`.{also}")
    return best

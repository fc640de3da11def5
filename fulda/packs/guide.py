"""The page that goes with an export: what each column and setting means, and what it takes."""

import textwrap
from collections.abc import Iterator
from itertools import groupby

from fulda.engine.core.text import listed

from .schema.columns import Column
from .schema.fields import purpose
from .schema.layout import Layout
from .schema.parts import Part
from .schema.tables import PRINTED, Table

_WIDTH = 100
_FEW, _MOST_WORDS = 12, 80
_OPENING = """{name}, as a Fulda pack

Edit these tables in a spreadsheet. You can delete the files, rows and columns that you do not
change, but keep scenario.csv and the columns that say which row is which.

The `source` or `note` column says `printed` for figures from the rulebook, and `reconstructed`
for estimates. A `printed` column names the rulebook's figures in a row of estimates. The `note`
column is for you, and is not read.

A new row adds a unit, a hexside or a place. `yes` under `remove` takes one out. An apostrophe
before a value keeps a spreadsheet from making a date or a formula of it.

`fulda pack check FOLDER` checks your edits. A moderator sends them with `/war pack upload`.

Below, a `*` in a setting stands for any name or number, and figures in brackets are rule numbers.
"""


def as_text(layout: Layout) -> str:
    lines = [_OPENING.format(name=layout.scenario.outline.name)]
    for part in layout.parts.values():
        lines += [part.name, *(_wrapped(line, "  ") for line in _about(part)), ""]
    return "\n".join([*lines, _wrapped(layout.board.info.credits, ""), ""])


def _wrapped(line: str, indent: str) -> str:
    return textwrap.fill(
        line, _WIDTH, initial_indent=indent, subsequent_indent=indent * 3, break_on_hyphens=False
    )


def _about(part: Part) -> Iterator[str]:
    if isinstance(part, Table):
        told = f"Rows are known by {listed([f'`{name}`' for name in part.key])}."
        yield f"{told} {purpose(part.models[0])}"
    said = ""
    explained = [each for each in part.explained() if each[0] not in ("source", PRINTED)]
    for (meaning, takes), alike in groupby(explained, lambda each: (each[2], _takes(each[1]))):
        names = [name for name, _, _ in alike if (name,) != part.key]
        # The settings of one table share its meaning.
        words = ["" if meaning == said else meaning, takes]
        said = meaning
        if names:
            yield f"{', '.join(names)}: {' '.join(filter(None, words))}"


def _takes(column: Column) -> str:
    parted = {"": "", " ": "a list parted by spaces: ", "|": "a list parted by `|`: "}
    return f"Takes {parted[column.joint]}{listed(_words(column), 'or', _MOST_WORDS)}."


def _words(column: Column) -> list[str]:
    shape = column.part
    options = [each for each in shape.options if each]
    if shape.kind == "choice":
        return options
    if shape.kind == "flag":
        return ["yes", "no"]
    if shape.kind != "text":
        low, high = column.span
        low, high = max([low, *shape.bound("ge")]), min([high, *shape.bound("le")])
        fractions = " (fractions too)" if shape.kind == "number" else ""
        return [*options, f"{low} to {high}{fractions}"]
    if column.holds_hexes:
        return ["hexes" if column.joint else "a hex"]
    if column.holds_colours:
        return ["a colour such as #b8322a"]
    if column.lists:
        keys, files = set().union(*column.lists.values()), [n for n in column.lists if ".csv" in n]
        return [f"an entry of {files[0]}"] if files and len(keys) > _FEW else sorted(keys)
    if column.free:
        coded = column.joint == " " and 0 < len(column.words) <= _MOST_WORDS
        return [*sorted(column.words), "the like"] if coded else ["text"]
    if column.words or column.also:
        return sorted(column.vocabulary)
    return [*sorted(column.vocabulary), "an entry of another table"]

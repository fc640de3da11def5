"""Where a map meets finished ones: their hexes stand, and nothing of theirs is written twice."""

from pathlib import Path

from fulda.engine.core.board import HexRow, Hexside

from .draft import Draft
from .folders import read_folder
from .geometry import side


def read(draft: Draft, shipped: Path) -> None:
    joins = draft.source.recipe.joins
    spots = {labels[0]: spot for spot, labels in draft.grid.labels.items()}
    for folder in joins.folders if joins else ():
        files = read_folder(shipped / folder)
        for row in files.rows("hexes.csv", HexRow):
            if row.hex in spots:
                draft.foreign[spots[row.hex]] = folder, row
        for theirs in files.rows("hexsides.csv", Hexside):
            if theirs.hex in spots and theirs.neighbour in spots:
                draft.foreign_sides.add(side(spots[theirs.hex], spots[theirs.neighbour]))


def trim(draft: Draft) -> None:
    """Between two foreign hexes only a river is kept, where it carries on one that they cut off."""
    for kind, sides in draft.hexsides.items():
        for hexside in list(sides):
            inside = all(spot in draft.foreign for spot in hexside)
            if hexside in draft.foreign_sides or (inside and kind not in ("river", "major-river")):
                del sides[hexside]

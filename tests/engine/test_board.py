"""Cropping a board, and the sites that a scenario adds to one."""

import pytest

from fulda.engine.core.board import Board, BoardInfo, HexRow, Sheet, Site
from fulda.engine.core.errors import DataError

INFO = BoardInfo(
    sheets={tops: Sheet(name=tops, km_per_hex=10, tops=tops) for tops in ("flat", "pointed")}
)


def hexes(tops):
    """Labelled by column and row as drawn. Some coordinates are negative, as on the real maps."""
    for column in range(10):
        for row in range(10):
            x, y = column - 4, row - 4
            q, r = (x, y - x // 2) if tops == "flat" else (x - y // 2, y)
            yield HexRow(hex=f"{tops[0]}{column}{row}", sheet=tops, q=q, r=r, terrain="clear")


BOARD = Board(INFO, [*hexes("flat"), *hexes("pointed")])


@pytest.mark.parametrize("sheet", "fp")
@pytest.mark.parametrize("corners", [("21", "68"), ("61", "28")])
def test_a_crop_is_a_rectangle_as_drawn(sheet, corners):
    part = BOARD.cropped(*(sheet + corner for corner in corners))
    assert set(part.cells) == {f"{sheet}{c}{r}" for c in range(2, 7) for r in range(1, 9)}
    assert part.with_feature("edge-west") == {f"{sheet}2{r}" for r in range(1, 9)}
    assert part.with_feature("edge-east") == {f"{sheet}6{r}" for r in range(1, 9)}


def test_a_crop_cannot_span_sheets():
    with pytest.raises(DataError, match="must be on one sheet"):
        BOARD.cropped("f11", "p55")


def test_sites_become_features_and_survive_a_crop():
    board = Board(INFO, hexes("flat"), sites=[Site(hex="f33", feature="airfield")])
    assert board.cropped("f11", "f55").with_feature("airfield") == {"f33"}
    with pytest.raises(DataError, match=r"sites\.csv: p33 is not on the map"):
        Board(INFO, hexes("flat"), sites=[Site(hex="p33", feature="airfield")])

"""Tables as people edit them."""

import pytest

from fulda.engine.core.datafiles import DataFiles
from fulda.engine.core.errors import DataError
from fulda.engine.core.register import Term


def terms(row):
    return DataFiles({"terms.csv": f"term,meaning\n{row}\n"}).rows("terms.csv", Term)


def test_a_stray_comma_is_named():
    with pytest.raises(DataError, match="row 2: more cells than columns"):
        terms("probe,a step, at no risk")


def test_empty_cells_past_the_last_column_are_ignored():
    assert terms("probe,a step,,") == terms("probe,a step")

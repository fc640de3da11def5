from functools import cache

import pytest

from fulda.packs import layout


@pytest.fixture(autouse=True, scope="package")
def layouts_kept():
    """A worker keeps one layout, to save memory. These tests go to and fro among a few."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(layout, "Layout", cache(layout.Layout))
        yield

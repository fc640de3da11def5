from functools import lru_cache

import pytest

from fulda.packs.schema import layout

_kept = lru_cache(8)(layout.Layout)


@pytest.fixture(autouse=True)
def layouts_kept(monkeypatch):
    """A worker keeps one layout, to save memory. These tests go to and fro among a few."""
    monkeypatch.setattr(layout, "Layout", _kept)

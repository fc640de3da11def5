"""Every title that Fulda plays. A new title is one package and one line here."""

import difflib
import gc
import threading
from functools import cache

from cachetools import LRUCache, cached

from .core.datafiles import DataFiles, parse_toml, validated
from .core.errors import DataError, quoted
from .core.scenario import Outline, Scenario
from .core.text import fold, listed
from .core.title import Title
from .doomsday.title import DoomsdayProject
from .stalin_brezhnev.brezhnev.title import Brezhnev
from .stalin_brezhnev.stalin.title import Pincher, Sandown
from .third_world_war.title import ThirdWorldWar

TITLES: dict[str, Title] = {
    title.id: title
    for title in (Brezhnev(), Pincher(), Sandown(), ThirdWorldWar(), DoomsdayProject())
}

KEPT_HEXES = 13_000
"""Loaded scenarios are kept until their maps add up to this: some 40 MB."""


class _Loaded(LRUCache[object, Scenario]):
    def __setitem__(self, digest: object, scenario: Scenario) -> None:
        before = len(self)
        super().__setitem__(digest, scenario)
        if len(self) <= before:
            gc.collect()  # A scenario is full of cycles, and too old for the usual sweeps.


_loaded = _Loaded(KEPT_HEXES, lambda scenario: min(len(scenario.board.cells), KEPT_HEXES))


def title_named(name: str) -> Title:
    return TITLES[_known(name, list(TITLES), "title")]


@cache
def outlines() -> dict[str, Outline]:
    """The built-in scenarios, without the cost of loading their maps."""
    return {
        scenario_id: _outline(DataFiles({"scenario.toml": title.outline_text(scenario_id)}))
        for title in TITLES.values()
        for scenario_id in title.scenario_ids
    }


def scenario_named(name: str) -> str:
    """A built-in scenario's id, however it was typed."""
    return _known(name, list(outlines()), "scenario")


def built_in(name: str) -> Scenario:
    return load(files_of(scenario_named(name)))


@cached(_loaded, key=lambda files: files.digest, condition=threading.Condition())
def load(files: DataFiles) -> Scenario:
    return title_named(_outline(files).title).load(files)


def keep_only(files: DataFiles) -> bool:
    """Let other scenarios go, and say if there were any. For a process with a single thread."""
    others = [digest for digest in _loaded if digest != files.digest]
    for digest in others:
        del _loaded[digest]
    return bool(others)


@cache
def files_of(scenario_id: str) -> DataFiles:
    return TITLES[outlines()[scenario_id].title].files(scenario_id)


def _outline(files: DataFiles) -> Outline:
    name = "scenario.toml"
    return validated(Outline, parse_toml(files.text(name), name), name)


def _known(name: str, known: list[str], what: str) -> str:
    by_key = {fold(each): each for each in known}
    if fold(name) in by_key:
        return by_key[fold(name)]
    near = difflib.get_close_matches(name[:60].casefold(), known, n=1)
    choices = listed([f"`{each}`" for each in known], "or", limit=30)
    hint = f"Did you mean `{near[0]}`?" if near else f"Choose {choices}."
    raise DataError(f"No {what} is called {quoted(name)}. {hint}")

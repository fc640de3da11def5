"""Every title that Fulda plays: its own, and those that installed packages add."""

import difflib
import gc
import threading
from collections.abc import Callable
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from typing import Any

from cachetools import LRUCache, cached

from .core.datafiles import DataFiles, parse_toml, validated
from .core.errors import DataError, quoted
from .core.scenario import Outline, Scenario
from .core.text import fold, listed
from .core.title import Title
from .doomsday.title import DoomsdayProject
from .stalin_brezhnev.title import Brezhnev, Pincher, Sandown
from .third_world_war.title import ThirdWorldWar

ENTRY_POINTS = "fulda.titles"


def _installed(entry: EntryPoint) -> Title:
    where = f"The title `{entry.name}` of the package {entry.dist.name if entry.dist else '?'}"
    try:
        title = entry.load()()
    except Exception as error:
        raise DataError(f"{where} cannot be loaded: {error!r}. Mend or uninstall it.") from error
    if not isinstance(title, Title):
        raise DataError(f"{where} is not a Title. Mend or uninstall it.")
    return title


def find_titles() -> dict[str, Title]:
    """The built-in titles, then those of other installed packages."""
    built: list[Title[Any, Any]] = [
        Brezhnev(),
        Pincher(),
        Sandown(),
        ThirdWorldWar(),
        DoomsdayProject(),
    ]
    entries = sorted(entry_points(group=ENTRY_POINTS), key=lambda entry: entry.name)
    titles: dict[str, Title] = {}
    for title in (*built, *map(_installed, entries)):
        # Stored games and ratings find their rules by these ids.
        for other in titles.values():
            shared = {title.id} & {other.id} | {*title.scenario_ids} & {*other.scenario_ids}
            if shared:
                raise DataError(f"{title.name} and {other.name} both use the id `{min(shared)}`.")
        titles[title.id] = title
    return titles


TITLES = find_titles()

KEPT_HEXES = 13_000
"""Loaded scenarios are kept until their maps add up to this: some 40 MB."""

on_release: list[Callable[[], None]] = []
"""Called when a scenario is let go. Whatever keeps games must drop them, or it keeps that too."""


class _Loaded(LRUCache[object, Scenario]):
    def __setitem__(self, digest: object, scenario: Scenario) -> None:
        before = len(self)
        super().__setitem__(digest, scenario)
        if len(self) <= before:
            for forget in on_release:
                forget()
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


@cache
def lesson_files() -> DataFiles:
    """The position that `learn` plays, in a folder beside the first teaching scenario's."""
    outline = next(outline for outline in outlines().values() if outline.teaches)
    return TITLES[outline.title].files(f"{outline.id}-lesson")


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

"""Where the staff thinks: in a child process, since in a thread it would starve commands."""

import gc
import multiprocessing
import os
import signal
import threading
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import NamedTuple

from fulda.engine import registry
from fulda.engine.core import staff
from fulda.engine.core.board import Hex
from fulda.engine.core.datafiles import DataFiles
from fulda.engine.core.game import Game
from fulda.engine.core.sides import Side
from fulda.engine.core.title import Advice

from . import memory
from .chat import TryLater


class Brief(NamedTuple):
    """All that the staff is told: one side's knowledge, and no dice secret."""

    files: DataFiles
    state: str
    side: Side
    objective: tuple[Hex, ...]
    commanded: frozenset[str] | None


def think(brief: Brief) -> Advice:
    scenario = registry.load(brief.files)
    game = scenario.title.open(scenario, brief.state)
    game.commanded = brief.commanded
    return staff.suggest(game, brief.side, brief.objective)


class Staff:
    """Thinks in the calling thread, which suits the terminal, where nobody else is waiting."""

    def suggest(self, game: Game, side: Side, objective: Sequence[Hex] = ()) -> Advice:
        known = game.concealed(side)
        return self._think(
            Brief(game.scenario.files, known, side, tuple(objective), game.commanded)
        )

    def _think(self, brief: Brief) -> Advice:
        return think(brief)

    def close(self) -> None:
        pass


class ChildStaff(Staff):
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._pool: ProcessPoolExecutor | None = None

    def _think(self, brief: Brief) -> Advice:
        with self._lock:
            spawn = multiprocessing.get_context("spawn")
            pool = self._pool = self._pool or ProcessPoolExecutor(1, spawn, _start_child)
        try:
            return pool.submit(_think_apart, brief).result()
        except BrokenProcessPool as error:
            with self._lock:
                self._pool = None if self._pool is pool else self._pool
            raise TryLater("The staff was interrupted.") from error

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)


def _think_apart(brief: Brief) -> Advice:
    if registry.keep_only(brief.files):
        gc.collect()
    return think(brief)


def _start_child() -> None:
    memory.tune()
    if hasattr(os, "nice"):
        os.nice(10)  # People's commands come first.
    # Hosts signal every process; the parent decides when to stop, and the child follows it out.
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, signal.SIG_IGN)
    threading.Thread(target=_die_with_parent, daemon=True).start()


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)

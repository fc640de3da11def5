"""Where the staff thinks: in a child process, since in a thread it would starve commands."""

import hashlib
import math
import pickle
import subprocess
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, TypeVar

from cachetools import LRUCache

from fulda.engine.core import budget
from fulda.engine.core.board import Hex
from fulda.engine.core.game import Game
from fulda.engine.core.sides import Side
from fulda.engine.core.title import Course, Level

from . import staff_child
from .refusals import TryLater
from .staff_child import Brief, Problem

T = TypeVar("T")

DEFAULT_LEVEL: Level = "normal"
_REMEMBERED = 32
_IDLE_SECONDS = 60


class Staff:
    """Thinks in the calling thread, which suits the terminal, where nobody else is waiting."""

    def __init__(self) -> None:
        self._answers: LRUCache[bytes, list[Course]] = LRUCache(_REMEMBERED)
        self._remembering = threading.Lock()

    def courses(
        self, game: Game, side: Side, level: Level, objective: Sequence[Hex] = (), most: int = 1
    ) -> list[Course]:
        """The best first. They are remembered, since a changed draft reruns a job or command."""
        known, files = game.concealed(side), game.scenario.files
        brief = Brief(files, known, side, level, tuple(objective), game.commanded, most)
        key = hashlib.sha256(repr((files.digest, *brief[1:])).encode()).digest()
        with self._remembering:
            found = self._answers.get(key)
        found = found or self.solve(brief)
        with self._remembering:
            self._answers[key] = found
        return found

    def solve(self, problem: Problem[T]) -> T:
        with budget.allowing(math.inf):  # As in the child: the staff bounds its own work.
            return problem.solve()

    def close(self) -> None:
        pass


class ChildStaff(Staff):
    """Long thoughts have a child of their own, which gives back its memory when they stop."""

    def __init__(self) -> None:
        super().__init__()
        self._quick, self._slow = _Child(), _Child()
        self._dismissal: threading.Timer | None = None

    def solve(self, problem: Problem[T]) -> T:
        if not problem.slow:
            return self._quick.solve(problem)
        try:
            return self._slow.solve(problem)
        finally:
            self._keep_slow()
            self._dismissal = timer = threading.Timer(_IDLE_SECONDS, self._slow.close_if_idle)
            timer.daemon = True
            timer.start()

    def _keep_slow(self) -> None:
        if self._dismissal:
            self._dismissal.cancel()

    def close(self) -> None:
        self._keep_slow()
        self._quick.close()
        self._slow.close()


class _Child:
    """`multiprocessing` would import the whole bot again and add a tracker process: 60 MB more."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self.process: subprocess.Popen[bytes] | None = None

    def solve(self, problem: Problem[T]) -> T:
        with self._lock:
            child = self.process = self.process or _start()
            assert child.stdin and child.stdout
            try:
                pickle.dump(problem, child.stdin)
                child.stdin.flush()
                answer: Any = pickle.load(child.stdout)
            except (OSError, EOFError, ValueError, pickle.UnpicklingError) as error:
                self.close()
                raise TryLater("The staff was interrupted.") from error
        if isinstance(answer, str):
            raise RuntimeError(f"The staff failed:\n{answer}")
        solved: T = answer
        return solved

    def close_if_idle(self) -> None:
        if self._lock.acquire(blocking=False):
            self.close()
            self._lock.release()

    def close(self) -> None:
        child, self.process = self.process, None
        if child:
            child.kill()
            with suppress(OSError), child:  # Leaving it closes the pipes and waits.
                pass


def _start() -> "subprocess.Popen[bytes]":
    code = f"import sys; sys.path[:] = sys.argv[1:]; import {staff_child.__name__} as c; c.serve()"
    pipe = subprocess.PIPE
    return subprocess.Popen([sys.executable, "-c", code, *sys.path], stdin=pipe, stdout=pipe)

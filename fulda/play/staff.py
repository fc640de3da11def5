"""Where the staff thinks: in a child process, since in a thread it would starve commands."""

import math
import pickle
import subprocess
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress

from fulda.engine.core import budget
from fulda.engine.core.board import Hex
from fulda.engine.core.game import Game
from fulda.engine.core.sides import Side
from fulda.engine.core.title import Advice

from . import staff_child
from .refusals import TryLater
from .staff_child import Brief, think


class Staff:
    """Thinks in the calling thread, which suits the terminal, where nobody else is waiting."""

    def suggest(self, game: Game, side: Side, objective: Sequence[Hex] = ()) -> Advice:
        known = game.concealed(side)
        return self._think(
            Brief(game.scenario.files, known, side, tuple(objective), game.commanded)
        )

    def _think(self, brief: Brief) -> Advice:
        with budget.allowing(math.inf):  # As in the child: the staff bounds its own work.
            return think(brief)

    def close(self) -> None:
        pass


class ChildStaff(Staff):
    """`multiprocessing` would import the whole bot again and add a tracker process: 60 MB more."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._child: subprocess.Popen[bytes] | None = None

    def _think(self, brief: Brief) -> Advice:
        with self._lock:
            child = self._child = self._child or _start()
            assert child.stdin and child.stdout
            try:
                pickle.dump(brief, child.stdin)
                child.stdin.flush()
                answer: Advice | str = pickle.load(child.stdout)
            except (OSError, EOFError, ValueError, pickle.UnpicklingError) as error:
                self.close()
                raise TryLater("The staff was interrupted.") from error
        if isinstance(answer, str):
            raise RuntimeError(f"The staff failed:\n{answer}")
        return answer

    def close(self) -> None:
        child, self._child = self._child, None
        if child:
            child.kill()
            with suppress(OSError), child:  # Leaving it closes the pipes and waits.
                pass


def _start() -> "subprocess.Popen[bytes]":
    code = f"import sys; sys.path[:] = sys.argv[1:]; import {staff_child.__name__} as c; c.serve()"
    pipe = subprocess.PIPE
    return subprocess.Popen([sys.executable, "-c", code, *sys.path], stdin=pipe, stdout=pipe)

"""The staff's own process. It imports the engine alone, since its memory counts as the worker's."""

import gc
import os
import pickle
import signal
import sys
import threading
import traceback
from queue import SimpleQueue
from typing import NamedTuple, Protocol, TypeVar

from fulda.engine import registry
from fulda.engine.core import staff
from fulda.engine.core.board import Hex
from fulda.engine.core.datafiles import DataFiles
from fulda.engine.core.hindsight import Leg, Review
from fulda.engine.core.sides import Side
from fulda.engine.core.title import Course, Level

from . import memory

T_co = TypeVar("T_co", covariant=True)


class Problem(Protocol[T_co]):
    """Something to think about. It and its answer are pickled."""

    @property
    def files(self) -> DataFiles: ...

    @property
    def slow(self) -> bool: ...

    def solve(self) -> T_co: ...


class Brief(NamedTuple):
    """All that the staff is told: one side's knowledge, and no dice secret."""

    files: DataFiles
    state: str
    side: Side
    level: Level
    objective: tuple[Hex, ...]
    commanded: frozenset[str] | None
    most: int

    @property
    def slow(self) -> bool:
        return self.level == "hard"

    def solve(self) -> list[Course]:
        scenario = registry.load(self.files)
        game = scenario.title.open(scenario, self.state)
        game.commanded = self.commanded
        return staff.alternatives(game, self.side, self.objective, self.level, self.most)


class Postmortem(NamedTuple):
    """One spell of a finished game, whose secrets are public by now."""

    files: DataFiles
    legs: list[Leg]
    chances: bool

    @property
    def slow(self) -> bool:
        return True

    def solve(self) -> Review | None:
        scenario = registry.load(self.files)
        return scenario.title.review(scenario, self.legs, self.chances)


def _listen(problems: SimpleQueue[Problem[object]]) -> None:
    """The pipe closes when the parent goes, and that ends even a long thought."""
    try:
        while True:
            problems.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)


def serve() -> None:
    """Answers each pickled problem, or replies with the traceback of a fault."""
    memory.tune()
    if hasattr(os, "nice"):
        os.nice(10)  # People's commands come first.
    # Hosts signal every process; the parent decides when to stop, and the child follows it out.
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, signal.SIG_IGN)
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    problems: SimpleQueue[Problem[object]] = SimpleQueue()
    threading.Thread(target=_listen, args=[problems], daemon=True).start()
    while problem := problems.get():
        if registry.keep_only(problem.files):
            gc.collect()
        try:
            answer = problem.solve()
        except Exception:
            answer = traceback.format_exc()
        pickle.dump(answer, answers)
        answers.flush()

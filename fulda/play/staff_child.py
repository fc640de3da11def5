"""The staff's own process. It imports the engine alone, since its memory counts as the worker's."""

import gc
import os
import pickle
import signal
import sys
import threading
import traceback
from queue import SimpleQueue
from typing import NamedTuple

from fulda.engine import registry
from fulda.engine.core import staff
from fulda.engine.core.board import Hex
from fulda.engine.core.datafiles import DataFiles
from fulda.engine.core.sides import Side
from fulda.engine.core.title import Advice

from . import memory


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


def _listen(briefs: SimpleQueue[Brief]) -> None:
    """The pipe closes when the parent goes, and that ends even a long thought."""
    try:
        while True:
            briefs.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)


def serve() -> None:
    """Answers each pickled brief with its advice, or with the traceback of a fault."""
    memory.tune()
    if hasattr(os, "nice"):
        os.nice(10)  # People's commands come first.
    # Hosts signal every process; the parent decides when to stop, and the child follows it out.
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, signal.SIG_IGN)
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    briefs: SimpleQueue[Brief] = SimpleQueue()
    threading.Thread(target=_listen, args=[briefs], daemon=True).start()
    while brief := briefs.get():
        if registry.keep_only(brief.files):
            gc.collect()
        answer: Advice | str
        try:
            answer = think(brief)
        except Exception:
            answer = traceback.format_exc()
        pickle.dump(answer, answers)
        answers.flush()

"""The last word on a pack: the title must load it, and a short game on it must run."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from fulda.engine.core import staff
from fulda.engine.core.datafiles import DataFiles
from fulda.engine.core.errors import DataError, Refusal, quoted
from fulda.engine.core.game import Game
from fulda.engine.core.scenario import Scenario
from fulda.engine.core.sides import SIDES
from fulda.engine.core.text import counted

from .blame import blame, first_to_cause
from .faults import PackError
from .layout import Layout
from .parts import Edit, Reading

SECRET = "a pack's trial"
_LOADS = 8
"""A loader may name one flaw at a time, so each is set aside and the rest are tried again."""
_SHEETS = 120
_LAST_TURN = 2


def tried(layout: Layout, edits: Sequence[Edit], reading: Reading) -> Scenario:
    """The edited scenario. Raises with the reading's faults and its own, if there are any."""
    faults = reading.faults

    def search(complaint: str) -> list[Edit]:
        if faults:  # It takes a dozen trials, and the complaint may follow from a row set aside.
            return []
        return first_to_cause(
            edits, lambda some: complaint in _attempt(layout, layout.edited(some), True).complaints
        )

    for _ in range(_LOADS):
        scenario, complaints, notes = _attempt(layout, layout.edited(edits), play=not faults)
        if scenario and not faults:
            reading.notes += notes
            return scenario
        blamed = [blame(layout, edits, complaint, faults, search) for complaint in complaints]
        if not any(blamed):
            raise PackError(faults)
        aside = {(edit.file, edit.key) for each in blamed for edit in each}
        edits = [edit for edit in edits if (edit.file, edit.key) not in aside]
    raise PackError(faults, more=True)


class _Attempt(NamedTuple):
    scenario: Scenario | None
    complaints: Sequence[str] = ()
    notes: Sequence[str] = ()


@lru_cache(1)  # A transaction that meets a conflict runs again.
def _attempt(layout: Layout, files: DataFiles, play: bool) -> _Attempt:
    if files == layout.files:
        return _Attempt(layout.scenario)
    notes: list[str] = []
    try:
        scenario = layout.title.load(files)
        game = layout.title.new_game(scenario, SECRET)
        complaints = layout.title.faults(game) + _unnamed(layout.scenario, scenario)
        complaints = complaints or (_play(game, notes) if play else [])
    except (DataError, Refusal) as error:
        return _Attempt(None, str(error).splitlines())
    except Exception as error:  # Whatever the rules cannot bear must stop here, not in a game.
        cause = f"{type(error).__name__}: {quoted(str(error))}"
        return _Attempt(None, [f"the rules cannot play this ({cause})"])
    return _Attempt(None, complaints) if complaints else _Attempt(scenario, (), notes)


def _unnamed(built_in: Scenario, scenario: Scenario) -> list[str]:
    """Units and hexes that orders could no longer name, as something else has their name."""

    def meant(of: Scenario, word: str) -> bool:
        side = of.counters[word].side if word in of.counters else None
        try:
            return [named.members for named in of.names.read([word], side)] == [(word,)]
        except Refusal:
            return False

    return [
        f"orders could not tell {word} from something else of that name"
        for word in (*scenario.counters, *scenario.board.cells)
        if not meant(scenario, word)
        and (meant(built_in, word) or word not in {*built_in.counters, *built_in.board.cells})
    ]


def _play(game: Game, notes: list[str]) -> list[str]:
    """Both sides take every default through the first turn, and the staff advises each once."""
    title, advised = game.title, set()
    if idle := set(SIDES) - {counter.side for counter in game.scenario.counters.values()}:
        return [f"the {min(idle)} side has no units"]
    title.tables(game.scenario)
    for _ in range(_SHEETS):
        if not (side := game.waiting) or game.state.turn >= _LAST_TURN:
            break
        if game.state.turn and side not in advised:
            notes += () if advised else _cut_off(game)
            advised.add(side)
            staff.advise(game, side)
        staff.follow(game, side, ["done"])
        if complaints := title.faults(game):
            return complaints
    else:
        return [f"a game cannot get past {game.state.phase or 'its set-up'}"]
    game.view(None)
    title.displays(game, None)
    title.holdings(game)
    title.adjudicate(game)
    return []


def _cut_off(game: Game) -> list[str]:
    """A pocket may be meant, but more often an area has left a side's sources or HQs out."""
    notes = []
    for side in SIDES:
        units = [h for h, unit in game.state.units.items() if unit.hex and game.side_of(h) == side]
        stranded = sum(not game.title.ground.supplied(game, handle) for handle in units)
        if stranded > len(units) / 2:
            notes.append(
                f"{game.side_name(side)}: {stranded} of {counted(len(units), 'unit')} cannot trace "
                "supply as the game opens. Unless that is meant, give them a source on the map."
            )
    return notes

"""The last word on a pack: the title must load it, and a short game on it must run."""

import math
from collections.abc import Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from fulda.engine.core import budget, staff
from fulda.engine.core.datafiles import DataFiles
from fulda.engine.core.errors import DataError, Flaw, Refusal, quoted
from fulda.engine.core.game import Game
from fulda.engine.core.scenario import Scenario
from fulda.engine.core.sides import SIDES, Side
from fulda.engine.core.text import counted

from .blame import fault_of, first_to_cause, likeliest
from .faults import Fault, PackError
from .schema.layout import Layout
from .schema.parts import Edit, Reading

SECRET = "a pack's trial"
_LOADS = 8
"""A loader may name one flaw at a time, so each is set aside and the rest are tried again."""
_SEARCHES = 3
"""Each takes up to a dozen loads."""
_SHEETS = 120
_LAST_TURN = 2


def tried(layout: Layout, edits: Sequence[Edit], reading: Reading) -> Scenario:
    """The edited scenario. Raises with the reading's faults and its own, if there are any."""
    faults, searches = reading.faults, _SEARCHES
    entered: dict[str, Fault] = {}
    for _ in range(_LOADS):
        attempt = _attempt(layout, layout.edited(edits), play=True)
        if attempt.scenario and not faults:
            reading.notes += attempt.notes
            return attempt.scenario
        # A complaint that outlasts the row which was set aside for it is another row's doing.
        wronged = {entered.pop(text, None) for text in attempt.complaints}
        faults[:] = [fault for fault in faults if fault not in wronged]
        aside, untraced = set(), False
        for flaw in map(Flaw.of, dict.fromkeys(attempt.complaints)):
            if not (edit := likeliest(flaw, edits)):
                if (searches := searches - 1) < 0 and faults:
                    untraced = True
                    continue
                edit = first_to_cause(edits, partial(_causes, layout, flaw, attempt.played))
            # With no row of its own, it may only follow from one that was set aside.
            if not faults or (edit and edit.spot.row):
                entered[flaw] = fault_of(flaw, edit, layout)
                faults.add(*entered[flaw])
            aside |= {edit.spot} if edit else set()
        if not aside:
            raise PackError(faults, more=untraced)
        edits = [edit for edit in edits if edit.spot not in aside]
    raise PackError(faults, more=True)


def _causes(layout: Layout, complaint: str, play: bool, edits: Sequence[Edit]) -> bool:
    return complaint in _attempt(layout, layout.edited(edits), play).complaints


class _Attempt(NamedTuple):
    scenario: Scenario | None
    complaints: Sequence[str] = ()
    notes: Sequence[str] = ()
    played: bool = False
    """It got as far as the trial game."""


@lru_cache(1)  # A transaction that meets a conflict runs again.
def _attempt(layout: Layout, files: DataFiles, play: bool) -> _Attempt:
    if files == layout.files:
        return _Attempt(layout.scenario)
    notes: list[str] = []
    played = False
    try:
        scenario = layout.title.load(files)
        game = layout.title.new_game(scenario, SECRET)
        complaints = layout.title.faults(game) + _unnamed(layout.scenario, scenario)
        idle = set(SIDES) - {counter.side for counter in scenario.counters.values()}
        complaints += [f"the {side} side has no units" for side in sorted(idle)]
        if played := play and not complaints:
            with budget.allowing(math.inf):  # No command of a player's: `_SHEETS` bounds it.
                complaints = _play(game, notes)
    except DataError as error:
        return _Attempt(None, error.flaws, played=played)
    except Refusal as refusal:
        return _Attempt(None, [str(refusal)], played=played)
    except Exception as error:  # Whatever the rules cannot bear must stop here, not in a game.
        cause = f"{type(error).__name__}: {quoted(str(error))}"
        return _Attempt(None, [f"the rules cannot play this ({cause})"], played=played)
    return _Attempt(None if complaints else scenario, complaints, notes, played)


def _unnamed(built_in: Scenario, scenario: Scenario) -> list[str]:
    """Units and hexes that orders could no longer name, as something else has their name."""

    def meant(of: Scenario, word: str) -> bool:
        side = of.counters[word].side if word in of.counters else None
        try:
            return [named.members for named in of.names.read([word], side)] == [(word,)]
        except Refusal:
            return False

    return [
        Flaw(f"orders could not tell {word} from something else of that name", value=word)
        for word in (*scenario.counters, *scenario.board.cells)
        if not meant(scenario, word)
        and (meant(built_in, word) or word not in {*built_in.counters, *built_in.board.cells})
    ]


def _play(game: Game, notes: list[str]) -> list[str]:
    """Both sides take every default through the first turn, and the staff advises each once."""
    title = game.title
    advised: set[Side] = set()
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
    if (outcome := game.state.outcome) and game.state.turn < game.scenario.outline.turns:
        notes.append(
            f"With no orders given, a game ends on Turn {game.state.turn}. {outcome.reason} "
            "Unless that is meant, change the area or the victory settings."
        )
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

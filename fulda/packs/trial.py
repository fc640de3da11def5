"""The last word on a pack: the title must load it, and a short game on it must run."""

import re
from collections.abc import Sequence
from functools import lru_cache

from fulda.engine.core import staff
from fulda.engine.core.datafiles import DataFiles
from fulda.engine.core.errors import DataError, Refusal, quoted
from fulda.engine.core.game import Game
from fulda.engine.core.scenario import Scenario
from fulda.engine.core.sides import SIDES

from .faults import Faults, PackError, Spot
from .layout import AREA, Layout
from .parts import Edit
from .settings import Settings

SECRET = "a pack's trial"
_LOADS = 8
"""A loader may name one flaw at a time, so each is set aside and the rest are tried again."""
_SHEETS = 120
_LAST_TURN = 2
_FILE = re.compile(r"([\w-]+\.(?:csv|toml))(?: row \d+)?:? *")


def tried(layout: Layout, edits: Sequence[Edit], faults: Faults) -> Scenario:
    """The edited scenario. Raises with `faults` and its own, if there are any."""
    for _ in range(_LOADS):
        scenario, complaints = _attempt(layout, layout.edited(edits), play=not faults)
        if scenario and not faults:
            return scenario
        blamed = [_blame(layout, edits, complaint, faults) for complaint in complaints]
        if not any(blamed):
            raise PackError(faults)
        aside = {(edit.file, edit.key) for each in blamed for edit in each}
        edits = [edit for edit in edits if (edit.file, edit.key) not in aside]
    raise PackError(faults, more=True)


@lru_cache(1)  # A transaction that meets a conflict runs again.
def _attempt(layout: Layout, files: DataFiles, play: bool) -> tuple[Scenario | None, list[str]]:
    if files == layout.files:
        return layout.scenario, []
    try:
        scenario = layout.title.load(files)
        game = layout.title.new_game(scenario, SECRET)
        complaints = layout.title.faults(game) + _unnamed(layout.scenario, scenario)
        complaints = complaints or (_play(game) if play else [])
    except (DataError, Refusal) as error:
        return None, str(error).splitlines()
    except Exception as error:  # Whatever the rules cannot bear must stop here, not in a game.
        return None, [f"the rules cannot play this ({type(error).__name__}: {quoted(str(error))})"]
    return (None, complaints) if complaints else (scenario, [])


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


def _play(game: Game) -> list[str]:
    """Both sides take every default through the first turn, and the staff advises each once."""
    title, advised = game.title, set()
    if idle := set(SIDES) - {counter.side for counter in game.scenario.counters.values()}:
        return [f"the {min(idle)} side has no units"]
    title.tables(game.scenario)
    for _ in range(_SHEETS):
        if not (side := game.waiting) or game.state.turn >= _LAST_TURN:
            break
        if game.state.turn and side not in advised:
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


def _blame(layout: Layout, edits: Sequence[Edit], complaint: str, faults: Faults) -> list[Edit]:
    """Enter the complaint against the rows that it names. Returns them."""
    named = _FILE.match(complaint)
    file, cause = (named[1], complaint[named.end() :]) if named else ("", complaint)
    for part in layout.parts.values():
        cause = cause.replace(part.file, part.name)
    words = set(re.findall(r"[\w:./-]*[\w-]", cause.replace("`", " ")))

    def mentions(edit: Edit) -> tuple[bool, bool, bool]:
        cells = [edit.row.get(name, "") for name in edit.changed] if edit.row else []
        values = {
            word for cell in cells for word in re.split(r"[ |]", cell) if not word.isdecimal()
        }
        keyed = any(key in words or (" " in key and key in cause) for key in edit.key[:2])
        valued = not words.isdisjoint(values)
        return keyed, valued, (keyed or valued) and edit.file == file

    best = max(map(mentions, edits), default=())
    found = [edit for edit in edits if mentions(edit) == best][:1] if any(best) else []
    in_file = [edit for edit in edits if edit.file == file]
    area = [edit for edit in edits if (edit.file, edit.key) == AREA]
    found = found or next((list(each) for each in (in_file, area, edits) if len(each) == 1), [])
    cause = cause.rstrip(".") + "."
    if not found and not faults:  # After another fault it may only follow from a row set aside.
        faults.add(Spot(layout.parts[file].name if file in layout.parts else ""), "", cause)
    for edit in found:
        columns = [name for name in edit.changed if name in words] or [
            name for name in edit.changed if edit.row and edit.row[name] in words - set(edit.key)
        ]
        new = edit.key not in layout.parts[edit.file].rows
        whole = new and not isinstance(layout.parts[edit.file], Settings)
        fallback = layout.parts[edit.file].key[:1] if whole else edit.changed
        faults.add(edit.spot, ", ".join(columns or fallback), cause)
    return found

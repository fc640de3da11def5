"""The same orders give the same game, however they are sent and whatever is asked in between."""

import json
from contextlib import suppress
from itertools import groupby, islice

import pytest

from fulda.engine import registry
from fulda.engine.core import overlays
from fulda.engine.core.errors import Refusal
from fulda.engine.core.sheets import preview
from fulda.engine.core.sides import SIDES
from fulda.engine.core.text import split_sheet
from tests.engine.wandering import SCENARIOS, carry_out, reopened, wander

QUICK = [
    ("fulda-gap", 1, 30),
    ("pincher", 1, 40),
    ("sandown", 1, 40),
    ("tww-balkan", 1, 40),
    ("doomsday-berlin", 1, 40),
]
WIDE = [pytest.param((name, 2, 200), marks=pytest.mark.long) for name in SCENARIOS]


@pytest.fixture(scope="module", params=[*QUICK, *WIDE], ids=lambda each: f"{each[0]}-{each[1]}")
def played(request):
    name, seed, length = request.param
    return registry.built_in(name), list(islice(wander(name, seed), length))


def agree(game, given):
    ours, theirs = json.loads(game.state.dump()), json.loads(given.after)
    assert ours == theirs, f"after `{given.line}`"


def sheets(lines):
    """As long as they can be. A `done` that a sheet would pass over starts a new one."""
    for _, sitting in groupby(lines, lambda given: given.side):
        sheet = []
        for given in sitting:
            if sheet and sheet[-1].closed and given.line.startswith("done"):
                yield sheet
                sheet = []
            sheet.append(given)
        yield sheet


def test_long_sheets_that_are_never_stored(played):
    scenario, lines = played
    game, longest = reopened(scenario, lines[0].before), 0
    for sheet in sheets(lines):
        longest, left = max(longest, len(sheet)), [given.line for given in sheet]
        while left:  # As `run` goes on after a pause.
            run = carry_out(game, sheet[0].side, left)
            assert not [result for result in run.results if result.refusal]
            assert run.results[0].status == "done"
            left = [result.line.text for result in run.having("kept")]
        agree(game, sheet[-1])
    assert longest > 2


def look(game, side, line, thoroughly):
    """What `map`, `odds` and `preview` ask of a game."""
    ground, lines = game.title.ground, split_sheet(line)
    seen = [game.view(side), [ground.supplied(game, h) for s in SIDES for h in game.forces(s)]]
    if thoroughly:
        tints = [*overlays.supply(game, game.forces(side)[:3]), *overlays.threat(game, side)]
        tints += overlays.reach(game, game.forces(side)[:1]) if game.forces(side) else []
        seen += [(tint.label, set(tint.hexes)) for tint in tints]
        seen.append(preview.preview(game, side, lines).forecasts)
    if line.startswith("attack"):
        with suppress(Refusal):
            seen.append(game.title.odds(game.sandbox(side), side, lines[0].words[1:]))
    return seen


def test_looking_between_orders(played):
    """What a game remembers from being looked at must never differ from a fresh look."""
    scenario, lines = played
    game = reopened(scenario, lines[0].before)
    for number, given in enumerate(lines):
        asked = given.side, given.line, number % 20 == 0 or given.line.startswith("attack")
        assert look(game, *asked) == look(reopened(scenario, given.before), *asked), given.line
        carry_out(game, given.side, [given.line])
        agree(game, given)

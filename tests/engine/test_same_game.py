"""The same orders give the same game, however they are sent and whatever is asked in between."""

import json
from contextlib import suppress
from itertools import groupby, islice

import pytest

from fulda.engine import registry
from fulda.engine.core import overlays
from fulda.engine.core.dice import Dice
from fulda.engine.core.errors import Refusal
from fulda.engine.core.sheets import preview
from fulda.engine.core.sides import SIDES
from fulda.engine.core.text import split_sheet
from tests.engine.grid import position
from tests.engine.wandering import SCENARIOS, carry_out, reopened, scripted, wander

# Stalin's first turn traces no supply (5.5), and a short game never leaves it. These are later.
# T's one way east lies in the zone of N2, until the bomb disrupts that stack.
BOMB = {
    "board": {"terrain": {"mountain": "N2"}, "hexsides": {"sea": "T-NE T-SE T-SW T-NW"}},
    "units": {
        "A1": "SU 8-6-8/4-3 T",
        "A2": "SU 24-5-6/2-3 SE6",
        "D1": "US 4-4-6/2-2 S",
        "D2": "US 1-1-6 SE5",
        "D3": "US 4-4-6/2-2 N2",
        "D4": "US 4-4-6/2-2 N2",
        "D5": "US 4-4-6/2-2 N2",
    },
}
# N's one way east is NE, where the Swiss zone falls once Switzerland is attacked.
NEUTRAL = {
    "board": {"country": {"CH": "T"}, "hexsides": {"sea": "N-N2 N-0706 N-0906 N-NW"}},
    "units": {
        "A1": "SU 8-6-8/4-3 N",
        "A2": "SU 24-5-6/2-3 SE6",
        "C1": "CH 3-4-4/2-2 T",
        "A3": "SU 8-6-8/4-3 SW6",
        "D3": "US 4-4-6/2-2 SW5",
        "D2": "US 1-1-6 SE5",
    },
}
BOMBING = ["attack SE5 with A2 stay", "strike N2 confirm", "attack S with A1"]
STAGED = {
    "pincher-bomb": ("pincher", BOMB, BOMBING),
    "sandown-bomb": ("sandown", BOMB, BOMBING),
    "pincher-neutral": (
        "pincher",
        NEUTRAL,
        ["attack SE5 with A2 stay", "attack T with A1 stay", "attack SW5"],
    ),
}
BATTLES = [
    ("fulda-gap", 1, 30, "easy"),
    ("tww-balkan", 1, 40, "random"),
    ("doomsday-berlin", 1, 30, "easy"),
]
QUICK = [
    ("fulda-gap", 1, 30, "random"),
    ("pincher", 1, 40, "random"),
    ("sandown", 1, 40, "random"),
    ("doomsday-berlin", 1, 40, "random"),
]
WIDE = [pytest.param((name, 2, 200, "random"), marks=pytest.mark.long) for name in SCENARIOS]


@pytest.fixture(
    scope="module",
    params=[*STAGED, *BATTLES, *QUICK, *WIDE],
    ids=lambda each: each if each in STAGED else f"{each[0]}-{each[1]}-{each[3]}",
)
def played(request):
    """The scenario, its lines, and whether they must hold a battle."""
    if request.param in STAGED:
        title, fields, lines = STAGED[request.param]
        game = position("east combat", title=title, **fields)
        game.state.dice = Dice.keyed("supply")  # A weak bomb, which leaves its target standing.
        lines, ground = list(scripted(game, lines)), game.title.ground
        later = reopened(game.scenario, lines[1].after)
        assert ground.supplied(game, "A1") != ground.supplied(later, "A1")
        return game.scenario, lines, True
    name, seed, length, player = request.param
    lines = list(islice(wander(name, seed, player=player), length))
    return registry.built_in(name), lines, request.param in BATTLES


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
    scenario, lines, _ = played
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
    ground, lines, forces = game.title.ground, split_sheet(line), game.forces(side)
    seen = {
        "view": game.view(side),
        "supply": [ground.supplied(game, h) for s in SIDES for h in game.forces(s)],
    }
    if thoroughly:
        tints = [*overlays.supply(game, forces[:3]), *overlays.threat(game, side)]
        tints += overlays.reach(game, forces[:1]) if forces else []
        seen["map"] = [(tint.label, set(tint.hexes)) for tint in tints]
        seen["preview"] = preview.preview(game, side, lines).forecasts
    if line.startswith("attack"):
        with suppress(Refusal):
            seen["odds"] = game.title.odds(game.sandbox(side), side, lines[0].words[1:])
    return seen


def test_looking_between_orders(played):
    """What a game remembers from being looked at must never differ from a fresh look."""
    scenario, lines, fights = played
    game, looks = reopened(scenario, lines[0].before), set()
    for number, given in enumerate(lines):
        asked = given.side, given.line, number % 20 == 0 or given.line.startswith("attack")
        seen = look(game, *asked)
        assert seen == look(reopened(scenario, given.before), *asked), given.line
        looks.update(seen)
        carry_out(game, given.side, [given.line])
        agree(game, given)
    assert "odds" in looks or not fights

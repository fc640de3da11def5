"""The Third World War's sealed nuclear choices and rerolls tell the other side nothing."""

import pytest

from fulda.engine.core.sheets.sheet import give as give_sheet
from fulda.engine.core.sheets.sheet import read_sheet
from fulda.engine.core.sides import enemy_of
from tests.engine.test_tww_fronts import TWW
from tests.engine.test_tww_play import give
from tests.engine.test_tww_staff import position

UNITS = {
    "A1": "SU 16-9-6 N nuclear",
    "D1": "WG 4-4-6 T nuclear",
    "D2": "WG 4-4-6 T",
    "PB": "SU 0-1-2 off air nuclear",
    "WF": "US 4-0-0 off air",
}
CITIES = {"Kassel": "S2", "Bonn": "S4", "Warsaw": "NE7", "Lodz": "SE7", "Poznan": "1507"}
ASK = dict.fromkeys(("east", "west"), "artillery ask; intercept ask; devastate ask")


def at_level(level, phase, **fields):
    return position(
        phase,
        options="nuclear advantage",
        units=UNITS,
        board={"places": CITIES},
        standing=ASK,
        state={"nuclear": {"level": level, "peak": level}, "units": {"WF": {"box": "superiority"}}},
        **fields,
    )


def battle():
    game = at_level(2, "east combat", turn=3)
    give(game, "attack T air none cover none; resolve T")
    return game


def exchange():
    """Two fronts, so each side names two cities."""
    game = at_level(5, "escalation", outline={"fronts": ["germany", "south"]}, turn=3)
    game.rehearsing = False  # A rehearsal stops short of the escalation die.
    game.settle()
    assert (game.question.name, game.waiting) == ("tww-devastate", "west")
    return game


def known_to(game, viewer):
    told = [e for e in game.events if not e.secret or e.side == viewer]
    shown = game.view(viewer), TWW.holdings(game), TWW.displays(game, viewer)
    return told, shown, game.question.prompt(game), viewer and game.concealed(viewer)


@pytest.mark.parametrize(
    ("start", "sheets"),
    [
        pytest.param(battle, ("shell 2 on D1", "shell none"), id="shells, 23.3.1"),
        pytest.param(
            lambda: at_level(2, "east combat"),
            ("attack T shells 2", "attack T shells 0"),
            id="shells named in an attack, 23.3.1",
        ),
        pytest.param(
            lambda: at_level(2, "east strikes"),
            ("strike T with PB bombs 2 against D2; done", "strike T with PB bombs 0; done"),
            id="bombs, 23.3.2",
        ),
        pytest.param(exchange, ("devastate Poznan", "devastate Lodz"), id="cities, 23.4.1"),
        pytest.param(
            lambda: at_level(0, "east movement"),
            ("reroll weather on 5 6", "reroll flak on 1"),
            id="rerolls, 27.2",
        ),
    ],
)
def test_only_its_author_can_tell_two_sealed_choices_apart(start, sheets):
    own, others = [], []
    for sheet in sheets:
        game = start()
        side = game.waiting
        run = give_sheet(game, side, read_sheet(sheet))
        assert not run.refused
        own.append(game.concealed(side))
        logged = [order for result in run.results for order in result.public]
        others.append((logged, known_to(game, enemy_of(side)), known_to(game, None)))
    assert own[0] != own[1]
    assert others[0] == others[1]

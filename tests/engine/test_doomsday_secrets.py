"""What the Doomsday enemy, and a junior teammate, may neither learn nor touch."""

import pytest

from fulda.engine.core.sheets import preview, sheet
from fulda.engine.core.wording import tell
from tests.engine.doomsday_scenes import play, refusals, scene

ARMY = {"HQ": "SU HQ10 NE6", "A": "SU 6/T80 NE3", "B": "SU 6/T80 SE3", "D": "US 3 SW2"}
AIR = {"aircraft.csv": "handle,nation,air,tactical,strategic\nHOG,US,0,4,0\nMIG,SU,0,4,4"}
WATCHED = {
    "files": AIR,
    "state": {"aircraft": {"HOG": {"box": "interdiction"}}},
    "standing": {"west": "interdict ask"},
}


def known_to_nato(game, text):
    run = sheet.give(game, game.waiting, sheet.read_sheet(text))
    assert not run.refused
    logged = [order for result in run.results for order in result.public if order]
    events = [(tell(game.scenario, event), event) for event in game.events if not event.secret]
    prompt = game.waiting == "west" and game.question.prompt(game)
    return logged, events, prompt, game.concealed("west"), game.view("west")


@pytest.mark.parametrize(
    "order", ["move A to {} by road", "move HQ to {}", "move A to {} by road overstack"]
)
def test_a_column_s_destination_is_secret_until_the_chance_to_interdict_has_passed(order):
    games = [scene(ARMY, **WATCHED) for _ in range(2)]
    one, other = (
        known_to_nato(g, order.format(at)) for g, at in zip(games, ("NE", "N2"), strict=True)
    )
    assert games[0].question.name == "doomsday-interdict"
    assert one == other
    after, _ = preview.after(games[0], "west", sheet.read_sheet("choose none"))
    assert (after.at("A"), after.at("HQ")) == (games[0].at("A"), games[0].at("HQ"))


@pytest.mark.parametrize(
    ("phase", "sheets"),
    [
        ("strategy", ("missile D", "buy dig A")),
        ("strategy", ("plan if NE3 attacked send B to NE2", "plan clear")),
        (
            "east activation",
            (
                "activate A; attack SW2 with A meeting toward SW4",
                "activate A; attack SW2 with A meeting stay no artillery",
            ),
        ),
    ],
)
def test_two_sealed_choices_look_alike(phase, sheets):
    state = {"advantage": "west", "stores": {"east": {"supply": 4}}}
    units = ARMY | {"A": "SU 6/T80 T"} if phase != "strategy" else ARMY
    games = [scene(units, phase, state=state, standing={"east": "join ask"}) for _ in sheets]
    one, other = map(known_to_nato, games, sheets)
    assert games[0].concealed("east") != games[1].concealed("east")
    assert one == other


def junior(before="", phase="east activation", **fields):
    """One who commands B and its own HQ."""
    game = scene(ARMY | {"OWN": "SU HQ10 SE5", "D": "US 3 T"}, phase, **fields)
    if before:
        play(game, before)
    game.commanded = frozenset({"B", "OWN"})
    return game


@pytest.mark.parametrize(
    ("before", "line"),
    [
        ("plan if NE3 attacked send A to NE2", "plan clear"),
        ("plan if NE3 attacked send A to NE2", "plan drop 1"),
        ("activate HQ with A", "next"),
        ("activate HQ with A", "move B to SE2"),
        ("activate HQ with A", "activate OWN with B"),
        ("activate HQ with A; move A to NE2", "refresh"),
        ("activate HQ with A; attack T with A meeting", "commit no support"),
    ],
)
def test_a_junior_cannot_touch_what_the_senior_has_ordered(before, line):
    fields = {"state": {"stores": {"east": {"supply": 4}}}, "standing": {"east": "join ask"}}
    game = junior(before, **fields)
    assert "command" in str(refusals(game, line)[1])
    game.commanded = None
    play(game, "next; " * line.startswith("move") + line)


@pytest.mark.parametrize(
    "line", ["fly MIG support", "missile infrastructure", "buy infrastructure"]
)
def test_orders_for_the_whole_side_are_the_senior_s(line):
    state = {"advantage": "west", "stores": {"east": {"supply": 4}}, "aircraft": {"MIG": {}}}
    state["airfields"] = {"EG": {"count": 1}}
    game = junior(phase="strategy", files=AIR, state=state)
    assert "senior" in str(refusals(game, line)[1])
    game.commanded = None
    play(game, line)


def test_a_junior_drops_its_own_plan_and_follows_a_finished_activation():
    game = junior("plan if NE3 attacked send A to NE2; move A to NE2")
    play(game, "plan if SE3 attacked send B to SE2; plan drop 2; move B to SE2")
    assert [plan.units for plan in game.state.plans["east"]] == [["A"]]
    assert game.activation.hq == "OWN"


@pytest.mark.parametrize("line", ["activate OWN", "activate B"])
def test_what_the_referee_picks_for_a_junior_is_its_own(line):
    game = junior()
    play(game, line)
    assert (game.activation.hq, game.activation.units) == ("OWN", ["B"])


@pytest.mark.parametrize("line", ["reserve none", "reserve VHQ with R to N plan 1"])
def test_a_junior_neither_passes_up_a_reserve_move_nor_uses_up_a_teammate_s_plan(line):
    west = {"D": "US 3 T", "VHQ": "US HQ10 SW4", "R": "US 3 NW3", "X": "US 3 SW3"}
    plan = {"watch": ["T"], "hq": "", "units": ["X"], "to": "S"}
    fields = {"standing": {"west": "reserve ask"}, "state": {"plans": {"west": [plan]}}}
    game = scene(ARMY | west, **fields)
    play(game, "attack T with A hasty; resolve")
    game.commanded = frozenset({"VHQ", "R"})
    assert "command" in str(refusals(game, line)[1])
    game.commanded = None
    play(game, line)


def test_a_junior_takes_no_step_from_a_teammate_s_cadre():
    units = ARMY | {"CAD": "SU C3 SE4", "B": "SU 6/T80 SE3 division=CAD"}
    game = scene(units, "strategy", state={"advantage": "west", "units": {"B": {"size_losses": 1}}})
    game.commanded = frozenset({"B"})
    assert "CAD, not under your command" in str(refusals(game, "transfer size to B")[1])
    game.commanded = frozenset({"B", "CAD"})
    play(game, "transfer size to B")
    assert (game.size("B"), game.size("CAD")) == (6, 2)

"""Stalin's World War III: whole games, and what only sheets, buttons and views can show."""

import re
from itertools import pairwise

import pytest

from fulda.engine import registry
from fulda.engine.cases.file import Case
from fulda.engine.cases.position import set_up
from fulda.engine.core.datafiles import DataFiles
from fulda.engine.core.dice import Dice
from fulda.engine.core.selfplay import PLAYERS, play
from fulda.engine.core.sheets import sheet, standing_orders
from fulda.engine.core.sheets.undo import Trail
from tests.engine.grid import give, where

SCENARIOS = ("pincher", "sandown", "stalin-campaign")
RULES_IN_SECTION = {
    "pincher": (4, 13, 11, 6, 11, 7, 6, 9, 20, 8, 22, 25, 9),
    "sandown": (6, 13, 9, 9, 10, 8, 7, 9, 19, 9, 20, 25, 9, 10),
}
MARCH = {"A": "SU 8-6-8/4-3 N3", "B": "SU 8-6-8/4-3 NE3", "W": "US 7-9-7/4-5 S5"}


def position(phase="east movement", dice=None, title="pincher", **fields):
    case = Case.model_validate({"title": title, "phase": phase, **fields})
    game = set_up(registry.title_named(title), case)
    game.state.dice = Dice.keyed("tests")
    if dice is not None:
        left = list(dice)
        game.loaded = lambda sides: left.pop(0)
    game.settle()
    return game


def new_game(name):
    scenario = registry.built_in(name)
    return scenario.title.new_game(scenario, "tests")


@pytest.mark.parametrize("name", SCENARIOS)
def test_a_short_random_game_ends_cleanly_with_two_hand_offs_a_turn(name):
    full = registry.built_in(name)
    outline = full.files.text("scenario.toml").replace("turns = 10", "turns = 2")
    scenario = full.title.load(DataFiles(full.files.texts | {"scenario.toml": outline}))
    played = play(scenario, 1, dict.fromkeys(("east", "west"), PLAYERS["random"]), "fast")
    assert (played.winner, played.turns) == ("west", 2)
    assert played.events["11.1"]
    assert played.handoffs <= 2 * played.turns


@pytest.mark.parametrize("title", RULES_IN_SECTION)
def test_the_register_lists_every_numbered_rule_once(title):
    counts = enumerate(RULES_IN_SECTION[title], 1)
    numbers = [f"{section}.{n + 1}" for section, count in counts for n in range(count)]
    assert [rule.rule for rule in registry.title_named(title).register.rules] == numbers


@pytest.mark.parametrize(
    ("name", "values"),
    [("pincher", [7, 99]), ("sandown", [4, 33]), ("stalin-campaign", [7, 4, 99])],
)
def test_opening_tracks(name, values):  # P 3.9, S 3.7, 14.8
    assert [track.value for track in new_game(name).view(None).tracks] == values


@pytest.mark.parametrize("name", SCENARIOS)
def test_the_default_set_up_is_one_that_a_player_could_order(name):
    game = new_game(name)
    for side in ("west", "east"):
        refusals = [game.question.refusal(game, [h], game.at(h)) for h in game.forces(side)]
        assert game.waiting == side
        assert refusals
        assert [str(refusal) for refusal in refusals if refusal] == []
        give(game, "done")


def test_a_swap_raises_the_points_needed():  # S 3.4, 4.4
    game = new_game("sandown")
    give(game, "done")
    assert len(game.question.units) == 33
    for _ in range(6):
        give(game, f"swap {game.question.units[0]} for {game.question.spare(game)[-1]}")
    spare = next(h for h in game.pool("mix") if h not in game.question.units)
    assert give(game, f"swap {game.question.units[0]} for {spare}").refused
    assert len(game.question.units) == 33
    assert list(game.view(None).tracks[0].thresholds) == [72]


def test_a_strike_shows_its_cost_and_waits_to_be_confirmed():  # P 13.9
    game = position("west combat", [4, 4, 5], units=MARCH, board={"places": {"Ulm": "N3"}})
    run = give(game, "strike Ulm")
    assert run.refused
    assert "costs 1 to 4 of your 99 prestige" in str(run.results[0].refusal)
    offers = game.question.offers(game, ["strike", "N3"])
    assert "costs 1 to 4 of your 99 prestige" in offers.text
    give(game, offers.offers[0].order)
    assert (game.state.prestige, where(game, "A")) == (96, [None])


def test_buttons_reach_an_empty_hex_beside_the_enemy():
    game = position("west combat", [4, 4, 5], units=MARCH)
    assert "empty" in [offer.pick for offer in game.question.offers(game, ["strike"]).offers]
    hexes = [offer.pick for offer in game.question.offers(game, ["strike", "empty"]).offers]
    around = {*game.board.neighbours["N3"], *game.board.neighbours["NE3"]}
    assert set(hexes) == around
    (confirm,) = game.question.offers(game, ["strike", "empty", "N2"]).offers
    assert confirm.order == "strike N2 confirm"


def test_buttons_take_part_of_a_halted_stack_further():  # 12.5
    def labels(*picks):
        return {offer.label: offer for offer in game.question.offers(game, picks).offers}

    game = position(units=MARCH | {"C": "SU 8-6-8/4-3 N3"})
    give(game, "move A C to N2")
    halted = labels()["Take A C further…"].pick
    onward = [offer.order for offer in labels(halted, labels(halted)["Only C…"].pick).values()]
    assert "continue C to N" in onward
    give(game, "continue C to N")
    assert where(game, "A", "C") == ["N2", "N"]
    give(game, "move B to NE2")
    assert [label for label in labels() if "further" in label] == ["Take B further…"]


def test_a_trigger_strikes_between_moves_and_pauses_the_sheet():  # 13.4
    game = position(dice=[1, 2, 6], units=MARCH, standing={"west": "strike steps 2 for T"})
    run = give(game, "move B to NE2; move A to N; done")
    assert [result.status for result in run.results] == ["done", "done", "kept"]
    assert "has struck N" in run.pause
    assert (game.state.blasts, game.state.disrupted, game.state.prestige) == (["N"], ["A"], 96)
    assert game.waiting == "east"


@pytest.mark.parametrize(
    ("standing", "dice"), [("strike steps 2 for T", [1, 1, 1]), ("strike ask for T", [])]
)
def test_an_interrupt_keeps_the_rest_of_a_line_that_moves_several_stacks(standing, dice):  # 13.4
    game = position(dice=dice, units=MARCH, standing={"west": standing})
    run = give(game, "move A B to NE; done")
    assert where(game, "A", "B") == ["NE", "NE3"]
    assert [result.line.text for result in run.having("kept")] == ["move B to NE", "done"]


@pytest.mark.parametrize("limit", ["prestige floor 97", "bombs most 0", "strike steps 3"])
def test_a_trigger_keeps_to_its_limits(limit):
    game = position(dice=[], units=MARCH, standing={"west": f"strike steps 2; {limit}"})
    assert not give(game, "move A to N; move B to NE").pause
    assert game.state.blasts == []


@pytest.mark.parametrize(("precedence", "blasts"), [("own", ["N3", "T"]), ("soviet", ["T", "N3"])])
def test_the_west_says_which_bomb_falls_first(precedence, blasts):  # 13.4
    game = position(
        dice=[1] * 5, units=MARCH, standing={"west": f"reply first; precedence {precedence}"}
    )
    give(game, "strike T confirm")
    assert game.state.blasts == blasts


def test_a_live_window_allows_one_strike_for_each_soviet_action():  # 13.4
    game = position(dice=[1] * 6, units=MARCH, standing={"west": "strike ask"})
    give(game, "strike T confirm")
    assert game.waiting == "east"
    give(game, "move A to N2; stop")
    assert game.question.name == "interrupt"
    give(game, "waive")
    give(game, "move B to NE2; stop")
    assert (game.waiting, game.state.blasts) == ("east", ["T"])


def test_an_unsprung_trigger_leaves_no_trace_for_the_enemy():
    seen = []
    for orders in ("", "strike steps 9; dikes enters"):
        game, trail = position(units=MARCH, board={"terrain": {"polder": "S"}}), Trail()
        standing_orders.amend(game, "west", orders)
        game.state.standing["west"].thaw()
        give(game, "move A to N2; stop", trail)
        assert trail.lines == []
        seen.append((game.concealed("east"), game.view("east"), game.events))
    assert seen[0] == seen[1]


def test_an_untried_strength_exists_only_once_the_unit_fights():  # P 10.4
    found = set()
    for key in range(30):
        units = {"A": "SU 8-6-8 N", "G1": "FR 3-4-5 T untried", "G2": "FR 1-2-5 S5 untried"}
        game = position("east combat", units=units)
        game.state.dice = Dice.keyed(str(key))
        faces = [(f.factors, f.attack, f.defence) for f in game.view("west").faces[1:]]
        assert faces == [("?-?-5", 2, 3)] * 2
        give(game, "attack T")
        found.add(game.shown("G1"))
    assert found == {"3-4-5", "1-2-5"}


def test_a_pressed_bloodbath_stops_at_the_attackers_last_step():  # 12.20
    units = dict.fromkeys("AB", "SU 6-6-6/3-3 N") | dict.fromkeys("XY", "US 3-3-6/2-2 T")
    game = position("east combat", [4], units=units, standing={"west": "bloodbath pay"})
    give(game, "attack T escalate")
    assert [game.total_steps(game.stack(at)) for at in ("N", "T")] == [1, 1]


def test_a_move_goes_round_a_neutral_unless_it_cannot():  # P 3.2
    game = position(units=MARCH, board={"country": {"CH": "N2 NE2"}})
    give(game, "move A to N")
    assert game.state.invaded == []
    give(game, "move B to NE2")
    assert game.state.invaded == ["CH"]


def test_a_road_costs_half_a_point_a_hex():  # S 11.16
    line = ["N6", "N5", "N4", "N3", "N2", "N", "T"]
    roads = {"hexsides": {"road": [f"{a}-{b}" for a, b in pairwise(line)]}}
    for board, end in ((roads, "T"), ({}, "N6")):
        game = position(title="sandown", units={"A": "SU 4-5-3 N6"}, board=board)
        give(game, "move A to T")
        assert where(game, "A") == [end]


def test_reserves_pay_for_their_hex_of_entry():  # 10.3
    fields = {"units": {"R": "SU 4-5-2 off", **MARCH}, "state": {"reserve": ["R"]}}
    game = position(title="sandown", **fields)
    assert give(game, "enter R at SE7 to SE5").refused
    assert give(game, "move A to N2; enter R at SE7").refused
    give(game, "enter R at SE7 to SE6")
    assert where(game, "R") == ["SE6"]


def leaves(game, question, picks=()):
    """The first order behind each kind of button."""
    offers = question.offers(game, picks).offers
    kinds = {re.sub(r"\w*\d\w*", "", o.pick or o.order.split()[0]): o for o in reversed(offers)}
    for offer in kinds.values():
        yield from [offer.order] if offer.order else leaves(game, question, [*picks, offer.pick])


def test_buttons_and_examples_work_for_every_question():
    full = registry.built_in("stalin-campaign")
    met = set()

    class Seen(Exception):
        pass

    def player(game, side, chance):
        question = game.question
        if (question.name, side) not in met:
            met.add((question.name, side))
            for line in [question.prompt(game).example, *leaves(game, question)]:
                failed = sheet.check(game, side, sheet.read_sheet(line))
                assert [(line, str(each.refusal)) for each in failed] == []
        if question.name == "second-formations":
            raise Seen
        quiet = question.name in ("movement", "interrupt") and game.state.turn > 1
        return ["done"] if quiet else PLAYERS["random"](game, side, chance)

    with pytest.raises(Seen):
        play(full, 1, {"east": player, "west": player}, "live")
    assert {name for name, _ in met} >= {"free-set-up", "interrupt", "western-arrivals", "call-up"}

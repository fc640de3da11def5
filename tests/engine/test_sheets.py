"""Checking and running a sheet; undo, previews, intent and frozen standing orders."""

import pytest

from fulda.engine.core.errors import Illegal, Malformed, Refusal
from fulda.engine.core.sheets import preview, sheet, standing_orders, undo
from tests.engine.grid import give, position, where

PAIR = {"A1": "SU 12-5-6/6-3 N2", "A2": "SU 5-5-6 N4", "D1": "WG 4-4-6 S"}
LINE = {"A1": "SU 16-5-6 N", "A2": "SU 4-5-6 S3", "D1": "WG 4-4-6 T", "D2": "WG 4-4-6 S"}
LINE |= {"D3": "WG 4-4-6 S4"}
ARMY = {f"A{n}": f"SU 5-5-6 {'NE3' if n < 4 else 'NE4'} formation=3SA" for n in range(1, 7)}
RIVER = {"hexsides": {"river": "N2-N"}}


def statuses(run):
    return [result.status for result in run.results]


def test_one_bad_line_stops_the_sheet_and_every_bad_line_is_listed():
    game = position(units=PAIR)
    before = game.state.dump()
    run = give(game, "move A1 to N\nmove A9 to T\n\nmove A2 to S\nmove A1 to T")
    assert run.refused
    assert [(r.line.number, r.refusal.rule) for r in run.results] == [
        (2, ""),
        (4, "12.3"),
        (5, "12.2"),
    ]
    assert game.state.dump() == before


def test_orders_out_of_turn_are_refused():
    game = position(units=PAIR)
    with pytest.raises(Illegal, match="not your move"):
        sheet.give(game, "west", sheet.read_sheet("move D1 to S2"))
    assert "turn is over" in str(give(game, "done; done; move A1 to N").results[0].refusal)


def test_a_line_that_dice_spoil_is_skipped_and_the_phase_stays_open():
    game = position("east combat", units=LINE, dice=[6])
    run = give(game, "attack T advance stop; attack S with A1; done")
    assert run.refused, "`stop` gives up the follow-up on every roll"
    run = give(game, "attack T advance; attack S with A1; done")
    assert statuses(run) == ["done", "illegal", "kept"]
    assert "skipped" in run.pause
    assert game.question.name == "combat"


def test_an_enemy_choice_pauses_the_sheet():
    units = LINE | {"D2": "WG 4-4-6 SW3"}
    game = position("east combat", units=units, dice=[3], standing={"west": "live"})
    run = give(game, "attack T; attack S4")
    assert statuses(run) == ["done", "kept"]
    assert (game.waiting, game.question.name) == ("west", "retreat")


@pytest.mark.parametrize(("standing", "second"), [("", "kept"), ("momentum never", "done")])
def test_a_sheet_pauses_before_losing_a_momentum_attack(standing, second):
    game = position("east combat", units=LINE, dice=[1, 6], standing={"east": standing})
    assert statuses(give(game, "attack T advance; attack S4")) == ["done", second]


@pytest.mark.parametrize(("standing", "at"), [("", "N"), ("advance always", "T")])
def test_a_prudent_advance_does_not_leave_a_city(standing, at):
    city = {"terrain": {"city": "N"}}
    game = position("east combat", units=LINE, board=city, dice=[1], standing={"east": standing})
    give(game, "attack T stop; done")
    assert where(game, "A1") == [at]


def test_an_attack_below_its_odds_is_withheld():
    game = position("east combat", units=LINE, dice=[1])
    run = give(game, "attack S4 at 2:1 or better; attack T at 4:1 stay")
    assert statuses(run) == ["withheld", "done"]


def test_undo_restores_the_exact_state():
    game, trail = position("east turn", units=PAIR), undo.Trail()
    states = []
    for line in ("phases move-fight", "move A1 to N", "continue A1 to NW", "advance A2 toward T"):
        states.append(game.state.dump())
        assert not give(game, line, trail).refused
    game, undone = undo.undo(game, trail, 1)
    assert (game.state.dump(), undone) == (states[3], ["move A2 to T"])
    with pytest.raises(Malformed):
        undo.undo(game, trail, 0)
    game, _ = undo.undo(game, trail, 99)
    assert game.state.dump() == states[0]


def test_undo_stops_at_a_die():
    game, trail = position(units=PAIR, board=RIVER), undo.Trail()
    give(game, "move A1 to N via N; move A2 to N5", trail)
    game, _ = undo.undo(game, trail, 99)
    assert where(game, "A1", "A2") == ["N", "N4"]
    assert game.state.dice.counter == 1
    with pytest.raises(Illegal, match="nothing to undo"):
        undo.undo(game, trail, 1)


def test_a_preview_gives_chances_and_changes_nothing():
    game = position(units=PAIR)
    before = game.state.dump()
    shown = preview.preview(game, "east", sheet.read_sheet("move A1 to T; attack S"))
    (attack,) = shown.forecasts[2].values()
    assert attack.chances == pytest.approx({"DE": 1 / 6, "DR": 3 / 6, "EX": 2 / 6})
    assert [result.revealed for result in shown.run.results] == [False, True]
    assert game.state.dump() == before


def test_a_preview_warns_of_rivers_and_lost_supply():
    board = {"terrain": {"sea": "0701 0901"}, "hexsides": {"river": "N7-N6"}}
    game = position(units={"A1": "SU 5-5-4 N6", "D1": "WG 4-4-6 0902"}, board=board)
    shown = preview.preview(game, "east", sheet.read_sheet("move A1 to N7"))
    assert [mark.doubtful for mark in shown.marks] == [True]
    assert shown.unsupplied == ["A1"]


def test_odds_are_not_prepared_by_the_enemys_declaration():
    game = position("east turn", units=LINE)
    give(game, "phases fight-move")
    assert "prepared" not in game.title.odds(game, "west", ["N"]).text
    give(game, "done; done")
    give(game, "phases move-fight")
    assert "prepared" not in game.title.odds(game, "west", ["N"]).text


def test_an_advance_by_intent_respects_stacking():
    game = position(units=ARMY)
    run = give(game, "advance 3SA toward T")
    assert all(line.startswith("move ") for line in run.results[0].understood)
    assert not game.title.faults(game)
    assert all(game.board.distance(at, "T") <= 1 for at in where(game, *ARMY))


def test_an_advance_by_intent_stops_where_supply_ends():
    units = {"A1": "SU 5-5-12 N3", "D1": "WG 4-4-6 0702"}
    game = position(units=units, board={"terrain": {"sea": "0701 0901"}})
    give(game, "advance A1 toward N7")
    assert where(game, "A1") == ["N6"]


def test_hold_spreads_along_the_line_and_takes_cover():
    game = position(units=ARMY, board={"terrain": {"rough": "N2"}})
    give(game, "hold A1 A2 A3 line N3 to S2")
    posts = set(where(game, "A1", "A2", "A3"))
    assert len(posts) == 3
    assert "N2" in posts
    assert posts <= {"N3", "N2", "N", "T", "S", "S2"}


def test_withdraw_breaks_contact():
    game = position(units=LINE)
    give(game, "withdraw A1 2 hexes")
    assert game.board.distance(*where(game, "A1", "D1")) == 3


def test_standing_orders_are_frozen_in_the_enemys_turn():
    units = {"A1": "SU 12-5-6 N", "D1": "WG 4-4-6 T"}
    game = position("east combat", units=units, dice=[4], standing={"west": "retreat prefer SW"})
    assert not standing_orders.amend(game, "west", "retreat prefer SE")
    give(game, "attack T stay; done")
    assert where(game, "D1") == ["SW"]
    assert [str(order) for order in game.state.standing["west"].in_force.orders] == [
        "retreat prefer SE"
    ]


@pytest.mark.parametrize("line", ["retreat sideways", "air defend for A1", "losses protect D1"])
def test_a_bad_standing_order_files_none_of_its_sheet(line):
    game = position(units=PAIR)
    before = game.state.dump()
    with pytest.raises(Refusal):
        standing_orders.amend(game, "east", f"live\n{line}")
    assert game.state.dump() == before

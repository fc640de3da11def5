"""What is worked out from a position follows it, and the staff's suppositions leave it alone."""

from fulda.engine.stalin_brezhnev.rules import supply
from fulda.engine.stalin_brezhnev.rules.movement import routes
from fulda.engine.stalin_brezhnev.staff.brezhnev.doctrine import BrezhnevDoctrine
from fulda.engine.stalin_brezhnev.staff.manoeuvre import Manoeuvre
from fulda.engine.stalin_brezhnev.staff.squads import Squads
from tests.engine.grid import give, position

RING = {"A1": "SU 8-8-6 T", "D1": "WG 9-9-6 N", "D2": "WG 9-9-6 SE", "D3": "WG 9-9-6 SW"}


def test_a_friend_in_an_enemy_zone_opens_a_line_only_while_it_stands_there():
    game = position(units=RING | {"A2": "SU 8-8-6 NE5"})
    assert not supply.supplied(game, "A1")
    game.put("A2", "NE")  # 10.4
    assert supply.supplied(game, "A1")
    game.put("A2", "NE5")
    assert not supply.supplied(game, "A1")


def test_a_kept_search_is_not_used_once_a_hex_has_filled():
    others = {f"B{n}": "SU 8-8-6 S5" for n in range(4)}
    game = position(units={"A1": "SU 8-8-2 T", **others})
    assert "N2" in routes.reach(game, ["A1"], routes.paces(game, ["A1"]))
    game.enter(list(others), ["N2"])  # 8.3
    assert "N2" not in routes.reach(game, ["A1"], routes.paces(game, ["A1"]))


def test_the_staff_plans_no_column_march_into_a_hex_that_has_since_filled():
    others = {f"B{n}": "SU 8-8-6 S5" for n in range(3)}
    units = {"A1": "SU 8-8-2 T", "A2": "SU 8-8-6 N2", **others}
    game = position(units=units, board={"terrain": {"rough": "N2"}})
    squad = Squads(game, "east").free[0]
    game.enter(list(others), ["N2"])
    assert "N4" not in squad.costs
    assert "S4" in squad.marches
    assert "N2" not in squad.marches


def test_weighing_a_sweep_traces_no_supply_through_a_city_that_is_not_yet_taken():
    ring = "N NE SE S SW NW"
    game = position(units={"A1": "SU 8-8-6 NE5"}, board={"places": {"Ring": ring}})
    posting = Manoeuvre(BrezhnevDoctrine(game, "east"), ()).posting
    with posting.having_taken(["NE"]):
        assert not posting.situation.wanted("NE")
        posting.hardship(["A1"], "T")
    assert posting.situation.wanted("NE")
    assert posting.situation.cut_off("A1", "T")  # 10.6


def test_units_shown_elsewhere_are_judged_there_and_come_back():
    game = position(units=RING | {"A2": "SU 8-8-6 NE5"})
    with game.standing({"A2": "T"}):
        assert not supply.supplied(game, "A2")
    assert (game.at("A2"), supply.supplied(game, "A2")) == ("NE5", True)


def test_a_bomb_that_wipes_out_a_stack_reports_every_step():
    units = {"A1": "SU 8-8-6 NE5", "D1": "US 9-9-6/5-5 T", "D2": "US 2-2-6 T"}
    game = position(title="pincher", units=units, dice=[6, 6])
    give(game, "strike T confirm")
    loss = next(event for event in game.events if event.kind == "loss")
    assert (loss.at, loss.lost, loss.count) == ("T", ["D1", "D2"], 3)

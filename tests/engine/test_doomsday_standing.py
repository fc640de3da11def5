"""What Doomsday's standing orders and reserve plans decide, and how often a player must wait."""

import random
from collections import Counter

import pytest

from fulda.engine import registry
from fulda.engine.core import staff
from fulda.engine.core.errors import Malformed
from fulda.engine.core.selfplay import PLAYERS
from fulda.engine.core.sheets import standing_orders
from fulda.engine.core.wording import tell
from tests.engine.doomsday_scenes import play, scene, told

FRONT = {
    "HQ": "SU HQ10 NE5",
    "A": "SU 6/T80/BMP NE corps=HQ",
    "B": "SU 6 SE5 corps=HQ",
    "VHQ": "US HQ10 SW4",
    "D": "US 3/M1/M113 T corps=VHQ",
}
RESERVE = {"R": "US 3 SW3 corps=VHQ"}
AIRCRAFT = """handle,nation,air,tactical,strategic,traits
G1,US,0,5,0,
G2,US,0,3,0,
F1,US,8,0,0,
F2,US,6,0,0,
EYE,US,0,0,0,recon
S1,SU,0,4,0,
M1,SU,5,0,0,
M2,SU,6,0,0,
"""


def front(west="", east="", units=None, air=None, state=None, **more):
    stores = {side: {"supply": 5, "replacements": 5, "victory": 3} for side in ("east", "west")}
    state = {"stores": stores, "aircraft": {h: {"box": b} for h, b in (air or {}).items()}} | (
        state or {}
    )
    return scene(
        FRONT | (units or {}),
        state=state,
        standing={"west": west, "east": east},
        files={"aircraft.csv": AIRCRAFT},
        **more,
    )


def attacked(*arguments, order="attack T with A prepared", **more):
    game = front(*arguments, **more)
    play(game, order)
    return game


def committed(game):
    return next(line for line in told(game).splitlines() if line.startswith("NATO commits"))


SECOND = {"D2": "US 1 T"}
NEIGHBOURS = {"P1": "US 3 SW", "P2": "US 3 NW poor"}
SUPPORT = {"G1": "support", "G2": "support"}


@pytest.mark.parametrize(
    ("standing", "more", "present", "absent"),
    [
        ("", {"units": SECOND}, "commits D and D2", "commits D2"),
        ("defender cheapest", {"units": SECOND}, "commits D2 and D", "M1"),
        ("defender prefer D2", {"units": SECOND}, "commits D2 and D", "M1"),
        ("", {"units": NEIGHBOURS}, "P1", "P2"),
        ("join all", {"units": NEIGHBOURS}, "P2", None),
        ("join none", {"units": NEIGHBOURS}, "commits D,", "P1"),
        ("join only P2", {"units": NEIGHBOURS}, "P2", "P1"),
        ("join none; join all for T", {"units": NEIGHBOURS}, "P2", None),
        ("join all for T; join none for D", {"units": NEIGHBOURS}, "commits D,", "P1"),
        ("", {}, "M1,", "M113"),
        ("equipment apc", {}, "M113", "M1,"),
        ("equipment none", {}, "artillery", "M1"),
        ("artillery value 7", {}, "VHQ's artillery", None),
        ("artillery value 8", {}, "M1", "artillery"),
        ("artillery never", {}, "M1", "artillery"),
        ("", {"air": SUPPORT}, "G1, G2", None),
        ("support one", {"air": SUPPORT}, "G1", "G2"),
        ("support keep 1", {"air": SUPPORT}, "G1", "G2"),
        ("support at T", {"air": SUPPORT}, "G1, G2", None),
        ("support at N", {"air": SUPPORT}, "M1", "G1"),
        ("support never", {"air": SUPPORT}, "M1", "G1"),
        ("", {"east": "equipment none"}, "M1", "helicopters"),
        ("helicopters always", {"east": "equipment none"}, "helicopters", None),
        ("helicopters never", {}, "M1", "helicopters"),
    ],
)
def test_what_a_defender_commits(standing, more, present, absent):
    text = committed(attacked(standing, **more))
    assert present in text
    assert not absent or absent not in text


def sums(game):
    return next(event.battle.sum for event in game.events if event.battle)


@pytest.mark.parametrize(("standing", "die"), [("die d10", "NATO D10"), ("die d6", "NATO D6")])
def test_the_defenders_die(standing, die):
    assert die in sums(attacked(standing))


def beaten(west, owed=3, **more):
    """With size +1 against a D6 of 3, and no support on either side."""
    bare = "die d6; equipment none; artillery never; helicopters never"
    dice = {10: owed + 2, 6: 3}
    order = "attack T with A prepared no support stay"
    return attacked(f"{bare}; {west}", order=order, face=dice.get, **more)


@pytest.mark.parametrize(
    ("standing", "owed", "replacements", "hexes", "size", "vp"),
    [
        ("", 3, 3, 1, 3, 3),
        ("", 5, 3, 1, 1, 3),
        ("losses hold", 5, 3, 0, 1, 2),
        ("losses yield", 3, 5, 3, 3, 3),
        ("losses keep 5", 3, 5, 1, 1, 3),
        ("losses order vp size", 3, 5, 0, 1, 2),
    ],
)
def test_loss_priorities(standing, owed, replacements, hexes, size, vp):
    game = beaten(standing, owed)
    stores = game.stores["west"]
    assert (stores.replacements, stores.victory) == (replacements, vp)
    assert (game.board.distance("T", game.at("D")), game.steps_left("D")) == (hexes, size)


@pytest.mark.parametrize(("standing", "at"), [("", "SW"), ("retreat toward NW7", "NW")])
def test_a_retreat_heads_for_the_hq_or_a_named_place(standing, at):
    assert beaten(standing).at("D") == at


@pytest.mark.parametrize(
    ("standing", "rerolled"), [("", True), ("reroll spread 4", False), ("reroll never", False)]
)
def test_a_great_leader_re_rolls_a_low_die(standing, rerolled):
    game = beaten(standing, state={"units": {"D": {"leader": "great"}}})
    assert ("re-rolls" in told(game)) == rerolled


@pytest.mark.parametrize(("standing", "elite"), [("", "D"), ("quality prefer D2", "D2")])
def test_who_becomes_elite(standing, elite):
    game = attacked(f"die d6; {standing}", units=SECOND, face=6)
    assert [h for h in ("D", "D2") if game.units[h].quality] == [elite]


@pytest.mark.parametrize(
    ("standing", "vp"), [("", 5), ("objectives leave", 3), ("objectives leave for D", 3)]
)
def test_a_winning_defender_claims_the_objective(standing, vp):
    order, state = "attack T with A prepared no support", {"objectives": {"T": [2]}}
    game = attacked(standing, order=order, state=state, east="losses order size retreat")
    assert game.stores["west"].victory == vp


@pytest.mark.parametrize(("scope", "vp"), [("A", 5), ("B", 3), ("SE4", 3)])
def test_a_pact_unit_passing_through_claims_an_objective_unless_told_not_to(scope, vp):
    state = {"objectives": {"SE4": [2]}}
    game = attacked("", f"objectives leave for {scope}", order="move B to SE3", state=state)
    assert game.stores["east"].victory == vp


def planned(plans, west="", order="attack T with A prepared", **more):
    game = front(west, units=RESERVE | more.pop("units", {}), phase="strategy", **more)
    while game.question.name != "doomsday-activation":
        play(game, f"{plans}; done" if game.waiting == "west" else "done")
    play(game, order)
    return game


def test_a_plan_sends_its_units_into_the_combat_once():
    game = planned("plan if T attacked send R to T")
    assert "R" in committed(game)
    assert game.units["R"].spent  # 7.5.3
    assert not game.state.plans["west"]


@pytest.mark.parametrize(
    ("plan", "order", "runs"),
    [
        ("plan if N attacked send R to SW", "attack T with A prepared", False),
        ("plan if T attacked send R to SW", "attack T with A meeting", False),  # 7.4.4
        ("plan if S neared within 2 send R to SW", "move A to N; next", True),
        ("plan if S2 neared within 2 send R to SW", "move A to N; next", False),
        ("plan if T attacked VHQ sends R to SW", "attack T with A prepared", True),
    ],
)
def test_a_plan_runs_only_on_its_condition(plan, order, runs):
    game = planned(plan, order=order)
    assert ("commits reserves" in told(game)) == runs
    assert bool(game.state.plans["west"]) != runs


def test_the_first_plan_that_can_be_obeyed_runs():
    plans = "plan if T attacked send P to S; plan if T attacked send R to SW"
    game = planned(plans, units={"P": "US 3 N corps=VHQ"})  # 7.5.2: P is in a zone.
    assert "commits reserves: R." in told(game)
    assert [plan.units for plan in game.state.plans["west"]] == [["P"]]


@pytest.mark.parametrize(
    ("standing", "moved", "spent"),
    [
        ("", False, False),
        ("reserve join", True, False),
        ("reserve join; refresh never", True, True),
        ("reserve join; reserve none for VHQ", False, False),
        ("reserve join; reserve none for R", False, False),
        ("reserve join; reserve none for T", False, False),
        ("reserve join for R", True, False),
        ("reserve join for T", True, False),
        ("reserve join for N", False, False),
        ("reserve join for T; reserve none for VHQ", False, False),
        ("reserve join; refresh never for SW4", True, True),
    ],
)
def test_reserves_without_a_plan(standing, moved, spent):
    game = attacked(standing, units=RESERVE)
    assert (game.units["R"].spent, game.units["VHQ"].spent) == (moved, spent)


@pytest.mark.parametrize(
    ("scope", "asked"), [("VHQ", True), ("R", True), ("T", True), ("N", False), ("D", False)]
)
def test_asking_about_reserves_for_one_hq_unit_or_place(scope, asked):
    game = attacked(f"reserve ask for {scope}", units=RESERVE)  # 7.5.2: D is in a zone.
    assert (game.question.name == "doomsday-reserves") == asked


@pytest.mark.parametrize(
    ("standing", "sent"),
    [("", "CAD and R"), ("reserve none for R", "CAD"), ("reserve none for CAD", "")],
)
def test_a_plan_leaves_out_a_unit_that_is_kept_from_reserve_moves(standing, sent):
    units = {"CAD": "US C3 SW3 corps=VHQ division=CAD", "R": "US 3 SW3 corps=VHQ division=CAD"}
    game = planned("plan if T attacked send CAD to T", standing, units=units)
    assert [tell(game.scenario, e) for e in game.events if e.kind == "reserve"] == [
        f"VHQ commits reserves: {sent}."
    ] * bool(sent)


def test_losses_outside_the_spread_are_asked_for_one_unit_too():
    units, state = {"A2": "SU 6 NE corps=HQ"}, {"units": {"A2": {"spent": True}}}
    shelled = attacked("", "losses ask for A", units=units, face=1)
    assert shelled.question.name == "doomsday-shelled"
    crowded = attacked("", "losses ask for A", units=units, state=state, order="activate HQ with A")
    while crowded.question.name in ("doomsday-movement", "doomsday-bonus"):
        play(crowded, "next")
    assert crowded.question.name == "doomsday-stacking"


def test_reserves_rally_by_standing_order():
    shaken = {"units": {"R": {"morale": "disrupted"}}}
    assert attacked("", units=RESERVE, state=shaken).units["R"].morale
    assert not attacked("reserve rally", units=RESERVE, state=shaken).units["R"].morale


@pytest.mark.parametrize(
    ("standing", "woken"),
    [
        ("fast", False),
        ("standard", True),
        ("standard; wake never", False),
        ("wake calls 1", True),
        ("wake near SW", True),
        ("wake near SW7", False),
    ],
)
def test_a_crisis_wakes_only_those_who_want_it(standing, woken):
    game = attacked(standing, units=RESERVE)
    assert (game.question.name == "doomsday-reserves") == woken


@pytest.mark.parametrize(
    ("state", "woken"),
    [
        ({"objectives": {"T": [1]}}, True),
        ({}, False),
        ({"objectives": {"T": [1]}, "units": {"D": {"size_losses": 2}}, "stores": {}}, False),
    ],
)
def test_losses_wake_a_player_only_if_another_payment_would_save_something(state, woken):
    assert (beaten("standard", state=state).question.name == "doomsday-losses") == woken


def test_wake_calls_run_out():
    units = RESERVE | {"D2": "US 3 S4", "B": "SU 6 0912 corps=HQ"}
    game = attacked("wake calls 1", units=units)
    play(game, "done")
    play(game, "attack S4 with B prepared")
    assert game.waiting == "east"
    assert sum(bool(event.battle) for event in game.events) == 2


@pytest.mark.parametrize(
    ("standing", "flown"),
    [
        ("", {"support": 1, "hq": 1}),
        ("interdict budget hq 1", {"hq": 1}),
        ("interdict budget support 2", {"support": 1}),
        ("interdict near NE", {"support": 1}),
        ("interdict none", {}),
    ],
)
def test_the_interdiction_budget(standing, flown):
    air = {"G1": "interdiction", "G2": "interdiction"}
    order = "attack T with A prepared stay; refresh"
    game = attacked(standing, "losses order size vp", air=air, order=order, face=6)
    assert game.stores["west"].sorties == flown


@pytest.mark.parametrize(
    ("standing", "waiting"),
    [
        ("", ["F2"]),
        ("bounce two", []),
        ("bounce support", ["F2"]),
        ("bounce keep 2", ["F1", "F2"]),
        ("bounce never", ["F1", "F2"]),
    ],
)
def test_how_many_fighters_bounce(standing, waiting):
    game = attacked(standing, air={"S1": "support", "F1": "bounce", "F2": "bounce"}, face=2)
    assert [h for h, plane in game.state.aircraft.items() if plane.box == "bounce"] == waiting


@pytest.mark.parametrize(
    ("standing", "kind", "flies"),
    [
        ("", "prepared", True),
        ("", "hasty", False),
        ("recon always", "hasty", True),
        ("recon at N", "prepared", False),
        ("recon never", "prepared", False),
    ],
)
def test_reconnaissance(standing, kind, flies):
    game = attacked(standing, air={"EYE": "recon"}, order=f"attack T with A {kind}")
    assert ("reconnoitres" in told(game)) == flies


@pytest.mark.parametrize(("standing", "target"), [("", "M2"), ("targets reduced", "M1")])
def test_a_fighters_target(standing, target):
    fighters = {h: {"box": "superiority", "reduced": h == "M1"} for h in ("F1", "F2", "M1", "M2")}
    game = front(standing, state={"aircraft": fighters}, phase="strikes", face=8)
    hit = [h for h in ("M1", "M2") if game.state.aircraft[h].box in ("damaged", "lost")]
    assert hit == [target]


@pytest.mark.parametrize(("standing", "at"), [("", "A"), ("night near SE7", "B")])
def test_where_night_falls(standing, at):
    state = {"stacked": ["10 A0/A"], "units": {"B": {"spent": True}}}
    game = attacked(standing, state=state, order="activate HQ with A; attack T with A", face=9)
    assert game.state.night == at


@pytest.mark.parametrize(("standing", "left"), [("", True), ("scrap cutoff", False)])
def test_scrapping_in_the_end_phase(standing, left):
    game = front(standing, phase="end", state={"units": {"D": {"out_of_contact": True}}})
    assert bool(game.units["D"].hex) == left


@pytest.mark.parametrize(("standing", "back"), [("", True), ("cadres wait", False)])
def test_a_lost_cadre_is_replaced(standing, back):
    game = beaten(f"losses order works; {standing}", units={"D": "US C3 T corps=VHQ division=D"})
    play(game, "next")
    assert "D is eliminated" in told(game)
    assert bool(game.units["D"].hex) == back


@pytest.mark.parametrize(("standing", "at"), [("", "T"), ("advance stay", "NE")])
def test_advancing_after_combat(standing, at):
    game = attacked("die d6", standing, order="attack T with A prepared", face={10: 10, 6: 2}.get)
    assert game.at("A") == at


@pytest.mark.parametrize(
    ("standing", "terrain"),
    [("", "forest"), ("deploy never", "clear"), ("deploy never for SE4", "clear")],
)
def test_spare_points_buy_cover(standing, terrain):
    board = {"terrain": {"forest": "SE4"}}
    game = attacked("", standing, order="move B to SE4; done", board=board)
    assert game.units["B"].terrain == terrain


@pytest.mark.parametrize(("standing", "at", "size"), [("", "SE4", 6), ("column onward", "SE3", 5)])
def test_an_interdicted_column(standing, at, size):
    more = {"board": {"hexsides": {"road": "SE5-SE4 SE4-SE3"}}, "air": {"G1": "interdiction"}}
    game = attacked("interdict budget road 1", standing, order="move B to SE3 by road", **more)
    assert (game.at("B"), game.size("B")) == (at, size)


@pytest.mark.parametrize(("standing", "marker"), [("", "No Fuel"), ("snafu rank ammo", "No Ammo")])
def test_the_worst_snafu_goes_on_a_routed_enemy(standing, marker):
    game = beaten("losses yield", east=standing, state={"snafu": ["west fuel", "west ammo"]})
    assert f"SNAFU for D: {marker}." in told(game)


def strategic(west, **more):
    game = front(f"strategy delegate; {west}", "strategy delegate", phase="strategy", **more)
    assert game.question.name == "doomsday-activation"
    return game


@pytest.mark.parametrize(("standing", "box"), [("", "support"), ("air none", "available")])
def test_aircraft_left_without_a_mission(standing, box):
    fields = {"airfields": {"WG": {"count": 1}}}
    game = strategic(standing, air={"G1": "available"}, state=fields)
    assert game.state.aircraft["G1"].box == box


@pytest.mark.parametrize(("standing", "fired"), [("", False), ("missiles above 2", True)])
def test_missiles_down_to_a_stop_value(standing, fired):
    game = strategic(standing, face=9, state={"stores": {"east": {"infrastructure": 6}}})
    assert game.state.support["US"]["missiles"] == (2 if fired else 3)


@pytest.mark.parametrize(
    ("standing", "fresh", "works"),
    [("", True, True), ("supply order dig", False, True), ("supply none", False, False)],
)
def test_what_leftover_supply_buys(standing, fresh, works):
    game = strategic(standing, state={"units": {"VHQ": {"spent": True}}})
    assert (not game.units["VHQ"].spent, "T" in game.state.works) == (fresh, works)


def test_ask_is_refused_where_there_is_nothing_to_ask():
    with pytest.raises(Malformed, match="not an option for wake"):
        standing_orders.amend(front(), "west", "wake ask")


def test_the_book_is_short_until_a_group_is_opened():
    game = front("losses hold for D")
    lines = standing_orders.describe(game, "west")
    assert len(lines) <= 8
    assert "`losses hold for D`: retreat last" in lines
    groups = standing_orders.groups(game)
    opened = "".join(line for g in groups for line in standing_orders.describe(game, "west", g))
    assert all(f"`{topic.default}`" in opened for topic in game.scenario.topics)
    assert not groups.keys() & {topic.name for topic in game.scenario.topics}


def hand_offs(name, seed, preset, player, standing=""):
    """For each game turn, how often play passed to the other side."""
    scenario, chance, counts = registry.built_in(name), random.Random(seed), Counter()
    game = scenario.title.new_game(scenario, f"hand-offs {seed}", (), preset)
    for side in ("east", "west"):
        standing_orders.amend(game, side, standing)
        game.state.standing[side].thaw()
    while side := game.waiting:
        turn = game.state.turn
        staff.follow(game, side, PLAYERS[player](game, side, chance))
        counts[turn] += bool(turn) and game.waiting not in (side, None)
    return counts


@pytest.mark.parametrize(("preset", "most"), [("fast", 4), ("standard", 12)])
@pytest.mark.parametrize(
    ("name", "player"),
    [
        ("berlin", "easy"),
        ("berlin", "random"),
        *(
            pytest.param(name, player, marks=pytest.mark.long)
            for name in ("fulda", "northag", "bavaria", "campaign")
            for player in ("easy", "random")
        ),
    ],
)
def test_hand_offs_in_any_game_turn(name, player, preset, most):
    counts = hand_offs(f"doomsday-{name}", 1, preset, player)
    assert 2 <= max(counts.values()) <= most


def test_delegating_the_strategic_phase_leaves_two_hand_offs():
    counts = hand_offs("doomsday-fulda", 1, "fast", "idle", "strategy delegate")
    assert [counts[turn] for turn in (2, 3, 4)] == [2, 2, 2]

"""What the Doomsday referee does, or foretells, on a player's behalf."""

import pytest

from fulda.engine import registry
from fulda.engine.core.sheets import preview, sheet
from fulda.engine.doomsday.rules.air import planes
from fulda.engine.doomsday.rules.combat import chits, outlook
from fulda.engine.doomsday.rules.command import displacement, lines
from fulda.engine.doomsday.rules.logistics import arrivals
from fulda.engine.doomsday.state import Attack
from tests.engine.doomsday_scenes import play, refusals, scene

PAIR = {"HQ": "SU HQ10 NE6", "A": "SU 6 NE", "D": "US 3 T"}


def hex_of(label):
    return scene({"A": f"SU 6 {label}", "HQ": "SU HQ10 NE6"}).at("A")


def started(name):
    scenario = registry.built_in(f"doomsday-{name}")
    game = scenario.title.new_game(scenario, "referee", preset="fast")
    game.loaded = lambda sides: 1
    return game


def foretold(game, text):
    shown = preview.preview(game, game.waiting, sheet.read_sheet(text))
    return " ".join(f.text for each in shown.forecasts.values() for f in each.values())


def test_airfield_strikes_share_one_box():  # 10.3.3
    game = started("fulda")
    while (game.waiting, game.question.name) != ("west", "doomsday-strategy"):
        play(game, "done")
    play(game, "fly F111a airfields CZ")
    assert refusals(game, "fly TorGa airfields EG")[1].rule == "10.3.3"
    play(game, "fly TorGa airfields")
    planes.send(game, "F111a", "damaged")
    assert game.state.aircraft["TorGa"].target == "CZ"


@pytest.mark.parametrize("line", ["detach A B", "refit A B", "displace HQ A", "missile D E"])
def test_a_second_unit_is_not_dropped_from_an_order_for_one(line):
    game = scene(PAIR | {"B": "SU 6 SE", "E": "US 3 SW"}, "east movement")
    assert "one unit" in str(refusals(game, line)[1])


def test_a_division_lands_on_an_enemy_hq_and_displaces_it():  # 3.2.1, 15.1.2
    game = started("fulda")
    lift = ["4ID", "4ID1", "4ID2", "4ID3"]
    for handle in lift:
        game.change(handle, box="reforger")
    game.put("8GAHQ", "10.43")
    arrivals.land_lift(game, "10.43")
    assert game.stacks["west"]["10.43"] == lift
    assert game.units["8GAHQ"].hex != "10.43"


def test_a_displaced_hq_returns_only_to_a_friendly_source():  # 12.3
    game = started("fulda")
    game.put("VHQ", None)
    game.change("VHQ", box="displaced", due=1)
    game.give("01.39", "east")
    game.state.turn = 1
    arrivals.Reinforcements().run(game)
    assert game.at("VHQ") == "01.35"


def test_an_hq_left_to_itself_is_displaced_to_where_it_keeps_its_line():  # 3.6.5, 12.3
    game = started("fulda")
    for hq in game.hqs("west"):
        trial = game.sandbox("west")
        displacement.displace(trial, hq)
        refuge = trial.state.steps.pop()
        refuge.take(trial, refuge.pick(trial, list(refuge.options(trial))))
        assert lines.linked(trial, hq), (hq, trial.at(hq))


def test_an_overrun_hq_is_displaced_before_the_mover_goes_on():  # 12.3
    units = {"HQ": "SU HQ10 NE6", "A": "SU 6 NE", "CORPS": "US HQ10 T", "D": "US 3 S6"}
    game = scene(units, "east movement", standing={"west": "retreat ask"})
    play(game, "move A to SW2")
    assert (game.question.name, game.at("A")) == ("doomsday-displacement", hex_of("T"))
    play(game, game.defaults(game.question)[0])
    assert game.at("A") == hex_of("SW2")
    assert game.leg.used["A"] == 3 * 6


def test_an_attack_leaves_out_a_unit_whose_way_those_before_it_uncover():  # 3.7.2
    units = {"HQ": "SU HQ10 S6", "Z": "SU 3 S", "A": "SU 1 S3", "B": "SU 1 S4", "C": "SU 1 S6"}
    game = scene(units | {"D": "US 3 T", "E": "US 3 N5"}, "east movement")
    around = game.board.neighbours
    game.put("E", min({*around[game.at("A")]} & {*around[game.at("B")]}))
    # C's five hexes take all 5 MP, so it can come only while A and B negate E's zone.
    play(game, "attack T")
    assert game.at("C") == hex_of("S6")
    assert {game.at("A"), game.at("B")} <= {*around[hex_of("T")]}


def test_a_march_does_not_end_in_chemicals():  # 18.1
    units = {"HQ": "SU HQ10 NE6", "A": "SU 6 NE3", "D": "US 3 S6"}
    clean = scene(units)
    play(clean, "advance A toward SW6; next")
    game = scene(units)
    game.state.chemicals[clean.at("A")] = "persistent"
    play(game, "advance A toward SW6; next")
    assert game.at("A") not in (clean.at("A"), hex_of("NE3"))


def test_spetsnaz_left_to_themselves_do_not_provoke_france():  # 19.1
    game = started("campaign")
    play(game, "done")
    assert len(game.alive(f"SPZ{n}" for n in range(1, 7))) == 6
    assert game.state.france is None


def test_a_standing_order_rallies_no_more_than_can_stack():  # 3.5.1, 11.1
    units = {
        "HQ": "SU HQ10 NE6",
        "A": "SU 6 NE3",
        "B": "SU 6 NE3",
        "C": "US HQ10 SW5",
        "D": "US 3 SW3",
    }
    shaken = {"units": {handle: {"morale": "disrupted"} for handle in "AB"}}
    game = scene(units, "west movement", state=shaken, standing={"east": "reserve rally"})
    play(game, "next")
    assert sorted(game.size(handle) for handle in "AB") == [0, 6]


def test_a_standing_order_leaves_the_aircraft_that_another_attack_asks_for():
    units = PAIR | {"B": "SU 6 SE3", "E": "US 3 SE2"}
    files = {"aircraft.csv": "handle,nation,air,tactical\nMIG,SU,0,4"}
    game = scene(
        units, "east movement", files=files, state={"aircraft": {"MIG": {"box": "support"}}}
    )
    play(game, "attack T with A hasty; attack SE2 with B hasty air 1; resolve; next")
    commits = [e for e in game.events if (e.what, e.side) == ("check.commit", "east")]
    assert [event.details["planes"] for event in commits] == [[], ["MIG"]]


def test_the_odds_count_the_better_of_an_aggressive_commander_s_two_chits():  # 14.4
    rows = "\n".join(
        f"{k},{n},6,{n},A,0"
        for k in ("meeting", "hasty", "prepared", "deliberate")
        for n in (1, 2, 3)
    )
    files = {"chits.csv": f"kind,number,die,modifier,support,advance\n{rows}"}
    state = {"commanders": {"pact": {"posture": "aggressive"}}}
    game = scene(PAIR, "east movement", files=files, state=state)
    found = chits.chances(game, Attack(target=game.at("D"), declarer="A", kind="hasty"))
    # Of the three pairs, two hold the +3 and the other has the +2 as its better.
    assert {chit.modifier: p for chit, p in found} == pytest.approx({1: 0, 2: 1 / 3, 3: 2 / 3})


def test_the_odds_count_the_size_that_the_defender_s_guns_take():  # 7.7.4.3
    def wins(size, guns):
        units = {
            "HQ": "SU HQ10 NE6",
            "A": f"SU {size} NE",
            "C": "US HQ10 SW5",
            "D": "US 1 T corps=C",
        }
        game = scene(units, "east movement", state={"units": {"D": {"spent": True}}})
        game.state.support["US"]["artillery"] = guns
        chit = game.charts.chits["hasty"][0].model_copy(
            update={"die": 10, "modifier": 4 * bool(guns)}
        )
        return outlook.assess(
            game, Attack(target=game.at("D"), declarer="A", kind="hasty", chit=chit)
        ).wins

    # The chit's +4 cancels guns that cannot fail, which leaves only the size that they take.
    assert wins(3, guns=10) == pytest.approx(wins(2, guns=0))
    assert wins(3, guns=0) > wins(2, guns=0)


def test_a_forecast_names_what_it_assumes_and_leaves_out():
    led = scene(PAIR, "east movement", state={"units": {"D": {"leader": "great"}}})
    assert "re-rolls" in foretold(led, "attack T with A hasty")
    assert "re-rolls" not in foretold(scene(PAIR, "east movement"), "attack T with A hasty")
    units = {"HQ": "SU HQ10 NE6", "A": "SU 6 NE3", "V": "WG 1 off vkk", "D": "US 3 S6"}
    game = scene(units, "east movement", board={"terrain": {"city": "T"}})
    assert "VKK" in foretold(game, "move A to NE")
    assert "VKK" not in foretold(game, "move A to NE2")


@pytest.mark.parametrize(("hq", "stuck"), [("SU", False), ("PL", True)])
def test_a_plan_is_said_to_be_stuck_only_if_no_hq_commands_its_nation(hq, stuck):
    """5.3: a Soviet HQ activates any Pact unit, and an ally's only its own."""
    game = scene({"HQ": f"{hq} HQ10 NE4", "A": "EG 6 NE3", "D": "US 3 SW3"})
    play(game, "plan if T attacked send A to NE")
    assert ("plan 1 cannot run" in game.question.left_open(game)) == stuck

import pytest

from fulda.engine import registry
from fulda.engine.core import staff
from fulda.engine.core.datafiles import DataFiles
from fulda.engine.core.dice import Dice
from fulda.engine.core.selfplay import PLAYERS, play
from fulda.engine.core.sheets import sheet
from fulda.engine.core.text import split_sheet
from fulda.engine.stalin_brezhnev.rules import supply
from tests.engine.grid import give, position, where
from tests.engine.test_tww_play import lasting

GAP = registry.built_in("fulda-gap")
TANK = "SU 12-8-10/6-4"


def obey(game, objective=()):
    """Run the staff's sheet, and give its orders without their remarks."""
    lines = staff.advise(game, game.waiting, objective).lines
    run = give(game, "\n".join(lines))
    assert not run.refused
    assert not run.having("illegal")
    return [line.partition("#")[0].strip() for line in lines]


def suggesting(game, side, chance):
    before = game.state.dump()
    advice = staff.advise(game, side)
    assert sheet.check(game, side, split_sheet("\n".join(advice.lines))) == []
    assert advice.plan.endswith(".")
    assert "\n" not in advice.plan
    phases = ("movement", "combat", "place-air", "spend-ew", "territorials")
    if game.question.name.removeprefix("tww-") in phases:
        # Atomic strikes come as a sheet of their own, since the phase is planned on their results.
        bombs = game.title.id in ("pincher", "sandown") and advice.lines[-1].startswith("strike")
        assert advice.lines[-1] == "done" or bombs
    if game.scenario is GAP:
        assert staff.suggest(game, side) == advice
    assert game.state.dump() == before
    return advice.lines


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("enemy", [suggesting, PLAYERS["random"]])
def test_every_suggested_sheet_passes_the_check_whole(seed, enemy):
    players = dict(zip(("east", "west"), (suggesting, enemy)[:: 1 - seed % 2 * 2], strict=True))
    assert play(GAP, seed, players, "live").battles


@pytest.mark.long
def test_sheets_pass_the_check_on_the_whole_map():
    players = {"east": suggesting, "west": suggesting}
    played = play(registry.built_in("brezhnev-blitz"), 1, players, "live")
    # Air, jamming, column movement, Spetsnaz, and advances.
    assert set(played.events) >= {"6.5", "7.5", "12.21", "13.19", "13.25"}


@pytest.mark.parametrize("name", ["pincher", "sandown", "stalin-campaign"])
def test_sheets_pass_the_check_in_a_short_atomic_war(name):
    full = registry.built_in(name)
    outline = full.files.text("scenario.toml").replace("turns = 10", "turns = 1")
    scenario = full.title.load(DataFiles(full.files.texts | {"scenario.toml": outline}))
    played = play(scenario, 1, {"east": suggesting, "west": suggesting}, "live")
    assert played.battles
    assert set(played.game.state.bombs) == {"east", "west"}


@pytest.mark.parametrize(
    ("seed", "east", "west"), [(1, suggesting, suggesting), (2, PLAYERS["random"], suggesting)]
)
@pytest.mark.long
def test_sheets_pass_the_check_in_the_third_world_war(seed, east, west):
    played = play(lasting(2), seed, {"east": east, "west": west}, "live")
    # Battles, advances, regrouping, air superiority, escorts, ground attack and strikes.
    assert set(played.events) >= {"6.4", "6.8", "7.2", "9.4", "9.5.1.2", "9.5.2", "9.5.3.2"}


@pytest.mark.parametrize(("east", "west"), [("easy", "random"), ("random", "easy")])
def test_the_staff_beats_the_random_player(east, west):
    players = {"east": PLAYERS[east], "west": PLAYERS[west]}
    winners = {play(GAP, seed, players).winner for seed in range(4)}
    assert winners == {"east" if east == "easy" else "west"}


def test_advice_does_not_depend_on_what_is_hidden():
    game = position(scenario="fulda-gap", turn=1)
    advice = staff.suggest(game, "east")
    game.state.dice = Dice.keyed("another secret")
    game.state.standing["west"].in_force.preset = "live"
    assert staff.suggest(game, "east") == advice


def test_a_team_player_is_advised_only_on_his_own_units():
    game = position(scenario="fulda-gap", turn=1)
    game.commanded = frozenset({"7GT", "9T"})
    lines = staff.advise(game, "east").lines
    named = {word for line in split_sheet("\n".join(lines)) for word in line.words}
    assert named & set(game.counters) == game.commanded
    assert "done" not in lines


@pytest.mark.parametrize("goal", ["N7", "S7"])
def test_an_objective_sets_the_direction(goal):
    game = position(units={"A1": f"{TANK} T"})
    obey(game, [goal])
    assert where(game, "A1") == [goal]


def test_units_mass_for_good_odds():
    units = {f"A{n}": f"{TANK} {at}" for n, at in enumerate(["NE3", "SE3", "1208"])}
    game = position(units=units | {"D1": "WG 6-8-10 T"}, dice=[1] * 9)
    obey(game)
    assert obey(game)[0].startswith("attack T with A0 A1 A2")


def test_no_attack_is_made_at_hopeless_odds():
    game = position("east combat", units={"A1": "SU 4-4-10 N", "D1": "WG 12-12-10/6-6 T"})
    assert obey(game) == ["done"]


@pytest.mark.parametrize(("at", "order"), [("N", "fight-move"), ("N3", "move-fight")])
def test_units_in_contact_fight_first(at, order):
    units = {"A1": f"{TANK} {at}", "A2": f"{TANK} {at}", "D1": "WG 3-6-10 T"}
    game = position("east turn", units=units)
    assert staff.advise(game, "east").lines[0] == f"phases {order}"


def test_artillery_bombards_from_two_hexes():
    game = position("east combat", units={"G1": "SU 8-2-8 N2 artillery", "D1": "WG 2-2-6 T"})
    assert obey(game)[0].startswith("attack T with G1")


def test_a_momentum_attack_is_taken_at_good_odds():
    units = {"A1": f"{TANK} N", "A2": f"{TANK} N", "D1": "WG 1-1-6 T", "D2": "WG 1-1-6 S"}
    game = position("east combat", units=units)
    give(game, "attack T advance")
    obey(game)
    assert where(game, "D2") == [None]


def test_an_empty_city_next_to_the_enemy_is_probed():
    units = {"A1": "SU 4-4-10 N", "D1": "WG 12-12-10/6-6 S"}
    game = position("east combat", units=units, board={"places": {"Kassel": "T"}})
    assert obey(game)[0] == "probe T with A1"


def test_one_move_takes_every_hex_of_an_empty_city():
    city = {"board": {"places": {"Kassel": "T S SW"}}, "outline": {"victory": {"cities": 85}}}
    game = position(units={"A1": f"{TANK} NE3"}, **city)
    obey(game)
    assert [game.control(at) for at in ("T", "S", "SW")] == ["east"] * 3


def test_a_cut_off_stack_gets_the_aerial_supply():
    units = {"A1": f"{TANK} T", "D1": "WG 9-9-6 N", "D2": "WG 9-9-6 SE", "D3": "WG 9-9-6 SW"}
    game = position(units=units, state={"air_superiority": "east", "airlifts_left": 1})
    assert not supply.supplied(game, "A1")
    assert obey(game)[0] == "airlift T"


def test_a_line_is_manned_with_zones_of_control_that_meet():
    units = {f"D{n}": "WG 10-12-12/5-6 1008" for n in range(4)}
    game = position("west movement", units=units)
    obey(game)
    posts = where(game, *units)
    gaps = [min(game.board.distance(at, other) for other in posts if other != at) for at in posts]
    assert len(set(posts)) == 4
    assert set(gaps) <= {2, 3}


def test_frankfurt_is_garrisoned_while_the_airborne_army_waits():
    game = position("west movement", scenario="brezhnev", turn=2, units={"US4F": "eliminated"})
    obey(game)
    assert game.stacks["west"].get("W4236")


def test_the_airborne_army_drops_when_a_rich_prize_is_open():
    air = {"air_superiority": "east", "airlifts_left": 1}
    game = position(scenario="brezhnev", turn=8, state=air)
    obey(game)
    assert game.is_city(game.at("7GAB"))


BANK = {
    "board": {"features": {"rhine-west": "N T S S2"}},
    "outline": {"victory": {"bridgehead": 4}},
}


def test_the_soviets_seize_a_bridgehead():
    game = position(units={f"A{n}": f"{TANK} 1208" for n in range(4)}, **BANK)
    obey(game)
    give(game, "done")
    give(game, "done; done")
    assert game.state.outcome.rule == "4.6"


def test_nato_cuts_off_a_bridgehead_that_it_cannot_attack():
    units = {f"A{n}": f"SU 20-20-10 {at}" for n, at in enumerate(["N", "T", "S", "S2"])}
    units |= {f"D{n}": f"WG 3-4-12 {at}" for n, at in enumerate(["N4", "S5", "SW3", "NW3"] * 2)}
    game = position("west movement", units=units, **BANK)
    obey(game)
    give(game, "done")
    assert game.state.outcome is None

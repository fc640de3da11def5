"""The Doomsday Project's staff, in small positions and in short games."""

import random

import pytest

from fulda.engine import registry
from fulda.engine.cases.file import Case
from fulda.engine.cases.position import set_up
from fulda.engine.core import staff
from fulda.engine.core.datafiles import DataFiles
from fulda.engine.core.dice import Dice
from fulda.engine.core.selfplay import PLAYERS, play
from fulda.engine.core.sheets import sheet
from fulda.engine.core.sheets.standing_orders import amend
from fulda.engine.core.text import split_sheet
from fulda.engine.doomsday.rules import topics
from fulda.engine.doomsday.rules.command import displacement
from fulda.engine.doomsday.staff import bills
from fulda.engine.doomsday.staff.appraisal import Appraisal
from fulda.engine.doomsday.staff.situation import Situation
from fulda.engine.doomsday.state import ReservePlan
from tests.engine import melee
from tests.engine.grid import give, orders

BERLIN = registry.built_in("doomsday-berlin")
DIVISION, BRIGADE = "SU 6/T80/BMP", "US 3/M1/M2"
ARMY, CORPS = {"ARMY": "SU HQ10 NE6"}, {"CORPS": "US HQ10 SW5"}


def position(phase="east activation", turns=5, **fields):
    case = {"title": "doomsday", "phase": phase, "turn": 1, "outline": {"turns": turns}, **fields}
    game = set_up(BERLIN.title, Case.model_validate(case))
    game.rehearse(5)
    game.settle()
    return game


def obey(game, objective=()):
    give(game, "\n".join(lines := orders(game, objective)))
    return lines


def attacks(game):
    return [line for line in orders(game) if line.startswith(("attack", "overrun"))]


def filed(game, side, topic, scopes=()):
    staff.adopt(game, side, staff.advise(game, side))
    return game.ruling(side, topic, scopes)


@pytest.mark.parametrize("goal", ["N4", "S4"])
def test_a_place_that_the_player_names_sets_the_direction(goal):
    game = position(units={"A1": "EG 6/T55/BMP T", "ARMY": "EG HQ10 NE2"})
    obey(game, [goal])
    assert game.at("A1") == goal


def test_the_pact_walks_into_an_empty_objective():  # 8.2.4-B
    game = position(units=ARMY | {"A1": f"{DIVISION} NE3"}, state={"objectives": {"T": [2]}})
    obey(game)
    assert game.stores["east"].victory == 2


def test_nato_garrisons_an_empty_objective_and_deploys():
    game = position(
        "west activation",
        units=CORPS | {"D1": f"{BRIGADE} SW2", "A1": f"{DIVISION} NE6"},
        board={"terrain": {"city": "T"}},
        state={"objectives": {"T": [2]}},
    )
    obey(game)
    assert (game.at("D1"), game.units["D1"].terrain) == ("T", "city")


def test_divisions_mass_against_an_objective():
    units = {f"A{n}": f"{DIVISION} {at}" for n, at in enumerate(["NE2", "SE2", "N2"])}
    game = position(
        units=ARMY | units | {"D1": f"{BRIGADE} T", "D2": f"{BRIGADE} T"},
        state={"objectives": {"T": [3]}},
    )
    (attack,) = attacks(game)
    assert attack.startswith("attack T with")
    assert len(set(attack.split()) & set(units)) > 1


@pytest.mark.parametrize(("turns", "made"), [(5, 0), (1, 1)])
def test_a_long_shot_at_an_objective_waits_for_the_last_turn(turns, made):  # 8.2.4-A and C
    game = position(
        turns=turns,
        units=ARMY | {"A1": "SU 3/T62 NE", "D1": f"{BRIGADE} T", "D2": f"{BRIGADE} T"},
        board={"terrain": {"town": "T"}},
        state={"objectives": {"T": [3]}, "units": {h: {"terrain": "town"} for h in ("D1", "D2")}},
    )
    assert len(attacks(game)) == made


def test_nato_falls_on_a_routed_division_and_leaves_a_sound_one_alone():
    units = CORPS | {"D1": "US 1/M113 SW", "A1": f"{DIVISION} T"}
    routed = {"units": {"A1": {"morale": "routed", "spent": True}}}
    assert attacks(position("west activation", units=units, state=routed))
    assert not attacks(position("west activation", units=units))


def test_a_sheet_stops_at_a_combat_that_follows_an_exploitation():
    units = {"A1": f"{DIVISION} NE", "A2": f"{DIVISION} S3", "A3": f"{DIVISION} NE4 idle"}
    game = position(
        "east movement",
        units=ARMY | units | {"ARMY2": "SU HQ10 NE5 idle", "D1": "WG 1 T", "D2": "WG 1 S4"},
        state={"objectives": {"SW6": [3]}, "stacked": ["10+9 A1", "10+9 A0"]},
    )
    give(game, "attack T with A1 hasty; attack S4 with A2 hasty; resolve")
    assert game.question.name == "doomsday-exploitation"
    assert [line.split()[0] for line in orders(game)] == ["exploit"]


def test_a_disrupted_unit_is_rallied():  # 11.1
    shaken = {"units": {"A1": {"morale": "disrupted"}}}
    game = position(units=ARMY | {"A1": f"{DIVISION} T"}, state=shaken)
    obey(game)
    assert not game.units["A1"].morale


def test_a_unit_that_cannot_retreat_dies_of_a_spread_of_three():  # 7.7.10, 13.2.2
    game = position(units=ARMY | {"A1": f"{DIVISION} NE", "D1": f"{BRIGADE} T"})
    assert bills.can_retreat(game, "D1", "T", "T", {"SW"})
    assert not bills.can_retreat(game, "D1", "T", "T", {"SW", "NW"})
    assert not bills.can_retreat(game, "A1", "SW", "T", {"T"})
    trapped, free = bills.bill(game, ["D1"], []), bills.bill(game, ["D1"], ["D1"])
    assert trapped[2] < trapped[3] == bills.death(game, "D1") > free[3]


@pytest.mark.parametrize(("turns", "detached"), [(5, True), (2, False)])
def test_a_division_leaves_a_regiment_while_there_is_time_to_use_it(turns, detached):  # 14.1
    units = ARMY | {"A1": f"{DIVISION} NE5", "R1": "SU 3/T64 off detachment"}
    state = {"objectives": {"T": [2]}, "units": {"R1": {"box": "pool"}}}
    assert ("detach A1" in orders(position(turns=turns, units=units, state=state))) == detached


def test_the_last_supply_source_is_guarded_against_a_raid():  # 3.14
    game = position(
        units={"ARMY": "SU HQ10 NE4", "A1": f"{DIVISION} NE3", "D1": f"{BRIGADE} SE3"},
        outline={"turns": 5, "edge_sources": False},
        board={"features": {"source-SU": "NE5"}, "country": {"EG": "NE5"}},
        state={"objectives": {"T": [1]}},
    )
    obey(game)
    assert game.at("A1") == "NE5"


def test_the_last_supply_point_is_kept_for_next_turns_hq():  # 9.2
    units = {f"A{n}": f"EG 6/T55 NE{n}" for n in range(2, 8)} | {"ARMY": "EG HQ10 NE5"}
    game = position(units=units, state={"objectives": {"SW7": [3]}})
    game.stores["east"].supply = 1
    obey(game)
    assert game.stores["east"].supply or not game.units["ARMY"].spent


def test_a_cadre_is_rebuilt_before_a_brigade():  # 12.2.2, 15.2
    units = CORPS | {"D1": f"{BRIGADE} off", "DIV": "US C3/M60 off", "A1": f"{DIVISION} NE6"}
    lost = {handle: {"box": "replacements"} for handle in ("D1", "DIV")}
    game = position("strategy", units=units, state={"advantage": "east", "units": lost})
    game.stores["west"].replacements = 3
    assert [line for line in orders(game) if "rebuild" in line] == ["rebuild DIV"]


@pytest.mark.parametrize(("brigades", "fired"), [(1, False), (4, True)])
def test_a_nuclear_weapon_is_used_only_on_a_stack_worth_its_victory_points(brigades, fired):
    units = ARMY | {f"D{n}": f"{BRIGADE} T" for n in range(brigades)} | {"A1": f"{DIVISION} NE3"}
    game = position("strategy", units=units, state={"advantage": "west"})
    game.stores["east"].warheads = ["SU missile"]
    assert ("missile T nuclear" in orders(game)) == fired


@pytest.mark.parametrize(("divisions", "paid"), [(1, []), (5, ["allies", "2"])])
def test_the_computer_pays_to_keep_a_large_ally_in_the_war(divisions, paid):  # 17.0
    game = position(units=ARMY | {f"P{n}": f"PL 6/T55 NE{n + 2}" for n in range(divisions)})
    game.stores["west"].victory, game.stores["east"].victory = 9, 2
    assert filed(game, "east", topics.POLITICS)[1] == paid


def test_the_computer_throws_the_d10_for_an_objective_and_files_nothing_when_live():
    fields = {"units": CORPS | {"D1": f"{BRIGADE} T"}, "state": {"objectives": {"T": [1]}}}
    game, live = position("west activation", **fields), position("west activation", **fields)
    assert filed(game, "west", topics.DIE, ["T"])[0] == "d10"
    amend(live, "west", "live")
    assert not staff.advise(live, "west").standing


def test_advice_does_not_depend_on_what_is_hidden():
    game = BERLIN.title.new_game(BERLIN, "hidden")
    while game.question.name != "doomsday-activation":
        give(game, "done")
    advice = staff.suggest(game, "east")
    assert any(line.startswith("attack") for line in advice.lines)
    game.state.dice = Dice.keyed("another secret")
    amend(game, "west", "die d6; join none; reserve join")
    game.state.standing["west"].thaw()
    watch = list(game.state.objectives)
    game.state.plans["west"] = [ReservePlan(watch=watch, hq="", units=["USBB"], to=watch[0])]
    assert staff.suggest(game, "east") == advice


def test_a_team_player_is_advised_only_on_his_own_units():
    units = {"A1": "EG 6/T55 NE3", "A2": "EG 6/T55 SE3", "ARMY": "EG HQ10 NE4"}
    game = position(units=units, state={"objectives": {"T": [1], "S3": [1]}})
    game.commanded = frozenset({"ARMY", "A2"})
    lines = orders(game)
    assert {word for line in lines for word in line.split()} & set(units) == game.commanded
    assert "done" not in lines


def checked(game, side, chance):
    before, advice = game.state.dump(), staff.advise(game, side)
    assert sheet.check(game, side, split_sheet("\n".join(advice.lines))) == []
    assert game.state.dump() == before
    return advice.lines


@pytest.mark.parametrize("seed", range(2))
def test_every_sheet_passes_the_check_in_berlin(seed):
    assert play(BERLIN, seed, {"east": checked, "west": checked}, "live").battles


def test_a_first_day_at_fulda_uses_spetsnaz_missiles_and_aircraft():
    full = registry.built_in("doomsday-fulda")
    outline = full.files.text("scenario.toml").replace("turns = 5", "turns = 1")
    day = full.title.load(DataFiles(full.files.texts | {"scenario.toml": outline}))
    played = play(day, 1, dict.fromkeys(("east", "west"), PLAYERS["easy"]), "fast")
    assert played.battles > 3
    assert set(played.events) >= {"14.3", "16.2", "10.3.1.2", "8.2.4"}


@pytest.mark.long
@pytest.mark.parametrize("name", ["northag", "fulda", "bavaria"])
@pytest.mark.parametrize(("east", "west"), [("easy", "random"), ("random", "easy")])
def test_the_staff_beats_the_random_player(name, east, west):
    players = {"east": PLAYERS[east], "west": PLAYERS[west]}
    winner = play(registry.built_in(f"doomsday-{name}"), 1, players).winner
    assert winner == ("east" if east == "easy" else "west")


@pytest.mark.parametrize("side", ["east", "west"])
def test_a_hex_s_remembered_worth_is_its_fresh_worth_however_the_units_move(side):
    scenario, chance = melee.scenario(1), random.Random(1)
    game = scenario.title.new_game(scenario, "tests")
    situation = Situation(game, side)
    kept, hexes, worths = Appraisal(situation), game.board.within("T", 3), set()
    hexes = [at for at in hexes if at not in game.enemy_hexes(side)]
    handle, *others = game.troops(side)
    for _ in range(20):
        game.put(chance.choice(others), chance.choice(hexes))
        game.change(chance.choice(others), spent=chance.random() < 0.5)
        fresh = Appraisal(situation)
        for at in hexes:
            assert kept.standing(handle, at, "clear") == fresh.standing(handle, at, "clear")
            worths.add(fresh.standing(handle, at, "clear"))
    assert len(worths) > len(hexes)


@pytest.mark.parametrize("side", ["east", "west"])
def test_units_share_a_hex_s_worth_only_where_it_is_the_same_for_each(side):
    scenario, chance = registry.built_in("doomsday-fulda"), random.Random(2)
    game = scenario.title.new_game(scenario, "tests")
    situation = Situation(game, side)
    shared, troops = Appraisal(situation), game.troops(side)
    front = sorted(game.stacks[side], key=lambda at: (situation.gap(at), at))[:4]
    hexes = sorted({to for at in front for to in (at, *scenario.country[at])})
    hexes = [at for at in hexes if at not in game.enemy_hexes(side)]
    for _ in range(3):
        for handle in troops:
            alone = Appraisal(situation)
            for at in hexes:
                assert shared.standing(handle, at, "clear") == alone.standing(handle, at, "clear")
        for handle in chance.sample(troops, 4):
            game.change(handle, size_losses=1)
        game.change(chance.choice(troops), morale="disrupted")


def test_a_unit_that_is_to_join_a_combat_does_not_march_off_before_it():  # 7.7.4.1
    units = {"A1": f"{DIVISION} NE", "A2": f"{DIVISION} SE", "D1": f"{BRIGADE} T"}
    game = position("east movement", units=ARMY | units, state={"objectives": {"SE4": [3]}})
    give(game, "attack T with A1 A2 prepared")
    assert not [line for line in orders(game) if line.startswith(("move A2", "bonus A2"))]


def test_a_displaced_corps_hq_stays_in_its_army_groups_sector():  # 3.6.5, 12.3
    scenario = registry.built_in("doomsday-fulda")
    game = scenario.title.new_game(scenario, "tests")
    while game.waiting != "west":
        staff.follow(game, game.waiting, ["done"])
    staff.follow(game, "west", staff.adopt(game, "west", staff.advise(game, "west")))
    displacement.displace(game, "3GEHQ", "east")
    game.settle()
    assert scenario.sector(game.at("3GEHQ")) == "centag"

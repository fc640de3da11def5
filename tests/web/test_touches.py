"""What the board shows agrees with the one legality check, wherever random play goes."""

import random
from itertools import islice

import pytest

from fulda.engine import registry
from fulda.engine.core import selfplay
from fulda.engine.core.sheets.sheet import check
from fulda.engine.core.sides import enemy_of
from fulda.engine.core.text import split_sheet
from fulda.engine.doomsday.rules.command.lines import trace
from fulda.play.board import sandbox as sandboxes
from fulda.play.board.sandbox import Sandbox
from fulda.play.games import timeline
from fulda.play.people import Person
from tests.engine.wandering import SCENARIOS, carry_out, reopened, wander
from tests.web.fingers import Fingers

QUICK = ("fulda-gap", "tww-balkan", "doomsday-berlin")
EVERYWHERE = [
    *(pytest.param(name, 1, 60, id=name) for name in QUICK),
    *(
        pytest.param(name, 2, 400, id=f"{name} at length", marks=pytest.mark.long)
        for name in SCENARIOS
    ),
]


def positions(name, seed, length, every):
    scenario = registry.built_in(name)
    for given in islice(wander(name, seed, "live"), 0, length, every):
        yield reopened(scenario, given.before)


def obeyed(game, order):
    """As an order of its own, by the real game."""
    copy = reopened(game.scenario, game.state.dump())
    return not carry_out(copy, game.waiting, [order]).having("illegal")


@pytest.mark.parametrize(("name", "seed", "length"), EVERYWHERE)
async def test_a_hex_is_lit_if_and_only_if_the_move_is_legal(party, name, seed, length):
    await party.start(scenario=name)
    chance, lit = random.Random(seed), 0
    for game in positions(name, seed, length, 7):
        fingers = Fingers.at(party, game)
        state = fingers.look("state")
        if not state["question"]["moves"] or not state["idle"]:
            continue
        unit = chance.choice(state["idle"])
        reach = fingers.look("reach", units=[unit])
        if reach["why"]:
            continue
        here, costs = game.state.units[unit].hex, reach["costs"]
        rim = {n for at in costs for n in game.board.neighbours[at]} - {*costs, here}
        for at in chance.sample(sorted(costs), min(3, len(costs))):
            route = fingers.look("route", units=[unit], to=at)
            assert not route["why"], route
            assert obeyed(game, route["order"]), route
            lit += 1
        for at in chance.sample(sorted(rim), min(3, len(rim))):
            route = fingers.look("route", units=[unit], to=at)
            assert route["why"], route
    assert lit


@pytest.mark.parametrize(("name", "seed", "length"), EVERYWHERE)
async def test_a_hex_that_the_staff_attacks_opens_on_a_legal_attack(party, name, seed, length):
    await party.start(scenario=name)
    scenario, seen = registry.built_in(name), 0
    for given in islice(wander(name, seed, player="easy"), length * 3):
        if seen == length // 20:
            break
        if not given.line.startswith("attack"):
            continue
        game = reopened(scenario, given.before)
        fingers = Fingers.at(party, game)
        held = {game.state.units[handle].hex for handle in game.forces(enemy_of(given.side))}
        for target in held.intersection(given.line.split()[1:2]):
            form = fingers.look("attack", hex=target)
            assert form["order"] and not form["why"], (given.line, form["why"])
            assert obeyed(game, form["order"])
            (forecast,) = form["forecasts"]
            assert sum(forecast["chances"].values()) == pytest.approx(1)
            assert forecast["odds"] and forecast["units"] and len(forecast["strengths"]) == 2
            seen += 1
    assert seen


@pytest.mark.parametrize(("name", "seed", "length"), EVERYWHERE)
async def test_a_sandbox_goes_on_without_what_is_hidden(party, name, seed, length):
    """From anywhere, for the side that waits and for a watcher, who know the least."""
    await party.start(scenario=name)
    chance = random.Random(seed)
    for game in positions(name, seed, length, 37):
        arrange = Fingers.at(party, game).arrange
        waiting = party.match.record.people(enemy_of(game.waiting))[0]
        fingers = Fingers(party, chance.choice([waiting, Person(id="cat", name="cat")]), arrange)
        lines, progress = [], set()
        for _ in range(length // 30):
            copy = sandboxes.play(fingers.visit(), Sandbox(seed, tuple(lines))).game
            if not (side := copy.waiting):
                break
            progress.add(copy.state.dump())
            lines += [*selfplay.PLAYERS["random"](copy, side, chance)[:2], "done"]
        state = fingers.look("state", sandbox={"seed": seed, "lines": lines})
        assert state["question"] or state["result"]
        assert len(progress) > 1 or state["result"]


@pytest.mark.parametrize(("name", "seed", "length"), EVERYWHERE)
async def test_a_draft_grown_line_by_line_is_checked_as_chat_checks_it(party, name, seed, length):
    await party.start(scenario=name)
    chance, compared = random.Random(seed), 0
    for game in positions(name, seed, length, 19):
        side, plant = game.waiting, Fingers.at(party, game)
        lines = selfplay.PLAYERS["random"](game, side, chance)[:4]
        lines += selfplay.PLAYERS["easy"](reopened(game.scenario, game.state.dump()), side, chance)[
            -3:
        ]
        for count in range(1, len(lines) + 1):
            sheet = split_sheet("\n".join(lines[:count]))

            shown = plant.drafting(side, "\n".join(line.text for line in sheet)).look("state")[
                "draft"
            ]
            refused = {result.line.number for result in check(game, side, sheet)}
            assert [line["text"] for line in shown] == [line.text for line in sheet]
            assert {line["number"] for line in shown if line["status"] == "illegal"} == refused
            compared += 1
    assert compared


def test_a_flood_finds_the_same_lines_of_communication_as_tracing_from_each_hex():
    for game in positions("doomsday-berlin", 1, 41, 40):
        for handle in random.Random(1).sample(game.alive(game.counters), 6):
            area = game.title.ground.supplied_area(game, handle)
            land = sorted(game.scenario.land)
            assert [at for at in land if at in area] == [
                at for at in land if trace(game, handle, at) is not None
            ]


@pytest.mark.parametrize(
    "name",
    [
        "fulda-gap",
        pytest.param("tww-balkan", marks=pytest.mark.long),
        pytest.param("doomsday-berlin", marks=pytest.mark.long),
    ],
)
async def test_the_timeline_gives_back_each_phase_as_it_ended(party, monkeypatch, name):
    ended, add = [], timeline.add
    monkeypatch.setattr(timeline, "add", lambda *given: ended.append(given[1]) or add(*given))
    await party.start(scenario=name)
    while party.match.running and party.game.state.turn < 3:
        await party.ok(f"@{party.match.record.people(party.game.waiting)[0].id} auto")
    match = party.match
    first, *stops = timeline.stops(match)
    assert (first.frame, len(stops)) == (1, len(ended))
    assert len({stop.frame for stop in stops}) < len(stops)
    for stop, report in zip(stops, ended, strict=True):
        events, view = timeline.at(match, stop)
        assert view == report.view.model_copy(update={"history": [], "to_move": None})
        assert [(e.text, e.mark) for e in events] == [(e.text, e.mark) for e in report.events]


async def test_a_target_that_nobody_is_next_to_says_that_units_could_move_up(party):
    await party.start(scenario="tww-arctic")
    await party.until("tww-movement")
    why = Fingers.at(party, party.game).look("attack", hex="B1153")["why"]
    assert "`done`" not in why["reason"] + why["hint"]
    assert "Units could move up" in why["hint"]


async def test_doomsday_s_modifiers_are_added_to_the_dice_and_shift_no_column(party):
    await party.start(scenario="doomsday-fulda")
    await party.until("doomsday-activation")
    (forecast,) = Fingers.at(party, party.game).look("attack", hex="22.34")["forecasts"]
    # 7.7.4.1: 4:1 or more is worth 3.
    assert {each["name"]: each["figure"] for each in forecast["shifts"]}["size"] == "+3"

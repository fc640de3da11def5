"""Teams, agreements, moderators, limits and erasure."""

import zlib

import pytest

from fulda.play.games import log
from fulda.play.services import Limits


@pytest.fixture
async def moving(party):
    await party.start()
    await party.until("phase-order")
    await party.ok("@ann orders phases move-fight")
    return party


def logged(party):
    match = party.match
    return "\n".join(entry["text"] for entry in log.entries(match.tx, match.record))


async def test_a_teammate_orders_only_their_own_formations(moving):
    assert "taken by ann" in await moving.refused("@cat join east")
    assert "@cat" in (await moving.ok("@ann game team @cat 3SA")).public
    assert (await moving.ok("@cat join east")).waiting == ["ann", "cat"]
    assert "not under your command" in await moving.refused("orders advance 8GA toward Fulda")
    assert "senior commander" in await moving.refused("orders advance 3SA toward Hannover; done")
    await moving.ok("suggest", "run", "done anyway")
    assert moving.game.state.phase == "Soviet movement"
    game = moving.game
    moved = {game.counters[h].formation for h in game.forces("east") if game.units[h].march}
    assert moved == {"3SA"}


async def test_a_theatre_is_the_units_on_one_side_of_a_place(moving):
    await moving.ok("@ann game team @cat south of Fulda", "@cat join")
    await moving.ok("orders advance CZ1A toward Nürnberg")
    assert "not under your command" in await moving.refused("orders advance 3SA toward Hannover")


async def test_a_teammate_cannot_undo_anothers_order(moving):
    await moving.ok("@ann game team @cat 3SA", "@cat join", "@ann orders move 79GT Hünfeld")
    assert "teammate's order" in await moving.refused("@cat undo")


async def test_command_passes_on_when_the_senior_leaves(moving):
    await moving.ok("@ann game team @cat 3SA", "@cat join", "@ann game leave yes")
    await moving.ok("@cat done anyway")
    assert "Only a seated player" in await moving.refused("@ann done anyway")


async def test_an_agreed_rollback_restores_the_position_with_new_dice(moving):
    await moving.ok("@ann orders advance 8GA toward Fulda; done")
    before = moving.game.state
    await moving.ok("orders attack Fulda stay")
    rolled = moving.game.state.dice.counter
    points = await moving.ok("game rollback")
    asked = await moving.ok(str(next(iter(points.buttons.values()))))
    assert moving.game.state.units != before.units
    await moving.ok(f"@bob {asked.buttons['Accept']}")
    after = moving.game.state
    assert (after.units, after.steps) == (before.units, before.steps)
    assert after.dice.counter == rolled
    assert "rolled back by agreement" in logged(moving)


async def test_an_old_accept_button_cannot_take_a_newer_proposal(moving):
    pause = await moving.ok("@ann game pause")
    accept = pause.messages[-1].actions[pause.buttons["Accept"]]
    await moving.ok("game draw")
    moving.table._actions = {1: accept}
    assert "no longer open" in await moving.refused("@bob 1")


async def test_a_draw_offer_lapses_when_the_opponent_plays_on(moving):
    await moving.ok("@bob game draw", "@ann done anyway")
    assert "Nothing has been proposed" in await moving.refused("game accept")
    await moving.ok("@bob game draw", "@ann game accept")
    assert moving.match.record.result.winner == "draw"


async def test_resigning_needs_a_yes_and_a_rematch_changes_sides(moving):
    await moving.refused("@ann resign")
    over = await moving.ok("resign yes")
    assert over.over
    assert "NATO victory for bob" in over.public
    first = moving.match.record
    await moving.ok("@ann game rematch", "@bob game accept")
    second = moving.match.record
    assert second.id != first.id
    assert [second.people(side)[0].id for side in ("east", "west")] == ["bob", "ann"]


@pytest.mark.parametrize(
    "line",
    [
        "pause",
        "abort yes",
        "replace east @cat",
        "rollback 1",
        "correct 79GT eliminated",
        "name @cat",
    ],
)
async def test_only_moderators_moderate(moving, line):
    before = moving.match.record
    await moving.refused(f"@cat mod {line}")
    await moving.refused(f"#dm @mod mod {line}")
    await moving.ok("#table")
    assert moving.match.record == before


async def test_a_moderator_replaces_pauses_and_aborts_in_public(moving):
    assert (await moving.ok("@mod mod replace @ann @cat")).waiting == ["cat"]
    await moving.ok("mod pause")
    assert "paused" in await moving.refused("@cat done anyway")
    await moving.refused("@cat game resume")
    await moving.ok("@mod mod resume", "@cat done anyway", "@mod mod replace west computer")
    assert (await moving.ok("mod abort yes")).over
    assert logged(moving).count("Moderator") >= 5
    await moving.ok("new fulda-gap")


async def test_a_dispute_stops_the_clock_and_calls_a_moderator_who_is_not_playing(moving):
    await moving.ok("@mod mod name @cat @bob")
    raised = await moving.ok("@ann game dispute 12.13 the river cost too much")
    assert "**12.13**" in raised.public
    assert "@cat" in raised.public
    assert "@bob" not in raised.public
    assert moving.match.record.timing.stops == ["dispute"]
    assert "waits for ann" in (await moving.ok("@bob mod correct 79GT eliminated")).private
    await moving.ok("@ann game decline")
    assert "rule 12.3" in await moving.refused("@cat mod correct 79GT to Fulda")
    await moving.ok("mod correct 79GT reduced to Hünfeld", "mod resume")
    game = moving.game
    assert (game.board.settlement[game.at("79GT")].name, game.steps("79GT")) == ("Hünfeld", 1)
    assert moving.match.record.timing.stops == []


async def test_a_disputes_case_file_runs(parties, tmp_path):
    from typer.testing import CliRunner

    from fulda.cli import app

    party = parties(folder=tmp_path / "out")
    await party.start(scenario="fulda-gap")
    await party.until("phase-order")
    (case,) = (await party.ok("@ann game dispute supply")).messages[-1].files
    assert CliRunner().invoke(app, ["case", str(case)]).exit_code == 0


async def test_limits_on_commands_and_games(parties):
    party = parties(limits=Limits(commands_per_minute=3, games_per_server=1))
    await party.ok("@ann new fulda-gap")
    assert "limit of 1 games" in await party.refused("new fulda-gap thread")
    await party.ok("help")
    assert "3 commands a minute" in await party.refused("help")
    await party.ok("@bob help")
    await party.wait(61)
    await party.ok("@ann help")


async def test_erasure_leaves_no_trace_of_the_name_and_a_log_that_still_checks(party):
    await party.ok("@wilhelmina new fulda-gap east", "@bob join", "done", "@wilhelmina done")
    await party.ok("@mod mod name @wilhelmina", "@wilhelmina me zone Berlin")
    assert "First finish" in await party.refused("me forget yes")
    await party.ok("resign yes")
    head = party.match.record.log
    await party.ok("me forget yes")
    for key in party.store.keys():  # noqa: SIM118
        assert "wilhelmina" not in key
        assert b"wilhelmina" not in zlib.decompress(party.store.get(key).data[4:]), key
    assert party.match.record.log == head
    assert "a former player" in (await party.ok("@bob log 1")).private

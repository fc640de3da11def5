"""Whole events at the terminal table, and what goes wrong in them."""

import pytest

from fulda.bot.chat.messages import Undeliverable
from fulda.bot.runtime.dispatcher import HANDLERS
from fulda.play.durations import DAY, HOUR, MINUTE
from fulda.play.refusals import TryLater
from fulda.play.services import Limits
from tests.bot.tournaments.club import (
    begin,
    event_in,
    games,
    place_of,
    play_out,
    points,
    rated,
    resign,
)

FOUR = "ann bob cat dan"


@pytest.mark.parametrize(
    ("format_", "rounds", "played"), [("swiss", 3, 6), ("round-robin", 5, 10), ("knockout", 3, 4)]
)
async def test_an_odd_field_plays_to_a_champion(party, format_, rounds, played):
    said = await begin(party, format_, "eve dan ann cat bob")
    assert all(place in said.public for place in games(party).values())
    said = await play_out(party)
    assert "ann is the champion" in said.public
    assert len(event_in(party.store).rounds) == rounds
    assert sum(wins for wins, _, _ in rated(party).values()) == played
    assert "Champion: ann" in (await party.ok("#table tournament standings")).private
    await party.ok("tournament new Summer Cup swiss fulda-gap")


async def test_a_mirrored_pair_goes_to_the_quicker_win(party):
    await begin(party, "knockout", "ann bob", "mirrored fast")
    places = games(party)
    await party.ok(places["ann", "bob"])
    while party.game.state.turn < 2:
        await party.ok(f"@{(await party.say('')).waiting[0]} done anyway")
    await party.ok("@bob resign yes")
    said = await party.ok(f"{places['bob', 'ann']} @ann resign yes")
    assert "bob is the champion" in said.public


async def test_teams_are_seated_and_rated_together(party):
    await party.ok("@org tournament new Pairs knockout fulda-gap teams 2 no-staff")
    await party.ok("@ann tournament join Red Star", "@bob tournament join red star")
    assert "is full" in await party.refused("@eve tournament join Red Star")
    await party.ok("@cat tournament join Blue")
    pick = await party.say("@dan tournament join")
    await party.ok(str(pick.buttons["Blue"]), "@org tournament start")
    await party.ok(place_of(party, "Blue"))
    assert [p.id for p in party.match.record.people("west")] == ["cat", "dan"]
    assert "staff" in await party.refused("@cat suggest")
    assert "Red Star is the champion" in (await party.ok("@cat resign yes")).public
    assert rated(party) == {"ann": (1, 0, 0), "bob": (1, 0, 0), "cat": (0, 0, 1), "dan": (0, 0, 1)}


async def test_check_in_leaves_out_the_silent_who_may_still_enter_late(party):
    await party.ok("@org tournament new Cup swiss fulda-gap rounds 2")
    await party.ok(*(f"@{name} tournament join" for name in FOUR.split()))
    await party.ok("@org tournament checkin", "@ann tournament here")
    assert "1 checked in" in await party.refused("@org tournament start")
    said = await party.ok("@bob tournament checkin", "@org tournament start")
    assert "Not checked in: cat and dan" in said.public
    await party.ok("@cat tournament join", "@dan tournament join")
    await resign(party, "bob")
    assert {name for pair in games(party) for name in pair} == set(FOUR.split())
    assert "last round" in await party.refused("#table @eve tournament join")


async def test_a_late_entry_to_a_knockout_takes_a_bye(party):
    await begin(party, "knockout", "ann bob cat")
    await party.ok("@dan tournament join")
    assert set(games(party)) == {("ann", "dan"), ("cat", "bob")}
    assert "none is left" in await party.refused("@eve tournament join")


async def test_no_shows_single_and_double(party):
    await begin(party, "swiss", FOUR, "clock 24h")
    assert set(games(party)) == {("ann", "cat"), ("dan", "bob")}
    await party.ok(f"{place_of(party, 'ann')} @ann status")
    said = await party.wait(DAY)
    assert "ann 1–0 cat (forfeit)" in said.public
    assert "@dan To take the point" in said.public
    await party.ok("#table @cat tournament join")
    said = await party.wait(DAY)
    assert "dan 0–0 bob (forfeit)" in said.public
    assert [set(pair) for pair in games(party)] == [{"ann", "cat"}]
    assert rated(party) == {}


async def test_a_waiting_winner_claims_the_point(party):
    await begin(party, "knockout", "ann bob", "clock 24h")
    said = await party.wait(DAY)
    assert "ann is the champion" in (await party.ok(f"@ann {said.buttons['I am here']}")).public


@pytest.mark.parametrize("format_", ["swiss", "knockout"])
async def test_a_final_that_nobody_attends_ends_the_event_until_corrected(party, format_):
    await begin(party, format_, "ann bob", "clock 24h")
    await party.wait(DAY)
    assert "nobody is left to be champion" in (await party.wait(DAY)).public
    assert "bob is the champion" in (await party.ok("@org tournament result 1.1 bob")).public


async def test_the_deadline_adjudicates_even_a_paused_game(party):
    await begin(party, "swiss", "ann bob", "deadline 2d")
    await party.ok(f"{place_of(party, 'ann')} @bob done anyway", "@ann done anyway")
    await party.ok("@ann game pause", "@bob game accept", "@org tournament extend 1d")
    assert not (await party.wait(2 * DAY)).over
    assert "is adjudicated if" in (await party.wait(13 * HOUR)).public
    said = await party.wait(11 * HOUR)
    assert party.match.record.result.how == "adjudicated"
    assert "bob is the champion" in said.public
    assert rated(party) == {"ann": (0, 0, 1), "bob": (1, 0, 0)}


async def test_the_deadline_gives_an_absent_defender_nothing(party):
    await begin(party, "swiss", "ann bob", "deadline 1d")
    await party.ok("@ann tournament here")
    assert "ann 1–0 bob (forfeit)" in (await party.wait(DAY)).public


async def test_an_organiser_ends_a_round(party):
    await begin(party, "swiss", FOUR)
    assert "2 games" in await party.refused("@org tournament adjudicate")
    assert "round 2 of 2" in (await party.ok("tournament adjudicate yes")).public
    assert rated(party) == {}


async def test_an_aborted_game_is_played_again_once(party):
    await begin(party, "swiss", "ann bob")
    place = place_of(party, "ann")
    said = await party.ok(f"{place} @org mod abort yes")
    assert "played again" in said.public and not said.over
    assert games(party) == {("ann", "bob"): place}
    assert "ann 0–0 bob" in (await party.ok("mod abort yes")).public


async def test_a_drawn_knockout_tie_goes_to_the_higher_seed(party):
    await begin(party, "knockout", "bob ann")
    said = await party.ok(f"{place_of(party, 'ann')} @ann game draw", "@bob game accept")
    assert "bob goes through as the higher seed" in said.public
    assert rated(party) == {"ann": (0, 1, 0), "bob": (0, 1, 0)}


async def test_withdrawing_mid_game_loses_it_and_every_game_to_come(party):
    await begin(party, "round-robin", FOUR)
    await party.ok(f"{place_of(party, 'dan')} @dan done anyway")
    assert "confirms" in await party.refused("@dan tournament leave")
    assert (await party.ok("tournament leave yes")).over
    await play_out(party)
    assert points(event_in(party.store)) == {"ann": 3, "bob": 2, "cat": 1, "dan": 0}
    assert rated(party)["dan"] == (0, 0, 1)


async def test_a_correction_changes_the_points_but_not_a_swiss_round_begun(party):
    await begin(party, "swiss", FOUR)
    await resign(party, "cat", "dan")
    before = games(party)
    await party.ok("#table @org tournament result 1.1 @cat")
    assert games(party) == before
    assert points(event_in(party.store)) == {"ann": 0, "bob": 1, "cat": 1, "dan": 0}
    assert "org corrects a result that was 1–0" in (await party.ok("@bob tournament log")).private


async def test_a_correction_puts_the_right_player_in_the_next_knockout_round(party):
    await begin(party, "knockout", FOUR)
    await resign(party, "dan", "cat")
    wrong = place_of(party, "ann")
    await party.ok("#table @org tournament result 1.1 dan")
    assert [set(pair) for pair in games(party)] == [{"dan", "bob"}]
    assert (await party.say(wrong)).over
    assert "dan is the champion" in (await resign(party, "bob")).public
    assert "can no longer change" in await party.refused("#table @org tournament result 1.1 ann")


async def test_a_replay_brings_back_a_no_show(party):
    await begin(party, "swiss", FOUR, "clock 24h")
    await party.ok("@ann tournament here", f"{place_of(party, 'bob')} @org mod pause")
    await party.wait(DAY)
    await party.ok("#table tournament result 1 replay")
    assert ("ann", "cat") in games(party)
    assert points(event_in(party.store))["ann"] == 0


async def test_games_queue_at_the_servers_limit(parties):
    party = parties(limits=Limits(commands_per_minute=10**6, games_per_server=1))
    said = await begin(party, "knockout", FOUR, "deadline 1d")
    assert "limit of 1 games" in said.public and "waiting for a place" in said.public
    assert len(games(party)) == 1
    assert "ann is the champion" in (await play_out(party)).public


@pytest.mark.parametrize("error", [Undeliverable("No threads."), TryLater("Busy."), OSError()])
async def test_a_place_that_fails_to_open_holds_up_no_other(party, monkeypatch, error):
    opened, open_channel = [], party.table.open_channel

    async def faulty(parent, name, invite):
        if "ann" in invite and party.now < mended:
            raise error
        opened.append(name)
        return await open_channel(parent, name, invite)

    mended = party.now + MINUTE
    monkeypatch.setattr(party.table, "open_channel", faulty)
    await begin(party, "swiss", FOUR)
    assert set(games(party)) == {("dan", "bob")}
    said = await party.wait(10 * MINUTE)
    assert f"ann v cat in {place_of(party, 'ann')}" in said.public
    assert len(opened) == 2


async def test_a_result_counts_once_across_a_crash_and_a_repeat(parties, monkeypatch):
    party, count = parties(), HANDLERS["result"]
    await begin(party, "swiss", FOUR)

    def die(tx, services, task):
        count(tx, services, task)
        raise OSError("killed before the commit")

    monkeypatch.setitem(HANDLERS, "result", die)
    assert (await resign(party, "cat")).over
    assert not any(points(event_in(party.store)).values())
    monkeypatch.undo()
    revived = parties(party.store)
    assert "ann 1–0 cat" in (await revived.wait(MINUTE)).public
    match = party.match
    match.schedule("result", revived.now)
    match.tx.commit()
    assert not (await revived.wait(MINUTE)).public
    assert points(event_in(party.store))["ann"] == 1
    assert rated(party) == {"ann": (1, 0, 0), "cat": (0, 0, 1)}


async def test_cancelling_stops_the_games(party):
    await begin(party, "swiss", "ann bob")
    assert (await party.ok(f"{place_of(party, 'ann')} @mod tournament cancel yes")).over
    assert not (await party.wait(60 * DAY)).public
    assert not list(party.store.jobs())


async def test_a_round_s_games_are_opened_one_at_a_time(party, monkeypatch):
    """Side by side, their jobs would keep undoing each other's work on the event."""
    running, beside = [], []

    def watched(job):
        def run(tx, services, task):
            running.append(task)
            job(tx, services, task)
            beside.append(len(running) - 1)
            running.remove(task)

        return run

    for kind in ("event-place", "event-game"):
        monkeypatch.setitem(HANDLERS, kind, watched(HANDLERS[kind]))
    await begin(party, "swiss", f"{FOUR} eve fay gus hal")
    assert len(games(party)) == 4
    assert set(beside) == {0}

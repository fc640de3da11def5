"""Seats, orders, drafts, undo and the channel's posts."""

import re

import pytest

from fulda.engine.core.text import MAX_SHEET_CHARACTERS, words_of
from fulda.play.games import log


@pytest.fixture
async def moving(party):
    """The first Soviet movement phase."""
    await party.start()
    await party.until("phase-order")
    await party.ok("@ann orders phases move-fight")
    return party


def near(party, handle):
    """An empty hex that the unit is sure to reach, with no die."""
    game = party.game
    reach = game.title.ground.reach(game, [handle])
    return min(
        (at for at in reach if reach[at].sure and not game.stack(at)),
        key=lambda at: (reach[at].cost, at),
    )


def draft(party, side="east"):
    match = party.match
    return match.draft(side, match.record.seats[side][0]).text


async def test_the_game_starts_when_both_sides_are_seated(party):
    menu = await party.ok("@ann new")
    assert "Brezhnev's War (10 turns)" in menu.buttons
    lobby = await party.ok("new brezhnev")
    assert {"Join Soviet", "Join NATO"} <= set(lobby.buttons)
    assert (await party.ok(f"@ann {lobby.buttons['Join Soviet']}")).waiting == []
    assert "taken by ann" in await party.refused("@bob join east")
    started = await party.ok("@bob join nato")
    assert started.waiting == ["bob"]  # 3.2: NATO sets up first.
    assert started.public.count("@bob") == 1
    assert party.game.state.dice.secrets[0].commitment in started.public
    assert party.game.state.dice.secrets[0].key not in started.public


async def test_a_channel_holds_one_game_and_a_thread_takes_another(party):
    await party.start()
    assert "already has a game" in await party.refused("@cat new fulda-gap")
    opened = await party.ok("@cat new fulda-gap thread west")
    assert "#fulda-gap" in opened.private
    await party.ok("#fulda-gap @dan join")
    assert party.match.record.terms.scenario == "fulda-gap"
    assert "Only a seated player" in await party.refused("@ann done")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("new brezhnew", "Did you mean `brezhnev`"),
        ("new brezhnev sideways", "`sideways` is not a setting"),
        ("new brezhnev clock 0h", "from 1 minute"),
        ("status", "no game here"),
        ("stauts", "Did you mean `status`"),
        ("draw", "Did you mean `game draw`"),
    ],
)
async def test_mistakes_before_a_game_name_their_cause(party, line, cause):
    assert cause in await party.refused(line)
    assert party.match is None


@pytest.mark.parametrize(
    ("line", "causes"),
    [
        ("@ann orders move 79GT Erfurt; move 99ZZ Fulda", ["Line 2", "99ZZ"]),
        ("@ann orders move 79GT E9999", ["Line 1", "not on the map"]),
        ("@ann orders move 79GT Köln", ["Line 1", "rule 12.3", "nearest hex in reach"]),
        ("@ann orders move US11C Hünfeld", ["other side"]),
        ("@ann orders", ["empty"]),
        ("@ann orders ; ;", ["no orders"]),
        ("@ann orders " + "done;" * 700, ["600 lines"]),
        ("@ann orders " + "x" * (MAX_SHEET_CHARACTERS + 1), ["40,000 characters"]),
        ("@bob orders move US11C Hünfeld", ["not your move", "rule"]),
        ("@cat orders done", ["Only a seated player"]),
    ],
    ids=lambda value: str(value)[:30],
)
async def test_bad_orders_get_a_private_cause_and_change_nothing(moving, line, causes):
    before = moving.match.record
    reply = await moving.refused(line)
    assert all(cause in reply for cause in causes), reply
    after = moving.match.record
    assert (after.state, after.log) == (before.state, before.log)


async def test_a_refused_sheet_is_kept_and_mended_without_retyping(moving):
    goal = near(moving, "7GT")
    await moving.refused(f"@ann orders move 7GT {goal}; move 9T Atlantis")
    assert draft(moving) == f"move 7GT {goal}\nmove 9T Atlantis"
    await moving.ok(f"draft change 2 move 9T {goal}")
    done = await moving.ok("run")
    assert "2 orders carried out." in done.private
    assert f"move 9T to {goal}" in (await moving.ok(str(done.buttons["Details"]))).private
    assert moving.game.stack(goal) == ["7GT", "9T"]
    assert draft(moving) == ""


async def test_a_typed_sheet_shelves_the_draft_that_it_displaces(moving):
    await moving.ok("@ann suggest")
    suggested = draft(moving)
    await moving.ok(f"orders move 7GT {near(moving, '7GT')}", "draft restore")
    assert draft(moving) == suggested


async def test_an_attached_file_reads_as_the_typed_sheet(moving, tmp_path):
    goal = near(moving, "7GT")
    (tmp_path / "o.txt").write_bytes(f"• Move 7gt → {goal}\r\n".encode("utf-16"))
    await moving.ok(f"@ann orders < {tmp_path / 'o.txt'}")
    assert moving.game.at("7GT") == goal
    (tmp_path / "big.txt").write_bytes(b"done\n" * 60_000)
    assert "256 kB" in await moving.refused(f"orders < {tmp_path / 'big.txt'}")


async def test_a_preview_shows_odds_and_where_undo_ends_and_changes_nothing(moving):
    before = moving.match.record
    shown = await moving.ok("@ann preview advance 8GA toward Fulda; attack Fulda")
    assert re.search(r"\d+ v \d+ = \d+:1.*DE \d+%", shown.private)
    assert "Undo ends at line" in shown.private
    assert not shown.public
    assert (moving.match.record.state, moving.match.record.log) == (before.state, before.log)


async def test_undo_restores_the_exact_state_until_a_die_is_rolled(moving):
    before = moving.match.record.state
    await moving.ok(f"@ann orders move 7GT {near(moving, '7GT')}")
    middle = moving.match.record.state
    await moving.ok(f"orders move 25T {near(moving, '25T')}", "undo")
    assert moving.match.record.state == middle
    await moving.ok("undo")
    assert moving.match.record.state == before
    await moving.ok("orders advance 8GA toward Fulda; attack Fulda stay")
    assert "nothing to undo" in await moving.refused("undo")


async def test_done_warns_of_idle_units_and_anyway_goes_on(moving):
    assert re.search(r"\d+ units not moved", await moving.refused("@ann done"))
    assert moving.game.question.name == "movement"
    await moving.ok("done anyway")
    assert moving.game.question.name == "combat"


async def test_the_channel_hears_of_a_sitting_once_it_ends(moving):
    moved = await moving.ok("@ann orders advance 8GA toward Fulda")
    assert not moved.public
    ended = await moving.ok("orders done; attack Fulda stay; done")
    headings = re.findall(r"\*\*Turn 1 of 10 · ([\w ]+)\*\*", ended.public)
    assert headings == ["NATO troops beaten at Fulda", "NATO turn"]
    assert ended.public.count("@bob") == 1
    assert log.seal(moving.match.record) in ended.public


async def test_an_enemy_choice_pauses_the_sheet_and_the_rest_waits_in_the_draft(party):
    await party.start("standard")
    await party.until("phase-order")
    paused = await party.ok("@ann orders advance 8GA toward Fulda; attack Fulda")
    assert paused.waiting == ["bob"]  # 11.11: the territorials come between the two.
    assert draft(party) == "attack Fulda"
    await party.ok("@bob done anyway")
    assert "attack US11C" in (await party.ok("@ann run")).private


async def test_a_button_pressed_twice_says_that_it_is_stale(moving):
    shown = await moving.ok("@ann suggest")
    run = shown.messages[0].actions[shown.buttons["Run"]]
    await moving.ok(str(shown.buttons["Run"]))
    after = moving.match.record.state
    moving.table._actions = {1: run}
    assert "stale" in await moving.refused("1")
    assert moving.match.record.state == after


async def test_a_button_cannot_reach_a_game_in_another_channel(moving):
    shown = await moving.ok("@ann status")
    assert "another channel" in await moving.refused(f"#elsewhere {shown.buttons['Done']}")


async def test_buttons_build_a_draft_on_the_position_that_it_would_leave(moving):
    stacks = await moving.ok("@ann status")
    stack = next(label for label in stacks.buttons if label.startswith("79GT"))
    hexes = await moving.ok(str(stacks.buttons[stack]))
    goal = next(
        label for label in hexes.buttons if re.search(r"E\d{4}.*, (clear|rough), facing", label)
    )
    added = await moving.ok(str(hexes.buttons[goal]))
    assert not any(label.startswith("79GT") for label in added.buttons)
    assert not moving.game.units["79GT"].march
    await moving.ok(str(added.buttons["Run"]))
    assert moving.game.at("79GT") in goal


async def test_the_computer_plays_its_sitting_and_auto_finishes_mine(party):
    started = await party.ok("@ann new fulda-gap east", "computer west")
    assert started.waiting == ["ann"]
    back = await party.ok("auto")
    assert back.waiting == ["ann"]
    assert party.game.state.turn == 2
    while not back.over:
        back = await party.ok("auto")
    assert "Game over" in back.public


async def test_the_staff_can_be_barred(party):
    await party.start("no-staff")
    assert "barred" in await party.refused("@bob suggest")
    assert "barred" in await party.refused("@bob auto")


async def test_one_person_can_play_both_sides_unpinged(party):
    started = await party.ok("@ann new fulda-gap fast", "join east", "join west")
    assert "@ann" not in started.public
    while not started.over:
        started = await party.ok("done anyway")
    assert party.match.record.result.winner == "west"


async def test_each_player_is_told_of_standing_orders_once(party):
    assert "`standing` shows" in (await party.start()).private
    assert "`standing` shows" in (await party.ok("@ann status")).private
    assert "`standing` shows" not in (await party.ok("@ann status")).private
    assert "retreat safest" in (await party.ok("@ann standing")).private


async def test_standing_orders_filed_in_the_enemy_turn_wait_for_the_next_sitting(moving):
    filed = await moving.ok("@bob standing retreat toward Koeln for USV")
    assert "next sitting" in filed.private
    assert not filed.public
    assert not moving.game.state.standing["west"].in_force.orders
    await moving.ok("@ann orders done; done")
    assert moving.game.state.standing["west"].in_force.orders[0].scope == "USV"


async def test_the_teaching_game_explains_a_term_only_once(party):
    await party.ok("@ann learn")
    said = [(await party.ok("done anyway", "status")).private for _ in range(4)]
    assert "Hint:" in said[0]
    terms = re.findall(r"· \*\*(.+?)\*\*:", "\n".join(said))
    assert len(terms) == len(set(terms)) > 2


async def test_a_fault_in_the_rules_leaves_the_game_and_gives_an_error_id(
    moving, monkeypatch, caplog
):
    before, goal = moving.match.record, near(moving, "7GT")
    monkeypatch.setattr("fulda.play.story.choosing.find", lambda *_: 1 / 0)
    said = await moving.say(f"@ann orders move 7GT {goal}; done")
    (fault,) = re.findall(r"Error id: `(\w+)`", said.private)
    assert fault in caplog.text
    assert not said.ok
    assert not said.public
    assert moving.match.record == before


async def test_a_running_game_keeps_the_data_that_it_began_with(party, monkeypatch):
    from fulda.engine import registry
    from fulda.play.games import library

    await party.start()
    library._held.clear()
    monkeypatch.setattr(registry, "files_of", lambda name: 1 / 0)
    assert "79GT" in (await party.ok("@ann units")).private


@pytest.mark.parametrize("lead", ["", "/war "])
async def test_an_order_needs_no_command_before_it(party, lead):
    await party.start()
    await party.until("phase-order")
    await party.ok(f"@ann {lead}Move 79GT to Erfurt; move 20G to E2130")
    assert party.game.at("20G") == "E2130"
    assert "Did you mean `move`" in await party.refused("mvoe 39G to Erfurt")
    assert "Did you mean `game accept`" in await party.refused("accept")


@pytest.mark.parametrize("odds", ["3:1", "3-1", "3 to 1", "3/1", "3 : 1", "3–1"])
def test_odds_are_read_as_people_say_them(odds):
    assert words_of(f"attack Fulda at {odds}") == ("attack", "Fulda", "at", "3:1")
    assert words_of("land 35AA at 12-13") == ("land", "35AA", "at", "12", "13")


async def test_the_first_speaker_is_named_in_the_third_person(party):
    assert "Player opens a teaching game" in (await party.ok("learn")).public

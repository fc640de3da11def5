"""The largest game, between teams. The stand-ins fail a test that breaks a platform's limit."""

import pytest

from fulda.engine.core.sides import SIDES
from fulda.play.games import log, teams

from .club import opened

TEAMS = {"east": ["ann", "cat", "dan", "eve"], "west": ["bob", "fay", "gus", "hal"]}
FRONTS = ["germany", "arctic", "south", "gulf"]
EUROPE, MIDDLE_EAST = "Europe", "Middle East"


async def seat_teams(chat, settings):
    await chat.say("ann", f"new tww-combined east fast {settings}")
    await chat.say("bob", "join west")
    for senior, *juniors in TEAMS.values():
        for junior, front in zip(juniors, FRONTS[1:], strict=True):
            await chat.say(senior, f"game team @{junior} {front}")
            await chat.say(junior, "join")


def whole(answer):
    assert "left out" not in answer.text
    assert "Error id" not in answer.text
    return answer


async def play_a_step(club, chat):
    """Each commander with units to order runs the staff's draft, and the senior one goes last."""
    match = club.match()
    side, asked = match.record.waiting, (match.heading, match.game.question.name)
    seats = match.record.seats[side]
    for seat in [*teams.unfinished(match, side), seats[0]]:
        commander = TEAMS[side][seats.index(seat)]
        if "Run" in whole(await chat.say(commander, "suggest")).buttons:
            whole(await chat.say(commander, "game run"))
        match = club.match()
        if match.record.waiting != side or (match.heading, match.game.question.name) != asked:
            return
        await chat.say(commander, "done anyway")


@pytest.mark.long
async def test_every_picture_list_and_menu_fits(club, chat):
    await seat_teams(chat, "nuclear chemical advantage")
    club.dispatcher.drawing = True
    pictures = whole(await chat.say("bob", "map")).pictures
    assert [EUROPE in pictures[0].alt, MIDDLE_EAST in pictures[1].alt] == [True, True]
    for front in FRONTS:
        assert len(opened(whole(await chat.say("bob", f"map supply {front}")).messages)) == 1
    menus = await chat.say("ann", "chart hand")
    assert {"Influence", "Your hand: Pact", "Nuclear level 0"} <= set(menus.options)
    for option in menus.options:
        (menu,) = (message for message in menus.messages if message.options)
        answer = await chat.choose("ann", option, on=menu)
        assert opened(whole(answer).messages), option
        menus = answer
    for line in ("units", "units enemy", "standing", "help orders", "game options", "game team"):
        assert len(whole(await chat.say("ann", line)).messages) <= 2, line


@pytest.mark.long
async def test_the_combined_game_runs_to_its_end(club, chat):
    await seat_teams(chat, "nuclear chemical advantage")
    for _ in range(600):
        match = club.match()
        if match.record.result:
            break
        war_turn = match.game.war_turn if match.game.at_war else -1
        # Drawing and eight drafts a phase are slow, so only the first war turn has them.
        club.dispatcher.drawing = war_turn == 1 and match.game.state.phase.startswith("Pact first")
        if war_turn == 1:
            await play_a_step(club, chat)
        else:
            await chat.say(club.mover(), "auto")

    match, posts = club.match(), chat.posts()
    assert match.record.result.how == "played"
    entries = list(log.entries(match.tx, match.record))
    for side in SIDES:
        sheets = [e["text"] for e in entries if e["kind"] == "orders" and e["side"] == side]
        authors = {f"{{p{seat.player}}}" for seat in match.record.seats[side]}
        assert authors <= {text.partition(":")[0] for text in sheets if "move " in text}
    fighters = (e["units"][0] for e in entries if e["kind"] == "battle")
    assert {match.scenario.counters[handle].front for handle in fighters} == set(FRONTS)
    assert opened(posts)
    assert not [
        post for post in posts if "could not be sent" in post.text or "left out" in post.text
    ]
    (export,) = (await chat.click("bob", "Export")).files
    assert not club.record_faults(export.data.decode())

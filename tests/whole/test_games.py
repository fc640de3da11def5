"""Whole games, on each platform."""

import re
from itertools import pairwise

from fulda.play.games import log
from tests.standins.driver import DM

from . import ledger
from .club import opened


def kinds(match, side):
    return {e["kind"] for e in log.entries(match.tx, match.record) if e.get("side") == side}


async def test_brezhnev_to_victory_with_a_restart(club, chat):
    club.dispatcher.drawing = True
    await chat.say("ann", "new brezhnev fast")
    await chat.click("ann", "Join Soviet")
    await chat.click("bob", "Join NATO")
    assert opened(chat.posts())
    club.dispatcher.drawing = False
    await club.reach("Electronic warfare")
    await chat.say("ann", "done anyway")

    await chat.say("ann", "orders advance 3SA toward Hannover")
    assert "move" in club.sheets()[-1]
    moved = len(club.sheets())
    assert (await chat.say("ann", "orders")).form
    await club.restart()
    answer = await chat.submit("ann", "advance 8GA toward Frankfurt\nadvance 1GTA toward Kassel")
    assert len(club.sheets()) == moved + 1, answer.text

    # The longest replies there are: a whole phase's draft, its preview, and every unit.
    club.dispatcher.drawing = True
    assert opened((await chat.say("ann", "suggest")).messages)
    club.dispatcher.drawing = False
    assert "Preview" in (await chat.click("ann", "Preview")).text
    assert "79GT" in (await chat.say("bob", "units enemy")).text
    await chat.click("ann", "Run")

    restarted = False
    for _ in range(100):
        if (record := club.match().record).result:
            break
        if record.turn == 2 and not restarted:
            await club.restart()
            restarted = True
        # NATO fights its first turn, and then stands still, so that the war is short.
        fights = record.waiting == "east" or record.turn == 1
        await chat.say(club.mover(), "auto" if fights else "done anyway")

    match = club.match()
    assert restarted
    assert match.record.result.how == "played"
    assert kinds(match, "east") >= {"move", "battle"}
    assert "move" in kinds(match, "west")
    assert any("victory for" in post.text for post in chat.posts())
    pings = [name for post in chat.posts() for name in post.pinged]
    assert set(pings) == {"ann", "bob"}
    assert all(one != other for one, other in pairwise(pings))
    (export,) = (await chat.click("bob", "Export")).files
    assert not club.record_faults(export.data.decode())


async def test_the_teaching_game_by_buttons_and_menus_alone(club, chat):
    await chat.say("ann", "learn")
    (first_prompt,) = [post for post in chat.posts() if post.pinged]
    answer = await chat.click("ann", "Play")
    picked, restarted = [], False
    for _ in range(150):
        match = club.match()
        if match.record.result:
            break
        if match.record.turn == 3 and not restarted:
            await club.restart()
            restarted = True
            assert "Turn 3" in (await chat.click("ann", "Play", on=first_prompt)).text
        if match.record.turn == 2 and "move" not in kinds(match, "east"):
            answer = await take_the_first_choice(chat, answer)
            picked.append(answer.text)
            continue
        # Only the last pictures are drawn: the end's, with the replay.
        club.dispatcher.drawing = match.record.turn == 4 and match.game.state.phase.startswith(
            "Soviet"
        )
        label = next((b for b in ("Run", "Suggest") if b in answer.buttons), None)
        panel = next((seen for seen in answer.messages if label in seen.buttons), None)
        answer = await chat.click("ann", label or "Play", on=panel)
        assert "stale" not in answer.text

    match = club.match()
    assert restarted
    assert match.record.result.how == "played"
    assert ledger.echoed(picked[-1]).startswith("move ")
    assert ledger.echoed(picked[-1]) in club.sheets()
    assert kinds(match, "east") >= {"move", "battle"}
    (end,) = [post for post in chat.posts() if post.text.startswith("Game over")]
    (replay,) = [image for image in opened([end]) if image.format == "GIF"]
    assert 1 < replay.n_frames <= 40
    assert replay.width <= 800
    assert replay.height <= 600
    (export,) = (await chat.click("ann", "Export")).files
    assert not club.record_faults(export.data.decode())


async def take_the_first_choice(chat, answer):
    """With no help from the staff: run the draft if there is one, or else add to it."""
    panel = next(seen for seen in answer.messages if seen.buttons)
    if "Run" in panel.buttons:
        return await chat.click("ann", "Run", on=panel)
    if panel.options:
        return await chat.choose("ann", panel.options[0], on=panel)
    return await chat.click("ann", panel.buttons[0], on=panel)


async def test_a_game_in_a_place_of_its_own(club, chat):
    await club.start()
    # Discord shows a new thread by itself. On Slack the parent is told.
    before = len(chat.posts()) + (chat.name == "slack")
    answer = await chat.say("cat", "new fulda-gap east thread")
    place = re.search(r"#([\w-]+)", answer.text)[1]
    assert await chat.members(place) == {"cat"}
    await chat.click("dan", "Join NATO", place)
    match = club.match(place)
    assert match.running
    assert match.record.id != club.match().record.id
    mover = {"east": "cat", "west": "dan"}[match.record.waiting]
    assert chat.posts(place)[-1].pinged == [mover]
    await chat.click(mover, "Play", place)
    await chat.click(mover, "Done", place)
    assert (club.sheets(place), club.sheets()) == (["done"], [])
    assert len(chat.posts()) == before
    assert f"#{place}" in (await chat.say("cat", "games", DM)).text

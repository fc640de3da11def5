"""A game's own channel: being found, entered, and archived."""

import pytest

from fulda.bot.chat import outbox
from fulda.bot.chat.messages import Message
from fulda.play.durations import DAY
from fulda.store.transaction import transact
from tests.standins import slack_emulator
from tests.standins.driver import DM

GAME, INVITE = "fulda-gap", "conversations.invite"


async def archived(chat, name=GAME):
    about = await chat.front.emulated("conversations.info", channel=chat.channel(name).id)
    return about["channel"]["is_archived"]


async def test_a_game_opened_from_a_private_channel_is_joined_from_there(club):
    chat = club.chat
    parent = await chat.add_channel("club", shut_out=True)
    bot = {"channel": parent.id, "users": slack_emulator.BOT_USER}
    await chat.front.emulated(INVITE, slack_emulator.ADMIN_TOKEN, **bot)
    await chat.say("ann", "new fulda-gap east fast thread", "club")
    (notice,) = chat.posts("club")
    assert notice.text.startswith("ann opens a game in #fulda-gap.")
    assert await chat.members(GAME) == {"ann"}
    join = next(label for label in notice.buttons if label.startswith("Join"))
    assert "You play" in (await chat.click("bob", join, "club")).text
    assert await chat.members(GAME) == {"ann", "bob"}
    assert club.match(GAME).running
    assert club.match("club") is None


async def test_a_teammate_is_let_in_after_a_passing_failure(club):
    chat = club.chat
    await chat.say("ann", "new fulda-gap east fast thread")
    await chat.say("bob", "join west", GAME)
    chat.front.errors[INVITE] += ["ratelimited"]
    await chat.say("ann", "game team @cat north of Fulda", GAME)
    assert "cat" not in await chat.members(GAME)
    await club.wait_out_delays()
    assert "cat" in await chat.members(GAME)
    assert not any(seen.channel == DM for seen in chat.private("cat"))


@pytest.mark.parametrize("code", ["ura_max_channels", "internal_error"])
async def test_a_guest_left_out_of_a_tournament_game_is_told_with_the_organiser(club, code):
    chat = club.chat
    bob = chat.person("bob")
    chat.front.refuse = lambda method, form: method == INVITE and form["users"] == bob and code
    await chat.say("mod", "tournament new Cup knockout fulda-gap")
    for user in ("ann", "bob"):
        await chat.say(user, "tournament join")
    await chat.say("mod", "tournament start")
    for _ in range(5):
        await club.wait_out_delays()
    told = [seen for seen in chat.posts() if "could not add bob" in seen.text]
    assert told
    assert all(seen.pinged == ["mod"] and code in seen.text for seen in told)
    mine = [seen for seen in chat.private("bob") if "could not add you" in seen.text]
    assert len(mine) == len(told)
    await chat.click("bob", "Play", on=mine[0])
    assert "(west): bob" in (await chat.click("bob", "Score and stocks")).text


async def finish(club, where):
    await club.chat.say("ann", f"new fulda-gap east fast {where}")
    name = GAME if where else "table"
    await club.chat.say("bob", "join west", name)
    await club.chat.say("bob", "resign yes", name)
    assert club.match(name).record.result


async def days_pass(club, days):
    club.now += days * DAY
    await club.chat.after()


async def test_it_is_archived_a_week_after_the_result_once_its_posts_are_out(club):
    chat = club.chat
    await finish(club, "thread")
    await days_pass(club, 6)
    assert not await archived(chat)
    late = Message(text="Late")
    transact(club.store, lambda: club.now, lambda tx: outbox.send(tx, chat.channel(GAME), late))
    chat.front.errors["chat.postMessage"].append("ratelimited")
    await days_pass(club, 1)
    assert not await archived(chat)
    await club.wait_out_delays()
    await days_pass(club, 1)
    assert await archived(chat)
    assert chat.posts(GAME)[-1].text == "Late"
    assert not list(club.store.jobs())


async def test_it_is_not_archived_if_it_has_another_game_or_is_not_ours(club):
    await finish(club, "")
    await finish(club, "thread")
    await days_pass(club, 6)
    await club.chat.say("cat", "new fulda-gap", GAME)
    await days_pass(club, 2)
    assert not await archived(club.chat)
    assert not await archived(club.chat, "table")

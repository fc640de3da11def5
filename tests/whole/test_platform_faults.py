"""A game goes on through what the platform refuses."""

from fulda.bot.runtime.doctor import examine_store, silent_games
from fulda.play.durations import DAY

from . import ledger


def phases_posted(chat, channel="table"):
    return ledger.phase_posts(post.text for post in chat.posts(channel))


async def test_posts_wait_out_rate_limits_and_outages_in_order(club, chat):
    await club.start()
    await club.reach("Air superiority")
    for status in (429, 500, 502, 503):
        # The posts are made after the reply, so that these failures are theirs.
        deliver, chat.after = chat.after, None
        await chat.say(club.mover(), "auto")
        chat.after = deliver
        chat.fail_post(status, skip=int(chat.name == "slack"))  # There a dispatch is two calls.
        if (chat.name, status) == ("discord", 500):
            chat.fail_post(status)  # A card that fails is tried at once as a plain message.
        await deliver()
        assert list(club.store.posts())
        await club.wait_out_delays()
        assert not list(club.store.posts())
    assert len(set(phases_posted(chat))) == len(phases_posted(chat))
    logged = len(ledger.phases_logged(club.match()))
    assert logged >= len(phases_posted(chat)) >= logged - 1 >= 8


async def test_no_game_starts_where_the_bot_cannot_post(club, chat):
    await chat.add_channel("closed", shut_out=True)
    answer = await chat.say("ann", "new fulda-gap", "closed")
    assert {"discord": "View Channel", "slack": "/invite"}[chat.name] in answer.text
    assert club.match("closed") is None


async def test_a_barred_channel_loses_no_order_and_holds_up_no_other(club, chat):
    await chat.add_channel("other")
    for channel in ("other", "table"):
        await club.start(channel=channel)
    await chat.bar("other")
    posts = len(chat.posts("other"))
    for channel in ("other", "table"):
        await club.reach("Electronic warfare", channel)
    assert club.sheets("other")
    assert len(chat.posts("other")) == posts
    await club.reach("Soviet combat", "table")
    await chat.say(club.mover(), "auto")
    assert len(chat.posts("other")) == posts
    assert phases_posted(chat)
    (note,) = examine_store("Redis", club.store).notes
    assert chat.channel("other").id in note


async def test_nobody_runs_out_of_time_in_a_barred_channel(club, chat):
    await club.start("fulda-gap clock 2h expiry win")
    await chat.bar("table")
    await club.reach("Air superiority")
    club.now += DAY
    await chat.after()
    assert not club.match().record.result
    (line,) = silent_games(club.store, club.now)
    assert chat.channel().id in line
    assert {"discord": "Send Messages", "slack": "archived"}[chat.name] in line

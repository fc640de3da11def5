from types import SimpleNamespace
from unittest.mock import AsyncMock, Mock

import discord
import pytest
from simcord.backend.serializers import guild_create_payload

from fulda.bot.chat.messages import Undeliverable
from fulda.bot.platforms.discord import threads
from fulda.store.base import Unavailable

WEEK = 10080


@pytest.fixture
def chat(discord_chat):
    return discord_chat


async def forum(chat, required, **moderated):
    """Its tags are numbered from 1."""
    made = chat.guild.create_forum_channel("games")
    chat.front.need_tags |= {made.id} if required else set()
    tags = [
        {"id": str(n), "name": name, "moderated": held, "emoji_id": None, "emoji_name": None}
        for n, (name, held) in enumerate(moderated.items(), 1)
    ]
    chat.env.backend.edit_channel(made.id, {"available_tags": tags})
    await chat.env.settle()
    return chat.channel("games")


def stored(chat, channel):
    return chat.env.backend.get_channel(int(channel.id))


async def change(chat, thread, tags=None, **state):
    changes = {"applied_tags": tags} if tags else {}
    chat.env.backend.edit_channel(int(thread.id), changes, thread_metadata=state)
    await chat.env.settle()


@pytest.mark.parametrize(("required", "first"), [(True, [2]), (False, [])])
async def test_a_forum_post_takes_its_origins_tags_or_one_that_is_required(chat, required, first):
    home = await forum(chat, required, official=True, casual=False, league=False)
    assert await chat.platform.problems(home, opening=True) == []
    thread = await chat.platform.open_channel(home, "Cup", [])
    assert (stored(chat, thread).parent_id, stored(chat, thread).applied_tags) == (
        int(home.id),
        first,
    )
    assert stored(chat, thread).thread_metadata.auto_archive_duration == WEEK
    await change(chat, thread, tags=[1, 3])
    assert stored(chat, await chat.platform.open_channel(thread, "Game", [])).applied_tags == [3]


async def test_a_forum_with_no_tag_for_the_bot_says_so_beforehand(chat):
    home = await forum(chat, True, official=True)
    (problem,) = await chat.platform.problems(home, opening=True)
    assert "requires a tag" in problem
    with pytest.raises(Undeliverable, match="requires a tag"):
        await chat.platform.open_channel(home, "Cup", [])


@pytest.mark.parametrize("away", [False, True])
async def test_only_an_unfinished_games_unlocked_thread_is_reopened(chat, dispatcher, away):
    threads = [await chat.platform.open_channel(chat.channel(), name, []) for name in "abc"]
    playing, locked, over = threads
    await chat.env.settle()
    dispatcher.in_play = [] if away else [playing, locked]
    for thread in threads:
        await change(chat, thread, archived=True, locked=thread == locked)
    if away:
        dispatcher.in_play = [chat.channel(), playing, locked]
        await chat.restart(dispatcher)
        # Discord sends each server after READY, with its open threads alone. simcord sends it
        # too early for discord.py to announce, and with every thread.
        backend = chat.env.backend
        guild = guild_create_payload(backend, backend.guilds[chat.guild.id])
        backend.emit("GUILD_CREATE", guild | {"threads": [], "unavailable": False})
        await chat.env.settle()
    archived = [stored(chat, each).thread_metadata.archived for each in (playing, locked, over)]
    assert archived == [False, True, True]


async def test_a_player_who_cannot_be_added_does_not_cost_the_thread(chat):
    chat.front.refuse("PUT", f"*/thread-members/{chat.person('ann')}", 400, 30033)
    people = [chat.person("ann"), chat.person("bob")]
    thread = await chat.platform.open_channel(chat.channel(), "Game", people)
    members = stored(chat, thread).thread_members
    assert [int(person) in members for person in people] == [False, True]


async def test_a_thread_is_reopened_though_the_store_was_away_when_discord_told_of_it(monkeypatch):
    monkeypatch.setattr(threads, "STORE_PAUSE", 0)
    thread = Mock(discord.Thread, archived=True, locked=False, edit=AsyncMock())
    keeper = threads.Keeper(
        Mock(fetch_channel=AsyncMock(return_value=thread)),
        Mock(
            has_game=AsyncMock(side_effect=[Unavailable("Away"), True]),
            game_channels=AsyncMock(side_effect=[Unavailable("Away"), [SimpleNamespace(id="2")]]),
        ),
    )
    await keeper.on_guild_available(Mock(id=1, get_channel_or_thread=lambda _: None))
    archived = {"thread_metadata": {"archived": True}}
    await keeper.on_raw_thread_update(SimpleNamespace(guild_id=1, thread_id=2, data=archived))
    assert [call.kwargs for call in thread.edit.await_args_list] == [{"archived": False}] * 2

import asyncio
from collections import Counter
from urllib.parse import parse_qs, urlsplit

import discord
import pytest
from discord.backoff import ExponentialBackoff
from simcord.backend import Backend

from fulda.bot.chat import markup
from fulda.bot.chat.messages import CommandInfo, Drawn, Message
from fulda.bot.commands.table import COMMANDS, GROUPS
from fulda.bot.platforms.discord import DiscordPlatform, invite_link, text
from fulda.bot.platforms.spans import parse
from fulda.bot.runtime.doctor import examine_platforms
from fulda.play.people import Channel, Workspace
from fulda.play.refusals import TryLater
from tests.standins import discord_wire
from tests.standins.discord_front import command_characters, deny
from tests.standins.dispatcher import MAP, RecordingDispatcher, buttons

MIB = 1024 * 1024


@pytest.fixture
def dispatcher():
    return RecordingDispatcher()


@pytest.fixture
async def chat(open_discord, dispatcher):
    async with open_discord(dispatcher) as chat:
        yield chat


def test_the_invite_asks_for_no_more_than_is_used():
    query = parse_qs(urlsplit(invite_link(42)).query)
    view, send, attach, threads, send_in_threads = 10, 11, 15, 35, 38
    assert query == {
        "client_id": ["42"],
        "scope": ["bot applications.commands"],
        "permissions": [str(sum(1 << b for b in (view, send, attach, threads, send_in_threads)))],
    }


@pytest.mark.parametrize(
    ("name", "written"),
    [
        ("*a* ||b|| ~~c~~", r"\*a\* \|\|b\|\| \~\~c\~\~"),
        ("# big", r"\# big"),
        ("> said", r"\> said"),
        ("1. first", r"1\. first"),
        ("<@1> [a](b)", r"\<@1> \[a](b)"),
        ("@here https://a discord.gg/b", "@\u200bhere https:\u200b//a discord.\u200bgg/b"),
    ],
)
def test_names_are_escaped(name, written):
    assert text.write(parse(markup.plain(name))) == written


def test_numbered_lines_are_no_list_for_the_client_to_renumber():
    written = text.write(parse(f"1. `a`\n1. `b`\n  14. c\n4. {markup.plain('d')}\n3.5 to 1"))
    assert written == "1\\. `a`\n1\\. `b`\n  14\\. c\n4\\. d\n3.5 to 1"


def test_a_name_cannot_close_a_fence():
    written = text.write(parse(f"```\n{markup.plain('a_b```')}\n```\nDue {markup.moment(60)}"))
    assert written == "```\na_bˋˋˋ\n```\nDue <t:60:f>"


async def test_no_privileged_intent_and_commands_in_direct_messages(chat):
    assert chat.platform.client.intents == discord.Intents(guilds=True)
    (sync,) = [each for each in chat.env.http_requests if each.path.endswith("/commands")]
    (war,) = sync.json
    assert (war["name"], war["contexts"]) == ("war", [0, 1])
    orders = next(each for each in war["options"] if each["name"] == "orders")
    options = [(each["name"], each["required"]) for each in orders["options"]]
    assert options == [("sheet", False), ("file", False)]


async def test_long_descriptions_are_cut_to_fit(open_discord, dispatcher):
    dispatcher.groups |= dict.fromkeys("abcd", "A group")
    dispatcher.commands += [CommandInfo(f"{g} c{n}", "s" * 100) for g in "abcd" for n in range(20)]
    async with open_discord(dispatcher) as chat:
        (war,) = chat.env.backend.commands[None].values()
    assert 7000 < command_characters(war) <= 8000
    assert war["options"][0]["description"] == "Whose move it is"


def test_war_keeps_its_documented_places_and_has_room_in_every_group(dispatcher):
    """A new command goes in a group, with `short=True`, as Discord allows 25 on each level."""
    listed = [each.info for each in COMMANDS.values() if each.listed]
    taken = Counter(info.name.split()[0] for info in listed)
    assert " ".join(sorted(taken)) == (
        "auto chart done game games help join learn log map me mod new odds orders pack preview"
        " resign rules standing status suggest tournament undo units"
    )
    spare = [
        CommandInfo(f"{group} spare-{number}", "s" * 50)
        for group in GROUPS
        for number in range(25 - taken[group])
    ]
    dispatcher.groups = GROUPS
    for commands in (listed, listed + spare):
        dispatcher.commands = commands
        tree = DiscordPlatform(dispatcher, "token").tree
        war = tree.get_command("war").to_dict(tree)
        assert command_characters(war) <= 8000
        assert ("…" in str(war)) == (commands is not listed)


async def test_autocomplete_offers_only_what_discord_takes(chat, dispatcher):
    dispatcher.places = ["x" * 101, "", "Fulda", "Fulda", *(f"E{number}" for number in range(40))]
    assert await chat.complete("ann", "map Fu") == ["Fulda", *(f"E{n}" for n in range(24))]
    assert dispatcher.requests[0].text == "map Fu"


async def test_heavy_pictures_are_spread_out_and_an_impossible_one_is_named(chat):
    heavy = [MAP._replace(data=bytes(9 * MIB))] * 3
    huge = MAP._replace(filename="huge.png", data=bytes(10 * MIB + 1))
    await chat.platform.post(chat.channel(), Drawn(Message(text="Maps"), [*heavy, huge]), "1")
    assert [len(seen.files) for seen in chat.posts()] == [2, 1]
    assert "huge.png is left out" in chat.posts()[0].text


async def test_a_command_that_cannot_be_acknowledged_is_not_run(chat, dispatcher):
    chat.env.inject_error("POST", "/interactions/*/callback", status=400, code=40060)
    with pytest.raises(AssertionError, match="did not respond"):
        await chat.say("ann", "status")
    assert dispatcher.requests == []


async def test_a_refused_picture_leaves_the_text(chat, dispatcher):
    dispatcher.answer("map", "Here.", pictures=[MAP], rows=[buttons("status")])
    chat.env.inject_error("PATCH", "/webhooks/*", status=413, code=40005)
    answer = await chat.say("ann", "map")
    assert answer.text.startswith("Here.\nThe files were not sent. The files are too big")
    assert answer.buttons == ["Status"]


async def test_a_closing_process_leaves_commands_to_the_next(chat, dispatcher):
    await chat.platform.in_flight.drain()
    assert (await chat.say("ann", "status")).messages == dispatcher.requests == []


@pytest.mark.parametrize(
    ("denied", "named", "stops_posts"),
    [
        ("send_messages", "Send Messages", True),
        ("attach_files", "Attach Files", True),
        ("create_public_threads", "Create Public Threads", False),
        ("send_messages_in_threads", "Send Messages in Threads", False),
    ],
)
async def test_a_missing_permission_is_named(chat, denied, named, stops_posts):
    channel = await chat.add_channel("strict", deny=[denied])
    (problem,) = await chat.platform.problems(channel, opening=True)
    assert f"the {named} permission" in problem
    assert await chat.platform.problems(channel, opening=False) == [problem] * stops_posts


async def test_a_locked_thread_is_named(chat):
    thread = await chat.platform.open_channel(chat.channel(), "Round 1", [])
    await (await chat.platform.client.fetch_channel(int(thread.id))).edit(locked=True)
    await chat.env.settle()
    (problem,) = await chat.platform.problems(thread, opening=False)
    assert "locked" in problem


async def test_sharded(open_discord, dispatcher):
    async with open_discord(dispatcher, shard_count=2) as chat:
        assert len(chat.platform.client.shards) == 2
        assert (await chat.say("ann", "status")).text == "Noted."


def test_shard_ids_need_a_count(dispatcher):
    with pytest.raises(ValueError, match="shard count"):
        DiscordPlatform(dispatcher, "token", shard_ids=[1])


@pytest.mark.parametrize("sharded", [False, True])
async def test_it_runs_until_closed(dispatcher, sharded):
    async with discord_wire.serve(Backend()):
        platform = DiscordPlatform(dispatcher, discord_wire.TOKEN, sharded=sharded)
        platform.client._connection.guild_ready_timeout = 0.01
        running = asyncio.create_task(platform.run())
        while not platform.ready and not running.done():
            await asyncio.sleep(0.01)
        assert not running.done()
        await platform.close()
        assert await running is None


@pytest.mark.parametrize("sharded", [False, True])
async def test_a_bad_token_is_named_and_never_quoted(dispatcher, sharded):
    async with discord_wire.serve(Backend()):
        platform = DiscordPlatform(dispatcher, "mistyped", sharded=sharded)
        (problem,) = await platform.diagnose()
        assert "refused the bot token" in problem
        assert "mistyped" not in problem
        with pytest.raises(TryLater, match="refused the bot token"):
            await platform.run()
        await platform.close()


async def test_a_bot_on_no_server_is_given_its_invite(dispatcher):
    backend = Backend()
    async with discord_wire.serve(backend):
        (problem,) = await DiscordPlatform(dispatcher, discord_wire.TOKEN).diagnose()
    assert problem.endswith(invite_link(backend.application_id))


async def test_a_bot_on_a_server_still_gives_its_invite(dispatcher, caplog):
    backend = Backend()
    backend.create_guild("club")
    link = invite_link(backend.application_id)
    async with discord_wire.serve(backend):
        platform = DiscordPlatform(dispatcher, discord_wire.TOKEN)
        (finding,) = await examine_platforms({"discord": lambda: platform})
        with caplog.at_level("INFO"):
            await platform.client.login(discord_wire.TOKEN)
        await platform.close()
    assert (finding.problems, [note.endswith(link) for note in finding.notes]) == ([], [True])
    assert link in caplog.text


@pytest.mark.parametrize("sharded", [False, True])
async def test_it_is_not_ready_while_the_gateway_is_away(dispatcher, sharded, monkeypatch):
    async def until(ready):
        async with asyncio.timeout(60):
            while platform.ready != ready:
                await asyncio.sleep(0.01)

    monkeypatch.setattr(ExponentialBackoff, "delay", lambda self: 0.01)
    async with discord_wire.serve(Backend()) as server:
        platform = DiscordPlatform(dispatcher, discord_wire.TOKEN, sharded=sharded)
        platform.client._connection.guild_ready_timeout = 0.01
        running = asyncio.create_task(platform.run())
        await until(ready=True)
        server.down = True
        await server.sockets[0].close(code=4000)
        await until(ready=False)
        server.down = False
        await until(ready=True)
        await platform.close()
        await running


async def test_a_survey_names_what_each_channel_lacks(dispatcher):
    backend = Backend()
    guild = backend.create_guild("club")
    server = Workspace(platform="discord", id=str(guild.id))
    expected = {Channel(workspace=server, id="1"): "no longer exists"}
    for permission, in_channel, in_thread in [
        ("manage_messages", "", ""),
        ("send_messages", "Send Messages permission", ""),
        ("send_messages_in_threads", "", "Send Messages in Threads"),
        ("attach_files", "Attach Files", "Attach Files"),
        ("view_channel", "View Channel", "View Channel"),
    ]:
        channel = backend.create_channel(guild.id, permission)
        thread = backend.create_thread(channel.id, "game", backend.bot_user.id)
        deny(backend, channel.id, permission)
        expected[Channel(workspace=server, id=str(channel.id))] = in_channel
        expected[Channel(workspace=server, id=str(thread.id))] = in_thread
    async with discord_wire.serve(backend):
        found = await DiscordPlatform(dispatcher, discord_wire.TOKEN).survey(list(expected))
    for channel, named in expected.items():
        assert [named in cause for cause in found[channel]] == [True] * bool(named)

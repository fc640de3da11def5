"""Each call that the adapter makes, with the errors of Discord's status codes page that fit it."""

import pytest
from simcord.backend import Backend
from simcord.http import router

from fulda.bot.chat.messages import Drawn, Faltered, Message, Undeliverable
from fulda.bot.platforms.discord import DiscordPlatform
from fulda.bot.platforms.discord.errors import Unfit
from fulda.play.people import Channel
from fulda.play.refusals import TryLater
from tests.standins import discord_wire
from tests.standins.discord_front import DiscordFront
from tests.standins.dispatcher import MAP

HELLO = Drawn(Message(text="Hello"))

# The status, the code, the outcome, and words that the operator or the player must be given.
ANY_CALL = [
    (401, 0, TryLater, "bot token"),
    (401, 40001, TryLater, "bot token"),
    (401, 50014, TryLater, "bot token"),
    (429, 0, TryLater, "rate limit"),
    (429, 40062, TryLater, "rate limit"),
    (403, 40333, TryLater, "Cloudflare"),
    (400, 40006, TryLater, "for a while"),
    (400, 110001, TryLater, "overloaded"),
    (503, 130000, TryLater, "overloaded"),
    (502, 0, TryLater, "trouble"),
    (504, 0, TryLater, "trouble"),
    (500, 0, Faltered, "failed"),
    (400, 50035, Unfit, "50035"),
    (400, 50109, Unfit, "50109"),
    (405, 0, Undeliverable, "refused"),
]
IN_A_CHANNEL = [
    (404, 10003, Undeliverable, "no longer exists"),
    (404, 10004, Undeliverable, "Invite me"),
    (403, 50001, Undeliverable, "View Channel"),
    (403, 50009, Undeliverable, "verification level"),
    (403, 50013, Undeliverable, "lack a permission"),
]
WRITING = [
    *((400, code, TryLater, "rate limit") for code in (20016, 20028, 20029)),
    (403, 40004, TryLater, "for a while"),
    (400, 200000, Undeliverable, "AutoMod"),
    (400, 240000, Undeliverable, "harmful links"),
]
A_MESSAGE = [
    *((400, code, Unfit, str(code)) for code in (30015, 50006, 50046, 50110, 50123, 50146)),
    (413, 0, Undeliverable, "too big"),
    (413, 40005, Undeliverable, "too big"),
    (400, 50045, Undeliverable, "too big"),
    (400, 20009, Undeliverable, "explicit"),
    (403, 400001, Undeliverable, "limited file uploads"),
    (400, 40058, Undeliverable, "takes no posts"),
    (400, 50008, Undeliverable, "takes no posts"),
    (400, 50083, Undeliverable, "archived"),
    (403, 160005, Undeliverable, "locked"),
]
A_PERSON = [
    (400, 40003, TryLater, "rate limit"),
    (404, 10013, Undeliverable, "account no longer exists"),
    (403, 50007, Undeliverable, "Privacy Settings"),
    (400, 50033, Undeliverable, "that account"),
    (403, 50278, Undeliverable, "share no server"),
]
A_THREAD = [
    (400, 160006, Undeliverable, "too many active threads"),
    (400, 160007, Undeliverable, "too many active threads"),
    (400, 40066, Undeliverable, "requires a tag"),
    (400, 40067, Undeliverable, "requires a tag"),
    (404, 10087, Undeliverable, "tags have just changed"),
    (400, 20031, Undeliverable, "Choose another"),
    (400, 200001, Undeliverable, "AutoMod"),
    (400, 50024, Undeliverable, "Use a text channel"),
]


def post(chat):
    return chat.platform.post(chat.channel(), HELLO, "1")


def whisper(chat):
    return chat.platform.whisper(chat.channel().workspace, chat.person("ann"), HELLO, "1")


def open_thread(chat):
    return chat.platform.open_channel(chat.channel(), "Game", [])


def find_channel(chat):
    uncached = Channel(workspace=chat.channel().workspace, id="1")
    return chat.platform.open_channel(uncached, "Game", [])


@pytest.fixture
def chat(discord_chat):
    return discord_chat


@pytest.mark.parametrize(
    ("call", "route", "errors"),
    [
        (post, "POST /channels/*/messages", IN_A_CHANNEL + WRITING + A_MESSAGE),
        (whisper, "POST /users/@me/channels", A_PERSON),
        (whisper, "POST /channels/*/messages", A_PERSON + A_MESSAGE),
        (open_thread, "POST /channels/*/threads", IN_A_CHANNEL + WRITING + A_THREAD),
        (find_channel, "GET /channels/1", IN_A_CHANNEL),
    ],
)
async def test_each_error_has_its_outcome(chat, call, route, errors):
    for status, code, outcome, words in ANY_CALL + errors:
        chat.front.refusals.clear()
        chat.front.refuse(*route.split(), status, code)
        with pytest.raises((TryLater, Undeliverable), match=words) as caught:
            await call(chat)
        assert type(caught.value) is outcome, code


async def test_a_reply_that_is_too_late_does_not_blame_the_bot_token(chat, caplog):
    for status, code in [(401, 50027), (404, 10015)]:
        caplog.clear()
        chat.front.refusals.clear()
        chat.front.refuse("PATCH", "/webhooks/*", status, code)
        await chat.say("ann", "status")
        assert "came too late" in caplog.text
        assert "bot token" not in caplog.text


async def test_a_reply_whose_pictures_are_refused_says_why(chat, dispatcher):
    dispatcher.answer("map", "Here.", pictures=[MAP])
    for status, code, _, words in A_MESSAGE[:11]:
        chat.front.refusals.clear()
        chat.front.refuse("PATCH", "/webhooks/*", status, code, lambda body, files: files)
        text = (await chat.say("ann", "map")).text
        assert text.startswith("Here.\nThe files were not sent.")
        assert words in text


async def test_a_file_that_cannot_be_fetched_runs_nothing(chat, dispatcher):
    chat.lose_uploads()
    answer = await chat.say("ann", "orders", file=("turn.txt", b"done"))
    assert ("could not fetch" in answer.text, dispatcher.requests) == (True, [])


async def start(backend, front, dispatcher):
    """Logs in, which registers the commands, and returns those that Discord then has."""
    async with discord_wire.serve(backend, front.dispatch):
        platform = DiscordPlatform(dispatcher, discord_wire.TOKEN)
        try:
            await platform.client.login(discord_wire.TOKEN)
        finally:
            await platform.close()
    (war,) = backend.commands[None].values()
    return [each["name"] for each in war["options"]]


@pytest.mark.parametrize("entry_point", [False, True])
async def test_war_is_registered_with_or_without_activities(dispatcher, entry_point):
    faults = []
    front = DiscordFront(router.dispatch, faults)
    front.entry_point = entry_point
    assert await start(Backend(), front, dispatcher) == ["status", "map", "orders", "mod"]
    assert faults == []


async def test_a_refused_registration_stops_only_a_bot_that_has_no_commands(dispatcher, caplog):
    backend, front = Backend(), DiscordFront(router.dispatch, [])
    await start(backend, front, dispatcher)
    front.refuse("PUT", "*/commands", 400, 30034)
    assert "status" in await start(backend, front, dispatcher)
    assert "no more new commands today" in caplog.text
    with pytest.raises(Undeliverable, match="no more new commands today"):
        await start(Backend(), front, dispatcher)

import asyncio
import json
import logging

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from fulda.bot.chat import markup
from fulda.bot.chat.messages import MAX_UPLOAD_BYTES, Drawn, Message
from fulda.bot.platforms.slack import channels, connection, text
from fulda.bot.platforms.spans import parse
from fulda.play.refusals import TryLater
from tests.standins import slack_emulator, specs
from tests.standins.dispatcher import MAP, buttons
from tests.standins.driver import DM
from tests.standins.slack_tokens import APP_TOKEN, BOT_TOKEN


def test_the_manifest_asks_for_the_scopes_that_are_used():
    assert sorted(slack_emulator.SCOPES) == sorted([*channels.SCOPES, *channels.HISTORY_SCOPES])


if specs.FOLDER:

    def test_the_manifest_passes_slacks_schema():
        assert specs.manifest_faults(slack_emulator.MANIFEST) == []
        assert specs.manifest_faults({**slack_emulator.MANIFEST, "display_information": {}})


@pytest.mark.parametrize(
    ("sent", "typed"),
    [
        ("a -&gt; b &amp;lt; &lt;@U1&gt;", "a -> b &lt; <@U1>"),
        ("<@U1> <@U2|bob>", f"{markup.mention('U1')} {markup.mention('U2')}"),
        ("<http://St.Vith|St.Vith> <https://a.example?b&amp;c>", "St.Vith https://a.example?b&c"),
        ("<#C1|table> <!here> <!subteam^S1|@red>", "#table @here @red"),
    ],
)
def test_slacks_escapes_are_undone(sent, typed):
    assert text.read(sent) == typed


def test_markup_becomes_rich_text():
    passages = parse(f"**Due `a**b`** {markup.moment(0)}\n```\n*x* <y>\n```")
    section, fenced = text.rich_text(passages, {})["elements"]
    assert section["elements"][:2] == [
        {"type": "text", "text": "Due ", "style": {"bold": True}},
        {"type": "text", "text": "a**b", "style": {"bold": True, "code": True}},
    ]
    assert section["elements"][-1]["fallback"] == "01 Jan 1970 00:00 UTC"
    assert fenced["type"] == "rich_text_preformatted"
    assert fenced["elements"] == [{"type": "text", "text": "*x* <y>"}]


async def test_a_private_picture_goes_by_direct_message(chat, dispatcher):
    dispatcher.answer("map", "Here.", pictures=[MAP], rows=[buttons("status")])
    picture, controls, pointer = (await chat.say("ann", "map")).messages
    assert (picture.channel, controls.channel, pointer.channel) == (DM, DM, "table")
    assert (picture.buttons, controls.buttons) == ([], ["Status"])
    assert "direct message" in pointer.text
    chat.close_dms("ann")
    (instead,) = (await chat.say("ann", "map")).messages
    assert "Messages tab is off" in instead.text
    assert instead.buttons == ["Status"]


@pytest.mark.parametrize(("member", "where"), [(True, "table"), (False, DM)])
async def test_a_form_left_open_past_its_response_url_is_answered(chat, member, where):
    if member:
        await chat.platform.problems(chat.channel(), opening=False)
    await chat.say("ann", "orders")
    chat.front.hooks[-1].uses = 0
    (seen,) = (await chat.submit("ann", "done")).messages
    assert (seen.text, seen.channel) == ("Noted.", where)


async def test_a_bad_form_stays_open_and_nothing_is_fetched(chat):
    await chat.say("ann", "orders")
    assert (await chat.submit("ann", " ")).errors == ["Type something here, or attach a file."]
    assert (await chat.submit("ann", "", ("a.txt", bytes(MAX_UPLOAD_BYTES + 1)))).errors
    assert chat.front.downloads == 0
    assert (await chat.submit("ann", "done")).text == "Noted."


async def test_a_file_that_cannot_be_fetched_runs_nothing(chat, dispatcher):
    linked = {"name": "a.txt", "size": 1, "url_private": f"{chat.front._emulator.url}/a.txt"}
    await chat.say("ann", "orders")
    assert "Attach the file itself" in (await chat.submit("ann", "done", linked)).text
    chat.front.scopes.remove("files:read")
    assert "could not fetch" in (await chat.say("ann", "orders", file=("a.txt", b"done"))).text
    assert {request.text for request in dispatcher.requests} == {"orders"}
    assert not any(request.upload for request in dispatcher.requests)


async def test_a_closing_process_says_so_and_keeps_the_form(chat, dispatcher):
    await chat.say("ann", "orders")
    await chat.platform.in_flight.drain()
    assert "restarting" in (await chat.say("ann", "status")).text
    assert "restarting" in (await chat.submit("ann", "done")).errors[0]
    assert len(dispatcher.requests) == 1


async def test_new_channels_get_valid_names_of_their_own(chat):
    names = [
        chat.channel_name(await chat.platform.open_channel(chat.channel(), name, []))
        for name in ["Brezhnev's War: Köln!"] * 4 + ["戦争"]
    ]
    assert names[:2] == ["brezhnevs-war-koln", "brezhnevs-war-koln-2"]
    assert (len(set(names)), names[-1]) == (5, "game")


async def test_a_game_from_a_private_channel_stays_private(chat):
    club = await chat.add_channel("club", shut_out=True)
    await chat.front.emulated(
        "conversations.invite",
        slack_emulator.ADMIN_TOKEN,
        channel=club.id,
        users=slack_emulator.BOT_USER,
    )
    opened = await chat.platform.open_channel(club, "game", [])
    about = await chat.front.emulated("conversations.info", channel=opened.id)
    assert about["channel"]["is_private"]


async def test_a_rate_limit_says_how_long(chat):
    chat.fail_post(429)
    with pytest.raises(TryLater) as caught:
        await chat.platform.post(chat.channel(), Drawn(Message(text="Hello")), "1")
    assert caught.value.seconds == 1


async def test_a_missing_scope_is_named(chat):
    assert await chat.platform.diagnose() == []
    chat.front.scopes.remove("channels:manage")
    (problem,) = await chat.platform.diagnose()
    assert "channels:manage" in problem
    assert await chat.platform.problems(chat.channel(), opening=True) == [problem]
    assert await chat.platform.problems(chat.channel(), opening=False) == []


@pytest.mark.parametrize(
    ("bot", "app", "named"),
    [("xoxb-typo", APP_TOKEN, "bot token"), (BOT_TOKEN, "xapp-typo", "app token")],
)
async def test_a_bad_token_is_named_and_never_quoted(chat, bot, app, named):
    platform = chat.another(bot, app_token=app)
    (problem,) = await platform.diagnose()
    assert named in problem
    assert "typo" not in problem
    with pytest.raises(TryLater, match=named):
        await platform.run()


async def test_signed_http(open_slack, dispatcher, monkeypatch):
    monkeypatch.setenv("SLACK_CLIENT_ID", "1")
    monkeypatch.setenv("SLACK_CLIENT_SECRET", "2")
    async with open_slack(dispatcher, http=True) as chat:
        payload = await chat.slash_payload("ann", "status")
        assert (await chat.send_signed(payload, secret="wrong"))[0] == 401
        assert (await chat.send_signed(payload, age=360))[0] == 401
        assert (await chat.send_signed({"payload": json.dumps(payload)[:-1]}))[0] == 400
        assert dispatcher.requests == []
        assert (await chat.say("ann", "orders")).form
        assert (await chat.submit("ann", "done")).text == "Noted."


async def test_no_http_without_a_secret(chat):
    with pytest.raises(ValueError, match="signing secret"):
        chat.platform.add_routes(web.Application())


async def test_a_command_leaves_our_log_level_alone(chat):
    await chat.say("ann", "status")
    assert logging.getLogger("fulda").level == logging.NOTSET


async def test_a_missing_history_scope_is_a_note_and_no_fault(chat):
    assert await chat.platform.notes() == []
    chat.front.scopes.remove("groups:history")
    assert await chat.platform.diagnose() == []
    (note,) = await chat.platform.notes()
    assert "groups:history" in note


async def test_a_socket_that_will_not_open_gets_a_new_address(chat, monkeypatch):
    await chat._stop()
    monkeypatch.setattr(connection, "CONNECT_SECONDS", 0.2)
    monkeypatch.setattr(connection, "CONNECT_TRIES", 1000)
    chat.front.refused_tickets.add(len(chat.front.tickets))
    await chat._start(chat._dispatcher)
    assert len(chat.front.tickets) >= 3


async def test_a_socket_that_never_opens_ends_the_run(chat, monkeypatch):
    monkeypatch.setattr(connection, "CONNECT_SECONDS", 0.01)
    chat.front.refused_tickets = range(1, 100)
    with pytest.raises(TryLater, match="would not open"):
        await chat.another().run()
    assert len(chat.front.tickets) == 1 + connection.CONNECT_TRIES


async def test_a_socket_that_stays_closed_ends_the_run_and_the_next_connects(chat, monkeypatch):
    chat.front.refused_tickets = range(1, 100)
    await chat.front.drop_sockets()
    monkeypatch.setattr(connection, "DOWN_SECONDS", 0.01)
    with pytest.raises(TryLater, match="did not open again"):
        await chat._running
    chat.front.refused_tickets = ()
    chat.front.connected.clear()
    monkeypatch.setattr(connection, "DOWN_SECONDS", 60)
    chat._running = asyncio.create_task(chat.platform.run())
    await chat.front.connected.wait()
    assert (await chat.say("ann", "status")).text == "Noted."


async def test_a_download_follows_redirects_and_only_slack_gets_the_token(chat, dispatcher):
    seen = []

    async def serve(request):
        seen.append((request.raw_path, request.headers.get("Authorization")))
        return web.Response(body=b"from afar")

    application = web.Application()
    application.router.add_get("/copy", serve)
    chat.front.redirects = ["/files/0"]
    await chat.say("ann", "orders", file=("a.txt", b"done"))
    assert dispatcher.requests[-1].upload.data == b"done"
    async with TestServer(application, host="127.0.0.1") as elsewhere:
        chat.front.redirects = ["/files/1", str(elsewhere.make_url("/copy?signed=1"))]
        await chat.say("ann", "orders", file=("a.txt", b"done"))
    assert dispatcher.requests[-1].upload.data == b"from afar"
    assert seen == [("/copy?signed=1", None)]


@pytest.mark.parametrize("redirects", [["/files/0"] * 4, ["/signin"], ["ftp://127.0.0.1/a"]])
async def test_a_download_that_leads_nowhere_runs_nothing(chat, dispatcher, caplog, redirects):
    chat.front.redirects = list(redirects)
    assert "could not fetch" in (await chat.say("ann", "orders", file=("a.txt", b"done"))).text
    assert not any(request.upload for request in dispatcher.requests)
    assert "from 127.0.0.1" in caplog.text

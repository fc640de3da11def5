"""`mod check`, through each adapter."""

import re
from contextlib import asynccontextmanager, closing

from aiohttp import web
from aiohttp.test_utils import TestServer

from fulda.bot.platforms.slack import files
from fulda.web.app import add_board
from tests.standins.discord_front import is_card
from tests.standins.driver import DM

from .club import Club, opened
from .process import free_port

PARTS = ["Permissions", "Post", "Gallery", "Thread", "Direct message", "Board"]
BUTTON, FORM = "Test the button", "Test the form"


def verdicts(answer):
    return dict(re.findall(r"(?m)^([A-Z][a-z ]+): (.*)", answer.text))


def failed(answer):
    return {part: said for part, said in verdicts(answer).items() if said.startswith("not working")}


@asynccontextmanager
async def board(club, served):
    port, app = free_port(), web.Application()
    url = f"http://127.0.0.1:{port}"
    if served:
        add_board(app, club.dispatcher.gate, url)

    async def address():
        return url

    club.dispatcher.board_address = address
    async with TestServer(app, host="127.0.0.1", port=port):
        yield


async def test_everything_works(club, chat):
    club.dispatcher.drawing = True
    async with board(club, served=True):
        answer = await chat.say("mod", "mod check")
    assert verdicts(answer) == dict.fromkeys(PARTS, "working.")
    assert not answer.buttons
    (file,) = [file for post in chat.posts() for file in post.files if not post.pictures]
    assert len(opened(chat.posts())) == 2
    assert chat.posts()[-1].buttons == [BUTTON]
    assert [seen.text for seen in chat.private("mod") if seen.channel == DM] == [
        "This is a test of Fulda's direct messages."
    ]
    thread = {"discord": "Fulda check", "slack": "fulda-check"}[chat.name]
    assert [post.text for post in chat.posts(thread)] == ["A game could be played here."]
    assert await chat.members(thread) == {"mod"}
    if chat.name == "slack":
        assert "archived" in (await chat.platform.problems(chat.channel(thread), False))[0]

    assert "Only a moderator" in (await chat.click("ann", BUTTON)).text
    assert verdicts(await chat.click("mod", BUTTON)) == {"Button": "working."}
    form = (await chat.click("mod", FORM)).form
    assert verdicts(await chat.submit("mod", form.value, (file.filename, file.data))) == {
        "Form": "working.",
        "File download": f"working. I read {len(file.data)} bytes.",
    }
    await chat.click("mod", FORM)
    found = verdicts(await chat.submit("mod", "K?ln"))
    assert "not with the text" in found["Form"]
    assert "not tried" in found["File download"]
    assert not list(club.store.posts())


async def test_each_failure_is_named_with_its_cure(club, chat):
    if chat.name == "discord":
        await chat.bar("table", "send_messages")
        chat.front.refuse("POST", "/channels/*/threads", 400, 160006)
        cures = {"Permissions": "Send Messages", "Post": "Send Messages", "Thread": "Close some"}
    else:
        chat.front.scopes.remove("channels:manage")
        refused = ("files.getUploadURLExternal", "conversations.create")
        chat.front.refuse = lambda method, form: method in refused and "restricted_action"
        cures = {"Permissions": "channels:manage", "Post": "admin", "Thread": "admin"}
    cures |= {"Gallery": cures["Post"], "Direct message": "", "Board": "pass /board/"}
    chat.close_dms("mod")
    async with board(club, served=False):
        answer = await chat.say("mod", "mod check")
    found = failed(answer)
    assert list(found) == PARTS
    assert [found[part] for part, cure in cures.items() if cure not in found[part]] == []
    assert not chat.posts()
    # With no gallery to carry it, the button is in the answer.
    assert verdicts(await chat.click("mod", BUTTON)) == {"Button": "working."}


async def test_a_gallery_is_not_passed_for_going_plainer(club, chat):
    if chat.name == "discord":
        chat.front.refuse("POST", "/channels/*/messages", 400, 50035, is_card)
    else:
        chat.front.refuse = lambda _, form: (
            '"actions"' in form.get("blocks", "") and "invalid_blocks"
        )
    answer = await chat.say("mod", "mod check")
    assert list(failed(answer)) == ["Gallery"]
    assert verdicts(answer)["Board"].startswith("off.")


async def test_files_that_slack_never_shows_are_not_passed(open_slack, redis_url, monkeypatch):
    monkeypatch.setattr(files, "SHARE_PAUSES", ())
    with closing(Club(redis_url)) as club:
        async with open_slack(club.dispatcher) as chat:
            club.serve(chat)
            chat.front.scan_polls = 5
            found = failed(await chat.say("mod", "mod check"))
        await club.dispatcher.close()
    assert list(found) == ["Post", "Gallery"]
    assert "files:read" in found["Gallery"]


async def test_a_file_or_a_form_that_fails(club, chat):
    await chat.say("mod", "mod check")
    cure = (await chat.click("mod", BUTTON)).text
    assert {"discord": "cdn.discordapp.com", "slack": "files:read"}[chat.name] in cure
    form = (await chat.click("mod", FORM)).form
    if chat.name == "discord":
        chat.lose_uploads()
        chat.front.refuse("POST", "*/callback", 400, 50035, lambda body, _: body["type"] == 9)
    else:
        chat.front.redirects.append("/signin")
        chat.front.errors["views.open"].append("expired_trigger_id")
    assert "could not fetch" in (await chat.submit("mod", form.value, ("a.txt", b"a"))).text
    assert list(failed(await chat.click("mod", FORM))) == ["Form"]


async def test_a_step_that_is_typed_proves_nothing(club, chat):
    assert "Only a moderator" in (await chat.say("ann", "mod check")).text
    assert not chat.posts()
    assert list(verdicts(await chat.say("mod", "mod check button"))) == PARTS

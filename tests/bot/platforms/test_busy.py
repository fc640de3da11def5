"""Replies while the queue for drawing is long."""

import asyncio
import threading

import pytest

from fulda.bot.chat.messages import Message, Request, TextFile
from fulda.bot.runtime import drawing
from fulda.engine.core.view import Table
from fulda.play.people import Channel, Person, Workspace
from fulda.render.specs import TableSpec
from tests.standins.dispatcher import MAP, buttons

CHART = TableSpec(table=Table(title="Chart", columns=["A"], rows=[["1"]]))


@pytest.fixture
def free(monkeypatch):
    """No picture is finished until this is set."""
    free = threading.Event()
    monkeypatch.setattr("fulda.render.draw", lambda *_: free.wait() and [MAP])
    yield free
    free.set()


async def queued(draw, count):
    tasks = [
        asyncio.create_task(draw(Message(text="", pictures=[CHART], asker=f"other {number % 3}")))
        for number in range(count)
    ]
    await asyncio.sleep(0)
    return tasks


@pytest.fixture
async def busy(open_chat, dispatcher, free):
    """A chat whose every command is answered with a picture, behind 70 others."""
    queue = drawing.Drawing(None)
    dispatcher.draw, dispatcher.behind = queue.reply, queue.behind
    dispatcher.answer("status", "Your move.", rows=[buttons("status")])
    dispatcher.replies["status"].message.pictures = [CHART]
    others = await queued(queue.reply, 70)
    async with open_chat(dispatcher) as chat:
        chat.caught_up = asyncio.gather(*others)
        yield chat
        free.set()
    assert all(drawn.pictures for drawn in await chat.caught_up)
    queue.close()


async def shown(chat, action, words):
    while not (found := [seen for seen in chat.private("ann") if words in seen.text]):
        assert not action.done(), action.result()
        await asyncio.sleep(0.005)
    return found[0]


async def test_the_text_goes_first_and_the_picture_follows(busy, free):
    asking = asyncio.create_task(busy.say("ann", "status"))
    first = await shown(busy, asking, "Your move.")
    assert "the pictures will follow" in first.text
    assert first.buttons == ["Status"]
    assert not any(seen.pictures for seen in busy.private("ann"))
    free.set()
    assert (await asking).pictures == [tuple(MAP)]
    assert busy.posts() == []
    await busy.caught_up
    whole = await busy.click("ann", "Status")
    assert whole.pictures
    assert "follow" not in whole.text


async def test_a_late_picture_is_no_edit_since_a_newer_reply_may_be_there(busy, dispatcher, free):
    dispatcher.answer("map", "Press on.", rows=[buttons("status")])
    await busy.say("ann", "map")
    clicking = asyncio.create_task(busy.click("ann", "Status"))
    await shown(busy, clicking, "Your move.")
    free.set()
    await clicking
    words, picture = busy.private("ann")
    assert (words.text[:10], words.pictures, words.buttons) == ("Your move.", [], ["Status"])
    assert (picture.text, picture.pictures, picture.buttons) == ("", [tuple(MAP)], [])


async def test_a_file_goes_with_the_text(busy, dispatcher, free):
    dispatcher.replies["status"].message.files = [TextFile(filename="draft.txt", text="done")]
    asking = asyncio.create_task(busy.say("ann", "status"))
    assert [file.data for file in (await shown(busy, asking, "Your move.")).files] == [b"done"]
    free.set()
    assert [file.filename for file in (await asking).files] == ["draft.txt", "map.png"]


async def test_a_late_picture_that_cannot_be_drawn_is_owned_up_to(busy, dispatcher):
    async def broken(message):
        raise OSError("no font")

    dispatcher.draw = broken
    answer = await busy.say("ann", "status")
    assert answer.text.startswith("Your move.")
    assert answer.text.endswith("The pictures could not be drawn.")


async def test_past_the_limit_it_is_commands_that_wait_and_none_is_lost(party, free, monkeypatch):
    dispatcher, run = party.table.dispatcher, []
    write = dispatcher.gate.write
    monkeypatch.setattr(dispatcher.gate, "write", lambda *given: run.append(1) or write(*given))
    channel = Channel(workspace=Workspace(platform="terminal", id="club"), id="table")
    request = Request("1", channel, Person(id="ann", name="ann"), "help")
    waiting = await queued(dispatcher.draw, drawing.MOST_WAITING)
    command = asyncio.create_task(dispatcher.handle(request))
    await asyncio.sleep(0)
    assert not run
    free.set()
    assert (await command).ok
    assert all(drawn.pictures for drawn in await asyncio.gather(*waiting))


async def test_a_post_waits_for_a_reply_but_not_for_ever(party, monkeypatch):
    drawn, free = [], threading.Event()

    def draw(spec, _):
        if spec.table.title == "Reply":
            free.wait()
        drawn.append(spec.table.title)
        return []

    def titled(title):
        table = Table(title=title, columns=["A"], rows=[["1"]])
        return Message(text="", pictures=[TableSpec(table=table)])

    monkeypatch.setattr("fulda.render.draw", draw)
    dispatcher = party.table.dispatcher
    reply = asyncio.create_task(dispatcher.draw(titled("Reply")))
    patient = asyncio.create_task(dispatcher.draw_post(titled("Patient post")))
    try:
        await asyncio.sleep(0)
        monkeypatch.setattr("fulda.bot.runtime.drawing.GIVE_WAY_SECONDS", 0)
        await dispatcher.draw_post(titled("Overdue post"))
    finally:
        free.set()
    await asyncio.gather(reply, patient)
    assert drawn == ["Overdue post", "Reply", "Patient post"]

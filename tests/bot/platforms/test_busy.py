"""Replies while the queue for drawing is full."""

import asyncio
import threading

from fulda.bot.chat.messages import Message, TextFile
from fulda.bot.platforms import answering
from fulda.engine.core.view import Table
from fulda.render.specs import Picture, TableSpec


async def test_the_reply_past_twelve_keeps_its_files_and_says_why_it_has_no_picture(
    party, monkeypatch
):
    monkeypatch.setattr("fulda.render.draw", lambda *_: [Picture("chart.png", "A chart", b"png")])
    message = Message(
        text="Your draft.",
        pictures=[TableSpec(table=Table(title="Chart", columns=["A"], rows=[["1"]]))],
        files=[TextFile(filename="draft.txt", text="done")],
    )
    dispatcher = party.table.dispatcher
    *drawn, last = await asyncio.gather(*(answering.draw(dispatcher, message) for _ in range(13)))
    assert all(each.pictures for each in drawn)
    assert not last.pictures
    assert "too busy to draw" in last.message.text
    assert last.message.files == message.files
    assert (await answering.draw(dispatcher, message)).pictures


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
        monkeypatch.setattr("fulda.bot.runtime.dispatcher.GIVE_WAY_SECONDS", 0)
        await dispatcher.draw_post(titled("Overdue post"))
    finally:
        free.set()
    await asyncio.gather(reply, patient)
    assert drawn == ["Overdue post", "Reply", "Patient post"]

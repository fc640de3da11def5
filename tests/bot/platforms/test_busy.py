"""Replies while the queue for drawing is full."""

import asyncio

from fulda.bot.chat import Message, TextFile
from fulda.bot.platforms import answering
from fulda.engine.core.view import Table
from fulda.render.specs import Picture, TableSpec


async def test_the_reply_past_forty_keeps_its_files_and_says_why_it_has_no_picture(
    party, monkeypatch
):
    monkeypatch.setattr("fulda.render.draw", lambda *_: [Picture("chart.png", "A chart", b"png")])
    message = Message(
        text="Your draft.",
        pictures=[TableSpec(table=Table(title="Chart", columns=["A"], rows=[["1"]]))],
        files=[TextFile(filename="draft.txt", text="done")],
    )
    desk = party.table.desk
    *drawn, last = await asyncio.gather(*(answering.draw(desk, message) for _ in range(41)))
    assert all(each.pictures for each in drawn)
    assert not last.pictures
    assert "too busy to draw" in last.message.text
    assert last.message.files == message.files
    assert (await answering.draw(desk, message)).pictures

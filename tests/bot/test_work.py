"""A command's work is bounded, and one person's commands leave room for another's."""

import asyncio
import gc
import math
import threading

import pytest

from fulda.bot.chat.messages import Message, Request
from fulda.bot.commands.call import say
from fulda.bot.platforms.terminal.table import WORKSPACE
from fulda.engine.core import budget
from fulda.engine.core.game import Game
from fulda.engine.core.sheets import sheet
from fulda.engine.core.text import split_sheet
from fulda.engine.core.view import Table
from fulda.play import gate, queues
from fulda.play.people import Channel, Person
from fulda.render.specs import TableSpec


@pytest.fixture
async def moving(party):
    """Ann can move."""
    await party.start(scenario="fulda-gap")
    while not (said := await party.say("@ann orders hold 20G around 20G")).ok:
        await party.ok(f"@{said.waiting[0]} done anyway")
    return party


def holds(party, count):
    game = party.game
    at = game.state.units["39G"].hex
    return "\n".join([f"hold 39G line {at} to {at}"] * count)


async def test_each_hold_costs_the_same_and_leaves_no_sandbox_behind(moving):
    def games():
        gc.collect()
        return sum(isinstance(each, Game) for each in gc.get_objects())

    game, spent = moving.game, []
    before = games()
    for count in (10, 20, 30):
        with budget.allowing(math.inf) as meter:
            run = sheet.Runner(game, "east").run(split_sheet(holds(moving, count)))
        spent.append(meter.spent)
    assert len(run.having("withheld")) == 30
    assert spent[2] - spent[1] == spent[1] - spent[0] > 0
    assert games() <= before


async def test_a_long_sheet_of_holds_is_within_the_budget(moving):
    game = moving.game
    with budget.allowing(budget.COMMAND // 2):
        assert sheet.check(game, "east", split_sheet(holds(moving, 520))) == []


async def test_a_sheet_costs_the_same_whatever_was_asked_before(moving):
    game, spent = moving.game, set()
    for _ in range(2):
        with budget.allowing(math.inf) as meter:
            sheet.check(game, "east", split_sheet("advance 39G toward Gießen"))
        spent.add(meter.spent)
    assert len(spent) == 1


async def test_a_run_of_misplaced_lines_needs_one_example(moving, monkeypatch):
    game, asked = moving.game, []
    kind = type(game.question)
    prompt = kind.prompt
    monkeypatch.setattr(kind, "prompt", lambda *given: asked.append(1) or prompt(*given))
    failed = sheet.check(game, "east", split_sheet("phases move-fight\n" * 50))
    assert len(failed) == 50
    assert len(asked) == 1


async def test_a_command_past_its_budget_changes_nothing(moving, monkeypatch):
    monkeypatch.setattr(budget, "COMMAND", 10_000)
    sheet, before = holds(moving, 100).replace("\n", ";"), moving.store.inventory()
    for command in ("orders", "preview"):
        assert "more work than one command" in await moving.refused(f"@ann {command} {sheet}")
    assert moving.store.inventory() == before
    await moving.ok(f"@ann draft add {sheet}", "status", "draft clear")


def request(person, number):
    channel = Channel(workspace=WORKSPACE, id="table")
    return Request(id=f"{number}", channel=channel, person=Person(id=person, name=""), text="help")


async def test_one_persons_commands_hold_one_thread_and_keep_their_order(party, monkeypatch):
    dispatcher, free, begun = party.table.dispatcher, threading.Event(), []

    def answer(request, *_):
        if request.person.id == "ann":
            begun.append(int(request.id))
            free.wait()
        return say("")

    monkeypatch.setattr(dispatcher, "_answer", answer)
    assert queues.MAX_WAITING > gate.THREADS
    flood = [
        asyncio.create_task(dispatcher.handle(request("ann", n))) for n in range(queues.MAX_WAITING)
    ]
    try:
        async with asyncio.timeout(30):
            await asyncio.sleep(0)
            assert (await dispatcher.handle(request("bob", 0))).ok
            assert "commands waiting" in (await dispatcher.handle(request("ann", 99))).message.text
    finally:
        free.set()
    await asyncio.gather(*flood)
    assert begun == list(range(queues.MAX_WAITING))


async def test_one_persons_pictures_do_not_crowd_out_anothers(party, monkeypatch):
    dispatcher, free = party.table.dispatcher, threading.Event()

    async def chart(person):
        reply = await dispatcher.handle(request(person, 0))
        table = Table(title=person, columns=["A"], rows=[["1"]])
        return Message(text="", pictures=[TableSpec(table=table)], asker=reply.message.asker)

    def draw(spec, _):
        return ["picture"] * (spec.table.title == "bob" or free.wait())

    monkeypatch.setattr("fulda.render.draw", draw)
    anns, bobs = await chart("ann"), await chart("bob")
    flood = [asyncio.create_task(dispatcher.draw(anns)) for _ in range(15)]
    try:
        async with asyncio.timeout(30):
            await asyncio.sleep(0)
            assert (await dispatcher.draw(bobs)).pictures
    finally:
        free.set()
    await asyncio.gather(*flood)


async def test_a_crowd_of_boards_leaves_threads_for_chat(party):
    await party.start(scenario="fulda-gap")
    game, released = party.match.record.id, threading.Event()
    tickets = [gate.Ticket("terminal", game, Person(id=str(n), name="")) for n in range(50)]
    look = party.table.dispatcher.gate.look
    looks = asyncio.gather(*(look(ticket, lambda _: released.wait(60)) for ticket in tickets))
    await asyncio.sleep(0)
    try:
        await asyncio.wait_for(party.ok("@ann status"), 30)
    finally:
        released.set()
    assert all(await looks)

"""A second interface, at the same games as chat."""

import pytest

from fulda.engine.core import budget
from fulda.play import choices, drafts, looking, orders, plans, standing
from fulda.play.gate import Failure, Ticket
from fulda.play.people import Person
from fulda.play.refusals import Stale
from fulda.play.services import Limits


class Board:
    def __init__(self, party, person):
        self.gate, self.sent = party.table.dispatcher.gate, 0
        self.ticket = Ticket("terminal", party.match.record.id, Person(id=person, name=person))

    async def act(self, work, *given, request="", stamp=""):
        self.sent += 1
        request = request or str(self.sent)
        return await self.gate.act(self.ticket, request, lambda v: work(v, *given), stamp)

    async def look(self, work, *given):
        return await self.gate.look(self.ticket, lambda v: work(v, *given))


async def moving(party):
    """Ann's board in her first movement phase, with a unit that can move and a hex for it."""
    await party.start(scenario="fulda-gap")
    while (game := party.game).waiting != "east" or not game.question.idle(game):
        await party.ok(f"@{party.match.record.people(party.game.waiting)[0].id} done anyway")
    ann = Board(party, "ann")
    unit = game.question.idle(game)[0]
    reach = await ann.look(looking.reach, [unit])
    others = [at for at, way in reach.items() if way.sure and at != game.state.units[unit].hex]
    return ann, unit, min(others, key=lambda at: (reach[at].cost, at))


def where(view, unit):
    return next(face.hex for face in view.faces if face.handle == unit)


async def test_it_writes_the_draft_that_chat_reads_and_is_asked_on_that_position(party):
    ann, unit, to = await moving(party)
    await ann.act(drafts.add, f"move {unit} {to}")
    assert where((await ann.look(choices.choice)).view, unit) == to
    assert where(await ann.look(looking.view), unit) != to
    assert not (await ann.look(drafts.check)).run.refused
    await ann.act(drafts.add, "done")
    await ann.act(drafts.reorder, 2, 1)
    assert f"1. done\n2. move {unit} {to}" in (await party.ok("@ann draft")).private


async def test_a_sheet_gives_the_game_and_the_posts_that_it_gives_in_chat(parties):
    board, chat = parties(), parties()
    await moving(chat)
    ann, unit, to = await moving(board)
    sheet = f"move {unit} {to}; done; done"
    said = await chat.ok(f"@ann orders {sheet}")
    await ann.act(drafts.write, sheet)
    ran = await ann.act(orders.run_draft)
    assert [result.status for result in ran.run.results] == ["done"] * 3
    assert ran.waiting == board.game.waiting
    assert said.public
    assert (await board.wait(0)).public == said.public
    assert board.match.record.state == chat.match.record.state


async def test_a_repeated_id_or_an_old_stamp_changes_nothing(party):
    ann, unit, to = await moving(party)
    stamp = (await ann.look(looking.status)).stamp
    await ann.act(drafts.add, f"move {unit} {to}", request="tap", stamp=stamp)
    with pytest.raises(Failure) as repeated:
        await ann.act(drafts.add, f"move {unit} {to}", request="tap")
    with pytest.raises(Failure) as old:
        await ann.act(orders.run_draft, stamp=stamp)
    assert repeated.value.outcome == "repeated"
    assert isinstance(old.value.__cause__, Stale)
    assert await ann.look(drafts.lines) == [f"move {unit} {to}"]
    await Board(party, "bob").act(drafts.add, "done", request="tap")


async def test_done_warns_and_undo_takes_back(party):
    ann, unit, to = await moving(party)
    before = party.game.state.units[unit].hex
    await ann.act(drafts.add, f"move {unit} {to}")
    assert (await ann.act(orders.done)).draft_unrun
    await ann.act(orders.run_draft)
    assert (await ann.look(looking.status)).undoable == 1
    assert f"move {unit} to {to}" in await ann.act(orders.undo)
    assert party.game.state.units[unit].hex == before


@pytest.mark.parametrize(
    "asked",
    [
        (orders.run_draft,),
        (orders.give, "done"),
        (orders.undo,),
        (orders.done, True),
        (orders.auto,),
        (drafts.lines,),
        (drafts.write, "done"),
        (plans.suggest,),
        (choices.choice,),
        (standing.book,),
        (standing.amend, "live"),
    ],
)
async def test_a_watcher_can_only_look(party, asked):
    await party.start(scenario="fulda-gap")
    cat = Board(party, "cat")
    with pytest.raises(Failure, match="Only a seated player"):
        await cat.act(*asked)
    assert (await cat.look(looking.view)).viewer is None


async def test_the_past_is_public_and_numbered(party):
    ann, _, _ = await moving(party)
    assert (await ann.look(looking.past, 1)).viewer is None
    with pytest.raises(Failure, match="numbered from 1"):
        await ann.look(looking.past, (await ann.look(looking.status)).frames + 1)
    with pytest.raises(Failure, match="on the map"):
        await ann.look(looking.reach, ["nobody"])


async def test_a_look_stores_nothing_and_runs_no_sheet(party):
    ann, unit, to = await moving(party)
    await ann.look(drafts.add, "done")
    assert await ann.look(drafts.lines) == []
    with pytest.raises(Failure) as failure:
        await ann.look(orders.give, f"move {unit} {to}")
    assert failure.value.outcome == "failed"


async def test_it_shares_chats_rate_and_budget(parties, monkeypatch):
    party = parties(limits=Limits(commands_per_minute=2))
    await party.start(scenario="fulda-gap")
    bob = Board(party, "bob")
    monkeypatch.setattr(budget, "COMMAND", 0)
    with pytest.raises(Failure, match="more work than one command"):
        await bob.act(orders.give, "done")
    with pytest.raises(Failure, match="limit of 2 commands"):
        await bob.act(drafts.clear)

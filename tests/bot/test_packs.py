"""Packs in chat."""

import re
import zipfile

import pytest

from fulda.bot.chat.messages import MAX_OPTIONS, MAX_UPLOAD_BYTES, Drawn, Request
from fulda.bot.runtime.dispatcher import CommandDispatcher
from fulda.bot.runtime.worker import Worker
from fulda.engine import registry
from fulda.packs import export, limits
from fulda.packs.spreadsheets import workbook
from fulda.play.people import Channel, Person, Workspace
from fulda.play.services import Limits
from fulda.play.staff import Staff
from fulda.store import backup
from fulda.store.sqlite import SqliteStore
from tests.bot.party import START
from tests.packs.editing import rows_of, zipped

STRONGER = "handle,attack\n79GT,30\n"


@pytest.fixture
def file(tmp_path):
    def write(text=STRONGER, name="units.csv"):
        (tmp_path / name).write_bytes(text.encode() if isinstance(text, str) else text)
        return tmp_path / name

    return write


def face(party):
    return next(each for each in party.game.view(None).faces if each.handle == "79GT").factors


async def test_a_changed_attack_shows_on_the_counter_and_in_the_odds(party, file):
    seen = {}
    for name, attack in (("ours", 12), ("boxed", 30)):
        units = file(f"handle,attack,hex\n79GT,{attack},E1833\n")
        said = await party.ok(f"#{name} @mod pack upload {name} fulda-gap < {units}")
        assert ("`79GT`: attack 12 → 30" in said.private) == (name == "boxed")
        assert f"Pack: `{name}`" in (await party.ok(f"@ann new {name} fast east")).public
        assert "still our reconstruction" in (await party.ok("@bob join west")).public
        odds = (await party.ok("@ann odds Fulda with 79GT")).private
        seen[name] = face(party), re.search(r"(\d+) v \d+", odds)[1]
    assert seen == {"ours": ("12-8-10", "12"), "boxed": ("30-8-10", "30")}


async def test_games_and_tournaments_keep_the_data_that_they_opened_with(party, file):
    await party.ok(f"@mod pack upload boxed fulda-gap < {file()}")
    await party.start(scenario="boxed")
    said = await party.ok("#cup @eve tournament new Cup knockout boxed")
    assert "Pack: `boxed`" in said.public
    weaker = file("handle,attack\n79GT,1\n")
    await party.ok(f"@mod pack upload boxed < {weaker}", "#later")
    await party.start(scenario="boxed")
    assert face(party) == "1-8-10"
    assert "confirms" in await party.refused("@mod pack remove boxed")
    await party.ok("pack remove boxed yes", "#table")
    assert face(party) == "30-8-10"
    assert "No scenario is called `boxed`" in await party.refused("#next new boxed")
    said = await party.ok(
        "#cup @cat tournament join", "@dan tournament join", "@eve tournament start"
    )
    await party.ok(next(m.to for m in said.messages if m.to.startswith("#") and m.to != "#cup"))
    assert face(party) == "30-8-10"


async def test_a_single_file_joins_a_pack_and_a_zip_replaces_it(party, file):
    await party.ok(f"@mod pack upload boxed fulda-gap < {file()}")
    costs = "terrain,cost\nrough,3\n"
    await party.ok(f"pack upload boxed < {file(costs, 'terrain.csv')}")
    shown = (await party.ok("@ann pack show boxed")).private
    assert "attack 12 → 30" in shown and "cost 2 → 3" in shown
    await party.ok(f"@mod pack upload boxed < {file(zipped({'terrain.csv': costs}), 'a.zip')}")
    listing = (await party.ok("@ann pack list")).private
    assert "`boxed`: The Fulda Gap, with 1 difference" in listing


async def test_a_refused_upload_stores_nothing(parties, file):
    party = parties(limits=Limits(packs_per_server=1))
    assert "Only a moderator" in await party.refused(f"@ann pack upload boxed < {file()}")
    assert "A name is one word" in await party.refused(f"@mod pack upload **x** < {file()}")
    wrong = file("handle,attack\n79GT,9\n20G,x\n39G,y\n")
    refusal = await party.refused(f"pack upload boxed fulda-gap < {wrong}")
    assert "2 errors" in refusal and "`units.csv` row 4, column `attack`" in refusal
    assert "no packs" in (await party.ok("pack list")).private
    await party.ok(f"pack upload fulda-gap < {file()}")
    assert "limit of 1 packs" in await party.refused(f"pack upload more fulda-gap < {file()}")
    assert "Only a moderator" in await party.refused("@ann pack remove fulda-gap-pack yes")
    assert "write `new fulda-gap-pack`" in await party.refused("new fulda-gap fulda-gap-pack")


async def test_a_pack_is_in_backups_and_in_no_other_server(parties, file, tmp_path):
    party = parties()
    await party.ok(f"@mod pack upload boxed fulda-gap < {file()}")
    elsewhere = Channel(workspace=Workspace(platform="terminal", id="other"), id="table")
    request = Request("1", elsewhere, Person(id="ann", name="Ann"), "new boxed")
    assert "No scenario is called" in (await party.table.dispatcher.handle(request)).message.text
    backup.backup(party.store, tmp_path / "backup.zip")
    restored = parties()
    backup.restore(restored.store, tmp_path / "backup.zip", START)
    await restored.start(scenario="boxed")
    assert face(restored) == "30-8-10"


async def test_a_pack_is_exported_as_a_workbook_and_a_zip(parties, file, tmp_path, monkeypatch):
    sheets = export.sheets  # The map's thousands of rows would only add time.
    monkeypatch.setattr(export, "sheets", lambda *a: {n: r[:30] for n, r in sheets(*a).items()})
    first = parties()
    await first.ok(f"@mod pack upload boxed fulda-gap < {file()}")
    party = parties(first.store, folder=tmp_path / "out")
    book, archive = (await party.ok("@ann pack export boxed")).messages[0].files
    assert b"XX,30,8," in zipfile.ZipFile(archive).read("units.csv")
    assert "attack 12 → 30" in (await first.ok(f"pack upload copy < {book}")).private


async def test_menus_page_through_more_scenarios_than_a_platform_shows(party, monkeypatch):
    outlines = dict(registry.outlines())
    sample = outlines["brezhnev"]
    outlines |= {f"x{n}": sample.model_copy(update={"id": f"x{n}"}) for n in range(30)}
    monkeypatch.setattr(registry, "outlines", lambda: outlines)
    channel = Channel(workspace=Workspace(platform="terminal", id="table"), id="table")
    offered, pages = [], ["new"]
    for page in pages:
        request = Request(page, channel, Person(id="ann", name="Ann"), page)
        message = (await party.table.dispatcher.handle(request)).message
        assert all(len(row.actions) <= MAX_OPTIONS for row in message.rows)
        assert len(message.text) <= 2000
        actions = message.rows[0].actions
        offered += [each.command for each in actions if "turns" in each.label]
        pages += [each.command for each in actions if each.label.startswith("More")]
    assert sorted(offered) == sorted(f"new {name}" for name in outlines)
    assert outlines["pincher"].summary in (await party.ok("new about pincher")).private


async def test_export_upload_and_play_on_each_platform(open_chat, tmp_path):
    store = SqliteStore(tmp_path / "store")
    dispatcher = CommandDispatcher(store, clock=lambda: START, seed=1, staff=Staff())

    async def undrawn(message):
        return Drawn(message)

    async with open_chat(dispatcher) as chat:
        dispatcher.platforms[chat.name] = chat.platform
        chat.after = Worker(
            store, dispatcher.platforms, undrawn, dispatcher.run_job, lambda: START
        ).drain
        (units,) = (await chat.say("ann", "pack export fulda-gap units")).files
        edited = units.data.replace(b"XX,12,8,", b"XX,30,8,", 1)
        data = zipped({units.filename: edited, "scenario.csv": "setting,value\nbase,fulda-gap"})
        answer = await chat.say("mod", "pack upload boxed", file=("edited.zip", data))
        assert "attack 12 → 30" in answer.text
        assert [picture.filename for picture in answer.pictures] == ["counters.png"]

        book = workbook.write({"units": rows_of(units.data)})
        answer = await chat.say("mod", "pack upload same fulda-gap", file=("same.xlsx", book))
        assert "no differences" in answer.text
        padded = (STRONGER + " " * 100 + "\n" * 2).encode() + (b" " * 99 + b"\n") * 3000
        assert len(padded) > MAX_UPLOAD_BYTES
        answer = await chat.say("mod", "pack upload same", file=("units.csv", padded))
        assert "attack 12 → 30" in answer.text
        answer = await chat.say(
            "mod", "pack upload", file=("a.csv", bytes(limits.UPLOAD_BYTES + 1))
        )
        assert "the limit is 2 MiB" in "".join([answer.text, *answer.errors])
        assert (await chat.say("mod", "pack upload same")).form
        assert "attack 12 → 7" in (await chat.submit("mod", "handle\tattack\n79GT\t7")).text

        await chat.say("ann", "new")
        await chat.choose("ann", "Pack boxed (3 turns)")
        assert "Pack: `boxed`" in chat.posts()[-1].text
    await dispatcher.close()
    store.close()

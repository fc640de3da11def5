"""A die that is rolled stands, and one that has been shown never comes again."""

import json
import shutil
import socket
import sqlite3
import time
from contextlib import closing
from functools import partial

import pytest

from fulda.bot.chat import posts
from fulda.bot.commands.turn import playing
from fulda.engine.core import budget
from fulda.engine.core.sheets.sheet import Result, Run, Runner
from fulda.engine.core.text import MAX_SHEET_CHARACTERS, Line, split_sheet
from fulda.play.games import audit, flow, sheets
from fulda.store import backup
from fulda.store.base import Commit, Conflict, Unavailable
from fulda.store.redis import RedisStore
from fulda.store.sqlite import SqliteStore

ATTACK = "@ann orders attack Fulda"


async def at_the_gates(party):
    """Ann can attack Fulda."""
    await party.start(scenario="fulda-gap")
    while not (said := await party.say("@mod mod correct US4F to Fulda")).ok:
        await party.ok(f"@{said.waiting[0]} done anyway")
    for correction in ("US11C to Fulda", "39G to E1833", "79GT to E1833"):
        await party.ok(f"@mod mod correct {correction}")
    return party


async def stands(party, line):
    before = party.game.state.dice.counter
    said = await party.ok(line)
    assert party.game.state.dice.counter > before
    return said


async def verifies(party):
    await party.ok("@ann resign yes")
    export = audit.export(party.match, None)
    assert "follow from the committed secret" in audit.verify(export)
    return [secret["key"] for secret in json.loads(export)["secrets"]]


async def test_a_padded_sheet_is_stored_whatever_its_die(parties):
    sheet = "attack Fulda\\nmove 20G to Fulda\\nmove 57G to Fulda  # ".ljust(39_998, "x")
    skipped = set()
    for seed in range(12):
        if len(skipped) == 2:
            break
        party = await at_the_gates(parties(seed=seed))
        skipped.add("Skipped" in (await stands(party, f"@ann orders {sheet}")).private)
        await party.ok("@ann status")
    assert skipped == {True, False}


def test_the_rest_of_an_order_that_was_cut_short_never_outgrows_the_draft():
    draft = "done\nadvance 8GA toward Fulda\n" + "done  # ".ljust(MAX_SHEET_CHARACTERS - 30, "x")
    cut_off = [Result(Line(2, "move 20G to Fulda", ("move",)))] * 5
    run = Run([*cut_off, Result(split_sheet(draft)[2])])
    assert sheets.rest(run, draft) == draft.removeprefix("done\n")


@pytest.mark.parametrize(
    "fault", [RuntimeError(), budget.Overworked(), playing.Declined("No."), Unavailable("Away")]
)
async def test_a_die_stands_though_its_reply_fails(party, monkeypatch, fault, caplog):
    def panel(*_):
        raise fault

    await at_the_gates(party)
    monkeypatch.setattr(playing, "panel", panel)
    assert "were carried out" in (await stands(party, ATTACK)).private
    assert ("Traceback" in caplog.text) != isinstance(fault, Unavailable)


async def test_a_die_stands_though_a_later_line_breaks(parties, monkeypatch):
    sound, party = [await at_the_gates(parties()) for _ in range(2)]
    await sound.ok(ATTACK)
    perform = Runner._perform

    def breaking(runner, result):
        if result.line.number == 2 and not runner.game.rehearsing:
            runner.game.state.turn = 99
            raise RuntimeError
        perform(runner, result)

    monkeypatch.setattr(Runner, "_perform", breaking)
    said = await stands(party, f"{ATTACK}; done")
    assert "A fault on our side" in said.private
    assert party.match.record.state == sound.match.record.state
    assert "1. done" in (await party.ok("@ann draft")).private
    await verifies(party)


async def test_work_that_runs_out_after_a_die_pauses_the_sheet(party, monkeypatch):
    await at_the_gates(party)
    perform = Runner._perform

    def costly(runner, result):
        perform(runner, result)
        if not runner.game.rehearsing:
            budget.spend(2 * budget.COMMAND)

    monkeypatch.setattr(Runner, "_perform", costly)
    said = await stands(party, f"{ATTACK}; done")
    assert "as much work as one command may take. 1 order left" in said.private


async def test_no_other_command_overtakes_one_that_has_rolled(parties, connect, monkeypatch):
    party, other, ran = await at_the_gates(parties(connect())), connect(), flow.ran
    key, beaten = f"game:{party.match.record.id}", []

    def overtake():
        other.commit(Commit(documents={key: other.get(key).data}), party.now)

    def overtaken(*arguments):
        with pytest.raises(Conflict):
            overtake()
        beaten.append(True)
        return ran(*arguments)

    monkeypatch.setattr(flow, "ran", overtaken)
    await stands(party, ATTACK)
    assert len(beaten) == 1
    overtake()


async def replayed(party, go_back):
    """A game is played to its end and its secret published. Then the store goes back."""
    await party.ok(ATTACK)
    [published] = await verifies(party)
    party = go_back()
    assert party.match.running
    first = party.game.state.dice.counter
    assert "new secret" in (await stands(party, ATTACK)).public
    [old, new] = party.game.state.dice.secrets
    assert (old.key, new.start) == (published, first)
    assert await verifies(party) == [published, new.key] != [published, published]


async def test_redis_restarted_from_an_older_file_rolls_new_dice(parties, redis_server, tmp_path):
    with closing(RedisStore(redis_server.url)) as store:
        party = await at_the_gates(parties(store, seed=None))
        shutil.copytree(files := redis_server.folder / "appendonlydir", tmp_path / "old")

        def go_back():
            redis_server.kill()
            shutil.copytree(tmp_path / "old", files, dirs_exist_ok=True)
            redis_server.start()
            return party

        await replayed(party, go_back)


def test_a_promoted_replica_has_an_epoch_of_its_own(start_redis):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = str(probe.getsockname()[1])
    primary = start_redis("--bind", "127.0.0.1", "--port", port, "--repl-diskless-sync-delay", "0")
    replica = start_redis("--replicaof", "127.0.0.1", port)
    deadline = time.monotonic() + 30
    while replica.client.info("replication")["master_link_status"] != "up":
        assert time.monotonic() < deadline
        time.sleep(0.01)
    with closing(RedisStore(primary.url)) as old, closing(RedisStore(replica.url)) as new:
        before = old.epoch()
        assert new.epoch() == before
        replica.client.replicaof("NO", "ONE")
        assert new.epoch() != before


@pytest.mark.parametrize("running", [False, True])
async def test_an_sqlite_file_copied_back_rolls_new_dice(parties, tmp_path, running):
    def copy(source, target):
        with closing(sqlite3.connect(source)) as old, closing(sqlite3.connect(target)) as new:
            old.backup(new)

    path, old = tmp_path / "games", tmp_path / "old"
    with closing(SqliteStore(path)) as store:
        party = await at_the_gates(parties(store, seed=None))
        copy(path, old)
        with closing(SqliteStore(old)) as reopened:

            def go_back():
                copy(old, path)
                return party if running else parties(reopened, seed=None)

            await replayed(party, go_back)


async def test_a_second_worker_keeps_the_secret_while_redis_runs(parties, redis_url):
    with closing(RedisStore(redis_url)) as first, closing(RedisStore(redis_url)) as second:
        await at_the_gates(parties(first, seed=None))
        await stands(party := parties(second, seed=None), ATTACK)
        assert len(await verifies(party)) == 1


async def test_a_seed_gives_one_game_across_a_restart(parties, tmp_path):
    unbroken = await at_the_gates(parties())
    await unbroken.ok(ATTACK)
    with closing(SqliteStore(tmp_path / "games")) as store:
        await at_the_gates(parties(store))
    with closing(SqliteStore(tmp_path / "games")) as store:
        await (party := parties(store)).ok(ATTACK)
        assert party.match.record.state == unbroken.match.record.state


@pytest.mark.parametrize(
    ("seed", "hook"), [(1, partial(audit.rekey, listener=posts.hear)), (None, None)]
)
async def test_a_lobby_that_comes_back_does_not_use_a_published_secret(
    parties, tmp_path, seed, hook
):
    first, second = parties(seed=seed), parties(seed=seed)
    await first.ok("@ann new fulda-gap east")
    backup.backup(first.store, tmp_path / "lobby.zip")
    backup.restore(second.store, tmp_path / "lobby.zip", first.now, hook)
    for party in (first, second):
        await party.ok("@bob join west")
    assert set(await verifies(first)).isdisjoint(await verifies(second))

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from fulda.store import transaction
from fulda.store.base import Conflict, Repeated, Unavailable
from fulda.store.documents import Document, NewerFormat, decode
from fulda.store.transaction import InDoubt, Transaction, transact


class Tally(Document):
    value: int = 0


class LaterTally(Tally):
    FORMAT = 2


def clock():
    return 1000.0


def add(tx):
    tally = tx.load(Tally, "tally") or Tally()
    tx.save("tally", tally)
    tally.value += 1
    tx.post("chat:c", tally)
    return tally.value


def value(store):
    return Transaction(store, 0).peek(Tally, "tally").value


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    monkeypatch.setattr(transaction.time, "sleep", lambda seconds: None)


def test_a_save_takes_later_changes_and_a_post_does_not(store):
    tx = Transaction(store, 0)
    add(tx)
    assert tx.load(Tally, "tally") is tx.peek(Tally, "tally")
    tx.load(Tally, "tally").value = 9
    tx.commit()
    assert value(store) == 9
    assert [decode(Tally, post.data).value for post in store.posts()] == [1]


def test_a_deleted_document_is_gone_at_once(store):
    transact(store, clock, add)
    tx = Transaction(store, 0)
    tx.delete("tally")
    assert tx.load(Tally, "tally") is None
    tx.commit()
    assert store.get("tally") is None


def test_the_last_word_on_a_job_stands(store):
    tx = Transaction(store, 0)
    tx.schedule("chat:a", 5, Tally())
    tx.cancel("chat:a")
    tx.cancel("chat:b")
    tx.schedule("chat:b", 7, Tally())
    tx.commit()
    assert [(key, job.due) for key, job in store.jobs()] == [("chat:b", 7)]


def test_nothing_changed_writes_nothing(store):
    transact(store, clock, add)
    before = store.inventory()
    transact(store, clock, lambda tx: tx.save("tally", tx.load(Tally, "tally")), "look")
    assert store.inventory() == before
    assert not store.seen("look", clock())


@pytest.mark.parametrize(
    ("read", "written", "conflicts"),
    [("load", "other", True), ("peek", "other", False), ("peek", "tally", True)],
)
def test_what_a_concurrent_change_conflicts_with(store, read, written, conflicts):
    tx = Transaction(store, 0)
    getattr(tx, read)(Tally, "tally")
    transact(store, clock, add)
    tx.save(written, Tally(value=5))
    with suppress(Conflict):
        tx.commit()
    assert (Transaction(store, 0).peek(Tally, written) != Tally(value=5)) == conflicts


@pytest.mark.parametrize("how", ["unread", "save", "delete"])
def test_a_newer_format_is_never_overwritten(store, how):
    transact(store, clock, lambda tx: tx.save("tally", LaterTally()))
    before = store.get("tally")
    tx = Transaction(store, 0)
    if how != "unread":
        with pytest.raises(NewerFormat):
            tx.load(Tally, "tally")
    if how == "delete":
        tx.delete("tally")
    else:
        tx.save("tally", Tally())
    with pytest.raises(NewerFormat):
        tx.commit()
    assert store.get("tally") == before


def test_work_that_raises_writes_nothing(store):
    with pytest.raises(ZeroDivisionError):
        transact(store, clock, lambda tx: add(tx) / 0)
    assert store.get("tally") is None


def test_racing_commands_each_count_once(connect, monkeypatch):
    monkeypatch.undo()

    def command(store):
        results = []
        for number in range(20):
            with suppress(Repeated):
                results.append(transact(store, clock, add, f"command-{number}"))
            results.append(transact(store, clock, add))
        return results

    with ThreadPoolExecutor(3) as pool:
        results = [n for each in pool.map(command, [connect() for _ in range(3)]) for n in each]
    assert sorted(results) == list(range(1, 81))


def test_endless_conflict_gives_up(store):
    with pytest.raises(Conflict):
        transact(store, clock, lambda tx: (add(tx), transact(store, clock, add)))
    assert value(store) == transaction.MAX_RUNS


def lose_first(store, monkeypatch, *, written, meanwhile=lambda: None):
    real = store.commit

    def commit(commit, now):
        monkeypatch.setattr(store, "commit", real)
        if written:
            real(commit, now)
        meanwhile()
        raise Unavailable("lost")

    monkeypatch.setattr(store, "commit", commit)


@pytest.mark.parametrize("command", ["order", None])
@pytest.mark.parametrize("written", [True, False])
def test_a_lost_request_or_answer_is_applied_once(store, monkeypatch, command, written):
    lose_first(store, monkeypatch, written=written, meanwhile=lambda: transact(store, clock, add))
    assert transact(store, clock, add, command) == (1 if written else 2)
    assert value(store) == len(list(store.posts())) == 2


def test_a_lost_commit_does_not_take_credit_for_another_delivery(store, monkeypatch):
    lose_first(
        store, monkeypatch, written=False, meanwhile=lambda: transact(store, clock, add, "order")
    )
    with pytest.raises(Repeated):
        transact(store, clock, add, "order")
    assert value(store) == 1


def test_a_store_that_stays_away_leaves_the_commit_in_doubt(store):
    def commit(commit, now):
        raise Unavailable("gone")

    store.commit = commit
    with pytest.raises(InDoubt):
        transact(store, clock, add)

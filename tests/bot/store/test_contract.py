"""What both back ends promise."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from fulda.store.base import COMMAND_ID_SECONDS, Commit, Conflict, Inventory, Job, Post, Repeated

NOW = 1_800_000_000.25
CHAT = ["chat"]
EMPTY = Inventory({}, {}, [])


def write(store, **parts):
    store.commit(Commit(**parts), NOW)


def everything(**parts):
    return Commit(
        documents={"game": b"x"},
        jobs={"chat:j": Job(NOW, b"j")},
        posts=[Post("chat:c", b"p")],
        **parts,
    )


@pytest.mark.parametrize("data", [b"", bytes(range(256)), b"x" * 2_000_000], ids=len)
def test_a_document_comes_back_unchanged_on_another_connection(connect, data):
    write(connect(), documents={"Lübeck: '*' {a}": data})
    assert connect().get("Lübeck: '*' {a}").data == data


def test_a_revision_is_not_reused_after_a_delete(store):
    write(store, documents={"a": b"1"})
    first = store.get("a").revision
    write(store, documents={"a": None})
    assert store.get("a") is None
    write(store, expect={"a": 0}, documents={"a": b"1"})
    assert 0 < first != store.get("a").revision


def test_revisions_are_given_without_the_documents(store):
    write(store, documents={"a": b"1", "b": b"2", "gone": b"3"})
    write(store, documents={"gone": None})
    a, b = store.get("a").revision, store.get("b").revision
    assert store.revisions(["b", "gone", "a", "never"]) == [b, 0, a, 0]
    assert store.revisions([]) == []


def test_a_conflict_writes_nothing(store):
    with pytest.raises(Conflict):
        store.commit(everything(command="c", expect={"game": 0, "other": 7}), NOW)
    assert store.inventory() == EMPTY
    assert not store.seen("c", NOW)


def test_expecting_absence_fails_on_a_document(store):
    write(store, documents={"a": b"1"})
    with pytest.raises(Conflict):
        write(store, expect={"a": 0}, documents={"a": b"2"})
    assert store.get("a").data == b"1"


def test_a_job_without_a_platform_is_refused_whole(store):
    with pytest.raises(ValueError, match="platform"):
        write(store, documents={"a": b"1"}, jobs={"nowhere": Job(NOW, b"")})
    assert store.inventory() == EMPTY


def test_a_repeat_is_reported_before_a_conflict_until_its_id_expires(store):
    commit = everything(command="c", expect={"game": 0})
    store.commit(commit, NOW)
    with pytest.raises(Repeated):
        store.commit(commit, NOW + COMMAND_ID_SECONDS - 1)
    assert store.seen("c", NOW + COMMAND_ID_SECONDS - 1)
    assert not store.seen("c", NOW + COMMAND_ID_SECONDS)
    with pytest.raises(Conflict):
        store.commit(commit, NOW + COMMAND_ID_SECONDS)
    assert len(list(store.posts())) == 1


def test_a_resend_succeeds_and_changes_nothing(store):
    store.commit(everything(command="c", receipt="mine"), NOW)
    before = store.inventory()
    store.commit(everything(command="c", receipt="mine"), NOW)
    with pytest.raises(Repeated):
        store.commit(everything(command="c", receipt="theirs"), NOW)
    assert store.inventory() == before


def test_due_jobs_of_the_named_platforms_come_earliest_first(store):
    due = {"a:3": -1, "b:2": -2, "a:1": -3, "b:4": 0, "a:later": 0.001, "ab:other": -9}
    write(store, jobs={key: Job(NOW + delay, b"") for key, delay in due.items()})
    assert store.lease_jobs([], NOW, 60, 9) == store.lease_jobs(["a"], NOW, 60, 0) == []
    assert [job.key for job in store.lease_jobs(["a", "b"], NOW, 60, 2)] == ["a:1", "b:2"]
    assert [job.key for job in store.lease_jobs(["a", "b"], NOW, 60, 9)] == ["a:3", "b:4"]


@pytest.fixture(params=["job", "post"])
def entry(request, store):
    """One due job or post: how to lease, finish and delay it."""
    store.commit(everything(), NOW)
    lease = getattr(store, f"lease_{request.param}s")
    return (
        lambda now: lease(CHAT, now, 60, 9),
        getattr(store, f"finish_{request.param}"),
        getattr(store, f"delay_{request.param}"),
    )


def test_a_lapsed_lease_passes_to_another_and_its_old_holder_is_ignored(entry):
    lease, finish, delay = entry
    [old] = lease(NOW)
    assert lease(NOW + 59) == []
    [new] = lease(NOW + 60)
    assert (new.id, new.data, old.attempts, new.attempts) == (old.id, old.data, 1, 2)
    finish(old)
    delay(old, NOW + 9999)
    [last] = lease(NOW + 120)
    finish(last)
    assert lease(NOW + 99999) == []


def test_a_delay_holds_others_off_and_keeps_the_lease(entry):
    lease, finish, delay = entry
    [held] = lease(NOW)
    delay(held, NOW + 500)
    assert lease(NOW + 499) == []
    finish(held)
    assert lease(NOW + 500) == []


def test_a_job_replaced_while_leased_outlives_the_old_lease(store):
    write(store, jobs={"chat:j": Job(NOW, b"old")})
    [old] = store.lease_jobs(CHAT, NOW, 60, 9)
    write(store, jobs={"chat:j": Job(NOW + 5, b"new")})
    store.delay_job(old, NOW + 999)
    store.finish_job(old)
    [new] = store.lease_jobs(CHAT, NOW + 5, 60, 9)
    assert (new.data, new.attempts) == (b"new", 1)
    assert new.id != old.id
    assert list(store.jobs()) == [("chat:j", Job(NOW + 5, b"new"))]


def test_a_cancelled_job_is_not_revived_by_its_lease(store):
    write(store, jobs={"chat:j": Job(NOW, b"")})
    [lease] = store.lease_jobs(CHAT, NOW, 60, 9)
    write(store, jobs={"chat:j": None})
    store.delay_job(lease, NOW)
    assert store.lease_jobs(CHAT, NOW + 999, 60, 9) == []
    assert store.inventory() == EMPTY


def test_posts_keep_their_order_while_another_queue_is_stuck(store):
    write(store, posts=[Post("chat:1", b"stuck")])
    [stuck] = store.lease_posts(CHAT, NOW, 60, 9)
    posts = [Post("chat:10", b"%d" % n) for n in range(12)]
    write(store, posts=[Post("chat:1", b"behind"), *posts])
    assert [post for post in store.posts() if post.queue == "chat:10"] == posts
    for post in posts:
        [lease] = store.lease_posts(CHAT, NOW, 60, 9)
        assert (lease.key, lease.data, lease.attempts) == (*post, 1)
        store.finish_post(lease)
        store.finish_post(lease)
    store.finish_post(stuck)
    assert [lease.data for lease in store.lease_posts(CHAT, NOW, 60, 9)] == [b"behind"]


def test_a_counter_resets_a_window_after_its_first_use(store):
    assert [store.count("ann", NOW + t, 60) for t in (0, 30, 59, 60, 61)] == [1, 2, 3, 1, 2]
    assert store.count("bob", NOW + 61, 60) == 1


def test_a_prefix_is_not_a_pattern(store):
    write(store, documents=dict.fromkeys(["a*:1", "a%:1", "ab:1", "A*:1"], b""))
    assert list(store.keys("a*")) == ["a*:1"]
    assert list(store.keys("a%")) == ["a%:1"]
    assert len(list(store.keys())) == 4


def race(connect, work):
    stores = [connect() for _ in range(3)] * 2
    with ThreadPoolExecutor(len(stores)) as pool:
        return list(pool.map(work, stores))


def test_racing_writers_lose_no_update(connect):
    write(connect(), documents={"tally": b""})

    def add_ten(store):
        added = 0
        while added < 10:
            revision, data = store.get("tally")
            try:
                write(store, expect={"tally": revision}, documents={"tally": data + b"x"})
                added += 1
            except Conflict:
                continue

    race(connect, add_ten)
    assert connect().get("tally").data == b"x" * 60


def test_one_of_racing_deliveries_wins(connect):
    def deliver(store):
        try:
            store.commit(everything(command="c"), NOW)
        except Repeated:
            return False
        return True

    assert sum(race(connect, deliver)) == 1


def test_racing_workers_take_each_post_once_and_in_order(connect):
    write(connect(), posts=[Post(f"chat:{q}", bytes([n])) for n in range(10) for q in range(4)])
    sent = {f"chat:{q}": [] for q in range(4)}

    def work(store):
        while leases := store.lease_posts(CHAT, NOW, 60, 2):
            for lease in leases:
                sent[lease.key].append(lease.data[0])
                store.finish_post(lease)

    race(connect, work)
    assert list(sent.values()) == [list(range(10))] * 4


def test_a_durable_store_has_no_problems(store):
    assert store.problems() == []

"""A short fault run, and proof that its checks can fail."""

import pytest

from benchmarks.server import find_binary
from tests.standins import slack_emulator

from . import ledger
from .faults import Plan, fault_run
from .ledger import Ledger, Sheet

AIR = "Turn 1 of 3 · Air superiority"
MOVEMENT = "Turn 1 of 3 · Soviet movement"
FIRST, SECOND = f"{AIR}\n1 phase · `log 4:aa`", f"{MOVEMENT}\n1 phase · `log 9:bb`"
END = "Game over. A draw."


async def test_nothing_is_lost_or_repeated_under_kills_and_a_redis_restart():
    if reason := slack_emulator.missing() or (not find_binary() and "no redis-server"):
        pytest.skip(reason)
    plan = Plan(games=2, kills=2, restarts=1, seconds=600, pictures="no")
    tally, faults = await fault_run(plan)
    assert not faults
    assert (tally["finished"], tally["kills"], tally["redis_restarts"]) == (2, 2, 1)
    assert all(tally[name] for name in ("confirmed_sheets", "confirmed_standing", "repeated"))


@pytest.mark.parametrize(
    ("logged", "fault"),
    [
        (["air E1", "done"], None),
        (["air E1", "done", "jam E2"], None),
        (["air E1"], "lost"),
        (["air E9", "done"], "lost"),
        (["air E1", "done", "jam E2", "jam E2"], "more than once"),
    ],
)
def test_a_lost_or_repeated_sheet_is_found(logged, fault):
    book = Ledger([Sheet(0, ["air E1"]), Sheet(1, ["done"]), Sheet(2, [])])
    found = list(book.order_faults(logged))
    assert [fault in each for each in found] == [True] * bool(fault)


@pytest.mark.parametrize(
    ("posts", "sound"),
    [
        ([FIRST, SECOND, END], True),
        ([FIRST, FIRST, SECOND, END], False),
        ([SECOND, FIRST, END], False),
        ([SECOND, END], False),
        ([FIRST, SECOND], False),
    ],
)
def test_a_missing_repeated_or_misplaced_post_is_found(posts, sound):
    assert (not list(ledger.post_faults([AIR, MOVEMENT], posts))) == sound

"""Proof that the fault run's checks can fail. `.ci/run` has a short run."""

import io

import pytest
from PIL import Image

from fulda.bot.runtime.delivery import LEFT_OUT

from . import ledger
from .boards import times_done
from .ledger import Ledger, Sheet

AIR = "Turn 1 of 3 · Air superiority"
MOVEMENT = "Turn 1 of 3 · Soviet movement"
FIRST, SECOND = f"{AIR}\n1 phase · `log 4:aa`", f"{MOVEMENT}\n1 phase · `log 9:bb`"
END = "Game over. A draw."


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


@pytest.mark.parametrize(
    ("answers", "logged", "fault"),
    [
        (["ran", "repeated"], ["done"], None),
        (["stale"], [], None),
        ([], ["done"], None),
        (["ran"], [], "lost"),
        (["repeated"], [], "lost"),
        (["ran", "ran"], ["done"], "more than once"),
        (["ran"], ["done", "done"], "more than once"),
    ],
)
def test_a_lost_or_repeated_sheet_from_the_board_is_found(answers, logged, fault):
    found = Ledger([Sheet(0, [None] * times_done(answers, "ran"))]).order_faults(logged)
    assert [fault in each for each in found] == [True] * bool(fault)


def test_a_missing_or_broken_picture_is_found():
    Image.effect_noise((64, 64), 50).save(file := io.BytesIO(), "PNG")
    whole = file.getvalue()
    assert not list(ledger.picture_faults([whole, whole], [FIRST, SECOND, END]))
    assert list(ledger.picture_faults([whole], [FIRST, SECOND, END]))
    assert list(ledger.picture_faults([whole, whole[:999]], [FIRST, SECOND, END]))
    assert list(ledger.picture_faults([whole, whole], [FIRST, SECOND, END + LEFT_OUT]))

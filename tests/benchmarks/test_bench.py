"""The benchmark measures what it says. No test here depends on how long anything takes."""

import asyncio
import json

import pytest

from benchmarks import (
    archive,
    history,
    marches,
    memory,
    open_boards,
    orders,
    page,
    pictures,
    rush,
    touches,
    workers,
)
from benchmarks.__main__ import bench
from benchmarks.figure import CannotMeasure, Figure, medians
from benchmarks.rig import rigged
from benchmarks.server import find_binary
from fulda.cli.failure import Failure

SMALL = "fulda-gap"
needs_redis = pytest.mark.skipif(not find_binary(), reason="redis-server is not installed")


@pytest.mark.parametrize(
    ("limits", "met"),
    [
        ({}, None),
        ({"limit": 30}, True),
        ({"limit": 29}, False),
        ({"ratio_limit": 3}, True),
        ({"limit": 30, "ratio_limit": 2.9}, False),
    ],
)
def test_a_figure_meets_all_of_its_targets_or_says_missed(limits, met):
    figure = Figure("a move", 30, "ms", 10, "nothing", **limits)
    assert figure.met is met
    assert str(figure).startswith("MISSED") == (met is False)
    assert "30 ms, 3.00 times nothing (10 ms)" in str(figure)


async def test_trials_take_turns_and_the_first_round_is_not_counted():
    times = iter([900, 800, 1, 10, 3, 30, 2, 20])

    async def trial():
        return next(times)

    assert await medians([trial, trial], rounds=3) == [2, 20]


@needs_redis
async def test_each_trial_stores_its_moves_afresh():
    async with rigged() as rig:
        sitting, lines = await orders.ready(rig, SMALL, 3)
        trial = sitting.trial(orders.command_for(lines))
        before = set(marches.movers(sitting.match.game))
        for _ in range(2):
            await trial()
            moved = before - set(marches.movers(sitting.match.game))
            assert moved == {line.split()[1] for line in lines}
            assert len(moved) == 3
        with pytest.raises(CannotMeasure, match="was refused"):
            await sitting.trial(orders.command_for(lines))()


@needs_redis
def test_the_command_prints_json_and_leaves_the_hosts_redis_alone(
    capsys, monkeypatch, redis_server
):
    monkeypatch.setenv("REDIS_URL", redis_server.url)
    bench([SMALL], only="Sheets", as_json=True)
    figure, in_floors = json.loads(capsys.readouterr().out)
    assert figure["name"].startswith("fulda-gap: a sheet of")
    assert (in_floors["against"], in_floors["ratio_limit"]) == ("the floor", 3)
    assert figure["ratio"] == pytest.approx(figure["value"] / figure["baseline"], abs=0.01)
    assert redis_server.client.dbsize() == 0


def test_a_trial_is_timed_as_a_sandbox_and_a_move(capsys):
    bench([SMALL], only="trials", as_json=True)
    names = [figure["name"] for figure in json.loads(capsys.readouterr().out)]
    assert names == ["fulda-gap: a sandbox", "fulda-gap: one move on it"]


def test_an_unknown_part_is_named():
    said = r"No part is called sheet\. Choose from picture, dispatches, sheets"
    with pytest.raises(Failure, match=said):
        bench([SMALL], only="sheet")


@needs_redis
@pytest.mark.long
@pytest.mark.parametrize(
    ("measure", "units"),
    [
        (lambda: pictures.picture(SMALL, rounds=1), ["ms", "kB", "ms", "ms", "ms"]),
        (lambda: pictures.dispatches(SMALL, count=1), ["ms", "kB"] * 2),
        (lambda: history.whole_game(SMALL, rounds=1), ["ms", "kB"]),
        (lambda: archive.many_games(30, SMALL, rounds=1), ["ms", "ms"]),
        (lambda: rush.rush([SMALL], games=3), ["ms", "ms", "replies", "replies"]),
        (lambda: workers.second_worker([SMALL], games=2), ["commands a second"]),
        (lambda: touches.touches(SMALL), ["ms"] * 15),
        (lambda: page.page(SMALL), (["ms", "ms", "kB"] + ["ms", "frames a second"] * 4) * 2),
        (lambda: memory.peak([SMALL]), ["MB"]),
    ],
    ids=[
        "picture",
        "dispatches",
        "history",
        "archive",
        "rush",
        "workers",
        "touches",
        "page",
        "memory",
    ],
)
def test_each_part_runs(measure, units):
    figures = asyncio.run(measure())
    assert [figure.unit for figure in figures] == units
    assert figures[0].value > 0


@needs_redis
async def test_open_boards_are_touched_and_follow_what_chat_does(monkeypatch):
    monkeypatch.setattr(open_boards, "SHARE_SECONDS", 0.3)
    monkeypatch.setattr(open_boards, "TOUCH_SECONDS", 0.1)
    monkeypatch.setattr(open_boards, "RATE", 20)
    figures = await open_boards.chat_beside_boards([SMALL], boards=2)
    assert [figure.value > 0 for figure in figures] == [True] * 5

"""The walk leaves no command or route out. No test here depends on how long anything takes."""

import re
from types import SimpleNamespace

import pytest
from aiohttp import web

from benchmarks.walk import asking, cold, events, parts, routes, samples, stages
from fulda.bot.commands import table
from fulda.bot.runtime import dispatcher  # noqa: F401  Fills the table.
from fulda.web.api.table import ACTS, LOOKS, TRIALS
from fulda.web.app import add_board

LINES = [
    *(*samples.TURN, *samples.GAME, *samples.LOBBY),
    *(*samples.SERVER, *samples.SIGN_UP, *samples.EVENT),
]
ROUTES = [*routes.TURN, *routes.GAME]


def test_every_command_has_a_sample_or_a_reason():
    sampled = {table.named(samples.spoken(line.text)[1])[0].info.name for line in LINES}
    assert set(table.COMMANDS) - sampled == set(samples.LEFT_OUT)


def test_every_route_of_the_api_has_a_sample():
    api = [route for route in ROUTES if route.path.startswith("api/")]
    tried = {route.path[4:] for route in api if "sandbox" in route.body}
    assert {route.path[4:] for route in api} == {*LOOKS, *ACTS}
    assert tried >= set(TRIALS)


def test_every_other_route_of_the_board_has_a_sample_or_a_reason():
    app = web.Application()
    add_board(app, SimpleNamespace(store=None, clock=None))
    blanks = {"digest": "d", "tile": "0/ew/20/1/1", "counters": "60/x"}
    paths = [
        path if path.startswith("/") else f"/board/g/{path}".rstrip("/")
        for path in (route.path.format_map(blanks) for route in ROUTES)
    ]
    unasked = [
        resource.canonical
        for resource in app.router.resources()
        if not any(re.fullmatch(resource.get_info()["pattern"], path) for path in paths)
    ]
    assert unasked == [f"/board/{{game}}/{name}" for name in routes.LEFT_OUT]


def test_each_sample_is_given_once_at_its_worst_and_the_worst_first():
    figures = parts.worst_first(
        cold.Timing(*each)
        for each in [
            ("`map`", "a small game", 300, 50, 10),
            ("`status`", "a small game", 250, 50, 4),
            ("`map`", "a large game", 400, 100, 10),
        ]
    )
    assert [(each.name, each.ratio, each.met) for each in figures] == [
        ("`map` in a small game", 6, True),
        ("`status` in a small game", 5, False),
    ]


@pytest.mark.long
async def test_no_sample_is_refused(redis_server, tmp_path, monkeypatch):
    monkeypatch.setattr(stages, "CACHE", tmp_path)
    first, _, last = await stages.positions("fulda-gap", 1)
    rounds = [*parts.game_rounds([last]), *parts.server_rounds(first, await events.swiss(8))]
    unasked = []
    for stage, asked in rounds:
        for sample in asked:
            ways = list(asking.variants(sample, stage))
            unasked += [] if ways else [sample]
            for _, narrowed in ways[:1]:
                assert await asking.ask(redis_server, narrowed, sample, drawn=False) > (0, 0)
    assert all(re.search("{front}|{option}", repr(sample)) for sample in unasked)


@pytest.mark.long
async def test_a_sample_is_timed_in_a_fork_on_a_kept_position(redis_server, tmp_path, monkeypatch):
    monkeypatch.setattr(stages, "CACHE", tmp_path)
    positions = await stages.positions("fulda-gap", 1)
    monkeypatch.delattr(stages, "_played")
    assert await stages.positions("fulda-gap", 1) == positions
    twice = [samples.Line("resign yes")] * 2
    timings = cold.timed("fulda-gap", [(positions[0], twice)])
    assert [each.label for each in timings] == ["`resign yes`"] * 2
    assert all(each.stage == "fulda-gap, Turn 1, east" for each in timings)

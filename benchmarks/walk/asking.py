"""Asks one sample on one stage, through chat or over HTTP, and gives the CPU time it took."""

import json
import re
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple

import aiohttp

from fulda.bot.chat.messages import Reply
from fulda.engine.core.board import Hex
from fulda.engine.core.game import Game
from fulda.engine.core.sides import Side
from fulda.engine.core.title import Advice, Course, Level
from fulda.play import looking
from fulda.play.gate import Ticket
from fulda.play.staff import Staff
from fulda.web.api.table import ACTS

from ..figure import CannotMeasure
from ..rig import Rig, Sitting
from ..server import RedisServer
from ..touches import serving
from .routes import Route
from .samples import Line, spoken
from .stages import Stage

Sample = Line | Route
_BLANK = re.compile(r"\{(\w+)\}")
_NAMED = ("layer", "board_layer", "chart", "objectives")
"""The blanks whose values are different pieces of work, and so are reported apart."""


class Cost(NamedTuple):
    """Milliseconds of this process's CPU, which leaves out Redis's own."""

    answer: float
    pictures: float = 0


def variants(sample: Sample, stage: Stage) -> Iterator[tuple[str, Stage]]:
    """A label for each way to fill the sample's blanks, and the stage with just those values."""
    names = sorted(set(_BLANK.findall(repr(sample))) - {"token"})
    for values in product(*(stage.blanks[name] for name in names)):
        chosen = dict(zip(names, values, strict=True))
        narrowed = stage.blanks | {name: [value] for name, value in chosen.items()}
        yield _label(sample, chosen), replace(stage, blanks=narrowed)


def _label(sample: Sample, chosen: dict[str, str]) -> str:
    def shown(text: str) -> str:
        words = spoken(text)[1].partition("\n")[0]
        return _BLANK.sub(lambda m: chosen[m[1]] if m[1] in _NAMED else m[1].upper(), words).strip()

    if isinstance(sample, Line):
        notes = [] if sample.drawn else ["with no picture"]
        notes += ["by the rival"] if spoken(sample.text)[0] == "rival" else []
        notes += ["and its jobs"] if sample.jobs else []
        text = f"`{shown(sample.text)}`"
    else:
        body = sample.body or {}
        notes = ["in a sandbox"] if "sandbox" in body else []
        text = f"the board's `{shown(sample.path + ' ' + body.get('name', '')) or 'page'}`"
    return " ".join([text, *notes, *(f"after `{shown(line)}`" for line in sample.after[-1:])])


class _Briefed(Staff):
    """Has its sheet ready, so that `suggest` costs all but the thinking."""

    def __init__(self, stage: Stage) -> None:
        super().__init__()
        self._lines = "".join(stage.blanks.get("sheet", ())).split("\n")

    def courses(
        self, game: Game, side: Side, level: Level, objective: Sequence[Hex] = (), most: int = 1
    ) -> list[Course]:
        return [Course(Advice("The staff's plan.", self._lines))]


async def ask(server: RedisServer, stage: Stage, sample: Sample, drawn: bool = True) -> Cost:
    rig = Rig(server, _Briefed(stage))
    try:
        stage.set_up(rig)
        async with serving(rig):
            await _say(rig, stage, "guest: me settings")  # Starts a thread and a connection.
            for line in sample.after:
                await _say(rig, stage, line)
            if isinstance(sample, Route):
                return Cost(await _request(rig, stage, sample))
            began = time.process_time()
            reply = await _say(rig, stage, sample.text)
            if sample.jobs:
                await rig.worker.drain()
            answered = finished = time.process_time()
            if drawn and sample.drawn and reply.message.pictures:
                await rig.dispatcher.draw(reply.message)
                finished = time.process_time()
            return Cost(1000 * (answered - began), 1000 * (finished - answered))
    finally:
        await rig.dispatcher.close()
        rig.store.close()


def _filled(text: str, stage: Stage) -> str:
    return _BLANK.sub(lambda blank: stage.blanks[blank[1]][0], text)


async def _say(rig: Rig, stage: Stage, line: str) -> Reply:
    who, text = spoken(line)
    return await rig.ask(stage.channel, stage.people[who], _filled(text, stage), who == "judge")


async def _request(rig: Rig, stage: Stage, route: Route) -> float:
    """The client's share is counted too."""
    sitting = Sitting(rig, stage.channel)
    link = (await _say(rig, stage, "board")).message.link
    assert link
    page, _, token = link.url.partition("#")
    origin, blanks = page.partition("/board/")[0], stage.blanks | {"token": [token]}
    body = json.loads(
        _BLANK.sub(lambda m: json.dumps(blanks[m[1]][0])[1:-1], json.dumps(route.body))
    )
    if route.path.removeprefix("api/") in ACTS:
        ticket = Ticket(rig.name, sitting.match.record.id, stage.people["player"])
        status = await rig.dispatcher.gate.look(ticket, looking.status)
        body |= {"id": "sample", "stamp": status.stamp}
    path = _filled(route.path, stage)
    address = origin + path if path.startswith("/") else f"{page}/{path}".rstrip("/")
    jar = aiohttp.CookieJar(unsafe=True)
    async with aiohttp.ClientSession(headers={"Origin": origin}, cookie_jar=jar) as client:
        await client.post(f"{page}/session", json={"token": token})
        began = time.process_time()
        response = await client.request("GET" if body is None else "POST", address, json=body)
        answer = await response.read()
        taken = 1000 * (time.process_time() - began)
    if response.status != 200:
        raise CannotMeasure(f"`{route.path}` was refused: {answer[:300].decode()}")
    return taken

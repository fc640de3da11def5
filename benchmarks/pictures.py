"""What a warm picture costs: its ground has been drawn before, and its position never."""

import time
from collections.abc import Awaitable, Sequence
from functools import partial
from statistics import median
from typing import NamedTuple

from fulda import render
from fulda.bot.chat.messages import Drawn, Message
from fulda.bot.runtime.worker import Worker
from fulda.engine.core.sides import Side
from fulda.render.map import front
from fulda.render.specs import ChangesSpec, MapSpec

from . import floor, marches, orders
from .figure import Figure
from .rig import Sitting, rigged


class _Cost(NamedTuple):
    wall: float
    cpu: float
    """The worker's, without Redis's or any wait for the disk."""
    kilobytes: float


async def _drawn(sitting: Sitting, side: Side, text: str) -> Drawn:
    return await sitting.rig.dispatcher.draw((await sitting.say(text, side)).message)


async def _timed(work: Awaitable[Drawn]) -> _Cost:
    began, spent = time.perf_counter(), time.process_time()
    size = sum(len(picture.data) for picture in (await work).pictures) / 1000
    return _Cost(1000 * (time.perf_counter() - began), 1000 * (time.process_time() - spent), size)


def _look_at(line: str) -> str:
    return f"map {line.split()[-1]}"


async def _warm(sitting: Sitting, lines: Sequence[str]) -> None:
    """Draws the places that the replies will show, but with the position before any move."""
    game = sitting.match.game
    start = {"view": game.view(game.waiting), "marks": []}
    for text in (each for line in lines for each in (orders.command_for([line]), _look_at(line))):
        specs = (await sitting.say(text, sitting.waiting)).message.pictures
        for spec in (spec for spec in specs if isinstance(spec, MapSpec)):
            render.draw(spec.model_copy(update=start), lambda _: game.board)


async def picture(scenario: str = orders.REFERENCE, rounds: int = 20) -> list[Figure]:
    """A phase is played a move at a time. After every other, the picture is asked for by `map`."""
    ordered, mapped, floors = list[_Cost](), list[_Cost](), list[float]()
    async with rigged() as rig:
        twin, lines = await orders.ready(rig, scenario, 2 * rounds)
        sitting = await rig.sit_down(scenario)
        sitting.plant(twin.match.game)
        await sitting.say("status", sitting.waiting)
        await _warm(twin, lines)
        for line in lines:
            await rig.worker.drain()
            order = orders.command_for([line])
            if marches.is_move(line) and len(ordered) == len(mapped):
                ordered.append(await _timed(_drawn(sitting, sitting.waiting, order)))
                floors.append(floor.milliseconds(floor.picture()))
                continue
            await sitting.say(order, sitting.waiting)
            if marches.is_move(line):
                mapped.append(await _timed(_drawn(sitting, sitting.waiting, _look_at(line))))
    order_cost, map_cost = (_Cost(*map(median, zip(*c, strict=True))) for c in (ordered, mapped))
    timing = partial(Figure, unit="ms", baseline=median(floors), against=floor.NAME)
    name = f"{scenario}: an order, stored, and its picture"
    return [
        timing(name, order_cost.wall, ratio_limit=1.25),
        Figure(f"{scenario}: that picture", order_cost.kilobytes, "kB", limit=400),
        timing(f"{scenario}: `map HEX`", map_cost.wall, ratio_limit=1),
        timing(f"{name}, in CPU time", order_cost.cpu, ratio_limit=1.25),
        timing(f"{scenario}: `map HEX`, in CPU time", map_cost.cpu, ratio_limit=1),
    ]


async def dispatches(scenario: str, count: int = 6) -> list[Figure]:
    """The first pages of a game between staffs, each timed at its second drawing."""
    posted: list[render.Spec] = []

    async def note(message: Message) -> Drawn:
        posted.extend(message.pictures)
        return Drawn(message)

    async with rigged() as rig:
        worker = Worker(rig.store, rig.dispatcher.platforms, note, rig.dispatcher.run_job)
        sitting = await rig.sit_down(scenario)
        pages: list[render.Spec] = []
        while len(pages) < count and sitting.match.running:
            side = sitting.waiting
            for text in ("suggest", "run"):
                await sitting.say(text, side)
            await worker.drain()
            pages = [spec for spec in posted if isinstance(spec, ChangesSpec)]
        figures = []
        for name, specs in (("a dispatch's page", pages[:count]), ("the opening map", posted[:1])):
            costs, encodings = [], []
            for spec in specs:
                message = Message(text="", pictures=[spec])
                drawn = await rig.dispatcher.draw_post(message)
                front._outline.cache_clear()  # They belong to the position.
                costs.append(await _timed(rig.dispatcher.draw_post(message)))
                encodings.append(sum(floor.milliseconds(each.data) for each in drawn.pictures))
            cpu, own = median(cost.cpu for cost in costs), "Pillow's quantizing and writing of it"
            figures += [
                Figure(f"{scenario}: {name}, in CPU time", cpu, "ms", median(encodings), own),
                Figure(f"{scenario}: {name}, at most", max(c.kilobytes for c in costs), "kB"),
            ]
    return figures

"""Many games on one worker, with commands arriving steadily while the computer thinks."""

import asyncio
import random
import statistics
import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from fulda.bot.chat.messages import Drawn
from fulda.bot.platforms import answering
from fulda.engine import registry
from fulda.engine.core.sides import Side
from fulda.play.staff import ChildStaff

from . import marches, orders
from .figure import Figure
from .rig import Rig, Sitting, rigged

RATE = 10
_MOVES = 10
_QUIET_COMMANDS = 30


class Answer(NamedTuple):
    acknowledged: float
    """Seconds from the command's arrival until an adapter could take it up."""
    answered: float
    """Until its picture could be sent too."""
    drawn: bool
    apart: bool
    """Its text went first."""


@dataclass
class Player:
    sitting: Sitting
    side: Side
    moves: list[str]

    def command(self, chance: random.Random) -> str:
        """Half are moves, and the rest looks at the game. Every reply has a map."""
        line, kind = chance.choice(self.moves), chance.random()
        if kind < 0.5:
            return orders.command_for([line])
        return "status" if kind < 0.75 else f"map {line.split()[-1]}"

    async def send(self, text: str, due: float) -> Answer:
        await asyncio.sleep(due - time.perf_counter())
        taken_up = time.perf_counter()
        reply, sent = await self.sitting.say(text, self.side), list[Drawn]()

        async def send(drawn: Drawn) -> None:
            sent.append(drawn)

        await answering.answer(self.sitting.rig.dispatcher, reply.message, send, send, "")
        drawn = len(sent[-1].pictures) >= len(reply.message.pictures)
        return Answer(taken_up - due, time.perf_counter() - due, drawn, len(sent) > 1)

    async def look_around(self) -> None:
        """Draws the terrain that the commands will show, as on a worker that has been running."""
        for text in ("status", *(f"map {line.split()[-1]}" for line in self.moves)):
            await self.send(text, time.perf_counter())


async def seat(rig: Rig, scenarios: Sequence[str], games: int, warm: bool = True) -> list[Player]:
    players = []
    for index, scenario in enumerate(scenarios):
        game = marches.busiest(scenario)
        side, sheet = game.waiting, marches.moves(game, orders.LONG_SHEET)
        assert side
        moves = marches.singles(game, sheet, _MOVES)
        for _ in range(index, max(games, len(scenarios)), len(scenarios)):
            sitting = await rig.sit_down(scenario)
            sitting.plant(game)
            players.append(Player(sitting, side, moves))
        if warm:
            await players[-1].look_around()
    return players


async def _keep_thinking(rig: Rig, scenario: str) -> None:
    """One game after another between the computer and a player who leaves it to the staff."""
    while True:
        sitting = await rig.sit_down(scenario, computer="east")
        while (match := sitting.match).running:
            if match.record.waiting == "west" and not match.record.auto:
                await sitting.say("auto", "west")
            await asyncio.sleep(0.2)


def slowest_twentieth(answers: Sequence[Answer]) -> float:
    times = [1000 * answer.answered for answer in answers]
    return statistics.quantiles(times, n=20, method="inclusive")[-1]


def one_of_each_title(among: Sequence[str]) -> list[str]:
    firsts = {registry.outlines()[scenario].title: scenario for scenario in reversed(among)}
    return [scenario for scenario in among if scenario in firsts.values()]


async def rush(among: Sequence[str], games: int = 200) -> list[Figure]:
    """Each game sends one command. They are shared among each title's first scenario."""
    scenarios = one_of_each_title(among)
    chance, quiet = random.Random(1), min(games, _QUIET_COMMANDS)
    async with rigged(ChildStaff()) as rig:
        players = await seat(rig, scenarios, games + quiet)
        await rig.worker.drain()
        chance.shuffle(players)
        alone = [await p.send(p.command(chance), time.perf_counter()) for p in players[:quiet]]
        async with rig.serving(), asyncio.TaskGroup() as group:
            thinking = group.create_task(_keep_thinking(rig, scenarios[0]))
            began = time.perf_counter() + 1
            sending = [
                player.send(player.command(chance), began + number / RATE)
                for number, player in enumerate(players[quiet:])
            ]
            together = await asyncio.gather(*sending)
            thinking.cancel()
    load = f"{games} games, {RATE} commands a second"
    late = 1000 * max(answer.acknowledged for answer in together)
    slow, usual = slowest_twentieth(together), slowest_twentieth(alone)
    bare = sum(not answer.drawn for answer in together)
    apart = sum(answer.apart for answer in together)
    return [
        Figure(f"{load}: the slowest acknowledgement", late, "ms", limit=1000),
        Figure(f"{load}: 95% answered in", slow, "ms", usual, "one at a time", limit=1000),
        Figure(f"{load}: sent without their pictures", bare, "replies", limit=0),
        Figure(f"{load}: sent ahead of their pictures", apart, "replies"),
    ]

"""Many games on one worker, with commands arriving steadily while the computer thinks."""

import asyncio
import random
import statistics
import time
from collections.abc import Sequence
from dataclasses import dataclass

from fulda.bot.staff import ChildStaff
from fulda.engine import registry
from fulda.engine.core.sides import Side

from . import marches, orders
from .figure import Figure
from .rig import Rig, Sitting, rigged

RATE = 10
_MOVES = 30
_QUIET_COMMANDS = 30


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

    async def send(self, text: str, due: float) -> tuple[float, float]:
        """Seconds from `due` until an adapter could acknowledge it, and until it is answered."""
        await asyncio.sleep(due - time.perf_counter())
        taken_up = time.perf_counter()
        reply = await self.sitting.say(text, self.side)
        await self.sitting.rig.desk.draw(reply.message)
        return taken_up - due, time.perf_counter() - due


async def _seat(rig: Rig, scenarios: Sequence[str], games: int) -> list[Player]:
    players = []
    for index, scenario in enumerate(scenarios):
        game = marches.busiest(scenario)
        side, sheet = game.waiting, marches.moves(game, orders.LONG_SHEET)
        assert side
        spread = sheet[:: max(1, len(sheet) // _MOVES)]
        moves = [line for line in spread if marches.legal(game, [line])]
        for _ in range(index, games, len(scenarios)):
            sitting = await rig.sit_down(scenario)
            sitting.plant(game)
            players.append(Player(sitting, side, moves))
    return players


async def _keep_thinking(rig: Rig, scenario: str) -> None:
    """One game after another between the computer and a player who leaves it to the staff."""
    while True:
        sitting = await rig.sit_down(scenario, computer="east")
        while (match := sitting.match).running:
            if match.record.waiting == "west" and not match.record.auto:
                await sitting.say("auto", "west")
            await asyncio.sleep(0.2)


def _slowest_twentieth(times: Sequence[float]) -> float:
    return statistics.quantiles(times, n=20, method="inclusive")[-1]


async def rush(among: Sequence[str], games: int = 200) -> list[Figure]:
    """Each game sends one command. They are shared among each title's first scenario."""
    firsts = {registry.outlines()[scenario].title: scenario for scenario in reversed(among)}
    scenarios = [scenario for scenario in among if scenario in firsts.values()]
    chance, quiet = random.Random(1), min(games, _QUIET_COMMANDS)
    async with rigged(ChildStaff()) as rig:
        players = await _seat(rig, scenarios, games + quiet)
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
    late, slow = zip(*together, strict=True)
    usual = [answered for _, answered in alone]
    load, one = f"{games} games, {RATE} commands a second", "one at a time"
    answered, unhurried = _slowest_twentieth(slow), _slowest_twentieth(usual)
    return [
        Figure(f"{load}: the slowest acknowledgement", 1000 * max(late), "ms", limit=1000),
        Figure(f"{load}: 95% answered in", 1000 * answered, "ms", 1000 * unhurried, one, 2000),
    ]

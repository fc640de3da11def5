"""What other games in the store cost a command, and a worker with nothing to do."""

import time

from fulda.play import directory
from fulda.play.durations import DAY
from fulda.play.games.match import Match
from fulda.play.games.record import game_key
from fulda.play.people import Channel
from fulda.store.transaction import Transaction

from . import orders
from .figure import Figure, Trial, medians
from .rig import WORKSPACE, Rig, rigged

FEW = 10
_FILLER = "fulda-gap"
_BATCH = 200
_POLLS = 20


async def _fill(rig: Rig, games: int) -> None:
    """Copies of a running game, each with its channel and its deadline."""
    model = (await rig.sit_down(_FILLER)).match.record
    for start in range(1, games, _BATCH):
        tx = Transaction(rig.store, time.time())
        for number in range(start, min(games, start + _BATCH)):
            channel = Channel(workspace=WORKSPACE, id=f"copy-{number}")
            record = model.model_copy(update={"id": f"{number:010x}", "channel": channel})
            tx.save(game_key(record.id), record)
            tx.save(directory.room_key(channel), directory.Room(game=record.id))
            Match(tx, record).schedule("clock", tx.now + DAY)
        tx.commit()


def _idling(rig: Rig) -> Trial:
    async def polls() -> float:
        began = time.perf_counter()
        for _ in range(_POLLS):
            await rig.worker.tick()
        return 1000 * (time.perf_counter() - began) / _POLLS

    return polls


async def many_games(
    games: int = 10_000, scenario: str = orders.REFERENCE, rounds: int = 30
) -> list[Figure]:
    async with rigged() as large, rigged() as small:
        moves = []
        for rig, size in ((large, games), (small, FEW)):
            await _fill(rig, size - 1)
            sitting, lines = await orders.ready(rig, scenario, 1)
            moves.append(sitting.trial(orders.command_for(lines)))
        crowded, alone = await medians(moves, rounds)
        busy, bare = await medians([_idling(large), _idling(small)], rounds)
    stored, few = f"with {games:,} games stored", f"with {FEW}"
    return [
        Figure(f"a move {stored}", crowded, "ms", alone, few, ratio_limit=1.2),
        Figure(f"an idle worker's poll {stored}", busy, "ms", bare, few, ratio_limit=1.2),
    ]

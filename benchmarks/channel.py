"""How much a game's channel is sent in each game turn, pings included."""

import re
import tempfile
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from pathlib import Path
from typing import Literal

from fulda.bot.chat.messages import Drawn, Message
from fulda.bot.platforms.spans import bare
from fulda.bot.platforms.terminal.table import Table
from fulda.engine.core import staff
from fulda.engine.core.title import Level
from fulda.play.games import seating
from fulda.play.games.match import Match
from fulda.play.people import Channel
from fulda.store.sqlite import SqliteStore
from fulda.store.transaction import Transaction

from .figure import CannotMeasure, Figure

Way = Literal["auto", "sheets"]
"""The staff plays each sitting, or its player sends a sheet for each question."""

LIMITS = {
    "brezhnev": (5, 8),
    "pincher": (5, 8),
    "sandown": (5, 8),
    "tww-germany": (10, 16),
    "tww-south": (10, 16),
    "tww-arctic": (10, 16),
    "tww-gulf": (10, 16),
    "doomsday-northag": (10, 12),
    "doomsday-fulda": (10, 12),
    "doomsday-bavaria": (10, 12),
}
"""Posts and pictures in a game turn."""
TURNS = 3
_SECONDS_A_SHEET = 600


class Watched(Table):
    """Two people at a table of which every public post is kept."""

    def __init__(self, store: SqliteStore, seed: int, folder: Path | None = None) -> None:
        self.now, self.store = 1.8e9, store
        super().__init__(store, folder, seed, lambda: self.now)
        self.posts: list[Drawn] = []
        self.room: Channel | None = None

    async def post(self, channel: Channel, drawn: Drawn, nonce: str) -> None:
        self.room = channel
        self.posts.append(drawn)

    async def _draw(self, message: Message) -> Drawn:
        return Drawn(message) if message.asker else await super()._draw(message)

    @property
    def match(self) -> Match:
        match = self.room and seating.game_in(Transaction(self.store, self.now), self.room)
        assert match
        return match

    async def say(self, line: str) -> None:
        self.now += _SECONDS_A_SHEET
        if not (outcome := await self.enter(line)).ok:
            raise CannotMeasure(f"`{line[:40]}` was refused: {outcome.messages[0].text[:300]}")

    async def play(self, way: Way, turns: int, level: Level = "easy") -> None:
        while (side := (match := self.match).record.waiting) and match.record.turn <= turns:
            player = "ann" if side == "east" else "bob"
            if way == "auto":
                await self.say(f"@{player} auto {level}")
            else:
                lines = staff.suggest(match.game, side, level=level).lines
                await self.say(f"@{player} draft clear")
                await self.say(f"@{player} orders " + "\\n".join(lines))


@asynccontextmanager
async def watched(scenario: str, seed: int = 1, drawn: bool = False) -> AsyncIterator[Watched]:
    """With the standing orders that a new game has."""
    with tempfile.TemporaryDirectory() as name, closing(SqliteStore(Path(name, "db"))) as store:
        table = Watched(store, seed, Path(name) if drawn else None)
        try:
            for line in (f"@ann new {scenario}", "join east", "@bob join west"):
                await table.say(line)
            yield table
        finally:
            await table.close()


def by_turn(posts: list[Drawn]) -> tuple[Counter[int], Counter[int]]:
    """Posts and pictures. A post belongs to the first turn that it names, or else to the last's."""
    sent, pictures, turn = Counter[int](), Counter[int](), 0
    for post in posts:
        if named := re.search(r"(?<!Before )Turn (\d+)", bare(post.message.text).split("\n")[0]):
            turn = int(named[1])
        sent[turn] += 1
        pictures[turn] += len(post.message.pictures)
    return sent, pictures


async def traffic(scenario: str, way: Way, seed: int = 1) -> list[Figure]:
    async with watched(scenario, seed) as table:
        await table.play(way, TURNS)
    counts = zip(("posts", "pictures"), by_turn(table.posts), LIMITS[scenario], strict=True)
    return [
        Figure(
            f"{scenario}, by {way}: the busiest of the first {TURNS} turns",
            max(count[turn] for turn in range(1, TURNS + 1)),
            unit,
            limit=limit,
        )
        for unit, count, limit in counts
    ]

import random
import sqlite3
from contextlib import closing

import pytest

from tests.web.host import hosted


@pytest.fixture
def chances(request):
    """So many seeded sources of chance, or `--fuzz` times as many. `-l` shows a failure's input."""

    def chances(count):
        for seed in range(count * request.config.getoption("--fuzz")):
            yield random.Random(f"{request.node.name} {seed}")

    return chances


class Moving:
    """A table and its board at the first movement phase, to be put back after each example."""

    def __init__(self, host, store, copy):
        self.host, self._store, self._copy = host, store, copy

    async def reach(self, scenario):
        await self.host.start(scenario=scenario)
        while True:
            game = self.host.game
            self.mover = self.host.match.record.people(game.waiting)[0].id
            if game.title.touches.moving(game):
                break
            await self.host.ok(f"@{self.mover} done anyway")
        await self.host.ok(f"@{self.mover} game draft add done")
        self.unit = next(each for each in game.forces(game.waiting) if game.state.units[each].hex)
        self.hex, self._state = game.state.units[self.unit].hex, self.host.match.record.state

    def save(self):
        self._store.backup(self._copy)

    def put_back(self):
        self._copy.backup(self._store)

    @property
    def unchanged(self):
        self.host.table.channel = "table"
        return self.host.match.record.state == self._state


@pytest.fixture(
    params=[
        "fulda-gap",
        pytest.param("tww-arctic", marks=pytest.mark.long),
        pytest.param("doomsday-berlin", marks=pytest.mark.long),
    ]
)
async def moving(request, tmp_path):
    async with hosted(tmp_path) as host:
        with (
            closing(sqlite3.connect(tmp_path / "host.sqlite3")) as store,
            closing(sqlite3.connect(":memory:")) as copy,
        ):
            moving = Moving(host, store, copy)
            await moving.reach(request.param)
            yield moving

import asyncio
import sqlite3
from contextlib import closing

import pytest

from tests.web.host import hosted


class Saved:
    """A table with its board, to be put back before each example as it was after `lines`."""

    def __init__(self, runner, host, file):
        self.run, self.host, self._file = runner.run, host, file
        self._copy = sqlite3.connect(":memory:")

    def save(self, *lines):
        self.run(self.host.ok(*lines))
        with closing(sqlite3.connect(self._file)) as store:
            store.backup(self._copy)

    def put_back(self):
        with closing(sqlite3.connect(self._file)) as store:
            self._copy.backup(store)

    def close(self):
        self._copy.close()


@pytest.fixture
def saved(tmp_path):
    with asyncio.Runner() as runner:
        hosting = hosted(tmp_path)
        host = runner.run(hosting.__aenter__())
        with closing(Saved(runner, host, tmp_path / "host.sqlite3")) as saved:
            yield saved
        runner.run(hosting.__aexit__(None, None, None))

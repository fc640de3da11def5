import pytest

from fulda.store.sqlite import SqliteStore
from tests.bot.party import Party


@pytest.fixture
async def parties(tmp_path):
    """Makes tables, each with a store of its own unless given one."""
    made, stores = [], []

    def make(store=None, **settings):
        if store is None:
            stores.append(store := SqliteStore(tmp_path / f"party-{len(made)}.sqlite3"))
        made.append(Party(store, **settings))
        return made[-1]

    yield make
    for party in made:
        await party.table.close()
    for store in stores:
        store.close()


@pytest.fixture
def party(parties):
    """A table that draws no pictures."""
    return parties()

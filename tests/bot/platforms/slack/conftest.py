from contextlib import asynccontextmanager, closing

import pytest

from fulda.bot.platforms.slack import files, sending
from tests.standins.dispatcher import FORM, RecordingDispatcher
from tests.whole.club import Club


@pytest.fixture(autouse=True)
def _no_waiting(monkeypatch):
    monkeypatch.setattr(files, "SHARE_PAUSES", (0,) * len(files.SHARE_PAUSES))
    monkeypatch.setattr(sending, "ON_ITS_WAY", 0)


@pytest.fixture
def dispatcher():
    dispatcher = RecordingDispatcher()
    dispatcher.answer("orders", "Type your orders.", form=FORM)
    return dispatcher


@pytest.fixture
async def chat(open_slack, dispatcher):
    async with open_slack(dispatcher) as chat:
        yield chat


@pytest.fixture
def open_club(open_slack, redis_url):
    @asynccontextmanager
    async def opened(**how):
        with closing(Club(redis_url)) as club:
            async with open_slack(club.dispatcher, **how) as chat:
                club.serve(chat)
                yield club
            await club.dispatcher.close()

    return opened


@pytest.fixture
async def club(open_club):
    """The real bot, which other workspaces can install."""
    async with open_club(many=True) as club:
        yield club

from contextlib import closing

import pytest

from .club import Club


@pytest.fixture
async def club(open_chat, redis_url):
    """Runs the test once on each platform."""
    with closing(Club(redis_url)) as club:
        async with open_chat(club.dispatcher) as chat:
            club.serve(chat)
            yield club
        await club.dispatcher.close()


@pytest.fixture
def chat(club):
    return club.chat

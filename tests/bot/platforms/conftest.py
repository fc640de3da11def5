import pytest

from tests.standins.dispatcher import RecordingDispatcher


@pytest.fixture
def dispatcher():
    return RecordingDispatcher()


@pytest.fixture
async def discord_chat(open_discord, dispatcher):
    async with open_discord(dispatcher) as chat:
        yield chat

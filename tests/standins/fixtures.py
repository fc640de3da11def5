"""Fixtures that open a chat on a stand-in: `async with open_chat(dispatcher) as chat`."""

from functools import partial

import pytest

from . import slack_emulator as emulator


@pytest.fixture(scope="session")
def slack_emulator():
    if reason := emulator.missing():
        pytest.skip(reason)
    running = emulator.SlackEmulator()
    yield running
    running.close()


@pytest.fixture
def open_slack(slack_emulator):
    # Imported here and below so that other tests do not wait for these libraries.
    from .slack_chat import SlackChat

    return partial(SlackChat.open, emulator=slack_emulator)


@pytest.fixture
def open_discord():
    from .discord_chat import DiscordChat

    return DiscordChat.open


@pytest.fixture(params=["discord", "slack"])
def open_chat(request):
    """Runs the test once on each platform."""
    return request.getfixturevalue(f"open_{request.param}")

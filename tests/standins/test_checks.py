"""The stand-ins' own checks must be able to fail."""

import pytest

from tests.standins import loopback, slack_limits, specs
from tests.standins.discord_front import MIB, limit_faults

BUTTON = {"type": "button", "action_id": "a", "text": {"type": "plain_text", "text": "Go"}}


def row(*elements):
    return {"type": "actions", "elements": list(elements)}


@pytest.mark.parametrize(
    ("event", "args"),
    [("socket.connect", (None, ("192.0.2.1", 443))), ("socket.getaddrinfo", ("a.invalid", 443))],
)
def test_only_loopback_is_allowed(event, args):
    loopback.check("socket.connect", (None, ("::1", 80)))
    loopback.check("socket.connect", (None, "redis.sock"))
    with pytest.raises(loopback.LeftTheMachine):
        loopback.check(event, args)


@pytest.mark.parametrize(
    ("body", "files"),
    [
        ({}, [("a", 10 * MIB + 1)]),
        ({}, [("a", 9 * MIB)] * 3),
        ({}, [("a", 1)] * 11),
        ({"embeds": [{"image": {"url": "attachment://b"}}]}, [("a", 1)]),
        ({"nonce": "n" * 26}, []),
    ],
)
def test_discords_limits(body, files):
    assert len(list(limit_faults("/channels/1/messages", body, files))) == 1


@pytest.mark.parametrize(
    "blocks",
    [
        [row(BUTTON)] * 51,
        [row(BUTTON, BUTTON)],
        [row()],
        [row({**BUTTON, "text": {"type": "plain_text", "text": "x" * 76}})],
        [{"type": "mystery"}],
    ],
)
def test_slacks_limits(blocks):
    assert slack_limits.message_faults("text", [row(BUTTON)]) == []
    assert slack_limits.message_faults("text", blocks)


if specs.FOLDER:

    def test_discords_spec():
        assert specs.discord_faults("POST", "/channels/1/messages", {"content": "a"}) == []
        assert specs.discord_faults("POST", "/channels/1/messages", {"content": 1})

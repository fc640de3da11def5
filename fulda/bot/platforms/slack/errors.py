"""Sorts Slack's failures into those worth another try and those that are not."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

import aiohttp
from slack_sdk.errors import SlackApiError

from fulda.play.refusals import TryLater

from ...chat.messages import Undeliverable

T = TypeVar("T")

BAD_TOKEN = (
    "Slack refused the bot token."
    " Copy the Bot User OAuth Token (xoxb-) from the app's OAuth & Permissions page."
)
BAD_APP_TOKEN = (
    "Slack refused the app token. Make one (xapp-) with the connections:write scope"
    " under Basic Information, App-Level Tokens, and turn on Socket Mode."
)
INVITE = "I am not in this channel. Add me with /invite @Fulda, or use a public channel."

_TOKEN_FAULTS = {"invalid_auth", "not_authed", "token_revoked", "token_expired", "account_inactive"}
_PASSING = {"internal_error", "fatal_error", "service_unavailable", "request_timeout"}
_CAUSES = {
    "channel_not_found": INVITE,
    "not_in_channel": INVITE,
    "method_not_supported_for_channel_type": INVITE,
    "is_archived": "That channel is archived. An admin can unarchive it.",
    "restricted_action": (
        "This workspace's settings stop me posting or making channels there. An admin can allow it."
    ),
    "messages_tab_disabled": "My Messages tab is off. Turn it on in the app's App Home page.",
    "user_not_found": "That Slack account no longer exists.",
    "user_disabled": "That Slack account is deactivated.",
    "storage_limit_reached": "This workspace has no room for more files. Delete some.",
}


class Refused(Undeliverable):
    def __init__(self, code: str, cause: str) -> None:
        super().__init__(cause)
        self.code = code


class BadToken(TryLater):
    """Posts wait for the operator to mend the token."""


def lacks_scope(scope: str) -> str:
    return (
        f"The Slack app lacks the {scope} scope."
        " Add it under OAuth & Permissions and reinstall the app."
    )


@contextmanager
def translated() -> Iterator[None]:
    # The SDK's own errors quote addresses and bodies that can hold secrets, so none is chained.
    try:
        yield
    except SlackApiError as error:
        raise _sort(error) from None
    except (aiohttp.ClientError, OSError) as error:
        raise TryLater(f"Slack could not be reached ({type(error).__name__}).") from None


def _sort(error: SlackApiError) -> Exception:
    response = error.response
    data = getattr(response, "data", None)
    data = data if isinstance(data, dict) else {}
    code = str(data.get("error", ""))
    if code in ("ratelimited", "rate_limited") or getattr(response, "status_code", 0) == 429:
        headers = {name.lower(): value for name, value in response.headers.items()}
        return TryLater("Slack's rate limit was reached.", float(headers.get("retry-after", 1)))
    if code in _TOKEN_FAULTS:
        return BadToken(BAD_TOKEN, 60)
    if not code or code in _PASSING or response.status_code >= 500:
        return TryLater("Slack is having trouble.")
    if code == "missing_scope":
        return Refused(code, lacks_scope(str(data.get("needed", "required"))))
    return Refused(code, _CAUSES.get(code, f"Slack refused: {code}."))


async def patiently(call: Callable[[], Awaitable[T]]) -> T:
    """Waits out a short rate limit, for work that no outbox will try again."""
    for _ in range(2):
        try:
            return await call()
        except TryLater as error:
            if error.seconds > 10:
                raise
            await asyncio.sleep(error.seconds)
    return await call()

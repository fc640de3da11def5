"""Turns Slack's failures into the errors that the bot acts on."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

import aiohttp
from slack_sdk.errors import SlackApiError

from fulda.play.refusals import TryLater

from ...chat.messages import Faltered, Undeliverable
from .outcomes import DECISIONS, UNKNOWN, Outcome

T = TypeVar("T")

BAD_APP_TOKEN = (
    "Slack refused the app token. Make one (xapp-) with the connections:write scope"
    " under Basic Information, App-Level Tokens, and turn on Socket Mode."
)
OUTAGE = "Slack is having trouble."


class Refused(Undeliverable):
    def __init__(self, code: str, cause: str) -> None:
        super().__init__(cause)
        self.code = code


class Postponed(TryLater):
    """Unlike any other `TryLater`, it is certain that Slack did nothing."""


class BadToken(Postponed):
    """Posts wait for the token to be mended."""

    def __init__(self, cause: str, code: str = "") -> None:
        super().__init__(cause, 60)
        self.code = code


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
    # For a body that is not JSON, the SDK hands on aiohttp's own response.
    status = getattr(response, "status_code", None) or response.status
    data = getattr(response, "data", None)
    data = data if isinstance(data, dict) else {}
    code = "ratelimited" if status == 429 else str(data.get("error", ""))
    if not code and status > 500:
        return TryLater(OUTAGE)
    if code == "missing_scope":
        return Refused(code, lacks_scope(str(data.get("needed", "required"))))
    outcome, words, seconds = DECISIONS.get(code, UNKNOWN)
    words = words.format(code=code or f"HTTP {status}")
    if code in ("ratelimited", "rate_limited"):
        headers = {name.lower(): value for name, value in response.headers.items()}
        return Postponed(words, float(headers.get("retry-after", seconds)))
    match outcome:
        case Outcome.WAIT:
            return TryLater(words, seconds)
        case Outcome.TOKEN:
            return BadToken(words, code)
        case Outcome.FALTER:
            return Faltered(words)
        case Outcome.REFUSE:
            return Refused(code, words)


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

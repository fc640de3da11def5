"""Sorts Discord's failures into those worth another try and those that are not."""

from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord

from fulda.play.refusals import TryLater

from ...chat.messages import Undeliverable

BAD_TOKEN = (
    "Discord refused the bot token."
    " Reset it on the Bot page of the Developer Portal and set the new one."
)

_CAUSES = {
    10003: "That Discord channel no longer exists.",
    10004: "I am no longer on that Discord server. Invite me again.",
    10013: "That Discord account no longer exists.",
    40005: "The files are too big for this Discord server.",
    50001: "I cannot see that channel. Give me View Channel in its permissions.",
    50007: "Their direct messages are closed. They can allow them under Privacy Settings.",
    50013: (
        "I lack a permission in that channel. Give me Send Messages, Attach Files,"
        " Create Public Threads and Send Messages in Threads."
    ),
    50083: "That thread is archived. Post in it to reopen it.",
    50278: "They share no server with me, so I cannot message them.",
    160005: "That thread is locked. A moderator can unlock it.",
    160006: "This server has too many active threads. Close some of them.",
}
_CLOSINGS = {
    4004: BAD_TOKEN,
    4010: "Discord refused the shard ids. Check them against the shard count.",
    4011: "The bot is on too many Discord servers for one connection. Turn on sharding.",
}
_DIRECT_MESSAGES_TOO_FAST = 40003


@contextmanager
def translated() -> Iterator[None]:
    try:
        yield
    except discord.RateLimited as error:
        raise TryLater("Discord's rate limit was reached.", error.retry_after) from error
    except discord.LoginFailure as error:
        raise TryLater(BAD_TOKEN, 60) from error
    except discord.ConnectionClosed as error:
        cause = _CLOSINGS.get(error.code, f"Discord closed the connection ({error.code}).")
        raise Undeliverable(cause) from error
    except discord.HTTPException as error:
        raise _sort(error) from error
    except (aiohttp.ClientError, OSError) as error:
        # The error's own text may hold an interaction's token.
        raise TryLater(f"Discord could not be reached ({type(error).__name__}).") from None


def _sort(error: discord.HTTPException) -> Exception:
    if error.status == 401:
        # Posts wait for the operator to mend the token.
        return TryLater(BAD_TOKEN, 60)
    if error.status == 429 or error.code == _DIRECT_MESSAGES_TOO_FAST:
        seconds = float(error.response.headers.get("Retry-After", 30))
        return TryLater("Discord's rate limit was reached.", seconds)
    if error.status >= 500:
        return TryLater(f"Discord is having trouble (HTTP {error.status}).")
    return Undeliverable(_CAUSES.get(error.code, f"Discord refused: {error.text} ({error.code})."))

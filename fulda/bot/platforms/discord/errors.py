"""Gives each of Discord's failures its outcome: wait, send something plainer, or tell someone."""

from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord

from fulda.play.refusals import TryLater

from ...chat.messages import Faltered, Undeliverable

BAD_TOKEN = (
    "Discord refused the bot token."
    " Reset it on the Bot page of the Developer Portal and set the new one."
)
NO_TAG = (
    "This forum requires a tag, and has none that I may apply."
    " A moderator can add one that anyone may use, under Edit Channel."
)
_RATE = "Discord's rate limit was reached."
_TOO_BIG = "The files are too big for this Discord server."
_TOO_MANY_THREADS = "This server has too many active threads. Close some of them."
_NOT_FOR_TEXT = "That kind of channel takes no posts. Use a text channel or a thread."
_TOO_LATE = "Discord no longer takes a reply to that command, as the reply came too late."

_WAITS = {
    **dict.fromkeys((20016, 20028, 20029, 40003, 40062), _RATE),
    **dict.fromkeys((40004, 40006), "Discord has turned this off for a while."),
    **dict.fromkeys((110001, 130000), "Discord is overloaded."),
    40333: "Cloudflare is blocking this host's requests to Discord.",
}
_CAUSES = {
    10003: "That Discord channel no longer exists.",
    10004: "I am no longer on that Discord server. Invite me again.",
    10007: "They are no longer on that Discord server.",
    10008: "That message no longer exists.",
    10013: "That Discord account no longer exists.",
    10015: _TOO_LATE,
    10062: _TOO_LATE,
    10087: "That forum's tags have just changed. Try again.",
    20009: "Discord's filter took a picture for explicit content.",
    20031: "Discord does not allow a word in that name. Choose another.",
    30032: "The Discord application has too many commands. Give Fulda an application of its own.",
    30033: "That thread has as many members as Discord allows.",
    30034: "Discord allows no more new commands today. Start the bot again tomorrow.",
    40005: _TOO_BIG,
    40058: _NOT_FOR_TEXT,
    40060: "Another process has answered that command.",
    40066: NO_TAG,
    40067: NO_TAG,
    40094: "Discord takes no more replies to that command.",
    50001: "I cannot see that channel. Give me View Channel in its permissions.",
    50007: "Their direct messages are closed. They can allow them under Privacy Settings.",
    50008: _NOT_FOR_TEXT,
    50009: "This server's verification level shuts me out. Give me a role there.",
    50013: (
        "I lack a permission in that channel. Give me Send Messages, Attach Files,"
        " Create Public Threads and Send Messages in Threads."
    ),
    50024: "Discord does not allow that in this kind of channel. Use a text channel.",
    50027: _TOO_LATE,
    50033: "Discord does not let me message that account.",
    50045: _TOO_BIG,
    50083: "That thread is archived. Post in it to reopen it.",
    50278: "They share no server with me, so I cannot message them.",
    160005: "That thread is locked. A moderator can unlock it.",
    160006: _TOO_MANY_THREADS,
    160007: _TOO_MANY_THREADS,
    200000: "This server's AutoMod blocked the post. A moderator can exempt my role from its rule.",
    200001: "This server's AutoMod blocked the name. A moderator can exempt my role from its rule.",
    240000: "Discord's filter of harmful links blocked the post.",
    400001: "Discord has limited file uploads on this server. Its owner can ask Discord why.",
}
_CLOSINGS = {
    4004: BAD_TOKEN,
    4010: "Discord refused the shard ids. Check them against the shard count.",
    4011: "The bot is on too many Discord servers for one connection. Turn on sharding.",
    **dict.fromkeys((4012, 4013), "Discord no longer takes this version's login. Upgrade Fulda."),
}
_TOKEN_FAULTS = (40001, 50014)
_INTERACTION_FAILED = 40043


class Unfit(Undeliverable):
    """Discord did not take the request as it was written. A plainer one may do."""


@contextmanager
def translated() -> Iterator[None]:
    try:
        yield
    except discord.RateLimited as error:
        raise TryLater(_RATE, error.retry_after) from error
    except discord.LoginFailure as error:
        raise TryLater(BAD_TOKEN, 60) from error
    except discord.GatewayNotFound as error:
        raise TryLater("Discord's gateway is away.") from error
    except discord.ConnectionClosed as error:
        cause = _CLOSINGS.get(error.code, f"Discord closed the connection ({error.code}).")
        raise Undeliverable(cause) from error
    except discord.HTTPException as error:
        raise _sort(error) from error
    except (aiohttp.ClientError, OSError) as error:
        # The error's own text may hold an interaction's token.
        raise TryLater(f"Discord could not be reached ({type(error).__name__}).") from None


def _sort(error: discord.HTTPException) -> Exception:
    status, code = error.status, error.code
    if status == 429 or code in _WAITS:
        seconds = float(error.response.headers.get("Retry-After", 30))
        return TryLater(_WAITS.get(code, _RATE), seconds)
    # Before the status: an interaction's own token also expires with a 401.
    if code in _CAUSES:
        return Undeliverable(_CAUSES[code])
    if status == 401 or code in _TOKEN_FAULTS:
        # Posts wait for the operator to mend the token.
        return TryLater(BAD_TOKEN, 60)
    if status == 500 or code == _INTERACTION_FAILED:
        return Faltered("Discord failed on the request.")
    if status > 500:
        # Its gateways answer so in an outage, whatever the request.
        return TryLater(f"Discord is having trouble (HTTP {status}).")
    if status == 413:
        return Undeliverable(_TOO_BIG)
    return (Unfit if status == 400 else Undeliverable)(f"Discord refused: {error.text} ({code}).")

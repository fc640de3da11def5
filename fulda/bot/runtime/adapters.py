"""The platforms that the settings turn on."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Protocol, runtime_checkable

from aiohttp import web
from pydantic import SecretStr

from fulda.play.people import Channel
from fulda.store.base import Store

from ..chat.messages import Dispatcher, Platform
from ..platforms.answering import InFlight
from .settings import Settings


class Adapter(Platform, Protocol):
    """A platform, as the process that hosts it sees it."""

    in_flight: InFlight

    @property
    def ready(self) -> bool: ...

    async def run(self) -> None: ...

    async def close(self) -> None: ...

    async def diagnose(self) -> list[str]: ...

    async def survey(self, channels: Sequence[Channel], /) -> dict[Channel, list[str]]:
        """What stops the bot posting in each. It needs no connection, and changes nothing."""


@runtime_checkable
class HasNotes(Protocol):
    async def notes(self) -> list[str]:
        """What `diagnose` learnt that the operator may want, though nothing is wrong."""


Maker = Callable[[], Adapter]
"""Gives an adapter that is fit to run, at the start and again after each failure."""


def makers(
    settings: Settings, store: Store, dispatcher: Dispatcher, app: web.Application
) -> dict[str, Maker]:
    # Each library is imported only if it is used, to save memory on a small host.
    found: dict[str, Maker] = {}
    if settings.discord_token:
        from ..platforms.discord import DiscordPlatform

        found["discord"] = partial(
            DiscordPlatform,
            dispatcher,
            settings.discord_token.get_secret_value(),
            shard_count=settings.discord_shards,
            shard_ids=settings.discord_shard_ids,
        )
    if settings.slack_on:
        from ..platforms.slack import Distribution, SlackPlatform

        key, secret = _shown(settings.slack_key), _shown(settings.slack_client_secret)
        slack = SlackPlatform(
            dispatcher,
            store,
            _shown(settings.slack_bot_token),
            app_token=_shown(settings.slack_app_token),
            signing_secret=_shown(settings.slack_signing_secret),
            distribution=(
                Distribution(settings.slack_client_id, secret, key, settings.public_url)
                if key
                else None
            ),
        )
        slack.add_install_routes(app)
        if settings.slack_over_http:
            slack.add_routes(app)
        # Unlike Discord's, it can run again, and the routes are bound to it.
        found["slack"] = lambda: slack
    return found


def _shown(secret: SecretStr | None) -> str:
    return secret.get_secret_value() if secret else ""

"""What `fulda doctor` says of the tokens."""

import asyncio
from contextlib import suppress

from fulda.play.people import Workspace
from fulda.play.refusals import TryLater

from ...chat.messages import Undeliverable
from . import channels
from .api import Api
from .outcomes import BAD_TOKEN
from .workspaces import Workspaces

_AT_ONCE = 16


async def tokens(workspaces: Workspaces) -> list[str]:
    found = await _faults(workspaces.own) if workspaces.own else []
    if installations := workspaces.installations:
        await asyncio.to_thread(installations.reload)
        if installations.locked:
            found.append(
                f"FULDA_SLACK_KEY does not open the tokens of {', '.join(installations.locked)}."
                " Set the key that they were installed with, or install the app there again."
            )
        turns = asyncio.Semaphore(_AT_ONCE)

        async def examine(owner: str) -> list[str]:
            async with turns:
                api = await workspaces.api(Workspace(platform="slack", id=owner))
                return [f"In {owner}: {fault}" for fault in await _faults(api)]

        for faults in await asyncio.gather(*map(examine, installations.grants)):
            found += faults
    return found


async def _faults(api: Api) -> list[str]:
    try:
        missing = await channels.missing_scopes(api, channels.SCOPES)
        return missing if (await api.identify()).bot else [BAD_TOKEN]
    except (TryLater, Undeliverable) as error:
        return [str(error)]


async def notes(workspaces: Workspaces) -> list[str]:
    found = []
    with suppress(TryLater, Undeliverable):  # `tokens` names it.
        if workspaces.own and await channels.missing_scopes(
            workspaces.own, channels.HISTORY_SCOPES
        ):
            scopes = ", ".join(channels.HISTORY_SCOPES)
            found.append(f"A crash may repeat one post. To prevent that, add the scopes {scopes}.")
    if workspaces.app and workspaces.installations:
        count = len(workspaces.installations.grants)
        found.append(f"Installations: {count}. The address is {workspaces.app.install_url}")
    return found

"""Lets a command's thread wait for the event loop's platforms."""

import asyncio
from collections.abc import Coroutine, Sequence
from dataclasses import replace
from typing import Any, TypeVar, cast

from fulda.play.people import Channel, Workspace

from ..chat.messages import Address, Annexing, Drawn, Message, Platform
from .delivery import Draw

T = TypeVar("T")

PLATFORM_SECONDS = 30


class LoopRooms:
    def __init__(
        self, platforms: dict[str, Platform], board_address: Address | None, draw: Draw
    ) -> None:
        self._platforms, self._loop = platforms, asyncio.get_running_loop()
        self._board_address, self._draw = board_address, draw
        self._opened: dict[tuple[Channel, str], Channel] = {}

    def _wait(self, call: Coroutine[Any, Any, T]) -> T:
        return asyncio.run_coroutine_threadsafe(call, self._loop).result(PLATFORM_SECONDS)

    def open_channel(self, parent: Channel, name: str, invite: Sequence[str]) -> Channel:
        if (parent, name) not in self._opened:
            platform = self._platforms[parent.workspace.platform]
            self._opened[parent, name] = self._wait(platform.open_channel(parent, name, invite))
        return self._opened[parent, name]

    def problems(self, channel: Channel, opening: bool) -> list[str]:
        return self._wait(self._platforms[channel.workspace.platform].problems(channel, opening))

    def _annexing(self, channel: Channel) -> Annexing:
        return cast(Annexing, self._platforms[channel.workspace.platform])

    def admit(self, channel: Channel, person: str) -> None:
        self._wait(self._annexing(channel).admit(channel, person))

    def archive(self, channel: Channel) -> None:
        self._wait(self._annexing(channel).archive(channel))

    def board_address(self) -> str:
        return self._wait(self._board_address()) if self._board_address else ""

    def board_faults(self) -> list[str]:
        from .public_address import faults_at  # A script at the terminal need not load aiohttp.

        return self._wait(faults_at(self.board_address()))

    async def _exact(self, message: Message) -> Drawn:
        return replace(await self._draw(message), exact=True)

    def try_post(self, channel: Channel, message: Message, nonce: str) -> None:
        drawn = self._wait(self._exact(message))
        self._wait(self._platforms[channel.workspace.platform].post(channel, drawn, nonce))

    def try_whisper(self, workspace: Workspace, person: str, message: Message, nonce: str) -> None:
        drawn = self._wait(self._exact(message))
        self._wait(self._platforms[workspace.platform].whisper(workspace, person, drawn, nonce))

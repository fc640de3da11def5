"""A real `fulda` process."""

import asyncio
import json
import os
import socket
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import aiohttp

from fulda.bot.runtime.settings import Settings

ROOT = Path(__file__).parents[2]
PATIENCE = 120
"""Seconds for anything to happen. Only a failure waits this long."""


async def until(condition, pause=0.02):
    async with asyncio.timeout(PATIENCE):
        while not (found := condition()):
            await asyncio.sleep(pause)
    return found


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Fulda:
    @classmethod
    async def start(cls, *arguments, **settings):
        """Neither the environment's settings nor a `.env` file reach it."""
        self = cls()
        self.port = free_port()
        self._folder = tempfile.TemporaryDirectory(prefix="fulda-")
        own = {field.alias for field in Settings.model_fields.values()}
        env = {name: value for name, value in os.environ.items() if name not in own}
        env |= {"PYTHONPATH": str(ROOT), "PORT": str(self.port), **settings}
        self._process = await cls.spawn([*map(str, arguments)], env, self._folder.name)
        self._output = asyncio.create_task(self._process.stdout.read())
        return self

    @staticmethod
    async def spawn(arguments, env, folder):
        return await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "tests.whole.launch", *arguments),
            env=env,
            cwd=folder,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )

    @property
    def status(self):
        """None while it runs."""
        return self._process.returncode

    @property
    def alive(self):
        return self.status is None

    async def health(self):
        with suppress(aiohttp.ClientError):
            async with aiohttp.request("GET", f"http://127.0.0.1:{self.port}/health") as response:
                return await response.json()
        return {"ok": False}

    async def comes_up(self):
        """Whether it is healthy before it ends."""
        async with asyncio.timeout(PATIENCE):
            while self.alive and not (await self.health())["ok"]:
                await asyncio.sleep(0.05)
        return self.alive

    async def healthy(self):
        assert await self.comes_up(), await self.output()
        return self

    def signal(self, number):
        if self.alive:
            with suppress(ProcessLookupError):
                os.kill(self._process.pid, number)

    async def output(self):
        """All that it wrote. Its children hold the same pipe, so an orphan makes this time out."""
        async with asyncio.timeout(PATIENCE):
            text = (await asyncio.shield(self._output)).decode()
            await self._process.wait()
        self._folder.cleanup()
        return text


def records(output):
    return [json.loads(line) for line in output.splitlines() if line.startswith("{")]

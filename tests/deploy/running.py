"""Runs a deploy file's own command against the Discord stand-in."""

import asyncio
import os
import runpy
import shutil
import signal
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from tests.whole.process import PATIENCE, ROOT, Fulda, until

AS_SERVICE = ROOT / "deploy" / "fulda-as-service"
as_service = runpy.run_path(str(AS_SERVICE))

_REDIRECT = """
import sys
if any(word.endswith("bin/fulda") for word in sys.orig_argv[1:2]):
    from tests.whole.launch import redirect
    redirect()
"""


def redirecting(folder):
    """With this folder as PYTHONPATH, an installed `fulda` talks only to the stand-ins."""
    for name in ("standins/loopback.py", "whole/launch.py"):
        (copy := folder / "tests" / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / "tests" / name, copy)
    (folder / "sitecustomize.py").write_text(_REDIRECT)
    return folder


def write_settings(path, settings):
    Path(path).write_text("".join(f"{name}={value}\n" for name, value in settings.items()))


class Running(Fulda):
    """Any command that leads to `fulda`."""

    def __init__(self, process, port):
        self._process, self.port = process, port
        self._output = asyncio.create_task(process.stdout.read())

    async def output(self):
        async with asyncio.timeout(PATIENCE):
            await self._process.wait()
            return (await asyncio.shield(self._output)).decode()

    async def stopped(self):
        self.signal(signal.SIGTERM)
        return await self.output()


@asynccontextmanager
async def running(*command, port=0, **options):
    process = await asyncio.create_subprocess_exec(
        *command, stdout=asyncio.subprocess.PIPE, stderr=asyncio.subprocess.STDOUT, **options
    )
    try:
        yield (started := Running(process, port))
    finally:
        with suppress(TimeoutError):
            await started.stopped()
        if started.alive:
            os.kill(process.pid, signal.SIGKILL)


async def finished(*command, **options):
    async with running(*command, **options) as process:
        said = await process.output()
    assert process.status == 0, said
    return said


async def open_a_game(discord, bot, channel):
    await bot.healthy()
    await discord.add_channel(channel)
    # On a busy machine Discord's 3 seconds can pass, and then a person types it again.
    while not (await discord.say("ann", channel, "learn", [bot])).texts:
        assert bot.alive
    await until(lambda: any("your move" in post for post in discord.posts(channel)))

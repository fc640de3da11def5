"""`fulda` processes that start in a moment, since each is forked from one that has warmed up.

Nothing else is shared: each opens its own store and connections, and starts its own staff.
"""

import asyncio
import multiprocessing
import os
import sys

from . import launch
from .process import Fulda, until

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload([f"{__package__}.warm"])


def _main(arguments, env, folder, output):
    for stream in (1, 2):
        os.dup2(output.fileno(), stream)
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(env)
    sys.argv[1:] = arguments
    launch.main()


class _Process:
    """As much of `asyncio.subprocess.Process` as `Fulda` uses."""

    def __init__(self, process, stdout):
        self._process, self.pid, self.stdout = process, process.pid, stdout
        self._status = None

    @property
    def returncode(self):
        if self._status is None and (status := self._process.exitcode) is not None:
            self._status = status
            self._process.close()  # A thousand would use up the file descriptors.
        return self._status

    async def wait(self):
        await until(lambda: self.returncode is not None)


class Forked(Fulda):
    @staticmethod
    async def spawn(arguments, env, folder):
        reading, writing = _FORKS.Pipe(duplex=False)
        process = _FORKS.Process(target=_main, args=(arguments, env, folder, writing))
        with writing:
            process.start()
        stdout = asyncio.StreamReader()
        protocol = asyncio.StreamReaderProtocol(stdout)
        await asyncio.get_running_loop().connect_read_pipe(lambda: protocol, reading)
        return _Process(process, stdout)

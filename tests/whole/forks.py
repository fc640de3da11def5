"""`fulda` processes that start in a moment, since each is forked from one that has warmed up.

Nothing else is shared: each opens its own store and connections, and has its own staff.
"""

import asyncio
import multiprocessing
import os
import signal
import sys
from itertools import chain

from fulda.play import staff, staff_child

from . import launch
from .process import Fulda, until

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload([f"{__package__}.warm"])


class _Staff:
    """A worker's first child, forked before there are threads. It passes for a `Popen`."""

    def __init__(self):
        (problems, asking), (hearing, answers) = os.pipe(), os.pipe()
        self._pid = os.fork()
        for end in (problems, answers) if self._pid else (asking, hearing):
            os.close(end)
        if not self._pid:
            with os.fdopen(problems) as sys.stdin, os.fdopen(answers, "w") as sys.stdout:
                staff_child.serve()
        self.stdin, self.stdout = os.fdopen(asking, "wb"), os.fdopen(hearing, "rb")

    def kill(self):
        os.kill(self._pid, signal.SIGKILL)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        os.waitpid(self._pid, 0)


def _main(arguments, env, folder, output):
    for stream in (1, 2):
        os.dup2(output.fileno(), stream)
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(env)
    sys.argv[1:] = arguments
    staff._start = chain([_Staff()], iter(staff._start, None)).__next__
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

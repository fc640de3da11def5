"""A real Redis on a Unix socket, for the benchmark and the tests. It is never `REDIS_URL`."""

import shutil
import subprocess
import tempfile
import time
from pathlib import Path

import redis

from .figure import CannotMeasure

_START_SECONDS = 30


def find_binary(least: tuple[int, ...] = ()) -> str | None:
    """A `redis-server` of at least that version."""
    fetched = Path(__file__).parents[1] / ".tools" / "redis" / "bin"
    found = shutil.which("redis-server"), shutil.which("redis-server", path=fetched)
    return next((each for each in found if each and (not least or _version(each) >= least)), None)


def _version(binary: str) -> tuple[int, ...]:
    said = subprocess.check_output([binary, "--version"], text=True)
    return tuple(map(int, said.partition(" v=")[2].split()[0].split(".")))


class RedisServer:
    """Syncs every write, as the hosting guide asks, unless `options` say otherwise."""

    def __init__(self, *options: str, least: tuple[int, ...] = ()) -> None:
        if not (binary := find_binary(least)):
            raise CannotMeasure("This needs `redis-server` on the PATH, to start a private Redis.")
        # A socket's path must be short.
        self.folder = Path(tempfile.mkdtemp(prefix="fulda-redis-"))
        socket, self._log = self.folder / "socket", self.folder / "log"
        self.url = f"unix://{socket}"
        self.client = redis.Redis.from_url(self.url)
        self._command = [binary, "--port", "0", "--unixsocket", str(socket), "--save", ""]
        self._command += ["--dir", str(self.folder), "--logfile", str(self._log)]
        self._command += ["--appendonly", "yes", "--appendfsync", "always", *options]
        self.start()

    def start(self, *options: str) -> None:
        self._process = subprocess.Popen([*self._command, *options])
        deadline = time.monotonic() + _START_SECONDS
        while self._process.poll() is None and time.monotonic() < deadline:
            try:
                self.client.ping()
                return
            except redis.AuthenticationError:
                return
            except redis.ConnectionError:
                time.sleep(0.01)
        self.kill()
        said = self._log.read_text() if self._log.exists() else "it left no log"
        raise CannotMeasure(f"redis-server did not start: {said}")

    def kill(self) -> None:
        self._process.kill()
        self._process.wait()

    def restart(self) -> None:
        self.kill()
        self.start()

    def close(self) -> None:
        self.client.close()
        self.kill()
        shutil.rmtree(self.folder)

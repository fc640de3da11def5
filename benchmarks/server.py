"""A real Redis on a Unix socket, for the benchmark and the tests. It is never `REDIS_URL`."""

import shutil
import subprocess
import tempfile
import time
from pathlib import Path

import redis

from .figure import CannotMeasure

_START_SECONDS = 30


def find_binary() -> str | None:
    fetched = Path(__file__).parents[1] / ".tools" / "redis" / "bin"
    return shutil.which("redis-server") or shutil.which("redis-server", path=fetched)


class RedisServer:
    """Syncs every write, as the hosting guide asks, unless `options` say otherwise."""

    def __init__(self, *options: str) -> None:
        if not (binary := find_binary()):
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

    def start(self) -> None:
        self._process = subprocess.Popen(self._command)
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

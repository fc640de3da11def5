"""A real Redis on a Unix socket, which a test may kill and start again."""

import shutil
import subprocess
import tempfile
import time
from pathlib import Path

import redis

_FETCHED = Path(__file__).parent.parent / ".tools" / "redis" / "bin"
BINARY = shutil.which("redis-server") or shutil.which("redis-server", path=_FETCHED)


class RedisServer:
    """Keeps every acknowledged write, unless `options` say otherwise."""

    def __init__(self, *options):
        # Pytest's own folders can be too long for a socket's path.
        self.folder = Path(tempfile.mkdtemp(prefix="fulda-redis-"))
        self.url = f"unix://{self.folder / 'socket'}"
        self.client = redis.Redis.from_url(self.url)
        self._options = options
        self.start()

    def start(self):
        log = self.folder / "log"
        options = ["--port", "0", "--unixsocket", self.folder / "socket", "--dir", self.folder]
        options += ["--appendonly", "yes", "--appendfsync", "always", "--save", ""]
        self._process = subprocess.Popen([BINARY, *options, "--logfile", log, *self._options])
        deadline = time.monotonic() + 30
        while self._process.poll() is None and time.monotonic() < deadline:
            try:
                self.client.ping()
                return
            except redis.AuthenticationError:
                return
            except redis.ConnectionError:
                time.sleep(0.01)
        self.kill()
        raise RuntimeError(f"redis-server did not start: {log.exists() and log.read_text()}")

    def kill(self):
        self._process.kill()
        self._process.wait()

    def restart(self):
        self.kill()
        self.start()

    def close(self):
        self.client.close()
        self.kill()
        shutil.rmtree(self.folder)

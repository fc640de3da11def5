"""Storage: Redis where a URL is given, SQLite otherwise."""

from pathlib import Path

from .base import Loss, Store

SQLITE_FILE = "fulda.sqlite3"


def open_store(
    redis_url: str | None, data_dir: Path, *, verify_tls: bool = True, accepted: Loss | None = None
) -> Store:
    # Imported here so that the terminal table does not wait for the Redis client to load.
    if redis_url:
        from .redis import RedisStore

        return RedisStore(redis_url, verify_tls=verify_tls, accepted=accepted)
    from .sqlite import SqliteStore

    return SqliteStore(Path(data_dir) / SQLITE_FILE)

"""Where games live: Redis when `REDIS_URL` is set, SQLite otherwise."""

"""Connections to one Redis, or to the node of a cluster that holds Fulda's slot."""

import threading
from functools import partial
from typing import Any

import redis
from redis.backoff import ConstantBackoff
from redis.retry import Retry

from .base import Unavailable

_CONNECTIONS = 8
"""Small plans allow 20, and two processes overlap in a deploy."""
_TIMEOUT_SECONDS = 5


class Connections:
    """Nothing is opened until it is used. `key` is any key of the slot."""

    def __init__(self, url: str, key: str, *, verify_tls: bool) -> None:
        self._url, self._key = url, key
        self._options: dict[str, Any] = {
            "max_connections": _CONNECTIONS,
            "socket_timeout": _TIMEOUT_SECONDS,
            "socket_connect_timeout": _TIMEOUT_SECONDS,
        }
        if not verify_tls and url.startswith("rediss://"):
            self._options |= {"ssl_cert_reqs": "none", "ssl_check_hostname": False}
        try:
            self._pool = redis.BlockingConnectionPool.from_url(
                url, timeout=_TIMEOUT_SECONDS, **self._options
            )
        except ValueError:
            # The library's message can quote part of the password.
            raise Unavailable(
                "The Redis URL should look like redis://:password@host:6379, with any"
                " punctuation in the password percent-encoded."
            ) from None
        self._client: Any = None
        self._choosing = threading.Lock()

    def client(self) -> Any:
        """For commands that name a key. In a cluster it follows redirects."""
        if self._client is None:
            # Outside the lock, so that threads do not queue to learn that Redis is away.
            single = redis.Redis(connection_pool=self._pool)
            chosen = self._cluster() if single.info("cluster").get("cluster_enabled") else single
            with self._choosing:
                self._client = self._client or chosen
        return self._client

    def _cluster(self) -> redis.RedisCluster:
        self._pool.disconnect(inuse_connections=False)
        return redis.RedisCluster.from_url(
            self._url,
            connection_pool_class=partial(redis.BlockingConnectionPool, timeout=_TIMEOUT_SECONDS),
            # One more try, on a fresh map of the nodes. Callers do their own waiting.
            retry=Retry(ConstantBackoff(0.05), 1),
            require_full_coverage=False,
            dynamic_startup_nodes=False,
            **self._options,
        )

    @property
    def clustered(self) -> bool:
        return isinstance(self.client(), redis.RedisCluster)

    def node(self) -> Any:
        """For what concerns the server that holds the keys, such as its settings and its disk."""
        client = self.client()
        if not self.clustered:
            return client
        client.exists(self._key)  # Redirected, and so corrects the map, if the slot has moved.
        return client.get_redis_connection(client.get_node_from_key(self._key))

    def close(self) -> None:
        self._pool.disconnect()
        if isinstance(self._client, redis.RedisCluster):
            self._client.disconnect_connection_pools()  # type: ignore[no-untyped-call]

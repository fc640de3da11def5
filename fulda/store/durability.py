"""Whether a Redis would keep a confirmed order through a crash, and what to do if not."""

from typing import Any, NamedTuple

import redis

from .base import Loss

SYNC_MILLISECONDS = 3500
"""Redis may put off a second's sync for two more. This is within the socket's timeout."""

_GUIDE = '"Redis" in docs/hosting.md'


class Verdict(NamedTuple):
    problems: list[str]
    """Each with its cure. With any, nothing is committed."""
    waits: bool = False
    """A write is safe only after WAITAOF."""
    risk: str = ""
    """What the operator has agreed to lose."""


def examine(client: Any, probe: str, accepted: Loss | None) -> Verdict:
    """`probe` is a counter that may be written to."""
    info = client.info()
    verdict = _persistence(client, probe, bool(info.get("aof_enabled")), accepted)
    if (policy := info.get("maxmemory_policy", "noeviction")) != "noeviction":
        verdict.problems.append(
            f"Redis evicts keys when it is full ({policy}). Set maxmemory-policy noeviction."
        )
    return verdict


def sync(client: Any, counter: str) -> int | None:
    """Wait until every write so far is on disk. Gives the counter as of then; None on timeout."""
    # WAITAOF waits for its own connection's last write, and so for all that came before that.
    with client.pipeline(transaction=False) as together:
        together.incrby(counter, 0).execute_command("WAITAOF", 1, 0, SYNC_MILLISECONDS)
        value, (synced, _) = together.execute()
    return int(value) if synced else None


def _persistence(client: Any, probe: str, appends: bool, accepted: Loss | None) -> Verdict:
    config = _config(client)
    policy = config.get("appendfsync")
    pauses = config.get("no-appendfsync-on-rewrite") == "yes"
    if appends and policy == "always" and not pauses:
        return Verdict([])
    if appends and policy != "no" and _has_waitaof(client) and sync(client, probe) is not None:
        return Verdict([], waits=True)
    loss: Loss = "recent-orders" if appends else "whole-games"
    cure = "Set appendfsync always."
    if not appends:
        risk = "Redis keeps no append-only file, so a crash can lose whole games."
        cure = (
            "Set appendonly yes and appendfsync always. If it holds games, do that with CONFIG SET"
            f" before any restart, or it comes back empty: see {_GUIDE}."
        )
    elif policy is None:
        risk = (
            "Redis does not say whether it syncs every write, and will not wait for a sync"
            " (WAITAOF), so a crash may lose confirmed orders."
        )
        cure = "Use Redis 7.2 or later, or set appendfsync always and allow CONFIG GET."
    elif policy == "always":
        risk = "Redis stops syncing while it rewrites a file, so a crash can lose confirmed orders."
        cure = "Set no-appendfsync-on-rewrite no."
    else:
        risk = (
            f"Redis does not sync every write (appendfsync {policy}), and will not wait for a sync"
            " (WAITAOF), so a crash can lose confirmed orders."
        )
    if accepted not in (loss, "whole-games"):
        escape = f"Only if your host allows no such change, set FULDA_REDIS_ACCEPT_LOSS={loss}."
        return Verdict([f"{risk} {cure} {escape}"])
    if policy and _configurable(client, policy):
        needless = "FULDA_REDIS_ACCEPT_LOSS does not apply, since this Redis can be configured."
        return Verdict([f"{risk} {cure} {needless}"])
    return Verdict([], risk=f"{risk} FULDA_REDIS_ACCEPT_LOSS accepts that.")


def _config(client: Any) -> dict[str, str]:
    try:
        return dict(client.config_get("*appendfsync*"))
    except redis.ResponseError:
        return {}  # Many hosts block CONFIG.


def _has_waitaof(client: Any) -> bool:
    try:
        client.execute_command("WAITAOF", 0, 0, 1)
    except redis.ResponseError:
        return False
    return True


def _configurable(client: Any, policy: str) -> bool:
    """Sets the policy to what it already is. Some hosts let settings be read and not changed."""
    try:
        client.config_set("appendfsync", policy)
    except redis.ResponseError:
        return False
    return True

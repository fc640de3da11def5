"""Whether commands can reach the bot. discord.py's own `is_ready` stays true through an outage."""

import discord


class Gateway:
    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._lost: set[int | None] = set()

        async def lost(shard: int | None = None) -> None:
            self._lost.add(shard)

        async def regained(shard: int | None = None) -> None:
            self._lost.discard(shard)

        # A sharded client's plain events do not say which shard they are about.
        prefix = "on_shard_" if isinstance(client, discord.AutoShardedClient) else "on_"
        for event, handler in (("disconnect", lost), ("connect", regained), ("resumed", regained)):
            setattr(client, prefix + event, handler)

    @property
    def up(self) -> bool:
        return self._client.is_ready() and not self._lost

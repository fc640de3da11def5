"""The least that the bot needs on a Discord server."""

from collections.abc import Sequence

import discord

from fulda.play.people import Channel

from ...chat.messages import Undeliverable
from .errors import NO_TAG, translated

_NAMES = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "attach_files": "Attach Files",
    "create_public_threads": "Create Public Threads",
    "send_messages_in_threads": "Send Messages in Threads",
}


def invite_link(application_id: int | str) -> str:
    return discord.utils.oauth_url(
        application_id,
        permissions=discord.Permissions(**dict.fromkeys(_NAMES, True)),
        scopes=("bot", "applications.commands"),
    )


def to_post(channel: discord.abc.GuildChannel | discord.Thread) -> list[str]:
    return _to_post(channel, _held(channel))


def _to_post(
    channel: discord.abc.GuildChannel | discord.Thread, held: discord.Permissions
) -> list[str]:
    if not isinstance(channel, discord.Thread):
        return _lacking(held, "send_messages", "attach_files")
    if channel.locked:
        return ["This thread is locked. A moderator can unlock it."]
    return _lacking(held, "send_messages_in_threads", "attach_files")


async def survey(client: discord.Client, channels: Sequence[Channel]) -> dict[Channel, list[str]]:
    """As `to_post` for each, from a client that has no gateway and so knows nothing yet."""
    assert client.user
    selves: dict[str, discord.Member] = {}
    found = {}
    for channel in channels:
        server = channel.workspace.id
        try:
            with translated():
                if server not in selves:
                    guild = await client.fetch_guild(int(server), with_counts=False)
                    selves[server] = await guild.fetch_member(client.user.id)
                me = selves[server]
                place = home = await me.guild.fetch_channel(int(channel.id))
                if isinstance(place, discord.Thread):
                    home = await me.guild.fetch_channel(place.parent_id)
                    # Send Messages does not bear on a thread, nor take Attach Files from it.
                    held = discord.abc.GuildChannel.permissions_for(home, me)  # type: ignore[arg-type]
                else:
                    held = home.permissions_for(me)
            found[channel] = _to_post(place, held)
        except Undeliverable as error:
            found[channel] = [str(error)]
    return found


NO_THREADS = "Discord has no threads here. Use a text channel on a server."


def to_open_threads(channel: object) -> list[str]:
    if isinstance(channel, discord.ForumChannel):
        untagged = [NO_TAG] if channel.flags.require_tag and not usable_tags(channel) else []
        return _lacking(_held(channel), "send_messages", "send_messages_in_threads") + untagged
    if isinstance(channel, discord.TextChannel):
        return _lacking(_held(channel), "create_public_threads", "send_messages_in_threads")
    return [NO_THREADS]


def usable_tags(forum: discord.ForumChannel) -> list[discord.ForumTag]:
    """A moderated tag takes Manage Threads, which the bot does not ask for."""
    return [tag for tag in forum.available_tags if not tag.moderated]


def _held(channel: discord.abc.GuildChannel | discord.Thread) -> discord.Permissions:
    return channel.permissions_for(channel.guild.me)


def _lacking(held: discord.Permissions, *needed: str) -> list[str]:
    missing = [name for name in needed if not getattr(held, name)]
    # Discord withdraws the other permissions along with either of these.
    if not held.view_channel:
        missing = ["view_channel"]
    elif missing and missing[0] in ("send_messages", "send_messages_in_threads"):
        missing = [name for name in missing if name != "attach_files"]
    return [
        f"I lack the {_NAMES[name]} permission here."
        " A moderator can grant it under Edit Channel, Permissions."
        for name in missing
    ]

"""The least that the bot needs on a Discord server."""

import discord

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
    if not isinstance(channel, discord.Thread):
        return _lacking(channel, "send_messages", "attach_files")
    if channel.locked:
        return ["This thread is locked. A moderator can unlock it."]
    return _lacking(channel, "send_messages_in_threads", "attach_files")


NO_THREADS = "Discord has no threads here. Use a text channel on a server."


def to_open_threads(channel: object) -> list[str]:
    if isinstance(channel, discord.ForumChannel):
        return _lacking(channel, "send_messages", "send_messages_in_threads")
    if isinstance(channel, discord.TextChannel):
        return _lacking(channel, "create_public_threads", "send_messages_in_threads")
    return [NO_THREADS]


def _lacking(channel: discord.abc.GuildChannel | discord.Thread, *needed: str) -> list[str]:
    held = channel.permissions_for(channel.guild.me)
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

"""Discord, through discord.py's gateway client."""

from .permissions import invite_link
from .platform import DiscordPlatform

__all__ = ["DiscordPlatform", "invite_link"]

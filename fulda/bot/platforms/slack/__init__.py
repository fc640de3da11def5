"""Slack, through Bolt: Socket Mode or signed HTTP, for one workspace."""

from .platform import EVENTS_PATH, SlackPlatform

__all__ = ["EVENTS_PATH", "SlackPlatform"]

"""Slack, through Bolt: Socket Mode or signed HTTP, for one workspace or many."""

from .oauth import INSTALL_PATH, REDIRECT_PATH, Distribution
from .platform import EVENTS_PATH, SlackPlatform

__all__ = ["EVENTS_PATH", "INSTALL_PATH", "REDIRECT_PATH", "Distribution", "SlackPlatform"]

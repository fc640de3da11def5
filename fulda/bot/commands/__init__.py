"""The chat commands, written once. Importing a module enters its commands in the table."""

from ..games import jobs

# The order here is the order of the help.
# isort: off
from . import lobby, playing, drafting, maps, looking, standing, reference, personal
from . import agreements, teams, moderation

__all__ = [
    "agreements",
    "drafting",
    "jobs",
    "lobby",
    "looking",
    "maps",
    "moderation",
    "personal",
    "playing",
    "reference",
    "standing",
    "teams",
]

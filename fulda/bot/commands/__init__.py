"""The chat commands, written once. Importing a module enters its commands in the table."""

from ..games import jobs
from ..tournaments import jobs as tournament_jobs

# The order here is the order of the help.
# isort: off
from . import lobby, playing, drafting, maps, charts, looking, standing, reference
from . import personal, agreements, teams, disputes, moderation, packs
from . import tournaments, founding, organising, ratings

__all__ = [
    "agreements",
    "charts",
    "disputes",
    "drafting",
    "founding",
    "jobs",
    "lobby",
    "looking",
    "maps",
    "moderation",
    "organising",
    "packs",
    "personal",
    "playing",
    "ratings",
    "reference",
    "standing",
    "teams",
    "tournament_jobs",
    "tournaments",
]

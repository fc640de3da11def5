"""Who may do what: one row for each act. It knows nothing of chat, or of the store.

Two principles settle the cases. Nobody judges a game or a result in which they have a stake,
unless those against whom it goes agree. Nothing that one player can do alone stops or refills
their own clock for good, or turns their loss into no result.
"""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Literal


class Role(Enum):
    SPECTATOR = "anyone"
    SEAT = "seat"
    SENIOR = "senior"
    OWNER = "lobby's owner"
    ORGANISER = "organiser"
    MODERATOR = "moderator"
    MANAGER = "server's manager"


class Footing(Enum):
    """On what terms a person may do an act."""

    OWN_RIGHT = auto()
    AS_JUDGE = auto()
    BY_CONSENT = auto()


class Forbidden(Exception):
    """The text is for whoever asked."""


@dataclass(frozen=True)
class Capacity:
    """What a person is to a game, an event or a server."""

    roles: frozenset[Role] = frozenset()
    stake: bool = False


@dataclass(frozen=True)
class Rule:
    roles: tuple[Role, ...]
    scope: Literal["game", "event", "server"] = "game"
    refusal: str = ""
    judges: bool = False
    """An organiser or moderator who does it is judging."""


_OFFICES = frozenset({Role.ORGANISER, Role.MODERATOR})
_EVENT_OFFICERS = "Only the tournament's organiser or a moderator can do that."

_ROWS: dict[Rule, str] = {
    Rule((Role.SPECTATOR,)): """
        new, learn, join, status, map, chart, units, odds, log, game export, game options,
        game team, game board, game follow, game unfollow, game report, game closeups,
        details, game debrief, game objectives, help, rules, games, again, me settings, me notify,
        me zone, me quiet, me snooze, me forget, mod name, pack export, pack list, pack show,
        tournament new, tournament join, tournament leave, tournament here, tournament checkin,
        tournament accept, tournament decline, tournament status, tournament pairings,
        tournament standings, tournament crosstable, tournament export, tournament log,
        tournament ratings, tournament record""",
    Rule((Role.SEAT,), refusal="Only a seated player can do that."): """
        orders, game run, give, offered, pick, attend, undo, done, game draft, preview, suggest,
        standing, game dispute, game resume, game board (reset)""",
    Rule((Role.SENIOR,), refusal="Only your side's senior commander can do that."): """
        auto, resign, game accept, game decline, game draw, game pause, game rollback,
        game rematch, game vacation, game claim, done (for the side), standing (change),
        preset, game team (change), game resume (a pause)""",
    Rule(
        (Role.SENIOR,),
        refusal="A teammate's order is in the way. Ask your senior commander to undo it.",
    ): "undo (another's order)",
    Rule((Role.SEAT, Role.OWNER), refusal="You have no seat in this game."): "game leave",
    Rule(
        (Role.OWNER,),
        refusal="Only whoever opened the game can change its options, until another sits down.",
    ): "game options (change)",
    Rule(
        (Role.SENIOR, Role.OWNER, Role.MODERATOR),
        refusal="Only the other side's senior commander, whoever opened the lobby or a moderator "
        "can seat the computer.",
        judges=True,
    ): "game computer",
    Rule(
        (Role.OWNER, Role.MODERATOR),
        refusal="Only whoever opened this lobby can start it with no opponent, or the computer. "
        "`new` opens one of your own.",
    ): "game computer (in a lobby), join (both sides)",
    Rule(
        (Role.ORGANISER, Role.MODERATOR),
        refusal="Only a moderator can do that, in the game's own channel.",
        judges=True,
    ): "mod replace, mod pause, mod resume, mod abort, mod rollback, mod correct",
    Rule((Role.ORGANISER, Role.MODERATOR), "event", _EVENT_OFFICERS): """
        tournament checkin (call), tournament start, tournament organiser""",
    Rule((Role.ORGANISER, Role.MODERATOR), "event", _EVENT_OFFICERS, judges=True): """
        tournament result, tournament remove, tournament extend, tournament adjudicate,
        tournament cancel""",
    Rule(
        (Role.MODERATOR,),
        "server",
        "Only a moderator can change a server's packs, in one of its channels.",
    ): "pack upload, pack remove",
    Rule(
        (Role.MODERATOR,), "server", "Only a moderator can check the bot, in a server's channel."
    ): "mod check",
    Rule(
        (Role.MANAGER,), "server", "Only someone who manages the server can name moderators."
    ): "mod name (change)",
}

ACTS: dict[str, Rule] = {
    act.strip(): rule for rule, acts in _ROWS.items() for act in acts.split(",")
}
"""By command. A name that goes on in brackets is a use of that command which needs more."""


def footing(act: str, capacity: Capacity) -> Footing:
    rule = ACTS[act]
    held = {Role.SPECTATOR, *capacity.roles}.intersection(rule.roles)
    if not held:
        raise Forbidden(rule.refusal)
    if not rule.judges or held - _OFFICES:
        return Footing.OWN_RIGHT
    return Footing.BY_CONSENT if capacity.stake else Footing.AS_JUDGE

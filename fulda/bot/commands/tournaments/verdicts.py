"""Reading a result as an organiser types it. An entrant's name may itself be a result's word."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from fulda.engine.core.errors import quoted
from fulda.engine.core.text import listed, tidy_name
from fulda.play.refusals import Declined
from fulda.play.tournaments.event import Event, Slot

from ...chat import markup
from ...tournaments import bulletins
from ...tournaments.entries import name_key
from ..call import Call

Points = tuple[float, ...] | None
"""None for a replay."""

_SLOT = re.compile(r"\s*`?(?:(\d{1,3})[.,])?(\d{1,3})`?(?:[\s:]+|$)")
_FORFEIT = re.compile(r"(?i)(?:\bby )?\bforfeit$")
# Two names cannot hide all three words for a result that has no winner to mention.
_WORDS: dict[Points, tuple[str, ...]] = {
    (1.0, 0.0): ("east", "1-0"),
    (0.0, 1.0): ("west", "0-1"),
    (0.5, 0.5): ("draw", "½-½", "0.5-0.5"),
    (0.0, 0.0): ("neither", "0-0", "double"),
    None: ("replay", "again", "restart"),
}
_USAGE = (
    "Give a pairing's number, then the winner, `draw`, `neither` or `replay`, as in "
    "`tournament result 2.1 @ann`. Add `forfeit` if it was not played."
)


class Verdict(NamedTuple):
    points: Points
    forfeit: bool


def entrants_named(call: Call, event: Event, text: str, among: Iterable[int]) -> list[int]:
    if len(call.mentioned) > 1:
        raise Declined("Mention only one person.")
    if call.mentioned:
        return [each for each in among if each == event.entrant_of(call.mentioned[0].id)]
    key = name_key(text)
    return [each for each in among if key and name_key(event.name_of(each)) == key]


def read(call: Call, event: Event) -> tuple[Slot, Verdict]:
    """Words that can be read two ways are questioned, never guessed."""
    slot, text = _slot(call, event)
    players = event.meeting(slot).players
    bare, forfeit = _FORFEIT.subn("", text)
    keyed = [points for points, words in _WORDS.items() if name_key(bare) in map(name_key, words)]
    readings = {Verdict(points, bool(forfeit) or points == (0, 0)) for points in keyed}
    names = {bare: bool(forfeit)} | ({} if call.mentioned else {text: False})
    for name, by_forfeit in names.items():
        for winner in entrants_named(call, event, name, players):
            readings.add(Verdict(tuple(float(each == winner) for each in players), by_forfeit))
    if len(readings) == 1:
        return slot, readings.pop()
    line = bulletins.named(event, bulletins.result(event, slot))
    if not readings:
        raise Declined(f"{_USAGE}\n{line}")
    ways = sorted({_plainly(event, players, each.points) for each in readings})
    raise Declined(
        f"{quoted(text)} can be read in more than one way. After `{slot.label}`, "
        f"{listed(ways, 'or')}.\n{line}"
    )


def _plainly(event: Event, players: list[int], points: Points) -> str:
    """How to give this result so that no name can be mistaken for it."""
    if points and 1 in points:
        winner = players[points.index(1)]
        captain, name = markup.name(event.members(winner)[0]), markup.plain(event.name_of(winner))
        return f"mention {captain} for a win by {name}"
    taken = {name_key(event.name_of(player)) for player in players}
    word = next(word for word in _WORDS[points] if name_key(word) not in taken)
    return f"write `{word}` for `{_WORDS[points][0]}`"


def _slot(call: Call, event: Event) -> tuple[Slot, str]:
    """The pairing named, and the rest of the text. A bare number is in the latest round."""
    text = tidy_name(call.text[:200])
    if not (given := _SLOT.match(text)):
        raise Declined(_USAGE)
    slot = Slot(int(given[1] or len(event.rounds)) - 1, int(given[2]) - 1)
    meetings = event.rounds[slot.round].meetings if 0 <= slot.round < len(event.rounds) else []
    if not 0 <= slot.table < len(meetings) or len(event.meeting(slot).players) < 2:
        raise Declined(f"There is no game {slot.label}. `tournament pairings` gives the numbers.")
    return slot, markup.without_tokens(text[given.end() :]).strip()

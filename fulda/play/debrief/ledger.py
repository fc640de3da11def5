"""What is kept during a game for its debrief. Nothing here is shown until the game is over.

A spell is the play between two changes of the initiative. Each has the staff's reading of its
start, and the few that moved that reading most keep what it takes to play them again.
"""

import logging
import math
import zlib

from pydantic import BaseModel, Field

from fulda.engine import registry
from fulda.engine.core import budget
from fulda.engine.core.hindsight import Leg, Reading, Sheet
from fulda.engine.core.sheets.sheet import Run
from fulda.engine.core.sides import SIDES, Side
from fulda.store.documents import Document

from ..games.history import Snapshot
from ..games.match import Match
from ..games.record import Terms, game_key

logger = logging.getLogger(__name__)

WORST_KEPT = 2
"""For each side, beside its best spell."""


class Stretch(BaseModel):
    """A `Leg`, whose state is a document of its own."""

    moment: int
    sheets: dict[int, Sheet] = Field(default_factory=dict)
    """By the moment at which each was run."""


class Spell(BaseModel):
    key: str
    moment: int
    turn: int
    heading: str
    side: Side | None
    reading: Reading
    stretches: list[Stretch] | None
    """None if it cannot be played again."""


class Ledger(Document):
    spells: list[Spell] = Field(default_factory=list)
    end: Reading | None = None
    """Only for a game that was played out."""
    left: int = 0
    """A checksum of the state that the last sheet left, by which any other change is known."""

    def ends(self) -> list[tuple[Spell, Reading]]:
        """Each finished spell, and the reading that followed it."""
        readings = [*(spell.reading for spell in self.spells[1:]), *filter(None, [self.end])]
        return list(zip(self.spells, readings, strict=False))


def read(match: Match) -> Ledger:
    return match.tx.peek(Ledger, game_key(match.record.id, "ledger")) or Ledger()


def _edit(match: Match) -> Ledger:
    match.tx.save(game_key(match.record.id, "ledger"), ledger := read(match))
    return ledger


def _state_key(match: Match, stretch: Stretch) -> str:
    return game_key(match.record.id, f"ledger:{stretch.moment}")


def _checksum(match: Match) -> int:
    return zlib.crc32(match.record.state.encode())


def legs(match: Match, spell: Spell) -> list[Leg]:
    return [
        Leg(snapshot.state, list(stretch.sheets.values()))
        for stretch in spell.stretches or ()
        if (snapshot := match.tx.peek(Snapshot, _state_key(match, stretch)))
    ]


def add_sheet(match: Match, side: Side, run: Run) -> None:
    """While the record still holds the state from before it."""
    record, game, spells = match.record, match.game, read(match).spells
    if not spells or (stretches := spells[-1].stretches) is None:
        return
    if _edit(match).left != _checksum(match) or not stretches:
        if stretches[1:] and not any(sheet.battles for sheet in stretches[-1].sheets.values()):
            match.tx.delete(_state_key(match, stretches.pop()))
        stretches.append(Stretch(moment=record.moment))
        match.tx.save(_state_key(match, stretches[-1]), Snapshot(state=record.state))
    text = "\n".join(result.line.text.partition("#")[0] for result in run.results)
    battles = [event.battle.result for event in game.events if event.battle]
    stretches[-1].sheets[record.moment] = Sheet(side, text, game.commanded, battles)


def sheet_stored(match: Match) -> None:
    if read(match).spells:
        _edit(match).left = _checksum(match)


def follow(match: Match, played: bool) -> None:
    """After any change of state. A game that ends otherwise than `played` has no last reading."""
    record, game, spells = match.record, match.game, read(match).spells
    state, key = game.state, repr(game.title.spell(game))
    if not (record.terms.staff_allowed and state.turn and played):
        return
    if (spells and spells[-1].key == key and not state.outcome) or not (reading := _read(match)):
        return
    ledger = _edit(match)
    if state.outcome:
        ledger.end = reading
    else:
        spell = Spell(
            key=key,
            moment=record.moment,
            turn=state.turn,
            heading=match.heading,
            side=state.phasing,
            reading=reading,
            stretches=[] if state.phasing else None,
        )
        ledger.spells.append(spell)
    for side in SIDES:
        kept = [(spell, end) for spell, end in ledger.ends() if spell.side == side]
        kept.sort(key=lambda pair: _swing(*pair) * (1 if side == "east" else -1))
        for spell, _ in kept[WORST_KEPT:-1]:
            drop(match, spell)


def _swing(spell: Spell, end: Reading) -> float:
    if end.chance is None or spell.reading.chance is None:
        return end.worth - spell.reading.worth
    return end.chance - spell.reading.chance


def _read(match: Match) -> Reading | None:
    try:
        with budget.allowing(math.inf):
            reading = match.game.title.reading(match.game.seen_by(None))
    except Exception:
        # A fault in the staff's judgement must not refuse an order.
        logger.exception("The staff could not read a position", extra={"key": match.record.id})
        return None
    if reading and not _built_in(match.record.terms):  # No forecast was checked on other data.
        return reading._replace(chance=None)
    return reading


def _built_in(terms: Terms) -> bool:
    known = terms.scenario in registry.outlines()
    return known and registry.files_of(terms.scenario).digest == terms.data


def drop(match: Match, spell: Spell) -> None:
    """Keep only its reading."""
    _edit(match)
    for stretch in spell.stretches or ():
        match.tx.delete(_state_key(match, stretch))
    spell.stretches = None


def rewind(match: Match, moment: int) -> None:
    """Forget what a rollback undoes."""
    spells = read(match).spells
    while spells and spells[-1].moment > moment:
        drop(match, spells.pop())
    if not spells or not (stretches := spells[-1].stretches):
        return
    _edit(match).left = 0
    while stretches and stretches[-1].moment >= moment:
        match.tx.delete(_state_key(match, stretches.pop()))
    for stretch in stretches:
        stretch.sheets = {at: sheet for at, sheet in stretch.sheets.items() if at < moment}

"""What each of a team commands, and who has yet to finish a phase."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from fulda.engine.core.game import Game
from fulda.engine.core.sides import Side
from fulda.engine.core.text import listed

from ..people import Namer, Person
from . import fronts, news
from .match import Match
from .record import Seat


def charge(match: Match, seat: Seat) -> str:
    names = [match.scenario.fronts[key].name for key in seat.fronts]
    names += [*seat.formations, *filter(None, [seat.theatre.replace(" ", " of ")])]
    return listed(names, limit=20) or "nothing yet"


def commanded(match: Match, side: Side, seat: Seat) -> frozenset[str] | None:
    """The units that a team member may order; None for the senior commander, who has them all."""
    if seat is match.record.seats[side][0]:
        return None
    game = match.game
    return frozenset(
        handle
        for handle, counter in match.scenario.counters.items()
        if game.side_of(handle) == side
        and (
            counter.formation in seat.formations
            or (seat.fronts and fronts.of_unit(game, handle) in seat.fronts)
            or _in_theatre(match, seat.theatre, game.state.units[handle].hex)
        )
    )


def _in_theatre(match: Match, theatre: str, at: str | None) -> bool:
    if not theatre or not at:
        return False
    cells = match.scenario.board.cells
    half, _, anchor = theatre.partition(" ")
    if not anchor:
        return cells[at].sheet == theatre
    here, line = cells[at], cells[anchor]
    below = (2 * here.r + here.q) - (2 * line.r + line.q)
    return here.sheet == line.sheet and (below <= 0) == (half == "north")


@contextmanager
def commanding(game: Game, units: frozenset[str] | None) -> Iterator[None]:
    """Look at the game as one who commands only these."""
    before, game.commanded = game.commanded, units
    try:
        yield
    finally:
        game.commanded = before


def undelegated(match: Match, side: Side) -> frozenset[str] | None:
    """What the senior commander has kept, in a step in which teammates have units to order."""
    if not _with_work(match, side):
        return None
    given = (commanded(match, side, seat) or () for seat in match.record.seats[side][1:])
    return frozenset(match.scenario.counters).difference(*given)


def _with_work(match: Match, side: Side) -> list[Seat]:
    game, juniors = match.game, match.record.seats[side][1:]
    if not juniors or not game.question or game.waiting != side:
        return []
    with commanding(game, None):
        idle = set(game.question.idle(game))
    return [seat for seat in juniors if idle.intersection(commanded(match, side, seat) or ())]


def unfinished(match: Match, side: Side) -> list[Seat]:
    """The teammates who have units yet to act, and have not said `done`."""
    finished = match.record.finished
    return [s for s in _with_work(match, side) if finished.get(s.player) != match.record.place]


def wanted(match: Match, side: Side) -> list[Seat]:
    """The senior commander, and the teammates whom the open question concerns."""
    game, seats = match.game, match.record.seats[side]
    if len(seats) < 2 or not game.question or game.question.senior:
        return seats[:1]
    with commanding(game, None):
        units = set(game.question.concerns(game))
    juniors = (s for s in seats[1:] if not units or units & (commanded(match, side, s) or set()))
    return [seats[0], *juniors]


def _called(match: Match, seats: Sequence[Seat]) -> list[Person]:
    record = match.record
    record.called |= {seat.player: record.place for seat in seats}
    return people(match, seats)


def hand_off(match: Match, side: Side) -> None:
    match.tx.tell(news.HandedOff(match, side, _called(match, wanted(match, side))))


def open_phase(match: Match) -> None:
    """Call the teammates to a phase that opens within a sitting, where no hand-off does."""
    record = match.record
    seats = unfinished(match, record.waiting) if record.waiting else []
    if seats := [seat for seat in seats if record.called.get(seat.player) != record.place]:
        match.tx.tell(news.TeammatesCalled(match, _called(match, seats)))


def awaited(match: Match, side: Side, name: Namer) -> str:
    """Whom the game waits for, by name."""
    record = match.record
    seats = [s for s in wanted(match, side) if record.finished.get(s.player) != record.place]
    return listed([name(person) for person in people(match, seats)]) or match.commanders(side, name)


def people(match: Match, seats: Sequence[Seat]) -> list[Person]:
    return [match.record.players[seat.player] for seat in seats]


def finish(match: Match, side: Side, seat: Seat) -> list[Seat]:
    """Returns those who have yet to. The last one's word calls the senior commander."""
    record = match.record
    again = record.finished.get(seat.player) == record.place
    record.finished[seat.player] = record.place
    left = unfinished(match, side)
    if not left and not again:
        match.tx.tell(news.TeammatesFinished(match, side))
    return left

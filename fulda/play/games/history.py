"""Earlier states kept beside a game: points to roll back to, and frames for its replay."""

from collections.abc import Iterable

from fulda.engine.core.view import View
from fulda.store.documents import Document, Extended

from ..refusals import Declined
from .match import Match
from .record import Point, Record, game_key

KEPT_SITTINGS = 4
KEPT_SHEETS = 6


class Snapshot(Document):
    state: str


class Frame(Extended):
    view: View


def _point_key(record: Record, number: int) -> str:
    return game_key(record.id, f"point:{number}")


def mark_point(match: Match, label: str, opens_sitting: bool) -> None:
    """Keep the stored state, which the command now running is about to replace."""
    record = match.record
    match.tx.save(_point_key(record, record.moment), Snapshot(state=record.state))
    record.points.append(Point(number=record.moment, label=label, opens_sitting=opens_sitting))
    alike = [point for point in record.points if point.opens_sitting == opens_sitting]
    drop_points(match, alike[: -(KEPT_SITTINGS if opens_sitting else KEPT_SHEETS)])


def drop_points(match: Match, points: list[Point]) -> None:
    for point in list(points):
        match.tx.delete(_point_key(match.record, point.number))
        match.record.points.remove(point)


def point(match: Match, number: int) -> Point:
    found = next((each for each in match.record.points if each.number == number), None)
    if not found:
        raise Declined("That point is no longer kept. `game rollback` lists those that are.")
    return found


def restore(match: Match, number: int) -> None:
    """Go back to a point. The dice go on from where they are, so no roll comes twice."""
    record, now = match.record, match.game.state
    snapshot = match.tx.peek(Snapshot, _point_key(record, point(match, number).number))
    assert snapshot
    earlier = match.scenario.title.open(match.scenario, snapshot.state)
    earlier.state.dice, earlier.state.standing = now.dice, now.standing
    earlier.state.sittings = now.sittings + 1
    match.replace_game(earlier)
    record.trail.clear()
    record.called, record.finished = {}, {}
    drop_points(match, [each for each in record.points if each.number >= number])


def add_frame(match: Match, view: View) -> None:
    record = match.record
    record.frames += 1
    frame = Frame(view=view.model_copy(update={"history": []}))
    match.tx.save(game_key(record.id, f"frame:{record.frames}"), frame)


def frame(match: Match, number: int) -> View | None:
    found = match.tx.peek(Frame, game_key(match.record.id, f"frame:{number}"))
    return found.view if found else None


def frames(match: Match, indexes: Iterable[int]) -> list[View]:
    """From 0. A long game has too many to read them all."""
    return [view for index in indexes if (view := frame(match, index + 1))]


def for_the_record(view: View) -> View:
    """It is looked at later, when the side that was to move may have done so."""
    return view.model_copy(update={"to_move": None})

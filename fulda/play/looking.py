"""What anyone may ask about a game. Each answer holds only what its asker may know."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from fulda.engine.core import overlays
from fulda.engine.core.board import Hex
from fulda.engine.core.game import Game
from fulda.engine.core.orders import Forecast
from fulda.engine.core.sides import SIDES, Side
from fulda.engine.core.text import listed, strengths_in
from fulda.engine.core.title import Level, Reach
from fulda.engine.core.view import Shading, Table, View

from . import drafts
from .games import clocks, history, log, timeline
from .games.record import Result
from .people import Person
from .refusals import Declined
from .visit import Visit


@dataclass(frozen=True)
class Status:
    heading: str
    people: dict[Side, list[Person]]
    computer: dict[Side, Level]
    waiting: Side | None
    due: float | None
    result: Result | None
    side: Side | None
    """The asker's."""
    senior: bool
    staff_allowed: bool
    undoable: int
    stamp: str
    """Changes with the position, and with the asker's draft."""
    frames: int
    log_parts: int


class Odds(NamedTuple):
    forecast: Forecast
    table: Table
    """The combat table, with the forecast's column or row picked out."""


class Objective(NamedTuple):
    hex: Hex
    holder: Side | None
    worth: str


class Tables(NamedTuple):
    fixed: dict[str, Table]
    live: dict[str, Table]
    """Those that show the position."""


def status(visit: Visit) -> Status:
    match, player = visit.match, visit.seated
    record = match.record
    return Status(
        heading=match.heading,
        people={side: record.people(side) for side in SIDES},
        computer={side: record.level(side) for side in record.computer},
        waiting=record.waiting,
        due=clocks.shown_deadline(match),
        result=record.result,
        side=visit.viewer,
        senior=bool(player and player.senior),
        staff_allowed=record.terms.staff_allowed,
        undoable=len(record.trail.lines) if player and player.to_move else 0,
        stamp=match.stamp(player.draft if player else None),
        frames=record.frames,
        log_parts=record.log.segments,
    )


def view(visit: Visit) -> View:
    return visit.started.game.view(visit.viewer)


def _known(visit: Visit, drafted: bool, handles: Sequence[str] = ()) -> Game:
    """The game without its secrets, in which these units are on the map."""
    game, player = visit.started.game, visit.seated
    planned = drafts.planned(player)[0] if drafted and player and player.to_move else game
    known = game.seen_by(visit.viewer) if planned is game else planned
    units = known.state.units
    if not all(handle in units and units[handle].hex for handle in handles):
        raise Declined("Name units that are on the map.")
    return known


def _stack(game: Game, handles: Sequence[str]) -> Sequence[str]:
    if len({game.state.units[handle].hex for handle in handles}) != 1:
        raise Declined("Name a unit or a stack, as in `map reach UNIT`.")
    return handles


def reach(visit: Visit, handles: Sequence[str], drafted: bool = False) -> Mapping[Hex, Reach]:
    """Where units of one stack could end their move, and at what cost."""
    game = _known(visit, drafted, handles)
    return game.title.ground.reach(game, _stack(game, handles))


def layers(game: Game) -> list[str]:
    """The names that `overlay` takes."""
    goals = ["objectives"] if "objectives" in game.title.touches.layers else []
    return ["reach", "supply", "threat", *goals, *game.title.overlays]


def objectives(visit: Visit) -> list[Objective]:
    game = _known(visit, drafted=False)
    touches = game.title.touches
    if not (held := touches.objectives(game)):
        raise Declined("No objective is on the map. `status` says how the game stands.")
    return [Objective(at, holder, touches.worth(game, at)) for at, holder in held.items()]


def overlay(
    visit: Visit, layer: str, handles: Sequence[str] = (), drafted: bool = False
) -> list[Shading]:
    """With no units, any but reach is shown for the whole side."""
    game, side = _known(visit, drafted, handles), visit.looking_as
    if layer == "reach":
        return overlays.reach(game, _stack(game, handles))
    if layer == "threat":
        return overlays.threat(game, side)
    if layer == "objectives":
        return overlays.objectives(game, side)
    if layer == "supply":
        return overlays.supply(game, handles or game.forces(side))
    if not (own := game.title.overlays.get(layer)):
        raise Declined(f"Choose {listed(layers(game), 'or')}.")
    if shadings := own.shade(game, handles or game.forces(side)):
        return shadings
    raise Declined(own.otherwise)


def odds(visit: Visit, words: Sequence[str], drafted: bool = False) -> Odds:
    """The words are those of an `attack` or a `take` order, or two strengths."""
    scenario = visit.running.scenario
    words = [word for word in words if word.casefold() != "attack"]
    game = _known(visit, drafted)
    if figures := strengths_in(words):
        forecast = scenario.title.odds_of(game, *figures)
    else:
        forecast = scenario.title.odds(game, visit.looking_as, words)
    picked = {"picked_column": forecast.column, "picked_row": forecast.row}
    return Odds(forecast, scenario.title.tables(scenario)["combat"].model_copy(update=picked))


def tables(visit: Visit) -> Tables:
    match, title = visit.match, visit.match.scenario.title
    displays = title.displays(match.game, visit.viewer) if match.record.state else {}
    return Tables(dict(title.tables(match.rules)), dict(displays))


def log_part(visit: Visit, number: int) -> log.Segment | None:
    """Parts count from 1. `log.named` puts the players' names in an entry's text."""
    record = visit.match.record
    if not (part := log.segment(visit.tx, record, number)):
        return None
    entries = [entry for entry in part.entries if log.visible(record, entry, visit.viewer)]
    return log.Segment(heading=part.heading, entries=entries)


def log_span(visit: Visit, span: log.Span) -> list[log.Entry]:
    record = visit.match.record
    return [e for e in log.within(visit.tx, record, span) if log.visible(record, e, visit.viewer)]


def past(visit: Visit, number: int) -> View:
    """From 1: the public view at the start, and after each phase with a move or a battle."""
    if not (found := history.frame(visit.started, number)):
        raise Declined(f"The past positions are numbered from 1 to {visit.match.record.frames}.")
    return found


def ended_turns(visit: Visit) -> range:
    """From 0, which is set-up. The turn in which a game ended counts."""
    record = visit.started.record
    return range(record.turn + bool(record.result))


def turn_end(visit: Visit, turn: int) -> View:
    """The public position after the last phase of that turn in which anything happened."""
    match, ended = visit.started, ended_turns(visit)
    if turn not in ended:
        known = f"Choose from 0, which is set-up, to {ended[-1]}." if ended else ""
        why = "was never played" if match.record.result else "has not ended"
        what = f"Turn {turn}" if turn else "Set-up"
        raise Declined(
            " ".join(filter(None, [f"{what} {why}.", known, "`map` shows the present."]))
        )
    stops = timeline.stops(match)
    # The last, because a rollback leaves behind the phases that it undid.
    stop = next((each for each in reversed(stops) if each.turn <= turn), stops[0])
    view = timeline.at(match, stop).view
    return view.model_copy(update={"turn": turn, "phase": "End of the turn"} if turn else {})

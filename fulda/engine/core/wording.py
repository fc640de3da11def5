"""Putting an event's facts into words, for whoever shows it. No rule reads the result.

A sentence is a Jinja template. It can use the event's fields and details, `scenario`,
`name(side)`, `place(hex)`, `near(hex)`, `listed` and `counted`. A list prints with spaces.
"""

from functools import cache
from typing import Any

from jinja2 import DictLoader, Environment, StrictUndefined

from .datafiles import parse_toml
from .events import Event
from .game import Game
from .scenario import Scenario
from .text import counted, listed
from .title import Title

FILE = "events.toml"
_SHARED = {
    "standing": "{{ name(side) }} standing order answers: {{ topic }}.",
}


def _spaced(value: Any) -> Any:
    return " ".join(map(str, value)) if isinstance(value, list) else value


@cache
def sentences(title: Title) -> Environment:
    """A title's templates by the names of its events."""
    file = title.data / FILE
    own = parse_toml(file.read_text("utf-8"), FILE) if file.is_file() else {}
    found = Environment(
        loader=DictLoader(_SHARED | own),
        undefined=StrictUndefined,
        finalize=_spaced,
        auto_reload=False,
    )
    found.globals.update(listed=listed, counted=counted)
    return found


def tell(scenario: Scenario, event: Event) -> str:
    if event.text or not event.what:
        return event.text
    board = scenario.board
    return (
        sentences(scenario.title)
        .get_template(event.what)
        .render(
            vars(event) | event.details,
            scenario=scenario,
            name=scenario.side_names.__getitem__,
            place=board.describe,
            near=board.locate,
        )
    )


def narrate(game: Game) -> None:
    """Give every event that the game holds its sentence, before they are shown or stored."""
    told: dict[int, Event] = {}
    held = [game.events, game.state.phase_events, *(each.events for each in game.reports or ())]
    for event in [event for events in held for event in events if not event.text]:
        if id(event) not in told:
            told[id(event)] = event.model_copy(update={"text": tell(game.scenario, event)})
    for events in held:
        events[:] = [told.get(id(event), event) for event in events]

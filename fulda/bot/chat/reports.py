"""A game's opening post, and the pictures and words that posts share with replies."""

from collections.abc import Sequence

from fulda.engine.core.events import Event
from fulda.engine.core.scenario import Scenario
from fulda.engine.core.view import View
from fulda.play.games import fronts
from fulda.play.games.match import Match
from fulda.render.specs import (
    MapSpec,
    Spec,
    TableSpec,
)

from . import markup, summaries
from .controls import Row, board_button, button, buttons
from .messages import Message


def combat_table(scenario: Scenario, events: Sequence[Event]) -> list[Spec]:
    """The table with the last rolled battle's column and die picked out."""
    for event in reversed(events):
        if event.battle and event.battle.row is not None and event.mark:
            table = scenario.title.tables(scenario)["combat"]
            picked = {
                "title": f"{table.title}: {scenario.board.locate(event.mark.path[0])}",
                "picked_column": event.battle.column,
                "picked_row": event.battle.row,
            }
            return [TableSpec(table=table.model_copy(update=picked))]
    return []


def standing(view: View) -> str:
    """Where the victory tracks stand."""
    scores = []
    for track in view.tracks:
        marks = ", ".join(f"{meaning} at {value}" for value, meaning in track.thresholds.items())
        scores.append(f"{track.name}: {track.value}" + (f" ({marks})" if marks else ""))
    return " · ".join(scores)


def opening_post(match: Match, view: View, commitment: str) -> Message:
    lines = [
        f"**{match.scenario.outline.name} begins.** {summaries.roster(match)}",
        markup.plain(match.scenario.outline.goal),
        f"{pack} What it leaves unchanged is still our reconstruction."
        if (pack := summaries.pack_line(match.record.terms))
        else "The map and unit values are reconstructions.",
        f"{commitment} It is published at the end.",
    ]
    pictures: list[Spec] = [MapSpec(view=view, caption="Set-up")]
    rows = buttons(board_button(match), button(match, "Follow", "game follow"))
    return Message(text="\n".join(lines), pictures=pictures, rows=rows)


def front_map(match: Match, view: View, key: str) -> MapSpec:
    scenario = match.scenario
    return MapSpec(
        view=view, caption=scenario.fronts[key].name, region=fronts.region(scenario, key)
    )


def front_buttons(match: Match) -> list[Row]:
    known = match.scenario.fronts.items()
    return buttons(*(button(match, front.name, f"map {key} front") for key, front in known))

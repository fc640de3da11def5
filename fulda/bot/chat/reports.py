"""The channel's posts about what happened."""

from collections import Counter
from collections.abc import Iterable, Sequence

from fulda.engine.core.events import Event, PhaseReport
from fulda.engine.core.scenario import Scenario
from fulda.engine.core.sides import SIDES
from fulda.engine.core.text import counted
from fulda.engine.core.view import View
from fulda.play.games import fronts, history, log
from fulda.play.games.match import Match
from fulda.play.games.record import Result
from fulda.render.specs import (
    ChangesSpec,
    HistorySpec,
    MapSpec,
    ReplaySpec,
    Spec,
    TableSpec,
    TracksSpec,
)

from . import digest, summaries
from .controls import Row, board_button, button, buttons
from .messages import Message, TextFile

SNIPPETS = 4
_SHARED_POST = 1800
"""Characters. With its seal, it is still one post on Discord."""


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


def _phase(match: Match, report: PhaseReport) -> Message:
    events, view = report
    scenario, title = match.scenario, match.heading_of(view.turn, view.phase)
    pictures: list[Spec] = [TableSpec(table=table) for table in view.charts]
    if marks := [event.mark for event in events if event.mark]:
        limit = SNIPPETS + len(scenario.fronts) // 2
        pictures.append(ChangesSpec(view=view, caption=title, marks=marks, limit=limit))
    lines, shortened = digest.summary(scenario, events)
    message = Message(
        text="\n".join([f"**{title}**", *lines]),
        pictures=pictures + combat_table(scenario, events),
        rows=buttons(board_button(match)),
    )
    if shortened:
        whole = "\n".join([title, *map(digest.told, events), ""])
        message.files.append(TextFile(filename="report.txt", text=whole))
    return message


def phase_posts(match: Match, reports: Iterable[PhaseReport]) -> list[Message]:
    """A short phase with no picture goes at the head of the next one's post."""
    posts: list[Message] = []
    for report in reports:
        if all(event.kind == "standing" for event in report.events):
            continue
        post = _phase(match, report)
        last = posts[-1] if posts and not (posts[-1].pictures or posts[-1].files) else None
        if last and len(last.text) + len(post.text) <= _SHARED_POST:
            post.text = f"{posts.pop().text}\n{post.text}"
        posts.append(post)
    for post in posts:
        post.text += f"\n{log.seal(match.record)}"
    return posts


def standing(view: View) -> str:
    """Where the victory tracks stand."""
    scores = []
    for track in view.tracks:
        marks = ", ".join(f"{meaning} at {value}" for value, meaning in track.thresholds.items())
        scores.append(f"{track.name}: {track.value}" + (f" ({marks})" if marks else ""))
    return " · ".join(scores)


def turn_post(match: Match, view: View) -> Message:
    title, view = match.game.turn_name(view.turn), history.for_the_record(view)
    pictures: list[Spec] = [MapSpec(view=view, caption=title), TracksSpec(view=view)]
    if view.turn > 1:
        pictures.append(HistorySpec(view=view))
    text = f"**{title} begins.**\n{standing(view)}"
    rows = front_buttons(match) + buttons(board_button(match))
    return Message(text=text, pictures=pictures, rows=rows)


def opening_post(match: Match, view: View, commitment: str) -> Message:
    lines = [
        f"**{match.scenario.outline.name} begins.** {summaries.roster(match)}",
        f"{pack} What it leaves unchanged is still our reconstruction."
        if (pack := summaries.pack_line(match.record.terms))
        else "The map and unit values are reconstructions.",
        f"{commitment} It is published at the end.",
    ]
    pictures: list[Spec] = [MapSpec(view=view, caption="Set-up")]
    return Message(text="\n".join(lines), pictures=pictures, rows=buttons(board_button(match)))


def final_post(match: Match, result: Result, view: View) -> Message:
    game, record = match.game, match.record
    battles = sum("battle" in entry for entry in log.entries(match.tx, record))
    lost = Counter(game.side_of(h) for h, unit in game.state.units.items() if unit.eliminated)
    losses = ", ".join(f"{match.side_name(side)} {lost[side]}" for side in SIDES)
    secrets = ", ".join(f"`{secret.key}`" for secret in game.state.dice.secrets)
    lines = [
        f"Game over. {summaries.verdict(match, result)}",
        f"{counted(game.state.turn, 'turn')}, {counted(battles, 'battle')}. Units lost: {losses}.",
        standing(view),
        f"The dice secret was {secrets}; `fulda verify` checks the export against it. "
        f"{log.seal(record)}",
    ]
    pictures: list[Spec] = [
        MapSpec(view=view, caption="The final position"),
        HistorySpec(view=view),
    ]
    if record.frames > 1:
        pictures.append(ReplaySpec(views=history.frames(match)))
    rows = buttons(
        None if record.terms.event else button(match, "Rematch", "game rematch"),
        button(match, "Luck", "chart luck"),
        button(match, "Export", "export"),
        board_button(match),
    )
    return Message(text="\n".join(lines), pictures=pictures, rows=rows)


def front_map(match: Match, view: View, key: str) -> MapSpec:
    scenario = match.scenario
    front = scenario.fronts[key]
    region = sorted(label for label in front.hexes if fronts.at(scenario, label) == key)
    return MapSpec(view=view, caption=front.name, region=region)


def front_buttons(match: Match) -> list[Row]:
    known = match.scenario.fronts.items()
    return buttons(*(button(match, front.name, f"map {key} front") for key, front in known))

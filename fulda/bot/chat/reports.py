"""The channel's posts about what happened."""

from collections.abc import Iterable, Sequence

from fulda.engine.core.events import Event, PhaseReport
from fulda.engine.core.scenario import Scenario
from fulda.engine.core.view import View
from fulda.play.games import fronts, log
from fulda.play.games.match import Match
from fulda.render.specs import ChangesSpec, HistorySpec, MapSpec, Spec, TableSpec, TracksSpec

from . import digest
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


def for_the_record(view: View) -> View:
    """A post is read later, when the side that was to move may have done so."""
    return view.model_copy(update={"to_move": None})


def turn_post(match: Match, view: View) -> Message:
    title, view = match.game.turn_name(view.turn), for_the_record(view)
    pictures: list[Spec] = [MapSpec(view=view, caption=title), TracksSpec(view=view)]
    if view.turn > 1:
        pictures.append(HistorySpec(view=view))
    text = f"**{title} begins.**\n{standing(view)}"
    return Message(text=text, pictures=pictures, rows=fronts.map_buttons(match))

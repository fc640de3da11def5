"""A title's tables and displays, and the charts that every game has."""

import re

from fulda.engine.core.text import listed
from fulda.play import looking
from fulda.play.games import history
from fulda.play.refusals import Declined
from fulda.render.specs import HistorySpec, ReplaySpec, Spec, TableSpec, TracksSpec

from ...chat import luck, reports
from ...chat.controls import button
from ...chat.messages import Menu, Reply
from ..call import Call, say
from ..table import command

_OF_EVERY_GAME = {
    "tracks": "Turn and victory tracks",
    "history": "Strength over time",
    "luck": "Luck",
    "replay": "Replay",
}
_ALIASES = {
    "crt": "combat",
    "tec": "terrain",
    "turn": "tracks",
    "victory": "tracks",
    "strength": "history",
}
_USUAL = ("tracks", "history", "combat", "terrain")


def _names(call: Call) -> list[str]:
    return [name for names in (*looking.tables(call), _OF_EVERY_GAME) for name in names]


def _meant(call: Call, word: str, names: list[str]) -> str:
    match, name = call.match, _ALIASES.get(word, word)
    if name in names:
        return name
    tracks = looking.view(call).tracks if match.record.state else []
    if any(word in re.findall(r"\w+", track.name.casefold()) for track in tracks):
        return "tracks"
    raise Declined(f"The charts are {listed([f'`{each}`' for each in names], limit=len(names))}.")


@command(
    "chart", "Tables, tracks, strength over time, and luck", "chart", "Which one", complete=_names
)
def chart(call: Call) -> Reply:
    match, (fixed, live) = call.match, looking.tables(call)
    tables = fixed | live
    titles = {name: table.title for name, table in tables.items()} | _OF_EVERY_GAME
    asked = [_meant(call, call.keys[0], list(titles))] if call.keys else list(_USUAL)
    pictures = [
        TableSpec(table=tables[name]) if name in tables else _of_the_game(call, name)
        for name in asked
        if name in tables or call.keys or match.record.state
    ]
    lines = [f"**{titles[asked[0]] if call.keys else listed(asked).capitalize()}**"]
    if "tracks" in asked and match.record.state:
        lines.append(reports.standing(looking.view(call)))
    menus = {"The game so far": [*live, *_OF_EVERY_GAME], "The rules' tables": list(fixed)}
    rows = [
        Menu(placeholder=text, actions=[button(match, titles[n], f"chart {n}") for n in names])
        for text, names in menus.items()
        if names
    ]
    return say("\n".join(lines), rows, pictures)


def _of_the_game(call: Call, name: str) -> Spec:
    match = call.started
    if name == "luck":
        return luck.chart(match, call.viewer)
    if name == "replay":
        past = history.frames(match, ReplaySpec.shown(match.record.frames + 1)[:-1])
        return ReplaySpec(views=[*past, match.game.view(None)])
    view = looking.view(call)
    return TracksSpec(view=view) if name == "tracks" else HistorySpec(view=view)

"""What can be played in a server: the built-in scenarios, and its packs."""

import difflib
from collections.abc import Sequence
from typing import NamedTuple

from fulda.engine import registry
from fulda.engine.core.errors import DataError, quoted
from fulda.engine.core.scenario import Scenario
from fulda.engine.core.text import fold, listed
from fulda.play.games import seating, server_packs
from fulda.play.refusals import Declined

from ...chat import markup
from ...chat.controls import choices
from ...chat.messages import Action, Menu, Reply
from ..call import Call, say

ABOUT = "about"
"""`new about TITLE PAGE` describes a title's scenarios."""
_PACKS, _ALL = "packs", "all"


class Entry(NamedTuple):
    id: str
    group: str
    name: str
    turns: int
    summary: str


class Chosen(NamedTuple):
    scenario: Scenario
    pack: str = ""

    @property
    def id(self) -> str:
        return self.pack or self.scenario.outline.id


def entries(call: Call) -> list[Entry]:
    """A server's own come first, so that no limit on a list hides them."""
    own = [
        Entry(pack.name, _PACKS, pack.scenario_name, pack.turns, f"`{pack.base}`, {pack.changes}.")
        for pack in server_packs.packs(call.tx, call.workspace)
    ]
    outlines = registry.outlines().values()
    return own + [Entry(o.id, o.title, o.name, o.turns, o.summary) for o in outlines]


def complete(call: Call) -> list[str]:
    if " " in call.text and (lines := _with_an_option(call.text)):
        return lines
    typed = fold(call.text)
    fitting = [each for each in entries(call) if typed in fold(f"{each.id} {each.name}")]
    return [each.id for each in sorted(fitting, key=lambda each: typed not in fold(each.id))]


def _with_an_option(text: str) -> list[str]:
    """The line so far, with its last word finished as each option that it could be."""
    before, _, typed = text.rpartition(" ")
    words = [fold(word) for word in before.split()]
    outline = next((o for o in registry.outlines().values() if [fold(o.id)] == words[:1]), None)
    unused = [name for name in outline.options if fold(name) not in words] if outline else []
    return [f"{before} {name}" for name in unused if fold(name).startswith(fold(typed))]


def chosen(call: Call, name: str) -> Chosen:
    """A pack keeps its name even if a later built-in scenario takes it."""
    if pack := server_packs.find(call.tx, call.workspace, name):
        return Chosen(server_packs.scenario(call.tx, call.workspace, pack), pack.name)
    try:
        return Chosen(registry.built_in(name))
    except DataError:
        known = [each.id for each in entries(call)]
        near = difflib.get_close_matches(name[:60].casefold(), known, n=1)
        hint = f"Did you mean `{near[0]}`?" if near else f"Choose {ids(call)}."
        raise Declined(f"No scenario is called {quoted(name)}. {hint}") from None


def ids(call: Call) -> str:
    return listed([f"`{each.id}`" for each in entries(call)], "or", limit=60)


def _group_name(group: str) -> str:
    return "This server's packs" if group == _PACKS else registry.TITLES[group].name


def menu(call: Call, words: Sequence[str] = ()) -> Reply:
    """Every scenario by its id, or one title's with their summaries."""
    groups: dict[str, list[Entry]] = {}
    for entry in entries(call):
        groups.setdefault(entry.group, []).append(entry)
    group = next((each for each in groups if fold(each) in words), _ALL)
    page = int(words[-1]) if words and words[-1].isdecimal() else 0
    if group == _ALL:
        shown = [entry for each in groups.values() for entry in each]
        lines = ["**Choose a scenario.** `new ID` opens it; its length in turns is in brackets."]
        lines += [
            f"**{_group_name(name)}**: {', '.join(f'`{e.id}` ({e.turns})' for e in each)}"
            for name, each in groups.items()
        ]
    else:
        shown = groups[group]
        lines = [f"**{_group_name(group)}.** `new ID` opens a scenario."]
        lines += [f"`{e.id}`: {markup.plain(e.name)}, {e.turns} turns. {e.summary}" for e in shown]

    def turn(label: str, to: int) -> Action:
        return Action(label=label, command=f"new {ABOUT} {group} {to}")

    def play(placeholder: str, suffix: str) -> Menu:
        actions = [Action(label=_label(e), command=f"new {e.id}{suffix}") for e in shown]
        (row,) = choices(placeholder, actions, page, turn)
        return Menu(placeholder=placeholder, actions=row.actions)

    titles = [Action(label=_group_name(each), command=f"new {ABOUT} {each}") for each in groups]
    free = seating.is_free(call.tx, call.request.channel)
    rows = [play("Play in this channel", "")] if free else []
    rows.append(play("Play in a place of its own", " thread"))
    return say("\n".join(lines), [*rows, Menu(placeholder="Read about a game", actions=titles)])


def _label(entry: Entry) -> str:
    """Slack shows 75 characters, so a long name gives up its title before its own part."""
    name = f"Pack {entry.id}" if entry.group == _PACKS else entry.name
    return f"{name.partition(': ')[2] or name if len(name) > 62 else name} ({entry.turns} turns)"

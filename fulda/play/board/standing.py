"""Standing orders as choices."""

from dataclasses import dataclass, replace

from fulda.engine.core import forms
from fulda.engine.core.errors import Refusal
from fulda.engine.core.forms import Values
from fulda.engine.core.game import Game
from fulda.engine.core.sheets import standing_orders
from fulda.engine.core.sides import Side
from fulda.engine.core.standing import ASK, PRESETS, Option
from fulda.engine.core.standing import Topic as Decision

from .. import standing
from ..refusals import Declined
from ..visit import Visit
from . import filling
from .filling import Filled
from .telling import Why
from .trying import Tried

PREFIX = "standing "
"""Of the ids of these forms."""
_ASKING = Option("asks you")


@dataclass(frozen=True)
class Choice:
    name: str
    meaning: str
    chosen: bool
    order: str
    form: str = ""


@dataclass(frozen=True)
class Filed:
    text: str
    drop: str


@dataclass(frozen=True)
class Topic:
    name: str
    group: str
    about: str
    ruling: str
    filed: list[Filed]
    options: list[Choice]


@dataclass(frozen=True)
class Standing:
    presets: list[Choice]
    topics: list[Topic]
    editable: bool


def _counters(game: Game, side: Side, chosen: Values) -> list[str]:
    units = game.state.units
    return [h for h in units if game.side_of(h) == side and not units[h].eliminated]


def _formations(game: Game, side: Side, chosen: Values) -> dict[str, str]:
    used = {game.scenario.counters[handle].formation for handle in _counters(game, side, chosen)}
    return {key: each.name for key, each in game.scenario.formations.items() if key in used}


def _slots(topic: Decision, option: Option) -> list[forms.Slot]:
    arguments = {
        "": [],
        "hexes": [forms.places()],
        "units": [forms.units(among=_counters)],
        "number": [forms.number("Number", 0, 20)],
        "words": [forms.number(w.capitalize(), 0, 9).maybe(w) for w in option.words]
        if option.counted
        else [forms.words("In order", option.words)],
    }[option.takes]
    scopes = (
        forms.units("Only for these units"),
        forms.words("Only for these formations", _formations),
        forms.places("Only for these hexes"),
    )
    return arguments + [scope.maybe("for") for scope in scopes if topic.scoped]


def choices(visit: Visit) -> Standing:
    book = standing.book(visit)

    def told(topic: Decision) -> Topic:
        ruling, options = book.orders.applying(topic), []
        for name in topic.answers:
            option, order = topic.options.get(name, _ASKING), f"{topic.name} {name}"
            form = PREFIX + order if _slots(topic, option) else ""
            order = "" if option.takes else order
            options.append(Choice(name, option.meaning, name == ruling.option, order, form))
        filed = [
            Filed(str(each), f"{topic.name} default" + (f" for {each.scope}" if each.scope else ""))
            for each in book.orders.orders
            if each.topic == topic.name
        ]
        return Topic(topic.name, topic.group, topic.about, str(ruling), filed, options)

    return Standing(
        [Choice(name, does, name == book.orders.preset, name) for name, does in PRESETS.items()],
        [told(topic) for topics in book.groups.values() for topic in topics],
        visit.player.senior,
    )


def form(visit: Visit, name: str, given: Values) -> Filled:
    player = visit.player_for("standing")
    game, side = player.game.sandbox(player.side), player.side
    game.commanded = None
    named, _, answer = name.removeprefix(PREFIX).partition(" ")
    topic = next((each for each in game.scenario.topics if each.name == named), None)
    if not topic or answer not in topic.answers:
        raise Declined("This game has no such standing order.")
    option = _ASKING if answer == ASK else topic.options[answer]

    def judge(order: str) -> Tried:
        try:
            standing_orders.amend(game, side, order)
        except Refusal as refusal:
            return Tried(order, Why.of(refusal), [])
        return Tried(order, None, [])

    blank = forms.Form(topic.about, (f"{named} {answer}", *_slots(topic, option)))
    return replace(filling.fill(game, side, blank, given, judge), id=name, meaning=option.meaning)

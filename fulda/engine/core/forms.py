"""Orders with blanks in them, to be filled by touch. The words that result are judged as typed."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, Self

from .game import Game
from .orders import Verb
from .sides import Side, enemy_of

Values = Mapping[str, Sequence[str]]
"""What has been chosen, by the slots' labels."""
Among = Callable[[Any, Side, Values], Iterable[str]]
"""A slot's options in a game. If it gives a mapping, that holds their labels."""


def own(game: Game, side: Side, chosen: Values) -> list[str]:
    return [handle for handle in game.forces(side) if game.commands(handle)]


def enemies(game: Game, side: Side, chosen: Values) -> list[str]:
    return game.forces(enemy_of(side))


def enemy_hexes(game: Game, side: Side, chosen: Values) -> list[str]:
    return sorted({game.state.units[handle].hex or "" for handle in game.forces(enemy_of(side))})


def idle(game: Game, side: Side, chosen: Values) -> Iterable[str]:
    """Those yet to act or, where none is, all that might be ordered ahead."""
    question = game.question
    waiting = question.idle(game) if question and question.side == side else ()
    return waiting or own(game, side, chosen)


def asked_about(game: Game, side: Side, chosen: Values) -> Iterable[str]:
    """The units that the open question lists, if it is the side's own and lists any."""
    listed: Iterable[str] = getattr(game.question, "units", ()) if game.waiting == side else ()
    return listed or own(game, side, chosen)


def chosen_as(label: str) -> Among:
    return lambda game, side, chosen: chosen.get(label, ())


@dataclass(frozen=True)
class Slot:
    label: str
    kind: Literal["units", "hexes", "number", "words"]
    among: Among | None
    """None for any hex."""
    many: bool = False
    lead: str = ""
    """The keyword that goes before what is chosen."""
    optional: bool = False

    def after(self, lead: str) -> Self:
        return replace(self, lead=lead)

    def maybe(self, lead: str = "") -> Self:
        return replace(self, lead=lead, optional=True)


def unit(label: str = "Unit", among: Among = own) -> Slot:
    return Slot(label, "units", among)


def units(label: str = "Units", among: Among = own) -> Slot:
    return Slot(label, "units", among, many=True)


def place(label: str = "Hex", among: Among | None = None) -> Slot:
    return Slot(label, "hexes", among)


def places(label: str = "Hexes", among: Among | None = None) -> Slot:
    return Slot(label, "hexes", among, many=True)


def number(label: str, low: int, high: int) -> Slot:
    return Slot(label, "number", lambda *_: map(str, range(low, high + 1)))


def word(label: str, among: Among | Iterable[str]) -> Slot:
    return Slot(label, "words", among if callable(among) else lambda *_: among)


def words(label: str, among: Among | Iterable[str]) -> Slot:
    return replace(word(label, among), many=True)


TARGET, ATTACKERS = "Target", "Attackers"
"""The labels of the two slots that the form of an attack must have."""


@dataclass(frozen=True)
class Form:
    label: str
    parts: Sequence[str | Slot]
    """The first is the verb, perhaps with more words."""
    kind: str = ""
    """The kind of order that it makes, if that is not its verb."""
    when: Callable[[Any, Side], object] | None = None
    """Whether it has a use now, in place of whether the open question takes its kind."""

    @property
    def verb(self) -> str:
        return str(self.parts[0]).split()[0]

    @property
    def slots(self) -> list[Slot]:
        return [part for part in self.parts if isinstance(part, Slot)]

    def timely(self, game: Game, side: Side) -> bool:
        if not (question := game.question) or question.side != side:
            return False
        if self.when:
            return bool(self.when(game, side))
        return (self.kind or self.verb) in question.takes

    def spelt(self, chosen: Values) -> str:
        """Neighbouring slots with one keyword share it."""
        said, lead = [], ""
        for part in self.parts:
            if isinstance(part, str):
                said.append(part)
            elif values := chosen.get(part.label):
                said += [part.lead if part.lead != lead else "", *values]
                lead = part.lead
        return " ".join(filter(None, said))


def always(game: Game, side: Side) -> bool:
    return True


def never(game: Game, side: Side) -> bool:
    """For an order that is too seldom wanted to be pressed on the player."""
    return False


_BLANKS = {
    "UNIT": unit(),
    "UNITS": units(),
    "FORMATION": units(),
    "HEX": place(),
    "PLACE": place(),
    "NUMBER": number("Number", 0, 12),
}
_ATTACK_BLANKS = {"units": ATTACKERS, "hexes": TARGET}


def of_usage(verb: Verb[Any]) -> Form:
    """For a title that writes no form of its own: each word in capitals is a blank."""
    parts: list[str | Slot] = []
    labels: list[str] = []
    for each in verb.usage.split():
        if slot := _BLANKS.get(each):
            label = slot.label
            if verb.words[0] == "attack":
                label = _ATTACK_BLANKS.get(slot.kind, label)
            labels.append(label)
            again = labels.count(label)
            parts.append(replace(slot, label=f"{label} {again}" if again > 1 else label))
        else:
            parts.append(each)
    return Form(verb.words[0].capitalize(), parts)


_MOVERS = units(among=idle)
INTENTS = (
    Form("Advance toward", ("advance", _MOVERS, place("Toward").after("toward")), "move"),
    Form("Move next to", ("move", _MOVERS, place("Next to").after("next to"))),
    Form("Hold a line", ("hold", _MOVERS, "line", place("From"), "to", place("To")), "move"),
    Form("Hold around", ("hold", _MOVERS, place("Around").after("around")), "move"),
    Form(
        "Withdraw",
        ("withdraw", _MOVERS, place("Toward").maybe("toward"), number("Hexes", 1, 6).maybe()),
        "move",
    ),
)
"""For the orders of `intent`."""


def take(odds: Sequence[str], when: Callable[[Any, Side], object] | None = None) -> Form:
    target, pool = place(TARGET, enemy_hexes), units("Only from these", idle).maybe("with")
    return Form("Take", ("take", target, word("Odds", odds).after("at"), pool), "move", when)

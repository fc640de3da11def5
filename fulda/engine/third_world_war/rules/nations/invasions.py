"""16.2: the Pact's invasion of neutrals."""

from dataclasses import dataclass

from fulda.engine.core.errors import Illegal, quoted, refuse
from fulda.engine.core.steps import Offer, Prompt
from fulda.engine.core.text import fold, listed

from ...game import Game, Order, Phrase, Verb
from ..questions import Opportunity, after, senior_only
from . import neutrals


def _immune(game: Game, nation: str, passage: bool = False) -> Illegal | None:
    scenario, state, name = game.scenario, game.state, game.scenario.nation_name(nation)
    if scenario.lands[nation] and scenario.lands[nation] <= scenario.closed:
        return Illegal(f"{name} may never be invaded", "16.1.4" if nation == "PK" else "16.1.1")
    if not game.neutral(nation) and nation not in state.passage:
        return Illegal(f"{name} is not neutral", "16.2")
    in_play = nation in scenario.outline.chits or (
        nation in scenario.armed and scenario.lands[nation]
    )
    if nation == neutrals.IRAN or not in_play:
        return Illegal(f"{name} cannot be invaded in this way", "16.2")
    if nation == "SY":
        return Illegal(f"{name} comes in only by its card", "20.3.9")
    if game.war_turn < 1:
        return Illegal("Neutrals are safe until War Turn 1", "20.5.2.1.4")
    if nation in state.revealed and state.invader == "east" == state.sides.get(nation):
        return Illegal(f"{name} has sent you its expeditionary force", "16.3.5")
    if passage and (not scenario.region(f"{nation}-arctic") or nation in state.passage):
        return Illegal(f"There is no Arctic passage to seek from {name}", "16.2.1")
    return None


def victims(game: Game, passage: bool = False) -> list[str]:
    """The small Gulf states among them come in by no other way (16.1.5, 20.3.2)."""
    return [code for code in game.scenario.neutrals if not _immune(game, code, passage)]


class Invasions(Opportunity):
    name = "tww-invasions"
    senior = True
    takes = frozenset({"invade"})
    precedes = after("invade")
    cites = "16.2"

    def forced(self, game: Game) -> list[str] | None:
        return None if victims(game) else []

    def prompt(self, game: Game) -> Prompt:
        names = listed([game.scenario.nation_name(code) for code in victims(game)], "or")
        text = f"You may invade {names}; an invaded country's forces join NATO at once. "
        if victims(game, passage=True):
            text += "Add `passage` to cross only its Arctic. "
        return Prompt(f"{text}Any air or ground order passes this by.", "invade none")

    def buttons(self, game: Game) -> list[Offer]:
        name = game.scenario.nation_name
        offers = [Offer(f"Invade {name(c)}", f"invade {c}") for c in victims(game)]
        offers += [
            Offer(f"Arctic passage: {name(c)}", f"invade {c} passage") for c in victims(game, True)
        ]
        return [Offer("No invasion", "invade none"), *offers]


@dataclass
class Invade(Order):
    kind = "invade"
    nations: list[str]
    passage: bool = False

    def __str__(self) -> str:
        return f"invade {' '.join(self.nations) or 'none'}" + (" passage" if self.passage else "")

    def apply(self, game: Game) -> None:
        senior_only(game, "decides on invasions")
        refuse(*(_immune(game, nation, self.passage) for nation in self.nations))
        if not self.nations:
            game.answered()
        for nation in self.nations:
            neutrals.violate(game, nation, self.passage)
        neutrals.react(game)


def _parse(phrase: Phrase) -> Order:
    scenario = phrase.game.scenario
    if phrase.flag("none", "nobody"):
        phrase.nothing_more()
        return Invade([])
    passage = phrase.flag("passage") | phrase.flag("arctic")
    phrase.flag("outright")
    codes = {
        fold(name): code
        for code in scenario.lands
        if code
        for name in (code, scenario.nation_name(code))
    }
    keys, named = [fold(word) for word in phrase.words if fold(word) != "and"], []
    while keys:
        length = next((n for n in (3, 2, 1) if "".join(keys[:n]) in codes), 0)
        if not length:
            word = next(word for word in phrase.words if fold(word) == keys[0])
            raise phrase.malformed(f"No country is called {quoted(word)}")
        named.append(codes["".join(keys[:length])])
        keys = keys[length:]
    if not named:
        raise phrase.malformed("Name the country")
    return Invade(list(dict.fromkeys(named)), passage)


INVADE = Verb(
    ("invade",),
    "invade COUNTRY",
    "Invade a neutral as the turn opens, or `none`; add `passage` to cross only its Arctic",
    _parse,
)

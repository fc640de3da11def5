"""Section 16: neutrals, their secret chits, and invasion."""

from collections.abc import Sequence
from dataclasses import dataclass

from ...core.errors import Illegal, quoted
from ...core.orders import Order, Phrase, Verb
from ...core.steps import Offer, Offers, Prompt, Step
from ...core.text import fold, listed
from ..outline import Chit
from ..questions import Opportunity, after
from ..war import War, war_of


def chit(game: War, nation: str) -> Chit:
    """A chit that has not been drawn, or is hidden, reads as the first of its set."""
    return game.scenario.chits[nation][game.state.chits.get(nation, 0)]


def still_neutral(game: War) -> list[str]:
    return [nation for nation in game.scenario.chits if game.neutral(nation)]


class DrawChits(Step):
    name = "tww-draw-chits"

    def run(self, game: War) -> None:
        for nation, chits in game.scenario.chits.items():
            game.state.chits[nation] = int(game.draw([str(n) for n in range(len(chits))], 1)[0])
            text = f"{game.scenario.nation_name(nation)} has the chit {chit(game, nation).name}."
            game.record("chit", "16.3", text, "west", secret=True)


def _join(game: War, nation: str, rule: str, why: str) -> None:
    game.state.joined[nation] = game.state.turn
    game.forget()
    game.reveals += 1
    name = game.scenario.nation_name(nation)
    game.record(
        "neutral",
        rule,
        f"{name} {why} and joins NATO. Its chit: {chit(game, nation).name}.",
        "west",
    )


def react(game: War) -> None:
    for nation in still_neutral(game):
        drawn = chit(game, nation)
        if (
            drawn.turn is not None and drawn.turn <= game.state.turn
        ) or drawn.invaded in game.state.invaded:
            _join(game, nation, "16.3", "ends its neutrality")


def show_chits(game: War) -> None:
    for nation in still_neutral(game):
        text = (
            f"{game.scenario.nation_name(nation)} stayed out. Its chit: {chit(game, nation).name}."
        )
        game.record("chit", "16.3", text, "west")


class Invasions(Opportunity):
    name = "tww-invasions"
    takes = frozenset({"invade"})
    precedes = after("invade")

    def rule(self, game: War) -> str:
        return "16.2"

    def forced(self, game: War) -> list[str] | None:
        return None if still_neutral(game) else []

    def prompt(self, game: War) -> Prompt:
        names = listed([game.scenario.nation_name(code) for code in still_neutral(game)], "or")
        text = (
            f"You may invade {names}; an invaded country's forces join NATO at once. "
            "Any air or ground order passes this by."
        )
        return Prompt(text, "invade none")

    def offers(self, game: War, picks: Sequence[str]) -> Offers:
        offers = [
            Offer(f"Invade {game.scenario.nation_name(c)}", f"invade {c}")
            for c in still_neutral(game)
        ]
        return Offers(self.prompt(game).text, [Offer("No invasion", "invade none"), *offers])


@dataclass
class Invade(Order):
    kind = "invade"
    nations: list[str]

    def __str__(self) -> str:
        return f"invade {' '.join(self.nations) or 'none'}"

    def apply(self, game: War) -> None:
        if game.commanded is not None:
            raise Illegal("Only your side's senior commander decides on invasions")
        for nation in self.nations:
            if not game.neutral(nation):
                shut = game.scenario.lands[nation] & game.scenario.closed
                reason = "may never be invaded" if shut else "is not neutral"
                raise Illegal(
                    f"{game.scenario.nation_name(nation)} {reason}", "16.1.1" if shut else "16.2"
                )
        if not self.nations:
            game.answered()
        for nation in self.nations:
            game.state.invaded.append(nation)
            _join(game, nation, "16.2", "is invaded")
        react(game)


def _parse(phrase: Phrase) -> Order:
    world = war_of(phrase).scenario
    if phrase.flag("none", "nobody"):
        phrase.nothing_more()
        return Invade([])
    codes = {
        fold(name): code for code in world.lands if code for name in (code, world.nation_name(code))
    }
    words = [word for word in phrase.words if fold(word) != "and"]
    if unknown := [word for word in words if fold(word) not in codes]:
        raise phrase.malformed(f"No country is called {quoted(unknown[0])}")
    if not words:
        raise phrase.malformed("Name the country")
    return Invade(list(dict.fromkeys(codes[fold(word)] for word in words)))


INVADE = Verb(
    ("invade",), "invade COUNTRY", "Invade a neutral as the turn opens, or `none`", _parse
)

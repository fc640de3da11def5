"""16.3.6: Oman's chit, which NATO may turn over to let US units in."""

from fulda.engine.core.errors import Illegal
from fulda.engine.core.standing import Option, Ruling, Topic
from fulda.engine.core.steps import Offer, Prompt

from ...game import Game, Order, Phrase, Verb
from ..questions import Opportunity, after
from . import neutrals

OMAN = Topic(
    "oman",
    "Oman's chit, if it is pro-US",
    {"reveal": Option("turn it over at once"), "hide": Option("keep it face down")},
)


def _friendly(game: Game) -> bool:
    return neutrals.chit(game, neutrals.OMAN).effect == "bases"


class Bases(Opportunity):
    """Put whatever the chit is, so that the asking tells the Pact nothing."""

    name = "tww-oman"
    takes = frozenset({"reveal"})
    precedes = after("reveal")
    topic = OMAN
    cites = "16.3.6"

    def forced(self, game: Game) -> list[str] | None:
        code = neutrals.OMAN
        held = code in game.scenario.chits and neutrals.holder(game, code)
        return None if held and not neutrals.face_up(game, code) else []

    def default(self, game: Game, standing: Ruling) -> list[str]:
        wanted = standing.option == "reveal"
        return ["reveal Oman"] if wanted and _friendly(game) else []

    def left_open(self, game: Game) -> str:
        return ""

    def prompt(self, game: Game) -> Prompt:
        text = "If Oman's chit is pro-US, `reveal Oman` opens it to US units."
        return Prompt(text, "reveal none")

    def buttons(self, game: Game) -> list[Offer]:
        offers = [Offer("Reveal the chit", "reveal Oman")] if _friendly(game) else []
        return [*offers, Offer("Keep it face down", "reveal none")]


class Reveal(Order):
    kind = "reveal"

    def __init__(self, wanted: bool) -> None:
        self.wanted = wanted

    def __str__(self) -> str:
        return f"reveal {'Oman' if self.wanted else 'none'}"

    def apply(self, game: Game) -> None:
        if self.wanted and not _friendly(game):
            raise Illegal("Oman is strictly neutral", "16.3.6")
        game.answered()
        if self.wanted:
            game.state.hosts.append(neutrals.OMAN)
            neutrals.reveal(game, neutrals.OMAN, "16.3.6", "bases")


def _parse(phrase: Phrase) -> Order:
    wanted = not phrase.flag("none", "nothing")
    phrase.flag("oman")
    phrase.nothing_more()
    return Reveal(wanted)


REVEAL = Verb(("reveal",), "reveal Oman", "Open a pro-US Oman to US units, or `none`", _parse)

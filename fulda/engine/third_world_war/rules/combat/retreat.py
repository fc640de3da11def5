"""6.7: retreats."""

from collections.abc import Sequence

from pydantic import Field

from fulda.engine.core.board import Hex
from fulda.engine.core.standing import Option, Ruling, Topic
from fulda.engine.core.steps import Offer, Prompt, asked
from fulda.engine.core.text import listed
from fulda.engine.core.view import Mark
from fulda.engine.wargame.questions import retreat
from fulda.engine.wargame.questions.retreat import Path, Rank

from ...game import Game, Order, Phrase, Verb
from .. import isolation
from ..movement import interdiction
from .retreat_paths import HEXES, Rout

RETREAT = Topic(
    "retreat",
    "Where a beaten stack goes, among the paths that the rules allow",
    {
        "safest": Option("out of isolation, then nearest a source"),
        **retreat.LEANINGS,
        "cover": Option("into the best terrain"),
    },
    scoped=True,
)
CITIES = Topic(
    "cities",
    "Whether a beaten stack holds a major city, or stops in one",
    {
        "hold": Option("always"),
        "supplied": Option("unless it is isolated there"),
        "until": Option("unless one of its units has this many disruptions", "number"),
        "leave": Option("never"),
    },
    scoped=True,
)
TRAPPED = 4
_FAR = 10_000


def _holds_city(game: Game, units: Sequence[str], at: Hex, order: Ruling) -> bool:
    if order.option == "until":
        return all(game.units[handle].disruptions < order.number for handle in units)
    if order.option == "supplied":
        return all(isolation.linked_at(game, handle, at) for handle in units)
    return order.option == "hold"


class Retreat(retreat.Retreat[Game]):
    name = "tww-retreat"
    origin: Hex
    ignoring: list[str] = Field(default_factory=list)

    topic = RETREAT
    cites = "6.7"

    def rout(self, game: Game) -> Rout:
        return Rout(game, self.side, self.origin, self.ignoring)

    def beaten(self, game: Game) -> list[str]:
        return list(game.stacks[self.side][self.origin])

    def concerns(self, game: Game) -> list[str]:
        return self.beaten(game)

    def paths(self, game: Game) -> list[Path]:
        return self.rout(game).paths()

    def objection(self, game: Game, goal: Hex) -> tuple[str, str]:
        return "A retreat goes two hexes outward, avoiding strikes, zones and full hexes", "6.7.1"

    def rank(self, game: Game, standing: Ruling) -> Rank:
        units, cities = self.beaten(game), game.ruling(self.side, CITIES, self.scopes(game))
        sources = isolation.sources(game, self.side, isolation.home_source(game, units[0]))
        home = game.scenario.distances(sources)

        def rank(path: Path) -> tuple[int, int, int, int, Path]:
            end = path[-1]
            cover = game.scenario.terrain(end).shift if standing.option == "cover" else 0
            city = 0 if len(path) >= HEXES else -1 if _holds_city(game, units, end, cities) else 1
            cut_off = sum(not isolation.linked_at(game, handle, end) for handle in units)
            return cover, city, cut_off, home.get(end, _FAR), path[::-1]

        return rank

    def fall_back(self, game: Game, path: Path) -> None:
        units, hostile = self.beaten(game), self.rout(game).perils(path)[1]
        mark = Mark(kind="retreat", side=self.side, path=[self.origin, *path])
        rule = "6.7" if len(path) >= HEXES else "6.7.2"
        game.report("retreat", rule, self.side, units=units, mark=mark)
        scenario = game.scenario
        confined = [handle for handle in units if scenario.nations[game.nation(handle)].confined]
        for at in path:
            strays = [h for h in game.alive(confined) if scenario.country[at] != game.nation(h)]
            game.destroy(strays, "20.3.1")
            interdiction.pass_through(game, units, [at])
        game.disrupt(units, hostile, "6.7.1")
        game.change_all(game.alive(units), retreated=True)


class Stand(Retreat):
    """Every retreat result starts here, though only a major city's defenders are asked (6.7.2).

    A stack that gives way and has no path stays, and is disrupted (6.7.3).
    """

    name = "tww-stand"
    takes = frozenset({"stand", "retreat"})
    topic = CITIES
    cites = "6.7.2"
    answers = (Offer("Hold the city", "stand"),)

    def forced(self, game: Game) -> list[str] | None:
        if self.origin not in game.scenario.major_cities:
            return []
        return None if self.paths(game) else ["stand"]

    def default(self, game: Game, standing: Ruling) -> list[str]:
        holds = _holds_city(game, self.beaten(game), self.origin, standing)
        return ["stand" if holds else "retreat"]

    def prompt(self, game: Game) -> Prompt:
        who, where = listed(self.beaten(game)), game.board.describe(self.origin)
        text = f"{who} may hold {where} in spite of the result, or retreat."
        return Prompt(text, "stand", self.origin)

    def give_way(self, game: Game) -> None:
        game.answered()
        self.run(game)

    def run(self, game: Game) -> None:
        if self.paths(game):
            game.push(Retreat(side=self.side, origin=self.origin))
        else:
            game.disrupt(game.stack(self.origin), TRAPPED, "6.7.3")


class HoldCity(Order):
    kind = "stand"

    def apply(self, game: Game) -> None:
        question = asked(game, Stand)
        game.answered()
        units = game.stack(question.origin)
        game.report("stand", "6.7.2", question.side, units=units, at=question.origin)


def _stand(phrase: Phrase) -> Order:
    phrase.flag("fast", "firm")
    phrase.nothing_more()
    return HoldCity()


VERBS = (
    Verb(("retreat",), "retreat to HEX via HEX", "Choose a retreat, when asked", retreat.read),
    Verb(("stand",), "stand", "Hold a major city against a retreat result, when asked", _stand),
)

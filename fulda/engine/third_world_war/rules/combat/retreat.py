"""6.7: retreats."""

from collections.abc import Sequence
from dataclasses import dataclass

from pydantic import Field

from fulda.engine.core.board import Hex
from fulda.engine.core.errors import Illegal
from fulda.engine.core.standing import Option, Ruling, Topic
from fulda.engine.core.steps import Offer, Offers, Prompt, asked
from fulda.engine.core.text import listed
from fulda.engine.core.view import Mark, Shading

from ...game import Game, Order, Phrase, Question, Verb
from .. import isolation
from ..movement import interdiction
from ..questions import scopes_of
from .retreat_paths import HEXES, Path, Rout

RETREAT = Topic(
    "retreat",
    "Where a beaten stack goes, among the paths that the rules allow",
    {
        "safest": Option("out of isolation, then nearest a source"),
        "toward": Option("as near the named place as possible", "hexes"),
        "join": Option("onto friendly units where possible"),
        "apart": Option("away from friendly units where possible"),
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


def _line(path: Path) -> str:
    return f"retreat to {path[-1]}" + (f" via {' '.join(path[:-1])}" if len(path) > 1 else "")


def _holds_city(game: Game, units: Sequence[str], at: Hex, order: Ruling) -> bool:
    if order.option == "until":
        return all(game.units[handle].disruptions < order.number for handle in units)
    if order.option == "supplied":
        return all(isolation.linked_at(game, handle, at) for handle in units)
    return order.option == "hold"


class Beaten(Question):
    origin: Hex
    ignoring: list[str] = Field(default_factory=list)

    def rout(self, game: Game) -> Rout:
        return Rout(game, self.side, self.origin, self.ignoring)

    def scopes(self, game: Game) -> list[str]:
        return scopes_of(game, self.concerns(game), self.origin)

    def concerns(self, game: Game) -> list[str]:
        return list(game.stacks[self.side][self.origin])

    def path_offers(self, game: Game) -> Offers:
        found, prompt = self.rout(game).paths(), self.prompt(game)
        offers = [Offer(" → ".join(map(game.board.describe, path)), _line(path)) for path in found]
        ends = Shading(label="Can retreat", tone="good", hexes=sorted({p[-1] for p in found}))
        return Offers(prompt.text, offers, prompt.focus, [ends])

    def left_open(self, game: Game) -> str:
        return f"{listed(self.concerns(game))} will `{game.defaults(self)[0]}`"


class Stand(Beaten):
    """6.7.2: units in a major city may ignore a retreat."""

    name = "tww-stand"
    takes = frozenset({"stand", "retreat"})
    topic = CITIES
    cites = "6.7.2"

    def forced(self, game: Game) -> list[str] | None:
        if self.origin not in game.scenario.major_cities:
            return []
        return None if self.rout(game).paths() else ["stand"]

    def default(self, game: Game, standing: Ruling) -> list[str]:
        holds = _holds_city(game, self.concerns(game), self.origin, standing)
        return ["stand" if holds else "retreat"]

    def prompt(self, game: Game) -> Prompt:
        who, where = listed(self.concerns(game)), game.board.describe(self.origin)
        return Prompt(
            f"{who} may hold {where} in spite of the result, or retreat.", "stand", self.origin
        )

    def offers(self, game: Game, picks: Sequence[str]) -> Offers:
        ways = self.path_offers(game)
        return ways._replace(offers=[Offer("Hold the city", "stand"), *ways.offers])

    def run(self, game: Game) -> None:
        if self.rout(game).paths():
            game.push(Retreat(side=self.side, origin=self.origin))
        else:
            game.disrupt(game.stack(self.origin), TRAPPED, "6.7.3")


class Retreat(Beaten):
    name = "tww-retreat"
    takes = frozenset({"retreat"})
    topic = RETREAT
    cites = "6.7"

    def forced(self, game: Game) -> list[str] | None:
        found = self.rout(game).paths()
        return [_line(found[0])] if len(found) == 1 else None

    def default(self, game: Game, standing: Ruling) -> list[str]:
        option, named = standing
        units, cities = (
            self.concerns(game),
            game.ruling(self.side, CITIES, self.scopes(game)),
        )
        sources = isolation.sources(game, self.side, isolation.home_source(game, units[0]))
        home = game.scenario.distances(sources)

        def rank(path: Path) -> tuple[int, int, int, int, Path]:
            end = path[-1]
            first = {
                "toward": min((game.board.distance(end, goal) for goal in named), default=0),
                "join": not game.stack(end),
                "apart": bool(game.stack(end)),
                "cover": game.scenario.terrain(end).shift,
            }.get(option, 0)
            city = 0 if len(path) >= HEXES else -1 if _holds_city(game, units, end, cities) else 1
            cut_off = sum(not isolation.linked_at(game, handle, end) for handle in units)
            return first, city, cut_off, home.get(end, _FAR), path[::-1]

        return [_line(min(self.rout(game).paths(), key=rank))]

    def prompt(self, game: Game) -> Prompt:
        ends = sorted({path[-1] for path in self.rout(game).paths()})
        who = listed(self.concerns(game))
        text = f"{who} must retreat from {self.origin} to {listed(ends, 'or')}."
        return Prompt(text, game.defaults(self)[0], self.origin)

    def offers(self, game: Game, picks: Sequence[str]) -> Offers:
        return self.path_offers(game)


@dataclass
class RetreatTo(Order):
    kind = "retreat"
    goal: Hex | None
    via: list[Hex]

    def __str__(self) -> str:
        return _line((*self.via, self.goal)) if self.goal else "retreat"

    def apply(self, game: Game) -> None:
        question = asked(game, Beaten)
        if not self.goal:
            if isinstance(question, Retreat):
                raise Illegal("Say where to", "6.7", f"`{game.defaults(question)[0]}` would work.")
            game.answered()
            question.run(game)
            return
        legal = question.rout(game).paths()
        path = next((p for p in legal if p[-1] == self.goal and set(self.via) <= set(p)), None)
        if not path:
            hint = f"Choose {listed([f'`{_line(each)}`' for each in legal], 'or', limit=4)}."
            reason = "A retreat goes two hexes outward, avoiding strikes, zones and full hexes"
            raise Illegal(reason, "6.7.1", hint)
        self.via = list(path[:-1])
        game.answered()
        _fall_back(game, question.rout(game), path)


def _fall_back(game: Game, rout: Rout, path: Path) -> None:
    units, origin = rout.units, rout.origin
    side, hostile = game.side_of(units[0]), rout.perils(path)[1]
    mark = Mark(kind="retreat", side=side, path=[origin, *path])
    game.report("retreat", "6.7" if len(path) >= HEXES else "6.7.2", side, units=units, mark=mark)
    scenario = game.scenario
    confined = [handle for handle in units if scenario.nations[game.nation(handle)].confined]
    for at in path:
        strays = [h for h in game.alive(confined) if scenario.country[at] != game.nation(h)]
        game.destroy(strays, "20.3.1")
        interdiction.pass_through(game, units, [at])
    game.disrupt(units, hostile, "6.7.1")
    game.change_all(game.alive(units), retreated=True)


class HoldCity(Order):
    kind = "stand"

    def apply(self, game: Game) -> None:
        question = asked(game, Stand)
        game.answered()
        units = game.stack(question.origin)
        game.report("stand", "6.7.2", question.side, units=units, at=question.origin)


def _retreat(phrase: Phrase) -> Order:
    clauses = phrase.clauses(to=("to", "into"), via=("via", "through"))
    goal = clauses.get("to", phrase)
    hexes = goal.hexes() if goal.words else []
    via = clauses["via"].hexes() if "via" in clauses else hexes[:-1]
    return RetreatTo(hexes[-1] if hexes else None, via)


def _stand(phrase: Phrase) -> Order:
    phrase.flag("fast", "firm")
    phrase.nothing_more()
    return HoldCity()


VERBS = (
    Verb(("retreat",), "retreat to HEX via HEX", "Choose a retreat, when asked", _retreat),
    Verb(("stand",), "stand", "Hold a major city against a retreat result, when asked", _stand),
)

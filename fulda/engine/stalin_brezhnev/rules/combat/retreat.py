"""Retreat after combat."""

from collections.abc import Sequence
from dataclasses import dataclass

from fulda.engine.core.board import Hex
from fulda.engine.core.errors import Illegal
from fulda.engine.core.standing import Option, Ruling, Topic
from fulda.engine.core.steps import Offer, Offers, Prompt, asked
from fulda.engine.core.text import listed
from fulda.engine.core.view import Mark, Shading

from ...game import Game, Order, Phrase, Question, Verb
from ..supply import SupplyArea
from .losses import Loss, unit_scopes

RETREAT = Topic(
    "retreat",
    "Where a beaten stack goes",
    {
        "safest": Option("stay in supply, then take the best terrain, then fall back on supply"),
        "prefer": Option("the first of the named hexes that is open", "hexes"),
        "toward": Option("as near the named place as possible", "hexes"),
        "join": Option("onto friendly units where possible"),
        "apart": Option("away from friendly units where possible"),
    },
    scoped=True,
)
_FAR = 10_000


def _costly(game: Game, handle: str, at: Hex) -> bool:
    """In an enemy zone of control that no friendly unit negates: Brezhnev 9.5; Stalin 8.5."""
    side = game.side_of(handle)
    return at in game.enemy_zones(side) and at not in game.stacks[side]


def retreat_hexes(game: Game, handles: Sequence[str]) -> list[Hex]:
    """Where the stack may go, whole. A hex that costs no step must be taken if there is one."""
    if any(game.cannot_retreat(handle) for handle in handles):
        return []
    around = game.scenario.overland[game.at(handles[0])]
    neutral = game.neutral_hexes
    hexes = sorted(at for at in around if at not in neutral and not game.closed(handles, at))
    return [at for at in hexes if not _costly(game, handles[0], at)] or hexes


class Retreat(Question):
    name = "retreat"
    units: list[str]

    takes = frozenset({"retreat"})
    topic = RETREAT

    def rule(self, game: Game) -> str:
        return game.cites.results

    def scopes(self, game: Game) -> list[str]:
        return unit_scopes(game, self.units)

    def forced(self, game: Game) -> list[str] | None:
        hexes = retreat_hexes(game, self.units)
        return [f"retreat to {hexes[0]}"] if len(hexes) == 1 else None

    def default(self, game: Game, standing: Ruling) -> list[str]:
        option, named = standing
        areas = [SupplyArea(game, handle) for handle in self.units]
        home = game.scenario.distances(game.sources(self.units[0]))

        def rank(at: Hex) -> tuple[int, int, int, int, Hex]:
            first = {
                "prefer": named.index(at) if at in named else len(named),
                "toward": min((game.board.distance(at, goal) for goal in named), default=0),
                "join": not game.stack(at),
                "apart": bool(game.stack(at)),
            }.get(option, 0)
            cut_off = sum(at not in area for area in areas)
            return first, cut_off, game.terrain(at).shift, home.get(at, _FAR), at

        return [f"retreat to {min(retreat_hexes(game, self.units), key=rank)}"]

    def left_open(self, game: Game) -> str:
        return f"{listed(self.units)} will `{game.defaults(self)[0]}`"

    def prompt(self, game: Game) -> Prompt:
        hexes, at = retreat_hexes(game, self.units), game.at(self.units[0])
        cost = " It costs a step." if _costly(game, self.units[0], hexes[0]) else ""
        text = f"{listed(self.units)} must retreat from {at} to {listed(hexes, 'or')}.{cost}"
        return Prompt(text, game.defaults(self)[0], at)

    def offers(self, game: Game, picks: Sequence[str]) -> Offers:
        hexes = retreat_hexes(game, self.units)
        offers = [
            Offer(f"{game.board.describe(at)}, {game.terrain(at).terrain}", f"retreat to {at}")
            for at in hexes
        ]
        shading = Shading(label="Can retreat", tone="good", hexes=hexes)
        return self.menu(game, offers, [shading])


@dataclass
class RetreatTo(Order):
    kind = "retreat"
    goal: tuple[Hex, ...]

    def __str__(self) -> str:
        return f"retreat to {self.goal[0]}"

    def apply(self, game: Game) -> None:
        question = asked(game, Retreat)
        units, side = question.units, question.side
        hexes = retreat_hexes(game, units)
        at = next((at for at in self.goal if at in hexes), None)
        if not at:
            hint = f"Choose {listed(hexes, 'or')}."
            raise Illegal(f"They cannot retreat to {self.goal[0]}", game.cites.results, hint)
        self.goal = (at,)
        game.answered()
        costly = _costly(game, units[0], at)
        mark = Mark(kind="retreat", side=side, path=[game.at(units[0]), at])
        game.report("retreat", game.cites.results, side, units=units, mark=mark, costly=costly)
        game.enter(units, [at])
        if costly:
            game.push(Loss(side=side, units=units))


def _parse(phrase: Phrase) -> Order:
    return RetreatTo(phrase.clauses(to=("to", "into")).get("to", phrase).spot())


RETREAT_TO = Verb(("retreat",), "retreat to HEX", "Choose a retreat, when asked", _parse)

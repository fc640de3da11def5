"""Pincher 10.6: a small unit makes good a reduced NATO division."""

from dataclasses import dataclass

from fulda.engine.core.errors import Illegal, refuse

from ...state import ENDED
from ..movement.moves import end_move
from ..placement import commit
from .game import Order, Phrase, StalinGame, Verb

RULE = "10.6"


def cannot_rebuild(game: StalinGame, division: str, donor: str) -> Illegal | None:
    """Pincher 10.6."""
    counter, at = game.counters[division], game.at(division)
    if not game.book(at).rebuilds:
        return Illegal("Divisions are not rebuilt on this map", "10.8")
    if counter.side != "west" or counter.size != "XX" or not game.units[division].reduced:
        return Illegal(f"{division} is not a reduced NATO division", RULE)
    if not (
        donor != division
        and game.has(donor, "augmenter")
        and game.at(donor) == at
        and game.nation(donor) == counter.nation
    ):
        reason = f"{division} needs a brigade, regiment or groupement of its nation in its hex"
        return Illegal(reason, RULE)
    return None


def pairs(game: StalinGame) -> list["Rebuild"]:
    return [
        Rebuild(division, donor)
        for _, stack in sorted(game.stacks["west"].items())
        for division in stack
        for donor in stack
        if game.units[division].reduced
        and game.commands(division)
        and game.commands(donor)
        and not cannot_rebuild(game, division, donor)
    ]


@dataclass
class Rebuild(Order):
    kind = "rebuild"
    division: str
    donor: str

    def __str__(self) -> str:
        return f"rebuild {self.division} with {self.donor}"

    def apply(self, game: StalinGame) -> None:
        refuse(cannot_rebuild(game, self.division, self.donor))
        game.cut_in(*end_move(game, "west"))
        # If they did not begin the phase together, this is where the division ends it.
        if game.units[self.division].march or game.units[self.donor].march:
            game.change(self.division, march=ENDED)
        commit(game, "west", [game.at(self.division)])
        game.eliminate(self.donor)
        game.change(self.division, reduced=False)
        units, at = [self.division, self.donor], game.at(self.division)
        game.report("rebuild", RULE, "west", units=units, lost=[self.donor], at=at)


def _parse(phrase: Phrase) -> Order:
    game = phrase.game
    clause = phrase.clause("with", "from", "using")
    units = phrase.units() + (clause.units() if clause else [])
    if len(units) == 1:
        donors = [pair.donor for pair in pairs(game) if pair.division == units[0]]
        units.append(min(donors, key=game.factors, default=units[0]))
    if len(units) != 2:
        raise phrase.malformed("Name one division, and the one unit that it absorbs")
    return Rebuild(*units)


REBUILD = Verb(
    ("rebuild", "augment"),
    "rebuild DIVISION with UNIT",
    "In Europe, restore a reduced NATO division; without `with`, it takes the weakest unit",
    _parse,
)

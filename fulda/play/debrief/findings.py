"""The debrief itself: the staff's reviews, weighed and put into plain words."""

from collections.abc import Sequence
from typing import NamedTuple

from pydantic import BaseModel, Field

from fulda.engine.core.hindsight import Fortune, Reading, Review
from fulda.engine.core.sides import Side
from fulda.store.documents import Document

from ..games.match import Match
from .ledger import Ledger, Spell

_TOLD = 3
_PLANS_TOLD = 3
_LEAST = {True: 0.02, False: 0.1}
"""The least swing worth telling, in chances and in worth."""
_DEGREES = ((1.0, "a great deal"), (0.35, "a good deal"), (0.0, "a little"))
"""In worth."""


class Chance(BaseModel):
    turn: float
    """Turns gone by: 1.5 is the middle of the second."""
    east: float


class Decision(BaseModel):
    text: str
    staff: str
    """What the staff would have done."""
    orders: list[str]


class Debrief(Document):
    turns: int
    chances: list[Chance] = Field(default_factory=list)
    course: str
    """The chance by turn, in words, or why there is none."""
    decisions: list[Decision] = Field(default_factory=list)
    dice: list[str] = Field(default_factory=list)
    notes: list[str] = Field(default_factory=list)


class Reviewed(NamedTuple):
    spell: Spell
    end: Reading
    review: Review


def in_chances(ledger: Ledger) -> bool:
    return bool(ledger.spells) and all(spell.reading.chance is not None for spell in ledger.spells)


def percent(chance: float) -> str:
    """An estimate is never certain."""
    return f"{chance:.0%}" if chance in (0, 1) else f"{min(max(chance, 0.01), 0.99):.0%}"


def draw_up(match: Match, ledger: Ledger, reviews: Sequence[Reviewed]) -> Debrief:
    turns = max(match.record.turn, 1)
    if not ledger.spells:
        course = "The staff has no notes on this game, so it can give no chances and no review."
        return Debrief(turns=turns, course=course)
    exact = in_chances(ledger)
    chances = _chances(ledger) if exact else []
    found = Debrief(turns=turns, chances=chances, course=_course(match, ledger, chances))
    dictated = {hint.turn for hint in match.scenario.outline.hints if hint.typed}  # By a lesson.
    people = [
        each
        for each in reviews
        if each.spell.side not in match.record.computer and each.spell.turn not in dictated
    ]
    regrets = sorted(((_regret(each, exact), each) for each in people), key=lambda pair: -pair[0])
    found.decisions = [
        _decision(match, each, regret, exact)
        for regret, each in regrets
        if regret - each.review.error >= _LEAST[exact]
    ][:_TOLD]
    thrown = [(each.spell, fortune) for each in reviews for fortune in each.review.fortunes]
    thrown.sort(key=lambda pair: -abs(pair[1].luck))
    found.dice = [
        _dice(match, spell, fortune, exact)
        for spell, fortune in thrown[:_TOLD]
        if abs(fortune.luck) >= _LEAST[exact]
    ]
    if people and not found.decisions:
        found.notes.append("The staff would not clearly have done better in the turns it tried.")
    if reviews and not found.dice:
        found.notes.append("No single battle's dice made much difference in those turns.")
    found.notes.append(
        "These are the staff's estimates, from playing again the turns that moved the game most."
        if reviews
        else "No side's turn was finished, so there is nothing to go over."
    )
    return found


def _chances(ledger: Ledger) -> list[Chance]:
    """A turn's spells are spread evenly over it."""
    points = []
    for turn in dict.fromkeys(spell.turn for spell in ledger.spells):
        starts = [spell.reading.chance or 0.0 for spell in ledger.spells if spell.turn == turn]
        points += [Chance(turn=turn - 1 + n / len(starts), east=c) for n, c in enumerate(starts)]
    if ledger.end and ledger.end.chance is not None:
        points.append(Chance(turn=ledger.spells[-1].turn, east=ledger.end.chance))
    return points


def _course(match: Match, ledger: Ledger, chances: Sequence[Chance]) -> str:
    if not chances:
        return (
            "The chance of winning by turn is left out: the staff has no forecast for this "
            "scenario that self-play has borne out."
        )
    starts = {spell.turn: spell.reading.chance or 0.0 for spell in reversed(ledger.spells)}
    run = ", ".join(f"Turn {turn} {percent(starts[turn])}" for turn in sorted(starts))
    return f"The {match.side_name('east')} chance of winning as each turn began: {run}."


def _sign(side: Side | None) -> int:
    return 1 if side == "east" else -1


def _regret(each: Reviewed, exact: bool) -> float:
    """How much better the staff did for the side, once the side's own luck is taken out."""
    end = each.end.chance if exact and each.end.chance is not None else each.end.worth
    fair = end - sum(fortune.luck for fortune in each.review.fortunes)
    fair = min(max(fair, 0), 1) if exact else fair
    return (each.review.staff - fair) * _sign(each.spell.side)


def _amount(swing: float, exact: bool) -> str:
    if exact:
        return f"about {abs(swing) * 100:.0f} points of chance"
    return next(words for least, words in _DEGREES if abs(swing) >= least)


def _decision(match: Match, each: Reviewed, regret: float, exact: bool) -> Decision:
    spell, end, review = each
    assert spell.side
    name = match.side_name(spell.side)
    text = (
        f"{spell.heading} onward: dice aside, the {name} orders gave up {_amount(regret, exact)}."
    )
    if exact:
        start, finish, staff = (
            percent(east if spell.side == "east" else 1 - east)
            for east in (spell.reading.chance or 0.0, end.chance or 0.0, review.staff)
        )
        text += f" The {name} chance went from {start} to {finish}; the staff averaged {staff}."
    plan = " ".join(review.plans[:_PLANS_TOLD]) or "Stand fast."
    return Decision(text=text, staff=plan, orders=review.orders)


def _dice(match: Match, spell: Spell, fortune: Fortune, exact: bool) -> str:
    battle = fortune.battle
    who = f"{match.side_name(fortune.side)} attack" if fortune.side else "battle"
    where = f" on {match.rules.board.describe(fortune.at)}" if fortune.at else ""
    odds = f" at {battle.odds}" if battle.odds else ""
    chance = battle.chances.get(battle.result)
    likely = f", which comes {percent(chance)} of the time" if chance else ""
    result = match.scenario.title.touches.explained(battle.result)
    lucky = match.side_name("east" if fortune.luck > 0 else "west")
    return (
        f"Turn {spell.turn}: the {who}{where}{odds} gave {result}{likely}. "
        f"That was worth {_amount(fortune.luck, exact)} to the {lucky} side."
    )

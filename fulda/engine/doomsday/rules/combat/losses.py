"""7.7.10: the loser's question, and the `lose` order that answers it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from fulda.engine.core.errors import Illegal, refuse
from fulda.engine.core.sides import Side, enemy_of
from fulda.engine.core.standing import Ruling
from fulda.engine.core.steps import Offer, Offers, Prompt, asked
from fulda.engine.core.text import counted, fold, listed, those

from ...game import Game, Order, Phrase, Step, Verb
from .. import topics, victory_points
from ..air import tactical
from ..casualties import lose_size
from ..questions import Interruption, wakes
from . import retreat
from .payment import Debt, Payment

_WAYS = {"hold": "Hold", "yield": "Give ground", "novp": "Keep the VPs"}


class Losses(Interruption):
    name = "doomsday-losses"
    takes = frozenset({"lose"})
    topic = topics.LOSSES
    also = (topics.RETREAT,)
    cites = "7.7.10"

    def scopes(self, game: Game) -> list[str]:
        return game.scopes(game.fight.forces[self.side].units, game.fight.attack.target)

    def payment(self, game: Game) -> Payment:
        return Debt(game, self.side).plan(*self.policy(game))

    def default(self, game: Game, standing: Ruling) -> list[str]:
        return [str(self.payment(game))]

    def prompt(self, game: Game) -> Prompt:
        debt, target = Debt(game, self.side), game.fight.attack.target
        means = those(
            {
                f"fieldworks for {debt.works}": debt.works,
                counted(debt.replacements(), "Replacement"): debt.replacements(),
                "size": not game.fight.overrun,
                "retreat": True,
                f"{debt.vp} VP": debt.vp,
            }
        )
        text = (
            f"You owe {game.fight.owed} at {game.board.describe(target)}, with "
            f"{listed(debt.units)}."
        )
        ways = "`lose hold` retreats last, and `lose yield` first."
        return Prompt(
            f"{text} Pay in {listed(means, 'or')}. {ways}", str(self.payment(game)), target
        )

    def offers(self, game: Game, picks: Sequence[str]) -> Offers:
        debt, filed = Debt(game, self.side), self.payment(game)
        offers = {str(filed): Offer(f"As filed: {_brief(filed)}", "lose")}
        for way, label in _WAYS.items():
            payment = debt.plan(way)
            offers.setdefault(str(payment), Offer(f"{label}: {_brief(payment)}", f"lose {way}"))
        offers.setdefault("lose all", Offer("Give up all the units", "lose all"))
        return Offers("Pay", list(offers.values()), game.fight.attack.target)


def _brief(payment: Payment) -> str:
    parts = those(
        {
            "fieldworks": payment.works,
            counted(payment.replacements, "Replacement"): payment.replacements,
            f"{payment.vp} VP": payment.vp,
        }
    )
    parts += [f"{h} -{n} size" for h, n in Counter(payment.cadres + payment.size).items()]
    parts += [f"{handle} back {len(path)}" for handle, path in payment.retreats.items()]
    return ", ".join(parts) or "all are lost"


def _stakes(game: Game, debt: Debt, payment: Payment) -> tuple[bool, bool]:
    """Whether it costs a unit above size 1, and whether it gives up a city or an objective."""
    target, dead = game.fight.attack.target, debt.dead(payment)
    prize = target in game.scenario.cities or target in game.state.objectives
    emptied = {*dead, *payment.retreats} >= set(game.stacks[debt.side][target])
    return any(game.counters[handle].size_points > 1 for handle in dead), prize and emptied


def demand(game: Game, side: Side) -> None:
    """Put the losses to the loser, who may be woken if another payment would save something."""
    question, debt = Losses(side=side), Debt(game, side)
    if side != game.state.phasing and any(lost := _stakes(game, debt, question.payment(game))):
        others = (_stakes(game, debt, debt.plan(way)) for way in _WAYS)
        saving = any(
            this > that for other in others for this, that in zip(lost, other, strict=True)
        )
        question.woken = saving and wakes(game, side, game.fight.attack.target)
    game.push(question)


@dataclass
class Lose(Order):
    kind = "lose"
    payment: Payment
    lengths: dict[str, int] = field(default_factory=dict)
    """Retreats given as a number of hexes."""
    way: str | None = None
    """Priorities in place of a payment; empty for the standing order's."""

    def __str__(self) -> str:
        return str(self.payment)

    def public(self) -> str:
        """Its events say what was paid, once the enemy has had its chance to interdict (10.4.2)."""
        return "lose"

    def apply(self, game: Game) -> None:
        question = asked(game, Losses)
        debt = Debt(game, side := question.side)
        if self.way is not None:
            self.payment = debt.plan(self.way) if self.way else question.payment(game)
        payment = self.payment
        for handle, length in self.lengths.items():
            if handle not in debt.units:
                raise Illegal(f"{handle} is not in the combat", "7.7.10")
            if not (path := retreat.best(game, handle, length, payment.retreats)):
                if length > retreat.longest(game, handle):
                    refuse(retreat.illegal(game, handle, [game.at(handle)] * length))
                raise Illegal(
                    f"{handle} has no retreat of {counted(length, 'hex', 'hexes')}", "7.7.10"
                )
            payment.retreats[handle] = path
        refuse(debt.illegal(payment))
        game.answered()
        game.push(Pay(side=side, payment=payment))
        if (payment.replacements or payment.cadres) and game.fight.replacements == "open":
            game.push(
                tactical.Interdict(
                    side=enemy_of(side), action="replacements", targets=debt.units[:1]
                )
            )


class Pay(Step):
    name = "doomsday-pay"
    side: Side
    payment: Payment

    def run(self, game: Game) -> None:
        payment, side, fight = self.payment, self.side, game.fight
        units = game.alive(fight.forces[side].units)
        if tactical.was_blocked(game, units[0]):
            fight.replacements = "barred"
            game.push(Losses(side=side))
            return
        if payment.everything:
            for handle in units:
                game.eliminate(handle, "7.7.10")
            return
        works = game.state.works.pop(fight.attack.target) if payment.works else ""
        game.stores[side].replacements -= payment.replacements
        victory_points.spend(game, side, payment.vp)
        if works or payment.replacements or payment.vp:
            game.report(
                "loss.paid",
                "7.7.10",
                side,
                works=works,
                replacements=payment.replacements,
                vp=payment.vp,
            )
        steps = payment.cadres + payment.size
        for index, handle in enumerate(steps, 1):
            lose_size(game, handle, quietly=handle in steps[index:])
        retreat.carry_out(game, payment.retreats)


def _amount(clause: Phrase | None) -> int:
    if clause is None:
        return 0
    number = clause.number()
    clause.nothing_more()
    return 1 if number is None else number


def _steps(clause: Phrase | None, lead: list[str]) -> list[str]:
    """Units named once a step, or a number for each."""
    if clause is None:
        return []
    times = clause.number() or 1
    handles = {fold(handle) for handle in clause.game.scenario.counters}
    # Read together, a handle said twice would be taken for one longer name.
    apart = all(fold(word) in handles for word in clause.words)
    runs = [[word] for word in clause.words] if apart else [clause.words]
    names = (each for run in runs for each in replace(clause, words=run).named())
    named = [clause.units(named=[each])[0] for each in names]
    return (named or lead or clause.units()) * times


def _lose(phrase: Phrase) -> Order:
    way = next((way for way in _WAYS if phrase.flag(way)), "")
    if way or not phrase.words:
        phrase.nothing_more()
        return Lose(Payment(), way=way)
    fight = phrase.game.state.fight
    lead = fight.forces[phrase.side].units[:1] if fight else []
    payment = Payment(everything=phrase.flag("all"), works=phrase.flag("works", "fieldworks"))
    clauses = phrase.clauses(
        replacements=("replacements", "replacement"),
        vp=("vp", "vps"),
        cadre=("cadre",),
        size=("size",),
        retreat=("retreat",),
    )
    phrase.nothing_more()
    payment.replacements, payment.vp = (_amount(clauses.get(key)) for key in ("replacements", "vp"))
    if not lead:  # Only its wording can be checked before the combat.
        return Lose(payment)
    payment.cadres, payment.size = (
        _steps(clauses.get("cadre"), []),
        _steps(clauses.get("size"), lead),
    )
    if not (clause := clauses.get("retreat")):
        return Lose(payment)
    length = clause.number() or 1
    ways: dict[str, list[str]] = {}
    while clause.flag("to", "via"):
        continue
    for named in clause.named():
        if not named.is_ground:
            ways[clause.units(named=[named])[0]] = []
        else:
            ways.setdefault(next(reversed(ways), lead[0]), []).append(named.members[0])
    payment.retreats = {handle: path for handle, path in ways.items() if path}
    return Lose(payment, {handle: length for handle in ways or lead if not ways.get(handle)})


LOSE = Verb(
    ("lose", "pay"),
    "lose works replacements 1 size UNIT vp 1 retreat UNIT HEX",
    "Pay a spread, when asked; or `lose hold`, `lose yield`, `lose all`, or `lose` as filed",
    _lose,
)

"""Reserve plans: sealed conditional orders, each used once."""

from dataclasses import dataclass

from fulda.engine.core.errors import Illegal
from fulda.engine.core.sides import Side, enemy_of
from fulda.engine.core.text import listed
from fulda.engine.core.title import Forecast
from fulda.engine.core.view import Mark

from ...game import Game, Order, Phrase, Verb
from ...state import ReservePlan
from ..movement import zones
from . import lines, readiness, selection

MOST_PLANS = 20
NEAR = 2


def spell(plan: ReservePlan) -> str:
    trigger = "attacked" if plan.within is None else f"neared within {plan.within}"
    by = f" by {plan.hq}" if plan.hq else ""
    return f"plan if {' '.join(plan.watch)} {trigger} send {' '.join(plan.units)} to {plan.to}{by}"


def hitch(game: Game, side: Side, plan: ReservePlan) -> str:
    """What would stop the plan if the enemy's phase began now (7.5.1, 7.5.2)."""
    if not (units := game.alive(plan.units)):
        return "none of its units is on the map"
    if not (units := [handle for handle in units if not zones.pinned(game, handle)]):
        return "its units are in an enemy zone of control"
    hqs = [
        hq
        for hq in game.hqs(side)
        for handle in units
        if plan.hq in ("", hq)
        and readiness.commands(game, hq, game.nation(handle))
        and lines.reaches(game, handle, hq, readiness.RANGE)
    ]
    if not hqs:
        return f"{plan.hq or 'no HQ'} {'cannot' if plan.hq else 'can'} activate its units"
    refusals = [why.reason for hq in hqs if (why := readiness.unready(game, hq, True))]
    return refusals[0] if len(refusals) == len(hqs) else ""


def told(game: Game, side: Side, plan: ReservePlan) -> str:
    """In words, with any hitch."""
    describe = game.board.describe
    places = listed([describe(at) for at in plan.watch], "or", limit=3)
    when = "is attacked" if plan.within is None else f"has the enemy within {plan.within}"
    text = f"If {places} {when}, {plan.hq or 'an HQ'} sends {listed(plan.units)}"
    why = hitch(game, side, plan)
    return f"{text} to {describe(plan.to)}" + (f" (but {why})" if why else "")


def triggered(game: Game, side: Side, plan: ReservePlan) -> bool:
    if any(attack.target in plan.watch for attack in game.state.attacks):
        return True
    enemy = game.stacks[enemy_of(side)]
    return plan.within is not None and any(
        game.board.distance(at, other) <= plan.within for at in plan.watch for other in enemy
    )


@dataclass
class File(Order):
    kind = "plan"
    anytime = True
    side: Side
    plan: ReservePlan

    def __str__(self) -> str:
        return spell(self.plan)

    def public(self) -> str:
        return ""

    def forecast(self, game: Game) -> Forecast:
        origins = sorted({game.at(handle) for handle in game.alive(self.plan.units)})
        marks = [
            Mark(kind="move", side=self.side, path=[at, self.plan.to], doubtful=True)
            for at in origins
            if at != self.plan.to
        ]
        return Forecast(told(game, self.side, self.plan), marks)

    def apply(self, game: Game) -> None:
        if len(game.state.plans.get(self.side, ())) >= MOST_PLANS:
            raise Illegal(
                f"A side may have at most {MOST_PLANS} plans", hint="`plan drop 1` drops one."
            )
        if self.plan.to not in game.scenario.land:
            raise Illegal(f"{self.plan.to} cannot be entered", "3.4.1")
        game.state.plans.setdefault(self.side, []).append(self.plan)


@dataclass
class Drop(Order):
    kind = "plan"
    anytime = True
    side: Side
    number: int | None

    def __str__(self) -> str:
        return "plan clear" if self.number is None else f"plan drop {self.number}"

    def public(self) -> str:
        return ""

    def apply(self, game: Game) -> None:
        plans = game.state.plans.get(self.side, [])
        if self.number is None:
            plans.clear()
        elif 1 <= self.number <= len(plans):
            del plans[self.number - 1]
        else:
            raise Illegal(f"You have no plan {self.number}", hint="`chart plans` lists them.")


def _plan(phrase: Phrase) -> Order:
    game = phrase.game
    if (clear := phrase.flag("clear")) or phrase.flag("drop"):
        if (number := phrase.number()) is None and not clear:
            raise phrase.malformed("Say which plan to drop")
        phrase.nothing_more()
        return Drop(phrase.side, number)
    phrase.skip("if", "when", "is", "then", "enemy")
    attacked = phrase.flag("attacked", "attacks")
    neared = phrase.flag("neared", "nears", "threatened")
    clauses = phrase.clauses(within=("within",), send=("send", "sends"), to=("to",), by=("by",))
    if (
        "send" not in clauses
        or "to" not in clauses
        or not (attacked or neared or "within" in clauses)
    ):
        raise phrase.malformed("A plan needs `attacked` or `neared`, `send` and `to`")
    within = NEAR if neared else None
    if "within" in clauses:
        clauses["within"].flag("hexes", "hex")
        if (within := clauses["within"].number()) is None:
            raise phrase.malformed("Say within how many hexes")
        clauses["within"].nothing_more()
    names = phrase.named()
    senders = [names.pop()] if len(names) > 1 and not names[-1].is_ground else []
    senders += clauses["by"].named() if "by" in clauses else []
    if not names:
        raise phrase.malformed("Say which place the plan watches")
    chosen = selection.read(clauses["send"])
    hq = phrase.units(lambda h: game.counters[h].is_hq, senders)[0] if senders else chosen.hq
    if hq and not game.counters[hq].is_hq:
        raise Illegal(f"{hq} is not an HQ", "7.5.1")
    if not (units := chosen.named + chosen.loose):
        raise phrase.malformed("Say which units to send")
    watch = list(dict.fromkeys(at for named in names for at in phrase.ground(named)))
    plan = ReservePlan(watch=watch, within=within, hq=hq, units=units, to=clauses["to"].spot()[0])
    return File(phrase.side, plan)


PLAN = Verb(
    ("plan",),
    "plan if PLACE attacked send UNITS to PLACE",
    "File a secret reserve plan; or `neared within 3`, `by HQ`, `plan drop 2`, `plan clear`",
    _plan,
)

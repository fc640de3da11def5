"""The staff's nuclear choices: the level that it wants, and warheads for the orders it drafts."""

import math
from fractions import Fraction

from fulda.engine.core.orders import parse_line
from fulda.engine.core.sides import Side, enemy_of
from fulda.engine.core.standing import Ruling
from fulda.engine.core.text import counted
from fulda.engine.core.title import Advice

from ..game import Game, Order
from ..rules.air import duties, plans, strikes
from ..rules.air.superiority import Allocation
from ..rules.combat import attackers
from ..rules.combat.declaring import CombatPhase, Declare
from ..rules.nuclear import arsenal, artillery, escalation, missiles, warheads
from ..setup.nuclear import BATTLEFIELD, STRATEGIC, UNLIMITED
from ..state import Request

TURNS_TO_CLIMB = 4
"""The turns that the Pact needs left to risk level 1, which costs it unless it is passed."""
DEEP_SHARE = Fraction(1, 4)
"""Of the missiles, for the enemy's supply."""
BATTLE_SHARE = Fraction(1, 2)
"""Of the shells left, for one combat phase."""


def _prospect(game: Game, side: Side, level: int) -> Fraction:
    """What the rest of the war at a level would add to the side's score (23.6)."""
    turns, total = game.last_turn - game.state.turn, Fraction()
    for row in game.scenario.nuclear.points:
        if max(level, game.state.nuclear.peak) == 1:
            total += row.first_use
        if level > 1:
            total += turns * (row.unlimited if level >= UNLIMITED else row.limited)
    return total if side == "east" else -total


def _wants_more(game: Game, side: Side) -> bool:
    """Never a strategic exchange, whatever the score."""
    level = game.state.nuclear.level
    distant = not level and game.last_turn - game.state.turn >= TURNS_TO_CLIMB
    goals = [level + 1, *([BATTLEFIELD] if distant else [])]
    better = any(_prospect(game, side, goal) > _prospect(game, side, level) for goal in goals)
    return better and level + 1 < STRATEGIC and not escalation.cannot_escalate(game, side)


def _holds_back(game: Game, side: Side) -> bool:
    level = game.state.nuclear.level
    worse = _prospect(game, side, level + 1) < _prospect(game, side, level)
    return bool(level) and (worse or level >= UNLIMITED)


def _stance(game: Game, side: Side, verb: str) -> str:
    if verb == "restrain":
        return str(escalation.Restrain(_holds_back(game, side), side))
    return str(escalation.Escalate(_wants_more(game, side), side))


def advise(game: Game) -> Advice | None:
    question = game.question
    if isinstance(question, artillery.Barrage):
        return Advice("Shell the strongest enemy units.", question.default(game, Ruling("always")))
    if not isinstance(question, escalation.Window):
        return None
    if game.commanded is not None:
        return Advice("The nuclear level is for your senior commander.", [])
    # The next restraint phase falls in the enemy's sitting, so its answer is sealed now.
    verbs = dict.fromkeys(["restrain", question.verb])
    side = question.side
    aim = "Leave the nuclear level to the dice"
    if _holds_back(game, side):
        aim = "Show restraint"
    elif _wants_more(game, side):
        aim = "Press for a higher nuclear level"
    plan = f"{aim}: that scores best, short of a strategic exchange."
    return Advice(plan, [_stance(game, side, verb) for verb in verbs])


def _orders(game: Game, side: Side, advice: Advice) -> list[tuple[Order, str]]:
    parts = (line.partition("  #") for line in advice.lines)
    return [(parse_line(game, side, line), mark + remark) for line, mark, remark in parts]


def _shelling(game: Game, side: Side, advice: Advice) -> Advice:
    """The best attacks come first, and have first call."""
    spare = before = math.ceil(arsenal.left(game, side, "artillery") * BATTLE_SHARE)
    lines = []
    for order, remark in _orders(game, side, advice):
        if isinstance(order, Declare) and not artillery.cannot_fire(game, order.attack, side):
            order.attack.shells = sum(artillery.spread(game, order.attack, side, spare).values())
            spare -= order.attack.shells
        lines.append(f"{order}{remark}")
    note = f" Fire {counted(before - spare, 'nuclear shell')}." if spare < before else ""
    return Advice(advice.plan + note, lines)


def _salvoes(game: Game, side: Side, deep: bool) -> list[Request]:
    spare, found = arsenal.left(game, side, "missile"), []
    if deep:
        fronts = [game.scenario.theatre[at] for at in attackers.in_contact(game, side)]
        theatre = max(fronts, key=fronts.count, default="")
        count = int(spare * DEEP_SHARE)
        return (
            [Request(kind="logistics", where=theatre, missiles=count)] if theatre and count else []
        )
    for at in strikes.strongest_stacks(game, side):
        count = min(len(game.stacks[enemy_of(side)][at]), spare)
        # 20.3.3.4: a missile would turn an uncommitted faction against us.
        if (
            count
            and not game.bystanders(at)
            and not missiles.cannot_launch(game, duties.mission_for(game, side, "strike", at))
        ):
            found.append(Request(kind="strike", where=at, missiles=count))
            spare -= count
    return found


def _bombing(game: Game, question: strikes.Raids, advice: Advice) -> Advice:
    side, lines = question.side, []
    spare = before = warheads.bombs_left(game, side)
    for order, remark in _orders(game, side, advice):
        if isinstance(order, strikes.Strike):
            mission = order.mission(game)
            useful = len(game.stack(mission.hex)) if mission.hex else 1
            count = min(warheads.load(game, order.units[0], mission), useful, spare)
            order.request.bombs, spare = count or None, spare - count
        lines.append(f"{order}{remark}")
    salvoes = _salvoes(game, side, isinstance(question, strikes.DeepStrikes))
    used = before - spare + sum(request.missiles for request in salvoes)
    note = f" Use {counted(used, 'nuclear warhead')}." if used else ""
    return Advice(advice.plan + note, [*map(plans.spell, salvoes), *lines])


def arm(game: Game, question: object, advice: Advice) -> Advice:
    """Add nuclear weapons to conventional orders."""
    if not (arsenal.in_play(game) and game.at_war):
        return advice
    level, senior = game.state.nuclear.level, game.commanded is None
    match question:
        case Allocation(side="east") if senior and game.scenario.nuclear.announcements:
            # The turn ends in NATO's sitting.
            return Advice(advice.plan, [_stance(game, "east", "escalate"), *advice.lines])
        case CombatPhase() if level:
            return _shelling(game, question.side, advice)
        case strikes.Raids(begun=False) if level >= BATTLEFIELD and not question.plan(game):
            return _bombing(game, question, advice)
    return advice

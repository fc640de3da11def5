"""Orders to attack and to probe."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import ClassVar

from fulda.engine.core.board import Hex
from fulda.engine.core.errors import Ambiguous, Illegal, Withheld, refuse
from fulda.engine.core.orders import Forecast
from fulda.engine.core.sides import Side
from fulda.engine.core.steps import asked
from fulda.engine.core.text import fold, listed
from fulda.engine.core.view import Mark
from fulda.engine.wargame.attacks import force, wanted
from fulda.engine.wargame.questions.advance import as_many_as_fit

from ...game import Game, Order, Phrase, Question, Verb
from ...setup.charts import odds_label
from ...state import Attack
from ..air import could_airlift
from . import battle, odds
from .advance import occupy, vanguard

_TO_THE_END = 99


class Assault(Question):
    """A question that attacks and probes answer.

    One target at a time, by any of the units around it: Brezhnev 13.3, 13.5, 13.6; Stalin 12.3,
    12.5, 12.6.
    """

    takes = frozenset({"attack", "probe"})
    momentum: ClassVar[bool] = False

    def spent(self, game: Game, handle: str) -> Illegal | None:
        """Why the unit has no attack left here, if it has none."""
        if game.units[handle].attacked:
            return Illegal(f"{handle} has already attacked in this phase", game.cites.one_attack)
        return None

    def unready(self, game: Game, handle: str) -> Illegal | None:
        game.at(handle)
        return self.spent(game, handle) or game.cannot_attack(handle)

    def unable(self, game: Game, handle: str, target: Hex) -> Illegal | None:
        at = game.at(handle)
        if target not in game.board.neighbours[at]:
            return self.unready(game, handle) or game.out_of_range(handle, target)
        if target not in game.scenario.overland[at]:
            return Illegal(f"The sea lies between {handle} and {target}", game.cites.sea)
        return self.unready(game, handle) or game.off_limits(handle, target)

    def able(self, game: Game, target: Hex) -> list[str]:
        stacks = game.stacks[self.side]
        near = [h for at in game.scenario.within(target, 2) for h in stacks.get(at, ())]
        able = [h for h in near if game.commands(h) and not self.unable(game, h, target)]
        return [] if able and game.cannot_lead(able) else game.in_order(able)

    def shielded(self, game: Game, target: Hex) -> Illegal | None:
        """Why the hex cannot be attacked, whoever tries."""
        where = game.board.describe(target)
        if target not in game.enemy_hexes(self.side):
            hint = "" if self.no_probe(game, target) else f"`probe {target}` would enter it."
            return Illegal(f"There is no enemy unit in {where}", game.cites.adjacency, hint)
        hit = [handle for handle in game.stack(target) if game.units[handle].defended]
        if hit and not self.momentum:
            reason = f"{listed(hit)} in {where} cannot be attacked twice in a phase"
            return Illegal(reason, game.cites.one_attack)
        return None

    def no_probe(self, game: Game, target: Hex) -> Illegal | None:
        """Brezhnev 9.7; Stalin 8.7."""
        if game.stack(target) or target not in game.enemy_zones(self.side):
            reason = f"{target} is not an empty hex in an enemy zone of control"
            return Illegal(reason, game.cites.probe)
        return None

    def full_force(self, game: Game, target: Hex) -> list[str]:
        """Everything that can attack; where some may not fight together, the best such group."""
        able = self.able(game, target)
        if not able or not game.cannot_join(able):
            return able

        def led_by(first: str) -> list[str]:
            queue = dict.fromkeys([first, *able])
            return game.in_order(as_many_as_fit(queue, lambda group: not game.cannot_join(group)))

        def strength(group: list[str]) -> tuple[int, int]:
            assessed = odds.assess(game, Attack(side=self.side, target=target, units=group))
            return assessed.column, assessed.attack

        return max(map(led_by, able), key=strength)

    def probers(self, game: Game, target: Hex) -> list[str]:
        around = game.board.neighbours[target]
        able = [handle for handle in self.able(game, target) if game.at(handle) in around]
        going = vanguard(game, [h for h in able if not game.cannot_probe(h)], target)
        return [] if going and game.cannot_lead(going) else going

    def targets(self, game: Game) -> list[Hex]:
        hexes = sorted(game.enemy_hexes(self.side))
        return [at for at in hexes if not self.shielded(game, at) and self.able(game, at)]

    def probes(self, game: Game) -> list[Hex]:
        near = {n for at in game.stacks[self.side] for n in game.scenario.overland[at]}
        return [at for at in sorted(near) if not self.no_probe(game, at) and self.probers(game, at)]

    def check(self, game: Game, attack: Attack) -> None:
        refuse(self.shielded(game, attack.target))
        self._check_units(game, attack)
        if not sum(game.factors(handle).attack for handle in attack.units):
            raise Illegal("Those units have no attack strength", game.cites.adjacency)
        refuse(game.missing_support(attack))
        for handle in attack.losses + attack.advancers:
            if handle not in attack.units:
                raise Illegal(f"{handle} is not in this attack", game.cites.losses)

    def check_probe(self, game: Game, attack: Attack) -> None:
        refuse(self.no_probe(game, attack.target))
        willing = attack.units or self.able(game, attack.target)
        refuse(*(game.cannot_probe(handle) for handle in willing))
        self._check_units(game, attack)
        if len(odds.adjacent(game, attack)) < len(attack.units):
            raise Illegal(f"Only units next to {attack.target} can probe it", game.cites.probe)
        refuse(game.closed(attack.units, attack.target))

    def _check_units(self, game: Game, attack: Attack) -> None:
        if not attack.units:
            around, stacks = game.board.neighbours[attack.target], game.stacks[self.side]
            near = [h for at in game.scenario.within(attack.target, 2) for h in stacks.get(at, ())]
            adjacent = [handle for handle in near if game.at(handle) in around]
            guns = [handle for handle in near if game.has(handle, "artillery")]
            refuse(*(self.unable(game, handle, attack.target) for handle in adjacent + guns))
            refuse(game.cannot_lead(adjacent) if adjacent else None)
            where = game.board.describe(attack.target)
            raise Illegal(f"You have no unit that can attack {where}", game.cites.adjacency)
        refuse(*(self.unable(game, handle, attack.target) for handle in attack.units))
        refuse(game.cannot_join(attack.units), game.cannot_lead(attack.units))


def _asked(game: Game) -> Assault:
    return asked(game, Assault)


def _follow_up(attack: Attack) -> str:
    return f" then {attack.then}" if attack.then else " stop" if attack.stop else ""


def rating(game: Game, attack: Attack, units: list[str]) -> int | None:
    """The column if these units made the attack, or None if they may not."""
    if game.cannot_join(units) or game.cannot_lead(units):
        return None
    assessed = odds.assess(game, attack.model_copy(update={"units": units}))
    return assessed.column if assessed.attack else None


def _least_force(game: Game, attack: Attack, pool: Sequence[str], goal: int) -> Attack:
    """If it can, enough for the odds to hold when the defender answers with aerial supply.

    Guns at range cannot take the hex, so are not left to attack it alone: Brezhnev 13.20.
    """

    def by(units: list[str]) -> Attack:
        return attack.model_copy(update={"units": units})

    def rate(case: Game, units: list[str]) -> int | None:
        return rating(case, attack, units) if not close or close & set(units) else None

    close = set(odds.adjacent(game, by(list(pool))))
    recruits = [
        force.Recruit(h, odds.attack_strength(game, by([h]), []), game.factors(h).attack)
        for h in pool
    ]
    cases, kept = [game], [*attack.losses, *attack.advancers]
    if could_airlift(game, attack.target):
        cases.insert(0, game.supposing(airlifts=[*game.state.airlifts, attack.target]))
    for case in cases:
        if not (found := force.least(game, recruits, partial(rate, case), goal, kept)):
            return attack
        if odds.assess(game, attack := by(found.units)).column >= goal:
            break
    return attack


def _waste(game: Game, attack: Attack) -> str:
    assessed = odds.assess(game, attack)
    column = min(assessed.column, odds.past_the_table(game))
    lean = _least_force(game, attack, attack.units, column)
    if odds.chances(game, lean, odds.assess(game, lean)) != odds.chances(game, attack, assessed):
        return ""  # The rest earn a concentric shift.
    return force.wasted(attack.units, lean.units, odds_label(column))


@dataclass
class AttackOrder(Order):
    kind = "attack"
    attack: Attack
    """With no units, everything that can."""
    least: int | None = None
    """The lowest column at which to go ahead."""
    ranged: bool = False
    sparing: bool = False
    """With no units, only as many as `least` needs, or as the best odds do."""
    pool: Sequence[str] = ()
    """If any, those from which it spares."""
    remark: str = ""

    def __str__(self) -> str:
        attack = self.attack
        words = ["attack", attack.target, "with", *attack.units, *attack.support]
        words += ["escalate", str(attack.escalate)] if attack.escalate is not None else []
        words += ["losing", *attack.losses] if attack.losses else []
        words += {"yes": ["advance", *attack.advancers], "no": ["stay"]}.get(attack.advance, [])
        return " ".join(words) + _follow_up(attack)

    def filled(self, game: Game, question: Assault) -> Attack:
        # First, since choosing a force works out odds, which need a defender.
        refuse(question.shielded(game, self.attack.target))
        attack = self.attack.model_copy(update={"momentum": question.momentum})
        if self.ranged and not attack.units:
            around = game.board.neighbours[attack.target]
            attack.units = [
                h for h in question.able(game, attack.target) if game.at(h) not in around
            ]
        elif self.ranged and (close := odds.adjacent(game, attack)):
            reason = f"{listed(close)} would attack from next to {attack.target}, not bombard it"
            raise Illegal(reason, hint="`attack` does that, at the risk of a loss.")
        elif not attack.units:
            attack.units = question.full_force(game, attack.target)
        if self.sparing and not self.attack.units:
            able = attack.units if self.ranged else question.able(game, attack.target)
            attack.units = able = [h for h in able if h in (self.pool or able)]
            goal = odds.past_the_table(game) if self.least is None else self.least
            if able:
                attack = _least_force(game, attack, able, goal)
            else:
                attack.units = game.alive(self.pool)  # They are refused for their own reason.
        question.check(game, attack)
        return attack

    def expand(self, game: Game) -> Sequence[Order]:
        attack = self.filled(game, _asked(game))
        if self.least is not None and (column := odds.assess(game, attack).column) < self.least:
            floor = odds_label(self.least)
            raise Withheld(f"The odds are {odds_label(column)}, below {floor}, so no attack")
        return [AttackOrder(attack, remark=self.waste(game, attack))]

    def waste(self, game: Game, attack: Attack) -> str:
        chosen = self.attack.units or self.sparing or attack.momentum
        return "" if chosen or len(attack.units) < 2 else _waste(game, attack)

    def forecast(self, game: Game) -> Forecast:
        return odds.forecast(game, self.attack)

    def apply(self, game: Game) -> None:
        if self.attack.momentum:
            game.answered()
        battle.declare(game, self.attack)


@dataclass
class Probe(Order):
    kind = "probe"
    attack: Attack

    def __str__(self) -> str:
        attack = self.attack
        return f"probe {attack.target} with {' '.join(attack.units)}{_follow_up(attack)}"

    def expand(self, game: Game) -> Sequence[Order]:
        question = _asked(game)
        attack = self.attack.model_copy(update={"momentum": question.momentum})
        attack.units = attack.units or question.probers(game, attack.target)
        question.check_probe(game, attack)
        return [Probe(attack)]

    def forecast(self, game: Game) -> Forecast:
        attack = self.attack
        origins = dict.fromkeys(game.at(handle) for handle in attack.units)
        marks = [Mark(kind="advance", side=attack.side, path=[o, attack.target]) for o in origins]
        warning = game.provocation(attack.side, [attack.target])
        return Forecast(game.board.describe(attack.target) + warning, marks)

    def apply(self, game: Game) -> None:
        if self.attack.momentum:
            game.answered()
        for handle in self.attack.units:
            game.change(handle, attacked=True)
        game.push(*game.after_action(self.attack.side, "attack", self.attack.target))
        occupy(game, self.attack, self.attack.units, probing=True)


def _target(game: Game, side: Side, hexes: Sequence[Hex], probing: bool) -> Hex:
    """The one hex of a place that could be meant."""
    assault = Assault(side=side)
    barred = assault.no_probe if probing else assault.shielded
    fitting = [at for at in hexes if not barred(game, at)]
    fitting = [at for at in fitting if assault.able(game, at)] or fitting
    if len(fitting) > 1:
        raise Ambiguous(f"That could mean {listed(fitting, 'or')}", hint="Name the hex.")
    return (fitting or hexes)[0]


def _escalation(phrase: Phrase) -> int | None:
    """Take out `escalate 2`, or `escalate` alone for as far as the rules allow."""
    if phrase.flag("no escalation"):
        return 0
    keys = [fold(word) for word in phrase.words]
    if "escalate" not in keys:
        return None
    at = keys.index("escalate")
    del phrase.words[at]
    count = "".join(phrase.words[at : at + 1])
    return int(phrase.words.pop(at)) if count.isdecimal() and len(count) < 3 else _TO_THE_END


def read_attack(phrase: Phrase, probing: bool = False) -> Attack:
    game, side = phrase.game, phrase.side
    support = [marker for marker in game.support if phrase.flag(marker)]
    escalate = _escalation(phrase) if game.escalates else None
    stay, stop = phrase.flag("no advance", "stay"), phrase.flag("then stop", "stop")
    clauses = phrase.clauses(
        units=("with", "using", "from"),
        losses=("losing", "lose"),
        advance=("advance", "advancing"),
        then=("then",),
    )
    phrase.flag("to")
    target = _target(game, side, phrase.spot(), probing)
    question = game.question
    asked = [Assault(side=side), *([question] if isinstance(question, Assault) else [])]

    def able(handle: str) -> bool:
        on_map = bool(game.units[handle].hex)
        return on_map and any(not each.unable(game, handle, target) for each in asked)

    def named(clause: str) -> list[str]:
        words = clauses.get(clause)
        if words:
            words.flag("everything", "all")
            words.flag("and")
        return words.units(able) if words and words.words else []

    then = clauses.get("then")
    if then:
        then.flag("attack", "probe", "momentum")
    return Attack(
        side=side,
        target=target,
        units=named("units"),
        support=support,
        losses=named("losses"),
        advance="no" if stay else "yes" if "advance" in clauses or then else "open",
        advancers=named("advance"),
        then=then.hexes()[0] if then else None,
        stop=stop,
        escalate=escalate,
    )


def parse_attack(phrase: Phrase, ranged: bool = False) -> AttackOrder:
    if not (ratio := wanted.read(phrase)):
        return AttackOrder(read_attack(phrase), None, ranged)
    if min(ratio.attack, ratio.defence) != 1 or ratio.attack % 1:
        raise phrase.malformed(f"{ratio.typed} is not a column of the table, as 3:1 and 1:2 are")
    sparing = ratio.sparing and not {"everything", "all"} & set(map(fold, phrase.words))
    return AttackOrder(read_attack(phrase), int(ratio.attack) - ratio.defence, ranged, sparing)


ATTACK = Verb(
    ("attack", "a", "att", "assault"),
    "attack PLACE with UNITS at 3:1 losing UNIT advance",
    "Attack a hex, with everything that can unless `with` says, or with no more than `at` needs; "
    "the other clauses are optional, and `stay` declines the advance",
    parse_attack,
    subject="with",
)
PROBE = Verb(
    ("probe",),
    "probe HEX with UNITS",
    "Use an attack to step into an empty hex in an enemy zone of control",
    lambda phrase: Probe(read_attack(phrase, probing=True)),
    subject="with",
)
BOMBARD = Verb(
    ("bombard", "shell"),
    "bombard HEX",
    "Attack with only the artillery that is two hexes away",
    lambda phrase: parse_attack(phrase, ranged=True),
    subject="with",
)

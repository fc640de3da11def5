"""6.3 and 6.4: the combat phase. Every attack is declared before the first is resolved."""

from collections.abc import Sequence
from dataclasses import dataclass

from fulda.engine.core.board import Hex
from fulda.engine.core.errors import Illegal, Withheld, refuse
from fulda.engine.core.sides import Side
from fulda.engine.core.steps import Offer, Offers, Prompt, asked
from fulda.engine.core.text import counted, listed
from fulda.engine.core.title import Forecast
from fulda.engine.wargame.attacks import force, wanted
from fulda.engine.wargame.questions.advance import groupings

from ...game import Game, Order, Phrase, Question, Verb
from ...setup.charts import HIGHEST, LOWEST, odds_label
from ...state import Attack, Pick
from ..air import picks, support
from ..movement import interdiction
from ..nations import neutrals
from ..nuclear import artillery
from ..questions import read_count, senior_only
from . import attackers, chemical, odds
from .battle import Fight


class CombatPhase(Question):
    """No unit has to attack (6.1.1)."""

    name = "tww-combat"
    resolving: bool = False

    takes = frozenset({"attack", "resolve"})
    cites = "6.3"

    def leads_to(self, game: Game, order: Order) -> bool:
        return order.kind in ("move", "transfer", "strike")

    def openings(self, game: Game) -> list[tuple[Attack, odds.Odds]]:
        return [] if self.resolving else attackers.openings(game, self.side)

    def only_done(self, game: Game) -> bool:
        return not game.state.attacks and not self.openings(game)

    def idle(self, game: Game) -> list[str]:
        return game.in_order({h for attack, _ in self.openings(game) for h in attack.units})

    def left_open(self, game: Game) -> str:
        targets = [game.board.describe(attack.target) for attack, _ in self.openings(game)]
        return f"you could still attack {listed(targets)}" if targets else ""

    def prompt(self, game: Game) -> Prompt:
        waiting, openings = game.state.attacks, self.openings(game)
        text = (
            f"{counted(len(waiting), 'attack')} declared; `done` resolves in that order. "
            if waiting
            else ""
        )
        if openings:
            text += f"{counted(len(openings), 'enemy hex', 'enemy hexes')} can be attacked."
            text += " Declare every attack before you resolve any."
            return Prompt(text, f"attack {openings[0][0].target}", openings[0][0].target)
        if waiting:
            return Prompt(text.strip(), f"resolve {waiting[0].target}", waiting[0].target)
        return Prompt("No attack is left to make.", "done", game.front(self.side))

    def offers(self, game: Game, picks_made: Sequence[str]) -> Offers:
        openings = {attack.target: (attack, rated) for attack, rated in self.openings(game)}
        if picks_made and picks_made[0] in openings:
            return self._ways(game, openings[picks_made[0]][0])
        spare = {
            attack.target: units
            for attack in (() if self.resolving else game.state.attacks)
            if (units := attackers.full_force(game, self.side, attack.target))
        }
        if picks_made and picks_made[0] in spare:
            return self._ways(game, Attack(target=picks_made[0], units=spare[picks_made[0]]))
        offers = [
            Offer(f"{game.board.locate(at)} at {label}", pick=at, tag=label)
            for at, label in ((at, odds_label(rated.level)) for at, (_, rated) in openings.items())
        ]
        offers += [Offer(f"Add to the attack on {game.board.locate(at)}", pick=at) for at in spare]
        offers += [
            Offer(f"Resolve {game.board.describe(attack.target)}", f"resolve {attack.target}")
            for attack in game.state.attacks
            if self.resolving or game.commanded is None
        ]
        return self.menu(game, offers)

    def _ways(self, game: Game, attack: Attack) -> Offers:
        offers, earlier = [], attackers.declared(game, attack.target)
        for group in groupings(game, attack.units):
            units = [*(earlier.units if earlier else ()), *group]
            level = odds.assess(game, Attack(target=attack.target, units=units)).level
            line = f"attack {attack.target} with {' '.join(group)}"
            offers.append(Offer(f"{odds_label(level)} with {listed(group, limit=5)}", line))
        offers.insert(1, Offer("All of them, with no aircraft", f"{offers[0].order} air none"))
        return Offers(
            f"Attack {game.board.locate(attack.target)} with whom?", offers, attack.target
        )

    def run(self, game: Game) -> None:
        game.push(*(Fight(target=attack.target) for attack in game.state.attacks))


def forecast(game: Game, attack: Attack) -> Forecast:
    flying = support.promised(game, attack)
    rated = odds.assess(game, attack, flying)
    chances = odds.chances(game, rated)
    outlook = ", ".join(f"{result} {chance:.0%}" for result, chance in chances.items())
    mark = attackers.mark(game, attack, odds_label(rated.level))
    unsettled = "aircraft and nuclear shells" if game.state.nuclear.level else "aircraft"
    notes = [f"{rated}; before {'enemy ' if flying else ''}{unsettled}, {outlook}"]
    notes += chemical.outlook(game, [attack.units, odds.defenders(game, attack.target)])
    if interdiction.marked(game, attack.target):
        notes.append("the strike marker there attacks each unit that advances")
    return Forecast(
        "; ".join(notes),
        [mark],
        chances,
        row=rated.column - LOWEST,
        units=attack.units,
        strengths=(odds.figure(rated.attack), str(rated.defence)),
        odds=mark.label,
        modifiers=rated.modifiers,
    )


@dataclass
class Declare(Order):
    kind = "attack"
    side: Side
    attack: Attack
    least: int | None = None
    sparing: bool = False
    """With no units, only as many as `least` needs, or as the best odds do."""
    pool: Sequence[str] = ()
    """If any, those from which it spares."""
    remark: str = ""

    def __str__(self) -> str:
        attack, words = self.attack, ["attack", self.attack.target]
        words += ["with", *attack.units] if attack.units else []
        for keyword, named in (("air", attack.support), ("cover", attack.cover)):
            words += [] if named is None else [keyword, picks.spell(named) or "none"]
        words += ["losses", *attack.losses] if attack.losses else []
        words += [] if attack.advancers is None else ["advance", *attack.advancers]
        words += [] if attack.shells is None else ["shells", str(attack.shells)]
        return " ".join(words)

    def public(self) -> str:
        """What it says of the battle's course waits for the battle (9.6.2)."""
        units = self.attack.units
        return " ".join(["attack", self.attack.target, *(["with"] if units else []), *units])

    def expand(self, game: Game) -> Sequence[Order]:
        """With no units named, it spares what it can, or says what it could have."""
        attack, target = self.attack, self.attack.target
        if attack.units or attackers.no_target(game, self.side, target):
            return [self]
        free = attackers.free(game, self.side, target)
        if self.sparing:
            goal = HIGHEST if self.least is None else self.least
            if (so_far := attackers.declared(game, target)) and (
                odds.assess(game, so_far).level >= goal
            ):
                attack.units = list(so_far.units)
            else:
                pool = [handle for handle in free if handle in (self.pool or free)]
                attack.units = attackers.least_force(game, attack, pool, goal) or [*self.pool]
        elif len(units := attackers.full_force(game, self.side, target)) > 1:
            level = min(attackers.rating(game, target, units) or 0, HIGHEST)
            needed = attackers.least_force(game, attack, units, level) or units
            self.remark = force.wasted(units, needed, odds_label(level))
        return [self]

    def joined(self, game: Game) -> Attack:
        """The whole attack on the hex, with whatever has been declared there already (6.2.4)."""
        attack, target = self.attack, self.attack.target
        refuse(attackers.no_target(game, self.side, target))
        earlier = attackers.declared(game, target) or Attack(target=target, units=[])
        attack.units = attack.units or attackers.full_force(game, self.side, target)
        if not attack.units and not earlier.units:
            near = [
                h
                for at in game.board.neighbours[target]
                for h in game.stacks[self.side].get(at, ())
            ]
            refuse(
                *(
                    attackers.unable(game, h, target) or attackers.crowded(game, [h], target)
                    for h in near
                )
            )
            raise Illegal(f"You have no unit next to {game.board.describe(target)}", "6.2")
        joining = [handle for handle in attack.units if handle not in earlier.units]
        refuse(*(attackers.unable(game, handle, target) for handle in joining))
        stated = {name: value for name, value in attack if value != getattr(_BLANK, name)}
        whole = earlier.model_copy(update=stated | {"units": [*earlier.units, *joining]})
        refuse(attackers.crowded(game, whole.units, target))
        for handle in (*whole.losses, *(whole.advancers or ())):
            if handle not in whole.units:
                raise Illegal(f"{handle} is not in this attack", "6.5")
        artillery.check_declared(game, whole, self.side)
        mission = support.mission_over(game, whole)
        named = support.named_by_others(game, target)
        support.attacker_of(game, self.side, whole.support or [], mission, named)
        picks.flight(game, self.side, whole.cover or [], mission, named)
        return whole

    def forecast(self, game: Game) -> Forecast:
        return forecast(game, self.joined(game))

    def apply(self, game: Game) -> None:
        if asked(game, CombatPhase).resolving:
            raise Illegal("No attack may be declared once one has been resolved", "6.3")
        whole = self.joined(game)
        level = odds.assess(game, whole).level
        if self.least is not None and level < self.least:
            raise Withheld(f"The odds are only {odds_label(level)}, so no attack is declared")
        declare(game, whole)

        game.report(
            "declaration",
            "6.3.5",
            self.side,
            units=whole.units,
            at=whole.target,
            odds=odds_label(level),
        )


_BLANK = Attack(target="", units=[])


def declare(game: Game, attack: Attack) -> None:
    attacks = game.state.attacks
    if earlier := attackers.declared(game, attack.target):
        attacks[attacks.index(earlier)] = attack
    else:
        attacks.append(attack)
    game.change_all(attack.units, fought=True, busy=True)
    nations, foes = (
        set(map(game.nation, attack.units)),
        set(map(game.nation, game.stack(attack.target))),
    )
    game.state.owes_attack = [  # 16.3.1
        nation
        for nation in game.state.owes_attack
        if nation not in nations or neutrals.chit(game, nation).attacks not in foes
    ]


@dataclass
class Resolve(Order):
    kind = "resolve"
    target: Hex | None
    support: list[Pick] | None
    cover: list[Pick] | None

    def __str__(self) -> str:
        clauses = (("air", self.support), ("cover", self.cover))
        air = [
            f"{word} {picks.spell(named) or 'none'}" for word, named in clauses if named is not None
        ]
        return " ".join(["resolve", self.target or "all", *air])

    def public(self) -> str:
        return f"resolve {self.target or 'all'}"

    def apply(self, game: Game) -> None:
        question = asked(game, CombatPhase)
        if not question.resolving:
            senior_only(game, "resolves the first attack, after which nobody may declare one")
        attacks = [each for each in game.state.attacks if self.target in (None, each.target)]
        if not attacks:
            raise Illegal(f"No attack waits on {self.target or 'any hex'}", "6.4")
        mission = support.mission_over(game, attacks[0])
        support.attacker_of(game, question.side, self.support or [], mission)
        picks.flight(game, question.side, self.cover or [], mission)
        question.resolving = True
        for attack in attacks:
            attack.support = attack.support if self.support is None else self.support
            attack.cover = attack.cover if self.cover is None else self.cover
        game.push(*(Fight(target=attack.target) for attack in attacks))


def _aircraft(clauses: dict[str, Phrase], name: str) -> list[Pick] | None:
    return picks.read(clauses[name]) if name in clauses else None


def parse_attack(phrase: Phrase) -> Declare:
    game, ratio = phrase.game, wanted.read(phrase)
    clauses = phrase.clauses(
        units=("with", "from"),
        air=("air", "support"),
        cover=("cover",),
        losses=("losses", "lose"),
        advance=("advance",),
        shells=("shells",),
        least=("if",),
    )
    if "least" in clauses:
        raise phrase.malformed("Give the least odds, like `if 3:1`")
    attack = Attack(target=phrase.spot()[0], units=[])

    def able(handle: str) -> bool:
        return not attackers.unable(game, handle, attack.target)

    attack.units = clauses["units"].units(able) if "units" in clauses else []
    attack.support, attack.cover = _aircraft(clauses, "air"), _aircraft(clauses, "cover")
    attack.losses = clauses["losses"].units(able) if "losses" in clauses else []
    if advance := clauses.get("advance"):
        advance.flag("all")
        attack.advancers = advance.units(able) if advance.words else []
    attack.shells = read_count(clauses.get("shells"), "shells 2")
    if not ratio:
        return Declare(phrase.side, attack)
    return Declare(phrase.side, attack, odds.level_of(ratio.attack, ratio.defence), ratio.sparing)


def _resolve(phrase: Phrase) -> Order:
    clauses = phrase.clauses(air=("air", "support"), cover=("cover",))
    phrase.flag("all")
    target = phrase.spot()[0] if phrase.words else None
    return Resolve(target, _aircraft(clauses, "air"), _aircraft(clauses, "cover"))


ATTACK = Verb(
    ("attack", "a", "assault"),
    "attack PLACE with UNITS air AIRCRAFT cover AIRCRAFT losses UNITS advance UNITS if 3:1",
    "Declare an attack, or add to one; only the place is needed, and then all that can join in, "
    "or with `at 3:1` no more than that needs",
    parse_attack,
    subject="with",
)
RESOLVE = Verb(
    ("resolve", "roll"),
    "resolve PLACE air AIRCRAFT cover AIRCRAFT",
    "Fight one declared attack, or `all`; `done` fights the rest in the order declared",
    _resolve,
)

"""23.3.1: nuclear artillery. Each side seals its shells for a battle, and they land together."""

from collections import Counter
from dataclasses import dataclass

from fulda.engine.core.errors import Illegal, refuse
from fulda.engine.core.sides import SIDES, Side, enemy_of
from fulda.engine.core.standing import Option, Ruling, Topic
from fulda.engine.core.steps import Offer, Prompt, asked
from fulda.engine.core.text import counted, fold
from fulda.engine.core.title import Forecast

from ...game import Game, Order, Phrase, Step, Verb
from ...setup.charts import odds_label
from ...state import Attack
from ..diplomacy import factions
from ..questions import Interruption
from . import arsenal

ARTILLERY = Topic(
    "artillery",
    "Nuclear shells, in battles for which you have named none",
    {
        "reply": Option("as many as the level allows, once the enemy has used any nuclear weapon"),
        "always": Option("as many as the level allows"),
        "most": Option("up to this many in a battle", "number"),
        "odds": Option("as many as the level allows, at odds of this many to 1 or more", "number"),
        "never": Option("none"),
    },
    scoped=True,
)
_OFFERED = 10


def steps(game: Game, attacker: Side, level: int) -> list[Step]:
    if not game.state.nuclear.level:
        return []
    return [*(Barrage(side=side, level=level) for side in (attacker, enemy_of(attacker))), Burst()]


def _forces(game: Game, attack: Attack, side: Side) -> list[str]:
    everyone = (*attack.units, *game.stack(attack.target))
    return [handle for handle in everyone if game.side_of(handle) == side]


def cannot_fire(game: Game, attack: Attack, side: Side) -> Illegal | None:
    guns = [h for h in _forces(game, attack, side) if not game.units[h].retreated]  # 6.7.4
    if not any(game.has(handle, "nuclear") for handle in guns):
        return Illegal("None of your units in the battle has nuclear artillery", "23.3.1")
    attacking = game.side_of(attack.units[0]) == side
    return arsenal.spared(game, side, attack.target) if attacking else None


def spread(game: Game, attack: Attack, side: Side, count: int) -> dict[str, int]:
    """Up to `count` shells, the strongest enemy first, and none on a unit already destroyed."""
    count, shells = min(count, arsenal.left(game, side, "artillery")), {}
    for handle in arsenal.strongest_first(game, _forces(game, attack, enemy_of(side))):
        life = game.fitness(handle)
        if hits := min(count, game.state.nuclear.level, life):
            shells[handle], count = hits, count - hits
    return shells


def check_declared(game: Game, attack: Attack, side: Side) -> None:
    if attack.shells:
        spare = arsenal.left(game, side, "artillery")
        refuse(arsenal.too_few(game, attack.shells, spare, "artillery"))
        refuse(cannot_fire(game, attack, side))


def _line(shells: dict[str, int]) -> str:
    return f"shell {' '.join(f'{n} on {handle}' for handle, n in shells.items()) or 'none'}"


class Barrage(Interruption):
    name = "tww-shells"
    level: int
    """The battle's odds as it begins."""

    takes = frozenset({"shell"})
    topic = ARTILLERY
    routine = True
    cites = "23.3.1"

    def scopes(self, game: Game) -> list[str]:
        return game.scopes(_forces(game, game.battle, self.side), game.battle.target)

    def _shells(self, game: Game, most: int | None = None) -> dict[str, int]:
        most = arsenal.left(game, self.side, "artillery") if most is None else most
        return spread(game, game.battle, self.side, most)

    def forced(self, game: Game) -> list[str] | None:
        attack = game.battle
        if cannot_fire(game, attack, self.side) or not self._shells(game):
            return []
        named = attack.shells is not None and game.side_of(attack.units[0]) == self.side
        return [_line(self._shells(game, attack.shells))] if named else None

    def default(self, game: Game, standing: Ruling) -> list[str]:
        option, number = standing
        figure = int(number[0]) if number else 0
        fires = {
            "reply": enemy_of(self.side) in game.state.nuclear.fired,
            "odds": self.level >= (figure if figure > 1 else 0),
            "never": False,
        }.get(option, True)
        return [_line(self._shells(game, figure if option == "most" else None) if fires else {})]

    def prompt(self, game: Game) -> Prompt:
        target, spare = game.battle.target, arsenal.left(game, self.side, "artillery")
        text = (
            f"The battle for {game.board.describe(target)} stands at {odds_label(self.level)}. "
            f"You have {counted(spare, 'nuclear shell')}; each disrupts an enemy unit, up to "
            f"{game.state.nuclear.level} on each. Your answer is sealed."
        )
        return Prompt(text, _line(self._shells(game)), target)

    def buttons(self, game: Game) -> list[Offer]:
        most = sum(self._shells(game).values())
        counts = dict.fromkeys([0, *range(1, min(most, _OFFERED) + 1), most])
        return [
            Offer(counted(n, "shell") if n else "None", _line(self._shells(game, n)))
            for n in counts
        ]


@dataclass
class Shell(Order):
    kind = "shell"
    shells: dict[str, int]
    count: int = 0
    """How many to spread, where no unit is named."""

    def __str__(self) -> str:
        return f"shell {self.count}" if self.count else _line(self.shells)

    def public(self) -> str:
        return "shell (sealed)"

    def forecast(self, game: Game) -> Forecast:
        return Forecast("sealed until both sides have answered")

    def apply(self, game: Game) -> None:
        side, attack, state = asked(game, Barrage).side, game.battle, game.state.nuclear
        enemies, total = _forces(game, attack, enemy_of(side)), sum(self.shells.values())
        spare = arsenal.left(game, side, "artillery")
        refuse(arsenal.too_few(game, total + self.count, spare, "artillery"))
        if strays := [handle for handle in self.shells if handle not in enemies]:
            raise Illegal(f"{strays[0]} is not an enemy unit in this battle", "23.3.1")
        heaviest = max(self.shells.values(), default=0)
        if heaviest > state.level or self.count > state.level * len(enemies):
            most = counted(state.level, "shell")
            raise Illegal(f"At this nuclear level a unit takes {most} at most", "23.3.1")
        self.shells, self.count = self.shells or spread(game, attack, side, self.count), 0
        state.shells[side] = self.shells
        game.answered()


class Burst(Step):
    name = "tww-shell-burst"

    def run(self, game: Game) -> None:
        state, attack = game.state.nuclear, game.battle
        sealed, state.shells = state.shells, {}
        game.reveals += 1
        for side in (side for side in SIDES if sealed.get(side)):
            total = sum(sealed[side].values())
            arsenal.spend(game, side, "artillery", total)
            game.report(
                "nuclear.shells",
                "23.3.1",
                side,
                at=attack.target,
                count=total,
                targets=list(sealed[side]),
            )
            for handle, hits in sealed[side].items():
                factions.provoke(game, side, game.units[handle].landing or game.at(handle))
                game.disrupt([handle], hits, "23.3.1")
        attack.units = game.alive(attack.units)


def _parse(phrase: Phrase) -> Order:
    """`shell 3`, `shell 2 on A and 1 on B`, or `shell A B` for one each."""
    if phrase.flag("none", "no", "nothing"):
        phrase.nothing_more()
        return Shell({})
    groups: list[tuple[int, list[str]]] = []
    for word in (word for word in phrase.words if fold(word) not in ("on", "shell", "shells")):
        if word.isdecimal() and len(word) < 3:
            groups.append((int(word), []))
        else:
            groups = groups or [(1, [])]
            groups[-1][1].append(word)
    if len(groups) == 1 and not groups[0][1]:
        return Shell({}, groups[0][0])
    if not groups:
        raise phrase.malformed("Say how many shells")
    shells: Counter[str] = Counter()
    for count, words in groups:
        named = phrase.game.scenario.names.read(words, enemy_of(phrase.side))
        if {each.kind for each in named} != {"unit"}:
            raise phrase.malformed("Name an enemy unit for each number")
        shells.update({each.name: count for each in named})
    return Shell(dict(+shells))


SHELL = Verb(
    ("shell",),
    "shell 2 on UNIT",
    "Seal nuclear shells for a battle when asked: a number, the units too, or `none`",
    _parse,
)

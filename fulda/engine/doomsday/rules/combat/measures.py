"""What `at 3:1` and `at 70%` ask of an attack: a size ratio (7.7.4.1), or a chance of winning."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from fulda.engine.core.board import Hex
from fulda.engine.core.sides import enemy_of
from fulda.engine.core.text import fold, listed
from fulda.engine.wargame.attacks import force, wanted

from ...game import Game, Phrase
from ...state import Attack
from . import modifiers, outlook

_MOVING = 100
"""One that must move up costs so many times its size: neighbours join first."""


class Measure(NamedTuple):
    chance: bool
    """The level is a percentage. Otherwise it is a row of the size table."""
    least: int | None
    """None for the best to be had."""
    sparing: bool = True

    def level(self, game: Game, attack: Attack) -> int:
        if self.chance:
            return round(100 * outlook.assess(game, attack).wins)
        fight, rows = outlook.mustered(game, attack), game.charts.ratios
        sizes = [
            modifiers.size_of(game, fight, s) for s in (fight.attacker, enemy_of(fight.attacker))
        ]
        row = game.charts.ratio(*sizes)
        return rows.index(row) if row else len(rows) - 1 if sizes[0] else 0

    def label(self, game: Game, level: int) -> str:
        return f"{level}%" if self.chance else _labels(game)[level]


BEST = Measure(False, None)


def _labels(game: Game) -> list[str]:
    return [f"{row.attacker}:{row.defender}" for row in game.charts.ratios]


def read(phrase: Phrase) -> Measure | None:
    keys = [fold(word) for word in phrase.words]
    if "percent" in keys[1:]:
        at = keys.index("percent", 1)
        if not (figure := phrase.words[at - 1]).isdecimal() or not 0 < int(figure[:4]) <= 100:
            raise phrase.malformed("Give a chance from 1% to 100%")
        del phrase.words[at - 1 : at + 1]
        return Measure(True, int(figure), wanted.sparing(phrase))
    if not (ratio := wanted.read(phrase)):
        return None
    rows = phrase.game.charts.ratios
    fitting = (
        n for n, r in enumerate(rows) if r.attacker * ratio.defence == r.defender * ratio.attack
    )
    if (row := next(fitting, None)) is None:
        table = listed(_labels(phrase.game), "and")
        raise phrase.malformed(f"{ratio.typed} is not on the size table, which has {table}")
    return Measure(False, row, ratio.sparing)


def least_force(
    game: Game,
    attack: Attack,
    stands: Mapping[str, Hex],
    measure: Measure,
    allowed: Callable[[Sequence[str]], bool] | None = None,
) -> force.Force:
    """Of the declarer and those that would join it, once they are at their `stands`."""
    trial, lead = game.sandbox(game.side_of(attack.declarer)), attack.declarer
    everyone = [lead, *attack.wishes.joining]

    def rate(units: list[str]) -> int | None:
        joining = [handle for handle in units if handle != lead]
        if joining and allowed and not allowed([lead, *joining]):
            return None
        for handle, at in stands.items():
            trial.put(handle, at if handle in units else game.at(handle))
        wishes = attack.wishes.model_copy(update={"joining": joining})
        return measure.level(trial, attack.model_copy(update={"wishes": wishes}))

    if not measure.sparing:
        return force.Force(everyone, rate(everyone) or 0)
    pool = [
        force.Recruit(h, game.size(h), (game.size(h) or 1) * (_MOVING if h in stands else 1))
        for h in everyone
    ]
    goal = len(game.charts.ratios) - 1 if measure.least is None else measure.least
    found = force.least(game, pool, rate, goal, [lead])
    assert found, "The declarer can always attack alone"
    return found

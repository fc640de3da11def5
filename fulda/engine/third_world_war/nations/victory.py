"""Section 21: victory points and levels."""

import math
from fractions import Fraction

from ...core.board import Hex
from ...core.view import Outcome, Track
from ..ground import isolation
from ..outline import Level
from ..war import War

SURRENDER_POINTS = 2
RELIEF_HEXES = 2


def _scores(game: War, at: Hex) -> bool:
    """21.2.2.1."""
    world = game.scenario
    if world.country[at] in game.state.invaded or at in game.neutral_ground:
        return False
    if game.control(at) == "east":
        return not isolation.location_isolated(game, "east", at)
    if world.owner[at] != "east" or not isolation.location_isolated(game, "west", at):
        return False
    near = [
        h for each in game.board.within(at, RELIEF_HEXES) for h in game.stacks["west"].get(each, ())
    ]
    return all(game.inactive(h) or isolation.isolated(game, h) for h in near)


def points(game: War) -> int:
    state = game.state
    held = sum(value for at, value in game.scenario.objectives.items() if _scores(game, at))
    return held + SURRENDER_POINTS * sum(nation in state.surrendered for nation in state.invaded)


def gain(game: War) -> int:
    return points(game) - game.state.opening_points


def thresholds(game: War) -> list[tuple[int | None, Level]]:
    """Each level with the least gain that reaches it."""
    world = game.scenario
    stake = sum(
        value
        for at, value in world.objectives.items()
        if world.owner[at] == "west" and world.country[at] not in world.chits
    )
    return [
        (None if level.percent is None else math.ceil(Fraction(stake * level.percent, 100)), level)
        for level in world.outline.levels
    ]


def _level(game: War, gained: Fraction) -> Level:
    reached = [level for least, level in thresholds(game) if least is None or gained >= least]
    return reached[-1] if reached else game.scenario.outline.levels[0]


def outcome(game: War) -> Outcome:
    level = _level(game, Fraction(gain(game)))
    reason = (
        f"{level.name}: the Pact ends with {points(game)} victory points, a gain of {gain(game)}."
    )
    return Outcome(winner=level.winner, reason=reason, rule="21.2")


def adjudicate(game: War) -> Outcome:
    turn, turns = max(game.state.turn, 1), game.scenario.outline.turns
    level = _level(game, Fraction(gain(game) * turns, turn))
    so_far = f"the Pact has gained {gain(game)} points by Turn {turn} of {turns}"
    reason = f"{level.name} on adjudication: {so_far}."
    return Outcome(winner=level.winner, reason=reason, rule="21.2")


def tracks(game: War) -> list[Track]:
    marks = {least: level.name for least, level in thresholds(game) if least is not None}
    gained = gain(game)
    high = max([*marks, gained, 1])
    return [
        Track(
            name="Pact points gained",
            value=gained,
            low=min(gained, 0),
            high=high + high // 5,
            thresholds=marks,
        )
    ]

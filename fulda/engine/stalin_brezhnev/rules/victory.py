"""What the titles' ways of winning share."""

from fulda.engine.core.sides import SIDES

from ..game import Game

_PER_TURN = 1000


def record_history(
    game: Game,
) -> None:
    for track in game.tracks():
        game.chart("Objectives", track.name, None, track.value)
    for side in SIDES:
        total = sum(sum(game.factors(handle)[:2]) for handle in game.forces(side))
        game.chart("Strength on the map (attack + defence)", game.side_name(side), side, total)


def margin(game: Game) -> int:
    """The turn of victory, then the Soviet lead: an earlier win always counts for more."""
    outcome = game.state.outcome
    sign = {"east": 1, "west": -1}.get(outcome.winner, 0) if outcome else 0
    turns_saved = game.scenario.outline.turns + 1 - max(game.state.turn, 1)
    return sign * _PER_TURN * turns_saved + game.lead()

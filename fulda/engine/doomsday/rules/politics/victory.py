"""3.14 and 8.2: who has won."""

from fulda.engine.core.board import Hex
from fulda.engine.core.sides import SIDES, Side, enemy_of
from fulda.engine.core.view import Outcome, Track

from ...game import Game, Step
from .. import victory_points
from ..victory_points import MOST


def sources(game: Game, side: Side) -> set[Hex]:
    """Those of the side's nations that are in the war."""
    scenario = game.scenario
    nations = filter(game.at_war, scenario.nations_of(side))
    return {at for nation in nations for at in scenario.sources[nation]}


def unclaimed(game: Game) -> float:
    return sum(victory_points.worth(game, at) for at in game.state.objectives)


def margin(game: Game) -> int:
    if (outcome := game.state.outcome) and outcome.rule == "3.14":
        return MOST if outcome.winner == "east" else -MOST
    played = game.state.turn / game.scenario.outline.turns
    west = min(MOST, game.stores["west"].victory + round(unclaimed(game) * played))
    return game.stores["east"].victory - west


def _leader(game: Game) -> Side:
    return "east" if margin(game) >= game.scenario.outline.lead_to_win else "west"


def _score(game: Game) -> str:
    return ", ".join(f"{game.side_name(side)} {game.stores[side].victory}" for side in SIDES)


def adjudicate(game: Game) -> Outcome:
    winner = _leader(game)
    reason = (
        f"{_score(game)}; with NATO's share of the objectives left, the margin is {margin(game):+}."
    )
    return Outcome(winner=winner, reason=f"{game.side_name(winner)} wins: {reason}", rule="8.2.6")


def tracks(game: Game) -> list[Track]:
    left = round(unclaimed(game))
    due = f"Objectives unclaimed at the end go to {game.side_name('west')}: about {left} VP now."
    return [
        Track(
            name=f"{game.side_name(side)} VP",
            value=game.stores[side].victory,
            high=MOST,
            side=side,
            series=game.side_name(side),
            note=due if left and side == "west" else "",
        )
        for side in SIDES
    ]


def record_history(game: Game) -> None:
    for side in SIDES:
        stores, name = game.stores[side], game.side_name(side)
        game.chart("Victory points", name, side, stores.victory)
        game.chart("Size on the map", name, side, sum(map(game.steps_left, game.troops(side))))
        game.chart("Infrastructure", name, side, stores.infrastructure)


def _sudden(game: Game) -> Outcome | None:
    for side in SIDES:
        name, theirs = game.side_name(side), sources(game, enemy_of(side))
        if game.stores[side].victory == MOST and not game.stores[enemy_of(side)].victory:
            return Outcome(winner=side, reason=f"{name} wins by 21 points to 0.", rule="3.14")
        if theirs and all(game.state.captured.get(at) == side for at in theirs):
            return Outcome(
                winner=side, reason=f"{name} holds every enemy supply source.", rule="3.14"
            )
    return None


def foregone(game: Game) -> Outcome | None:
    """What the check would find, unless that hangs on an objective that is still face down."""
    state, outline = game.state, game.scenario.outline
    if (sudden := _sudden(game)) or state.turn < outline.turns:
        return sudden
    winners = set()
    for pick in (min, max):
        trial, hidden = game.sandbox("east"), pick(state.objective_cup, default=0)
        left = (value or hidden for values in state.objectives.values() for value in values)
        victory_points.gain(trial, "west", sum(left))
        trial.state.objectives = {}
        winners.add(_leader(trial))
    if len(winners) > 1:
        return None
    winner = winners.pop()
    return Outcome(winner=winner, reason=f"{game.side_name(winner)} wins on points.", rule="8.2.6")


class VictoryCheck(Step):
    name = "doomsday-victory"

    def run(self, game: Game) -> None:
        outcome = _sudden(game)
        if not outcome and game.state.turn >= game.scenario.outline.turns:
            for at in list(game.state.objectives):
                victory_points.claim(game, "west", at)
            winner = _leader(game)
            reason = f"{game.side_name(winner)} wins on points: {_score(game)}."
            outcome = Outcome(winner=winner, reason=reason, rule="8.2.6")
        record_history(game)
        if outcome:
            game.end(outcome)

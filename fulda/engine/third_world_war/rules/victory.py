"""Section 21: victory points and levels."""

import math
from fractions import Fraction

from fulda.engine.core.board import Hex
from fulda.engine.core.sides import Side
from fulda.engine.core.view import Outcome, Track, Winner
from fulda.engine.wargame.memo import per_scenario

from ..game import Game
from ..scenario import Scenario
from ..setup.cards import GOVERNMENT, TURKEY
from ..setup.outline import Level
from . import isolation
from .nations.neutrals import IRAN
from .nuclear import arsenal

SURRENDER_POINTS = 2
SORTIE_POINTS = 14
RELIEF_HEXES = 2


def _first_owner(scenario: Scenario, at: Hex) -> Side | None:
    """None for a country that begins neutral."""
    country = scenario.country[at]
    usual = None if country in scenario.neutrals and country != TURKEY else scenario.owner[at]
    return scenario.outline.belligerents.get(country, usual)


def _value(game: Game, at: Hex, worth: int) -> int:
    """An oilfield counts wherever it is, and however cut off."""
    if _scores(game, at):
        return worth
    return int(at in game.board.with_feature("oilfield") and game.holds("east", at))


def _scores(game: Game, at: Hex) -> bool:
    """21.2.2.1."""
    scenario = game.scenario
    if game.neutral(scenario.country[at]) or at in scenario.closed:
        return False
    if scenario.country[at] in game.state.invaded and scenario.country[at] != IRAN:
        return False
    if game.control(at) == "east":
        return at in isolation.locations(game, "east")
    if _first_owner(scenario, at) != "east" or at in isolation.locations(game, "west"):
        return False
    near = [
        h for each in game.board.within(at, RELIEF_HEXES) for h in game.stacks["west"].get(each, ())
    ]
    return all(game.inactive(h) or isolation.isolated(game, h) for h in near)


def points(game: Game) -> int:
    state = game.state
    held = sum(_value(game, at, worth) for at, worth in game.scenario.objectives.items())
    held += sum(state.bonus.values()) + arsenal.adjustment(game)
    held += 0 if state.sortie is None else SORTIE_POINTS - state.sortie  # 21.2.2.2
    return held + SURRENDER_POINTS * sum(nation in state.surrendered for nation in state.invaded)


def trace_overland(game: Game) -> None:
    """Balkan Entente: a point a turn for a corridor from Bulgaria to the Soviet edge."""
    if not game.at_war:
        return
    scenario, bonus = game.scenario, game.state.bonus
    edge = scenario.edge(scenario.outline.edges["east"]) & scenario.lands["SU"]
    linked = isolation.corridor(game, "east", scenario.cities & scenario.lands["BG"], edge)
    if linked:
        bonus["overland"] = bonus.get("overland", 0) + 1
    game.report("overland", "2.1", "east", linked=linked)


def gain(game: Game) -> int:
    return points(game) - game.state.opening_points


@per_scenario()
def _stake(scenario: Scenario) -> int:
    """The points that NATO starts with, and Iran's."""
    return sum(
        value
        for at, value in scenario.objectives.items()
        if _first_owner(scenario, at) == "west" or scenario.country[at] == IRAN
    )


def _windfall(game: Game) -> int:
    """Iran's points come all at once if its government joins the Pact, so the levels rise too."""
    scenario = game.scenario.intact
    if game.state.diplomacy.committed.get(GOVERNMENT) != "east":
        return 0
    iran = sum(value for at, value in scenario.objectives.items() if scenario.country[at] == IRAN)
    return math.ceil(Fraction(iran * scenario.outline.iran_percent, 100))


def thresholds(game: Game) -> list[tuple[int | None, Level]]:
    """Each level with the least gain that reaches it (21.1)."""
    scenario = game.scenario
    stake, outline = _stake(scenario.intact), scenario.outline
    windfall = _windfall(game)
    extra = outline.reserve_percent if game.state.reserve else 0
    extra += (
        outline.extended.percent if outline.extended and "extended" in game.state.options else 0
    )
    return [
        (
            None
            if level.percent is None
            else math.ceil(Fraction(stake * (level.percent + extra), 100)) + windfall,
            level,
        )
        for level in scenario.outline.levels
    ]


def _level(game: Game, gained: Fraction) -> Level:
    reached = [level for least, level in thresholds(game) if least is None or gained >= least]
    return reached[-1] if reached else game.scenario.outline.levels[0]


def outcome(game: Game) -> Outcome:
    level = _level(game, Fraction(gain(game)))
    reason = f"{level.name}: the Pact has gained {gain(game)} victory points."
    return Outcome(winner=level.winner, reason=reason, rule="21.2")


def _on_course(game: Game) -> Level:
    return _level(game, Fraction(gain(game) * game.last_turn, max(game.state.turn, 1)))


def ahead(game: Game) -> Winner:
    return _on_course(game).winner


def adjudicate(game: Game) -> Outcome:
    """By the Pact's pace, but a win must be on the map: one early raid sets a winning pace."""
    turn, turns, gained = max(game.state.turn, 1), game.last_turn, gain(game)
    level, levels = _on_course(game), game.scenario.outline.levels
    if level.winner == "east" and (level := _level(game, Fraction(gained))).winner != "east":
        level = [each for each in levels if each.winner != "east"][-1]
    so_far = f"the Pact has gained {gained} points by Turn {turn} of {turns}"
    reason = f"{level.name} on adjudication: {so_far}."
    return Outcome(winner=level.winner, reason=reason, rule="21.2")


def tracks(game: Game) -> list[Track]:
    levels = {least: level for least, level in thresholds(game) if least is not None}
    marks = {least: level.name for least, level in levels.items()}
    goal = min((least for least, level in levels.items() if level.winner == "east"), default=None)
    gained = gain(game)
    high = max([*marks, gained, 1])
    return [
        Track(
            name="Pact points gained",
            value=gained,
            low=min(gained, 0),
            high=high + high // 5,
            thresholds=marks,
            side="east",
            winners={least: level.winner for least, level in levels.items()},
            pace=goal and math.ceil(Fraction(goal * game.state.turn, game.last_turn)),
        )
    ]

"""Section 4: how the game is won."""

from fulda.engine.core.board import Hex
from fulda.engine.core.view import Outcome, Track, Winner

from .. import supply
from .game import BrezhnevGame

_NATO_WINS = "NATO win"


def _soviet(game: BrezhnevGame, hexes: frozenset[Hex] | list[Hex]) -> list[Hex]:
    return [at for at in hexes if game.control(at) == "east"]


def city_hexes(game: BrezhnevGame) -> int:
    return len(game.cities("east"))


def ruhr_hexes(game: BrezhnevGame) -> int:
    return len(_soviet(game, game.board.with_feature("ruhr")))


def objectives_held(game: BrezhnevGame) -> int:
    return len(_soviet(game, game.scenario.objectives))


def bridgehead(game: BrezhnevGame) -> int:
    """4.6: the longest connected run of west-bank hexes that are held and in overland supply."""
    grid, fed = game.scenario.grid, supply.network(game, "east", game.scenario.sources["SU"])
    held = grid.area(_soviet(game, game.board.with_feature("rhine-west"))) & fed
    return max((len(grid.touching.flood(grid.area([at]), held)) for at in held), default=0)


def check(game: BrezhnevGame) -> Outcome | None:
    """4.2. Soviet conditions come first.

    Any one wins, and NATO wins by stopping them all: 4.1, 4.3. The last turn ends here: 5.4.
    """
    victory, last = game.scenario.outline.victory, game.state.turn >= game.scenario.outline.turns
    cities, goals = city_hexes(game), victory.objectives
    soviet_wins = [
        (victory.ruhr, ruhr_hexes(game), "Ruhr hexes", "4.4"),
        (victory.cities, cities, "city hexes", "4.5"),
        (victory.bridgehead, bridgehead(game), "supplied hexes in a row across the Rhine", "4.6"),
        (victory.last_turn_cities if last else None, cities, "city hexes", ""),
    ]
    if goals and (last or goals.when == "any turn"):
        soviet_wins.append((goals.needed, objectives_held(game), "of the objectives", ""))
    for needed, held, what, rule in soviet_wins:
        if needed is not None and held >= needed:
            return Outcome(winner="east", reason=f"The Soviets hold {held} {what}.", rule=rule)
    if victory.collapse is not None and cities < victory.collapse:
        reason = f"The Soviets are down to {cities} city hexes."
        return Outcome(winner="west", reason=reason, rule="4.5")
    if last:
        reason = f"NATO has held out to the end of Turn {game.state.turn}."
        return Outcome(winner="west", reason=reason, rule="4.2")
    return None


def _track(
    name: str, value: int, high: int, marks: dict[int, str], pace: int | None = None
) -> Track:
    winners: dict[int, Winner] = {at: "west" if marks[at] == _NATO_WINS else "east" for at in marks}
    return Track(
        name=name, value=value, high=high, thresholds=marks, side="east", winners=winners, pace=pace
    )


def tracks(game: BrezhnevGame) -> list[Track]:
    victory, scenario = game.scenario.outline.victory, game.scenario
    wins, found = "Soviet win", []
    at_the_end = f"Soviet Turn {scenario.outline.turns} win"
    _, pace, _ = _race(game)
    if goals := victory.objectives:
        marks = {goals.needed: wins if goals.when == "any turn" else at_the_end}
        held = objectives_held(game)
        found.append(_track("Soviet objectives", held, len(goals.places), marks, pace))
    totals = ((victory.last_turn_cities, at_the_end), (victory.cities, wins))
    marks = {total: meaning for total, meaning in totals if total is not None}
    if victory.collapse is not None:
        marks[victory.collapse - 1] = _NATO_WINS
    if marks:
        held, high = city_hexes(game), len(scenario.cities)
        found.append(_track("Soviet city hexes", held, high, marks, None if goals else pace))
    if victory.ruhr is not None:
        high = len(game.board.with_feature("ruhr"))
        found.append(_track("Soviet Ruhr hexes", ruhr_hexes(game), high, {victory.ruhr: wins}))
    if (needed := victory.bridgehead) is not None:
        value = bridgehead(game)
        found.append(_track("Rhine bridgehead", value, max(needed, value), {needed: wins}))
    for track in found[:1]:
        track.note = f"NATO wins by holding out through Turn {scenario.outline.turns}."
    return found


def _race(game: BrezhnevGame) -> tuple[int, int, str]:
    """For the Soviets' main condition: what they hold, what an even pace asks, and of what."""
    victory, scenario = game.scenario.outline.victory, game.scenario
    if goals := victory.objectives:
        hexes, needed, what = frozenset(scenario.objectives), goals.needed, "objectives"
    else:
        hexes, what = scenario.cities, "city hexes"
        needed = victory.last_turn_cities or victory.cities or len(hexes)
    start, held = sum(scenario.owner[at] == "east" for at in hexes), len(_soviet(game, hexes))
    return held, start - (start - needed) * max(game.state.turn, 1) // scenario.outline.turns, what


def adjudicate(game: BrezhnevGame) -> Outcome:
    """A condition already met wins; otherwise the Soviets must be on pace for their main one."""
    if outcome := check(game):
        return outcome
    (held, pace, what), turn = _race(game), max(game.state.turn, 1)
    reason = (
        f"Adjudicated on Turn {turn}: the Soviets hold {held} {what}, and needed {pace} by now."
    )
    return Outcome(winner="east" if held >= pace else "west", reason=reason)

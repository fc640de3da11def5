"""No Doomsday scenario falls to a raid on 3.14's conditions, even if the other side only passes.

The raider fights no combat, and gets the kindest dice: every landing and missile works.
"""

import pytest

from fulda.engine import registry
from fulda.engine.core import staff
from fulda.engine.core.selfplay import PLAYERS
from fulda.engine.core.sheets import sheet
from fulda.engine.core.sides import SIDES, enemy_of
from fulda.engine.doomsday.rules.command.phase import Command
from fulda.engine.doomsday.rules.logistics import assets, detachments
from fulda.engine.doomsday.rules.logistics.detachments import Infiltration, waiting
from fulda.engine.doomsday.rules.movement.routes import Pathfinder
from fulda.engine.doomsday.rules.politics import victory
from fulda.engine.doomsday.rules.strategy import Strategy
from fulda.engine.doomsday.scenario import MP

TWO_TURNS = 16 * MP
every_scenario = pytest.mark.parametrize(
    "name",
    [
        "berlin",
        "fulda",
        "bavaria",
        pytest.param("northag", marks=pytest.mark.long),
        pytest.param("campaign", marks=pytest.mark.long),
    ],
)


def start(name):
    scenario = registry.built_in(f"doomsday-{name}")
    game = scenario.title.new_game(scenario, "raid", preset="fast")
    game.loaded = lambda sides: 1
    return game


def tries(game, side, prizes):
    """Every cheap way at the prizes, the surest first."""
    enemy = game.stacks[enemy_of(side)]
    empty = [at for at in prizes if at not in enemy]
    if isinstance(game.question, Infiltration):
        yield from (f"land {h} at {at}" for at in empty for h in waiting(game, side, "spetsnaz"))
    elif isinstance(game.question, Strategy):
        yield from (f"missile {h}" for at in prizes for h in enemy.get(at, ()))
    elif isinstance(game.question, Command):
        for handle in waiting(game, side, "airmobile"):
            lift = assets.value(game, game.nation(handle), "transport")
            near = [at for at in empty if detachments.depth(game, side, at) < lift]
            yield from (f"land {handle} at {at}" for at in near)
        fresh = [h for h in game.troops(side) if not game.units[h].spent]
        for hq, units in game.question.hqs(game).items():
            team = list(runners(game, units, empty))
            yield from (f"activate {hq} with {' '.join(team[:n])} only" for n in (6, 4, 3) if team)
        yield from (f"activate {h} only" for h in runners(game, fresh, empty))
        yield from (f"displace {h} to {at}" for at in empty for h in game.hqs(side))
    elif game.leg:
        verb = game.question.verb
        for handle, goal in runners(game, game.question.idle(game), empty).items():
            routes = Pathfinder(game, handle, game.leg, "column").routes()
            away = game.scenario.field("convoy", frozenset([goal]))
            yield from (
                f"{verb} {handle} to {at} by road" for at in sorted(routes, key=away.get)[:3]
            )
        if game.leg.kind == "hq":
            yield f"refresh {game.activation.hq}"


def runners(game, handles, prizes):
    """A piece for each prize within two turns' drive, the nearest pairs first."""
    roads = {at: game.scenario.field("convoy", frozenset([at])) for at in prizes}
    found = {}
    for cost, handle, at in sorted(
        (roads[at][game.at(h)], h, at) for at in prizes for h in handles
    ):
        if cost <= TWO_TURNS and handle not in found and at not in found.values():
            found[handle] = at
    return found


def raid(game, side, prizes, turns, defence=lambda *_: ["done"]):
    """Play so many turns. Returns the raider's orders that were carried out."""
    tried, given = set(), []
    while game.waiting and game.state.turn <= turns:
        if game.waiting != side:
            staff.follow(game, game.waiting, defence(game, game.waiting, None))
            continue
        for line in tries(game, side, sorted(prizes(game))):
            if (game.state.turn, line) not in tried:
                tried.add((game.state.turn, line))
                if not sheet.give(game, side, sheet.read_sheet(line)).refused:
                    given.append(line)
                    break
        else:
            staff.follow(game, side, ["next" if game.question.minor(game) else "done"])
    return given


def sources_left(side):
    return lambda game: {at for at in victory.sources(game, side) if game.control(at) == side}


@every_scenario
@pytest.mark.parametrize("side", SIDES)
def test_two_turns_of_raids_do_not_take_every_supply_source(name, side):
    game, left = start(name), sources_left(enemy_of(side))
    assert raid(game, side, left, turns=2)
    assert left(game)
    assert not game.state.outcome or game.state.outcome.rule == "8.2.6"


@every_scenario
def test_a_turn_of_raids_leaves_nato_most_of_the_objectives(name):
    """So neither 21 points to 0 nor the higher total comes without a fight."""
    game = start(name)
    placed = len(game.state.objectives)
    assert raid(game, "east", lambda game: game.state.objectives, turns=1)
    assert not game.state.outcome
    assert 2 * len(game.state.objectives) > placed


@pytest.mark.long
@pytest.mark.parametrize("name", ["berlin", "fulda", "bavaria", "northag"])
@pytest.mark.parametrize("side", SIDES)
def test_the_staff_does_not_march_away_from_its_last_source(name, side):
    game, left = start(name), sources_left(enemy_of(side))
    assert raid(game, side, left, turns=3, defence=PLAYERS["easy"])
    assert left(game)

"""A player who never fights, and sends single units for whatever lies open."""

from contextlib import suppress

from fulda.engine import registry
from fulda.engine.core import staff
from fulda.engine.core.datafiles import DataFiles
from fulda.engine.core.errors import Illegal
from fulda.engine.third_world_war.rules import isolation
from fulda.engine.third_world_war.rules.diplomacy import deck
from fulda.engine.third_world_war.rules.movement import moves
from fulda.engine.third_world_war.rules.nations import invasions
from fulda.engine.third_world_war.rules.transport import by_air, by_sea, waters

TWW = registry.title_named("tww")


def lasting(name, turns):
    texts = TWW.files(name).texts
    outline = texts["scenario.toml"].replace("turns = 8", f"turns = {turns}")
    return registry.load(DataFiles(texts | {"scenario.toml": outline}))


def lucky(scenario, options=()):
    """Clear skies, no hits on transports, and the Norwegian Sea the Pact's."""
    game = TWW.new_game(scenario, "raid", options, "fast")
    game.state.chits = dict.fromkeys(game.state.chits, 0)
    game.state.reserve = ""
    game.loaded = lambda sides: sides if game.stage.phase == "norwegian-sea" else 1
    return game


def light(game, handle):
    traits = {"airborne", "amphibious", "amphibious-trained"}
    counter = game.counters[handle]
    faction = counter.nation in game.scenario.factions
    return faction or counter.gait.flies or not traits.isdisjoint(counter.traits)


def prizes(game):
    """The empty objectives that would score, dearest first."""
    world = game.scenario

    def scores(at):
        country = world.country[at]
        counted = country == "IR" or country not in game.state.invaded
        linked = not game.neutral(country) and at in isolation.locations(game, "east")
        port = at in world.ports and not waters.closed(game, "east", at)
        return at in world.region("oilfield") or (counted and (linked or port))

    empty = [at for at in world.objectives if game.control(at) != "east" and not game.stack(at)]
    return sorted(filter(scores, empty), key=lambda at: -world.objectives[at])


def spoils(game):
    """The empty objectives that score for the Pact, dearest first."""
    worth = game.scenario.objectives
    held = [at for at in worth if game.control(at) == "east" and not game.stack(at)]
    return sorted(held, key=lambda at: -worth[at])


def journey(game, handle, goals):
    reach = moves.reach(game, [handle])
    for at in goals:
        if at in reach:
            return moves.Move([handle], at)
    for at in goals if light(game, handle) else ():
        for order in (by_sea.Land([handle], at), by_air.Fly([handle], at, True)):
            with suppress(Illegal):
                order.check(game)
                return order
    return None


def raid(game, joins):
    """Small units first, as they fly cheapest. Each goes on while it finds something to take."""
    units = [h for h in game.question.able(game) if joins(game, h)]
    side = game.waiting
    goals = prizes(game) if side == "east" else spoils(game)
    for handle in sorted(units, key=lambda each: game.counters[each].stacking):
        while moves.can_move(game, handle) and (order := journey(game, handle, goals)):
            order.apply(game)
            game.settle()
            goals = [at for at in goals if at != order.goal and game.control(at) != side]


def play_out(game, joins=light, invading=False, cards=(), answers=None, raider="east"):
    """The other side passes but for `answers`. The Pact plays its `cards`, then discards."""
    answers = answers or {}
    while side := game.waiting:
        name, lines = game.question.name, ["done"]
        if name == "tww-card":
            choices = deck.choices(game, side)
            wanted = [(n, True) for n in (*cards, 11) if side == "east"]
            card, played = next((c for c in wanted if c in choices), None) or min(
                choices, key=lambda choice: (choice.played, choice.card)
            )
            lines = [f"{'card' if played else 'discard'} {card}"]
        elif name in answers:
            lines = [answers[name]]
        elif name == "tww-invasions" and invading:
            lines = [f"invade {' '.join(invasions.victims(game))}"]
        elif name == "tww-movement" and side == raider:
            raid(game, joins)
        staff.follow(game, side, lines)
    return game

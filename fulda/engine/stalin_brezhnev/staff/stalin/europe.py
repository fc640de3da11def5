"""The staff's decisions that only Pincher asks for: neutrals, rebuilding and the dikes."""

from fulda.engine.core.sides import Side, enemy_of
from fulda.engine.core.text import listed
from fulda.engine.core.title import Advice

from ...rules.movement import routes
from ...rules.movement.moves import Move, can_move
from ...rules.stalin import dikes, neutrals, rebuilding
from ...rules.stalin.books.book import Book, held
from ...rules.stalin.game import StalinGame
from ..battles import strength
from .forces import NOTHING

BORDERLAND = 4
"""Hexes from a neutral's cities within which a division counts toward invading it."""
OVERMATCH = 3.0
LAST_RESORT_TURNS = range(2, 6)
"""The turns left in which the Soviets invade a neutral for its points alone."""
FLOOD_WARNING = 8
"""Hexes from the polders at which an enemy could be in them next turn."""


def _worth_invading(game: StalinGame, book: Book, code: str) -> bool:
    """4.4 makes Yugoslavia a must. Switzerland is for points that are lacking, and within reach."""
    country = book.countries(code)
    if country & book.place("Belgrade", "Beograd"):
        return True
    turns_left = game.scenario.outline.turns + 1 - game.state.turn
    if turns_left not in LAST_RESORT_TURNS or book.score(game) >= book.needed(game):
        return False
    near = {n for at in country & book.cities for n in game.scenario.within(at, BORDERLAND)}
    ours = [handle for handle in game.forces("east") if game.at(handle) in near]
    theirs = [handle for handle in game.forces("west") if game.at(handle) in country]
    return strength(game, ours) >= OVERMATCH * strength(game, theirs)


def invasion(game: StalinGame, book: Book, code: str) -> Advice:
    """3.2: one unit steps over the border, and the rest of the phase is planned as war."""
    if code not in game.neutrals or not _worth_invading(game, book, code):
        return NOTHING
    country = book.countries(code)
    border = book.around(country) - country
    movers = [h for h in game.forces("east") if game.commands(h) and can_move(game, h)]
    for handle in sorted(movers, key=lambda h: (game.at(h) not in border, strength(game, [h]))):
        start, paces = game.at(handle), routes.paces(game, [handle])
        open_hexes = [at for at in sorted(country) if not game.closed([handle], at)]
        goal = min(open_hexes, key=lambda at: game.board.distance(start, at), default=None)
        if goal and (route := routes.choose(game, paces, [start, goal])):
            order, name = Move([handle], (goal,), [], ""), neutrals.country_name(game, code)
            if {game.country(at) for at in route.path} & game.neutrals == {code}:
                order.apply(game)
                return Advice(f"Invade {name}.", [f"{order}  # invade {name}"])
    return NOTHING


def rebuilds(game: StalinGame) -> Advice:
    """10.6: wherever the division gains more than the small unit had."""

    def gain(order: rebuilding.Rebuild) -> float:
        full = sum(game.counters[order.division].factors(False)[:2]) / 2
        return full - strength(game, [order.division, order.donor])

    orders = []
    while (order := max(rebuilding.pairs(game), key=gain, default=None)) and gain(order) >= 0:
        order.apply(game)
        orders.append(order)
    if not orders:
        return NOTHING
    return Advice(f"Rebuild {listed([o.division for o in orders])}.", list(map(str, orders)))


def flood(game: StalinGame, side: Side) -> Advice:
    """11.11: the side that holds the cities among the polders floods them as the enemy nears."""
    if dikes.cannot_flood(game, side) or game.commanded is not None:
        return NOTHING
    polders, distance = game.scenario.polders, game.board.distance
    book = game.book(min(polders))
    cities = book.around(polders) & book.cities
    near = any(
        distance(at, polder) <= FLOOD_WARNING
        for at in game.stacks[enemy_of(side)]
        if at in book.land
        for polder in polders
    )
    ours = held(game, side, cities)
    # The Soviets would only slow themselves while any of those cities is still to be taken.
    if not near or not ours or (side == "east" and ours != cities):
        return NOTHING
    return Advice("Blow the dikes.", [str(dikes.Flood(side))])

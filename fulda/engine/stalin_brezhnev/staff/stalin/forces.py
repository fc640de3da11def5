"""How the staff brings forces on: swaps, the call-up, reserves, drops, entries and sea moves."""

from collections.abc import Sequence
from math import ceil

from fulda.engine.core.board import Hex
from fulda.engine.core.sides import enemy_of
from fulda.engine.core.steps import Question
from fulda.engine.core.text import counted, listed
from fulda.engine.core.title import Advice
from fulda.engine.staff.wording import spot

from ...rules.stalin import sea
from ...rules.stalin.arrivals import paradrops, reserves
from ...rules.stalin.arrivals.second_formations import CallUp, Mobilize
from ...rules.stalin.books.book import Book
from ...rules.stalin.game import StalinGame
from ...rules.stalin.setup import SetUp, Swap
from ..battles import strength
from ..situation import Situation
from .doctrine import DECISIVE, POINT

NOTHING = Advice("", [])
MARCHING_PACE = 6
"""A division that moves this fast is worth its factors, and a faster one more."""
PARATROOPS_WANTED = 4
HOPELESS = 0.6
"""On course for less than this share of the points, the Soviets play for their other wins."""
DROP_SPREAD = 0.25
"""The share of the empty prizes near a drop zone that paratroops may walk to."""
RETAKEN = 0.8
"""The share of a drop's prize that is lost when the enemy can attack it in strength."""
WORTH_A_DROP = 6.0
DROP_TURNS = 0.6
"""The share of the turns in which the Soviets can expect to hold the air."""
CANAL_PARTY = 2
"""Sandown 4.8: the paratroops that are kept for a drop on the canal in the last turn."""
WORTH_A_VOYAGE = 1.0


def swaps(game: StalinGame, question: SetUp) -> Advice:
    """Sandown 3.4: trade wherever the better division is worth its victory point."""

    def worth(handle: str) -> float:
        fellows = [h for h in question.units if h != handle and game.has(h, "paradrop")]
        wanted = game.has(handle, "paradrop") and len(fellows) < PARATROOPS_WANTED
        pace = game.factors(handle).movement / MARCHING_PACE
        return strength(game, [handle]) * pace + (2 * POINT if wanted else 0)

    lines = []
    while game.commanded is None and (spare := question.spare(game)):
        order = Swap(min(question.units, key=worth), max(spare, key=worth))
        if worth(order.new) - worth(order.old) <= POINT:
            break
        order.apply(game)
        lines.append(str(order))
    plan = f"Make {counted(len(lines), 'swap')}, and keep" if lines else "Keep"
    return Advice(f"{plan} the set-up as it stands.", [*lines, "done"])


def call_up(game: StalinGame, question: CallUp) -> Advice:
    """Each costs a point: they come if points are spare or out of reach, or to meet invaders."""

    def wanted(book: Book) -> int:
        state, score, needed = game.state, book.score(game), book.needed(game)
        course = score * game.scenario.outline.turns / max(state.turn - 1, 1)
        if course < HOPELESS * needed and book.marked("oil"):
            return question.room(game, book)
        home = book.countries("SU")
        invaders = sum(game.at(handle) in book.around(home) for handle in game.forces("west"))
        return min(max(score - needed, invaders), question.room(game, book))

    orders = []
    for book in question.undecided(game):
        if book in question.undecided(game):
            orders.append(order := Mobilize(wanted(book), book.sheet))
            order.apply(game)
    total = sum(order.count for order in orders)
    plan = f"Call up {counted(total, 'second formation') if total else 'no second formations'}."
    return Advice(plan, list(map(str, orders)))


def _garrison(situation: Situation, at: Hex) -> float:
    """What a unit wins or saves by standing in a hex."""
    if at not in situation.prizes or situation.game.stack(at):
        return 0.0
    return situation.wanted(at) or situation.retaken * situation.prizes[at] * situation.risks[at]


def _remoteness(situation: Situation, at: Hex) -> float:
    """Movement points from the enemy and from the goal, averaged."""
    game, doctrine = situation.game, situation.doctrine
    enemy = frozenset(game.enemy_hexes(situation.side)).difference(doctrine.spared())
    goal = frozenset(situation.objective) or doctrine.main_goal()
    far = len(game.scenario.overland) ** 0.5
    return sum(doctrine.distances(each).get(at, far) for each in (enemy, goal)) / 2


def station(situation: Situation, handles: Sequence[str], at: Hex) -> float:
    """How good a hex is for units that are set down in it."""
    friends = situation.game.stack(at)
    crowding = situation.doctrine.exposure([*friends, *handles], at)
    crowding -= situation.doctrine.exposure(friends, at)
    return _garrison(situation, at) - crowding - situation.temper.pull * _remoteness(situation, at)


def march_in(situation: Situation, game: StalinGame) -> Advice:
    """10.3. Paratroops wait for a drop, unless a road into the Soviet Union needs them."""
    lines, entered = [], []
    for handle in [] if reserves.too_late(game) else filter(game.commands, game.reserves()):
        hexes = reserves.entries(game, [handle])
        if game.has(handle, "paradrop"):
            hexes = [at for at in hexes if _garrison(situation, at) >= DECISIVE / 2]
        if hexes:
            order = reserves.Enter(
                [handle], max(hexes, key=lambda at: station(situation, [handle], at))
            )
            order.apply(game)
            entered.append(handle)
            lines.append(f"{order}  # {spot(game, order.edge)}")
    return Advice(f"Bring on {listed(entered, limit=3)}.", lines) if lines else NOTHING


def drop(situation: Situation, game: StalinGame, question: Question, book: Book) -> Advice:
    """Drop on the map's best empty prize. The Soviets spread their divisions over the turns."""
    side, turns_left = situation.side, game.scenario.outline.turns + 1 - game.state.turn
    able = [h for h in paradrops.paratroops(game, question) if not game.units[h].hex]
    able = list(filter(game.commands, able))
    if side == "east" and turns_left > 1 and book.marked("canal-east"):
        able = able[:-CANAL_PARTY]
    if not able or game.sky_over(book).air_superiority != side:
        return NOTHING
    party = able[: ceil(len(able) / max(DROP_TURNS * turns_left, 1)) if side == "east" else 1]
    defence = sum(game.factors(handle).defence for handle in party)

    def value(at: Hex) -> float:
        near = [n for n in game.scenario.within(at, 2) if n != at and not game.stack(n)]
        spread = DROP_SPREAD * sum(map(situation.wanted, near)) if turns_left > 1 else 0.0
        threat = situation.threats.get(at, 0)
        return (_garrison(situation, at) + spread) * (1 - RETAKEN * threat / (threat + defence))

    zones = [
        at
        for at in situation.prizes
        if at in book.land
        and at not in game.neutral_hexes
        and at not in game.stacks[enemy_of(side)]
        and not paradrops.no_drop(game, question, party, at)
    ]
    least = WORTH_A_DROP * situation.temper.patience if turns_left > 1 else 0.0
    if not zones or value(zone := max(zones, key=value)) <= least:
        return NOTHING
    order = paradrops.Drop(party, (zone,))
    order.apply(game)
    where = spot(game, zone)
    return Advice(f"Drop paratroops {where}.", [f"{order}  # {where}"])


def voyage(situation: Situation, game: StalinGame, book: Book) -> Advice:
    """11.19: the sea move that gains most over a march, and leaves no port at risk."""
    options = []
    for port, handles in sea.convoys(game).items():
        if port not in book.land:
            continue
        party = [max(handles, key=lambda handle: strength(game, [handle]))]
        here = situation.temper.pull * (
            game.factors(party[0]).movement - _remoteness(situation, port)
        )
        if game.stack(port) == party and port in situation.prizes:
            here += situation.retaken * situation.prizes[port] * situation.risks[port]
        options += [
            (station(situation, party, at) - here, at, party) for at in sea.harbours(game, party)
        ]
    if not options or (best := max(options))[0] < WORTH_A_VOYAGE:
        return NOTHING
    order = sea.Sail(best[2], best[1])
    order.apply(game)
    where = spot(game, order.port)
    return Advice(f"Land {order.units[0]} {where}.", [f"{order}  # land {where}"])

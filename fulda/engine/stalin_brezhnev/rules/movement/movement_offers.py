"""Moves as choices for buttons and menus."""

from collections.abc import Sequence

from fulda.engine.core import overlays
from fulda.engine.core.board import Hex
from fulda.engine.core.sides import Side
from fulda.engine.core.steps import Offer, Offers
from fulda.engine.core.text import listed
from fulda.engine.core.view import Shading

from ...game import Game
from . import routes
from .moves import cannot_go_on

_TOWARD = "toward"
_FURTHER = "on:"


def destinations(
    game: Game, handles: Sequence[str], going_on: bool = False
) -> list[tuple[Hex, bool]]:
    """With whether each is sure. Cities to take come first, then contact, then named places."""
    side = game.side_of(handles[0])
    reach = routes.reach(game, handles, routes.paces(game, handles, going_on))
    contact, named = game.enemy_zones(side), game.board.settlement
    neutral = game.neutral_hexes

    def rank(at: Hex) -> tuple[bool, bool, bool, bool, int, Hex]:
        prize = game.is_city(at) and game.control(at) != side
        return at in neutral, not prize, at not in contact, at not in named, reach[at].cost, at

    return [
        (at, reach[at].sure) for at in sorted(reach, key=lambda a: (not reach[a].sure, rank(a)))
    ]


def of_stack(game: Game, stack: Sequence[str], picks: Sequence[str]) -> Offers:
    """`picks` are those after the stack's own: one of its units, `toward`, or both."""
    origin = game.at(stack[0])
    alone = next((pick for pick in picks if pick in stack), None)
    handles, who = [alone] if alone else list(stack), alone or origin
    if _TOWARD in picks:
        return _toward(game, handles, who)
    offers = [Offer("Toward a city…", pick=_TOWARD)]
    if origin in game.enemy_zones(game.side_of(stack[0])):
        offers.append(Offer("Withdraw from the enemy", f"withdraw {who}"))
    offers += _choices(game, handles, f"move {who}", destinations(game, handles))
    text = f"Move {listed(handles)} from {game.board.locate(origin)} to where?"
    return Offers(text, offers, origin, overlays.reach(game, handles))


def _halted(game: Game, side: Side) -> dict[str, list[str]]:
    """The parts of the stack last moved that have somewhere left to go, by their picks."""
    able = [h for h in game.forces(side) if game.commands(h) and not cannot_go_on(game, h)]
    parts = game.by_hex(able).items()
    return {f"{_FURTHER}{at}": part for at, part in parts if destinations(game, part, True)}


def further(game: Game, side: Side) -> list[Offer]:
    halted = _halted(game, side).items()
    return [Offer(f"Take {' '.join(part)} further…", pick=pick) for pick, part in halted]


def of_halted(game: Game, side: Side, picks: Sequence[str]) -> Offers | None:
    if not (part := _halted(game, side).get(picks[0])):
        return None
    handles = [pick for pick in picks[1:2] if pick in part] or part
    origin, hexes = game.at(part[0]), destinations(game, handles, going_on=True)
    offers = _choices(game, handles, f"continue {' '.join(handles)}", hexes)
    reach = Shading(label="Can go on to", tone="good", hexes=sorted(at for at, _ in hexes))
    return Offers(f"Take {listed(handles)} on to where?", offers, origin, [reach])


def _choices(
    game: Game, handles: Sequence[str], order: str, hexes: Sequence[tuple[Hex, bool]]
) -> list[Offer]:
    offers = [Offer(f"Only {handle}…", pick=handle) for handle in handles if len(handles) > 1]
    for at, sure in hexes:
        label = _label(game, handles[0], at)
        offers.append(Offer(label if sure else f"{label}, with luck", f"{order} to {at}"))
    return offers


def _label(game: Game, handle: str, at: Hex) -> str:
    side = game.side_of(handle)
    if at in game.neutral_hexes and game.control(at) != side:
        return f"Invade neutral {game.board.locate(at)}"
    if game.is_city(at) and game.control(at) != side:
        return f"Take {game.board.describe(at)}"
    around = [n for n in game.board.neighbours[at] if n in game.enemy_hexes(side)]
    facing = f", facing {listed([game.stack(n)[0] for n in around])}" if around else ""
    return f"{game.board.locate(at)}, {game.terrain(at).terrain}{facing}"


def _toward(game: Game, handles: Sequence[str], who: str) -> Offers:
    origin = game.at(handles[0])
    distances = game.scenario.distances(frozenset([origin]))
    centres = [p.hexes[0] for p in game.board.places if p.kind in ("capital", "city")]
    cities = sorted((at for at in centres if distances.get(at)), key=lambda at: distances[at])
    offers = [Offer(game.board.describe(at), f"advance {who} toward {at}") for at in cities]
    return Offers(f"Move {listed(list(handles))} toward which city?", offers, origin)

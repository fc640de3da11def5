"""The position as the renderer sees it."""

from collections.abc import Sequence

from fulda.engine.core.sides import Side
from fulda.engine.core.view import Face, Marker, View
from fulda.engine.wargame.referee.view import face_of, view_of

from ..game import Game
from ..rules import supply
from ..rules.victory import margin


def view(game: Game, viewer: Side | None, markers: Sequence[Marker]) -> View:
    """Every stack is open to both: Brezhnev 8.7; Stalin 7.5."""
    countries, homelands = game.board.info.countries, game.scenario.outline.homelands
    shown = (game.badges(handle) for handle in game.alive(game.scenario.counters))
    meanings = {badge: meaning for badges in shown for badge, meaning in badges.items()}
    return view_of(
        game,
        viewer,
        _face,
        badges={"OOS": "out of supply", **meanings},
        markers=markers,
        homelands={code: homelands.get(code, "west") for code in countries},
        tracks=game.tracks(),
        margin=margin(game),
    )


def _face(game: Game, handle: str) -> Face:
    unit, factors = game.units[handle], game.factors(handle)
    cut_off = [] if supply.supplied(game, handle) else ["OOS"]
    return face_of(
        game,
        handle,
        factors=game.shown(handle),
        attack=factors.attack,
        defence=factors.defence,
        reduced=unit.reduced,
        acted=bool(unit.march or unit.attacked),
        badges=[*cut_off, *game.badges(handle)],
    )


def air_markers(game: Game) -> list[Marker]:
    state, reach = game.state, game.air_range
    return [
        *(
            Marker(kind="air", hex=at, side=game.sky(at).air_superiority, radius=reach)
            for at in state.air_markers
        ),
        *(
            Marker(kind="supply", hex=at, side=game.sky(at).air_superiority)
            for at in state.airlifts
        ),
    ]

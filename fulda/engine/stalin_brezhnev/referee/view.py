"""The position as the renderer sees it."""

from collections.abc import Sequence

from fulda.engine.core.sides import Side
from fulda.engine.core.view import Face, Marker, View
from fulda.engine.core.viewing import view_of

from ..game import Game
from ..rules import supply
from ..rules.victory import margin


def view(game: Game, viewer: Side | None, markers: Sequence[Marker]) -> View:
    """Every stack is open to both: Brezhnev 8.7; Stalin 7.5."""
    state, scenario = game.state, game.scenario
    countries = game.board.info.countries
    return view_of(
        game,
        viewer,
        [_face(game, handle) for handle in game.alive(game.units)],
        markers=markers,
        homelands={code: scenario.outline.homelands.get(code, "west") for code in countries},
        captured=dict(state.captured),
        tracks=game.tracks(),
        margin=margin(game),
    )


def _face(game: Game, handle: str) -> Face:
    counter, unit, factors = game.counters[handle], game.units[handle], game.factors(handle)
    cut_off = [] if supply.supplied(game, handle) else ["OOS"]
    return Face(
        handle=handle,
        name=counter.name,
        side=counter.side,
        livery=counter.nation,
        symbol=counter.symbol,
        size=counter.size,
        factors=game.shown(handle),
        attack=factors.attack,
        defence=factors.defence,
        hex=game.at(handle),
        formation=counter.formation,
        reduced=unit.reduced,
        acted=bool(unit.march or unit.attacked),
        badges=cut_off + game.badges(handle),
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

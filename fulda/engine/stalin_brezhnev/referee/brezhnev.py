"""How Brezhnev's War is shown, and how its rule cases are staged."""

from collections.abc import Mapping
from types import MappingProxyType

from fulda.engine.core.view import Marker, Table

from ..rules.brezhnev.game import BrezhnevGame
from ..rules.brezhnev.sequence import phases_of_turn
from ..setup.brezhnev import BrezhnevScenario
from .staging import Staging
from .tables import combat_table, terrain_table
from .view import air_markers


class BrezhnevStaging(Staging[BrezhnevGame]):
    countries = MappingProxyType({"east": "EG", "west": "WG"})
    # On a grid with no cities, 4.5 would end the game at its first victory check.
    outline = MappingProxyType({"victory": {}})

    game_turn = staticmethod(phases_of_turn)


def holdings(game: BrezhnevGame) -> list[str]:
    waiting = ", and the Guards Airborne Army is ready" if game.pool("airborne") else ""
    notes = [f"Spetsnaz markers left: {game.state.spetsnaz}{waiting}."]
    if game.frankfurt_interim:
        notes.append(f"No US or Canadian supply through Turn {game.state.frankfurt_out_until}.")
    if side := game.state.air_superiority:
        notes.insert(0, f"{game.side_name(side)} air superiority.")
    return notes


def markers(game: BrezhnevGame) -> list[Marker]:
    goals = [
        Marker(kind="objective", hex=at, side=game.control(at)) for at in game.scenario.objectives
    ]
    return air_markers(game) + goals


def _terrain_notes(scenario: BrezhnevScenario) -> list[tuple[str, list[str]]]:
    return [
        ("pass", ["Pass", "1 MP along it, else as mountain", "As mountain"]),
        (
            "river",
            [
                "River",
                "+1 MP at a city, else +1 to 3 by die",
                "Attack halved, unless heliborne",
            ],
        ),
        ("sea", ["Sea", "Only flown over", "No attack across it"]),
    ]


def tables(scenario: BrezhnevScenario) -> Mapping[str, Table]:
    first = scenario.outline.loyalty.disband_from
    loyalty = Table(
        title="East German and Czechoslovak loyalty",
        columns=["Die", "Result"],
        rows=[[f"Below {first}", "Stays loyal"], [f"{first} or more", "Disbands"]],
        note="Rolled for each such unit in each battle. The book's modifiers are on its map, "
        "which we lack, so the built-in data has none.",
        tones={"Disbands": "bad"},
    )
    return {
        "combat": combat_table(scenario),
        "terrain": terrain_table(scenario, _terrain_notes(scenario)),
        "loyalty": loyalty,
    }

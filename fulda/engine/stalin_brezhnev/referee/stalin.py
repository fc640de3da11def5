"""How Pincher and Sandown are shown, and how their rule cases are staged."""

from collections import Counter
from collections.abc import Mapping, Sequence

from fulda.engine.core.board import Hex
from fulda.engine.core.sides import Side
from fulda.engine.core.text import listed
from fulda.engine.core.view import Marker, Table
from fulda.engine.wargame.referee.staging import check_hexes, check_state

from ..rules.stalin import neutrals
from ..rules.stalin.game import StalinGame
from ..rules.stalin.sequence import phases_of_turn
from ..rules.stalin.setup import SetUp
from ..setup.stalin import StalinScenario
from .staging import Staging
from .tables import combat_table, provenance, terrain_table
from .view import air_markers


class StalinStaging(Staging[StalinGame]):
    def __init__(self, book: str, points: int, east: str, west: str) -> None:
        self.countries = {"east": east, "west": west}
        self.outline = {"maps": {"main": {"book": book, "points": points}}}

    game_turn = staticmethod(phases_of_turn)

    def start(self, game: StalinGame, phase: str) -> None:
        state = game.state
        handles = [*state.reserve, *state.disrupted, *state.dealt, *state.dealt.values()]
        maps = [*state.skies, *state.decided, *state.mobilized]
        check_hexes(game, *state.blasts, *state.drop_zones)
        check_state(handles, game.counters, "a unit")
        check_state(maps, game.scenario.book_of, "a map")
        super().start(game, phase)


def terrain_name(game: StalinGame, at: Hex) -> str:
    printed = game.board.cells[at].terrain
    name = f"flooded {printed}" if game.state.flooded and at in game.scenario.polders else printed
    if at not in game.state.blasts:
        return name
    return "nuked city, now rough" if at in game.scenario.cities else f"{name}, nuked"


def holdings(game: StalinGame) -> list[str]:
    state, books = game.state, game.scenario.books
    notes = [
        f"{game.side_name(side)} air superiority" + (f" ({book.name})." if books[1:] else ".")
        for book in books
        if (side := game.sky_over(book).air_superiority)
    ]
    if names := [neutrals.country_name(game, code) for code in sorted(game.neutrals)]:
        notes.append(f"Still neutral: {listed(names)}.")
    if held := game.reserves():
        notes.append(f"Soviet reserve: {listed(held)}.")
    if state.navy:
        notes.append("Naval air has arrived.")
    if state.flooded:
        notes.append("The polders are flooded.")
    notes += [f"{game.side_name(s)} strikes this turn: {n}." for s, n in state.strikes.items()]
    return notes + [f"Play has stopped: {b.name}." for b in books if b.sheet in state.decided]


def displays(game: StalinGame, viewer: Side | None) -> Mapping[str, Table]:
    pools = {"reserve": game.reserves()}
    arrivals = dict.fromkeys(counter.arrival for counter in game.counters.values())
    pools |= {
        name: game.pool(name) for name in arrivals if name not in ("start", "airborne", "mix")
    }
    if isinstance(question := game.question, SetUp):
        pools["undrawn"] = question.spare(game)
    rows = [
        [
            name.removeprefix("pool ").capitalize().replace("Us", "US"),
            str(len(units)),
            _summary(game, units),
        ]
        for name, units in pools.items()
        if units
    ]
    return {"pools": Table(title="Off the map", columns=["Pool", "Units", "Factors"], rows=rows)}


def markers(game: StalinGame) -> list[Marker]:
    floods = sorted(game.scenario.polders) if game.state.flooded else []
    return [
        *(Marker(kind="flood", hex=at) for at in floods),
        *(Marker(kind="blast", hex=at) for at in game.state.blasts),
        *air_markers(game),
    ]


def _terrain_notes(scenario: StalinScenario) -> list[tuple[str, list[str]]]:
    return [
        ("rough", ["Nuked city", "As rough, +1 MP", "As rough"]),
        *(note for book in scenario.books for note in book.terrain_notes),
        ("sea", ["Sea", "Port to port only", "No attack across it"]),
    ]


def tables(scenario: StalinScenario) -> Mapping[str, Table]:
    return {
        "combat": combat_table(scenario),
        "terrain": terrain_table(scenario, _terrain_notes(scenario)),
        "atomic": _atomic_table(scenario),
    }


def _summary(game: StalinGame, handles: Sequence[str]) -> str:
    return ", ".join(
        f"{count} of {face}" for face, count in Counter(map(game.shown, handles)).items()
    )


def _atomic_table(scenario: StalinScenario) -> Table:
    rows = [
        [
            row.terrain.capitalize(),
            f"{row.modifier:+}",
            f"{max(2 + row.modifier, 0)} to {12 + row.modifier}",
        ]
        for row in scenario.atomic.values()
    ]
    return Table(
        title="Atomic strikes",
        columns=["Terrain", "Dice modifier", "Steps lost"],
        rows=rows,
        swatches=list(scenario.atomic),
        note="Two dice are rolled. Survivors are disrupted, and a city becomes rough. Each western "
        "strike in a turn costs half a die of prestige: rounded down, then up, then up +1, then "
        "up +2. "
        + "".join(f"{book.surcharges} " for book in scenario.books)
        + provenance([row.source for row in scenario.atomic.values()]),
    )

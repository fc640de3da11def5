"""From a case's board, units and state to a game."""

import json
import shlex
from functools import cache, lru_cache
from typing import Any

import tomli_w

from ..core.board import DIRECTIONS, Hex
from ..core.datafiles import DataFiles, csv_of, merged, parse_toml, validated
from ..core.dice import Dice
from ..core.errors import DataError, Refusal, quoted
from ..core.game import Game
from ..core.scenario import Colours, Scenario
from ..core.sheets import standing_orders
from ..core.sides import SIDES
from ..core.text import listed
from ..core.title import Title
from .file import Case, Grid

RADIUS = 7
DEFAULT_TURN = 4
"""Past the opening turns, which most titles give rules of their own."""
_COMPASS = ("N", "NE", "SE", "S", "SW", "NW")
_SIZES = ("III", "X", "XX", "XXX", "XXXX")
_OFF_MAP = ("off", "eliminated")

Row = dict[str, Any]


def _plain_grid(title: Title) -> dict[Hex, Row]:
    """`T` in the middle, `N`, `N2` and so on in six straight lines from it, the rest numbered."""
    names = {(0, 0): "T"} | {
        (dq * count, dr * count): f"{point}{count if count > 1 else ''}"
        for point, (dq, dr) in zip(_COMPASS, DIRECTIONS, strict=True)
        for count in range(1, RADIUS + 1)
    }
    edges = {-RADIUS: "edge-west", RADIUS: "edge-east"}
    rows = {}
    for q in range(-RADIUS, RADIUS + 1):
        for row in range(-RADIUS, RADIUS + 1):
            r = row - q // 2
            label = names.get((q, r), f"{q + RADIUS + 1:02}{row + RADIUS + 1:02}")
            rows[label] = {
                "hex": label,
                "sheet": "main",
                "q": q,
                "r": r,
                "terrain": "clear",
                "country": title.staging.countries["east" if q == RADIUS else "west"],
                "features": edges.get(q, ""),
            }
    return rows


@cache
def _under_the_grid(title: Title) -> DataFiles:
    """The first scenario's files, with the colours of every nation in the title."""
    first = title.files(title.scenario_ids[0])
    colours = parse_toml(first.text("sides.toml"), "sides.toml")
    for scenario_id in title.scenario_ids:
        if (file := title.data / scenario_id / "sides.toml").is_file():
            added = parse_toml(file.read_text("utf-8"), "sides.toml").get("liveries", {})
            colours["liveries"] = added | colours["liveries"]
    return DataFiles(first.texts | {"sides.toml": tomli_w.dumps(colours)})


def _grid_files(title: Title, grid: Grid, board_info: str) -> dict[str, str]:
    rows = _plain_grid(title)

    def row(label: str) -> Row:
        if label not in rows:
            raise DataError(f"board: {quoted(label)} is not a hex of the grid")
        return rows[label]

    for labels in grid.places.values():
        for label in labels:
            row(label)["terrain"] = "city"
    for column, changes in (("terrain", grid.terrain), ("country", grid.country)):
        for value, labels in changes.items():
            for label in labels:
                row(label)[column] = value
    for feature, labels in grid.features.items():
        for label in labels:
            row(label)["features"] += f" {feature}"
    sides = [
        {"hex": row(one)["hex"], "neighbour": row(other)["hex"], "kind": kind}
        for kind, pairs in grid.hexsides.items()
        for one, _, other in (pair.partition("-") for pair in pairs)
    ]
    places = [{"name": n, "kind": "city", "hexes": " ".join(at)} for n, at in grid.places.items()]
    info = parse_toml(board_info, "board.toml")
    info["sheets"] = {"main": {**next(iter(info["sheets"].values())), "name": "Grid"}}
    return {
        "board.toml": tomli_w.dumps(info),
        "hexes.csv": csv_of(rows.values()),
        "hexsides.csv": csv_of(sides),
        "places.csv": csv_of(places),
    }


def _words(handle: str, text: str) -> list[str]:
    try:
        return shlex.split(text)
    except ValueError:
        raise DataError(f"units.{handle}: a quotation mark is not closed") from None


def _unit_files(title: Title, case: Case, colours: Colours) -> dict[str, str]:
    rows = []
    for handle, text in case.units.items():
        words = _words(handle, text)
        if len(words) < 3 or words[0] not in colours.liveries:
            nations = listed(list(colours.liveries), "or", limit=40)
            raise DataError(f"units.{handle}: write a nation ({nations}), factors and a hex")
        nation, factors, at, *rest = words
        columns = dict(word.split("=", 1) for word in rest if "=" in word)
        size = next((word for word in rest if word in _SIZES), "XX")
        traits = [word for word in rest if "=" not in word and word not in (size, "reduced")]
        try:
            own = title.staging.counter(factors, None if at in _OFF_MAP else at, traits)
        except DataError as error:
            raise DataError(f"units.{handle}: {error}") from None
        side = colours.liveries[nation].side
        row = {"handle": handle, "name": handle, "side": side, "nation": nation, "size": size}
        rows.append(row | own | columns)
    groups = {row["formation"]: row["side"] for row in rows if "formation" in row}
    formations = [{"handle": name, "name": name, "side": side} for name, side in groups.items()]
    return {"units.csv": csv_of(rows), "formations.csv": csv_of(formations)}


@lru_cache(maxsize=1)
def _loaded(title: Title, files: DataFiles) -> Scenario:
    """A case's variants mostly share their board and units."""
    return title.load(files)


def scenario_of(title: Title, case: Case) -> Scenario:
    if case.scenario and case.scenario not in title.scenario_ids:
        raise DataError(f"scenario: choose {listed(list(title.scenario_ids), 'or')}")
    if case.scenario and case.board != Grid():
        raise DataError("board: a case on a scenario's map cannot change it")
    files = title.files(case.scenario) if case.scenario else _under_the_grid(title)
    texts, changes = dict(files.texts), case.outline
    if not case.scenario:
        texts.pop("sites.csv", None)
        texts |= _grid_files(title, case.board, files.text("board.toml"))
        texts |= _unit_files(title, case, files.toml("sides.toml", Colours))
        changes = {**title.staging.outline, **changes}
    texts |= case.files
    if changes:
        outline = parse_toml(texts["scenario.toml"], "scenario.toml")
        texts["scenario.toml"] = tomli_w.dumps(outline | changes)
    scenario = _loaded(title, DataFiles(texts))
    if unknown := set(changes) - set(type(scenario.outline).model_fields):
        raise DataError(f"unknown key `outline.{min(unknown)}`")
    return scenario


def _unit_states(case: Case, scenario: Scenario) -> dict[str, Row]:
    states = {}
    for handle, text in case.units.items():
        words = _words(handle, text)[0 if case.scenario else 2 :]
        if handle not in scenario.counters:
            raise DataError(f"units: the scenario has no unit {quoted(handle)}")
        if not words or (case.scenario and words[1:] not in ([], ["reduced"])):
            raise DataError(f"units.{handle}: write a hex, and `reduced` if it is")
        at = None if words[0] in _OFF_MAP else words[0]
        states[handle] = {"hex": at, "eliminated": words[0] == "eliminated"}
        if "reduced" in words:
            states[handle]["reduced"] = True
    return states


def _check_options(title: Title, case: Case, scenario: Scenario) -> None:
    """The grid is no one scenario, so a case may name the options of any."""
    if unknown := set(case.options) - scenario.outline.options.keys():
        outlines = (parse_toml(title.outline_text(each), each) for each in title.scenario_ids)
        if unknown := unknown.difference(*(each.get("options", ()) for each in outlines)):
            raise DataError(f"options: {title.name} has no option {quoted(min(unknown))}")


def set_up(title: Title, case: Case) -> Game:
    """The case's position. Its first steps are on the stack, and have not run."""
    scenario = scenario_of(title, case)
    _check_options(title, case, scenario)
    fields: Row = {"units": {handle: {} for handle in scenario.counters}, "options": case.options}
    fields["dice"] = Dice(secrets=[], counter=0).model_dump()
    # A state with its own steps is a whole position, as `from_game` writes it.
    if "steps" not in case.state and "outcome" not in case.state:
        game = title.game_type(scenario, title.state_type.model_validate(fields))
        title.begin(game)
        fields = json.loads(game.state.dump())
    if case.turn is not None or case.phase:
        fields["turn"] = DEFAULT_TURN if case.turn is None else case.turn
    fields = merged(merged(fields, {"units": _unit_states(case, scenario)}), case.state)
    state = validated(title.state_type, fields, "state")
    for handle, unit in state.units.items():
        if handle not in scenario.counters:
            raise DataError(f"state: the scenario has no unit {quoted(handle)}")
        if unit.hex and unit.hex not in scenario.board.cells:
            raise DataError(f"units.{handle}: {quoted(unit.hex)} is not on the map")
        if unknown := set(fields["units"][handle]) - set(type(unit).model_fields):
            raise DataError(f"unknown key `state.units.{handle}.{min(unknown)}`")
    game = title.game_type(scenario, state)
    if case.phase:
        state.steps.clear()
    title.staging.start(game, case.phase)
    _file_standing_orders(game, case)
    return game


def _file_standing_orders(game: Game, case: Case) -> None:
    for side in SIDES:
        try:
            standing_orders.amend(game, side, f"fast\n{case.standing.get(side, '')}")
        except Refusal as refusal:
            raise DataError(f"standing.{side}: {refusal}") from None
        game.state.standing[side].thaw()

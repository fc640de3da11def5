"""Listing scenarios, and playing them between computer players."""

import json
import time
from collections import Counter
from collections.abc import Collection
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from .failure import Failure

if TYPE_CHECKING:
    from fulda.engine.core.scenario import Scenario

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, for scripts.")]
ScenarioId = Annotated[str, typer.Argument(metavar="ID", help="See `fulda scenarios`.")]
Standing = Annotated[
    str, typer.Option(metavar="PRESET", help="Standing orders: fast, standard or live.")
]
_PLAYERS = "Each is easy, normal (or staff), hard, random or idle."
Choice = TypeVar("Choice", bound=str)
_SUMMARY = (
    "Seed {seed}: {winner} on Turn {turns}, after {battles} battles and {handoffs} hand-offs "
    "({seconds} s)."
)


def scenarios(as_json: AsJson = False) -> None:
    """List the built-in scenarios."""
    from fulda.engine import registry

    rows = []
    for name, outline in registry.outlines().items():
        # Not through the registry's cache, which would sweep memory for each that it let go.
        scenario = registry.TITLES[outline.title].load(registry.files_of(name))
        sizes = {"hexes": len(scenario.board.cells), "units": len(scenario.counters)}
        rows.append({"id": outline.id, "title": outline.title, "turns": outline.turns, **sizes})
        if not as_json:
            typer.echo("{id}: {turns} turns, {hexes} hexes, {units} units".format_map(rows[-1]))
            typer.echo(f"  {outline.summary}")
    if as_json:
        typer.echo(json.dumps(rows))


def selfplay(
    scenario_id: ScenarioId,
    games: Annotated[int, typer.Option(help="How many games to play.")] = 1,
    seed: Annotated[int, typer.Option(help="The first game's seed; the rest count on.")] = 1,
    players: Annotated[str, typer.Option(metavar="EAST,WEST", help=_PLAYERS)] = "staff,staff",
    standing: Standing = "standard",
    all_options: Annotated[
        bool, typer.Option("--all-options", help="Use every optional rule.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Play whole games between computer players, checking the rules' invariants."""
    from fulda.engine.core.selfplay import PLAYERS, Broken, play
    from fulda.engine.core.sides import SIDES
    from fulda.engine.core.standing import PRESETS

    if games < 1:
        raise Failure("--games must be at least 1.")
    names = _two(players, "east first, such as staff,random")
    seats = {side: PLAYERS[name] for side, name in zip(SIDES, names, strict=True)}
    preset = _one_of(standing, PRESETS, "preset")
    scenario = _scenario(scenario_id)
    options = list(scenario.outline.options) if all_options else []
    wins: Counter[str] = Counter()
    for number in range(seed, seed + games):
        began = time.perf_counter()
        try:
            played = play(scenario, number, seats, preset, options)
        except Broken as error:
            raise Failure(f"Seed {number} broke. {error}.") from None
        row = played._asdict() | {"seconds": round(time.perf_counter() - began, 2)}
        del row["game"]
        wins[played.winner] += 1
        if as_json:
            typer.echo(json.dumps(row))
            continue
        typer.echo(_SUMMARY.format(seed=number, **row))
        for series in played.game.state.history[:1]:
            typer.echo(f"  {series.name}, from set-up on: {' '.join(map(str, series.values))}")
    if not as_json:
        typer.echo(f"East {wins['east']}, west {wins['west']}, drawn {wins['draw']}.")


def match(
    scenario_id: ScenarioId,
    players: Annotated[str, typer.Option(metavar="FIRST,SECOND", help=_PLAYERS)] = "normal,easy",
    pairs: Annotated[int, typer.Option(help="How many seeds to play from both sides.")] = 10,
    seed: Annotated[int, typer.Option(help="The first pair's seed; the rest count on.")] = 1,
    standing: Standing = "standard",
    as_json: AsJson = False,
) -> None:
    """Play two levels against each other, and print the first one's score with its interval."""
    from fulda.engine.core.selfplay import PLAYERS, Broken
    from fulda.engine.core.standing import PRESETS

    from . import matches

    if pairs < 1:
        raise Failure("--pairs must be at least 1.")
    first, second = _two(players, "such as normal,easy")
    preset, scenario = _one_of(standing, PRESETS, "preset"), _scenario(scenario_id)
    seeds, played = range(seed, seed + pairs), list[matches.Bout]()
    try:
        for bout in matches.bouts(scenario, PLAYERS[first], PLAYERS[second], seeds, preset):
            played.append(bout)
            verb = {1.0: "wins", 0.0: "loses"}.get(bout.points, "draws")
            told = f"Seed {bout.seed}: {first} {verb} as the {bout.side} on Turn {bout.turns}."
            typer.echo(json.dumps(bout._asdict()) if as_json else told)
    except Broken as error:
        raise Failure(f"Seed {seeds[len(played) // 2]} broke. {error}.") from None
    score, slowest = matches.score([b.points for b in played]), max(b.slowest for b in played)
    told = (
        f"{first} scores {score.points:g} of {score.games} against {second}: {score.share:.0%} "
        f"(95% interval {score.low:.0%} to {score.high:.0%}). Its slowest phase took {slowest} s."
    )
    typer.echo(json.dumps(score._asdict() | {"slowest": slowest}) if as_json else told)


def _two(players: str, example: str) -> list[str]:
    from fulda.engine.core.selfplay import PLAYERS

    if len(names := players.split(",")) != 2:
        raise Failure(f"--players takes two players, {example}.")
    return [_one_of(name, PLAYERS, "player") for name in names]


def _one_of(typed: str, known: Collection[Choice], what: str) -> Choice:
    from fulda.engine.core.errors import quoted
    from fulda.engine.core.text import listed

    for name in known:
        if name == typed.strip().casefold():
            return name
    raise Failure(f"No {what} is called {quoted(typed)}. Choose {listed([*known], 'or')}.")


def _scenario(name: str) -> "Scenario":
    from fulda.engine import registry
    from fulda.engine.core.errors import DataError

    try:
        return registry.built_in(name)
    except DataError as error:
        raise Failure(str(error)) from None

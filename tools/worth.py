"""Fits what the staff thinks a position is worth to the results of self-play.

    python -m tools.worth play brezhnev-blitz --games 60 --seed 100 >> games.jsonl
    python -m tools.worth fit games.jsonl

`fit` rewrites `staff/worth.json` of each rule system whose games are in the files.
"""

import json
import random
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import typer
from scipy.optimize import minimize
from scipy.special import expit

from fulda.engine import registry
from fulda.engine.core import selfplay, staff
from fulda.engine.core.game import Game
from fulda.engine.core.sides import SIDES, Side
from fulda.engine.core.standing import Preset
from fulda.engine.staff.strategy import Fitted, Strategy

app = typer.Typer(help=__doc__, add_completion=False)

STRAYING = 0.3
"""How often a side takes an approach at random, so that the games show what each leads to."""
PRIOR_GAMES = 3.0
"""How firmly a weight is held to its prior, which it takes this many games to move by itself.
So a small one stays small: the search would exploit a feature that only goes along with winning."""
FOLDS = 5
LEAST_GAMES = 20
LEAST_SKILL = 0.1
"""A forecast is kept if its held-out Brier score beats by this share both the side's plain record
and even odds."""
_OWN = ("bias", "elapsed")


class Record(NamedTuple):
    scenario: str
    seed: int
    result: float
    positions: list[dict[str, float]]


def strategy_of(scenario: str) -> Strategy[Any, Any]:
    return registry.built_in(scenario).title.strategy


def recorded(
    scenario: str, seed: int, straying: float, searching: bool = False, standing: Preset = "fast"
) -> Record:
    """One game, with the position each time that the initiative changes."""
    strategy, seen = strategy_of(scenario), {}

    def player(game: Game, side: Side, chance: random.Random) -> list[str]:
        if game.state.turn and (spell := strategy.spell(game)) not in seen:
            seen[spell] = strategy.inputs(game.seen_by(None))
        if searching:
            return selfplay.PLAYERS["normal"](game, side, chance)
        sandbox = game.sandbox(side)
        approaches = strategy.approaches(sandbox, sandbox.question)
        approach = chance.choice(approaches) if chance.random() < straying else approaches[0]
        return staff.adopt(game, side, strategy.answer(sandbox, (), approach))

    played = selfplay.play(
        registry.built_in(scenario), seed, dict.fromkeys(SIDES, player), standing
    )
    return Record(scenario, seed, strategy.chance(played.game), list(seen.values()))


@app.command()
def play(
    scenario: str,
    games: int = 40,
    seed: int = 1,
    straying: float = STRAYING,
    searching: bool = False,
    standing: Preset = "fast",
) -> None:
    """Print a line for each game: in single passes or, with --searching, at `normal`."""
    for number in range(seed, seed + games):
        typer.echo(json.dumps(recorded(scenario, number, straying, searching, standing)._asdict()))


def regression(
    records: Sequence[Record], prior: Mapping[str, float], loose: Sequence[str]
) -> dict[str, float]:
    """Logistic, with each game counting once. Weights keep their prior's sign, but for `loose`."""
    names = [*prior, *loose]
    rows = [(r, position) for r in records for position in r.positions]
    inputs = np.array([[position.get(name, 0.0) for name in names] for _, position in rows])
    results = np.array([record.result for record, _ in rows])
    counts = np.array([1 / len(record.positions) for record, _ in rows])
    start = np.array([prior.get(name, 0.0) for name in names])
    firmness = np.array(
        [PRIOR_GAMES / (w**2 or 0.25) for w in prior.values()] + [0.02] * len(loose)
    )

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds, away = inputs @ weights, weights - start
        value = counts @ (np.logaddexp(0, odds) - results * odds) + firmness @ away**2 / 2
        return value, inputs.T @ (counts * (expit(odds) - results)) + firmness * away

    signs = [(0, None) if w > 0 else (None, 0) if w < 0 else (None, None) for w in start]
    found = minimize(loss, start, jac=True, bounds=signs).x
    return {name: round(float(weight), 3) for name, weight in zip(names, found, strict=True)}


def shared(records: Sequence[Record], prior: Mapping[str, float]) -> dict[str, float]:
    """One set for the system. Each scenario has a bias and a trend of its own meanwhile."""
    apart = [
        r._replace(positions=[p | {f"{r.scenario} {n}": p[n] for n in _OWN} for p in r.positions])
        for r in records
    ]
    loose = sorted({f"{r.scenario} {name}" for r in records for name in _OWN})
    return {name: w for name, w in regression(apart, prior, loose).items() if name in prior}


def held_out(records: Sequence[Record], scenario: str, prior: Mapping[str, float]) -> np.ndarray:
    """A row for each position, from fits that never saw its game: forecast, record, result."""
    rows = []
    for fold in range(FOLDS):
        known = [r for r in records if r.seed % FOLDS != fold]
        own = [r for r in known if r.scenario == scenario]
        weights = regression(own, shared(known, prior), _OWN)
        record = np.mean([r.result for r in own])
        rows += [
            (expit(sum(weights.get(n, 0.0) * v for n, v in position.items())), record, r.result)
            for r in records
            if r.scenario == scenario and r.seed % FOLDS == fold
            for position in r.positions
        ]
    return np.array(rows)


def borne_out(records: Sequence[Record], scenario: str, prior: Mapping[str, float]) -> bool:
    results = [r.result for r in records if r.scenario == scenario]
    typer.echo(f"{scenario}: {len(results)} games, of which the east won {np.mean(results):.0%}")
    if len(results) < LEAST_GAMES:
        return False
    forecast, record, result = held_out(records, scenario, prior).T
    ours, *others = (np.mean((said - result) ** 2) for said in (forecast, record, 0.5))
    plain = min(others)
    bands = [np.minimum(forecast * 5, 4).astype(int) == n for n in range(5)]
    calibration = [f"{forecast[b].mean():.0%}: {result[b].mean():.0%}" for b in bands if b.any()]
    typer.echo(f"  Brier {ours:.3f} against {plain:.3f}; said and won {', '.join(calibration)}")
    return bool(ours < plain * (1 - LEAST_SKILL))


@app.command()
def fit(files: list[Path]) -> None:
    """Fit the weights, check the forecasts on held-out games, and write both."""
    by_file = defaultdict(list)
    for line in (line for file in files for line in file.read_text("utf-8").splitlines()):
        record = Record(**json.loads(line))
        by_file[str(strategy_of(record.scenario).fit)].append(record)
    for file, records in by_file.items():
        prior = strategy_of(records[0].scenario).prior
        weights = shared(records, prior)
        forecasts = {
            scenario: regression([r for r in records if r.scenario == scenario], weights, _OWN)
            for scenario in sorted({record.scenario for record in records})
            if borne_out(records, scenario, prior)
        }
        typer.echo(weights)
        fitted = Fitted(weights=weights, forecasts=forecasts)
        Path(file).write_text(fitted.model_dump_json(indent=1) + "\n", "utf-8")


if __name__ == "__main__":
    app()

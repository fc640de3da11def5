"""`python -m benchmarks`."""

import asyncio
import json
import sys
from typing import Annotated

import typer

from fulda.cli.failure import Failure
from fulda.cli.selfplay import AsJson
from fulda.engine import registry
from fulda.play import memory

from .figure import CannotMeasure, Figure
from .programme import programme
from .walk.parts import SEED


def bench(
    scenarios: Annotated[
        list[str] | None, typer.Argument(help="Only these; all if left out.")
    ] = None,
    only: Annotated[
        str, typer.Option(help="Only these parts, split by commas, such as picture,sheets.")
    ] = "",
    as_json: AsJson = False,
    seed: Annotated[
        int, typer.Option(help="Of the games that `commands` and `tenfold` are asked in.")
    ] = SEED,
) -> None:
    """Measure the published speeds. It starts a Redis of its own, and touches no other."""
    if unknown := set(scenarios or ()) - set(registry.outlines()):
        raise Failure(f"No scenario is called {min(unknown)}. `fulda scenarios` lists them.")
    parts = programme(scenarios or list(registry.outlines()), seed)
    wanted = only.casefold().replace(",", " ").split() or list(parts)
    if unknown := set(wanted) - set(parts):
        raise Failure(f"No part is called {min(unknown)}. Choose from {', '.join(parts)}.")
    steps = [(name, measure) for name in parts if name in wanted for measure in parts[name]]
    figures: list[Figure] = []
    try:
        with typer.progressbar(
            steps,
            label="Measuring",
            show_eta=False,
            item_show_func=lambda step: step[0] if step else None,
            file=sys.stderr,
        ) as progress:
            for _, measure in progress:
                figures += asyncio.run(measure())
    except CannotMeasure as error:
        raise Failure(str(error)) from None
    finally:
        lines = [json.dumps([f.as_json() for f in figures])] if as_json else map(str, figures)
        for line in lines:
            typer.echo(line)


if __name__ == "__main__":
    memory.tune()
    try:
        typer.run(bench)
    except Failure as failure:
        sys.exit(f"benchmarks: {failure}")

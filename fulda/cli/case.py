"""`fulda case`."""

from pathlib import Path
from typing import Annotated

import typer

from .failure import Failure

_UNCHECKED = "Nothing was checked: the case has no `expect`, `refused` or `skipped`."


def case(
    files: Annotated[list[Path], typer.Argument(help="TOML files; see docs/cases.md.")],
) -> None:
    """Run rule cases, print what happens, and fail if it is not what they expect."""
    problems = [problem for path in files for problem in _run(path)]
    if problems:
        more = f" (and {len(problems) - 1} more)" if len(problems) > 1 else ""
        raise Failure(problems[0] + more)


def _run(path: Path) -> list[str]:
    from fulda.engine import cases, registry
    from fulda.engine.cases.file import MAX_CASE_BYTES
    from fulda.engine.core.errors import DataError

    try:
        with path.open("rb") as file:
            variants = cases.read(file.read(MAX_CASE_BYTES + 1))
    except OSError as error:
        return _failed(str(path), [error.strerror or "it cannot be read"])
    except DataError as error:
        return _failed(str(path), [str(error)])
    problems = []
    for letter, variant in variants.items():
        name = f"{path} ({letter})" if letter else str(path)
        typer.echo(f"{name}: {variant.about}" if variant.about else name)
        try:
            report = cases.run(registry.title_named(variant.title), variant)
        except DataError as error:
            report = cases.Report(mismatches=[str(error)])
        for line in report.told:
            typer.echo(f"  {line}")
        problems += _failed(name, report.mismatches)
        if not report.mismatches:
            typer.echo("  As expected." if variant.expects else f"  {_UNCHECKED}")
        typer.echo()
    return problems


def _failed(name: str, causes: list[str]) -> list[str]:
    problems = [f"{name}: {cause}" for cause in causes]
    for problem in problems:
        typer.echo(f"FAILED {problem}")
    return problems

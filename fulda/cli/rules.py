"""`fulda rules`."""

import json
from typing import Annotated

import typer

from .failure import Failure


def rules(
    title: Annotated[str, typer.Argument(help="A title, such as brezhnev.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print a JSON list.")] = False,
) -> None:
    """List a title's numbered rules, and what the referee does about each."""
    from fulda.engine import registry
    from fulda.engine.core.errors import DataError

    try:
        register = registry.title_named(title).register
    except DataError as error:
        raise Failure(str(error)) from None
    if as_json:
        rows = [rule.model_dump(include={"rule", "summary", "status"}) for rule in register.rules]
        typer.echo(json.dumps(rows))
        return
    for rule in register.rules:
        typer.echo(f"{rule.rule:<7}{rule.status:<11}{rule.summary}")
        if rule.ruling:
            typer.echo(f"{'':<18}Ruling: {rule.ruling}")

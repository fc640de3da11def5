"""`fulda pack`."""

from pathlib import Path
from typing import Annotated

import typer

from .failure import Failure

app = typer.Typer(help="Export a scenario's data, or check an edited copy.", no_args_is_help=True)


@app.command()
def export(
    scenario_id: Annotated[str, typer.Argument(metavar="ID", help="See `fulda scenarios`.")],
    path: Annotated[Path, typer.Argument(metavar="DIR", help="Or an .xlsx or .zip file.")],
    force: Annotated[bool, typer.Option("--force", help="Overwrite files that differ.")] = False,
) -> None:
    """Write a scenario's data as CSV files."""
    from fulda.engine import registry
    from fulda.engine.core.errors import DataError
    from fulda.packs.export import as_files, as_workbook, as_zip
    from fulda.packs.schema.layout import layout_of

    try:
        layout = layout_of(registry.scenario_named(scenario_id))
    except DataError as error:
        raise Failure(str(error)) from None
    if packer := {".xlsx": as_workbook, ".zip": as_zip}.get(path.suffix.casefold()):
        files = {path: packer(layout)}
    else:
        files = {path / name: data for name, data in as_files(layout).items()}
    for file, data in files.items():
        if not force and file.exists() and file.read_bytes() != data:
            raise Failure(f"{file} exists and may hold your edits. Add --force to overwrite it.")
    for file, data in files.items():
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(data)
        typer.echo(file)


@app.command()
def check(
    path: Annotated[Path, typer.Argument(metavar="DIR", help="Or a CSV, .xlsx or .zip file.")],
    scenario: Annotated[str, typer.Option(help="For a pack that does not name its own.")] = "",
    pictures: Annotated[Path | None, typer.Option(help="A folder to draw the changes in.")] = None,
) -> None:
    """Check an edited pack, and print how it differs from the built-in data."""
    from fulda import render
    from fulda.engine.core.errors import DataError
    from fulda.engine.core.text import counted
    from fulda.packs import check, differences
    from fulda.packs.faults import PackError
    from fulda.packs.pictures import pictures_of
    from fulda.packs.spreadsheets import unpacking

    try:
        checked = check.check(unpacking.from_path(path), scenario)
    except PackError as error:
        if len(error.lines) == 1:
            raise Failure(error.lines[0]) from None
        typer.echo(error)
        count = counted(len(error.faults), "error")
        raise Failure(f"{count}; the first is in {error.lines[0]}") from None
    except DataError as error:
        raise Failure(str(error)) from None
    typer.echo(f"{checked.layout.id}: {differences.summary(checked.differences)}.")
    for line in (*checked.differences, *(f"Note: {note}" for note in checked.notes)):
        typer.echo(line)
    if pictures:
        pictures.mkdir(parents=True, exist_ok=True)
        specs = pictures_of(checked.layout, checked.scenario, checked.differences)
        drawn = [p for spec in specs for p in render.draw(spec, lambda _: checked.scenario.board)]
        for number, picture in enumerate(drawn, 1):
            (file := pictures / f"{number}-{picture.filename}").write_bytes(picture.data)
            typer.echo(file)

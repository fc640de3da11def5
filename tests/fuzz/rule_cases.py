"""The rule cases, which have a position for nearly every order of every title."""

from functools import cache
from pathlib import Path

from fulda.engine import cases

_CASES = Path(__file__).parents[1] / "cases"
FOLDERS = sorted(folder.name for folder in _CASES.iterdir() if folder.is_dir())


@cache
def files(folder):
    return sorted((_CASES / folder).glob("*.toml"))


@cache
def on_the_grid(path):
    """A file's variants, less those on a scenario's map, which are slow to set up."""
    return [case for case in cases.read(path.read_bytes()).values() if not case.scenario]

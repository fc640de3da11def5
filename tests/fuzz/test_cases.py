"""The rule cases' own files, each with a mistake in it."""

import pytest
import tomli_w

from fulda.engine import cases, registry
from fulda.engine.core.errors import DataError

from .mangling import altered, damaged
from .rule_cases import FOLDERS, files, on_the_grid

POSITION = ("title", "units", "board", "state", "outline", "files", "phase", "turn", "options")
WORDS = ["T", "N", "S2", "east", "west", "off", "eliminated", "reduced", "1-1-1", "0-0-0", "x=1"]


def one_variant(chance, folder):
    """With the variant's changes made, so that no mistake is overridden."""
    while not (plain := on_the_grid(chance.choice(files(folder)))):
        pass
    return chance.choice(plain).model_dump(mode="json", exclude_defaults=True)


def complaint(file):
    """Empty if it runs, whether or not as it expects."""
    try:
        for case in cases.read(file).values():
            cases.run(registry.title_named(case.title), case)
    except DataError as error:
        assert str(error)
        return str(error)
    return ""


@pytest.mark.parametrize("folder", FOLDERS)
def test_a_case_with_a_wrong_value_runs_or_says_why(folder, chances):
    for chance in chances(4):
        sound = one_variant(chance, folder)
        for wrong in (altered(chance, sound, WORDS) for _ in range(6)):
            said = complaint(tomli_w.dumps(wrong).encode())
            # Only a position can be beyond the rules. Anything else is told what is wrong with it.
            moved = any(wrong.get(key) != sound.get(key) for key in POSITION)
            assert moved or "cannot play" not in said


def test_a_damaged_file_runs_or_says_why(chances):
    said = [
        complaint(damaged(chance, tomli_w.dumps(one_variant(chance, "brezhnev")).encode()))
        for chance in chances(20)
    ]
    assert any("not valid TOML" in each for each in said)

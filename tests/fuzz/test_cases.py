"""The rule cases' own files, each with a mistake in it."""

import pytest
import tomli_w
from hypothesis import assume, given
from hypothesis import strategies as st

from fulda.engine import cases, registry
from fulda.engine.core.errors import DataError

from .mangling import altered, damaged, fuzzed
from .rule_cases import FOLDERS, files, on_the_grid

WORDS = ["T", "N", "S2", "east", "west", "off", "eliminated", "reduced", "1-1-1", "0-0-0", "x=1"]


def one_variant(data, folder):
    """With the variant's changes made, so that no mistake is overridden."""
    plain = on_the_grid(data.draw(st.sampled_from(files(folder))))
    assume(plain)
    return data.draw(st.sampled_from(plain)).model_dump(mode="json", exclude_defaults=True)


def runs_or_says_why(file):
    try:
        for case in cases.read(file).values():
            report = cases.run(registry.title_named(case.title), case)
            assert all(isinstance(line, str) and line for line in report.told + report.mismatches)
    except DataError as error:
        assert str(error)


@pytest.mark.parametrize("folder", FOLDERS)
@fuzzed(8)
@given(st.data())
def test_a_case_with_a_wrong_value_runs_or_says_why(folder, data):
    runs_or_says_why(tomli_w.dumps(data.draw(altered(one_variant(data, folder), WORDS))).encode())


@fuzzed(20)
@given(st.data())
def test_a_damaged_file_runs_or_says_why(data):
    file = tomli_w.dumps(one_variant(data, "brezhnev")).encode()
    runs_or_says_why(data.draw(damaged(file)))

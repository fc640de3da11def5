"""`--share COMMIT` keeps one share of the tests, so that over many commits all are run."""

import pytest

SHARES = 40


def share_of(tests, commit):
    """They are dealt in turn, since neighbours, such as one test's scenarios, cost about alike."""
    return tests[int(commit, 16) % SHARES :: SHARES]


def pytest_addoption(parser):
    parser.addoption("--share", metavar="COMMIT", help="run the share that this hash draws")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    if commit := config.getoption("--share"):
        kept = share_of(items, commit)
        config.hook.pytest_deselected(items=[item for item in items if item not in kept])
        items[:] = kept

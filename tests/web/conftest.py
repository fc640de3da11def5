"""A module that uses the browser sets `pytestmark = pytest.mark.asyncio(loop_scope="module")`."""

import pytest
import pytest_asyncio

from benchmarks.chromium import SCREENS, find_chromium, launched
from tests.bot.conftest import parties, party  # noqa: F401
from tests.web import harness
from tests.web import host as hosting
from tests.web.browser import Tab


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def browser():
    if not find_chromium():
        pytest.skip("chromium is missing; run tests/fetch-servers.sh")
    async with launched() as browser:
        yield browser


@pytest.fixture(params=SCREENS)
def screen(request):
    return request.param


@pytest_asyncio.fixture(loop_scope="module")
async def open_tab(browser):
    """Each has its own cookies. An error in its console, as from the policy, fails the test."""
    tabs = []

    async def open_tab(screen, **options):
        tabs.append(await Tab.open(browser, screen, **options))
        return tabs[-1]

    yield open_tab
    errors = [error for tab in tabs for error in tab.errors]
    for tab in tabs:
        await tab.page.context.close()
    assert not errors


@pytest.fixture(scope="session")
def site():
    with harness.serving() as address:
        yield address


@pytest.fixture
def open_map(open_tab, site):
    async def open_map(screen, scenario="fulda-gap", sheets=0, **options):
        tab = await open_tab(screen, **options)
        await tab.visit(f"{site}/?scenario={scenario}&sheets={sheets}")
        return tab

    return open_map


@pytest_asyncio.fixture(loop_scope="module")
async def host(tmp_path):
    """The real server on loopback, at a terminal table. See `tests.web.host.Host`."""
    async with hosting.hosted(tmp_path) as host:
        yield host

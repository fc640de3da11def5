import pytest

from benchmarks.server import RedisServer, find_binary
from fulda.bot.runtime.settings import Settings
from fulda.play.staff import Staff
from fulda.store.redis import RedisStore
from fulda.store.sqlite import SqliteStore
from tests.standins import easy_staff, loopback, thrift

pytest_plugins = ["tests.standins.fixtures", "tests.shares"]

loopback.install()
easy_staff.install()
thrift.install()


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail if any test is skipped")
    parser.addoption("--fuzz", type=int, default=1, metavar="TIMES", help="fuzz so much further")


def pytest_itemcollected(item):
    if "browser" in item.fixturenames or item.path.parent.name == "whole":
        item.add_marker("whole")


def pytest_collection_finish():
    thrift.keep_what_is_loaded()


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if session.config.getoption("--no-skips") and reporter and reporter.stats.get("skipped"):
        reporter.write_line("\nFailing, because tests were skipped.", red=True)
        session.exitstatus = session.exitstatus or pytest.ExitCode.TESTS_FAILED


@pytest.fixture
def true_levels(monkeypatch):
    """For a test in which the staff's strength is the point."""
    monkeypatch.setattr(Staff, "courses", easy_staff.at_any_level)


def _need_redis(least=()):
    if not find_binary(least):
        pytest.skip("redis-server is missing or too old; run tests/fetch-servers.sh")


@pytest.fixture(scope="session")
def _shared_redis():
    _need_redis()
    server = RedisServer()
    yield server
    server.close()


@pytest.fixture
def redis_url(_shared_redis):
    """An empty Redis."""
    _shared_redis.client.flushall()
    return _shared_redis.url


@pytest.fixture
def start_redis():
    """Starts a Redis for this test alone, with extra `redis-server` options."""
    servers = []

    def start(*options, least=()):
        _need_redis(least)
        servers.append(RedisServer(*options, least=least))
        return servers[-1]

    yield start
    for server in servers:
        server.close()


@pytest.fixture
def redis_server(start_redis):
    """A Redis that this test may `kill`, `start` and `restart`."""
    return start_redis()


@pytest.fixture(params=["sqlite", "redis"])
def connect(request, tmp_path):
    """Opens another connection to one store, as a second process would."""
    url = request.getfixturevalue("redis_url") if request.param == "redis" else None
    stores = []

    def connect():
        stores.append(RedisStore(url) if url else SqliteStore(tmp_path / "store.sqlite3"))
        return stores[-1]

    yield connect
    for store in stores:
        store.close()


@pytest.fixture
def store(connect):
    return connect()


@pytest.fixture(autouse=True, scope="session")
def _no_real_settings():
    """A developer's own tokens and Redis must never reach a test."""
    with pytest.MonkeyPatch.context() as patch:
        for field in Settings.model_fields.values():
            patch.delenv(field.alias, raising=False)
        yield

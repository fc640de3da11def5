"""The serving process: the platforms, the worker and the port, started and drained."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Iterable, Mapping
from contextlib import closing, suppress
from functools import partial
from typing import TYPE_CHECKING, Protocol

from aiohttp import web

from fulda.play.games import silence
from fulda.play.refusals import TryLater
from fulda.store.base import Lease, Store, Unavailable
from fulda.store.documents import NewerFormat, Unreadable
from fulda.store.transaction import Transaction

from ..chat.messages import Address, Dispatcher, Drawn, Message, Platform, Undeliverable
from . import logs, metrics
from .adapters import Adapter, Maker, makers
from .health import monitoring_app
from .settings import Settings
from .signals import stop_on_signals
from .worker import Worker

if TYPE_CHECKING:
    from fulda.play.gate import Gate

log = logging.getLogger(__name__)

# Together under the 30 seconds that hosts allow between SIGTERM and SIGKILL.
COMMANDS_GRACE, POSTS_GRACE, CLOSE_GRACE = 14, 8, 3
HEALTH_SECONDS = 3
FIRST_PAUSE, LONGEST_PAUSE = 5, 900
"""Seconds before reconnecting. Discord resets a token that logs in 1,000 times in a day."""


class CannotServe(Exception):
    """The text names the cause and its cure."""


class HostedDispatcher(Dispatcher, Protocol):
    platforms: dict[str, Platform]
    on_commit: Callable[[], None]
    board_address: Address | None
    gate: "Gate"

    async def draw_post(self, message: Message) -> Drawn: ...

    async def run_job(self, lease: Lease) -> None: ...

    async def close(self) -> None: ...


MakeDispatcher = Callable[[Store, Settings], HostedDispatcher]


def dispatcher(store: Store, settings: Settings) -> HostedDispatcher:
    # The rules and the pictures load only once the settings and the store have passed.
    from .dispatcher import CommandDispatcher

    return CommandDispatcher(store, limits=settings.limits)


def serve(settings: Settings, make_dispatcher: MakeDispatcher = dispatcher) -> None:
    """Serve until SIGTERM or Ctrl-C, then finish what is in hand."""
    if problems := settings.problems():
        raise CannotServe(" ".join(problems))
    logs.configure(settings.log_level, settings.secrets())
    with closing(settings.open_safe_store()) as store:
        for risk in store.risks():
            log.warning(risk)
        asyncio.run(_until_signalled(settings, store, make_dispatcher))


async def _until_signalled(
    settings: Settings, store: Store, make_dispatcher: MakeDispatcher
) -> None:
    service = Service(settings, store, make_dispatcher(store, settings))
    stop_on_signals(service.stop)
    await service.run()


class Service:
    def __init__(
        self,
        settings: Settings,
        store: Store,
        dispatcher: HostedDispatcher,
        platforms: Mapping[str, Maker] | None = None,
    ) -> None:
        self.stop = asyncio.Event()
        self._settings = settings
        self._store = store
        self._dispatcher = dispatcher
        self._app = monitoring_app(self._health, self._silent_games, settings)
        self._makers = platforms or makers(settings, store, dispatcher, self._app)
        self._adapters: dict[str, Adapter] = {}
        self._has_served = False
        self._failures: dict[str, str] = {}
        self._draining: set[str] = set()
        self._worker = Worker(
            store,
            dispatcher.platforms,
            dispatcher.draw_post,
            dispatcher.run_job,
            connected=self._connected,
            lease_seconds=settings.lease_seconds,
        )
        dispatcher.on_commit = self._worker.wake
        if settings.public_url:
            self._add_board(settings.public_url)
        for name in self._makers:
            self._make(name)
            metrics.CONNECTED.labels(name).set_function(partial(self._connected, name))

    def _add_board(self, public_url: str) -> None:
        from fulda.web.app import add_board

        wake_boards = add_board(self._app, self._dispatcher.gate, public_url)

        def on_commit() -> None:
            self._worker.wake()
            wake_boards()

        async def address() -> str:
            return public_url

        self._dispatcher.on_commit, self._dispatcher.board_address = on_commit, address

    async def run(self) -> None:
        runner = web.AppRunner(self._app, access_log=None, shutdown_timeout=1)
        await runner.setup()
        try:
            await self._listen(runner)
            await self._serve()
        finally:
            await runner.cleanup()
            await _within(CLOSE_GRACE, [self._dispatcher.close()])
        if self._cannot_start():
            raise CannotServe(" ".join(self._failures.values()))
        log.info("Stopped")

    async def _listen(self, runner: web.AppRunner) -> None:
        host, port = self._settings.host, self._settings.port
        if port:
            try:
                await web.TCPSite(runner, host, port).start()
            except OSError as error:
                raise CannotServe(
                    f"Cannot listen on {host}:{port} ({error.strerror}). Check PORT and FULDA_HOST."
                ) from error

    async def _serve(self) -> None:
        rest = asyncio.Event()
        connections = [asyncio.create_task(self._keep_up(name)) for name in self._makers]
        working = asyncio.create_task(self._worker.run(rest, POSTS_GRACE))
        working.add_done_callback(lambda _: self.stop.set())
        try:
            await self.stop.wait()
            # Commands first, then the posts that they made, and only then the connections.
            self._draining = {name for name in self._adapters if self._connected(name)}
            await _within(COMMANDS_GRACE, (a.in_flight.drain() for a in self._adapters.values()))
        finally:
            rest.set()
            await asyncio.wait([working])
            await _within(CLOSE_GRACE, (adapter.close() for adapter in self._adapters.values()))
            for connection in connections:
                connection.cancel()
            await asyncio.wait(connections)
        working.result()

    async def _keep_up(self, name: str) -> None:
        """One platform's failure leaves the others serving."""
        pause = FIRST_PAUSE
        while True:
            started = time.monotonic()
            cause = await self._connect(name)
            if self.stop.is_set():
                return
            self._failures[name] = cause
            if self._cannot_start():
                self.stop.set()
                return
            if time.monotonic() - started > LONGEST_PAUSE:
                pause = FIRST_PAUSE
            log.error("%s Trying again in %d seconds.", cause, pause, extra={"platform": name})
            with suppress(TimeoutError):
                await asyncio.wait_for(self.stop.wait(), pause)
                return
            pause = min(2 * pause, LONGEST_PAUSE)
            self._make(name)

    async def _connect(self, name: str) -> str:
        """Run the adapter, and say why it ended."""
        announcing = asyncio.create_task(self._announce(name))
        try:
            await self._adapters[name].run()
        except (TryLater, Undeliverable) as error:
            return str(error)
        except Exception as error:
            log.exception("Connection failed", extra={"platform": name})
            return f"The connection to {name} failed ({type(error).__name__})."
        finally:
            announcing.cancel()
        return f"The connection to {name} closed."

    async def _announce(self, name: str) -> None:
        while not self._connected(name):
            await asyncio.sleep(0.05)
        log.info("Connected", extra={"platform": name})
        self._worker.wake()

    def _make(self, name: str) -> None:
        self._dispatcher.platforms[name] = self._adapters[name] = self._makers[name]()

    def _connected(self, name: str) -> bool:
        connected = name in self._draining or self._adapters[name].ready
        self._has_served |= connected
        return connected

    def _cannot_start(self) -> bool:
        return not self._has_served and len(self._failures) == len(self._makers)

    def _health(self) -> dict[str, bool]:
        platforms = {name: adapter.ready for name, adapter in self._adapters.items()}
        return {"store": self._worker.store_up, **platforms}

    async def _silent_games(self) -> int | None:
        """None if the store does not say."""
        with suppress(Unavailable, NewerFormat, Unreadable, TimeoutError):
            if self._worker.store_up:
                look = asyncio.to_thread(
                    silence.silent_games, Transaction(self._store, time.time())
                )
                return len(await asyncio.wait_for(look, HEALTH_SECONDS))
        return None


async def _within(seconds: float, steps: Iterable[Awaitable[None]]) -> None:
    try:
        await asyncio.wait_for(asyncio.gather(*steps), seconds)
    except Exception as error:
        log.warning("Stopping with work unfinished: %r", error)

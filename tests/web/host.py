"""The board's real server, and people at the terminal table beside it."""

import re
from contextlib import asynccontextmanager, closing

import aiohttp

from fulda.store.sqlite import SqliteStore
from tests.bot.party import Party


class Host(Party):
    """`start`, `ok`, `say` and `game` are `Party`'s. Posts caused by the board come with the next
    line, so `await host.say("")` gives them, once the computer has moved."""

    def __init__(self, store, **settings):
        super().__init__(store, **settings)
        self.clients = []

    async def link(self, person, command="board"):
        """A player's link to the present channel's game, or a watcher's for anyone else."""
        said = await self.ok(f"@{person} {command}")
        return re.search(r"http://\S+", said.private)[0]

    async def new(self, scenario="fulda-gap", settings="fast"):
        """Ann plays east and Bob west. Gives Ann's link."""
        await self.start(settings, scenario)
        return await self.link("ann")

    def client(self, link):
        """Not yet signed in. Its paths are relative to the game, as in `post("api/state")`."""
        page = link.partition("#")[0]
        self.clients.append(
            aiohttp.ClientSession(
                f"{page}/",
                headers={"Origin": page.partition("/board/")[0]},
                cookie_jar=aiohttp.CookieJar(unsafe=True),
            )
        )
        return self.clients[-1]

    async def signed_in(self, link):
        client = self.client(link)
        async with client.post("session", json={"token": link.partition("#")[2]}) as response:
            assert response.status == 200, await response.text()
        return client


@asynccontextmanager
async def hosted(folder, **settings):
    with closing(SqliteStore(folder / "host.sqlite3")) as store:
        host = Host(store, **settings)
        try:
            yield host
        finally:
            for client in host.clients:
                await client.close()
            await host.table.close()

"""The `fulda` command, with its platforms' addresses turned to stand-ins on loopback."""

import os
from functools import partialmethod

from tests.standins import easy_staff, loopback

loopback.install()


def redirect():
    easy_staff.install()
    if url := os.environ.get("STANDIN_DISCORD"):
        import discord
        from yarl import URL

        discord.http.Route.BASE = f"{url}/api/v10"
        discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = URL(f"{url}/gateway").with_scheme("ws")
        # It would wait 2 seconds for more guilds, and the stand-in has only one.
        discord.Client.__init__ = partialmethod(discord.Client.__init__, guild_ready_timeout=0.2)
    if url := os.environ.get("STANDIN_SLACK"):
        from slack_sdk.web.async_client import AsyncWebClient

        AsyncWebClient.BASE_URL = f"{url}/api/"
    if os.environ.get("STANDIN_PICTURES") == "no":
        from fulda import render

        render.draw = lambda spec, board_of: [render.Picture("sketch.png", "Not drawn", b"sketch")]


def main():
    redirect()
    from fulda import cli

    cli.main()


if __name__ == "__main__":
    main()

"""The first Soviet turn of `fulda-gap`, where most of the page's tests begin."""

from tests.web.player import Player

GUARDS, FULDA, BESIDE_FULDA = "E2033", "E1733", "E1833"


async def at_movement(host, open_tab, screen="phone"):
    link = await host.new()
    await host.until("phase-order")
    await host.ok("@ann orders phases move-fight")
    return await Player.at(open_tab, link, screen)


def drafted(host):
    return [line for draft in host.match.record.drafts.values() for line in draft.text.splitlines()]


def hex_of(host, handle):
    return host.game.state.units[handle].hex

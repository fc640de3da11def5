"""Whole games and turns on the board, by touches alone."""

from itertools import product

import pytest

from benchmarks.chromium import SCREENS
from tests.web.player import Player
from tests.web.sittings import Sittings

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def against_the_computer(host, open_tab, screen, scenario):
    await host.ok(f"@ann new {scenario} east", "computer west")
    return await Player.at(open_tab, await host.link("ann"), screen)


def when(test):
    async def arrived():
        return test()

    return arrived


@pytest.mark.parametrize("screen", ["phone", pytest.param("desktop", marks=pytest.mark.long)])
async def test_a_whole_fulda_gap(host, open_tab, screen):
    player = await against_the_computer(host, open_tab, screen, "fulda-gap")
    assert "The Fulda Gap" in await player.band()
    sittings = Sittings(player, every_attack=True)

    async def over():
        return "Game over" in await player.band() and await player.pane() == "home"

    await sittings.until(over)
    outcome = host.game.state.outcome
    assert outcome.reason.casefold() in (await player.says()).casefold()
    assert sittings.own["move"] and sittings.own["attack"] and sittings.own["offer"]


@pytest.mark.parametrize(
    ("screen", "scenario"),
    [
        pytest.param(*each, marks=[pytest.mark.long] * (each != ("desktop", "doomsday-berlin")))
        for each in product(SCREENS, ["brezhnev", "pincher", "tww-arctic", "doomsday-berlin"])
    ],
)
async def test_a_full_turn(host, open_tab, screen, scenario):
    player = await against_the_computer(host, open_tab, screen, scenario)
    sittings = Sittings(player, every_attack=scenario == "brezhnev")
    await sittings.until(when(lambda: host.game.state.turn > 1 or host.game.state.outcome))
    assert sittings.own["move"] and sittings.own["offer"]
    print(f"{scenario}, {screen}: {player.touches} touches, {player.pans} pans, {sittings.own}")

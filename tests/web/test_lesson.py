"""The lesson, by touching only what each hint names and the map rings."""

import pytest

from tests.web.player import Player
from tests.web.sittings import Sittings

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def hinted(player, words):
    """The hex that is ringed beside a hint with these words."""
    hint = await player.panel.locator(".hint").inner_text()
    assert words in hint
    assert "type" not in hint  # There is nowhere to.
    (ringed,) = (await player.overlay())["picked"]
    return ringed


async def move_as_hinted(player, words, handle):
    goal = await hinted(player, words)
    await player.touch((await player.faces())[handle]["hex"])
    assert "ringed hex" in await player.says()
    assert (await player.overlay())["picked"] == [goal]
    await player.touch(goal)


async def four_lessons(player):
    await player.touch(await hinted(player, "Lesson 1 of 4"))
    await player.press(player.panel.locator(".panel-foot .primary"), "Move, then fight")
    await move_as_hinted(player, "Lesson 2 of 4", "7GT")
    await move_as_hinted(player, "Lesson 3 of 4", "9T")
    assert "Fulda is cut off" in await player.says()
    await player.press("Run", "Done", "Finish anyway")
    await player.touch(await hinted(player, "Lesson 4 of 4"))
    # Two regiments of 4, halved by 10.9, against three divisions.
    assert "32 v 4" in await player.says()
    await player.press("Attack")


async def the_rest(player):
    async def over():
        return "Game over" in await player.band() and await player.pane() == "home"

    await Sittings(player).until(over)


async def test_the_four_lessons_can_be_followed_on_a_phone(host, open_tab):
    await host.ok("@ann learn")
    await four_lessons(await Player.at(open_tab, await host.link("ann")))
    game = host.game
    assert [game.at(each) for each in ("27G", "7GT", "9T")] == ["E1735", "E2041", "E1634"]
    assert [event.at for event in game.state.phase_events if event.battle] == ["E1733"]


@pytest.mark.long
async def test_the_lesson_goes_on_to_a_result(host, open_tab, screen):
    await host.ok("@ann learn")
    player = await Player.at(open_tab, await host.link("ann"), screen)
    await four_lessons(player)
    await the_rest(player)
    assert host.match.record.result.how == "played"

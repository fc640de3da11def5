"""The Doomsday Project within each platform's limits."""

import pytest

from fulda.engine import registry

from .club import opened

SCENARIOS = registry.title_named("doomsday").scenario_ids


async def test_an_attack_by_buttons_with_a_restart_in_the_middle_of_it(club, chat):
    await club.start("doomsday-fulda")
    await chat.say("bob", "standing die ask")
    await club.reach("Pact activations")
    await chat.say("ann", "status")
    answer = await chat.choose("ann", "Attack…")
    target = next(label for label in answer.options + answer.buttons if "WG6" in label)
    press = chat.choose if target in answer.options else chat.click
    assert "%" in (await press("ann", target)).text
    await chat.click("ann", "Attack")
    assert club.match().game.question.name == "doomsday-die"

    await club.restart()
    await chat.click("bob", "Play")
    answer = await chat.click("bob", "D6")
    assert "NATO D6" in answer.text
    assert " owes " in chat.posts()[-1].text
    assert chat.posts()[-1].pinged == ["ann"]


@pytest.mark.long
@pytest.mark.parametrize("scenario", SCENARIOS)
async def test_every_look_at_a_scenario_fits(club, chat, scenario):
    await club.start(scenario)
    await club.reach("Pact activations")
    club.dispatcher.drawing = True
    game = club.match().game
    charts = [*game.title.tables(game.scenario), *game.title.displays(game, "east")]
    for line in ("status", "map", "map command", *(f"chart {name}" for name in charts)):
        assert opened((await chat.say("ann", line)).messages), line
    club.dispatcher.drawing = False
    for line, words in {
        "help orders": "`attack PLACE with UNITS`",
        "standing strategic": "`awacs roll`",
        "standing losses": "retreat last",
        "units enemy": "on the map",
        "suggest": "staff",
    }.items():
        assert words in (await chat.say("ann", line)).text, line

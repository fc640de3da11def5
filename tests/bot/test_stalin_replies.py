"""What chat tells the players of Stalin's World War III."""

import pytest


@pytest.mark.parametrize(
    ("scenario", "words"),
    [
        ("pincher", {"rebuild", "flood", "dikes"}),
        ("sandown", {"swap"}),
        ("stalin-campaign", {"rebuild", "flood", "dikes"}),
    ],
)
async def test_a_scenario_lists_only_the_orders_that_it_can_use(party, scenario, words):
    await party.start(scenario=scenario)
    told = (await party.ok("help orders")).private + (await party.ok("standing")).private
    assert {word for word in ("rebuild", "flood", "dikes", "swap") if f"`{word}" in told} == words


async def test_the_map_says_what_a_hex_has_become(party):  # 13.7
    await party.start(scenario="pincher")
    await party.until("phase-order")
    assert "**, city." in (await party.ok("@ann map Frankfurt")).private
    await party.ok("@ann orders strike Frankfurt confirm")
    assert "**, nuked city, now rough." in (await party.ok("@ann map Frankfurt")).private


async def test_a_track_is_a_name_for_its_chart(party):
    await party.start(scenario="sandown")
    assert "**Turn and victory tracks**" in (await party.ok("chart prestige")).private

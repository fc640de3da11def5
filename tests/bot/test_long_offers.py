"""Offers whose orders would not fit in a button's id."""

from unittest.mock import patch


def commands(said):
    return {n: action.command for n, action in said.messages[0].actions.items()}


async def moving(party):
    await party.start(scenario="fulda-gap")
    await party.until("phase-order")
    await party.ok("@ann orders phases move-fight")


async def test_an_attack_by_many_divisions_can_be_chosen_from_the_menu(party):
    await party.start(scenario="tww-germany")
    await party.until("tww-movement")
    await party.ok("@ann suggest", "run")
    await party.until("tww-combat")
    game = party.game
    ways = {
        offer.pick: game.question.offers(game, [offer.pick]).offers[1]
        for offer in game.question.offers(game, []).offers
    }
    target = max(ways, key=lambda at: len(ways[at].order))
    label, order = ways[target].label, ways[target].order

    # How many divisions the staff brings up is its own affair, so the limit is set by the order.
    with patch("fulda.bot.commands.turn.panel.MAX_ACTION", len(order)):
        menu = await party.ok(f"@ann pick 0 {target}")
    assert commands(menu)[menu.buttons[label]].startswith("offered ")
    await party.ok(str(menu.buttons[label]))
    (attack,) = party.game.state.attacks
    assert attack.target == target
    assert set(attack.units) == set(order.split()[3:-2])


async def test_a_long_move_joins_the_draft_as_a_short_one_does(party):
    await moving(party)
    pick = next(line for line in commands(await party.ok("@ann status")).values() if "pick" in line)
    number, line = next(e for e in commands(await party.ok(pick)).items() if "draft add" in e[1])
    with patch("fulda.bot.commands.turn.panel.MAX_ACTION", 0):
        assert commands(await party.ok(pick))[number].startswith("offered ")
    await party.ok(str(number))
    assert party.match.record.drafts["east:0"].text == line.removeprefix("draft add ")


async def test_a_fingerprint_that_is_not_on_offer_is_refused(party):
    await moving(party)
    assert "no longer on offer" in await party.refused("@ann offered 1234abcd")
    assert "no longer on offer" in await party.refused("@ann offered")

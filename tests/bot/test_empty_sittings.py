"""No sitting is only a `done`, and the `done` that is not needed ends nothing."""

import pytest

from fulda.engine import registry
from fulda.engine.core import staff
from fulda.engine.stalin_brezhnev.rules import sequence
from tests.bot.tournaments.club import event_in, open_games


def asked(party):
    return party.game.waiting, party.game.question.name


def preset(party, side):
    return party.game.state.standing[side].in_force.preset


async def nato_waits(party, scenario="brezhnev"):
    told = await party.ok(f"@bob new {scenario} west")
    assert "`standing`" in told.private
    return await party.ok("@ann join east")


async def test_nato_is_not_called_back_from_the_lobby(party):
    said = await nato_waits(party)
    assert asked(party) == ("east", "soviet-set-up")  # 3.2: NATO's set-up is fixed.
    assert said.waiting == ["ann"]
    assert "@bob" not in said.public


@pytest.mark.parametrize(
    "lines",
    [
        ("@ann new brezhnev east", "@bob join west"),
        ("@bob new brezhnev west", "computer east"),
        ("@bob new brezhnev", "computer east", "join west"),
    ],
)
async def test_whoever_starts_the_game_as_nato_chooses_a_preset_first(party, lines):
    said = await party.ok(*lines, "status")
    assert asked(party) == ("west", "briefing")
    assert "`standing standard` asks you about the weighty choices only (now set)" in said.private
    chosen = await party.ok(f"{said.buttons['Live']}")
    assert preset(party, "west") == "live"
    assert asked(party) != ("west", "briefing")
    assert "live" not in chosen.public


async def test_a_preset_button_ends_no_other_step(party):
    await nato_waits(party)
    assert "sent by buttons" in await party.refused("@ann preset live")
    assert (asked(party), preset(party, "east")) == (("east", "soviet-set-up"), "standard")


async def test_a_tournaments_nato_is_asked_before_the_soviets_can_move(party):
    await party.ok("@eve tournament new Cup swiss fulda-gap", "@ann tournament join")
    await party.ok("@bob tournament join", "@eve tournament start")
    ((_, channel),) = open_games(event_in(party.store)).items()
    await party.ok(f"#{channel.id}")
    assert asked(party) == ("west", "briefing")


async def test_filing_in_the_lobby_spares_the_question(party):
    await party.ok("@bob new fulda-gap west", "standing live", "computer east")
    assert party.game.state.turn == 1
    assert preset(party, "west") == "live"


@pytest.mark.parametrize("done", ["done", "done anyway", "orders done"])
async def test_natos_needless_done_is_harmless_once(party, done):
    await nato_waits(party)
    assert "ended nothing" in (await party.ok(f"@bob {done}")).private
    assert asked(party) == ("east", "soviet-set-up")
    assert "not your move" in await party.refused("@bob done")


async def test_against_the_computer_the_needless_done_spares_natos_turn(party):
    await party.ok("@ann new fulda-gap west", "standing fast", "computer east")
    before = party.game.state.dump()
    assert party.game.waiting == "west"
    assert "Send it again" in (await party.ok("done anyway")).private
    assert party.game.state.dump() == before
    await party.ok("done anyway")
    assert party.game.state.dump() != before


async def test_the_done_button_is_always_meant(party):
    said = await party.ok("@ann new fulda-gap west", "standing fast", "computer east", "status")
    assert "Before you finish" in await party.refused(f"{said.buttons['Done']}")


async def test_standing_orders_filed_in_the_lobby_are_in_force_from_the_start(party):
    await party.ok("@bob new brezhnev", "join west", "standing air ask", "standing live")
    assert "`live`" in (await party.ok("standing")).private
    await party.ok("@ann join east")
    books = {side: each.in_force for side, each in party.game.state.standing.items()}
    assert (books["west"].preset, books["east"].preset) == ("live", "standard")
    assert [str(order) for order in books["west"].orders] == ["air ask"]


async def test_a_lobbys_standing_orders_leave_with_their_writer(party):
    await party.ok("@ann new brezhnev", "@bob join west", "standing live", "game leave")
    await party.ok("@cy join west", "@ann join east")
    assert party.game.state.standing["west"].in_force.preset == "standard"


async def test_a_passed_side_changes_its_standing_orders_at_once_until_the_next_order(party):
    await party.ok("@ann new fulda-gap east", "@bob join west", "done")
    await party.until("phase-order")
    await party.ok("@ann done anyway")
    while party.game.question.topic:
        await party.ok("@bob done anyway")
    assert asked(party) == ("west", "phase-order")
    assert "Changed." in (await party.ok("@ann standing air ask")).private
    await party.ok("@bob orders phases move-fight")
    assert "next sitting" in (await party.ok("@ann standing live")).private


def test_a_unit_that_can_still_be_placed_elsewhere_keeps_the_sitting(monkeypatch):
    scenario = registry.built_in("fulda-gap")
    game = scenario.title.new_game(scenario, "1", (), "fast")
    while game.question.name != "combat":
        staff.follow(game, game.waiting, ["done"])
    assert game.question.only_done(game)
    monkeypatch.setattr(sequence, "rearrangeable_units", lambda game, side: ["57G"])
    assert not game.question.only_done(game)


def openings(scenario, preset, turns):
    """What each sitting starts with, when everybody only ever says `done`."""
    scenario = registry.built_in(scenario)
    game = scenario.title.new_game(scenario, "self-play 1", (), preset)
    game.passed, seen = [], 0
    while not game.state.outcome and game.state.turn <= turns:
        if game.state.sittings != seen:
            seen = game.state.sittings
            yield game
        staff.follow(game, game.waiting, ["done"])


def has_a_choice(game):
    offers = game.question.offers(game, []).offers
    if game.question.preliminary:
        return True  # Of standing orders, which the tests above make.
    return any(offer.order not in ("done", "air superiority none") for offer in offers)


@pytest.mark.parametrize(
    ("scenario", "turns"),
    [
        ("brezhnev", 1),
        ("fulda-gap", 3),
        pytest.param("sandown", 10, marks=pytest.mark.long),
        pytest.param("pincher", 10, marks=pytest.mark.long),
        pytest.param("tww-arctic", 8, marks=pytest.mark.long),
        pytest.param("doomsday-fulda", 5, marks=pytest.mark.long),
    ],
)
@pytest.mark.parametrize("preset", ["standard", "live"])
def test_every_sitting_opens_with_a_choice(scenario, turns, preset):
    found = [(g.question.name, has_a_choice(g)) for g in openings(scenario, preset, turns)]
    assert found
    assert [name for name, choice in found if not choice] == []


@pytest.mark.parametrize("scenario", ["fulda-gap", "tww-arctic", "doomsday-fulda"])
def test_every_system_can_pass_a_sitting(scenario, monkeypatch):
    scenario = registry.built_in(scenario)
    game = scenario.title.new_game(scenario, "1", (), "standard")
    first = game.question
    monkeypatch.setattr(type(first), "only_done", lambda question, game: question is first)
    game.passed, game.state.sitting = [], None
    game.settle()
    assert game.passed == [first.side]
    assert game.question is not first

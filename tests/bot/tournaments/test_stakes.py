"""An organiser who plays, and names that are also a result's words."""

import pytest

from tests.bot.tournaments.club import begin, event_in, games, place_of, points, rated

RULINGS = [
    "result 1.1 @org",
    "result 1.1 @cat",
    "result 1.1 replay",
    "result 1.2 neither",
    "remove @cat",
    "remove @dan",
    "extend 1d",
    "adjudicate yes",
    "cancel yes",
]


def course(party):
    event = event_in(party.store)
    return event.stage, event.rounds, event.active, rated(party)


@pytest.mark.parametrize("judge", ["org", "pal", "third"])
async def test_an_organiser_who_plays_or_owes_a_player_the_job_rules_on_nothing_alone(party, judge):
    await party.ok("@org tournament new Cup swiss fulda-gap", "tournament organiser @pal")
    await party.ok("@pal tournament organiser @third")
    await party.ok(*(f"@{name} tournament join" for name in ("org", "bob", "cat", "dan")))
    await party.ok("@org tournament start")
    before = course(party)
    for ruling in RULINGS:
        assert "Do you agree?" in (await party.ok(f"@{judge} tournament {ruling}")).public
        assert course(party) == before
        await party.ok("tournament decline")
    assert not (await party.ok(f"{place_of(party, 'bob')} mod abort yes")).over


async def test_it_is_done_once_those_it_goes_against_agree(party):
    await begin(party, "swiss", "org bob cat dan")
    asked = await party.ok("@org tournament result 1.2 draw")
    await party.ok(f"@bob {asked.buttons['Accept']}")
    for name in ("org", "bob", "cat"):
        await party.refused(f"@{name} tournament accept")
    assert not any(points(event_in(party.store)).values())
    await party.ok(f"{place_of(party, 'dan')} @dan tournament accept")
    await party.ok("#table @org tournament result 1.1 org", "@cat tournament accept")
    assert points(event_in(party.store)) == {"org": 1, "bob": 0.5, "dan": 0.5, "cat": 0}


async def test_a_stake_outlasts_withdrawal_and_erasure_but_not_a_moderators_word(party):
    await begin(party, "swiss", "mod bob cat dan")
    await party.ok("@mod tournament leave yes", "me forget yes", "tournament cancel yes")
    assert event_in(party.store).stage == "running"
    assert "cannot remove" in await party.refused("tournament organiser @org remove")
    await party.refused("tournament join")
    await party.ok("@org tournament cancel yes")
    assert event_in(party.store).stage == "cancelled"


async def test_an_entrant_takes_no_rivals_seat_and_seats_no_bystander_alone(party):
    await begin(party, "knockout", "org bob cat dan")
    assert "rival's seat" in await party.refused(
        f"{place_of(party, 'bob')} @org mod replace @bob @org"
    )
    assert "rival's seat" in await party.refused("@mod mod replace @bob @dan")
    await party.ok(f"{place_of(party, 'org')} @org mod replace @org @eve")
    assert party.match.record.sides_of("org")


async def test_a_substitute_has_a_stake_in_the_event(party):
    await begin(party, "knockout", "ann bob")
    await party.ok(f"{place_of(party, 'ann')} @mod mod replace @ann @org")
    await party.ok("@org tournament result 1.1 ann")
    assert games(party)


@pytest.mark.parametrize("ruling", ["tournament result 1.1 draw", "mod pause"])
async def test_whoever_has_ruled_cannot_then_enter(party, ruling):
    await begin(party, "swiss", "ann bob cat dan")
    await party.ok(f"{place_of(party, 'ann')} @org {ruling}")
    assert "have ruled" in await party.refused("#table tournament join")


@pytest.mark.parametrize(
    ("first", "second", "typed", "score"),
    [
        ("West", "East", "West", None),
        ("East", "West", "West", [0, 1]),
        ("Draw", "Owls", "draw", None),
        ("Draw", "Owls", "½-½", [0.5, 0.5]),
        ("Replay", "Owls", "replay", None),
        ("Owls", "10", "1-0", None),
        ("Owls", "Forfeit", "Forfeit", [0, 1]),
        ("Owls", "Owls Forfeit", "Owls forfeit", None),
        ("🔥", "❄️", "❄", [0, 1]),
        ("West", "East", "@ann", [1, 0]),
        ("Hawks", "Owls", "@ann draw", None),
    ],
)
async def test_a_name_that_is_also_a_results_word_is_questioned(party, first, second, typed, score):
    await party.ok("@org tournament new Cup swiss fulda-gap teams 2")
    await party.ok(f"@ann tournament join {first}", f"@bob tournament join {second}")
    await party.ok("@org tournament start")
    said = await party.say(f"tournament result 1.1 {typed}")
    assert event_in(party.store).rounds[0].meetings[0].points == score
    assert ("more than one way" in said.private) == (score is None)

"""The table of roles, and the two principles behind it, in single games."""

import re
from pathlib import Path

import pytest

from fulda.bot.commands.table import COMMANDS
from fulda.engine.core.view import Outcome
from fulda.play import roles
from fulda.play.durations import DAY, HOUR
from fulda.play.games import clocks, flow
from fulda.play.roles import ACTS, Capacity, Footing, Role
from fulda.play.services import Limits
from tests.bot.tournaments.club import rated

ROOT = Path(__file__).parents[2]
MOD_ACTS = ["abort yes", "pause", "replace west computer", "correct 79GT reduced", "rollback 1"]


async def begun(party, settings="", east="ann"):
    """Both sides have given an order, and east is to move."""
    await party.ok(f"@{east} new fulda-gap fast east {settings}", "@bob join west")
    await party.until("phase-order")
    await party.ok(f"@{east} orders phases move-fight")


def edit(party, change):
    match = party.match
    change(match.record)
    match.tx.commit()


def test_every_command_has_a_row_and_every_row_a_use():
    assert {act.partition(" (")[0] for act in ACTS} == set(COMMANDS) <= set(ACTS)
    paths = (path for part in ("bot", "play") for path in (ROOT / "fulda" / part).rglob("*.py"))
    source = "".join(path.read_text() for path in paths)
    assert [
        act for act in ACTS if "(" in act and not re.search(rf'[(=] ?"{re.escape(act)}"', source)
    ] == []


def test_the_manual_shows_the_table():
    shown = {}
    for who, acts, judges in re.findall(
        r"(?m)^\| ([^|`]+) \| (`.*) \| (yes|no) \|$", (ROOT / "docs" / "roles.md").read_text()
    ):
        shown |= dict.fromkeys(acts.replace("`", "").split(", "), (who.lower(), judges == "yes"))
    assert shown == {
        act: (", ".join(role.value for role in rule.roles), rule.judges)
        for act, rule in ACTS.items()
        if COMMANDS[act.partition(" (")[0]].listed and Role.SPECTATOR not in rule.roles
    }


def test_a_stake_takes_away_an_office_but_not_a_seat():
    office = frozenset({Role.MODERATOR})
    assert roles.footing("mod abort", Capacity(office)) is Footing.AS_JUDGE
    assert roles.footing("mod abort", Capacity(office, stake=True)) is Footing.BY_CONSENT
    assert (
        roles.footing("game computer", Capacity(office | {Role.SENIOR}, True)) is Footing.OWN_RIGHT
    )


async def test_every_command_is_held_to_its_row(party):
    await party.ok("@org tournament new Cup swiss fulda-gap")
    await begun(party)
    await party.ok("@ann game team @cat 1GTA", "@cat join")
    before = party.match.record
    for name in COMMANDS:
        rule = ACTS[name]
        if Role.SPECTATOR not in rule.roles:
            refusal = await party.refused(f"@eve {name} yes")
            assert refusal.startswith((rule.refusal, "Only a seated player")), name
        if not {Role.SPECTATOR, Role.SEAT}.intersection(rule.roles):
            assert await party.refused(f"@cat {name} yes") == rule.refusal, name
    for line in ("standing live", "game team @eve 8GA"):
        assert "senior commander" in await party.refused(f"@cat {line}")
    assert party.match.record == before


async def test_a_moderator_with_a_stake_rules_only_by_agreement(party):
    await begun(party, east="mod")
    state = party.match.record.state
    for ways_out in ([], ["@mod game leave yes", "me forget yes", "@cat join east"]):
        for line in ways_out:
            await party.ok(line)
        for act in MOD_ACTS:
            assert "@bob" in (await party.ok(f"@mod mod {act}")).public
            await party.refused("@mod game accept")
            await party.ok("@bob game decline")
            record = party.match.record
            assert (record.state, record.result, record.computer) == (state, None, [])
            assert not record.timing.stops
    await party.ok("@mod mod abort yes")
    assert not (await party.ok("@cat game accept")).over
    assert (await party.ok("@bob game accept")).over


async def test_an_open_seat_agrees_to_no_correction(party):
    await begun(party, east="mod")
    await party.ok("@bob game leave yes")
    assert "open seat" in await party.refused("@mod mod correct US3A eliminated")


async def test_a_request_lapses_with_play_and_is_not_swapped_unseen(party):
    await begun(party, east="mod")
    await party.ok("@mod mod pause", "mod abort yes")
    asked = await party.refused("@bob game accept")
    assert "now to end the game" in asked
    await party.ok("@mod auto", "@bob done anyway")
    await party.refused(re.search("`(game accept .*)`", asked)[1])


async def test_an_agreed_moderators_pause_can_be_ended_by_either_side(party):
    await begun(party, east="mod")
    await party.ok("@mod mod pause", "@bob game accept")
    assert clocks.deadline(party.match) is None
    await party.ok("@bob game resume")
    assert clocks.deadline(party.match) == party.now + 72 * HOUR


@pytest.mark.parametrize("opponent", ["join west", "computer west"])
async def test_a_moderator_alone_at_the_table_needs_nobody(party, opponent):
    await party.ok("@mod new fulda-gap east", opponent)
    assert (await party.ok("mod abort yes")).over


async def test_a_moderator_named_by_a_player_in_mid_game_shares_the_stake(party):
    await party.ok("@mod mod name @old")
    await party.wait(HOUR)
    await begun(party, east="mod")
    await party.ok("@mod mod name @pal")
    assert not (await party.ok("@pal mod abort yes")).over
    assert (await party.ok("@old mod abort yes")).over


async def test_a_seat_that_changes_hands_gives_away_no_private_orders(party):
    await begun(party)
    await party.ok("@bob standing retreat toward Hanau", "@ann game team @cat 1GTA", "@cat join")
    await party.say("@bob orders hold US3A")
    secret = party.game.state.standing["west"].latest.orders
    assert secret
    await party.ok("@cat game leave yes", "@bob game leave yes", "join west")
    assert party.game.state.standing["west"].latest.orders == secret
    assert "one side" in await party.refused("@bob game team @cat US3A")
    await party.ok("@mod mod replace west open")
    assert "one side" in await party.refused("@cat join west")
    assert "one side" in await party.refused("@mod mod replace west @cat")
    assert "ruled on this game" in await party.refused("@mod join west")
    await party.ok("@mod mod replace west @mod")
    assert not party.match.record.seats["west"]
    await party.ok("@ann game accept")
    assert party.game.state.standing["west"].latest.orders == []
    assert "US3A" not in (await party.say("@mod draft")).private


async def test_leaving_and_coming_back_gains_no_time(party):
    await begun(party, "bank 3d vacation 2d")
    await party.ok("@ann game vacation 2d")
    await party.wait(3 * DAY)
    due = clocks.deadline(party.match)
    await party.ok("@ann game leave yes")
    await party.wait(DAY)
    await party.ok("@ann join east")
    assert clocks.deadline(party.match) == due
    await party.refused("game vacation 1h")
    await party.ok("game leave yes", "@cat join east")
    assert clocks.deadline(party.match) == party.now + 3 * DAY
    await party.refused("game vacation 1h")


async def test_with_no_clock_an_order_and_its_undoing_put_off_no_claim(party):
    await begun(party, "clock none")
    await party.wait(6 * DAY)
    await party.ok("@ann orders move 79GT Hünfeld", "undo")
    assert "time is up" in (await party.wait(DAY)).public


async def test_a_player_out_of_time_cannot_come_back_with_more(party):
    await begun(party, "clock 1h")
    await party.wait(HOUR)
    assert "has run out" in await party.refused("@ann game leave yes")
    await party.ok("@bob game claim seat", "@ann join east")
    assert (await party.ok("@bob game claim win")).over


@pytest.mark.parametrize(
    ("lines", "losers"),
    [
        (["@ann game leave yes", "@bob game claim win"], ["ann"]),
        (["@ann game leave yes", "@cat join east", "resign yes"], ["ann", "cat"]),
        (
            ["@ann game team @cat 1GTA", "@cat join", "@ann game leave yes", "@cat resign yes"],
            ["ann", "cat"],
        ),
        (["wait", "@bob game claim win"], ["ann"]),
        (["wait", "@ann game dispute 5.3 too late", "@bob game claim win"], ["ann"]),
        (["@mod mod replace @ann @eve", "wait", "@bob game claim win"], ["ann"]),
        (["@ann game leave yes", "me forget yes", "@bob game claim win"], []),
    ],
)
async def test_no_way_out_of_a_rated_loss(party, lines, losers):
    await begun(party, "clock 1h")
    for line in lines:
        await (party.wait(HOUR) if line == "wait" else party.ok(line))
    assert rated(party) == {"bob": (1, 0, 0)} | dict.fromkeys(losers, (0, 0, 1))


async def test_a_side_that_the_computer_takes_over_and_loses_is_rated(party):
    await begun(party, "clock 1h expiry computer")
    await party.wait(HOUR)
    match = party.match
    flow.end(match, Outcome(winner="west", reason="Won on the map."), "played")
    match.tx.commit()
    await party.wait(0)
    assert rated(party) == {"ann": (0, 0, 1), "bob": (1, 0, 0)}


async def test_a_seat_that_a_moderator_opens_cannot_be_claimed(party):
    await begun(party)
    await party.ok("@mod mod replace east open")
    await party.refused("@bob game claim win")


async def test_disputes_hold_the_clock_for_three_days_in_all(party):
    await begun(party, "clock 1h")
    await party.ok("@ann game dispute 5.3 one")
    await party.wait(2 * DAY)
    await party.ok("game resume", "game dispute 5.3 two")
    assert "no longer stops" in (await party.wait(DAY)).public
    assert "runs on" in (await party.ok("game dispute 5.3 three")).public
    await party.wait(HOUR)
    assert (await party.ok("@bob game claim win")).over


async def test_a_dispute_stored_with_no_limit_gets_one(party):
    await begun(party, "clock 1h")
    edit(party, lambda record: record.timing.stops.append("dispute"))
    await party.wait(3 * DAY)
    assert not (await party.say("@bob game claim win")).ok
    await party.wait(HOUR)
    assert (await party.ok("@bob game claim win")).over


async def test_a_lobby_is_its_owners(party):
    await party.ok("@ann new fulda-gap")
    await party.refused("@cat computer east")
    await party.refused("@cat game leave")
    assert not (await party.ok("@cat join east", "game leave")).over
    assert not (await party.ok("@bob join west", "@ann game leave")).over
    assert "no game going" in (await party.ok("@ann games")).private
    assert (await party.ok("@bob game leave")).over


@pytest.mark.parametrize("taking", ["computer east", "join east"])
async def test_a_seat_gives_no_way_to_start_and_end_anothers_lobby(party, taking):
    await party.ok("@ann new fulda-gap", "@cat join west")
    assert "whoever opened this lobby" in await party.refused(f"@cat {taking}")
    assert not (await party.ok("@cat game leave")).over
    assert (await party.ok("@ann join west", taking)).waiting


async def test_naming_a_moderator_needs_a_mention(party):
    assert "@" in await party.refused("@mod mod name cat")


async def test_one_person_cannot_use_up_the_servers_games(parties):
    party = parties(limits=Limits(games_per_person=2))
    await party.ok("@ann new fulda-gap", "#b new fulda-gap east west")
    for line in ("new fulda-gap", "new fulda-gap thread", "learn"):
        assert "limit of 2 games and lobbies" in await party.refused(f"#c {line}")
    await party.refused("me forget yes")
    await party.ok("#table @bob join east", "@cat join west", "#c @ann new fulda-gap")


async def test_a_junior_undoes_only_their_own_orders(party):
    await begun(party)
    await party.ok("@ann game team @cat 8GA", "@cat join", "@ann orders move 79GT Hünfeld")
    assert "teammate's order" in await party.refused("@cat undo")
    await party.ok("@ann undo", "@cat orders move 79GT Hünfeld")
    assert "teammate's order" in await party.refused("undo 2")
    await party.ok("undo", "orders move 79GT Hünfeld")
    # A trail stored before it kept authors.
    edit(party, lambda record: record.trail.authors.clear())
    await party.refused("undo")
    await party.ok("@ann undo")


@pytest.mark.parametrize(
    "change", ["@ann game leave yes", "@ann game team @cat senior", "@mod mod replace @bob @dan"]
)
async def test_an_offer_lapses_when_a_commander_changes(party, change):
    await begun(party)
    await party.ok("@ann game team @cat 1GTA", "@cat join", "@ann game draw")
    assert "draw lapses" in (await party.ok(change)).public
    assert party.match.record.proposal is None


async def test_a_second_proposal_never_hides_the_first(party):
    await begun(party)
    await party.ok("@ann game pause")
    assert "proposal of a pause is open" in await party.refused("@bob game draw")
    assert "pause is withdrawn" in (await party.ok("@ann game draw")).public
    assert "now a draw" in await party.refused("@bob game accept")
    assert (await party.ok("game accept draw")).over


async def test_an_invitation_can_be_withdrawn(party):
    await begun(party)
    await party.ok("@ann game team @cat 1GTA", "game team @cat remove")
    assert "taken by ann" in await party.refused("@cat join east")

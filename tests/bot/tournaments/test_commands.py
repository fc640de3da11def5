"""Who may do what, what people type, ratings, exports and erasure."""

import csv
import io
import zlib

import pytest

from fulda.bot.commands.table import COMMANDS, GROUPS
from fulda.bot.tournaments import charts, sheets
from fulda.play.durations import DAY
from tests.bot.tournaments.club import begin, event_in, games, place_of, play_out, rated, resign


@pytest.mark.parametrize(
    ("typed", "name", "format_"),
    [
        ("Swiss Open swiss fulda-gap", "Swiss Open", "swiss"),
        ("“Coupe d'été”  Round Robin FULDA-GAP", "Coupe d'été", "round-robin"),
        ("The knockout cup, knock-out, fulda-gap, Mirrored", "The knockout cup", "knockout"),
    ],
)
async def test_names_of_several_words(party, typed, name, format_):
    await party.ok(f"tournament new {typed}")
    event = event_in(party.store)
    assert (event.name, event.format) == (name, format_)


async def test_settings_are_fixed_for_every_game(party):
    await begin(party, "swiss", "ann bob", "deadline 10d clock 12h rounds 3 fast")
    await party.ok(place_of(party, "ann"))
    event, terms = event_in(party.store), party.match.record.terms
    assert (event.round_seconds, event.planned_rounds) == (10 * DAY, 3)
    assert (terms.clock.seconds, terms.clock.on_expiry, terms.preset) == (DAY / 2, "win", "fast")


async def test_bad_terms_say_why(party):
    for typed, why in {
        "": "NAME FORMAT SCENARIO",
        "swiss fulda-gap": "NAME FORMAT SCENARIO",
        "Cup ladder fulda-gap": "`round-robin`",
        "Cup swiss fulda-gop": "Did you mean `fulda-gap`",
        "Cup swiss fulda-gap mirored": "`mirored` is not a setting",
        "Cup swiss fulda-gap teams 9": "from 1 to 8",
        "Cup swiss fulda-gap rounds 0": "from 1 to 20",
        "Cup knockout fulda-gap rounds 3": "Only a Swiss",
        "Cup swiss fulda-gap expiry seat": "leave out `expiry`",
        "x" * 61 + " swiss fulda-gap": "60 characters",
        "x" * 9000: "400 characters",
    }.items():
        assert why in await party.refused(f"tournament new {typed}")
    assert "no tournament" in await party.refused("tournament join")


async def test_only_organisers_and_moderators_run_an_event(party):
    await begin(party, "swiss", "ann bob cat dan")
    tools = ["start", "result 1.1 ann", "remove @bob", "extend 1d", "adjudicate yes"]
    for tool in [*tools, "organiser @ann", "cancel yes"]:
        assert "Only the tournament's organiser" in await party.refused(f"@ann tournament {tool}")
    await party.ok("@mod tournament organiser @ann", "@ann tournament remove @bob")
    await party.ok("@bob tournament accept")
    assert "out of this tournament" in await party.refused("@bob tournament join")
    assert "no game 3.1" in await party.refused("@ann tournament result 3.1 draw")
    assert "ann v cat" in await party.refused("@ann tournament result 1.1 @dan")


async def test_an_organiser_moderates_the_events_games_and_no_others(party):
    await begin(party, "swiss", "ann bob cat dan")
    said = await party.ok(f"{place_of(party, 'bob')} @bob game dispute 5.3 supply")
    assert "@org" in said.public
    await party.ok("@org mod resume")
    assert not party.match.record.timing.stops
    await party.ok("#elsewhere @eve new fulda-gap east")
    assert "Only a moderator" in await party.refused("@org mod abort yes")


async def test_a_button_stays_with_its_own_event(party):
    old = (await party.ok("@org tournament new Old swiss fulda-gap")).messages[-1].actions[1]
    await party.ok("tournament cancel yes", "tournament new New swiss fulda-gap")
    party.table._actions = {1: old}
    assert "cancelled" in await party.refused("@ann 1")


async def test_ordinary_games_are_rated_and_seed_the_next_event(party):
    await party.start(scenario="fulda-gap")
    await party.ok("@ann resign yes")
    await party.ok("@cat new fulda-gap east", "computer west", "resign yes")
    await party.ok("@dan new fulda-gap east west", "resign yes")
    assert rated(party) == {"ann": (0, 0, 1), "bob": (1, 0, 0)}
    assert "1. bob: 16" in (await party.ok("tournament ratings")).private
    assert "Lost to bob as east" in (await party.ok("tournament record @ann")).private
    assert "No rated games" in (await party.ok("@cat tournament record")).private
    await begin(party, "knockout", "ann cat bob")
    assert [set(pair) for pair in games(party)] == [{"ann", "cat"}]


async def test_forgetting_removes_a_person_from_events_and_ratings(party):
    await begin(party, "round-robin", "ann bob cat zebedee")
    await resign(party, "zebedee")
    await party.ok("#other @zebedee tournament new Mine swiss fulda-gap", "tournament join")
    await party.ok("me forget yes")
    for key in party.store.keys():  # noqa: SIM118 - a store is not a mapping
        # A channel's name is the platform's, like its posts.
        text = zlib.decompress(party.store.get(key).data[4:]).decode().replace("-zebedee", "")
        assert "zebedee" not in key.replace("-zebedee", "") + text, key
    assert "ann is the champion" in (await play_out(party)).public
    assert "a former player" in (await party.ok("#table @ann tournament standings")).private


@pytest.mark.parametrize("name", ["=1+1", "+cmd", "-2", "@SUM(A1)", "\t=1", " \u200b=1", "＝1"])
def test_no_name_becomes_a_formula(name):
    text = sheets.sheet("x.csv", ["name", "points"], [[name, -1.5]]).text
    _, (cell, number) = csv.reader(io.StringIO(text))
    assert cell.startswith("'") and name.strip("\t \u200b") in cell
    assert number == "-1.5"


async def test_pictures_and_csv(parties, tmp_path):
    party = parties()
    await begin(party, "round-robin", "=ann bøb 王小明")
    await play_out(party)
    reader = parties(party.store, folder=tmp_path / "out")
    for command in ("standings", "crosstable", "ratings"):
        (image,) = (await reader.ok(f"tournament {command}")).messages[0].images
        assert image.read_bytes().startswith(b"\x89PNG")
    _, crosstable, pairings = (await reader.ok("tournament export")).messages[0].files
    assert list(csv.reader(crosstable.read_text("utf-8-sig").splitlines())) == [
        ["place", "name", "points", "1", "2", "3"],
        ["1", "'=ann", "2", "·", "W", "W"],
        ["2", "bøb", "1", "L", "·", "W"],
        ["3", "王小明", "0", "L", "L", "·"],
    ]
    assert len(pairings.read_text("utf-8-sig").splitlines()) == 4


def test_the_commands_fit_discord():
    infos = [each.info for each in COMMANDS.values() if each.listed]
    assert sum(info.name.startswith("tournament ") for info in infos) <= 25
    texts = [f"{i.name}{i.summary}{i.argument}{i.argument_help or i.argument}" for i in infos]
    assert len("".join([*texts, *GROUPS, *GROUPS.values()])) < 8000


async def test_results_as_an_organiser_types_them(party):
    await begin(party, "swiss", "ann bøb cat dan eve fay")
    for typed, score in {
        "1.2 Bob": "eve 0–1 bøb",
        "`1.2` 1/2–1/2": "eve ½–½ bøb",
        "2: double forfeit": "eve 0–0 bøb (forfeit)",
        "1,2 1-0": "eve 1–0 bøb",
        "1.2 @bøb by forfeit": "eve 0–1 bøb (forfeit)",
    }.items():
        assert score in (await party.ok(f"tournament result {typed}")).public


async def test_the_bracket_shows_a_double_forfeit(party):
    await begin(party, "knockout", "ann bob cat dan")
    await party.ok("tournament result 1.1 neither")
    assert "Still in: cat and bob" in (await party.ok("tournament standings")).private
    await party.ok("tournament result 1.2 cat")
    ties = [tie for ties in charts.bracket(event_in(party.store)).rounds for tie in ties]
    assert [(tie.names, tie.winner) for tie in ties] == [
        (("ann", "dan"), None),
        (("bob", "cat"), 1),
        (("(both forfeited)", "cat"), 1),
    ]


SCOTLAND = "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"


@pytest.mark.parametrize(
    "name", ["علی\u200cرضا", "👩\u200d🚀", "ශ්\u200dරී", "❤\ufe0f\u200d🔥", SCOTLAND]
)
async def test_a_name_keeps_the_joiners_that_spell_it(party, name):
    typed = f"\u200d\u202e{name}\u200b"
    await party.ok(f"@org tournament new {typed} swi\u200dss fulda-gap teams 2")
    await party.ok(f"@ann tournament join {typed}")
    event = event_in(party.store)
    assert event.name == event.entrants[0].team == name
    assert name in sheets.sheet("x.csv", ["name"], [[name]]).text

"""One workspace sees nothing of another's, though the same people, by the same ids, are in both."""

import pytest

from fulda.play import directory
from fulda.play.directory import Profile
from fulda.store.transaction import Transaction, transact
from tests.standins.driver import DM


@pytest.fixture
async def chat(club):
    await club.chat.install("T2", "south")
    await club.chat.install("T1", "north")
    return club.chat


async def answers(chat, user, text):
    """In T2, and in T1, where everything happens."""
    found = []
    for chat.visiting, channel in (("T2", "south"), ("T1", "north")):
        found.append((await chat.say(user, text, channel)).text)
    return found


async def test_games(club, chat):
    await club.start(channel="north")
    assert ["#north" in text for text in await answers(chat, "ann", "games")] == [False, True]
    home = await chat.open_home("ann")
    assert "#north" in home.text
    chat.visiting = "T2"
    assert "#north" not in (await chat.open_home("ann")).text
    assert "no game going" in (await chat.say("ann", "status", DM)).text
    await chat.click("ann", "Play", on=home)
    assert "another channel" in chat.home("ann").text


async def test_packs(chat):
    sheet = ("units.csv", b"handle,attack\n79GT,30\n")
    await chat.say("mod", "pack upload boxed fulda-gap", "north", file=sheet)
    assert ["boxed" in text for text in await answers(chat, "ann", "pack list")] == [False, True]
    shown = await answers(chat, "ann", "pack show boxed")
    assert ["79GT" in text for text in shown] == [False, True]
    assert ["is open" in text for text in await answers(chat, "ann", "new boxed")] == [False, True]


async def test_tournaments_and_ratings(club, chat):
    await chat.say("cat", "tournament new Cup knockout fulda-gap", "north")
    for user in ("ann", "bob"):
        await chat.say(user, "tournament join", "north")
    await chat.say("cat", "tournament start", "north")
    standings = await answers(chat, "ann", "tournament standings")
    assert ["Cup" in text for text in standings] == [False, True]
    (game,) = (name for name in chat.front.channels.values() if name.startswith("cup"))
    assert club.match(game).workspace.id == "T1"
    for user in ("ann", "bob") * 4:
        await chat.say(user, "done anyway", game)
    await chat.say("bob", "resign yes", game)
    for text in ("tournament ratings", "tournament record @ann"):
        assert ["bob" in text for text in await answers(chat, "cat", text)] == [False, True]


async def test_settings_and_moderators(chat):
    await chat.say("ann", "me zone Munich", "north")
    settings = await answers(chat, "ann", "me settings")
    assert ["Europe/Berlin" in text for text in settings] == [False, True]
    await chat.say("mod", "mod name @cat", "north")
    refusals = await answers(chat, "cat", "pack remove boxed")
    assert ["moderator" in text.lower() for text in refusals] == [True, False]
    chat.visiting = "T2"
    await chat.say("ann", "me forget yes", "south")
    assert await answers(chat, "ann", "me settings") == settings


async def test_a_profile_from_before_they_were_kept_apart_is_shared_out(club, chat):
    ann, games, spaces = chat.person("ann"), {}, {}
    for chat.visiting, channel in (("T2", "south"), ("T1", "north")):
        await club.start(channel=channel)
        games[channel], spaces[channel] = (
            club.match(channel).record.id,
            club.match(channel).workspace,
        )

    def as_released(tx):
        for workspace in spaces.values():
            tx.delete(directory.profile_key(workspace, ann))
        ids = list(games.values())
        old = Profile(games=ids, past_games=ids, servers=[spaces["north"]], zone="Europe/Oslo")
        tx.save(f"person:slack:{ann}", old)

    transact(club.store, lambda: club.now, as_released)
    chat.visiting = ""  # A third workspace, where she has never played.
    assert "Time zone: UTC" in (await chat.say("ann", "me settings")).text
    for text, here, there in zip(
        await answers(chat, "ann", "games"), games, reversed(games), strict=True
    ):
        assert (f"#{here}" in text, f"#{there}" in text) == (True, False)
    tx = Transaction(club.store, club.now)
    north = tx.peek(Profile, directory.profile_key(spaces["north"], ann))
    assert (north.past_games, north.servers) == ([games["north"]], [spaces["north"]])
    assert north.zone == "Europe/Oslo"
    assert club.store.get(f"person:slack:{ann}") is None

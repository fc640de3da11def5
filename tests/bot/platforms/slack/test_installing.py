"""Installing, uninstalling and renewing, on each kind of store."""

import asyncio
import logging
import time
import zipfile
import zlib
from contextlib import closing
from dataclasses import replace

import pytest
from aiohttp import web
from aiohttp.test_utils import TestClient, TestServer

from fulda.bot.chat import outbox
from fulda.bot.chat.messages import Drawn, Message
from fulda.bot.platforms.slack import oauth
from fulda.bot.runtime.adapters import makers
from fulda.bot.runtime.doctor import silent_games
from fulda.bot.runtime.logs import redact
from fulda.bot.runtime.settings import Settings
from fulda.bot.runtime.worker import Worker
from fulda.play.durations import DAY, HOUR
from fulda.play.refusals import TryLater
from fulda.store import backup
from fulda.store.base import Commit, Post
from fulda.store.sqlite import SqliteStore
from fulda.store.transaction import transact
from tests.standins import slack_chat, slack_emulator
from tests.standins.slack_chat import DISTRIBUTION

HELLO = Drawn(Message(text="Hello"))


@pytest.fixture
async def chat(open_slack, dispatcher, tmp_path):
    with closing(SqliteStore(tmp_path / "store")) as store:
        async with open_slack(dispatcher, many=True, store=store) as chat:
            yield chat


def served(platform):
    return {each.id for each in platform.workspaces()} & {"T1", "T2", "E1"}


async def drain(chat, platform):
    async def draw(message):
        return Drawn(message)

    await Worker(chat.store, {"slack": platform}, draw, None).drain()


def queue(chat, channel):
    transact(chat.store, time.time, lambda tx: outbox.send(tx, channel, HELLO.message))


async def test_each_workspace_is_served_with_its_own_token(open_slack, dispatcher, store):
    async with open_slack(dispatcher, many=True, store=store) as chat:
        asked = await chat.begin_install()
        assert sorted(asked["scope"].split(",")) == sorted(slack_emulator.SCOPES)
        assert asked["redirect_uri"] == "https://war.example.org/slack/oauth_redirect"
        code = chat.front.tokens.approve("T9")
        statuses = [await chat.finish_install(code, asked["state"])]
        statuses += [await chat.finish_install(chat.front.tokens.approve("T1"), asked["state"])]
        assert (statuses, served(chat.platform)) == ([200, 401], set())
        for owner in ("T1", "T2", "E1"):
            channel = await chat.install(owner, owner.lower())
            await chat.say("mod", "status", owner.lower())
            assert (dispatcher.requests[-1].channel, dispatcher.requests[-1].moderator) == (
                channel,
                True,
            )
            queue(chat, channel)
        queue(chat, chat.channel())

        alone = chat.another(distribution=None)
        await alone.post(chat.channel(), Drawn(Message(text="Awake")), "1")
        await drain(chat, alone)
        assert [len(chat.posts(name)) for name in ("table", "t1", "t2", "e1")] == [2, 0, 0, 0]
        await drain(chat, chat.another(None))
        assert [len(chat.posts(name)) for name in ("table", "t1", "t2", "e1")] == [2, 1, 1, 1]
        assert not list(store.posts())


@pytest.mark.parametrize(("key", "status"), [("k" * 32, 302), ("", 404)])
async def test_the_key_turns_it_on(store, dispatcher, key, status):
    settings = Settings(
        SLACK_BOT_TOKEN="" if key else "xoxb-1",
        SLACK_SIGNING_SECRET="signs",
        SLACK_CLIENT_ID="1.2",
        SLACK_CLIENT_SECRET="buys",
        FULDA_SLACK_KEY=key,
        FULDA_PUBLIC_URL="war.example.org",
    )
    assert settings.problems() == []
    assert {"buys", key or "xoxb-1"} < set(settings.secrets())
    application = web.Application()
    assert list(makers(settings, store, dispatcher, application)) == ["slack"]
    async with TestClient(TestServer(application, host="127.0.0.1")) as client:
        assert (await client.get("/slack/install", allow_redirects=False)).status == status


def test_posts_are_leased_by_workspace_from_behind_many_others(store):
    queues = [f"slack:T1{n}:C" for n in range(50)] + ["slack:T1:C", "slack:T2:@U", "discord:T1:C"]
    store.commit(Commit(posts=[Post(name, b"") for name in queues]), 0)
    leased = store.lease_posts(["slack:T1", "slack:T2", "discord"], 1, 30, 4)
    assert sorted(lease.key for lease in leased) == sorted(queues[-3:])
    assert {lease.attempts for lease in store.lease_posts(["slack"], 1, 30, 99)} == {1}
    store.finish_post(leased[0])
    assert [store.has_posts(lease.key) for lease in leased] == [False, True, True]


async def test_a_callback_that_we_did_not_start_installs_nothing(chat, monkeypatch):
    code, state = chat.front.tokens.approve("T1"), (await chat.begin_install())["state"]
    other = (await chat.begin_install())["state"]
    assert await chat.finish_install(code, state, cookie=other) == 400
    assert await chat.finish_install(code, "abc123") == 401
    assert await chat.finish_install("mistaken", other) == 401
    assert not list(chat.store.keys())
    monkeypatch.setattr(oauth, "STATE_SECONDS", -1)
    assert await chat.finish_install(code, state) == 401
    assert not served(chat.platform)


async def test_a_workspace_without_the_app_is_told_where_to_get_it(chat, dispatcher):
    chat.visiting = "T1"
    assert DISTRIBUTION.install_url in (await chat.say("ann", "status")).text
    assert dispatcher.requests == []


@pytest.mark.parametrize("owner", ["T1", "E1"])
@pytest.mark.parametrize(
    "event", [{"type": "app_uninstalled"}, {"type": "tokens_revoked", "tokens": {"bot": ["U0"]}}]
)
async def test_after_an_uninstall_posts_wait_for_the_next_install(chat, owner, event):
    await chat.install("T2")
    channel = await chat.install(owner, "club")
    await chat.event(type="tokens_revoked", tokens={"oauth": ["U1"]})
    await chat.event(age=300, **event)
    assert served(chat.platform) == {owner, "T2"}
    chat.front.tokens.spoil(owner, "account_inactive")
    await chat.event(**event)
    assert served(chat.another(None)) == {"T2"}
    queue(chat, channel)
    calls = len(chat.front.calls)
    await drain(chat, chat.platform)
    assert len(chat.front.calls) == calls
    await chat.install(owner)
    await drain(chat, chat.platform)
    assert [seen.text for seen in chat.posts("club")] == ["Hello"]


@pytest.mark.parametrize(("error", "kept"), [("token_revoked", set()), ("invalid_auth", {"T1"})])
async def test_a_revocation_that_was_not_announced(chat, error, kept):
    channel = await chat.install("T1", "club")
    chat.front.tokens.spoil("T1", error)
    with pytest.raises(TryLater, match="Install the app there again"):
        await chat.platform.post(channel, HELLO, "1")
    assert served(chat.platform) == kept
    assert len(await chat.platform.diagnose()) == len(kept)


async def test_an_organisation_makes_channels_in_the_parents_workspace(chat):
    channel = await chat.install("E1", "club")
    opened = await chat.platform.open_channel(channel, "game", [])
    assert opened.workspace.id == "E1"
    assert dict(chat.front.calls)["conversations.create"]["team_id"] == "T0NORTH"


async def test_a_rotating_token_is_renewed_once_by_two_processes(chat):
    tokens = chat.front.tokens
    tokens.lifetime = oauth.RENEW_SECONDS - 60
    channel = await chat.install("T1", "club")
    other = await chat.add_channel("other")
    first, tokens.lifetime = tokens.issued[-2], 12 * 3600
    second = chat.another(None)
    await asyncio.gather(chat.platform.post(channel, HELLO, "1"), second.post(other, HELLO, "2"))
    del tokens.owners[first]
    await chat.platform.post(channel, HELLO, "3")
    await second.post(other, HELLO, "4")
    assert len(chat.posts("club") + chat.posts("other")) == 4
    assert sum("refresh_token" in form for _, form in chat.front.calls) == 1


async def test_a_token_that_expires_early_is_renewed_until_that_is_refused(chat):
    tokens = chat.front.tokens
    tokens.lifetime = 12 * 3600
    channel = await chat.install("T1", "club")
    tokens.spoil("T1", "token_expired")
    with pytest.raises(TryLater):
        await chat.platform.post(channel, HELLO, "1")
    await chat.platform.post(channel, HELLO, "1")
    assert len(chat.posts("club")) == 1
    tokens.spoil("T1", "token_revoked")
    tokens.refreshers.clear()
    for _ in range(2):
        with pytest.raises(TryLater):
            await chat.platform.post(channel, HELLO, "2")
    assert not served(chat.platform)


async def test_no_token_is_in_a_log_or_a_backup_which_restores_with_the_key(chat, caplog, tmp_path):
    caplog.set_level(logging.WARNING, "aiohttp.access")  # As `serve` has it.
    caplog.set_level(logging.DEBUG)
    chat.front.tokens.lifetime = oauth.RENEW_SECONDS - 60
    state = (await chat.begin_install())["state"]
    chat.front.errors["oauth.v2.access"].append("internal_error")
    await chat.finish_install(chat.front.tokens.approve("T1"), state)
    channel = await chat.install("T1", "club")
    chat.front.tokens.lifetime = 12 * 3600
    await chat.platform.post(channel, HELLO, "1")
    backup.backup(chat.store, tmp_path / "games.zip")
    with zipfile.ZipFile(tmp_path / "games.zip") as archive:
        entries = [archive.read(name) for name in archive.namelist()]
    held = b"".join(zlib.decompress(each[4:]) if each[:2] == b"FZ" else each for each in entries)
    assert b'"T1"' in held
    assert "Installed" in caplog.text
    for secret in (*chat.front.tokens.issued, DISTRIBUTION.client_secret, DISTRIBUTION.key):
        assert secret not in caplog.text + held.decode()
        assert "T1" not in redact(secret)

    with closing(SqliteStore(tmp_path / "restored")) as chat.store:
        backup.restore(chat.store, tmp_path / "games.zip", time.time())
        await chat.another(None).post(channel, HELLO, "2")
        assert len(chat.posts("club")) == 2
        keyless = chat.another(None, distribution=replace(DISTRIBUTION, key="other" * 7))
        assert not served(keyless)
        (fault,) = await keyless.diagnose()
        assert "FULDA_SLACK_KEY does not open the tokens of T1" in fault


@pytest.mark.parametrize("how", ["uninstalled", "FULDA_SLACK_KEY"])
async def test_clocks_stop_while_a_workspace_has_no_token(club, how, monkeypatch):
    chat = club.chat
    for owner in ("T2", "T1"):
        await chat.install(owner, owner.lower())
        await club.start("fulda-gap clock 12h expiry win", owner.lower())
    if how == "uninstalled":
        await chat.event(type="app_uninstalled")
    else:
        monkeypatch.setattr(slack_chat, "DISTRIBUTION", replace(DISTRIBUTION, key="other" * 7))
        await chat.restart(club.dispatcher)
        club.serve(chat)
    club.now += DAY
    await chat.after()
    assert not club.match("t1").record.result
    assert bool(club.match("t2").record.result) == (how == "uninstalled")
    (line,) = [line for line in silent_games(club.store, club.now) if "slack:T1" in line]
    assert how in line

    await chat.install("T1")
    await chat.after()
    assert [seen.pinged for seen in chat.posts("t1")[-2:]] == [[], [club.mover("t1")]]
    club.now += 12 * HOUR
    await chat.after()
    assert club.match("t1").record.result.how == "forfeit"

"""Who gets in to a board, and who gets nothing."""

import asyncio
import gzip
import zlib

import pytest
from yarl import URL

from fulda.bot.runtime.logs import redact
from fulda.play.durations import DAY, HOUR
from fulda.store.documents import decode
from fulda.web import art, links, sessions
from fulda.web.protection import MAX_BODY_BYTES

pytestmark = pytest.mark.asyncio(loop_scope="module")


def token_of(link):
    return link.partition("#")[2]


def cookie_of(client):
    (cookie,) = client.cookie_jar
    return cookie


def plan_of(host):
    return f"{art.address()[1:]}/{host.match.record.terms.data}/plan.json"


async def sign_in(client, token, **options):
    async with client.post("session", json={"token": token}, **options) as response:
        return response.status


async def answers(host, client, **options):
    """The statuses from each kind of route that holds something of the game."""
    statuses = set()
    for method, path in (("GET", "stream"), ("GET", plan_of(host)), ("POST", "api/state")):
        body = {} if method == "POST" else None
        async with client.request(method, path, json=body, **options) as response:
            statuses.add(response.status)
            assert response.ok or set(await response.json()) <= {"error", "code", "rule"}
    return statuses


async def test_a_link_is_exchanged_for_a_cookie_that_only_this_game_s_page_can_use(host):
    link = await host.new()
    client = host.client(link)
    assert await answers(host, client) == {403}
    assert await sign_in(client, f" {token_of(link)}\n") == 200
    assert await answers(host, client) == {200}
    cookie = cookie_of(client)
    assert (cookie["httponly"], cookie["samesite"]) == (True, "Strict")
    assert cookie["path"].rstrip("/") == f"/board/{host.match.record.id}"


async def test_a_link_from_the_lobby_is_good_once_the_game_begins(host):
    await host.ok("@ann new fulda-gap east")
    client = await host.signed_in(await host.link("ann"))
    assert (await (await client.post("api/state", json={})).json())["heading"] == "Lobby"
    await host.ok("@bob join west")
    assert await answers(host, client) == {200}


async def test_the_shell_holds_nothing_and_spends_nothing(host):
    link = await host.new()
    client, game = host.client(link), host.match.record.id
    pages = []
    for each in (game, "0123456789"):
        elsewhere = {"Origin": "https://example.org", "Sec-Fetch-Site": "cross-site"}
        async with client.get(f"/board/{each}", headers=elsewhere) as response:
            pages.append((await response.text()).replace(each, "GAME"))
            assert "frame-ancestors 'none'" in response.headers["Content-Security-Policy"]
            assert response.headers["Cache-Control"] == "no-store"
            assert response.headers["Referrer-Policy"] == "same-origin"
    assert pages[0] == pages[1]
    assert "data-art" in pages[0]
    assert await sign_in(client, token_of(link)) == 200


@pytest.mark.parametrize("person", ["ann", "cat"])
async def test_no_change_to_a_token_gets_in(host, person):
    await host.new()
    link = await host.link(person)
    client, token = host.client(link), token_of(link)
    changed = [f"{token[:n]}{'01'[c == '0']}{token[n + 1 :]}" for n, c in enumerate(token)]
    changed += [token[:-1], token + "0", token.upper(), "", "é" * 50, token.replace("-0", "-00", 1)]
    changed += [token.replace(token.split("-")[0], kind) for kind in ("seated", "watching")]
    changed += [token.replace("watch", "seat") if person == "cat" else "watch" + token[4:], 7, None]
    assert {await sign_in(client, each) for each in changed} == {403}
    assert await answers(host, client) == {403}


async def test_a_link_is_not_a_cookie_nor_a_cookie_a_link(host):
    link = await host.new()
    cookie, stranger = cookie_of(await host.signed_in(link)).value, host.client(link)
    assert await answers(host, stranger, cookies={sessions.COOKIE: cookie}) == {200}
    assert await answers(host, stranger, cookies={sessions.COOKIE: token_of(link)}) == {403}
    assert await sign_in(stranger, cookie) == 403


async def test_another_game_s_link_cookie_and_map_get_nothing(host):
    first = await host.new()
    client, own_plan = await host.signed_in(first), plan_of(host)
    await host.ok("#other")
    other = host.client(await host.new("doomsday-berlin"))
    assert await sign_in(other, token_of(first)) == 403
    assert await answers(host, other, cookies={sessions.COOKIE: cookie_of(client).value}) == {403}
    assert [(await client.get(plan)).status for plan in (own_plan, plan_of(host))] == [200, 403]


@pytest.mark.parametrize(
    "lines",
    [
        ["@ann game leave yes"],
        ["@ann game leave yes", "join east"],
        ["@mod mod replace @ann @cat"],
        ["@ann board reset"],
        ["@ann resign yes", "me forget yes"],
    ],
)
async def test_a_link_and_its_cookie_die_with_the_seat(host, lines):
    link = await host.new()
    ann, bob = await host.signed_in(link), await host.signed_in(await host.link("bob"))
    await host.ok(*lines)
    assert await answers(host, ann) == {403}
    assert await sign_in(ann, token_of(link)) == 403
    assert await answers(host, bob) == {200}
    assert await answers(host, await host.signed_in(await host.link("ann"))) == {200}


async def test_a_link_lasts_an_hour_and_its_cookie_thirty_days(host):
    link = await host.new(settings="clock none")
    bob = await host.signed_in(await host.link("bob"))
    host.now += HOUR - 1
    ann = await host.signed_in(link)
    host.now += 1
    assert [await sign_in(each, token_of(link)) for each in (host.client(link), bob)] == [403, 403]
    assert await sign_in(ann, token_of(link)) == 200
    host.now += 30 * DAY - 1
    assert await answers(host, ann) == {200}
    host.now += 1
    assert await answers(host, ann) == {403}


async def test_a_watcher_s_link_outlasts_the_game_and_gives_no_seat(host):
    await host.new()
    link = await host.link("cat")
    assert link == await host.link("ann", "board watch")
    assert "seated" in await host.refused("@cat board reset")
    watcher = await host.signed_in(link)
    state = await (await watcher.post("api/state", json={})).json()
    assert state["side"] is None
    await host.ok("@bob resign yes", "#table new fulda-gap")
    host.now += 1000 * DAY
    assert (await (await host.signed_in(link)).post("api/state", json={})).status == 200


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://example.org"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
async def test_another_site_gets_nothing_even_with_the_cookie(host, headers):
    link = await host.new()
    client = await host.signed_in(link)
    assert await answers(host, client, headers=headers) == {403}
    assert await sign_in(client, token_of(link), headers=headers) == 403


async def test_a_post_must_say_where_it_comes_from(host):
    client = await host.signed_in(await host.new())
    del client.headers["Origin"]
    assert (await client.post("api/state", json={})).status == 403


@pytest.mark.parametrize("name", ["example.org", "127.0.0.1.example.org", "localhost.example.org"])
async def test_a_name_that_has_been_pointed_at_loopback_is_not_answered(host, name):
    link = await host.new()
    client, rebound = await host.signed_in(link), f"{name}:{URL(link).port}"
    headers = {"Host": rebound, "Origin": f"http://{rebound}"}
    assert await answers(host, client, headers=headers) == {421}
    assert (await client.get("/", headers=headers)).status == 421


async def test_a_body_past_the_limit_is_refused_however_it_is_sent(host):
    client = await host.signed_in(await host.new())
    body = b" " * MAX_BODY_BYTES + b"{}"

    async def in_chunks():
        yield body

    packed = {"data": gzip.compress(body), "headers": {"Content-Encoding": "gzip"}}
    for how in ({"data": body}, {"data": in_chunks()}, packed):
        async with client.post("api/state", **how) as response:
            assert (response.status, (await response.json())["code"]) == (413, "refused")
    assert (await client.post("api/state", data=body[2:])).status == 200


async def test_one_person_s_flood_stops_only_them_and_only_for_a_minute(host, monkeypatch):
    monkeypatch.setattr(sessions, "REQUESTS_PER_MINUTE", 10)
    ann, bob = await host.signed_in(await host.new()), await host.signed_in(await host.link("bob"))
    flood = await asyncio.gather(*(ann.get(plan_of(host)) for _ in range(12)))
    assert sorted(each.status for each in flood) == [200] * 9 + [429] * 3
    assert await answers(host, bob) == {200}
    host.now += 60
    assert await answers(host, ann) == {200}


async def test_no_token_is_stored_posted_or_logged(host):
    link = await host.new()
    watching = await host.link("cat")
    cookie = cookie_of(await host.signed_in(link)).value
    place = links.keys_key(host.match.record.id)
    key = decode(links.Keys, host.store.get(place).data).key
    hidden = [token_of(link), token_of(watching), cookie, key]
    assert key not in [secret.key for secret in host.game.state.dice.secrets]
    stored = b"".join(
        zlib.decompress(host.store.get(each).data[4:])
        for each in host.store.keys("")
        if each != place
    )
    assert b"fulda-gap" in stored
    assert [each for each in hidden if each[-32:].encode() in stored] == []
    said = await host.ok("@ann board")
    assert [message.to for message in said.messages] == ["@ann"]
    assert redact(" ".join(hidden)) == " ".join(["[redacted]"] * 4)
    assert redact(link) == link.partition("#")[0] + "#[redacted]"

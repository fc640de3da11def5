"""Exports, and what `verify` catches."""

import hashlib
import hmac
import json
import re

import pytest
from PIL import Image

from fulda.bot.chat import luck
from fulda.engine.core.errors import DataError
from fulda.play.games import audit, log


@pytest.fixture
async def finished(party):
    said = await party.start(scenario="fulda-gap")
    posts = []
    while not said.over:
        said = await party.ok(f"@{said.waiting[0]} auto")
        posts.append(said.public)
    party.posts = "\n".join(posts)
    party.export = json.loads(audit.export(party.match, None))
    return party


def entries(export, having):
    return [link["entry"] for link in export["log"] if having in link["entry"]]


def rechained(export):
    """What a careful forger would do."""
    head = ""
    for link in export["log"]:
        head = log.chained(head, log.digest(link["entry"]))
        link["head"] = head[:12]
    return json.dumps(export | {"head": head})


async def test_a_finished_game_verifies_against_the_channels_posts(finished):
    seals = re.findall(r"`log \d+:\w+`", finished.posts)
    assert len(seals) > 2 * finished.match.record.turn
    assert "follow from the committed secret" in audit.verify(json.dumps(finished.export), seals)
    assert finished.export["secrets"][0]["key"] in finished.posts


async def test_a_die_can_be_checked_by_the_documented_formula_alone(finished):
    key = finished.export["secrets"][0]["key"].encode()
    assert entries(finished.export, "hash")[0]["hash"] == hashlib.sha256(key).hexdigest()
    rolls = [roll for entry in entries(finished.export, "rolls") for roll in entry["rolls"]]
    assert [number for number, _, _ in rolls] == list(range(finished.export["rolls"]))
    for number, sides, value in rolls:
        assert value == int(hmac.new(key, b"%d" % number, "sha256").hexdigest(), 16) % sides + 1


async def test_changed_orders_rolls_secrets_and_results_are_rejected(finished):
    seal = re.findall(r"`log \d+:\w+`", finished.posts)[-1]

    def forged(change):
        export = json.loads(json.dumps(finished.export))
        change(export)
        return export

    def order(export):
        next(e for e in entries(export, "text") if e["kind"] == "orders")["text"] += "; done"

    def roll(export):
        first = entries(export, "rolls")[0]["rolls"][0]
        first[2] = first[2] % 6 + 1

    attempts = {
        "has been changed": json.dumps(forged(order)),
        "never passed through": rechained(forged(order)),
        "does not end at its stated head": json.dumps(forged(lambda e: e["log"].pop())),
        "stated result": json.dumps(forged(lambda e: e["result"].update(winner="draw"))),
        "secret": json.dumps(forged(lambda e: e["secrets"][0].update(key="0"))),
        "not a game export": "[1, 2",
    }
    for cause, text in attempts.items():
        with pytest.raises(DataError, match=cause):
            audit.verify(text, [seal])
    with pytest.raises(DataError, match="a roll that the secret does not give"):
        audit.verify(rechained(forged(roll)))


async def test_an_export_in_mid_game_holds_no_secret_of_anyone_elses(party):
    await party.start(scenario="fulda-gap")
    await party.ok("@bob standing retreat toward Hanau", "draft add hold USV around Hanau")
    match = party.match
    match.write({"kind": "card", "text": "a sealed choice", "side": "west", "secret": True})
    text = audit.export(match, "east")
    for hidden in (match.game.state.dice.secrets[0].key, "toward", "around", "sealed choice"):
        assert hidden not in text
    assert "cannot be checked yet" in audit.verify(text)
    assert "sealed choice" in audit.export(match, "west")


async def test_luck_sets_results_against_expectation(finished):
    chart = luck.chart(finished.match, None)
    rolled = [e for e in entries(finished.export, "battle") if len(e["battle"]["chances"]) > 1]
    bars = [bar for name, group in chart.groups.items() if "attacks" in name for bar in group]
    assert sum(bar.actual for bar in bars) == len(rolled) > 0
    assert sum(bar.expected for bar in bars) == pytest.approx(len(rolled), abs=0.4)


async def test_the_end_brings_a_replay_within_its_limits(finished, parties, tmp_path):
    viewer = parties(finished.store, folder=tmp_path / "out")
    (path,) = (await viewer.ok("chart replay")).messages[0].images
    with Image.open(path) as replay:
        assert 3 < replay.n_frames <= 40
        assert replay.width <= 800
        assert replay.height <= 600


async def test_a_computer_sides_standing_orders_are_kept_and_its_game_verifies(party):
    said = await party.ok("@ann new doomsday-berlin west fast", "computer east")
    while not said.over:
        said = await party.ok("@ann auto")
    books = party.game.state.standing
    assert books["east"].in_force.orders
    assert not books["west"].latest.orders
    assert "follow from the committed secret" in audit.verify(audit.export(party.match, None))

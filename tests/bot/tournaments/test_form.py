"""`tournament new` with no terms."""

import re

import pytest

from fulda.bot.chat.messages import MAX_FORM_TEXT, Request
from fulda.bot.platforms.terminal.table import WORKSPACE
from fulda.play.durations import DAY
from fulda.play.people import Channel, Person
from tests.bot.tournaments.club import event_in


async def send(party, text):
    channel = Channel(workspace=WORKSPACE, id=party.table.channel)
    request = Request(str(hash(text)), channel, Person(id="ann", name="ann"), text)
    return await party.table.dispatcher.handle(request)


async def submit(party, **values):
    form = (await send(party, "tournament new")).form
    text = form.value
    for field, value in values.items():
        text = re.sub(rf"(?m)^{field}: [^#\n]*", f"{field}: {value} ", text)
    return await send(party, f"{form.submit.command} {text}")


async def test_platforms_know_beforehand_that_a_form_follows(party):
    assert party.table.dispatcher.opens_form("tournament new")
    assert not party.table.dispatcher.opens_form("tournament new Cup swiss fulda-gap")
    assert len((await send(party, "tournament new")).form.value) <= MAX_FORM_TEXT


async def test_a_name_is_all_that_the_form_needs(party):
    assert (await submit(party, name="Cup # 1; the knockout fulda-gap")).ok
    event = event_in(party.store)
    assert (event.name, event.format) == ("Cup # 1; the knockout fulda-gap", "swiss")
    assert (event.terms.scenario, event.mirrored, event.team_size) == ("brezhnev-blitz", False, 1)


async def test_every_field_counts(party):
    terms = {"scenario": "Fulda-Gap", "mirrored": "Yes", "teams": "2", "rounds": "3"}
    assert (await submit(party, name="Cup", deadline="10 days", options="fast", **terms)).ok
    event = event_in(party.store)
    assert (event.terms.scenario, event.terms.preset, event.mirrored) == ("fulda-gap", "fast", True)
    assert (event.team_size, event.swiss_rounds, event.round_seconds) == (2, 3, 10 * DAY)


@pytest.mark.parametrize(
    ("wrong", "told"),
    [
        ({"name": ""}, "needs its `name`"),
        ({"format": "league"}, "`round-robin`"),
        ({"scenario": "chess"}, "chess"),
        ({"mirrored": "perhaps"}, "`yes` or `no`"),
        ({"clock": "soon"}, "soon"),
    ],
)
async def test_a_mistake_is_named_and_the_form_is_handed_back(party, wrong, told):
    reply = await submit(party, **{"name": "Cup", "deadline": "9d", **wrong})
    reason, _, again = reply.message.text.rpartition("\n")
    assert not reply.ok
    assert told in reason
    assert "deadline: 9d" in again


async def test_the_terminals_example_works_as_it_is_shown(party):
    example = re.search(r"`(tournament new name.*?)`", await party.refused("tournament new"))[1]
    await party.ok(example)
    assert event_in(party.store).name == "Spring Cup"

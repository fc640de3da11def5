"""Choosing a game's optional rules."""

import pytest

from fulda.bot.chat.messages import Request
from fulda.bot.platforms.terminal.table import WORKSPACE
from fulda.play.people import Channel, Person


async def test_options_are_typed_or_picked_and_reach_the_game(party):
    said = await party.ok("@ann new tww-arctic east Winter, chemical")
    assert "Options: chemical, winter." in said.public
    assert "`nuclear`: Nuclear warfare" in said.private
    said = await party.ok(str(said.buttons["Add nuclear"]))
    said = await party.ok(str(said.buttons["Drop chemical"]))
    assert "ann changes the options to: nuclear, winter." in said.public
    await party.ok("@bob join west")
    assert set(party.game.state.options) == {"nuclear", "winter"}
    assert "`winter` (on)" in (await party.ok("@cat game options")).private.replace("**", "")
    assert "fixed" in await party.refused("@ann game options no winter")


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (["@ann game options nuclear peace"], "`peace` is not an option here"),
        (["@ann game options nuclear no"], "before the option"),
        (["@bob game options nuclear"], "Only whoever opened"),
        (["@bob join west", "@ann game options nuclear"], "until another sits down"),
    ],
)
async def test_a_refused_change_leaves_the_options_alone(party, lines, cause):
    await party.ok("@ann new tww-arctic winter", *lines[:-1])
    assert cause in await party.refused(lines[-1])
    assert party.match.record.terms.options == ["winter"]


async def test_options_are_completed_while_typing(party):
    async def completed(text):
        channel, ann = Channel(workspace=WORKSPACE, id="table"), Person(id="ann", name="ann")
        return await party.table.dispatcher.complete(Request("1", channel, ann, f"new {text}"))

    assert await completed("tww-gulf fast un") == [
        "tww-gulf fast uncertainty",
        "tww-gulf fast unsettled",
    ]
    rest = {
        line.removeprefix("tww-arctic winter ") for line in await completed("tww-arctic winter ")
    }
    assert rest == {"extended", "nuclear", "chemical", "advantage"}
    assert await completed("persian gulf") == ["tww-gulf"]

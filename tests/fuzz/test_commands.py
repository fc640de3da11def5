"""Every command of the table, with mangled arguments, in a game, a lobby and a tournament."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fulda.bot.chat.messages import Request
from fulda.bot.commands.table import COMMANDS, find
from fulda.bot.platforms.terminal.table import WORKSPACE
from fulda.play.people import Channel, Person

from .mangling import fuzzed, mangled

SAMPLES = {
    "new": ["fulda-gap east fast clock 48h", "fulda-gap thread live bank 3d"],
    "game computer": ["west easy"],
    "orders": ["move {unit} to {hex}", "attack {hex} at 3:1"],
    "give": ["move {unit} to {hex}"],
    "preview": ["move {unit} to {hex} ; done"],
    "undo": ["1", "phase"],
    "game draft": ["add done", "change 1 done", "drop 1", "drop 1-2"],
    "suggest": ["toward {hex}", "plan 2"],
    "map": ["{hex}", "reach {unit}", "turn 1", "supply", "recap 1"],
    "units": ["{unit}", "idle {hex}"],
    "odds": ["{hex} at 4:1 with {unit}", "40 v 10"],
    "log": ["1"],
    "details": ["1 1 1"],
    "game report": ["1 1", "1"],
    "game closeups": ["1 1"],
    "pick": ["move {unit}"],
    "standing": ["retreat safest for {unit}"],
    "rules": ["13.2", "supply"],
    "me zone": ["UTC+05:30", "Europe/Berlin"],
    "me quiet": ["22-8", "22:30 to 8:00"],
    "me snooze": ["8h"],
    "game rollback": ["1"],
    "game vacation": ["3d"],
    "game team": ["@cat north of {hex}", "@cat senior"],
    "game dispute": ["1 it is wrong"],
    "mod replace": ["west @cat", "@bob computer"],
    "mod rollback": ["1"],
    "mod correct": ["{unit} to {hex}", "{unit} reduced"],
    "mod name": ["@cat remove"],
    "pack export": ["fulda-gap units"],
    "tournament new": ["Cup swiss fulda-gap rounds 3 clock 48h", "Cup knockout fulda-gap teams 2"],
    "tournament pairings": ["1"],
    "tournament result": ["1.1 @dan", "1.1 draw"],
    "tournament remove": ["@dan"],
    "tournament extend": ["3d"],
    "tournament record": ["@dan"],
}
"""Any other command starts from a word of its help."""
PEOPLE = {
    "tournament": ["#cup @org", "#cup @org", "#cup @dan", "#empty @mod"],
    "mod": ["#table @mod"],
    "new": ["#empty @ann"],
    "join": ["#lobby @cat"],
    "game computer": ["#lobby @ann"],
    "game options": ["#lobby @ann"],
}


def test_every_sample_is_for_a_command():
    assert set(SAMPLES) <= set(COMMANDS)


@pytest.mark.parametrize(
    "scenario",
    [
        "fulda-gap",
        *(pytest.param(each, marks=pytest.mark.long) for each in ("tww-arctic", "doomsday-berlin")),
    ],
)
def test_a_command_is_answered_and_a_refused_one_changes_nothing(saved, scenario, caplog):
    host = saved.host
    saved.run(host.start(scenario=scenario))
    while not (game := host.game).title.touches.moving(game):
        saved.run(host.ok(f"@{host.match.record.people(game.waiting)[0].id} done anyway"))
    mover = f"#table @{host.match.record.people(game.waiting)[0].id}"
    unit = next(each for each in game.forces(game.waiting) if game.state.units[each].hex)
    facts = {"unit": unit, "hex": game.state.units[unit].hex}
    saved.save(
        f"{mover} game draft add done",
        f"#lobby @ann new {scenario} east",
        "#cup @org tournament new Cup swiss fulda-gap",
        *(f"@{name} tournament join" for name in ("dan", "eve")),
        "@org tournament start",
    )
    before = game.state.dump()

    @fuzzed(120)
    @given(st.data())
    def check(data):
        name = data.draw(st.sampled_from(sorted(COMMANDS)) | st.sampled_from(sorted(SAMPLES)))
        words = [*re.findall(r"[\w@:+/-]+", COMMANDS[name].info.argument_help), *facts.values()]
        sample = data.draw(st.sampled_from(SAMPLES.get(name, words))).format(**facts)
        # At the terminal, `<` attaches a file.
        line = f"{name} {data.draw(mangled(sample, words))}".replace("<", "")
        who = PEOPLE.get(name) or PEOPLE.get(name.split()[0]) or [mover] * 4 + ["#dm @cat"]
        saved.put_back()
        caplog.clear()
        said = saved.run(host.say(f"{data.draw(st.sampled_from(who))} {line}"))
        assert find(line)[0].info.name == name
        asked = Channel(workspace=WORKSPACE, id="table"), Person(id="ann", name="ann")
        saved.run(host.table.dispatcher.complete(Request("typing", *asked, line)))
        assert not [record.exc_info for record in caplog.records if record.exc_info]
        assert said.messages
        host.table.channel = "table"
        assert said.ok or (not said.public and host.match.record.state == before)

    check()

"""Every command of the table, with mangled arguments, in a game, a lobby and a tournament."""

import re

from fulda.bot.chat.messages import Request
from fulda.bot.commands.table import COMMANDS
from fulda.bot.platforms.terminal.table import WORKSPACE
from fulda.play.people import Channel, Person

from .mangling import mangled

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


async def test_a_command_is_answered_and_a_refused_one_changes_nothing(moving, chances, caplog):
    host, facts = moving.host, {"unit": moving.unit, "hex": moving.hex}
    await host.ok(
        f"#lobby @ann new {host.game.scenario.outline.id} east",
        "#cup @org tournament new Cup swiss fulda-gap",
        *(f"@{name} tournament join" for name in ("dan", "eve")),
        "@org tournament start",
    )
    moving.save()
    players, answered = [f"#table @{moving.mover}"] * 4 + ["#dm @cat"], set()
    typist = Channel(workspace=WORKSPACE, id="table"), Person(id="ann", name="ann")
    for chance in chances(120):
        name = chance.choice([*COMMANDS, *SAMPLES, *SAMPLES])
        words = [*re.findall(r"[\w@:+/-]+", COMMANDS[name].info.argument_help), *facts.values()]
        sample = chance.choice(SAMPLES.get(name, words)).format(**facts)
        line = f"{name} {mangled(chance, sample, words)}"
        who = chance.choice(PEOPLE.get(name) or PEOPLE.get(name.split()[0]) or players)
        moving.put_back()
        await host.table.dispatcher.complete(Request("typing", *typist, line))
        said = await host.say(f"{who} {line}")
        assert not [record.exc_info for record in caplog.records if record.exc_info]
        assert said.messages
        assert said.ok or (not said.public and moving.unchanged)
        answered.add(said.ok)
    assert answered == {True, False}

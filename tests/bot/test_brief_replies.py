"""A reply leads with what happened and what is asked. The rest is a button away."""

from fulda.bot.commands.turn import outcome
from fulda.engine import registry
from fulda.engine.core.events import Event
from fulda.engine.core.sheets.sheet import Result
from fulda.engine.core.text import split_sheet


def read(line, *understood):
    return outcome.readings([Result(split_sheet(line)[0], "done", list(understood))])


def test_a_line_is_echoed_only_if_it_was_read_as_more_than_it_said():
    assert read("35m to e2124", "phases move-fight", "move 35M to E2124") == []
    assert read("place T51 in E2706", "place T51 to E2706") == []
    assert read("attack Fulda", "attack E1733 with 57G") == ["attack E1733 with 57G"]
    assert read("move UK7 to Celle", "move UK7 to 24.16") == ["move UK7 to 24.16"]
    assert read("done", "air E2031", "done") == ["air E2031"]


def test_a_setback_is_told_however_much_else_happened():
    def event(kind, text, **facts):
        return Event(kind=kind, rule="", text=text, turn=1, phase="", **facts)

    chatter = [event("draw", "x" * 90)] * 5
    setbacks = [event("halt", "Stopped short."), event("disband", "Gone.", lost=["CZ2M"])]
    told = outcome.happened(registry.built_in("brezhnev"), [*chatter, *setbacks])
    assert told == [*["x" * 90] * 2, "Stopped short.", "Gone.", "…and 3 more, under Details."]


async def test_each_battle_is_a_line_and_its_sum_is_under_details(party):
    await party.start()
    await party.until("phase-order")
    await party.ok("@ann suggest", "run", "suggest")
    said = await party.ok("run")
    details = await party.ok(f"{said.buttons['Details']}")
    battles = [line for line in said.private.splitlines() if ", **" in line]
    assert len(battles) > 1
    assert "(5.5)" not in said.private
    assert "Turn 1 1R (5.5)" in details.private
    assert "attack " in details.private.splitlines()[0]
    assert "move " not in details.private.splitlines()[0]


async def test_play_gives_the_question_and_a_button_for_the_score(party):
    await party.start()
    said = await party.ok("@bob done")
    played = await party.ok(f"@ann {said.buttons['Play']}")
    assert "default set-up" in played.private
    assert "city hexes:" not in played.private
    assert "city hexes:" in (await party.ok(f"{played.buttons['Score and stocks']}")).private
    assert "city hexes:" in (await party.ok("status")).private


async def test_details_keep_the_enemys_sealed_orders(party):
    await party.start(scenario="doomsday-fulda")
    await party.until("doomsday-strategy")
    said = await party.ok("@ann orders buy infrastructure")
    command = next(a.command for a in said.messages[-1].actions.values() if a.label == "Details")
    assert "buy infrastructure" in (await party.ok(f"@ann {command}")).private
    assert "infrastructure" not in (await party.ok(f"@bob {command}")).private

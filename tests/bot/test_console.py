"""What a person at the terminal table reads."""

import threading

from fulda.bot.platforms.terminal import console, table
from fulda.play.staff import Staff


async def test_the_reply_comes_before_a_long_thought_ends(party, monkeypatch):
    told, early, solve = threading.Event(), [], Staff.solve

    def slowly(staff, brief):
        assert told.wait(120)
        return solve(staff, brief._replace(level="easy"))

    def meanwhile(shown):
        early.extend(shown)
        if any("The computer is thinking. At hard" in each.text for each in shown):
            told.set()

    monkeypatch.setattr(Staff, "solve", slowly)
    monkeypatch.setattr(table, "PATIENCE", 0.01)
    await party.ok("@ann new fulda-gap east")
    outcome = await party.table.enter("computer west hard", meanwhile)
    assert told.is_set() and early[0].to == "@ann" and outcome.waiting == ["ann"]
    shown = [*early, *outcome.messages]
    assert sum("your move" in each.text for each in shown) == 1
    numbers = [number for each in shown for number in each.actions]
    assert numbers == list(range(1, len(numbers) + 1))
    await party.ok(str(numbers[-1]))


async def test_menus_that_list_the_same_things_have_their_headings(party, capsys):
    console._print_messages((await party.ok("new")).messages)
    printed = capsys.readouterr().out
    assert "Play in this channel\n[1] Brezhnev's War" in printed
    assert "Play in a place of its own\n[21] Brezhnev's War" in printed


async def test_a_hint_gives_commands_as_they_are_typed_here(party, capsys):
    said = await party.ok("learn")
    assert "Or type `/war orders retreat to E1735`." in said.public
    assert "For example" not in said.public
    console._print_messages(said.messages)
    assert "Or type `orders retreat to E1735`." in capsys.readouterr().out

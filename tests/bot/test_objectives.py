"""`objectives`, `map objectives` and `map turn N`."""

import pytest

from fulda.bot.chat.messages import Request
from fulda.play.people import Channel, Person


async def picture(party, text, who="ann"):
    channel = Channel(workspace=party.match.workspace, id=party.table.channel)
    request = Request(
        f"{text} {party.match.record.moment}", channel, Person(id=who, name=who), text
    )
    return (await party.table.dispatcher.handle(request)).message.pictures[0]


async def test_the_gaps_five_cities_start_as_natos(party):
    await party.start(scenario="fulda-gap")
    said = await party.ok("@cy objectives")
    assert (
        "**Held by NATO: 5**\nobjective: Frankfurt, Fulda, Gießen, Hanau, Schweinfurt"
        in said.private
    )
    for who, tone in (("ann", "bad"), ("bob", "good")):
        drawn = await picture(party, "map objectives", who)
        assert [(s.label, s.tone, len(s.hexes)) for s in drawn.overlay] == [("Held: NATO", tone, 5)]
        assert [m.side for m in drawn.view.markers if m.kind == "objective"] == ["west"] * 5


@pytest.mark.parametrize(
    ("scenario", "start", "place"),
    [
        ("brezhnev", "**Held by Soviet: 24**", ""),  # 4.5
        ("brezhnev", "Ruhr and city hex:", "Dortmund"),  # 4.4
        ("sandown", "3 VP:", "Ankara"),  # 4.3
        ("tww-arctic", "**Held by NATO", ""),
        ("doomsday-fulda", "? VP:", ""),  # 8.2.3
    ],
)
async def test_objectives_say_who_holds_them_and_their_worth(party, scenario, start, place):
    await party.start(scenario=scenario)
    lines = (await party.ok("game objectives")).private.splitlines()
    assert [line for line in lines if line.startswith(start) and place in line]


async def test_a_turns_map_is_the_position_as_it_ended(party):
    await party.start(scenario="fulda-gap")
    await party.until("place-air")
    assert "Turn 1 has not ended" in await party.refused("map turn 1")

    def places(view):
        return {face.handle: (face.hex, face.reduced) for face in view.faces}

    ends = [places(party.game.view(None))]
    while not party.game.state.outcome:
        turn = party.game.state.turn
        await party.ok(f"@{'ann' if party.game.waiting == 'east' else 'bob'} suggest", "run")
        if party.game.state.turn > turn or party.game.state.outcome:
            ends.append(places(party.game.view(None)))
    assert ends[0] != ends[1] != ends[2]
    for turn, end in enumerate(ends):
        assert places((await picture(party, f"map turn {turn}", "cy")).view) == end
    assert (await picture(party, "map turn 1 Fulda")).centre == "E1733"
    assert "never played" in await party.refused("map turn 4")
    for wrong in ("map turn", "map turn two", "map turn -1", f"map turn {'9' * 5000}"):
        assert "`map turn 2`" in await party.refused(wrong)
    assert "front, place or hex" in await party.refused("map turn 1 57G")

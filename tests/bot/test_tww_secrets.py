"""The Third World War's chits, sealed plans and standing orders, through the chat commands."""

import re

LOOKS = ["status", "log", "export", "chart neutrals", "chart nato"]
PACT_LOOKS = ["standing", "suggest", "chart plan", "preview invade Austria; strike Hannover; done"]
ONE = ["orders plan logistics western", "undo", "orders plan transfer F-16 to northern"]
OTHER = [
    "standing superiority none; retreat toward Bonn",
    "orders plan strike Kassel with Tornado",
    "undo",
    "orders plan strike Fulda; plan air superiority 2 F-15",
]


def unsealed(text):
    """The log's hashes cover salted secrets, so they differ and tell nothing."""
    return re.sub(r"\b[0-9a-f]{12,}\b", "#", text)


def shown(messages):
    return [
        (
            unsealed(m.text + "".join(path.read_text("utf-8") for path in m.files)),
            m.actions,
            [path.read_bytes() for path in m.images],
        )
        for m in messages
    ]


async def opened(party, chits, secrets):
    """Turn 1 has begun. Returns what the channel was told on the way."""
    await party.start(scenario="tww-germany")
    match = party.match
    match.game.state.chits = chits
    match.record.state = match.game.state.dump()
    match.tx.commit()
    return "".join([(await party.ok(f"@bob {line}")).public for line in (*secrets, "done anyway")])


async def test_natos_secrets_change_nothing_that_the_pact_or_a_spectator_sees(parties, tmp_path):
    seen, known = [], []
    for index, secrets in enumerate([({"AT": 0, "YU": 0}, ONE), ({"AT": 2, "YU": 2}, OTHER)]):
        party = parties(folder=tmp_path / str(index))
        public = unsealed(await opened(party, *secrets))
        lines = [f"@ann {line}" for line in LOOKS + PACT_LOOKS] + [f"@cat {line}" for line in LOOKS]
        seen.append([public, *[shown((await party.ok(line)).messages) for line in lines]])
        own = ("chart neutrals", "chart plan", "standing", "log")
        known.append([shown((await party.ok(f"@bob {line}")).messages) for line in own])
    assert seen[0] == seen[1]
    assert all(one != other for one, other in zip(*known, strict=True))


async def test_an_invasion_shows_only_the_chits_of_those_that_join(party):
    await opened(party, {"AT": 2, "YU": 1}, [])
    said = await party.ok("@ann orders invade Austria; done")
    assert "NATO Turn 3" in said.public
    assert "NATO Turn 4" not in said.public + said.private + (await party.ok("log")).private


async def test_the_defender_does_not_read_an_attacks_aircraft_in_the_log(party):
    await opened(party, {"AT": 0, "YU": 0}, [])
    await party.until("tww-combat")
    game = party.game
    await party.ok(f"@ann orders {game.question.prompt(game).example} air none advance")
    assert "air none advance" in (await party.ok("@ann log")).private
    theirs = (await party.ok("@bob log")).private
    assert "ann: attack " in theirs
    assert "air none" not in theirs

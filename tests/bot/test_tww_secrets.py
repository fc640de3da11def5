"""The Third World War's cards, chits, sealed choices and standing orders, through the chat."""

import re
from contextlib import contextmanager
from unittest.mock import patch

from fulda.bot.chat.messages import Drawn
from fulda.play.games import audit
from fulda.play.story import desk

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


@contextmanager
def rigged(party):
    match = party.match
    yield match.game.state
    match.record.state = match.game.state.dump()
    match.tx.commit()


async def seen_by(party, people, looks):
    """Pictures are compared as what they are drawn from, which holds at least as much."""
    seen = []

    async def unpainted(message):
        seen.append(unsealed(message.model_dump_json()))
        return Drawn(message)

    with patch.object(party.table, "_draw", unpainted):
        await party.ok(*(f"@{person} {line}" for person in people for line in looks))
    return seen


async def opened(party, chits, secrets):
    """Turn 1 has begun. Returns what the channel was told on the way."""
    await party.start(scenario="tww-germany")
    with rigged(party) as state:
        state.chits = chits
    return "".join([(await party.ok(f"@bob {line}")).public for line in (*secrets, "done anyway")])


async def test_natos_secrets_change_nothing_that_the_pact_or_a_spectator_sees(parties):
    seen, known = [], []
    for secrets in [({"AT": 0, "YU": 0}, ONE), ({"AT": 2, "YU": 2}, OTHER)]:
        party = parties()
        public = unsealed(await opened(party, *secrets))
        others = await seen_by(party, ["ann", "cat"], LOOKS)
        seen.append([public, *others, *await seen_by(party, ["ann"], PACT_LOOKS)])
        own = ("chart neutrals", "chart plan", "standing", "log")
        known.append(await seen_by(party, ["bob"], own))
    assert seen[0] == seen[1]
    assert all(one != other for one, other in zip(*known, strict=True))


async def test_an_invasion_shows_only_the_chits_of_those_that_join(party):
    await opened(party, {"AT": 2, "YU": 1}, [])
    said = await party.ok("@ann orders invade Austria; done")
    told = await party.wait(desk.QUIET_SECONDS)
    assert "Austria enters the war on the NATO side." in told.public
    report = await party.ok(f"@cat {told.buttons['Full report']}")
    assert "NATO Turn 3" in report.private
    heard = said.private + told.public + report.private + (await party.ok("@ann log")).private
    assert "NATO Turn 4" not in heard


async def test_the_defender_does_not_read_an_attacks_aircraft_in_the_log(party):
    await opened(party, {"AT": 0, "YU": 0}, [])
    await party.until("tww-combat")
    game = party.game
    await party.ok(f"@ann orders {game.question.prompt(game).example} air none advance")
    assert "air none advance" in (await party.ok("@ann log")).private
    theirs = (await party.ok("@bob log")).private
    assert "ann: attack " in theirs
    assert "air none" not in theirs


async def test_the_pacts_hand_and_sealed_card_show_only_once_both_have_chosen(parties):
    looks = ["status", "log", "export", "map", "chart cards", "chart influence", "chart neutrals"]
    natos = ["chart hand", "chart plan", "suggest", "preview card 2", "status"]
    seen, known, revealed = [], [], []
    for aside, iraq, order in [(2, 0, "card 1"), (6, 1, "discard denounce israel")]:
        party = parties()
        await party.start("fast uncertainty", "tww-gulf")
        with rigged(party) as state:
            state.diplomacy.aside = {"east": aside, "west": 5}
            state.chits["IQ"] = iraq
        await party.until("tww-card")
        public = unsealed((await party.ok(f"@ann orders {order}")).public)
        others = await seen_by(party, ["bob", "cat"], looks)
        others += await seen_by(party, ["ann"], ["chart neutrals"])  # 16.3.5: nobody sees Iraq's.
        seen.append([public, *others, *await seen_by(party, ["bob"], natos)])
        own = ["chart hand", "chart plan", "log"]
        known.append(await seen_by(party, ["ann"], own))
        revealed.append((await party.ok("@bob orders card 2")).public)
    assert seen[0] == seen[1]
    assert all(one != other for one, other in zip(*known, strict=True))
    assert "Pact plays Support the Tudeh (1). NATO plays Court the Army (2)." in revealed[0]
    assert "Pact discards Denounce Israel (5). NATO plays Court the Army (2)." in revealed[1]


async def test_restraint_and_escalation_are_sealed_until_both_have_answered(parties):
    looks = ["status", "log", "export", "chart nuclear"]
    natos = ["chart plan", "suggest", "preview restrain yes"]
    seen, revealed = [], []
    for sheet in ("escalate no; restrain yes", "escalate yes; restrain no"):
        party = parties()
        await party.start("live nuclear", "tww-germany")
        with rigged(party) as state:
            state.nuclear.level = 1
        await party.until("tww-restraint")
        public = unsealed((await party.ok(f"@ann orders {sheet}")).public)
        assert (party.game.question.name, party.game.waiting) == ("tww-restraint", "west")
        others = await seen_by(party, ["bob", "cat"], looks)
        seen.append([public, *others, *await seen_by(party, ["bob"], natos)])
        revealed.append((await party.ok("@bob orders restrain yes")).public)
    assert seen[0] == seen[1]
    assert "Pact announces nuclear restraint. NATO announces nuclear restraint." in revealed[0]
    assert "Pact announces" not in revealed[1]
    assert "NATO announces nuclear restraint." in revealed[1]


async def test_a_finished_diplomacy_game_shows_its_secrets_and_its_dice_can_be_checked(party):
    await party.start("fast uncertainty", "tww-gulf")
    with rigged(party) as state:
        state.diplomacy.aside = {"east": 5, "west": 5}
    await party.until("tww-card")
    said = await party.ok("@ann orders card 4", "@bob orders discard 1")
    assert "Kurds: committed" in said.public
    await party.ok("@bob resign yes")
    export = audit.export(party.match, None)
    assert "You seal Back a Free Kurdistan (4)" in export
    assert "follow from the committed secret" in audit.verify(export)

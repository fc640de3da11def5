"""Replies and posts say all that happened, and nothing that is not so."""

from fulda.bot.chat.messages import Drawn
from fulda.bot.platforms.discord import text
from fulda.bot.platforms.spans import parse
from fulda.engine.core.dice import Dice
from fulda.play.games.record import Draft


def recorded(party):
    """Gathers the messages that are posted from now on."""
    posts, post = [], party.table.post

    async def keep(channel, drawn: Drawn, nonce):
        posts.append(drawn.message)
        await post(channel, drawn, nonce)

    party.table.post = keep
    return posts


async def test_a_reply_tells_of_a_loyalty_roll_in_a_phase_that_it_ended(party, monkeypatch):
    await party.start()
    await party.until("phase-order")
    await party.ok("@ann orders move EG9T EG1M EG8M to E3305; done")
    monkeypatch.setattr(Dice, "value", lambda dice, number, sides: sides)
    said = await party.ok("orders attack Lübeck; done")
    assert party.game.state.phase != "Soviet combat"
    assert "die 6: disbands" in said.private


async def test_a_reply_tells_of_the_victory_that_it_brought(party):
    said = await party.start(scenario="fulda-gap")
    while not said.over:
        said = await party.ok(f"@{said.waiting[0]} done anyway")
    reason = party.game.state.outcome.reason
    assert said.private.count(reason) == 1


async def test_posted_maps_name_no_side_to_move(party):
    posts = recorded(party)
    said = await party.ok("@ann new fulda-gap east", "game computer west")
    assert said.waiting == ["ann"]
    maps = [p for post in posts for p in post.pictures if type(p).__name__ == "MapSpec"]
    assert maps[0].caption == "Set-up"
    assert {each.view.to_move for each in maps} == {None}


async def test_a_kept_done_lapses_with_its_phase(party):
    await party.start(scenario="fulda-gap")
    await party.until("phase-order")
    match = party.match
    seat, state = match.record.seats["east"][0], match.game.state
    for phase, left in ((state.phase, "done\nattack Fulda"), ("An earlier one", "attack Fulda")):
        kept = Draft(text="done\nattack Fulda", left_from=state.turn, left_in=phase)
        match.keep_draft("east", seat, kept)
        assert match.draft("east", seat).text == left


async def test_no_text_of_a_packs_lights_up_on_discord(party, tmp_path):
    lure = "@everyone https://a.example discord.gg/b"
    settings = "".join(f"{key},{lure} {key}\n" for key in ("name", "summary", "goal"))
    (tmp_path / "scenario.csv").write_text(f"setting,value\n{settings}")
    await party.ok(f"@mod pack upload lure fulda-gap < {tmp_path / 'scenario.csv'}")
    posts = recorded(party)
    await party.start(scenario="lure")
    written = "\n".join(text.write(parse(post.text)) for post in posts)
    for key in ("name", "summary", "goal"):
        assert f"{lure} {key}" in written.replace(text.INVISIBLE, "")
    assert not [live for live in ("@everyone", "://", ".gg/") if live in written]

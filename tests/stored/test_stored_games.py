"""Games stored by earlier code still open, whole, and play on."""

import pytest

from fulda.engine import registry
from fulda.play.games import audit
from fulda.play.games.record import Record
from fulda.render.map.artwork import art_for
from fulda.store.backup import restore
from fulda.store.documents import Document, NewerFormat, decode, encode
from fulda.store.sqlite import SqliteStore
from tests.bot.party import START, Party
from tests.stored.make import CHANNELS, FOLDER, mid_battle


@pytest.mark.parametrize("channel", CHANNELS)
@pytest.mark.parametrize("scenario", registry.outlines())
async def test_a_stored_game_plays_on_and_verifies(scenario, channel, tmp_path):
    party = Party(SqliteStore(tmp_path / "store"))
    restore(party.store, FOLDER / f"{scenario}.zip", START)
    said = await party.ok(f"#{channel} @cat status")
    game = party.game
    assert mid_battle(game) == (channel == "mid-battle")
    assert game.title.faults(game) == []
    assert "1. done" in (await party.ok(f"@{said.waiting[0]} draft")).private
    while party.game.state.turn == game.state.turn and not said.over:
        before = party.match.record.moment
        said = await party.ok(f"@{said.waiting[0]} done anyway")
        assert party.match.record.moment > before
    if not said.over:
        await party.ok("@ann resign yes")
    assert "follow from the committed secret" in audit.verify(audit.export(party.match, None))
    await party.table.dispatcher.close()
    party.store.close()


@pytest.mark.parametrize("scenario", ["fulda-gap", "sandown", "tww-arctic", "doomsday-berlin"])
async def test_a_stored_game_s_own_map_finds_the_art(scenario, tmp_path):
    party = Party(SqliteStore(tmp_path / "store"))
    restore(party.store, FOLDER / f"{scenario}.zip", START)
    await party.ok("#mid-battle @cat status")
    board = party.game.board
    (sheet,) = {cell.sheet for cell in board.cells.values()}
    art = art_for(board.info.sheets[sheet], board.cells)
    assert all(art.terrain[c.q, c.r] == c.terrain for c in board.cells.values())
    await party.table.dispatcher.close()
    party.store.close()


def test_a_game_stored_now_is_refused_by_code_that_would_drop_its_fields():
    class Released(Document):
        pass

    with pytest.raises(NewerFormat):
        decode(Released, encode(Record.model_construct()))

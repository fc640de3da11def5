"""The table's games, for the start page. It opens one with the commands that a person would."""

import secrets
from functools import partial
from typing import TYPE_CHECKING

from fulda.engine import registry
from fulda.engine.core.sides import SIDES, enemy_of
from fulda.play import directory
from fulda.play.games.record import Record, game_key
from fulda.play.gate import sender_key
from fulda.play.people import Channel
from fulda.play.refusals import Declined
from fulda.store.transaction import Transaction
from fulda.web import links
from fulda.web.start import Wish

from ...chat.messages import Request
from ..spans import bare
from .table import FIRST_SPEAKER, WORKSPACE

if TYPE_CHECKING:
    from .table import Table

_SENDER = sender_key(WORKSPACE.platform, FIRST_SPEAKER)


class TableShelf:
    person = FIRST_SPEAKER

    def __init__(self, table: "Table") -> None:
        self._table = table
        self.gate = table.dispatcher.gate

    def games(self, tx: Transaction) -> list[Record]:
        mine = directory.profile(tx, WORKSPACE, self.person.id)
        ids = dict.fromkeys([*mine.games, *mine.past_games])
        records = (tx.peek(Record, game_key(game)) for game in ids)
        return [r for r in records if r and r.state and r.sides_of(self.person.id)]

    async def open(self, wish: Wish) -> str:
        table = self._table
        channel = await table.open_channel(Channel(workspace=WORKSPACE, id=""), wish.scenario, ())
        sides = [wish.side] if wish.side else SIDES
        outline = registry.outlines().get(wish.scenario)
        # As with `learn`, a beginner is asked nothing out of turn.
        preset = "fast" if outline and outline.teaches else "standard"
        settings = " ".join([*sides, *wish.options, preset, "clock none"])
        await self._say(channel, f"new {wish.scenario} {settings}")
        if wish.side:
            await self._say(channel, f"computer {enemy_of(wish.side)}")
        record = table.record_in(channel.id)
        assert record
        return record.id

    async def link(self, game: str) -> str:
        return await self.gate.write(_SENDER, secrets.token_hex(10), partial(self._link, game))

    def _link(self, game: str, tx: Transaction) -> str:
        record = tx.peek(Record, game_key(game))
        mine = record and record.channel.workspace == WORKSPACE and record.sides_of(self.person.id)
        if not record or not mine or (player := record.index_of(self.person.id)) is None:
            raise Declined("You have no seat in such a game.")
        return links.for_player(tx, record, player)

    async def _say(self, channel: Channel, text: str) -> None:
        request = Request(secrets.token_hex(10), channel, self.person, text)
        reply = await self._table.dispatcher.handle(request)
        if not reply.ok:
            raise Declined(bare(reply.message.text))

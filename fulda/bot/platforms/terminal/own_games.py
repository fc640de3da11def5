"""One person's games, for the start page. It opens one with the commands that they would type."""

import secrets
from functools import partial

from fulda.engine import registry
from fulda.engine.core.sides import SIDES, enemy_of
from fulda.play import directory
from fulda.play.games.record import Record, game_key
from fulda.play.gate import sender_key
from fulda.play.people import Channel, Person, Workspace
from fulda.play.refusals import Declined
from fulda.store.transaction import Transaction
from fulda.web import links
from fulda.web.start import NewGame

from ...chat.messages import Request
from ...runtime.dispatcher import CommandDispatcher
from ..spans import bare


class OwnGames:
    def __init__(self, dispatcher: CommandDispatcher, workspace: Workspace, person: Person) -> None:
        self.gate, self.person = dispatcher.gate, person
        self._dispatcher, self._workspace = dispatcher, workspace
        self._sender = sender_key(workspace.platform, person)

    def records(self, tx: Transaction) -> list[Record]:
        mine = directory.profile(tx, self._workspace, self.person.id)
        ids = dict.fromkeys([*mine.games, *mine.past_games])
        records = (tx.peek(Record, game_key(game)) for game in ids)
        return [r for r in records if r and r.state and r.sides_of(self.person.id)]

    async def open(self, new: NewGame) -> str:
        platform = self._dispatcher.platforms[self._workspace.platform]
        parent = Channel(workspace=self._workspace, id="")
        channel = await platform.open_channel(parent, new.scenario, ())
        for command in ["learn"] if new.lesson else _commands(new):
            await self._say(channel, command)
        key = directory.room_key(channel)
        room = await self.gate.read(self._sender, lambda tx: tx.peek(directory.Room, key))
        assert room
        return room.game

    async def link(self, game: str) -> str:
        return await self.gate.write(self._sender, secrets.token_hex(10), partial(self._link, game))

    def _link(self, game: str, tx: Transaction) -> str:
        record = tx.peek(Record, game_key(game))
        here = record and record.channel.workspace == self._workspace
        if not (record and here and record.sides_of(self.person.id)):
            raise Declined("You have no seat in such a game.")
        player = record.index_of(self.person.id)
        assert player is not None
        return links.for_player(tx, record, player)

    async def _say(self, channel: Channel, text: str) -> None:
        request = Request(secrets.token_hex(10), channel, self.person, text)
        reply = await self._dispatcher.handle(request)
        if not reply.ok:
            raise Declined(bare(reply.message.text))


def _commands(new: NewGame) -> list[str]:
    outline = registry.outlines().get(new.scenario)
    # As with `learn`, a beginner is asked nothing out of turn.
    preset = "fast" if outline and outline.teaches else "standard"
    settings = " ".join([*([new.side] if new.side else SIDES), *new.options, preset])
    seating = [f"computer {enemy_of(new.side)} {new.level}"] if new.side else []
    return [f"new {new.scenario} {settings} clock none", *seating]

"""One game, open inside one transaction."""

import zlib
from functools import cached_property, partial

from fulda.engine.core.game import Game
from fulda.engine.core.orders import says_done
from fulda.engine.core.scenario import Scenario
from fulda.engine.core.sides import SIDES, Side
from fulda.engine.core.text import listed, split_sheet
from fulda.store.transaction import Transaction

from .. import directory, tasks
from ..people import Namer, Person
from . import library, log, rolling
from .record import Draft, Record, Seat, game_key


def without_leading_done(sheet: str) -> str:
    """It was kept for a phase that has since ended, and must not spend another."""
    lines = split_sheet(sheet)
    first = next((line for line in lines if line.words), None)
    return "\n".join(line.text for line in lines if line is not first or not says_done(line.words))


class Match:
    """Changes to `record` are stored by themselves; after changing `game`, call `flow.moved`."""

    def __init__(self, tx: Transaction, record: Record) -> None:
        self.tx = tx
        self.record = record
        self.workspace = record.channel.workspace
        tx.save(game_key(record.id), record)

    @classmethod
    def open(cls, tx: Transaction, game: str) -> "Match | None":
        record = tx.load(Record, game_key(game))
        return cls(tx, record) if record else None

    @cached_property
    def scenario(self) -> Scenario:
        return library.scenario(self.tx, self.record.terms.data)

    @cached_property
    def game(self) -> Game:
        game = self.scenario.title.open(self.scenario, self.record.state)
        self.replace_game(game)
        return game

    @property
    def rules(self) -> Scenario:
        """The scenario as the game's options change it, once there is a game."""
        return self.game.scenario if self.record.state else self.scenario

    def replace_game(self, game: Game) -> None:
        game.reports, game.passed = [], []
        game.before_roll = partial(rolling.prepare, self.tx, self.record)
        self.game = game

    @property
    def running(self) -> bool:
        return bool(self.record.state) and not self.record.result

    @property
    def heading(self) -> str:
        if not self.record.state:
            return "Lobby"
        return self.heading_of(self.game.state.turn, self.game.state.phase)

    def heading_of(self, turn: int, phase: str) -> str:
        return f"{self.game.turn_name(turn)} · {phase}" if turn else phase

    def side_name(self, side: Side) -> str:
        return self.scenario.side_names[side]

    def commanders(self, side: Side, name: Namer) -> str:
        if side in self.record.computer:
            return f"the computer ({self.record.level(side)})"
        return listed([name(person) for person in self.record.people(side)]) or "nobody yet"

    def roster(self, name: Namer) -> str:
        return " · ".join(f"{self.side_name(s)} ({s}): {self.commanders(s, name)}" for s in SIDES)

    def player(self, person: Person) -> int:
        """The person's index, by which the log names them."""
        players = self.record.players
        index = next((i for i, known in enumerate(players) if known.id == person.id), len(players))
        if index == len(players):
            players.append(person)
            directory.edit_profile(self.tx, self.workspace, person.id).past_games.append(
                self.record.id
            )
        elif person.name:
            players[index] = person
        return index

    def tag(self, person: Person) -> str:
        return f"{{p{self.player(person)}}}"

    def write(self, entry: log.Entry, under: str = "") -> None:
        secret = ""
        if entry.get("secret"):
            # The game's own may have been published, in play that the store then lost.
            secret = (
                rolling.new_secret() if self.tx.epoch() else self.game.state.dice.secrets[-1].key
            )
        log.append(self.tx, self.record, under or self.heading, entry, secret)

    def note(self, text: str) -> None:
        """Put something about the people or the clock in the public log."""
        self.write({"kind": "notice", "text": text})

    def announce(self, text: str) -> None:
        self.note(text)
        self.tx.tell(log.Notice(self.record, text))

    def task(self, kind: str, detail: str = "") -> tasks.Task:
        return tasks.Task(kind=kind, subject=self.record.id, detail=detail)

    def schedule(self, kind: str, due: float, detail: str = "") -> None:
        tasks.schedule(self.tx, self.workspace, self.task(kind, detail), due)

    def call_staff(self) -> None:
        """Have the computer, or the staff, answer for the side to move."""
        slow = self.record.waiting and self.record.level(self.record.waiting) == "hard"
        self.schedule("staff", self.tx.now, tasks.SLOW if slow else "")

    def cancel(self, kind: str, detail: str = "") -> None:
        tasks.cancel(self.tx, self.workspace, self.task(kind, detail))

    def draft(self, side: Side, seat: Seat) -> Draft:
        """The player's draft, to read. `keep_draft` stores a change."""
        draft = self.record.drafts.get(f"{side}:{seat.player}", Draft())
        if draft.left_from not in (None, self.record.turn):
            return Draft(shelved=draft.text)
        if draft.left_in and draft.left_in != self.game.state.phase:
            return draft.model_copy(update={"text": without_leading_done(draft.text)})
        return draft

    def keep_draft(self, side: Side, seat: Seat, draft: Draft) -> None:
        self.record.drafts[f"{side}:{seat.player}"] = draft

    def stamp(self, draft: Draft | None = None) -> str:
        """Good until the game moves on or, given a draft, until that changes too."""
        edition = f".{zlib.crc32(draft.text.encode()) % 0x1000:x}" if draft else ""
        return f"{self.record.id}.{self.record.moment:x}{edition}"

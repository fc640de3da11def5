"""One event, open inside one transaction."""

from collections.abc import Iterable

from fulda.play import directory, tasks
from fulda.play.games.match import Match
from fulda.play.people import Person
from fulda.play.tournaments.event import Entries, Event, Leg, Note, Slot, entries_key, event_key
from fulda.store.transaction import Transaction

from ..chat import markup, outbox
from ..chat.messages import Message
from . import bulletins

MAX_NOTES = 5000


class Director:
    """Changes to `event` are stored by themselves."""

    def __init__(self, tx: Transaction, event: Event) -> None:
        self.tx, self.event = tx, event
        self.workspace = event.channel.workspace
        tx.save(event_key(event.id), event)

    @classmethod
    def open(cls, tx: Transaction, event: str) -> "Director | None":
        found = tx.load(Event, event_key(event))
        return cls(tx, found) if found else None

    def person(self, person: Person) -> int:
        """The person's index, by which the event names them."""
        people = self.event.people
        index = next((i for i, known in enumerate(people) if known.id == person.id), len(people))
        if index == len(people):
            people.append(person)
            key = entries_key(self.workspace, person.id)
            entries = self.tx.peek(Entries, key) or Entries()
            self.tx.save(key, Entries(events=[*entries.events, self.event.id]))
            directory.note_server(self.tx, self.workspace, person.id)
        elif person.name:
            people[index] = person
        return index

    def tag(self, person: Person) -> str:
        return f"{{p{self.person(person)}}}"

    def match(self, leg: Leg) -> Match | None:
        return Match.open(self.tx, leg.game) if leg.game else None

    def post(self, message: Message) -> None:
        outbox.send(self.tx, self.event.channel, message)

    def announce(self, text: str, ping: Iterable[str] = ()) -> None:
        """Put something in the event's log and its channel."""
        self.event.log = [*self.event.log, Note(time=self.tx.now, text=text)][-MAX_NOTES:]
        ids = list(filter(None, ping))
        said = " ".join([bulletins.named(self.event, text), *map(markup.mention, ids)])
        self.post(Message(text=said, ping=ids))

    def schedule(self, kind: str, slot: Slot | None = None, due: float | None = None) -> None:
        tasks.schedule(self.tx, self.workspace, self._task(kind, slot), due or self.tx.now)

    def cancel(self, kind: str, slot: Slot) -> None:
        tasks.cancel(self.tx, self.workspace, self._task(kind, slot))

    def _task(self, kind: str, slot: Slot | None) -> tasks.Task:
        return tasks.Task(kind=kind, subject=self.event.id, detail=" ".join(map(str, slot or ())))

"""One command being carried out: who sent it, and to which game."""

from collections.abc import Sequence
from functools import cached_property

from fulda.engine.core.errors import quoted
from fulda.engine.core.sides import SIDES, Side
from fulda.engine.core.text import decode, fold, listed, words_of
from fulda.engine.core.title import LEVELS, Level
from fulda.play import directory, stakes
from fulda.play.games import annexes, seating
from fulda.play.games.match import Match
from fulda.play.games.record import Motion, Record, game_key
from fulda.play.people import Person
from fulda.play.refusals import Declined
from fulda.play.roles import Capacity, Rule
from fulda.play.tournaments.event import Venue, venue_key
from fulda.play.visit import Visit
from fulda.render.specs import Spec
from fulda.store.transaction import Transaction

from ..chat import markup, summaries
from ..chat.controls import DeclinedWithButtons, Row, buttons
from ..chat.messages import Action, Menu, Message, Reply, Request
from ..chat.services import ChatServices
from ..tournaments.director import Director


class WhichGame(Declined):
    def __init__(self) -> None:
        super().__init__("That direct message could be about any of several games.")


class Call(Visit):
    services: ChatServices

    def __init__(
        self,
        tx: Transaction,
        services: ChatServices,
        request: Request,
        text: str,
        agreed: Motion | None = None,
    ) -> None:
        super().__init__(tx, services, request.person, stamp=request.stamp)
        self.request = request
        self.text = text
        """The argument."""
        self.workspace = request.channel.workspace
        self.asker = stakes.Asker(self.person.id, request.moderator, not request.direct)
        self.act = ""
        """The command's name."""
        self.agreed = agreed
        """The motion by which the players have agreed to this command."""

    @cached_property
    def words(self) -> list[str]:
        return list(words_of(markup.without_tokens(self.text[:400]).replace("#", " ")))

    @cached_property
    def keys(self) -> list[str]:
        return [fold(word) for word in self.words]

    @property
    def mentioned(self) -> list[Person]:
        """Their names are learnt when they first send a command to the game."""
        return [Person(id=each, name="") for each in dict.fromkeys(markup.mentioned(self.text))]

    def _capacity(self, rule: Rule) -> Capacity:
        if rule.scope == "server":
            return stakes.in_server(self.tx, self.workspace, self.asker)
        if rule.scope == "event":
            return stakes.in_event(self.tx, self.director.event, self.asker)
        return super()._capacity(rule)

    def _unstarted(self) -> Declined:
        rows = [] if self.match.record.result else summaries.join_buttons(self.match)
        return DeclinedWithButtons(super()._unstarted().words(markup.name), rows)

    @cached_property
    def tournament(self) -> Director | None:
        """The event of the button pressed, of this channel, or of this channel's game."""
        tx, channel = self.tx, self.request.channel
        if self.request.direct:
            raise Declined(
                "Use tournament commands in the tournament's channel, or in your game's."
            )
        event = self.request.stamp
        if not event and (venue := tx.load(Venue, venue_key(channel))):
            event = venue.event
        if not event and (room := tx.peek(directory.Room, directory.room_key(channel))):
            record = tx.peek(Record, game_key(room.game))
            event = record.terms.event if record else ""
        director = Director.open(tx, event) if event else None
        return director if director and director.workspace == self.workspace else None

    @property
    def director(self) -> Director:
        if not self.tournament:
            raise Declined("There is no tournament in this channel. `tournament new` opens one.")
        return self.tournament

    def my_games(self) -> list[Record]:
        """Running games and lobbies, those waiting for the sender first."""
        ids = directory.profile(self.tx, self.workspace, self.person.id).games
        found = [record for game in ids if (record := self.tx.peek(Record, game_key(game)))]
        return sorted(found, key=lambda r: r.waiting not in r.sides_of(self.person.id))

    @cached_property
    def found(self) -> Match | None:
        """The game that the command is about, if there is one."""
        request = self.request
        if game := request.stamp.partition(".")[0]:
            match = Match.open(self.tx, game)
            if not match or not self._may_reach(match):
                raise Declined("That button belongs to a game in another channel.")
        elif request.direct:
            games = self.my_games()
            if len(games) > 1:
                raise WhichGame
            match = Match.open(self.tx, games[0].id) if games else None
        else:
            match = seating.game_in(self.tx, request.channel)
        if match and match.record.sides_of(self.person.id):
            match.player(self.person)
        return match

    def _may_reach(self, match: Match) -> bool:
        if not self.request.direct:
            return self.request.channel in (match.record.channel, annexes.parent(match))
        # A Discord direct message belongs to no server.
        same_platform = match.workspace.platform == self.workspace.platform
        return same_platform and self.workspace.id in ("", match.workspace.id)

    @cached_property
    def match(self) -> Match:
        if not self.found:
            start = buttons(
                Action(label="New game", command="new"), Action(label="Learn", command="learn")
            )
            if self.request.direct:
                raise Declined("You have no game going. Start one in a channel with `/war new`.")
            raise DeclinedWithButtons(
                "There is no game here. `new` starts one; `learn` teaches you.", start
            )
        return self.found

    def side_named(self, word: str) -> Side:
        for side in SIDES:
            name = fold(self.match.side_name(side))
            if fold(word) in (side, name, f"{name}s"):
                return side
        options = " or ".join(f"`{side}` ({self.match.side_name(side)})" for side in SIDES)
        raise Declined(
            f"{quoted(word)} is not a side. Choose {options}." if word else f"Choose {options}."
        )

    def take_level(self) -> Level | None:
        """The level among the words, which is taken out of them."""
        level = next((each for each in LEVELS if each in self.keys), None)
        if level:
            del self.words[self.keys.index(level)]
            self.keys.remove(level)
        return level

    def ask_which_game(self, opens_form: bool) -> Reply:
        text, upload = self.request.text, self.request.upload
        if upload:
            text += f"\n{markup.scrub(decode(upload.data))}"
        directory.edit_profile(self.tx, self.workspace, self.person.id).pending = text
        # A platform must know from the choice itself that a form will follow.
        again = " ".join(text.split()) if opens_form and not upload and len(text) < 60 else "again"
        actions = [
            Action(label=f"{r.terms.scenario}, {r.place}, {r.id[:4]}", command=again, stamp=r.id)
            for r in self.my_games()
        ]
        links = " ".join(f"{r.id[:4]}: {markup.link(r.channel)}" for r in self.my_games()[:25])
        menu = Menu(placeholder="Which game?", actions=actions[:25])
        return Reply(False, Message(text=f"Which game is that for? {links}", rows=[menu]))


def say(
    text: str, rows: Sequence[Row] = (), pictures: Sequence[Spec] = (), ok: bool = True
) -> Reply:
    return Reply(ok, Message(text=text, rows=list(rows), pictures=list(pictures)))


def not_a_level(word: str) -> Declined:
    return Declined(f"{quoted(word)} is not a level. Choose {listed(LEVELS, 'or')}.")

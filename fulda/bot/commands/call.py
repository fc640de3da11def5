"""One command being carried out: who sent it, and to which game."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from fulda.engine.core.errors import quoted
from fulda.engine.core.game import Game
from fulda.engine.core.sides import SIDES, Side
from fulda.engine.core.text import decode, fold, words_of
from fulda.play import directory, roles, stakes
from fulda.play.games import seating, teams
from fulda.play.games.match import Match
from fulda.play.games.record import Draft, Motion, Record, Seat, game_key
from fulda.play.people import Person
from fulda.play.refusals import Declined
from fulda.play.roles import Capacity, Footing, Forbidden, Role
from fulda.play.services import Services
from fulda.play.tournaments.event import Venue, venue_key
from fulda.render.specs import Spec
from fulda.store.transaction import Transaction

from ..chat import markup
from ..chat.controls import Row, buttons
from ..chat.messages import Action, Menu, Message, Reply, Request
from ..tournaments.director import Director


class WhichGame(Exception):
    """A direct message that could be about any of several games."""


@dataclass(frozen=True)
class Player:
    """The sender in one of their seats."""

    match: Match
    side: Side
    seat: Seat

    @property
    def game(self) -> Game:
        return self.match.game

    @property
    def senior(self) -> bool:
        return self.seat is self.match.record.seats[self.side][0]

    @property
    def tag(self) -> str:
        return f"{{p{self.seat.player}}}"

    @property
    def to_move(self) -> bool:
        return self.match.record.waiting == self.side

    @property
    def draft(self) -> Draft:
        return self.match.draft(self.side, self.seat)

    def write_draft(self, text: str, shelve: bool = False, leftover: bool = False) -> None:
        """With `shelve`, the draft that this displaces can be had back."""
        old = self.draft
        shelved = old.text if shelve and old.text.strip() not in ("", text.strip()) else old.shelved
        left_from = self.match.record.turn if leftover else None
        draft = Draft(text=text.rstrip(), shelved=shelved, left_from=left_from)
        draft.left_in = self.game.state.phase if leftover else ""
        self.match.keep_draft(self.side, self.seat, draft)

    def action(self, label: str, command: str, primary: bool = False) -> Action:
        """A button that is good only for this position and this draft."""
        stamp = self.match.stamp(self.draft)
        return Action(label=label, command=command, stamp=stamp, primary=primary)


class Call:
    def __init__(
        self,
        tx: Transaction,
        services: Services,
        request: Request,
        text: str,
        agreed: Motion | None = None,
    ) -> None:
        self.tx, self.services, self.request = tx, services, request
        self.text = text
        """The argument."""
        self.person = request.person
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

    def require(self, act: str) -> Footing:
        """Refuse unless the table of roles lets the sender do this."""
        rule = roles.ACTS[act]
        if Role.SPECTATOR in rule.roles:
            return Footing.OWN_RIGHT
        if rule.scope == "server":
            capacity = stakes.in_server(self.tx, self.workspace, self.asker)
        elif rule.scope == "event":
            capacity = stakes.in_event(self.tx, self.director.event, self.asker)
        elif rule.judges:
            capacity = stakes.in_game(self.tx, self.match.record, self.asker)
        else:
            capacity = Capacity(stakes.at_table(self.match.record, self.person.id))
        try:
            return roles.footing(act, capacity)
        except Forbidden as refusal:
            if {Role.SEAT, Role.SENIOR}.issuperset(rule.roles) and not capacity.roles - {
                Role.OWNER
            }:
                raise self._unseated() from None
            raise Declined(str(refusal)) from None

    def _unseated(self) -> Declined:
        return Declined(f"Only a seated player can do that. {seating.roster(self.running)}")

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
            return match.record.channel == self.request.channel
        # A Discord direct message belongs to no server.
        same_platform = match.workspace.platform == self.workspace.platform
        return same_platform and self.workspace.id in ("", match.workspace.id)

    @property
    def match(self) -> Match:
        if not self.found:
            start = buttons(
                Action(label="New game", command="new"), Action(label="Learn", command="learn")
            )
            if self.request.direct:
                raise Declined("You have no game going. Start one in a channel with `/war new`.")
            raise Declined("There is no game here. `new` starts one; `learn` teaches you.", start)
        return self.found

    @property
    def started(self) -> Match:
        if not self.match.record.state:
            rows = [] if self.match.record.result else seating.join_buttons(self.match)
            raise Declined(f"The game has not started. {seating.roster(self.match)}", rows)
        return self.match

    @property
    def unfinished(self) -> Match:
        if self.match.record.result:
            raise Declined("The game is over. `new` starts another.")
        return self.match

    @property
    def running(self) -> Match:
        return self.unfinished and self.started

    @cached_property
    def seated(self) -> Player | None:
        match = self.match
        record = match.record
        if not (side := record.acting_side(self.person.id)):
            return None
        seat = record.seat(side, self.person.id)
        assert seat
        if match.running:
            match.game.commanded = teams.commanded(match, side, seat)
        return Player(match, side, seat)

    @property
    def viewer(self) -> Side | None:
        return self.seated.side if self.seated else None

    @property
    def player(self) -> Player:
        if not self.running or not self.seated:
            raise self._unseated()
        self.seated.seat.taken = True
        return self.seated

    @property
    def mover(self) -> Player:
        """The sender, if it is their side's move."""
        player, match = self.player, self.match
        if "moderator" in match.record.timing.stops:
            raise Declined("A moderator has paused this game.")
        if (waiting := match.record.waiting) and waiting != player.side:
            question = match.game.question
            rule = question.rule(match.game) if question else ""
            raise Declined(
                f"It is not your move: {match.heading} waits for {teams.awaited(match, waiting)}"
                + (f" (rule {rule})." if rule else ".")
            )
        if match.record.auto:
            raise Declined("The staff is finishing this sitting.")
        return player

    @property
    def stale(self) -> bool:
        """Whether a button was made for a position or draft that has since changed."""
        stamp = self.request.stamp
        if "." not in stamp:
            return False
        current = [self.match.stamp(), self.match.stamp(self.seated.draft if self.seated else None)]
        return stamp not in current

    def side_named(self, word: str) -> Side:
        for side in SIDES:
            name = fold(self.match.side_name(side))
            if fold(word) in (side, name, f"{name}s"):
                return side
        options = " or ".join(f"`{side}` ({self.match.side_name(side)})" for side in SIDES)
        raise Declined(
            f"{quoted(word)} is not a side. Choose {options}." if word else f"Choose {options}."
        )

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

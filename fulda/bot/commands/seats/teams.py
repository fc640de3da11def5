"""Several players on a side."""

from fulda.engine.core.orders import Phrase
from fulda.engine.core.sides import SIDES, enemy_of
from fulda.engine.core.text import fold, listed
from fulda.play import stakes
from fulda.play.games import annexes, fronts, seating
from fulda.play.games.match import Match
from fulda.play.games.record import Seat
from fulda.play.games.teams import charge
from fulda.play.refusals import Declined
from fulda.play.visit import Player

from ...chat import markup, posts
from ...chat.controls import board_button, button, buttons
from ...chat.messages import Message, Reply
from ..call import Call, say
from ..table import command

_USAGE = "game team @PLAYER FORMATIONS"
_HELP = "@player, then formations, north of PLACE, south of PLACE, fronts, a map, senior or remove"


def _teams(match: Match) -> Reply:
    lines = []
    for side in SIDES:
        lines.append(f"**{match.side_name(side)}**: {match.commanders(side, markup.name)}")
        for rank, seat in enumerate(match.record.seats[side]):
            name = markup.name(match.record.players[seat.player])
            lines.append(f"· {name}: {charge(match, seat) if rank else 'senior commander'}")
    lines.append(f"A senior commander invites and assigns with `{_USAGE}`.")
    if keys := list(match.scenario.fronts):
        lines.append(f"The fronts are {listed([f'`{key}`' for key in keys])}; give one or more.")
    return say("\n".join(lines))


def _assign(player: Player, seat: Seat, words: list[str]) -> None:
    scenario = player.match.scenario
    phrase = Phrase(player.game, player.side, words, _USAGE)
    sheets = {fold(n): key for key, s in scenario.board.info.sheets.items() for n in (key, s.name)}
    seat.formations, seat.fronts, seat.theatre = [], fronts.named(scenario, words), ""
    if seat.fronts:
        return
    if half := next((half for half in ("north", "south") if phrase.flag(f"{half} of")), None):
        seat.theatre = f"{half} {phrase.spot()[0]}"
    elif sheet := sheets.get(fold("".join(words))):
        seat.theatre = sheet
    else:
        named = phrase.named()
        if not named or any(each.kind != "formation" or each.side != player.side for each in named):
            raise Declined(f"After the player, give: {_HELP.partition('then ')[2]}.")
        seat.formations = [each.name for each in named]


@command("game team", "See the teams, or give a teammate a command", "assignment", _HELP)
def team(call: Call) -> Reply:
    if not call.text:
        return _teams(call.match)
    call.require("game team (change)")
    player = call.player
    match, side, record = player.match, player.side, player.match.record
    if len(call.mentioned) != 1 or call.mentioned[0].id == call.person.id:
        raise Declined(f"Mention one teammate: `{_USAGE}`.")
    (person,) = call.mentioned
    if record.seat(enemy_of(side), person.id):
        raise Declined("They play for the other side.")
    seat = record.seat(side, person.id)
    if not seat and (bar := stakes.bar_to_sitting(call.tx, record, side, person.id)):
        raise Declined(bar)
    invited = [each for each in record.invited[side] if each.player == record.index_of(person.id)]
    if call.keys == ["remove"] and invited and not seat:
        record.invited[side].remove(invited[0])
        match.announce(f"{player.tag} withdraws the offer to {match.tag(person)}.")
    elif call.keys in (["senior"], ["remove"]):
        if not seat:
            raise Declined("They are not on your side.")
        if call.keys == ["remove"]:
            seating.unseat(match, side, seat)
            match.announce(f"{match.tag(person)} is no longer on the {match.side_name(side)} side.")
        else:
            if not seat.taken:
                raise Declined("They have yet to take up their seat.")
            seating.drop_proposals(match)
            record.seats[side].sort(key=lambda each: each is not seat)
            match.announce(
                f"{match.tag(person)} is now the {match.side_name(side)} senior commander."
            )
    elif seat:
        _assign(player, seat, call.words)
        match.announce(f"{match.tag(person)} now commands {charge(match, seat)}.")
    else:
        if record.terms.event or len(record.seats[side] + record.invited[side]) >= seating.MAX_TEAM:
            raise Declined(
                f"A side has at most {seating.MAX_TEAM} players; tournament teams are fixed."
            )
        seat = Seat(player=match.player(person))
        _assign(player, seat, call.words)
        record.invited[side] = [*(s for s in record.invited[side] if s.player != seat.player), seat]
        annexes.admit(match, person)
        join = button(match, f"Join {match.side_name(side)}", f"join {side}", primary=True)
        rows = buttons(join, board_button(match) if record.state else None)
        asking = Message(text=markup.mention(person.id), rows=rows, ping=[person.id])
        posts.announce(
            match, f"{player.tag} offers a teammate the command of {charge(match, seat)}.", asking
        )
    return _teams(match)

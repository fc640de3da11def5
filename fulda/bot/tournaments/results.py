"""Taking results from games, and from organisers."""

from fulda.engine.core.sides import SIDES, enemy_of
from fulda.engine.core.view import Outcome
from fulda.play.durations import DAY
from fulda.play.games import attendance, flow
from fulda.play.games.match import Match
from fulda.play.refusals import Declined
from fulda.play.tournaments import knockout
from fulda.play.tournaments.event import Leg, Meeting, Slot
from fulda.play.tournaments.pairings import Played, decide
from fulda.store import uptime

from ..chat import markup, notices, outbox
from ..chat.controls import buttons
from . import bulletins, rounds
from .director import Director

LONGEST_CLAIM = 3 * DAY


def present(director: Director, meeting: Meeting) -> set[int]:
    """The entrants who have shown themselves in either game."""
    found = set(meeting.here)
    for number, leg in enumerate(meeting.legs):
        if match := director.match(leg):
            found |= {meeting.seated(number)[SIDES.index(side)] for side in attendance.seen(match)}
    return found


def collect(director: Director, slot: Slot) -> None:
    """Take in whichever of a meeting's games have ended. Doing it again changes nothing."""
    event, meeting = director.event, director.event.meeting(slot)
    if meeting.points is not None or event.over:
        return
    for number, leg in enumerate(meeting.legs):
        if not leg.played and (match := director.match(leg)):
            leg.played = _played(director, slot._replace(leg=number), leg, match)
    games = [leg.played for leg in meeting.legs if leg.played]
    if len(games) < len(meeting.legs):
        return
    forfeit = all(game.forfeit for game in games)
    settle(director, slot, decide(games), forfeit)
    director.announce(bulletins.result(event, slot))
    if forfeit and event.format != "knockout":
        for entrant in sorted(set(meeting.players) - present(director, meeting)):
            event.entrants[entrant].status = "absent"
            director.announce(
                f"{{e{entrant}}} did not turn up, and is left out until they `tournament join`.",
                [person.id for person in event.members(entrant)],
            )


def _played(director: Director, slot: Slot, leg: Leg, match: Match) -> Played | None:
    """None while the game's outcome is still open."""
    tx, result, meeting = director.tx, match.record.result, director.event.meeting(slot)
    if not result:
        return None
    if result.how == "aborted" and not leg.replayed:
        meeting.legs[slot.leg] = Leg(channel=leg.channel, replayed=True)
        director.schedule("event-game", slot)
        director.announce(f"Game {slot.label} was aborted, so it is played again.")
        return None
    played = Played(winner=result.winner, margin=result.margin, forfeit=result.how == "forfeit")
    if not played.forfeit or result.winner not in ("east", "west"):
        return played
    if meeting.seated(slot.leg)[SIDES.index(result.winner)] in present(director, meeting):
        return played
    # The winner never had to move, and may be just as absent.
    if not leg.claim_until:
        leg.claim_until = tx.now + min(match.record.terms.clock.seconds, LONGEST_CLAIM)
        text = f"To take the point, say that you are here by {markup.moment(leg.claim_until)}."
        rows = buttons(bulletins.here_button(director.event))
        outbox.post(match, notices.calling(match, result.winner, text, rows))
    away = uptime.downtime(tx, director.workspace.platform, leg.claim_until - LONGEST_CLAIM)
    if tx.now < leg.claim_until + away:
        director.schedule("event-claim", slot, leg.claim_until + away)
        return None
    return Played(winner=None, forfeit=True)


def settle(director: Director, slot: Slot, points: list[float], forfeit: bool) -> None:
    meeting = director.event.meeting(slot)
    stop_games(director, slot, "The tournament has settled this pairing.")
    meeting.points, meeting.forfeit = points, forfeit
    rounds.move_on(director)


def stop_games(director: Director, slot: Slot, reason: str) -> None:
    for number, leg in enumerate(director.event.meeting(slot).legs):
        for kind in ("event-deadline", "event-claim"):
            director.cancel(kind, slot._replace(leg=number))
        if (match := director.match(leg)) and not match.record.result:
            flow.abort(match, reason)


def concede(director: Director, entrant: int) -> None:
    """A withdrawal loses the open meeting. Walking out of a game once begun is resigning it."""
    for slot, meeting in list(director.event.undecided()):
        if entrant not in meeting.players:
            continue
        collect(director, slot)
        if meeting.points is not None:
            return
        forfeit = True
        for number, leg in enumerate(meeting.legs):
            if (match := director.match(leg)) and match.running:
                side = SIDES[meeting.seated(number).index(entrant)]
                reason = f"The {match.side_name(side)} side is out of the tournament."
                begun = side in attendance.gave_orders(match)
                forfeit &= not begun
                outcome = Outcome(winner=enemy_of(side), reason=reason)
                flow.end(match, outcome, "resigned" if begun else "forfeit")
        settle(director, slot, [float(player != entrant) for player in meeting.players], forfeit)
        director.announce(bulletins.result(director.event, slot))


def adjudicate(match: Match) -> None:
    flow.end(match, match.scenario.title.adjudicate(match.game), "adjudicated")


def correct(director: Director, slot: Slot, points: list[float], forfeit: bool, who: str) -> None:
    """Set any meeting's result. Later pairings stand, except that a bracket follows its winner."""
    event, meeting = director.event, director.event.meeting(slot)
    was = bulletins.score(meeting)
    does = f"corrects a result that was {was}" if was else "sets a result"
    through, champion = knockout.winner(meeting), event.champion
    for player, scored in zip(meeting.players, points, strict=True):
        # Whoever was left out for missing this very game is excused by a score in it.
        latest = all(player not in m.players for r in event.pairings[slot.round + 1 :] for m in r)
        if scored and latest and event.entrants[player].status == "absent":
            event.entrants[player].status = "in"
    settle(director, slot, points, forfeit)
    director.announce(f"{who} {does}. {bulletins.result(event, slot)}")
    later = len(event.rounds) - 1 - slot.round
    if event.format == "knockout" and later and knockout.winner(meeting) != through:
        if later > 1 or event.over:
            raise Declined("The round after that one is over, so its winner can no longer change.")
        onward = Slot(slot.round + 1, slot.table // 2)
        tie = knockout.pair(len(event.entrants), event.pairings[:-1])[onward.table]
        restage(director, onward, Meeting(**dict(tie)))
        director.announce(f"The bracket changes. {bulletins.result(event, onward)}")
    elif event.champion != champion:
        rounds.crown(director)


def restage(director: Director, slot: Slot, meeting: Meeting) -> None:
    """Put a new meeting in the place of one in the latest round."""
    stop_games(director, slot, "The tournament has set this game aside.")
    director.event.rounds[slot.round].meetings[slot.table] = meeting
    if meeting.points is None:
        rounds.convene(director, slot)
    rounds.move_on(director)

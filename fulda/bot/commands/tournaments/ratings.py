"""The leaderboard, and a player's record."""

from fulda.engine import registry
from fulda.engine.core.sides import enemy_of
from fulda.engine.core.text import listed
from fulda.engine.core.title import Title
from fulda.engine.core.view import Table
from fulda.play.games.record import Record, game_key
from fulda.play.refusals import Declined
from fulda.play.tournaments import ratings
from fulda.render.specs import TableSpec

from ...chat import markup
from ...chat.messages import Message, Reply
from ...tournaments import ladder, sheets
from ...tournaments.entries import name_key
from ...tournaments.ladder import Ladder, Rated
from ..call import Call, say
from ..table import command

_LEADERS, _PICTURED = 10, 32
_UNRATED = "Games between people are rated; no-shows and games against the computer are not."


def _ladders(call: Call) -> list[tuple[Title, Ladder]]:
    """Those with anyone on them, the busiest first."""
    if not call.workspace.id:
        raise Declined("Ratings belong to a server, so ask in one of its channels.")
    every = [(t, ladder.read(call.tx, call.workspace, t.id)) for t in registry.TITLES.values()]
    return sorted((each for each in every if each[1].players), key=lambda e: -len(e[1].players))


def _rating(row: Rated) -> str:
    return f"{row.skill.rating}{'?' if ratings.provisional(row.games) else ''}"


def _tally(row: Rated) -> str:
    return f"{row.wins}-{row.draws}-{row.losses}"


@command(
    "tournament ratings",
    "This server's leaderboard",
    "title",
    "The most played unless given",
    complete=lambda call: list(registry.TITLES),
)
def leaderboard(call: Call) -> Reply:
    wanted = registry.title_named(call.text[:80]) if call.text else None
    ladders = _ladders(call)
    if not (chosen := [each for each in ladders if wanted in (None, each[0])]):
        return say(f"Nobody is rated yet. {_UNRATED}")
    title, rated = chosen[0]
    places = [(place, row) for place, (_, row) in enumerate(rated.ranked(), 1)]
    others = listed([f"`{other.id}`" for other, _ in ladders if other is not title])
    lines = [
        f"**Ratings in {title.name}**",
        *(f"{n}. {markup.plain(row.name)}: {_rating(row)}" for n, row in places[:_LEADERS]),
        *([f"Also rated here: {others}."] if others else []),
    ]
    table = Table(
        title=f"Ratings in {title.name}",
        columns=["", "Name", "Rating", "W-D-L"],
        rows=[[str(n), row.name, _rating(row), _tally(row)] for n, row in places[:_PICTURED]],
        note=f"? marks a rating from few games. {_UNRATED}",
    )
    sheet = sheets.sheet(
        "ratings.csv",
        ["place", "name", "rating", "wins", "draws", "losses"],
        ([n, row.name, row.skill.rating, row.wins, row.draws, row.losses] for n, row in places),
    )
    message = Message(text="\n".join(lines), pictures=[TableSpec(table=table)], files=[sheet])
    return Reply(True, message)


def _game_line(call: Call, person: str, game: str, change: int) -> str:
    record = call.tx.peek(Record, game_key(game))
    if not record or not record.result or not (sides := record.sides_ever(person)):
        return ""
    verb = {sides[0]: "Beat", "draw": "Drew with"}.get(record.result.winner or "", "Lost to")
    rival = enemy_of(sides[0])
    left = [record.players[each.player] for each in record.departures if each.side == rival]
    rivals = listed([markup.name(each) for each in record.people(rival) or left[-1:]])
    return f"· {verb} {rivals} as {sides[0]} in `{record.terms.scenario}` ({change:+})"


@command("tournament record", "A player's ratings and latest games", "who", "You, unless given")
def player_record(call: Call) -> Reply:
    def wanted(person: str, row: Rated) -> bool:
        if call.mentioned or not call.text:
            return person == [*call.mentioned, call.person][0].id
        return name_key(row.name) == name_key(call.text[:200])

    lines = []
    for title, rated in _ladders(call):
        for place, (person, row) in enumerate(rated.ranked(), 1):
            if wanted(person, row):
                lines.append(
                    f"**{markup.plain(row.name)}** in {title.name}: {_rating(row)}, place {place} "
                    f"of {len(rated.players)}. Won {row.wins}, drew {row.draws}, lost {row.losses}."
                )
                lines += [_game_line(call, person, *game) for game in reversed(row.recent)]
    return say("\n".join(filter(None, lines)) or f"No rated games on this server. {_UNRATED}")

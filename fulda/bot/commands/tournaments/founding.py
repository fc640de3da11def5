"""Opening a tournament for sign-up."""

import hashlib
import re

from fulda.engine.core.errors import Refusal, quoted
from fulda.engine.core.text import fold, tidy_name
from fulda.play import durations
from fulda.play.games.seating import MAX_TEAM
from fulda.play.refusals import Declined
from fulda.play.tournaments.event import Event, Format, Note, Venue, venue_key

from ...chat import markup
from ...chat.messages import Reply
from ...tournaments import bulletins, pace
from ...tournaments.director import Director
from ..call import Call, say
from ..seats import catalogue
from ..seats.lobby import read_terms, unknown_setting
from ..table import command
from . import form
from .entering import read_name

MAX_NAME = 60
MAX_ROUNDS = 20
_LONGEST_LINE, _LONGEST_FORM = 400, 1200
_USAGE = (
    "Write `tournament new NAME FORMAT SCENARIO`, where the format is `swiss`, `round-robin` or "
    "`knockout`."
)
_SETTINGS = "`mirrored`; `teams 2`; `rounds 5` in a Swiss; `deadline 14d` for each round"
_FORMAT = re.compile(
    r"(?<!\S)(swiss|round[-–— ]?robin|knock[-–— ]?out),?(?= ([^\s,]+))", re.IGNORECASE
)
_FORMATS: dict[str, Format] = {
    "swiss": "swiss",
    "roundrobin": "round-robin",
    "knockout": "knockout",
}


def _split(call: Call) -> tuple[str, Format, str, str]:
    """Name, format, scenario and settings. A name may itself hold a format's word."""
    if len(call.text) > _LONGEST_LINE:
        raise Declined(f"That is over the limit of {_LONGEST_LINE} characters. {_USAGE}")
    text = " ".join(tidy_name(call.text).split())
    candidates = list(_FORMAT.finditer(text))
    scenarios = {fold(each.id) for each in catalogue.entries(call)}
    chosen = [each for each in candidates if fold(each[2]) in scenarios] or candidates
    if not chosen or not (name := read_name(text[: chosen[-1].start()].rstrip(", "), MAX_NAME)):
        choices = catalogue.ids(call)
        raise Declined(f"{_USAGE} Scenarios: {choices}. Then any of: {_SETTINGS}; `clock 48h`.")
    word = chosen[-1]
    return name, _FORMATS[fold(word[1])], word[2], text[word.end(2) :].casefold()


def _filled_in(found: dict[str, str]) -> tuple[str, Format, str, str]:
    """The same, from the form."""
    settings = form.settings(found)
    if not (format_ := _FORMATS.get(fold(found["format"]))):
        raise Declined("The format is `swiss`, `round-robin` or `knockout`.")
    if not (name := read_name(found["name"], MAX_NAME)):
        raise Declined("The form needs its `name`.")
    return name, format_, found["scenario"], settings.casefold()


def _take(text: str, word: str, value: str) -> tuple[str, str]:
    """A setting's value, and the text without it."""
    given = re.search(rf"\b{word}(?: of |[ =])({value})", text)
    return (given[1], text.replace(given[0], "", 1)) if given else ("", text)


def _number(digits: str, most: int, what: str) -> int:
    if digits and not 1 <= int(digits) <= most:
        raise Declined(f"{quoted(digits)} is too {what}: choose from 1 to {most}.")
    return int(digits or 0)


def check_permissions(call: Call, event: Event) -> None:
    if problems := call.services.rooms.problems(event.channel, opening=True):
        raise Declined(" ".join(problems))


@command(
    "tournament new",
    "Open a tournament in this channel",
    "terms",
    "Leave it empty for a form; or NAME, swiss, round-robin or knockout, SCENARIO, then settings",
    form="",
)
def new(call: Call) -> Reply:
    if (last := call.tournament) and not last.event.over:
        raise Declined(
            f"{quoted(last.event.name)} is not over. Use another channel, or `tournament cancel`."
        )
    if not call.text:
        return form.offer(catalogue.ids(call))
    if len(call.text) > _LONGEST_FORM or not (found := form.fields(call.text)):
        return _found(call, *_split(call))
    try:
        return _found(call, *_filled_in(found))
    except (Declined, Refusal) as refusal:
        # The form has closed, so what was typed in it is handed back.
        again = markup.without_tokens(form.typed(found)).replace("`", "'")
        reason = refusal.words(markup.name) if isinstance(refusal, Declined) else refusal
        raise Declined(f"{reason}\nMend this and send it: `tournament new {again}`") from refusal


def _found(call: Call, name: str, format_: Format, scenario_id: str, settings: str) -> Reply:
    tx, channel, last = call.tx, call.request.channel, call.tournament
    chosen = catalogue.chosen(call, scenario_id)
    scenario = chosen.scenario
    deadline, settings = _take(settings, "deadline", durations.PATTERN)
    teams, settings = _take(settings, "teams?", r"\d+\b")
    rounds, settings = _take(settings, "rounds?", r"\d+\b")
    terms, words = read_terms(call, chosen, settings)
    if strange := [word for word in words if word not in ("mirrored", "alternate")]:
        raise unknown_setting(strange[0], scenario, _SETTINGS)
    if rounds and format_ != "swiss":
        raise Declined("Only a Swiss takes `rounds`; in the others the field decides them.")
    if terms.clock.on_expiry not in (None, "win"):
        raise Declined("In a tournament a side out of time loses, so leave out `expiry`.")
    terms.clock.on_expiry = "win"
    terms.event = hashlib.sha256(f"{channel.key} {last and last.event.id}".encode()).hexdigest()[
        :12
    ]
    usual = pace.longest(scenario.outline.turns, terms.clock)
    event = Event(
        id=terms.event,
        name=name,
        channel=channel,
        format=format_,
        terms=terms,
        round_seconds=durations.parse(deadline) if deadline else usual,
        mirrored="mirrored" in words,
        team_size=_number(teams, MAX_TEAM, "few or too many for a team") or 1,
        swiss_rounds=_number(rounds, MAX_ROUNDS, "few or too many rounds"),
    )
    check_permissions(call, event)
    director = Director(tx, event)
    tx.save(venue_key(channel), Venue(event=event.id))
    event.organisers.append(director.person(call.person))
    event.log.append(Note(time=tx.now, text=f"{director.tag(call.person)} opens the tournament."))
    director.post(bulletins.prospectus(event, scenario.outline))
    return say(
        f"{markup.plain(name)} is open for sign-up; to play in it yourself, `tournament join`. "
        "`tournament start` begins it, after a `tournament checkin` if you want one."
    )

"""What the fighting means for victory, in a title's own tracks: in words, and as a chart."""

from collections.abc import Mapping, Sequence

from fulda.engine.core.board import Hex
from fulda.engine.core.sides import SIDES, Side
from fulda.engine.core.text import listed
from fulda.engine.core.view import Track, Winner
from fulda.play.games.match import Match
from fulda.play.story.race import Course, Summary
from fulda.render.specs import Lane, RaceSpec

from . import headlines, markup


def _next_mark(track: Track) -> str:
    """The threshold that matters: the side's own win, or else the nearest."""
    nearest = min(track.thresholds, key=lambda mark: abs(mark - track.value))
    mark = track.goal if track.goal is not None and track.value < track.goal else nearest
    return f"{track.thresholds[mark]} at {mark}"


def shift(before: Sequence[Track], after: Sequence[Track]) -> str:
    """The tracks that have moved; empty if none has."""
    was = {track.name: track.value for track in before}
    moved = [
        f"{track.name} {track.value}, {'up' if track.value > was[track.name] else 'down'} "
        f"from {was[track.name]}" + (f" ({_next_mark(track)})" if track.thresholds else "")
        for track in after
        if track.value != was.get(track.name, track.value)
    ]
    return f"The score: {'; '.join(moved)}." if moved else ""


def party(match: Match, side: Side) -> str:
    """To begin a sentence. A side's name is an adjective, but an acronym stands alone."""
    name = match.side_name(side)
    return name if name.isupper() and name[2:] else f"The {name} side"


def verdict(match: Match, ahead: Winner | None) -> str:
    if ahead in SIDES:
        return f"{party(match, ahead)} is ahead"
    return "Neither side is ahead" if ahead else ""


def _course(course: Course) -> str:
    track = course.track
    text = f"{track.name}: {track.value}" + (f" ({course.change:+})" if course.change else "")
    if track.pace is None or track.goal is None:
        return f"{text}; {_next_mark(track)}" if track.thresholds else text
    goal = f"{track.thresholds[track.goal]} at {track.goal}"
    return f"{text}. {goal}, for which an even pace asks {track.pace} by now"


def holders(match: Match, objectives: Mapping[Hex, Side]) -> str:
    """Empty if there are none."""
    board, clauses = match.rules.board, []
    for side in SIDES:
        names = dict.fromkeys(board.nearest(at) for at, own in objectives.items() if own == side)
        clauses.append(f"{match.side_name(side)} forces hold {listed(list(names)) or 'none'}")
    return f"Of the objectives, {'; '.join(clauses)}." if objectives else ""


def standing(match: Match, summary: Summary) -> str:
    """The tracks that decide who is ahead, and any other that has moved."""
    paced = any(course.track.pace is not None for course in summary.courses)
    told = [c for c in summary.courses if not paced or c.track.pace is not None or c.change]
    sentences = [f"{_course(course)}." for course in told]
    sentences += filter(None, [holders(match, summary.objectives)])
    sentences += filter(None, (course.track.note for course in summary.courses))
    left = ", ".join(f"{match.side_name(side)} {summary.units[side]}" for side in SIDES)
    return " ".join(sentences) or f"Units on the map: {left}."


def turn_lines(match: Match, summary: Summary) -> list[str]:
    ahead = verdict(match, summary.ahead)
    return [
        f"**{summary.name} ends.{f' {markup.plain(ahead)}.' if ahead else ''}**",
        markup.plain(standing(match, summary)),
    ]


def headline(match: Match, summary: Summary) -> str:
    copies = (headlines.write(match.rules, item) for item in summary.items)
    return next(filter(None, (copy.headline for copy in copies)), "")


def chart(match: Match, summary: Summary, ahead: Winner | None, caption: str) -> RaceSpec:
    """A title with no tracks has its units counted."""
    most = max(*summary.units.values(), 1)
    counts = [
        Track(name=f"{match.side_name(side)} units", value=count, high=most, side=side)
        for side, count in summary.units.items()
    ]
    return RaceSpec(
        subtitle=f"{match.scenario.outline.name} · {summary.name}",
        verdict=caption or f"After Turn {summary.turn}",
        ahead=ahead,
        turn=summary.turn,
        turns=summary.turns,
        lanes=[Lane(track=course.track, values=course.values) for course in summary.courses]
        or [Lane(track=track, values=[track.value]) for track in counts],
    )


def turn_chart(match: Match, summary: Summary) -> RaceSpec:
    ahead = verdict(match, summary.ahead)
    return chart(match, summary, summary.ahead, ahead and f"{ahead} after Turn {summary.turn}")

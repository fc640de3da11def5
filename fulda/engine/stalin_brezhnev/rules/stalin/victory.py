"""Section 4 and Sandown 14.2: how the game is won. Each book has its own conditions."""

from fulda.engine.core.view import Outcome, Track

from ..victory import record_history
from .books.book import Book
from .game import StalinGame


def check(game: StalinGame) -> Outcome | None:
    """4.2. Soviet conditions come first, and a win on any map wins the game: Sandown 14.2."""
    last, books = game.state.turn >= game.scenario.outline.turns, game.open_books()
    for book in books:
        if outcome := book.soviet_win(game, last):
            return outcome
    wins = [book.western_win(game) for book in books]
    if wins and all(wins):
        return wins[0]
    if last:
        reason = (
            f"The {game.side_name('west')} side has held out to the end of Turn {game.state.turn}."
        )
        return Outcome(winner="west", reason=reason, rule="4.1")
    return None


def close_lost_maps(game: StalinGame) -> None:
    """Sandown 4.9 stops play on its own map only."""
    for book in game.open_books():
        if outcome := book.western_win(game):
            game.state.decided.append(book.sheet)
            game.report("outcome.map", outcome.rule, None, reason=outcome.reason, sheet=book.sheet)


def finish(game: StalinGame, outcome: Outcome) -> None:
    if not game.state.outcome:
        record_history(game)
        game.end(outcome)


def _points_name(game: StalinGame, book: Book) -> str:
    """Short enough for a chart's key to hold two."""
    return f"Points, {book.name}" if len(game.scenario.books) > 1 else "Victory points"


def tracks(game: StalinGame) -> list[Track]:
    found = [
        Track(
            name=_points_name(game, book),
            value=book.score(game),
            high=max(sum(map(book.worth, book.cities)), book.needed(game)),
            thresholds={book.needed(game): f"Soviet Turn {game.scenario.outline.turns} win"},
            side="east",
            winners={book.needed(game): "east"},
            pace=_pace(game, book),
            note=book.proviso(game),
        )
        for book in game.scenario.books
    ]
    last = game.scenario.outline.turns
    prestige = Track(
        name="US prestige",
        value=game.state.prestige,
        high=game.scenario.outline.prestige,
        thresholds={0: "Soviet win"},
        side="west",
        winners={0: "east"},
        note=f"The {game.side_name('west')} side wins by holding out through Turn {last}.",
    )
    return [*found, prestige]


def _pace(game: StalinGame, book: Book) -> int:
    name = _points_name(game, book)
    start = next((series.values[0] for series in game.state.history if series.name == name), 0)
    return (
        start - (start - book.needed(game)) * max(game.state.turn, 1) // game.scenario.outline.turns
    )


def adjudicate(game: StalinGame) -> Outcome:
    """A condition already met wins; otherwise the Soviets must be on pace for their points."""
    if outcome := check(game):
        return outcome
    book = max(game.open_books(), key=lambda each: each.score(game) - _pace(game, each))
    score, pace = book.score(game), _pace(game, book)
    reason = (
        f"Adjudicated on Turn {max(game.state.turn, 1)}: the Soviets hold {score} victory points "
        f"({book.name}), and needed {pace} by now."
    )
    return Outcome(winner="east" if score >= pace else "west", reason=reason)

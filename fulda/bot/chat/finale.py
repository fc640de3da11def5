"""The page with which a game ends: the result, the turning points, losses, luck and the replay."""

from collections import Counter

from fulda.engine.core.sides import SIDES
from fulda.engine.core.text import counted
from fulda.engine.core.view import View
from fulda.play.games import history, log
from fulda.play.games.match import Match
from fulda.play.games.record import Result
from fulda.play.story import choosing, desk
from fulda.play.story.scene import objectives
from fulda.render.specs import Footing, MapSpec, RaceSpec, ReplaySpec, Spec

from . import headlines, luck, markup, reports, scores, summaries
from .controls import board_button, button, buttons, debrief_button
from .messages import Message


def _turning_points(match: Match) -> list[str]:
    points = choosing.turning_points(list(desk.chronicle(match).turns.values()))
    lines = []
    for summary, item, overtaken in points:
        said = [headlines.write(match.rules, item).line]
        if overtaken and summary.ahead in SIDES:
            said.append(f"{scores.party(match, summary.ahead)} goes ahead.")
        lines.append(f"Turn {summary.turn}: {markup.plain(' '.join(said))}")
    return ["**Turning points**", *lines] if lines else []


def race(match: Match, result: Result) -> list[RaceSpec]:
    """Empty for a game that ended in set-up."""
    summary, winner = desk.chronicle(match).turns.get(result.turn), result.winner
    won = f"{match.side_name(winner)} victory" if winner in SIDES else "A draw"
    return [scores.chart(match, summary, winner, won if winner else "No result")] if summary else []


def page(match: Match, result: Result, view: View) -> Message:
    game, record = match.game, match.record
    battles = sum("battle" in entry for entry in log.entries(match.tx, record))
    lost = Counter(game.side_of(h) for h, unit in game.state.units.items() if unit.eliminated)
    losses = ", ".join(f"{match.side_name(side)} {lost[side]}" for side in SIDES)
    secrets = ", ".join(f"`{secret.key}`" for secret in game.state.dice.secrets)
    fortunes = luck.chart(match, None)
    lines = [
        f"Game over. {summaries.verdict(match, result)}",
        reports.standing(view),
        markup.plain(scores.holders(match, objectives(view))),
        *_turning_points(match),
        f"{counted(game.state.turn, 'turn')}, {counted(battles, 'battle')}. Units lost: {losses}.",
        markup.plain(f"Luck: {said}") if (said := luck.sentence(match, fortunes)) else "",
        f"The dice secret was {secrets}; `fulda verify` checks the export against it. "
        f"{log.seal(record)}",
    ]
    frames = history.frames(match, ReplaySpec.shown(record.frames))
    final = MapSpec(
        view=view, caption="The final position", before=Footing.of(frames[0]), afar=True
    )
    pictures: list[Spec] = [final, *race(match, result)]
    pictures += [ReplaySpec(views=frames)] if len(frames) > 1 else []
    pictures += [fortunes] if said else []
    rows = buttons(
        None if record.terms.event else button(match, "Rematch", "game rematch"),
        debrief_button(match),
        button(match, "Luck", "chart luck"),
        button(match, "Export", "export"),
        board_button(match),
    )
    return Message(text="\n".join(filter(None, lines)), pictures=pictures, rows=rows)

"""What the samples' blanks stand for at one position: a unit, a target, the staff's sheet."""

import base64
import zlib
from collections.abc import Iterator

from fulda.bot.commands.turn.panel import fingerprint
from fulda.engine.core import staff
from fulda.engine.core.game import Game
from fulda.engine.core.sheets.sheet import check, give
from fulda.engine.core.sheets.undo import Trail
from fulda.engine.core.text import split_sheet
from fulda.play import looking
from fulda.play.games import fronts, log, timeline
from fulda.play.games.match import Match
from fulda.render.map.geography import sheets
from fulda.render.map.terrain import TILE
from fulda.render.tiles import ground, sprites
from fulda.web.art import Counters

from .. import helping, marches
from ..orders import LONG_SHEET

Blanks = dict[str, list[str]]
"""A blank with no value has no meaning at this position, and its samples are passed over."""

_PHASES_IN_A_DISPATCH = 6
_STACKS_IN_A_PICTURE = 40


def of_position(match: Match) -> Blanks:
    game, side = match.game, match.game.waiting
    assert side and game.question
    title, moves = game.title, marches.moves(game, LONG_SHEET)
    move = marches.singles(game, moves, 1) or ["\n".join(marches.first(moves, 1))]
    _, unit, _, goal = move[0].split("\n")[-1].split()
    at, formation = game.state.units[unit].hex or "", game.scenario.counters[unit].formation
    targets = helping.targets(game)[:1]
    moved = game.twin()  # With the real dice, which may halt the unit.
    give(moved, side, split_sheet(move[0]))
    offers = moved.question.offers(moved, ()).offers if moved.question else ()
    layers = [name for name in looking.layers(game) if name != "reach"]
    charts = [
        *title.tables(game.scenario),
        *title.displays(game, side),
        "tracks",
        "history",
        "luck",
    ]
    return {
        "scenario": [game.scenario.outline.id],
        "option": list(game.scenario.outline.options)[:1],
        "sheet": ["\n".join(staff.suggest(game, side, level="easy").lines)],
        "moves": ["\n".join(moves)],
        "move": move,
        "order": moves[:1],
        "undoable": [
            text for text in ["\n".join(marches.first(moves, 2))] if _undoable(game, text)
        ],
        "unit": [unit],
        "hex": [at],
        "goal": [goal],
        "formation": [formation],
        "target": targets,
        "advance": [a for t in targets if _legal(game, a := f"advance {formation} toward {t}")],
        "pick": [offer.pick for offer in offers if offer.pick][:1],
        "offer": list(_offers(moved, []))[:1],
        "front": [fronts.of_unit(game, unit)] if game.scenario.fronts else [],
        "layer": [name for name in layers if _shows(game, name)],
        "board_layer": [*title.touches.layers, *title.overlays],
        "objectives": [""] if title.touches.objectives(game) else [],
        "chart": charts,
        "form": [form.label for form in title.touches.forms_in(game)][:1],
        "rule": [game.question.rule(game).split(",")[0]],
        **_past(match),
        **_art(game, at),
    }


def _legal(game: Game, line: str) -> bool:
    return bool(game.waiting) and not check(game, game.waiting or "east", split_sheet(line))


def _undoable(game: Game, text: str) -> bool:
    trail = Trail()
    give(game.twin(), game.waiting or "east", split_sheet(text), trail)
    return bool(trail.lines)


def _shows(game: Game, layer: str) -> bool:
    own = game.title.overlays.get(layer)
    return not own or bool(own.shade(game, game.forces(game.waiting or "east")))


def _offers(game: Game, picks: list[str]) -> Iterator[str]:
    """The first order that the buttons lead to, as `offered` takes it."""
    assert game.question
    for offer in game.question.offers(game, picks).offers[:1]:
        if offer.order:
            yield " ".join([fingerprint(offer), *picks])
        else:
            yield from _offers(game, [*picks, offer.pick])


def _past(match: Match) -> Blanks:
    record, stops = match.record, timeline.stops(match)
    marked = [s.phase for s in stops if any(e.mark for e in timeline.at(match, s).events)]
    part = log.segment(match.tx, record, record.log.segments)
    return {
        "turn": [str(record.turn - 1)],
        "stop": [str(len(stops) - 1)],
        "phases": [f"{max(1, n - _PHASES_IN_A_DISPATCH + 1)} {n}" for n in marked[-1:]],
        "point": [str(point.number) for point in record.points[-1:]],
        "span": [f"{record.log.segments} 0 {len(part.entries)}"] if part else [],
    }


def _art(game: Game, at: str) -> Blanks:
    """The tile under a hex at each scale, and a picture of counters as large as the page asks."""
    board, view = game.board, game.view(game.waiting)
    holders = "".join(view.homelands.get(land, "n")[0] for land in ground.countries(board))
    number, sheet = next((n, each) for n, each in enumerate(sheets(board)) if at in each.cells)
    x, y = sheet.centres[at]
    stacks = [[face] for face in view.faces[:_STACKS_IN_A_PICTURE]]
    text = Counters(liveries=view.liveries, stacks=stacks).model_dump_json(exclude_defaults=True)
    packed = base64.urlsafe_b64encode(zlib.compress(text.encode())).decode()
    return {
        "digest": [view.data],
        "tile": [
            f"{number}/{holders}/{radius}/{int(x * radius // TILE)}/{int(y * radius // TILE)}"
            for radius in (ground.RADII[0], ground.RADII[2], ground.RADII[-1])
        ],
        "counters": [f"{sprites.RADII['full'][0]}/{packed}"],
    }

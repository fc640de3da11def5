"""Maps on request, with overlays and buttons to move about."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import hypot

from fulda.engine.core.board import Board, Hex
from fulda.engine.core.game import Game
from fulda.engine.core.orders import Phrase
from fulda.engine.core.sides import Side
from fulda.engine.core.text import counted, listed
from fulda.engine.core.view import Marker, Shading, View
from fulda.play import looking
from fulda.play.games import fronts
from fulda.play.games.match import Match
from fulda.play.refusals import Declined
from fulda.render.specs import WORKING_WIDTH, ChangesSpec, FullMapSpec, MapSpec

from ...chat import reports
from ...chat.controls import Row, button, buttons, move_button
from ...chat.messages import Action, Reply
from ..call import Call, say
from ..table import command
from .past import map_of_turn

ZOOMS = (6, WORKING_WIDTH, 16, 26, 40)
_STACKS_LISTED = 14


@dataclass(frozen=True)
class Window:
    centre: Hex
    across: int = WORKING_WIDTH
    layer: str = ""

    @property
    def command(self) -> str:
        return f"map {self.layer} {self.centre} zoom {self.across}".replace("  ", " ")


def complete_place(call: Call) -> list[str]:
    scenario, typed = call.match.scenario, call.text.casefold()
    parts = [f.name for f in scenario.fronts.values() if f.name.casefold().startswith(typed)]
    return parts + [named.name for named in scenario.names.starting(call.text, 25)]


@command(
    "map",
    "The whole theatre, or the map around a place, hex or unit",
    "place",
    "A place, hex, unit or front; or reach UNIT, supply, threat, objectives, recap, turn N, full",
    complete=complete_place,
)
def show_map(call: Call) -> Reply:
    if call.keys == ["full"]:
        return full_map(call)
    match = call.started
    game, view, side = match.game, looking.view(call), call.looking_as
    phrase = Phrase(game, side, call.words, "map PLACE")
    if phrase.flag("turn"):
        return map_of_turn(call, phrase)
    if phrase.flag("recap"):
        return _recap(match, view, side)
    layer = next((layer for layer in looking.layers(game) if phrase.flag(layer)), None)
    game = game.seen_by(call.viewer) if layer else game
    view = _with_objectives(call, view) if layer == "objectives" else view
    zoom = phrase.clauses(zoom=("zoom",)).get("zoom")
    across = min(max(zoom.number() or 0, ZOOMS[0]), ZOOMS[-1]) if zoom else 0
    if keys := fronts.named(match.scenario, phrase.words):
        return _theatre(match, view, _overlay(call, view, layer, [], []), keys)
    onward = phrase.flag("next")
    named = phrase.game.scenario.names.read(phrase.words, call.viewer)
    if len(named) > 1:
        raise phrase.malformed("Name one place, hex or unit")
    hexes = list(phrase.ground(named[0])) if named else []
    if onward:
        hexes = [_next_stack(game, side, hexes[0] if hexes else None)]
    handles = (
        [h for h in named[0].members if game.state.units[h].hex]
        if named and not named[0].is_ground
        else []
    )
    overlay = _overlay(call, view, layer, hexes, handles)
    if not hexes:
        return _theatre(match, view, overlay)
    window = Window(hexes[0], across or _width(game, layer), layer or "")
    where = game.board.locate(window.centre)
    title = (
        where
        if onward or named[0].kind == "hex" or where.startswith(named[0].name)
        else f"{named[0].name}: {where}"
    )
    picture = MapSpec(
        view=view,
        caption=title,
        centre=window.centre,
        across=window.across,
        overlay=overlay,
        picked=hexes[:12],
    )
    terrain = game.title.terrain_name(game, window.centre)
    lines = [f"**{title}**, {terrain}. {match.heading}", *_stack_lines(game.board, view, window)]
    return say("\n".join(lines), _steering(call, window), [picture])


def full_map(call: Call) -> Reply:
    match, view = call.started, looking.view(call)
    text = (
        f"**{view.scenario}**, {match.heading}\n"
        "Open the original file and zoom in: every counter can be read, and each stack is spread "
        "out at the foot."
    )
    picture = FullMapSpec(view=view, caption="The whole map")
    return say(text, buttons(button(match, "Play", "status")), [picture])


def _with_objectives(call: Call, view: View) -> View:
    """A counter hides its hex's tint, so each objective gets its holder's marker too."""
    markers = [marker for marker in view.markers if marker.kind != "objective"]
    markers += [
        Marker(kind="objective", hex=at, side=holder, label=worth if worth.endswith("VP") else "")
        for at, holder, worth in looking.objectives(call)
    ]
    return view.model_copy(update={"markers": markers})


def _width(game: Game, layer: str | None) -> int:
    if not layer:
        return WORKING_WIDTH
    return own.across if (own := game.title.overlays.get(layer)) else 16


def _theatre(match: Match, view: View, overlay: list[Shading], keys: Sequence[str] = ()) -> Reply:
    parts = [reports.front_map(match, view, key) for key in keys]
    pictures = parts or [MapSpec(view=view, caption=match.heading)]
    for picture in pictures:
        picture.overlay = overlay
    where = f" {' '.join(keys)} front" if keys else ""
    prompt = match.game.open_prompt()
    focus = prompt.focus if prompt else None
    rows = buttons(
        button(match, "Zoom to the action", Window(focus).command, primary=True) if focus else None,
        button(match, "Supply", f"map supply{where}"),
        button(match, "Threat", f"map threat{where}"),
        *(button(match, own.capitalize(), f"map {own}") for own in match.game.title.overlays),
        button(match, "Objectives", "objectives")
        if "objectives" in looking.layers(match.game)
        else None,
        button(match, "Recap", "map recap"),
        button(match, "Play", "status"),
    )
    title = listed([part.caption for part in parts]) or view.scenario
    text = f"**{title}**, {match.heading}\n{reports.standing(view)}"
    return say(text, reports.front_buttons(match) + rows, pictures)


def _recap(match: Match, view: View, side: Side) -> Reply:
    state = match.game.state
    marks = state.recap if state.sitting == side else state.sitting_marks
    if not marks:
        return say("Nothing has changed on the map since your last sitting.")
    picture = ChangesSpec(view=view, caption="Since your last sitting", marks=marks)
    return say(
        "What has changed since your last sitting.",
        buttons(button(match, "Play", "status")),
        [picture],
    )


def _next_stack(game: Game, side: Side, after: Hex | None) -> Hex:
    idle = game.question.idle(game) if game.question and game.waiting == side else []
    hexes = sorted({at for h in idle or game.forces(side) if (at := game.state.units[h].hex)})
    if not hexes:
        raise Declined("You have no unit on the map.")
    return next((at for at in hexes if after and at > after), hexes[0])


def _overlay(
    call: Call, view: View, layer: str | None, hexes: list[Hex], handles: list[str]
) -> list[Shading]:
    if layer == "reach":
        stack = [face.handle for face in view.faces if face.hex in hexes[:1]]
        handles = [handle for handle in stack if handle in handles or not handles]
    return looking.overlay(call, layer, handles) if layer else []


def _position(board: Board, at: Hex) -> tuple[float, float]:
    """East and south, in hexes, as the map is drawn."""
    cell = board.cells[at]
    if board.info.sheets[cell.sheet].tops == "pointed":
        return cell.q + cell.r / 2, 0.866 * cell.r
    return 0.866 * cell.q, cell.r + cell.q / 2


def _panned(board: Board, window: Window, east: int, south: int) -> Window:
    x, y = _position(board, window.centre)
    x, y = x + east * window.across * 0.5, y + south * window.across * 0.4

    def gap(at: Hex) -> float:
        other_x, other_y = _position(board, at)
        return hypot(other_x - x, other_y - y)

    centre = min(board.within(window.centre, window.across), key=gap)
    return Window(centre, window.across, "" if window.layer == "reach" else window.layer)


def _steering(call: Call, window: Window) -> list[Row]:
    match = call.match
    game, board = match.game, match.game.board

    def to(label: str, other: Window) -> Action | None:
        return None if other == window else button(match, label, other.command)

    closer = max((zoom for zoom in ZOOMS if zoom < window.across), default=window.across)
    wider = min((zoom for zoom in ZOOMS if zoom > window.across), default=window.across)
    here = [h for h, unit in game.state.units.items() if unit.hex == window.centre]
    player = call.seated
    idle = game.question.idle(game) if player and player.to_move and game.question else []
    movable = player and game.question and game.question.drafted and set(here) & set(idle)
    arrows = {"←": (-1, 0), "↑": (0, -1), "↓": (0, 1), "→": (1, 0)}
    return [
        *buttons(*(to(arrow, _panned(board, window, *way)) for arrow, way in arrows.items())),
        *buttons(
            to("Zoom in", replace(window, across=closer)),
            to("Zoom out", replace(window, across=wider)),
            button(match, "Whole map", "map"),
            button(match, "Next unmoved" if idle else "Next stack", f"map next {window.centre}"),
            move_button(player, "Move this stack", f"pick 0 {window.centre}")
            if player and movable
            else None,
        ),
        *buttons(
            *(
                to(layer.capitalize(), replace(window, layer=layer))
                for layer in looking.layers(game)
                if here or layer != "reach"
            ),
            to("Plain", replace(window, layer="")),
            button(match, "Play", "status", primary=True),
        ),
    ]


def _stack_lines(board: Board, view: View, window: Window) -> list[str]:
    stacks: dict[Hex, list[str]] = {}
    for face in view.faces:
        if board.distance(face.hex, window.centre) <= window.across // 2:
            states = {"neutral": face.neutral, view.acted: face.acted}
            notes = [*face.details, *(word for word, holds in states.items() if holds)]
            stacks.setdefault(face.hex, []).append(
                " ".join([face.handle, face.factors, *face.badges])
                + (f" ({', '.join(notes)})" if notes else "")
            )
    nearest = sorted(stacks, key=lambda at: (board.distance(at, window.centre), at))
    lines = [f"{board.describe(at)}: {', '.join(stacks[at])}" for at in nearest[:_STACKS_LISTED]]
    more = len(nearest) - _STACKS_LISTED
    return lines + ([f"…and {counted(more, 'more stack')}; zoom in for those."] if more > 0 else [])

"""What a key says of the counters in view: each mark that shows at their size, and no other."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from PIL import Image

from fulda.engine.core.view import Face, View

from ..drawing.geometry import Box, Point
from ..drawing.pen import block, stamp
from ..drawing.style import INK, PAPER, RULE, SIDE
from .faces import draw_cover, draw_losses, draw_quality, draw_tick, draw_weakness
from .sprites import shown_states
from .stacks import BRIEF, FULL, SIGN, faded, stack_of
from .states import chit, graded, gravest_first, state_of

Icon = Callable[[Image.Image, Point], None]


def _reduced(image: Image.Image, at: Point) -> None:
    block(image, Box.about(at, 38, 26), RULE)
    block(image, Box.about(at, 36, 24), PAPER)
    draw_weakness(image, Box.about(at, 36, 24))


def _acted(face: Face, ticked: bool) -> Icon:
    def draw(image: Image.Image, at: Point) -> None:
        block(image, Box.about(at, 32, 32), INK)
        block(image, Box.about(at, 30, 30), faded(SIDE[face.side]))
        if ticked:
            draw_tick(image, at, 17, INK)

    return draw


def _state(badge: str) -> Icon:
    return lambda image, at: stamp(image, chit(badge, 34), at)


def explained(
    stacks: Iterable[Sequence[Face]], view: View, radius: int
) -> Iterator[tuple[str, Icon]]:
    stacks = list(stacks)
    faces = [face for stack in stacks for face in stack]
    if radius >= BRIEF and any(face.reduced for face in faces):
        yield "reduced", _reduced
    if radius >= SIGN and (acted := next((face for face in faces if face.acted), None)):
        yield view.acted, _acted(acted, radius >= FULL)
    badges = (b for stack in stacks for b in shown_states(stack_of(stack, {}), radius))
    # One line does for every degree of a state, shown by the least.
    for badge in {graded(badge)[0]: badge for badge in gravest_first(badges)}.values():
        own = None if graded(badge)[1] else view.badges.get(badge)
        yield own or state_of(badge).meaning, _state(badge)
    if radius < FULL:
        return
    lone = [stack[0] for stack in stacks if len(stack) == 1]
    if cover := max((face.cover for face in faces), default=0):
        yield "cover", lambda image, at: draw_cover(image, at, cover, 14)
    if any(face.quality > 0 for face in lone):
        yield "elite", lambda image, at: draw_quality(image, at, 1, 14, INK)
    if any(face.quality < 0 for face in lone):
        yield "poor", lambda image, at: draw_quality(image, at, -1, 14, INK)
    if lost := next((losses for face in lone for _, losses in face.kit if losses), ""):
        yield "equipment lost", lambda image, at: draw_losses(image, Box.about(at, 28, 24), lost)

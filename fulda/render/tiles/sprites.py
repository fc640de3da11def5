"""Many sprites in one picture, in rows of equal squares."""

import io
import math
from collections.abc import Mapping, Sequence
from typing import get_args

from PIL import Image

from fulda.engine.core.sides import SIDES
from fulda.engine.core.view import Face, Livery, Marker

from ..counters.sprites import card, card_room
from ..counters.stacks import BRIEF, FULL, SIGN, stack_of
from ..map.markers import badge

RADII = {
    "chip": (SIGN - 1,),
    "sign": (SIGN + 4, BRIEF - 1),
    "brief": (BRIEF + 6, FULL - 1),
    "full": (FULL + 4, 84, 128),
}
"""The hex radii at which each amount of detail is drawn. Dense screens take the larger."""
MOST_PIXELS = 2_500_000
MOST_FACES = 600

BADGES = [
    (kind, side)
    for kind in (*get_args(Marker.model_fields["kind"].annotation), "arrival", "drop")
    for side in (*SIDES, None)
]
BADGE_RADIUS = 22


def most_stacks(radius: int) -> int:
    """In one picture."""
    return MOST_PIXELS // (3 * radius + 12) ** 2


def counters(
    stacks: Sequence[Sequence[Face]], liveries: Mapping[str, Livery], radius: int
) -> bytes:
    if not any(radius in radii for radii in RADII.values()):
        raise LookupError("Counters are not drawn at that scale.")
    if not stacks or not all(stacks):
        raise ValueError("There is no counter to draw.")
    if len(stacks) > most_stacks(radius) or sum(map(len, stacks)) > MOST_FACES:
        raise ValueError(f"At most {most_stacks(radius)} stacks and {MOST_FACES} counters fit.")
    return _atlas([card(stack_of(faces, liveries), radius) for faces in stacks], card_room(radius))


def badges() -> bytes:
    sprites = [badge(kind, side, BADGE_RADIUS) for kind, side in BADGES]
    return _atlas(sprites, sprites[0].width)


def _atlas(sprites: Sequence[Image.Image], size: int) -> bytes:
    """WebP, with as many columns as the square root of the count, rounded up."""
    columns = math.ceil(math.sqrt(len(sprites)))
    image = Image.new("RGBA", (columns * size, math.ceil(len(sprites) / columns) * size))
    for index, sprite in enumerate(sprites):
        x, y = (size - sprite.width) // 2, (size - sprite.height) // 2
        image.paste(sprite, (index % columns * size + x, index // columns * size + y))
    file = io.BytesIO()
    image.save(file, "WEBP", quality=88, method=1)
    return file.getvalue()

"""The colours and measures that every picture shares."""

from PIL import ImageColor

from fulda.engine.core.sides import Side

Colour = tuple[int, int, int]

WIDTH = 1600
"""Of a map. A phone shows it at about a quarter of that."""

INK: Colour = (30, 40, 50)
SOFT_INK: Colour = (92, 100, 106)
RULE: Colour = (206, 202, 190)
PAPER: Colour = (250, 247, 238)
STRIPE: Colour = (238, 234, 221)
WHITE: Colour = (255, 255, 255)
BAND_TEXT: Colour = (184, 196, 204)
AMBER: Colour = (250, 190, 56)

LAND: Colour = (243, 238, 218)
SEA: Colour = (170, 204, 220)
SHALLOWS: Colour = (196, 222, 231)
RIVER: Colour = (84, 150, 194)
WATER_INK: Colour = (44, 104, 148)
ROAD: Colour = (158, 104, 62)
AUTOBAHN: Colour = (150, 82, 36)
COMMAND: Colour = (22, 96, 88)
"""Of boundaries between commands, and of supply sources."""
BORDER: Colour = (112, 84, 116)
FRONT: Colour = (88, 22, 44)
OFF_MAP: Colour = (214, 212, 204)

SIDE: dict[Side, Colour] = {"east": (186, 44, 38), "west": (28, 88, 164)}
NEUTRAL: Colour = (138, 136, 128)
TONE: dict[str, Colour] = {"good": (36, 150, 100), "fair": (236, 168, 24), "bad": (206, 56, 76)}


def mix(colour: Colour, other: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(colour, other, strict=True))
    return red, green, blue


def colour_of(text: str, fallback: Colour) -> Colour:
    """A pack's colour. A mistyped one must not cost the players their map."""
    try:
        red, green, blue = ImageColor.getrgb(text)[:3]
    except ValueError:
        return fallback
    return red, green, blue


def side_colour(side: Side | None) -> Colour:
    return SIDE[side] if side else INK

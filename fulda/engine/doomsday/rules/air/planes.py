"""Aircraft: their ratings, their losses, and SAM fire (10.5)."""

from typing import Any, Literal, get_args

from fulda.engine.core.sides import Side, enemy_of

from ...game import Game
from ...state import AirBox

Role = Literal["air", "tactical", "strategic"]

Fate = Literal["missed", "driven-off", "turned-back", "damaged", "destroyed"]

ACE = 2
RAIN = {"east": 2, "west": 1}  # 4.1.2
SAMS_A_POINT = {"east": 4, "west": 3}
BOXES: dict[AirBox, str] = {
    "available": "Available",
    "superiority": "Air superiority",
    "bounce": "Bounce",
    "support": "Ground support",
    "interdiction": "Interdiction",
    "recon": "Reconnaissance",
    "infrastructure": "Infrastructure strike",
    "airfields": "Airfield strike",
    "sams": "SAM suppression",
    "nuclear": "Nuclear strike",
    "reforger": "Reforger airlift",
    "resting": "Staying on the ground",
    "flown": "Done for the turn",
    "damaged": "Damaged",
}


def side_of(game: Game, plane: str) -> Side:
    return game.scenario.side_of_nation(game.charts.aircraft[plane].nation)


def has(game: Game, plane: str, trait: str) -> bool:
    return trait in game.charts.aircraft[plane].traits


def roster(game: Game, turn: int) -> list[str]:
    """The aircraft that the scenario brings in this turn, or with 0 at the start."""
    air = game.scenario.outline.air
    return [
        handle
        for handle, plane in game.charts.aircraft.items()
        if (air == "full" or (air == "half" and plane.half))
        and plane.turn == turn
        and game.at_war(plane.nation)
    ]


def printed(game: Game, plane: str, role: Role) -> int:
    value: int = getattr(game.charts.aircraft[plane], role)
    return value


def rating(game: Game, plane: str, role: Role) -> int:
    """After rain, reduction and an Ace. It may be below 1."""
    state = game.state.aircraft[plane]
    rain = RAIN[side_of(game, plane)] if game.state.rain else 0
    ace, reduction = ACE if state.ace else 0, 1 if state.reduced else 0
    return printed(game, plane, role) + ace - reduction - rain


def best_rating(game: Game, plane: str) -> int:
    return max(rating(game, plane, role) for role in get_args(Role))


def priority(game: Game, plane: str) -> int:
    """For a place on the airfields: the airlift, then the best aircraft."""
    return 99 if has(game, plane, "reforger") else best_rating(game, plane)


def in_box(game: Game, side: Side, box: AirBox, role: Role | None = None) -> list[str]:
    """With a role, the best at it come first."""
    planes = game.state.aircraft
    found = [h for h in planes if planes[h].box == box and side_of(game, h) == side]
    return sorted(found, key=lambda plane: -rating(game, plane, role)) if role else found


def change(game: Game, plane: str, **fields: Any) -> None:
    game.state.aircraft[plane] = game.state.aircraft[plane].model_copy(update=fields)


def send(game: Game, plane: str, box: AirBox = "flown", target: str = "") -> None:
    change(game, plane, box=box, target=target)


def hit(game: Game, plane: str) -> Fate:
    """3.3.3: a full aircraft is reduced and damaged, and a reduced one lost."""
    if has(game, plane, "reforger"):  # 10.3.6
        send(game, plane)
        return "turned-back"
    lost = game.state.aircraft[plane].reduced
    change(game, plane, box="lost" if lost else "damaged", target="", reduced=True)
    return "destroyed" if lost else "damaged"


def fire(game: Game, plane: str, target: str, rule: str, harmless: bool = False) -> bool:
    """One shot in the air. A `harmless` hit only sends the target home."""
    needed, die = rating(game, plane, "air"), game.roll(10)
    fate: Fate = "missed"
    if die <= needed and harmless:
        send(game, target)
        fate = "driven-off"
    elif die <= needed:
        fate = hit(game, target)
    side = side_of(game, plane)
    game.report(
        "check.shot", rule, side, plane=plane, target=target, die=die, needed=needed, fate=fate
    )
    return die <= needed


def sam_value(game: Game, side: Side) -> int:
    stores = game.stores[side]
    return (stores.sams - stores.suppressed) // SAMS_A_POINT[side]


def survives_sams(game: Game, plane: str, mission: str) -> bool:
    enemy = enemy_of(side_of(game, plane))
    needed = sam_value(game, enemy) - game.charts.sam_fire.get(mission, 0)
    if needed < 1:
        return True
    die = game.roll(10)
    fate = hit(game, plane) if die <= needed else "missed"
    game.report("check.sams", "10.5", enemy, target=plane, die=die, needed=needed, fate=fate)
    return die > needed


def ratings(game: Game, plane: str) -> str:
    row = game.charts.aircraft[plane]
    if not any(figures := (row.air, row.tactical, row.strategic)):
        return "airlift" if "reforger" in row.traits else "recon"
    return "-".join(map(str, figures)) + (" N" if "nuclear" in row.traits else "")

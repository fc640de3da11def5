"""What a side's sandbox leaves out: the enemy's sealed orders, and where its pieces are bound."""

from typing import Any

from fulda.engine.core import steps
from fulda.engine.core.sides import Side, enemy_of

from ..game import Game, Step
from ..rules.air import planes
from ..rules.air.nuclear import INFRASTRUCTURE
from ..rules.combat.losses import Pay
from ..rules.movement.moves import March
from ..rules.movement.walking import Strafed, Walk
from ..state import Wishes


class _Unknown(Step):
    """Stands for what the enemy has ordered and not yet done. A rehearsal stops at it."""

    name = "doomsday-unknown"

    def unforeseeable(self, game: Game) -> bool:
        return True


def _known(game: Game, step: steps.Step[Game], side: Side) -> steps.Step[Game]:
    match step:
        case Walk(unit=handle) | March(units=[handle, *_]) if game.side_of(handle) != side:
            return _Unknown()
        case March(units=[]):
            return March(units=[], goal=[])
        case Pay() if step.side != side:
            return _Unknown()
        case Strafed(walk=walk) if step.side != side:
            still = Walk(unit=walk.unit, path=[game.at(walk.unit)], mode=walk.mode)
            return step.model_copy(update={"walk": still})
    return step


def conceal(game: Game, side: Side) -> dict[str, Any]:
    """Cups have no order and face-down objectives no value, so only orders need hiding."""
    state = game.state
    hidden: dict[str, Any] = {
        "plans": {s: plans for s, plans in state.plans.items() if s == side},
        "filed": {s: lines for s, lines in state.filed.items() if s == side},
        "steps": [_known(game, step, side) for step in state.steps],
    }
    # 10.3: a target is chosen as the mission is flown. A nuclear strike must have one.
    hidden["aircraft"] = state.aircraft | {
        handle: plane.model_copy(
            update={"target": INFRASTRUCTURE if plane.box == "nuclear" else ""}
        )
        for handle, plane in state.aircraft.items()
        if plane.target and planes.side_of(game, handle) != side
    }
    if state.phasing == enemy_of(side):
        if state.activation:
            hidden["activation"] = state.activation.model_copy(update={"goal": [], "crowded": []})
        unsaid = {"wishes": Wishes()}
        hidden["attacks"] = [attack.model_copy(update=unsaid) for attack in state.attacks]
        if fight := state.fight:
            hidden["fight"] = fight.model_copy(
                update={"attack": fight.attack.model_copy(update=unsaid)}
            )
    return hidden

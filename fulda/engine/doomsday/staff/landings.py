"""Where Spetsnaz and airmobile units go (14.3, 16.1.2)."""

from collections.abc import Mapping
from math import prod

from fulda.engine.core.board import Hex
from fulda.engine.core.title import Advice
from fulda.engine.staff.draft import Draft

from ..rules.logistics import assets, detachments
from ..rules.logistics.detachments import Land
from ..rules.movement.entering import affront
from ..scenario import FAR
from . import weights
from .situation import Situation, roads_from
from .tasking import A_DASH

_WORTH_FLYING = 3.0
"""A failed flight costs only a point of transport, but that also brings fuel and ammunition."""
_BARRED = 0.3
"""How often a column that has the movement points still fails to get there."""
_A_BEACON = 2


def infiltrate(situation: Situation) -> Advice:
    game, draft = situation.game, Draft(situation.game, situation.side)
    worths = {at: situation.stake(at) for at in game.state.objectives}
    for at in sorted(game.board.with_feature("airfield")):
        worths[at] = worths.get(at, 0) + weights.SACKING
    for at in game.apart["west"]:
        worths[at] = worths.get(at, 0) + weights.HQ_RAID
    empty = [at for at in worths if at not in game.stacks["west"] and at not in game.stacks["east"]]
    empty.sort(key=lambda at: -worths[at] * detachments.infiltration(game, at))
    if situation.approach.pathfinders:
        empty = _pathfinding(situation, {at: worths[at] for at in empty})
    waiting = filter(game.commands, detachments.waiting(game, "east", "spetsnaz"))
    if not (landing := next(map(Land, waiting, ((at,) for at in empty)), None)):
        return Advice("There is nothing for the Spetsnaz to raid.", ["done"])
    # One at a time, so that the next can try again where this one fails.
    draft.write(str(landing), f"on {detachments.infiltration(game, landing.at)} or less")
    draft.aim("raid", game.board.nearest(landing.at))
    return draft.advice("")


def _lifted(situation: Situation, depth: int) -> float:
    """The chance that an airmobile unit gets that deep, when each failure costs transport."""
    game = situation.game
    fliers = detachments.waiting(game, situation.side, "airmobile")
    transport = max((assets.value(game, game.nation(h), "transport") for h in fliers), default=0)
    return 1 - prod(1 - needed / 10 for needed in range(2, transport - depth + 1))


def _driven(situation: Situation) -> Mapping[Hex, int]:
    """What the Pact's columns would pay, as far as they can go in one phase with no combat."""
    return roads_from(situation.game, "east", situation.fighting("east"), A_DASH, through=FAR)


def _pathfinding(situation: Situation, worths: Mapping[Hex, float]) -> list[Hex]:
    """Where a team adds most. One that lands near an objective shortens the flight to it."""
    game, board = situation.game, situation.game.board
    driven, gains = _driven(situation), dict(worths)
    for at in filter(game.state.objectives.__contains__, worths):
        stake = situation.stake(at) * (_BARRED if driven[at] < FAR else 1)
        flown = _lifted(situation, detachments.depth(game, "east", at))
        gains[at] += stake * (1 - flown) - situation.stake(at)
        for near in board.within(at, _A_BEACON):
            beyond = game.scenario.column(near) <= game.scenario.column(at)
            free = near in game.scenario.land and not game.stack(near) and near not in worths
            if beyond and free and not affront(game, "east", near):
                gains[near] = max(gains.get(near, 0), stake * (_lifted(situation, 0) - flown))
    return sorted(gains, key=lambda at: (-gains[at] * detachments.infiltration(game, at), at))


def airlift(situation: Situation, last: bool = False) -> Land | None:
    """Into an empty objective: the Pact's to claim it, and NATO's to hold it."""
    game, side = situation.game, situation.side
    waits = situation.approach.pathfinders and situation.presses
    if (last and not waits) or not detachments.waiting(game, side, "airmobile"):
        return None
    empty = [at for at in game.state.objectives if not any(at in s for s in game.stacks.values())]
    if waits and not last and empty:
        # Where no column can go, before reserves do. Elsewhere, once the columns have failed.
        driven = _driven(situation)
        empty = [at for at in empty if driven[at] == FAR]
    best, found = _WORTH_FLYING, None
    for handle in filter(game.commands, detachments.waiting(game, side, "airmobile")):
        transport = assets.value(game, game.nation(handle), "transport")
        for at in (at for at in empty if at not in game.state.fallout):
            chance = (transport - detachments.depth(game, side, at)) / 10
            urgency = (
                1
                if situation.presses
                else (situation.threat(at) / 2 if situation.turns_left else 0)
            )
            if (worth := chance * urgency * situation.stake(at)) > best:
                best, found = worth, Land(handle, (at,))
    return found

"""Where Spetsnaz and airmobile units go (14.3, 16.1.2)."""

from fulda.engine.core.title import Advice
from fulda.engine.staff.draft import Draft

from ..rules.logistics import assets, detachments
from ..rules.logistics.detachments import Land
from . import weights
from .situation import Situation

_WORTH_FLYING = 3.0
"""A failed flight costs only a point of transport, but that also brings fuel and ammunition."""


def infiltrate(situation: Situation) -> Advice:
    game, draft = situation.game, Draft(situation.game, situation.side)
    worths = {at: situation.stake(at) for at in game.state.objectives}
    for at in sorted(game.board.with_feature("airfield")):
        worths[at] = worths.get(at, 0) + weights.SACKING
    for at in game.apart["west"]:
        worths[at] = worths.get(at, 0) + weights.HQ_RAID
    empty = [at for at in worths if at not in game.stacks["west"] and at not in game.stacks["east"]]
    empty.sort(key=lambda at: -worths[at] * detachments.infiltration(game, at))
    waiting = filter(game.commands, detachments.waiting(game, "east", "spetsnaz"))
    if not (landing := next(map(Land, waiting, ((at,) for at in empty)), None)):
        return Advice("There is nothing for the Spetsnaz to raid.", ["done"])
    # One at a time, so that the next can try again where this one fails.
    draft.write(str(landing), f"on {detachments.infiltration(game, landing.at)} or less")
    draft.aim("raid", game.board.nearest(landing.at))
    return draft.advice("")


def airlift(situation: Situation) -> Land | None:
    """Into an empty objective: the Pact's to claim it, and NATO's to hold it."""
    game, side = situation.game, situation.side
    empty = [at for at in game.state.objectives if not any(at in s for s in game.stacks.values())]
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

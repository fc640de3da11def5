"""Single units sent to take and to guard objectives, before the attacks have their pick."""

from collections.abc import Mapping

from fulda.engine.core.board import Hex
from fulda.engine.staff.assignment import Bid, Rung, Target, share
from fulda.engine.staff.wording import names

from . import weights
from .ventures import Ventures


def _run(ventures: Ventures, worths: Mapping[Hex, float], doing: str) -> None:
    posting = ventures.posting
    bids: dict[Hex, dict[str, Bid]] = {at: {} for at in sorted(worths)}
    for handle in sorted(posting.free, key=posting.wage):
        for at in bids.keys() & ventures.hexes(handle).keys():
            home = at == posting.game.units[handle].hex
            if (home or len(bids[at]) < weights.CANDIDATES) and posting.has_room([handle], at):
                bids[at][handle] = Bid(1, ventures.price(handle, at))
    targets = {at: Target([Rung(1, worths[at])], each) for at, each in bids.items() if each}
    for at, (handle,) in share(targets).items():
        ventures.send(handle, at, f"to {doing} {names(posting.game, [at])[0]}")


def guard(ventures: Ventures, worths: Mapping[Hex, float]) -> None:
    _run(ventures, worths, "guard")


def seize(ventures: Ventures) -> None:
    posting = ventures.posting
    empty = {at: worth for at, worth in posting.wanted.items() if not posting.game.stack(at)}
    _run(ventures, empty, "take")

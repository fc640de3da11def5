"""Single units sent to take and to guard objectives, before the attacks have their pick."""

from collections.abc import Mapping

from fulda.engine.core.board import Hex
from fulda.engine.staff.assignment import Bid, Rung, Target, share
from fulda.engine.staff.wording import spot

from . import weights
from .posting import Posting


def _run(posting: Posting, worths: Mapping[Hex, float], doing: str) -> None:
    bids: dict[Hex, dict[str, Bid]] = {at: {} for at in sorted(worths)}
    for handle in sorted(posting.free, key=posting.wage):
        for at in bids.keys() & posting.reach(handle).keys():
            home = at == posting.game.units[handle].hex
            if (home or len(bids[at]) < weights.CANDIDATES) and posting.has_room([handle], at):
                bids[at][handle] = Bid(1, posting.price(handle, at))
    targets = {at: Target([Rung(1, worths[at])], each) for at, each in bids.items() if each}
    for at, (handle,) in share(targets).items():
        if posting.has_room([handle], at):
            posting.send(handle, at, f"to {doing} {spot(posting.game, at)}")


def guard(posting: Posting, worths: Mapping[Hex, float]) -> None:
    _run(posting, worths, "guard")


def seize(posting: Posting) -> None:
    empty = {at: worth for at, worth in posting.wanted.items() if not posting.game.stack(at)}
    _run(posting, empty, "take")

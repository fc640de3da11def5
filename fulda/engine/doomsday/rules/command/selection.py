"""From the names in an `activate` or `reserve` order to one HQ and its units."""

from collections.abc import Sequence
from dataclasses import dataclass

from fulda.engine.core import steps
from fulda.engine.core.errors import Illegal, refuse
from fulda.engine.core.sides import Side

from ...game import Game, Phrase
from ..logistics.assets import Airdrop
from . import readiness


@dataclass
class Selection:
    side: Side
    hq: str
    named: list[str]
    loose: list[str]
    """From a formation or a stack: as many of these as the HQ can take."""
    exact: bool = False
    """A Cadre brings only those of its units that are named."""

    def __str__(self) -> str:
        return " ".join(
            filter(None, [self.hq, "with" if self.hq and self.named else "", *self.named, "only"])
        )

    def _commander(self, game: Game, units: Sequence[str], reserve: bool) -> str:
        """The units' own HQ if it can, or else another that can."""
        stripes = [game.counters[handle].corps for handle in (*units, *self.loose)]
        hqs = sorted(filter(game.commands, game.hqs(self.side)), key=lambda hq: hq not in stripes)
        for hq in hqs:
            if not readiness.illegal(game, hq, units, reserve) and (
                units or readiness.filled(game, hq, [], self.loose, reserve)
            ):
                return hq
        if not hqs:
            raise Illegal("You command no HQ on the map", "7.1")
        return hqs[0]

    def settled(self, game: Game, reserve: bool = False) -> "Selection":
        """The same with nothing left to choose, once it is known to be legal."""
        units = list(self.named)
        for cadre in () if self.exact else game.alive(self.named):
            if not any(game.counters[h].division == cadre != h for h in self.named):
                units += filter(game.commands, readiness.following(game, cadre, reserve))
        hq = self.hq or self._commander(game, units, reserve)
        refuse(readiness.illegal(game, hq, units, reserve))
        if self.loose or not (units or self.exact):
            own = self.loose or {h for h, counter in game.counters.items() if counter.corps == hq}
            able = readiness.candidates(game, hq, reserve, own)
            if not able and not self.loose:
                able = readiness.candidates(game, hq, reserve)
            units = readiness.filled(game, hq, units, filter(game.commands, able), reserve)
            units = list(filter(game.commands, units))
            if self.loose and not units:
                raise Illegal(f"{hq} can activate none of those units", "7.2")
        return Selection(self.side, hq, units, [], True)


def read(phrase: Phrase) -> Selection:
    game = phrase.game
    selection = Selection(phrase.side, "", [], [], phrase.flag("only", "alone"))
    listing = phrase.clause("with")
    first, rest = phrase.named(), listing.named() if listing else []
    if not first + rest:
        raise phrase.malformed("Name an HQ, a formation or units")
    for each in first + rest:
        members = phrase.units(named=[each])
        hqs = [handle for handle in members if game.counters[handle].is_hq]
        troops = [handle for handle in members if handle not in hqs]
        if each.kind == "unit":
            selection.named += members if selection.hq else troops
        elif not (hqs and rest and each in first):
            selection.loose += troops
        selection.hq = selection.hq or next(iter(hqs), "")
    selection.named = list(dict.fromkeys(selection.named))
    return selection


def rouse(game: Game, units: Sequence[str], by_hq: bool = True) -> list[steps.Step[Game]]:
    """Spend the units, have the HQ rally them (11), and list the airdrops due (16.1.1)."""
    drops: list[steps.Step[Game]] = []
    for handle in units:
        unit, side = game.units[handle], game.side_of(handle)
        game.change(handle, spent=True)
        if unit.morale and by_hq:
            routed = unit.morale == "routed"
            game.change(handle, morale="", low_morale=unit.low_morale or routed)
            game.activation.settled.append(handle)
            game.activation.resting.append(handle)
            game.report("check.rally", "11.2" if routed else "11.1", side, units=[handle])
        drops += [
            Airdrop(side=side, unit=handle, want=w) for w in ("fuel", "ammo") if getattr(unit, w)
        ]
    return drops

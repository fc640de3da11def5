"""Which HQ to activate next, with which units, and whether that is worth its supply."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from ..rules.command import lines, readiness
from ..rules.movement import legs, stacking
from ..scenario import FAR
from ..state import Leg
from . import quartermaster, weights
from .assaults import Able, Assaults
from .posting import March, Posting

_REPLACEMENTS_KEPT = 2
_A_STORM = 9
"""The hexes from which a unit is looked at for an attack on an objective."""


class Choice(NamedTuple):
    value: float
    hq: str
    units: list[str]


def refit_worth(posting: Posting, handle: str) -> float:
    game, counter = posting.game, posting.game.counters[handle]
    stock = game.stores[posting.side].replacements - _REPLACEMENTS_KEPT
    steps = min(game.units[handle].primary, stock) if posting.situation.turns_left else 0
    able = (counter.kind == "cadre" or counter.size == "XX") and steps > 1
    return weights.REFIT * steps if able and lines.linked(game, handle) else 0


def survey(posting: Posting, handle: str, leg: Leg, moving: Sequence[str] = ()) -> Able:
    routes = posting.routes(handle, leg)
    march = posting.march(handle, leg, routes, moving)
    return Able(leg, routes, march, posting.present(handle))


class Selecting:
    """A unit's best march is worked out once a sheet, and again only if it is activated."""

    def __init__(self, posting: Posting) -> None:
        self.posting, self.game, self.side = posting, posting.game, posting.side
        self._able: dict[str, Able] = {}
        self._assaults = Assaults(posting, self._able)
        self._planned = self._position()
        self._storming = posting.situation.approach.storm and posting.situation.presses
        self._idle: set[str] = set()
        """The HQs that have been found to have nothing worth their supply."""

    def moved(self) -> None:
        """Begin the attacks' plans anew, unless nothing but an HQ's refresh has happened."""
        if (position := self._position()) != self._planned:
            self._assaults, self._planned = Assaults(self.posting, self._able), position

    def _position(self) -> list[object]:
        game = self.game
        return [unit if game.stacked(h) else unit.hex for h, unit in game.units.items()]

    def able(self, handle: str) -> Able:
        if handle not in self._able:
            game, allowance = self.game, legs.ALLOWANCES["initial"]
            leg = Leg(kind="initial", side=self.side, units=[handle], allowance=allowance)
            found = survey(self.posting, handle, leg, readiness.following(game, handle))
            if game.units[handle].morale:
                found = found._replace(march=March(self._rally(handle), game.at(handle)))
            self._able[handle] = found
        return self._able[handle]

    def _rally(self, handle: str) -> float:
        """Not where its size, once back, would overstack the hex (7.9)."""
        fits = stacking.fits(self.game, self.side, self.game.at(handle), [handle], rallied=True)
        return weights.RALLY if fits else 0.0

    def gain(self, handle: str) -> float:
        game, march = self.game, self.able(handle).march
        if not stacking.fits(game, self.side, march.to, [handle]) and march.to == game.at(handle):
            return 0
        # The march was weighed against a stack that only its own activation would overfill.
        relief = self.posting.appraisal.crowding(handle, game.at(handle))
        gain = march.value - max(0, relief - self.posting.appraisal.crowded)
        return max(gain, refit_worth(self.posting, handle))

    def _divisions(
        self, hq: str, spared: Collection[str], lent: Collection[str] = ()
    ) -> dict[str, list[str]]:
        """Each unit that the HQ would activate directly, with those that it can bring."""
        game = self.game
        # A unit waits for its own HQ while that is Fresh, so that corps and armies stay together.
        others = {h for h in readiness.ready_hqs(game, self.side) if h != hq and game.commands(h)}
        others -= self._idle
        return {
            handle: list(filter(game.commands, readiness.following(game, handle)))
            for handle in game.troops(self.side)
            if game.commands(handle)
            and handle not in spared
            and (game.counters[handle].corps not in others or handle in lent)
            and not readiness.beyond(game, hq, handle)
        }

    def has_work(self, hq: str, spared: Collection[str], least: float) -> bool:
        """Whether its `choice` is worth more than this. Mostly one march shows that it is."""
        marches = any(self.gain(handle) > least for handle in self._divisions(hq, spared))
        return marches or self.choice(hq, spared).value > least

    def choice(self, hq: str, spared: Collection[str] = (), lent: Collection[str] = ()) -> Choice:
        """Its best attack if it has one, and then the marches that gain most.

        `lent` are units that it may take though their own HQ is Fresh.
        """
        game, limit = self.game, readiness.limit(self.game, hq)
        direct = list(divisions := self._divisions(hq, spared, lent))
        pool = dict.fromkeys(h for lead in direct for h in (lead, *divisions[lead]))
        gains = {handle: self.gain(handle) for handle in pool}
        units: list[str] = []
        value = 0.0
        free = set(pool)
        for assault in self._assaults.plans(free, limit):
            brought = [game.counters[h].division for h in assault.stands if h not in direct]
            team = list(dict.fromkeys([*units, *assault.stands, *brought]))
            if not readiness.illegal(game, hq, team):
                units, value = team, value + assault.value
                free.difference_update(assault.stands)
                if len(units) >= limit:
                    break

        def party(lead: str, units: Sequence[str]) -> list[str]:
            wanted = [h for h in divisions[lead] if gains[h] > weights.WORTH_MOVING]
            wanted = [lead, *wanted] if wanted or gains[lead] > weights.WORTH_MOVING else []
            return [h for h in wanted if h not in units]

        def filled(units: list[str], value: float) -> Choice:
            for lead in sorted(direct, key=lambda h: -sum(gains[e] for e in party(h, units))):
                if (more := party(lead, units)) and self._slots(units + more, divisions) <= limit:
                    units = units + more
            return Choice(value + sum(gains[handle] for handle in units), hq, units)

        # A slight attack may take up places that marches would fill better.
        return max(filled(units, value), filled([], 0), key=lambda choice: choice.value)

    def _slots(self, units: Sequence[str], divisions: dict[str, list[str]]) -> int:
        """7.3: a Cadre and its units count as one."""
        return len(set(units).difference(*(divisions.get(handle, ()) for handle in units)))

    def price(self, hq: str) -> float:
        return quartermaster.supply_price(self.posting.situation, hq)

    def _storm(self, hqs: Iterable[str]) -> Choice | None:
        """For the best attack on an objective, so that it has the first call on the aircraft."""
        game, offers = self.game, []
        held = [at for at in game.state.objectives if at in game.stacks["west"]]
        troops = filter(game.commands, game.troops(self.side))
        near = {h for h in troops if game.board.gap(game.at(h), held, FAR) <= _A_STORM}
        for hq in hqs:
            pool = readiness.candidates(game, hq, among=near)
            for handle in pool:
                self.able(handle)
            plans = self._assaults.plans(pool, readiness.limit(game, hq), game.state.objectives)
            if assault := next(plans, None):
                own = sum(game.counters[handle].corps == hq for handle in assault.stands)
                offers.append((assault.value - self.price(hq), own, hq, list(assault.stands)))
        if not offers or (best := max(offers))[0] <= 0:
            return None
        choice = self.choice(best[2], lent=best[3])
        return choice if choice.units else None

    def best(self, hqs: Sequence[str]) -> Choice | None:
        """The corps nearest the enemy goes first. An army group takes whatever is left over."""
        game, gap = self.game, self.posting.situation.gap
        if self._storming and (storm := self._storm(hqs)):
            return storm
        self._storming = False

        def rank(hq: str) -> tuple[bool, int]:
            own = (h for h in game.troops(self.side) if game.counters[h].corps == hq)
            nearest = min((gap(game.at(h)) for h in own if not game.units[h].spent), default=FAR)
            return game.counters[hq].kind != "corps", nearest

        for hq in sorted(set(hqs) - self._idle, key=lambda hq: (rank(hq), hq)):
            choice = self.choice(hq)
            if choice.units and choice.value > self.price(hq):
                return choice
            self._idle.add(hq)
        return None

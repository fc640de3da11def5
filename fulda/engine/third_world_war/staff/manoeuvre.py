"""A movement phase: pull the worn out back, mass for attacks, and post everyone else."""

from collections.abc import Iterable, Sequence

from fulda.engine.core.board import Hex
from fulda.engine.core.text import counted
from fulda.engine.core.title import Advice
from fulda.engine.staff.wording import clause, sentence, spot

from ..rules import zones
from . import aims, errands, stakes, weights
from .assaults import Assaults, stands_by
from .bookings import Bookings
from .lifts import Lifts
from .massing import Massing
from .nooses import Nooses
from .posting import Posting
from .situation import Situation
from .ventures import Ventures


class Manoeuvre:
    def __init__(self, situation: Situation, able: Sequence[str]) -> None:
        self.situation, self.game = situation, situation.game
        self.posting = Posting(situation, able)
        self.ventures = Ventures(Bookings(self.posting))
        self._zones = zones.against(self.game, situation.side)

    def plan(self) -> Advice:
        game, posting, situation = self.game, self.posting, self.situation
        cut = self._play_for_points() if not game.reacting else []
        worn = [h for h in posting.free if situation.exposure and self._worn_out(h)]
        for handle in worn:
            self._post(handle, "to regroup")
        self._watch_the_straits()
        self._hold(weights.FIRST_CALL, posting.line.guards if situation.closing else self._gates)
        self._relieve()
        if not game.reacting:
            Massing(posting).run()
            if situation.approach.noose and situation.exposure:
                cut = Nooses(self.ventures).run()
            self._hold(weights.VITAL, posting.line.guards)
        bookings = self.ventures.bookings
        assaults, lifts = Assaults(bookings), Lifts(bookings)
        if not game.reacting and "reserve" not in game.stage.flags:
            assaults.run()
            lifts.run()
        for handle in sorted(posting.free, key=self._precedence):
            self._post(handle)
        front = sorted(
            (at for at in situation.prizes if situation.gap(at) <= 2 and posting.settled(at).size),
            key=lambda at: -situation.threats.get(at, 0.0),
        )
        clauses = [
            clause(game, "push toward", situation.objective),
            clause(game, "mass against", posting.targets),
            clause(game, "cut off", cut),
            clause(game, "take", posting.taken),
            clause(game, "land at", assaults.targets),
            clause(game, "bring troops up to", lifts.arrivals),
            f"send {counted(len(lifts.exits), 'unit')} by the off-map net" if lifts.exits else "",
            clause(game, "hold", [at for at in front if at not in posting.taken]),
            f"rest {counted(len(worn), 'unit')}" if worn else "",
        ]
        lines = [*posting.lines(), *bookings.lines]
        otherwise = "close up to the front" if lines else "hold the present line"
        return Advice(sentence(clauses, otherwise), [*lines, "done"])

    def _play_for_points(self) -> list[Hex]:
        """The work of single units that comes before any attack. It gives the hexes cut off."""
        posting, situation = self.posting, self.situation
        if situation.objective:
            return []
        guards, cut = posting.line.guards, []
        errands.guard(
            self.ventures, {at: guards[at] for at in situation.back_doors if at in guards}
        )
        if situation.raiding:
            # A road can be worth many points, so the nooses have first call on the raiders.
            cut = Nooses(self.ventures).run(least=situation.point * weights.FIRST_CALL)
        if situation.approach.finish:
            errands.seize(self.ventures)
        if situation.finishing and not situation.exposure:
            cut += Nooses(self.ventures).run()
        return cut

    @property
    def _gates(self) -> Iterable[Hex]:
        return self.situation.rear.roads if self.situation.side == "west" else ()

    def _hold(self, points: float, hexes: Iterable[Hex]) -> None:
        """Man each of them that saves so many victory points."""
        situation, guards = self.situation, self.posting.line.guards
        if situation.approach.wary and not situation.objective:
            least = points * situation.point
            errands.guard(self.ventures, {n: guards[n] for n in hexes if guards.get(n, 0) >= least})

    def _watch_the_straits(self) -> None:
        """13.4.2: the unit that can best be spared keeps the Black Sea Fleet in."""
        game, posting, situation = self.game, self.posting, self.situation
        narrows = aims.narrows(game) if situation.side == "west" and not game.reacting else []
        if not narrows or any(posting.settled(at).size for at in narrows):
            return
        watches = [
            (
                game.counters[handle].attack + situation.danger(at, situation.force(handle)),
                posting.reach(handle)[at].cost,
                handle,
                at,
            )
            for handle in posting.free
            if game.units[handle].hex in game.scenario.region("theatre-balkan")
            for at in narrows
            if at in posting.reach(handle) and posting.has_room([handle], at)
        ]
        if watches:
            posting.send(*min(watches)[2:], "to close the Straits")

    def _relieve(self) -> None:
        """Where few can attack, the weaker make way for the best of those who wait."""
        game, posting, situation = self.game, self.posting, self.situation
        for at in (n for target in situation.queues for n in situation.faces(target)):
            waiting = [
                self._punch(handle)
                for handle in posting.free
                if 1 < situation.gap(game.units[handle].hex) <= weights.SECTOR
                and at in posting.reach(handle)
            ]
            front = [h for h in game.stacks[situation.side].get(at, ()) if h in posting.free]
            pairs = zip(sorted(front, key=self._punch), sorted(waiting, reverse=True), strict=False)
            for handle, punch in pairs:
                if punch >= weights.RELIEVED * self._punch(handle):
                    self._post(handle, "to make way", least_gap=2)

    def _punch(self, handle: str) -> float:
        """Its attack for the room that it takes, and what is left of its proficiency."""
        counter = self.game.counters[handle]
        return counter.attack * self.situation.force(handle).proficiency / counter.stacking

    def _worn_out(self, handle: str) -> bool:
        game, spent = self.game, weights.SPENT * self.situation.approach.spent
        return game.units[handle].disruptions >= spent * game.counters[handle].proficiency

    def _precedence(self, handle: str) -> tuple[int, int]:
        """The front first, so that it makes room for those behind."""
        at = self.game.units[handle].hex
        return self.situation.gap(at), -self.game.counters[handle].defence

    def _prospects(self, handle: str) -> list[tuple[float, Hex]]:
        """The most that each hex in reach could be worth, best first."""
        game, posting, situation = self.game, self.posting, self.situation
        reach, way, posts = posting.reach(handle), posting.line.ways.of(handle), posting.line.posts
        worn = situation.exposure and self._worn_out(handle)
        weight = max(game.counters[handle].attack / weights.DIVISION, weights.LEAST_PULL)
        usual = situation.temper_at(game.units[handle].hex).pull
        pull = 0.0 if worn else weight * (weights.ORDERED_PULL if situation.objective else usual)
        if pull and situation.approach.wary and posting.line.ways.on_an_errand(handle):
            pull = max(pull, weights.ERRAND_PULL)
        values = {
            at: posts.get(at, 0.0) - pull * away
            for at, away in zip(reach, way.over(reach), strict=True)
        }
        prizes = {at: worth for at, worth in posting.wanted.items() if at in reach}
        crippled = game.units[handle].disruptions * stakes.disruption(game, handle) if worn else 0
        special = game.has(handle, "airborne") or game.has(handle, "amphibious")
        reserve = situation.reserve * game.counters[handle].attack
        for at, route in reach.items():
            if reserve and at in self._zones:
                values[at] -= reserve
            if prizes:
                values[at] += sum(prizes[each] for each in route.path if each in prizes)
            if crippled and at in self._zones:
                values[at] -= crippled
            if special and stands_by(posting, handle, at):
                values[at] += weights.STANDING_BY + pull * weights.LONG_HAUL
            values[at] += posting.peril.get(at, 0.0)
        if origin := game.units[handle].hex:
            # Far from the enemy, even a slow unit's march is worth making.
            inertia = weights.INERTIA if origin in situation.gaps else pull / 2
            values[origin] += inertia + situation.rest(handle)
        return sorted(((value, at) for at, value in values.items()), reverse=True)

    def _post(self, handle: str, why: str = "", least_gap: int = 0) -> None:
        posting, situation = self.posting, self.situation
        force = situation.force(handle)
        best: tuple[float, Hex] | None = None
        for most, at in self._prospects(handle):
            if best and most <= best[0]:
                break
            if situation.gap(at) >= least_gap and posting.has_room([handle], at):
                value = most - situation.danger(at, posting.settled(at).plus(force))
                value -= situation.stranding(handle, at)
                best = (value, at) if not best or value > best[0] else best
        if best:
            posting.send(handle, best[1], why or spot(self.game, best[1]))

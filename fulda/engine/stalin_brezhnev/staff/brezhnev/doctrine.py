"""What section 4's ways of winning make each hex worth to the staff."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence

from fulda.engine.core.board import Hex
from fulda.engine.core.sides import Side

from ...rules import supply
from ...rules.brezhnev import victory
from ...rules.brezhnev.game import BrezhnevGame
from ...setup.brezhnev import PACT_COUNTRIES
from ...state import Attack
from ..battles import strength
from ..doctrine import Doctrine, Reachers

CITY = 5.0
SIDESHOW = 1.0
"""A city hex, where no condition counts them."""
LATE = 1.5
"""How much more everything is worth by the last turn."""
CLOSE_RACE = 10
"""City hexes from a threshold at which each begins to count for more, up to double."""
RUHR = 3.0
RUHR_FALLING = 12.0
"""On top, once the Soviets hold nearly enough of it."""
FRANKFURT = 25.0
OBJECTIVE = 14.0
BRIDGEHEAD = 16.0
BANK = 3.0
"""A Soviet-held hex of the Rhine's west bank that is not yet a bridgehead."""
DECISIVE = 60.0
"""A hex that NATO must retake now, or lose."""
SPETSNAZ = 2.5
"""The gain for which a marker is spent on Turn 1. It falls to nothing by the last turn."""
DISLOYAL = 1 / 6


class BrezhnevDoctrine(Doctrine):
    game: BrezhnevGame

    @property
    def _elapsed(self) -> float:
        return self.game.state.turn / self.game.scenario.outline.turns

    @property
    def on_the_brink(self) -> bool:
        """4.2: NATO moves last before every check, so it is the Soviets who cannot reply."""
        close = self.side == "east" and self._city() > CITY
        return close or super().on_the_brink

    def rear(self, side: Side) -> frozenset[Hex]:
        return self.game.scenario.edge(f"edge-{side}")

    def main_goal(self) -> frozenset[Hex]:
        game, board = self.game, self.game.board
        if objectives := game.scenario.objectives:
            return frozenset([at for at in objectives if game.control(at) == "west"] or objectives)
        if game.scenario.outline.victory.last_turn_cities:
            return game.cities("west")
        return board.with_feature("ruhr") | board.with_feature("rhine-west") or self.rear("west")

    def prizes(self, reachers: Reachers) -> Mapping[Hex, float]:
        game, scenario = self.game, self.game.scenario
        terms, late = scenario.outline.victory, 1 + LATE * self._elapsed**2
        worth = defaultdict(float, dict.fromkeys(scenario.cities, self._city() * late))
        for at in scenario.objectives:
            worth[at] += OBJECTIVE * late
        if terms.ruhr:
            fallen = min(victory.ruhr_hexes(game) / terms.ruhr, 1.0)
            for at in game.board.with_feature("ruhr"):
                worth[at] += RUHR + RUHR_FALLING * fallen
        if self._frankfurt_stands:
            worth[scenario.outline.frankfurt] += FRANKFURT * (1 - self._elapsed)
        if terms.bridgehead:
            for at, value in self._bank(terms.bridgehead, reachers).items():
                worth[at] += value
        for at in self._losing() if self.side == "west" else ():
            worth[at] += DECISIVE
        return worth

    def standing(self) -> tuple[float, float]:
        game, terms = self.game, self.game.scenario.outline.victory
        cities, points, margins = victory.city_hexes(game), 0.0, []
        if goals := terms.objectives:
            points += OBJECTIVE * (held := victory.objectives_held(game))
            margins.append(held - goals.needed + 0.5)
        if needed := terms.last_turn_cities or terms.cities:
            margins.append((cities - needed + 0.5) / 3)
        points += cities * (CITY if needed else SIDESHOW)
        if terms.ruhr:
            points += (ruhr := victory.ruhr_hexes(game)) * (RUHR + RUHR_FALLING * ruhr / terms.ruhr)
            margins.append((ruhr - terms.ruhr + 0.5) / 2)
        if terms.bridgehead:
            points += BRIDGEHEAD * min(victory.bridgehead(game), terms.bridgehead) ** 2 / 4
        if terms.collapse and cities < terms.collapse:
            points -= DECISIVE
        if not self._frankfurt_stands:
            points += FRANKFURT * (1 - self._elapsed)
        return points, max(margins, default=0.0)

    def points(self, at: Hex) -> float:
        if objectives := self.game.scenario.objectives:
            return OBJECTIVE * (at in objectives) + SIDESHOW * self.game.is_city(at)
        return CITY * self.game.is_city(at)

    def tally(self, at: Hex) -> float:
        if objectives := self.game.scenario.objectives:
            return at in objectives
        return self.game.is_city(at) / 3

    def _city(self) -> float:
        terms, held = self.game.scenario.outline.victory, victory.city_hexes(self.game)
        if not (goals := [n for n in (terms.cities, terms.last_turn_cities) if n]):
            return SIDESHOW
        margins = [min(goals) - held, *([held - terms.collapse] if terms.collapse else [])]
        return CITY * (2 - min(max(min(margins), 0) / CLOSE_RACE, 1))

    @property
    def _frankfurt_stands(self) -> bool:
        game = self.game
        on_map = game.scenario.outline.frankfurt in game.scenario.overland
        return on_map and game.state.frankfurt_out_until is None

    def _held(self, feature: str) -> list[Hex]:
        hexes = self.game.board.with_feature(feature)
        return sorted(at for at in hexes if self.game.control(at) == "east")

    def _bank(self, needed: int, reachers: Reachers) -> dict[Hex, float]:
        """4.6. The Soviets go for one run of hexes, and only if all of it can be manned now."""
        game, worth = self.game, dict.fromkeys(self._held("rhine-west"), BANK)
        if self.side == "west":
            return worth
        fed = supply.network(game, "east", game.scenario.sources["SU"])
        force = {
            at: units
            for at in sorted(game.board.with_feature("rhine-west"))
            if at in fed and (units := reachers(at) or game.stacks["east"].get(at))
        }

        runs, around = [[at] for at in force], game.board.neighbours
        for _ in range(needed - 1):
            runs = [
                [*run, at]
                for run in runs
                for at in around[run[-1]]
                if at in force and at not in run
            ]
        manned = [run for run in runs if len({h for at in run for h in force[at]}) >= needed]
        if manned:
            best = max(manned, key=lambda run: min(strength(game, force[at]) for at in run))
            worth |= dict.fromkeys(best, BRIDGEHEAD)
        return worth

    def _losing(self) -> list[Hex]:
        """The Soviet hexes behind a condition that would win at this turn's check."""
        game, terms = self.game, self.game.scenario.outline.victory
        outcome = victory.check(game)
        if not outcome or outcome.winner != "east":
            return []
        if bridgehead := self.must_isolate():
            return bridgehead
        if terms.ruhr and victory.ruhr_hexes(game) >= terms.ruhr:
            return self._held("ruhr")
        hexes = game.scenario.objectives or sorted(game.scenario.cities)
        return [at for at in hexes if game.control(at) == "east"]

    def must_isolate(self) -> list[Hex]:
        """4.6: a bridgehead counts only while it is in supply."""
        game, needed = self.game, self.game.scenario.outline.victory.bridgehead
        if self.side == "east" or not needed or victory.bridgehead(game) < needed:
            return []
        fed = supply.network(game, "east", game.scenario.sources["SU"])
        return [at for at in self._held("rhine-west") if at in fed]

    def open_to_drop(self, at: Hex) -> bool:
        """11.4: Frankfurt is the one hex worth the whole airborne army."""
        game = self.game
        if self.side == "east" or at != game.scenario.outline.frankfurt or self.last_word:
            return False
        return self._frankfurt_stands and bool(game.pool("airborne"))

    def weakness(self, defenders: Sequence[str]) -> int:
        """13.28."""
        return 1 if self.side == "west" and len(self.game.nations(defenders)) > 1 else 0

    def head_start(self, target: Hex) -> int:
        """7.5."""
        jammed = self.game.state.jammed if self.temper.foresees else {}
        return max(jammed.get(handle, 0) for handle in self.game.stack(target))

    def attack_cost(self, handle: str) -> float:
        """13.18."""
        doubtful = self.game.nation(handle) in PACT_COUNTRIES
        return DISLOYAL * strength(self.game, [handle]) if doubtful else 0.0

    def with_support(self, attack: Attack, value: Callable[[Attack], float]) -> Attack:
        game, helped = self.game, attack.model_copy(update={"support": ["spetsnaz"]})
        if game.missing_support(helped):
            return attack
        if value(helped) - value(attack) <= SPETSNAZ * (1 - self._elapsed):
            return attack
        game.state.spetsnaz -= 1
        return helped

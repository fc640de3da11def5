"""3.13: the sequence of play."""

from collections.abc import Mapping, Sequence

from fulda.engine.core import steps
from fulda.engine.core.sides import SIDES, enemy_of

from ..game import Game, Step
from ..setup.charts import ASSETS
from ..state import Airfields, Commander, Plane
from . import snafu, topics
from .air import planes
from .air.allocation import Awacs, Turnaround
from .air.missiles import MissilePhase
from .air.strikes import StrategicAir
from .command import lines
from .command.displacement import displace
from .command.phase import PlayerTurn
from .logistics.arrivals import Reinforcements
from .logistics.assets import Airdrop
from .logistics.detachments import Infiltration
from .logistics.purchases import SupplyPhase
from .politics import victory
from .politics.allies import PoliticsPhase
from .questions import NONE, Choice
from .strategy import Strategy

STRATEGIC_PHASE, END_PHASE = "Strategic Phase", "End Phase"
RAIN_ON = 7


def phases() -> dict[str, steps.Step[Game]]:
    """A game turn, under the names by which a rule case starts in it."""
    return {
        "weather": _Weather(),
        "communications": _Communications(),
        "reinforcements": Reinforcements(),
        "awacs": _AirAllocation(),
        "strategy": _Sittings(),
        "missiles": MissilePhase(),
        "supply": SupplyPhase(),
        "strikes": StrategicAir(),
        "east refresh": PlayerTurn(side="east"),
        "west refresh": PlayerTurn(side="west"),
        "end": _EndPhase(),
        "victory": victory.VictoryCheck(),
        "politics": PoliticsPhase(),
        "next": _GameTurn(),
    }


def begin(game: Game) -> None:
    state, scenario, charts = game.state, game.scenario, game.charts
    for handle, counter in game.counters.items():
        game.strip(handle, box={"pool": "pool", "airmobile": "airfield"}.get(counter.entry, "due"))
        if counter.entry == "start":
            game.put(handle, counter.hex)
    for side, opening in charts.openings.items():
        stores = game.stores[side]
        stores.infrastructure = stores.supply = opening.infrastructure
        stores.replacements, stores.awacs, stores.sams = (
            opening.replacements,
            opening.awacs,
            opening.sams,
        )
    state.support = {
        n: {a: getattr(row, a) for a in ASSETS} | {"air": 0} for n, row in charts.nations.items()
    }
    if (air := scenario.outline.air) != "none":
        for handle in planes.roster(game, 0):
            lift = planes.has(game, handle, "reforger")
            state.aircraft[handle] = Plane(box="flown" if lift else "available")
        counts = {
            box: row.full if air == "full" else row.half for box, row in charts.airfields.items()
        }
        state.airfields = {box: Airfields(count=count) for box, count in counts.items() if count}
    state.snafu, state.objective_cup = (
        charts.cup("snafu"),
        [int(v) for v in charts.cup("objectives")],
    )
    state.objectives = {at: [0] for at in sorted(game.board.with_feature("objective"))}
    state.commanders = {c: Commander(posture=p) for c, p in scenario.outline.commanders.items()}
    victory.record_history(game)
    game.push(Infiltration(side="east"), _GameTurn())


class _GameTurn(Step):
    name = "doomsday-game-turn"

    def unforeseeable(self, game: Game) -> bool:
        return True

    def run(self, game: Game) -> None:
        game.begin_phase(STRATEGIC_PHASE)
        game.state.turn += 1
        game.state.reconnoitred = []
        for stores in game.stores.values():
            stores.calls, stores.sorties = 0, {}
        game.push(*phases().values())


class _Weather(Step):
    name = "doomsday-weather"

    def run(self, game: Game) -> None:
        if game.state.turn > 1:
            die, wet = game.roll(10), game.state.rain
            game.state.rain = (die + 1 if wet else die) >= RAIN_ON
            game.report("weather", "4.1.1", None, rain=game.state.rain, die=die, wet=wet)


class _Communications(Step):
    """3.6.4: a line that is cut marks a piece Out of Contact only now."""

    name = "doomsday-communications"

    def run(self, game: Game) -> None:
        pieces = [h for side in SIDES for h in game.forces(side) if not game.frozen(h)]
        for handle in pieces:
            game.change(handle, out_of_contact=False)
        cut_off = [handle for handle in pieces if not lines.linked(game, handle)]
        for hq in (handle for handle in cut_off if game.counters[handle].is_hq):
            game.change(hq, out_of_contact=True)
            game.report("contact", "4.2.1", game.side_of(hq), units=[hq], at=game.at(hq))
        game.push(
            *(Airdrop(side=game.side_of(h), unit=h) for h in cut_off if not game.counters[h].is_hq)
        )


class _AirAllocation(Step):
    name = "doomsday-air-allocation"

    def run(self, game: Game) -> None:
        # With no aircraft there is no AWACS, and NATO going first saves two hand-offs.
        game.state.advantage = "west" if game.state.aircraft else "east"
        if game.state.aircraft:
            game.push(Awacs(side="west"), Turnaround())


class _Sittings(Step):
    name = "doomsday-strategic-sittings"

    def run(self, game: Game) -> None:
        second = game.state.advantage
        if game.state.aircraft:
            game.report("awacs", "4.4.1", second)
        game.push(Strategy(side=enemy_of(second)), Strategy(side=second))


class _EndPhase(Step):
    name = "doomsday-end-phase"

    def run(self, game: Game) -> None:
        game.begin_phase(END_PHASE)
        game.state.phasing, game.state.night = None, ""  # 8.1.1
        for handle in game.counters:
            snafu.give_back(game, handle, "radio")  # 8.1.2
        game.push(*(_Scrap(side=side) for side in SIDES))


class _Scrap(Choice):
    name = "doomsday-scrap"
    topic = topics.SCRAP
    cites = "8.1"
    moved: list[str] = []  # noqa: RUF012

    def asks(self, game: Game) -> str:
        return "Send a unit to the Replacements box, or displace an HQ?"

    def options(self, game: Game) -> Mapping[str, str]:
        pieces = [handle for handle in game.forces(self.side) if not game.frozen(handle)]
        return {NONE: "No more"} | {
            h: f"{h} in {game.at(h)}" for h in pieces if h not in self.moved
        }

    def pick(self, game: Game, options: Sequence[str]) -> str:
        option, named = self.policy(game)
        wanted = (h for h in options[1:] if option == "cutoff" or h in named)
        return next((handle for handle in wanted if game.units[handle].out_of_contact), NONE)

    def take(self, game: Game, answer: str) -> None:
        if answer == NONE:
            return
        game.push(_Scrap(side=self.side, moved=[*self.moved, answer]))
        if game.counters[answer].is_hq:
            displace(game, answer)
        else:
            game.eliminate(answer, "8.1")

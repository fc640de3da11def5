"""What the system's titles present to the core in the same way."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from importlib.resources import files
from typing import Any

from ..core import intent
from ..core.board import Hex
from ..core.errors import Flaw
from ..core.orders import Order, Phrase, Verb
from ..core.sides import SIDES, Side
from ..core.standing import Topic
from ..core.steps import AnyGame
from ..core.title import Forecast, Title
from ..core.view import Face, Marker, Table, Track, View
from ..core.viewing import view_of
from . import (
    advance,
    air,
    attacks,
    correction,
    losses,
    movement,
    odds,
    phases,
    place_orders,
    placement,
    retreat,
    supply,
)
from .ground import WarGround
from .theatre import Theatre
from .war import War

VERBS: Sequence[Verb] = (
    movement.MOVE,
    advance.ADVANCE,
    intent.HOLD,
    intent.WITHDRAW,
    movement.CONTINUE,
    attacks.ATTACK,
    attacks.PROBE,
    advance.STAY,
    phases.PHASES,
    place_orders.PLACE,
    air.PLACE_AIR,
    air.GIVE_AIRLIFT,
    retreat.RETREAT_TO,
    losses.LOSE,
)
TOPICS: Sequence[Topic] = (retreat.RETREAT, losses.LOSSES, advance.ADVANCING, air.AIR, air.AIRLIFT)


def record_history(game: War, tracks: Sequence[Track]) -> None:
    for track in tracks:
        game.chart("Objectives", track.name, None, track.value)
    for side in SIDES:
        total = sum(sum(game.factors(handle)[:2]) for handle in game.forces(side))
        game.chart("Strength on the map (attack + defence)", game.side_name(side), side, total)


class WarTitle(Title[Any, Any]):
    data = files(__package__) / "data"
    ground = WarGround()

    @abstractmethod
    def tracks(self, game: AnyGame) -> list[Track]: ...

    @abstractmethod
    def margin(self, game: AnyGame) -> int: ...

    @abstractmethod
    def terrain_notes(self, scenario: Any) -> list[tuple[str, list[str]]]:
        """The terrain chart's rows that are not hexes: a swatch and its cells."""

    def markers(self, game: AnyGame) -> list[Marker]:
        state, reach = game.state, game.rules.air_range
        return [
            *(
                Marker(kind="air", hex=at, side=game.sky(at).air_superiority, radius=reach)
                for at in state.air_markers
            ),
            *(
                Marker(kind="supply", hex=at, side=game.sky(at).air_superiority)
                for at in state.airlifts
            ),
        ]

    def correct(self, game: War, handle: str, at: Hex | None, strength: str) -> None:
        correction.correct(game, handle, at, strength)

    def holdings(self, game: AnyGame) -> list[str]:
        side = game.state.air_superiority
        return [f"{game.side_name(side)} air superiority."] if side else []

    def view(self, game: War, viewer: Side | None) -> View:
        state, scenario = game.state, game.scenario
        countries = game.board.info.countries
        return view_of(
            game,
            viewer,
            [self.face(game, handle) for handle in game.alive(game.units)],
            markers=self.markers(game),
            homelands={code: scenario.outline.homelands.get(code, "west") for code in countries},
            captured=dict(state.captured),
            tracks=self.tracks(game),
            margin=self.margin(game),
        )

    def face(self, game: War, handle: str) -> Face:
        counter, unit, factors = game.counters[handle], game.units[handle], game.factors(handle)
        cut_off = [] if supply.supplied(game, handle) else ["OOS"]
        return Face(
            handle=handle,
            name=counter.name,
            side=counter.side,
            livery=counter.nation,
            symbol=counter.symbol,
            size=counter.size,
            factors=game.shown(handle),
            attack=factors.attack,
            defence=factors.defence,
            hex=game.at(handle),
            formation=counter.formation,
            reduced=unit.reduced,
            acted=bool(unit.march or unit.attacked),
            badges=cut_off + game.rules.badges(game, handle),
        )

    def tables(self, scenario: Theatre) -> Mapping[str, Table]:
        return {"combat": _combat_table(scenario), "terrain": self._terrain_table(scenario)}

    def _terrain_table(self, scenario: Theatre) -> Table:
        rows = [
            (
                row.terrain,
                [
                    row.terrain.capitalize(),
                    f"{row.cost} MP"
                    + (
                        f" (mountain infantry {row.mountain_cost})"
                        * (row.cost != row.mountain_cost)
                    ),
                    (f"{-row.shift}L" if row.shift else "No effect")
                    + "; no retreat, no concentric shift" * (row.terrain == "city"),
                ],
            )
            for row in scenario.terrain.values()
        ] + self.terrain_notes(scenario)
        return Table(
            title="Terrain",
            columns=["Terrain", "To enter", "In combat"],
            rows=[cells for _, cells in rows],
            swatches=[swatch for swatch, _ in rows],
            note=_provenance([row.source for row in scenario.terrain.values()]),
        )

    def forecast(self, game: War, order: Order) -> Forecast:
        describe = getattr(order, "forecast", None)
        return describe(game) if describe else Forecast()

    def odds(self, game: War, side: Side, words: Sequence[str]) -> Forecast:
        order = attacks.parse_attack(Phrase(game, side, list(words), "odds PLACE with UNITS"))
        question = game.question
        if not (
            isinstance(question, attacks.Assault)
            and question.side == side
            and question.accepts(game, order)
        ):
            question = attacks.Assault(side=side)
        attack = order.filled(game, question)
        declared, note = phases.as_declared(game, side)
        forecast = odds.forecast(declared, attack)
        who = f"{' '.join(attack.units)} against {game.board.describe(attack.target)}"
        return forecast._replace(text=f"{who}: {forecast.text}{note}.")

    def faults(self, game: War) -> list[str]:
        found: list[str] = [
            Flaw(f"{at} holds both sides", value=at)
            for at in game.stacks["east"]
            if at in game.stacks["west"]
        ]
        if set(game.units) != set(game.counters):
            found.append("the units are not the scenario's")
        found += [
            f"{h} is both dead and on the map"
            for h, u in game.units.items()
            if u.hex and u.eliminated
        ]
        placing = isinstance(game.question, placement.Placement)
        for side in SIDES:
            for at, stack in game.stacks[side].items():
                if reason := game.closed(stack, at):
                    found.append(Flaw(f"{at}: {reason}", value=at))
                if game.control(at) != side and not placing:
                    found.append(Flaw(f"{at} is occupied but not controlled", value=at))
        return found


def _provenance(sources: Sequence[str]) -> str:
    if "reconstructed" in sources:
        return "Some figures are reconstructed."
    return "Figures as the rulebook gives them."


def _combat_table(scenario: Theatre) -> Table:
    used = {result for row in scenario.combat for result in row.results}
    key = "; ".join(f"{code}: {meaning}" for code, meaning in odds.RESULTS.items() if code in used)
    limits = f"Below {scenario.combat[0].odds} is AL1, above {scenario.combat[-1].odds} is DE."
    return Table(
        title="Combat results",
        columns=["Die", *(row.odds for row in scenario.combat)],
        rows=[[str(die + 1), *(row.results[die] for row in scenario.combat)] for die in range(6)],
        note=f"{key}. {limits} {_provenance([row.source for row in scenario.combat])}",
        tones={"DE": "good", "DR": "fair", "AL1": "bad"},
    )

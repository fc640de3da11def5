"""What a title supplies. Everything else (sheets, undo, intent, previews) comes from the core."""

import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Container, Hashable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from importlib.resources.abc import Traversable
from types import MappingProxyType
from typing import Any, Generic, Literal, NamedTuple, Protocol, get_args

from typing_extensions import TypeVar

from .board import Hex
from .datafiles import DataFiles, parse_toml
from .dice import Dice
from .errors import Illegal
from .game import Game
from .hindsight import Leg, Reading, Review
from .legend import Legend
from .orders import DONE, Order, Verb
from .orders import Forecast as Forecast
from .register import Register, Rule, Term
from .scenario import Scenario
from .sheets.sheet import Runner
from .sides import SIDES, Side
from .standing import Preset, Topic
from .state import State
from .steps import G as Taken
from .touches import Touches
from .view import Outcome, Shading, Table, View, Winner

G = TypeVar("G", bound=Game, default=Game)
S = TypeVar("S", bound=Scenario, default=Scenario)


class Reach(NamedTuple):
    cost: int
    """In the title's own unit; only compared."""
    sure: bool
    """False where dice may stop the move short."""


class Peril(NamedTuple):
    """Something that the enemy could do next."""

    text: str
    hexes: Sequence[Hex] = ()
    """Where it would go."""
    moves: Mapping[str, Hex] = {}
    """One way for it to do so."""
    cut_off: Sequence[str] = ()


class Advice(NamedTuple):
    plan: str
    """One line on what the orders are for."""
    lines: list[str]
    standing: Sequence[str] = ()
    """Standing orders, which are filed only for a side that the computer plays."""
    ends_at_dice: bool = False
    """The staff knows that nothing more can be planned until its lines have been obeyed."""


Level = Literal["easy", "normal", "hard"]
"""How far the staff looks ahead. No level has better dice or knows more."""
LEVELS: tuple[Level, ...] = get_args(Level)


class Course(NamedTuple):
    """One of the answers that the staff has weighed."""

    advice: Advice
    reason: str = ""
    """The idea behind it, as a sentence."""


class Ground(Protocol[Taken]):
    """A title's reading of the ground, for orders by intent, overlays and warnings."""

    def can_move(self, game: Taken, handle: str) -> bool: ...

    def reach(self, game: Taken, handles: Sequence[str]) -> Mapping[Hex, Reach]:
        """Where a stack could end its move, were it to move now."""

    def supplied(self, game: Taken, handle: str) -> bool: ...

    def supplied_area(self, game: Taken, handle: str) -> Container[Hex]:
        """Where the unit would be in supply."""

    def distances(self, game: Taken, goal: frozenset[Hex]) -> Mapping[Hex, int]:
        """How far each hex is from the goal by land, ignoring units."""

    def cover(self, game: Taken, at: Hex) -> int:
        """How much the terrain helps a defender."""

    def threats(self, game: Taken, side: Side) -> Mapping[Hex, int]:
        """The enemy strength that could attack each hex in its next turn."""


@dataclass(frozen=True)
class Overlay(Generic[Taken]):
    """A tint for the map that only this title has."""

    label: str
    shade: Callable[[Taken, Sequence[str]], list[Shading]]
    """For the units named, or else for all the side's."""
    otherwise: str
    """The answer when there is nothing to tint."""
    across: int
    """How many hexes a close-up must show."""


class Staging(Protocol[Taken]):
    """How a title sets up a rule case."""

    @property
    def countries(self) -> Mapping[Side, str]:
        """On the plain grid: the east's holds the last column, and the west's all the rest."""

    @property
    def outline(self) -> Mapping[str, Any]:
        """What the plain grid replaces in `scenario.toml`."""

    def counter(self, factors: str, at: Hex | None, traits: Sequence[str]) -> dict[str, str]:
        """The title's own columns of `units.csv`, for a unit that a case describes."""

    def start(self, game: Taken, phase: str) -> None:
        """Check the case's state and push the steps from the named phase on, if one is named."""


class Title(ABC, Generic[G, S]):
    id: str
    name: str
    data: Traversable
    """The folder of scenario folders."""
    scenario_ids: Sequence[str]
    """The first one's folder also holds the rule register."""
    state_type: type[State]
    game_type: Callable[[S, Any], G]
    orders: Sequence[Verb[G]]
    topics: Sequence[Topic]
    legend = Legend()
    ground: Ground[G]
    touches: Touches[G] = Touches()
    staging: Staging[G]
    overlays: Mapping[str, Overlay[G]] = MappingProxyType({})
    """By the word that follows `map`, beside reach, supply and threat."""
    runner: type[Runner] = Runner
    """A subclass, where a sheet is read as more than its lines in turn."""

    @abstractmethod
    def load(self, files: DataFiles) -> S: ...

    @abstractmethod
    def begin(self, game: G) -> None:
        """Put the starting forces on the map and push the first steps."""

    @abstractmethod
    def view(self, game: G, viewer: Side | None) -> View: ...

    @abstractmethod
    def tables(self, scenario: S) -> Mapping[str, Table]:
        """The game's charts by name, `combat` and `terrain` among them."""

    def forecast(self, game: G, order: Order[G]) -> Forecast:
        """Describe a plain order without changing anything."""
        return order.forecast(game)._replace(remark=order.remark)

    @abstractmethod
    def odds(self, game: G, side: Side, words: Sequence[str]) -> Forecast:
        """The attack that the words describe, as if it were the side's combat phase."""

    def odds_of(self, game: G, attack: Fraction, defence: int) -> Forecast:
        """An attack with these strengths, and nothing else for or against it."""
        raise Illegal(f"{self.name} has no odds for bare strengths", hint="Name a place.")

    @abstractmethod
    def adjudicate(self, game: G) -> Outcome:
        """The result of a game that must stop now."""

    @abstractmethod
    def faults(self, game: G) -> list[str]:
        """Invariants that the position breaks."""

    @abstractmethod
    def advise(self, game: G, objective: Sequence[Hex]) -> Advice:
        """The staff's answer to the open question. `game` is a sandbox, its own to change."""

    def courses(self, game: G, objective: Sequence[Hex], level: Level) -> list[Course]:
        """Different answers to the open question, the best first. `game` is as for `advise`."""
        return [Course(self.advise(game, objective))]

    def chance(self, game: G) -> float | None:
        """The staff's estimate that the east wins from here, if it has one. A draw is half."""
        return None

    def perils(self, game: G, side: Side) -> list[Peril]:
        """What the side should know before it stops, found from its own view alone."""
        return []

    def spell(self, game: G) -> Hashable:
        """Changes when the initiative passes, which is when a debrief takes a `reading`."""
        return game.state.turn, game.state.phasing

    def reading(self, game: G) -> Reading | None:
        """None if the staff cannot judge a position. There is then no debrief to give."""
        return None

    def review(self, scenario: S, legs: Sequence[Leg], chances: bool) -> Review | None:
        """Go over one spell of a finished game, counting in `chances` or else in worth."""
        return None

    @abstractmethod
    def improvise(self, game: G, chance: random.Random) -> list[str]:
        """A few random orders for the open question, for self-play. They need not be legal."""

    def orders_in(self, scenario: S) -> Sequence[Verb[G]]:
        """The orders that have a use in this scenario, for help. All are understood."""
        return self.orders

    def topics_in(self, scenario: S) -> Sequence[Topic]:
        """The standing orders that can be set in this scenario."""
        return self.topics

    def terrain_name(self, game: G, at: Hex) -> str:
        """What a hex is now, where play can change what is printed."""
        return str(game.board.cells[at].terrain)

    def displays(self, game: G, viewer: Side | None) -> Mapping[str, Table]:
        """Charts of what is off the map now, by name, as the viewer may know it."""
        return {}

    def correct(self, game: G, handle: str, at: Hex | None, strength: str) -> None:
        """A moderator's correction: a hex, `full`, `reduced` or `eliminated`, or one of each."""
        raise Illegal(f"Units cannot be corrected in {self.name}", hint="Roll back instead.")

    def holdings(self, game: G) -> list[str]:
        """Public facts that are not on the map, a sentence each."""
        return []

    def ahead(self, game: G) -> Winner | None:
        """Who is on course to win, where that is no secret."""
        return None

    def conceal(self, game: G, side: Side) -> dict[str, Any]:
        """Replacements for the state's fields that hold something hidden from `side`."""
        return {}

    @cached_property
    def verbs(self) -> Mapping[str, Verb[G]]:
        verbs: list[Verb[Any]] = [DONE, *self.orders]
        return {word: verb for verb in verbs for word in verb.words}

    @cached_property
    def register(self) -> Register:
        folder = self.data / self.scenario_ids[0]
        files = DataFiles({name: (folder / name).read_text("utf-8") for name in _REGISTER_FILES})
        rules, terms = files.rows("rules.csv", Rule), files.rows("terms.csv", Term)
        return Register(rules=tuple(rules), terms=tuple(terms))

    def outline_text(self, scenario_id: str) -> str:
        """A built-in scenario's `scenario.toml`, which is all that a list of scenarios reads."""
        return (self.data / scenario_id / "scenario.toml").read_text("utf-8")

    def files(self, scenario_id: str) -> DataFiles:
        """A built-in scenario's files, laid over those of the folder that it names as `base`."""
        texts = {
            entry.name: entry.read_text("utf-8")
            for entry in (self.data / scenario_id).iterdir()
            if entry.name.endswith((".csv", ".toml")) and entry.name not in _REGISTER_FILES
        }
        base = parse_toml(texts.get("scenario.toml", ""), "scenario.toml").get("base")
        return DataFiles((self.files(base).texts if base else {}) | texts)

    def open(self, scenario: S, dumped: str) -> G:
        return self.game_type(scenario, self.state_type.model_validate_json(dumped))

    def new_game(
        self,
        scenario: S,
        secret: str,
        options: Sequence[str] = (),
        preset: Preset = "standard",
    ) -> G:
        fields = {"units": {handle: {} for handle in scenario.counters}, "options": list(options)}
        state = self.state_type.model_validate({"dice": Dice.keyed(secret), **fields})
        for side in SIDES:
            state.standing[side].in_force.preset = preset
        game = self.game_type(scenario, state)
        self.begin(game)
        game.settle()
        return game


_REGISTER_FILES = ("rules.csv", "terms.csv")

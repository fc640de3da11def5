"""Where the system's titles differ. Each overrides these, and shared code never names a title."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, NamedTuple, Self

from fulda.engine.core.board import Hex
from fulda.engine.core.errors import Illegal
from fulda.engine.core.events import Modifier
from fulda.engine.core.sides import Side
from fulda.engine.core.steps import Offer, Offers, Step
from fulda.engine.core.view import Track
from fulda.engine.wargame.position import Position

from ..scenario import Scenario
from ..state import Attack, State, Unit
from .cites import Cites
from .movement.pace import Pace

Action = Literal["movement opens", "combat opens", "move", "attack"]


class Adjustment(NamedTuple):
    """Factors added to a battle's totals after all halving."""

    attack: int
    defence: int
    reason: Modifier


class Differences(Position, ABC):
    scenario: Scenario
    state: State
    units: Mapping[str, Unit]
    cites: Cites
    air_range: int
    exchange: str
    """The result in which both sides lose a step."""
    dictation: str = ""
    """The rule by which the enemy can choose a side's phase order."""
    support: Sequence[str] = ()
    """Markers that an attack order may name."""
    escalates: bool = False
    """Whether an attack order may say how far to press the exchange."""
    interruptible: bool = False
    """Whether the waiting side may react between actions."""
    concentric_shifts: Mapping[int, float]
    """Each shift that a concentric attack can earn, with its chance."""

    @abstractmethod
    def overstack(self, handles: Sequence[str]) -> Illegal | None:
        """Why these units may not share a hex, if they may not."""

    @abstractmethod
    def supply_exception(self, handle: str, at: Hex) -> bool | None:
        """A supply state that holds there whatever can be traced."""

    @abstractmethod
    def sources(self, handle: str) -> frozenset[Hex]: ...

    @abstractmethod
    def paces(self, supplied: Mapping[str, bool]) -> list[Pace]:
        """The kinds of movement open to a stack, the preferred first."""

    @abstractmethod
    def tracks(self) -> list[Track]: ...

    @abstractmethod
    def lead(self) -> int:
        """The part of the victory margin that is read from the map."""

    @abstractmethod
    def delay(self, handle: str) -> int:
        """What comes off a unit's allowance, in half movement points."""

    def river_cost(self) -> int:
        """Roll for a crossing whose cost is not fixed; in whole movement points."""
        return 1

    def sources_at(self, handle: str, at: Hex) -> frozenset[Hex]:
        """The unit's sources, were it to stand there."""
        return self.sources(handle)

    def holds_source(self, side: Side, at: Hex) -> bool:
        """One that is retaken works again: Brezhnev 10.15; Stalin 9.11."""
        return self.control(at) == side

    @property
    def neutral_hexes(self) -> frozenset[Hex]:
        """Hexes that no supply line or retreat may enter."""
        return frozenset()

    def provocation(self, side: Side, hexes: Iterable[Hex]) -> str:
        """A warning, to end a forecast, if acting in these hexes would end a neutrality."""
        provokes = side == "east" and any(at in self.neutral_hexes for at in hexes)
        return "; this brings a neutral country into the war" if provokes else ""

    def at_war(self, target: Hex) -> Self:
        """The position once an attack on the hex has ended any neutrality there."""
        return self

    def forbidden(self, handles: Sequence[str], at: Hex) -> Illegal | None:
        """Why one of these units may not be in the hex, whoever else is there."""
        return None

    def off_limits(self, handle: str, target: Hex) -> Illegal | None:
        """Why the unit may not attack a hex that it is next to."""
        return None

    def cannot_lead(self, handles: Sequence[str]) -> Illegal | None:
        """Why these units may not attack without others."""
        return None

    def cannot_probe(self, handle: str) -> Illegal | None:
        return None

    def after_exchange(self, attack: Attack) -> list[Step[Any]]:
        return []

    def before_movement(self, side: Side) -> list[Step[Any]]:
        return []

    def after_action(self, side: Side, action: Action, *hexes: Hex) -> list[Step[Any]]:
        """The enemy's chance to react, once the action is complete in these hexes."""
        return []

    def combat_offers(self, side: Side) -> list[Offer]:
        """Choices in a combat phase besides attacks and probes."""
        return []

    def no_pace(self, handles: Sequence[str], name: str) -> Illegal:
        """Why a kind of movement that an order names is not among the stack's `paces`."""
        return Illegal(f"They cannot use {name} movement here", self.cites.movement)

    def immobile(self, handle: str) -> Illegal | None:
        return None

    def cannot_attack(self, handle: str) -> Illegal | None:
        return None

    def cannot_join(self, handles: Sequence[str]) -> Illegal | None:
        """Why these units may not attack together, if they may not."""
        return None

    def out_of_range(self, handle: str, target: Hex) -> Illegal | None:
        """Why a unit that is not next to the target cannot attack it."""
        return Illegal(f"{handle} is not next to {target}", self.cites.adjacency)

    def halved_by_river(self, handle: str) -> bool:
        return True

    def halved_out_of_supply(self, handle: str) -> bool:
        """In defence."""
        return True

    def adjustments(self, attack: Attack) -> list[Adjustment]:
        return []

    def shifts(self, attack: Attack) -> list[Modifier]:
        """Column shifts beyond terrain, air, preparation and concentric attack.

        A positive one favours the attacker. Forecasts ask too, so it may not roll, report or
        change anything: `open_battle` is the place for that.
        """
        return []

    @abstractmethod
    def concentric_shift(self) -> int:
        """The columns that a concentric attack earns. It may roll, so no forecast calls it."""

    def missing_support(self, attack: Attack) -> Illegal | None:
        return None

    def open_battle(self, attack: Attack) -> None:
        """What happens between an attack's declaration and its odds."""
        return

    def converted(self, attack: Attack, result: str) -> Modifier | None:
        """A rule that turns the table's result into the one that the modifier names."""
        return None

    def after_advance(self, attack: Attack, handles: Sequence[str]) -> list[Step[Any]]:
        return []

    def after_movement(self, side: Side) -> list[Step[Any]]:
        return []

    def dictated_order(self, side: Side) -> bool | None:
        """Whether the side must fight first, where it has no choice."""
        return None

    def on_capture(self, at: Hex, side: Side) -> None:
        """A hex has changed hands."""
        return

    def on_arrival(self, at: Hex) -> None:
        """Units have come to rest in a hex."""
        return

    def movement_offers(self, side: Side) -> list[Offer]:
        """Choices in a movement phase besides moving stacks."""
        return []

    def more_offers(self, side: Side, picks: Sequence[str]) -> Offers | None:
        """What follows a pick among `movement_offers` or `combat_offers`."""
        return None

    def badges(self, handle: str) -> dict[str, str]:
        """The unit's badges, and what each means."""
        return {}

    def reinforce(self, target: Hex) -> bool:
        """In a sandbox, add any unit that could join the hex's defence once movement ends."""
        return False

    def caveats(self, attack: Attack) -> list[str]:
        """What a forecast of the attack leaves out."""
        return []

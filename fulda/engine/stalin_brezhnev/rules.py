"""Where the system's titles differ. Each supplies one `Rules`; shared code never names a title."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, NamedTuple

from ..core.board import Hex
from ..core.errors import Illegal
from ..core.events import Modifier
from ..core.sides import Side
from ..core.steps import AnyGame, Offer, Offers, Step
from .state import Attack

if TYPE_CHECKING:
    from .routes import Pace

Action = Literal["movement opens", "combat opens", "move", "attack"]


@dataclass(frozen=True)
class Cites:
    """The number that each shared rule has in a title's book."""

    control: str
    phase_order: str
    prepared: str
    air_placement: str
    air_combat: str
    oos_combat: str
    aerial_supply: str
    arrivals: str
    movement: str
    one_move: str
    full_cost: str
    split_stack: str
    river_movement: str
    sea: str
    adjacency: str
    one_attack: str
    odds_limits: str
    river_combat: str
    city_combat: str
    concentric: str
    resolution: str
    results: str
    losses: str
    advance: str
    probe: str


class Adjustment(NamedTuple):
    """Factors added to a battle's totals after all halving."""

    attack: int
    defence: int
    reason: Modifier


class Rules(ABC):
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
    def overstack(self, game: AnyGame, handles: Sequence[str]) -> Illegal | None:
        """Why these units may not share a hex, if they may not."""

    @abstractmethod
    def supply_exception(self, game: AnyGame, handle: str, at: Hex) -> bool | None:
        """A supply state that holds there whatever can be traced."""

    @abstractmethod
    def sources(self, game: AnyGame, handle: str) -> frozenset[Hex]: ...

    @abstractmethod
    def paces(self, game: AnyGame, supplied: Mapping[str, bool]) -> list["Pace"]:
        """The kinds of movement open to a stack, the preferred first."""

    def river_cost(self, game: AnyGame) -> int:
        """Roll for a crossing whose cost is not fixed; in whole movement points."""
        return 1

    def sources_at(self, game: AnyGame, handle: str, at: Hex) -> frozenset[Hex]:
        """The unit's sources, were it to stand there."""
        return self.sources(game, handle)

    def holds_source(self, game: AnyGame, side: Side, at: Hex) -> bool:
        return bool(game.control(at) == side)

    def neutral_ground(self, game: AnyGame) -> Collection[Hex]:
        """Hexes that no supply line or retreat may enter."""
        return ()

    def provocation(self, game: AnyGame, side: Side, hexes: Iterable[Hex]) -> str:
        """A warning, to end a forecast, if acting in these hexes would end a neutrality."""
        provokes = side == "east" and any(at in self.neutral_ground(game) for at in hexes)
        return "; this brings a neutral country into the war" * provokes

    def at_war(self, game: AnyGame, target: Hex) -> AnyGame:
        """The position once an attack on the hex has ended any neutrality there."""
        return game

    def forbidden(self, game: AnyGame, handles: Sequence[str], at: Hex) -> Illegal | None:
        """Why one of these units may not be in the hex, whoever else is there."""
        return None

    def off_limits(self, game: AnyGame, handle: str, target: Hex) -> Illegal | None:
        """Why the unit may not attack a hex that it is next to."""
        return None

    def cannot_lead(self, game: AnyGame, handles: Sequence[str]) -> Illegal | None:
        """Why these units may not attack without others."""
        return None

    def cannot_probe(self, game: AnyGame, handle: str) -> Illegal | None:
        return None

    def after_exchange(self, game: AnyGame, attack: Attack) -> list[Step]:
        return []

    def before_movement(self, game: AnyGame, side: Side) -> list[Step]:
        return []

    def after_action(self, game: AnyGame, side: Side, action: Action, *hexes: Hex) -> list[Step]:
        """The enemy's chance to react, once the action is complete in these hexes."""
        return []

    def combat_offers(self, game: AnyGame, side: Side) -> list[Offer]:
        """Choices in a combat phase besides attacks and probes."""
        return []

    def no_pace(self, game: AnyGame, handles: Sequence[str], name: str) -> Illegal:
        """Why a kind of movement that an order names is not among the stack's `paces`."""
        return Illegal(f"They cannot use {name} movement here", self.cites.movement)

    def immobile(self, game: AnyGame, handle: str) -> Illegal | None:
        return None

    def cannot_attack(self, game: AnyGame, handle: str) -> Illegal | None:
        return None

    def cannot_join(self, game: AnyGame, handles: Sequence[str]) -> Illegal | None:
        """Why these units may not attack together, if they may not."""
        return None

    def out_of_range(self, game: AnyGame, handle: str, target: Hex) -> Illegal | None:
        """Why a unit that is not next to the target cannot attack it."""
        return Illegal(f"{handle} is not next to {target}", self.cites.adjacency)

    def halved_by_river(self, game: AnyGame, handle: str) -> bool:
        return True

    def halved_out_of_supply(self, game: AnyGame, handle: str) -> bool:
        """In defence."""
        return True

    def adjustments(self, game: AnyGame, attack: Attack) -> list[Adjustment]:
        return []

    def shifts(self, game: AnyGame, attack: Attack) -> list[Modifier]:
        """Column shifts beyond terrain, air, preparation and concentric attack."""
        return []

    @abstractmethod
    def concentric_shift(self, game: AnyGame) -> int: ...

    def missing_support(self, game: AnyGame, attack: Attack) -> Illegal | None:
        return None

    def open_battle(self, game: AnyGame, attack: Attack) -> None:
        """What happens between an attack's declaration and its odds."""
        return

    def converted(self, game: AnyGame, attack: Attack, result: str) -> Modifier | None:
        """A rule that turns the table's result into the one that the modifier names."""
        return None

    def after_advance(self, game: AnyGame, attack: Attack, handles: Sequence[str]) -> list[Step]:
        return []

    def after_movement(self, game: AnyGame, side: Side) -> list[Step]:
        return []

    def dictated_order(self, game: AnyGame, side: Side) -> bool | None:
        """Whether the side must fight first, where it has no choice."""
        return None

    def on_capture(self, game: AnyGame, at: Hex, side: Side) -> None:
        """A hex has changed hands."""
        return

    def on_arrival(self, game: AnyGame, at: Hex) -> None:
        """Units have come to rest in a hex."""
        return

    def movement_offers(self, game: AnyGame, side: Side) -> list[Offer]:
        """Choices in a movement phase besides moving stacks."""
        return []

    def more_offers(self, game: AnyGame, side: Side, picks: Sequence[str]) -> Offers | None:
        """What follows a pick among `movement_offers` or `combat_offers`."""
        return None

    def badges(self, game: AnyGame, handle: str) -> list[str]:
        return []

    def caveats(self, game: AnyGame, attack: Attack) -> list[str]:
        """What a forecast of the attack leaves out."""
        return []

    def cannot_retreat(self, game: AnyGame, handle: str) -> bool:
        return bool(game.has(handle, "static"))

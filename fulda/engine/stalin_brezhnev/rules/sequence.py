"""A player turn: the declaration, then a movement phase and a combat phase in either order."""

from collections.abc import Sequence
from dataclasses import dataclass

from fulda.engine.core.board import Hex
from fulda.engine.core.errors import Illegal
from fulda.engine.core.sides import Side
from fulda.engine.core.standing import Ruling
from fulda.engine.core.steps import Offer, Offers, Prompt
from fulda.engine.core.text import counted, fold, listed
from fulda.engine.wargame.questions.movement import Movement

from ..game import Game, Order, Phrase, Question, Step, Verb
from . import placement
from .air import airlift_offers
from .combat import combat_offers
from .combat.attacks import Assault
from .movement import movement_offers
from .movement.moves import can_move, end_move
from .place_orders import rearrangeable_units

_FIGHTING = frozenset({"attack", "probe"})
_MOVING = frozenset({"move", "drop", "enter", "sail", "rebuild"})


def order_name(fight_first: bool) -> str:
    return "fight-move" if fight_first else "move-fight"


def open_turn(game: Game) -> None:
    """Last turn's markers come off: Brezhnev 6.6, 10.18; Stalin 6.7."""
    state = game.state
    game.begin_phase("Air superiority")
    state.turn += 1
    # The Soviet sitting opens here, so its choices before moving cost no extra hand-off.
    state.phasing, state.fight_first = "east", False
    state.air_markers, state.airlifts = [], []


class PlayerTurn(Step):
    """Brezhnev 5.1; Stalin 5.1."""

    name = "player-turn"
    side: Side

    def run(self, game: Game) -> None:
        game.begin_phase(f"{game.side_name(self.side)} turn")
        game.state.phasing, game.state.fight_first = self.side, False
        game.push(PhaseOrder(side=self.side))


class PhaseOrder(Question):
    name = "phase-order"
    takes = frozenset({"phases"})
    answers = (
        Offer("Move, then fight", "phases move-fight"),
        Offer("Fight, then move", "phases fight-move"),
    )

    def rule(self, game: Game) -> str:
        return game.cites.phase_order

    def minor(self, game: Game) -> bool:
        return True

    def forced(self, game: Game) -> list[str] | None:
        dictated = game.dictated_order(self.side)
        return None if dictated is None else [str(Declare(dictated))]

    def default(self, game: Game, standing: Ruling) -> list[str]:
        return [str(Declare(False))]

    def implied(self, game: Game, order: Order) -> list[str]:
        return [str(Declare(order.kind in _FIGHTING))]

    def idle(self, game: Game) -> list[str]:
        return MovementPhase(side=self.side).idle(game)

    def left_open(self, game: Game) -> str:
        return "you will move first, and no unit has moved"

    def prompt(self, game: Game) -> Prompt:
        text = (
            "Move first, or fight first for a one-column shift in every attack. "
            "Your first `move` or `attack` also declares it."
        )
        return Prompt(
            text + _rearrange_note(game, self.side), "phases move-fight", game.front(self.side)
        )


@dataclass
class Declare(Order):
    kind = "phases"
    fight_first: bool

    def __str__(self) -> str:
        return f"phases {order_name(self.fight_first)}"

    def apply(self, game: Game) -> None:
        side = game.waiting
        assert side
        game.answered()
        game.state.fight_first = self.fight_first
        game.push(*both_phases(game, side))


def both_phases(game: Game, side: Side) -> list[Step]:
    """Movement and combat, in the order declared."""
    moving = [OpenMovement(side=side), *game.after_movement(side)]
    fighting: list[Step] = [OpenCombat(side=side)]
    return fighting + moving if game.state.fight_first else moving + fighting


def as_declared(game: Game, side: Side) -> tuple[Game, str]:
    """The position in which the side would next attack, and what that takes its phase order for."""
    game = game if game.state.turn else game.supposing(turn=1)
    own = [step for step in game.state.steps if getattr(step, "side", None) == side]
    undeclared = any(isinstance(step, PlayerTurn | PhaseOrder) for step in own)
    if game.state.phasing == side and not undeclared:
        return game, ""
    dictated = game.dictated_order(side) if undeclared else None
    if dictated is None and game.state.phasing != side:
        return game, f"; fighting first would add a column ({game.cites.prepared})"
    note = "; that is fighting first, and a column less after moving" if dictated is None else ""
    return game.supposing(phasing=side, fight_first=dictated is not False), note


def _open(game: Game, side: Side, phase: str, first: bool) -> None:
    game.begin_phase(f"{game.side_name(side)} {phase}")
    if first:
        game.report("declaration", game.cites.phase_order, side, fight_first=game.state.fight_first)


class OpenMovement(Step):
    name = "open-movement"
    side: Side

    def run(self, game: Game) -> None:
        _open(game, self.side, "movement", first=not game.state.fight_first)
        game.note_mixed_stacks(self.side)
        game.push(
            *game.before_movement(self.side),
            *game.after_action(self.side, "movement opens"),
            MovementPhase(side=self.side),
        )


class OpenCombat(Step):
    name = "open-combat"
    side: Side

    def run(self, game: Game) -> None:
        _open(game, self.side, "combat", first=game.state.fight_first)
        reactions = game.after_action(self.side, "combat opens")
        game.push(*reactions, CombatPhase(side=self.side))


def _rearrange_note(game: Game, side: Side) -> str:
    units = rearrangeable_units(game, side)
    return f" You may still `place` {listed(units, limit=4)} elsewhere." if units else ""


class MovementPhase(Movement[Game]):
    name = "movement"
    takes = _MOVING | {"strike"}

    def rule(self, game: Game) -> str:
        return game.cites.movement

    def leads_to(self, game: Game, order: Order) -> bool:
        return order.kind in _FIGHTING and not game.state.fight_first

    def idle(self, game: Game) -> list[str]:
        return [h for h in game.forces(self.side) if game.commands(h) and can_move(game, h)]

    def stacks(self, game: Game) -> dict[Hex, list[str]]:
        """Nearest the enemy first."""
        found = game.by_hex(self.idle(game))
        return {at: found[at] for at in sorted(found, key=lambda at: (game.gap(self.side, at), at))}

    def destinations(self, game: Game, handles: Sequence[str]) -> list[tuple[Hex, bool]]:
        return movement_offers.destinations(game, handles)

    def of_stack(self, game: Game, stack: list[str], picks: Sequence[str]) -> Offers:
        return movement_offers.of_stack(game, stack, picks)

    def briefing(self, game: Game, able: Sequence[str]) -> str:
        return super().briefing(game, able) + _rearrange_note(game, self.side)

    def offers(self, game: Game, picks: Sequence[str]) -> Offers:
        side = self.side
        if picks:
            other = game.more_offers(side, picks) or movement_offers.of_halted(game, side, picks)
            if other or picks[0] in self.stacks(game):
                return other or super().offers(game, picks)
        found = super().offers(game, ())
        offers = [*movement_offers.further(game, side), *found.offers, *game.movement_offers(side)]
        return found._replace(offers=offers)

    def run(self, game: Game) -> None:
        game.push(*end_move(game, self.side))
        game.state.marching = None
        placement.commit(game, self.side)
        for handle in game.forces(self.side):
            game.change(handle, march=None, mixed=False)


class CombatPhase(Assault):
    name = "combat"
    takes = _FIGHTING | {"strike"}

    def rule(self, game: Game) -> str:
        return game.cites.adjacency

    def leads_to(self, game: Game, order: Order) -> bool:
        return order.kind in _MOVING and game.state.fight_first

    def only_done(self, game: Game) -> bool:
        fights = self.targets(game) or self.probes(game)
        others = game.combat_offers(self.side) or airlift_offers(game, self.side)
        return not (fights or others or rearrangeable_units(game, self.side))

    def idle(self, game: Game) -> list[str]:
        return game.in_order({h for at in self.targets(game) for h in self.able(game, at)})

    def left_open(self, game: Game) -> str:
        targets = [game.board.describe(at) for at in self.targets(game)]
        return f"you could still attack {listed(targets)}" if targets else ""

    def prompt(self, game: Game) -> Prompt:
        if targets := combat_offers.by_odds(game, self):
            text = f"{counted(len(targets), 'enemy hex', 'enemy hexes')} can be attacked."
            return Prompt(text, f"attack {targets[0].target}", targets[0].target)
        return Prompt("No attack is left to make.", "done", game.front(self.side))

    def offers(self, game: Game, picks: Sequence[str]) -> Offers:
        if picks and (special := game.more_offers(self.side, picks)):
            return special
        offers = combat_offers.offers(game, self, picks)
        if not picks:
            more = game.combat_offers(self.side)
            offers = offers._replace(offers=[*offers.offers, *more])
        return offers._replace(focus=offers.focus or game.front(self.side))

    def run(self, game: Game) -> None:
        placement.commit(game, self.side)
        for handle, unit in game.units.items():
            if unit.attacked or unit.defended:
                game.change(handle, attacked=False, defended=False)


def read_phase_order(phrase: Phrase) -> bool:
    """Whether the words put fighting first."""
    first = fold("".join(phrase.words))
    if first.startswith(("fight", "combat", "attack")):
        return True
    if first.startswith("move"):
        return False
    raise phrase.malformed("Choose `move-fight` or `fight-move`")


def _declare(phrase: Phrase) -> Order:
    game = phrase.game
    dictated = game.dictated_order(phrase.side)
    if dictated is not None and not isinstance(game.question, PhaseOrder):
        reason = f"The enemy has set your phase order to {order_name(dictated)}"
        raise Illegal(reason, game.dictation, "Leave this line out.")
    return Declare(read_phase_order(phrase))


PHASES = Verb(
    ("phases", "order", "declare", "sequence"),
    "phases fight-move",
    "Declare `move-fight` or `fight-move`; a first `move` or `attack` does it for you",
    _declare,
)

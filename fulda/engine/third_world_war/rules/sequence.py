"""Section 2: the game turn. `sequence.csv` gives the phases' order, and this their content."""

from collections.abc import Callable, Mapping
from operator import attrgetter

from fulda.engine.core.sides import SIDES, Side, enemy_of
from fulda.engine.core.standing import Option, Topic

from ..game import Game, Step
from ..setup.outline import PhaseKind
from . import arrivals, regrouping, shortfall, supply, victory, zones
from .air import upkeep
from .air.interception import Interception
from .air.raids import FlyStrikes
from .air.strikes import DeepStrikes, Raids, Strikes
from .air.superiority import Allocation, Contest
from .air.transfers import Landing
from .combat import attackers, owed
from .combat.declaring import CombatPhase
from .diplomacy import choosing, contests, deck, limits, timing
from .diplomacy.resolution import Awakening
from .movement import moves, reorganizing
from .movement.phase import ForwardMovement, MovementPhase
from .nations import (
    allegiance,
    expeditions,
    invasions,
    morale,
    neutrals,
    oman,
    replacements,
    reserve,
)
from .nuclear import escalation, missiles
from .transport import fleets

RESERVE = Topic(
    "reserve",
    "NATO's reserve impulse",
    {
        "play": Option("it is yours to play"),
        "waive": Option("no unit moves or attacks in it, which saves two hand-offs a turn"),
    },
)


_RESTED = {"spent": 0, "halted": "", "disarmed": ""} | dict.fromkeys(
    ("engaged", "stormbound", "fought", "retreated", "reorganized"), False
)


def begin(game: Game) -> None:
    outline = game.scenario.outline
    game.state.clocks, game.state.invader = dict(outline.clocks), outline.invader
    for handle, counter in game.counters.items():
        if counter.entry == "start":
            game.put(handle, counter.hex)
    for nation, side in outline.belligerents.items():
        allegiance.enlist(game, nation, side)
    for side, stacks in game.stacks.items():  # A pack may open with a front line of its own.
        for at in stacks:
            game.give(at, side)
    upkeep.receive(game)
    game.state.opening_points = victory.points(game)
    _record_history(game)
    game.push(GameTurn())
    reorganizing.offer_mountain_divisions(game, game.forces("east"))
    if "war" in outline.clocks:  # 15.9.1, 15.10.1
        early_moves(game)
    if game.scenario.diplomacy:
        game.push(deck.Deal())
    game.push(
        neutrals.DrawChits(), *([reserve.RollForReserve()] if outline.reserve == "dice" else [])
    )


class React(Step):
    name = "tww-react"

    def run(self, game: Game) -> None:
        game.state.reacting = True
        stand_down(game)
        game.push(ForwardMovement(side="west"))


def early_moves(game: Game) -> None:
    """Put NATO's forward movement and Norway's early reaction next (15.9, 15.10)."""
    if game.scenario.outline.forward_movement or game.scenario.outline.early_reaction:
        game.push(React())


class GameTurn(Step):
    name = "tww-game-turn"

    def run(self, game: Game) -> None:
        game.begin_phase(game.scenario.sequence[0].name)
        game.state.turn += 1
        game.state.diplomacy.first = None
        stand_down(game)
        game.push(Phase(stage=0))


class Phase(Step):
    name = "tww-phase"
    stage: int

    def run(self, game: Game) -> None:
        """In the expanded sequence's order (2.4). Each phase has its phasing player (2.2)."""
        state, sequence = game.state, game.scenario.sequence
        if state.diplomacy.provoked:  # 20.3.3.4: as the phase before ends
            game.push(contests.Provoked(), self)
            return
        stage = sequence[self.stage]
        game.begin_phase(stage.name)

        state.stage, state.phasing = self.stage, stage.side

        if (following := timing.next_stage(game, self.stage)) is not None:
            game.push(Phase(stage=following))
        PHASES[stage.phase](game, stage.side)


def _diplomacy(game: Game, side: Side) -> None:
    game.push(Awakening())
    choosing.open_phase(game)


def _neutral_activation(game: Game, side: Side) -> None:
    neutrals.react(game)
    reserve.press_the_offensive(game)
    game.push(
        reserve.Commitment(side="east"),
        invasions.Invasions(side="east"),
        expeditions.Muster(),
        oman.Bases(side="west"),
    )


def _maintenance(game: Game, side: Side) -> None:
    upkeep.maintain(game)
    shortfall.ground_aircraft(game)


def _air_superiority(game: Game, side: Side) -> None:
    game.push(*(Allocation(side=each) for each in SIDES), Contest())  # 9.4: the Pact first


def _raids(game: Game, kind: type[Raids]) -> None:
    """The Pact declares first (9.6, 9.6.1)."""
    game.push(
        kind(side="east"),
        Interception(side="west"),
        kind(side="west"),
        Interception(side="east"),
        FlyStrikes(),
        missiles.Impact(),
    )


def _supply(game: Game, side: Side) -> None:
    """11.1, 11.2: NATO chooses first whom to cut off, and the Pact first whom to rescue."""
    game.push(
        *(supply.Shortage(side=each) for each in reversed(SIDES)),
        *(supply.Emergency(side=each) for each in SIDES),
    )
    shortfall.starve_units(game)


def _strikes(game: Game, side: Side) -> None:
    game.state.strikes = [marker for marker in game.state.strikes if marker.segment != side]
    _raids(game, Strikes)


def stand_down(game: Game) -> None:
    """Forget what lasts only for a movement phase and its combat phase."""
    marks = attrgetter(*_RESTED)
    game.change_all([h for h, unit in game.units.items() if any(marks(unit))], **_RESTED)


def note_the_engaged(game: Game, side: Side) -> None:
    """5.1, 6.1."""
    if "unengaged" in game.stage.flags:
        for handle in game.forces(side):
            game.change(handle, engaged=game.at(handle) in zones.against(game, side))


def _can_move(game: Game, side: Side) -> bool:
    return any(moves.can_move(game, h) for h in game.counters if game.side_of(h) == side)


def _waived(game: Game, side: Side) -> bool:
    flags = game.stage.flags
    if "reserve" not in flags and "romanian" not in flags:
        return False
    idle = not _can_move(game, side)
    return idle or ("reserve" in flags and game.ruling(side, RESERVE).option == "waive")


class AfterEarlyMoves(Step):
    name = "tww-after-early-moves"

    def run(self, game: Game) -> None:
        _movement(game, "west")


class PreWarMovement(Step):
    """Before the war most phases have nobody to move, and are not worth a hand-off."""

    name = "tww-pre-war-movement"
    side: Side

    def run(self, game: Game) -> None:
        if _can_move(game, self.side):
            game.push(MovementPhase(side=self.side))


def _movement(game: Game, side: Side) -> None:
    state = game.state
    if timing.claim_early_moves(game):
        game.push(AfterEarlyMoves())
        early_moves(game)
        return
    stand_down(game)
    if "impulse" in game.stage.flags:
        state.newly_taken, state.landing_craft, state.lift_used = {}, {}, 0
        game.change_all([h for h, unit in game.units.items() if unit.busy], busy=False)
    note_the_engaged(game, side)
    appearing = arrivals.receive(game, side)
    if not _waived(game, side):
        game.push((PreWarMovement if limits.pre_war(game) else MovementPhase)(side=side))
    replacements.offer(game, side)
    if appearing:
        game.push(arrivals.Appearing(side=side, units=appearing))
    entering = [h for h in game.counters if game.units[h].entry and not game.units[h].voyage]
    reorganizing.offer_mountain_divisions(game, entering)


class CloseCombat(Step):
    name = "tww-close-combat"

    def run(self, game: Game) -> None:
        stand_down(game)


def _combat(game: Game, side: Side) -> None:
    owed.declare_attacks(game, side)
    game.push(CloseCombat())
    present = game.state.sitting != enemy_of(side) or not _waived(game, side)
    if present and ("romanian" in game.stage.flags or limits.pre_war(game)):
        present = bool(attackers.openings(game, side))
    if game.state.attacks or (present and attackers.in_contact(game, side)):
        game.push(CombatPhase(side=side))


def _landing(game: Game, side: Side) -> None:
    upkeep.land(game)
    game.push(*(Landing(side=each) for each in SIDES))  # 9.11.2: the Pact first


def _recovery(game: Game, side: Side) -> None:
    game.state.owes_attack = []
    supply.recover(game)
    upkeep.recover(game)


def _record_history(game: Game) -> None:
    for track in victory.tracks(game):
        game.chart("Objectives", track.name, None, track.value)
    for side in SIDES:
        total = sum(
            game.counters[h].attack + game.counters[h].defence for h in game.belligerents(side)
        )
        game.chart("Strength on the map (attack + defence)", game.side_name(side), side, total)


def _end_of_turn(game: Game, side: Side) -> None:
    _record_history(game)
    if game.state.turn < game.last_turn and not timing.peace_holds(game):
        game.push(GameTurn())
    else:
        neutrals.show_chits(game)
        game.end(victory.outcome(game))


PHASES: Mapping[PhaseKind, Callable[[Game, Side], None]] = {
    "diplomacy": _diplomacy,
    "neutral-activation": _neutral_activation,
    "maintenance": _maintenance,
    "weather": lambda game, _: upkeep.roll_weather(game),
    "restraint": lambda game, _: escalation.restraint_phase(game),
    "air-superiority": _air_superiority,
    "deep-strike": lambda game, _: _raids(game, DeepStrikes),
    "supply": _supply,
    "critical-losses": lambda game, _: morale.determine_critical_losses(game),
    "sortie": lambda game, _: fleets.sortie(game),
    "norwegian-sea": lambda game, _: fleets.contest_norwegian_sea(game),
    "strike": _strikes,
    "movement": _movement,
    "combat": _combat,
    "regroup": regrouping.regroup,
    "surrender": morale.determine_surrenders,
    "landing": _landing,
    "recovery": _recovery,
    "overland": lambda game, _: victory.trace_overland(game),
    "escalation": lambda game, _: escalation.escalation_phase(game),
    "end-of-turn": _end_of_turn,
}

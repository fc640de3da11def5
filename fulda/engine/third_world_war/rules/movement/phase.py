"""A movement phase, and NATO's moves before the war (15.9, 15.10)."""

from collections.abc import Sequence
from itertools import dropwhile

from fulda.engine.core import overlays
from fulda.engine.core.board import Hex
from fulda.engine.core.steps import Offer, Offers
from fulda.engine.core.text import counted, listed
from fulda.engine.wargame.questions.movement import OFF_MAP, Movement

from ...game import Game, Order
from .. import arrivals, stacking
from ..nations import morale
from ..transport import by_air, journeys
from . import moves, reorganizing


class MovementPhase(Movement[Game]):
    """It takes transport and assaults too (5.7)."""

    name = "tww-movement"
    takes = frozenset({"move"})
    cites = "5.1"

    def leads_to(self, game: Game, order: Order) -> bool:
        return order.kind in ("attack", "resolve")

    def able(self, game: Game) -> list[str]:
        waiting = (h for h, unit in game.units.items() if unit.entry)
        own = [*game.forces(self.side), *(h for h in waiting if game.side_of(h) == self.side)]
        return [h for h in game.in_order(own) if game.commands(h) and moves.can_move(game, h)]

    def idle(self, game: Game) -> list[str]:
        return [handle for handle in game.alive(self.able(game)) if not game.units[handle].spent]

    def left_open(self, game: Game) -> str:
        notes = [super().left_open(game)]
        waiting = [handle for handle in self.able(game) if game.units[handle].entry]
        if homesick := morale.stragglers(game, self.side):
            notes.append(f"{listed(homesick)} will make for home")
        at_edge = [h for h in waiting if game.scenario.edge(game.units[h].entry)]
        if at_edge:
            notes.append(f"{listed(at_edge)} will stop at the map edge")
        if delayed := [handle for handle in waiting if handle not in at_edge]:
            notes.append(f"{listed(delayed)} will wait a turn to come in")
        return "; ".join(filter(None, notes))

    def stacks(self, game: Game) -> dict[str, list[str]]:
        """Those waiting to enter, then those yet to move, nearest the enemy first."""
        stacks: dict[str, list[str]] = {}
        for handle in self.able(game):
            stacks.setdefault(game.units[handle].hex or OFF_MAP, []).append(handle)

        def rank(at: str) -> tuple[bool, int, str]:
            gap = 0 if at == OFF_MAP else game.gap(self.side, at)
            return all(game.units[h].spent for h in stacks[at]), gap, at

        return {at: stacks[at] for at in sorted(stacks, key=rank)}

    def destinations(self, game: Game, handles: Sequence[str]) -> list[tuple[Hex, bool]]:
        """Nearest the enemy first, with whether each is clear of strike markers."""
        reach = moves.reach(game, handles)
        order = sorted(
            reach, key=lambda a: (not reach[a].sure, game.gap(self.side, a), reach[a].cost, a)
        )
        return [(at, reach[at].sure) for at in order]

    def briefing(self, game: Game, able: Sequence[str]) -> str:
        text = super().briefing(game, able)
        if waiting := [handle for handle in able if game.units[handle].entry]:
            text += f" {listed(game.in_order(waiting))} may enter the map."
        if "reserve" not in game.stage.flags:
            text += f" Air transport points left: {by_air.points_left(game, self.side)}."
        return text

    def of_stack(self, game: Game, stack: list[str], picks: Sequence[str]) -> Offers:
        handles = [pick for pick in picks[:1] if pick in stack] or stack
        origin = game.units[handles[0]].hex
        if journey := list(dropwhile(lambda pick: pick not in journeys.WAYS, picks)):
            return journeys.offers(game, handles, *journey[:2])
        offers = [Offer(f"Only {handle}", pick=handle) for handle in handles if len(handles) > 1]
        offers += reorganizing.choices(game, handles)
        offers += [Offer(journeys.WAYS[way], pick=way) for way in journeys.open_ways(game, handles)]
        offers += [
            Offer(
                f"{game.board.locate(at)}, {game.scenario.terrain(at).name.lower()}"
                + (", under a strike" if not safe else ""),
                f"move {' '.join(handles)} to {at}",
            )
            for at, safe in self.destinations(game, handles)
        ]
        return Offers(
            f"Move {listed(handles)} to where?", offers, origin, overlays.reach(game, handles)
        )

    def run(self, game: Game) -> None:
        arrivals.enter_the_rest(game, self.side)
        morale.march_home(game, self.side)
        game.state.flown_to, game.state.rearguards = [], []


class ForwardMovement(MovementPhase):
    name = "tww-forward-movement"

    def rule(self, game: Game) -> str:
        return "15.9" if game.scenario.outline.forward_movement else "15.10"

    def leads_to(self, game: Game, order: Order) -> bool:
        return False

    def briefing(self, game: Game, able: Sequence[str]) -> str:
        return (
            f"Before the war, {counted(len(able), 'unit')} may each try one "
            "move: it goes if a die + 3 is no more than its proficiency. Look over your standing "
            "orders too, which answer for you while the enemy moves."
        )

    def run(self, game: Game) -> None:
        """15.10.4. After all moves (15.10.4.1) every reinforcement tries, as it costs nothing."""
        nation = game.scenario.outline.early_reaction
        for handle, counter in game.counters.items():
            if counter.nation == nation and counter.turn and not game.units[handle].hex:
                early = moves.reacts(game, handle, "15.10.4.2")
                game.change(handle, early=early)
                at = counter.hex
                if early and counter.turn == 1 and at and stacking.has_room(game, [handle], at):
                    game.put(handle, at)
        game.state.reacting = False

"""5 and 6: a side's Activation Phase, and the enemy's refresh that opens it."""

from collections.abc import Sequence

from fulda.engine.core.sides import Side, enemy_of
from fulda.engine.core.steps import Offer, Offers, Prompt
from fulda.engine.core.text import counted, listed

from ...game import Game, Question, Step
from ..air import tactical
from . import lines, menus, plans, ranges, readiness


def title(game: Game, side: Side) -> str:
    return f"{game.side_name(side)} activations"


class PlayerTurn(Step):
    name = "doomsday-player-turn"
    side: Side

    def run(self, game: Game) -> None:
        game.begin_phase(title(game, self.side))
        game.state.phasing = self.side
        spent = [h for h in game.troops(enemy_of(self.side)) if game.units[h].spent]
        linked = [handle for handle in spent if lines.linked(game, handle)]
        chance = tactical.Interdict(side=self.side, action="units", targets=linked)
        game.push(chance, _Refresh(side=enemy_of(self.side), units=linked), Command(side=self.side))


class _Refresh(Step):
    name = "doomsday-refresh"
    side: Side
    units: list[str]

    def run(self, game: Game) -> None:
        rested = [handle for handle in self.units if not tactical.was_blocked(game, handle)]
        for handle in rested:
            game.change(handle, spent=False)
        if rested:
            rule = "5.1" if self.side == "west" else "6.1"
            game.report("check.rested", rule, self.side, count=len(rested))


class Command(Question):
    name = "doomsday-activation"
    takes = frozenset({"activate", "land"})
    cites = "7.1"

    def hqs(self, game: Game) -> dict[str, list[str]]:
        """Each HQ that can be activated, with the units that it could activate."""
        ready = [hq for hq in readiness.ready_hqs(game, self.side) if game.commands(hq)]
        return {hq: readiness.candidates(game, hq) for hq in ready}

    def stragglers(self, game: Game) -> list[str]:
        cut_off = [h for h in game.troops(self.side) if game.units[h].out_of_contact]
        return [h for h in cut_off if not game.units[h].spent and game.commands(h)]

    def idle(self, game: Game) -> list[str]:
        able = (handle for units in self.hqs(game).values() for handle in units)
        return list(dict.fromkeys([*able, *self.stragglers(game)]))

    def left_open(self, game: Game) -> str:
        ready = [hq for hq, units in self.hqs(game).items() if units]
        notes = [f"{listed(ready)} could still activate units"] if ready else []
        # NATO's plans wait for the next turn, before which its HQs can refresh.
        for number, plan in enumerate(game.state.plans.get("east", ()), 1):
            if self.side == "east" and (why := plans.hitch(game, self.side, plan)):
                notes.append(f"plan {number} cannot run, since {why}")
        return "; ".join(notes)

    def prompt(self, game: Game) -> Prompt:
        ready = {hq: units for hq, units in self.hqs(game).items() if units}
        stock = f"Supply: {game.stores[self.side].supply}."
        if not ready:
            return Prompt(f"No HQ can activate a unit. {stock}", "done", game.front(self.side))
        hq = min(ready, key=lambda hq: game.counters[hq].kind != "corps")
        unit, goal = ready[hq][0], next(iter(menus.goals(game, hq)), None)
        text = (
            f"Fresh HQs: {listed(list(ready), limit=16)}. {stock} Tell Fresh units to `attack`, "
            "`advance`, `move` or `hold`, and an HQ activates them. `done` ends your phase."
        )
        example = f"advance {unit} toward {goal}" if goal else f"activate {hq} with {unit}"
        return Prompt(text, example, game.at(unit))

    def offers(self, game: Game, picks: Sequence[str]) -> Offers:
        hqs = self.hqs(game)
        fresh = sorted({handle for units in hqs.values() for handle in units})
        if picks and picks[0] == menus.ATTACK:
            return menus.attacks(game, self.side, fresh, picks[1:])
        if picks and picks[0] == menus.PLAN:
            return menus.planning(game, self.side, picks[1:])
        if not picks or picks[0] not in hqs:
            near = menus.targets(game, self.side, fresh)
            offers = [Offer("Attack…", pick=menus.ATTACK)] if near else []
            offers += [
                Offer(f"{hq} · {counted(len(units), 'unit')} in range", pick=hq)
                for hq, units in hqs.items()
            ]
            offers += [
                Offer(f"{h}, Out of Contact", f"activate {h}") for h in self.stragglers(game)
            ]
            offers.append(Offer("Reserve plans…", pick=menus.PLAN))
            return Offers("Pick an HQ.", offers, game.front(self.side))
        hq = picks[0]
        chosen = [handle for handle in picks[1:] if handle in hqs[hq]]
        if picks[-1] == menus.ADVANCE:
            return menus.marches(game, hq, chosen)
        order = f"activate {hq} with {' '.join(chosen)}" if chosen else f"activate {hq}"
        offers = [Offer(f"Activate {listed(chosen) or 'its foremost units'}", order)]
        if hqs[hq]:
            offers.append(Offer("Advance them toward…", pick=menus.ADVANCE))
        brought = {h for cadre in chosen for h in readiness.following(game, cadre)}
        if len(chosen) < readiness.limit(game, hq):
            others = [handle for handle in hqs[hq] if handle not in {*chosen, *brought}]
            offers += [Offer(f"Add {h} · {game.board.locate(game.at(h))}", pick=h) for h in others]
        if not chosen:
            offers.append(Offer("The HQ alone, to move it", f"activate {hq} only"))
        shading = ranges.shaded(game, [hq])
        return Offers(f"Which units does {hq} activate?", offers, game.at(hq), shading)

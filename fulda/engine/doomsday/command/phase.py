"""5 and 6: a side's Activation Phase, and the enemy's refresh that opens it."""

from collections.abc import Sequence

from ...core.sides import Side, enemy_of
from ...core.steps import Offer, Offers, Prompt, Question, Step
from ...core.text import counted, listed
from ..air import tactical
from ..game import Doomsday
from ..questions import front
from . import lines, readiness


def title(game: Doomsday, side: Side) -> str:
    return f"{game.side_name(side)} activations"


class PlayerTurn(Step):
    name = "doomsday-player-turn"
    side: Side

    def run(self, game: Doomsday) -> None:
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

    def run(self, game: Doomsday) -> None:
        rested = [handle for handle in self.units if not tactical.was_blocked(game, handle)]
        for handle in rested:
            game.units[handle].spent = False
        if rested:
            text = f"{game.side_name(self.side)} refreshes {counted(len(rested), 'unit')}."
            game.note("5.1" if self.side == "west" else "6.1", text, self.side)


class Command(Question):
    name = "doomsday-activation"
    takes = frozenset({"activate", "land"})

    def rule(self, game: Doomsday) -> str:
        return "7.1"

    def hqs(self, game: Doomsday) -> dict[str, list[str]]:
        """Each HQ that can be activated, with the units that it could activate."""
        ready = [hq for hq in readiness.ready_hqs(game, self.side) if game.commands(hq)]
        return {hq: readiness.candidates(game, hq) for hq in ready}

    def stragglers(self, game: Doomsday) -> list[str]:
        cut_off = [h for h in game.troops(self.side) if game.units[h].out_of_contact]
        return [h for h in cut_off if not game.units[h].spent and game.commands(h)]

    def idle(self, game: Doomsday) -> list[str]:
        able = (handle for units in self.hqs(game).values() for handle in units)
        return list(dict.fromkeys([*able, *self.stragglers(game)]))

    def left_open(self, game: Doomsday) -> str:
        ready = [hq for hq, units in self.hqs(game).items() if units]
        return f"{listed(ready)} could still activate units" if ready else ""

    def prompt(self, game: Doomsday) -> Prompt:
        ready = {hq: units for hq, units in self.hqs(game).items() if units}
        stock = f"Supply: {game.stores[self.side].supply}."
        for hq in sorted(ready, key=lambda hq: game.counters[hq].kind != "corps"):
            text = (
                f"Fresh HQs: {listed(list(ready), limit=16)}. {stock} Activate one, or say `done`."
            )
            return Prompt(text, f"activate {hq} with {ready[hq][0]}", game.at(ready[hq][0]))
        return Prompt(f"No HQ can activate a unit. {stock}", "done", front(game, self.side))

    def offers(self, game: Doomsday, picks: Sequence[str]) -> Offers:
        hqs = self.hqs(game)
        if not picks or picks[0] not in hqs:
            offers = [
                Offer(f"{hq} · {counted(len(units), 'unit')} in range", pick=hq)
                for hq, units in hqs.items()
            ]
            offers += [
                Offer(f"{h}, Out of Contact", f"activate {h}") for h in self.stragglers(game)
            ]
            return Offers(
                "Pick an HQ." if offers else "No HQ is left.", offers, front(game, self.side)
            )
        hq = picks[0]
        chosen = [handle for handle in picks[1:] if handle in hqs[hq]]
        order = " ".join(["activate", hq, *["with"] * bool(chosen), *chosen])
        offers = [Offer(f"Activate {listed(chosen) or 'its foremost units'}", order)]
        brought = {h for cadre in chosen for h in readiness.following(game, cadre)}
        if len(chosen) < readiness.limit(game, hq):
            others = [handle for handle in hqs[hq] if handle not in {*chosen, *brought}]
            offers += [Offer(f"Add {h} · {game.board.locate(game.at(h))}", pick=h) for h in others]
        offers += [Offer("The HQ alone, to move it", f"activate {hq} only")] * (not chosen)
        shading = game.title.command_range(game, [hq])
        return Offers(f"Which units does {hq} activate?", offers, game.at(hq), shading)

"""Section 13: who may strike, what a bomb does, and what it costs."""

from fulda.engine.core.board import Hex
from fulda.engine.core.errors import Illegal
from fulda.engine.core.sides import Side
from fulda.engine.core.view import Mark, Outcome

from ...combat.losses import Loss
from ...placement import commit
from .. import neutrals, victory
from ..game import StalinGame, Step


def cannot_strike(game: StalinGame, side: Side) -> Illegal | None:
    """The Soviets' one bomb, and US prestige, serve both maps: Sandown 14.8."""
    state = game.state
    if side == "east":
        if state.strikes.get(side):
            return Illegal("The Soviets have used this turn's one bomb", "13.2")
    elif state.turn <= 1 and not state.strikes.get("east"):
        return Illegal("On Turn 1 the west may strike only after the Soviets have", "13.1")
    elif state.phasing != side and state.interrupting:
        return Illegal("The Soviets move or fight once before the west interrupts again", "13.4")
    return None


def modifier(game: StalinGame, at: Hex) -> int:
    """13.5. The table has no row for the sea, where there is nothing to hit."""
    return (
        game.scenario.atomic[game.terrain(at).terrain].modifier
        if at in game.scenario.overland
        else 0
    )


def prestige_cost(game: StalinGame, at: Hex, die: int) -> int:
    """Stalin 13.9: for the next western strike."""
    earlier = game.state.strikes.get("west", 0)
    rolled = (die + 1) // 2 + min(earlier - 1, 2) if earlier else die // 2
    return rolled + (game.book(at).surcharge(at) if game.is_city(at) else 0)


def consequences(game: StalinGame, side: Side, at: Hex) -> str:
    """What the player must see before confirming."""
    stack, change = game.stack(at), modifier(game, at)
    whose = "your own " if stack and game.side_of(stack[0]) == side else ""
    hit = (
        f"takes {max(2 + change, 0)} to {12 + change} steps from {whose}{' '.join(stack)} "
        f"({game.total_steps(stack)} there)"
        if stack
        else "hits no unit"
    )
    text = f"A strike on {game.board.locate(at)} {hit}"
    if side == "east":
        neutral = ", and brings a neutral into the war" if at in game.neutral_hexes else ""
        return f"{text}{neutral}. It uses this turn's one bomb, and costs no prestige"
    low, high, left = prestige_cost(game, at, 1), prestige_cost(game, at, 6), game.state.prestige
    risk = ", which could lose the game" if high >= left else ""
    return f"{text}. It costs {low} to {high} of your {left} prestige{risk}"


class Detonation(Step):
    name = "detonation"
    side: Side
    target: Hex

    def run(self, game: StalinGame) -> None:
        state, at, stack = game.state, self.target, game.stack(self.target)
        dice, change = (game.roll(), game.roll()), modifier(game, at)
        steps = max(sum(dice) + change, 0)
        mark = Mark(kind="strike", side=self.side, path=[at], label="atomic")
        game.report(
            "strike",
            "13.5",
            self.side,
            units=stack,
            count=steps,
            mark=mark,
            dice=dice,
            terrain=change,
        )
        if self.side == "west":
            game.push(PrestigeRoll(costs=[prestige_cost(game, at, die) for die in range(1, 7)]))
            state.interrupting = state.phasing != "west"
        else:
            neutrals.violate(game, [at])
        state.strikes[self.side] = state.strikes.get(self.side, 0) + 1
        state.bombs[self.side] = state.bombs.get(self.side, 0) + 1
        if at not in state.blasts:  # 13.8
            state.blasts.append(at)
        state.disrupted += [handle for handle in stack if handle not in state.disrupted]
        commit(game, self.side, [at])
        game.push(Casualties(target=at, steps=steps))


class Casualties(Step):
    """Stalin 13.6: a step at a time, the owner choosing."""

    name = "atomic-casualties"
    target: Hex
    steps: int

    def run(self, game: StalinGame) -> None:
        stack = game.stack(self.target)
        if self.steps >= game.total_steps(stack):
            if stack:
                game.lose_steps(stack, "13.6", every=True)
            for handle in stack:
                game.change(handle, reduced=game.counters[handle].two_step)
        elif self.steps:
            exposed = [handle for handle in stack if not game.has(handle, "javelin")] or stack
            game.push(
                Loss(side=game.side_of(stack[0]), units=exposed, cause="13.6"),
                Casualties(target=self.target, steps=self.steps - 1),
            )
        else:
            game.report("disruption", "13.6", game.side_of(stack[0]), units=stack, at=self.target)


class PrestigeRoll(Step):
    name = "prestige-loss"
    costs: list[int]
    """For each face of the die, as things stood before the bomb fell."""

    def run(self, game: StalinGame) -> None:
        state, die = game.state, game.roll()
        cost = self.costs[die - 1]
        state.prestige = max(state.prestige - cost, 0)
        game.report("prestige", "13.9", "west", count=cost, die=die, left=state.prestige)
        if not state.prestige:
            victory.finish(
                game, Outcome(winner="east", reason="US prestige has collapsed.", rule="4.6")
            )

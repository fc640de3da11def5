"""A movement phase: urgent errands, then attacks, then other errands, then everyone else."""

from collections.abc import Sequence

from fulda.engine.core.board import Hex
from fulda.engine.core.title import Advice
from fulda.engine.staff.plans import best_first
from fulda.engine.staff.wording import clause, names, sentence, spot

from .doctrine import Doctrine
from .errands import Errands
from .isolation import isolate
from .massing import Massed, Massing
from .posting import Posting
from .situation import Situation
from .squads import Squad, Squads

_TRIES = 6


class Manoeuvre:
    """Makes its moves in the game as it plans, so that each allows for those before it."""

    def __init__(self, doctrine: Doctrine, objective: Sequence[Hex]) -> None:
        self.game = doctrine.game
        self.squads = Squads(self.game, doctrine.side)
        self._pin(doctrine.temper.pins)
        # Done before anything is valued, since a ring that closes changes what is urgent.
        ringed = doctrine.temper.encircle
        pocket = doctrine.must_isolate() or ([ringed] if ringed else [])
        self.isolated = pocket[:1] if pocket and isolate(self.squads, pocket) else ()
        self.situation = Situation(doctrine, objective, self.squads.reachers)
        self.posting = Posting(self.situation, self.squads)
        self.errands = Errands(self.posting)

    def _pin(self, pins: Sequence[tuple[str, Hex]]) -> None:
        game = self.game
        for handle, at in pins:
            self.squads.send([handle], [at], f"stand {spot(game, at)}")

    def prospects(self) -> list[Massed]:
        """The attacks that would follow the urgent errands. It makes the moves."""
        self.errands.run(self.situation.temper.urgent)
        return Massing(self.posting).run()

    def could_beat(self, value: float) -> bool:
        """Whether the attacks that moving could set up are worth more. No unit is moved."""
        massing, total = Massing(self.posting), 0.0
        plans: dict[Hex, Massed | None] = {}
        for at in massing.targets():
            plans[at] = plan = massing.plan(at)
            if plan and plan.value > value:
                return True
        for plan in best_first(
            list(plans), lambda at: plans.pop(at) if at in plans else massing.plan(at)
        ):
            self.squads.assign(plan.stands)
            if (total := total + plan.value) > value:
                return True
        return False

    def plan(self) -> Advice:
        game, errands, massing = self.game, self.errands, Massing(self.posting)
        attacks = [] if game.state.fight_first else massing.blow()
        errands.run(self.situation.temper.urgent)
        attacks += [] if game.state.fight_first else massing.run()
        self.situation.retrace_supply()
        errands.run(self.situation.temper.main_effort)
        self.situation.retrace_supply()
        ends = self._deploy()
        clauses = [
            clause(game, "cut off the enemy around", self.isolated),
            clause(game, "mass to attack around", [attack.target for attack in attacks]),
            clause(game, "take", errands.taken),
            clause(game, "guard", errands.guarded),
            self._aim(ends),
        ]
        return Advice(sentence(clauses, "stay where you are"), self.squads.lines)

    def _aim(self, ends: list[Hex]) -> str:
        if self.situation.objective:
            return clause(self.game, "make for", self.situation.objective[:1])
        if not (posts := sorted(at for at in self.squads.settled if at in self.posting.posts)):
            return clause(self.game, "push on toward", [self._heading(at) for at in ends[:3]])
        board = self.game.board
        first = max(posts, key=lambda at: board.distance(at, posts[0]))
        last = max(posts, key=lambda at: board.distance(at, first))
        return f"hold a line by {' and '.join(names(self.game, [first, last]))}"

    def _heading(self, at: Hex) -> Hex:
        distance = self.game.board.distance
        return min(self.posting.goal, key=lambda goal: (distance(at, goal), goal), default=at)

    def _deploy(self) -> list[Hex]:
        """Those nearest the goal choose first. A line is manned singly; an advance is by stacks."""
        progress, ends = self.posting.progress, []
        for squad in sorted(self.squads.free, key=lambda squad: -progress[squad.origin]):
            party = squad.units[:1] if self.situation.doctrine.dispersed else list(squad.units)
            if not self.posting.posts and (end := self._post(squad, party)):
                ends.append(end)
            for handle in list(squad.units):
                self._post(squad, [handle])
        return ends

    def _post(self, squad: Squad, units: list[str]) -> Hex | None:
        game, posting, costs = self.game, self.posting, squad.marches
        for _ in range(_TRIES):
            if not (ranked := posting.ranked(units, costs.items())):
                break
            at = ranked[0]
            if at in posting.posts:
                why = f"hold the line {spot(game, at)}"
            elif posting.posts:
                why = f"stand by {spot(game, at)}"
            else:
                why = f"toward {names(game, [self._heading(at)])[0]}"
            if posting.send(units, [at], why):
                return at
            # Stacks have filled the way since the search, so look no further than this.
            blocked = costs[at]
            costs = {other: cost for other, cost in costs.items() if cost < blocked}
        return None

"""`take`: moves that bring up the least force for an attack, which is made when movement ends."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Generic, NamedTuple, TypeVar

from ...core.board import Hex
from ...core.errors import Illegal
from ...core.orders import Order, Phrase, Sequel, Verb, parse_line
from ...core.sides import Side
from ...core.text import fold, listed, words_of
from ..position import Position
from . import force, wanted
from .force import Recruit

G = TypeVar("G", bound=Position)

_FURTHEST, _MOST = 24, 36
"""Only so many of the nearest units are looked at, from no more hexes away than this."""
_MOVING = 100
"""A unit that must move costs so many times its strength: those already in place go first."""
_TRIES = 4


class Tactics(ABC, Generic[G]):
    """A system's own part: one attack as it was typed, with its units left open."""

    side: Side
    target: Hex
    kept: Collection[str]
    """Units that its other clauses name, so must be in it."""
    goal: int | None
    """The odds asked for, as a level. Only `odds` may leave them open."""

    @abstractmethod
    def prepare(self, game: G) -> None:
        """Make a sandbox the side's to move in. Refuse if nobody at all could attack the hex."""

    def rough(self, game: G) -> G:
        """A copy as the battle would find it, on which to rate forces."""
        return game.scrap(self.side)

    def brace(self, game: G) -> bool:
        """Add to a sandbox what the defender could still put in the way. False if nothing."""
        return False

    @abstractmethod
    def top(self, game: G) -> int:
        """The level past which more force changes nothing."""

    @abstractmethod
    def label(self, level: int) -> str: ...

    @abstractmethod
    def strength(self, game: G, handle: str) -> float | None:
        """What the unit would add from where it stands. None if it cannot attack from there."""

    @abstractmethod
    def printed(self, game: G, handle: str) -> int: ...

    @abstractmethod
    def room(self, game: G, handles: Sequence[str], at: Hex) -> bool:
        """Whether these may all end their moves in the hex, and attack from it."""

    @abstractmethod
    def level(self, game: G, units: list[str]) -> int | None:
        """A `force.Rating`."""

    @abstractmethod
    def line(self, units: list[str], floor: int) -> str:
        """The attack by these units, to be made at those odds or better."""


class Plan(NamedTuple):
    game: Any
    """A sandbox, in which the moves have been made."""
    moves: list[Order]
    units: list[str]
    level: int
    movers: list[str]


class _Muster(Generic[G]):
    """Who could join an attack, and from where."""

    def __init__(
        self, game: G, tactics: Tactics[G], pool: Sequence[str], restless: bool, wary: bool
    ) -> None:
        """Unless `restless`, a unit that can attack from where it stands stays there.

        If `wary`, odds must hold whether or not the defender braces himself.
        """
        self.game, self.rough, self.tactics = game, tactics.rough(game), tactics
        braced = tactics.rough(game)
        self.cases = [self.rough, *([braced] if wary and tactics.brace(braced) else [])]
        self.stands = {handle: self._stands(handle, restless) for handle in pool}

    def _stands(self, handle: str, restless: bool) -> dict[Hex, float]:
        """With its strength from each, the best first."""
        game, tactics, ground = self.game, self.tactics, self.game.title.ground
        costs = {game.at(handle): -1}
        if (restless or tactics.strength(game, handle) is None) and ground.can_move(game, handle):
            reach = ground.reach(game, [handle])
            ring = [at for at in game.board.neighbours[tactics.target] if at in reach]
            costs |= {at: reach[at].cost for at in ring if reach[at].sure} | costs
        found = {}
        for at in costs:
            with self.rough.standing({handle: at}, anew=False):
                if (strength := tactics.strength(self.rough, handle)) is not None:
                    found[at] = strength
        supplied = ground.supplied_area(game, handle) if len(found) > 1 else ()
        order = sorted(found, key=lambda at: (-found[at], at not in supplied, costs[at], at))
        return {at: found[at] for at in order}

    def recruits(self) -> list[Recruit]:
        game, found = self.game, []
        for handle, stands in self.stands.items():
            if best := next(iter(stands), None):
                cost = self.tactics.printed(game, handle) or 1
                moves = best != game.at(handle)
                found.append(Recruit(handle, stands[best], cost * (_MOVING if moves else 1)))
        return found

    def placed(self, units: Sequence[str]) -> dict[str, Hex] | None:
        """Those with the fewest hexes to choose from choose first."""
        game, taken = self.game, dict[Hex, list[str]]()

        def urgency(handle: str) -> tuple[bool, int, float]:
            stands = self.stands[handle]
            return next(iter(stands)) != game.at(handle), len(stands), -max(stands.values())

        for handle in sorted(units, key=urgency):
            for at in self.stands[handle]:
                group = [*taken.get(at, ()), handle]
                if at == game.at(handle) or self.tactics.room(game, group, at):
                    taken[at] = group
                    break
            else:
                return None
        return {handle: at for at, group in taken.items() for handle in group}

    def rate(self, units: list[str]) -> int | None:
        if not (stands := self.placed(units)):
            return None
        levels = []
        for case in self.cases:
            with case.standing(stands, anew=False):
                if (level := self.tactics.level(case, units)) is None:
                    return None
            levels.append(level)
        return min(levels)

    def plan(self, goal: int) -> Plan | None:
        """The moves are tried, since one may fill a hex that the next must pass through."""
        plans = []
        for _ in range(_TRIES):
            chosen = force.least(self.game, self.recruits(), self.rate, goal, self.tactics.kept)
            if not chosen:
                break
            if plan := self._tried(chosen):
                plans.append(plan)
                if plan.level >= min(goal, chosen.level) or not plan.movers:
                    break
                del self.stands[plan.movers[-1]][plan.game.at(plan.movers[-1])]
        return max(plans, key=lambda plan: plan.level, default=None)

    def whole(self) -> Plan | None:
        units = self.game.in_order(each.handle for each in self.recruits())
        level = self.rate(units)
        return None if level is None else self._tried(force.Force(units, level))

    def _tried(self, chosen: force.Force) -> Plan | None:
        """If a unit cannot make its move, that stand is struck out."""
        side, stands = self.tactics.side, self.placed(chosen.units) or {}
        game, marches = self.game.sandbox(side), dict[tuple[Hex, Hex], list[str]]()
        for handle, at in stands.items():
            if at != game.at(handle):
                marches.setdefault((game.at(handle), at), []).append(handle)
        moves: list[Order] = []
        queue = [(stack, to) for (_, to), stack in marches.items()]
        for stack, to in queue:
            if (way := game.title.ground.reach(game, stack).get(to)) and way.sure:
                moves.append(parse_line(game, side, f"move {' '.join(stack)} to {to}"))
                moves[-1].apply(game)
            elif len(stack) > 1:
                queue += [([handle], to) for handle in stack]
            else:
                del self.stands[stack[0]][to]
                return None
        level = self.tactics.level(self.tactics.rough(game), chosen.units)
        movers = [handle for stack in marches.values() for handle in stack]
        return None if level is None else Plan(game, moves, chosen.units, level, movers)


def plan(
    game: G,
    tactics: Tactics[G],
    pool: Sequence[str] = (),
    spare: Collection[str] = (),
    everyone: bool = False,
) -> Plan:
    """It may fall short of the goal. With no `pool`, any of the player's units may be used.

    With `everyone`, all that can get there take part, or else those with the best odds.
    """
    side, target = tactics.side, tactics.target
    game = game.sandbox(side)
    tactics.prepare(game)
    own = pool or [handle for handle in game.troops(side) if game.commands(handle)]
    free = game.alive(h for h in own if h not in spare)
    away = {handle: game.board.distance(game.at(handle), target) for handle in free}
    near = sorted((h for h in free if away[h] <= _FURTHEST), key=away.__getitem__)[:_MOST]
    near = list(dict.fromkeys([*near, *game.alive(tactics.kept)]))
    goal = tactics.top(game) if tactics.goal is None or everyone else tactics.goal
    wary = tactics.goal is not None and not everyone
    muster = _Muster(game, tactics, near, restless=False, wary=wary)
    if everyone and (whole := muster.whole()):
        return whole
    found = muster.plan(goal)
    if found and found.level < goal:
        again = _Muster(game, tactics, near, restless=True, wary=False)
        differs = len(muster.cases) > 1 or again.recruits() != muster.recruits()
        better = again.plan(goal) if differs else None
        found = better if better and better.level > found.level else found
    if not found:
        who = f"{listed(list(pool), 'or', 4)} cannot" if pool else "No free unit of yours can"
        raise Illegal(f"{who} be sure to get next to {game.board.describe(target)} and attack it")
    return found


@dataclass
class Take(Order[G]):
    kind = "move"
    fights = True
    tactics: Tactics[G]
    pool: list[str]
    spoken_for: set[str] = field(default_factory=set)

    def heed(self, game: G, later: Iterable[Sequence[str]]) -> None:
        """A unit that a later line names by its handle is left for that line."""
        words = {fold(word) for line in later for word in line}
        named = {handle for handle in game.troops(self.tactics.side) if fold(handle) in words}
        self.spoken_for = set() if named.issuperset(self.pool or [""]) else named

    def expand(self, game: G) -> Sequence[Order]:
        tactics = self.tactics
        found = plan(game, tactics, self.pool, {*game.pledged, *self.spoken_for})
        assert tactics.goal is not None
        if found.level < tactics.goal:
            raise force.too_few(tactics.label(found.level), tactics.label(tactics.goal))
        self.sequel = Sequel(tactics.line(found.units, tactics.goal), found.units)
        return found.moves


def read_pool(phrase: Phrase[Any], others: Collection[str]) -> list[str]:
    """Take out the `with` clause, which ends at any of the attack's `others`."""
    keys = [fold(word) for word in phrase.words]
    start = next((i for i, key in enumerate(keys) if key in ("with", "using", "from")), None)
    if start is None:
        return []
    in_name = phrase.game.scenario.names.inside_name
    own = keys[start + 1 :]
    ends = (i for i, key in enumerate(own) if key in others and not in_name(own, i))
    end = start + 1 + next(ends, len(own))
    clause = replace(phrase, words=phrase.words[start + 1 : end])
    del phrase.words[start:end]
    if clause.flag("everything", "all") and not clause.words:
        return []
    return clause.units(lambda handle: bool(phrase.game.units[handle].hex))


def verb(
    parse: Callable[[Phrase[G]], Order[G]], usual: str = "3:1", odds: str = "those odds"
) -> Verb[G]:
    """The `usual` odds serve an order that states none, so that it makes no forlorn attack."""

    def read(phrase: Phrase[G]) -> Order[G]:
        stated = wanted.stated(phrase.words)
        return parse(
            phrase if stated else replace(phrase, words=[*phrase.words, "at", *words_of(usual)])
        )

    meaning = (
        f"Move up the least force that gives {odds}, and attack when the sheet's moves are over. "
        f"Only the place is needed: the odds are then {usual}. The clauses of `attack` may follow"
    )
    return Verb(("take", "capture"), "take PLACE at 4:1 with UNITS", meaning, read, "with")

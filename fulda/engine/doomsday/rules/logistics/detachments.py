"""14.1, 14.3 and 16.1.2: small units that are detached, infiltrated or flown in."""

from collections.abc import Sequence
from dataclasses import dataclass

from fulda.engine.core.board import Hex
from fulda.engine.core.errors import Illegal, refuse
from fulda.engine.core.sides import Side
from fulda.engine.core.steps import Offers, Prompt
from fulda.engine.core.text import listed
from fulda.engine.core.view import Mark
from fulda.engine.wargame.questions.base import where
from fulda.engine.wargame.questions.orders import first_open, one_unit

from ...game import Game, Order, Phrase, Question, Step, Verb
from ..casualties import lose_size, spare_steps
from ..movement import legs, zones
from ..movement.entering import affront, enter
from . import assets

DIVISION_SIZE = 6
_PARENTS = ("US", "WG", "UK", "FR")


def _spare(game: Game, nation: str) -> str:
    pool = (h for h, unit in game.units.items() if unit.box == "pool" and game.has(h, "detachment"))
    return next((handle for handle in pool if game.nation(handle) == nation), "")


def cannot_detach(game: Game, handle: str) -> Illegal | None:
    counter = game.counters[handle]
    division = counter.nation == "SU" and counter.size_points == DIVISION_SIZE
    if not division and not (counter.kind == "cadre" and counter.nation in _PARENTS):
        return Illegal(
            "Only Soviet divisions and US, German, British or French Cadres detach", "14.1"
        )
    if not spare_steps(game, handle):
        return Illegal(f"{handle} has no size to spare", "14.1")
    if not _spare(game, counter.nation):
        return Illegal("Its nation has no detachment left", "14.1")
    return legs.halted(game, handle)


@dataclass
class Detach(Order):
    kind = "detach"
    unit: str

    def __str__(self) -> str:
        return f"detach {self.unit}"

    def apply(self, game: Game) -> None:
        refuse(cannot_detach(game, self.unit))
        new, at = _spare(game, game.nation(self.unit)), game.at(self.unit)
        legs.begin_move(game.state.legs[-1], self.unit)
        game.put(new, at)
        game.change(new, spent=True)
        game.report("detachment", "14.1", game.side_of(new), units=[self.unit, new], at=at)
        lose_size(game, self.unit)


def waiting(game: Game, side: Side, entry: str) -> list[str]:
    """The side's `airmobile` or `spetsnaz` units that have yet to be placed."""
    return [
        handle
        for handle, counter in game.counters.items()
        if (counter.side, counter.entry) == (side, entry)
        and game.units[handle].box in ("airfield", "due")
        and not game.frozen(handle)
    ]


def depth(game: Game, side: Side, at: Hex) -> int:
    """16.1.2: columns beyond the nearest friendly unit."""
    berlin = game.board.with_feature("berlin") if side == "west" else frozenset()
    friends = set(game.stacks[side]) - berlin or set(game.stacks[side])
    nearest = min(friends, key=lambda other: (game.board.distance(at, other), other), default=at)
    columns = game.scenario.column(at) - game.scenario.column(nearest)
    return max(0, columns if side == "west" else -columns)


def infiltration(game: Game, at: Hex) -> int:
    """14.3: the most that the die may show."""
    if "airfield" in game.board.cells[at].features:
        return 1
    return 2 if at in game.apart["west"] else 3 if zones.felt(game, "east", at) else 4


def _no_landing(game: Game, side: Side, at: Hex, rule: str) -> Illegal | None:
    if at not in game.scenario.land or at in game.enemy_hexes(side) or at in game.state.fallout:
        return Illegal(f"No unit can land in {game.board.describe(at)}", rule)
    return None


@dataclass
class Land(Order):
    kind = "land"
    unit: str
    goal: tuple[Hex, ...]

    @property
    def at(self) -> Hex:
        return self.goal[0]

    def __str__(self) -> str:
        return f"land {self.unit} at {self.at}"

    def apply(self, game: Game) -> None:
        handle, side = self.unit, game.side_of(self.unit)
        raiding, nation = not game.state.turn, game.nation(handle)
        rule = "14.3" if raiding else "16.1.2"
        if handle not in waiting(game, side, "spetsnaz" if raiding else "airmobile"):
            raise Illegal(
                f"{handle} is not waiting to be {'placed' if raiding else 'flown in'}", rule
            )
        at = first_open(self.goal, lambda at: _no_landing(game, side, at, rule))
        self.goal = (at,)
        if raiding:
            die, needed = game.roll(), infiltration(game, at)
            game.report("raid", rule, side, units=[handle], at=at, die=die, needed=needed)
            if die > needed:
                game.eliminate(handle, rule)
                return
        elif not assets.value(game, nation, "transport"):
            raise Illegal("Its nation has no transport left", "16.0")
        elif not assets.attempt(
            game, nation, "transport", rule, "lift", handle, depth(game, side, at)
        ):
            return
        game.change(handle, spent=raiding)
        mark = Mark(kind="drop", side=side, path=[at])
        game.report("drop", rule, side, units=[handle], mark=mark)
        enter(game, handle, at)


class Infiltration(Question):
    name = "doomsday-spetsnaz"
    takes = frozenset({"land"})
    cites = "14.3"

    def forced(self, game: Game) -> list[str] | None:
        return None if waiting(game, "east", "spetsnaz") else []

    def targets(self, game: Game) -> list[Hex]:
        """Objectives, then HQs, then airfields, those with the best chance first."""
        hexes = [
            *game.state.objectives,
            *sorted(game.apart["west"]),
            *sorted(game.board.with_feature("airfield")),
        ]
        empty = [
            at for at in dict.fromkeys(hexes) if not any(at in game.stacks[s] for s in game.stacks)
        ]
        quiet = [  # 19.1: to bring France into the war is for the player to choose.
            at
            for at in empty
            if not affront(game, "east", at)
            and not any(map(game.frozen, game.apart["west"].get(at, ())))
        ]
        return sorted(quiet, key=lambda at: (-infiltration(game, at), -game.gap("west", at)))

    def placings(self, game: Game) -> list["Land"]:
        pairs = zip(waiting(game, "east", "spetsnaz"), self.targets(game), strict=False)
        return [Land(handle, (at,)) for handle, at in pairs]

    def left_open(self, game: Game) -> str:
        return "your Spetsnaz will try the easiest objectives, HQs and airfields"

    def prompt(self, game: Game) -> Prompt:
        text = (
            f"Place {listed(waiting(game, 'east', 'spetsnaz'))}. Each survives on a D6 of 1 at an "
            "airfield, up to 2 on an HQ, 3 in a zone of control and 4 elsewhere."
        )
        return Prompt(
            text, str(next(iter(self.placings(game)), "done")), next(iter(self.targets(game)), None)
        )

    def offers(self, game: Game, picks: Sequence[str]) -> Offers:
        handle, hexes = waiting(game, "east", "spetsnaz")[0], self.targets(game)
        labels = {
            at: f"{game.board.locate(at)}, on {infiltration(game, at)} or less" for at in hexes
        }
        return where(f"Where does {handle} go?", f"land {handle} at", labels)

    def run(self, game: Game) -> None:
        game.push(_Infiltrate())


class _Infiltrate(Step):
    """The rest go one at a time, since each may displace an HQ. Any with no target stays home."""

    name = "doomsday-infiltrate"

    def run(self, game: Game) -> None:
        if placings := Infiltration(side="east").placings(game):
            game.push(_Infiltrate())
            placings[0].apply(game)


def _land(phrase: Phrase) -> Order:
    game, where = phrase.game, phrase.clause("at", "in", "on", "to")
    units, hexes = phrase.units_and_spot(lambda handle: not game.units[handle].hex, where)
    if len(units) > 1:
        raise phrase.malformed("Name one unit on each line")
    return Land(units[0], hexes)


LAND = Verb(("land",), "land UNIT at PLACE", "Place a Spetsnaz, or fly in an airmobile unit", _land)
DETACH = Verb(
    ("detach",),
    "detach UNIT",
    "An active division or Cadre gives a size to form a small unit",
    lambda phrase: Detach(one_unit(phrase)),
)

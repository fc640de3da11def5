"""16.2 and 18.1: surface-to-surface missiles, and the chemicals that they carry."""

from collections.abc import Sequence
from dataclasses import dataclass

from fulda.engine.core.errors import Illegal
from fulda.engine.core.sides import Side, enemy_of
from fulda.engine.core.text import fold, listed
from fulda.engine.core.view import Mark
from fulda.engine.wargame.questions.orders import one_unit

from ...game import Game, Order, Phrase, Step, Verb
from ...state import Chemical
from .. import topics, victory_points
from ..casualties import lose_size
from ..filing import Fileable, Spending, Unseal
from ..logistics import assets
from . import nuclear
from .allocation import open_to_attack, read_box
from .nuclear import INFRASTRUCTURE
from .strikes import crater

_HITS_ON = {"unit": 3, "airfield": 4, "hq": 1, INFRASTRUCTURE: 3}


def launchers(game: Game, side: Side) -> dict[str, int]:
    """The side's nations that have missiles, best first."""
    values = {nation: assets.value(game, nation, "missiles") for nation in nuclear.POWERS[side]}
    return {n: values[n] for n in sorted(values, key=lambda n: -values[n]) if values[n]}


@dataclass
class Missile(Fileable):
    kind = "missile"
    side: Side
    target: str
    """A piece, `infrastructure`, `airfields` and a box, or for a nuclear weapon a hex."""
    warhead: str = ""
    nation: str = ""
    above: int | None = None
    """Launch again after a failure, while the value is over this."""

    def __str__(self) -> str:
        above = "" if self.above is None else f"above {self.above}"
        return " ".join(
            filter(
                None,
                ["missile", self.target, self.warhead, self.nation and f"by {self.nation}", above],
            )
        )

    @property
    def _box(self) -> str:
        return (
            self.target.removeprefix("airfields ") if self.target.startswith("airfields ") else ""
        )

    def _launcher(self, game: Game) -> str:
        able = [
            n
            for n, v in launchers(game, self.side).items()
            if self.nation in ("", n) and v > (self.above or 0)
        ]
        armed = [
            n
            for n in able
            if self.warhead != "nuclear" or not nuclear.unreleased(game, n, "missile")
        ]
        return next(iter(armed or able), "")

    def illegal(self, game: Game) -> Illegal | None:
        if self.warhead in ("chemical", "persistent") and self.side == "west":
            return Illegal("Only the Pact uses chemical weapons", "18.1")
        if self.warhead == "chemical" and self.target == INFRASTRUCTURE:
            return Illegal("Against Infrastructure, chemicals must be `persistent`", "18.1")
        if self.target in game.counters and (absent := game.absent(self.target)):
            return absent
        if not (nation := self._launcher(game)):
            return None if self.above is not None else Illegal("No such missiles are left", "16.2")
        most = game.state.airfields[self._box].count if self._box else 1
        if game.state.struck.count(self.target) >= most:
            return Illegal("Each target is attacked once in a phase", "16.2")
        return nuclear.unreleased(game, nation, "missile") if self.warhead == "nuclear" else None

    def carry_out(self, game: Game) -> None:
        while nation := self._launcher(game):
            if assets.attempt(game, nation, "missiles", "16.2", "launch", self.target):
                if self.warhead != "nuclear":
                    self._strike(game)
                elif not nuclear.unreleased(game, nation, "missile") and nuclear.arm(
                    game, nation, "missile"
                ):
                    game.state.struck.append(self.target)
                    nuclear.detonate(game, self.side, self.target)
                return
            if self.above is None:
                return

    def _strike(self, game: Game) -> None:
        target, gas, piece = self.target, bool(self.warhead), game.counters.get(self.target)
        kind = "airfield" if self._box else target if not piece else "hq" if piece.is_hq else "unit"
        game.state.struck.append(target)
        die, at = game.roll(), game.at(target) if piece else None
        hit = (die - 1 if gas else die) <= _HITS_ON[kind]
        if gas:
            victory_points.gain(game, "west", 2 if hit and self.warhead == "persistent" else 1)
        effect: dict[str, int] = {}
        if self._box:
            effect = crater(game, self._box, 1 if hit else 0)
        elif hit and kind == INFRASTRUCTURE:
            effect = {"infrastructure": nuclear.wreck(game, enemy_of(self.side), 2 if gas else 1)}
        game.report(
            "missile",
            "18.1" if gas else "16.2",
            self.side,
            units=[target] if piece else [],
            at=at,
            mark=Mark(kind="strike", side=self.side, path=[at]) if at and hit else None,
            target=target,
            box=self._box,
            warhead=self.warhead,
            die=die,
            hit=hit,
            effect=effect,
        )
        if hit and gas:
            marker: Chemical = "persistent" if self.warhead == "persistent" else "chemical"
            if at and game.state.chemicals.get(at) != "persistent":
                game.state.chemicals[at] = marker
            elif self._box and game.state.airfields[self._box].chemical != "persistent":
                game.state.airfields[self._box].chemical = marker
            victory_points.make_refugees(game)
        if hit and kind == "unit":
            lose_size(game, target)
        elif hit and kind == "hq":
            game.change(target, spent=True)


def soft_targets(game: Game, side: Side) -> list[str]:
    """Infrastructure, then each enemy airfield, leaving a neutral France alone."""
    targets = (
        [INFRASTRUCTURE]
        if game.stores[enemy_of(side)].infrastructure > nuclear.LEAST_INFRASTRUCTURE
        else []
    )
    for box in open_to_attack(game, side):
        fields = game.state.airfields[box]
        targets += [f"airfields {box}"] * (fields.count - fields.damaged)
    for done in game.state.struck:
        if done in targets:
            targets.remove(done)
    return targets


def choices(game: Game, side: Side) -> list[Missile]:
    enemy = enemy_of(side)
    pieces = sorted(game.forces(enemy), key=lambda h: (game.gap(enemy, game.at(h)), -game.size(h)))
    orders = (
        Missile(side, target) for target in dict.fromkeys([*soft_targets(game, side), *pieces])
    )
    return [order for order in orders if not order.illegal(game)] if launchers(game, side) else []


class Salvo(Spending):
    name = "doomsday-missiles"
    takes = frozenset({"missile"})
    topic = topics.MISSILES
    cites = "16.2"

    def asks(self, game: Game) -> str:
        values = listed(
            [f"{nation} {value}" for nation, value in launchers(game, self.side).items()]
        )
        return (
            f"Fire missiles ({values or 'none left'}), or say `done`. Each failed launch costs 1."
        )

    def forced(self, game: Game) -> list[str] | None:
        return None if self.begun or launchers(game, self.side) else []

    def orders(self, game: Game) -> Sequence[Fileable]:
        return choices(game, self.side)

    def by_standing_order(self, game: Game) -> Sequence[Fileable]:
        floors = [int(floor) for floor in self.policy(game).arguments]
        return [
            Missile(self.side, t, above=floor)
            for floor in floors
            for t in soft_targets(game, self.side)
        ]


class MissilePhase(Step):
    name = "doomsday-missile-phase"

    def run(self, game: Game) -> None:
        state = game.state
        state.chemicals = {
            at: kind for at, kind in state.chemicals.items() if _lingers(game, at, kind)
        }
        for box, fields in state.airfields.items():
            fields.chemical = fields.chemical if _lingers(game, box, fields.chemical) else ""
        for side in ("west", "east"):
            game.push(Unseal(side=side, verb="missile"), Salvo(side=side), _CeaseFire())


class _CeaseFire(Step):
    name = "doomsday-cease-fire"

    def run(self, game: Game) -> None:
        game.state.struck = []


def _lingers(game: Game, where: str, kind: Chemical) -> bool:
    if kind != "persistent":
        return False
    die = game.roll()
    game.report("check.chemicals", "18.1", None, where=where, die=die, lingers=die > 3)
    return die > 3


def _missile(phrase: Phrase) -> Order:
    game, side = phrase.game, phrase.side
    warheads = [word for word in ("persistent", "chemical", "nuclear") if phrase.flag(word)]
    if "nuclear" in warheads[1:]:
        raise phrase.malformed("A missile is nuclear or chemical, not both")
    clauses = phrase.clauses(by=("by",), above=("above", "until"))
    nation = fold("".join(clauses["by"].words)).upper() if "by" in clauses else ""
    if "by" in clauses and nation not in nuclear.POWERS[side]:
        raise phrase.malformed(f"Missiles are fired by {listed(list(nuclear.POWERS[side]), 'or')}")
    above = clauses["above"].number() if "above" in clauses else None
    if "above" in clauses and above is None:
        raise phrase.malformed("`above` needs a number")
    phrase.flag("at")
    if phrase.flag(INFRASTRUCTURE):
        phrase.nothing_more()
        target = INFRASTRUCTURE
    elif phrase.flag("airfields", "airfield"):
        target = f"airfields {read_box(game, phrase)}"
    elif "nuclear" in warheads:
        target = phrase.spot()[0]
    else:
        target = one_unit(
            Phrase(game, enemy_of(side), phrase.words, phrase.usage),
            lambda h: bool(game.units[h].hex),
        )
    return Missile(side, target, next(iter(warheads), ""), nation, above)


MISSILE = Verb(
    ("missile", "ssm"),
    "missile UNIT",
    "File a missile at an enemy unit, HQ, `infrastructure` or `airfields BOX`. Add `chemical`, "
    "`persistent` or `nuclear`, and `above 3` to launch again while the value is over 3",
    _missile,
)

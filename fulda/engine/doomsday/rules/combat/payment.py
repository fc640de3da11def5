"""7.7.10: the ways to pay a spread, what is legal, and a payment by priorities."""

from collections import Counter
from collections.abc import Sequence

from pydantic import Field

from fulda.engine.core.board import Hex
from fulda.engine.core.errors import Illegal
from fulda.engine.core.sides import Side
from fulda.engine.core.text import those

from ...game import Game
from ...setup.charts import SET_PIECES
from ...state import Strict
from .. import topics
from ..casualties import spare_steps
from ..command import lines
from ..politics import commanders
from . import modifiers, retreat

WORKS = {"dug-in": 2, "entrenched": 3}
_ORDERS = {
    "hold": ("works", "replacements", "size", "vp", "retreat"),
    "yield": ("hex", "works", "retreat", "replacements", "size", "vp"),
    "novp": topics.WAYS[:-1],
}


class Payment(Strict):
    works: bool = False
    replacements: int = 0
    cadres: list[str] = Field(default_factory=list)
    vp: int = 0
    size: list[str] = Field(default_factory=list)
    """A unit once for each step, here and in `cadres`."""
    retreats: dict[str, list[Hex]] = Field(default_factory=dict)
    everything: bool = False

    def __str__(self) -> str:
        clauses = {
            "all": self.everything,
            "works": self.works,
            f"replacements {self.replacements}": self.replacements,
            f"vp {self.vp}": self.vp,
            f"cadre {' '.join(self.cadres)}": self.cadres,
            f"size {' '.join(self.size)}": self.size,
            "retreat": self.retreats,
        }
        paths = (word for handle, path in self.retreats.items() for word in (handle, *path))
        return " ".join(["lose", *those(clauses), *paths])


class Debt:
    """What the loser owes, and may pay it with."""

    def __init__(self, game: Game, side: Side) -> None:
        self.game, self.side, self.fight = game, side, game.fight
        fight, target = game.fight, game.fight.attack.target
        self.units, defending = game.alive(fight.forces[side].units), side != fight.attacker
        self.barrage = modifiers.barrage(fight) if defending else ""
        self.free = not fight.overrun and self.barrage != "D"
        """Whether it may pay with more than size and ground."""
        self.posture = commanders.posture(game, side, target)
        self.works = self.vp = self.cap = 0
        if self.free:
            self.works = WORKS.get(game.state.works.get(target, ""), 0) if defending else 0
            self.vp = {"aggressive": 0, "defensive": 2}.get(self.posture or "", 1)
            if fight.replacements != "barred" and any(map(game.size, self.units)):
                self.cap = 2 if fight.attack.kind in SET_PIECES else 1
        self._foremost = [h for h in self.units if not defending or game.at(h) == target]
        """All the attackers, or the defenders in the Combat Hex."""

    def replacements(self) -> int:
        linked = self.cap and any(lines.linked(self.game, handle) for handle in self._foremost)
        return min(self.cap, self.game.stores[self.side].replacements) if linked else 0

    def cadres(self) -> list[str]:
        """12.2.1: those in range of a unit of theirs in the combat, neither Out of Contact."""
        game = self.game
        able = [h for h in self._foremost if game.size(h) and not game.units[h].out_of_contact]
        pairs = [(handle, game.counters[handle].division) for handle in able]
        near = (c for h, c in pairs if c in game.counters and c != h and lines.reaches(game, h, c))
        return [cadre for cadre in dict.fromkeys(near) if not game.units[cadre].out_of_contact]

    def dead(self, payment: Payment) -> list[str]:
        steps = Counter(payment.size + payment.cadres)
        doomed = [h for h in self.units if steps[h] > spare_steps(self.game, h)]
        return self.units if payment.everything else doomed

    def _unshelled(self, payment: Payment) -> bool:
        """Whether it lacks the size that heavy artillery takes from the Combat Hex."""
        return self.barrage in ("C", "D") and not set(payment.size) & set(self._foremost)

    def _counted(self, payment: Payment) -> int:
        hexes = sum(len(path) for path in payment.retreats.values())
        return payment.replacements + len(payment.cadres) + payment.vp + len(payment.size) + hexes

    def short(self, payment: Payment) -> int:
        return self.fight.owed - self._counted(payment) - (self.works if payment.works else 0)

    def illegal(self, payment: Payment) -> Illegal | None:
        if payment.everything:
            return None
        game, owed, steps = self.game, self.fight.owed, Counter(payment.size + payment.cadres)
        dead, drawn = self.dead(payment), payment.replacements + len(payment.cadres)
        if stray := [h for h in (*payment.size, *payment.retreats) if h not in self.units]:
            return Illegal(f"{stray[0]} is not in the combat", "7.7.10")
        stores = payment.works or drawn or payment.vp
        if self.fight.overrun and (stores or payment.size):
            return Illegal("An overrun is paid for only by retreating", "7.7.4.1")
        if self._unshelled(payment):
            reason = f"After level {self.barrage} artillery the first loss is a size in the hex"
            return Illegal(reason, "7.7.4.3")
        if self.barrage == "D" and (stores or len(payment.size) > 1):
            return Illegal(
                "After level D artillery, all but one size is paid in retreat", "7.7.4.3"
            )
        if payment.works and not self.works:
            return Illegal("You hold no fieldworks in the Combat Hex", "7.7.10")
        if drawn and self.fight.replacements == "barred":
            return Illegal("Your Replacements have been interdicted", "10.4.2")
        if drawn > self.cap or payment.replacements > (self.replacements() if drawn else 0):
            return Illegal(
                f"At most {self.replacements()} can be paid in Replacements here", "7.7.10"
            )
        for cadre in payment.cadres:
            if cadre not in self.cadres() or steps[cadre] > spare_steps(game, cadre):
                return Illegal(f"{cadre} has no step that it can send to this combat", "12.2.1")
        if payment.vp > self.vp:
            return Illegal(
                f"At most {self.vp} can be paid in VPs", "14.4" if self.posture else "7.7.10"
            )
        if over := [
            h for h in dead if steps[h] > spare_steps(game, h) + 1 or h in payment.retreats
        ]:
            return Illegal(f"{over[0]} would be eliminated before it had paid that", "13.2.2")
        for handle, path in payment.retreats.items():
            if why := retreat.illegal(game, handle, path):
                return why
        if self._counted(payment) > owed or (self.short(payment) > 0 and dead != self.units):
            return Illegal(f"That pays {owed - self.short(payment)}, and you owe {owed}", "7.7.10")
        return None

    def plan(self, option: str = "balanced", arguments: Sequence[str] = ()) -> Payment:
        """By the priorities. What is left overstacks, or else kills as few as will do."""
        ways = list(arguments) if option == "order" else list(_ORDERS.get(option, topics.WAYS))
        kept = int(arguments[0]) if option == "keep" else 0
        sparing = [way for way in topics.WAYS if way not in ways and way != "vp"]
        tried = ways if option == "order" else ways + sparing
        if "hex" in tried or "retreat" in tried:
            tried.append("crowd")
        victims = sorted(
            self.units, key=lambda h: (self.game.counters[h].kind == "cadre", self.game.size(h))
        )
        for count in range(len(victims) if self.free else 1):
            payment = Payment()
            for handle in victims[:count]:
                payment.size += [handle] * (spare_steps(self.game, handle) + 1)
            if self._unshelled(payment):
                payment.size.append(max(self._foremost, key=lambda h: spare_steps(self.game, h)))
            for way in tried:
                if self.short(payment) > 0:
                    self._pay(payment, way, kept, option == "weakest")
            if not self.illegal(payment):
                return payment
        return Payment(everything=True)

    def _pay(self, payment: Payment, way: str, kept: int, weakest: bool) -> None:
        game = self.game

        def spare(handle: str) -> int:
            return spare_steps(game, handle) - (payment.size + payment.cadres).count(handle)

        if way == "works":
            payment.works = bool(self.works)
        elif way == "vp":
            payment.vp += min(self.vp - payment.vp, self.short(payment))
        elif way == "replacements" and not payment.replacements and not payment.cadres:
            stock = max(0, game.stores[self.side].replacements - kept)
            payment.replacements = min(self.replacements(), stock, self.short(payment))
            for cadre in self.cadres():
                room = self.cap - payment.replacements - len(payment.cadres)
                payment.cadres += [cadre] * min(room, spare(cadre), self.short(payment))
        elif way == "size":
            while (
                self.free
                and self.short(payment) > 0
                and (able := [h for h in self.units if spare(h) > 0])
            ):
                payment.size.append(
                    min(able, key=game.size) if weakest else max(reversed(able), key=spare)
                )
        elif way in ("hex", "retreat", "crowd"):
            self._fall_back(payment, 3 if way == "retreat" else 1, way == "crowd")

    def _fall_back(self, payment: Payment, most: int, crowding: bool) -> None:
        """Supporters go before the lead unit, and all go one hex before any goes two."""
        game, going = self.game, payment.retreats
        able = [handle for handle in reversed(self.units) if handle not in self.dead(payment)]
        for length in range(1, most + 1):
            for handle in able:
                if not 0 < length - len(going.get(handle, ())) <= self.short(payment):
                    continue
                path = retreat.best(game, handle, length, going)
                if path and (crowding or not retreat.overstacks(game, handle, path, going)):
                    going[handle] = path

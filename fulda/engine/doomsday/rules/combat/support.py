"""7.7.2, steps 3 and 6: each side declares its support, and then rolls for it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from fulda.engine.core.sides import Side, enemy_of
from fulda.engine.core.standing import Ruling
from fulda.engine.core.steps import Offer, Offers, Prompt, asked
from fulda.engine.core.text import listed

from ...game import Game, Order, Phrase, Step, Verb
from ...state import Force, Wishes
from .. import topics
from ..air import planes, tactical
from ..casualties import lose_artillery, lose_equipment, lose_size, spare_steps
from ..logistics import assets
from ..questions import Choice, Interruption
from . import eligibility, modifiers, wishes
from .mustering import CITY_ASSAULT, Muster, helicopter_penalty


def _declaration(game: Game, force: Force) -> str:
    calls = [
        game.counters[force.lead].carries(force.slot) if force.slot else "",
        force.artillery and f"{force.artillery}'s artillery",
        *force.planes,
        force.helicopters and "helicopters",
        force.engineers and "engineers",
    ]
    return f"{listed(force.units)}, with {listed([c for c in calls if c]) or 'no support'}"


class Commitment(Interruption):
    name = "doomsday-commit"
    takes = frozenset({"commit"})
    topic = topics.JOIN
    also = (topics.DEFENDER, topics.EQUIPMENT, topics.ARTILLERY, topics.SUPPORT, topics.HELICOPTERS)
    cites = "7.7.4"

    def scopes(self, game: Game) -> list[str]:
        return game.scopes(eligibility.bound(game, game.fight, self.side), game.fight.attack.target)

    def given(self, game: Game) -> Wishes:
        return game.fight.attack.wishes if self.side == game.fight.attacker else Wishes()

    def forced(self, game: Game) -> list[str] | None:
        """Against an overrun, the only choice is whether neighbours join."""
        fight, lead = game.fight, eligibility.bound(game, game.fight, self.side)[0]
        return (
            ["commit"]
            if fight.overrun and not eligibility.neighbours(game, fight, self.side, lead)
            else None
        )

    def default(self, game: Game, standing: Ruling) -> list[str]:
        return ["commit"]

    def prompt(self, game: Game) -> Prompt:
        fight, enemy = game.fight, game.fight.forces[enemy_of(self.side)]
        own = _declaration(game, Muster(game, fight, self.side, self.given(game)).force())
        how = "an overrun" if fight.overrun else f"{fight.attack.kind}; {fight.attack.chit}"
        facing = f" You face {_declaration(game, enemy)}." if enemy.units else ""
        text = f"Combat at {game.board.describe(fight.attack.target)} ({how}).{facing}"
        return Prompt(f"{text} A bare `commit` fights with {own}.", "commit", fight.attack.target)

    def offers(self, game: Game, picks: Sequence[str]) -> Offers:
        changes = (
            "alone",
            "no equipment",
            "no artillery",
            "no air",
            "no helicopters",
            "no support",
        )
        offers = [Offer(f"The same, but {each}", f"commit {each}") for each in changes]
        return Offers("Commit", [Offer("As listed", "commit"), *offers], game.fight.attack.target)


@dataclass
class Commit(Order):
    kind = "commit"
    wishes: Wishes

    def __str__(self) -> str:
        lead = ["lead", self.wishes.lead] if self.wishes.lead else []
        joining = ["with", *self.wishes.joining] if self.wishes.joining else []
        return " ".join(["commit", *lead, *joining, *wishes.spell(self.wishes)])

    def public(self) -> str:
        """Its event lists the support. Pressing and the advance come after the dice."""
        return "commit"

    def apply(self, game: Game) -> None:
        question, fight = asked(game, Commitment), game.fight
        side, said = question.side, self.wishes.model_dump(exclude_defaults=True)
        if said:
            Muster(game, fight, side, self.wishes, strict=True).force()
        merged = question.given(game).model_copy(update=said)
        fight.forces[side] = force = Muster(game, fight, side, merged).force()
        game.answered()
        if side == fight.attacker:
            fight.attack.wishes = merged
        else:
            fight.terrain = game.units[force.lead].terrain
        game.report(
            "check.commit",
            "7.7.2",
            side,
            units=force.units,
            at=fight.attack.target,
            equipment=game.counters[force.lead].carries(force.slot) if force.slot else "",
            artillery=force.artillery,
            planes=force.planes,
            helicopters=bool(force.helicopters),
            engineers=bool(force.engineers),
        )


def _commit(phrase: Phrase) -> Order:
    said = wishes.read(phrase)
    clauses = phrase.clauses(lead=("lead",), joining=("with",))
    phrase.nothing_more()
    said.lead = clauses["lead"].units()[0] if "lead" in clauses else None
    said.joining = clauses["joining"].units() if "joining" in clauses else []
    return Commit(said)


COMMIT = Verb(
    ("commit",),
    "commit lead UNIT with UNITS tank no artillery",
    "Name your units and support, when asked in a combat",
    _commit,
)


def _sides(game: Game) -> tuple[Side, Side]:
    return game.fight.attacker, enemy_of(game.fight.attacker)


def _passes(game: Game, side: Side, support: str, whose: str, needed: int, rule: str) -> bool:
    """A roll that costs nothing if it fails. NATO passes at night (7.12)."""
    die = None if game.fight.night and side == "west" else game.roll(10)
    game.report(
        "check.support",
        rule if die else "7.12",
        side,
        support=support,
        whose=whose,
        die=die,
        needed=needed,
    )
    return not die or die <= needed


class CallSupport(Step):
    name = "doomsday-call-support"

    def run(self, game: Game) -> None:
        forces = game.fight.forces
        calling = [
            s
            for s in _sides(game)
            if any((forces[s].artillery, forces[s].planes, forces[s].helicopters))
        ]
        game.push(
            *(
                tactical.Interdict(side=enemy_of(s), action="support", targets=[forces[s].lead])
                for s in calling
            ),
            _Ground(),
            *(_Sorties(side=side) for side in _sides(game)),
            _Helicopters(),
        )


class _Ground(Step):
    """Engineers, equipment and artillery, the attacker's first each time."""

    name = "doomsday-ground-support"

    def run(self, game: Game) -> None:
        fight = game.fight
        self._engineers(game)
        for side in _sides(game):
            force = fight.forces[side]
            if tactical.was_blocked(game, force.lead):
                force.interdicted, force.planes, force.helicopters = True, [], ""
            if force.slot:
                equipment = game.counters[force.lead].carries(force.slot)
                needed = modifiers.equipment_of(game, force.lead, force.slot)[1]
                if _passes(game, side, equipment, force.lead, needed, "7.7.4.2"):
                    force.passed.append("equipment")
        self._artillery(game)

    def _engineers(self, game: Game) -> None:
        fight = game.fight
        force = fight.forces[fight.attacker]
        for task, needed, rule, harder in (
            ("river", modifiers.river_penalty(game, fight), "16.4.2", 0),
            ("city", fight.terrain == "city", "16.4.3", CITY_ASSAULT),
        ):
            able = needed and force.engineers and assets.value(game, force.engineers, "engineers")
            if able and assets.attempt(game, force.engineers, "engineers", rule, task, "", harder):
                force.passed.append(task)

    def _artillery(self, game: Game) -> None:
        fight = game.fight
        defence, failed = fight.forces[enemy_of(fight.attacker)], []
        for side in _sides(game):
            force = fight.forces[side]
            if (hq := force.artillery) and not force.interdicted:
                needed = modifiers.artillery_needs(game, fight, hq)
                if _passes(game, side, "artillery", hq, needed, "7.7.4.3"):
                    force.passed.append("artillery")
                else:
                    failed.append(side)
        for side in failed:
            if "artillery" in fight.forces[enemy_of(side)].passed:  # Counter-battery fire
                lose_artillery(game, fight.forces[side].artillery)
        works = game.state.works.get(fight.attack.target)
        if (works, modifiers.barrage(fight)) in (
            ("dug-in", "C"),
            ("dug-in", "D"),
            ("entrenched", "D"),
        ):
            del game.state.works[fight.attack.target]
            game.report("check.flattened", "7.7.4.3", fight.attacker, at=fight.attack.target)
        if "artillery" in defence.passed and fight.attack.kind != "meeting":
            game.push(_Shelled(side=fight.attacker))


class _Shelled(Choice):
    name = "doomsday-shelled"
    topic = topics.LOSSES
    cites = "7.7.4.3"

    def scopes(self, game: Game) -> list[str]:
        return game.scopes(game.fight.forces[self.side].units, game.fight.attack.target)

    def asks(self, game: Game) -> str:
        return "The defender's artillery takes a size from one of your units. Which?"

    def options(self, game: Game) -> Mapping[str, str]:
        return {h: f"{h}, size {game.steps_left(h)}" for h in game.fight.forces[self.side].units}

    def pick(self, game: Game, options: Sequence[str]) -> str:
        return max(reversed(options), key=lambda handle: spare_steps(game, handle))

    def take(self, game: Game, answer: str) -> None:
        game.fight.shelled = answer
        lose_size(game, answer, quietly=True)


class _Sorties(Step):
    """7.7.4.4: the roll, then the enemy's fighters, then the SAMs."""

    name = "doomsday-air-support"
    side: Side
    bounced: bool = False

    def run(self, game: Game) -> None:
        force = game.fight.forces[self.side]
        if self.bounced:
            for plane in force.planes:
                flying = game.state.aircraft[plane].box == "support"
                if flying and planes.survives_sams(game, plane, "support"):
                    force.air += max(0, planes.rating(game, plane, "tactical"))
                    planes.send(game, plane)
        elif force.planes:
            nation = game.charts.aircraft[force.planes[0]].nation
            needed = game.state.support[nation]["air"]
            if _passes(game, self.side, "air", nation, needed, "7.7.4.4"):
                bounce = tactical.Bounce(
                    side=enemy_of(self.side), targets=force.planes, mission="support"
                )
                game.push(bounce, _Sorties(side=self.side, bounced=True))


class _Helicopters(Step):
    name = "doomsday-helicopters"

    def run(self, game: Game) -> None:
        fight = game.fight
        for side in _sides(game):
            nation, enemy = fight.forces[side].helicopters, fight.forces[enemy_of(side)]
            if not nation:
                continue
            harder = helicopter_penalty(game, side)
            sure = fight.night and side == "west"
            passed = sure or assets.attempt(
                game, nation, "helicopters", "7.7.4.5", "hunt", enemy.lead, harder
            )
            if passed and enemy.slot:
                lose_equipment(game, enemy.lead, enemy.slot, 1, "7.7.4.5")

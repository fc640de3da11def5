"""9.7 and 9.8: air combat and air defence fire, for the mission that is being flown."""

from dataclasses import dataclass

from fulda.engine.core.errors import Illegal
from fulda.engine.core.sides import SIDES, Side, enemy_of
from fulda.engine.core.standing import Option, Ruling, Topic
from fulda.engine.core.steps import Offer, Prompt, asked
from fulda.engine.core.text import listed

from ...game import Game, Order, Phrase, Step, Verb
from ...state import DEEP_STRIKES, TRANSPORTS, Mission
from .. import advantage
from ..questions import Interruption
from . import duties

TARGET = Topic(
    "target",
    "Which of two enemy units your fighters fire at",
    {
        "highest": Option("the higher rating, or the largest unit being carried"),
        "lowest": Option("the lower rating, or the smallest unit being carried"),
    },
)
DETECTED_FROM = 4


def steps() -> list[Step]:
    return [FirstRound(), *(SecondRound(side=side) for side in SIDES), AirDefence()]


def gets_through(mission: Mission, handle: str) -> bool:
    return not mission.suffered(handle, "A", "SX")


def _still_fighting(mission: Mission, side: Side) -> list[str]:
    return [h for h in mission.fighters.get(side, ()) if not mission.suffered(h, "A", "SH", "SX")]


def _fire_power(game: Game, mission: Mission, handle: str) -> int:
    return duties.rating(
        game, handle, "superiority", mission.theatre, mission.suffered(handle, "H", "SH")
    )


def _unseen(game: Game, target: str) -> bool:
    """9.12.1: a die before every shot at a stealth unit."""
    if target not in game.aircraft or "stealth" not in game.aircraft[target].traits:
        return False
    die = advantage.die(game, "stealth")
    game.report(
        "stealth",
        "9.12.1",
        game.side_of(target),
        units=[target],
        die=die,
        detected=die >= DETECTED_FROM,
    )
    return die < DETECTED_FROM


def _hit(mission: Mission, target: str, result: str) -> None:
    if result != "-":
        mission.hits.setdefault(target, []).append(result)


def _shoot(game: Game, mission: Mission, firer: str, power: int, bonus: int) -> None:
    side = game.side_of(firer)
    target = mission.targets[side]
    if not power or mission.suffered(target, "SX") or _unseen(game, target):
        return
    die = advantage.die(game, "dogfight")
    result = game.charts.air_combat[str(power)].read(die + bonus)
    _hit(mission, target, result)
    game.report(
        "air-combat",
        "9.7.2" if bonus else "9.7.1",
        side,
        units=[firer, target],
        at=mission.hex,
        rating=power,
        die=die,
        bonus=bonus,
        result=result,
    )


def _aimed(game: Game, step: Step, side: Side, choices: list[str]) -> bool:
    """Whether the side has its target. If not, it is asked, and the step comes again."""
    targets = game.state.missions[0].targets
    if len(choices) == 1:
        targets[side] = choices[0]
    elif side not in targets:
        game.push(Aim(side=side, choices=choices), step)
    return side in targets


class FirstRound(Step):
    name = "tww-first-round"

    def run(self, game: Game) -> None:
        mission = game.state.missions[0]
        if all(mission.fighters.get(side) for side in SIDES):
            powers = {h: _fire_power(game, mission, h) for s in SIDES for h in mission.fighters[s]}
            ranks = sorted(set(powers.values()), reverse=True)
            game.push(*(Volley(firers=[h for h in powers if powers[h] == rank]) for rank in ranks))


class Volley(Step):
    """Units of one rating fire together (9.7.1)."""

    name = "tww-volley"
    firers: list[str]

    def run(self, game: Game) -> None:
        mission = game.state.missions[0]
        firers = [handle for handle in self.firers if not mission.suffered(handle, "SX")]
        for side in dict.fromkeys(map(game.side_of, firers)):
            if not _aimed(game, self, side, mission.fighters[enemy_of(side)]):
                return
        for firer, power in [(handle, _fire_power(game, mission, handle)) for handle in firers]:
            _shoot(game, mission, firer, power, bonus=0)


class SecondRound(Step):
    """Fighters that no enemy fighter still opposes fire at the raiders (9.7.2)."""

    name = "tww-second-round"
    side: Side

    def run(self, game: Game) -> None:
        mission, enemy = game.state.missions[0], enemy_of(self.side)
        firers, prey = _still_fighting(mission, self.side), mission.raiders.get(enemy, [])
        if not firers or not prey or _still_fighting(mission, enemy):
            return
        if mission.targets.get(self.side) not in prey:
            mission.targets.pop(self.side, None)
        if _aimed(game, self, self.side, prey):
            powers = {handle: _fire_power(game, mission, handle) for handle in firers}
            for firer in sorted(firers, key=lambda handle: -powers[handle]):
                _shoot(game, mission, firer, powers[firer], bonus=1)


class AirDefence(Step):
    """9.8: a die against each raider that is left after air combat."""

    name = "tww-air-defence"

    def run(self, game: Game) -> None:
        mission = game.state.missions[0]
        if mission.kind in TRANSPORTS:
            return
        column = game.charts.air_defence[
            "deep-strike" if mission.kind in DEEP_STRIKES else mission.kind
        ]
        for side in SIDES:
            for handle in mission.raiders.get(side, ()):
                if gets_through(mission, handle) and not _unseen(game, handle):
                    die = advantage.die(game, "flak")
                    _hit(mission, handle, result := column.read(die))
                    game.report(
                        "air-defence",
                        "9.8",
                        enemy_of(side),
                        units=[handle],
                        at=mission.hex,
                        die=die,
                        result=result,
                    )


def return_to_base(game: Game) -> None:
    """End the mission: each air unit goes to the flown box or the shot down box (9.1.3)."""
    mission = game.state.missions.pop(0)
    for side in SIDES:
        crews = [*mission.raiders.get(side, ()), *mission.fighters.get(side, ())]
        planes = [handle for handle in crews if handle in game.aircraft]
        lost = [handle for handle in planes if mission.suffered(handle, "SH", "SX")]
        game.change_all(planes, box="flown", patrol="", flew=True)
        game.change_all(lost, box="shot-down", flew=False)
        if lost:
            game.report("shot-down", "9.7.3", side, units=lost, at=mission.hex)


class Aim(Interruption):
    name = "tww-target"
    choices: list[str]

    takes = frozenset({"target"})
    topic = TARGET
    routine = True
    cites = "9.7.1"

    def default(self, game: Game, standing: Ruling) -> list[str]:
        def worth(handle: str) -> int:
            if handle in game.counters:
                return game.size([handle])
            return _fire_power(game, game.state.missions[0], handle)

        best = min if standing.option == "lowest" else max
        return [f"target {best(self.choices, key=worth)}"]

    def prompt(self, game: Game) -> Prompt:
        mission = game.state.missions[0]
        choices = listed([game.scenario.label([handle]) for handle in self.choices], "or")
        text = f"Air combat in the {duties.describe(game, mission)}: fire at {choices}?"
        return Prompt(text, self.answer(game), mission.hex)

    def buttons(self, game: Game) -> list[Offer]:
        return [Offer(game.scenario.label([h]), f"target {h}") for h in self.choices]


@dataclass
class Target(Order):
    kind = "target"
    handle: str

    def __str__(self) -> str:
        return f"target {self.handle}"

    def apply(self, game: Game) -> None:
        question = asked(game, Aim)
        if self.handle not in question.choices:
            hint = f"Choose {listed(question.choices, 'or')}."
            raise Illegal(f"{self.handle} cannot be fired at", "9.7.1", hint)
        game.answered()
        game.state.missions[0].targets[question.side] = self.handle


def _target(phrase: Phrase) -> Order:
    named = phrase.game.scenario.names.read(phrase.words, enemy_of(phrase.side))
    if len(named) != 1 or named[0].kind != "unit":
        raise phrase.malformed("Name one enemy unit")
    return Target(named[0].name)


AIM = Verb(("target",), "target UNIT", "Choose whom your fighters fire at, when asked", _target)

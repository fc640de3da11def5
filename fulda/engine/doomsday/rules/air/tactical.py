"""10.4: interdiction, reconnaissance, and the fighters that bounce tactical missions."""

from collections.abc import Mapping, Sequence

from fulda.engine.core.board import Hex
from fulda.engine.core.sides import Side, enemy_of

from ...game import Game, Step
from ...setup.charts import SET_PIECES
from ...state import Mission
from .. import topics
from ..questions import NONE, Choice, amounts
from . import planes

_DOING = {
    "hq": "move or refresh",
    "support": "call for support",
    "replacements": "Replacements",
    "units": "refresh",
    "road": "road move",
}


def may_interdict(game: Game, side: Side) -> bool:
    return bool(planes.in_box(game, side, "interdiction"))


def was_blocked(game: Game, handle: str) -> bool:
    """Whether the action that has just been offered for interdiction was stopped."""
    if blocked := handle in game.state.blocked:
        game.state.blocked.remove(handle)
    return blocked


class Bounce(Choice):
    """10.4.1.4: each answer sends up one of the Bounce box, until the side sends no more."""

    name = "doomsday-bounce"
    topic = topics.BOUNCE
    cites = "10.4.3.1"
    targets: list[str]
    mission: Mission
    shots: list[tuple[str, str]] = []  # noqa: RUF012

    def asks(self, game: Game) -> str:
        return f"{' and '.join(self.targets)} on {self.mission}: send a fighter, and against which?"

    def options(self, game: Game) -> Mapping[str, str]:
        sent = [fighter for fighter, _ in self.shots]
        fighters = [h for h in planes.in_box(game, self.side, "bounce", "air") if h not in sent]
        found = {f"{f} {t}": f"{f} against {t}" for f in fighters for t in self.targets}
        return found | {NONE: "No more"}

    def pick(self, game: Game, options: Sequence[str]) -> str:
        option = self.policy(game).option
        each = {"two": 2, "never": 0, "support": int(self.mission == "support")}.get(option, 1)
        left = len(planes.in_box(game, self.side, "bounce")) - len(self.shots)
        if len(self.shots) >= each * len(self.targets) or left <= self.policy(game).number:
            return NONE
        return options[len(self.shots) % len(self.targets)]

    def take(self, game: Game, answer: str) -> None:
        if answer != NONE:
            fighter, target = answer.split()
            game.push(self.model_copy(update={"shots": [*self.shots, (fighter, target)]}))
            return
        rule = {"support": "10.4.3.2", "interdiction": "10.4.2.3"}.get(self.mission, "10.4.4")
        for fighter, target in self.shots:
            if game.state.aircraft[target].box == self.mission:
                planes.fire(game, fighter, target, rule)
            planes.send(game, fighter)


class Interdict(Choice):
    """3.6.7: one aircraft tries each target (10.4.2.1). Those stopped go in `state.blocked`."""

    name = "doomsday-interdict"
    topic = topics.INTERDICT
    cites = "10.4.2"
    action: str
    targets: list[str]
    refreshing: bool = False

    def asks(self, game: Game) -> str:
        return f"Interdict an enemy {_DOING[self.action]}? Name the target and the aircraft."

    def focus(self, game: Game) -> Hex | None:
        return game.units[self.targets[0]].hex

    def options(self, game: Game) -> Mapping[str, str]:
        flyers = planes.in_box(game, self.side, "interdiction", "tactical")
        found = {f"{t} {p}": f"{p} against {t}" for p in flyers for t in game.alive(self.targets)}
        return found | {NONE: "Let it pass"}

    def pick(self, game: Game, options: Sequence[str]) -> str:
        option, arguments = self.policy(game)
        flown = game.stores[self.side].sorties.get(self.action, 0)
        targets, fight = game.alive(self.targets), game.state.fight
        if option == "near":
            distance = game.board.distance
            targets = [t for t in targets if any(distance(game.at(t), a) <= 2 for a in arguments)]
            wanted = bool(targets)
        elif option == "budget":
            wanted = flown < amounts(arguments).get(self.action, 0)
        else:
            heavy = self.action == "support" and fight and fight.attack.kind in SET_PIECES
            wanted = option == "key" and bool(heavy or (self.refreshing and not flown))
        if not wanted:
            return NONE
        enemy = enemy_of(self.side)
        return min(targets, key=lambda t: (game.gap(enemy, game.at(t)), -game.size(t)))

    def take(self, game: Game, answer: str) -> None:
        if answer == NONE:
            return
        target, plane = answer.split()
        sorties = game.stores[self.side].sorties
        sorties[self.action] = sorties.get(self.action, 0) + 1
        game.push(
            Bounce(side=enemy_of(self.side), targets=[plane], mission="interdiction"),
            _Sortie(plane=plane, target=target, action=self.action),
            self.model_copy(update={"targets": [t for t in self.targets if t != target]}),
        )


class _Sortie(Step):
    name = "doomsday-sortie"
    plane: str
    target: str
    action: str

    def run(self, game: Game) -> None:
        flying = game.state.aircraft[self.plane].box == "interdiction"
        if not flying or not planes.survives_sams(game, self.plane, "interdiction"):
            return
        needed, die = planes.rating(game, self.plane, "tactical"), game.roll()
        planes.send(game, self.plane)
        game.report(
            "interdiction" if die <= needed else "check.interdiction",
            "10.4.2.2",
            planes.side_of(game, self.plane),
            units=[self.target],
            plane=self.plane,
            action=self.action,
            die=die,
            needed=needed,
        )
        if die <= needed:
            game.state.blocked.append(self.target)


class Recon(Choice):
    """10.4.4: NATO may look at a hex before its chit is drawn."""

    name = "doomsday-recon"
    topic = topics.RECON
    cites = "10.4.4"
    at: Hex
    heavy: bool = False

    def focus(self, game: Game) -> Hex | None:
        return self.at

    def asks(self, game: Game) -> str:
        return f"Reconnoitre {game.board.describe(self.at)} before its chit is drawn?"

    def options(self, game: Game) -> Mapping[str, str]:
        scouts = [] if self.at in game.state.reconnoitred else planes.in_box(game, "west", "recon")
        return {plane: f"Send {plane}" for plane in scouts} | {NONE: "No"}

    def pick(self, game: Game, options: Sequence[str]) -> str:
        option, hexes = self.policy(game)
        wanted = option == "always" or self.at in hexes or (option == "heavy" and self.heavy)
        return options[0] if wanted else NONE

    def take(self, game: Game, answer: str) -> None:
        if answer != NONE:
            bounce = Bounce(side="east", targets=[answer], mission="recon")
            game.push(bounce, _Overflight(plane=answer, at=self.at))


class _Overflight(Step):
    name = "doomsday-overflight"
    plane: str
    at: Hex

    def run(self, game: Game) -> None:
        if game.state.aircraft[self.plane].box == "recon":
            planes.send(game, self.plane)
            game.state.reconnoitred.append(self.at)
            game.report("check.recon", "10.4.4", "west", plane=self.plane, at=self.at)

"""16.3 and 18.2: asking for nuclear weapons, and what they do."""

from collections.abc import Mapping, Sequence

from fulda.engine.core.errors import Illegal
from fulda.engine.core.sides import Side, enemy_of
from fulda.engine.core.view import Mark

from ...game import Game
from .. import topics, victory_points
from ..command.displacement import displace
from ..logistics import assets
from ..politics import france
from ..questions import NONE, Choice, amounts
from . import planes

INFRASTRUCTURE = "infrastructure"
LEAST_INFRASTRUCTURE = 2
MARKERS = 8
STRIKE_COST = 2
POWERS: Mapping[Side, Sequence[str]] = {"west": ("US", "FR", "UK"), "east": ("SU",)}
REQUESTS = {"west": 3, "east": 2}


def wreck(game: Game, side: Side, points: int) -> int:
    """Cut a side's Infrastructure, which never falls below 2 (9.1.1). Returns what is left."""
    stores = game.stores[side]
    stores.infrastructure = max(LEAST_INFRASTRUCTURE, stores.infrastructure - points)
    return stores.infrastructure


def unreleased(game: Game, nation: str, delivery: str) -> Illegal | None:
    if f"{nation} {delivery}" not in game.stores[game.scenario.side_of_nation(nation)].warheads:
        hint = "Ask for one with `standing politics spend nuclear 1`."
        return Illegal(
            f"No {nation} nuclear weapon has been released for that delivery", "18.2", hint
        )
    return None


def arm(game: Game, nation: str, delivery: str) -> bool:
    """The second roll. If it fails, the weapon is kept."""
    if passed := assets.attempt(game, nation, "nuclear", "16.3", "use"):
        game.stores[game.scenario.side_of_nation(nation)].warheads.remove(f"{nation} {delivery}")
    return passed


def detonate(game: Game, side: Side, target: str) -> None:
    """The target is a hex, `infrastructure`, or `airfields` and a box."""
    enemy, state, box = enemy_of(side), game.state, target.removeprefix("airfields ")
    victory_points.gain(game, enemy, STRIKE_COST)
    victory_points.make_refugees(game)
    if target == INFRASTRUCTURE:
        game.report("nuclear.infrastructure", "18.2", side, left=wreck(game, enemy, 4))
    elif box != target:
        fields = state.airfields[box]
        fields.count, fields.fallout = max(0, fields.count - 2), fields.fallout + 1
        fields.damaged = min(fields.damaged, fields.count)
        game.report("nuclear.airfields", "18.2", side, box=box, left=fields.count)
        game.push(_Wreckage(side=enemy), _Wreckage(side=enemy))
        if box == "FR":
            france.provoke(game, "blast")
    else:
        mark = Mark(kind="strike", side=side, path=[target])
        game.report("nuclear.hex", "18.2", side, mark=mark)
        if target not in state.fallout:
            state.fallout.append(target)
        for each in (side, enemy):
            for handle in list(game.stacks[each].get(target, ())):
                game.eliminate(handle, "18.2")
            for hq in list(game.apart[each].get(target, ())):
                displace(game, hq, side)


class _Wreckage(Choice):
    name = "doomsday-wreckage"
    topic = topics.TARGETS
    cites = "10.3.5"

    def asks(self, game: Game) -> str:
        return "Which aircraft on the ground is lost to the nuclear strike?"

    def options(self, game: Game) -> Mapping[str, str]:
        parked = (
            h
            for box in ("damaged", "available", "resting", "flown")
            for h in planes.in_box(game, self.side, box)
        )
        return {
            h: f"{h}, {game.charts.aircraft[h].name}"
            for h in parked
            if not planes.has(game, h, "reforger")
        }

    def pick(self, game: Game, options: Sequence[str]) -> str:
        return min(
            options,
            key=lambda h: planes.best_rating(game, h),
        )

    def take(self, game: Game, answer: str) -> None:
        planes.send(game, answer, "lost")
        game.report("loss.plane", "10.3.5", self.side, plane=answer)


class Request(Choice):
    name = "doomsday-request"
    topic = topics.POLITICS
    cites = "18.2"
    made: list[str] = []  # noqa: RUF012
    """The nations asked so far this turn, once for each request."""

    def asks(self, game: Game) -> str:
        return (
            "Request a nuclear weapon, and for which delivery? It gives the enemy 1 VP, or 2 "
            "if refused."
        )

    def options(self, game: Game) -> Mapping[str, str]:
        powers = POWERS[self.side]
        later = powers[powers.index(self.made[-1]) :] if self.made else powers
        return {
            f"{nation} {delivery}": f"{nation}, by {delivery}"
            for nation in later
            if self.made.count(nation) < REQUESTS[self.side]
            and assets.value(game, nation, "nuclear")
            and game.state.warheads_released < MARKERS
            for delivery in ("air", "missile")
        } | {NONE: "No request"}

    def pick(self, game: Game, options: Sequence[str]) -> str:
        budget = amounts(self.policy(game).arguments)
        wanted = budget.get("nuclear", budget.get("missile", 0))
        return options[1 if "missile" in budget else 0] if len(self.made) < wanted else NONE

    def take(self, game: Game, answer: str) -> None:
        if answer == NONE:
            return
        nation = answer.split()[0]
        if granted := assets.attempt(game, nation, "nuclear", "18.2", "release"):
            game.stores[self.side].warheads.append(answer)
            game.state.warheads_released += 1
        victory_points.gain(game, enemy_of(self.side), 1 if granted else 2)
        game.report("nuclear.request", "18.2", self.side, nation=nation, granted=granted)
        game.push(Request(side=self.side, made=[*self.made, nation]))

"""Air orders, and the sealed plan in which a side files them ahead of their phase."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import ClassVar

from pydantic import Field

from fulda.engine.core.errors import Illegal
from fulda.engine.core.orders import parse
from fulda.engine.core.sides import Side
from fulda.engine.core.standing import Ruling
from fulda.engine.core.title import Forecast

from ...game import Game, Order, Phrase, Verb
from ...setup.counters import Role
from ...state import Box, Mission, Pick, Request
from ..questions import Opportunity, senior_only
from . import duties, picks
from .duties import Raid

MAX_PLAN_LINES = 60


@dataclass
class AirOrder(Order, ABC):
    """A request, which comes to plain orders that name their units."""

    side: Side
    request: Request

    def __str__(self) -> str:
        return spell(self.request)

    def public(self) -> str:
        return spell(self.request.model_copy(update={"bombs": None}))  # 23.3.2

    @abstractmethod
    def resolve(self, game: Game, taken: set[str]) -> Sequence["AirOrder"]:
        """Adds the units and hexes that it uses to `taken`."""

    def expand(self, game: Game) -> Sequence[Order]:
        return self.resolve(game, set())

    @property
    def units(self) -> list[str]:
        return [pick.name for pick in self.request.units]


class RaidOrder(AirOrder):
    def mission(self, game: Game) -> Mission:
        kind = self.request.kind
        assert kind in ("logistics", "runways", "strike")
        return duties.mission_for(game, self.side, kind, self.request.where)


def read_target(phrase: Phrase, kind: Raid = "strike") -> tuple[Raid, str]:
    """A hex to strike, or a deep strike's kind and theatre."""
    if kind == "strike" and phrase.flag("logistics", "supply"):
        kind = "logistics"
    elif kind == "strike" and phrase.flag("runways", "airfields"):
        kind = "runways"
    if kind == "strike":
        return kind, phrase.spot()[0]
    phrase.flag("in")
    phrase.flag("runways", "strike")
    return kind, picks.read_theatre(phrase) or phrase.game.scenario.main_theatre


def spell(request: Request) -> str:
    units, where = picks.spell(request.units), request.where
    if request.kind == "superiority":
        return f"air superiority {units or 'none'}" + (f" in {where}" if where else "")
    if request.kind == "transfer":
        return f"transfer {units} to {where}"
    aims = f" against {' '.join(request.aims)}" if request.aims else ""
    if request.missiles:
        on = "on" if request.kind == "strike" else request.kind
        return f"missile {request.missiles} {on} {where}{aims}"
    bombs = "" if request.bombs is None else f" bombs {request.bombs}{aims}"
    escorts = f" escort {picks.spell(request.escorts)}" if request.escorts else ""
    return f"{request.kind} {where} with {units}{escorts}{bombs}"


def reserved(game: Game, side: Side) -> set[str]:
    """The units that the plan's strikes will want, which standing orders leave alone."""
    kept: set[str] = set()

    def keep(pick: Pick, box: Box, role: Role) -> None:
        fitting = [h for h in picks.matching(game, side, pick) if h not in kept]
        free = [h for h in fitting if game.units[h].box == box]
        free.sort(key=lambda handle: -game.aircraft[handle].rated(role))
        kept.update(free[: pick.count or None])

    for request in game.state.plans.get(side, ()):
        for pick in request.units if request.kind != "superiority" else ():
            keep(pick, "available", "strike")
        for pick in request.escorts:
            keep(pick, "superiority", "superiority")
    return kept


class AirQuestion(Opportunity):
    """Answered by orders given now, then by the plan; with neither, by the standing order."""

    given: list[tuple[str, str]] = Field(default_factory=list)
    """The kind and place of each order carried out."""

    planned: ClassVar[tuple[str, ...]]
    """The kinds of request that it uses up."""

    @abstractmethod
    def order(self, request: Request) -> AirOrder: ...

    @abstractmethod
    def by_standing_order(self, game: Game, standing: Ruling) -> list[Request]: ...

    def concerns(self, game: Game) -> list[str]:
        return duties.on_call(game, self.side)

    def plan(self, game: Game) -> list[Request]:
        return [each for each in game.state.plans.get(self.side, ()) if each.kind in self.planned]

    def default(self, game: Game, standing: Ruling) -> list[str]:
        requests = self.plan(game)
        if not requests and not self.begun:
            requests = self.by_standing_order(game, standing)
        lines: list[str] = []
        taken: set[str] = set()
        for request in requests:
            # A hex that has been taken since it was named: the strike would hit friends (9.5.3.2).
            if request.where not in game.stacks[self.side]:
                with suppress(Illegal):
                    lines += map(str, self.order(request).resolve(game, taken))
        return lines

    def note(self, request: Request) -> None:
        self.begun = True
        self.given += [(request.kind, request.where), (request.kind, "")]

    def run(self, game: Game) -> None:
        plans = game.state.plans
        for request in self.plan(game):
            if (request.kind, request.where) not in self.given:
                friendly = request.where in game.stacks[self.side]
                game.report(
                    "plan",
                    self.rule(game),
                    self.side,
                    secret=True,
                    order=spell(request),
                    friendly=friendly,
                )
        if later := [each for each in plans.pop(self.side, ()) if each.kind not in self.planned]:
            plans[self.side] = later


@dataclass
class File(Order):
    kind = "plan"
    anytime = True
    side: Side
    request: Request | None

    def __str__(self) -> str:
        return f"plan {spell(self.request) if self.request else 'clear'}"

    def public(self) -> str:
        return "plan (sealed)"

    def forecast(self, game: Game) -> Forecast:
        return Forecast(
            "sealed until its phase, and flown then if it can be" if self.request else ""
        )

    def apply(self, game: Game) -> None:
        plans = game.state.plans
        senior_only(game, "can change the air plan")
        if not self.request:
            plans.pop(self.side, None)
        elif len(plans.get(self.side, ())) >= MAX_PLAN_LINES:
            raise Illegal(
                f"An air plan has at most {MAX_PLAN_LINES} lines", hint="`plan clear` empties it."
            )
        else:
            plans.setdefault(self.side, []).append(self.request)


def _plan(phrase: Phrase) -> Order:
    if phrase.flag("clear", "none"):
        phrase.nothing_more()
        return File(phrase.side, None)
    nested = phrase.flag("plan")
    order = parse(phrase.game, phrase.side, phrase.words) if phrase.words and not nested else None
    if not isinstance(order, AirOrder):
        raise phrase.malformed("A plan holds air superiority, strikes and transfers")
    return File(phrase.side, order.request)


PLAN = Verb(
    ("plan",),
    "plan strike PLACE with AIRCRAFT",
    "Seal an air order for the next phase that takes it, even out of turn; `plan clear` drops all",
    _plan,
)

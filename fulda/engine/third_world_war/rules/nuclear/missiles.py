"""23.3.3: theatre missiles, which strike as bombs do and cannot be stopped."""

from collections.abc import Sequence

from fulda.engine.core.errors import Illegal, refuse
from fulda.engine.core.sides import Side, enemy_of
from fulda.engine.core.steps import Offer, Offers, asked
from fulda.engine.core.text import counted
from fulda.engine.core.title import Forecast
from fulda.engine.core.view import Mark

from ...game import Game, Order, Phrase, Step, Verb
from ...state import Mission, Request, Salvo
from ..air import duties, plans
from ..air.plans import AirOrder, AirQuestion, RaidOrder
from ..movement import bounds
from . import arsenal, warheads

PICK = "missiles"
_OFFERED = 6


def cannot_launch(game: Game, mission: Mission, count: int = 1) -> Illegal | None:
    side, at = mission.side, mission.hex
    if at and any((s.side, s.where) == (side, at) for s in game.state.nuclear.salvoes):
        return Illegal(f"You already have missiles aimed at {game.board.describe(at)}", "23.3.3")
    if at in game.neutral_ground:
        return Illegal(f"{at} is in a neutral country", "16.0")
    if at and (astray := bounds.broken(game, "A missile", bounds.of_neutrals(game, side), at)):
        return astray
    spare = arsenal.left(game, side, "missile")
    return arsenal.too_few(game, count, spare, "missile") or warheads.forbidden(game, side, at)


class Launch(RaidOrder):
    kind = "strike"

    def resolve(self, game: Game, taken: set[str]) -> Sequence[AirOrder]:
        """Missiles have no handles, so those of earlier lines are counted in `taken`."""
        mission, earlier = self.mission(game), sum(each.startswith(f"{PICK} ") for each in taken)
        count, aim = self.request.missiles, f"{PICK}:{mission.hex}"
        refuse(cannot_launch(game, mission, earlier + count))
        if mission.hex and aim in taken:
            raise Illegal("A side aims one salvo at a hex", "23.3.3")
        taken.update([aim], (f"{PICK} {earlier + n}" for n in range(count)))
        return [self]

    def forecast(self, game: Game) -> Forecast:
        mission = self.mission(game)
        effect = {
            "logistics": "each leaves a die and a half of enemy stacking points unsupplied",
            "runways": "each makes a die of hits, craters on 1-4 and units destroyed on 5-6",
            "strike": "each gives one unit there a die of disruptions",
        }[mission.kind]
        marks = [Mark(kind="strike", side=self.side, path=[mission.hex])] if mission.hex else []
        return Forecast(effect, marks)

    def apply(self, game: Game) -> None:
        request, mission = self.request, self.mission(game)
        asked(game, AirQuestion).note(request)  # type: ignore[type-abstract]
        arsenal.spend(game, self.side, "missile", request.missiles)
        fields = {"kind": request.kind, "where": request.where, "aims": request.aims}
        salvo = Salvo.model_validate(fields | {"side": self.side, "count": request.missiles})
        game.state.nuclear.salvoes.append(salvo)
        game.report(
            "nuclear.missiles",
            "23.3.3",
            self.side,
            count=salvo.count,
            mission=mission.kind,
            at=mission.hex,
            theatre=mission.theatre,
        )


class DeepLaunch(Launch):
    kind = "deep-strike"


def order(side: Side, request: Request) -> AirOrder:
    return (Launch if request.kind == "strike" else DeepLaunch)(side, request)


def offers(game: Game, side: Side, missions: Sequence[Mission], picked: Sequence[str]) -> Offers:
    """A target, then how many."""
    open_to = {f"{m.kind}:{m.hex or m.theatre}": m for m in missions if not cannot_launch(game, m)}
    if not picked or not (mission := open_to.get(picked[0])):
        targets = [Offer(duties.describe(game, m), pick=key) for key, m in open_to.items()]
        return Offers("Aim missiles where?", targets)
    useful = len(game.stack(mission.hex)) if mission.hex else _OFFERED
    request = Request.model_validate(
        {"kind": mission.kind, "where": mission.hex or mission.theatre}
    )
    counts = [
        Offer(counted(n, "missile"), plans.spell(request.model_copy(update={"missiles": n})))
        for n in range(1, min(useful, arsenal.left(game, side, "missile")) + 1)
    ]
    return Offers(f"How many for the {duties.describe(game, mission)}?", counts, mission.hex)


class Impact(Step):
    name = "tww-missile-impact"

    def run(self, game: Game) -> None:
        state = game.state.nuclear
        salvoes, state.salvoes = state.salvoes, []
        for salvo in salvoes:
            # Each missile is a mission, so deep strikes are rounded one by one.
            for count in [salvo.count] if salvo.kind == "strike" else [1] * salvo.count:
                warheads.burst(game, salvo.side, salvo.kind, salvo.where, count, salvo.aims)


def read_aims(clause: Phrase | None) -> list[str]:
    """The enemy units that warheads are meant for first."""
    if not clause:
        return []
    named = clause.game.scenario.names.read(clause.words, enemy_of(clause.side))
    if not named or any(each.kind != "unit" or each.side == clause.side for each in named):
        raise clause.malformed("Name enemy units after `against`")
    return [each.name for each in named]


def _parse(phrase: Phrase) -> Order:
    aims = read_aims(phrase.clause("against"))
    count = phrase.number()
    if count == 0:
        raise phrase.malformed("Launch one missile or more")
    phrase.skip("strike", "on", "in", "at")
    kind, where = plans.read_target(phrase)
    return order(phrase.side, Request(kind=kind, where=where, missiles=count or 1, aims=aims))


MISSILE = Verb(
    ("missile", "missiles", "launch"),
    "missile 2 on PLACE against UNITS",
    "Nuclear missiles on a hex, or on `logistics THEATRE` or `runways THEATRE`",
    _parse,
)

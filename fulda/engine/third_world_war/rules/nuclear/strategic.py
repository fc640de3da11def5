"""23.4: the strategic exchange."""

from dataclasses import dataclass

from fulda.engine.core.board import Hex
from fulda.engine.core.errors import Illegal, refuse
from fulda.engine.core.sides import SIDES, Side, enemy_of
from fulda.engine.core.standing import Option, Ruling, Topic
from fulda.engine.core.steps import Offer, Prompt, asked
from fulda.engine.core.text import counted
from fulda.engine.core.title import Forecast
from fulda.engine.core.view import Mark
from fulda.engine.wargame.questions.base import Decision

from ...game import Game, Order, Verb
from ..air import upkeep
from ..nations import schedule
from ..questions import senior_only
from . import arsenal

CITIES = Topic(
    "devastate",
    "Which enemy cities you name in a strategic exchange",
    {
        "richest": Option("those that hold most of the enemy's strength, then the major ones"),
        "cities": Option("the named ones, as far as they go", "hexes"),
    },
)
_OFFERED = 50


def cannot_name(game: Game, side: Side, at: Hex) -> Illegal | None:
    where = game.board.describe(at)
    if at not in game.scenario.cities:
        return Illegal(f"{where} is not a city", "23.4.1")
    if objection := arsenal.spared(game, side, at):
        return objection
    if at in game.neutral_ground or game.neutral(game.scenario.country[at]):
        return Illegal(f"{where} is not a city of the enemy's side", "23.4.1")
    if at in game.state.nuclear.cities.get(side, ()):
        return Illegal(f"You have already named {where}", "23.4.1")
    return None


class Targets(Decision[Game]):
    name = "tww-devastate"
    takes = frozenset({"devastate"})
    topic = CITIES
    senior = True
    cites = "23.4.1"

    def wanted(self, game: Game) -> int:
        return game.scenario.nuclear.cities - len(game.state.nuclear.cities.get(self.side, ()))

    def cities(self, game: Game) -> list[Hex]:
        """Best first: the enemy's units die there, and one's own would."""

        def rank(at: Hex) -> tuple[bool, int, bool, Hex]:
            strength = sum(
                game.counters[h].attack + game.counters[h].defence for h in game.stack(at)
            )
            ours = game.control(at) == self.side
            return ours, strength if ours else -strength, at not in game.scenario.major_cities, at

        open_to = (at for at in game.scenario.cities if not cannot_name(game, self.side, at))
        return sorted(open_to, key=rank)

    def forced(self, game: Game) -> list[str] | None:
        return None if self.wanted(game) and self.cities(game) else []

    def default(self, game: Game, standing: Ruling) -> list[str]:
        cities = self.cities(game)
        named = [at for at in standing.arguments if at in cities]
        hexes = list(dict.fromkeys([*named, *cities]))[: self.wanted(game)]
        return [str(Devastate(hexes))] if hexes else []

    def prompt(self, game: Game) -> Prompt:
        """It is posted in the channel, so its example owes nothing to a sealed choice."""
        enemy = enemy_of(self.side)
        cities = counted(game.scenario.nuclear.cities, "enemy city", "enemy cities")
        text = f"Name {cities}, to be destroyed with all in them a turn from now. It is sealed."
        if game.state.nuclear.cities.get(self.side):
            return Prompt(text, "done")
        example = min(at for at in self.cities(game) if game.owner(at) == enemy)
        return Prompt(text, str(Devastate([example])))

    def buttons(self, game: Game) -> list[Offer]:
        hexes = self.cities(game)[:_OFFERED]
        return [Offer(game.board.describe(at), str(Devastate([at]))) for at in hexes]


@dataclass
class Devastate(Order):
    kind = "devastate"
    hexes: list[Hex]

    def __str__(self) -> str:
        return f"devastate {' '.join(self.hexes)}"

    def public(self) -> str:
        return "devastate (sealed)"

    def forecast(self, game: Game) -> Forecast:
        return Forecast("sealed until the next escalation phase")

    def apply(self, game: Game) -> None:
        question = asked(game, Targets)
        senior_only(game, "speaks on nuclear war")
        refuse(*(cannot_name(game, question.side, at) for at in self.hexes))
        if len(self.hexes) > (wanted := question.wanted(game)):
            raise Illegal(f"You have {counted(wanted, 'city', 'cities')} left to name", "23.4.1")
        game.state.nuclear.cities.setdefault(question.side, []).extend(self.hexes)


def burn(game: Game) -> None:
    """The cities that were named a turn ago."""
    state = game.state.nuclear
    named, state.cities = state.cities, {}
    for side in SIDES:
        for at in (at for at in named.get(side, ()) if at not in state.devastated):
            game.devastate(at)
            mark = Mark(kind="strike", side=side, path=[at], label="N")
            game.report("nuclear.city", "23.4.1", side, mark=mark)
            for victims in (game.stack(at), *([handle] for handle in game.bystanders(at))):
                game.destroy(victims, "23.4.1")


def end_reinforcements(game: Game) -> None:
    """23.4.3: they count as losses."""
    for side in SIDES:
        coming = [
            handle
            for handle, unit in game.units.items()
            if game.side_of(handle) == side
            and not (unit.hex or unit.box or unit.voyage or unit.eliminated)
            and schedule.awaited(game, handle)
            and (handle in game.counters or upkeep.in_play(game, game.aircraft[handle]))
        ]
        game.destroy(coming, "23.4.3")


DEVASTATE = Verb(
    ("devastate",),
    "devastate CITIES",
    "Seal the enemy cities that a strategic exchange will destroy, when asked",
    lambda phrase: Devastate(list(dict.fromkeys(phrase.hexes()))),
)

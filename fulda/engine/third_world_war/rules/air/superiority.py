"""9.4: committing units to air superiority."""

from collections import Counter
from collections.abc import Sequence

from fulda.engine.core.errors import Illegal
from fulda.engine.core.sides import SIDES, Side, enemy_of
from fulda.engine.core.standing import Option, Ruling, Topic
from fulda.engine.core.steps import Offer, Offers, Prompt, asked
from fulda.engine.core.text import listed
from fulda.engine.core.title import Forecast

from ...game import Game, Order, Phrase, Step, Verb
from ...state import Pick, Request
from ..nuclear import arsenal
from ..questions import after
from . import duties, picks, plans
from .plans import AirOrder, AirQuestion

SUPERIORITY = Topic(
    "superiority",
    "Which air units contest air superiority",
    {
        "fighters": Option("every unit whose best rating it is"),
        "outnumber": Option("one more than the enemy has committed, where that can be done"),
        "all": Option("every unit that can"),
        "units": Option("the named air units", "units"),
        "none": Option("no unit"),
    },
    weighty=True,
)


def committed(game: Game, side: Side) -> Counter[str]:
    return Counter(game.units[handle].patrol for handle in game.in_box(side, "superiority"))


def _able(game: Game, side: Side, theatre: str = "") -> list[str]:
    """Best first. With no theatre named, each over its own."""
    able = [
        handle
        for handle in game.in_box(side, "available")
        if not duties.cannot_take_off(
            game, handle, "superiority", theatre or game.units[handle].base
        )
    ]
    return sorted(able, key=lambda h: (not game.aircraft[h].fighter, -game.aircraft[h].superiority))


class Allocate(AirOrder):
    kind = "superiority"

    def resolve(self, game: Game, taken: set[str]) -> Sequence[AirOrder]:
        where = self.request.where

        def over(handle: str) -> str:
            return where or game.units[handle].base

        def objection(handle: str) -> Illegal | None:
            return duties.cannot_take_off(game, handle, "superiority", over(handle))

        def worth(handle: str) -> tuple[int, int]:
            at_home = game.units[handle].base == over(handle)
            return duties.rating(game, handle, "superiority", over(handle)), at_home

        units = picks.choose(game, self.side, self.request.units, objection, worth, taken)
        taken.update(units)
        return [
            Allocate(self.side, _request([h for h in units if over(h) == theatre], theatre))
            for theatre in dict.fromkeys(map(over, units))
        ] or [self]

    def forecast(self, game: Game) -> Forecast:
        if not self.units:
            return Forecast()
        total = committed(game, self.side)[self.request.where] + len(self.units)
        return Forecast(f"{total} committed over {game.scenario.theatre_name(self.request.where)}")

    def apply(self, game: Game) -> None:
        asked(game, Allocation).note(self.request)
        game.change_all(self.units, box="superiority", patrol=self.request.where)
        if self.units:
            game.report(
                "allocation", "9.4", self.side, units=self.units, theatre=self.request.where
            )


def _request(handles: Sequence[str], theatre: str = "") -> Request:
    return Request(kind="superiority", where=theatre, units=picks.named(handles))


class Allocation(AirQuestion):
    name = "tww-superiority"
    takes = frozenset({"superiority"})
    precedes = after("superiority")
    planned = ("superiority",)
    topic = SUPERIORITY
    charts = ("air",)
    cites = "9.4"

    def empty(self, game: Game) -> bool:
        return not duties.on_call(game, self.side)

    def only_done(self, game: Game) -> bool:
        """As when storms ground all. NATO's sitting here is also its chance to seal a `plan`."""
        armed = self.side == "west" and arsenal.left(game, self.side, "missile") > 0
        theatres = game.scenario.theatres
        return not armed and not any(_able(game, self.side, theatre) for theatre in theatres)

    def order(self, request: Request) -> AirOrder:
        return Allocate(self.side, request)

    def by_standing_order(self, game: Game, standing: Ruling) -> list[Request]:
        option, listed_units = standing
        kept = plans.reserved(game, self.side)
        able = [handle for handle in _able(game, self.side) if handle not in kept]
        fighters = [handle for handle in able if game.aircraft[handle].fighter]
        units = {"fighters": fighters, "all": able}.get(
            option, [h for h in able if h in listed_units]
        )
        if option == "outnumber":
            enemy = committed(game, enemy_of(self.side))
            for theatre in game.scenario.theatres:
                based = [handle for handle in able if game.units[handle].base == theatre]
                enough = len(based) > enemy[theatre]
                units += (
                    based[: enemy[theatre] + 1] if enough else [h for h in based if h in fighters]
                )
        return [_request(units)] if units else []

    def prompt(self, game: Game) -> Prompt:
        enemy = committed(game, enemy_of(self.side))
        counts = listed(
            [f"{n} over {game.scenario.theatre_name(theatre)}" for theatre, n in enemy.items()]
        )
        text = (
            "Commit air units to air superiority: only they can escort, intercept and give top "
            "cover, and the side with more in a theatre sends two at a time."
        )
        text += f" The enemy has {counts}." if enemy else ""
        if self.side == "west":
            text += " `plan` seals your strikes for the phases to come."
        able = _able(game, self.side)
        units = "all fighters" if any(game.aircraft[h].fighter for h in able) else "none"
        return Prompt(text, f"air superiority {units}")

    def offers(self, game: Game, picks_made: Sequence[str]) -> Offers:
        able = _able(game, self.side)
        if picks_made and picks_made[0] in game.scenario.theatres:
            theatre = picks_made[0]
            offers = [
                Offer(game.scenario.label([handle]), plans.spell(_request([handle], theatre)))
                for handle in _able(game, self.side, theatre)
            ]
            return Offers(f"Commit which unit over {game.scenario.theatre_name(theatre)}?", offers)
        offers = (
            [Offer("All fighters", "air superiority all fighters")]
            if any(game.aircraft[handle].fighter for handle in able)
            else []
        )
        if able:
            offers.append(Offer("All that can", "air superiority all"))
        if not self.begun:
            offers.append(Offer("None", "air superiority none"))
        offers += [
            Offer(f"One by one: {theatre.name}", pick=key)
            for key, theatre in game.scenario.theatres.items()
            if _able(game, self.side, key)
        ]
        return self.menu(game, offers)


class Contest(Step):
    """The side with more units committed has air superiority."""

    name = "tww-contest"

    def run(self, game: Game) -> None:
        counts = {side: committed(game, side) for side in SIDES}
        for theatre in game.scenario.theatres:
            east, west = (counts[side][theatre] for side in SIDES)
            winner: Side | None = None if east == west else "east" if east > west else "west"
            if winner:
                game.state.superiority[theatre] = winner
            if east or west:
                game.report("superiority", "9.4", winner, theatre=theatre, east=east, west=west)


def parse_superiority(phrase: Phrase) -> Order:
    theatre = picks.read_theatre(phrase.clause("in", "over"))
    units = picks.read(phrase) if phrase.words else [Pick(name="fighters", count=0)]
    return Allocate(phrase.side, Request(kind="superiority", where=theatre, units=units))


def _air(phrase: Phrase) -> Order:
    if not phrase.flag("superiority"):
        raise phrase.malformed("Say which air mission")
    return parse_superiority(phrase)


AIR = Verb(
    ("air",),
    "air superiority AIRCRAFT in THEATRE",
    "Commit air units by handle or type (`2 MiG-29`, `all fighters`), by default over their base",
    _air,
)

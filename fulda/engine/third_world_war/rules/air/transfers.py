"""9.11: moving air units between theatres. All transfers are made as the turn ends."""

from collections.abc import Sequence
from functools import partial

from fulda.engine.core.errors import Illegal
from fulda.engine.core.standing import Option, Ruling, Topic
from fulda.engine.core.steps import Offer, Offers, Prompt, asked

from ...game import Game, Order, Phrase, Verb
from ...state import Request
from ..diplomacy import limits
from ..nations import activity
from . import duties, picks
from .plans import AirOrder, AirQuestion

TRANSFERS = Topic(
    "transfers",
    "Where air units land",
    {
        "stay": Option("at their own base"),
        "toward": Option("in the theatre of the named place, if they may", "hexes"),
    },
    scoped=True,
)


def cannot_transfer(game: Game, handle: str, theatre: str) -> Illegal | None:
    plane, unit = game.aircraft[handle], game.units[handle]
    if grounded := activity.grounded(game, handle) or limits.no_transfer(game, handle, theatre):
        return grounded
    if unit.box != "available" and not unit.flew:
        reason = duties.whereabouts(game, handle).reason
        return Illegal(f"{reason}, and has not just flown a mission", "9.11")
    if unit.base == theatre:
        return Illegal(f"{handle} is already based there", "9.11")
    carrier = "carrier" in plane.traits
    bases = plane.theatres if carrier else game.scenario.commands(plane.theatres)
    if (carrier or "theatres" in game.state.options) and bases and theatre not in bases:
        reason = f"{handle} may not be based in {game.scenario.theatre_name(theatre)}"
        return Illegal(reason, "9.12.2" if carrier else "22.2")
    if "severe" in (game.weather(unit.base), game.weather(theatre)):
        return Illegal(f"Severe storms keep {handle} from transferring", "14.2.3")
    reach = {"short": 0, "medium": 1}.get(plane.range, len(game.scenario.theatres))  # 9.11.1.2
    if unit.flew and game.scenario.theatres_apart(unit.base, theatre) > reach:
        return Illegal(f"{handle} has not the range to go there after its mission", "9.11.1.1")
    return None


class Transfer(AirOrder):
    kind = "transfer"

    def resolve(self, game: Game, taken: set[str]) -> Sequence[AirOrder]:
        objector = partial(cannot_transfer, game, theatre=self.request.where)
        # A unit that has flown loses nothing by it; one that has not must pass maintenance.
        units = picks.choose(
            game, self.side, self.request.units, objector, lambda h: (game.units[h].flew, 0), taken
        )
        taken.update(units)
        return [Transfer(self.side, self.request.model_copy(update={"units": picks.named(units)}))]

    def apply(self, game: Game) -> None:
        asked(game, Landing).note(self.request)
        for handle in self.units:
            rule = "9.11.1" if game.units[handle].flew else "9.11.2"
            game.change(handle, box="flown", base=self.request.where, flew=False)
            game.report("transfer", rule, self.side, units=[handle], theatre=self.request.where)


class Landing(AirQuestion):
    name = "tww-transfers"
    takes = frozenset({"transfer"})
    planned = ("transfer",)
    topic = TRANSFERS
    charts = ("air",)
    cites = "9.11"

    def order(self, request: Request) -> AirOrder:
        return Transfer(self.side, request)

    def able(self, game: Game, theatre: str) -> list[str]:
        own = [h for h in game.aircraft if game.side_of(h) == self.side]
        return [handle for handle in own if not cannot_transfer(game, handle, theatre)]

    def empty(self, game: Game) -> bool:
        return not any(self.able(game, theatre) for theatre in game.scenario.theatres)

    def by_standing_order(self, game: Game, standing: Ruling) -> list[Request]:
        return [
            Request(kind="transfer", where=game.scenario.theatre[hexes[0]], units=picks.named([h]))
            for h in game.aircraft
            if game.side_of(h) == self.side
            and (hexes := game.ruling(self.side, TRANSFERS, [h]).arguments)
        ]

    def prompt(self, game: Game) -> Prompt:
        text = (
            "Air units may transfer to another theatre, where they must pass maintenance. "
            "`plan` seals air orders for the coming turn."
        )
        lines = (f"transfer {h} to {t}" for t in game.scenario.theatres for h in self.able(game, t))
        return Prompt(text, next(lines, "done"))

    def offers(self, game: Game, picks_made: Sequence[str]) -> Offers:
        theatres = game.scenario.theatres
        if picks_made and (theatre := picks_made[0]) in theatres:
            offers = [
                Offer(
                    f"{game.scenario.label([h])} from "
                    f"{game.scenario.theatre_name(game.units[h].base)}",
                    f"transfer {h} to {theatre}",
                )
                for h in self.able(game, theatre)
            ]
            return Offers(f"Which unit goes to {game.scenario.theatre_name(theatre)}?", offers)
        offers = [
            Offer(f"To {t.name}", pick=key) for key, t in theatres.items() if self.able(game, key)
        ]
        return self.menu(game, offers)


def _parse(phrase: Phrase) -> Order:
    theatre = picks.read_theatre(phrase.clause("to"))
    if not theatre or not phrase.words or not (units := picks.read(phrase)):
        raise phrase.malformed("Name the air units and their new theatre")
    return Transfer(phrase.side, Request(kind="transfer", where=theatre, units=units))


TRANSFER = Verb(
    ("transfer", "rebase"),
    "transfer AIRCRAFT to THEATRE",
    "Move air units to another theatre, as the turn ends",
    _parse,
)

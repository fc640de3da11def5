"""Section 3: set-up. Every unit begins in a default hex, and may be moved from it."""

from collections.abc import Sequence
from dataclasses import dataclass

from fulda.engine.core.board import Hex
from fulda.engine.core.errors import Illegal
from fulda.engine.core.steps import Offer, Offers, Prompt, asked
from fulda.engine.core.text import counted
from fulda.engine.wargame.questions.orders import OnUnits

from .arrivals.zoned import ZonedPlacement
from .books.book import Zone
from .game import Order, Phrase, StalinGame, Step, Verb

DRAWN = 33
MOST_SWAPS = 6
MOST_ASHORE = 3


class Muster(Step):
    """Sandown 3.4: where there is a mix of divisions, the Soviet force is drawn from it blind."""

    name = "muster"

    def run(self, game: StalinGame) -> None:
        drawn = game.in_order(game.draw(game.pool("mix"), DRAWN))
        for handle in drawn:
            game.put(handle, game.counters[handle].hex)
        if drawn:
            game.report("draw.muster", "3.4", "east", units=drawn)
        game.push(SetUp(side="east", units=game.in_order({*game.forces("east"), *drawn})))


class SetUp(ZonedPlacement):
    name = "free-set-up"
    takes = frozenset({"place", "reserve", "swap"})

    def rule(self, game: StalinGame) -> str:
        return "3.1"

    def zones(self, game: StalinGame, handle: str) -> list[Zone]:
        counter = game.counters[handle]
        if counter.side == "east" and "paradrop" in counter.traits:
            rule = game.scenario.books[0].reserves_rule
            return [Zone(frozenset(), "off the map until it drops or marches in", rule)]
        return [zone for book in game.scenario.books if (zone := book.set_up_zone(counter))]

    def crowded(self, game: StalinGame, handles: Sequence[str], at: Hex) -> Illegal | None:
        if self.side == "east" and game.scenario.owner[at] == "west":  # Sandown 3.5
            ashore = [
                h
                for h in game.forces("east")
                if h not in handles and game.scenario.owner[game.at(h)] == "west"
            ]
            if len(ashore) + len(handles) > MOST_ASHORE or any(game.at(h) != at for h in ashore):
                return Illegal(
                    "At most three units start on the Black Sea coast, in one hex", "3.5"
                )
        return super().crowded(game, handles, at)

    def idle(self, game: StalinGame) -> list[str]:
        return []

    def spare(self, game: StalinGame) -> list[str]:
        """Sandown 3.4: the divisions that a swap could fetch."""
        if self.side != "east" or game.state.swaps >= MOST_SWAPS:
            return []
        return [handle for handle in game.pool("mix") if handle not in self.units]

    def prompt(self, game: StalinGame) -> Prompt:
        text = "This is the default set-up. `place UNITS in HEX` changes it"
        if self.side == "east":
            text += "; `reserve UNITS` holds Soviet divisions off the map, safe from the bomb"
        if self.spare(game):
            left = counted(MOST_SWAPS - game.state.swaps, "time")
            text += f"; `swap UNIT for UNIT` ({left}) costs a victory point each"
        text += ". Look over your standing orders too, then `done` accepts it."
        return Prompt(text, "done", game.front(self.side))

    def offers(self, game: StalinGame, picks: Sequence[str]) -> Offers:
        if picks and picks[0] not in self.units:
            picks = []
        if len(picks) > 1:
            offers = [
                Offer(f"{h} {game.shown(h)} {game.counters[h].symbol}", f"swap {picks[0]} for {h}")
                for h in self.spare(game)
            ]
            return Offers(f"Swap {picks[0]} for which? You will need a victory point more.", offers)
        found, more = super().offers(game, picks), []
        if picks and game.units[picks[0]].hex and not _cannot_reserve(game, picks[0]):
            more.append(Offer("Hold in reserve", f"reserve {picks[0]}"))
        if picks and self.spare(game):
            more.append(Offer("Swap it for…", pick="swap"))
        return found._replace(offers=[*more, *found.offers])

    def run(self, game: StalinGame) -> None:
        held = [handle for handle in self.units if not game.units[handle].hex]
        game.state.reserve += held
        for at in sorted(game.stacks[self.side]):
            game.take(at, self.side)
        game.state.fallen = []
        game.report("set-up", "3.1", self.side, units=held)


def _cannot_reserve(game: StalinGame, handle: str) -> Illegal | None:
    counter = game.counters[handle]
    if counter.nation != "SU" or not {"austria", "hungary"}.isdisjoint(counter.traits):
        reason = f"{handle} must set up on the map; only free Soviet divisions go into reserve"
        return Illegal(reason, game.scenario.books[0].reserves_rule)
    return None


def _setting_up(game: StalinGame, handles: Sequence[str]) -> SetUp:
    question = asked(game, SetUp)
    if strangers := [handle for handle in handles if handle not in question.units]:
        raise Illegal(f"{strangers[0]} is not among the units that you are setting up", "3.1")
    return question


class Reserve(OnUnits[StalinGame]):
    kind = "reserve"

    def apply(self, game: StalinGame) -> None:
        _setting_up(game, self.units)
        for handle in self.units:
            if reason := _cannot_reserve(game, handle):
                raise reason
        for handle in self.units:
            game.put(handle, None)


@dataclass
class Swap(Order):
    kind = "swap"
    old: str
    new: str

    def __str__(self) -> str:
        return f"swap {self.old} for {self.new}"

    def apply(self, game: StalinGame) -> None:
        question = _setting_up(game, [self.old])
        if game.state.swaps >= MOST_SWAPS:
            raise Illegal("You have made all six swaps", "3.4")
        if self.new not in question.spare(game):
            raise Illegal(f"{self.new} is not among the divisions left undrawn", "3.4")
        hexes = [game.units[self.old].hex, game.counters[self.new].hex]
        game.put(self.old, None)
        question.units = game.in_order({*question.units, self.new} - {self.old})
        game.put(
            self.new,
            next((a for a in hexes if a and not question.refusal(game, [self.new], a)), None),
        )
        game.state.swaps += 1
        game.report("swap", "4.4", "east", units=[self.new], old=self.old)


def _reserve(phrase: Phrase) -> Order:
    question = phrase.game.question
    return Reserve(phrase.units(lambda h: isinstance(question, SetUp) and h in question.units))


def _swap(phrase: Phrase) -> Order:
    other = phrase.clause("for", "with")
    units = phrase.units() + (other.units() if other else [])
    if len(units) != 2:
        raise phrase.malformed("Name one division to give up and one to take")
    return Swap(*units)


VERBS = (
    Verb(("reserve",), "reserve UNITS", "At set-up, hold Soviet divisions off the map", _reserve),
    Verb(
        ("swap", "trade"),
        "swap UNIT for UNIT",
        "At Sandown's set-up, trade a drawn division for one of your choice",
        _swap,
    ),
)

"""Section 11: who arrives, and where."""

from collections.abc import Iterable, Sequence

from fulda.engine.core.board import Hex
from fulda.engine.core.errors import Illegal
from fulda.engine.core.standing import Option, Ruling, Topic
from fulda.engine.core.steps import Offers
from fulda.engine.core.text import counted

from ..paradrops import Airborne
from ..placement import Placement
from . import paradrops
from .game import BrezhnevGame, Step

LAST_ARTILLERY_TURN = 7
HEXES_PER_TERRITORIAL = 3

TERRITORIALS = Topic(
    "territorials",
    "Where the German territorial brigades go, inside the first Soviet turn",
    {
        "front": Option("Frankfurt, then the cities nearest Soviet units"),
        "hexes": Option("the named cities first", "hexes"),
        "ruhr": Option("the Ruhr first"),
    },
    weighty=True,
)
_ENTRY = {
    "SU": ("11.3", "on the east edge"),
    "UK": ("11.8", "on the west edge, in the Netherlands or Germany north of the Moselle"),
    "NL": ("11.9", "on the west edge in the Netherlands"),
    "BE": ("11.9", "on the west edge in Belgium"),
    "FR": ("11.9", "on the west edge in France"),
    "US": ("11.7", "on the west edge in France"),
    "CA": ("11.7", "on the west edge in France"),
}


def _scheduled(game: BrezhnevGame, side: str) -> list[str]:
    """11.9. A unit that found no legal hex in its own turn tries again."""
    due = (handle for turn in range(1, game.state.turn + 1) for handle in game.pool(f"turn {turn}"))
    return [handle for handle in due if game.side_of(handle) == side]


class SovietReinforcements(Step):
    name = "soviet-reinforcements"

    def unforeseeable(self, game: BrezhnevGame) -> bool:
        return True

    def run(self, game: BrezhnevGame) -> None:
        game.begin_phase("Reinforcements")
        turn = game.state.turn
        units = game.draw(game.pool("pool artillery"), 1 if turn <= LAST_ARTILLERY_TURN else 0)
        units += game.draw(game.pool("pool soviet"), turn) + _scheduled(game, "east")
        if units:
            game.report("draw.soviet", "11.2", "east", units=units)
            game.push(Reinforcements(side="east", units=units))


class NatoReinforcements(Step):
    name = "nato-reinforcements"

    def run(self, game: BrezhnevGame) -> None:
        units = [] if game.frankfurt_interim else _roll_for(game, "pool us", "11.5")
        units += _roll_for(game, "pool uk", "11.8")
        if scheduled := _scheduled(game, "west"):
            game.report("draw.due", "11.9", "west", units=scheduled)
        if units or scheduled:
            game.push(Reinforcements(side="west", units=units + scheduled))


def _roll_for(game: BrezhnevGame, pool: str, rule: str) -> list[str]:
    if not game.pool(pool):
        return []
    die = game.roll()
    units = game.draw(game.pool(pool), die // 2)
    game.report("draw.nato", rule, "west", units=units, pool=pool, die=die)
    return units


class Reinforcements(Airborne[BrezhnevGame]):
    name = "reinforcements"

    def _by_frankfurt(self, game: BrezhnevGame, handle: str) -> bool:
        """11.6: only while Frankfurt has never fallen."""
        return (
            game.nation(handle) in ("US", "CA")
            and game.state.frankfurt_out_until is None
            and game.scenario.outline.frankfurt in game.scenario.overland
        )

    def zone(self, game: BrezhnevGame, handle: str) -> Iterable[Hex]:
        if self._by_frankfurt(game, handle):
            return [game.scenario.outline.frankfurt]
        return game.scenario.entries[game.nation(handle)]

    def _entry(self, game: BrezhnevGame, handle: str) -> tuple[str, str]:
        if self._by_frankfurt(game, handle):
            return "11.6", "in Frankfurt"
        return _ENTRY.get(game.nation(handle), ("11.1", "on its own map edge"))

    def zone_name(self, game: BrezhnevGame, handle: str) -> str:
        return self._entry(game, handle)[1]

    def zone_rule(self, game: BrezhnevGame, handle: str) -> str:
        return "11.10" if handle in self.dropped else self._entry(game, handle)[0]

    def no_drop(self, game: BrezhnevGame, handles: Sequence[str], at: Hex) -> Illegal | None:
        return paradrops.no_drop(game, self, handles, at)

    def drop_zones(self, game: BrezhnevGame, handle: str) -> Offers:
        return paradrops.zones(game, self, [handle])


class TerritorialsArrive(Step):
    name = "territorials-arrive"

    def run(self, game: BrezhnevGame) -> None:
        if units := game.pool("territorials"):
            game.begin_phase("Territorials")
            game.push(Territorials(side="west", units=units))


def territorial_caveats(game: BrezhnevGame, target: Hex) -> list[str]:
    """What a forecast cannot know, while NATO has yet to choose the brigades' cities."""
    # A rehearsal places them by the default standing order, which may not be NATO's own.
    guessed = [h for e in game.events if game.rehearsing and e.rule == "11.11" for h in e.units]
    if there := [handle for handle in game.stack(target) if handle in guessed]:
        return [f"that assumes that NATO puts the territorial brigade {there[0]} there (11.11)"]
    pending = game.pool("territorials") and game.state.turn == 1 and not game.state.fight_first
    if (guessed or pending) and any(target in c.hexes for c in game.scenario.german_cities):
        return ["NATO may first put a territorial brigade there (11.11)"]
    return []


class Territorials(Placement[BrezhnevGame]):
    """11.11."""

    name = "territorials"
    topic = TERRITORIALS
    what = "territorial brigade"

    def rule(self, game: BrezhnevGame) -> str:
        return "11.11"

    def zone(self, game: BrezhnevGame, handle: str) -> Iterable[Hex]:
        cities = game.scenario.german_cities
        return [at for city in cities for at in city.hexes if game.control(at) == "west"]

    def zone_name(self, game: BrezhnevGame, handle: str) -> str:
        return "in West German cities that you control"

    def crowded(self, game: BrezhnevGame, handles: Sequence[str], at: Hex) -> Illegal | None:
        taken = [self.arrived.get(h, game.units[h].hex) for h in self.units if h not in handles]
        if len(handles) > 1 or at in taken:
            return Illegal("A hex takes only one territorial brigade", "11.11")
        city = next(city for city in game.scenario.german_cities if at in city.hexes)
        limit = -(-len(city.hexes) // HEXES_PER_TERRITORIAL)
        if sum(where in city.hexes for where in taken) >= limit:
            return Illegal(f"{city.name} takes only {counted(limit, self.what)}", "11.11")
        return super().crowded(game, handles, at)

    def ranked(self, game: BrezhnevGame, hexes: list[Hex], standing: Ruling) -> list[Hex]:
        named = standing.arguments
        ruhr = game.board.with_feature("ruhr") if standing.option == "ruhr" else ()
        frankfurt = game.scenario.outline.frankfurt
        nearest = super().ranked(game, hexes, standing)
        return sorted(
            nearest, key=lambda at: 0 if at in named or at in ruhr else 1 if at == frankfurt else 2
        )

    def turned_away(self, game: BrezhnevGame, handles: list[str]) -> None:
        for handle in handles:
            game.eliminate(handle)
        game.report("loss.territorials", "11.11", self.side, units=handles, lost=handles)

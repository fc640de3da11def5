"""5.4: the hexes and hexsides that are open to a unit as things stand."""

from collections.abc import Iterable, Iterator

from ...core.board import Hex
from ...core.errors import Illegal
from ...core.sides import Side
from ..counters import Gait
from ..war import War


def sea_open(game: War, side: Side, zone: str) -> bool:
    """Whether a side may use a naval zone freely (13.1, 13.4.1)."""
    sea = game.scenario.outline.seas.get(zone)
    if not sea or side not in sea.groups:
        return False

    def holds(name: str) -> bool:
        places = (p for p in game.board.places if p.name == name)
        return any(game.holds(side, place.hexes[0]) for place in places)

    return game.memo(("sea", side, zone), lambda: all(map(holds, sea.needs)))


def _bridges_down(game: War, side: Side) -> bool:
    """The Pact's hold on the Baltic turns Denmark's bridges to sea for NATO (13.4.1)."""
    return side == "west" and sea_open(game, "east", "baltic")


def confined_to(game: War, handle: str) -> tuple[str, str]:
    """The country that a unit may not leave, if there is one, and the rule."""
    if game.has(handle, "territorial"):
        return game.nation(handle), "15.1.3"
    if game.reacting:
        return game.scenario.outline.forward_movement, "15.9.3"
    return "", ""


class Passage:
    def __init__(self, game: War, side: Side, gait: Gait, country: str = "") -> None:
        world = game.scenario
        self.game, self.gait, self.country = game, gait, country
        self._legs = world.legs(gait)
        self._shut = {*game.neutral_ground, *game.enemy_hexes(side)}  # 5.4.1, 5.4.2
        if gait.flies:  # 5.4.3
            superiority = game.state.superiority
            self._shut.update(
                a for a in world.open_sea if superiority.get(world.theatre[a]) != side
            )
        self._no_bridges = _bridges_down(game, side) and not gait.flies

    @classmethod
    def of(cls, game: War, handle: str) -> "Passage":
        key = game.side_of(handle), game.counters[handle].gait, confined_to(game, handle)[0]
        return game.memo(key, lambda: cls(game, *key))

    def open(self, at: Hex) -> bool:
        return at not in self._shut and self.country in ("", self.game.scenario.country[at])

    def steps(self, origin: Hex) -> Iterable[tuple[Hex, int]]:
        """Each neighbour that can be entered, with the cost of the terrain."""
        legs = self._legs[origin]
        if not (self.country or self._no_bridges) and self._shut.isdisjoint(legs):
            return legs.items()
        return self._open_steps(origin)

    def _open_steps(self, origin: Hex) -> Iterator[tuple[Hex, int]]:
        for to, cost in self._legs[origin].items():
            if to in self._shut or (self.country and not self.open(to)):
                continue
            if self._no_bridges and self._danish_bridge(origin, to):
                wading = self.game.charts.hexsides["sea"].cost(self.gait)
                if self.gait.amphibious and wading is not None:
                    yield to, cost + wading
            else:
                yield to, cost

    def _danish_bridge(self, origin: Hex, to: Hex) -> bool:
        game = self.game
        return "bridge" in game.board.between(origin, to) and game.scenario.country[to] == "DK"

    def allows(self, origin: Hex, to: Hex) -> bool:
        return any(step == to for step, _ in self.steps(origin))


def out_of_bounds(game: War, handle: str, at: Hex) -> Illegal | None:
    """Why a unit may not be in a hex, however it comes there and whoever holds it."""
    world, where = game.scenario, game.board.describe(at)
    if at in game.neutral_ground:
        return Illegal(f"{where} is in a neutral country", "5.4.2")
    if world.terrain(at).cost(game.counters[handle].gait) is None:
        rule = "5.4.3" if at in world.sea else "5.4.4"
        return Illegal(f"{handle} cannot enter {world.terrain(at).name.lower()} at {where}", rule)
    country, rule = confined_to(game, handle)
    if country not in ("", world.country[at]):
        return Illegal(f"{handle} may not leave {world.nation_name(country)}", rule)
    return None


def barred(game: War, handle: str, at: Hex) -> Illegal | None:
    if at in game.enemy_hexes(game.side_of(handle)) and at not in game.neutral_ground:
        return Illegal(f"{game.board.describe(at)} holds an enemy unit", "5.4.1")
    return out_of_bounds(game, handle, at)


def not_homeward(game: War, handle: str, to: Hex) -> Illegal | None:
    """A demoralized unit may only draw nearer to its own country, or stay in it (17.4.1)."""
    nation, origin = game.nation(handle), game.units[handle].hex
    home = game.scenario.lands[nation]
    if game.state.morale.get(nation) != "demoralized" or to in home or not origin:
        return None
    distances = game.scenario.distances(home)
    if to in distances and distances[to] < distances.get(origin, distances[to] + 1):
        return None
    name = game.scenario.nation_name(nation)
    return Illegal(f"{handle} is demoralized, and must make for {name}", "17.4.1")

"""Going by air and by sea, where it gains what marching cannot."""

from collections.abc import Iterator

from ...core.board import Hex
from ...core.errors import Illegal
from ..air import picks
from ..ground.routes import ALLOWANCE
from ..state import Mission
from ..transport import by_air, by_sea
from . import weights
from .posting import Posting
from .terrain import FAR
from .wording import spot

Journey = by_air.Fly | by_sea.Land


def stands_by(posting: Posting, handle: str, at: Hex) -> bool:
    """Whether an advancing side's airborne or marine brigade could embark there."""
    game, situation = posting.game, posting.situation
    if not situation.temper.presses or game.size([handle]) > 1:
        return False
    if game.has(handle, "airborne"):
        return at in game.scenario.airheads and situation.gap(at) > 1
    return game.has(handle, "amphibious") and at in game.scenario.ports


class Assaults:
    def __init__(self, posting: Posting) -> None:
        self.posting, self.situation, self.game = posting, posting.situation, posting.game
        self.lines: list[str] = []
        self.targets: list[Hex] = []
        self._goals: list[Hex] = []
        self._lift = by_air.points_left(self.game, self.situation.side)
        self._craft = by_sea.PACT_LANDING_CRAFT - max(
            self.game.state.landing_craft.values(), default=0
        )

    def run(self) -> None:
        game = self.game
        if game.reacting or "reserve" in game.stage.flags:
            return
        for handle in list(self.posting.free):
            for journey in self._journeys(handle):
                if self._order(handle, journey):
                    break

    def _journeys(self, handle: str) -> Iterator[Journey]:
        """Best first."""
        game, origin = self.game, self.game.units[handle].hex
        flies = game.has(handle, "airborne") and not by_air.cannot_board(game, handle, True)
        if game.has(handle, "amphibious") and origin in game.scenario.ports:
            yield from (by_sea.Land([handle], at) for at in self._prizes(handle, by_water=True))
        if flies:
            yield from (by_air.Fly([handle], at, True) for at in self._prizes(handle))
            yield from (by_air.Fly([handle], at, False) for at in self._airheads(handle))

    def _prizes(self, handle: str, by_water: bool = False) -> list[Hex]:
        """Empty objectives that are worth the risk, and that the unit cannot walk to."""
        game, posting, situation = self.game, self.posting, self.situation
        values = {}
        for at, worth in posting.wanted.items():
            if not game.stack(at) and at not in posting.reach(handle):
                # A port that is taken from the sea becomes a source (8.2).
                supplied = by_water and at in game.scenario.ports
                value = situation.prizes[at] if supplied else worth
                if value >= weights.ASSAULT and (supplied or not situation.stranding(handle, at)):
                    values[at] = value - situation.danger(at, situation.force(handle))
        worthwhile = [at for at, value in values.items() if value >= weights.ASSAULT]
        return sorted(worthwhile, key=lambda at: -values[at])

    def _airheads(self, handle: str) -> list[Hex]:
        game, way, origin = self.game, self.posting.line.way, self.game.units[handle].hex
        if origin and stands_by(self.posting, handle, origin):
            return []
        limit = way.get(origin or "", FAR) - weights.LONG_HAUL
        hexes = [
            at
            for at in game.scenario.airheads
            if way.get(at, FAR) <= limit
            and self.situation.gap(at) >= ALLOWANCE // 2
            and game.holds(self.situation.side, at)
        ]
        return sorted(hexes, key=lambda at: (way.get(at, FAR), at))

    def _order(self, handle: str, journey: Journey) -> bool:
        game, at = self.game, journey.goal
        marked = any(marker.hex == at for marker in game.state.strikes)
        if marked or at in self._goals or not self.posting.has_room([handle], at):
            return False
        try:
            if not self._book(handle, journey):
                return False
        except Illegal:
            return False
        self._goals.append(at)
        self.targets += [at] * bool(self.posting.wanted.pop(at, 0.0))
        self.posting.expect(handle, at)
        self.lines.append(f"{journey}  # {spot(game, at)}")
        return True

    def _book(self, handle: str, journey: Journey) -> bool:
        """Spend the transport for it, if there is enough."""
        game = self.game
        if isinstance(journey, by_sea.Land):
            journey.check(game)
            if game.size([handle]) > self._craft or self.situation.gap(game.at(handle)) == 1:
                return False
            self._craft -= game.size([handle])
            return True
        mission = journey.check(game)
        if mission.points > self._lift or not self._escort(journey, mission):
            return False
        # Transports that are shot down are lost to later flights, so there is one flight a sheet.
        self._lift = 0
        return True

    def _escort(self, journey: by_air.Fly, mission: Mission) -> bool:
        """Whether it is safe to fly: no fighter can meet it, or it is a drop with an escort."""
        game, situation = self.game, self.situation
        if not picks.ready(picks.fighters, game, situation.enemy, mission):
            return True
        escorts = picks.ready(picks.fighters, game, situation.side, mission)[:1]
        journey.escorts = picks.named(escorts)
        return bool(escorts) and journey.assault

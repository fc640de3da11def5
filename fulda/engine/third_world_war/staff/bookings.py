"""A movement phase's aircraft, escorts and landing craft, as journeys are booked on them."""

from collections import Counter

from fulda.engine.core.board import Hex
from fulda.engine.core.errors import Illegal
from fulda.engine.staff.wording import spot

from ..rules import zones
from ..rules.air import duties, picks
from ..rules.transport import by_air, by_sea
from ..state import Mission
from .posting import Posting

Journey = by_air.Fly | by_sea.Land | by_sea.Sail


class Bookings:
    def __init__(self, posting: Posting) -> None:
        self.posting, self.situation, self.game = posting, posting.situation, posting.game
        self.lines: list[str] = []
        self.lift = by_air.points_left(self.game, self.situation.side)
        self._craft = Counter(self.game.state.landing_craft)
        self._flown_to: set[Hex] = set()
        self._escorts: list[str] = []

    def book(self, handle: str, journey: Journey) -> bool:
        """Order it, if it is legal and safe and there is transport enough."""
        game, at = self.game, journey.goal
        marked = any(marker.hex == at for marker in game.state.strikes)
        if marked or not self.posting.has_room([handle], at):
            return False
        try:
            if isinstance(journey, by_air.Fly):
                booked = self._by_air(journey)
            else:
                booked = self._by_sea(handle, journey)
        except Illegal:
            return False
        if booked:
            self.posting.expect(handle, at)
            self.lines.append(f"{journey}  # {spot(game, at)}")
        return booked

    def _by_sea(self, handle: str, journey: by_sea.Seaborne) -> bool:
        game, side = self.game, self.situation.side
        journey.check(game)
        if self.situation.gap(game.units[handle].hex) == 1 and not self._leaves_the_front(handle):
            return False
        if side == "east" and isinstance(journey, by_sea.Land):  # 13.3.3.1
            group = by_sea.group_of(game, side, journey.goal)
            if self._craft[group] + game.size([handle]) > by_sea.PACT_LANDING_CRAFT:
                return False
            self._craft[group] += game.size([handle])
        return True

    def _leaves_the_front(self, handle: str) -> bool:
        """Only for the last raids. In an enemy zone, another unit is told to stay (13.2)."""
        game, posting, at = self.game, self.posting, self.game.at(handle)
        if not self.situation.raiding:
            return False
        others = [h for h in game.stack(at) if h != handle]
        staying = any(posting.stands.get(h) == at for h in others)
        if staying or at not in zones.against(game, self.situation.side):
            return True
        if guard := min((h for h in others if h in posting.free), key=posting.wage, default=""):
            posting.send(guard, at)
        return bool(guard)

    def _by_air(self, journey: by_air.Fly) -> bool:
        if journey.goal in self._flown_to:  # 12.4
            return False
        mission = journey.check(self.game)
        if mission.points > self.lift or not self._escort(journey, mission):
            return False
        self.lift -= mission.points
        self._flown_to.add(journey.goal)
        return True

    def _escort(self, journey: by_air.Fly, mission: Mission) -> bool:
        """Whether it is safe to fly. An airlift can wait, so its escort must be their match."""
        game, situation = self.game, self.situation
        if not (enemy := picks.ready_fighters(game, situation.enemy, mission)):
            return True
        escorts = picks.ready_fighters(game, situation.side, mission, self._escorts)[:1]
        own, theirs = (
            max((duties.rating(game, h, "superiority", mission.theatre) for h in each), default=0)
            for each in (escorts, enemy)
        )
        if not escorts or (own < theirs and not journey.assault):
            return False
        journey.escorts = picks.named(escorts)
        self._escorts += escorts
        return True

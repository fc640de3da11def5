"""9.5.3 and 9.6.1: declaring strike missions."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import ClassVar

from fulda.engine.core.board import Hex
from fulda.engine.core.errors import Illegal, refuse
from fulda.engine.core.sides import Side, enemy_of
from fulda.engine.core.standing import Option, Ruling, Topic
from fulda.engine.core.steps import Offer, Offers, Prompt, asked
from fulda.engine.core.text import counted
from fulda.engine.core.title import Forecast
from fulda.engine.core.view import Mark

from ...game import Game, Order, Phrase, Verb
from ...state import DEEP_STRIKES, Mission, Pick, Request
from ..diplomacy import limits
from ..movement import bounds
from ..nuclear import arsenal, missiles, warheads
from ..questions import after, read_count
from . import duties, picks
from .duties import Raid, mission_for
from .plans import AirOrder, AirQuestion, RaidOrder, read_target, reserved

DEEP = Topic(
    "deep",
    "Deep strikes, when you have planned none",
    {
        "none": Option("fly none"),
        "logistics": Option("your best strike units, this many, hit enemy supply", "number"),
        "runways": Option("your best strike units, this many, crater runways", "number"),
    },
)
STRIKES = Topic(
    "strikes",
    "Strikes on the map, when you have planned none",
    {
        "none": Option("fly none"),
        "strongest": Option("strike this many of the strongest enemy stacks", "number"),
        "targets": Option("strike the named hexes, but for those with your own units", "hexes"),
    },
)
_EMPTY = "empty"


def off_limits(game: Game, mission: Mission) -> Illegal | None:
    at, state = mission.hex, game.state
    if too_soon := limits.no_strike(game, mission.side, at):
        return too_soon
    surprised = mission.side == "west" and game.outbreak and game.stage.side == "east"
    if surprised and (not at or at in game.pact_countries):
        reason = "As the war opens, NATO flies no deep strike, and no strike into a Pact country"
        return Illegal(reason, "20.5.3.1.2")
    if at in game.neutral_ground:
        return Illegal(f"{at} is in a neutral country", "16.0")
    if (
        at
        and mission.side == "east"
        and (astray := bounds.broken(game, "The Pact", bounds.of_neutrals(game, "east"), at))
    ):
        return astray
    if at and any((other.side, other.hex) == (mission.side, at) for other in state.missions):
        return Illegal(f"You already have a strike on {game.board.describe(at)}", "9.5.3.2")
    return None


def strongest_stacks(game: Game, side: Side) -> list[Hex]:
    """Those that may be struck, the front first."""
    stacks = game.stacks[enemy_of(side)]

    def rank(at: Hex) -> tuple[bool, int, Hex]:
        strength = sum(game.counters[handle].attack for handle in stacks[at])
        return game.gap(enemy_of(side), at) > 2, -strength, at

    hexes = sorted(stacks, key=rank)
    return [at for at in hexes if not off_limits(game, mission_for(game, side, "strike", at))]


class Strike(RaidOrder):
    kind = "strike"

    def _raiders(self, game: Game, mission: Mission, taken: set[str]) -> list[str]:
        """Bombs have no handles, so those of earlier lines are counted in `taken`."""
        request = self.request
        if not request.bombs:
            return picks.raiders(game, self.side, request.units, mission, taken)
        refuse(warheads.forbidden(game, self.side, mission.hex))
        unfit = {h for h in game.aircraft if warheads.cannot_carry(game, h, mission, request.bombs)}
        able = [h for pick in request.units for h in picks.matching(game, self.side, pick)]
        passed_over = unfit - set(self.units) if set(able) - unfit else set()
        raiders = picks.raiders(game, self.side, request.units, mission, taken | passed_over)
        aloft = sum(each.startswith("bomb ") for each in taken)
        warheads.check_load(game, mission, raiders, request.bombs, aloft)
        taken.update(f"bomb {aloft + n}" for n in range(request.bombs * len(raiders)))
        return raiders

    def resolve(self, game: Game, taken: set[str]) -> Sequence[AirOrder]:
        mission, request = self.mission(game), self.request
        refuse(off_limits(game, mission))
        raiders = self._raiders(game, mission, taken)
        if mission.hex and (len(raiders) > 1 or mission.hex in taken):
            raise Illegal("A side strikes a hex with one unit", "9.5.3.2")
        escorts = picks.fighters(game, self.side, request.escorts, mission, taken)
        if not all(pick.count for pick in request.escorts):
            escorts = escorts[
                : len(raiders) * duties.fighter_limit(game, self.side, mission.theatre)
            ]
        flights = [escorts[index :: len(raiders)] for index in range(len(raiders))]
        refuse(duties.too_many(game, self.side, mission, len(flights[0])))
        taken.update(raiders, escorts, [request.where])
        return [
            type(self)(
                self.side,
                request.model_copy(
                    update={
                        "units": picks.named([raider]),
                        "escorts": picks.named(flight),
                        # An empty bay is sealed like a full one, so the log tells nothing.
                        "bombs": request.bombs or (0 if game.state.nuclear.level else None),
                    }
                ),
            )
            for raider, flight in zip(raiders, flights, strict=True)
        ]

    def forecast(self, game: Game) -> Forecast:
        mission = self.mission(game)
        dice = duties.punch(game, self.units[0], mission)
        effect = {
            "logistics": "half their total in enemy stacking points goes unsupplied",
            "runways": "each 4 or 5 is a crater, and each 6 a unit destroyed",
            "strike": "rolled for each unit there; each 5 or 6 disrupts it",
        }[mission.kind]
        marks = [Mark(kind="strike", side=self.side, path=[mission.hex])] if mission.hex else []
        if bombs := self.request.bombs:
            effect += f"; and {counted(bombs, 'nuclear bomb')}"
        if own := game.stacks[self.side].get(mission.hex or ""):
            effect += f"; it hits your own {' '.join(own)}"
        return Forecast(f"if it gets through, {dice} dice: {effect}", marks)

    def apply(self, game: Game) -> None:
        asked(game, Raids).note(self.request)  # type: ignore[type-abstract]
        mission, escorts = self.mission(game), [pick.name for pick in self.request.escorts]
        duties.scramble(game, mission, self.side, self.units, escorts)
        mission.bombs, mission.aims = self.request.bombs or 0, self.request.aims
        game.state.missions.append(mission)
        rule = "9.5.1.2" if escorts else "9.6.1"
        game.report(
            "mission.strike",
            rule,
            self.side,
            units=[*self.units, *escorts],
            escorts=escorts,
            mission=mission.kind,
            at=mission.hex,
            theatre=mission.theatre,
        )


class DeepStrike(Strike):
    kind = "deep-strike"


def _label(game: Game, mission: Mission) -> str:
    if not mission.hex:
        text = duties.describe(game, mission)
        return text[0].upper() + text[1:]
    stack = game.stacks[enemy_of(mission.side)].get(mission.hex, ())
    return " · ".join(filter(None, [game.board.locate(mission.hex), " ".join(stack)]))


class Raids(AirQuestion):
    """Either kind of strike phase. Buttons go from a target to a unit to its escort."""

    planned: ClassVar[tuple[Raid, ...]]
    cites = "9.6.1"

    def order(self, request: Request) -> AirOrder:
        if request.missiles:
            return missiles.order(self.side, request)
        return (DeepStrike if request.kind in DEEP_STRIKES else Strike)(self.side, request)

    def empty(self, game: Game) -> bool:
        bombers = any(game.aircraft[h].strike for h in duties.on_call(game, self.side))
        return not bombers and not arsenal.left(game, self.side, "missile")

    def only_done(self, game: Game) -> bool:
        armed = arsenal.left(game, self.side, "missile") > 0
        return not (armed or self._open(game) or self._open(game, spare=True))

    @abstractmethod
    def targets(self, game: Game) -> list[tuple[Raid, str]]: ...

    def spare_targets(self, game: Game) -> list[tuple[Raid, str]]:
        """Those that buttons offer only when asked."""
        return []

    def _open(self, game: Game, spare: bool = False) -> dict[str, Mission]:
        found: dict[str, Mission] = {}
        flyable: dict[tuple[str, str], bool] = {}
        for kind, where in self.spare_targets(game) if spare else self.targets(game):
            mission = mission_for(game, self.side, kind, where)
            # Who can fly depends only on the theatre and, for a shaken nation, the country.
            area = mission.theatre, game.scenario.country.get(where, "")
            if area not in flyable:
                flyable[area] = bool(picks.ready_raiders(game, self.side, mission))
            if flyable[area] and not off_limits(game, mission):
                found[f"{kind}:{where}"] = mission
        return found

    def _line(self, mission: Mission, raider: str, escorts: Sequence[str] = ()) -> str:
        escort = f" escort {' '.join(escorts)}" if escorts else ""
        return f"{mission.kind} {mission.hex or mission.theatre} with {raider}{escort}"

    def _escorted(self, game: Game, missions: Sequence[Mission]) -> list[Request]:
        """The best raider for each, with an escort while more than half the fighters remain."""
        requests, taken = [], reserved(game, self.side)
        spare = len(game.in_box(self.side, "superiority")) // 2
        for mission in missions:
            raider = picks.ready_raiders(game, self.side, mission, taken)[:1]
            if raider and not off_limits(game, mission):
                escort = picks.ready_fighters(game, self.side, mission, taken)[: min(spare, 1)]
                spare -= len(escort)
                taken.update(raider, escort)
                where, units = mission.hex or mission.theatre, picks.named(raider)
                fields = {"kind": mission.kind, "where": where, "units": units}
                requests.append(Request.model_validate(fields | {"escorts": picks.named(escort)}))
        return requests

    def example(self, game: Game) -> tuple[str, Hex | None]:
        for mission in self._open(game).values():
            return self._line(
                mission, picks.ready_raiders(game, self.side, mission)[0]
            ), mission.hex
        return "done", None

    def offers(self, game: Game, picks_made: Sequence[str]) -> Offers:
        if missiles.PICK in picks_made[:1]:
            every = [mission_for(game, self.side, *target) for target in self.targets(game)]
            return missiles.offers(game, self.side, every, picks_made[1:])
        spare = _EMPTY in picks_made[:1]
        missions, picks_made = self._open(game, spare), picks_made[1:] if spare else picks_made
        if not picks_made or picks_made[0] not in missions:
            offers = [Offer(_label(game, m), pick=key) for key, m in missions.items()]
            if spare:
                text = "Strike which empty hex? Its marker attacks any unit that enters, yours too."
                return Offers(text, offers, next((m.hex for m in missions.values()), None))
            armed = arsenal.left(game, self.side, "missile") > 0
            launch = [Offer("Nuclear missiles", pick=missiles.PICK)] if armed else []
            if self._open(game, spare=True):
                launch.append(Offer("An empty hex", pick=_EMPTY))
            return self.menu(game, launch + offers)
        mission = missions[picks_made[0]]
        raiders = picks.ready_raiders(game, self.side, mission)
        if len(picks_made) < 2 or picks_made[1] not in raiders:
            offers = [
                Offer(
                    f"{game.scenario.label([h])}, rating {duties.punch(game, h, mission)}", pick=h
                )
                for h in raiders
            ]
            return Offers(
                f"Which unit flies the {duties.describe(game, mission)}?", offers, mission.hex
            )
        loads = [str(n) for n in range(warheads.load(game, picks_made[1], mission) + 1)]
        bombs = next((pick for pick in picks_made[2:3] if pick in loads), "")
        if len(loads) > 1 and not bombs:
            offers = [Offer(counted(int(n), "nuclear bomb"), pick=n) for n in loads]
            return Offers(f"What does {picks_made[1]} carry?", offers, mission.hex)
        fighters = picks.ready_fighters(game, self.side, mission)
        flights = [[], *([handle] for handle in fighters)]
        if len(fighters) > 1 and duties.fighter_limit(game, self.side, mission.theatre) > 1:
            flights.insert(1, fighters[:2])
        offers = [
            Offer(
                game.scenario.label(flight) or "No escort",
                self._line(mission, picks_made[1], flight) + (f" bombs {bombs}" if bombs else ""),
            )
            for flight in flights
        ]
        return Offers(f"Who escorts {picks_made[1]}?", offers, mission.hex)


class DeepStrikes(Raids):
    name = "tww-deep-strikes"
    takes = frozenset({"deep-strike"})
    precedes = after("deep-strike")
    planned = ("logistics", "runways")
    topic = DEEP
    charts = ("air",)

    def targets(self, game: Game) -> list[tuple[Raid, str]]:
        theatres = sorted(game.scenario.theatres.values(), key=lambda theatre: not theatre.main)
        return [(kind, theatre.key) for theatre in theatres for kind in self.planned]

    def empty(self, game: Game) -> bool:
        limited = limits.pre_war(game) or game.outbreak
        return (limited and not self._open(game)) or super().empty(game)

    def by_standing_order(self, game: Game, standing: Ruling) -> list[Request]:
        option, count = standing
        wanted = [target for target in self.targets(game) if target[0] == option][:1]
        return self._escorted(
            game, [mission_for(game, self.side, *t) for t in wanted for _ in range(int(count[0]))]
        )

    def prompt(self, game: Game) -> Prompt:
        text = (
            "Deep strikes: `logistics` puts enemy units out of supply, and `runways` grounds enemy "
            "aircraft next turn. Each air unit flies once a turn."
        )
        return Prompt(text, self.example(game)[0])


class Strikes(Raids):
    name = "tww-strikes"
    takes = frozenset({"strike"})
    precedes = after("strike")
    planned = ("strike",)
    topic = STRIKES

    def targets(self, game: Game) -> list[tuple[Raid, str]]:
        return [("strike", at) for at in strongest_stacks(game, self.side)]

    def spare_targets(self, game: Game) -> list[tuple[Raid, str]]:
        """9.5.3.2. The empty hexes beside the enemy's strongest stacks."""
        around = (n for at in strongest_stacks(game, self.side) for n in game.board.neighbours[at])
        scenario = game.scenario
        barred = {*game.stacks["east"], *game.stacks["west"], *scenario.closed, *scenario.sea}
        return [("strike", at) for at in dict.fromkeys(around) if at not in barred]

    def empty(self, game: Game) -> bool:
        """Before the war, with no enemy to strike, only a plan interdicts an empty hex."""
        quiet = limits.pre_war(game) and not self.plan(game) and not self._open(game)
        return quiet or super().empty(game)

    def by_standing_order(self, game: Game, standing: Ruling) -> list[Request]:
        option, hexes = standing
        if option == "strongest":
            hexes = strongest_stacks(game, self.side)[: int(hexes[0])]
        return self._escorted(game, [mission_for(game, self.side, "strike", at) for at in hexes])

    def prompt(self, game: Game) -> Prompt:
        text = (
            "Strikes: each attacks every unit in a hex, and any that enters it for a full turn. "
            "Air units kept back can fly ground attack."
        )
        return Prompt(text, *self.example(game))


def _parse(phrase: Phrase, kind: Raid) -> Order:
    clauses = phrase.clauses(
        units=("with",),
        escorts=("escort", "escorts", "escorted"),
        bombs=("bombs", "nukes"),
        aims=("against",),
    )
    kind, where = read_target(phrase, kind)
    units = picks.read(clauses.get("units")) or [Pick()]
    request = Request(
        kind=kind, where=where, units=units, escorts=picks.read(clauses.get("escorts"))
    )
    request.bombs = read_count(clauses.get("bombs"), "bombs 2")
    request.aims = missiles.read_aims(clauses.get("aims"))
    if request.aims and not request.bombs:
        raise phrase.malformed("Only nuclear bombs are aimed `against` units")
    return (Strike if kind == "strike" else DeepStrike)(phrase.side, request)


LOGISTICS = Verb(
    ("logistics",),
    "logistics THEATRE with AIRCRAFT escort AIRCRAFT",
    "Deep strike on enemy supply; several units fly a mission each and share the escorts",
    lambda phrase: _parse(phrase, "logistics"),
)
RUNWAYS = Verb(
    ("runways", "crater"),
    "runways THEATRE with AIRCRAFT escort AIRCRAFT",
    "Deep strike on enemy airfields",
    lambda phrase: _parse(phrase, "runways"),
)
STRIKE = Verb(
    ("strike", "interdict", "bomb"),
    "strike PLACE with AIRCRAFT escort AIRCRAFT",
    "Strike a hex and interdict it for a turn; with no unit named, the best one flies",
    lambda phrase: _parse(phrase, "strike"),
)

"""4.4, 10.1 and 10.2: AWACS, repair, and giving aircraft their missions."""

import difflib
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from fulda.engine.core.errors import Illegal, Malformed, quoted, refuse
from fulda.engine.core.sides import Side
from fulda.engine.core.text import fold, listed

from ...game import Game, Order, Phrase, Step, Verb
from ...state import AirBox, Mission
from .. import topics
from ..logistics import arrivals
from ..politics import france
from ..questions import Choice
from . import nuclear, planes
from .planes import Role

LAUNCHES = {"east": 4, "west": 5}
MOST_AWACS = {"east": 3, "west": 7}
MOST_GROUND_SUPPORT = 9
ROLES: Mapping[Mission, Role | None] = {
    "superiority": "air",
    "bounce": "air",
    "support": "tactical",
    "interdiction": "tactical",
    "recon": "tactical",
    "infrastructure": "strategic",
    "airfields": "strategic",
    "sams": "strategic",
    "nuclear": None,
    "reforger": None,
}


class Awacs(Choice):
    name = "doomsday-awacs"
    topic = topics.AWACS
    cites = "4.4.1"

    def asks(self, game: Game) -> str:
        return (
            f"Roll for the AWACS advantage at {game.stores[self.side].awacs}, or rest to regain 1?"
        )

    def options(self, game: Game) -> Mapping[str, str]:
        return {"roll": "Roll", "rest": "Rest"}

    def pick(self, game: Game, options: Sequence[str]) -> str:
        return "rest" if game.stores[self.side].awacs <= self.policy(game).number else "roll"

    def take(self, game: Game, answer: str) -> None:
        stores = game.stores[self.side]
        if answer == "rest":
            stores.awacs = min(MOST_AWACS[self.side], stores.awacs + 1)
            game.report("check.awacs-rest", "4.4.1", self.side, value=stores.awacs)
        else:
            die = game.roll(10)
            game.report("check.awacs", "4.4.1", self.side, die=die, needed=stores.awacs)
            if die <= stores.awacs:
                game.state.advantage = self.side
                return
            stores.awacs = max(0, stores.awacs - 1)
        if self.side == "west":
            game.push(Awacs(side="east"))


class Turnaround(Step):
    """10.1: aircraft come home, and the damaged may be repaired."""

    name = "doomsday-turnaround"

    def run(self, game: Game) -> None:
        for handle, plane in game.state.aircraft.items():
            planes.change(game, handle, fired=False)
            if plane.box not in ("damaged", "lost") and not planes.has(game, handle, "reforger"):
                planes.send(game, handle, "available")
        for handle in (
            *planes.in_box(game, "west", "damaged"),
            *planes.in_box(game, "east", "damaged"),
        ):
            needed, die = (
                game.charts.nations[game.charts.aircraft[handle].nation].repair,
                game.roll(10),
            )
            planes.send(game, handle, "available" if die <= needed else "damaged")
            side = planes.side_of(game, handle)
            game.report("check.repair", "10.1", side, plane=handle, die=die, needed=needed)


def launches(game: Game, box: str) -> int:
    """10.2.3: how many aircraft an airfield box can send up."""
    row, fields = game.charts.airfields[box], game.state.airfields[box]
    each = LAUNCHES[row.side] - (1 if fields.chemical else 0) - fields.fallout
    return max(0, each) * (fields.count - fields.damaged)


def open_to_attack(game: Game, side: Side) -> list[str]:
    """The enemy's airfield boxes, leaving a neutral France alone."""
    boxes = (box for box in game.state.airfields if game.charts.airfields[box].side != side)
    return [box for box in boxes if box != "FR" or not france.waiting(game)]


def can_launch(game: Game, handles: Sequence[str]) -> bool:
    """Nations with the fewest boxes go first, each to its most exclusive box."""
    rows = sorted(
        (game.charts.airfields[b] for b in game.state.airfields), key=lambda r: len(r.users)
    )
    room = {row.box: launches(game, row.box) for row in rows}
    needs = Counter(
        game.charts.aircraft[h].nation for h in handles if not planes.has(game, h, "harrier")
    )
    for nation in sorted(needs, key=lambda n: (sum(n in row.users for row in rows), n)):
        for row in rows:
            taken = min(needs[nation], room[row.box]) if nation in row.users else 0
            needs[nation] -= taken
            room[row.box] -= taken
    return not any(needs.values())


def flying(game: Game, side: Side) -> list[str]:
    return [
        h
        for h, plane in game.state.aircraft.items()
        if plane.box in ROLES and planes.side_of(game, h) == side
    ]


def missions(game: Game, side: Side) -> str:
    """4.4.2: what the side that allocates second may review."""
    counts = {mission: len(planes.in_box(game, side, mission)) for mission in ROLES}
    return listed([f"{n} on {mission}" for mission, n in counts.items() if n], limit=len(counts))


def unable(game: Game, plane: str, mission: Mission) -> Illegal | None:
    role = ROLES[mission]
    if mission == "recon" and planes.side_of(game, plane) == "east":
        return Illegal("Only NATO flies reconnaissance", "10.4.4")
    if planes.has(game, plane, mission) or (role and planes.printed(game, plane, role)):
        return None
    return Illegal(f"{plane} cannot fly the mission `{mission}`", "1.3.1" if role else "10.2.5")


def default_missions(game: Game, side: Side) -> dict[str, Mission]:
    """For those still available, by the standing order, best first while airfields last."""
    style, _ = game.ruling(side, topics.AIR)
    chosen: dict[str, Mission] = {}
    counts: Counter[str] = Counter(game.state.aircraft[h].box for h in flying(game, side))

    idle = planes.in_box(game, side, "available")
    for plane in sorted(idle, key=lambda plane: -planes.priority(game, plane)):
        air, tactical, strategic = (
            planes.printed(game, plane, r) for r in ("air", "tactical", "strategic")
        )
        mission: Mission = "reforger" if planes.has(game, plane, "reforger") else "recon"
        if tactical and (style == "ground" or (tactical >= strategic and tactical > air)):
            mission = (
                "interdiction" if counts["support"] > 2 * counts["interdiction"] + 1 else "support"
            )
        elif strategic > air:
            mission = "infrastructure" if counts["sams"] else "sams"
        elif air:
            mission = "superiority"
        if strategic and style == "strike":
            mission = "infrastructure" if counts["sams"] else "sams"
        fits = can_launch(game, [*flying(game, side), *chosen, plane])
        if style != "none" and fits and not unable(game, plane, mission):
            chosen[plane] = mission
            counts[mission] += 1
    return chosen


@dataclass
class Fly(Order):
    kind = "muster"
    side: Side
    planes: list[str]
    mission: Mission | None
    target: str = ""

    def __str__(self) -> str:
        return " ".join(filter(None, ["fly", *self.planes, self.mission or "none", self.target]))

    def public(self) -> str:
        """A target is chosen only as the mission is flown (10.3)."""
        return str(replace(self, target=""))

    def _raiders(self, game: Game) -> list[str]:
        """The others on an airfield strike, with which these would share a target (10.3.3)."""
        box = planes.in_box(game, self.side, "airfields") if self.mission == "airfields" else []
        return [plane for plane in box if plane not in self.planes]

    def _aimed(self, game: Game) -> str:
        return next(filter(None, (game.state.aircraft[p].target for p in self._raiders(game))), "")

    def _illegal(self, game: Game) -> Illegal | None:
        for plane in self.planes:
            if (box := game.state.aircraft[plane].box) in ("damaged", "lost", "flown", "nuclear"):
                return Illegal(f"{plane} is not available: it is in the box `{box}`", "10.2.1")
            if self.mission and (why := unable(game, plane, self.mission)):
                return why
        if self.mission and not can_launch(game, list({*flying(game, self.side), *self.planes})):
            return Illegal("Your airfields cannot launch so many of those aircraft", "10.2.3")
        if self.target and (aimed := self._aimed(game)) not in ("", self.target):
            raiders = self._raiders(game)
            return Illegal(
                f"All airfield strikes fall on one box, and you have sent {listed(raiders)} "
                f"against {game.charts.airfields[aimed].name}",
                "10.3.3",
                f"`{replace(self, planes=[*raiders, *self.planes])}` sends them all there.",
            )
        if self.mission == "nuclear":
            if len(self.planes) > 1:
                return Illegal("Order nuclear strikes one aircraft at a time", "18.2")
            return nuclear.unreleased(game, game.charts.aircraft[self.planes[0]].nation, "air")
        return None

    def apply(self, game: Game) -> None:
        refuse(self._illegal(game))
        nation = game.charts.aircraft[self.planes[0]].nation
        if self.mission == "nuclear" and not nuclear.arm(game, nation, "air"):
            return
        box: AirBox = self.mission or "resting"
        target = self.target or self._aimed(game)
        # Each raider carries the target, since the one that named it may be shot down.
        for plane in (*self._raiders(game), *self.planes):
            planes.send(game, plane, box, target)
        game.report("check.mission", "10.2.4", self.side, planes=self.planes, mission=box)


def read_box(game: Game, phrase: Phrase) -> str:
    """An enemy airfield box, by its code or name."""
    boxes = [row for box, row in game.charts.airfields.items() if box in game.state.airfields]
    boxes = [row for row in boxes if row.side != phrase.side]
    for row in boxes:
        if fold("".join(phrase.words)) in (fold(row.box), fold(row.name)):
            return row.box
    raise phrase.malformed(
        f"Name an enemy airfield box: {listed([r.box for r in boxes], 'or') or 'there is none'}"
    )


def _aircraft(game: Game, phrase: Phrase) -> list[str]:
    """Each word is an aircraft, or the start of several: those of them with no mission yet."""
    own = [h for h in game.state.aircraft if planes.side_of(game, h) == phrase.side]
    found: list[str] = []
    for word in phrase.words:
        exact = [h for h in own if fold(h) == fold(word)]
        alike = [h for h in own if len(word) > 2 and fold(h).startswith(fold(word))]
        if not alike + exact and fold(word) != "and":
            near = difflib.get_close_matches(word, own, n=1)
            hint = f"Did you mean `{near[0]}`?" if near else "`chart air` lists them."
            raise Malformed(f"You have no aircraft called {quoted(word)}", hint=hint)
        found += exact or [h for h in alike if game.state.aircraft[h].box == "available"] or alike
    if not found:
        raise phrase.malformed("The aircraft are missing")
    return list(dict.fromkeys(found))


def _fly(phrase: Phrase) -> Order:
    game, keys = phrase.game, [fold(word) for word in phrase.words]
    cut = next((i for i, key in enumerate(keys) if key in (*ROLES, "none")), None)
    if cut is None:
        raise phrase.malformed(f"Name a mission: {listed([*ROLES, 'none'], 'or', limit=12)}")
    mission = next((each for each in ROLES if each == keys[cut]), None)
    rest = Phrase(game, phrase.side, phrase.words[cut + 1 :], phrase.usage)
    phrase.words, target = phrase.words[:cut], ""
    rest.flag("at", "on")
    if mission == "nuclear":
        target = nuclear.INFRASTRUCTURE if rest.flag(nuclear.INFRASTRUCTURE) else ""
        target = target or (
            f"airfields {read_box(game, rest)}" if rest.flag("airfields") else rest.spot()[0]
        )
    elif mission == "airfields" and rest.words:
        target = read_box(game, rest)
    elif mission == "reforger" and rest.words:
        names = rest.named()[0].members
        sites = (
            at for at, lift in arrivals.lifts(game).items() if at in names or set(lift) & set(names)
        )
        if not (target := next(sites, "")):
            raise Illegal("That division is not in the Reforger box", "15.1.2")
    else:
        rest.nothing_more()
    return Fly(phrase.side, _aircraft(game, phrase), mission, target)


FLY = Verb(
    ("fly",),
    "fly AIRCRAFT MISSION",
    f"Give aircraft a mission: {', '.join(ROLES)} or none. `airfields` and `nuclear` take a target",
    _fly,
)


def rate_ground_support(game: Game) -> None:
    """10.2.7"""
    for nation, values in game.state.support.items():
        side = game.scenario.side_of_nation(nation)
        own = [
            h
            for h in planes.in_box(game, side, "support")
            if game.charts.aircraft[h].nation == nation
        ]
        values["air"] = min(
            MOST_GROUND_SUPPORT, sum(max(0, planes.rating(game, h, "tactical")) for h in own)
        )

"""The system's orders as forms, and what else a board needs to know of it."""

from collections.abc import Callable, Iterable, Mapping
from typing import Literal, get_args

from fulda.engine.core import forms
from fulda.engine.core.board import Hex
from fulda.engine.core.forms import Form, Values, number, place, places, unit, units, word
from fulda.engine.core.sides import Side, enemy_of
from fulda.engine.wargame.touches import Touches

from ..game import Game
from ..rules.air import allocation, nuclear, planes
from ..rules.combat import assault, eligibility
from ..rules.command import readiness, supposing
from ..rules.command.phase import Command
from ..rules.logistics import arrivals, detachments
from ..rules.movement import legs, zones
from ..rules.movement.segments import Segment
from ..rules.politics import commanders
from ..rules.questions import Choice
from ..scenario import points
from ..setup.charts import KINDS
from ..setup.counters import SLOTS
from ..state import Posture

_Among = Callable[[Game, Side, Values], Iterable[str]]


def _commanding(game: Game, side: Side) -> bool:
    """In its own phase, an order to units activates them."""
    return isinstance(game.question, Command | Segment) and game.state.phasing == side


def _manoeuvring(game: Game, side: Side) -> bool:
    return _commanding(game, side) or isinstance(game.question, Segment)


def _hqs(game: Game, side: Side, chosen: Values) -> list[str]:
    return [hq for hq in game.hqs(side) if game.commands(hq)]


def _troops(game: Game, side: Side, chosen: Values) -> list[str]:
    return [handle for handle in game.troops(side) if game.commands(handle)]


def _under(reserve: bool) -> _Among:
    return lambda game, side, chosen: (
        [h for hq in chosen.get("HQ", ()) for h in readiness.candidates(game, hq, reserve=reserve)]
    )


def _attackers(game: Game, side: Side, chosen: Values) -> list[str]:
    """The active units that can get next to the target, and the Fresh ones that could."""
    found = []
    for target in chosen.get(forms.TARGET, ()):
        own = game.leg.units if game.leg and game.leg.side == side else []
        active = [h for h in own if not legs.halted(game, h) and not game.counters[h].is_hq]
        found += [h for h in active if assault.approaches(game, h, target)]
        fresh = [
            handle
            for handle in supposing.ready(game, side)
            if handle not in own
            and game.board.distance(game.at(handle), target) <= supposing.FURTHEST
        ]
        supposed = game.sandbox(side)
        supposing.activate(supposed, side, fresh)
        found += [h for h in fresh if assault.approaches(supposed, h, target)]
    return found


def _engaged(game: Game, side: Side, chosen: Values) -> list[str]:
    fight = game.state.fight
    return game.alive(fight.forces[side].units) if fight else _troops(game, side, chosen)


def _bound(game: Game, side: Side, chosen: Values) -> list[str]:
    fight = game.state.fight
    return eligibility.bound(game, fight, side) if fight else _troops(game, side, chosen)


def _aircraft(game: Game, side: Side, chosen: Values) -> dict[str, str]:
    own = (plane for plane in game.state.aircraft if planes.side_of(game, plane) == side)
    return {plane: f"{plane} · {planes.ratings(game, plane)}" for plane in own}


def _boxes(game: Game, side: Side, chosen: Values) -> dict[str, str]:
    rows = (row for box, row in game.charts.airfields.items() if box in game.state.airfields)
    return {row.box: row.name for row in rows if row.side == enemy_of(side)}


def _rear(game: Game, side: Side, chosen: Values) -> dict[str, str]:
    boxes = {
        f"airfields {box}": f"Airfields: {name}" for box, name in _boxes(game, side, {}).items()
    }
    return {nuclear.INFRASTRUCTURE: "Infrastructure", **boxes}


def _waiting(game: Game, side: Side, chosen: Values) -> list[str]:
    return [
        h for entry in ("airmobile", "spetsnaz") for h in detachments.waiting(game, side, entry)
    ]


def _lost(game: Game, side: Side, chosen: Values) -> list[str]:
    return [h for h, u in game.units.items() if u.box == "replacements" and game.side_of(h) == side]


def _terrains(game: Game, side: Side, chosen: Values) -> list[str]:
    hexes = chosen.get("To") or [game.at(handle) for handle in game.alive(chosen.get("Units", ()))]
    return [name for at in hexes if at in game.scenario.land for name in game.scenario.terrains(at)]


def _cover(game: Game, side: Side, chosen: Values) -> dict[str, str]:
    named = {f"deploy {name}": f"In {name}" for name in _terrains(game, side, chosen)}
    return {"deploy": "In the best cover", **named}


def _commands(game: Game, side: Side, chosen: Values) -> list[str]:
    own = (key for key in game.state.commanders if commanders.side_of(key) == side)
    return [commanders.COMMANDS[key] for key in own]


def _answers(game: Game, side: Side, chosen: Values) -> Mapping[str, str]:
    question = game.question
    return question.options(game) if isinstance(question, Choice) and question.side == side else {}


def _plans(game: Game, side: Side, chosen: Values) -> list[str]:
    return [str(n) for n, _ in enumerate(game.state.plans.get(side, ()), 1)]


_TO, _TOWARD = place("To").after("to"), place("Toward").maybe("toward")
_HQ, _TARGET = unit("HQ", _hqs), place(forms.TARGET, forms.enemy_hexes)
_WAY = (
    units(),
    _TO,
    places("By way of").maybe("via"),
    word("Mode", ("by road", "cross country")).maybe(),
    forms.words("With leave to", {"engineers": "Use engineers", "overstack": "Overstack"}).maybe(),
    word("Deploy", _cover).maybe(),
)
_SUPPORT = (
    word("Neighbours", {"only": "None joins unless named"}).maybe(),
    word("Equipment", (*SLOTS, "no equipment")).maybe(),
    word("Artillery", ("artillery", "no artillery")).maybe(),
    word("Aircraft", ("air 1", "air 2", "no air")).maybe(),
    word("Helicopters", ("helicopters", "no helicopters")).maybe(),
    word("Engineers", ("engineers", "no engineers")).maybe(),
)
_PLANES = forms.words("Aircraft", _aircraft)
_MISSIONS = [*(each for each in allocation.ROLES if each != "nuclear"), "none"]
_WARHEAD = word("Warhead", ("chemical", "persistent", "nuclear")).maybe()
_LAUNCH = (
    word("Fired by", lambda game, side, _: nuclear.POWERS[side]).maybe("by"),
    number("Again while the value is over", 0, 9).maybe("above"),
)
_SEND = (units("Send", _troops).after("send"), _TO, _HQ.maybe("by"))
_FOR_A_PIECE = ("dig", "entrench", "fuel", "ammo", "refresh")


class DoomsdayTouches(Touches[Game]):
    forms = (
        Form(
            "Activate",
            ("activate", _HQ, units(among=_under(False)).maybe("with"), "only", _TOWARD),
            when=_commanding,
        ),
        Form("Activate one out of contact", ("activate", unit(among=_troops)), when=forms.never),
        Form("Move", ("move", *_WAY), when=_manoeuvring),
        *(Form(form.label, form.parts, when=_commanding) for form in forms.INTENTS),
        forms.take(("50%", "60%", "70%", "80%", "90%", "2:1", "3:1", "4:1"), _commanding),
        Form("Deploy", ("deploy", units(), word("In", _terrains).maybe("in")), "move"),
        Form(
            "Attack",
            (
                "attack",
                _TARGET,
                units(forms.ATTACKERS, _attackers).after("with"),
                word("Engagement", KINDS).maybe(),
                *_SUPPORT,
                word("Press", ("press 1", "press 2", "press", "no press")).maybe(),
                word("Mode", ["by road"]).maybe(),
                word("If it wins", {"stay": "Do not advance"}).maybe(),
                place("Exploit toward").maybe("toward"),
            ),
            when=_manoeuvring,
        ),
        Form(
            "Overrun",
            ("overrun", _TARGET, unit(among=_troops).after("with"), word("Die", ["d10"]).maybe()),
            "attack",
        ),
        Form("Bonus move", ("bonus", *_WAY), when=lambda g, s: _commanding(g, s) and g.leg),
        Form("Exploit", ("exploit", *_WAY), when=forms.never),
        Form(
            "Resolve combats",
            ("resolve", place("First", lambda g, *_: [a.target for a in g.state.attacks]).maybe()),
            when=lambda game, side: _commanding(game, side) and game.state.attacks,
        ),
        Form("Refresh an HQ", ("refresh", _HQ), when=lambda g, _: "buy" in g.question.takes),
        Form("Next segment", ("next",), when=forms.never),
        Form("Detach a unit", ("detach", unit(among=_troops))),
        Form(
            "Refit",
            (
                "refit",
                unit(among=_troops),
                word("Equipment", SLOTS).maybe(),
                number("Steps", 1, 4).maybe(),
            ),
        ),
        Form("Land a unit", ("land", unit(among=_waiting), place("At").after("at"))),
        Form("Displace an HQ", ("displace", _HQ, _TO.maybe("to")), "activate"),
        Form(
            "Reserve plan: if attacked",
            ("plan if", places("Watch"), "attacked", *_SEND),
            "activate",
        ),
        Form(
            "Reserve plan: if neared",
            ("plan if", places("Watch"), number("Hexes", 1, 6).after("neared within"), *_SEND),
            "activate",
        ),
        Form("Drop a plan", ("plan drop", word("Plan", _plans)), when=forms.always),
        Form("Drop all plans", ("plan clear",), when=forms.never),
        Form("Fly missions", ("fly", _PLANES, word("Mission", _MISSIONS)), "muster"),
        Form("Strike airfields", ("fly", _PLANES, "airfields", word("Box", _boxes)), "muster"),
        Form(
            "Fly in Reforger",
            ("fly", _PLANES, "reforger", place("Site", lambda game, *_: arrivals.lifts(game))),
            when=forms.never,
        ),
        Form("Nuclear strike on a hex", ("fly", _PLANES, "nuclear", place()), when=forms.never),
        Form(
            "Nuclear strike on the rear",
            ("fly", _PLANES, "nuclear", word(forms.TARGET, _rear)),
            when=forms.never,
        ),
        Form("Missile at a unit", ("missile", unit(among=forms.enemies), _WARHEAD, *_LAUNCH)),
        Form("Missile at the rear", ("missile", word(forms.TARGET, _rear), _WARHEAD, *_LAUNCH)),
        Form(
            "Nuclear missile on a hex", ("missile", place(), "nuclear", *_LAUNCH), when=forms.never
        ),
        Form("Buy for a piece", ("buy", word("What", _FOR_A_PIECE), unit())),
        Form("Buy for the side", ("buy", word("What", ("infrastructure", "sams", "refugees")))),
        Form("Rebuild", ("rebuild", unit(among=_lost), _HQ.maybe("at")), "muster"),
        Form(
            "Transfer from a Cadre",
            ("transfer", word("What", ("size", *SLOTS)), unit(among=_troops).after("to")),
            "muster",
        ),
        Form(
            "Relieve a commander",
            ("relieve", word("Command", _commands), word("Posture", get_args(Posture))),
            "muster",
        ),
        Form(
            "Send reserves",
            ("reserve", _HQ, units(among=_under(True)).after("with"), _TO.maybe("to")),
        ),
        Form(
            "Commit",
            (
                "commit",
                unit("Lead", _bound).maybe("lead"),
                units("Joining", _troops).maybe("with"),
                *_SUPPORT,
            ),
        ),
        Form(
            "Pay the losses",
            (
                "lose",
                word("Fieldworks", {"works": "Give them up"}).maybe(),
                number("Replacements", 1, 6).maybe("replacements"),
                number("VP", 1, 3).maybe("vp"),
                units("A step from each Cadre", _troops).maybe("cadre"),
                *(units(f"Size, step {n}", _engaged).maybe("size") for n in (1, 2, 3)),
                *(
                    slot
                    for n in (1, 2, 3)
                    for slot in (
                        unit(f"Retreating unit {n}", _engaged).maybe("retreat"),
                        places(f"Path of unit {n}").maybe("retreat"),
                    )
                ),
            ),
        ),
        Form("Advance after combat", ("occupy", units(among=_engaged))),
        Form("Choose", ("choose", word("Answer", _answers)), when=forms.never),
    )

    def moving(self, game: Game) -> bool:
        return isinstance(game.question, Command | Segment)

    def attacking(self, game: Game) -> bool:
        return self.moving(game)

    def move_verb(self, game: Game, handle: str) -> str:
        question, active = game.question, game.state.activation
        if isinstance(question, Segment) and not legs.halted(game, handle):
            return question.verb
        if active and handle == active.hq:
            return "move"
        busy = active and handle in active.units
        return "" if busy or readiness.unready(game, handle) else "move"

    def points(self, cost: int) -> str:
        fractions = {"1/6": "⅙", "1/3": "⅓", "1/2": "½", "2/3": "⅔", "5/6": "⅚"}
        return "".join(fractions.get(part, part) for part in points(cost).split())

    def zones(self, game: Game, side: Side) -> Iterable[Hex]:
        return zones.unnegated(game, side)

    def objectives(self, game: Game) -> Mapping[Hex, Side | None]:
        return {at: game.control(at) for at in game.state.objectives}

    def worth(self, game: Game, at: Hex) -> str:
        """8.2.3: nobody knows a face-down marker's value."""
        return f"{'+'.join(str(value or '?') for value in game.state.objectives[at])} VP"

    def shift(self, amount: int) -> str:
        """7.7.4: they add to the dice, and there are no columns."""
        return f"{amount:+}"

    def meaning(self, result: str) -> str:
        who, owed = {"A": "attacker", "D": "defender"}.get(result[:1]), result[1:]
        return f"the {who} owes {owed}" if who and owed.isdecimal() and int(owed) else ""

    def tones(
        self, game: Game, results: Iterable[str]
    ) -> dict[str, Literal["good", "fair", "bad"]]:
        return {r: "good" if r[0] == "D" else "bad" if self.meaning(r) else "fair" for r in results}

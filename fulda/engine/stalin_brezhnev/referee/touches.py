"""The system's orders as forms, and what else a board needs to know of it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

from fulda.engine.core import forms
from fulda.engine.core.board import Hex
from fulda.engine.core.forms import Form, Values, number, place, places, unit, units, word
from fulda.engine.core.sides import Side
from fulda.engine.core.text import those
from fulda.engine.core.title import Reach
from fulda.engine.wargame.touches import Touches

from ..game import Game
from ..rules import air, place_orders
from ..rules.brezhnev import paradrops as brezhnev_drops
from ..rules.brezhnev.game import BrezhnevGame
from ..rules.combat.attacks import Assault
from ..rules.movement import moves, routes
from ..rules.placement import Placement
from ..rules.sequence import PhaseOrder
from ..rules.stalin import dikes, rebuilding, sea, setup
from ..rules.stalin.arrivals import paradrops, reserves
from ..rules.stalin.atomic import bombs
from ..rules.stalin.game import StalinGame
from ..setup.charts import RESULTS
from ..state import Attack

G = TypeVar("G", bound=Game)


def _takes(game: Game, kind: str) -> bool:
    return bool(game.question and kind in game.question.takes)


def _assault(game: Game, side: Side) -> Assault:
    question = game.question
    return (
        question if isinstance(question, Assault) and question.side == side else Assault(side=side)
    )


def _attackers(game: Game, side: Side, chosen: Values) -> list[str]:
    """An attack elsewhere passes up a momentum attack, as it does when typed."""
    found, asked = list[str](), _assault(game, side)
    for at in chosen.get(forms.TARGET, ()):
        found += asked.able(game, at) or (
            Assault(side=side).able(game, at) if asked.momentum else ()
        )
    return found


def _support(game: Game, side: Side, chosen: Values) -> list[str]:
    attacks = {
        each: Attack(side=side, target="", units=[], support=[each]) for each in game.support
    }
    return [each for each, attack in attacks.items() if not game.missing_support(attack)]


def _unplaced(game: Game, side: Side, chosen: Values) -> list[str]:
    question = game.question
    asked = question.units if isinstance(question, Placement) and question.side == side else []
    return [*asked, *place_orders.rearrangeable_units(game, side)]


def _open_hexes(game: Game, side: Side, chosen: Values) -> Iterable[Hex]:
    question, handles = game.question, chosen.get("Units", ())
    if handles and isinstance(question, Placement) and set(handles) <= set(question.units):
        return question.open_hexes(game, handles)
    return game.board.cells


def _halted(game: Game, side: Side, chosen: Values) -> list[str]:
    return [h for h in forms.own(game, side, chosen) if not moves.cannot_go_on(game, h)]


_TO, _VIA = place("To").after("to"), places("By way of").maybe("via")
_ATTACKERS = units(forms.ATTACKERS, _attackers).after("with")
_CHOSEN = forms.chosen_as(forms.ATTACKERS)
_COLUMNS = [f"{n}:1" for n in range(1, 8)]
_TERMS = (
    word("Support", _support).maybe(),
    word("Only at these odds or better", _COLUMNS).maybe("at"),
    units("First to take a loss", _CHOSEN).maybe("losing"),
    word("If the hex falls", {"advance": "Advance", "stay": "Stay"}).maybe(),
    units("Or advance only these", _CHOSEN).maybe("advance"),
)
_TARGET = place(forms.TARGET, forms.enemy_hexes)
_ORDERS = {"move-fight": "Move, then fight", "fight-move": "Fight, then move"}
_MOVERS = units(among=forms.idle)

_SHARED = (
    forms.take(_COLUMNS),
    *forms.INTENTS,
    Form(
        "Go on moving",
        ("continue", units(among=_halted), _TO, _VIA),
        when=lambda game, side: _takes(game, "move") and _halted(game, side, {}),
    ),
    Form(
        "Probe",
        (
            "probe",
            place(forms.TARGET, lambda game, side, _: _assault(game, side).probes(game)),
            _ATTACKERS,
        ),
    ),
    Form("Advance after combat", ("advance", units(among=forms.asked_about))),
    Form("Stay", ("stay",), when=forms.never),
    Form("Declare the phases", ("phases", word("Order", _ORDERS)), when=forms.never),
    Form(
        "Place units",
        ("place", units(among=_unplaced), place("In", _open_hexes).after("to")),
        when=lambda game, side: _unplaced(game, side, {}),
    ),
    Form("Place air markers", ("air", places())),
    Form(
        "Aerial supply",
        ("airlift", place("Stack", lambda game, side, _: sorted(game.stacks[side]))),
        when=lambda game, side: not air.no_airlift(game, side),
    ),
    Form("Retreat", ("retreat", _TO), when=forms.never),
    Form("Take a loss", ("lose", unit(among=forms.asked_about)), when=forms.never),
)


class FamilyTouches(Touches[G]):
    def moving(self, game: G) -> bool:
        return _takes(game, "move") or isinstance(game.question, PhaseOrder)

    def attacking(self, game: G) -> bool:
        ahead = _takes(game, "move") and not game.state.fight_first
        return ahead or isinstance(game.question, Assault | PhaseOrder)

    def move_verb(self, game: G, handle: str) -> str:
        if moves.can_move(game, handle):
            return "move"
        return "" if moves.cannot_go_on(game, handle) else "continue"

    def reach(self, game: G, handles: Sequence[str]) -> Mapping[Hex, Reach]:
        going_on = self.move_verb(game, handles[0]) == "continue"
        return routes.reach(game, handles, routes.paces(game, handles, going_on))

    def points(self, cost: int) -> str:
        return routes.points(cost)

    def zones(self, game: G, side: Side) -> Iterable[Hex]:
        return game.enemy_zones(side)

    def meaning(self, result: str) -> str:
        return RESULTS.get(result, "")


def _airborne(game: BrezhnevGame, side: Side, chosen: Values) -> list[str]:
    if side == "east":
        return game.pool("airborne")
    return [h for h in _unplaced(game, side, chosen) if game.has(h, "paradrop")]


def _may_drop(game: BrezhnevGame, side: Side) -> bool:
    troops, question = _airborne(game, side, {}), game.question
    return bool(question and troops and not brezhnev_drops.grounded(game, question, troops))


class BrezhnevTouches(FamilyTouches[BrezhnevGame]):
    _PACE = word("Pace", ("on foot", "in column", "by air")).maybe()
    _STOP = word("Or then", {"stop": "No momentum attack"}).maybe()
    _THEN = place("Then attack").maybe("then")
    forms = (
        Form("Move", ("move", _MOVERS, _TO, _VIA, _PACE)),
        Form("Attack", ("attack", _TARGET, _ATTACKERS, *_TERMS, _THEN, _STOP)),
        *_SHARED,
        Form("Bombard", ("bombard", _TARGET), when=lambda g, _: g.question.name == "combat"),
        Form("Momentum attack", ("momentum", place(forms.TARGET), _ATTACKERS), when=forms.never),
        Form("Paradrop", ("drop", units(among=_airborne), place("On").after("on")), when=_may_drop),
        Form("Jam", ("jam", _TARGET, number("Points", 1, 6))),
        Form("Suppress air", ("suppress", place("Marker", lambda g, *_: g.state.air_markers))),
        Form("Dictate the phases", ("dictate", word("Order", _ORDERS))),
    )

    def objectives(self, game: BrezhnevGame) -> Mapping[Hex, Side | None]:
        """Brezhnev 4.4, 4.5: a scenario with no objectives is won by cities and the Ruhr."""
        scenario = game.scenario
        hexes = scenario.objectives or {*scenario.cities, *game.board.with_feature("ruhr")}
        return {at: game.control(at) for at in sorted(hexes)}

    def worth(self, game: BrezhnevGame, at: Hex) -> str:
        if game.scenario.objectives:
            return "objective"
        counts = {"Ruhr": at in game.board.with_feature("ruhr"), "city": at in game.scenario.cities}
        return f"{' and '.join(those(counts))} hex"


def _paratroops(game: StalinGame, side: Side, chosen: Values) -> list[str]:
    return paradrops.paratroops(game, game.question) if game.waiting == side else []


def _spare(game: StalinGame, side: Side, chosen: Values) -> list[str]:
    question = game.question
    return question.spare(game) if isinstance(question, setup.SetUp) and side == "east" else []


def _reserves(game: StalinGame, side: Side, chosen: Values) -> list[str]:
    return game.reserves() if side == "east" else []


def _entries(game: StalinGame, side: Side, chosen: Values) -> list[Hex]:
    return reserves.entries(game, chosen["Units"]) if chosen.get("Units") else []


def _convoys(game: StalinGame, side: Side, chosen: Values) -> list[str]:
    return [h for stack in sea.convoys(game).values() for h in stack] if side == "west" else []


def _harbours(game: StalinGame, side: Side, chosen: Values) -> list[Hex]:
    return sea.harbours(game, chosen["Units"]) if chosen.get("Units") else []


def _worn(game: StalinGame, side: Side, chosen: Values) -> list[str]:
    return [pair.division for pair in rebuilding.pairs(game)] if side == "west" else []


def _donors(game: StalinGame, side: Side, chosen: Values) -> list[str]:
    return [p.donor for p in rebuilding.pairs(game) if p.division in chosen.get("Division", ())]


def _maps(game: StalinGame, side: Side, chosen: Values) -> dict[str, str]:
    return {book.sheet: book.name for book in game.scenario.books}


class StalinTouches(FamilyTouches[StalinGame]):
    _PACE = word("Pace", ("on foot", "in column")).maybe()
    _PRESS = word("Steps to pay in a bloodbath", {**{n: n for n in "0123"}, "99": "All"}).maybe(
        "escalate"
    )
    forms = (
        Form("Move", ("move", _MOVERS, _TO, _VIA, _PACE)),
        Form("Attack", ("attack", _TARGET, _ATTACKERS, _PRESS, *_TERMS)),
        *_SHARED,
        Form("Press the bloodbath", ("escalate",), when=forms.never),
        Form("Pay to stand", ("pay", unit().maybe()), when=forms.never),
        Form("Yield", ("yield",), when=forms.never),
        Form(
            "Hold in reserve",
            ("reserve", units(among=_unplaced)),
            when=lambda game, side: side == "east" and _takes(game, "reserve"),
        ),
        Form(
            "Swap a division",
            ("swap", unit("Give up", _unplaced), unit("Take", _spare).after("for")),
            when=lambda game, side: _spare(game, side, {}),
        ),
        Form("Paradrop", ("drop", units(among=_paratroops), place("On").after("on"))),
        Form(
            "Bring on reserves",
            ("enter", units(among=_reserves), place("At", _entries).after("at"), _TO.maybe("to")),
        ),
        Form("Mobilize", ("mobilize", number("How many", 0, 20), word("Map", _maps).maybe())),
        Form("Move by sea", ("sail", units(among=_convoys), place("Port", _harbours).after("to"))),
        Form("Rebuild", ("rebuild", unit("Division", _worn), unit("With", _donors).after("with"))),
        Form("Blow the dikes", ("flood",), when=lambda g, side: not dikes.cannot_flood(g, side)),
        Form(
            "Atomic strike",
            ("strike", place(forms.TARGET), "confirm"),
            when=lambda game, side: _takes(game, "strike") and not bombs.cannot_strike(game, side),
        ),
        Form("Waive interrupts", ("waive",), when=forms.never),
    )

    def objectives(self, game: StalinGame) -> Mapping[Hex, Side | None]:
        books = game.scenario.books
        return {at: game.control(at) for b in books for at in sorted(b.cities) if b.worth(at)}

    def worth(self, game: StalinGame, at: Hex) -> str:
        return f"{sum(book.worth(at) for book in game.scenario.books if at in book.cities)} VP"

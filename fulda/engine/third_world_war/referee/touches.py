"""The system's orders as forms, and what else a board needs to know of it."""

from collections.abc import Callable, Iterable, Sequence

from fulda.engine.core import forms
from fulda.engine.core.board import Hex
from fulda.engine.core.forms import Form, Slot, Values, place, places, unit, units, word
from fulda.engine.core.sides import Side, enemy_of
from fulda.engine.core.text import counted, listed
from fulda.engine.wargame.touches import Touches

from ..game import Game
from ..rules import advantage, zones
from ..rules.air import duties, picks, support
from ..rules.combat import attackers, battle
from ..rules.diplomacy import deck
from ..rules.nations import invasions
from ..rules.nations.expeditions import Expedition
from ..rules.nuclear import arsenal, escalation
from ..setup.counters import Role
from ..state import Attack, Box, Mission, Weapon

_Among = Callable[[Game, Side, Values], Iterable[str]]


def _labelled(game: Game, handles: Iterable[str]) -> dict[str, str]:
    planes = game.aircraft
    return {
        h: f"{game.scenario.label([h])} {planes[h].superiority}-{planes[h].ground_attack}-"
        f"{planes[h].strike}"
        for h in handles
    }


def _planes(role: Role | None, *boxes: Box) -> Callable[[Game, Side, Values], dict[str, str]]:
    def among(game: Game, side: Side, chosen: Values) -> dict[str, str]:
        held = (handle for box in boxes for handle in game.in_box(side, box))
        return _labelled(game, (h for h in held if not role or game.aircraft[h].rated(role)))

    return among


def _theatres(game: Game, side: Side, chosen: Values) -> dict[str, str]:
    return {key: theatre.name for key, theatre in game.scenario.theatres.items()}


def _armed(weapon: Weapon) -> _Among:
    return lambda game, side, _: map(str, range(1, min(arsenal.left(game, side, weapon), 20) + 1))


def _attackers(game: Game, side: Side, chosen: Values) -> list[str]:
    stacks = game.stacks[side]
    return [
        handle
        for target in chosen.get(forms.TARGET, ())
        for at in (target, *game.board.neighbours[target])
        for handle in stacks.get(at, ())
        if game.commands(handle) and not attackers.unable(game, handle, target)
    ]


def _over_battle(ready: Callable[[Game, Side, Mission], Sequence[str]]) -> _Among:
    def among(game: Game, side: Side, chosen: Values) -> dict[str, str]:
        able: Sequence[str] = ()
        if chosen.get(forms.TARGET) and chosen.get(forms.ATTACKERS):
            attack = Attack(target=chosen[forms.TARGET][0], units=list(chosen[forms.ATTACKERS]))
            able = ready(game, side, support.mission_over(game, attack))
        return {"none": "None", **_labelled(game, able)} if able else {}

    return among


def _declared(game: Game, side: Side, chosen: Values) -> list[Hex]:
    return [attack.target for attack in game.state.attacks]


def _in_target(game: Game, side: Side, chosen: Values) -> list[str]:
    stacks = game.stacks[enemy_of(side)]
    return [handle for at in chosen.get(forms.TARGET, ()) for handle in stacks.get(at, ())]


def _movers(game: Game, side: Side, chosen: Values) -> list[str]:
    """With those that wait to enter the map."""
    due = [h for h, each in game.units.items() if each.entry and game.side_of(h) == side]
    return [h for h in (*game.forces(side), *due) if game.commands(h)]


def _broken_down(game: Game, side: Side, chosen: Values) -> list[str]:
    parents = {h: game.counters[h].parent for h in forms.own(game, side, chosen)}
    return [name for handle, parent in parents.items() if parent for name in (handle, parent)]


def _ports(game: Game, side: Side, chosen: Values) -> list[Hex]:
    return sorted(game.scenario.ports)


def _cards(game: Game, side: Side, chosen: Values) -> dict[str, str]:
    cards = (deck.card_of(game, side, choice) for choice in deck.choices(game, side))
    return {str(card.number): str(card) for card in cards}


def _neutrals(game: Game, side: Side, chosen: Values) -> dict[str, str]:
    codes = (*invasions.victims(game), *invasions.victims(game, True))
    return {code: game.scenario.nation_name(code) for code in codes}


def _raiders(game: Game, side: Side, chosen: Values) -> dict[str, str]:
    hostile = (mission for mission in game.state.missions if mission.side != side)
    return {
        flight[0]: f"{game.scenario.label(flight)}, {duties.describe(game, mission)}"
        for mission in hostile
        if (flight := mission.raiders.get(mission.side))
    }


def _expedition(game: Game, side: Side, chosen: Values) -> list[str]:
    question = game.question
    return question.able(game) if isinstance(question, Expedition) and question.side == side else []


def _fighting(game: Game, side: Side, chosen: Values) -> list[str]:
    fought = game.state.battle
    engaged = [*fought.units, *game.stack(fought.target)] if fought else []
    return [h for h in game.alive(engaged) if game.side_of(h) == side] or game.forces(side)


def _may_launch(kind: str) -> Callable[[Game, Side], object]:
    return lambda game, side: (
        game.question and kind in game.question.takes and arsenal.left(game, side, "missile")
    )


_YES_OR_NO = word("Answer", ("yes", "no"))
_TO, _VIA = place("To").after("to"), places("By way of").maybe("via")
_MOVERS = units(among=_movers)
_THEATRE = word("Theatre", _theatres)
_BOMBERS = units("Aircraft", _planes("strike", "available")).after("with")
_FIGHTERS = units("Fighters", _planes("superiority", "superiority"))
_ESCORT = _FIGHTERS.maybe("escort")
_BOMBS = Slot("Nuclear bombs", "number", _armed("air")).maybe("bombs")
_AIMS = units("Aimed at", _in_target).maybe("against")
_MISSILES = Slot("Missiles", "number", _armed("missile"))
_CHOSEN = forms.chosen_as(forms.ATTACKERS)
_ODDS = ["1:2", "1:1", "1.5:1", *(f"{n}:1" for n in range(2, 9))]

_AIR = (
    Form(
        "Air superiority",
        (
            "air superiority",
            units("Aircraft", _planes("superiority", "available")),
            _THEATRE.maybe("in"),
        ),
        "superiority",
    ),
    Form("Strike logistics", ("logistics", _THEATRE, _BOMBERS, _ESCORT, _BOMBS), "deep-strike"),
    Form("Strike runways", ("runways", _THEATRE, _BOMBERS, _ESCORT, _BOMBS), "deep-strike"),
    Form("Strike a hex", ("strike", place(forms.TARGET), _BOMBERS, _ESCORT, _BOMBS, _AIMS)),
    Form(
        "Missiles on a hex",
        ("missile", _MISSILES, place(forms.TARGET).after("on"), _AIMS),
        when=_may_launch("strike"),
    ),
    Form(
        "Missiles on a theatre",
        ("missile", _MISSILES, word("Against", ("logistics", "runways")), _THEATRE),
        when=_may_launch("deep-strike"),
    ),
    Form(
        "Transfer aircraft",
        (
            "transfer",
            units("Aircraft", _planes(None, "available", "superiority", "flown", "grounded")),
            _THEATRE.after("to"),
        ),
    ),
)


def _planned(form: Form) -> Form:
    """A plan is for a later phase, by when aircraft that are busy now may be free."""
    each = _planes(None, "available", "superiority", "flying", "flown", "grounded")

    def anywhere(game: Game, side: Side, chosen: Values) -> dict[str, str]:
        best = {"aircraft": "The best one then", "fighters": "The best fighter then"}
        return best | each(game, side, chosen)

    parts = [
        Slot(part.label, "units", anywhere, True, part.lead, part.optional)
        if isinstance(part, Slot) and part.label in ("Aircraft", "Fighters")
        else part
        for part in form.parts
    ]
    return Form(f"Sealed plan: {form.label.lower()}", ("plan", *parts), when=forms.never)


_SHELLED = [
    part
    for n in (1, 2, 3)
    for part in (
        Slot(f"Shells {n}", "number", _armed("artillery"), optional=n > 1),
        unit(f"On unit {n}", forms.enemies).maybe("on"),
    )
]


class TwwTouches(Touches[Game]):
    forms = (
        Form("Move", ("move", _MOVERS, _TO, _VIA)),
        forms.take(_ODDS[1:]),
        *forms.INTENTS,
        Form(
            "Attack",
            (
                "attack",
                place(forms.TARGET, forms.enemy_hexes),
                units(forms.ATTACKERS, _attackers).after("with"),
                unit("Ground attack", _over_battle(picks.ready_raiders)).maybe("air"),
                units("Top cover", _over_battle(picks.ready_fighters)).maybe("cover"),
                Slot("Nuclear shells", "number", _armed("artillery")).maybe("shells"),
                units("First to take losses", _CHOSEN).maybe("losses"),
                units("To advance", _CHOSEN).maybe("advance"),
                word("Only at these odds or better", _ODDS).maybe("if"),
            ),
        ),
        Form(
            "Resolve attacks",
            (
                "resolve",
                place("Only this one", _declared).maybe(),
                unit("Ground attack", _planes("ground_attack", "available")).maybe("air"),
                _FIGHTERS.maybe("cover"),
            ),
            when=lambda game, _: "resolve" in game.question.takes and game.state.attacks,
        ),
        Form(
            "Change places",
            ("swap", units(), units("With").after("with"), units("And with").maybe("for")),
            "move",
        ),
        Form("Leave the map", ("exit", units(), place("By").maybe("via")), when=forms.never),
        Form("Break down", ("split", unit("Division")), when=forms.never),
        Form(
            "Build up",
            ("rebuild", unit("Division, or a regiment of it", _broken_down)),
            when=forms.never,
        ),
        Form("Air transport", ("airlift", _MOVERS, _TO, _ESCORT), "move"),
        Form("Airborne assault", ("drop", _MOVERS, place("On").after("on"), _ESCORT), "move"),
        Form("Sea transport", ("sail", _MOVERS, place("Port", _ports).after("to")), "move"),
        Form("Amphibious assault", ("land", _MOVERS, place("On").after("on")), when=forms.never),
        Form(
            "Evacuate", ("evacuate", units(), place("Port", _ports).after("to")), when=forms.never
        ),
        Form("Mountain divisions", ("mountain", units(among=forms.asked_about))),
        Form("Place a unit", ("place", unit(among=forms.asked_about), place("In").after("in"))),
        Form(
            "Hold for transport",
            ("place", units(among=forms.asked_about), word("To come", ("by air", "by sea"))),
        ),
        *_AIR,
        *map(_planned, _AIR),
        Form("Drop the sealed plan", ("plan clear",), when=lambda g, s: g.state.plans.get(s)),
        Form("Intercept", ("intercept", word("Raid", _raiders), _FIGHTERS.after("with"))),
        Form(
            "Fire at",
            ("target", word("Unit", lambda g, *_: getattr(g.question, "choices", ()))),
            when=forms.never,
        ),
        Form("Ground attack", ("support", unit("Aircraft", _planes("ground_attack", "available")))),
        Form("Top cover", ("cover", _FIGHTERS)),
        Form("Ground aircraft", ("ground", units("Aircraft", _planes(None, "available", "flown")))),
        Form("Cut off supply", ("unsupply", units(among=forms.enemies))),
        Form("Emergency supply", ("resupply", units(), units("From").maybe("from"))),
        Form("Take losses", ("lose", units(among=_fighting))),
        Form("Retreat", ("retreat", _TO, _VIA)),
        Form("Stand", ("stand",), when=forms.never),
        Form("Advance after combat", ("advance", units(among=forms.asked_about), _TO.maybe("to"))),
        Form("Stay", ("stay",), when=forms.never),
        Form("Nuclear shells", ("shell", *_SHELLED)),
        Form("Devastate", ("devastate", places("Cities", lambda g, *_: sorted(g.scenario.cities)))),
        Form("Play a card", ("card", word("Card", _cards)), when=forms.never),
        Form("Discard", ("discard", word("Card", _cards)), when=forms.never),
        Form("Mobilize", ("mobilize", _YES_OR_NO), when=forms.never),
        Form("Attack early", ("early attack", _YES_OR_NO), when=forms.never),
        Form(
            "Invade",
            ("invade", forms.words("Countries", _neutrals), word("Only", ["passage"]).maybe()),
        ),
        Form("Commit the reserve", ("commit", _THEATRE), when=forms.never),
        Form("Send an expedition", ("send", units(among=_expedition))),
        Form("Open Oman", ("reveal", word("Answer", ("Oman", "none"))), when=forms.never),
        Form("Nuclear restraint", ("restrain", _YES_OR_NO), when=forms.never),
        Form(
            "Call for escalation",
            ("escalate", _YES_OR_NO),
            when=lambda game, side: game.at_war and not escalation.cannot_escalate(game, side),
        ),
        Form("Roll again", ("reroll", _YES_OR_NO), when=forms.never),
        Form(
            "Seal a re-roll",
            (
                "reroll",
                word("Roll", advantage.ROLLS),
                forms.words("On", [*map(str, range(1, 13))]).after("on"),
            ),
            when=forms.never,
        ),
        Form("Drop the sealed re-roll", ("reroll clear",), when=lambda g, s: s in g.state.watches),
    )

    def worth(self, game: Game, at: Hex) -> str:
        return f"{game.scenario.objectives[at]} VP"

    def zones(self, game: Game, side: Side) -> Iterable[Hex]:
        return zones.against(game, side)

    def meaning(self, result: str) -> str:
        """6.5."""
        if "/" not in result:
            return "an exchange"
        told = []
        for who, part in zip(("attacker", "defender"), result.split("/"), strict=True):
            count = battle.disruptions(part)
            fates = [f"takes {counted(count, 'disruption')}"] if count else []
            fates += ["retreats"] if "R" in part else []
            fates += ["is eliminated"] if "E" in part else []
            told += [f"the {who} {listed(fates)}"] if fates else []
        return "; ".join(told) or "no effect"

"""What each side, and the public, may see of a game."""

from typing import Any

from pydantic import BaseModel

from fulda.engine.core.sides import SIDES, Side, enemy_of
from fulda.engine.core.text import counted, listed
from fulda.engine.core.view import Face, Marker, Table, View
from fulda.engine.wargame.referee.view import face_of, view_of

from ..game import TURN, Game
from ..rules import isolation, victory
from ..rules.air.upkeep import WEATHER
from ..rules.combat import odds
from ..rules.nations import neutrals
from ..rules.transport import fleets
from ..setup.charts import odds_label
from . import diplomacy, nuclear

BADGES = {"OOS": "unsupplied", "ISO": "isolated", "SEA": "landing"} | {
    f"D{count}": counted(count, "disruption") for count in range(1, 10)
}


def view(game: Game, viewer: Side | None) -> View:
    scenario, tracks = game.scenario, victory.tracks(game)
    return view_of(
        game,
        viewer,
        _face,
        turns=game.last_turn,
        factors="attack-defence-proficiency",
        badges=BADGES,
        markers=_markers(game),
        homelands={
            code: game.side_of_nation(code)
            for code in scenario.nations
            if code in scenario.armed or not scenario.lands[code] <= scenario.closed
        },
        tracks=tracks,
        charts=_changed(game),
        margin=tracks[0].value,
    )


def _changed(game: Game) -> list[Table]:
    """The tracks that this phase has moved."""
    events, weapons = game.state.phase_events, game.state.nuclear
    charts = []
    if any(event.kind in ("influence", "alignment") for event in events):
        charts.append(diplomacy.influence(game))
    if any(event.rule == "23.2.2.2" for event in events) and weapons.past[-1] != weapons.level:
        charts += nuclear.live(game, None).values()
    return charts


def _face(game: Game, handle: str) -> Face:
    counter, unit = game.counters[handle], game.units[handle]
    flags = {
        f"D{unit.disruptions}": unit.disruptions,
        "OOS": unit.unsupplied,
        "ISO": isolation.isolated(game, handle),
        "SEA": unit.landing,
    }
    return face_of(
        game,
        handle,
        factors=f"{counter.attack}-{counter.defence}-{counter.proficiency}",
        attack=counter.attack,
        defence=counter.defence,
        acted=bool(unit.spent or unit.halted or unit.fought),
        neutral=game.inactive(handle),
        badges=[badge for badge, shown in flags.items() if shown],
    )


def _markers(game: Game) -> list[Marker]:
    state = game.state
    scenario = game.scenario
    neutral = game.neutral_ground | scenario.region(*game.still_neutral)
    # An invaded neutral's places score nothing, but for Iran's and the oilfields (21.2.2.1).
    prizes = scenario.region("oilfield") | scenario.lands.get(neutrals.IRAN, frozenset())
    visitors = {**state.last_through, **state.captured}
    goals = {
        at: visitors.get(at) if at in neutral else game.control(at)
        for at in scenario.objectives
        if at not in neutral or at in prizes
    }
    return [
        *(Marker(kind="objective", hex=at, side=side) for at, side in goals.items()),
        *(
            Marker(kind="strike", hex=m.hex, side=m.side, label="N" if m.nuclear else str(m.rating))
            for m in state.strikes
        ),
        *nuclear.markers(game),
        *(
            Marker(
                kind="attack",
                hex=a.target,
                side=game.side_of(a.units[0]),
                label=odds_label(odds.assess(game, a).level),
            )
            for a in state.attacks
        ),
    ]


def holdings(game: Game) -> list[str]:
    state, scenario = game.state, game.scenario
    notes = [*diplomacy.holdings(game), *nuclear.holdings(game)]
    for theatre in scenario.theatres:
        facts = [WEATHER[game.weather(theatre)]] if game.weather(theatre) != "clear" else []
        facts += [
            f"{game.side_name(s)} air superiority"
            for s in SIDES
            if state.superiority.get(theatre) == s
        ]
        if facts:
            notes.append(f"{game.scenario.theatre_name(theatre)}: {listed(facts)}.")
    countries = (code for code in game.still_neutral if code not in scenario.factions)
    if aside := [scenario.nation_name(code) for code in countries]:
        notes.append(f"Neutral: {listed(aside, limit=20)}.")
    notes += [
        f"The Pact may cross only the Arctic of {scenario.nation_name(c)}." for c in state.passage
    ]
    notes += [f"{scenario.nation_name(code)} defends itself alone." for code in state.aloof]
    if scenario.region("zone-norwegian-sea"):
        notes.append(f"{fleets.norwegian_sea(game)}.")
    if state.sortie is not None:
        notes.append(f"The Black Sea Fleet sortied on War Turn {state.sortie}.")
    if state.reserve:
        notes.append(
            f"The strategic reserve is committed to {game.scenario.theatre_name(state.reserve)}."
        )
    fates = {**state.morale, **dict.fromkeys(state.surrendered, "out of the war")}
    notes += [f"{scenario.nation_name(code)} is {fate}." for code, fate in fates.items()]
    away = [
        f"{h} (Turn {unit.voyage.due // TURN})" for h, unit in game.units.items() if unit.voyage
    ]
    return notes + (
        [f"{counted(len(away), 'unit')} on the way back: {listed(away)}."] if away else []
    )


def conceal(game: Game, side: Side) -> dict[str, Any]:
    state = game.state

    def own(holder: BaseModel, *fields: str) -> dict[str, Any]:
        """Each of these fields is a secret by side."""
        secrets = {name: getattr(holder, name) for name in fields}
        return {name: {side: each[side]} if side in each else {} for name, each in secrets.items()}

    hidden = own(state, "plans", "watches")
    hidden["diplomacy"] = state.diplomacy.model_copy(update=own(state.diplomacy, "aside", "sealed"))
    hidden["nuclear"] = state.nuclear.model_copy(
        update=own(state.nuclear, "sealed", "shells", "cities")
    )
    hidden["missions"] = [
        mission if mission.side == side else mission.model_copy(update={"bombs": 0, "aims": []})
        for mission in state.missions
    ]
    hidden["chits"] = {c: n for c, n in state.chits.items() if neutrals.knows(game, side, c)}
    if state.phasing == enemy_of(side):  # The attacker's choices are its own until they are made.
        unsaid: dict[str, Any] = dict.fromkeys(("support", "cover", "advancers", "shells"))
        unsaid["losses"] = []
        hidden["attacks"] = [attack.model_copy(update=unsaid) for attack in state.attacks]
        hidden["battle"] = state.battle and state.battle.model_copy(update=unsaid)
    return hidden

"""16.2: which neutrals are worth invading. Their cities never score, so few are (21.2.2.1)."""

from fulda.engine.core.text import listed
from fulda.engine.core.title import Advice

from ..rules.nations.invasions import Invade, victims
from . import aims, incursions, weights
from .situation import Situation
from .stakes import strength
from .terrain import steps_from


def _prey(situation: Situation, nation: str) -> bool:
    """It has oil, and the troops on its border far outnumber all who would defend it."""
    game, scenario = situation.game, situation.scenario
    if not scenario.region(f"{nation}-{aims.OIL}"):
        return False
    near = steps_from(scenario, scenario.lands[nation], weights.SECTOR)
    own = (h for h in game.belligerents(situation.side) if game.at(h) in near)
    others = (
        h
        for h in game.alive(game.counters)
        if game.at(h) in near
        and (game.nation(h) == nation or h in game.stacks[situation.enemy].get(game.at(h), ()))
    )
    defence = sum(strength(game, handle) for handle in others)
    return sum(strength(game, handle) for handle in own) > weights.WALKOVER * defence


def _held_up(situation: Situation) -> bool:
    """The Arctic's one road has more troops on it than can fight, and the enemy holds it."""
    game, arctic = situation.game, situation.scenario.region("NO-arctic")
    own, enemy = (
        sum(strength(game, h) for h in game.belligerents(side) if game.at(h) in arctic)
        for side in (situation.side, situation.enemy)
    )
    in_time = game.last_turn - game.state.turn >= weights.PASSAGE_TURNS
    return in_time and own >= weights.ROAD_FULL and enemy > 0


def _guarded(situation: Situation) -> bool:
    """Finland may answer with war (16.2.1), so no major city of ours near it may be empty."""
    return all(map(situation.game.stack, incursions.beside(situation.game, "FI")))


def advise(situation: Situation) -> Advice:
    game, scenario = situation.game, situation.scenario
    if game.commanded is not None:
        return Advice("Invasions are for your senior commander.", ["done"])
    ordered = {scenario.country[at] for at in situation.objective}
    open_to = victims(game)
    if chosen := [code for code in open_to if code in ordered or _prey(situation, code)]:
        why = "to reach the objective" if ordered.intersection(chosen) else "for the oil"
        closing = ["done"] if len(chosen) < len(open_to) else []
        names = listed([scenario.nation_name(code) for code in chosen])
        return Advice(f"Invade {names}, {why}.", [str(Invade(chosen)), *closing])
    if "FI" in victims(game, passage=True) and _held_up(situation) and _guarded(situation):
        plan = "Cross Finland's Arctic, to open a second road into Norway."
        return Advice(plan, [str(Invade(["FI"], passage=True)), "done"])
    return Advice("Leave the neutrals alone.", ["done"])

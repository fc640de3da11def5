"""The standing orders of a side that the computer plays, for choices that it is never asked."""

from fulda.engine.core.text import those

from ..rules.air import nuclear
from ..rules.logistics import assets
from . import counsel, missiles
from .situation import Situation

_SPARE_SUPPLY = 2
_EVERYTHING = ("join all", "helicopters always", "assets always")


def _politics(situation: Situation) -> str:
    game, side = situation.game, situation.side
    allies = {r.nation for r in game.charts.politics if r.leader != side}
    # One budget serves every ally, so it is set for the one that needs most.
    paid = max((counsel.subsidy(situation, nation) for nation in allies), default=0)
    powers = (n for n in nuclear.POWERS[side] if assets.value(game, n, "nuclear"))
    asks = (power := next(powers, "")) and missiles.worth_a_request(situation, power)
    spends = those({f"allies {paid}": paid, "nuclear 1": asks})
    return f"politics spend {' '.join(spends)}" if spends else "politics nothing"


def _interdiction(situation: Situation) -> str:
    """A unit that is kept Spent loses its next phase, and defends with the D6 (10.4.2)."""
    if not situation.turns_left and not situation.presses:
        return "interdict budget support 9 road 9"
    objectives = " ".join(situation.game.state.objectives)
    if situation.approach.husband and objectives and not situation.presses:
        return f"interdict near {objectives}"
    if situation.approach.husband:
        # The Pact's aircraft would be used up on resting units before its attacks began.
        return f"interdict budget support 9 {'road' if situation.presses else 'units'} 9"
    return "interdict budget units 9" + (" support 9" if situation.presses else "")


def _all_in(situation: Situation, objectives: str) -> list[str]:
    """Any unit that joins may call its own nation's aircraft and its own corps' guns."""
    lines = [f"{order} for {objectives}" for order in _EVERYTHING]
    stacks = situation.game.stacks[situation.side]
    garrisons = [h for at in situation.game.state.objectives for h in stacks.get(at, ())[:1]]
    if garrisons:  # One that pays for a neighbour's defeat with a retreat leaves its hex open.
        lines.append(f"losses order works replacements size hex retreat for {' '.join(garrisons)}")
    if not situation.presses and not situation.game.state.phase.endswith("activations"):
        lines += [f"support at {objectives}", f"recon at {objectives}"]
    return lines


def _refuges(situation: Situation) -> list[str]:
    """12.3: the nearest refuge may lie in a sector with no army group, where a corps is lost."""
    game = situation.game
    hqs = [hq for hq in game.hqs(situation.side) if not game.frozen(hq)]
    groups = [hq for hq in hqs if game.counters[hq].kind == "army-group"]
    corps = " ".join(dict.fromkeys(game.at(hq) for hq in hqs if hq not in groups))
    if situation.presses or len(groups) != 1 or not corps:
        return []
    return [f"retreat toward {game.at(groups[0])} for {corps}"]


def orders(situation: Situation) -> list[str]:
    """None under `live`, where the staff is asked everything."""
    game, side = situation.game, situation.side
    if game.state.standing[side].in_force.preset == "live":
        return []
    lines = ["reset", "losses novp", _interdiction(situation), _politics(situation)]
    lines += _refuges(situation)
    if objectives := " ".join(game.state.objectives):
        lines.append(f"die d10 for {objectives}")
        lines += _all_in(situation, objectives) if situation.approach.husband else []
    # Rallying costs the unit its phase either way, and sooner is safer; but it Spends an HQ.
    if game.stores[side].supply > len(game.hqs(side)) + _SPARE_SUPPLY:
        lines.append("reserve rally")
    return lines

"""Air superiority, and where the air units are based."""

from collections import Counter

from fulda.engine.core.text import counted, listed
from fulda.engine.core.title import Advice
from fulda.engine.staff.wording import sentence

from ..rules.air import duties, plans, superiority, transfers
from . import weights
from .situation import Situation


def fronts(situation: Situation) -> Counter[str]:
    """The enemy's attack factors near the side's units in each theatre, or else the main one."""
    game, scenario, found = situation.game, situation.scenario, Counter[str]()
    for at in situation.hostile:
        if situation.friends[at] <= weights.SECTOR:
            found[scenario.theatre[at]] += sum(game.counters[h].attack for h in game.stack(at))
    for at in situation.objective:
        found[scenario.theatre[at]] += weights.DIVISION
    return +found or Counter([scenario.main_theatre])


def allocate(situation: Situation) -> Advice:
    """Every fighter, but for those that can attack the ground once the enemy is outnumbered."""
    game, side = situation.game, situation.side
    enemy, busy = superiority.committed(game, situation.enemy), fronts(situation)
    kept, flights = plans.reserved(game, side), dict[str, list[str]]()

    def surplus(theatre: str) -> bool:
        """9.4: the Pact commits first, so only NATO knows what it must beat."""
        return bool(enemy) and len(flights.get(theatre, ())) >= enemy[theatre] + weights.MARGIN

    def need(theatre: str) -> tuple[bool, float]:
        return not surplus(theatre), busy[theatre] / (len(flights.get(theatre, ())) + 1)

    fighters = [h for h in game.in_box(side, "available") if game.aircraft[h].fighter]
    # Those that cannot choose their theatre go first, so that the others can make up the numbers.
    fighters.sort(
        key=lambda h: (game.aircraft[h].ground_attack > 1, game.aircraft[h].range == "long")
    )
    for handle in fighters:
        able = [t for t in busy if not duties.cannot_take_off(game, handle, "superiority", t)]
        if able and handle not in kept:
            theatre = max(able, key=need)
            if not (surplus(theatre) and game.aircraft[handle].ground_attack > 1):
                flights.setdefault(theatre, []).append(handle)
    lines = [f"air superiority {' '.join(units)} in {key}" for key, units in flights.items()]
    counts = [
        f"{counted(len(units), 'fighter')} over {game.scenario.theatre_name(key)}"
        for key, units in flights.items()
    ]
    plan = sentence([f"commit {listed(counts)}" if counts else ""], "no fighter can fly")
    return Advice(plan, [*(lines or ["air superiority none"]), "done"])


def rebase(situation: Situation) -> tuple[str, list[str]]:
    """Units leave a theatre with little fighting for the nearest with much, on their own front."""
    game, scenario, busy = situation.game, situation.scenario, fronts(situation)
    moves: dict[str, list[str]] = {}
    for handle in game.aircraft:
        base = game.units[handle].base
        if game.side_of(handle) != situation.side or not base or not game.commands(handle):
            continue
        own = [key for key in scenario.command(base) if key in busy]
        hotter = [key for key in own or busy if weights.QUIET_SKY * busy[key] > busy[base]]
        for theatre in sorted(
            hotter, key=lambda key: (scenario.theatres_apart(base, key), -busy[key])
        ):
            if not transfers.cannot_transfer(game, handle, theatre):
                moves.setdefault(theatre, []).append(handle)
                break
    texts = [
        f"{counted(len(hs), 'air unit')} to {game.scenario.theatre_name(t)}"
        for t, hs in moves.items()
    ]
    lines = [f"transfer {' '.join(units)} to {theatre}" for theatre, units in moves.items()]
    return f"bring {listed(texts)}" if texts else "", lines

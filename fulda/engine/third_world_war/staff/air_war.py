"""Air superiority, and where the air units are based."""

from collections import Counter

from ...core.text import counted, listed
from ...core.title import Advice
from ..air import duties, plans, superiority, transfers
from ..combat import attackers
from . import weights
from .situation import Situation
from .wording import sentence


def _fronts(situation: Situation) -> Counter[str]:
    """The enemy stacks in contact in each theatre; with none, the main theatre counts as one."""
    world = situation.world
    hexes = [*attackers.in_contact(situation.game, situation.side), *situation.objective]
    main = max(world.outline.theatres, key=lambda theatre: theatre.main).key
    return Counter([main, *(world.theatre[at] for at in hexes)])


def allocate(situation: Situation) -> Advice:
    """Every fighter, but for those that can attack the ground once the enemy is outnumbered."""
    game, side = situation.game, situation.side
    enemy, fronts = superiority.committed(game, situation.enemy), _fronts(situation)
    kept, flights = plans.reserved(game, side), dict[str, list[str]]()
    fighters = [h for h in game.in_box(side, "available") if game.aircraft[h].fighter]
    for handle in sorted(fighters, key=lambda each: game.aircraft[each].ground_attack):
        theatres = [*(key for key, _ in fronts.most_common()), game.units[handle].base]
        able = (t for t in theatres if not duties.cannot_take_off(game, handle, "superiority", t))
        if handle in kept or not (theatre := next(able, "")):
            continue
        # 9.4: the Pact commits first, so only NATO knows what it must beat.
        enough = enemy and len(flights.get(theatre, ())) >= enemy[theatre] + weights.MARGIN
        if not (enough and game.aircraft[handle].ground_attack > 1):
            flights.setdefault(theatre, []).append(handle)
    lines = [f"air superiority {' '.join(units)} in {key}" for key, units in flights.items()]
    counts = [
        f"{counted(len(units), 'fighter')} over {game.theatre_name(key)}"
        for key, units in flights.items()
    ]
    plan = sentence([f"commit {listed(counts)}" * bool(counts)], "no fighter can fly")
    return Advice(plan, [*(lines or ["air superiority none"]), "done"])


def rebase(situation: Situation) -> tuple[str, list[str]]:
    """Units leave the theatres that have no fighting for the one that has most."""
    game, fronts = situation.game, _fronts(situation)
    busiest = fronts.most_common(1)[0][0]
    units = [
        handle
        for handle in game.aircraft
        if game.side_of(handle) == situation.side
        and game.units[handle].base not in fronts
        and not transfers.cannot_transfer(game, handle, busiest)
    ]
    if not units:
        return "", []
    text = f"bring {counted(len(units), 'air unit')} to {game.theatre_name(busiest)}"
    return text, [f"transfer {' '.join(units)} to {busiest}"]

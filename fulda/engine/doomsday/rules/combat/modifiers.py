"""7.7.4: the modifiers of a combat, read from the position. Nothing here changes it."""

from collections.abc import Iterable

from fulda.engine.core.sides import Side, enemy_of

from ...game import Game
from ...setup.charts import GONE
from ...setup.counters import Slot
from ...state import Fight
from ..politics import commanders

Term = tuple[str, str, int]

UNOPPOSED = 4
MOST_SPREAD = 5
_ATTACKING_GUNS = {"A": 3, "B": 4, "C": 4, "D": 4}
_DEFENDING_GUNS = {"meeting": 3, "hasty": 4, "prepared": 4, "deliberate": 5}


def size_edge(game: Game, attack: int, defence: int) -> int:
    """In the attacker's favour."""
    if row := game.charts.ratio(attack, defence):
        return row.modifier
    return UNOPPOSED if attack else -UNOPPOSED if defence else 0


def size_of(game: Game, fight: Fight, side: Side, units: Iterable[str] | None = None) -> int:
    units = fight.forces[side].units if units is None else units
    doubled = side == fight.attacker and fight.attack.kind == "deliberate"
    return sum(game.size(handle) for handle in game.alive(units)) * (2 if doubled else 1)


def equipment_of(game: Game, handle: str, slot: Slot) -> tuple[str, int]:
    """Its kind, `tank` or `apc`, and the nation's value for it, which no loss lowers (1.2.2)."""
    row = game.charts.equipment[game.nation(handle), game.counters[handle].carries(slot)]
    return row.kind, row.value


def equipment_modifier(game: Game, handle: str, slot: Slot, terrain: str) -> int:
    unit, (kind, _) = game.units[handle], equipment_of(game, handle, slot)
    column: Slot = "secondary" if unit.ammo else slot  # 13.1.2
    return game.charts.terrain[terrain].modifier(kind, column, unit.losses(slot)) if unit.hex else 0


def artillery_value(game: Game, hq: str) -> int:
    """13.2.3: the nation's value, less the HQ's losses."""
    value, losses = game.state.support[game.nation(hq)]["artillery"], game.units[hq].artillery
    return 0 if losses == GONE else value // 2 if losses == GONE - 1 else max(0, value - losses)


def artillery_needs(game: Game, fight: Fight, hq: str) -> int:
    """14.4: a Defensive commander takes 1 from the die."""
    value, side = artillery_value(game, hq), game.side_of(hq)
    defensive = commanders.posture(game, side, fight.attack.target) == "defensive"
    return value + 1 if value and defensive else value


def artillery_modifier(game: Game, fight: Fight, side: Side) -> int:
    if side != fight.attacker:
        return _DEFENDING_GUNS[fight.attack.kind]
    assert fight.attack.chit
    shift = game.charts.terrain[fight.terrain].artillery
    return max(0, _ATTACKING_GUNS[fight.attack.chit.support] + shift)


def barrage(fight: Fight) -> str:
    """The level of the attacker's artillery, if it came."""
    chit, passed = fight.attack.chit, fight.forces[fight.attacker].passed
    return chit.support if chit and "artillery" in passed else ""


def river_penalty(game: Game, fight: Fight) -> int:
    origin = fight.origin or game.units[fight.attack.declarer].hex
    crossing = origin and game.scenario.crossing(origin, fight.attack.target)
    return crossing.attack if crossing else 0


def terms(game: Game, fight: Fight, side: Side) -> list[Term]:
    """7.7.7: every modifier of one side that is not 0."""
    force, attacker = fight.forces[side], fight.attacker
    bridged = fight.forces[attacker].passed
    attack, defence = (size_of(game, fight, each) for each in (attacker, enemy_of(attacker)))
    edge = size_edge(game, attack, defence)
    if side == attacker:
        assert fight.attack.chit
        found = [
            ("chit", "7.7.3", fight.attack.chit.modifier),
            ("size", "7.7.4.1", edge if attack else 0),
            ("river", "16.4.2", river_penalty(game, fight) if "river" not in bridged else 0),
        ]
    else:
        cover = game.charts.terrain[fight.terrain].defence if "city" not in bridged else 0
        found = [("size", "7.7.4.1", 0 if attack else -edge), (fight.terrain, "7.7.4.1", cover)]
    if force.slot and "equipment" in force.passed:
        modifier = equipment_modifier(game, force.lead, force.slot, fight.terrain)
        found.append((game.counters[force.lead].carries(force.slot), "7.7.4.2", modifier))
    if "artillery" in force.passed:
        found.append(("artillery", "7.7.4.3", artillery_modifier(game, fight, side)))
    return [term for term in (*found, ("air", "7.7.4.4", force.air)) if term[2]]


def most_spread(game: Game, fight: Fight, winner: Side) -> int:
    """7.7.9.4. A quality marker counts in the combat that brought it (7.7.9.5)."""

    def quality(side: Side) -> int:
        marks = {game.units[handle].quality for handle in game.alive(fight.forces[side].units)}
        return sum({"elite": 1, "poor": -1}.get(mark, 0) for mark in marks)

    return MOST_SPREAD + quality(winner) - quality(enemy_of(winner))


def spread(lead: int, most_won: int = MOST_SPREAD, most_lost: int = MOST_SPREAD) -> int:
    """7.7.9.2: from the attacker's lead, what the defender owes, or below 0 the attacker."""
    return min(lead, most_won) if lead > 0 else -min(max(1, -lead), most_lost)

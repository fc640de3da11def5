"""A side's force for a combat: what it asked for, and its standing orders for the rest."""

from collections.abc import Sequence

from fulda.engine.core.errors import Illegal, refuse
from fulda.engine.core.sides import Side, enemy_of
from fulda.engine.core.standing import Ruling, Topic

from ...game import Game
from ...setup.counters import Slot
from ...state import Fight, Force, Wishes
from .. import topics
from ..air import planes
from ..logistics import assets
from . import eligibility, modifiers

NO = "none"
ANY = "any"
HELICOPTER_SAM_ALLOWANCE = 2
CITY_ASSAULT = 3


def helicopter_penalty(game: Game, side: Side) -> int:
    """7.7.4.5: added to the die."""
    return planes.sam_value(game, enemy_of(side)) - HELICOPTER_SAM_ALLOWANCE


def equipment_worth(game: Game, handle: str, slot: Slot, terrain: str) -> int:
    """Ten times the expected modifier."""
    _, value = modifiers.equipment_of(game, handle, slot)
    return value * modifiers.equipment_modifier(game, handle, slot, terrain)


def defending_unit(
    game: Game, fight: Fight, option: str = "best", named: Sequence[str] = ()
) -> str:
    stack = eligibility.bound(game, fight, enemy_of(fight.attacker))

    def strength(handle: str) -> tuple[int, bool, int]:
        unit = game.units[handle]
        kit = [
            equipment_worth(game, handle, s, unit.terrain) for s in eligibility.slots(game, handle)
        ]
        cover = 10 * game.charts.terrain[unit.terrain].defence
        return cover + max(kit, default=0), not unit.spent, game.size(handle)

    if option == "cheapest":
        return min(stack, key=game.size)
    return next((h for h in named if h in stack), max(stack, key=strength))


class Muster:
    """With `strict`, a wish that the rules forbid is refused; otherwise it is dropped."""

    def __init__(
        self, game: Game, fight: Fight, side: Side, wishes: Wishes, strict: bool = False
    ) -> None:
        self.game, self.fight, self.side, self.wishes = game, fight, side, wishes
        self.strict, self.attacking = strict, side == fight.attacker
        self.bound = eligibility.bound(game, fight, side)
        self.enemy = fight.forces[enemy_of(side)]

    def _scopes(self) -> list[str]:
        return self.game.scopes(self.bound, self.fight.attack.target)

    def _policy(self, topic: Topic) -> Ruling:
        return self.game.ruling(self.side, topic, self._scopes())

    def _deny(self, wanted: object, reason: str, rule: str) -> None:
        refuse(Illegal(reason, rule) if wanted and self.strict else None)

    def force(self) -> Force:
        force = Force(lead=self._lead())
        force.units = [force.lead, *(h for h in self.bound if h != force.lead)]
        force.units += self._joiners(force.lead)
        if not self.fight.overrun:
            force.slot = self._slot(force.lead)
            force.artillery = self._artillery(force)
            force.planes = self._planes(force)
            force.helicopters = self._helicopters(force)
            force.engineers = self._engineers(force)
        return force

    def _lead(self) -> str:
        wanted = self.wishes.lead
        if self.attacking:
            self._deny(wanted not in (None, self.bound[0]), "The unit that declared leads", "7.4.3")
            return self.bound[0]
        if wanted in self.bound:
            return wanted
        self._deny(wanted, f"{wanted} is not in the Combat Hex", "7.4.3")
        return defending_unit(self.game, self.fight, *self._policy(topics.DEFENDER))

    def _terrain(self, lead: str) -> str:
        game = self.game
        return game.units[defending_unit(game, self.fight) if self.attacking else lead].terrain

    def _joiners(self, lead: str) -> list[str]:
        game, fight, wishes = self.game, self.fight, self.wishes
        able = eligibility.neighbours(game, fight, self.side, lead)
        for handle in wishes.joining if self.strict else ():
            if handle not in self.bound:
                refuse(eligibility.cannot_join(game, fight, self.side, lead, handle))
        asked = [handle for handle in able if handle in wishes.joining]
        option, named = ("none", []) if wishes.only else self._policy(topics.JOIN)
        others = [handle for handle in able if handle not in asked]
        if option != "better":
            return asked + [h for h in others if option == "all" or h in named]
        sound = [h for h in others if game.size(h) and game.units[h].quality != "poor"]
        return asked + sound if self._improves([*self.bound, *asked], sound) else asked

    def _improves(self, units: list[str], more: list[str]) -> bool:
        game, fight, enemy = self.game, self.fight, enemy_of(self.side)
        few, many = (
            modifiers.size_of(game, fight, self.side, each) for each in (units, units + more)
        )
        if not self.attacking:
            attack = modifiers.size_of(game, fight, enemy)
            return modifiers.size_edge(game, attack, many) < modifiers.size_edge(game, attack, few)
        held = eligibility.bound(game, fight, enemy)
        backed = held + eligibility.neighbours(game, fight, enemy, held[0])
        defences = (modifiers.size_of(game, fight, enemy, each) for each in (held, backed))
        return any(
            modifiers.size_edge(game, many, d) > modifiers.size_edge(game, few, d) for d in defences
        )

    def _slot(self, lead: str) -> Slot | None:
        game, terrain = self.game, self._terrain(lead)
        wanted = self.wishes.equipment or self._policy(topics.EQUIPMENT)[0]
        if wanted == NO:
            return None
        able = eligibility.slots(game, lead)
        for slot in able:
            if wanted in (slot, modifiers.equipment_of(game, lead, slot)[0]):
                return slot
        rule = "13.1.2" if game.units[lead].ammo else "7.7.4.2"
        self._deny(self.wishes.equipment, f"{lead} has no {wanted} equipment to use", rule)
        useful = [slot for slot in able if equipment_worth(game, lead, slot, terrain)]
        return max(
            useful, key=lambda slot: equipment_worth(game, lead, slot, terrain), default=None
        )

    def _artillery(self, force: Force) -> str:
        wanted, (option, arguments) = self.wishes.artillery, self._policy(topics.ARTILLERY)
        if wanted == NO or (not wanted and option == "never"):
            return ""
        able = eligibility.batteries(self.game, self.fight, force)
        if wanted in able:
            return wanted
        reason = "Artillery needs a unit of its corps in the combat, able to call and in contact"
        self._deny(wanted and (wanted != ANY or not able), reason, "7.7.4.3")
        least = int(arguments[0]) if arguments and not wanted else 1
        return next((hq for hq in able if modifiers.artillery_value(self.game, hq) >= least), "")

    def _planes(self, force: Force) -> list[str]:
        game, fight, wanted = self.game, self.fight, self.wishes.air
        able, most = (
            eligibility.wings(game, fight, force),
            eligibility.most_planes(fight, self.side),
        )
        if wanted is not None:
            limit = min(most, len(able))
            self._deny(wanted > limit, f"At most {limit} aircraft can support it", "7.7.4.4")
            return able[: min(wanted, most)]
        option, arguments = self._policy(topics.SUPPORT)
        able = able[: max(0, len(able) - self._promised(able))]
        if option == "keep":
            most = min(most, len(planes.in_box(game, self.side, "support")) - int(arguments[0]))
        if option == "never" or (option == "at" and fight.attack.target not in arguments):
            return []
        useful = [plane for plane in able if planes.rating(game, plane, "tactical") > 0]
        return useful[: 1 if option == "one" else max(0, most)]

    def _promised(self, able: list[str]) -> int:
        """How many of them the side's other declared attacks have asked for by number."""
        game, target = self.game, self.fight.attack.target
        nations = {game.charts.aircraft[plane].nation for plane in able}
        others = (a for a in game.state.attacks if a.target != target)
        return sum(a.wishes.air or 0 for a in others if game.nation(a.declarer) in nations)

    def _helicopters(self, force: Force) -> str:
        game, wanted = self.game, self.wishes.helicopters
        option, _ = self._policy(topics.HELICOPTERS)
        if wanted is False or (not wanted and option == "never"):
            return ""
        able = eligibility.nations(game, self.fight, force, "helicopters")
        self._deny(wanted and not able, "No unit in the combat can call helicopters", "7.7.4.5")
        if not able or wanted or option == "always":
            return next(iter(able), "")
        chance = assets.value(game, able[0], "helicopters") - helicopter_penalty(game, self.side)
        armed = (
            eligibility.slots(game, defending_unit(game, self.fight))
            if self.attacking
            else self.enemy.slot
        )
        return able[0] if chance >= 5 and armed else ""

    def _engineers(self, force: Force) -> str:
        game, wanted = self.game, self.wishes.engineers
        able = eligibility.nations(game, self.fight, force, "engineers") if self.attacking else []
        self._deny(wanted and not able, "No engineers can help it here", "16.4")
        if not able or wanted is not None:
            return able[0] if able and wanted else ""
        river = modifiers.river_penalty(game, self.fight)
        worth = assets.value(game, able[0], "engineers") - (0 if river else CITY_ASSAULT)
        needed = river or self._terrain(force.lead) == "city"
        willing = assets.willing(game, self.side, worth, self._scopes())
        return able[0] if needed and willing else ""

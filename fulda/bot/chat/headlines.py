"""A correspondent's words for the facts that `play.story` has chosen."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from fulda.engine.core.scenario import Scenario
from fulda.engine.core.sides import SIDES, enemy_of
from fulda.engine.core.text import listed
from fulda.play.story.facts import Fact, Item, Kind

_SINGULARS = ("Corps", "of Forces")
_WANTS = {"OOS": "out of supply", "ISO": "isolated", "OOC": "out of contact"}
_TOPICS = {
    "superiority": "The fight for the sky",
    "sky": "The fight for the sky",
    "weather": "The weather",
    "card": "The cards are played",
    "influence": "The diplomats at work",
    "alignment": "Sides are taken",
    "mobilization": "General mobilization",
    "invasion": "Iran is invaded",
    "rebellion": "Revolt in Iran",
    "nuclear": "The nuclear threshold",
    "flood": "The dikes are blown",
    "frankfurt": "Frankfurt has fallen",
}


class Copy(NamedTuple):
    headline: str
    """Empty where the news is too slight for one."""
    line: str


class _Writer:
    def __init__(self, scenario: Scenario, item: Item) -> None:
        self.scenario, self.board = scenario, scenario.board
        self.facts, self.lead = item.facts, item.lead
        side = self.lead.side
        self.own = scenario.side_names[side] if side else ""
        self.enemy = scenario.side_names[enemy_of(side)] if side else ""
        self.force = self.lead.force

    def vary(self, *forms: str) -> str:
        """The same facts always read the same, and the next turn's differently."""
        return forms[(self.lead.turn + len(self.facts)) % len(forms)]

    def where(self, fact: Fact | None = None) -> str:
        at = (fact or self.lead).at
        if not at:
            return ""
        if not self.board.settlement:
            return f"in hex {at}"
        return f"{'at' if at in self.board.settlement else 'near'} {self.board.nearest(at)}"

    def places(self, facts: Sequence[Fact]) -> str:
        found = list(dict.fromkeys(self.where(fact) for fact in facts if fact.at))
        return listed([*found[:2], "elsewhere"] if found[3:] else found)

    def troops(self, verb: str) -> str:
        """The formation does it; or the side does, where a verb might not agree with the name."""
        if self.force and (not self.force.endswith("s") or self.force.endswith(_SINGULARS)):
            return f"{self.force} {verb}{'es' if verb.endswith('s') else 's'}"
        return f"{self.own} forces {verb}"

    def fall(self) -> Copy:
        lead, own, clauses = self.lead, self.own, list[str]()
        verbs = {
            "taken": self.vary("take", "capture", "seize"),
            "retaken": "retake",
            "entered": "gain ground in",
        }
        for how in dict.fromkeys(fact.how for fact in self.facts):
            facts = [fact for fact in self.facts if fact.how == how]
            places = _places(facts, 3, credited=False) if clauses else _places(facts, 4, True)
            clauses.append(f"{verbs[how]} {places}")
        pair = [fact.name for fact in self.facts[:2] if fact.how == lead.how]
        names, one = listed(pair), len(pair) == 1
        headline = {
            "taken": self.vary(
                f"{names} {'falls' if one else 'fall'} to {own} forces",
                f"{own} troops in {names}",
                f"{own} forces take {names}",
            ),
            "retaken": f"{own} forces win back {names}",
            "entered": f"{own} troops push into {names}",
        }[lead.how]
        more = f" They {', and '.join(clauses[1:])}." if clauses[1:] else ""
        return Copy(headline, f"{own} forces {clauses[0]}.{more}")

    def crossing(self) -> Copy:
        river = self.lead.name
        others = [f"the {fact.name} {self.where(fact)}" for fact in self.facts[1:3]]
        more = f" {self.own} troops are also over {listed(others)}." if others else ""
        headline = self.vary(f"{self.own} forces cross", f"{self.own} troops over")
        line = f"{self.troops('cross')} the {river} {self.where()}.{more}"
        return Copy(f"{headline} the {river}", line)

    def pocket(self) -> Copy:
        lead, where, others = self.lead, self.where(), self.facts[1:]
        units = f"{lead.count} {self.own} units, with troops of {self.force} among them, are"
        units = f"{self.force} is" if lead.count == 1 else units
        line = f"A pocket closes {where}: {units} surrounded and {_WANTS[lead.how]}."
        if total := sum(fact.count for fact in others):
            line += f" {total} more {'is' if total == 1 else 'are'} trapped {self.places(others)}."
        return Copy(f"{self.own} troops {self.vary('trapped', 'encircled')} {where}", line)

    def shortage(self) -> Copy:
        facts = [fact for fact in self.facts if fact.how == self.lead.how]
        total, want = sum(fact.count for fact in facts), _WANTS[self.lead.how]
        if total == 1:
            line = f"{self.force} is {want} {self.where()}."
        else:
            part = self.force if self.lead.count == 1 else f"troops of {self.force}"
            line = f"{total} {self.own} units are newly {want}, including {part} {self.where()}."
        return Copy(f"{self.own} troops {want} {self.where()}", line)

    def bomb(self) -> Copy:
        own, sentences = self.own, []
        by_how = {fact.how: [f for f in self.facts if f.how == fact.how] for fact in self.facts}
        for how, facts in by_how.items():
            sort = "atomic bomb" if how == "atomic" else "nuclear weapon"
            where, many = self.places(facts), len(facts) > 1
            fallen = f"{len(facts)} {own} {sort}s fall" if many else f"One {own} {sort} falls"
            cities = listed([self.board.nearest(fact.at) for fact in facts if fact.at])
            sentences.append(
                {
                    "city": f"{own} nuclear strikes devastate {cities}.",
                    "shells": f"{own} guns fire nuclear shells {where}.",
                    "rear": f"{own} nuclear strikes are aimed at the {self.enemy} rear.",
                    "airfields": f"{own} nuclear strikes are aimed at {self.enemy} airfields.",
                }.get(how, f"{fallen} {where}.")
            )
        sort = "atomic" if self.lead.how == "atomic" else "nuclear"
        return Copy(f"{own} {sort} strike {self.where()}".strip(), " ".join(sentences))

    def nation(self) -> Copy:
        names, one = listed([fact.name for fact in self.facts]), len(self.facts) == 1
        deeds = {
            "joins": ("enters the war", "enter the war", f" on the {self.own} side"),
            "defects": ("changes sides", "change sides", ""),
            "surrenders": ("surrenders", "surrender", ""),
            "leaves": ("leaves the war", "leave the war", f", a blow to the {self.own} side"),
            "demoralized": ("is demoralized", "are demoralized", " by its losses" if one else ""),
        }
        singular, plural, tail = deeds[self.lead.how]
        headline = f"{names} {singular if one else plural}"
        return Copy(headline, f"{headline}{tail}.")

    def objective(self) -> Copy:
        prizes = [f"{self.where(fact)} ({fact.count} VP)" for fact in self.facts]
        noun = "objective" if len(prizes) == 1 else "objectives"
        return Copy(
            f"{self.own} forces claim the objective {self.where()}",
            f"{self.own} forces claim the {noun} {listed(prizes, limit=4)}.",
        )

    def landing(self) -> Copy:
        where, way = self.where(), "from the air" if self.lead.how == "air" else "from the sea"
        others = [fact for fact in self.facts[1:] if self.where(fact) != where]
        more = f" Others land {self.places(others)}." if others else ""
        return Copy(f"{self.own} landing {where}", f"{self.troops('land')} {way} {where}.{more}")

    def battles(self) -> Copy:
        lead, own, where = self.lead, self.own, self.where()
        odds = f", at odds of {lead.odds}" if lead.odds else ""
        if lead.kind != "victory":
            line = f"The {own} attack {where}{odds and odds + ','} fails"
            line = f"{own} attacks {self.places(self.facts)} fail" if self.facts[1:] else line
            return Copy(f"{self.enemy} line holds {where}", f"{line} to shift the defenders.")
        foe = lead.name or "the defenders"
        if lead.name and lead.count > 1:
            foe += " and another unit" if lead.count == 2 else f" and {lead.count - 1} other units"
        verb = "destroy" if lead.how == "destroyed" else self.vary("defeat", "dislodge")
        line = f"{self.troops(verb)} {foe} {where}{odds}."
        if others := [f for f in self.facts if f.kind == "victory" and self.where(f) != where]:
            line += f" {own} attacks also succeed {self.places(others)}."
        won = {self.where(fact) for fact in self.facts if fact.kind == "victory"}
        if held := [fact for fact in self.facts if self.where(fact) not in won]:
            line += f" {self.enemy} forces hold on {self.places(held)}."
        headline = self.vary(f"{self.enemy} troops beaten", f"{own} attack succeeds")
        return Copy(f"{headline} {where}", line)

    def repulse(self) -> Copy:
        lead, where = self.lead, self.where()
        holder = f"{lead.name} holds" if lead.name else "The defenders hold"
        line = f"{holder} {where} against {self.force or 'an attack'}, despite odds of {lead.odds}."
        if others := [fact for fact in self.facts[1:] if self.where(fact) != where]:
            line += f" Heavy {self.own} attacks also stall {self.places(others)}."
        headline = self.vary(f"{self.enemy} troops stand firm", f"{self.own} assault stalls")
        return Copy(f"{headline} {where}", line)

    def losses(self) -> Copy:
        tolls = [
            (sum(fact.count for fact in self.facts if fact.side == side), side) for side in SIDES
        ]
        (most, side), (least, other) = sorted(tolls, reverse=True)
        name = next(fact.name for fact in self.facts if fact.side == side)
        lost = name if most == 1 else f"{most} units, among them {name}"
        sides = self.scenario.side_names
        fewer = least or "no whole unit"
        line = f"{sides[side]} forces lose {lost}; {sides[other]} forces lose {fewer}."
        return Copy(f"{sides[side]} forces lose {name if most == 1 else f'{most} units'}", line)

    def march(self) -> Copy:
        lead = max(self.facts, key=lambda fact: fact.count)
        headline = self.vary(f"{self.own} forces on the move", f"{self.own} columns on the road")
        if not lead.force:
            return Copy(headline, f"{self.own} forces move, and halt {self.where(lead)}.")
        far = self.vary("covers the most ground", "does the most marching")
        if lead.count == 1:
            return Copy(headline, f"One {self.own} unit moves, and halts {self.where(lead)}.")
        line = f"{lead.count} {self.own} units move. {lead.force} {far}, with troops now"
        return Copy(headline, f"{line} {self.where(lead)}.")

    def arrival(self) -> Copy:
        total, own, where = sum(fact.count for fact in self.facts), self.own, self.where()
        line = f"{total} fresh {own} units take the field, one of them {where}."
        line = line if total > 1 else f"A fresh {own} unit takes the field {where}."
        return Copy(f"{own} reinforcements arrive", line)

    def event(self) -> Copy:
        texts = list(dict.fromkeys(fact.text for fact in self.facts))
        return Copy(_TOPICS.get(self.lead.how, ""), " ".join(texts[:3]))


def _places(falls: Sequence[Fact], most: int, credited: bool) -> str:
    """`Kassel and Fulda (8th Guards Army), Lübeck (2nd Guards Tank Army) and 3 other places`."""
    named = falls[: most + (len(falls) == most + 1)]
    forces: dict[str, list[str]] = {}
    for fact in named:
        forces.setdefault(fact.force, []).append(fact.name)
    parts = [listed(names) + (f" ({force})" if force else "") for force, names in forces.items()]
    rest = [f"{len(falls) - len(named)} other places"] if falls[len(named) :] else []
    parts = [*(parts if credited else (fact.name for fact in named)), *rest]
    # With an `and` inside the last part, another before it would run the two together.
    return (
        f"{', '.join(parts[:-1])}, and {parts[-1]}"
        if parts[1:] and " and " in parts[-1]
        else listed(parts)
    )


_WRITERS: dict[Kind, Callable[[_Writer], Copy]] = {
    "fall": _Writer.fall,
    "crossing": _Writer.crossing,
    "pocket": _Writer.pocket,
    "shortage": _Writer.shortage,
    "bomb": _Writer.bomb,
    "nation": _Writer.nation,
    "objective": _Writer.objective,
    "landing": _Writer.landing,
    "victory": _Writer.battles,
    "stand": _Writer.battles,
    "repulse": _Writer.repulse,
    "losses": _Writer.losses,
    "march": _Writer.march,
    "arrival": _Writer.arrival,
    "event": _Writer.event,
}


def write(scenario: Scenario, item: Item) -> Copy:
    """Plain text, in which a pack's names may be anything."""
    return _WRITERS[item.lead.kind](_Writer(scenario, item))

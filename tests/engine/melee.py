"""Small, crowded Doomsday games, in which the rare rules meet each other often."""

import random
import re
from typing import get_args

from fulda.engine import registry
from fulda.engine.cases.file import Case
from fulda.engine.cases.position import scenario_of
from fulda.engine.core.selfplay import PLAYERS, play
from fulda.engine.core.sheets import sheet, standing_orders
from fulda.engine.core.sides import SIDES
from fulda.engine.doomsday.state import Mission

TITLE = registry.title_named("doomsday")
GRID = scenario_of(TITLE, Case(title=TITLE.id)).board

# A piece, and the columns between which it starts. Column 0 is the middle.
PIECES = {
    "GSFG": ("SU AG15 {}", 5, 7),
    "ARMY": ("SU HQ10 {}", 2, 5),
    "CZHQ": ("CZ HQ10 {}", 1, 5),
    **{f"DIV{n}": ("SU 6/T80/BMP {} corps=ARMY", 1, 3) for n in range(4)},
    **{f"CZ{n}": ("CZ 6/BMP/T55 {} corps=CZHQ", 1, 2) for n in range(2)},
    "RGT": ("SU 3/BMP {} poor", 1, 2),
    "CENTAG": ("US AG15 {} 'commands=US WG NL'", -7, -4),
    "VHQ": ("US HQ10 {}", -4, -1),
    "NLHQ": ("NL HQ10 {}", -3, 0),
    "FRHQ": ("FR HQ10 {}", -6, -3),
    "CAD": ("US C3/M1/M2 {} division=CAD corps=VHQ", -2, 0),
    **{f"BDE{n}": ("US 3/M2/M1 {} X division=CAD corps=VHQ", -1, 0) for n in range(3)},
    "PZ": ("WG 3/Leo2 {} corps=NLHQ elite", -1, 0),
    "DUT": ("NL 2/Leo1 {} corps=NLHQ", -1, 0),
    "BN": ("US 1 {}", -1, 0),
    "FRA": ("FR 3/AMX-30 {} corps=FRHQ", -5, -2),
    "LATE": ("US 3/M60 off entry=source turn=2 hex={}", -3, 0),
    "HEIM": ("WG 2/M48 off entry=territorial turn=2 corps=VHQ hex={}", -2, 0),
}
OFF_THE_MAP = {
    **{f"VKK{n}": "WG 1 off vkk" for n in range(2)},
    **{f"SUR{n}": "SU 3/BMP off detachment" for n in range(2)},
    "USB": "US 1/M113 off detachment",
    "SPZ": "SU 0 off spetsnaz",
    "VDV": "SU 3 off airmobile",
    "PARA": "US 1 off airmobile",
}
TERRAINS = ("city", "forest", "marsh", "rough", "town")
WORDS = re.findall(
    r"\w+",
    "0 1 2 9 all none only via to with toward by road engineers overstack deploy forest meeting "
    "deliberate tank apc air press artillery stay size cadre retreat works vp nuclear chemical "
    "persistent infrastructure airfields WG above plan lead refresh fuel d10 primary",
)


def scenario(seed):
    chance = random.Random(seed)

    def strip(first, last):
        cells = GRID.cells.items()
        return [at for at, c in cells if first <= c.q <= last and abs(c.r + c.q // 2) <= 3]

    def sides(count):
        hexes = chance.sample(strip(-6, 6), count)
        return [f"{at}-{chance.choice(GRID.neighbours[at])}" for at in hexes]

    units = {h: text.format(chance.choice(strip(*span))) for h, (text, *span) in PIECES.items()}
    site, *objectives = chance.sample(strip(-3, 0), 7)
    case = {
        "title": TITLE.id,
        "outline": {
            "turns": 4,
            "air": chance.choice(("none", "half", "full")),
            "french_entry": True,
            "commanders": {
                c: chance.choice(("aggressive", "defensive")) for c in ("pact", "centag")
            }
            if chance.randrange(2)
            else {},
        },
        "board": {
            "terrain": {name: chance.sample(strip(-6, 6), 9) for name in TERRAINS},
            "hexsides": {"road": sides(60), "river": sides(25), "major-river": sides(15)},
            "features": {
                "objective": objectives,
                "airfield": chance.sample(strip(-3, 0), 2),
                "pomcus": [site],
                "closed": [at for at, c in GRID.cells.items() if c.r + c.q // 2 == 4 and c.q < 0],
            },
        },
        "units": units | OFF_THE_MAP | {"REF": f"US 3/M1 off entry=reforger turn=2 hex={site}"},
    }
    return scenario_of(TITLE, Case.model_validate(case))


def _standing_order(game, side, chance):
    topic = chance.choice(game.scenario.topics)
    name, option = chance.choice(list(topic.options.items()))
    words = {
        "": [""],
        "number": ["1", "3"],
        "hexes": ["T", "NE"],
        "units": game.troops(side) or game.scenario.hqs[side],
        "words": [f"{word} 2" for word in option.words],
    }
    return f"{topic.name} {name} {chance.choice(words[option.takes])}"


def _offered(game, chance):
    """The prompt's example, and the order at the end of one path through the buttons."""
    picks = []
    yield game.question.prompt(game).example
    while offers := game.question.offers(game, picks).offers:
        if (offer := chance.choice(offers)).order:
            yield offer.order
            return
        picks.append(offer.pick)


def _garbled(game, side, chance):
    """A verb's usage with any pieces and hexes put in, and a word or two added or left out."""
    takes = game.question.takes
    verbs = [verb for word, verb in game.title.verbs.items() if word in takes or takes & {"muster"}]
    usage = chance.choice(verbs if verbs and chance.random() < 0.6 else game.title.orders).usage
    near = game.leg.units if game.leg else []
    near = game.state.fight.forces[side].units if game.state.fight else near

    def piece():
        pool = chance.choice((near, near, game.forces(side), list(game.counters)))
        return chance.choice(pool or list(game.counters))

    def place():
        at = game.units[piece()].hex or "T"
        return chance.choice((at, chance.choice(game.board.within(at, 2))))

    def aircraft():
        return chance.choice([*game.state.aircraft, "F15a"])

    blanks = {"PLACE": place, "HEX": place, "AIRCRAFT": aircraft}
    blanks["MISSION"] = lambda: chance.choice(get_args(Mission))
    words = [blanks.get(w, piece)() if w.isupper() else w for w in usage.split()]
    words = [words[0], *(word for word in words[1:] if chance.random() < 0.8)]
    for _ in range(chance.randrange(3)):
        extra = chance.choice((piece(), place(), *chance.sample(WORDS, 3)))
        words.insert(chance.randint(1, len(words)), extra)
    return " ".join(words)


def _player(game, side, chance):
    if chance.random() < 0.3:
        standing_orders.amend(game, side, _standing_order(game, side, chance))
    for line in _offered(game, chance) if chance.random() < 0.3 else ():
        refused = sheet.check(game, side, sheet.read_sheet(line))
        assert not refused, f"{game.question.name} offers `{line}`: {refused[0].refusal}"
    if chance.random() < 0.3:
        for line in (_garbled(game, side, chance) for _ in range(3)):
            if not sheet.check(game, side, sheet.read_sheet(line)):
                return [line]
    return PLAYERS["random"](game, side, chance)


def melee(seed):
    preset = ("fast", "standard", "live")[seed % 3]
    return play(scenario(seed), seed, dict.fromkeys(SIDES, _player), preset)

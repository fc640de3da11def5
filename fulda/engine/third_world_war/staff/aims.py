"""What each front is fought for: the hexes that score, and those that open a sea or end a war."""

from collections import Counter
from collections.abc import Iterator
from itertools import product

from fulda.engine.core.board import Hex
from fulda.engine.core.sides import Side

from ..game import Game
from ..rules import victory
from ..rules.nations.neutrals import IRAN
from ..rules.transport import waters
from ..scenario import Scenario
from . import weights

OIL = "oilfield"
NORWEGIAN_AIRFIELDS = "NO-airfield"


def narrows(game: Game) -> list[Hex]:
    """The shore hexes in which one unit shuts the Black Sea Fleet in, until it is out (13.4.2)."""
    scenario = game.scenario
    return sorted(scenario.region("channel") - scenario.sea) if game.state.sortie is None else []


def sea_undecided(game: Game) -> bool:
    """The Norwegian Sea is on the map, and is still to be diced for before the end."""
    later = game.scenario.sequence[game.state.stage + 1 :]
    again = game.state.turn < game.last_turn or any(s.key == "norwegian sea" for s in later)
    return again and bool(game.scenario.region(NORWEGIAN_AIRFIELDS))


def sea_chances(game: Game) -> dict[str, float]:
    """Of each result of the next roll for the Norwegian Sea (13.4.3.1)."""
    airfields = len(list(game.held("east", game.scenario.region(NORWEGIAN_AIRFIELDS))))
    disputed, pact = game.scenario.outline.norwegian_sea
    chances = dict.fromkeys(("east", "disputed", "west"), 0.0)
    for dice in product(range(1, 7), repeat=2):
        total = sum(dice) + airfields
        chances["east" if total >= pact else "disputed" if total >= disputed else "west"] += 1 / 36
    return chances


def _last_places(game: Game) -> Iterator[tuple[frozenset[Hex], float]]:
    """The places that keep a country in the war, and what its army makes each worth (18.2)."""
    scenario, armies = game.scenario, Counter[str]()
    for handle in (*game.belligerents("east"), *game.belligerents("west")):
        armies[game.nation(handle)] += game.size([handle])
    for code, size in armies.items():
        if scenario.nations[code].surrenders:
            side = game.side_of_nation(code)
            held = frozenset(at for at in scenario.places(code) if game.control(at) == side)
            if 0 < len(held) <= weights.LAST_PLACES:
                yield (
                    held,
                    min(size / weights.ARMY_POINT, weights.MOST_FOR_AN_ARMY) / len(held) ** 2,
                )


def points(game: Game, side: Side, conquest: bool) -> dict[Hex, float]:
    """What each hex is worth, in victory points (21.2.2).

    Without `conquest`, an invaded neutral's cities count only once its surrender is near.
    """
    scenario, state, neutral = game.scenario, game.state, game.neutral_ground
    invaded = [code for code in state.invaded if code != IRAN]
    found: dict[Hex, float] = {
        at: worth
        for at, worth in scenario.objectives.items()
        if scenario.country[at] not in invaded
    }
    extras: list[tuple[frozenset[Hex], float]] = []
    if state.turn < game.last_turn:
        extras.append((scenario.region(NORWEGIAN_AIRFIELDS), weights.SEA_CONTROL))  # 13.4.3.1
        extras += _last_places(game)
    for code in invaded:
        extras.append((scenario.region(f"{code}-{OIL}"), 1))
        if code not in state.surrendered and (keys := scenario.places(code)):
            left = frozenset(game.held(game.side_of_nation(code), keys))
            if conquest or code == IRAN or len(left) <= weights.LAST_PLACES:
                extras.append((keys, victory.SURRENDER_POINTS / len(keys)))
    if side == "east" and narrows(game):
        guns = scenario.region(f"zone-{waters.STRAITS}").intersection(game.enemy_hexes(side))
        sortie = victory.SORTIE_POINTS - game.war_turn - 1
        extras.append((guns, weights.SORTIE_HOPE * sortie / max(len(guns), 1)))
    for hexes, worth in extras:
        for at in sorted(hexes):
            found[at] = found.get(at, 0.0) + worth
    return {at: worth for at, worth in found.items() if at not in neutral}


def far_ends(scenario: Scenario) -> frozenset[Hex]:
    """Where the Pact's advance on each front leads: France, the Straits, Norway and the oil."""
    ends = scenario.region(NORWEGIAN_AIRFIELDS, f"{IRAN}-{OIL}", "channel") - scenario.sea
    return ends | scenario.edge(scenario.outline.edges["west"])

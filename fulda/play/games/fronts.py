"""The fronts of a linked game: naming them, and what is on each."""

from collections.abc import Sequence

from fulda.engine.core.board import Hex
from fulda.engine.core.game import Game
from fulda.engine.core.scenario import Scenario
from fulda.engine.core.text import fold

_FILLERS = ("the", "and", "front", "fronts")


def _bare(words: Sequence[str]) -> str:
    return "".join(key for key in map(fold, words) if key not in _FILLERS)


def named(scenario: Scenario, words: Sequence[str]) -> list[str]:
    """The fronts that the words name; none if any word is something else."""
    known = {
        _bare(name.split()): key
        for key, front in scenario.fronts.items()
        for name in (key, front.name, *front.aliases)
    }
    found, unread = [], ""
    for word in words:
        unread += _bare([word])
        if unread in known:
            found.append(known[unread])
            unread = ""
    return [] if unread else list(dict.fromkeys(found))


def at(scenario: Scenario, label: Hex) -> str:
    return next((key for key, front in scenario.fronts.items() if label in front.hexes), "")


def region(scenario: Scenario, key: str) -> list[Hex]:
    """A front's hexes, less those that an earlier front shares."""
    return sorted(label for label in scenario.fronts[key].hexes if at(scenario, label) == key)


def of_unit(game: Game, handle: str) -> str:
    """Its own, until it stands on ground that belongs only to others."""
    scenario, here = game.scenario, game.state.units[handle].hex
    home = scenario.counters[handle].front
    if not here or (home in scenario.fronts and here in scenario.fronts[home].hexes):
        return home
    return at(scenario, here) or home


def units_on(game: Game, keys: Sequence[str]) -> frozenset[str]:
    """Of those that the player now giving orders may use."""
    return frozenset(
        h for h in game.scenario.counters if game.commands(h) and of_unit(game, h) in keys
    )

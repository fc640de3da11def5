"""Sections 17 and 18: critical losses and surrender."""

from fulda.engine.core.sides import Side, enemy_of

from ...game import Game
from ..combat.parting import Parting
from ..movement import moves
from . import allegiance, neutrals


def losses(game: Game, nation: str) -> int:
    """17.1: in stacking points, an eliminated air unit counting one."""
    dead = [h for h, unit in game.units.items() if unit.eliminated and game.nation(h) == nation]
    return sum(game.size([handle]) if handle in game.counters else 1 for handle in dead)


def stragglers(game: Game, side: Side) -> list[str]:
    """Demoralized units that are abroad and could still draw nearer home in this phase."""
    return [
        handle
        for handle in game.forces(side)
        if game.state.morale.get(game.nation(handle)) == "demoralized"
        and game.scenario.country[game.at(handle)] != game.nation(handle)
        and moves.reach(game, [handle])
    ]


def march_home(game: Game, side: Side) -> None:
    """17.4.1: as a movement phase ends, they spend their points on the quickest way there."""
    for handle in stragglers(game, side):
        away = game.scenario.distances(game.scenario.lands[game.nation(handle)])
        reach = moves.reach(game, [handle])
        for *_, goal in sorted((away[at], not r.sure, r.cost, at) for at, r in reach.items())[:1]:
            game.report("morale.homeward", "17.4.1", side, units=[handle])
            moves.march(game, {handle: moves.route_to(game, handle, goal)})


def critical_levels(game: Game, nation: str) -> tuple[int, int]:
    shaken, demoralized = game.scenario.critical_losses[nation]
    less = game.state.unnerved.get(nation, 0)
    return shaken - less, demoralized - less


def _waver(game: Game, nation: str) -> None:
    """17.5.1."""
    effect = neutrals.chit(game, nation).effect
    if effect == "surrender" and game.state.morale[nation] == "demoralized":
        neutrals.reveal(game, nation, "17.5.1", "surrenders")
        _surrender(game, nation)
    elif effect == "defect" and game.side_of_nation(nation) == "east":
        comrades = game.forces("east")
        allegiance.enlist(game, nation, "west")
        neutrals.reveal(game, nation, "17.5.1", "defects")
        game.push(Parting(ignoring=comrades))


def determine_critical_losses(game: Game) -> None:
    state, scenario = game.state, game.scenario
    for nation in scenario.critical_losses:
        shaken, demoralized = critical_levels(game, nation)
        was, lost = state.morale.get(nation), losses(game, nation)
        if was == "demoralized":
            army = scenario.armies.get(nation, [])
            abroad = [h for h in game.alive(army) if scenario.country[game.at(h)] != nation]
            abroad += [handle for handle in army if game.units[handle].voyage]
            game.destroy(abroad, "17.4.1")
        elif nation not in state.surrendered and lost >= (demoralized if was else shaken):
            broken = lost >= demoralized
            state.morale[nation] = "demoralized" if broken else "shaken"
            game.report(
                "morale",
                "17.4" if broken else "17.3",
                game.side_of_nation(nation),
                nation=nation,
                count=lost,
                broken=broken,
            )
            _waver(game, nation)


def determine_surrenders(game: Game, side: Side) -> None:
    scenario = game.scenario
    for nation, row in scenario.nations.items():
        fighting = nation in scenario.armed and nation not in game.state.surrendered
        if game.side_of_nation(nation) != side or not (row.surrenders and fighting):
            continue
        places = scenario.places(nation)
        if places and all(game.control(at) == enemy_of(side) for at in places):
            game.report("surrender", "18.1", side, nation=nation)
            _surrender(game, nation)


def _surrender(game: Game, nation: str) -> None:
    game.state.surrendered.append(nation)
    forces = [h for h, u in game.units.items() if game.nation(h) == nation and not u.eliminated]
    game.destroy(forces, "18.2")

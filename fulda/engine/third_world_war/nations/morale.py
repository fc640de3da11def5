"""Sections 17 and 18: critical losses and surrender."""

from ...core.sides import Side, enemy_of
from ..ground import movement
from ..war import War


def losses(game: War, nation: str) -> int:
    """17.1: in stacking points, an eliminated air unit counting one."""
    dead = [h for h, unit in game.units.items() if unit.eliminated and game.nation(h) == nation]
    return sum(game.size([handle]) if handle in game.counters else 1 for handle in dead)


def stragglers(game: War, side: Side) -> list[str]:
    """Demoralized units that are abroad and could still draw nearer home in this phase."""
    return [
        handle
        for handle in game.forces(side)
        if game.state.morale.get(game.nation(handle)) == "demoralized"
        and game.scenario.country[game.at(handle)] != game.nation(handle)
        and movement.reach(game, [handle])
    ]


def march_home(game: War, side: Side) -> None:
    """17.4.1: as a movement phase ends, they spend their points on the quickest way there."""
    for handle in stragglers(game, side):
        away = game.scenario.distances(game.scenario.lands[game.nation(handle)])
        reach = movement.reach(game, [handle])
        for *_, goal in sorted((away[at], not r.sure, r.cost, at) for at, r in reach.items())[:1]:
            text = f"{handle} is demoralized, and makes for home."
            game.record("morale", "17.4.1", text, side, units=[handle])
            movement.march(game, {handle: movement.route_to(game, handle, goal)})


def determine_critical_losses(game: War) -> None:
    state, world = game.state, game.scenario
    for nation, (shaken, demoralized) in world.critical_losses.items():
        was, lost = state.morale.get(nation), losses(game, nation)
        if was == "demoralized":
            own = [h for h in game.alive(game.counters) if game.nation(h) == nation]
            abroad = [handle for handle in own if world.country[game.at(handle)] != nation]
            abroad += [
                h for h in game.counters if game.nation(h) == nation and game.units[h].voyage
            ]
            game.destroy(abroad, "17.4.1", "demoralized and still abroad, so removed")
        elif nation not in state.surrendered and lost >= (demoralized if was else shaken):
            broken = lost >= demoralized
            state.morale[nation] = "demoralized" if broken else "shaken"
            name = world.nation_name(nation)
            text = f"{name} has lost {lost} stacking points, and is {state.morale[nation]}."
            text += " Its units that are abroad a turn from now will be removed." * broken
            game.record("morale", "17.4" if broken else "17.3", text, world.nations[nation].side)


def determine_surrenders(game: War, side: Side) -> None:
    world = game.scenario
    for nation, row in world.nations.items():
        if row.side != side or not row.surrenders or nation in game.state.surrendered:
            continue
        places = (world.cities | world.ports) & world.lands[nation]
        if places and all(game.control(at) == enemy_of(side) for at in places):
            game.state.surrendered.append(nation)
            text = f"{world.nation_name(nation)} has lost every city and port, and surrenders."
            game.record("surrender", "18.1", text, side)
            forces = [
                h
                for h, unit in game.units.items()
                if game.nation(h) == nation and not unit.eliminated
            ]
            game.destroy(forces, "18.2", "removed from play")

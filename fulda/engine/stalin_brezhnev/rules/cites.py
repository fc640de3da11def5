"""The number that each shared rule has in each book."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Cites:
    control: str
    phase_order: str
    prepared: str
    air_placement: str
    air_combat: str
    oos_combat: str
    aerial_supply: str
    arrivals: str
    movement: str
    one_move: str
    full_cost: str
    split_stack: str
    river_movement: str
    sea: str
    adjacency: str
    one_attack: str
    odds_limits: str
    river_combat: str
    city_combat: str
    concentric: str
    resolution: str
    results: str
    losses: str
    advance: str
    probe: str

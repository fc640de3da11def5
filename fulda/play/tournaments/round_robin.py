"""Everyone meets everyone once."""

from itertools import combinations

from .pairings import History, Pairing, Rounds


def usual_rounds(entrants: int) -> int:
    return entrants - 1 + entrants % 2


def _circle(field: int, number: int) -> list[tuple[int, int]]:
    """One round of the circle method, east first. Nobody's sides differ by more than one."""
    ring = usual_rounds(field)
    if number >= ring:
        return []
    # The ring turns by about half, so that a player's sides alternate.
    pivot = number * (ring + 1) // 2 % ring
    pairs = [((pivot + step) % ring, (pivot - step) % ring) for step in range(1, ring // 2 + 1)]
    if ring < field:
        pairs.insert(0, (ring, pivot) if number % 2 else (pivot, ring))
    return pairs


def pair(entrants: int, field: int, rounds: Rounds) -> list[Pairing]:
    """The next round, or nothing once all have met.

    The first `field` entrants began the event. Later ones meet whoever is free, in extra rounds
    if need be. Those who withdraw stay in the schedule, so that every opponent gets the point.
    """
    past = History(rounds)
    pairings = [Pairing(players=list(players)) for players in _circle(field, len(rounds))]
    busy = {player for pairing in pairings for player in pairing.players}
    for late, other in combinations(reversed(range(entrants)), 2):
        if late >= field and not {late, other} & busy and not past.met(late, other):
            pairings.append(past.seat(late, other, len(pairings)))
            busy |= {late, other}
    return pairings

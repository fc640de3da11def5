"""Swiss pairing, as one weighted matching of the whole field."""

from collections.abc import Collection
from itertools import combinations, groupby

from .pairings import History, Pairing, Rounds

_BYE = -1
_OUTWEIGHS = 1 << 24
"""More than any lesser aim can add up to over a round."""


def usual_rounds(entrants: int) -> int:
    """Enough to leave at most one perfect score."""
    return max(1, (entrants - 1).bit_length())


def pair(players: Collection[int], rounds: Rounds, sides: bool = True) -> list[Pairing]:
    """The next round for those still in, leaders first and any bye last.

    The bye goes to one of those who have had fewest. Then, each aim outweighing all later ones:
    fewest repeats, fewest players with one side three times running or three times more than the
    other, closest scores, evenest `sides`, and top half against bottom half of a group.
    """
    past = History(rounds)
    halves = {player: round(2 * past.points.get(player, 0)) for player in players}
    order = sorted(players, key=lambda player: (-halves[player], player))
    rank = {player: place for place, player in enumerate(order)}
    fold = {score: len(list(group)) // 2 for score, group in groupby(order, halves.__getitem__)}

    def cost(high: int, low: int) -> int:
        gap, apart = halves[high] - halves[low], rank[low] - rank[high]
        fairer = min(past.unfairness(high, low), past.unfairness(low, high))
        *grave, uneven = fairer if sides else (0, 0, 0, 0)
        misfit = apart if gap else abs(apart - fold[halves[high]])
        return _weigh(past.met(high, low), *grave, gap**2, uneven, misfit)

    costs = {(high, low): cost(high, low) for high, low in combinations(order, 2)}
    if len(order) % 2:
        fewest = min(past.byes[player] for player in order)
        for player in (player for player in order if past.byes[player] == fewest):
            # As if against someone a point below the last.
            gap = halves[player] - halves[order[-1]] + 2
            own = past.easts[player] ** 2 if sides else 0
            costs[player, _BYE] = _weigh(0, gap**2, own, 2 * (len(order) - rank[player]))
    import networkx  # Only here: it takes 15 MB, which most workers never need.

    graph, ceiling = networkx.Graph(), max(costs.values(), default=0) + 1
    graph.add_weighted_edges_from((*edge, ceiling - each) for edge, each in costs.items())
    matched = networkx.max_weight_matching(graph, maxcardinality=True)
    games = sorted((e for e in matched if _BYE not in e), key=lambda e: min(rank[p] for p in e))
    return [
        *(past.seat(one, other, table) for table, (one, other) in enumerate(games)),
        *(Pairing(players=[max(edge)], points=[1]) for edge in matched if _BYE in edge),
    ]


def _weigh(*faults: int) -> int:
    total = 0
    for fault in faults:
        total = total * _OUTWEIGHS + fault
    return total

"""Seeded properties of the three formats, for every field from 2 to 64."""

import random
from collections import Counter, defaultdict
from itertools import combinations

import pytest

from fulda.play.tournaments import knockout, round_robin, swiss
from fulda.play.tournaments.pairings import Pairing

FIELDS = range(2, 65)
COSTLY_FIELDS = [pytest.param(n, marks=[pytest.mark.long] * (33 < n < 63)) for n in FIELDS]
RESULTS = [[1, 0], [0, 1]] * 4 + [[0.5, 0.5], [0, 0]]


def play(pairings, chance):
    for pairing in pairings:
        if pairing.points is None:
            pairing.points = chance.choice(RESULTS)
    return pairings


def flat(rounds):
    return [pairing for pairings in rounds for pairing in pairings]


def meetings(rounds):
    return Counter(frozenset(p.players) for p in flat(rounds) if len(p.players) == 2)


def byes(rounds):
    return Counter(p.players[0] for p in flat(rounds) if len(p.players) == 1)


def scores(rounds):
    total = Counter()
    for pairing in flat(rounds):
        total.update(dict(zip(pairing.players, pairing.points, strict=True)))
    return total


def easts(rounds):
    total = Counter()
    for east, west in (p.players for p in flat(rounds) if len(p.players) == 2):
        total.update({east: 1, west: -1})
    return total


def swiss_rounds(field, count, chance, drop_outs=0.05):
    """Each round's players, the rounds before it, and its pairings."""
    players, rounds = list(range(field)), []
    while len(rounds) < count and len(players) > 1:
        pairings = swiss.pair(players, rounds)
        yield players, rounds, pairings
        rounds = [*rounds, play(pairings, chance)]
        players = [player for player in players if chance.random() >= drop_outs]


def ways_to_pair(players):
    if len(players) % 2:
        for bye in players:
            for way in ways_to_pair([p for p in players if p != bye]):
                yield [*way, [bye]]
    elif not players:
        yield []
    else:
        for other in players[1:]:
            for way in ways_to_pair([p for p in players[1:] if p != other]):
                yield [[players[0], other], *way]


@pytest.mark.parametrize("field", COSTLY_FIELDS)
def test_swiss_with_drop_outs(field):
    count = swiss.usual_rounds(field)
    for players, past, pairings in swiss_rounds(field, count, random.Random(field)):
        assert sorted(p for pairing in pairings for p in pairing.players) == players
        assert byes([pairings]).total() == len(players) % 2
        for player in byes([pairings]):
            assert byes(past)[player] == min(byes(past)[p] for p in players)
        met, balance, points = meetings(past), easts(past), scores(past)
        last = last_sides(past)
        games = [pairing.players for pairing in pairings if len(pairing.players) == 2]
        # Dirac: while everyone has half the field left to meet, a fresh pairing exists.
        if len(players) > 2 * len(past) + 2:
            assert not any(met[frozenset(game)] for game in games)
        for east, west in games:
            given, exchanged = thirds(last, [east, west]), thirds(last, [west, east])
            assert (given, balance[east]) <= (exchanged, balance[west])
        for (a, b), (c, d) in combinations(games, 2):
            for one, other in (((a, c), (b, d)), ((a, d), (b, c))):
                fresh = not met[frozenset(one)] and not met[frozenset(other)]
                if fresh and fewest_thirds(last, one, other) == (0, 0, 0):
                    assert spread(points, (a, b), (c, d)) <= spread(points, one, other)


def last_sides(rounds):
    """Each player's last two sides, in the last two rounds and with byes aside; and the balance."""
    found = defaultdict(list), defaultdict(list)
    for sides, past in zip(found, (rounds[-2:], rounds), strict=True):
        for game in (p.players for p in flat(past) if len(p.players) == 2):
            for side, player in enumerate(game):
                sides[player] = [*sides[player][-1:], side]
    return found, easts(rounds)


def thirds(last, *games):
    """How many get one side a third time running, by each count, or a third time too many."""
    (histories, balance), seats = last, [seat for game in games for seat in enumerate(game)]
    runs = [sum(sides[player] == [side, side] for side, player in seats) for sides in histories]
    return (*runs, sum(balance[player] * (1, -1)[side] >= 2 for side, player in seats))


def fewest_thirds(last, *games):
    each = [min(thirds(last, g), thirds(last, g[::-1])) for g in games if len(g) == 2]
    return tuple(map(sum, zip(*each, strict=True)))


def spread(points, *games):
    return sum((points[one] - points[other]) ** 2 for one, other in games)


@pytest.mark.parametrize("field", range(2, 9))
@pytest.mark.parametrize("seed", range(3))
def test_swiss_against_every_other_way_to_pair(field, seed):
    """Run past the point at which repeats and second byes are forced."""
    for players, past, pairings in swiss_rounds(field, field + 2, random.Random(seed), 0.03):
        met, had, points = meetings(past), byes(past), scores(past)
        last = last_sides(past)
        ways = [
            way
            for way in ways_to_pair(players)
            if len(way[-1]) == 2 or had[way[-1][0]] == min(had[p] for p in players)
        ]
        chosen = [pairing.players for pairing in pairings]
        repeats = [sum(met[frozenset(game)] for game in way) for way in [chosen, *ways]]
        assert repeats[0] == min(repeats[1:])
        fresh = [way for way, n in zip(ways, repeats[1:], strict=True) if n == repeats[0]]
        runs = [fewest_thirds(last, *way) for way in fresh]
        assert thirds(last, *(game for game in chosen if len(game) == 2)) == min(runs)
        if len(players) % 2 == 0:
            fair = [way for way, run in zip(fresh, runs, strict=True) if run == min(runs)]
            assert spread(points, *chosen) == min(spread(points, *way) for way in fair)
        else:
            assert had[chosen[-1][0]] == min(had[p] for p in players)


def test_swiss_opens_top_half_against_bottom_half_and_the_last_seed_sits_out():
    assert [p.players for p in swiss.pair(range(9), [])] == [[0, 4], [5, 1], [2, 6], [7, 3], [8]]


def test_swiss_changes_everyones_side_when_the_scores_allow():
    first = swiss.pair(range(16), [])
    for pairing in first:
        pairing.points = [0.5, 0.5]
    assert set(easts([first, swiss.pair(range(16), [first])]).values()) == {0}


@pytest.mark.parametrize("field", COSTLY_FIELDS)
def test_round_robin_meets_once_with_even_sides(field):
    rounds = []
    while pairings := round_robin.pair(field, field, rounds):
        assert len({p for pairing in pairings for p in pairing.players}) == field - field % 2
        rounds.append(pairings)
    assert len(rounds) == (field if field % 2 else field - 1)
    assert meetings(rounds) == Counter(map(frozenset, combinations(range(field), 2)))
    assert {abs(each) for each in easts(rounds).values()} == {1 - field % 2}


@pytest.mark.parametrize("field", range(2, 14))
def test_round_robin_fits_in_late_entrants(field):
    chance, entrants, rounds = random.Random(field), field, []
    while pairings := round_robin.pair(entrants, field, rounds):
        seated = [p for pairing in pairings for p in pairing.players]
        assert len(seated) == len(set(seated))
        rounds.append(pairings)
        entrants += len(rounds) == 1 or (len(rounds) < 6 and chance.random() < 0.3)
    assert meetings(rounds) == Counter(map(frozenset, combinations(range(entrants), 2)))


@pytest.mark.parametrize("field", FIELDS)
def test_knockout_keeps_the_best_apart_and_gives_them_the_byes(field):
    size, rounds = next(2**n for n in range(1, 8) if 2**n >= field), []
    while ties := knockout.pair(field, rounds):
        left = size >> len(rounds)
        assert sorted(p for tie in ties for p in tie.players) == list(range(min(left, field)))
        assert all(sum(tie.players) == left - 1 for tie in ties if len(tie.players) == 2)
        for tie in ties:
            tie.points = tie.points or [0.5, 0.5]
        rounds.append(ties)
    assert sorted(byes(rounds)) == list(range(size - field))
    assert [knockout.winner(tie) for tie in rounds[-1]] == [0]


@pytest.mark.parametrize("field", FIELDS)
def test_knockout_ends_whoever_drops_out(field):
    chance, rounds, alive = random.Random(field), [], set(range(field))
    while ties := knockout.pair(field, rounds):
        assert sorted(p for tie in ties for p in tie.players) == sorted(alive)
        rounds.append(play(ties, chance))
        for tie in (tie for tie in ties if len(tie.players) == 2):
            east, west = tie.players
            out = {(1, 0): {west}, (0, 1): {east}, (0, 0): {east, west}}
            alive -= out.get(tuple(tie.points), {max(east, west)})
    assert 2 ** len(rounds) < 2 * field
    assert alive == {knockout.winner(rounds[-1][0])} - {None}


def test_a_double_forfeit_gives_the_next_opponent_a_walkover():
    semis = [Pairing(players=[0, 3], points=[0, 0]), Pairing(players=[2, 1], points=[1, 0])]
    assert knockout.pair(4, [semis]) == [Pairing(players=[2], points=[1])]

import random
from itertools import product

from fulda.engine.staff.assignment import Bid, Rung, Target, share, total


def ladder(defence, worth):
    """Worth more at each column from 2:1 to 6:1, and less for each."""
    return [Rung(defence * odds, worth * (1 - 0.55 ** (odds - 1))) for odds in range(2, 7)]


def test_two_fair_attacks_beat_one_crushing_one():
    bids = {name: Bid(6) for name in "abcd"}
    shares = share({at: Target(ladder(4, 10), bids) for at in ("0101", "0102")})
    assert sorted(map(len, shares.values())) == [2, 2]


def test_a_unit_that_could_go_anywhere_is_kept_for_where_nobody_else_can():
    both = Target([Rung(6, 10)], {"rover": Bid(6), "local": Bid(6)})
    far = Target([Rung(6, 5)], {"rover": Bid(6)})
    assert share({"0101": both, "0909": far}) == {"0101": ["local"], "0909": ["rover"]}


def test_an_attack_worth_less_than_it_costs_is_not_made():
    assert share({"0101": Target([Rung(6, 1)], {"a": Bid(6, cost=2)})}) == {}


def best_by_trying_all(targets, units):
    choices = [[None, *(at for at in targets if unit in targets[at].bids)] for unit in units]
    best = 0
    for picks in product(*choices):
        shares = {at: [u for u, to in zip(units, picks, strict=True) if to == at] for at in targets}
        if all(len(shares[at]) <= targets[at].room for at in targets):
            best = max(best, total(targets, shares))
    return best


def test_shares_are_legal_and_near_the_best_possible():
    chance, ours, best = random.Random(7), 0, 0
    for _ in range(40):
        units = {f"u{n}": chance.randint(2, 9) for n in range(7)}
        targets = {
            f"010{n}": Target(
                ladder(chance.randint(2, 7), chance.randint(5, 20)),
                {u: Bid(s, s * 0.05) for u, s in units.items() if chance.random() < 0.6},
                room=4,
            )
            for n in range(3)
        }
        shares = share(targets)
        used = [unit for group in shares.values() for unit in group]
        assert len(used) == len(set(used))
        assert all(len(group) <= 4 for group in shares.values())
        ours, best = ours + total(targets, shares), best + best_by_trying_all(targets, list(units))
    assert 0.95 * best <= ours <= best + 1e-6

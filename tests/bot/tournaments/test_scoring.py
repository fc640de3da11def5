"""Mirrored pairs, tie-breaks and ratings, against figures worked by hand."""

import pytest
from openskill.models import PlackettLuce

from fulda.play.tournaments import ratings, standings
from fulda.play.tournaments.pairings import Pairing, Played, decide
from fulda.play.tournaments.ratings import Skill


@pytest.mark.parametrize(
    ("out", "back", "points"),
    [
        (("east", 5, False), ("west", 90, False), [1, 0]),
        (("east", 310, False), ("east", 205, False), [1, 0]),
        (("west", -300, False), ("west", -100, False), [0, 1]),
        (("east", 205, False), ("east", 205, False), [0.5, 0.5]),
        (("draw", 9, False), ("east", 2, False), [0, 1]),
        (("east", 400, True), ("east", 105, False), [0, 1]),
        (("west", -100, False), ("west", -400, True), [0, 1]),
        ((None, 0, True), ("west", -400, True), [1, 0]),
        ((None, 0, True), (None, 0, False), [0, 0]),
    ],
)
def test_a_mirrored_pair(out, back, points):
    games = [Played(winner=w, margin=m, forfeit=f) for w, m, f in (out, back)]
    assert decide(games) == points


def game(east, west, points=1):
    return Pairing(players=[east, west], points=[points, 1 - points])


def test_buchholz_and_sonneborn_berger():
    rounds = [
        [game(0, 2), game(3, 1, 0.5), Pairing(players=[4], points=[1])],
        [game(4, 0), game(2, 3), Pairing(players=[1], points=[1])],
    ]
    table = standings.rank(5, rounds)
    assert [(r.entrant, r.points, r.buchholz, r.sonneborn_berger) for r in table] == [
        (4, 2, 1, 1),
        (1, 1.5, 0.5, 0.25),
        (0, 1, 3, 1),
        (2, 1, 1.5, 0.5),
        (3, 0.5, 2.5, 0.75),
    ]


def test_head_to_head_comes_before_seed():
    # 0 and 1 have two wins each, and have each beaten opponents worth three points.
    games = [game(1, 0), game(0, 2), game(0, 3), game(1, 2), game(3, 1), game(2, 4), game(3, 4)]
    table = standings.rank(5, [[each] for each in games], buchholz=False)
    level = [row for row in table if row.entrant in (0, 1)]
    assert [(r.entrant, r.points, r.sonneborn_berger) for r in level] == [(1, 2, 3), (0, 2, 3)]


@pytest.mark.parametrize(("points", "ranks"), [(1, [1, 2]), (0, [2, 1]), (0.5, [1, 1])])
def test_two_players_are_rated_as_openskill_rates_them(points, ranks):
    model = PlackettLuce()
    expected = model.rate([[model.rating(30, 4)], [model.rating(22, 7)]], ranks=ranks)
    rated = ratings.rate([Skill(30, 4)], [Skill(22, 7)], points)
    for (skill,), (wanted,) in zip(rated, expected, strict=True):
        assert skill == pytest.approx((wanted.mu, wanted.sigma))


def test_a_bigger_team_is_not_a_stronger_one():
    team, (alone,) = ratings.rate([Skill()] * 3, [Skill()], 0.5)
    assert [skill.rating for skill in (*team, alone)] == [1500] * 4

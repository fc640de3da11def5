"""Skill, by openskill's Plackett-Luce model."""

from collections.abc import Sequence
from typing import NamedTuple

from openskill.models import PlackettLuce

_MODEL = PlackettLuce()
_START, _SCALE = 1500, 40
_SETTLED_GAMES = 5


class Skill(NamedTuple):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma

    @property
    def rating(self) -> int:
        """On the scale that players know from chess."""
        return round(_START + _SCALE * (self.mu - _MODEL.mu))


def provisional(games: int) -> bool:
    return games < _SETTLED_GAMES


def rate(east: Sequence[Skill], west: Sequence[Skill], east_points: float) -> list[list[Skill]]:
    """Both sides' new skills. A side is as strong as its average player, whatever its size."""
    sides = east, west
    means = [
        _MODEL.rating(
            sum(skill.mu for skill in side) / len(side),
            (sum(skill.sigma**2 for skill in side) / len(side)) ** 0.5,
        )
        for side in sides
    ]
    before = [Skill(mean.mu, mean.sigma) for mean in means]
    after = _MODEL.rate([[mean] for mean in means], ranks=[1 - east_points, east_points])
    return [
        [
            # The less that is known of a player, the more of the side's change is theirs.
            Skill(
                skill.mu + (new.mu - old.mu) * (skill.sigma / old.sigma) ** 2,
                skill.sigma * new.sigma / old.sigma,
            )
            for skill in side
        ]
        for side, old, (new,) in zip(sides, before, after, strict=True)
    ]

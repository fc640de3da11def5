"""One measurement, beside its baseline from the same run."""

import statistics
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import asdict, dataclass
from typing import Any

Trial = Callable[[], Awaitable[float]]
"""Does the work once, and says how many milliseconds it took."""


class CannotMeasure(Exception):
    """The text names the cause."""


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    unit: str
    baseline: float | None = None
    against: str = ""
    """What the baseline is."""
    limit: float | None = None
    ratio_limit: float | None = None

    @property
    def ratio(self) -> float | None:
        return self.value / self.baseline if self.baseline else None

    @property
    def met(self) -> bool | None:
        """None where there is no target."""
        pairs = (self.value, self.limit), (self.ratio, self.ratio_limit)
        checks = [found is not None and found <= most for found, most in pairs if most is not None]
        return all(checks) if checks else None

    def as_json(self) -> dict[str, Any]:
        fields = asdict(self) | {"ratio": self.ratio, "met": self.met}
        return {k: round(v, 3) if isinstance(v, float) else v for k, v in fields.items()}

    def __str__(self) -> str:
        parts = [f"{self.name}: {self._amount(self.value)}"]
        if self.baseline is not None:
            times = f"{self.ratio:.2f} times " if self.ratio else "against "
            parts.append(f"{times}{self.against} ({self._amount(self.baseline)})")
        targets = [self._amount(self.limit)] if self.limit is not None else []
        targets += [f"{self.ratio_limit:g} times"] if self.ratio_limit is not None else []
        verdict = {True: "met", False: "MISSED", None: ""}[self.met]
        aim = f". Target: at most {' and '.join(targets)}" if targets else ""
        return f"{verdict:7}{', '.join(parts)}{aim}"

    def _amount(self, value: float) -> str:
        return f"{value:.0f} {self.unit}" if value >= 100 else f"{value:.3g} {self.unit}"


async def medians(trials: Sequence[Trial], rounds: int) -> list[float]:
    """The trials take turns, so that a slow spell of the machine falls on all alike."""
    times = [[await trial() for trial in trials] for _ in range(rounds + 1)]
    # The first round loads scenarios and draws terrain.
    return [statistics.median(column) for column in zip(*times[1:], strict=True)]

"""17: nations that leave the war, and commanders who are blamed for it."""

from collections.abc import Mapping, Sequence

from fulda.engine.core.sides import Side, enemy_of

from ...game import Game, Step
from ...setup.charts import Defection
from .. import topics, victory_points
from ..air import nuclear, planes
from ..questions import Choice, amounts
from . import commanders, france

_DISMISSALS: tuple[tuple[str, Side, int], ...] = (
    ("pact", "west", 9),
    ("centag", "east", 6),
    ("northag", "east", 11),
)


def band(game: Game, nation: str) -> Defection | None:
    """The nation's row for the enemy's present total."""
    flying = {game.charts.aircraft[plane].nation for plane in game.state.aircraft}
    if nation in game.state.departed or nation not in game.scenario.nations | flying:
        return None
    rows = [
        r
        for r in game.charts.politics
        if r.nation == nation and game.stores[r.leader].victory >= r.from_points
    ]
    return max(rows, key=lambda row: row.from_points, default=None)


def leave(game: Game, nation: str) -> None:
    game.state.departed.append(nation)
    for handle, counter in game.counters.items():
        if counter.nation == nation:
            game.strip(handle, eliminated=True)
    for plane in game.state.aircraft:
        if game.charts.aircraft[plane].nation == nation:
            planes.send(game, plane, "lost")


class Wavering(Choice):
    name = "doomsday-wavering"
    topic = topics.POLITICS
    cites = "17.0"
    nation: str

    def asks(self, game: Game) -> str:
        return (
            f"{game.scenario.nation_name(self.nation)} wavers. How many VPs do you spend, "
            "each adding 1 to its die?"
        )

    def options(self, game: Game) -> Mapping[str, str]:
        row = band(game, self.nation)
        return {str(n): f"{n} VP" for n in range(row.most_paid + 1)} if row else {}

    def pick(self, game: Game, options: Sequence[str]) -> str:
        budget = amounts(self.policy(game).arguments).get("allies", 0)
        return str(min(budget, game.stores[self.side].victory, len(options) - 1))

    def take(self, game: Game, answer: str) -> None:
        victory_points.spend(game, self.side, paid := int(answer))
        row, state = band(game, self.nation), game.state
        assert row
        if row.leaves_on is None:
            leave(game, self.nation)
            game.report("politics.collapse", "17.0", self.side, nation=self.nation)
            return
        die = game.roll()
        total = die + paid - len(set(row.after) & set(state.departed))
        if self.nation in state.invaded:
            total += 1
        if leaves := total <= row.leaves_on:
            leave(game, self.nation)
        game.report(
            "politics.wavering",
            "17.0",
            self.side,
            nation=self.nation,
            leaves=leaves,
            die=die,
            total=total,
            needed=row.leaves_on,
        )


class PoliticsPhase(Step):
    """8.2.5: the politics tables, each turn."""

    name = "doomsday-politics"

    def run(self, game: Game) -> None:
        nations = {row.nation: enemy_of(row.leader) for row in game.charts.politics}
        game.push(
            nuclear.Request(side="west"),
            nuclear.Request(side="east"),
            *(Wavering(side=side, nation=nation) for nation, side in nations.items()),
            _Dismissals(),
            france.Appeal(side="west"),
        )


class _Dismissals(Step):
    name = "doomsday-dismissals"

    def run(self, game: Game) -> None:
        for command in commanders.COMMANDS:
            if any(
                command == c and game.stores[side].victory >= points
                for c, side, points in _DISMISSALS
            ):
                commanders.dismiss(game, command)

"""16: rolls against a nation's transport, engineers and the like, which wear as they fail."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence

from fulda.engine.core.sides import Side, enemy_of

from ...game import Game
from .. import snafu, topics
from ..questions import NONE, Choice

LIKELY = 4


def value(game: Game, nation: str, asset: str) -> int:
    return game.state.support[nation].get(asset, 0) if game.at_war(nation) else 0


def attempt(
    game: Game, nation: str, asset: str, rule: str, task: str, subject: str = "", harder: int = 0
) -> bool:
    """The tasks are those of `check.asset` in `events.toml`, with their `subject`."""
    needed, die = value(game, nation, asset), game.roll(10)
    passed = die + harder <= needed
    if not passed:
        game.state.support[nation][asset] = max(0, needed - 1)
    game.report(
        "check.asset",
        rule,
        game.scenario.side_of_nation(nation),
        nation=nation,
        asset=asset,
        task=task,
        subject=subject,
        die=die,
        harder=harder,
        needed=needed,
        passed=passed,
    )
    return passed


def willing(game: Game, side: Side, worth: int, scopes: Iterable[str] = ()) -> bool:
    """Whether the standing order would try an asset of this value."""
    option = game.ruling(side, topics.ASSETS, scopes).option
    return option != "never" and worth >= (1 if option == "always" else LIKELY)


class Attempt(Choice):
    """Whether to try an asset, and whose."""

    topic = topics.ASSETS

    @abstractmethod
    def worths(self, game: Game) -> Mapping[str, int]:
        """The value of each nation that may try."""

    def options(self, game: Game) -> Mapping[str, str]:
        able = {n: f"{n}, at {worth}" for n, worth in self.worths(game).items() if worth}
        return able | {NONE: "Do not try"}

    def pick(self, game: Game, options: Sequence[str]) -> str:
        nation, worth = max(self.worths(game).items(), key=lambda pair: pair[1])
        return nation if willing(game, self.side, worth, self.scopes(game)) else NONE


class Airdrop(Attempt):
    """16.1.1: against an Out of Contact marker, or a want of `fuel` or `ammo`."""

    name = "doomsday-airdrop"
    cites = "16.1.1"
    unit: str
    want: str = "contact"

    def scopes(self, game: Game) -> list[str]:
        return game.scopes([self.unit])

    def asks(self, game: Game) -> str:
        return f"{self.unit} is short of {self.want}. Try an airdrop?"

    def worths(self, game: Game) -> Mapping[str, int]:
        nation = game.nation(self.unit)
        besieged = self.side == "west" and game.at(self.unit) in game.board.with_feature("berlin")
        return {} if besieged else {nation: value(game, nation, "transport")}

    def take(self, game: Game, answer: str) -> None:
        unit = game.units[self.unit]
        harder = 1 if self.want != "contact" and getattr(unit, self.want) == "no" else 0
        if answer != NONE and attempt(
            game, answer, "transport", self.cites, self.want, self.unit, harder
        ):
            if self.want != "contact":
                snafu.give_back(game, self.unit, self.want)
        elif self.want == "contact":
            game.change(self.unit, out_of_contact=True)
            game.report("contact", "4.2.1", self.side, units=[self.unit], at=unit.hex)
            game.push(snafu.Draw(side=enemy_of(self.side), units=[self.unit]))


class Repair(Attempt):
    name = "doomsday-repair"
    cites = "16.4.1"
    box: str

    def asks(self, game: Game) -> str:
        return f"Whose engineers try a damaged airfield in {game.charts.airfields[self.box].name}?"

    def worths(self, game: Game) -> Mapping[str, int]:
        return {n: value(game, n, "engineers") for n in game.charts.airfields[self.box].repairers}

    def take(self, game: Game, answer: str) -> None:
        if answer != NONE and attempt(
            game, answer, "engineers", self.cites, "repair", self.box, -2
        ):
            game.state.airfields[self.box].damaged -= 1


class Cleaning(Attempt):
    name = "doomsday-cleaning"
    cites = "16.4.4"
    where: str
    """A hex or an airfield box."""

    def asks(self, game: Game) -> str:
        return f"Do US engineers try to clear the chemicals in {self.where}?"

    def worths(self, game: Game) -> Mapping[str, int]:
        return {"US": value(game, "US", "engineers")}

    def take(self, game: Game, answer: str) -> None:
        if answer != NONE and attempt(
            game, answer, "engineers", self.cites, "cleaning", self.where
        ):
            if self.where in game.state.airfields:
                game.state.airfields[self.where].chemical = ""
            game.state.chemicals.pop(self.where, None)

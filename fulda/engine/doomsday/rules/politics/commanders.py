"""14.4: the three theatre commanders."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import get_args

from fulda.engine.core.board import Hex
from fulda.engine.core.errors import Illegal
from fulda.engine.core.sides import Side, enemy_of

from ...game import Game, Order, Phrase, Verb
from ...state import Command, Commander, Posture
from .. import topics, victory_points
from ..questions import Choice

RELIEF_COST = 5
COMMANDS: Mapping[Command, str] = {"pact": "GSFG", "northag": "NORTHAG", "centag": "CENTAG"}


def side_of(command: Command) -> Side:
    return "east" if command == "pact" else "west"


def posture(game: Game, side: Side, at: Hex) -> Posture | None:
    """Of the side's commander over this hex, if the scenario has one."""
    if not (commanders := game.state.commanders):
        return None
    north = game.scenario.sector(at) == "northag"
    commander = commanders.get("pact" if side == "east" else "northag" if north else "centag")
    return commander.posture if commander else None


def _appoint(game: Game, command: Command, chosen: Posture) -> None:
    game.state.commanders[command] = Commander(posture=chosen, replacement=True)
    game.report(
        "politics.commander", "14.4", side_of(command), command=COMMANDS[command], posture=chosen
    )


def dismiss(game: Game, command: Command) -> None:
    """17.0: at no cost, but on a 1 the successor is of the other kind."""
    old = game.state.commanders.get(command)
    if not old or old.replacement:
        return
    die = game.roll()
    game.report("check.dismissal", "17.0", side_of(command), command=COMMANDS[command], die=die)
    if die == 1:
        _appoint(game, command, "defensive" if old.posture == "aggressive" else "aggressive")
    else:
        game.push(Successor(side=side_of(command), command=command))


class Successor(Choice):
    name = "doomsday-successor"
    topic = topics.POLITICS
    cites = "14.4"
    command: Command

    def asks(self, game: Game) -> str:
        return f"What kind of commander takes over {COMMANDS[self.command]}?"

    def options(self, game: Game) -> Mapping[str, str]:
        return {each: each.capitalize() for each in get_args(Posture)}

    def pick(self, game: Game, options: Sequence[str]) -> str:
        return game.state.commanders[self.command].posture

    def take(self, game: Game, answer: str) -> None:
        _appoint(game, self.command, "aggressive" if answer == "aggressive" else "defensive")


@dataclass
class Relieve(Order):
    kind = "muster"
    side: Side
    command: Command
    posture: Posture

    def __str__(self) -> str:
        return f"relieve {COMMANDS[self.command]} {self.posture}"

    def apply(self, game: Game) -> None:
        old = game.state.commanders.get(self.command)
        if not old or side_of(self.command) != self.side:
            raise Illegal(f"You have no commander of {COMMANDS[self.command]}", "14.4")
        if old.replacement:
            raise Illegal("A commander is relieved only once", "14.4")
        victory_points.gain(game, enemy_of(self.side), RELIEF_COST)
        _appoint(game, self.command, self.posture)


def _relieve(phrase: Phrase) -> Order:
    command = next((key for key, name in COMMANDS.items() if phrase.flag(name.lower(), key)), None)
    chosen = next((each for each in get_args(Posture) if phrase.flag(each)), None)
    if not command or not chosen:
        raise phrase.malformed("Name GSFG, NORTHAG or CENTAG, and aggressive or defensive")
    phrase.nothing_more()
    return Relieve(phrase.side, command, chosen)


RELIEVE = Verb(
    ("relieve",),
    "relieve CENTAG aggressive",
    "Replace a commander, for 5 VP to the enemy",
    _relieve,
)

"""7.4.4, 7.7.5 and 7.12: drawing a combat chit, and its random event."""

from collections.abc import Mapping, Sequence
from math import comb

from fulda.engine.core.board import Hex
from fulda.engine.core.sides import SIDES, Side, enemy_of

from ...game import Game, Step
from ...setup.charts import SET_PIECES, Chit
from ...state import Attack
from .. import snafu, topics, victory_points
from ..politics import commanders
from ..questions import NONE, Choice


def declared(game: Game, at: Hex) -> Attack | None:
    return next((attack for attack in game.state.attacks if attack.target == at), None)


def _cup(game: Game, attack: Attack) -> list[Chit]:
    heavy, faces = attack.kind in SET_PIECES, game.charts.chits[attack.kind]
    out = {a.chit.number for a in game.state.attacks if a.chit and (a.kind in SET_PIECES) == heavy}
    return [chit for chit in faces if chit.number not in out] or list(faces)


def _draw(game: Game, attack: Attack, count: int) -> list[Chit]:
    if stacked := game.state.stacked[:count]:
        del game.state.stacked[:count]
        game.reveals += 1
        return [Chit.written(face) for face in stacked]
    cup = {str(chit.number): chit for chit in _cup(game, attack)}
    return [cup[number] for number in game.draw(list(cup), count)]


def _hand(game: Game, attack: Attack) -> tuple[int, Side]:
    """How many chits are drawn, and who picks among them."""
    chooser, at = game.side_of(attack.declarer), attack.target
    count = (
        2 if any(commanders.posture(game, side, at) == "aggressive" for side in SIDES) else 1
    )  # 14.4
    if at in game.state.reconnoitred:  # 10.4.4
        return 1 if chooser == "east" and count > 1 else count + 1, "west"
    return count, chooser


def _worth(chit: Chit) -> tuple[int, int]:
    return chit.die + 2 * chit.modifier + "ABCD".index(chit.support), chit.advance


def chances(game: Game, attack: Attack) -> list[tuple[Chit, float]]:
    """Each chit, with the chance that it is the one used."""
    if attack.chit:
        return [(attack.chit, 1.0)]
    cup, (count, chooser) = _cup(game, attack), _hand(game, attack)
    cup.sort(key=_worth, reverse=chooser != game.side_of(attack.declarer))
    count = min(count, len(cup))
    # A chit is used if all the others drawn with it are less to the chooser's liking.
    return [(chit, comb(n, count - 1) / comb(len(cup), count)) for n, chit in enumerate(cup)]


class DrawChit(Step):
    name = "doomsday-draw-chit"
    at: Hex

    def run(self, game: Game) -> None:
        attack = declared(game, self.at)
        assert attack
        count, chooser = _hand(game, attack)
        if len(drawn := _draw(game, attack, count)) > 1:
            rule = "10.4.4" if self.at in game.state.reconnoitred else "14.4"
            game.report("check.chits", rule, chooser, at=self.at, chits=drawn)
        game.push(PickChit(side=chooser, at=self.at, chits=drawn))


class PickChit(Choice):
    name = "doomsday-chit"
    topic = topics.RECON
    cites = "7.4.4"
    at: Hex
    chits: list[Chit]

    def focus(self, game: Game) -> Hex | None:
        return self.at

    def asks(self, game: Game) -> str:
        drawn = "; ".join(f"{n}: {chit}" for n, chit in enumerate(self.chits, 1))
        return f"Which chit is used at {game.board.describe(self.at)}? {drawn}."

    def options(self, game: Game) -> Mapping[str, str]:
        return {str(n): str(chit) for n, chit in enumerate(self.chits, 1)}

    def pick(self, game: Game, options: Sequence[str]) -> str:
        prefer = max if self.side == game.state.phasing else min
        return prefer(options, key=lambda answer: _worth(self.chits[int(answer) - 1]))

    def take(self, game: Game, answer: str) -> None:
        attack = declared(game, self.at)
        assert attack
        attack.chit = chit = self.chits[int(answer) - 1]
        side = game.side_of(attack.declarer)
        game.report(
            "check.declare",
            "7.4.4",
            side,
            units=[attack.declarer],
            at=self.at,
            attack=attack.kind,
            chit=chit,
        )
        if chit.event:
            _random_event(game, attack, side, chit.event)


def _random_event(game: Game, attack: Attack, side: Side, table: str) -> None:
    die, at = game.roll(10), attack.target
    event = next(row.event for row in game.charts.events if row.table == table and die <= row.up_to)
    if event == "reporters":
        value = victory_points.add_objective(game, attack.target)
        game.report("event.reporters", "7.7.5", side, at=at, count=value, table=table, die=die)
    elif event == "night":
        game.report("check.nightfall", "7.7.5", side, table=table, die=die)
        game.push(Nightfall(side="west"))
    else:
        drawer = side if event == "attacker" else enemy_of(side)
        game.report("check.mishap", "7.7.5", side, table=table, die=die, drawer=drawer)
        own = sorted(
            game.stacks[side][game.at(attack.declarer)], key=lambda h: h != attack.declarer
        )
        units = own + sorted(
            game.stacks[enemy_of(side)][attack.target], key=lambda h: -game.size(h)
        )
        game.push(snafu.Draw(side=drawer, units=units, must=True))


class Nightfall(Choice):
    name = "doomsday-night"
    topic = topics.NIGHT
    cites = "7.12"

    def asks(self, game: Game) -> str:
        if game.state.night:
            return f"The Night Battle marker is on {game.state.night}. Leave it, or lift it?"
        return "On which Spent Pact unit does the Night Battle marker go?"

    def options(self, game: Game) -> Mapping[str, str]:
        if game.state.night:
            return {NONE: "Leave it", "lift": "Lift it"}
        return {h: f"{h} in {game.at(h)}" for h in game.troops("east") if game.units[h].spent}

    def pick(self, game: Game, options: Sequence[str]) -> str:
        option, hexes = self.policy(game)
        if game.state.night:
            return "lift" if option == "lift" else NONE

        def rank(handle: str) -> tuple[int, int, int]:
            at = game.at(handle)
            near = min((game.board.distance(at, other) for other in hexes), default=0)
            return near, game.gap("east", at), -game.size(handle)

        return min(options, key=rank)

    def take(self, game: Game, answer: str) -> None:
        if answer != NONE:
            game.state.night = "" if answer == "lift" else answer
            game.report("check.night", "7.12", "west", units=[answer] if game.state.night else [])

"""7.4.4, 7.7.5 and 7.12: drawing a combat chit, and its random event."""

from collections.abc import Mapping, Sequence

from ...core.board import Hex
from ...core.sides import SIDES, Side, enemy_of
from ...core.steps import Step
from .. import snafu, topics, victory_points
from ..charts import SET_PIECES, Chit
from ..game import Doomsday
from ..politics import commanders
from ..questions import NONE, Choice, gap
from ..state import Attack


def declared(game: Doomsday, at: Hex) -> Attack | None:
    return next((attack for attack in game.state.attacks if attack.target == at), None)


def _draw(game: Doomsday, attack: Attack, count: int) -> list[Chit]:
    if stacked := game.state.stacked[:count]:
        del game.state.stacked[:count]
        game.reveals += 1
        return [Chit.written(face) for face in stacked]
    heavy, faces = attack.kind in SET_PIECES, game.charts.chits[attack.kind]
    out = {a.chit.number for a in game.state.attacks if a.chit and (a.kind in SET_PIECES) == heavy}
    cup = {str(chit.number): chit for chit in [c for c in faces if c.number not in out] or faces}
    return [cup[number] for number in game.draw(list(cup), count)]


class DrawChit(Step):
    name = "doomsday-draw-chit"
    at: Hex

    def run(self, game: Doomsday) -> None:
        attack = declared(game, self.at)
        assert attack
        chooser = game.side_of(attack.declarer)
        count = 1 + any(commanders.posture(game, s, self.at) == "aggressive" for s in SIDES)  # 14.4
        if self.at in game.state.reconnoitred:  # 10.4.4
            count = 1 if chooser == "east" and count > 1 else count + 1
            chooser = "west"
        if len(drawn := _draw(game, attack, count)) > 1:
            rule = "10.4.4" if self.at in game.state.reconnoitred else "14.4"
            game.note(rule, f"Chits drawn: {'; '.join(map(str, drawn))}.", chooser)
        game.push(PickChit(side=chooser, at=self.at, chits=drawn))


class PickChit(Choice):
    name = "doomsday-chit"
    topic = topics.RECON
    cites = "7.4.4"
    at: Hex
    chits: list[Chit]

    def focus(self, game: Doomsday) -> Hex | None:
        return self.at

    def asks(self, game: Doomsday) -> str:
        drawn = "; ".join(f"{n}: {chit}" for n, chit in enumerate(self.chits, 1))
        return f"Which chit is used at {game.board.describe(self.at)}? {drawn}."

    def options(self, game: Doomsday) -> Mapping[str, str]:
        return {str(n): str(chit) for n, chit in enumerate(self.chits, 1)}

    def pick(self, game: Doomsday, options: Sequence[str]) -> str:
        def worth(answer: str) -> tuple[int, int]:
            chit = self.chits[int(answer) - 1]
            return chit.die + 2 * chit.modifier + "ABCD".index(chit.support), chit.advance

        return (max if self.side == game.state.phasing else min)(options, key=worth)

    def take(self, game: Doomsday, answer: str) -> None:
        attack = declared(game, self.at)
        assert attack
        attack.chit = chit = self.chits[int(answer) - 1]
        side = game.side_of(attack.declarer)
        text = (
            f"{attack.declarer} declares on {game.board.describe(self.at)}, {attack.kind}: {chit}."
        )
        game.note("7.4.4", text, side, units=[attack.declarer])
        if chit.event:
            _random_event(game, attack, side, chit.event)


def _random_event(game: Doomsday, attack: Attack, side: Side, table: str) -> None:
    die, where = game.roll(10), game.board.describe(attack.target)
    event = next(row.event for row in game.charts.events if row.table == table and die <= row.up_to)
    lead = f"Random event {table}, die {die}"
    if event == "reporters":
        value = victory_points.add_objective(game, attack.target)
        news = f"add {value} VP to {where}" if value else "come, but no objective marker is left"
        game.record("event", "7.7.5", f"{lead}: reporters {news}.", side)
    elif event == "night":
        game.note("7.7.5", f"{lead}: night falls.", side)
        game.push(Nightfall(side="west"))
    else:
        drawer = side if event == "attacker" else enemy_of(side)
        game.note("7.7.5", f"{lead}: a SNAFU for {game.side_name(drawer)} to draw.", side)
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

    def asks(self, game: Doomsday) -> str:
        if game.state.night:
            return f"The Night Battle marker is on {game.state.night}. Leave it, or lift it?"
        return "On which Spent Pact unit does the Night Battle marker go?"

    def options(self, game: Doomsday) -> Mapping[str, str]:
        if game.state.night:
            return {NONE: "Leave it", "lift": "Lift it"}
        return {h: f"{h} in {game.at(h)}" for h in game.troops("east") if game.units[h].spent}

    def pick(self, game: Doomsday, options: Sequence[str]) -> str:
        option, hexes = self.policy(game)
        if game.state.night:
            return "lift" if option == "lift" else NONE

        def rank(handle: str) -> tuple[int, int, int]:
            at = game.at(handle)
            near = min((game.board.distance(at, other) for other in hexes), default=0)
            return near, gap(game, "east", at), -game.size(handle)

        return min(options, key=rank)

    def take(self, game: Doomsday, answer: str) -> None:
        if answer != NONE:
            game.state.night = "" if answer == "lift" else answer
            where = f"goes on {answer}" if game.state.night else "is lifted"
            game.note("7.12", f"The Night Battle marker {where}.", "west")

"""What is in the store when a sample is asked, and games played for that."""

import pickle
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field, replace
from pathlib import Path

from fulda.bot.chat import markup
from fulda.engine import registry
from fulda.engine.core import staff
from fulda.engine.core.sides import SIDES, enemy_of
from fulda.play.games import flow, history, log, timeline
from fulda.play.games.match import Match
from fulda.play.people import Channel, Person
from fulda.store.base import Commit
from fulda.store.transaction import Transaction

from .. import marches
from ..rig import WORKSPACE, Rig, Sitting, rigged
from .blanks import Blanks, of_position

CACHE = Path(__file__).parents[2] / ".benchmark_cache"
BYSTANDERS = {name: Person(id=name, name=name) for name in ("judge", "guest")}


@dataclass(frozen=True)
class Stage:
    name: str
    channel: Channel
    documents: dict[str, bytes | None] = field(repr=False)
    people: dict[str, Person]
    """The `player`, `rival`, `judge` and `guest` of the samples."""
    blanks: Blanks = field(repr=False)

    def set_up(self, rig: Rig) -> None:
        rig.server.client.flushall()
        rig.store.commit(Commit(documents=self.documents), time.time())

    def emptied(self) -> "Stage":
        """Another channel of the same server."""
        name = self.name.partition(",")[0]
        return replace(self, name=name, channel=Channel(workspace=WORKSPACE, id="empty"))


def taken(rig: Rig, name: str, channel: Channel, player: Person, rival: Person) -> Stage:
    documents = {key: found.data for key in rig.store.keys() if (found := rig.store.get(key))}  # noqa: SIM118
    people = {"player": player, "rival": rival, **BYSTANDERS}
    mentions = {who: [markup.mention(person.id)] for who, person in people.items()}
    return Stage(name, channel, dict(documents), people, mentions)


async def kept(name: str, make: Callable[[], Awaitable[list[Stage]]]) -> list[Stage]:
    file = CACHE / f"{name}.pickle"
    if not file.exists():
        CACHE.mkdir(exist_ok=True)
        file.write_bytes(pickle.dumps(await make()))
    found: list[Stage] = pickle.loads(file.read_bytes())
    return found


async def positions(scenario: str, seed: int) -> list[Stage]:
    """Early, middle and late in a game between easy staffs."""
    name = f"{scenario}-{registry.files_of(scenario).digest[:8]}-{seed}"
    return await kept(name, lambda: _played(scenario, seed))


async def _played(scenario: str, seed: int) -> list[Stage]:
    async with rigged(seed=seed) as rig:
        sitting = await rig.sit_down(scenario)
        seen: dict[tuple[int, str], Stage] = {}
        while (match := sitting.match).running:
            game, side = match.game, sitting.waiting
            turn = game.state.turn
            if turn and (turn, side) not in seen and _can_move(match):
                name = f"{scenario}, Turn {turn}, {side}"
                people = sitting.player(side), sitting.player(enemy_of(side))
                seen[turn, side] = taken(rig, name, sitting.channel, *people)
            rig.dispatcher.gate.transact(
                f"staff:{next(rig.numbers)}", lambda tx: _play(sitting, tx)
            )
            await rig.worker.drain()
        # The middle one is the other side's, so that both are seen.
        east, west = ([seen[key] for key in seen if key[1] == side] for side in SIDES)
        return [_filled(rig, each) for each in (east[0], west[len(west) // 2], east[-1])]


def _can_move(match: Match) -> bool:
    game = match.game
    return game.title.touches.moving(game) and marches.tally(marches.moves(game, 2)) == 2


def _play(sitting: Sitting, tx: Transaction) -> None:
    match = sitting.open(tx)
    game, side = match.game, sitting.waiting
    lines = staff.adopt(game, side, staff.advise(game, side, level="easy"))
    flow.ran(match, side, staff.follow(game, side, lines), match.tag(sitting.player(side)))


def _filled(rig: Rig, stage: Stage) -> Stage:
    """As if the sitting had just opened, when `status` also draws the enemy's moves."""
    stage.set_up(rig)
    sitting = Sitting(rig, stage.channel)

    def opened(tx: Transaction) -> None:
        sitting.open(tx).record.acted = False

    rig.dispatcher.gate.transact("opened", opened)
    stage = taken(rig, stage.name, stage.channel, stage.people["player"], stage.people["rival"])
    return replace(stage, blanks=stage.blanks | of_position(sitting.match))


async def lengthened(stage: Stage, times: int) -> Stage:
    """The same position, with so many times its log, its timeline and its replay."""

    def repeat(tx: Transaction) -> None:
        match = sitting.open(tx)
        record, stops = match.record, timeline.stops(match)
        parts = [log.segment(tx, record, n + 1) for n in range(record.log.segments)]
        entries = [(part.heading, dict(e)) for part in parts if part for e in part.entries]
        reports = [timeline.at(match, stop) for stop in stops]
        for _ in range(times - 1):
            for heading, entry in entries:
                match.write(entry, under=heading)
            for before, stop, report in zip([stops[0], *stops], stops, reports, strict=False):
                if framed := stop.frame != before.frame:
                    history.add_frame(match, report.view)
                timeline.add(match, report, framed)

    async with rigged() as rig:
        stage.set_up(rig)
        sitting = Sitting(rig, stage.channel)
        rig.dispatcher.gate.transact("repeat", repeat)
        longer = taken(
            rig, stage.name, stage.channel, stage.people["player"], stage.people["rival"]
        )
    return replace(stage, documents=longer.documents)

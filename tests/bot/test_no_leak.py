"""Two games that differ only in one side's secrets look the same to everyone else."""

import random
import re
from contextlib import suppress
from itertools import islice

import pytest

from fulda.bot.chat.messages import Request
from fulda.bot.chat.services import ChatServices
from fulda.bot.commands import table
from fulda.bot.commands.call import Call
from fulda.bot.platforms.terminal.table import UNRATIONED, WORKSPACE
from fulda.engine import registry
from fulda.engine.core import selfplay
from fulda.engine.core.errors import Refusal
from fulda.engine.core.sheets import standing_orders
from fulda.engine.core.sides import SIDES, enemy_of
from fulda.engine.core.standing import OrderBook, StandingOrder
from fulda.engine.core.wording import narrate
from fulda.play.games import flow
from fulda.play.games.record import Draft
from fulda.play.people import Channel, Person
from fulda.play.refusals import Declined
from fulda.play.staff import Staff
from fulda.web.api.table import ACTS, LOOKS
from tests.engine.wandering import SCENARIOS, carry_out, reopened, wander
from tests.web.fingers import Fingers

PLAYERS = {"east": "ann", "west": "bob"}
SPECTATOR = "cat"
"""A moderator, too."""
PLAY = selfplay.PLAYERS["random"]
DIGESTS = re.compile(r'(?<=\d:)[0-9a-f]{12}|(?<=": \\")[0-9a-f]{12,64}(?=\\")')
"""The log's salted hashes, which differ with any secret and tell nothing."""


class Rooms:
    def board_address(self):
        return ""

    def open_channel(self, parent, name, invite):
        return Channel(workspace=WORKSPACE, id="elsewhere")

    def problems(self, channel, opening):
        return []


def arguments(game, chance):
    """Beyond the bare form, in which every command is tried."""
    board, title = game.board, game.title
    ours, theirs = (game.forces(side) for side in (game.waiting, enemy_of(game.waiting)))
    at = {handle: game.state.units[handle].hex for handle in ours + theirs}
    pairs = sorted(
        (board.distance(at[a], at[b]), chance.random(), a, b) for a in ours for b in theirs
    )
    _, _, *met = pairs[0]
    targets = [*list(dict.fromkeys(at[b] for *_, b in pairs[:6]))[:2], at[met[0]]]
    sheets = [f"attack {target}" for target in (targets[0], targets[-1])] + ["done"]
    displays = {name for side in (*SIDES, None) for name in title.displays(game, side)}
    return {
        "odds": targets,
        "map": [
            "threat",
            "recap",
            "next",
            *met,
            *(f"reach {each}" for each in met),
            f"supply {met[0]}",
            f"command {met[0]}",
        ],
        "units": ["idle", "enemy", "east air", "west air", *met],
        "chart": [*sorted(displays), "luck", "tracks", "replay"],
        "preview": sheets,
        "orders": sheets,
        "done": ["anyway"],
        "pick": ["0", *(f"0 {at[each]}" for each in met)],
        "log": ["1"],
        "standing": ["live"],
        "game draft": ["edit", "restore", "lines"],
        "game leave": ["yes"],
    }


def answer(party, twin, person, name, text):
    """The reply and the completions, from a transaction that is never committed."""
    match = party.match
    twin(match)
    before = match.record.state
    channel, who = Channel(workspace=WORKSPACE, id="table"), Person(id=person, name=person)
    request = Request("id", channel, who, f"{name} {text}", moderator=person == SPECTATOR)
    command, told = table.COMMANDS[name], []
    call = Call(match.tx, ChatServices(Staff(), UNRATIONED, 1, Rooms()), request, text)
    with suppress(Declined):
        told += command.complete(call) if command.complete else []
    try:
        reply = command.handler(call)
    except (Declined, Refusal) as refusal:
        return [*told, str(refusal)]
    if match.record.state != before and call.match.game.reveals:
        return [*told, reply.ok]  # Play has gone on, and has rightly met dice or standing orders.
    return [*told, reply.ok, reply.form, DIGESTS.sub("", reply.message.model_dump_json())]


def touches(game, more):
    """Bodies for every route of the board."""
    targets, met = more["odds"], more["units"][-2:]
    sandbox, sheets = {"seed": 1, "lines": ["done", "done"]}, more["orders"]
    looks = {
        "state": [{}, {"sandbox": {"seed": 1}}, {"sandbox": sandbox}],
        "hex": [{"hex": at} for at in targets],
        "layer": [{"name": name} for name in (*game.title.touches.layers, *game.title.overlays)],
        "reach": [{"units": [handle]} for handle in met],
        "route": [{"units": [handle], "to": targets[0]} for handle in met],
        "attack": [{"hex": at} for at in targets],
        "offers": [{}, {"sandbox": {"seed": 1}}, {"sandbox": sandbox}],
        "form": [{"id": form.label} for form in game.title.touches.forms_in(game)],
        "past": [{"stop": 0}, {"stop": 1}, {"stop": 2}],
        "rule": [{"rule": "supply"}],
        **{name: [{}] for name in ("standing", "timeline", "log", "tables")},
    }
    acts = {
        "order": [{"text": sheets[0], "now": now} for now in (False, True)],
        "change": [{"number": 1, "text": ""}],
        "reorder": [{"number": 1, "to": 1}],
        "write": [{"text": sheets[0]}],
        "attend": [{"front": ""}],
        "done": [{}, {"sandbox": sandbox}],
        "debrief": [{}],
        "file": [{"text": "live"}],
        "keep": [{"sandbox": sandbox}],
        **{name: [{}] for name in ("clear", "restore", "mend", "suggest", "run", "undo", "auto")},
    }
    assert (looks.keys(), acts.keys()) == (LOOKS.keys(), ACTS.keys())
    return [(route, body) for route, bodies in (looks | acts).items() for body in bodies]


def touched(fingers, route, body):
    try:
        if route in LOOKS:
            return DIGESTS.sub("", str(fingers.look(route, **body)))
        answer, match = fingers.act(route, **body)
    except (Declined, Refusal) as refusal:
        return str(refusal)
    played_on = match.record.state != fingers.looking.match.record.state and match.game.reveals
    return answer["outcome"] if played_on else answer


def leaks(party, game, keeper, one, other):
    """The commands and routes whose answers tell the twins apart."""
    more, found = arguments(game, random.Random(1)), []
    assert more.keys() <= table.COMMANDS.keys()
    for person in (PLAYERS[enemy_of(keeper)], SPECTATOR):
        for name in table.COMMANDS:
            for text in ("", *more.get(name, ())):
                replies = [answer(party, twin, person, name, text) for twin in (one, other)]
                if replies[0] != replies[1]:
                    found.append(f"@{person} {name} {text}: {parting(*map(str, replies))}")
        boards = [Fingers(party, Person(id=person, name=person), twin) for twin in (one, other)]
        for route, body in touches(game, more):
            answers = [touched(board, route, body) for board in boards]
            if answers[0] != answers[1]:
                found.append(f"@{person} {route} {body}: {parting(*map(str, answers))}")
    return found


def parting(one, other):
    at = max(next((i for i, letter in enumerate(one) if letter != other[i : i + 1]), 0) - 80, 0)
    return one[at : at + 200], other[at : at + 200]


def at(game, draft=None):
    """Puts a match at this position."""
    dumped, state = game.state.dump(), game.state

    def arrange(match):
        record = match.record
        record.state, record.waiting = dumped, game.waiting
        record.sitting, record.turn = state.sittings, state.turn
        for side, text in (draft or {}).items():
            match.keep_draft(side, record.seats[side][0], Draft(text=text, shelved=text))

    return arrange


def with_other_secrets(game, keeper, chance):
    """Other dice, other standing orders on every topic, and none of what the title conceals."""
    twin = reopened(game.scenario, game.state.dump())
    hidden = twin.title.conceal(twin, enemy_of(keeper))
    twin = reopened(game.scenario, twin.state.model_copy(update=hidden).dump())
    for secret in twin.state.dice.secrets:
        secret.key = "another secret"
    handle = chance.choice(twin.forces(keeper))
    for topic in twin.scenario.topics:
        name, option = chance.choice(list(topic.options.items())[1:] or list(topic.options.items()))
        takes = {"": "", "number": "1", "words": " ".join(option.words[-1:])}.get(
            option.takes, handle
        )
        standing_orders.amend(twin, keeper, f"{topic.name} {name} {takes}")
    standing = twin.state.standing[keeper]
    standing.thaw()
    standing.filed = OrderBook(preset="live")
    return twin


def depth(scenario, given, keeper):
    """How much the keeper has to hide, and whether a battle could be forecast."""
    game = reopened(scenario, given.after)
    if not game.waiting or not all(map(game.forces, SIDES)):
        return -1, False
    hidden = game.title.conceal(game, enemy_of(keeper))
    kinds = sum(value != getattr(game.state, name) for name, value in hidden.items())
    return kinds, game.waiting == keeper


async def kept_secrets(party, name, seed, length, keepers):
    await party.start(scenario=name)
    scenario, chance = registry.built_in(name), random.Random(seed)
    lines = list(islice(wander(name, seed), length))
    for keeper in keepers:
        given = max(reversed(lines), key=lambda given: depth(scenario, given, keeper))
        game = reopened(scenario, given.after)
        twin = at(with_other_secrets(game, keeper, chance), {keeper: given.line})
        found = leaks(party, game, keeper, at(game), twin)
        assert not found, "\n".join(found)


def public_record(game, side, line):
    run = carry_out(game, side, [line])
    narrate(game)
    # Orders whose details differ are told alike too, if no sentence shows them.
    events = [event.model_dump(exclude={"details"}) for event in game.events if not event.secret]
    return [(result.status, result.public) for result in run.results], events, game.waiting


def sealed_pairs(name, seed, length):
    """Two different orders that the log tells alike, once for each kind of question and order."""
    scenario, chance, seen = registry.built_in(name), random.Random(seed), set()
    for given in islice(wander(name, seed, "live"), length):
        game = reopened(scenario, given.before)
        if not given.sealed or (kind := (game.question.name, given.line.split()[0])) in seen:
            continue
        told = public_record(reopened(scenario, given.before), given.side, given.line)
        for line in (line for _ in range(6) for line in PLAY(game, given.side, chance)):
            twin = reopened(scenario, given.before)
            if public_record(twin, given.side, line) == told and twin.state.dump() != given.after:
                seen.add(kind)
                yield given, line, twin
                break


def after(scenario, given, line):
    def arrange(match):
        at(reopened(scenario, given.before))(match)
        flow.ran(match, given.side, carry_out(match.game, given.side, [line]), "{p0}")

    return arrange


async def sealed_orders(party, name, seed, length, most):
    await party.start(scenario=name)
    scenario, pairs = registry.built_in(name), list(islice(sealed_pairs(name, seed, length), most))
    assert pairs
    for given, line, game in pairs:
        twins = after(scenario, given, given.line), after(scenario, given, line)
        found = leaks(party, game, given.side, *twins)
        assert not found, "\n".join([given.line, line, *found])


@pytest.mark.parametrize(
    ("name", "length"),
    [("fulda-gap", 8), ("pincher", 8), ("sandown", 8), ("tww-balkan", 20), ("doomsday-berlin", 12)],
)
async def test_standing_orders_drafts_and_dice(party, name, length):
    await kept_secrets(party, name, 1, length, ["east"])


async def test_a_standing_order_is_not_the_example_in_a_hand_off(party):
    await party.start(scenario="brezhnev")
    lines = wander("brezhnev", 1, "live")
    games = (reopened(party.match.scenario, given.before) for given in lines)
    game = next(game for game in games if game.question.name == "place-air")
    side, posts = game.waiting, []
    twin = reopened(game.scenario, game.state.dump())
    far = twin.state.units[twin.forces(side)[-1]].hex
    topic = game.question.topic
    option = next(name for name, each in topic.options.items() if each.takes == "hexes")
    order = StandingOrder(topic=topic.name, option=option, arguments=[far])
    twin.state.standing[side].in_force.file(order)
    assert twin.question.prompt(twin) != game.question.prompt(game)
    for each in (game, twin):
        at(each)(match := party.match)
        match.tx.post = lambda queue, post: posts.append(post)
        flow.call_to_table(match)
    assert posts[0] == posts[1]
    assert not leaks(party, game, side, at(game), at(twin))


@pytest.mark.parametrize("name", ["tww-gulf", "doomsday-fulda"])
async def test_sealed_orders(party, name):
    await sealed_orders(party, name, 1, 40, 1)


@pytest.mark.long
@pytest.mark.parametrize("name", SCENARIOS)
async def test_standing_orders_drafts_and_dice_in_every_scenario(party, name):
    await kept_secrets(party, name, 2, 80, SIDES)


@pytest.mark.long
@pytest.mark.parametrize("name", ["tww-gulf", "tww-germany", "doomsday-fulda"])
async def test_every_kind_of_sealed_order(party, name):
    await sealed_orders(party, name, 2, 250, None)

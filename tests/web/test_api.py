"""The board's routes, on the real server."""

import asyncio
import re
from dataclasses import fields
from importlib.resources import files
from itertools import count

import pytest

from fulda.play.board import (
    acts,
    checking,
    filling,
    ground,
    moving,
    offering,
    standing,
    state,
    telling,
    trying,
)

SHAPES = (
    state.State,
    state.Question,
    acts.Acted,
    checking.DraftLine,
    filling.Slot,
    ground.HexFacts,
    moving.Reach,
    offering.Offer,
    standing.Standing,
    standing.Topic,
    telling.Forecast,
    trying.Tried,
)
pytestmark = pytest.mark.asyncio(loop_scope="module")


class Board:
    """One tab."""

    presses = count()

    def __init__(self, client):
        self.client, self.state = client, None

    @classmethod
    async def of(cls, host, person):
        board = cls(await host.signed_in(await host.link(person)))
        board.map = host.game.board
        await board.refresh()
        return board

    async def send(self, route, **body):
        async with self.client.post(f"api/{route}", json=body) as response:
            return response.status, await response.json()

    async def look(self, route, **body):
        status, answer = await self.send(route, **body)
        assert status == 200, answer
        return answer

    async def refresh(self):
        self.state = await self.look("state")
        return self.state

    def press(self, **body):
        return {"id": str(next(self.presses)), "stamp": self.state["stamp"]} | body

    async def act(self, route, **body):
        answer = await self.look(route, **self.press(**body))
        self.state = answer["state"]
        return answer

    @property
    def draft(self):
        return [line["text"] for line in self.state["draft"]]

    def where(self, unit):
        return next(face["hex"] for face in self.state["view"]["faces"] if face["handle"] == unit)

    async def a_move(self, skip=0):
        unit = self.state["idle"][skip]
        reach = await self.look("reach", units=[unit])
        to = min(set(reach["costs"]) - set(reach["risky"]))
        return unit, to, (await self.look("route", units=[unit], to=to))["order"]

    async def an_attack(self):
        faces = self.state["view"]["faces"]
        around = {at for f in faces if f["side"] == "east" for at in self.map.neighbours[f["hex"]]}
        for at in sorted(around.intersection(f["hex"] for f in faces if f["side"] == "west")):
            form = await self.look("attack", hex=at)
            if form["order"] and not form["why"]:
                return form
        raise AssertionError("no attack")


async def opening(host, scenario="fulda-gap", question="phase-order"):
    await host.new(scenario)
    await host.until(question)
    return await Board.of(host, "ann")


async def in_contact(host):
    """The first Soviet movement phase, with the staff's moves of all but a few units drafted."""
    ann = await opening(host)
    await ann.act("order", text="phases move-fight", now=True)
    await ann.act("suggest")
    await ann.act("write", text="\n".join([x for x in ann.draft if x.startswith("move")][:-3]))
    return ann


def slot(form, name):
    return next(each for each in form["slots"] if each["name"] == name)


async def test_a_touch_drafts_a_move_that_chat_shares_and_nothing_runs_until_run(host):
    ann = await opening(host)
    before = host.match.record.state
    unit, to, order = await ann.a_move()
    await ann.act("order", text=order)
    assert ann.where(unit) == to
    assert unit not in ann.state["idle"]
    assert [mark["path"][-1] for mark in ann.state["marks"]] == [to]
    assert order in (await host.ok("@ann draft")).private
    assert host.match.record.state == before
    ran = await ann.act("run")
    assert host.game.state.units[unit].hex == to
    assert [mark["path"][-1] for mark in ran["marks"]] == [to]
    assert ann.draft == []
    await ann.act("undo")
    assert ann.where(unit) != to


async def test_an_illegal_hex_says_why_with_the_rule(host):
    ann = await opening(host)
    unit = ann.state["idle"][0]
    enemy = next(face["hex"] for face in ann.state["view"]["faces"] if face["side"] == "west")
    why = (await ann.look("route", units=[unit], to=enemy))["why"]
    assert enemy in why["reason"]
    assert (await ann.look("rule", rule=why["rule"]))["rules"][0]["rule"] == why["rule"]
    toward = await ann.look("route", units=[unit], to=enemy, toward=True)
    assert toward["order"] == f"advance {unit} toward {enemy}"


async def test_waypoints_and_formations(host):
    ann = await opening(host)
    unit = ann.state["idle"][0]
    reach = await ann.look("reach", units=[unit])
    near = [at for at in host.game.board.neighbours[ann.where(unit)] if at in reach["costs"]]
    via, to = next((a, b) for a in near for b in near if b in host.game.board.neighbours[a])
    route = await ann.look("route", units=[unit], to=to, via=[via])
    assert route["forecasts"][0]["marks"][0]["path"] == [ann.where(unit), via, to]
    army = max(ann.state["formations"], key=lambda each: len(set(map(ann.where, each["units"]))))
    wide = await ann.look("reach", units=army["units"])
    stack = [each for each in army["units"] if ann.where(each) == ann.where(army["units"][0])]
    alone = await ann.look("reach", units=stack)
    assert set(wide["costs"]) > set(alone["costs"])
    route = await ann.look("route", units=army["units"], to=max(wide["costs"]))
    assert route["order"].startswith(f"advance {army['handle']} toward")
    assert len(route["forecasts"]) > 1


async def test_the_odds_follow_the_attackers_and_support(host):
    ann = await in_contact(host)
    form = await ann.an_attack()
    (target,), attackers = slot(form, "Target")["values"], slot(form, "Attackers")["values"]
    values = {"Attackers": attackers}
    helped = await ann.look("attack", hex=target, values=values | {"Support": ["spetsnaz"]})
    plain, shifted = form["forecasts"][0], helped["forecasts"][0]
    # 13.19: one column to the right.
    assert [(s["rule"], s["figure"]) for s in shifted["shifts"] if s not in plain["shifts"]] == [
        ("13.19", "1R")
    ]
    assert sum(plain["chances"].values()) == pytest.approx(1)
    assert plain["units"] == attackers
    nobody = await ann.look("attack", hex=target, values={"Attackers": []})
    assert (nobody["order"], nobody["next"]) == ("", "Attackers")


async def test_moves_and_attacks_are_drafted_together_in_any_order(host):
    ann = await in_contact(host)
    moves, form = ann.draft, await ann.an_attack()
    attackers = slot(form, "Attackers")["values"]
    await ann.act("order", text=form["order"])
    assert not set(attackers) & set(ann.state["idle"])
    unit, to, move = await ann.a_move(-1)
    await ann.act("order", text=move)
    assert ann.draft == [*moves, move, form["order"]]
    assert ann.where(unit) == to
    assert {line["status"] for line in ann.state["draft"]} == {"done"}
    second = await ann.an_attack()
    assert not set(attackers) & {each["value"] for each in slot(second, "Attackers")["options"]}
    ran = await ann.act("run")
    assert [entry["battle"]["odds"] for entry in ran["events"] if entry["battle"]]


async def test_an_attack_that_opens_a_draft_ends_the_movement_phase_first(host):
    ann = await in_contact(host)
    await ann.act("run")
    order = (await ann.an_attack())["order"]
    await ann.act("order", text=order)
    assert ann.draft == ["done", order]
    *_, move = await ann.a_move(-1)
    await ann.act("order", text=move)
    assert ann.draft == [move, "done", order]
    assert {line["status"] for line in ann.state["draft"]} == {"done"}


async def test_editing_the_draft(host):
    ann = await opening(host)
    (*_, one), (*_, two) = await ann.a_move(0), await ann.a_move(-1)
    await ann.act("write", text=f"{one}\n{two}\nmove nobody to nowhere")
    assert [line["status"] for line in ann.state["draft"]] == ["done", "done", "illegal"]
    assert (await ann.act("run"))["outcome"] == "faulty"
    await ann.act("mend")
    await ann.act("reorder", number=2, to=1)
    assert ann.draft == [two, one]
    await ann.act("change", number=1, text="")
    await ann.act("clear")
    await ann.act("restore")
    assert ann.draft == [one]
    warned = await ann.act("done")
    assert warned["outcome"] == "warned"
    assert "your draft has not been run" in warned["notes"][0]
    await ann.act("suggest")
    assert len(ann.draft) > 1


async def test_a_retry_a_double_tap_and_a_second_tab_repeat_nothing(host):
    ann = await opening(host)
    tab = await Board.of(host, "ann")
    *_, order = await ann.a_move()
    press, again = ann.press(text=order), ann.press(text=order)
    answers = await asyncio.gather(*(ann.send("order", **each) for each in (press, press, again)))
    assert sorted(answer.get("code", "") for _, answer in answers) in (
        ["", "repeated", "stale"],
        ["", "stale", "stale"],
    )
    status, answer = await tab.send("clear", **tab.press())
    assert (status, answer["code"]) == (409, "stale")
    await tab.refresh()
    assert tab.draft == [order]
    press = tab.press()
    await tab.look("run", **press)
    assert (await tab.send("run", **press))[1]["code"] == "repeated"


@pytest.mark.parametrize(
    ("route", "body"),
    [
        ("order", {"id": "1", "stamp": "", "text": "done"}),
        ("order", {"id": "1", "stamp": "a.b", "text": "# \ue000@everyone\ue001"}),
        ("write", {"id": "1", "stamp": "a.b", "text": "x" * 40_001}),
        ("reach", {"units": []}),
        ("state", {"sandbox": {"seed": "x"}}),
        ("hex", {"hex": 5}),
    ],
)
async def test_a_malformed_request_is_told_what_is_wrong(host, route, body):
    status, answer = await (await opening(host)).send(route, **body)
    assert (status, answer["code"]) == (400, "malformed")


async def test_what_is_not_in_the_game_is_refused(host):
    ann = await opening(host)
    for route, body in [
        ("hex", {"hex": "Z9"}),
        ("reach", {"units": ["nobody"]}),
        ("layer", {"name": "command"}),
        ("offers", {"picks": ["anything"]}),
        ("form", {"id": "standing air never"}),
        ("form", {"id": "Teleport"}),
        ("past", {"stop": 999}),
        ("log", {"part": 999}),
        ("rule", {"rule": "99.99"}),
        ("run", ann.press(sandbox={"seed": 1})),
    ]:
        status, answer = await ann.send(route, **body)
        assert (status, answer["code"]) == (422, "refused"), route


async def test_a_hex_and_the_layers(host):
    ann = await opening(host)
    unit, to, order = await ann.a_move()
    await ann.act("order", text=order)
    facts = await ann.look("hex", hex=to)
    assert facts["terrain"] == host.game.board.cells[to].terrain
    assert facts["holder"] == "east"
    assert next(each for each in facts["units"] if each["handle"] == unit)["states"] == [
        "has acted"
    ]
    layers = {
        each["name"]: (await ann.look("layer", name=each["name"]))["shadings"]
        for each in ann.state["layers"]
    }
    assert set(layers) == {"supply", "zones", "threat", "objectives"}
    enemies = {face["hex"] for face in ann.state["view"]["faces"] if face["side"] == "west"}
    assert all(host.game.board.gap(at, enemies) <= 1 for at in layers["zones"][0]["hexes"])
    assert {at for each in layers["objectives"] for at in each["hexes"]} == set(
        host.game.scenario.objectives
    )


async def test_the_other_side_opens_on_what_happened_and_a_watcher_can_go_back(host):
    ann = await in_contact(host)
    start = {face.handle: face.hex for face in host.game.view(None).faces}
    await ann.act("order", text=(await ann.an_attack())["order"])
    while ann.state["waiting"] == "east":
        await ann.act("run") if ann.state["tools"]["run"] else await ann.act("done", anyway=True)
    bob, cat = await Board.of(host, "bob"), await Board.of(host, "cat")
    assert {"move", "battle"} <= {mark["kind"] for mark in bob.state["recap"]}
    battles = [entry for entry in bob.state["recap_entries"] if entry["battle"]]
    assert len(battles) == sum(mark["kind"] == "battle" for mark in bob.state["recap"])
    assert (cat.state["side"], cat.state["question"], cat.state["draft"]) == (None, None, [])
    assert (await cat.send("done", **cat.press()))[0] == 422
    stops = (await cat.look("timeline"))["stops"]
    past = [await cat.look("past", stop=index) for index in range(len(stops))]
    assert [each["heading"] for each in past] == [stop["heading"] for stop in stops]
    log = await cat.look("log")
    parts = [await cat.look("log", part=n + 1) for n in range(log["parts"])]
    logged = [e["text"] for part in parts for e in part["entries"] if e["rule"]]
    assert [entry["text"] for each in past for entry in each["entries"] if entry["rule"]] == logged
    moved = next(
        i for i, each in enumerate(past) if any(m["kind"] == "move" for m in each["marks"])
    )
    hexes = [{f["handle"]: f["hex"] for f in each["view"]["faces"]} for each in past]
    assert hexes[moved - 1] == start != hexes[moved]
    assert "combat" in (await cat.look("tables"))["tables"]
    await host.ok("@bob resign yes")
    assert (await cat.refresh())["result"]["winner"] == "east"
    assert len((await cat.look("timeline"))["stops"]) >= len(stops)


async def test_standing_orders_by_touch(host):
    await opening(host)
    bob = await Board.of(host, "bob")
    retreat = next(t for t in (await bob.look("standing"))["topics"] if t["name"] == "retreat")
    toward = next(each for each in retreat["options"] if each["name"] == "toward")
    face = next(face for face in bob.state["view"]["faces"] if face["side"] == "west")
    values = {"Hexes": [face["hex"]], "Only for these units": [face["handle"]]}
    order = (await bob.look("form", id=toward["form"], values=values))["order"]
    assert order == f"retreat toward {face['hex']} for {face['handle']}"
    assert "next sitting" in (await bob.act("file", text=order))["notes"][0]
    retreat = next(t for t in (await bob.look("standing"))["topics"] if t["name"] == "retreat")
    assert [each["text"] for each in retreat["filed"]] == [order]
    await bob.act("file", text=retreat["filed"][0]["drop"])
    assert not host.game.state.standing["west"].latest.orders


async def test_a_sandbox_plays_both_sides_with_its_own_dice_and_stores_nothing(host):
    ann = await in_contact(host)
    await ann.act("run")
    stored, attack = host.match.record.model_dump_json(), (await ann.an_attack())["order"]

    async def fought(seed):
        answer = await ann.look("order", **ann.press(text=attack, sandbox={"seed": seed}))
        return tuple(
            d for entry in answer["events"] if entry["battle"] for d in entry["battle"]["dice"]
        )

    assert await fought(1) == await fought(1)
    assert len({await fought(seed) for seed in range(8)}) > 1
    unit, to, move = await ann.a_move(-1)
    await ann.act("order", text=move, sandbox={"seed": 1})
    assert ann.where(unit) == to
    while ann.state["side"] == "east" or not ann.state["question"]["moves"]:
        await ann.act("done", sandbox=ann.state["sandbox"])
    theirs, sandbox = ann.state["idle"][0], ann.state["sandbox"]
    reach = await ann.look("reach", units=[theirs], sandbox=sandbox)
    back = min(set(reach["costs"]) - set(reach["risky"]))
    await ann.act("order", text=f"move {theirs} to {back}", sandbox=sandbox)
    assert ann.where(theirs) == back
    assert (await ann.send("order", **ann.press(text=move, sandbox=sandbox)))[0] == 422
    assert host.match.record.model_dump_json() == stored
    await ann.act("keep", sandbox=ann.state["sandbox"])
    assert ann.draft[0] == move
    assert set(ann.draft[1:]) == {"done"}


async def test_the_pages_types_name_the_fields_that_are_sent():
    source = files("fulda.web").joinpath("page/api-types.js").read_text("utf-8")
    typed = {
        name: set(re.findall(r"\} (\w+)", body))
        for name, body in re.findall(
            r"@typedef \{object\} (\w+)(.*?)(?=@typedef|\*/)", source, re.S
        )
    }
    for shape in SHAPES:
        assert typed[shape.__name__] == {field.name for field in fields(shape)}, shape


async def test_a_teammate_commands_only_their_own_units(host):
    await opening(host, "brezhnev")
    await host.ok("@ann game team @cat 3SA", "@cat join east")
    await host.ok("@ann orders phases move-fight")
    cat = await Board.of(host, "cat")
    counters = host.game.scenario.counters
    assert {counters[handle].formation for handle in cat.state["idle"]} == {"3SA"}
    other = next(h for h in host.game.forces("east") if h not in cat.state["commanded"])
    assert "not under your command" in (await cat.look("reach", units=[other]))["why"]["reason"]
    assert not cat.state["tools"]["auto"]
    assert not (await cat.look("standing"))["editable"]
    *_, order = await cat.a_move()
    await cat.act("order", text=order)
    assert (await cat.act("run"))["outcome"] == "ran"
    assert "senior commander" in (await cat.act("done", anyway=True))["notes"][0]

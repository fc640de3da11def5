"""Every route of the board, sent what its page sends with one thing wrong."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fulda.web import sessions
from fulda.web.api.table import ACTS, LOOKS

from .mangling import altered, damaged, fuzzed

ROUTES = {name: body for name, (body, _) in (LOOKS | ACTS).items()}


def sound_values(state, unit, at):
    """A good value for each field that any route takes."""
    order = f"move {unit} to {at}"
    return {
        "sandbox": {"seed": 1, "lines": [order, "done"]},
        "stamp": state["stamp"],
        "values": {"units": [unit], "hex": [at], "odds": ["3:1"]},
        "name": state["layers"][0]["name"],
        "text": order,
        "rule": "1.1",
        "level": "easy",
        "units": [unit],
        "via": [at],
        "picks": ["move", unit],
        **dict.fromkeys(("hex", "to", "toward", "front"), at),
        **dict.fromkeys(("stop", "part", "number", "plan", "count"), 1),
        **dict.fromkeys(("now", "anyway"), True),
        "id": "request",
    }


@pytest.mark.parametrize(
    "scenario",
    [
        "fulda-gap",
        *(pytest.param(each, marks=pytest.mark.long) for each in ("tww-arctic", "doomsday-berlin")),
    ],
)
def test_a_request_is_answered_and_a_refused_one_changes_nothing(
    saved, scenario, caplog, monkeypatch
):
    monkeypatch.setattr(sessions, "REQUESTS_PER_MINUTE", 10**9)
    host = saved.host
    saved.run(host.start(scenario=scenario))
    while not (game := host.game).title.touches.moving(game):
        saved.run(host.ok(f"@{host.match.record.people(game.waiting)[0].id} done anyway"))
    mover = host.match.record.people(game.waiting)[0].id
    client = saved.run(host.signed_in(saved.run(host.link(mover))))
    saved.save(f"@{mover} game draft add done")

    async def post(route, body):
        async with client.post(f"api/{route}", data=body) as response:
            return response.status, await response.json()

    state, before = saved.run(post("state", "{}"))[1], game.state.dump()
    unit = next(each for each in game.forces(game.waiting) if game.state.units[each].hex)
    sound = sound_values(state, unit, game.state.units[unit].hex)
    forms = [form["id"] for form in state["forms"]]
    words = [unit, sound["hex"], *forms, *(layer["name"] for layer in state["layers"])]
    own = {"route": {"toward": True}, "reorder": {"to": 1}, "file": {"text": "retreat safest"}}
    answered = set()

    @fuzzed(80)
    @given(st.data())
    def check(data):
        route = data.draw(st.sampled_from(sorted(ROUTES)))
        body = {field: sound[field] for field in ROUTES[route].model_fields} | own.get(route, {})
        if route == "form":
            body["id"] = data.draw(st.sampled_from(forms))
        if route != "keep" and not data.draw(st.booleans()):
            del body["sandbox"]
        wrong = altered(body, words).map(json.dumps)
        saved.put_back()
        caplog.clear()
        status, answer = saved.run(
            post(route, data.draw(wrong | wrong | wrong | damaged(json.dumps(body).encode())))
        )
        assert not [record.exc_info for record in caplog.records if record.exc_info]
        answered.add(status)
        if status != 200:
            assert status in (400, 409, 422) and answer["error"] and answer["code"]
            assert saved.run(post("state", "{}"))[1]["stamp"] == state["stamp"]
        if status != 200 or route in LOOKS:
            assert host.match.record.state == before

    check()
    assert answered >= {200, 400, 422}

"""Every route of the board, sent what its page sends with one thing wrong."""

import json

from fulda.web import sessions
from fulda.web.api.table import ACTS, LOOKS

from .mangling import altered, damaged

ROUTES = {name: body for name, (body, _) in (LOOKS | ACTS).items()}
OWN = {"route": {"toward": True}, "reorder": {"to": 1}, "file": {"text": "retreat safest"}}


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


async def test_a_request_is_answered_and_a_refused_one_changes_nothing(
    moving, chances, caplog, monkeypatch
):
    monkeypatch.setattr(sessions, "REQUESTS_PER_MINUTE", 10**9)
    client = await moving.host.signed_in(await moving.host.link(moving.mover))
    moving.save()

    async def post(route, body):
        async with client.post(f"api/{route}", data=body) as response:
            return response.status, await response.json()

    _, state = await post("state", "{}")
    sound, forms = sound_values(state, moving.unit, moving.hex), [f["id"] for f in state["forms"]]
    words = [moving.unit, moving.hex, *forms, *(layer["name"] for layer in state["layers"])]
    answered = set()
    for chance in chances(80):
        route = chance.choice(list(ROUTES))
        body = {field: sound[field] for field in ROUTES[route].model_fields} | OWN.get(route, {})
        if route == "form":
            body["id"] = chance.choice(forms)
        if route != "keep" and chance.random() < 0.7:
            del body["sandbox"]
        sent = json.dumps(altered(chance, body, words)).encode()
        sent = damaged(chance, sent) if chance.random() < 0.1 else sent
        moving.put_back()
        status, answer = await post(route, sent)
        if status == 200 and route in ACTS:
            await moving.host.say("")  # Or the store would be put back under the staff's job.
        assert not [record.exc_info for record in caplog.records if record.exc_info]
        answered.add(status)
        if status != 200:
            assert status in (400, 409, 422) and answer["error"] and answer["code"]
        if status != 200 or route in LOOKS:
            assert moving.unchanged
        if status != 200 and route in ACTS:
            assert (await post("state", "{}"))[1]["stamp"] == state["stamp"]
    assert answered >= {200, 400, 422}

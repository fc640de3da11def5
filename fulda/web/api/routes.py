"""From a request to the gate, and from its answer or failure to JSON."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

from aiohttp import web
from pydantic import ValidationError
from pydantic_core import to_json

from fulda.engine.core.errors import Refusal
from fulda.play.gate import Failure, Gate, Ticket
from fulda.play.refusals import Stale, TryLater
from fulda.play.visit import Visit

from . import bodies
from .sketching import present
from .table import ACTS, LOOKS, TRIALS

_CODES = {"delayed": "busy"}
_STATUSES = {"malformed": 400, "stale": 409, "repeated": 409, "refused": 422, "busy": 503}


def _json(body: bytes, status: int = 200) -> web.Response:
    response = web.Response(body=body, status=status, content_type="application/json")
    response.enable_compression()
    return response


def _trouble(code: str, words: str, rule: str = "") -> web.Response:
    return _json(to_json({"error": words, "code": code, "rule": rule}), _STATUSES.get(code, 500))


def _failed(failure: Failure) -> web.Response:
    cause = failure.__cause__
    code = _CODES.get(failure.outcome, failure.outcome)
    code = "stale" if isinstance(cause, Stale) else "busy" if isinstance(cause, TryLater) else code
    causes = (cause, cause.__cause__ if cause else None)
    return _trouble(
        code, str(failure), next((c.rule for c in causes if isinstance(c, Refusal)), "")
    )


def _malformed(error: ValidationError) -> web.Response:
    fault = error.errors(include_input=False)[0]
    where = ".".join(map(str, fault["loc"]))[:60] or "body"
    return _trouble("malformed", f"The request's {where} is wrong: {fault['msg']}.")


async def _act(gate: Gate, ticket: Ticket, name: str, sent: bodies.Act) -> bytes:
    if sent.sandbox and name != "keep":

        def tried(visit: Visit) -> bytes:
            assert sent.sandbox
            acted, sandbox = TRIALS[name](visit, sent.sandbox, sent)
            return to_json(replace(acted, state=present(visit, sandbox)))

        if name not in TRIALS:
            raise Failure("refused", "That cannot be done in a sandbox.")
        return await gate.look(ticket, tried)
    acted = await gate.act(ticket, sent.id, lambda visit: ACTS[name][1](visit, sent), sent.stamp)
    try:
        return await gate.look(ticket, lambda visit: to_json(replace(acted, state=present(visit))))
    except Failure as failure:
        raise Failure("unreported", "That was done, but the board could not be shown.") from failure


def add_routes(
    app: web.Application, gate: Gate, ticket_of: Callable[[web.Request], Awaitable[Ticket]]
) -> None:
    async def answer(request: web.Request) -> web.Response:
        name, ticket = request.match_info["name"], await ticket_of(request)
        body, work = LOOKS.get(name) or ACTS[name]
        try:
            sent = body.model_validate_json(await request.read())
            if isinstance(sent, bodies.Act):
                return _json(await _act(gate, ticket, name, sent))
            return _json(await gate.look(ticket, lambda visit: to_json(work(visit, sent))))
        except ValidationError as error:
            return _malformed(error)
        except Failure as failure:
            return _failed(failure)

    app.router.add_post(f"/board/{{game}}/api/{{name:{'|'.join([*LOOKS, *ACTS])}}}", answer)

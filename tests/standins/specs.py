"""The platforms' published schemas. Set FULDA_SPECS to their folder to check against them."""

import json
import os
import re
from functools import cache
from pathlib import Path

from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match
from jsonschema.validators import validator_for

FOLDER = Path(os.environ["FULDA_SPECS"]) if os.environ.get("FULDA_SPECS") else None


@cache
def _load(name):
    return json.loads((FOLDER / name).read_text(encoding="utf-8"))


def manifest_faults(manifest):
    schema = _load("slack-manifest/manifest.schema.1.0.0.json")
    return [error.message for error in validator_for(schema)(schema).iter_errors(manifest)]


def slack_errors(method):
    """The codes that the spec names. It dates from 2020, and lacks some methods."""
    spec = _load("slack-web-api/slack_web_openapi_v2.json")
    return {
        code
        for operation in spec["paths"].get(f"/{method}", {}).values()
        for code in operation["responses"]["default"]["schema"]["properties"]
        .get("error", {})
        .get("enum", ())
    }


def discord_faults(method, path, body):
    spec = _load("discord/openapi.json")
    routes = [
        route
        for route, methods in spec["paths"].items()
        if method.lower() in methods and re.fullmatch(re.sub(r"\{\w+\}", "[^/]+", route), path)
    ]
    if not routes:
        return [f"{method} {path} is not in the spec"]
    operation = spec["paths"][min(routes, key=lambda route: route.count("{"))][method.lower()]
    if body is None:
        return []
    schema = operation["requestBody"]["content"]["application/json"]["schema"]
    validator = Draft202012Validator({**schema, "components": spec["components"]})
    error = best_match(validator.iter_errors(_ids_as_text(body)))
    return [f"{method} {path}: {error.message[:500]}"] if error else []


def _ids_as_text(body):
    """Discord takes these ids as numbers too, though its spec says text."""
    body = json.loads(json.dumps(body))
    if isinstance(body, dict):
        if "recipient_id" in body:
            body["recipient_id"] = str(body["recipient_id"])
        for attachment in body.get("attachments", []):
            attachment["id"] = str(attachment["id"])
        if users := body.get("allowed_mentions", {}).get("users"):
            users[:] = map(str, users)
    return body

"""A game's present position, as a case file."""

import json
from typing import Any

import tomli_w

from ..core.game import Game
from ..core.sides import Side


def _without_nulls(value: Any) -> Any:
    """TOML has no null; a field that is left out reads as one."""
    if isinstance(value, dict):
        return {key: _without_nulls(each) for key, each in value.items() if each is not None}
    return [_without_nulls(each) for each in value] if isinstance(value, list) else value


def from_game(game: Game, side: Side | None, rule: str) -> str:
    """A case file of the position as the public knows it, for `side` to add its orders to."""
    title, files = game.title, game.scenario.files
    state = json.loads(game.sandbox("east").concealed("west"))
    for private in ("dice", "standing", "history"):
        state.pop(private, None)
    state.setdefault("steps", [])
    scenario = game.scenario.outline.id
    scenario = scenario if scenario in title.scenario_ids else title.scenario_ids[0]
    built_in = title.files(scenario).texts
    question = game.question
    case: dict[str, Any] = {
        "title": title.id,
        "about": f"{game.scenario.outline.name}, Turn {game.state.turn}, {game.state.phase}",
        "rules": [each.rule for each in title.register.rules if each.rule == rule],
        "scenario": scenario,
        **({"side": side} if side else {}),
        "orders": [],
        "dice": [],
        "expect": {},
        # Without this, a standing order would answer the open question as the case starts.
        "standing": {question.side: f"{question.topic.name} ask"}
        if question and question.topic
        else {},
        "state": _without_nulls(state),
    }
    if changed := {name: text for name, text in files.texts.items() if built_in.get(name) != text}:
        case["files"] = changed
    advice = "# Fill in `orders` and `dice`, then run `fulda case` on this file.\n"
    return advice + tomli_w.dumps(case, multiline_strings=True)

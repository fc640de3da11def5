"""Seeing and changing standing orders."""

from fulda.engine.core import standing_orders
from fulda.engine.core.standing import ASK, PRESETS, Topic

from ...chat import markup
from ...chat.controls import buttons
from ...chat.messages import MAX_OPTIONS, Form, Menu, Message, Reply
from ..call import Call, Player, say
from ..table import command

_ARGUMENTS = {"hexes": "PLACES", "units": "UNITS", "number": "NUMBER", "words": "WORDS", "": ""}


def _complete(call: Call) -> list[str]:
    topics = call.match.rules.topics
    known = [
        *PRESETS,
        *dict.fromkeys(topic.group for topic in topics if topic.group),
        *(f"{topic.name} {option}" for topic in topics for option in topic.answers),
    ]
    return [each for each in known if each.startswith(call.text.casefold())]


@command(
    "standing",
    "Your private standing orders, which answer for you out of turn",
    "order",
    "fast, standard or live; or TOPIC OPTION, optionally: for UNIT",
    complete=_complete,
    form=r"fill \w+ \w+",
)
def standing(call: Call) -> Reply:
    player = call.player
    topics = {topic.name: topic for topic in player.match.rules.topics}
    if len(call.keys) == 1 and call.keys[0] in topics:
        return _options(player, topics[call.keys[0]])
    if len(call.keys) == 1 and call.keys[0] in standing_orders.groups(player.game):
        return _book(player, "", call.keys[0])
    if len(call.keys) == 3 and call.keys[0] == "fill":
        start = f"standing {call.keys[1]} {call.keys[2]}"
        form = Form(
            title=start,
            label="Places, units, words or a number",
            submit=player.match.action(start, start),
        )
        return Reply(
            True, Message(text=f"Type `{start}`, then its places, units, words or number."), form
        )
    lead = ""
    if call.text:
        call.require("standing (change)")
        now = standing_orders.amend(player.game, player.side, markup.without_tokens(call.text))
        # Not `flow.moved`: the other side must see no trace, not even a stale button.
        player.match.record.state = player.game.state.dump()
        lead = "Changed." if now else "Filed. It takes effect at your next sitting."
    return _book(player, lead)


def _book(player: Player, lead: str, group: str = "") -> Reply:
    match, groups = player.match, standing_orders.groups(player.game)
    preset = player.game.state.standing[player.side].latest.preset
    lines = [
        lead,
        f"**Your standing orders.** The preset is `{preset}`: it {PRESETS[preset]}.",
        *standing_orders.describe(player.game, player.side, group),
    ]
    topics = [match.action(t.about, f"standing {t.name}") for t in groups.get(group, ())]
    wider = [name for name in groups if name and not group]
    topics += [match.action(name.capitalize(), f"standing {name}") for name in wider]
    presets = [
        match.action(each.capitalize(), f"standing {each}") for each in PRESETS if each != preset
    ]
    rows = [
        *(
            Menu(placeholder="More" if at else "Change one", actions=topics[at : at + MAX_OPTIONS])
            for at in range(0, len(topics), MAX_OPTIONS)
        ),
        *buttons(*presets, match.action("Back", "standing" if group else "status")),
    ]
    return say("\n".join(filter(None, lines)), rows)


def _options(player: Player, topic: Topic) -> Reply:
    match = player.match
    lines, actions = [f"**{topic.about}**"], []
    for name, option in topic.options.items():
        usage = f"{topic.name} {name} {_ARGUMENTS[option.takes]}".strip()
        lines.append(f"`{usage}`: {option.meaning}")
        actions.append(
            match.action(name, f"standing {'fill ' * bool(option.takes)}{topic.name} {name}")
        )
    if topic.askable:
        lines.append(f"`{topic.name} {ASK}`: stop the game and ask you")
        actions.append(match.action("ask me", f"standing {topic.name} {ASK}"))
    if topic.scoped:
        lines.append("Add `for` and a formation, unit or hex to set it there alone.")
    back = match.action("Back", f"standing {topic.group}".strip())
    return say(
        "\n".join(lines),
        [Menu(placeholder="Choose", actions=actions), *buttons(back)],
    )

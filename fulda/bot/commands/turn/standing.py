"""Seeing and changing standing orders."""

from fulda.engine.core.standing import ASK, PRESETS, Topic
from fulda.play import orders, standing
from fulda.play.games.match import Match
from fulda.play.refusals import Declined

from ...chat import markup
from ...chat.controls import button, buttons
from ...chat.messages import MAX_OPTIONS, Form, Menu, Message, Reply
from ..call import Call, say
from ..table import command
from .panel import panel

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
def show_or_amend(call: Call) -> Reply:
    groups = standing.book(call).groups
    topics = {topic.name: topic for group in groups.values() for topic in group}
    if len(call.keys) == 1 and call.keys[0] in topics:
        return _options(call.match, topics[call.keys[0]])
    if len(call.keys) == 1 and call.keys[0] in groups:
        return _book(call, "", call.keys[0])
    if len(call.keys) == 3 and call.keys[0] == "fill":
        start = f"standing {call.keys[1]} {call.keys[2]}"
        form = Form(
            title=start,
            label="Places, units, words or a number",
            submit=button(call.match, start, start),
        )
        return Reply(
            True, Message(text=f"Type `{start}`, then its places, units, words or number."), form
        )
    lead = ""
    if call.text:
        now = standing.amend(call, markup.without_tokens(call.text))
        lead = "Changed." if now else "Filed. It takes effect at your next sitting."
    return _book(call, lead)


@command("preset", "Choose a preset, and end the sitting that asked for it", listed=False)
def choose_preset(call: Call) -> Reply:
    question = call.mover.game.question
    preset = next((each for each in PRESETS if call.keys == [each]), None)
    if not preset or not question or not question.preliminary:
        raise Declined("`preset` is sent by buttons. `standing` changes your standing orders.")
    standing.amend(call, preset)
    orders.done(call, anyway=True)
    return Reply(True, panel(call, Message(text=f"Your preset `{preset}` {PRESETS[preset]}.")))


def _book(call: Call, lead: str, group: str = "") -> Reply:
    match, book = call.match, standing.book(call, group)
    groups, preset = book.groups, book.orders.preset
    lines = [
        lead,
        f"**Your standing orders.** The preset is `{preset}`: it {PRESETS[preset]}.",
        *book.described,
    ]
    topics = [button(match, t.about, f"standing {t.name}") for t in groups.get(group, ())]
    wider = [name for name in groups if name and not group]
    topics += [button(match, name.capitalize(), f"standing {name}") for name in wider]
    presets = [
        button(match, each.capitalize(), f"standing {each}") for each in PRESETS if each != preset
    ]
    rows = [
        *(
            Menu(placeholder="More" if at else "Change one", actions=topics[at : at + MAX_OPTIONS])
            for at in range(0, len(topics), MAX_OPTIONS)
        ),
        *buttons(*presets, button(match, "Back", "standing" if group else "status")),
    ]
    return say("\n".join(filter(None, lines)), rows)


def _options(match: Match, topic: Topic) -> Reply:
    lines, actions = [f"**{topic.about}**"], []
    for name, option in topic.options.items():
        usage = f"{topic.name} {name} {_ARGUMENTS[option.takes]}".strip()
        lines.append(f"`{usage}`: {option.meaning}")
        verb = "standing fill" if option.takes else "standing"
        actions.append(button(match, name, f"{verb} {topic.name} {name}"))
    if topic.askable:
        lines.append(f"`{topic.name} {ASK}`: stop the game and ask you")
        actions.append(button(match, "ask me", f"standing {topic.name} {ASK}"))
    if topic.scoped:
        lines.append("Add `for` and a formation, unit or hex to set it there alone.")
    back = button(match, "Back", f"standing {topic.group}".strip())
    return say(
        "\n".join(lines),
        [Menu(placeholder="Choose", actions=actions), *buttons(back)],
    )

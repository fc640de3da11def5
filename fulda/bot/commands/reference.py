"""Help and rules."""

import re

from fulda.engine import registry
from fulda.engine.core.errors import quoted
from fulda.engine.core.orders import DONE, Verb
from fulda.engine.core.register import Rule
from fulda.engine.core.scenario import Scenario
from fulda.engine.core.title import Title
from fulda.play.refusals import Declined

from ..chat.controls import buttons
from ..chat.messages import Action, Reply
from .call import Call, WhichGame, say
from .table import COMMANDS, GROUPS, Command, command, named

_RULES_SHOWN = 8
_LONGEST_HELP = 3600
"""Characters: two posts on Discord."""
_WELCOME = """**Fulda** referees hex wargames by post.
`learn` teaches you in a short game against the computer. `new` opens a game for two.
On your move, `status` has buttons for everything. The quick way: `suggest`, `preview`, `run`.
Before you end your move, the staff warns of what the enemy could do next: see `help staff`."""
_STAFF = """**The staff** plays the computer's side, and advises yours from what you can see.
`suggest` drafts a phase, `auto` plays the rest of your sitting, and `debrief` goes over a game.
**Warnings** say if the enemy's next move could take an objective, cut off your units or win. \
They come with `status`, `preview`, `suggest`, `draft` and `done`. They leave out battles and \
airdrops, and never hold an order up, so `preview` a sheet that ends your sitting.
A game opened with `no-staff` bars all of this. `odds` and `take` work in every game."""
_STAFF_TOPICS = ("staff", "warning", "warnings", "no-staff", "no staff")


def _title(call: Call) -> Title:
    """The title named first, else that of the game at hand, else the first."""
    if call.keys and call.keys[0] in registry.TITLES:
        call.text = " ".join(call.text.split()[1:])
        return registry.TITLES[call.keys.pop(0)]
    scenario = _at_hand(call)
    return scenario.title if scenario else next(iter(registry.TITLES.values()))


def _at_hand(call: Call) -> Scenario | None:
    try:
        match = call.found
    except WhichGame:
        return None
    return match.rules if match else None


def _order_word(call: Call, word: str) -> Verb | None:
    """An order of the game at hand, unless a command has the same name."""
    scenario = _at_hand(call)
    if not scenario or word in (name.split()[-1] for name in COMMANDS):
        return None
    return next((verb for verb in scenario.title.orders_in(scenario) if word in verb.words), None)


def usage(each: Command) -> str:
    info = each.info
    return f"`{info.name}{f' [{info.argument}]' if info.argument else ''}`: {info.summary}"


def _listing(group: str) -> list[str]:
    return [
        usage(c) for name, c in COMMANDS.items() if c.listed and name.rpartition(" ")[0] == group
    ]


@command(
    "help",
    "Commands and order words",
    "topic",
    "orders, staff, a group, a command or an order word",
    complete=lambda call: ["orders", "staff", *GROUPS],
)
def show_help(call: Call) -> Reply:
    topic, stamp = " ".join(call.keys), call.request.stamp.partition(".")[0]
    if not topic:
        lines = [_WELCOME, *_listing("")]
    elif topic in _STAFF_TOPICS:
        lines = [_STAFF]
    elif topic in GROUPS:
        lines = [f"**{GROUPS[topic]}**", *_listing(topic)]
    elif call.keys[-1] == "orders":
        title, scenario = _title(call), _at_hand(call)
        if not scenario or scenario.title is not title:
            scenario = registry.built_in(title.scenario_ids[0])
        verbs = (*title.orders_in(scenario), DONE)
        lines = [
            f"**Orders in {title.name}**, one on each line or split by `;`. UNITS are handles, "
            "names, a formation, or a stack's hex; a PLACE is a name or a hex.",
            *(f"`{verb.usage}`: {verb.meaning}" for verb in verbs),
        ]
        if len("\n".join(lines)) > _LONGEST_HELP:
            lines[1:] = [*(f"`{verb.usage}`" for verb in verbs), "`help WORD` explains any one."]
    elif verb := _order_word(call, topic):
        lines = [f"`orders {verb.usage}`: {verb.meaning}."]
    else:
        found, _ = named(topic)
        lines = [usage(found), found.info.argument_help]
    topics = [
        Action(label=name.capitalize(), command=f"help {name}", stamp=stamp)
        for name in ("orders", *GROUPS)
    ]
    onward = (
        Action(label="Play", command="status", stamp=stamp)
        if stamp
        else Action(label="Learn", command="learn")
    )
    return say("\n".join(filter(None, lines)), buttons(onward, *topics))


def cite(rule: Rule) -> str:
    adapted = {"adapted": " Adapted for post.", "no-effect": " No effect on play."}.get(
        rule.status, ""
    )
    return f"**{rule.rule}** {rule.summary}{adapted}" + (
        f"\n  Our ruling: {rule.ruling}" if rule.ruling else ""
    )


def look_up(title: Title, query: str) -> list[Rule]:
    number = re.fullmatch(r"(?:rule |§ ?)?(\d+(?:[.,]\d+)*)\.?", query.strip().casefold())
    register = title.register
    return (
        register.by_number(number[1].replace(",", ".")) if number else register.by_word(query[:80])
    )


def _complete_rule(call: Call) -> list[str]:
    register, typed = _title(call).register, call.text.casefold()
    known = [*(term.term for term in register.terms), *(rule.rule for rule in register.rules)]
    return [each for each in known if each.casefold().startswith(typed)]


@command(
    "rules",
    "Look up a rule by number, or a word such as supply",
    "rule",
    "A number or a word",
    complete=_complete_rule,
)
def rules(call: Call) -> Reply:
    title = _title(call)
    if not call.text:
        words = ", ".join(term.term for term in title.register.terms)
        return say(
            f"**{title.name}.** Give a rule's number, as in `rules 5.2`, or a word: {words}."
        )
    term, found = title.register.term(call.text[:80]), look_up(title, call.text)
    if not term and not found:
        raise Declined(f"{title.name} has no rule on {quoted(call.text)}. `rules` lists the words.")
    lines = [f"**{term.term}**: {term.meaning}"] if term else []
    lines += [cite(rule) for rule in found[:_RULES_SHOWN]]
    if more := found[_RULES_SHOWN:]:
        lines.append(f"See also {', '.join(rule.rule for rule in more)}.")
    return say("\n".join(lines))

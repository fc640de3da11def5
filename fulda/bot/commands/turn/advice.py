"""The staff's help: plans for this phase, playing the sitting out, and the debrief."""

from fulda.engine.core.text import counted
from fulda.engine.core.title import LEVELS
from fulda.play import drafts, orders, plans
from fulda.play.debrief import asking
from fulda.play.games.record import Plan
from fulda.play.staff import DEFAULT_LEVEL

from ...chat import debriefs
from ...chat.controls import button, buttons
from ...chat.messages import Action, Message, Reply
from ..call import Call, not_a_level, say
from ..table import command
from .drafting import draft_rows, illustrate

_SHEET_IN_A_LINE = 60


def _orders(plan: Plan) -> list[str]:
    """Without comments, which would swallow the rest if the sheet were pasted on one line."""
    return [line.partition("#")[0].rstrip() for line in plan.text.split("\n")]


def _drafted(plan: Plan) -> str:
    bare = list(filter(None, _orders(plan)))
    if len(line := "; ".join(bare)) <= _SHEET_IN_A_LINE:
        return f"Your draft: `{line}`"
    return f"Your `draft` has its {counted(len(bare), 'order')}."


@command(
    "suggest",
    "Have the staff draft this phase, and offer up to three plans",
    "objective",
    "Optional: toward a place; a front; all, for teammates' units too; or plan 2",
)
def suggest(call: Call) -> Reply:
    if call.keys[:1] == ["plan"] or (len(call.text) == 1 and call.text.isdecimal()):
        word = call.keys[-1]
        found = plans.take(call, int(word) if word.isdecimal() and len(word) < 4 else 0)
    else:
        found = plans.suggest(call, call.words)
    if found.taken is None:
        return say(f"The staff has nothing for your units to do. {found.plans[0].summary}")
    player, plan = call.player, found.plans[found.taken]
    lead = f"Plan {found.taken + 1}" if found.taken else "The staff suggests"
    lines = [
        f"**{lead}:** {plan.summary or plan.reason}",
        f"Why: {plan.reason}" if plan.summary and plan.reason else "",
        _drafted(plan),
    ]
    message = Message(text="\n".join(filter(None, lines)))
    others = {n: each for n, each in enumerate(found.plans, 1) if each is not plan}
    for number, other in others.items():
        changed = len(set(_orders(other)) - set(_orders(plan)))
        how = f"It changes {counted(changed, 'order')}." if changed else "It gives fewer orders."
        message.text += f"\n**Or plan {number}:** {other.reason or other.summary} {how}"
    stamp = player.match.stamp()
    message.rows = draft_rows(player) + buttons(
        button(player.match, "Orders and reasons", "draft"),
        *(Action(label=f"Plan {n}", command=f"suggest plan {n}", stamp=stamp) for n in others),
    )
    if shown := drafts.check(call):
        illustrate(player, shown, message)
    return Reply(True, message)


@command(
    "auto",
    "Have the staff play the rest of your sitting",
    "level",
    "easy, normal or hard; normal if you leave it out",
    complete=lambda call: list(LEVELS),
)
def auto(call: Call) -> Reply:
    level = call.take_level() or DEFAULT_LEVEL
    if call.words:
        raise not_a_level(call.words[0])
    orders.auto(call, level)
    return say(f"The staff will finish your sitting, at {level}, and report in the channel.")


@command(
    "game debrief",
    "After a game: the chance of winning by turn, and what moved it most",
    short=True,
)
def debrief(call: Call) -> Reply:
    if found := asking.ask(call):
        return Reply(True, debriefs.page(call.match, found))
    return say("The staff is going over the game, and will report in its channel.")

"""The map as an earlier turn left it."""

from fulda.engine.core.orders import Phrase
from fulda.engine.core.text import listed
from fulda.play import looking
from fulda.play.games import fronts
from fulda.play.refusals import Declined
from fulda.render.specs import Footing, MapSpec

from ...chat import reports
from ...chat.controls import button, buttons
from ...chat.messages import Reply
from ..call import Call, say


def map_of_turn(call: Call, phrase: Phrase) -> Reply:
    """The phrase is what follows `map turn`: a number, and perhaps a front or a place."""
    match = call.started
    word = phrase.words.pop(0) if phrase.words else ""
    if not word.isdecimal() or len(word) > 4 or f"-{word}" in call.text:
        raise Declined("Give the turn's number, as in `map turn 2`.")
    turn, where = int(word), " ".join(phrase.words)[:50]
    view = looking.turn_end(call, turn)
    title = f"The end of Turn {turn}" if turn else "The end of set-up"
    pictures = [MapSpec(view=view, caption=title)]
    if keys := fronts.named(match.scenario, phrase.words):
        pictures = [reports.front_map(match, view, key) for key in keys]
        title += f": {listed([picture.caption for picture in pictures])}"
    elif phrase.words:
        named = phrase.named()
        if len(named) != 1 or not named[0].is_ground:
            raise Declined("After the turn's number, name one front, place or hex.")
        pictures[0].centre = phrase.ground(named[0])[0]
    before = Footing.of(looking.turn_end(call, turn - 1)) if turn else None
    for picture in pictures:
        picture.caption, picture.before = title, before
    others = (other for other in (turn - 1, turn + 1) if other in looking.ended_turns(call))
    rows = buttons(
        *(
            button(
                match, f"Turn {other}" if other else "Set-up", f"map turn {other} {where}".strip()
            )
            for other in others
        ),
        button(match, "Now", f"map {where}".strip()),
    )
    return say(f"**{title}**\n{reports.standing(view)}", rows, pictures)

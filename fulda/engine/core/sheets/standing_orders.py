"""Reading and listing standing orders as players type them."""

import difflib
from collections.abc import Iterable

from ..errors import Illegal, Malformed, quoted
from ..game import Game
from ..orders import Phrase
from ..sides import Side
from ..standing import ASK, PRESETS, Option, OrderBook, StandingOrder, Topic
from ..text import fold, listed, refuse_half_struck, split_sheet

MAX_STANDING_ORDERS = 200
_USAGE = "standing TOPIC OPTION for UNIT"


def amend(game: Game, side: Side, text: str) -> bool:
    """Change a side's book: all of the lines, or none. False if it waits for the next sitting."""
    standing = game.state.standing[side]
    book = standing.latest.model_copy(deep=True)
    refuse_half_struck(lines := split_sheet(text))
    for line in lines:
        if line.words:
            _amend(book, Phrase(game, side, list(line.words), _USAGE))
    if len(book.orders) > MAX_STANDING_ORDERS:
        raise Malformed(f"A side may have at most {MAX_STANDING_ORDERS} standing orders")
    standing.filed = book
    if game.state.sitting == side or game.state.turn == 0:
        standing.thaw()
    return standing.filed is None


def _amend(book: OrderBook, phrase: Phrase) -> None:
    phrase.flag("standing")
    phrase.flag("preset")
    topics = {topic.name: topic for topic in phrase.game.scenario.topics}
    first = _choose(phrase, [*topics, *PRESETS, "reset"], "a topic or preset")
    if first not in topics:
        phrase.nothing_more()
        book.preset = next((preset for preset in PRESETS if preset == first), book.preset)
        book.orders = [] if first == "reset" else book.orders
        return
    topic = topics[first]
    scopes = _scopes(topic, phrase.clauses(scope=("for",)).get("scope"))
    option = _choose(phrase, [*topic.answers, "default"], f"an option for {topic.name}")
    arguments = _arguments(phrase, topic.options.get(option, Option("")))
    for scope in scopes:
        book.drop(topic.name, scope)
        if option != "default":
            book.file(StandingOrder(topic=first, option=option, arguments=arguments, scope=scope))


def _choose(phrase: Phrase, known: list[str], what: str) -> str:
    word = phrase.words.pop(0) if phrase.words else ""
    if fold(word) in known:
        return fold(word)
    near = difflib.get_close_matches(fold(word), known, n=1, cutoff=0.7)
    choices = listed([f"`{name}`" for name in known], "or", limit=40)
    hint = f"Did you mean `{near[0]}`?" if near else f"Choose {choices}."
    raise Malformed(f"{quoted(word)} is not {what}" if word else f"Name {what}", hint=hint)


def _scopes(topic: Topic, clause: Phrase | None) -> Iterable[str]:
    if clause is None:
        return [""]
    if not topic.scoped:
        raise Malformed(f"`{topic.name}` is set for the whole side")
    if not (named := clause.named()):
        raise clause.malformed("Name a formation, unit or hex after `for`")
    forces = [each for each in named if not each.is_ground]
    if enemy := [f for f in forces if clause.side not in map(clause.game.side_of, f.members)]:
        raise Illegal(f"{enemy[0]} belongs to the other side")
    return [scope for each in named for scope in (each.members if each.is_ground else [each.name])]


def _words(phrase: Phrase, known: tuple[str, ...]) -> list[str]:
    found: list[str] = []
    while phrase.words or not found:
        if phrase.flag("then", "and"):
            continue
        found.append(_choose(phrase, list(known), "a word of that option"))
        if phrase.words and phrase.words[0].isdecimal() and len(phrase.words[0]) < 3:
            found.append(str(int(phrase.words.pop(0))))
    return found


def _arguments(phrase: Phrase, option: Option) -> list[str]:
    phrase.flag("me")
    if (takes := option.takes) == "words":
        return _words(phrase, option.words)
    if takes == "hexes":
        hexes = [at for named in phrase.named() for at in phrase.ground(named)]
        return hexes or phrase.hexes()
    if takes == "units":
        return phrase.units()
    number = phrase.number() if takes == "number" else None
    if takes == "number" and number is None:
        raise phrase.malformed("That option needs a number")
    phrase.nothing_more()
    return [] if number is None else [str(number)]


def groups(game: Game) -> dict[str, list[Topic]]:
    found: dict[str, list[Topic]] = {}
    for topic in game.scenario.topics:
        found.setdefault(topic.group, []).append(topic)
    return found


def describe(game: Game, side: Side, group: str = "") -> list[str]:
    """A group's orders in full. With none, each group's names, and in full only what is filed."""
    book, lines = game.state.standing[side].latest, []

    def told(topic: Topic, order: StandingOrder) -> str:
        meaning = "asks you" if order.option == ASK else topic.options[order.option].meaning
        return f"`{order}`: {meaning}"

    for name, topics in groups(game).items():
        if group and name != group:
            continue
        if name != group:
            lines.append(f"`standing {name}`: {', '.join(topic.name for topic in topics)}")
        for topic in topics:
            filed = [order for order in book.orders if order.topic == topic.name]
            shown = [book.applying(topic), *(order for order in filed if order.scope)]
            lines += [told(topic, order) for order in (shown if name == group else filed)]
    return lines

"""The Home tab: a person's games and settings, and the reply to whatever they pressed there."""

from collections.abc import Sequence

from ...chat.messages import Drawn, Message
from .api import Api
from .posts import lay_out
from .text import Json, label

MAX_BLOCKS = 100
MAX_CARDS = 25
_DIVIDER = {"type": "divider"}


async def view(
    api: Api, cards: Sequence[Message], settings: Message, reply: Message | None, stamp: str
) -> Json:
    """The reply goes under its game, where the reader is looking."""

    async def blocks(message: Message) -> list[Json]:
        return [block for post in await lay_out(api, Drawn(message)) for block in post.blocks]

    answer = await blocks(reply) if reply and reply.text != settings.text else []
    foot = [{"type": "header", "text": label("Your settings", 150)}, *await blocks(settings)]
    games: list[Json] = [{"type": "header", "text": label("Your games", 150)}]
    for card in cards[:MAX_CARDS]:
        games += await blocks(card)
        stamps = {action.stamp for row in card.rows for action in row.actions}
        if stamp and stamp.partition(".")[0] in stamps:
            games, answer = games + answer, []
        games.append(_DIVIDER)
    if more := cards[MAX_CARDS:]:
        games += await blocks(Message(text=f"And {len(more)} more: `/war games` lists them all."))
    head = [*answer, _DIVIDER] if answer else []
    return {"type": "home", "blocks": [*head, *games][: MAX_BLOCKS - len(foot)] + foot}

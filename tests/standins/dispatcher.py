"""A dispatcher with no game: it records requests and gives the replies that a test sets."""

import asyncio

from fulda.bot.chat.messages import Action, Buttons, CommandInfo, Drawn, Form, Message, Reply
from fulda.render.specs import Picture

MAP = Picture("map.png", "The map around Fulda", b"\x89PNG map")
FORM = Form(
    title="Orders",
    label="One order a line",
    value="move 79GT Fulda",
    submit=Action(label="Run", command="orders", stamp="g1.4"),
)


def buttons(*commands):
    return Buttons(actions=[Action(label=c.title(), command=c, stamp="g1.4") for c in commands])


class RecordingDispatcher:
    def __init__(self):
        self.commands = [
            CommandInfo("status", "Whose move it is"),
            CommandInfo("map", "Show the map", "place or hex", "Where", completes=True),
            CommandInfo("orders", "Give orders", "sheet", "Your orders", takes_upload=True),
            CommandInfo("mod replace", "Replace a player", "who"),
        ]
        self.groups = {"mod": "For moderators"}
        self.requests = []
        self.replies = {}
        self.pictures = {}
        self.places = []
        self.in_play = []
        self.entered = asyncio.Event()
        self.gate = asyncio.Event()
        self.gate.set()

    def answer(self, command, text, ok=True, form=None, pictures=(), **message):
        self.replies[command] = Reply(ok, Message(text=text, **message), form)
        self.pictures[text] = pictures

    def opens_form(self, text):
        return text == "orders"

    async def handle(self, request):
        self.requests.append(request)
        self.entered.set()
        await self.gate.wait()
        noted = Reply(True, Message(text="Noted."))
        return noted if request.upload else self.replies.get(request.text, noted)

    async def complete(self, request):
        self.requests.append(request)
        return self.places

    def behind(self, message):
        return False

    async def draw(self, message):
        return Drawn(message, self.pictures.get(message.text, ()))

    async def has_game(self, channel):
        return channel in self.in_play

    async def game_channels(self, workspace):
        return [channel for channel in self.in_play if channel.workspace == workspace]

"""What must hold on Discord and Slack alike."""

import asyncio

import pytest

from fulda.bot.chat import markup
from fulda.bot.chat.messages import (
    MAX_FORM_TEXT,
    MAX_UPLOAD_BYTES,
    Action,
    Drawn,
    Menu,
    Message,
    TextFile,
    Undeliverable,
    Upload,
)
from fulda.bot.platforms import answering
from fulda.play.refusals import TryLater
from tests.standins.dispatcher import FORM, MAP, RecordingDispatcher, buttons
from tests.standins.driver import DM

LONG = "\n".join(f"Line {number} of a long report on the battle" for number in range(200))


@pytest.fixture
def dispatcher():
    return RecordingDispatcher()


@pytest.fixture
async def chat(open_chat, dispatcher):
    async with open_chat(dispatcher) as chat:
        yield chat


async def post(chat, text, pictures=(), nonce=None, **message):
    drawn = Drawn(Message(text=text, **message), pictures)
    await chat.platform.post(chat.channel(), drawn, nonce or text)


async def test_a_command_reaches_the_dispatcher_and_is_answered_in_private(chat, dispatcher):
    dispatcher.answer("map Köln & <Bonn>", "**East** to move: `done`")
    answer = await chat.say("ann", "map Köln & <Bonn>")
    (request,) = dispatcher.requests
    assert request.channel == chat.channel()
    assert (request.person.id, request.person.name) == (chat.person("ann"), "ann")
    assert (request.moderator, request.direct, request.stamp) == (False, False, "")
    assert answer.text == "East to move: `done`"
    assert chat.posts() == chat.private("bob") == []


async def test_a_moderator_names_a_player(chat, dispatcher):
    await chat.say("mod", "mod replace @bob")
    assert dispatcher.requests[0].text == f"mod replace {markup.mention(chat.person('bob'))}"
    assert dispatcher.requests[0].moderator


async def test_nobody_can_type_a_token(chat, dispatcher):
    await chat.say("ann", f"map {markup.mention('7')}")
    assert dispatcher.requests[0].text == "map @7"


async def test_commands_and_buttons_work_in_direct_messages(chat, dispatcher):
    dispatcher.answer("map", "Here.", pictures=[MAP], rows=[buttons("status")])
    answer = await chat.say("ann", "map", DM)
    assert (answer.text, answer.pictures) == ("Here.", [MAP])
    assert (await chat.click("ann", "Status", DM)).text == "Noted."
    assert [request.direct for request in dispatcher.requests] == [True, True]
    assert dispatcher.requests[0].id != dispatcher.requests[1].id


async def test_private_pictures_and_files_come_with_their_controls(chat, dispatcher):
    log = TextFile(filename="log.txt", text="Köln fell")
    dispatcher.answer("map", "Here.", pictures=[MAP], files=[log], rows=[buttons("status")])
    first, *rest = (await chat.say("ann", "map")).messages
    assert first.files == [MAP, ("log.txt", "", "Köln fell".encode())]
    # Slack's controls follow in a post of their own.
    controls = rest[0] if chat.name == "slack" else first
    assert (first.text, controls.buttons, controls.channel) == ("Here.", ["Status"], first.channel)
    assert chat.posts() == []


async def test_a_reply_survives_a_failure_to_draw(chat, dispatcher):
    async def broken(message):
        raise OSError("no font")

    dispatcher.draw = broken
    assert (await chat.say("ann", "map")).text == "Noted.\nThe pictures could not be drawn."


async def test_only_those_in_ping_are_notified(chat):
    ann, bob = chat.person("ann"), chat.person("bob")
    text = f"{markup.mention(ann)} beat {markup.mention(bob)} in {markup.link(chat.channel())}"
    await post(chat, text, ping=[ann])
    (seen,) = chat.posts()
    assert seen.pinged == ["ann"]
    assert seen.text.replace("@bob", "bob") == "@ann beat bob in #table"


async def test_a_players_words_stay_words(chat):
    name = f"**a** _b_ `c` @everyone <!here> <@{chat.person('bob')}> [d](https://e.example) &lt;"
    await post(chat, f"**{markup.plain(name)}** joins", ping=[chat.person("bob")])
    (seen,) = chat.posts()
    assert (seen.text, seen.pinged) == (f"{name} joins", [])


async def test_a_long_post_keeps_its_order_and_ends_with_its_controls(chat):
    pictures = [MAP._replace(filename=f"{number}.png") for number in range(12)]
    await post(chat, LONG, pictures, rows=[buttons("status")])
    posts = chat.posts()
    assert "\n".join(seen.text for seen in posts if seen.text) == LONG
    assert [len(seen.files) for seen in posts if seen.files] == [10, 2]
    assert [file for seen in posts for file in seen.files] == pictures
    assert [seen.buttons for seen in posts] == [[]] * (len(posts) - 1) + [["Status"]]


async def test_a_post_with_no_words(chat):
    await post(chat, "", [MAP], "1")
    await post(chat, " ", nonce="2", rows=[buttons("status")])
    assert [(seen.files, seen.buttons) for seen in chat.posts()] == [([MAP], []), ([], ["Status"])]


async def test_a_very_long_reply_arrives_whole(chat, dispatcher):
    text = "\n".join([LONG] * 3)
    dispatcher.answer("status", text)
    assert (await chat.say("ann", "status")).text == text


@pytest.mark.parametrize("status", [429, 503])
async def test_a_post_that_failed_halfway_is_finished_without_repeats(chat, status):
    await post(chat, "First")
    chat.fail_post(status, skip=1)
    with pytest.raises(TryLater):
        await post(chat, LONG, nonce="n" * 60)
    await post(chat, LONG, nonce="n" * 60)
    assert "\n".join(seen.text for seen in chat.posts()) == f"First\n{LONG}"


async def test_controls_work_after_a_restart(chat):
    longest = Action(label="L" * 200, command="map a|b:" + "x" * 77, stamp="g1.4")
    assert len(longest.packed) == 90
    twice = [longest, longest.model_copy(update={"label": "Again"})]
    rows = [buttons("status", "status"), Menu(placeholder="Where?", actions=twice)]
    await post(chat, "Your move", rows=[*rows, buttons().model_copy(update={"actions": twice})])
    dispatcher = RecordingDispatcher()
    await chat.restart(dispatcher)
    await chat.click("bob", "Status")
    await chat.choose("bob", "Again")
    await chat.click("bob", "Again")
    assert [(request.stamp, request.text) for request in dispatcher.requests] == [
        ("g1.4", "status"),
        ("g1.4", longest.command),
        ("g1.4", longest.command),
    ]
    assert [seen.text for seen in chat.posts()] == ["Your move"]
    assert len(chat.private("bob")) == 3


async def test_more_controls_than_fit_are_all_offered(chat):
    many = buttons(*(f"map {number}" for number in range(30)))
    await post(chat, "Pick", rows=[many, Menu(placeholder="Or", actions=many.actions)])
    labels = [action.label for action in many.actions]
    assert [label for seen in chat.posts() for label in seen.buttons] == labels
    assert [label for seen in chat.posts() for label in seen.options] == labels


async def test_a_click_replaces_a_private_message_unless_it_is_refused(chat, dispatcher):
    dispatcher.answer("status", "Page 1", rows=[buttons("next")])
    dispatcher.answer("next", "Page 2", rows=[buttons("undo", "last")])
    dispatcher.answer("undo", "Nothing to undo.", ok=False)
    await chat.say("ann", "status")
    await chat.click("ann", "Next")
    assert [seen.text for seen in chat.private("ann")] == ["Page 2"]
    await chat.click("ann", "Undo")
    await chat.click("ann", "Last")
    left = [(seen.text, seen.buttons) for seen in chat.private("ann")]
    assert left == [("Nothing to undo.", []), ("Noted.", [])]


@pytest.mark.parametrize("by_button", [False, True])
async def test_a_form_can_be_submitted_after_a_restart(chat, dispatcher, by_button):
    dispatcher.answer("orders", "Type your orders.", form=FORM)
    await post(chat, "Your move", rows=[buttons("orders")])
    answer = await (chat.click("ann", "Orders") if by_button else chat.say("ann", "orders"))
    assert (answer.form, answer.messages) == (("Orders", "move 79GT Fulda"), [])
    dispatcher = RecordingDispatcher()
    await chat.restart(dispatcher)
    assert (await chat.submit("ann", "move 20G -> Köln\n\ue000done")).text == "Noted."
    (request,) = dispatcher.requests
    assert (request.stamp, request.text) == ("g1.4", "orders move 20G -> Köln\ndone")
    assert request.channel == chat.channel()


@pytest.mark.parametrize("why", ["refused", "slow", "too long"])
async def test_the_message_stands_in_for_a_form(chat, dispatcher, why, monkeypatch):
    too_long = FORM.model_copy(update={"value": "x" * (MAX_FORM_TEXT + 1)})
    dispatcher.answer("orders", "Type them.", form={"slow": FORM, "too long": too_long}.get(why))
    if why == "slow":
        monkeypatch.setattr(answering, "FORM_SECONDS", 0.01)
        handle = dispatcher.handle

        async def slowly(request):
            await asyncio.sleep(0.1)
            return await handle(request)

        dispatcher.handle = slowly
    answer = await chat.say("ann", "orders")
    assert (answer.form, answer.text, len(dispatcher.requests)) == (None, "Type them.", 1)


async def test_a_file_reaches_orders_unless_it_is_too_big(chat, dispatcher):
    dispatcher.answer("orders", "Type your orders.", form=FORM)
    data = b"\xff" * MAX_UPLOAD_BYTES
    refused = await chat.say("ann", "orders", file=("turn.txt", data + b"!"))
    assert "256 KiB" in "".join([refused.text, *refused.errors])
    assert not any(request.upload for request in dispatcher.requests)
    assert (await chat.say("ann", "orders", file=("turn.txt", data))).text == "Noted."
    assert (dispatcher.requests[-1].text, dispatcher.requests[-1].upload) == (
        "orders",
        Upload("turn.txt", data),
    )


async def test_a_form_takes_a_file_after_a_restart(chat, dispatcher):
    dispatcher.answer("orders", "Type your orders.", form=FORM)
    await chat.say("ann", "orders")
    dispatcher = RecordingDispatcher()
    await chat.restart(dispatcher)
    assert (await chat.submit("ann", "", ("turn.txt", b"done"))).text == "Noted."
    (request,) = dispatcher.requests
    assert (request.stamp, request.text) == ("g1.4", "orders")
    assert request.upload == Upload("turn.txt", b"done")


async def test_whispers(chat):
    workspace, drawn = chat.channel().workspace, Drawn(Message(text="Your move"), [MAP])
    await chat.platform.whisper(workspace, chat.person("ann"), drawn, "1")
    (seen,) = chat.private("ann")
    assert (seen.channel, seen.text, seen.pictures) == (DM, "Your move", [MAP])
    chat.close_dms("bob")
    with pytest.raises(Undeliverable, match=r"(?i)messages"):
        await chat.platform.whisper(workspace, chat.person("bob"), drawn, "2")


async def test_a_game_gets_a_place_of_its_own(chat, dispatcher):
    assert await chat.platform.problems(chat.channel(), opening=True) == []
    players = [chat.person("ann"), chat.person("bob")]
    first = await chat.platform.open_channel(chat.channel(), "Round 1", players)
    second = await chat.platform.open_channel(first, "R" * 200, players)
    assert len({chat.channel(), first, second}) == 3
    name = chat.channel_name(first)
    assert await chat.members(name) == {"ann", "bob"}
    assert await chat.platform.problems(first, opening=True) == []
    await chat.platform.post(first, Drawn(Message(text="Begin", rows=[buttons("status")])), "1")
    await chat.click("ann", "Status", name)
    await chat.say("bob", "status", name)
    assert [request.channel for request in dispatcher.requests] == [first, first]


async def test_a_channel_that_shuts_the_bot_out(chat):
    hidden = await chat.add_channel("hidden", shut_out=True)
    cure = {"discord": "View Channel", "slack": "/invite"}[chat.name]
    (problem,) = await chat.platform.problems(hidden, opening=True)
    assert cure in problem
    with pytest.raises(Undeliverable, match=cure):
        await chat.platform.post(hidden, Drawn(Message(text="Hello")), "1")


async def test_closing_lets_a_command_finish(chat, dispatcher):
    assert chat.platform.ready
    dispatcher.gate.clear()
    saying = asyncio.create_task(chat.say("ann", "status"))
    await dispatcher.entered.wait()
    closing = asyncio.create_task(chat.platform.close())
    await asyncio.wait([closing], timeout=0.05)
    assert not closing.done()
    assert not chat.platform.ready
    dispatcher.gate.set()
    await closing
    assert (await saying).text == "Noted."


async def test_a_reply_goes_without_its_pictures_when_too_many_wait(chat, dispatcher):
    async def busy(message):
        raise TryLater("Too busy to draw.")

    dispatcher.draw = busy
    assert (await chat.say("ann", "map")).text == "Noted.\nToo busy to draw."

"""Components V2, and what is sent where Discord does not take them."""

import pytest

from fulda.bot.chat import markup
from fulda.bot.chat.messages import Drawn, Message, TextFile, Undeliverable
from tests.standins.discord_front import is_card
from tests.standins.dispatcher import FORM, MAP, buttons

CONTAINER, TEXT, GALLERY, ROW = 17, 10, 12, 1
REPORT = "\n".join(f"Line {number} of the report on a long sitting" for number in range(80))


@pytest.fixture
def chat(discord_chat):
    return discord_chat


def dispatch(chat, **drawn):
    ann, bob = map(chat.person, ("ann", "bob"))
    text = (
        f"{markup.mention(bob)} attacked.\n{REPORT}\n{markup.mention(ann)}: your move.\nDue soon."
    )
    pictures = [MAP._replace(filename="the map.png", alt=f"Phase {n}") for n in range(10)]
    return Drawn(Message(text=text, rows=[buttons("status")], ping=[ann]), pictures, **drawn)


async def test_a_sitting_is_one_card_with_its_ping_under_the_pictures(chat, dispatcher):
    await chat.platform.post(chat.channel(), dispatch(chat), "1")
    (seen,) = chat.posts()
    (container,) = seen.raw.components
    assert container["type"] == CONTAINER
    assert [each["type"] for each in container["components"]] == [TEXT, GALLERY, TEXT, ROW]
    assert container["components"][2]["content"].endswith(">: your move.\nDue soon.")
    assert [file.alt for file in seen.pictures] == [f"Phase {n}" for n in range(10)]
    assert len({file.filename for file in seen.pictures}) == 10
    assert seen.pinged == ["ann"]
    assert seen.raw.ping_user_ids == [chat.users["ann"].id]
    await chat.click("ann", "Status")
    assert dispatcher.requests[0].text == "status"


@pytest.mark.parametrize(("status", "code"), [(400, 50035), (400, 0), (500, 0)])
async def test_a_card_that_is_not_taken_goes_whole_as_plain_messages_once(chat, status, code):
    chat.front.refuse("POST", "/channels/*/messages", status, code, is_card)
    for _ in range(2):
        await chat.platform.post(chat.channel(), dispatch(chat), "1")
    first, last = chat.posts()
    assert f"{first.text}\n{last.text}" == f"@bob attacked.\n{REPORT}\n@ann: your move.\nDue soon."
    assert (len(last.pictures), last.buttons, last.pinged) == (10, ["Status"], ["ann"])


async def test_a_test_post_is_never_sent_plainer(chat):
    chat.front.refuse("POST", "/channels/*/messages", 400, 50035, is_card)
    with pytest.raises(Undeliverable, match="50035"):
        await chat.platform.post(chat.channel(), dispatch(chat, exact=True), "1")
    assert chat.posts() == []


async def test_a_bare_call_to_move_keeps_its_words_for_the_phone(chat):
    ann = chat.person("ann")
    drawn = Drawn(Message(text=f"{markup.mention(ann)}: go", rows=[buttons("status")], ping=[ann]))
    await chat.platform.post(chat.channel(), drawn, "1")
    await chat.platform.whisper(chat.channel().workspace, ann, drawn, "2")
    assert [seen.raw.content for seen in chat.posts() + chat.private("ann")] == [
        f"<@{ann}>: go"
    ] * 2


async def test_a_prompt_is_a_card_and_stays_one_whatever_replaces_it(chat, dispatcher):
    files = [TextFile(filename=f"{number}.txt", text="log") for number in range(9)]
    full = [buttons(*(f"{row}{x}" for x in range(5))) for row in "abcde"]
    dispatcher.answer("status", "Choose.", rows=[buttons("log")])
    dispatcher.answer("log", "Here.", pictures=[MAP], files=files, rows=full)
    (prompt,) = (await chat.say("ann", "status")).messages
    assert prompt.raw.components[0]["type"] == CONTAINER
    answer = await chat.click("ann", "Log")
    assert answer.messages[0].raw.id == prompt.raw.id
    assert (answer.text.strip(), len(answer.files), len(answer.buttons)) == ("Here.", 10, 25)


async def test_a_prompt_is_answered_where_cards_are_refused(chat, dispatcher):
    dispatcher.answer("status", "Choose.", pictures=[MAP], rows=[buttons("status")])
    await chat.say("ann", "status")
    for method in ("PATCH", "POST"):
        chat.front.refuse(method, "/webhooks/*", 400, 50035, is_card)
    for answer in (await chat.click("ann", "Status"), await chat.say("ann", "status")):
        (seen,) = answer.messages
        assert (seen.raw.content, seen.pictures, seen.buttons) == ("Choose.", [MAP], ["Status"])


async def test_a_form_that_is_refused_loses_its_file_box_and_then_gives_way(chat, dispatcher):
    def form_with(fields):
        return lambda body, files: len(body.get("data", {}).get("components", ())) == fields

    dispatcher.answer("orders", "Type them.", form=FORM)
    chat.front.refuse("POST", "/interactions/*", 400, 50035, form_with(2))
    assert (await chat.say("ann", "orders")).form.title == "Orders"
    chat.front.refuse("POST", "/interactions/*", 400, 50035, form_with(1))
    answer = await chat.say("ann", "orders")
    assert (answer.form, answer.text, len(dispatcher.requests)) == (None, "Type them.", 2)

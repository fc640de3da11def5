"""From a post on each platform to the board, or to the whole map where there is none."""

import json

from fulda.bot.chat.messages import Link
from tests.standins.dispatcher import RecordingDispatcher

from .club import opened

ADDRESS = "https://war.example.org"


async def address():
    return ADDRESS


def sent(seen):
    return json.dumps(getattr(seen.raw, "blocks", None) or seen.raw.components)


async def test_the_board_button_gives_each_person_their_own_link_privately(club, chat):
    club.dispatcher.board_address = address
    await club.start()
    page = f"{ADDRESS}/board/{club.match().record.id}#"
    for user, label, token in [
        ("ann", "Open the board", "seat-0-"),
        ("bob", "Open the board", "seat-1-"),
        ("cat", "Watch the board", "watch-"),
    ]:
        (reply,) = (await chat.click(user, "Board", on=chat.posts()[-1])).messages
        assert reply.buttons[0] == label
        assert f'"url": "{page}{token}' in sent(reply)
    assert "Open the board" in (await chat.say("ann", "game board")).buttons
    assert not [post for post in chat.posts() if ADDRESS in post.text + sent(post)]


async def test_every_ping_dispatch_and_status_has_the_button(club, chat):
    await club.start()
    await club.reach("Turn 3")
    statuses = [await chat.say(user, "status") for user in ("ann", "bob", "cat")]
    await chat.say("ann", "resign yes")
    statuses.append(await chat.say("ann", "status"))
    posts = [
        post for post in chat.whole_posts() if post.pinged or "Turn" in post.text.split("\n")[0]
    ]
    assert len(posts) > 5
    assert [each.text for each in (*statuses, *posts) if "Board" not in each.buttons] == []


async def test_with_no_public_address_the_button_sends_the_whole_map(club, chat):
    await club.start()
    club.dispatcher.drawing = True
    answer = await chat.click("cat", "Board")
    assert [file.filename for file in answer.files] == ["full-map.png"]
    assert len(opened(answer.messages)) == 1


async def test_slack_s_report_of_a_followed_link_is_acknowledged(open_slack):
    async with open_slack(dispatcher := RecordingDispatcher()) as chat:
        link = Link(label="Open", url=ADDRESS)
        dispatcher.answer("board", "Here.", link=link)
        await chat.say("ann", "board")
        assert not (await chat.click("ann", "Open")).messages
        assert [request.text for request in dispatcher.requests] == ["board"]

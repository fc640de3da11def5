"""The Home tab."""

import pytest

from fulda.bot.chat.messages import Message, Reply
from tests.standins.dispatcher import FORM, MAP, buttons
from tests.standins.driver import DM


def card(home, name):
    """As the driver presses the first button of a name, this is the tab from one game down."""
    start = next(i for i, block in enumerate(home.raw.blocks) if name in str(block))
    home.raw.blocks = home.raw.blocks[start:]
    return home


@pytest.mark.parametrize("http", [False, True])
async def test_a_newcomer_is_told_how_to_start_and_can_change_a_setting(open_club, http):
    async with open_club(http=http) as club:
        home = await club.chat.open_home("ann")
        assert "You have no game going" in home.text
        assert "Pings come by mention" in home.text
        await club.chat.click("ann", "Message me", on=home)
        assert club.chat.home("ann").text.count("Pings come by direct message") == 1
        assert club.chat.private("ann") == []


async def test_my_move_comes_first_and_the_soonest_first_of_those(club):
    chat = club.chat
    for name, clock in (("theirs", "3d"), ("later", "3d"), ("sooner", "1d")):
        await chat.add_channel(name)
        await chat.say("ann", f"new fulda-gap east fast clock {clock}", name)
        await chat.say("bob", "join west", name)
        while club.mover(name) != ("bob" if name == "theirs" else "ann"):
            await chat.say(club.mover(name), "done anyway", name)
    await chat.say("ann", "new fulda-gap east")
    home = await chat.open_home("ann")
    lines = [line for line in home.text.splitlines() if line.startswith("#")]
    assert [line.split()[0] for line in lines] == ["#sooner", "#later", "#theirs", "#table"]
    assert ["your move" in line for line in lines] == [True, True, False, False]
    assert ["Due " in line for line in lines] == [True, True, True, False]
    assert home.buttons[:6] == ["Play", "Board"] * 3
    assert "#" not in (await chat.open_home("cat")).text


async def test_a_game_is_played_from_there(club):
    chat = club.chat

    async def address():
        return "https://war.example.org"

    club.dispatcher.board_address = address
    await chat.add_channel("other")
    await club.start(channel="other")
    await club.start()
    user, table = club.mover(), chat.channel().id
    await chat.click(user, "Board", on=card(await chat.open_home(user), table))
    assert f"https://war.example.org/board/{club.match().record.id}" in str(chat.home(user).raw)
    assert "war.example.org" not in str((await chat.open_home(user)).raw)

    await chat.click(user, "Play", on=card(chat.home(user), table))
    home = chat.home(user)
    assert home.text.index("#table") < home.text.rindex(club.match().heading)
    before = len(club.sheets())
    await chat.click(user, next(each for each in home.buttons if "Done" in each), on=home)
    assert (len(club.sheets()), club.sheets("other")) == (before + 1, [])


async def test_forms_and_pictures_work_from_there(chat, dispatcher):
    game = Message(text="A game", rows=[buttons("orders", "map")])
    dispatcher.replies["games"] = Reply(True, game, cards=[game])
    dispatcher.answer("me settings", "Settings")
    dispatcher.answer("map", "Here.", pictures=[MAP])
    assert (await chat.click("ann", "Orders", on=await chat.open_home("ann"))).form
    await chat.submit("ann", FORM.value)
    assert "Noted." in chat.home("ann").text
    (sent,) = (await chat.click("ann", "Map", on=chat.home("ann"))).messages
    assert (sent.channel, sent.files) == (DM, [MAP])
    assert "Messages tab" in chat.home("ann").text
    assert all(request.direct for request in dispatcher.requests)


async def test_more_games_than_fit(chat, dispatcher):
    cards = [Message(text=f"Game {n}", rows=[buttons("status")]) for n in range(60)]
    dispatcher.replies["games"] = Reply(True, cards[0], cards=cards)
    dispatcher.answer("me settings", "Settings")
    home = await chat.open_home("ann")
    assert len(home.raw.blocks) <= 100
    assert home.text.endswith("Game 24\nAnd 35 more: `/war games` lists them all.\nSettings")


async def test_the_messages_tab_asks_for_nothing(chat, dispatcher):
    await chat.event(type="app_home_opened", user=chat.person("ann"), tab="messages")
    assert (dispatcher.requests, chat.front.homes) == ([], {})

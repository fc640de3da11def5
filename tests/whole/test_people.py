"""What players do to a real bot: files, old buttons, odd names and direct messages."""

from tests.standins.driver import DM

SHEET = "move 79GT to Hünfeld\r\n# and that is all\r\n"
LOUD = ["@everyone <!channel> <@1>", "`b` **o** *b* ```"]


def panel_of(answer):
    return next(seen for seen in answer.messages if seen.buttons)


async def test_an_attached_sheet_reads_the_same_however_it_was_saved(club, chat):
    await club.start()
    await club.reach("Electronic warfare")
    await chat.say("ann", "done anyway")
    before = len(club.sheets())
    for encoding in ("utf-8-sig", "utf-16", "cp1252"):
        await chat.say("ann", "orders", file=("turn 1.txt", SHEET.encode(encoding)))
        await chat.say("ann", "undo")
    first, *others = club.sheets()[before:]
    assert "move 79GT" in first
    assert others == [first, first]
    answer = await chat.say("ann", "orders", file=("turn 1.docx", b"PK\3\4\0\0word"))
    assert "not plain text" in answer.text
    assert len(club.sheets()) == before + 3


async def test_a_double_click_and_a_stale_one_end_one_phase(club, chat):
    await club.start()
    await club.reach("Air superiority")
    before = len(club.sheets())
    panels = []
    for _ in range(2):
        await chat.say("ann", "status")
        panels.append(panel_of(await chat.click("ann", "Done")))
    await chat.double_click("ann", "Done anyway", panels[0])
    assert "stale" in (await chat.click("ann", "Done anyway", on=panels[1])).text
    assert len(club.sheets()) == before + 1
    assert "Electronic warfare" in club.match().heading


async def test_a_public_button_gives_no_one_else_the_move(club, chat):
    await club.start()
    assert "seated" in (await chat.click("cat", "Orders")).text
    assert "taken" in (await chat.click("cat", "Join NATO")).text
    assert [person.name for person in club.match().record.players] == ["ann", "bob"]


async def test_names_and_words_never_become_mentions_or_markup(club, chat):
    chat.rename("ann", LOUD[0])
    chat.rename("bob", LOUD[1])
    await club.start()
    mover = club.mover()
    for words in ("@everyone @here <!channel> <!here> <@&1> @cat", "**x** `y` ``` _z_"):
        for command in ("orders", "preview", "map", "rules", "new", "game draft add", "standing"):
            await chat.say(mover, f"{command} {words}")
        await chat.say(mover, "game draft")
        await chat.say(mover, f"game dispute {words}")
    status = await chat.say("cat", "status")
    await chat.say("bob", "resign yes")
    public = "\n".join(post.text for post in chat.posts())
    for text in (status.text, public):
        assert LOUD[0] in text
        assert LOUD[1] in text
    everything = [*chat.posts(), *chat.private("ann"), *chat.private("bob"), *chat.private("cat")]
    assert {name for seen in everything for name in seen.pinged} == {mover}


async def test_one_ping_a_hand_off_by_mention_or_message_or_else_by_mention(club, chat):
    def pings(user):
        direct = [s for s in chat.private(user) if s.channel == DM and "#table" in s.text]
        return sum(user in post.pinged for post in chat.posts()), len(direct)

    await chat.say("bob", "me notify dm")
    await club.start()
    await club.reach("Air superiority")
    assert (pings("ann"), pings("bob")) == ((1, 0), (0, 1))
    (ping,) = [seen for seen in chat.private("bob") if "#table" in seen.text and seen.channel == DM]
    assert "Air superiority" in (await chat.click("bob", "Play", on=ping)).text

    chat.close_dms("bob")
    await club.reach("NATO")
    assert (pings("ann"), pings("bob")) == ((1, 0), (1, 1))
    assert "Done" in (await chat.click("bob", "Play")).buttons


async def test_direct_messages_go_to_the_only_game_or_ask_which(club, chat):
    assert "no game" in (await chat.say("ann", "status", DM)).text
    await club.start()
    mover = club.mover()
    await chat.say(mover, "done anyway", DM)
    assert club.sheets() == ["done"]

    await chat.add_channel("other")
    await club.start(channel="other")
    other = club.match("other").record.id[:4]

    async def in_the_other_game(text, file=None):
        before, mover = club.sheets("other"), club.mover("other")
        asked = await chat.say(mover, text, DM, file)
        assert club.sheets("other") == before
        (option,) = [option for option in asked.options if other in option]
        return mover, await chat.choose(mover, option, DM)

    await in_the_other_game("orders done")
    mover, answer = await in_the_other_game("orders")
    assert answer.form
    await chat.submit(mover, "done")
    # Slack takes a file in the form, and Discord with the command.
    file = ("sheet.txt", b"air Fulda")
    if chat.name == "slack":
        mover, _ = await in_the_other_game("orders")
        await chat.submit(mover, "", file)
    else:
        await in_the_other_game("orders", file)
    assert (club.sheets(), club.sheets("other")) == (["done"], ["done", "done", "air E1733"])

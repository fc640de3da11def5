"""A sitting's post arrives in order, and once, wherever its sender dies."""

import itertools

import pytest

from fulda.bot.chat import markup
from fulda.bot.chat.messages import Drawn, Faltered, Message
from fulda.bot.platforms.slack import channels, files, sending
from fulda.bot.platforms.slack.api import Api
from fulda.play.refusals import TryLater
from fulda.store.base import Unavailable
from tests.standins.dispatcher import MAP, buttons

STORY, PING = "The 79th took Fulda.\nV Corps fell back.", "@bob your move.\nDue at dawn."
SHARE, POST = "files.completeUploadExternal", "chat.postMessage"


def sitting(chat, pictures=2, story=STORY):
    bob = chat.person("bob")
    text = f"{story}\n{PING.replace('@bob', markup.mention(bob))}"
    message = Message(text=text, rows=[buttons("status")], ping=[bob])
    return Drawn(message, [MAP._replace(filename=f"{n}.png") for n in range(pictures)])


def shown(chat, since=0):
    return [(seen.text, len(seen.files)) for seen in chat.posts()[since:]]


@pytest.fixture
async def chat(chat):
    await chat.platform.problems(chat.channel(), opening=False)  # Joins it.
    return chat


@pytest.mark.parametrize("scan_polls", [0, 5])
async def test_one_gallery_in_order_and_then_the_ping(chat, scan_polls):
    chat.front.scan_polls = scan_polls
    drawn = sitting(chat, 10)
    await chat.platform.post(chat.channel(), drawn, "1")
    gallery, ping = chat.posts()
    assert (gallery.text, gallery.files) == (STORY, drawn.pictures)
    assert gallery.pinged == gallery.buttons == []
    assert (ping.text, ping.files, ping.buttons) == (PING, [], ["Status"])
    # What Slack notifies by is the top-level text, which a file share does not have.
    assert ping.raw.text.startswith(f"<@{chat.person('bob')}>")


async def test_the_ping_is_not_cut_out_of_a_fence_and_takes_everyone_pinged(chat):
    ann, bob = (markup.mention(chat.person(name)) for name in ("ann", "bob"))
    text = f"Story\n```\nmove\n{ann}\n```\n{bob} go"
    message = Message(text=text, ping=[chat.person("ann"), chat.person("bob")])
    await chat.platform.post(chat.channel(), Drawn(message, [MAP]), "1")
    gallery, ping = chat.posts()
    assert (gallery.text, ping.text.count("```")) == ("Story", 2)


async def test_a_share_that_is_slow_to_show_is_not_sent_again(chat):
    chat.front.scan_polls = 100
    await chat.platform.post(chat.channel(), sitting(chat), "1")
    methods = [method for method, _ in chat.front.calls]
    assert (methods.count(SHARE), methods.count(POST)) == (1, 1)
    assert methods.count("files.info") == 1 + len(files.SHARE_PAUSES)


class Killed(BaseException):
    pass


class Reaper:
    """Ends the process at one point: before or after a call to Slack, or a write to the store."""

    def __init__(self, monkeypatch, store):
        self.left, self.last = -1, ""
        request, commit = Api._request, store.commit

        async def requesting(api, method, arguments):
            self.passing(f"before {method}")
            answer = await request(api, method, arguments)
            self.passing(f"after {method}")
            return answer

        def committing(*arguments):
            self.passing(f"before the write {self.last}")
            commit(*arguments)
            self.passing("after a write")

        monkeypatch.setattr(Api, "_request", requesting)
        monkeypatch.setattr(store, "commit", committing)

    def passing(self, point):
        self.left, self.last = self.left - 1, point
        if self.left == -1:
            raise Killed(point)


@pytest.mark.parametrize("history", [True, False])
@pytest.mark.parametrize("scan_polls", [0, 3])
async def test_death_at_each_point(chat, monkeypatch, history, scan_polls):
    chat.front.scan_polls = scan_polls
    if not history:
        chat.front.scopes = list(channels.SCOPES)
    reaper, repeated, points = Reaper(monkeypatch, chat.store), [], set()
    for point in itertools.count():
        mark, reaper.left = len(chat.posts()), point
        chat.platform._unrecorded.clear()
        try:
            await chat.platform.post(chat.channel(), sitting(chat, 1), f"post {point}")
        except Killed as killed:
            points.add(where := str(killed))
        else:
            break
        chat.platform._unrecorded.clear()  # All that a process remembers of its posts.
        await chat.platform.post(chat.channel(), sitting(chat, 1), f"post {point}")
        if shown(chat, mark) != [(STORY, 1), (PING, 0)]:
            assert shown(chat, mark) == [(STORY, 1), (PING, 0), (PING, 0)]
            repeated.append(where)
    assert {f"{side} {call}" for side in ("before", "after") for call in (SHARE, POST)} < points
    # With no history to read, nothing can tell this moment from the one before the call.
    assert repeated == ([] if history else [f"after {POST}", f"before the write after {POST}"])


@pytest.mark.parametrize("method", [SHARE, POST])
@pytest.mark.parametrize("failure", ["internal_error", "dropped"])
async def test_a_call_that_worked_but_seemed_to_fail(chat, method, failure):
    chat.front.lost_answers[method].append(failure)
    with pytest.raises(TryLater):
        await chat.platform.post(chat.channel(), sitting(chat), "1")
    await chat.another().post(chat.channel(), sitting(chat), "1")
    assert shown(chat) == [(STORY, 2), (PING, 0)]


async def test_our_post_is_found_behind_a_page_of_talk(chat):
    chat.front.lost_answers[POST].append("fatal_error")
    with pytest.raises(Faltered):
        await chat.platform.post(chat.channel(), sitting(chat, 0), "1")
    for _ in range(3):
        await chat.front.emulated(POST, channel=chat.channel().id, text="Talk")
    chat.front.refuse = lambda method, form: form.update(limit="2")
    await chat.platform.post(chat.channel(), sitting(chat, 0), "1")
    assert len(chat.posts()) == 1
    assert sum(method == "conversations.history" for method, _ in chat.front.calls) == 2


async def test_a_worker_that_lost_its_lease_sends_nothing(chat):
    for nonce in "123":
        await chat.platform.post(chat.channel(), sitting(chat), nonce)
    await chat.another().post(chat.channel(), sitting(chat), "1")
    assert len(chat.posts()) == 6


async def test_a_post_that_may_be_on_its_way_is_waited_for(chat, monkeypatch):
    monkeypatch.setattr(sending, "ON_ITS_WAY", 3600)
    request, waits = Api._request, []

    async def overtaken(api, method, arguments):
        if method == POST and not waits:
            waits.append(True)
            with pytest.raises(TryLater, match="on its way"):
                await chat.another().post(chat.channel(), sitting(chat, 0), "1")
        return await request(api, method, arguments)

    monkeypatch.setattr(Api, "_request", overtaken)
    await chat.platform.post(chat.channel(), sitting(chat, 0), "1")
    assert waits
    assert len(chat.posts()) == 1


async def test_a_post_sent_while_the_store_is_away_is_remembered(chat, monkeypatch):
    chat.front.scopes = list(channels.SCOPES)
    get = chat.store.get

    def away(key):
        if chat.posts():
            raise Unavailable("away")
        return get(key)

    with monkeypatch.context() as patch:
        patch.setattr(chat.store, "get", away)
        with pytest.raises(Unavailable):
            await chat.platform.post(chat.channel(), sitting(chat, 0), "1")
    await chat.platform.post(chat.channel(), sitting(chat, 0), "1")
    assert len(chat.posts()) == 1


async def test_refused_controls_do_not_cost_the_ping_or_repeat_the_story(chat):
    chat.front.errors[POST].append("invalid_blocks")
    await chat.platform.post(chat.channel(), sitting(chat), "1")
    assert shown(chat) == [(STORY, 2), (PING, 0)]
    assert chat.posts()[-1].buttons == []


async def test_a_direct_message_is_sent_once_too(chat):
    workspace, bob = chat.channel().workspace, chat.person("bob")
    chat.front.lost_answers[POST].append("dropped")
    with pytest.raises(TryLater):
        await chat.platform.whisper(workspace, bob, sitting(chat), "1")
    await chat.another().whisper(workspace, bob, sitting(chat), "1")
    assert [seen.text for seen in chat.private("bob")] == [STORY, PING]

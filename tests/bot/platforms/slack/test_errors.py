"""Each error that Slack names has a decided outcome, and a game goes on through it."""

import re
from pathlib import Path

import pytest

from fulda.bot.chat import outbox
from fulda.bot.chat.messages import Faltered, Message, TextFile, Undeliverable
from fulda.bot.platforms import slack
from fulda.bot.platforms.slack.api import Api, FixedToken, web_client
from fulda.bot.platforms.slack.errors import BadToken
from fulda.bot.platforms.slack.outcomes import DECISIONS, Outcome
from fulda.bot.runtime.delivery import PATIENCE
from fulda.play.refusals import TryLater
from fulda.store.transaction import transact
from tests.standins import specs
from tests.standins.slack_tokens import BOT_TOKEN

SOURCE = "".join(path.read_text() for path in Path(slack.__file__).parent.glob("*.py"))
FAMILIES = "apps|auth|chat|conversations|files|oauth|users|views"
CALLED = {
    *re.findall(rf'"((?:{FAMILIES})\.[a-zA-Z]+)"', SOURCE),
    *("apps.connections.open", "oauth.v2.access"),
}
# What the methods' reference pages name beyond the spec of 2020.
LATER = {
    "any": """access_denied accesslimited deprecated_endpoint ekm_access_denied
        enterprise_is_restricted fatal_error internal_error invalid_arguments is_bot
        method_deprecated not_allowed_token_type ratelimited service_unavailable
        team_access_not_granted token_expired two_factor_setup_required""",
    "chat.postMessage": """as_user_not_supported invalid_blocks restricted_action_read_only_channel
        restricted_action_non_threadable_channel restricted_action_thread_only_channel""",
    "conversations.create": """invalid_users missing_argument too_many_convos_for_app_on_team
        too_many_convos_for_team""",
    "conversations.history": """channel_is_limited_access invalid_cursor
        invalid_metadata_filter_keys unknown_method""",
    "files.completeUploadExternal": """file_not_found file_update_failed invalid_channel
        posting_to_channel_denied""",
    "files.getUploadURLExternal": """alt_txt_too_large file_upload_size_restricted
        file_uploads_disabled snippet_too_large storage_limit_reached unknown_snippet_type
        unknown_subtype""",
    "oauth.v2.access": """bad_client_secret bad_redirect_uri cannot_install_an_org_installed_app
        invalid_client_id invalid_code invalid_grant_type invalid_refresh_token no_scopes
        oauth_authorization_url_mismatch preview_feature_not_available user_email_unverified""",
    "views.publish": """duplicate_external_id hash_conflict missing_profile_id not_enabled
        not_implemented view_too_large""",
}


def test_the_reference_pages_errors_are_decided():
    assert LATER.keys() - CALLED == {"any"}
    assert set(" ".join(LATER.values()).split()) - DECISIONS.keys() == set()


if specs.FOLDER:

    def test_the_specs_errors_are_decided():
        named = {
            code for method in [*CALLED, "files.upload"] for code in specs.slack_errors(method)
        }
        assert {"ura_max_channels", "cant_archive_general", "invalid_ts_oldest"} < named
        assert named - DECISIONS.keys() == set()


async def test_each_code_raises_what_was_decided(chat):
    api = Api(web_client(f"{chat.front.url}/api"), FixedToken(BOT_TOKEN))
    raised = {}
    for code in [*DECISIONS, "never_heard_of"]:
        chat.front.errors["auth.test"].append(code)
        with pytest.raises((TryLater, Undeliverable)) as caught:
            await api.call("auth.test")
        kinds = {BadToken: "TOKEN", Faltered: "FALTER", TryLater: "WAIT", Undeliverable: "REFUSE"}
        raised[code] = next(
            Outcome[kinds[kind]] for kind in kinds if isinstance(caught.value, kind)
        )
        assert "{" not in str(caught.value)
    assert raised.pop("never_heard_of") == raised["internal_error"] == Outcome.FALTER
    assert raised == {code: decision.outcome for code, decision in DECISIONS.items()}


async def post_twice(club):
    first = Message(text="First", files=[TextFile(filename="log.txt", text="Fulda fell")])
    for message in (first, Message(text="Second")):
        transact(
            club.store,
            lambda: club.now,
            lambda tx, m=message: outbox.send(tx, club.chat.channel(), m),
        )
    for _ in range(2 * PATIENCE + 1):
        await club.wait_out_delays()
    return [(seen.text.split()[0], len(seen.files)) for seen in club.chat.posts()]


@pytest.mark.parametrize("code", ["internal_error", "file_uploads_disabled"])
async def test_a_share_that_always_fails_goes_as_text(club, code):
    club.chat.front.refuse = lambda method, form: "complete" in method and code
    assert await post_twice(club) == [("First", 0), ("Second", 0)]


async def test_a_post_that_always_fails_is_set_aside(club):
    club.chat.front.refuse = lambda method, form: (
        "First" in form.get("blocks", "") and "fatal_error"
    )
    assert await post_twice(club) == [("Second", 0)]
    assert list(club.store.keys(outbox.SET_ASIDE))


@pytest.mark.parametrize("code", ["team_added_to_org", "org_login_required", "internal_error"])
async def test_nothing_is_given_up_while_every_call_fails(club, code):
    club.chat.front.refuse = lambda method, form: code
    assert await post_twice(club) == []
    club.chat.front.refuse = lambda method, form: None
    await club.wait_out_delays()
    assert [(seen.text, len(seen.files)) for seen in club.chat.posts()] == [
        ("First", 1),
        ("Second", 0),
    ]


@pytest.mark.parametrize(("status", "falters"), [(500, True), (502, False), (503, False)])
async def test_only_a_500_may_be_the_payloads_fault(chat, status, falters):
    chat.fail_post(status)
    api = Api(web_client(f"{chat.front.url}/api"), FixedToken(BOT_TOKEN))
    with pytest.raises(TryLater) as caught:
        await api.call("chat.postMessage", channel=chat.channel().id, text="Hello")
    assert isinstance(caught.value, Faltered) == falters

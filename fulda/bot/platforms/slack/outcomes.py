"""What is done about each error that Slack names for the methods that we call."""

from enum import Enum, auto
from typing import NamedTuple

BAD_TOKEN = (
    "Slack refused the bot token."
    " Copy the Bot User OAuth Token (xoxb-) from the app's OAuth & Permissions page."
)
INVITE = "I am not in this channel. Add me with /invite @Fulda, or use a public channel."


class Outcome(Enum):
    WAIT = auto()
    """It passes, so wait without end."""
    TOKEN = auto()
    """Wait, and tell the operator."""
    FALTER = auto()
    """It may be the payload's fault, and may have half worked. Try a few times, then plainer."""
    REFUSE = auto()
    """Send something plainer if there is any, and else tell whoever asked, or the operator."""


class Decision(NamedTuple):
    outcome: Outcome
    words: str
    seconds: float = 0


def _each(codes: str, outcome: Outcome, words: str, seconds: float = 0) -> dict[str, Decision]:
    return dict.fromkeys(codes.split(), Decision(outcome, words, seconds))


def _refuse(codes: str, words: str) -> dict[str, Decision]:
    return _each(codes, Outcome.REFUSE, words)


UNKNOWN = Decision(Outcome.FALTER, "Slack failed ({code}).")

DECISIONS = {
    **_each("ratelimited rate_limited", Outcome.WAIT, "Slack's rate limit was reached.", 1),
    **_each(
        "message_limit_exceeded", Outcome.WAIT, "This workspace is over Slack's message limit.", 300
    ),
    **_each("service_unavailable", Outcome.WAIT, "Slack is having trouble."),
    **_each(
        "team_added_to_org org_login_required external_channel_migrating",
        Outcome.WAIT,
        "Slack is moving this workspace or channel.",
        300,
    ),
    **_each("ekm_access_denied", Outcome.WAIT, "The workspace's admins have paused posting.", 300),
    **_each(
        "accesslimited",
        Outcome.WAIT,
        "Slack does not allow this host's network. Add its address to the allowed ranges.",
        300,
    ),
    **_each(
        "invalid_auth not_authed token_revoked token_expired account_inactive"
        " not_allowed_token_type two_factor_setup_required",
        Outcome.TOKEN,
        BAD_TOKEN,
        60,
    ),
    **dict.fromkeys(
        (
            "internal_error",
            "fatal_error",
            "request_timeout",
            "file_update_failed",
            "timezone_count_failed",
            "unknown_method",
        ),
        UNKNOWN,
    ),
    # Channels.
    **_refuse(
        "channel_not_found not_in_channel invalid_channel method_not_supported_for_channel_type",
        INVITE,
    ),
    **_refuse(
        "is_archived already_archived", "That channel is archived. An admin can unarchive it."
    ),
    **_refuse(
        "restricted_action restricted_action_read_only_channel restricted_action_thread_locked"
        " restricted_action_thread_only_channel restricted_action_non_threadable_channel"
        " posting_to_channel_denied posting_to_general_channel_denied cant_archive_general"
        " access_denied no_permission channel_is_limited_access enterprise_is_restricted"
        " not_supported user_is_bot is_bot",
        "This workspace's settings do not let me do that there ({code}). An admin can allow it.",
    ),
    **_refuse(
        "team_access_not_granted team_not_found",
        "I am not added to this workspace. An admin of the organisation can add me.",
    ),
    **_refuse(
        "too_many_convos_for_team too_many_convos_for_app_on_team",
        "This workspace has no room for more channels. Archive some.",
    ),
    **_refuse(
        "name_taken no_channel invalid_name invalid_name_required invalid_name_punctuation"
        " invalid_name_maxlength invalid_name_specials",
        "Slack refused the channel's name ({code}).",
    ),
    # People.
    **_refuse(
        "messages_tab_disabled", "My Messages tab is off. Turn it on in the app's App Home page."
    ),
    **_refuse("not_enabled", "My Home tab is off. Turn it on in the app's App Home page."),
    **_refuse("user_not_found user_not_visible invalid_users", "Slack shows me no such account."),
    **_refuse("user_disabled", "That Slack account is deactivated."),
    **_refuse("user_not_in_channel", "They are not in that channel."),
    **_refuse("already_in_channel cant_invite_self", "They are in that channel already."),
    **_refuse(
        "cant_invite user_is_restricted user_is_ultra_restricted ura_max_channels too_many_users"
        " invalid_user_combination",
        "Slack refused ({code}), as it does for guests. An admin can add them.",
    ),
    # Files.
    **_refuse("storage_limit_reached", "This workspace has no room for more files. Delete some."),
    **_refuse(
        "file_uploads_disabled file_uploads_except_images_disabled file_upload_size_restricted"
        " blocked_file_type slack_connect_blocked_file_type"
        " slack_connect_file_upload_sharing_blocked slack_connect_file_link_sharing_blocked",
        "This workspace does not allow that file here ({code}). An admin can allow it.",
    ),
    **_refuse("file_not_found file_deleted not_visible", "Slack no longer has that file."),
    # Installing, and renewing a token.
    **_refuse(
        "invalid_client_id bad_client_secret",
        "Slack refused SLACK_CLIENT_ID or SLACK_CLIENT_SECRET. Copy them from Basic Information.",
    ),
    **_refuse(
        "bad_redirect_uri invalid_code invalid_refresh_token oauth_authorization_url_mismatch"
        " cannot_install_an_org_installed_app user_email_unverified no_scopes invalid_grant_type"
        " preview_feature_not_available",
        "Slack refused the installation ({code}). Install the app again.",
    ),
    **_refuse("missing_scope", "The Slack app lacks a scope."),
    **_refuse("expired_trigger_id exchanged_trigger_id invalid_trigger_id", "The form came late."),
    **_refuse(
        "method_deprecated deprecated_endpoint upgrade_required",
        "Slack has retired this call ({code}). Upgrade Fulda.",
    ),
    # The request itself.
    **_refuse(
        "invalid_blocks invalid_blocks_format msg_too_long msg_blocks_too_long no_text"
        " too_many_attachments as_user_not_supported alt_txt_too_large snippet_too_large"
        " unknown_snippet_type unknown_subtype view_too_large hash_conflict duplicate_external_id"
        " missing_profile_id not_implemented no_user users_list_not_supplied not_enough_users"
        " invalid_cursor invalid_ts_latest invalid_ts_oldest invalid_metadata_filter_keys"
        " missing_argument invalid_arguments invalid_arg_name invalid_array_arg invalid_charset"
        " missing_charset superfluous_charset invalid_form_data invalid_post_type"
        " missing_post_type invalid_json json_not_object",
        "Slack refused what I sent ({code}).",
    ),
}

"""Whether Slack accepts the tokens, and has granted what Righto needs."""

from righto.outbox import TryAgain, Undeliverable
from righto.settings import Settings, SettingsError
from righto.slack.api import TOKEN_TROUBLE, Json, SlackApi
from righto.slack.manifest import scopes

TOKENS = {
    "auth.test": ("SLACK_BOT_TOKEN", "Copy it again from the app's OAuth & Permissions page"),
    "apps.connections.open": (
        "SLACK_APP_TOKEN",
        "Generate one with the scope connections:write on the app's Basic Information page",
    ),
}


async def identify(api: SlackApi, patience: float) -> Json:
    """Who the bot is, in which workspace."""
    return await _try_token(api, "auth.test", patience)


async def socket_url(settings: Settings, patience: float) -> str:
    api = SlackApi(settings.slack_app_token, settings.slack_api_url)
    try:
        return str((await _try_token(api, "apps.connections.open", patience))["url"])
    finally:
        await api.close()


def missing_scopes(identity: Json, settings: Settings) -> dict[str, str] | None:
    """Each scope that the bot lacks, with what it is for. None if Slack did not list them."""
    headers = {name.lower(): value for name, value in identity["headers"].items()}
    if (granted := headers.get("x-oauth-scopes")) is None:
        return None
    held = granted.replace(",", " ").split()
    return {scope: why for scope, why in scopes(settings).items() if scope not in held}


async def check_bot(settings: Settings) -> str:
    """Says who the bot is, or raises what is wrong with its token or its scopes."""
    api = SlackApi(settings.slack_bot_token, settings.slack_api_url)
    try:
        identity = await identify(api, patience=0)
    finally:
        await api.close()
    if missing := missing_scopes(identity, settings):
        listed = ", ".join(f"{scope} (for {why})" for scope, why in missing.items())
        raise SettingsError(
            f"SLACK_BOT_TOKEN lacks the scopes {listed}. Paste the output of `righto manifest` "
            "into the app's App Manifest page, then reinstall the app."
        )
    granted = "Slack did not list its scopes" if missing is None else "it has every scope"
    return f"@{identity.get('user')} is in {identity.get('team')}, and {granted}."


async def _try_token(api: SlackApi, method: str, patience: float) -> Json:
    setting, fix = TOKENS[method]
    try:
        try:
            return await api.call(method)
        except TryAgain as error:
            if str(error) in TOKEN_TROUBLE:
                raise Undeliverable(str(error)) from None
            return await api.insist(method, patience)
    except Undeliverable as error:
        raise SettingsError(f"Slack refused {setting} ({error}). {fix}.") from None
    except TryAgain as error:
        raise SettingsError(
            f"Slack can't be reached ({error}). Check the network, and SLACK_API_URL if it is set."
        ) from None

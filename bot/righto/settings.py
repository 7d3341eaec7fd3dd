"""The configuration: environment variables, over a `.env` file in the working folder."""

import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal

from dotenv import dotenv_values
from pydantic import AfterValidator, BaseModel, BeforeValidator, Field, ValidationError

from righto.agent.model import DEFAULT_MODEL
from righto_tools.help import renamed
from righto_tools.kit import Profile

RESERVED = re.compile(  # Slack's own commands. One of these in a manifest makes it invalid.
    "remind|status|me|join|away|dnd|shrug|msg|feed|who|collapse|expand|leave|open|search|topic"
    "|mute|pro|shortcuts"
)


class SettingsError(Exception):
    """One line that names the setting and the fix, and holds no secret."""


def _shaped(pattern: str, wanted: str) -> AfterValidator:
    def check(value: str) -> str:
        if not re.fullmatch(pattern, value):
            raise ValueError(wanted)
        return value

    return AfterValidator(check)


def _split(value: str) -> list[str]:
    return value.replace(",", " ").split()


def _named(name: str, default: Any, **limits: Any) -> Any:
    return Field(default, alias=name, repr=False, **limits)


Listed = BeforeValidator(_split)
Lower = BeforeValidator(str.lower)
Url = Annotated[str, _shaped(r"https?://[^\s/]+\S*", "it must be a URL that starts with https://")]
BotToken = Annotated[str, _shaped(r"(xoxe\.)?xoxb-\S+", "it must be the token that starts xoxb-")]
AppToken = Annotated[str, _shaped(r"xapp-\S+", "it must be the token that starts xapp-")]
UserId = Annotated[str, _shaped(r"[UW]\w+", "it takes member ids such as U012AB3CD, not names")]
ChannelId = Annotated[str, _shaped(r"[CG]\w+", "it takes channel ids such as C012AB3CD, not names")]
RedisUrl = Annotated[
    str,
    _shaped(r"(rediss?(\+sentinel|\+cluster)?|unix)://\S+", "it must start redis:// or rediss://"),
]


class Settings(BaseModel):
    slack_bot_token: BotToken = _named("SLACK_BOT_TOKEN", "")
    slack_app_token: AppToken = _named("SLACK_APP_TOKEN", "")
    slack_signing_secret: str = _named("SLACK_SIGNING_SECRET", "")
    slack_api_url: Url = _named("SLACK_API_URL", "https://slack.com/api/")
    public_url: Url = _named("RIGHTO_PUBLIC_URL", "")
    host: str = _named("RIGHTO_HOST", "0.0.0.0")
    port: int = _named("PORT", 3000, gt=0, lt=65536)
    health_port: int = _named("RIGHTO_HEALTH_PORT", 0, ge=0, lt=65536)
    agent_view: bool = _named("RIGHTO_AGENT_VIEW", False)
    channels: Annotated[frozenset[ChannelId], Listed] = _named("RIGHTO_CHANNELS", frozenset())
    allowed: Annotated[frozenset[UserId], Listed] = _named("RIGHTO_ALLOWED_USERS", frozenset())
    outsiders: bool = _named("RIGHTO_ALLOW_OUTSIDERS", False)

    api_key: str = _named("OPENAI_API_KEY", "")
    base_url: Url = _named("OPENAI_BASE_URL", "")
    model: str = _named("RIGHTO_MODEL", DEFAULT_MODEL)
    model_api: Annotated[Literal["chat", "responses"] | None, Lower] = _named(
        "RIGHTO_MODEL_API", None
    )
    model_timeout: float = _named("RIGHTO_MODEL_TIMEOUT", 45, gt=0, le=3600)
    daily_tokens: int = _named("RIGHTO_DAILY_TOKENS", 1_000_000, ge=0)
    sentences: bool = _named("RIGHTO_SENTENCES", True)

    redis_url: RedisUrl = _named("REDIS_URL", "")
    data_dir: Path | None = _named("RIGHTO_DATA_DIR", None)
    disposable: bool = _named("RIGHTO_REDIS_DISPOSABLE", False)
    lease: float = _named("RIGHTO_LEASE_SECONDS", 10, ge=0.5, le=300)
    grace: float = _named("RIGHTO_GRACE_SECONDS", 3, ge=0, le=300)

    plugins: Annotated[tuple[str, ...], Listed] = _named("RIGHTO_TOOLS", ())
    mcp_config: Path | None = _named("RIGHTO_MCP_CONFIG", None)
    log_level: Annotated[Literal["info", "warning", "error"], Lower] = _named(
        "RIGHTO_LOG_LEVEL", "info"
    )

    for_tools: dict[str, str] = Field(default_factory=dict, repr=False)

    @classmethod
    def load(cls, environment: Mapping[str, str] | None = None) -> "Settings":
        if environment is None:
            try:
                file = dotenv_values(".env", encoding="utf-8-sig", interpolate=False)
            except (OSError, UnicodeError):
                raise SettingsError(".env can't be read. Save it as UTF-8 text.") from None
            environment = {name: value or "" for name, value in file.items()} | dict(os.environ)
        given = {name: value.strip() for name, value in environment.items() if value.strip()}
        for_tools = {name: value for name, value in given.items() if name.startswith("RIGHTO_")}
        try:
            settings = cls.model_validate({**given, "for_tools": for_tools})
        except ValidationError as error:
            first = error.errors()[0]
            why = first["msg"].removeprefix("Value error, ").replace("Input", "it")
            raise SettingsError(f"{first['loc'][0]} is wrong: {why}.") from None
        for name in settings.renamed.values():
            if RESERVED.fullmatch(name) or not re.fullmatch(r"[a-z0-9_-]{1,31}", name):
                raise SettingsError(
                    f"RIGHTO_COMMANDS is wrong: Slack won't take “/{name}”. "
                    "It looks like todo=task,weather=wx."
                )
        return settings

    @property
    def renamed(self) -> dict[str, str]:
        return renamed(self.for_tools)

    @property
    def has_model(self) -> bool:
        return bool(self.api_key or self.base_url)

    @property
    def http(self) -> bool:
        """Slack calls Righto if it has a public URL, or a signing secret and no app token."""
        return bool(self.public_url or (self.slack_signing_secret and not self.slack_app_token))

    @property
    def folder(self) -> Path:
        shared = Path(os.environ.get("XDG_DATA_HOME") or "~/.local/share")
        return self.data_dir or shared / "righto"

    def serves(self, person: str, profile: Profile) -> bool:
        listed = not self.allowed or person in self.allowed
        return listed and (self.outsiders or not profile.outsider)

    def require_slack(self) -> None:
        if not self.slack_bot_token:
            raise SettingsError(
                "SLACK_BOT_TOKEN is not set. `righto manifest` creates the app that gives you one."
            )
        if self.http and not self.slack_signing_secret:
            raise SettingsError(
                "SLACK_SIGNING_SECRET is not set. Copy it from the app's Basic Information page."
            )
        if not self.http and not self.slack_app_token:
            raise SettingsError(
                "SLACK_APP_TOKEN is not set. Generate one with the scope connections:write "
                "on the app's Basic Information page."
            )
        if not self.redis_url and not self.data_dir:
            raise SettingsError(
                "REDIS_URL is not set. Set it, or RIGHTO_DATA_DIR to a folder that lasts."
            )

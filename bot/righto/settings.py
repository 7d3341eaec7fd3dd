"""The configuration: environment variables, over a `.env` file in the working folder."""

import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal
from urllib.parse import urlsplit

from dotenv.parser import parse_stream
from pydantic import AfterValidator, BaseModel, BeforeValidator, Field, ValidationError

from righto.agent.model import DEFAULT_MODEL
from righto_tools.help import renamed, usages
from righto_tools.kit import Profile, Registry

RESERVED = re.compile(  # Slack's own commands. One of these in a manifest makes it invalid.
    "remind|status|me|join|away|dnd|shrug|msg|feed|who|collapse|expand|leave|open|search|topic"
    "|mute|pro|shortcuts"
)
QUOTED = re.compile(r"""(?:"(.*)"|'(.*)'|[“„](.*)[”“]|‘(.*)’)""", re.DOTALL)
NO_MODEL = "none"


class SettingsError(Exception):
    """One line that names the setting and the fix, and holds no secret."""


def slack_takes(command: str) -> bool:
    return bool(re.fullmatch(r"[a-z0-9_-]{1,31}", command) and not RESERVED.fullmatch(command))


def complaint(error: Mapping[str, Any]) -> str:
    """One of pydantic's errors as a clause, which does not quote the value."""
    return str(error["msg"]).removeprefix("Value error, ").replace("Input", "it")


def _shaped(pattern: str, wanted: str) -> AfterValidator:
    def check(value: str) -> str:
        if not re.fullmatch(pattern, value):
            raise ValueError(wanted)
        return value

    return AfterValidator(check)


def _web_address(value: str) -> str:
    try:
        parts = urlsplit(value)
        sound = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        sound = False
    if not sound or re.search(r"\s", value):
        raise ValueError("it must be a URL such as https://host/path")
    return value


def _redis_address(value: str) -> str:
    if not re.fullmatch(r"(rediss?(\+sentinel|\+cluster)?|unix)://\S+", value):
        raise ValueError("it must start redis:// or rediss://")
    # Part of such a password would be taken for the host, and quoted in errors.
    if re.match(r"redis[^:]*://[^/?#@]*(/[^?]*|\?[^=]*|#.*)@", value):
        raise ValueError("write / ? and # in its password as %2F %3F and %23")
    return value


def _renaming(value: str) -> str:
    for name in renamed({"RIGHTO_COMMANDS": value}).values():
        if not slack_takes(name):
            raise ValueError(f"Slack won't take “/{name}”. It looks like todo=task,weather=wx")
    return value


def _split(value: str) -> list[str]:
    return re.findall(r"[^\s,;]+", value)


def _named(name: str, default: Any, **limits: Any) -> Any:
    return Field(default, alias=name, repr=False, **limits)


Listed = BeforeValidator(_split)
Lower = BeforeValidator(str.lower)
Url = Annotated[str, AfterValidator(_web_address)]
BotToken = Annotated[
    str, _shaped(r"(xoxe\.)?xoxb-[!-~]+", "it must be the token that starts xoxb-")
]
AppToken = Annotated[str, _shaped(r"xapp-[!-~]+", "it must be the token that starts xapp-")]
UserId = Annotated[str, _shaped(r"[UW]\w+", "it takes member ids such as U012AB3CD, not names")]
ChannelId = Annotated[str, _shaped(r"[CG]\w+", "it takes channel ids such as C012AB3CD, not names")]
RedisUrl = Annotated[str, AfterValidator(_redis_address)]
Options = Annotated[str, _shaped(r"\w+=[^\s&]*(&\w+=[^\s&]*)*", "it looks like a=1&b=2")]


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
    commands: Annotated[str, AfterValidator(_renaming)] = _named("RIGHTO_COMMANDS", "")

    api_key: str = _named("OPENAI_API_KEY", "")
    base_url: Url = _named("OPENAI_BASE_URL", "")
    model: str = _named("RIGHTO_MODEL", DEFAULT_MODEL)
    model_api: Annotated[Literal["chat", "responses"] | None, Lower] = _named(
        "RIGHTO_MODEL_API", None
    )
    model_timeout: float = _named("RIGHTO_MODEL_TIMEOUT", 45, gt=0, le=3600)
    guide_model: bool | None = _named("RIGHTO_GUIDE_MODEL", None)
    daily_tokens: int = _named("RIGHTO_DAILY_TOKENS", 1_000_000, ge=0)
    sentences: bool = _named("RIGHTO_SENTENCES", True)

    redis_url: RedisUrl = _named("REDIS_URL", "")
    redis_options: Options = _named("RIGHTO_REDIS_OPTIONS", "")
    data_dir: Path | None = _named("RIGHTO_DATA_DIR", None)
    disposable: bool = _named("RIGHTO_REDIS_DISPOSABLE", False)
    lease: float = _named("RIGHTO_LEASE_SECONDS", 10, ge=0.5, le=300)
    grace: float = _named("RIGHTO_GRACE_SECONDS", 3, ge=0, le=300)

    plugins: Annotated[tuple[str, ...], Listed] = _named("RIGHTO_TOOLS", ())
    mcp_config: Path | None = _named("RIGHTO_MCP_CONFIG", None)
    log_level: Annotated[Literal["info", "warning", "error"], Lower] = _named(
        "RIGHTO_LOG_LEVEL", "info"
    )

    # The weather tool reads these for itself. They are here so that a wrong one stops the start.
    weather_url: Url = _named("RIGHTO_WEATHER_URL", "")
    geocoding_url: Url = _named("RIGHTO_GEOCODING_URL", "")
    weather_key: str = _named("RIGHTO_WEATHER_API_KEY", "")

    for_tools: dict[str, str] = Field(default_factory=dict, repr=False)

    @classmethod
    def load(cls, environment: Mapping[str, str] | None = None) -> Settings:
        settings, wrong = cls.sift(read_environment() if environment is None else environment)
        if wrong:
            raise SettingsError(" ".join(wrong.values()))
        return settings

    @classmethod
    def sift(cls, environment: Mapping[str, str]) -> tuple[Settings, dict[str, str]]:
        """The settings that are right, and by name what is wrong with each of the others."""
        given = {name: text for name, value in environment.items() if (text := _bare(value))}
        for_tools = {name: value for name, value in given.items() if name.startswith("RIGHTO_")}
        try:
            settings = cls.model_validate({**given, "for_tools": for_tools})
        except ValidationError as error:
            faults = {str(each["loc"][0]): complaint(each) for each in error.errors()}
            wrong = {name: f"{name} is wrong: {why}." for name, why in faults.items()}
            return cls.sift({name: environment[name] for name in given.keys() - wrong})[0], wrong
        if (url := settings.redis_url) and settings.redis_options:
            settings.redis_url = f"{url}{'&' if '?' in url else '?'}{settings.redis_options}"
        settings.public_url = settings.public_url.rstrip("/").removesuffix("/slack/events")
        return settings, {}

    @classmethod
    def names(cls) -> list[str]:
        return [field.alias for field in cls.model_fields.values() if field.alias]

    @property
    def renamed(self) -> dict[str, str]:
        return renamed(self.for_tools)

    @property
    def standard_names(self) -> dict[str, str]:
        """The standard name of each renamed command, by the name that people type."""
        return {given: name for name, given in self.renamed.items()}

    def standard_command(self, typed: str) -> str:
        """A typed slash command without its slash, and under its standard name."""
        name, space, rest = typed.removeprefix("/").partition(" ")
        return self.standard_names.get(name.lower(), name) + space + rest

    @property
    def has_model(self) -> bool:
        return bool(self.api_key or self.base_url) and self.model.lower() != NO_MODEL

    @property
    def http(self) -> bool:
        """Slack calls Righto if it has a public URL, or a signing secret and no app token."""
        return bool(self.public_url or (self.slack_signing_secret and not self.slack_app_token))

    @property
    def folder(self) -> Path:
        shared = Path(os.environ.get("XDG_DATA_HOME") or "~/.local/share")
        return self.data_dir or shared / "righto"

    @property
    def storage(self) -> str:
        """Where the data is, in words that hold no password."""
        return "the Redis at REDIS_URL" if self.redis_url else f"the private Redis in {self.folder}"

    @property
    def trusts_any_redis(self) -> bool:
        return bool(re.search(r"(?i)^rediss.*[?&]ssl_cert_reqs=none", self.redis_url))

    def serves(self, person: str, profile: Profile) -> bool:
        listed = not self.allowed or person in self.allowed
        return listed and (self.outsiders or not profile.outsider)

    def missing(self) -> dict[str, str]:
        """The settings that serving Slack needs and lacks, each with a line that says so."""
        page, fixes = "the app's Basic Information page", {}
        if not self.slack_bot_token:
            fixes["SLACK_BOT_TOKEN"] = "`righto manifest` creates the app that gives you one"
        if self.http and not self.slack_signing_secret:
            fixes["SLACK_SIGNING_SECRET"] = f"Copy it from {page}"
        if not self.http and not self.slack_app_token:
            fixes["SLACK_APP_TOKEN"] = f"Generate one with the scope connections:write on {page}"
        if not self.redis_url and not self.data_dir:
            fixes["REDIS_URL"] = "Set it, or RIGHTO_DATA_DIR to a folder that lasts"
        return {name: f"{name} is not set. {fix}." for name, fix in fixes.items()}

    def require_slack(self) -> None:
        if missing := self.missing():
            raise SettingsError(" ".join(missing.values()))

    def require_commands(self, tools: Registry) -> None:
        """Renaming must leave each slash command a name of its own."""
        standard = {usage.split()[0] for usage in usages(tools)}
        if unknown := self.renamed.keys() - standard:
            raise SettingsError(
                f"RIGHTO_COMMANDS is wrong: there is no /{min(unknown)}. "
                f"It can rename {', '.join(sorted(standard))}."
            )
        if len({self.renamed.get(name, name) for name in standard}) < len(standard):
            raise SettingsError("RIGHTO_COMMANDS is wrong: give each command a name of its own.")


def read_environment() -> dict[str, str]:
    """A line of `.env` that is no setting is refused: it may have been meant to keep people out."""
    try:
        with open(".env", encoding="utf-8-sig") as file:
            lines = list(parse_stream(file))
    except FileNotFoundError, IsADirectoryError:
        lines = []
    except OSError as error:
        raise SettingsError(f".env can't be read: {error.strerror}.") from None
    except UnicodeError:
        raise SettingsError(".env can't be read. Save it as UTF-8 text.") from None
    found = {}
    for key, value, (text, start), broken in lines:
        if broken or (key and (value is None or not re.fullmatch(r"[\w.-]+", key, re.ASCII))):
            number = start + text[: len(text) - len(text.lstrip())].count("\n")
            raise SettingsError(f".env is wrong at line {number}: it must be NAME=value.")
        if key and value is not None:
            found[key.upper()] = value
    return found | dict(os.environ)


def _bare(value: str) -> str:
    """Without the spaces and quotes that get pasted into a host's dashboard along with a value."""
    quoted = QUOTED.fullmatch(value := value.strip())
    return "".join(quoted.groups("")).strip() if quoted else value

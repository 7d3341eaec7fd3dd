"""The `mcpServers` file that RIGHTO_MCP_CONFIG names."""

import json
import os
import re
from collections import Counter
from collections.abc import Mapping
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import (
    AfterValidator,
    AliasChoices,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    model_validator,
)

from righto.settings import Settings, SettingsError, Url, complaint

EVERYONE = "everyone"
VARIABLE = re.compile(r"\$\{(?:env:)?(\w+)(?::-([^}]*))?\}")
LARGEST = 1_000_000
SHAPE = 'it must look like {"mcpServers": {"time": {"command": "mcp-server-time"}}}'


def _names(value: Any) -> Any:
    if isinstance(value, bool):
        return ["*"] if value else []
    return value.replace(",", " ").split() if isinstance(value, str) else value


def _person(name: str) -> str:
    name = name.strip()
    if name.lower() in (EVERYONE, "*", "me"):
        return name.lower().replace("*", EVERYONE)
    if not re.fullmatch(r"[UW][A-Z0-9]{8,}|(?i:[UW][A-Z]*[0-9][A-Z0-9]*)", name):
        raise ValueError('it takes member ids such as U012AB3CD, "me" or "everyone", not names')
    return name.upper()


def _either(*names: str, default: Any) -> Any:
    return Field(default, validation_alias=AliasChoices(*names))


Names = Annotated[frozenset[str], BeforeValidator(_names)]
People = Annotated[frozenset[Annotated[str, AfterValidator(_person)]], BeforeValidator(_names)]


class Server(BaseModel):
    """One entry. Keys that only other MCP clients know are ignored."""

    model_config = ConfigDict(coerce_numbers_to_str=True, str_strip_whitespace=True)

    name: str
    type: str = ""
    command: str = ""
    args: list[str] = Field(default_factory=list, repr=False)
    env: dict[str, str] = Field(default_factory=dict, repr=False)
    cwd: Path = Path()
    url: Url = _either("url", "serverUrl", "httpUrl", default="")
    headers: dict[str, str] = Field(default_factory=dict, repr=False)
    users: People = frozenset()
    read_only: Names = _either("readOnly", "readonly", "read_only", default=frozenset())
    tools: Names = frozenset("*")
    seconds: float = Field(30, alias="timeoutSeconds", gt=0, le=55)

    @model_validator(mode="after")
    def _one_way_in(self) -> Self:
        if bool(self.command) == bool(self.url):
            raise ValueError('it needs either a "command" or a "url"')
        return self

    @property
    def prefix(self) -> str:
        """Starts its tools' names. Its only underscore is its last letter, so none is another's."""
        words = "-".join(re.findall(r"[a-z0-9]+", self.name.lower()))[:24]
        return f"{words if words[:1].isalpha() else f'mcp{words}'}_"

    @property
    def people(self) -> frozenset[str] | None:
        return None if EVERYONE in self.users else self.users


def read_servers(settings: Settings) -> list[Server]:
    """The servers that are not disabled, or a SettingsError that quotes no value from the file."""
    if not settings.mcp_config:
        return []
    _require_sdk()
    path = settings.mcp_config.expanduser()
    try:
        return _servers(path, {**os.environ, **settings.for_tools})
    except OSError as error:
        why = f"it can't be read ({error.strerror})"
    except json.JSONDecodeError as error:
        why = (
            f"it is not JSON at line {error.lineno}, column {error.colno} "
            "(JSON has straight double quotes, no comments and no trailing commas)"
        )
    except UnicodeError:
        why = "it must be saved as UTF-8"
    except RecursionError:
        why = SHAPE
    except ValueError as error:
        why = str(error)
    raise SettingsError(f"{path}, from RIGHTO_MCP_CONFIG, is wrong: {why}.")


def _require_sdk() -> None:
    try:
        major = version("mcp").partition(".")[0]
    except PackageNotFoundError:
        major = ""
    if major != "2":
        raise SettingsError(
            "RIGHTO_MCP_CONFIG needs version 2 of the MCP SDK. In Righto's folder, run: "
            "pip install '.[mcp]'"
        )


def _servers(path: Path, variables: Mapping[str, str]) -> list[Server]:
    if path.stat().st_size > LARGEST:
        raise ValueError("it is over 1 MB")
    file = json.loads(path.read_bytes(), object_pairs_hook=_once_each)
    entries = file.get("mcpServers", file.get("servers")) if isinstance(file, dict) else None
    if not isinstance(entries, dict) or not all(isinstance(e, dict) for e in entries.values()):
        raise ValueError(SHAPE)
    servers: dict[str, Server] = {}
    for name, entry in entries.items():
        if entry.get("disabled") in (True, "true") or entry.get("enabled") in (False, "false"):
            continue
        given = {key: value for key, value in entry.items() if value is not None}
        try:
            server = Server.model_validate({**_expanded(given, variables), "name": name})
        except ValidationError as error:
            first = error.errors()[0]
            why = complaint(first).replace("frozenset", "list")
            place = f"“{first['loc'][0]}” of “{name}”" if first["loc"] else f"“{name}”"
            raise ValueError(f"in {place}, {why}") from None
        server.cwd = path.parent.absolute() / server.cwd.expanduser()
        if (other := servers.setdefault(server.prefix, server)) is not server:
            raise ValueError(f"the names “{other.name}” and “{name}” are too alike")
    return list(servers.values())


def _once_each(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    for key, count in Counter(key for key, _ in pairs).items():
        if count > 1:
            raise ValueError(f"“{key}” is there twice")
    return dict(pairs)


def _expanded(value: Any, variables: Mapping[str, str]) -> Any:
    """With each ${NAME} or ${NAME:-default} filled in, so that secrets can stay out of the file."""

    def fill(found: re.Match[str]) -> str:
        if (filling := variables.get(found[1]) or found[2]) is None:
            raise ValueError(
                f"it uses {found[1]}, which is not set (from .env, only RIGHTO_ names count)"
            )
        return filling

    if isinstance(value, dict):
        return {key: _expanded(each, variables) for key, each in value.items()}
    if isinstance(value, list):
        return [_expanded(each, variables) for each in value]
    return VARIABLE.sub(fill, value) if isinstance(value, str) else value

"""Gathers the tools: those that come with Righto, the operator's plugins, then MCP servers'."""

import asyncio
import sys
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from importlib import import_module
from importlib.metadata import entry_points
from pathlib import Path
from types import ModuleType

from righto.settings import Settings, SettingsError, slack_takes
from righto_tools import mail
from righto_tools.help import usages
from righto_tools.kit import Record, Registry, Tool
lazy from righto import mcp_client

ENTRY_POINTS = "righto.tools"
# Where two sentences match, the earlier tool wins.
BUILT_IN = (
    "help",
    "reminders",
    "todo",
    "overview",
    "memory",
    "settings",
    "clock",
    "calculator",
    "weather",
    "threads",
    "mail",
)
OWN_KINDS = {"allowance", "card", "numbers", "preferences", "profile", "undelivered"}


class Toolbox(Registry):
    """A registry that MCP servers add their tools to, for as long as it is `connected`."""

    def __init__(self, settings: Settings) -> None:
        built_in = [import_module(f"righto_tools.{name}") for name in BUILT_IN]
        super().__init__(built_in, settings.for_tools, sentences=settings.sentences)
        self._servers: list[mcp_client.Connection] = []
        if settings.mcp_config:
            listed = mcp_client.read_servers(settings)
            self._servers = [mcp_client.Connection(each, self) for each in listed]

    @asynccontextmanager
    async def connected(self) -> AsyncIterator[None]:
        """Keeps each server connected in the background. Nothing here waits for one."""
        tasks = [asyncio.create_task(each.keep()) for each in self._servers]
        try:
            yield
        finally:
            await asyncio.gather(*(t for t in tasks if t.cancel()), return_exceptions=True)

    async def ready(self, person: str, name: str = "") -> None:
        """Raises Unavailable if the name belongs to a server that has never started."""
        if name not in self.tools:
            for server in self._servers:
                await server.arrival(person, name)


def load_tools(settings: Settings) -> Toolbox:
    """Every tool, or a SettingsError that says what is wrong with one of the operator's."""
    try:
        mail.check_settings(settings.for_tools)
    except ValueError as error:
        raise SettingsError(str(error)) from None
    tools = Toolbox(settings)
    plugins = [(_importable(name), "RIGHTO_TOOLS") for name in settings.plugins]
    plugins += [(e.module, f"the plugin {e.name}") for e in entry_points(group=ENTRY_POINTS)]
    for name, source in plugins:
        try:
            _install(import_module(name), tools, settings)
        except Exception as error:
            why = " ".join(str(error).split())
            if not isinstance(error, TypeError | ValueError):
                why = f"{type(error).__name__}: {why}"
            raise SettingsError(f"The module {name}, from {source}, does not load: {why}") from None
    return tools


def _importable(name: str) -> str:
    """The name to import, for a module or for a .py file whose folder is then on the path."""
    is_path = name.endswith(".py") or "/" in name
    path = Path(name).expanduser()
    if (folder := str(path.parent.absolute() if is_path else Path.cwd())) not in sys.path:
        sys.path.append(folder)
    return path.stem if is_path else name


def _install(module: ModuleType, tools: Registry, settings: Settings) -> None:
    declared = [each for each in vars(module).values() if isinstance(each, Tool)]
    if not declared:
        where = getattr(module, "__file__", None) or "It"
        raise TypeError(f"{where} has no tools. Put @tool on a function, or import one there.")
    for each in declared:
        each.check()
    if mistake := next(_record_mistakes(module), ""):
        raise TypeError(mistake)
    plugin = Registry([module], settings.for_tools)
    for kind in plugin.kinds.values():
        tools.add_kind(kind)
    for each in (each for each in plugin if tools.tools.get(each.name) is not each):
        taken = usages(tools)
        tools.add(each)
        for usage in (command.usage for command in each.commands):
            name = usage.partition(" ")[0]
            if not slack_takes(settings.renamed.get(name, name)):
                raise ValueError(f"Slack won't take “/{name}”, a command of {each.name}.")
            if usage in taken:
                raise ValueError(f"“/{usage}”, a command of {each.name}, is already another's.")


def _record_mistakes(module: ModuleType) -> Iterator[str]:
    for each in vars(module).values():
        if not isinstance(each, type) or not issubclass(each, Record):
            continue
        if each.__module__.partition(".")[0] == "righto_tools":
            continue
        if (kind := getattr(each, "kind", "")) in OWN_KINDS:
            yield f"The record {each.__name__} needs another kind: Righto itself uses “{kind}”."
        if not kind and not each.__subclasses__():
            yield f'The record {each.__name__} needs a line like kind = "{each.__name__.lower()}".'

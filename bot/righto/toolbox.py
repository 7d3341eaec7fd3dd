"""Gathers the tools: those that come with Righto, then the operator's."""

import os
import sys
from importlib import import_module
from importlib.metadata import entry_points
from types import ModuleType

from righto.settings import Settings, SettingsError
from righto_tools.kit import Registry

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
)


def load_tools(settings: Settings) -> Registry:
    modules = [import_module(f"righto_tools.{name}") for name in BUILT_IN]
    if settings.plugins:
        sys.path.append(os.getcwd())
    modules += [_plugin(name, "RIGHTO_TOOLS") for name in settings.plugins]
    modules += [_plugin(e.module, f"the plugin {e.name}") for e in entry_points(group=ENTRY_POINTS)]
    try:
        return Registry(modules, settings.for_tools, sentences=settings.sentences)
    except ValueError as error:
        raise SettingsError(f"{error} Rename one, or take it out of RIGHTO_TOOLS.") from None


def _plugin(name: str, source: str) -> ModuleType:
    try:
        return import_module(name)
    except Exception as error:
        raise SettingsError(
            f"The module {name}, from {source}, does not load: {type(error).__name__}: {error}"
        ) from None

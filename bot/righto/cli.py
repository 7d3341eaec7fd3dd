"""The `righto` program. Each command imports only what it needs, so that all start quickly."""

import argparse
import json
import os
import signal
import sys
from collections.abc import Coroutine
from io import TextIOWrapper
from typing import Any
lazy from importlib import metadata

lazy import uvloop

from righto import logs
from righto.settings import Settings, SettingsError, read_environment
lazy import righto.backup as backups
lazy import righto.terminal.chat as terminal
lazy from righto import inspection
lazy from righto.doctor import report
lazy from righto.slack.manifest import creation_link
lazy from righto.slack.manifest import manifest as app_manifest
lazy from righto.slack.serve import serve
lazy from righto.spelling import check_spelling
lazy from righto.toolbox import load_tools


def main() -> None:
    arguments = _parser().parse_args()
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # Not every locale has every character.
    try:
        sys.exit(arguments.run(arguments))
    except SettingsError as error:
        sys.exit(f"righto: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:
        sys.stdout = None  # The reader has gone, so there is nothing to flush to.


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="righto", description="A personal assistant for Slack.")
    parser.add_argument(
        "--version", action="store_const", dest="run", const=version, help="show the version"
    )
    parser.set_defaults(run=chat)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for run in (chat, slack, manifest, doctor, when, explain, backup, restore):
        command = commands.add_parser(run.__name__, help=run.__doc__, description=run.__doc__)
        command.set_defaults(run=run)
        if run in (when, explain):
            command.add_argument("words", nargs="+", help="or - to read JSON lines")
        if run is backup:
            command.add_argument("file", metavar="FILE", help="or - for standard output")
            command.add_argument("--replace", action="store_true", help="overwrite FILE")
        if run is restore:
            command.add_argument("file", metavar="FILE", help="or - for standard input")
            how = command.add_mutually_exclusive_group()
            how.add_argument("--replace", action="store_true", help="overwrite its people's data")
            how.add_argument("--check", action="store_true", help="only check the file")
    return parser


def version(_: argparse.Namespace) -> None:
    try:
        print("righto", metadata.version("righto"))
    except metadata.PackageNotFoundError:
        print("righto, run from a checkout")


def chat(_: argparse.Namespace) -> None:
    """Talk to Righto in this terminal, or pipe lines to it (the default)."""
    logs.configure("error")
    _run(terminal.chat(Settings.load()))


def slack(_: argparse.Namespace) -> None:
    """Serve a Slack workspace."""
    # A host may ask it to stop while it is still loading.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    # aiohttp keeps only its hooks in these lists, and their compiled form loads the C++ runtime.
    os.environ.setdefault("FROZENLIST_NO_EXTENSIONS", "1")
    settings = Settings.load()
    logs.configure(settings.log_level)
    check_spelling(read_environment())
    _run(serve(settings))


def manifest(_: argparse.Namespace) -> None:
    """Print the Slack app's manifest, and the link that creates the app."""
    settings = Settings.load()
    tools = load_tools(settings)
    settings.require_commands(tools)
    app = app_manifest(tools, settings)
    print(json.dumps(app, indent=2), flush=True)
    print(f"\nCreate the app at:\n{creation_link(app)}", file=sys.stderr)


def doctor(_: argparse.Namespace) -> int:
    """Check the settings, Slack, Redis, the tools and the model, and say how to fix them."""
    logs.configure("error")
    return 0 if _run(report()) else 1


def when(arguments: argparse.Namespace) -> int:
    """Show how a time phrase is understood."""
    return inspection.when(" ".join(arguments.words))


def explain(arguments: argparse.Namespace) -> int:
    """Show which call a sentence makes with no model."""
    return inspection.explain(" ".join(arguments.words), Settings.load())


def backup(arguments: argparse.Namespace) -> None:
    """Save everyone's data to a file."""
    said = _run(backups.save(Settings.load(), arguments.file, replace=arguments.replace))
    print(said, file=sys.stderr if arguments.file == "-" else sys.stdout)


def restore(arguments: argparse.Namespace) -> None:
    """Check a backup, then load it."""
    how = {"replace": arguments.replace, "check": arguments.check}
    print(_run(backups.restore(Settings.load(), arguments.file, **how)))


def _run(work: Coroutine[Any, Any, Any]) -> Any:
    return uvloop.run(work)

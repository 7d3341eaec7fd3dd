"""The `righto` program. Each command imports only what it needs, so that all start quickly."""

import argparse
import json
import sys
from collections.abc import Coroutine
from importlib.metadata import version
from typing import Any

from righto import logs
from righto.settings import Settings, SettingsError


def main() -> None:
    arguments = _parser().parse_args()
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
    parser.add_argument("--version", action="version", version=f"righto {version('righto')}")
    parser.set_defaults(run=chat)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for run in (chat, slack, manifest, when, explain):
        command = commands.add_parser(run.__name__, help=run.__doc__, description=run.__doc__)
        command.set_defaults(run=run)
        if run in (when, explain):
            command.add_argument("words", nargs="+", help="or - to read JSON lines")
    return parser


def chat(_: argparse.Namespace) -> None:
    """Talk to Righto in this terminal, or pipe lines to it (the default)."""
    from righto.terminal.chat import chat

    logs.configure("error")
    _run(chat(Settings.load()))


def slack(_: argparse.Namespace) -> None:
    """Serve a Slack workspace."""
    from righto.slack.serve import serve

    settings = Settings.load()
    logs.configure(settings.log_level)
    _run(serve(settings))


def manifest(_: argparse.Namespace) -> None:
    """Print the Slack app's manifest, and the link that creates the app."""
    from righto.slack.manifest import creation_link, manifest
    from righto.toolbox import load_tools

    settings = Settings.load()
    app = manifest(load_tools(settings), settings)
    print(json.dumps(app, indent=2), flush=True)
    print(f"\nCreate the app at:\n{creation_link(app)}", file=sys.stderr)


def when(arguments: argparse.Namespace) -> int:
    """Show how a time phrase is understood."""
    from righto import inspection

    return inspection.when(" ".join(arguments.words))


def explain(arguments: argparse.Namespace) -> int:
    """Show which call a sentence makes with no model."""
    from righto import inspection

    return inspection.explain(" ".join(arguments.words), Settings.load())


def _run(work: Coroutine[Any, Any, Any]) -> Any:
    import uvloop

    return uvloop.run(work)

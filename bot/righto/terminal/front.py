"""What the assistant and its tools ask of the terminal."""

import getpass
import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext
from pathlib import Path
from typing import Any

from tzlocal import get_localzone_name

from righto.jobs import Request
from righto.outbox import Message
from righto.terminal.screen import Screen
from righto_tools import when
from righto_tools.kit import Profile, Refusal, Scene, Target
from righto_tools.kit.scene import LARGEST_FILE


class TerminalFront:
    def __init__(self, screen: Screen) -> None:
        self._screen = screen

    async def send(self, message: Message, *, doubtful: bool, draft: bool) -> None:
        """What comes through the outbox: reminders, and whatever else nobody just asked for."""
        for reply in () if draft else message.parts.values():
            self._screen.show(reply)
        message.parts.clear()  # A terminal cannot update, so next time it prints only what is new.

    async def profile(self, person: str, known: Profile | None) -> dict[str, Any]:
        zone = when.find_zone(get_localzone_name() or "UTC")
        locale = os.environ.get("LC_ALL") or os.environ.get("LC_TIME") or os.environ.get("LANG", "")
        locale = locale.partition(".")[0].replace("_", "-")
        return {
            "name": getpass.getuser(),
            "zone": zone.key if zone else "UTC",
            "locale": locale if "-" in locale else "en-US",
        }

    async def read(self, text: str) -> tuple[str, dict[str, Target]]:
        return text, {}

    @asynccontextmanager
    async def busy(self, request: Request) -> AsyncIterator[None]:
        console = self._screen.console
        with console.status("") if console.is_terminal else nullcontext():
            yield

    async def reaches(self, person: str, target: Target) -> bool:
        return False

    async def read_thread(self, scene: Scene) -> list[tuple[str, str]]:
        raise Refusal("There are no threads in the terminal.")

    async def read_file(self, scene: Scene, name: str) -> bytes:
        path = Path(os.path.expanduser(name))
        try:
            if not path.is_file():
                raise Refusal(f"There is no file named {name}.")
            with path.open("rb") as file:
                return file.read(LARGEST_FILE + 1)
        except OSError as error:
            raise Refusal(f"I can't read {name}: {error.strerror}.") from None

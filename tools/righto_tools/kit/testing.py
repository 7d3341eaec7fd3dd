"""Try a tool with no Slack, Redis or model."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import datetime
from types import ModuleType
from typing import Any
from zoneinfo import ZoneInfo

from righto_tools.kit.change import Change
from righto_tools.kit.me import Me
from righto_tools.kit.person import Preferences, Profile
from righto_tools.kit.record import Record
from righto_tools.kit.refusal import NotFound
from righto_tools.kit.registry import Registry
from righto_tools.kit.reply import Call, Reply
from righto_tools.kit.scene import Scene, Target
from righto_tools.kit.web import Web


class MemoryShelf:
    def __init__(self) -> None:
        self.stored: dict[str, dict[str, str]] = defaultdict(dict)

    async def get(self, kind: str, key: str) -> str | None:
        return self.stored[kind].get(key)

    async def all(self, kind: str) -> dict[str, str]:
        return dict(self.stored[kind])


@dataclass
class MemoryWorkspace:
    """A workspace with whatever a test puts in it."""

    unreachable: set[str] = field(default_factory=set)
    thread: list[tuple[str, str]] = field(default_factory=list)
    files: dict[str, bytes] = field(default_factory=dict)

    async def reaches(self, person: str, target: Target) -> bool:
        return target.id not in self.unreachable

    async def read_thread(self, scene: Scene) -> list[tuple[str, str]]:
        return self.thread

    async def read_file(self, scene: Scene, name: str) -> bytes:
        if name not in self.files:
            raise NotFound(f"There is no file named {name}.")
        return self.files[name]


class Trial:
    """One person with the tools of some modules, who confirms everything.

    It starts on Monday 4 January 2027 at 10:00 in New York; set `now` to move on. Each committed
    Change is added to `changes`, what the card says of each outside effect is added to `cards`,
    and a Refusal is raised as it is.
    """

    def __init__(self, *modules: ModuleType, settings: dict[str, str] | None = None) -> None:
        self.settings = settings or {}
        self.tools = Registry(modules, self.settings)
        self.profile = Profile(name="Ann", zone="America/New_York")
        self.now = datetime(2027, 1, 4, 10, tzinfo=ZoneInfo(self.profile.zone))
        self.scene = Scene()
        self.workspace = MemoryWorkspace()
        self.shelf = MemoryShelf()
        self.changes: list[Change] = []
        self.cards: list[str] = []
        for tool in self.tools:
            tool.check()

    def me(self) -> Me:
        stored = self.shelf.stored[Preferences.kind].get("me")
        preferences = Preferences.load("me", stored) if stored else Preferences()
        return Me(
            "U1",
            self.now,
            self.profile,
            preferences,
            self.shelf,
            self.scene,
            self.workspace,
            Web(),
            self.settings,
            self.tools,
        )

    def understand(self, text: str) -> Call | None:
        """The call that a sentence or a /command makes with no model."""
        clock = self.me().clock
        if text.startswith("/"):
            return self.tools.command(text[1:], clock)
        return self.tools.understand(text, clock)

    async def say(self, text: str) -> Reply:
        if not (call := self.understand(text)):
            raise LookupError(f"No sentence or command matches {text!r}.")
        return await self.call(call.tool, **call.arguments)

    async def call(self, name: str, /, **arguments: Any) -> Reply:
        tool, me = self.tools.tools[name], self.me()
        arguments = tool.validate(arguments)
        if not tool.read_only and not tool.plans:
            self.cards.append(tool.summary(me, arguments))
        try:
            result = await tool.run(me, arguments)
        finally:
            await me.web.close()
        if isinstance(result, Reply):
            return result
        await self.commit(me, result)
        return Reply(text=result.receipt or result.summary, rows=list(result.rows))

    async def wake(self, now: datetime) -> list[Change]:
        """Moves the clock on, and wakes each record that is due by then, once."""
        self.now, seen = now, len(self.changes)
        for kind in self.tools.kinds.values():
            me = self.me()
            for record in await me.all(kind):
                if record.wake_at and record.wake_at.timestamp() <= now.timestamp():
                    await self.commit(me, await record.wake(me))
        return self.changes[seen:]

    async def all[R: Record](self, kind: type[R]) -> list[R]:
        return await self.me().all(kind)

    async def commit(self, me: Me, change: Change) -> None:
        edits, counters = await me.number(await me.edits(change))
        for edit in edits + counters:
            if edit.after is None:
                self.shelf.stored[edit.kind].pop(edit.key, None)
            else:
                self.shelf.stored[edit.kind][edit.key] = edit.after
        if change.erase:
            self.shelf.stored.clear()
        self.changes.append(change)

"""A tool's whole view of the world, bound to one person."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property
from typing import Protocol
from zoneinfo import ZoneInfo

from righto_tools import when
from righto_tools.kit.change import Change, Edit
from righto_tools.kit.clock import Clock
from righto_tools.kit.naming import NUMBER, choose
from righto_tools.kit.person import Preferences, Profile
from righto_tools.kit.record import Item, Record
from righto_tools.kit.refusal import NotFound
from righto_tools.kit.scene import Scene, Workspace
from righto_tools.kit.web import Web
lazy from righto_tools.kit.registry import Registry

NUMBERS = "numbers"  # The kind that holds the last number given out for each other kind.


class Shelf(Protocol):
    """One person's stored JSON, for reading. Only a committed Change writes."""

    async def get(self, kind: str, key: str) -> str | None: ...

    async def all(self, kind: str) -> dict[str, str]: ...


@dataclass
class Me:
    """The person who asked. Reading their records makes the answer private.

    `settings` holds the operator's RIGHTO_* variables.
    """

    id: str
    moment: datetime
    profile: Profile
    _preferences: Preferences
    _shelf: Shelf
    scene: Scene
    workspace: Workspace
    web: Web
    settings: Mapping[str, str]
    tools: Registry
    touched: bool = field(default=False, init=False)
    borrowed: set[str] = field(default_factory=set, init=False)
    _read: dict[str, dict[str, str | None]] = field(
        default_factory=lambda: defaultdict(dict), init=False
    )

    @cached_property
    def clock(self) -> Clock:
        chosen = self._preferences
        self.touched |= bool(chosen.zone)  # Unlike the profile's zone, colleagues cannot see it.
        now = self.moment.astimezone(ZoneInfo(chosen.zone or self.profile.zone))
        day_first = when.day_first(self.profile.locale)
        has_source = self.scene.source is not None
        return Clock(now, day_first, chosen.default_time, chosen.quiet_hours, has_source)

    @property
    def metric(self) -> bool:
        """Their choice of units, or else the custom where they live."""
        if self._preferences.units:
            return self._preferences.units == "metric"
        return self.profile.locale != "en-US" or not self.clock.zone.key.startswith(
            ("America/", "US/", "Pacific/Honolulu")
        )

    def afresh(self) -> Me:
        """The same person, having read nothing yet."""
        return replace(self)

    async def preferences(self) -> Preferences:
        return await self.get(Preferences, "me") or Preferences()

    async def get[R: Record](self, kind: type[R], key: str) -> R | None:
        stored = await self._stored(kind.kind, key)
        return None if stored is None else self._open(kind, {key: stored})[0]

    async def all[R: Record](self, kind: type[R]) -> list[R]:
        """Every record of a kind, lowest number first."""
        self.touched = True
        stored = await self._shelf.all(kind.kind)
        self._read[kind.kind].update(stored)
        return sorted(self._open(kind, stored), key=lambda record: (len(record.key), record.key))

    async def find[Named: Item](
        self, kind: type[Named], name: str, prefer: Callable[[Named], bool] | None = None
    ) -> Named:
        """The item that a number or some words name, looking first at those that are preferred."""
        if number := NUMBER.fullmatch(name.strip()):
            if item := await self.get(kind, number[1]):
                return item
            raise NotFound(f"You have no {kind.noun} #{number[1]}.", "item")
        return choose(await self.all(kind), name, kind.noun, prefer)

    async def edits(self, change: Change) -> list[Edit]:
        """The change, against each record as the tool read it."""
        afters: Iterable[tuple[Record, str | None]] = [
            *((record, record.model_dump_json(exclude={"key"})) for record in change.put),
            *((record, None) for record in change.delete),
        ]
        return [
            Edit(r.kind, r.key, await self._stored(r.kind, r.key) if r.key else None, after)
            for r, after in afters
        ]

    async def number(self, edits: Sequence[Edit]) -> tuple[list[Edit], list[Edit]]:
        """The edits with a number for each new item, and the edits that use those numbers up."""
        counters: dict[str, Edit] = {}
        numbered = []
        for edit in edits:
            if not edit.key:
                if not (counter := counters.get(edit.kind)):
                    last = await self._shelf.get(NUMBERS, edit.kind)
                    counter = Edit(NUMBERS, edit.kind, last, last)
                key = str(int(counter.after or 0) + 1)
                counters[edit.kind] = counter._replace(after=key)
                edit = edit._replace(key=key)
            numbered.append(edit)
        return numbered, list(counters.values())

    async def _stored(self, kind: str, key: str) -> str | None:
        self.touched = True
        if key not in self._read[kind]:
            self._read[kind][key] = await self._shelf.get(kind, key)
        return self._read[kind][key]

    def _open[R: Record](self, kind: type[R], stored: dict[str, str]) -> list[R]:
        records = kind.load_all(stored)
        if issubclass(kind, Item):
            items: list[Item] = records  # type: ignore[assignment]
            self.borrowed.update(i.text for i in items if i.source and i.source.borrowed)
        return records

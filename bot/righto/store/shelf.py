"""Reading one person's data."""

import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import batched
from typing import Any

from pydantic_core import to_json

from righto.store import scripts
from righto.store.connection import Link
from righto.store.keys import Keys

type Read = tuple[str, ...]

FRESH_FOR = 0.1  # seconds; any longer, and the person may have erased it with another request


@dataclass(frozen=True)
class Reads:
    """The commands that read a person's data."""

    keys: Keys
    person: str

    def record(self, kind: str, key: str) -> Read:
        return "HGET", self.keys.records(self.person, kind), key

    def records(self, kind: str) -> Read:
        return "HGETALL", self.keys.records(self.person, kind)

    def singles(self, kinds: Iterable[str]) -> list[Read]:
        return [self.record(kind, "me") for kind in kinds]

    def note(self, name: str) -> Read:
        return "GET", self.keys.note(self.person, name)

    def history(self, conversations: Iterable[str]) -> list[Read]:
        lists = (self.keys.history(self.person, each) for each in conversations)
        tokens = self.keys.counter("tokens", self.person)
        return [*(("LRANGE", each, "0", "-1") for each in lists), ("GET", tokens)]


class Ahead:
    """What was read as a job was handed out. Each reply serves once, and only while it is fresh."""

    def __init__(self, reads: Sequence[Read] = (), replies: Sequence[Any] = ()) -> None:
        self._until = time.monotonic() + FRESH_FOR
        self._replies = {
            read: dict(batched(reply, 2, strict=True)) if read[0] == "HGETALL" else reply
            for read, reply in zip(reads, replies, strict=True)
        }

    def take(self, reads: list[Read]) -> list[Any] | None:
        """A reply to every one of them, or nothing."""
        if self._replies.keys() >= set(reads) and time.monotonic() < self._until:
            return [self._replies.pop(read) for read in reads]
        return None

    def discard(self) -> None:
        self._replies.clear()


@dataclass(frozen=True)
class Shelf:
    """One person's data, with no way to name another person."""

    _link: Link
    _reads: Reads
    _ahead: Ahead

    async def get(self, kind: str, key: str) -> str | None:
        stored: str | None = await self._one(self._reads.record(kind, key))
        return stored

    async def all(self, kind: str) -> dict[str, str]:
        stored: dict[str, str] = await self._one(self._reads.records(kind))
        return stored

    async def singles(self, *kinds: str) -> list[str | None]:
        """The person's one record of each kind."""
        return await self._several(self._reads.singles(kinds))

    async def note(self, name: str) -> str | None:
        value: str | None = await self._one(self._reads.note(name))
        return value

    async def history(self, *conversations: str) -> tuple[list[list[str]], int]:
        """The entries of each conversation, and the model tokens that the person spent today."""
        *entries, spent = await self._several(self._reads.history(conversations))
        return entries, int(spent or 0)

    async def _one(self, read: Read) -> Any:
        known = self._ahead.take([read])
        return known[0] if known else await self._link.call(*read)

    async def _several(self, reads: list[Read]) -> list[Any]:
        return self._ahead.take(reads) or list(
            await self._link.script(scripts.READ, self._reads.keys.prefix, to_json(reads))
        )

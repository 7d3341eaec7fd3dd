"""Reading one person's data."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import batched
from typing import Any

from pydantic_core import to_json

from righto.store import scripts
from righto.store.connection import Link
from righto.store.keys import Keys

type Read = tuple[str, ...]
type Replies = dict[Read, Any]


@dataclass(frozen=True)
class Reads:
    """The commands that read it."""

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


@dataclass(frozen=True)
class Shelf:
    """It has no way to name another person. What was read `_ahead` is used once, then read anew."""

    _link: Link
    _reads: Reads
    _ahead: Replies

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
        return self._ahead.pop(read) if read in self._ahead else await self._link.call(*read)

    async def _several(self, reads: list[Read]) -> list[Any]:
        if self._ahead.keys() >= set(reads):
            return [self._ahead.pop(read) for read in reads]
        return list(await self._link.script(scripts.READ, self._reads.keys.prefix, to_json(reads)))


def paired(reads: Sequence[Read], replies: Sequence[Any]) -> Replies:
    """What a script read, as it would have come from Redis directly."""
    return {
        read: dict(batched(reply, 2, strict=True)) if read[0] == "HGETALL" else reply
        for read, reply in zip(reads, replies, strict=True)
    }

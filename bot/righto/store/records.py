"""One workspace's data: reading it, admitting work, and committing."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from typing import Any
from urllib.parse import unquote

from pydantic_core import to_json

from righto.store import scripts
from righto.store.connection import Link, StoreDown, digest
from righto.store.keys import Keys
from righto.store.queues import Hands, Ticket
from righto.store.transaction import DAY, Conflict, Full, LeaseLost, Queue, Transaction
from righto_tools.kit import Edit

NOTE_DAYS = 30


class Admission(StrEnum):
    ACCEPTED = "accepted"
    SEEN = "seen"
    TOO_FAST = "too fast"
    STILL_TOO_FAST = "still too fast"


@dataclass(frozen=True)
class PersonShelf:
    """The reading side that a tool gets, with no way to name another person."""

    _link: Link
    _hash: Callable[[str], str]

    async def get(self, kind: str, key: str) -> str | None:
        stored: str | None = await self._link.call("HGET", self._hash(kind), key)
        return stored

    async def all(self, kind: str) -> dict[str, str]:
        stored: dict[str, str] = await self._link.call("HGETALL", self._hash(kind))
        return stored


class Store:
    def __init__(self, link: Link, workspace: str) -> None:
        self.link = link
        self.keys = Keys(workspace)
        self.on_due: Callable[[float], None] = lambda at: None
        self.hands: Hands | None = None

    def shelf(self, person: str) -> PersonShelf:
        return PersonShelf(self.link, lambda kind: self.keys.records(person, kind))

    def begin(self, person: str) -> Transaction:
        return Transaction(self.keys, person)

    async def singles(self, person: str, *kinds: str) -> list[str | None]:
        """The person's one record of each kind."""
        return await self._read(*(["HGET", self.keys.records(person, k), "me"] for k in kinds))

    async def note(self, person: str, name: str) -> str | None:
        value: str | None = await self.link.call("GET", self.keys.note(person, name))
        return value

    async def history(self, person: str, *conversations: str) -> tuple[list[list[str]], int]:
        """The entries of each conversation, and the model tokens that the person spent today."""
        *entries, spent = await self._read(
            *(["LRANGE", self.keys.history(person, each), "0", "-1"] for each in conversations),
            ["GET", self.keys.counter("tokens", person)],
        )
        return entries, int(spent or 0)

    async def admit(
        self, person: str, id: str, queue: Queue, lane: str, job: str, limit: int, note: str = ""
    ) -> Admission:
        """Saves a request once, however often it arrives, and sets a note with it if asked."""
        keys = self.keys
        seen, rate = keys.counter("seen", id), keys.counter("rate", person)
        noted = note and keys.note(person, note)
        arguments = (seen, rate, limit, queue, lane, job, noted, NOTE_DAYS * DAY)
        # If the caller gives up waiting, the ticket that Redis hands out must still be taken.
        outcome, *_ = await asyncio.shield(self._run(scripts.ADMIT, {queue}, *arguments))
        return Admission(outcome)

    async def commit(
        self,
        tx: Transaction,
        ticket: Ticket | None = None,
        *,
        finish: bool = False,
        progress: str | None = None,
    ) -> None:
        """Writes it all, and with that finishes the ticket's job or replaces it by `progress`."""
        hashes = {kind: self.keys.records(tx.person, kind) for kind in {e.kind for e in tx.edits}}
        plan = {
            "ticket": ticket and _proof(ticket),
            "unchanged": {key: digest(value) for key, value in tx.unchanged.items()},
            "finish": finish,
            "progress": progress,
            "edits": [
                {
                    "hash": hashes[edit.kind],
                    "key": edit.key,
                    "before": edit.before or False,
                    "after": edit.after or False,
                }
                for edit in tx.edits
            ],
            "limits": [[hashes[kind], room] for kind, room in tx.room.items()],
            "commands": tx.commands,
            "jobs": tx.jobs,
        }
        given = to_json({name: value for name, value in plan.items() if value is not None})
        queues = {job.queue for job in tx.jobs} | ({ticket.queue} if ticket and finish else set())
        try:
            outcome, *at = await self._run(scripts.COMMIT, queues, given)
        finally:
            if tx.earliest is not None:
                self.on_due(tx.earliest)
        if outcome == "lost":
            raise LeaseLost
        if outcome == "conflict":
            raise Conflict(tx.edits[at[0]].kind)
        if outcome == "changed":
            raise Conflict("note")
        if outcome == "full":
            raise Full(list(tx.room)[at[0]])

    async def answers(self) -> bool:
        try:
            await asyncio.wait_for(self.link.call("EXISTS", self.keys.due), 2)
        except StoreDown, TimeoutError:
            return False
        return True

    async def holds(self, ticket: Ticket) -> bool:
        return bool(
            await self.link.call("XRANGE", self.keys.queue(ticket.queue), ticket.id, ticket.id)
        )

    async def release_due(self, now: float) -> float | None:
        """Queues a batch of what is due, and says when the next thing is."""
        due = await self.link.script(scripts.RELEASE, self.keys.prefix, now)
        return float(due) if due else None

    async def erase(self, tx: Transaction) -> None:
        """Adds the removal of everything about the person, plugins' records included."""
        records = self.keys.records(tx.person, "")
        found = {key async for keys in self.link.scan(self.keys.person(tx.person)) for key in keys}
        edited = {(edit.kind, edit.key) for edit in tx.edits}
        for kind in (
            unquote(key.removeprefix(records)) for key in found if key.startswith(records)
        ):
            stored = await self.shelf(tx.person).all(kind)
            tx.edit(Edit(kind, k, v, None) for k, v in stored.items() if (kind, k) not in edited)
        tx.delete(found)

    async def _run(
        self, script: str, queues: set[Queue], *arguments: str | bytes | int
    ) -> list[Any]:
        """Runs a script that adds work to some queues, and gives this worker its share at once."""
        hands = self.hands
        name, free = hands.reserve(queues) if hands else ("", [])
        try:
            given = (*arguments, to_json([name, free]))
            reply = await self.link.script(script, self.keys.prefix, *given)
        finally:
            if hands:
                hands.release(free)
        if hands and reply[0] in ("done", Admission.ACCEPTED):
            hands.take([Ticket.of(*taken) for taken in reply[1:]])
        return list(reply)

    async def _read(self, *commands: list[str]) -> list[Any]:
        return list(await self.link.script(scripts.READ, self.keys.prefix, to_json(commands)))


def _proof(ticket: Ticket) -> dict[str, str]:
    return {"queue": ticket.queue, "id": ticket.id, "lane": ticket.lane, "head": digest(ticket.job)}

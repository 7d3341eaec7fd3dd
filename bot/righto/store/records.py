"""One workspace's data: admitting work, and committing."""

import asyncio
from collections.abc import Callable
from enum import StrEnum
from typing import Any
from urllib.parse import unquote

from pydantic_core import to_json

from righto.store import scripts
from righto.store.connection import Link, StoreDown, digest
from righto.store.keys import Keys
from righto.store.queues import Hands, Ticket
from righto.store.shelf import Ahead, Reads, Shelf
from righto.store.transaction import DAY, Conflict, Full, LeaseLost, Queue, Queued, Transaction
from righto_tools.kit import Edit

NOTE_DAYS = 30


class Admission(StrEnum):
    ACCEPTED = "accepted"
    SEEN = "seen"
    TOO_FAST = "too fast"
    STILL_TOO_FAST = "still too fast"


class Store:
    def __init__(self, link: Link, workspace: str) -> None:
        self.link = link
        self.keys = Keys(workspace)
        self.on_due: Callable[[float], None] = lambda at: None
        self.hands: Hands | None = None

    def shelf(self, person: str, ahead: Ahead | None = None) -> Shelf:
        return Shelf(self.link, Reads(self.keys, person), ahead or Ahead())

    def begin(self, person: str) -> Transaction:
        return Transaction(self.keys, person)

    async def admit(
        self, person: str, id: str, job: Queued, limit: int, note: str = ""
    ) -> Admission:
        """Saves a request once, however often it arrives, and sets a note with it if asked."""
        keys = self.keys
        seen, rate = keys.counter("seen", id), keys.counter("rate", person)
        noted = note and keys.note(person, note)
        arguments = (seen, rate, limit, noted, NOTE_DAYS * DAY, to_json(job))
        # If the caller gives up waiting, the ticket that Redis hands out must still be taken.
        outcome, *_ = await asyncio.shield(self._run(scripts.ADMIT, [job], None, *arguments))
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
        freed = ticket.queue if ticket and finish else None
        try:
            outcome, *at = await self._run(scripts.COMMIT, tx.jobs, freed, given)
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
        self, script: str, jobs: list[Queued], freed: Queue | None, *arguments: str | bytes | int
    ) -> list[Any]:
        """Runs a script that adds jobs or frees a lane, and gives this worker its share at once."""
        hands, queues = self.hands, {job.queue for job in jobs} | ({freed} if freed else set())
        name, free = hands.reserve(queues) if hands else ("", [])
        try:
            given = (*arguments, to_json([name, free]))
            reply = await self.link.script(script, self.keys.prefix, *given)
        finally:
            if hands:
                hands.release(free)
        if hands and reply[0] in ("done", Admission.ACCEPTED):
            for *fields, replies in reply[1:]:
                ticket = Ticket.of(*fields)
                reads = next((job.reads for job in jobs if replies and job.job == ticket.job), ())
                hands.take(ticket, Ahead(reads, replies))
        return list(reply)


def _proof(ticket: Ticket) -> dict[str, str]:
    return {"queue": ticket.queue, "id": ticket.id, "lane": ticket.lane, "head": digest(ticket.job)}

"""Taking work, keeping hold of it, and taking over from workers that died."""

import secrets
from collections.abc import Iterable
from typing import NamedTuple, Protocol

from righto.store import scripts
from righto.store.connection import TIMEOUT, Link
from righto.store.keys import Keys
from righto.store.shelf import Ahead
from righto.store.transaction import Queue

BLOCK = 40


class Ticket(NamedTuple):
    """The right to do a lane's first job. If `retaken`, someone may have done part of it."""

    queue: Queue
    id: str
    lane: str
    job: str
    retaken: bool

    @classmethod
    def of(cls, queue: str, id: str, lane: str, job: str, retaken: str) -> Ticket:
        return cls(Queue(queue), id, lane, job, bool(retaken))


class Hands(Protocol):
    """A worker that can take the work that its own commit made ready, with no second call."""

    def reserve(self, queues: Iterable[Queue]) -> tuple[str, list[Queue]]:
        """Its name in the consumer groups, and those of the queues that it keeps a slot free in."""

    def release(self, queues: Iterable[Queue]) -> None: ...

    def take(self, ticket: Ticket, ahead: Ahead) -> None: ...


class Queues:
    """One worker's side of the consumer groups."""

    def __init__(self, link: Link, keys: Keys) -> None:
        self._link = link
        self._waiting = Link(link.url, timeout=BLOCK + TIMEOUT, blocking=True)
        self._renewing = Link(link.url)  # A lease must not run out behind a burst of commits.
        self._keys = keys
        self.name = secrets.token_hex(6)

    async def open(self, queue: Queue) -> None:
        await self._run(scripts.OPEN, queue)

    async def take(self, queue: Queue, most: int) -> list[Ticket]:
        """Waits a while for work."""
        stream = self._keys.queue(queue)
        command = ["GROUP", "workers", self.name, "COUNT", most, "BLOCK", BLOCK * 1000]
        reply = await self._waiting.call("XREADGROUP", *command, "STREAMS", stream, ">", at=stream)
        return [Ticket.of(queue, id, **fields) for _, read in reply or () for id, fields in read]

    async def renew(self, tickets: Iterable[Ticket]) -> None:
        await self._renewing.script(scripts.RENEW, self._keys.prefix, self.name, *_ids(tickets))

    async def hand_back(self, tickets: Iterable[Ticket]) -> None:
        await self._run(scripts.HAND_BACK, *_ids(tickets))

    async def leave(self) -> None:
        """Hands back whatever Redis thinks this worker holds, even if that never arrived."""
        await self._waiting.close()
        await self._renewing.close()
        await self._run(scripts.LEAVE, self.name, *Queue)

    async def rescue(self, lease: float) -> float | None:
        """Frees work that nobody has renewed for `lease` seconds. Says how soon more may be."""
        left = await self._run(scripts.RESCUE, int(lease * 1000), *Queue)
        return left and left / 1000

    async def depths(self) -> dict[Queue, int]:
        """How many lanes have work, in each queue."""
        return {queue: await self._link.call("XLEN", self._keys.queue(queue)) for queue in Queue}

    async def _run(self, script: str, *arguments: str | int) -> int | None:
        reply: int | None = await self._link.script(script, self._keys.prefix, *arguments)
        return reply


def _ids(tickets: Iterable[Ticket]) -> list[str]:
    return [word for ticket in tickets for word in (ticket.queue, ticket.id)]

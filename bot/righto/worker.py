"""Takes jobs from the queues and holds each until its handler commits its end."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from functools import partial

from righto import logs
from righto.store import (
    Ahead,
    LeaseLost,
    Queue,
    Queues,
    Shelf,
    Store,
    StoreDown,
    Ticket,
    Transaction,
)

SLOTS = {
    Queue.SAY: 1000,
    Queue.ACT: 200,
    Queue.POST: 500,
    Queue.WAKE: 50,
    Queue.ALERT: 50,
    Queue.CHORE: 20,
}
IDLE_CHECK = 1.2  # leases between looks for dead workers, when no one holds anything
PAUSE = 0.5


async def patiently[T](ask: Callable[[], Awaitable[T]]) -> T:
    """Asks Redis until it answers, which is for what is safe to repeat."""
    warned = False
    while True:
        try:
            return await ask()
        except StoreDown as error:
            if not warned:
                logs.warn("redis_unavailable", cause=str(error))
            warned = True
            await asyncio.sleep(PAUSE)


class Work:
    """A job in hand. With no ticket it is this process's alone, and nobody would take it over."""

    def __init__(
        self,
        store: Store,
        ticket: Ticket | None = None,
        lease: float = 0,
        ahead: Ahead | None = None,
    ) -> None:
        self.store = store
        self.ticket = ticket
        self.lease = lease
        self.retaken = bool(ticket and ticket.retaken)
        self._ahead = ahead or Ahead()

    def shelf(self, person: str) -> Shelf:
        """Until the first commit, it also has what was read as the job was handed out."""
        return self.store.shelf(person, self._ahead)

    async def commit(
        self, tx: Transaction, *, finish: bool = False, progress: str | None = None
    ) -> None:
        """With a ticket it waits out a Redis outage, since the ticket makes repeating it safe."""
        self._ahead.discard()
        commit = partial(self.store.commit, tx, self.ticket, finish=finish, progress=progress)
        await (patiently(commit) if self.ticket else commit())
        if self.ticket and progress:
            self.ticket = self.ticket._replace(job=progress)

    async def make_sure(self) -> None:
        """Before doing what cannot be taken back: raises LeaseLost if the job was taken over."""
        if ticket := self.ticket:
            age = time.time() - int(ticket.id.partition("-")[0]) / 1000
            if age > self.lease / 2 and not await patiently(partial(self.store.holds, ticket)):
                raise LeaseLost


class Worker:
    def __init__(
        self, store: Store, handle: Callable[[Ticket, Work], Awaitable[None]], lease: float
    ) -> None:
        self.queues = Queues(store.link, store.keys)
        self._store = store
        self._handle = handle
        self._lease = lease
        self._held: dict[Queue, dict[Ticket, asyncio.Task[None]]] = {q: {} for q in Queue}
        self._reserved = dict.fromkeys(Queue, 0)
        self._room = {queue: asyncio.Event() for queue in Queue}
        self._interrupted: set[Ticket] = set()
        self._pumps: dict[Queue, asyncio.Task[None]] = {}
        self._upkeep: list[asyncio.Task[None]] = []

    @property
    def running(self) -> bool:
        return not any(task.done() for task in (*self._pumps.values(), *self._upkeep))

    def start(self) -> None:
        self._pumps = {queue: asyncio.create_task(self._pump(queue)) for queue in Queue}
        self._upkeep = [asyncio.create_task(self._renew()), asyncio.create_task(self._rescue())]
        self._store.hands = self

    def reserve(self, queues: Iterable[Queue]) -> tuple[str, list[Queue]]:
        free = []
        for queue in queues:
            busy = len(self._held[queue]) + self._reserved[queue]
            if busy < SLOTS[queue] and not self._pumps[queue].done():
                self._reserved[queue] += 1
                free.append(queue)
        return self.queues.name, free

    def release(self, queues: Iterable[Queue]) -> None:
        for queue in queues:
            self._reserved[queue] -= 1

    def take(self, ticket: Ticket, ahead: Ahead) -> None:
        held = self._held[ticket.queue]
        if ticket not in held:  # After a failover, Redis may give it out again.
            held[ticket] = asyncio.create_task(self._do(ticket, ahead))

    async def stop(self, grace: float) -> None:
        """Finishes what it can in `grace` seconds, replies included, and hands back the rest."""
        await _cancel(self._pumps[queue] for queue in (Queue.SAY, Queue.ACT, Queue.WAKE))
        with suppress(TimeoutError):
            async with asyncio.timeout(grace):
                while tasks := self._tasks():
                    await asyncio.wait(tasks)
                    await asyncio.sleep(0.02)  # for the post that a finished job left
        self._store.hands = None
        await _cancel([*self._pumps.values(), *self._upkeep])
        await _cancel(self._tasks())
        with suppress(StoreDown, TimeoutError):
            await asyncio.wait_for(self.queues.leave(), 1)

    def _tasks(self) -> list[asyncio.Task[None]]:
        return [task for held in self._held.values() for task in held.values()]

    async def _pump(self, queue: Queue) -> None:
        held, room = self._held[queue], self._room[queue]
        while True:
            await patiently(partial(self.queues.open, queue))
            with suppress(StoreDown):
                while True:
                    while len(held) >= SLOTS[queue]:
                        room.clear()
                        await room.wait()
                    for ticket in await self.queues.take(queue, min(100, SLOTS[queue] - len(held))):
                        self.take(ticket, Ahead())
            await asyncio.sleep(PAUSE)

    async def _do(self, ticket: Ticket, ahead: Ahead) -> None:
        try:
            await self._handle(ticket, Work(self._store, ticket, self._lease, ahead))
        except LeaseLost:
            logs.event("job_taken_over", queue=ticket.queue)
        except StoreDown:
            self._interrupted.add(ticket)
        except Exception as error:
            # Its lease runs out, and it is tried again then.
            logs.failure("job_failed", error, queue=ticket.queue)
        finally:
            del self._held[ticket.queue][ticket]
            self._room[ticket.queue].set()

    async def _renew(self) -> None:
        while True:
            await asyncio.sleep(self._lease / 5)
            with suppress(StoreDown):
                await self._keep_hold()
                if interrupted := set(self._interrupted):
                    await self.queues.hand_back(interrupted)
                    self._interrupted -= interrupted

    async def _keep_hold(self) -> None:
        if held := [ticket for tickets in self._held.values() for ticket in tickets]:
            await self.queues.renew(held)

    async def _rescue(self) -> None:
        while True:
            try:
                await self._keep_hold()  # After a stall, it must not take itself for dead.
                soonest = await self.queues.rescue(self._lease)
            except StoreDown:
                soonest = self._lease  # Nobody could renew either, so let them do that first.
            await asyncio.sleep(soonest or self._lease * IDLE_CHECK)


async def _cancel(tasks: Iterable[asyncio.Task[None]]) -> None:
    """Until they end, since an error while one cleans up takes the place of its cancellation."""
    while tasks := [task for task in tasks if task.cancel()]:
        await asyncio.wait(tasks, timeout=PAUSE)

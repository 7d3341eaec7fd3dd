"""Gets each committed post out once: retried while it may work, and kept if it never can."""

import asyncio
import json
import random
import time
from datetime import UTC, datetime
from typing import Protocol

from pydantic import BaseModel, Field

from righto import logs
from righto.jobs import Address, Errand, Post, dm_conversation
from righto.metrics import Metrics
from righto.store import LeaseLost, Queue, Transaction
from righto.worker import Work
from righto_tools.kit import Edit, Reply, Row, Undelivered

LATE_AFTER = 5
GIVE_UP_AFTER = 3 * 86_400
LONGEST_PAUSE = 20
MESSAGE_DAYS = 3
RECHECK_AFTER = 6  # leases


class Sent(BaseModel):
    channel: str
    ts: str
    digest: str = ""


class Message(BaseModel):
    """A message as it should now read, and the pieces of it that have been `sent`."""

    id: str
    owner: str
    address: Address
    created: float
    parts: dict[str, Reply] = Field(default_factory=dict)
    sent: list[Sent] = Field(default_factory=list)


class TryAgain(Exception):
    """It may work later: `after` so many seconds, if known. If `doubtful`, it may have worked."""

    def __init__(self, cause: str, after: float = 0, doubtful: bool = False) -> None:
        super().__init__(cause)
        self.after = after
        self.doubtful = doubtful


class Undeliverable(Exception):
    """It will never work at this address."""


class Courier(Protocol):
    async def send(self, message: Message, *, doubtful: bool, draft: bool) -> None:
        """Makes the message read as it should, and records what was sent in it.

        When `doubtful`, it first looks for copies, keeps one and deletes the others.
        """


class Outbox:
    """A person's posts leave one at a time, so only one worker changes a message at once."""

    def __init__(self, courier: Courier, metrics: Metrics) -> None:
        self._courier = courier
        self._metrics = metrics

    async def deliver(self, work: Work, post: Post) -> None:
        tx = work.store.begin(post.person)
        queue, lane = (work.ticket.queue, work.ticket.lane) if work.ticket else (Queue.POST, "")
        recheck = Post(person=post.person, message=post.message, recheck=True).dump()
        message = await self._recall(work, post)
        if (post.recheck or post.echo) and not message.sent:
            return await work.commit(tx, finish=True)
        new = not message.sent
        try:
            if await self._send(work, post, message) and message.address.lasting:
                # A request that timed out, or a stalled worker's, may still arrive.
                tx.enqueue(queue, lane, recheck, at=time.time() + RECHECK_AFTER * work.lease)
        except Undeliverable as error:
            self._divert(tx, post, message, str(error), queue, lane)
        except LeaseLost:
            if not message.sent:
                raise
        else:
            self._record(tx, post, message, new, queue, lane)
        try:
            await work.commit(tx, finish=True)
        except LeaseLost:
            # This runs after the worker that took over, and removes whichever copy it did not keep.
            tx = work.store.begin(post.person)
            tx.enqueue(queue, lane, recheck)
            await work.store.commit(tx)

    async def _recall(self, work: Work, post: Post) -> Message:
        stored = post.address.lasting and await work.store.note(post.person, _name(post.message))
        if stored:
            message = Message.model_validate_json(stored)
        else:
            message = Message(
                id=post.message, owner=post.person, address=post.address, created=post.created
            )
        message.parts = {k: v for k, v in (message.parts | post.parts).items() if v is not None}
        return message

    async def _send(self, work: Work, post: Post, message: Message) -> bool:
        """Tries until it works, and says whether it was ever in doubt."""
        doubtful, pause = work.retaken or post.recheck, 0.25
        while True:
            await work.make_sure()
            if post.due and time.time() - post.due > LATE_AFTER:
                message.parts["late"] = Reply(footer=post.late)
            try:
                await self._courier.send(message, doubtful=doubtful, draft=post.draft)
                return doubtful and not post.recheck
            except TryAgain as again:
                doubtful |= again.doubtful
                if post.draft and not doubtful:
                    return False
                if time.time() - post.created > GIVE_UP_AFTER:
                    raise Undeliverable(str(again)) from None
                logs.warn("post_retried", person=post.person, cause=str(again))
                await asyncio.sleep(again.after or pause * random.uniform(1, 1.5))
                pause = min(2 * pause, LONGEST_PAUSE)

    def _record(
        self, tx: Transaction, post: Post, message: Message, new: bool, queue: Queue, lane: str
    ) -> None:
        address = message.address
        if address.lasting:
            tx.note(_name(message.id), message.model_dump_json(), MESSAGE_DAYS)
        if post.seed and message.sent and address.kind == "dm" and not address.thread:
            tx.log(dm_conversation(message.sent[0].ts), post.seed, address.person)
        if post.then:
            tx.enqueue(queue, lane, post.then.dump())
        if post.due and new:
            self._metrics.lateness.observe(time.time() - post.due)

    def _divert(
        self, tx: Transaction, post: Post, message: Message, cause: str, queue: Queue, lane: str
    ) -> None:
        logs.warn("post_refused", person=post.person, to=message.address.kind, cause=cause)
        replies = [reply for reply in post.parts.values() if reply]
        if post.draft or not replies or message.address.kind == "home":
            return
        if post.stop:
            tx.enqueue(Queue.ACT, post.person, Errand(person=post.person, call=post.stop).dump())
            reason = f"I couldn't deliver this ({cause}), so I have stopped it:"
            rows = [Row(text=reply.plain()) for reply in replies]
            told = Post(person=post.person, parts={"0": Reply(text=reason, rows=rows)})
            tx.enqueue(queue, lane, told.dump())
        elif post.fallback:
            again = Post(person=post.person, address=post.fallback, parts=post.parts)
            tx.enqueue(queue, lane, again.dump())
        else:
            now = datetime.now(UTC)
            text = "\n".join(reply.plain() for reply in replies)
            kept = Undelivered(text=text, at=now, cause=cause).model_dump_json()
            tx.edit([Edit(Undelivered.kind, str(time.time_ns() // 1000), None, kept)])
            tx.report_undelivered(json.dumps({"at": f"{now}", "person": tx.person, "cause": cause}))
            self._metrics.undelivered.inc()


def _name(message: str) -> str:
    return f"message-{message}"

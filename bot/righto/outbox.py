"""Gets each committed post out once: retried while it may work, and kept if it never can."""

import asyncio
import json
import random
import time
from datetime import UTC, datetime
from functools import partial
from typing import Protocol

from pydantic import BaseModel, Field

from righto import logs
from righto.jobs import Address, Errand, Post, dm_conversation
from righto.metrics import Metrics
from righto.precedence import Precedence
from righto.store import Conflict, LeaseLost, Queue, Transaction
from righto.worker import Work, patiently
from righto_tools.kit import Edit, Reply, Row, Undelivered

LATE = "late"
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
    due: float | None = None
    revision: int = 0  # Makes every write differ, so that a rival writer notices it.

    def is_late(self, at: float) -> bool:
        return self.due is not None and at - self.due > LATE_AFTER

    def adopt(self, copy: Sent, posted: float) -> None:
        """Takes a copy that was found as its next piece. If that came in time, it is not late."""
        if not self.sent and not self.is_late(posted):
            self.parts.pop(LATE, None)
        self.sent.append(copy)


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
    def __init__(self, courier: Courier, metrics: Metrics) -> None:
        self.courier = courier
        self.metrics = metrics
        self.precedence = Precedence()

    async def deliver(self, work: Work, post: Post) -> None:
        await _Delivery(self, work, post).run()


class _Delivery:
    """One post on its way. What follows from it goes in the same lane, so it keeps its order."""

    def __init__(self, outbox: Outbox, work: Work, post: Post) -> None:
        self._outbox = outbox
        self._work = work
        self._post = post
        self._queue = work.ticket.queue if work.ticket else Queue.POST
        self._doubtful = work.retaken or post.recheck
        self._tried = False

    async def run(self) -> None:
        while True:
            try:
                return await self._work.commit(await self._attempt(), finish=True)
            except Conflict:
                # A reminder and the answer to its button travel in different lanes.
                self._doubtful = True
            except LeaseLost:
                if self._tried and self._post.address.lasting:
                    # This runs after whoever took over, and removes the copy that was not kept.
                    tx = self._work.store.begin(self._post.person)
                    self._recheck(tx)
                    await patiently(partial(self._work.store.commit, tx))
                raise

    async def _attempt(self) -> Transaction:
        work, post = self._work, self._post
        tx, stored = work.store.begin(post.person), None
        if post.address.lasting:
            if self._doubtful or not post.first:
                stored = await patiently(partial(work.shelf(post.person).note, post.note))
            tx.expect_note(post.note, stored)
        message = _merged(stored, post)
        if (post.recheck and not stored) or (post.echo and not message.sent):
            return tx
        try:
            await self._send(tx, message)
        except Undeliverable as error:
            self._divert(tx, message, str(error))
        else:
            self._record(tx, message, new=not stored)
        return tx

    async def _send(self, tx: Transaction, message: Message) -> None:
        """Tries until it works, unless nobody is waiting for it."""
        post, lease, pause = self._post, self._work.lease, 0.25
        while again := await self._try(message):
            self._doubtful |= again.doubtful
            if time.time() - post.created > GIVE_UP_AFTER:
                raise Undeliverable(str(again))
            if post.recheck:  # It must not hold up the person's other posts.
                return self._recheck(tx, after=max(again.after, lease))
            if post.draft and not self._doubtful:
                return None
            logs.warn("post_retried", person=post.person, cause=str(again))
            if again.after:
                await self._outbox.precedence.wait(again.after, is_reply=self._queue is Queue.POST)
            else:
                await asyncio.sleep(pause * random.uniform(1, 1.5))
            pause = min(2 * pause, LONGEST_PAUSE)
        if self._doubtful and not post.recheck and message.address.lasting:
            # A request that timed out, or a stalled worker's, may still arrive.
            self._recheck(tx, after=RECHECK_AFTER * lease)

    async def _try(self, message: Message) -> TryAgain | None:
        post = self._post
        await self._work.make_sure()
        if post.due and not message.sent and message.is_late(time.time()):
            message.parts[LATE] = Reply(footer=post.late)
        self._tried = True
        try:
            await self._outbox.courier.send(message, doubtful=self._doubtful, draft=post.draft)
        except TryAgain as again:
            return again
        except Undeliverable:
            raise
        except Exception as error:
            # It would fail again, and all the person's later posts would wait behind it for ever.
            logs.failure("post_failed", error, person=post.person)
            raise Undeliverable("a fault in Righto") from None
        return None

    def _record(self, tx: Transaction, message: Message, new: bool) -> None:
        post, address = self._post, message.address
        if address.lasting:
            message.revision += 1
            tx.note(post.note, message.model_dump_json(), MESSAGE_DAYS)
        if post.seed and message.sent and address.kind == "dm" and not address.thread:
            tx.log(dm_conversation(message.sent[0].ts), post.seed, address.person)
        if post.then:
            self._follow(tx, post.then)
        if post.due and new:
            self._outbox.metrics.lateness.observe(time.time() - post.due)

    def _divert(self, tx: Transaction, message: Message, cause: str) -> None:
        post = self._post
        logs.warn("post_refused", person=post.person, to=message.address.kind, cause=cause)
        replies = [reply for reply in post.parts.values() if reply]
        if post.draft or not replies or message.address.kind == "home":
            return
        if post.stop:
            tx.enqueue(Queue.ACT, post.person, Errand(person=post.person, call=post.stop).dump())
            reason = f"I couldn't deliver this ({cause}), so I have stopped it:"
            rows = [Row(text=reply.plain()) for reply in replies]
            self._follow(tx, Post(person=post.person, parts={"0": Reply(text=reason, rows=rows)}))
        elif post.fallback:
            self._follow(tx, Post(person=post.person, address=post.fallback, parts=post.parts))
        else:
            now = datetime.now(UTC)
            text = "\n".join(reply.plain() for reply in replies)
            kept = Undelivered(text=text, at=now, cause=cause).model_dump_json()
            tx.edit([Edit(Undelivered.kind, str(time.time_ns() // 1000), None, kept)])
            tx.report_undelivered(json.dumps({"at": f"{now}", "person": tx.person, "cause": cause}))
            self._outbox.metrics.undelivered.inc()

    def _recheck(self, tx: Transaction, after: float = 0) -> None:
        post = self._post
        again = Post(person=post.person, message=post.message, created=post.created, recheck=True)
        self._follow(tx, again, at=time.time() + after if after else None)

    def _follow(self, tx: Transaction, post: Post, at: float | None = None) -> None:
        ticket = self._work.ticket
        tx.enqueue(self._queue, ticket.lane if ticket else post.person, post.dump(), at)


def _merged(stored: str | None, post: Post) -> Message:
    """The message as it should read after the post."""
    if stored:
        message = Message.model_validate_json(stored)
    else:
        message = Message(
            id=post.message,
            owner=post.person,
            address=post.address,
            created=post.created,
            due=post.due,
        )
    parts = message.parts | post.parts
    if post.due:  # This is its first version, so a part that is stored answers one of its buttons.
        parts |= message.parts
    message.parts = {name: reply for name, reply in parts.items() if reply is not None}
    return message

"""Turns proposals that may go ahead into writes, a receipt and a way back."""

from collections.abc import Sequence
from datetime import datetime
from itertools import islice

from pydantic import BaseModel

from righto.dispatch.cards import Control, listing
from righto.dispatch.steps import Proposal, Result, Step
from righto.exchange import Exchange
from righto.jobs import HOME, Address, Perform, Post, Request, Say, dm_conversation, new_id
from righto.store import Queue, Transaction
from righto_tools.kit import Call, Edit, Notice, Reply, Task

UNDO_DAYS = 1
STOP_DAYS = 90


class Undo(BaseModel):
    receipts: list[str]
    edits: list[Edit]


class Stop(BaseModel):
    """Lets the recipient of a notice (or anyone in its channel) make one call as its owner."""

    call: Call
    recipient: str = ""


async def apply(
    exchange: Exchange[Request], tx: Transaction, results: Sequence[Result], step: Step
) -> None:
    """Adds each result's proposal to the transaction, and their receipt to the step."""
    me = exchange.me
    planned = [(result, result.proposal) for result in results if result.proposal]
    edits, counters = await me.number([edit for _, each in planned for edit in each.edits])
    tx.edit([*edits, *counters], {name: kind.limit for name, kind in me.tools.kinds.items()})
    numbered, lines = iter(edits), []
    for result, proposal in planned:
        pairs = zip(proposal.edits, islice(numbered, len(proposal.edits)), strict=True)
        line = _receipt(proposal, [now.key for before, now in pairs if not before.key])
        lines.append((line, proposal.rows))
        result.told = Reply(text=line, rows=proposal.rows).plain()
        for notice in proposal.notices:
            notify(exchange, tx, notice)
        for task in proposal.tasks:
            start(tx, task)
    receipt = step.parts[exchange.part()] = listing(lines, "Done:")
    step.changed += [each.call.tool for _, each in planned if not each.deferred]
    if deferred := [each.call for _, each in planned if each.deferred]:
        _defer(exchange, tx, deferred)
    if any(each.erase for _, each in planned):
        await _erase(exchange, tx)
    elif edits:
        step.undo = new_id()
        way_back = Undo(receipts=[line for line, _ in lines], edits=[e.inverse() for e in edits])
        tx.note(f"undo-{step.undo}", way_back.model_dump_json(), UNDO_DAYS)
        receipt.buttons = [Control.UNDO.button(step.undo)]


def notify(exchange: Exchange[Request], tx: Transaction, notice: Notice) -> Post:
    """Sends a notice. Anyone but its owner gets no button except Stop."""
    me, to = exchange.me, notice.to
    post = Post(person=me.id, parts={"0": notice.reply})
    mark_due(exchange, post, notice.due)
    if to and to.kind == "person" and to.id == me.id:
        post.address, post.fallback = Address(thread=to.thread), Address()
    elif to:
        colleague = to.id if to.kind == "person" else ""
        post.address = (
            Address(person=colleague)
            if colleague
            else Address(kind="channel", channel=to.id, thread=to.thread)
        )
        post.stop, post.fallback, buttons = notice.stop, Address(), []
        if notice.stop:
            id, stop = new_id(), Stop(call=notice.stop, recipient=colleague)
            tx.note(f"stop-{id}", stop.model_dump_json(), STOP_DAYS)
            buttons = [Control.STOP.button(id)]
        post.parts["0"] = notice.reply.model_copy(update={"buttons": buttons})
    exchange.send(post)
    return post


def mark_due(exchange: Exchange[Request], post: Post, due: datetime | None) -> None:
    if due:
        clock = exchange.me.clock
        post.due = due.timestamp()
        post.late = f"Sorry, this is late. It was due {clock.say(due)}."


def start(tx: Transaction, task: Task) -> None:
    """Queues a scheduled action, in a lane that holds up none of the person's messages."""
    job = Say(person=tx.person, text=task.prompt, task=task, unprompted=True)
    tx.enqueue(Queue.CHORE, f"task-{tx.person}", job.dump())


def _receipt(proposal: Proposal, numbers: list[str]) -> str:
    if proposal.deferred:
        return f"Confirmed: {proposal.summary}"
    line = proposal.receipt or f"Done: {proposal.summary}"
    if len(numbers) > 1:
        return f"{line} (#{numbers[0]} to #{numbers[-1]})"
    return f"{line} (#{numbers[0]})" if numbers else line


def _defer(exchange: Exchange[Request], tx: Transaction, calls: list[Call]) -> None:
    address, _ = exchange.spot(private=True)
    conversation = dm_conversation(address.thread)
    job = Perform(person=tx.person, calls=calls, address=address.beside, conversation=conversation)
    tx.enqueue(Queue.SAY, tx.person, job.dump())


async def _erase(exchange: Exchange[Request], tx: Transaction) -> None:
    await exchange.work.store.erase(tx)
    if exchange.me.profile.has_home:
        # Drawing Home as usual would store a profile again.
        exchange.me.profile.has_home = False
        blank = Reply(text="Nothing is stored about you.", view=HOME)
        exchange.send(Post(person=tx.person, address=Address(kind="home"), parts={"0": blank}))

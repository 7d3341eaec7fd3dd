"""What Righto does with nobody asking: waking records, and housekeeping."""

from righto.agent.history import FELL_DUE, Entry, as_calls
from righto.agent.model import Message
from righto.dispatch import Answers, Card, Dispatcher, Origin, Result, notify, start
from righto.exchange import Exchange
from righto.jobs import Errand, Post, Request, Wake, dm_conversation
from righto.store import Transaction
from righto_tools.kit import Change, Notice, Record, Reply, Row


async def wake(exchange: Exchange[Request], job: Wake, served: bool) -> None:
    async def build(tx: Transaction) -> None:
        # The caller has just read the record, so only a second attempt reads it again.
        me, exchange.me = exchange.me, exchange.me.afresh()
        record = await me.get(Card if job.kind == Card.kind else me.tools.kinds[job.kind], job.key)
        if not record or not record.wake_at:
            return None
        if record.wake_at > me.moment:  # It was moved, or another worker's clock is ahead.
            return tx.wake(job.kind, job.key, record.wake_at.timestamp())
        if isinstance(record, Card):
            return await Answers(exchange).lapse(tx, me, record)
        change = await record.wake(me)
        edits, counters = await me.number(await me.edits(change))
        tx.edit([*edits, *counters])
        for notice in change.notices if served else ():
            _remember(exchange, tx, notice, notify(exchange, tx, notice))
        for task in change.tasks if served else ():
            start(tx, task)

    await exchange.attempt(build)


async def run_errand(exchange: Exchange[Errand]) -> None:
    errand = exchange.request

    async def build(tx: Transaction) -> None:
        step = await Dispatcher(exchange).run(tx, [errand.call], Origin.RIGHTO)
        if errand.reason and step.changed:
            told = Reply(text=errand.reason, rows=[Row(text=step.results[0].told)])
            exchange.show({"0": told}, private=True)
        if errand.then:
            exchange.send(errand.then)

    await exchange.attempt(build)


async def retime(exchange: Exchange[Request]) -> None:
    async def build(tx: Transaction) -> None:
        me = exchange.me.afresh()
        kinds = [kind for kind in me.tools.kinds.values() if kind.retime is not Record.retime]
        moved = [record for kind in kinds for record in await me.all(kind) if record.retime(me)]
        tx.edit(await me.edits(Change(put=moved)))
        if moved:
            count = f"{len(moved):,} of your reminders and to-dos"
            text = f"I retimed {count} to fit your settings and your time zone, {me.clock.zone}."
            exchange.show({"0": Reply(text=text)}, private=True)

    await exchange.attempt(build)


def _remember(exchange: Exchange[Request], tx: Transaction, notice: Notice, post: Post) -> None:
    """Puts a delivery in the history of the DM that it goes to, so that "move it" has an "it"."""
    if post.address.kind != "dm":
        return
    words, colleague = notice.reply.plain(), post.address.person
    if notice.about and not colleague:
        messages = as_calls(FELL_DUE, [Result(notice.about, words)])
    else:
        messages = [Message(role="user", text=f"(Righto delivered this: {words})")]
    entry = Entry(turn=exchange.request.id, messages=messages)
    entry.foreign = notice.reply.foreign or bool(colleague)
    post.seed = entry.dump()
    tx.log(dm_conversation(post.address.thread), post.seed, colleague)

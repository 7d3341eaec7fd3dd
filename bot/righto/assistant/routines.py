"""What Righto does with nobody asking: waking records, scheduled actions and housekeeping."""

from righto.agent.history import Entry, History, as_calls
from righto.agent.model import Message
from righto.agent.turn import Agent, NoAnswer, Turn
from righto.assistant.showing import record, refused
from righto.dispatch import Answers, Card, Dispatcher, Origin, Result, mark_due, notify, start
from righto.exchange import Exchange
from righto.jobs import DM, Errand, Post, Request, Say, Wake, dm_conversation
from righto.store import Queue, Transaction
from righto_tools.kit import Call, Change, Notice, Record, Reply, Row, Task


async def wake(exchange: Exchange[Request], job: Wake, served: bool) -> None:
    async def build(tx: Transaction) -> None:
        me = exchange.me.afresh()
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


async def run_task(exchange: Exchange[Say], task: Task, agent: Agent | None) -> None:
    def lead(post: Post) -> None:
        if task.title:
            post.parts = {"title": Reply(text=task.title), **post.parts}
        mark_due(exchange, post, None if exchange.shown else task.due)

    def report(tx: Transaction, ok: bool) -> None:
        if task.report:
            call = Call(tool=task.report.tool, arguments={**task.report.arguments, "ok": ok})
            tx.enqueue(Queue.ACT, tx.person, Errand(person=tx.person, call=call).dump())

    async def make_calls(tx: Transaction) -> None:
        step = await Dispatcher(exchange).run(tx, task.calls, Origin.SCHEDULE)
        failures = {exchange.part(): refused(r.refusal) for r in step.results if r.refusal}
        if parts := step.parts | failures:
            exchange.show(parts, private=True)
            tx.log(DM, record(exchange, step, "(a scheduled action ran)").dump())
        report(tx, ok=not failures)

    async def conclude(tx: Transaction) -> None:
        report(tx, ok=turn.conclude(tx, *ending))

    async def fail(tx: Transaction) -> None:
        exchange.show({"0": Reply(text=f"This did not run. {why}")}, private=True)
        report(tx, ok=False)

    exchange.lead = lead
    if task.calls:
        return await exchange.attempt(make_calls)
    try:
        if not agent:
            raise NoAnswer("It needs a language model, and I have none here.")
        turn = Turn(agent, exchange, await History.load(exchange.work.store, exchange.request))
        ending = await turn.run()
    except NoAnswer as error:
        why = str(error)
        return await exchange.attempt(fail)
    await exchange.attempt(conclude)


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
            text = f"Your time zone is {me.clock.zone}. I retimed {count} to fit your settings."
            exchange.show({"0": Reply(text=text)}, private=True)

    await exchange.attempt(build)


def _remember(exchange: Exchange[Request], tx: Transaction, notice: Notice, post: Post) -> None:
    """Puts a delivery in the history of the DM that it goes to, so that "move it" has an "it"."""
    if post.address.kind != "dm":
        return
    words, colleague = notice.reply.plain(), post.address.person
    if notice.about and not colleague:
        messages = as_calls("(a reminder fell due)", [Result(notice.about, words)])
    else:
        messages = [Message(role="user", text=f"(Righto delivered this: {words})")]
    entry = Entry(turn=exchange.request.id, messages=messages)
    entry.foreign = notice.reply.foreign or bool(colleague)
    post.seed = entry.dump()
    tx.log(dm_conversation(post.address.thread), post.seed, colleague)

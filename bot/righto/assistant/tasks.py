"""A scheduled action: its stored calls, or else a turn of the model's. The answer is a DM."""

from functools import partial

from righto.agent.turn import Agent, NoAnswer
from righto.assistant.showing import record, refused
from righto.dispatch import Dispatcher, Origin, mark_due
from righto.exchange import Exchange
from righto.jobs import DM, Errand, Post, Say
from righto.store import Queue, Transaction
from righto_tools.kit import Call, Reply, Task


async def run_task(exchange: Exchange[Say], task: Task, agent: Agent | None) -> None:
    exchange.lead = partial(_introduce, exchange, task)
    if task.calls:
        return await exchange.attempt(partial(_make_calls, exchange, task))
    try:
        if not agent:
            raise NoAnswer("It needs a language model, and I have none here.")
        turn = await agent.begin(exchange)
        ending = await turn.run()
    except NoAnswer as why:
        return await exchange.attempt(partial(_fail, exchange, task, str(why)))

    async def conclude(tx: Transaction) -> None:
        _report(tx, task, ok=turn.conclude(tx, *ending))

    await exchange.attempt(conclude)


def _introduce(exchange: Exchange[Say], task: Task, post: Post) -> None:
    if task.title:
        post.parts = {"title": Reply(text=task.title), **post.parts}
    mark_due(exchange, post, None if exchange.shown else task.due)


async def _make_calls(exchange: Exchange[Say], task: Task, tx: Transaction) -> None:
    step = await Dispatcher(exchange).run(tx, task.calls, Origin.SCHEDULE)
    failures = {exchange.part(): refused(r.refusal) for r in step.results if r.refusal}
    if parts := step.parts | failures:
        exchange.show(parts, private=True)
        tx.log(DM, record(exchange, step, "(a scheduled action ran)").dump())
    _report(tx, task, ok=not failures)


async def _fail(exchange: Exchange[Say], task: Task, why: str, tx: Transaction) -> None:
    exchange.show({"0": Reply(text=f"This did not run. {why}")}, private=True)
    _report(tx, task, ok=False)


def _report(tx: Transaction, task: Task, ok: bool) -> None:
    """Tells the record that started the task how it went."""
    if task.report:
        call = Call(tool=task.report.tool, arguments={**task.report.arguments, "ok": ok})
        tx.enqueue(Queue.ACT, tx.person, Errand(person=tx.person, call=call).dump())

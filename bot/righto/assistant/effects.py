"""Confirmed calls that reach outside. Each runs at most once, even across a crash."""

from functools import partial

from righto.assistant.showing import present
from righto.dispatch import Dispatcher, Result, Step
from righto.exchange import Exchange
from righto.jobs import Perform, Say
from righto.store import Queue, Transaction
from righto_tools.kit import Refusal

SAME_PLACE = {"person", "address", "conversation", "message"}


async def perform(exchange: Exchange[Perform], has_model: bool) -> None:
    async def start(tx: Transaction) -> None:
        exchange.request.started = True

    async def report(result: Result, tx: Transaction) -> None:
        request = exchange.request
        request.calls, request.started = request.calls[1:], False
        shown = {exchange.part(): result.reply} if result.reply and not result.reply.empty else {}
        present(exchange, tx, Step([result], shown, changed=_done(result)), "(confirmed)")
        tool = exchange.me.tools.tools.get(result.call.tool)
        if has_model and not request.calls and tool and (tool.resumes or tool.read_only):
            going_on = Say(**request.model_dump(include=SAME_PLACE), progress={"shown": True})
            tx.enqueue(Queue.SAY, request.person, going_on.dump())

    while calls := exchange.request.calls:
        if exchange.request.started:
            unknown = Refusal(
                f"I was interrupted while running {calls[0].tool}, and can't tell whether it went "
                "through. I won't try again, so please check."
            )
            result = Result(calls[0], f"Error: {unknown}", refusal=unknown, private=True)
        else:
            await exchange.attempt(start, finish=False)
            result = await Dispatcher(exchange).plan(calls[0], confirmed=True)
        await exchange.attempt(partial(report, result), finish=len(calls) == 1)


def _done(result: Result) -> list[str]:
    return [] if result.refusal else [result.call.tool]

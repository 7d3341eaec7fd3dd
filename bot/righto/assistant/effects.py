"""Confirmed calls that reach outside. Each runs at most once, even across a crash."""

from contextlib import suppress
from functools import partial

from righto.agent.history import as_calls
from righto.agent.progress import Progress, fingerprint
from righto.assistant.showing import present
from righto.dispatch import ERROR, Dispatcher, Result, Step, apply
from righto.exchange import Exchange
from righto.jobs import Perform, Say, new_id
from righto.store import Queue, Transaction
from righto_tools.kit import Call, Me, Unavailable

CONFIRMED = "(confirmed)"
SAME_TURN = {"id", "person", "address", "conversation", "message"}
HEADLINE = 200


async def perform(exchange: Exchange[Perform], has_model: bool) -> None:
    me, resumes = exchange.me, False

    async def start(tx: Transaction) -> None:
        exchange.request.started = True

    while calls := exchange.request.calls:
        call, last = calls[0], len(calls) == 1
        with suppress(Unavailable):
            await me.tools.ready(me.id, call.tool)
        tool = me.tools.tools.get(call.tool)
        if exchange.request.started:
            result = _failed(
                call,
                f"I was interrupted during “{_headline(me, call)}”, and can't tell whether it "
                "went through. I won't try again, so please check.",
            )
        elif not tool:
            result = _failed(call, f"{call.tool} is not available now, so I did not run it.")
        else:
            await exchange.attempt(start, finish=False)
            result = await Dispatcher(exchange).plan(call, confirmed=True)
        if tool and not isinstance(result.refusal, Unavailable):
            resumes |= has_model and (tool.resumes or tool.read_only)
        await exchange.attempt(partial(_report, exchange, result, resumes and last), finish=last)


async def _report(
    exchange: Exchange[Perform], result: Result, resume: bool, tx: Transaction
) -> None:
    request = exchange.request
    request.id, request.calls, request.started = new_id(), request.calls[1:], False
    step = Step([result])
    if result.proposal:  # It had its effect, and also returned something to store.
        await apply(exchange, tx, [result], step)
    elif result.reply:
        tool = exchange.me.tools.tools.get(result.call.tool)
        step.changed = [] if tool and tool.read_only else [result.call.tool]
        step.parts = {} if result.reply.empty else {exchange.part(): result.reply}
    present(exchange, tx, step, CONFIRMED)
    if resume:
        going_on = Say(**request.model_dump(include=SAME_TURN), progress=_so_far(step))
        tx.enqueue(Queue.SAY, request.person, going_on.dump())


def _so_far(step: Step) -> dict[str, object]:
    """A turn whose first step is this one, with the whole result: history keeps only its start."""
    messages, call = as_calls(CONFIRMED, step.results), step.results[0].call
    return Progress(
        messages=messages,
        logged=len(messages),
        steps=1,
        made=[fingerprint(call)],
        changed=step.changed,
        shown=True,
        foreign=step.foreign,
    ).model_dump(mode="json")


def _failed(call: Call, why: str) -> Result:
    return Result(call, f"{ERROR}{why}", refusal=Unavailable(why), private=True)


def _headline(me: Me, call: Call) -> str:
    """The first line of the call's card."""
    try:
        tool = me.tools.tools[call.tool]
        return tool.summary(me, tool.validate(call.arguments)).partition("\n")[0][:HEADLINE]
    except Exception:  # The person must be told, even if the tool has changed or gone since.
        return call.tool

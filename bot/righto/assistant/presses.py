"""Buttons and forms."""

from functools import partial

from righto.assistant.showing import present, record, refused
from righto.dispatch import Answers, Control, Dispatcher, Origin, Step, Stop
from righto.exchange import Exchange
from righto.jobs import HOME, Errand, Press
from righto.store import Queue, Transaction
from righto_tools.kit import Refusal, Reply, button

RECEIPT = "+"  # Ends the name of the part under a list that holds its latest receipt.


async def press(exchange: Exchange[Press]) -> None:
    request = exchange.request
    call, show = request.call, partial(_show, exchange)
    id = str(call.arguments.get("id", ""))
    tool = exchange.me.tools.tools.get(call.tool)
    try:
        if call.tool == Control.STOP:
            return await _stop(exchange, id)
        if request.owner not in ("", request.person):
            raise Refusal("That button is for the person who asked, so I did nothing.")
        if tool and tool.read_only:
            return await exchange.attempt(partial(_browse, exchange))
        if request.view:
            request.part = request.part.removesuffix(RECEIPT) + RECEIPT
        if call.tool == Control.UNDO:
            await Answers(exchange).undo(id, show)
        elif call.tool in tuple(Control):
            await Answers(exchange).settle(Control(call.tool), [id], show)
        else:
            await exchange.attempt(partial(_change, exchange))
    except Refusal as refusal:
        await exchange.attempt(partial(_refuse, exchange, refusal))


async def _change(exchange: Exchange[Press], tx: Transaction) -> None:
    step = await Dispatcher(exchange).run(tx, [exchange.request.call], Origin.DIRECT)
    if step.refusal:
        raise step.refusal
    _show(exchange, tx, step)


async def _browse(exchange: Exchange[Press], tx: Transaction) -> None:
    """Shows another page or view in place of the one that was pressed on."""
    request = exchange.request
    step = await Dispatcher(exchange).run(tx, [request.call], Origin.DIRECT)
    reply = refused(step.refusal) if step.refusal else step.results[0].reply or Reply()
    if request.address.kind == "home":
        if HOME.tool not in (request.call.tool, *(each.call.tool for each in reply.buttons)):
            reply.buttons.append(button("Back to today", HOME.tool))
    elif step.refusal and not request.receipt:
        raise step.refusal
    parts = {request.part: reply}
    if request.receipt:
        request.receipt.view = request.call
        parts[request.part + RECEIPT] = request.receipt
    exchange.show(parts, private=step.private)


def _show(exchange: Exchange[Press], tx: Transaction, step: Step) -> None:
    said = "(pressed a button)"
    if exchange.request.view:
        tx.log(exchange.conversation, record(exchange, step, said).dump())
        _redraw(exchange, tx, next(iter(step.parts.values()), None))
    else:
        present(exchange, tx, step, said)


async def _refuse(exchange: Exchange[Press], refusal: Refusal, tx: Transaction) -> None:
    request = exchange.request
    if request.view and request.address.kind == "home":
        _redraw(exchange, tx, refused(refusal))
    else:
        exchange.send(request.aside(refused(refusal)))


def _redraw(exchange: Exchange[Press], tx: Transaction, receipt: Reply | None) -> None:
    """The list can only be read again once the change is committed, so that is another job."""
    request = exchange.request
    again = {"call": request.view, "part": request.part.removesuffix(RECEIPT), "receipt": receipt}
    tx.enqueue(Queue.ACT, request.person, request.model_copy(update=again).dump())


async def _stop(exchange: Exchange[Press], id: str) -> None:
    request = exchange.request
    stored = await exchange.work.shelf(request.owner).note(f"stop-{id}")
    stop = Stop.model_validate_json(stored) if stored else None
    if not stop or stop.recipient not in ("", request.person):
        raise Refusal("That button no longer works. Use the one on the latest reminder.")
    errand = Errand(
        person=request.owner,
        call=stop.call,
        reason=f"{exchange.me.profile.name} pressed Stop.",
        then=request.aside(Reply(text="Stopped. That reminder won't come again.")),
    )

    async def build(tx: Transaction) -> None:
        tx.enqueue(Queue.ACT, request.owner, errand.dump())

    await exchange.attempt(build)

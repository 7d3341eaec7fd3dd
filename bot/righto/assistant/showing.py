"""Showing and recording calls that no model chose."""

from righto.agent.history import Entry, as_calls
from righto.agent.model import Message
from righto.dispatch import Dispatcher, Origin, Step
from righto.exchange import Exchange
from righto.jobs import Request
from righto.store import Transaction
from righto_tools.kit import Call, Refusal, Reply

NOTHING = Reply(text="There is nothing to show.")


async def carry_out(exchange: Exchange[Request], call: Call, origin: Origin, said: str) -> None:
    """Makes one call and finishes the job."""

    async def build(tx: Transaction) -> None:
        present(exchange, tx, await Dispatcher(exchange).run(tx, [call], origin), said)

    await exchange.attempt(build)


async def finish(exchange: Exchange[Request], step: Step, said: str) -> None:
    """Presents a step that writes nothing, and finishes the job."""

    async def build(tx: Transaction) -> None:
        present(exchange, tx, step, said)

    await exchange.attempt(build)


def present(exchange: Exchange[Request], tx: Transaction, step: Step, said: str) -> None:
    """Shows a step, and adds it to the history of each conversation that it touches."""
    entry = record(exchange, step, said)
    stored = entry.dump()
    was_public, conversation = exchange.public, exchange.conversation
    parts = step.parts or {exchange.part(): refused(step.refusal) if step.refusal else NOTHING}
    exchange.show(parts, private=step.private, seed=stored if step.card else "")
    if was_public and not exchange.public:
        tx.log(conversation, entry.for_channel().dump())
    tx.log(exchange.conversation, stored)


def record(exchange: Exchange[Request], step: Step, said: str) -> Entry:
    if step.settled:
        messages = []
    elif step.results:
        messages = as_calls(said, step.results)
    else:
        shown = " ".join(reply.plain() for reply in step.parts.values())
        messages = [Message(role="user", text=f"({shown})")]
    return Entry.of(exchange.request, messages, step)


def refused(refusal: Refusal) -> Reply:
    return Reply(text=str(refusal))

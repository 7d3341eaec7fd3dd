"""A message's way: an answer to a card, a sentence that a tool knows, or else the model."""

import asyncio
import re
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from righto.agent.history import Entry, History
from righto.agent.turn import SPENT, Agent, NoAnswer, Turn
from righto.assistant import typed
from righto.assistant.showing import present
from righto.dispatch import Dispatcher, Origin, Step
from righto.exchange import Exchange
from righto.jobs import Say
from righto.store import Transaction
from righto_tools.help import things_to_try
from righto_tools.kit import NotFound, Refusal, Reply

LONGEST = 12_000
SLOW = 2
ADDING = re.compile(r"^$|\b(?:add|put)(?= th)", re.IGNORECASE)  # With a file, it means "import".
WORKING = Reply(footer="Working on it…")
NO_MODEL = "I have no language model here, so I understand only plain requests."


class Missed(Exception):
    """A sentence matched, but what it names does not exist, so it may mean something else."""

    def __init__(self, step: Step) -> None:
        self.step = step


async def say(exchange: Exchange[Say], agent: Agent | None) -> None:
    turn: Turn | None = None
    async with _drafts(exchange, lambda: turn.so_far() if turn else None):
        missed = None
        try:
            if exchange.request.progress is None and await answer_plainly(exchange):
                return
        except Missed as miss:
            missed = miss.step
        try:
            if not agent:
                raise NoAnswer(NO_MODEL)
            await exchange.me.tools.ready(exchange.me.id)
            history = await History.load(exchange.work.store, exchange.request)
            if exchange.public and history.tokens_today >= agent.daily_tokens:
                raise Refusal(SPENT)
            turn = Turn(agent, exchange, history)
            ending = await turn.run()

            async def conclude(tx: Transaction) -> None:
                turn.conclude(tx, *ending)

            await exchange.attempt(conclude)
        except NoAnswer as why:
            await _do_without(exchange, missed, str(why))


async def answer_plainly(exchange: Exchange[Say]) -> bool:
    """Deals with the message if it needs no model, and says whether it did."""
    text, me = exchange.request.text, exchange.me
    check_length(text)
    if word := typed.ANSWER.fullmatch(text):
        return await typed.answer(exchange, str(word.lastgroup))
    about_a_file = me.scene.files and me.tools.understand(ADDING.sub("import", text), me.clock)
    if not (call := about_a_file or me.tools.understand(text, me.clock)):
        return False

    async def build(tx: Transaction) -> None:
        step = await Dispatcher(exchange).run(tx, [call], Origin.MESSAGE)
        if isinstance(step.refusal, NotFound):
            raise Missed(step)
        present(exchange, tx, step, text)

    await exchange.attempt(build)
    return True


def check_length(text: str) -> None:
    if len(text) > LONGEST:
        raise Refusal(f"That is {len(text):,} characters, and I take up to {LONGEST:,} at a time.")


async def _do_without(exchange: Exchange[Say], missed: Step | None, why: str) -> None:
    text = exchange.request.text

    async def build(tx: Transaction) -> None:
        if missed:
            return present(exchange, tx, missed, text)
        if typed.ANSWER.fullmatch(text):
            reply = Reply(text="Nothing here is waiting for an answer, so I did nothing.")
        else:
            reply = things_to_try(exchange.me, f"{why} I did nothing. These still work:")
        exchange.show({exchange.part(): reply}, private=False)
        # The talk has moved on, so a later "yes" is not about an earlier card.
        tx.log(exchange.conversation, Entry.of(exchange.request, []).dump())

    await exchange.attempt(build)


@asynccontextmanager
async def _drafts(
    exchange: Exchange[Say], so_far: Callable[[], Reply | None]
) -> AsyncIterator[None]:
    """While a turn is slow, shows that it is working, and then the answer as it arrives."""

    async def keep_up() -> None:
        last = None
        while True:
            await asyncio.sleep(SLOW)
            draft = so_far() if exchange.request.address.lasting else None
            draft = draft or (None if exchange.shown or last else WORKING)
            if draft and draft != last:
                await exchange.draft(last := draft)

    task = asyncio.create_task(keep_up())
    task.add_done_callback(lambda done: done.cancelled() or done.exception())
    try:
        yield
    finally:
        task.cancel()

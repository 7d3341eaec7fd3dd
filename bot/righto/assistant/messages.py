"""A message's way: an answer to a card, a sentence that a tool knows, or else the model."""

import re
from functools import partial

from righto.agent.history import Entry
from righto.agent.turn import SPENT, Agent, NoAnswer
from righto.assistant import typed
from righto.assistant.drafts import Drafts
from righto.assistant.showing import finish, present
from righto.dispatch import Dispatcher, Origin, Step
from righto.exchange import Exchange
from righto.jobs import Say
from righto.store import Transaction
from righto_tools.help import things_to_try
from righto_tools.kit import NotFound, Refusal, Reply

LONGEST = 12_000
# With a file, these mean "import".
ADDING = re.compile(r"^$|\b(?:add|put)(?= th)", re.IGNORECASE)
CAPTION = re.compile(
    r"(?:(?:here|this|these)(?:['’]?s| is| are) )?my (?:([\w-]+ list)|list|tasks|to-?dos)\W*",
    re.IGNORECASE,
)
NO_MODEL = "I have no language model here, so I understand only plain requests."


class Missed(Exception):
    """A sentence matched, but what it names does not exist, so it may mean something else."""

    def __init__(self, step: Step) -> None:
        self.step = step


async def say(exchange: Exchange[Say], agent: Agent | None) -> None:
    with Drafts(exchange) as drafts:
        missed = None
        try:
            if exchange.request.progress is None and await answer_plainly(exchange):
                return
        except Missed as miss:
            missed = miss.step
        try:
            await _ask_the_model(exchange, agent, drafts)
        except NoAnswer as why:
            if missed:
                await finish(exchange, missed, exchange.request.text)
            else:
                await exchange.attempt(partial(_do_without, exchange, str(why)))


async def answer_plainly(exchange: Exchange[Say]) -> bool:
    """Deals with the message if it needs no model, and says whether it did."""
    text, me = exchange.request.text, exchange.me
    check_length(text)
    if word := typed.ANSWER.fullmatch(text):
        return await typed.answer(exchange, str(word.lastgroup))
    about_a_file = me.scene.files and me.tools.understand(_as_import(text), me.clock)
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


def _as_import(text: str) -> str:
    if caption := CAPTION.fullmatch(text):
        return f"import this to my {caption[1]}" if caption[1] else "import"
    return ADDING.sub("import", text)


async def _ask_the_model(exchange: Exchange[Say], agent: Agent | None, drafts: Drafts) -> None:
    if not agent:
        raise NoAnswer(NO_MODEL)
    await exchange.me.tools.ready(exchange.me.id)
    turn = await agent.begin(exchange)
    drafts.so_far = turn.so_far
    ending = await turn.run()

    async def conclude(tx: Transaction) -> None:
        turn.conclude(tx, *ending)

    await exchange.attempt(conclude)


async def _do_without(exchange: Exchange[Say], why: str, tx: Transaction) -> None:
    if typed.ANSWER.fullmatch(exchange.request.text):
        reply = Reply(text="Nothing here is waiting for an answer, so I did nothing.")
    else:
        reply = things_to_try(exchange.me, f"{why} I did nothing. These still work:")
    # The talk has moved on, so a later "yes" is not about an earlier card.
    tx.log(exchange.conversation, Entry.of(exchange.request, []).dump())
    # How much someone has used is their own business.
    exchange.show({exchange.part(): reply}, private=why == SPENT)

"""The agent loop: the model picks tools, sees their results, and may pick more.

Each step is committed with the progress so far, so a worker that takes over repeats none of it.
"""

import asyncio
import time
from dataclasses import dataclass, replace
from functools import partial

from righto import logs
from righto.agent import claims, prompt
from righto.agent.history import Entry, History, answers, shortened
from righto.agent.model import Answer, Message, Model, ModelError
from righto.agent.progress import Progress, with_written_call
from righto.dispatch import Context, Dispatcher, Origin, Step
from righto.exchange import Exchange
from righto.jobs import Say, new_id
from righto.metrics import Metrics
from righto.store import Transaction
from righto_tools.kit import Call, Reply, Unavailable

MOST_STEPS = 8
MOST_TOKENS = 80_000
LONGEST_RESULT = 16_000

SPENT = "You have used your model allowance for the day."
GAVE_UP = "I stopped there: that took more steps or time than I allow for one request."


@dataclass(frozen=True)
class Agent:
    model: Model
    metrics: Metrics
    seconds: float  # for a whole turn
    daily_tokens: int


class NoAnswer(Exception):
    """The model failed before the turn had done anything."""


class Turn:
    def __init__(self, agent: Agent, exchange: Exchange[Say], history: History) -> None:
        self._agent = agent
        self._exchange = exchange
        self._history = history
        self._past = history.window(but=exchange.request.id)
        self._tools = [
            t.schema for t in exchange.me.tools if t.for_model and t.serves(exchange.me.id)
        ]
        self._arriving: list[str] = []
        self._overclaimed = False

    @property
    def progress(self) -> Progress:
        request = self._exchange.request
        if request.progress is not None:
            return Progress.model_validate(request.progress)
        return Progress(messages=[Message(role="user", text=request.text)] if request.text else [])

    def so_far(self) -> Reply | None:
        """The whole sentences of an answer that is still arriving."""
        text = "".join(self._arriving)
        text = text[: max(text.rfind(". "), text.rfind("\n")) + 1]
        prose, _ = claims.truthful(text, self._evidence(self.progress))
        return Reply(text=f"{prose} …", markdown=True) if prose else None

    async def run(self) -> tuple[Answer | None, str]:
        """Takes steps until the model has its answer. Returns that, or else why there is none."""
        deadline = asyncio.get_running_loop().time() + self._agent.seconds
        while True:
            progress = self.progress
            spent = self._history.tokens_today + progress.tokens
            if progress.repeats > 1 and progress.shown:
                return None, ""
            if progress.steps >= MOST_STEPS or progress.tokens > MOST_TOKENS:
                return None, GAVE_UP
            if spent >= self._agent.daily_tokens:
                return self._cannot(progress, SPENT)
            try:
                async with asyncio.timeout_at(deadline):
                    answer = await self._next(progress)
            except TimeoutError:
                return None, GAVE_UP
            except ModelError as error:
                logs.warn("model_failed", cause=str(error), check=error.setting)
                return self._cannot(progress, f"I can't use the model right now: {error}.")
            if not answer.message.calls:
                return answer, ""
            await self._exchange.attempt(partial(self._step, answer), finish=False)

    def conclude(self, tx: Transaction, answer: Answer | None, trouble: str) -> bool:
        """Shows the last words, and says whether the turn went well."""
        progress = self.progress
        evidence = self._evidence(progress)
        prose, note = progress.last_words(answer, trouble, evidence, self._overclaimed)
        replies = [Reply(text=prose, markdown=True), Reply(text=note)]
        if parts := {new_id(): reply for reply in replies if not reply.empty}:
            self._exchange.show(parts, private=False)
        progress.messages.append(Message(role="assistant", text=f"{prose} {note}".strip() or "OK."))
        tx.log(self._exchange.conversation, self._entry(progress).dump())
        if answer:
            tx.spend(answer.tokens)
        return bool(answer) and not progress.outage

    def _cannot(self, progress: Progress, why: str) -> tuple[None, str]:
        if not progress.steps:
            raise NoAnswer(why)
        return None, f"{why} I got only this far."

    async def _next(self, progress: Progress) -> Answer:
        """The model's next message. If it only talks of acting, it gets one more try."""
        first = await self._ask(progress.messages)
        if not self._only_talks(first.message, progress):
            return first
        # The hint joins the last message, since some servers refuse a new one in mid-turn.
        *earlier, last = progress.messages
        hinted = last.model_copy(update={"text": last.text + prompt.CALL_IT})
        try:
            second = await self._ask([*earlier, hinted])
        except ModelError:
            return first
        self._overclaimed |= claims.truthful(first.message.text, self._evidence(progress))[1]
        return replace(second, tokens=first.tokens + second.tokens)

    def _only_talks(self, said: Message, progress: Progress) -> bool:
        if said.calls or progress.asked or progress.changed or not progress.messages:
            return False
        _, claimed = claims.truthful(said.text, self._evidence(progress))
        return claimed or claims.fumbles(said.text, [tool["name"] for tool in self._tools])

    async def _ask(self, turn: list[Message]) -> Answer:
        async def collect(text: str) -> None:
            self._arriving.append(text)

        exchange = self._exchange
        past = [message for entry in self._past for message in entry.messages]
        messages = [await prompt.briefing(exchange.me, exchange.public), *past, *turn]
        try:
            answer = await self._agent.model.ask(prompt.SYSTEM, messages, self._tools, collect)
        finally:
            self._arriving = []
        self._agent.metrics.tokens.inc(answer.tokens)
        return with_written_call(answer, exchange.me.tools)

    async def _step(self, answer: Answer, tx: Transaction) -> None:
        exchange, progress, said = self._exchange, self.progress, answer.message
        chosen = progress.admit(said.calls, exchange.me.tools, exchange.request.text)
        foreign = progress.foreign or any(entry.foreign for entry in self._past)
        step = await Dispatcher(exchange).run(
            tx,
            [each for each in chosen if isinstance(each, Call)],
            Origin.SCHEDULE if exchange.request.task else Origin.MESSAGE,
            Context(foreign, private=not exchange.public),
        )
        results = iter(step.results)
        told = [each if isinstance(each, str) else next(results).told for each in chosen]
        progress.advance(step, answer, told)
        if step.card and not step.refusal:
            told[-1] += prompt.AFTER_A_CARD
        prose, _ = claims.truthful(said.text, self._evidence(progress))
        progress.messages.append(said.model_copy(update={"text": prose}))
        progress.messages += [shortened(m, LONGEST_RESULT) for m in answers(said.calls, told)]
        self._show(tx, progress, step, prose)
        tx.log(exchange.conversation, self._entry(progress, step).dump())
        progress.logged = len(progress.messages)
        tx.spend(answer.tokens)
        exchange.request.progress = progress.model_dump(mode="json")

    def _show(self, tx: Transaction, progress: Progress, step: Step, prose: str) -> None:
        exchange = self._exchange
        outages = {str(r.refusal) for r in step.results if isinstance(r.refusal, Unavailable)}
        replies = [Reply(text=prose, markdown=True), *(Reply(text=each) for each in outages)]
        parts = {new_id(): reply for reply in replies if not reply.empty} | step.parts
        private = bool(step.results) and step.private
        moving = private and exchange.public
        if moving:
            tx.log(exchange.conversation, self._entry(progress, step).for_channel().dump())
            progress.logged = 0  # The DM's history gets the whole turn, and whatever swayed it.
            progress.foreign |= any(entry.foreign for entry in self._past)
        if parts or moving:
            seed = self._entry(progress, step).dump() if step.card else ""
            exchange.show(parts, private=private, seed=seed)
        progress.shown |= bool(parts)

    def _entry(self, progress: Progress, step: Step | None = None) -> Entry:
        entry = Entry.of(self._exchange.request, progress.messages[progress.logged :], step)
        entry.foreign, entry.shown = progress.foreign, time.time()
        return entry

    def _evidence(self, progress: Progress) -> claims.Evidence:
        return progress.evidence(self._exchange.request.text, self._history.changed())

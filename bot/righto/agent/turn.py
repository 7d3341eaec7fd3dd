"""The agent loop: the model picks tools, sees their results, and may pick more.

Each step is committed with the progress so far, so a worker that takes over repeats none of it.
"""

import asyncio
import time
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from righto import logs
from righto.agent import claims, prompt
from righto.agent.briefing import Briefing
from righto.agent.guiding import Guide
from righto.agent.history import NO_WORDS, Entry, answers, shortened
from righto.agent.model import Answer, Message, Model, ModelError
from righto.agent.progress import Progress
from righto.agent.written import fumbles
from righto.dispatch import Context, Dispatcher, Origin, Step
from righto.exchange import Exchange
from righto.jobs import Say, new_id
from righto.metrics import Metrics
from righto.store import Transaction
from righto_tools.kit import Call, Reply, Unavailable

MOST_STEPS = 8
MOST_TOKENS = 80_000
LONGEST_RESULT = 16_000

SILENCE = Answer(Message(role="assistant"), tokens=0, cut_short=False)
SPENT = "You have used your model allowance for the day."
GAVE_UP = "I stopped there: that took more steps or time than I allow for one request."


@dataclass(frozen=True)
class Agent:
    model: Model
    metrics: Metrics
    seconds: float  # for a whole turn
    daily_tokens: int

    async def begin(self, exchange: Exchange[Say]) -> Turn:
        kind = Guide if await self.model.is_small() else Briefing
        return Turn(self, await kind.prepare(exchange))


class NoAnswer(Exception):
    """The model failed before the turn had done anything."""


class Turn:
    def __init__(self, agent: Agent, briefing: Briefing) -> None:
        self._agent = agent
        self._briefing = briefing
        self._exchange = briefing.exchange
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
        progress, written = self.progress, Message(role="assistant", text="".join(self._arriving))
        text = self._briefing.read(written, progress).text
        text = text[: max(text.rfind(". "), text.rfind("\n")) + 1]
        prose, _ = claims.truthful(text, self._evidence(progress))
        return Reply(text=f"{prose} …", markdown=True) if prose else None

    async def run(self) -> tuple[Answer | None, str]:
        """Takes steps until the model has its answer. Returns that, or else why there is none."""
        deadline = asyncio.get_running_loop().time() + self._agent.seconds
        while True:
            progress = self.progress
            spent = self._briefing.history.tokens_today + progress.tokens
            if self._briefing.is_over(progress):
                return None if progress.failing else SILENCE, ""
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
        progress.messages.append(
            Message(role="assistant", text=f"{prose} {note}".strip() or NO_WORDS)
        )
        tx.log(self._exchange.conversation, self._entry(progress).dump())
        if answer:
            tx.spend(answer.tokens)
        return bool(answer) and not progress.outage

    def _cannot(self, progress: Progress, why: str) -> tuple[None, str]:
        if not progress.steps:
            raise NoAnswer(why)
        return None, f"{why} I got only this far."

    async def _next(self, progress: Progress) -> Answer:
        """The model's next message. One that looks wrong gets one more try."""
        answer = first = await self._ask(progress)
        objection = self._briefing.objection(first.message, progress)
        if note := objection or self._idleness(first, progress):
            with suppress(ModelError):
                second = await self._ask(progress, note)
                is_no_better = objection and self._briefing.objection(second.message, progress)
                answer = first if is_no_better else second
                answer = replace(answer, tokens=first.tokens + second.tokens)
        return replace(answer, message=self._briefing.revise(answer.message, progress))

    def _idleness(self, answer: Answer, progress: Progress) -> str:
        """The note for silence, or for mere talk of acting."""
        if answer.message.calls or progress.asked or progress.changed or not progress.messages:
            return ""
        text = answer.message.text
        _, claimed = claims.truthful(text, self._evidence(progress))
        self._overclaimed |= claimed
        silent = not (text or progress.steps or answer.cut_short)
        is_idle = claimed or silent or fumbles(text, self._briefing.tools)
        return prompt.CALL_IT if is_idle else ""

    async def _ask(self, progress: Progress, note: str = "") -> Answer:
        async def collect(text: str) -> None:
            self._arriving.append(text)

        question = await self._briefing.question(progress.messages, note)
        try:
            answer = await self._agent.model.ask(*question, collect)
        finally:
            self._arriving = []
        self._agent.metrics.tokens.inc(answer.tokens)
        return replace(answer, message=self._briefing.read(answer.message, progress))

    async def _step(self, answer: Answer, tx: Transaction) -> None:
        exchange, progress, said = self._exchange, self.progress, answer.message
        chosen = progress.admit(said.calls, self._briefing.tools, self._briefing.vet)
        foreign = progress.foreign or any(entry.foreign for entry in self._briefing.past)
        step = await Dispatcher(exchange).run(
            tx,
            [each for each in chosen if isinstance(each, Call)],
            Origin.SCHEDULE if exchange.request.task else Origin.MESSAGE,
            Context(foreign, private=not exchange.public),
        )
        results = iter(step.results)
        told = [each if isinstance(each, str) else next(results).told for each in chosen]
        progress.advance(step, answer, told)
        prose = said.text and claims.truthful(said.text, self._evidence(progress))[0]
        progress.messages.append(said.model_copy(update={"text": prose}) if said.text else said)
        progress.messages += [shortened(m, LONGEST_RESULT) for m in answers(said.calls, told)]
        self._show(tx, progress, step, prose)
        tx.log(exchange.conversation, self._entry(progress, step).dump())
        progress.logged = len(progress.messages)
        tx.spend(answer.tokens)
        exchange.request.progress = progress.model_dump(mode="json", exclude_defaults=True)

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
            progress.foreign |= any(entry.foreign for entry in self._briefing.past)
        if parts or moving:
            seed = self._entry(progress, step).dump() if step.card else ""
            exchange.show(parts, private=private, seed=seed)
        progress.shown |= bool(parts)

    def _entry(self, progress: Progress, step: Step | None = None) -> Entry:
        entry = Entry.of(self._exchange.request, progress.messages[progress.logged :], step)
        entry.foreign, entry.shown = progress.foreign, time.time()
        return entry

    def _evidence(self, progress: Progress) -> claims.Evidence:
        return progress.evidence(self._exchange.request.text, self._briefing.history.changed())

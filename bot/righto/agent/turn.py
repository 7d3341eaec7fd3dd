"""The agent loop: the model picks tools, sees their results, and may pick more.

Each step is committed with the progress so far, so a worker that takes over repeats none of it.
"""

import asyncio
import json
import time
from dataclasses import dataclass
from functools import partial

from pydantic import BaseModel, Field

from righto import logs
from righto.agent import claims, prompt
from righto.agent.history import Entry, History, answers, shortened
from righto.agent.model import Answer, Message, Model, ModelError, ToolCall
from righto.dispatch import Context, Dispatcher, Origin, Step
from righto.exchange import Exchange
from righto.jobs import Say, new_id
from righto.metrics import Metrics
from righto.store import Transaction
from righto_tools.kit import Call, Reply, Unavailable

MOST_STEPS = 8
MOST_CALLS = 50
MOST_TOKENS = 80_000
LONGEST_RESULT = 16_000

REPEATED = "You already made this call, and its result is above. Answer the person now."
NOTHING_DONE = "I have not set, added or changed anything."
GAVE_UP = "I stopped there: that took more steps or time than I allow for one request."


@dataclass(frozen=True)
class Agent:
    model: Model
    metrics: Metrics
    seconds: float  # for a whole turn
    daily_tokens: int


class Progress(BaseModel):
    """A turn so far. The first `logged` messages are in its conversation's history."""

    messages: list[Message] = Field(default_factory=list)
    logged: int = 0
    steps: int = 0
    tokens: int = 0
    made: list[str] = Field(default_factory=list)
    changed: list[str] = Field(default_factory=list)
    read: list[str] = Field(default_factory=list)
    repeats: int = 0
    shown: bool = False
    asked: bool = False
    foreign: bool = False
    outage: bool = False
    refusal: str = ""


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
                return self._cannot(progress, "You have used your model allowance for the day.")
            try:
                async with asyncio.timeout_at(deadline):
                    answer = await self._ask(progress)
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
        prose, claimed = claims.truthful(
            answer.message.text if answer else "", self._evidence(progress)
        )
        notes = [trouble]
        if answer and answer.cut_short:
            notes.append("The model's answer was cut short.")
        if (claimed or not prose) and progress.refusal:
            notes.append(progress.refusal)
        if claimed and not progress.asked:
            notes.append("I did only what is shown." if progress.changed else NOTHING_DONE)
        if not (prose or any(notes) or progress.shown):
            notes.append("The model gave no answer. Try saying it another way.")
        note = " ".join(filter(None, notes))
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

    async def _ask(self, progress: Progress) -> Answer:
        async def collect(text: str) -> None:
            self._arriving.append(text)

        exchange = self._exchange
        past = [message for entry in self._past for message in entry.messages]
        messages = [await prompt.briefing(exchange.me, exchange.public), *past, *progress.messages]
        try:
            answer = await self._agent.model.ask(prompt.SYSTEM, messages, self._tools, collect)
        finally:
            self._arriving = []
        self._agent.metrics.tokens.inc(answer.tokens)
        return answer

    async def _step(self, answer: Answer, tx: Transaction) -> None:
        exchange, progress, said = self._exchange, self.progress, answer.message
        chosen = [self._read(call, progress, at) for at, call in enumerate(said.calls)]
        foreign = progress.foreign or any(entry.foreign for entry in self._past)
        step = await Dispatcher(exchange).run(
            tx,
            [each for each in chosen if isinstance(each, Call)],
            Origin.SCHEDULE if exchange.request.task else Origin.MESSAGE,
            Context(foreign, private=not exchange.public),
        )
        results = iter(step.results)
        told = [each if isinstance(each, str) else next(results).told for each in chosen]
        self._advance(progress, step, answer, told)
        prose, _ = claims.truthful(said.text, self._evidence(progress))
        progress.messages.append(said.model_copy(update={"text": prose}))
        progress.messages += [shortened(m, LONGEST_RESULT) for m in answers(said.calls, told)]
        self._show(tx, progress, step, prose)
        tx.log(exchange.conversation, self._entry(progress, step).dump())
        progress.logged = len(progress.messages)
        tx.spend(answer.tokens)
        exchange.request.progress = progress.model_dump(mode="json")

    def _read(self, call: ToolCall, progress: Progress, at: int) -> Call | str:
        """The call to make, or what to tell the model instead."""
        tool = self._exchange.me.tools.tools.get(call.name)
        if not tool or not tool.for_model:
            return f"Error: there is no tool named {call.name}."
        if at >= MOST_CALLS:
            return f"Error: at most {MOST_CALLS} calls at once. This one was not made."
        try:
            made = Call(tool=call.name, arguments=json.loads(call.arguments or "{}"))
        except (ValueError, RecursionError):
            return "Error: the arguments are not a JSON object. Make the call again."
        if (same := json.dumps([made.tool, made.arguments], sort_keys=True)) in progress.made:
            return REPEATED
        progress.made.append(same)
        return made

    def _advance(self, progress: Progress, step: Step, answer: Answer, told: list[str]) -> None:
        progress.steps += 1
        progress.tokens += answer.tokens
        progress.repeats += all(each == REPEATED for each in told)
        progress.changed += step.changed
        progress.read += [r.call.tool for r in step.results if r.reply and r.private]
        progress.asked |= bool(step.card)
        progress.foreign |= step.foreign
        if step.results:
            progress.refusal = (
                "" if isinstance(step.refusal, Unavailable) else f"{step.refusal or ''}"
            )
        progress.outage |= any(isinstance(result.refusal, Unavailable) for result in step.results)

    def _show(self, tx: Transaction, progress: Progress, step: Step, prose: str) -> None:
        exchange = self._exchange
        outages = {str(r.refusal) for r in step.results if isinstance(r.refusal, Unavailable)}
        replies = [Reply(text=prose, markdown=True), *(Reply(text=each) for each in outages)]
        parts = {new_id(): reply for reply in replies if not reply.empty} | step.parts
        private = bool(step.results) and step.private
        moving = private and exchange.public
        if moving:
            tx.log(exchange.conversation, self._entry(progress, step).for_channel().dump())
            progress.logged = 0  # The DM's history gets the whole turn.
        if parts or moving:
            seed = self._entry(progress, step).dump() if step.card else ""
            exchange.show(parts, private=private, seed=seed)
        progress.shown |= bool(parts)

    def _entry(self, progress: Progress, step: Step | None = None) -> Entry:
        entry = Entry.of(self._exchange.request, progress.messages[progress.logged :], step)
        entry.foreign, entry.shown = progress.foreign, time.time()
        return entry

    def _evidence(self, progress: Progress) -> claims.Evidence:
        known = " ".join(message.text for message in progress.messages)
        return claims.Evidence(
            asked=self._exchange.request.text,
            changed=progress.changed,
            changed_before=self._history.changed(),
            read=progress.read,
            figures=set(claims.FIGURE.findall(known)) if progress.outage else None,
        )

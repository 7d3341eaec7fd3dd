"""What the model is shown during one turn, and how its answers are taken."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

from righto.agent import prompt
from righto.agent.history import Entry, History, conversations
from righto.agent.model import Message
from righto.agent.model.messages import Json
from righto.agent.progress import Progress
from righto.agent.written import with_written_calls
from righto.dispatch import WAITING
from righto.exchange import Exchange
from righto.jobs import Say
from righto.store import Read, Reads
from righto_tools.kit import Tool
from righto_tools.kit.sentence import Arguments
from righto_tools.memory import Fact

Question = tuple[str, list[Message], list[Json]]  # instructions, messages, schemas


@dataclass
class Briefing:
    """`past` is the part of the history that fits. `facts` is None while the answer is public."""

    exchange: Exchange[Say]
    history: History
    past: list[Entry]
    facts: list[Fact] | None

    @classmethod
    async def prepare(cls, exchange: Exchange[Say]) -> Self:
        history = await History.load(exchange.work, exchange.request)
        return cls(
            exchange, history, history.window(but=exchange.request.id), await _facts(exchange)
        )

    @cached_property
    def tools(self) -> dict[str, Tool]:
        return {tool.name: tool for tool in self._offered()}

    @cached_property
    def earlier(self) -> list[Message]:
        return [message for entry in self.past for message in entry.messages]

    async def question(self, turn: list[Message], note: str) -> Question:
        if self.facts is None:
            self.facts = await _facts(self.exchange)
        return self._compose(noted(turn, note) if note else turn)

    def read(self, written: Message, progress: Progress) -> Message:
        return with_written_calls(written, self.tools, mid_turn=progress.steps > 0)

    def objection(self, said: Message, progress: Progress) -> str:
        """The note to ask again with, if an answer looks wrong."""
        return ""

    def revise(self, said: Message, progress: Progress) -> Message:
        """The answer to act on."""
        return said

    def vet(self, tool: Tool, arguments: Arguments, turn: list[Message]) -> Arguments:
        """The arguments to call it with, or a Refusal."""
        return arguments

    def is_over(self, progress: Progress) -> bool:
        """Whether asking the model again would be a waste."""
        return progress.repeats > 1 and progress.shown

    def _offered(self) -> list[Tool]:
        me = self.exchange.me
        return [tool for tool in me.tools if tool.for_model and tool.serves(me.id)]

    def _compose(self, turn: list[Message]) -> Question:
        if turn and turn[-1].text.startswith(WAITING):
            turn = noted(turn, prompt.AFTER_A_CARD)
        opening = prompt.context(self.exchange.me.clock, self.facts or ())
        schemas = [tool.schema for tool in self.tools.values()]
        return prompt.SYSTEM, [opening, *self.earlier, *turn], schemas


def first_reads(reads: Reads, request: Say) -> list[Read]:
    """What a briefing will need."""
    facts = [] if request.address.public else [reads.records(Fact.kind)]
    return [*reads.history(conversations(request)), *facts]


def noted(turn: list[Message], note: str) -> list[Message]:
    """A note joins the last message, since some servers refuse a new one in mid-turn."""
    return [*turn[:-1], *(last.model_copy(update={"text": last.text + note}) for last in turn[-1:])]


async def _facts(exchange: Exchange[Say]) -> list[Fact] | None:
    return None if exchange.public else await exchange.me.afresh().all(Fact)

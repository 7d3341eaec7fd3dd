"""What has been said in a conversation, with every tool call and its result.

Sentences, commands, buttons and deliveries are kept as calls too: a model that sees only prose
learns to claim things without doing them.
"""

import json
import time
from collections.abc import Iterable, Sequence

from pydantic import BaseModel, Field

from righto.agent.model import Message, ToolCall
from righto.dispatch import WAITING, Result, Step
from righto.jobs import DM, Request, Say, new_id
from righto.store.transaction import DAY, HISTORY_DAYS
from righto.worker import Work
from righto_tools.kit import Call

PRIVATELY = "Shown to the person privately, in their DM."
FELL_DUE = "(a reminder fell due)"
NO_WORDS = "OK."  # Stands for an answer that had none.
KEPT_OF_A_RESULT = 2500
WINDOW = 12_000  # characters of history that the model gets


class Entry(BaseModel):
    """One step of the request `turn`. It is whole, so history can be cut between any two.

    `spoken` marks what a message led to. A `card` or a `suggestion` can be answered in words from
    the channel `place` (or wherever the conversation is, if that is empty), by a message sent after
    `shown`. `settled` has what became of earlier cards.
    """

    turn: str
    messages: list[Message] = Field(default_factory=list)
    at: float = Field(default_factory=time.time)
    spoken: bool = False
    foreign: bool = False
    changed: list[str] = Field(default_factory=list)
    undo: str = ""
    card: str = ""
    suggestion: Call | None = None
    place: str = ""
    shown: float = 0
    settled: dict[str, list[str]] = Field(default_factory=dict)

    @classmethod
    def of(cls, request: Request, messages: Iterable[Message], step: Step | None = None) -> Entry:
        entry = cls(turn=request.id, messages=[shortened(m, KEPT_OF_A_RESULT) for m in messages])
        entry.spoken = isinstance(request, Say) and not (step and step.settled)
        lasting = request.address.lasting or request.moved
        entry.place = "" if lasting else request.place or "elsewhere"
        if step:
            entry.foreign, entry.changed = step.foreign, step.changed
            entry.card, entry.undo = step.card, step.undo
            entry.settled = {id: [r.told for r in each] for id, each in step.settled.items()}
        return entry

    def for_channel(self) -> Entry:
        """What a channel's history keeps of a private step: the calls, but none of their results.

        The calls are safe there, since only public words led to them.
        """
        messages = [
            m.model_copy(update={"text": PRIVATELY}) if m.role == "tool" else m
            for m in self.messages
        ]
        called = any(message.calls for message in messages)
        return self.model_copy(update={"messages": messages if called else [], "settled": {}})

    def settle(self, outcomes: list[str]) -> None:
        """Puts what became of the card in place of "waiting", so the model sees one call, done."""
        waiting = (m for m in self.messages if m.role == "tool" and m.text.startswith(WAITING))
        for message, outcome in zip(waiting, outcomes, strict=False):
            message.text = outcome[:KEPT_OF_A_RESULT]

    def dump(self) -> str:
        return self.model_dump_json(exclude_defaults=True)


class History(BaseModel):
    """A conversation's own entries, after `background` from the DM that its thread is in."""

    entries: list[Entry]
    background: list[Entry] = Field(default_factory=list)
    tokens_today: int = 0

    @classmethod
    async def load(cls, work: Work, request: Request) -> History:
        stored, tokens = await work.shelf(request.person).history(*conversations(request))
        oldest = time.time() - HISTORY_DAYS * DAY
        own, *above = (
            [e for e in map(Entry.model_validate_json, each) if e.at > oldest] for each in stored
        )
        return cls(entries=own, background=above[0] if above else [], tokens_today=tokens)

    def window(self, but: str) -> list[Entry]:
        """The newest whole turns that fit, other than the turn `but`."""
        kept: list[Entry] = []
        room = WINDOW
        outcomes: dict[str, list[str]] = {}
        for entry in reversed(self.background + self.entries):
            outcomes |= entry.settled
            entry.settle(outcomes.get(entry.card, []))
            if entry.turn == but or not entry.messages:
                continue
            room -= sum(
                len(m.text) + sum(len(call.arguments) for call in m.calls) for m in entry.messages
            )
            if room < 0 and any(each.messages[0].role == "user" for each in kept):
                break
            kept.append(entry)
        while kept and kept[-1].messages[0].role != "user":
            kept.pop()
        return kept[::-1]

    def changed(self) -> list[str]:
        return [tool for entry in self.background + self.entries for tool in entry.changed]


def conversations(request: Request) -> list[str]:
    """Its own, and the DM that its thread is in."""
    name = request.conversation
    return [name, DM] if name.startswith(f"{DM}-") else [name]


def new_call(name: str, arguments: str) -> ToolCall:
    """A call to which no server gave an id."""
    return ToolCall(id=f"call_{new_id()}", name=name, arguments=arguments)


def as_calls(said: str, results: Sequence[Result]) -> list[Message]:
    """Calls that no model chose, written as if it had."""
    calls = [new_call(r.call.tool, json.dumps(r.call.arguments)) for r in results]
    return [
        Message(role="user", text=said),
        Message(role="assistant", calls=calls),
        *answers(calls, [result.told for result in results]),
    ]


def answers(calls: Sequence[ToolCall], told: Sequence[str]) -> list[Message]:
    return [
        Message(role="tool", call_id=call.id, text=text or "Nothing to show.")
        for call, text in zip(calls, told, strict=True)
    ]


def shortened(message: Message, most: int) -> Message:
    if message.role != "tool" or len(message.text) <= most:
        return message
    return message.model_copy(update={"text": f"{message.text[:most]}\n[The rest is left out.]"})

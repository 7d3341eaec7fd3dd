"""What has been said so far, against which a small model's calls are checked."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

from righto.agent.history import FELL_DUE
from righto.agent.model import Message, ToolCall
from righto.agent.words import is_english
from righto.dispatch import ERROR
from righto_tools.kit import Call, Clock

TERSE = 5  # words
LISTS = {"list_todos", "list_reminders"}
# An item's words, in a receipt or in a row of a list.
ITEM = re.compile(r"“([^”\n]+)”|^(?:[\w-]+ )?#\d+:? ([^“\n]+?)(?: \(.*)?$", re.MULTILINE)


@dataclass(frozen=True)
class Talk:
    """The person's `message`, their `facts`, what came `earlier`, and the `turn` so far."""

    clock: Clock
    message: str
    facts: list[Message]
    earlier: list[Message]
    turn: list[Message]

    @cached_property
    def before(self) -> str:
        """Their message before this one."""
        return next((each.text for each in self.last_exchange if each.role == "user"), "")

    @cached_property
    def last_exchange(self) -> list[Message]:
        """That message, and what came of it."""
        starts = (at for at, each in enumerate(self.earlier) if each.role == "user")
        return self.earlier[max(starts, default=0) :]

    @cached_property
    def is_english(self) -> bool:
        """A terse answer is in the language of the message before, unless that was a command."""
        follows = len(self.message.split()) <= TERSE and not self.before.startswith("/")
        return is_english(self.message) or (follows and is_english(self.before))

    @cached_property
    def made(self) -> list[Call]:
        return [call for message in self.turn for call in well_formed(message.calls)]

    @cached_property
    def results(self) -> list[str]:
        return [m.text for m in self.turn if m.role == "tool" and not m.text.startswith(ERROR)]

    @cached_property
    def recent(self) -> str:
        return "\n".join([self.before, self.message, *self.results])

    @cached_property
    def whole(self) -> str:
        return "\n".join([self.recent, *(each.text for each in (*self.facts, *self.earlier))])

    def shown(self, tool: str) -> list[list[str]]:
        """The items of a tool's kind that each earlier result showed. A name ends in its kind."""
        names = {call.id: call.name for each in self.earlier for call in each.calls}
        return [
            items_in(each.text)
            for each in self.earlier
            if _kind(names.get(each.call_id, "")) == _kind(tool) and not each.text.startswith(ERROR)
        ]

    def just_delivered(self, tool: str) -> str:
        """The one item of a tool's kind that fell due just before the message, if there is one."""
        if self.before != FELL_DUE:
            return ""
        shown = replace(self, earlier=self.last_exchange).shown(tool)
        items = {item for each in shown for item in each}
        return items.pop() if len(items) == 1 else ""


def given(call: Call, name: str) -> str:
    return str(call.arguments.get(name) or "")


def well_formed(calls: list[ToolCall]) -> list[Call]:
    parsed = []
    for call in calls:
        with suppress(ValueError, RecursionError):
            parsed.append(Call(tool=call.name, arguments=json.loads(call.arguments)))
    return parsed


def items_in(result: str) -> list[str]:
    return [quoted or row for quoted, row in ITEM.findall(result)]


def _kind(tool: str) -> str:
    return tool.rpartition("_")[2].removesuffix("s")

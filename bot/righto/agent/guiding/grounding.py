"""Holds a model's arguments to what was said: no made-up deadline, list or time."""

import re
from dataclasses import dataclass

from righto.agent.words import content, is_english
from righto_tools.kit import Clock, Refusal, Tool
from righto_tools.kit.sentence import Arguments

WORD_OR_NUMBER = re.compile(r"[1-9]\d*|[^\W\d]+")


@dataclass(frozen=True)
class Grounds:
    """The `message`, the `recent` words that it may lean on, and the `whole` conversation."""

    clock: Clock
    message: str
    recent: str
    whole: str

    def keep(self, tool: Tool, given: Arguments) -> Arguments:
        """The arguments that have grounds. A required time that has none is refused."""
        if not is_english(self.message):
            return given  # The model may rightly have translated them.
        unfounded = {name for name, value in given.items() if not self._has(tool, name, value)}
        for name in unfounded.intersection(tool.required, tool.as_said):
            raise Refusal("When should that be?", name)
        return {
            name: given[name] for name in given if name in tool.required or name not in unfounded
        }

    def _has(self, tool: Tool, name: str, value: object) -> bool:
        if signs := tool.if_asked.get(name):
            return bool(re.search(signs.pattern, self.recent, re.IGNORECASE))
        if not isinstance(value, str) or not (wanted := _words(value)):
            return True
        offered = str(tool.properties.get(name, {}).get("description"))  # Such as "or none".
        if name in tool.as_said:
            return bool(wanted & _words(f"{self.recent} {offered}")) or self._names_a_time()
        return bool(wanted & _words(f"{self.whole} {offered}"))

    def _names_a_time(self) -> bool:
        """If so, the model may only have reworded it, as "half an hour" to "30 minutes"."""
        words = set(re.findall(r"[a-z]{3,}", self.message.lower()))
        return any(self.clock.is_time(lead + word) for word in words for lead in ("", "in a "))


def _words(text: str) -> set[str]:
    parts = WORD_OR_NUMBER.findall(text)
    return content(" ".join(parts)) | {part for part in parts if part.isdigit()}

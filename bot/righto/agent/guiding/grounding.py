"""Holds a model's marked arguments to what was said: no made-up time, list or priority."""

import re
from dataclasses import dataclass

from righto.agent.words import content, is_english
from righto_tools.kit import Clock, Refusal, Tool
from righto_tools.kit.sentence import Arguments

REPEATS = re.compile(
    r"(?i)\b(every\w*|each|per|a (day|week|month)|\w+ly|\w*(day|night|ing|end)s)\b"
)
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
        kept = {name: value for name, value in given.items() if self._has(tool, name, given)}
        for name in tool.as_said.intersection(tool.required, given):
            if self.clock.is_time(self.message):  # It answers "When?", and needs no rewording.
                kept[name] = self.message
            elif name not in kept:
                raise Refusal("When should that be?", name)
        return kept

    def _has(self, tool: Tool, name: str, given: Arguments) -> bool:
        wanted = _words(value := str(given[name]))
        if signs := tool.if_asked.get(name):
            # In "put sunscreen on my list", the item does not name a list as well.
            rest = self.whole.lower().replace(str(given.get("text", "")).lower(), "", 1)
            said = wanted & _words(rest) if wanted else value.lower() in rest
            return bool(said or re.search(signs.pattern, self.recent, re.IGNORECASE))
        if name not in tool.as_said or not wanted:
            return True
        if REPEATS.search(value) and not REPEATS.search(self.whole):
            return False
        offered = tool.properties[name].get("description", "")  # Such as "or none".
        return bool(wanted & _words(f"{self.recent} {offered}")) or self._names_a_time()

    def _names_a_time(self) -> bool:
        """If so, the model may only have reworded it, as "half an hour" to "30 minutes"."""
        text = self.message.lower()
        waits = {f"in {span}" for span in re.findall(r"\ban? \w+", text)}
        return any(map(self.clock.is_time, waits | {*re.findall(r"[a-z]{4,}", text)}))


def _words(text: str) -> set[str]:
    parts = WORD_OR_NUMBER.findall(text)
    return content(" ".join(parts)) | {part for part in parts if part.isdigit()}

"""Holds a model's arguments to what the person said: no made-up deadline, no half of a time."""

import re
from contextlib import suppress
from dataclasses import dataclass

from righto.agent.leads import Leads
from righto.agent.words import content, is_english, tally
from righto_tools.kit import Clock, Refusal, Tool
from righto_tools.kit.keywords import search
from righto_tools.kit.sentence import Arguments

AROUND = 3  # words on either side
LEFT_OUT = frozenset({"blank", "omit", "omitted", "not specified", "not given", "unspecified"})


@dataclass(frozen=True)
class Grounds:
    """The `message`, what else the request `draws_on`, and the rest of the conversation."""

    clock: Clock
    leads: Leads
    message: str
    draws_on: str
    earlier: str

    def keep(self, tool: Tool, arguments: Arguments) -> Arguments:
        required = tool.schema["parameters"].get("required", ())
        return {
            name: self._whole(value) if name in tool.as_said else value
            for name, value in arguments.items()
            if name in required or self._supports(tool, name, arguments)
        }

    def _supports(self, tool: Tool, name: str, arguments: Arguments) -> bool:
        value, rule = str(arguments[name]), tool.if_asked.get(name)
        if value.lower() in LEFT_OUT:
            return False
        if self.message.startswith(value) and search("it, that, this", value):
            return False  # It is the request itself.
        # Keywords are English, so in another language the model is taken at its word.
        if not rule or not is_english(self.message):
            return True
        said = f"{self._words_for(tool)}\n{self.draws_on}"
        if search(rule.keywords, said):
            return True
        if name in tool.as_said and not self._is_time(value):
            return False
        said += f"\n{self.earlier}" if rule.earlier else ""
        # The "expenses" of "submit expenses" names no list unless it is said again.
        used = tally(" ".join(str(each) for key, each in arguments.items() if key != name))
        wanted = content(value)
        return wanted <= set(tally(said) - used) if wanted else value.lower() in said.lower()

    def _words_for(self, tool: Tool) -> str:
        """In "add rent, and remind me at 5 to run", the time is the reminder's alone."""
        text = self.message
        own = {clause for lead, clause in self.leads.clauses if lead is tool}
        for lead, clause in self.leads.clauses if own else ():
            if lead.plans and lead.about is not tool.about and clause not in own:
                text = text.replace(clause, "")
        return text

    def _whole(self, time: object) -> object:
        """The "at 7pm" of "tomorrow at 7pm" gets its day back."""
        pattern = rf"(?:[\w'’]+ ){{0,{AROUND}}}({re.escape(str(time))})(?: [\w'’]+){{0,{AROUND}}}"
        found = list(re.finditer(rf"(?<!\w){pattern}(?!\w)", self.message, re.IGNORECASE))
        if not time or len(found) != 1:
            return time
        before, _, after = found[0][0].partition(found[0][1])
        left, right = before.split(), after.split()
        spans = [
            (left[start:], right[:end])
            for start in range(len(left) + 1)
            for end in range(len(right) + 1)
        ]
        for head, tail in sorted(spans, key=lambda span: -len(span[0] + span[1])):
            whole = " ".join([*head, found[0][1], *tail])
            if search("{time}", " ".join(head + tail)) and self._is_time(whole):
                return whole
        return time

    def _is_time(self, words: str) -> bool:
        with suppress(Refusal):
            return bool(self.clock.parse(words))
        return False

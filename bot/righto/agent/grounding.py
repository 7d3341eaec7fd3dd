"""Holds a model's arguments to what the person said: no made-up deadline, no half of a time."""

import re
from dataclasses import dataclass
from itertools import product

from righto.agent.leads import Leads
from righto.agent.words import content, is_english, tally
from righto_tools.kit import Clock, Tool
from righto_tools.kit.keywords import search
from righto_tools.kit.sentence import Arguments

AROUND = 3  # words on either side
WORD = r"[\w'’]+"
A_TIME = "{time}, every, each, next"
A_RANGE = "from, to, until, till"


@dataclass(frozen=True)
class Grounds:
    """The `message`, what else the request `draws_on`, and the `earlier` conversation."""

    clock: Clock
    leads: Leads
    message: str
    draws_on: str
    earlier: str

    def keep(self, tool: Tool, arguments: Arguments) -> Arguments:
        kept = {}
        for name, value in arguments.items():
            others = " ".join(str(each) for key, each in arguments.items() if key != name)
            if name in tool.required or self._supports(tool, name, str(value), others):
                kept[name] = self._whole(value, others) if name in tool.as_said else value
        return kept

    def _supports(self, tool: Tool, name: str, value: str, others: str) -> bool:
        if self.message.startswith(value) and search("it, that, this", value):
            return False  # It is the request itself.
        # Keywords are English, so in another language the model is taken at its word.
        if not (rule := tool.if_asked.get(name)) or not is_english(self.message):
            return True
        said = f"{self._words_for(tool)}\n{self.draws_on}"
        if search(rule.keywords, said):
            return True
        if name in tool.as_said and not self.clock.is_time(value):
            return False
        said += f"\n{self.earlier}" if rule.earlier else ""
        # The "expenses" of "submit expenses" names no list unless it is said again.
        spare = tally(said) - tally("" if "\n" in others else others)
        wanted = content(value)
        return wanted <= set(spare) if wanted else value.lower() in said.lower()

    def _words_for(self, tool: Tool) -> str:
        """In "add rent, and remind me at 5 to run", the time is the reminder's alone."""
        text = self.message
        own = {clause for lead, clause in self.leads.clauses if lead is tool}
        for lead, clause in self.leads.clauses if own else ():
            if lead.plans and lead.about is not tool.about and clause not in own:
                text = text.replace(clause, "")
        return text

    def _whole(self, time: object, others: str) -> object:
        """The "at 7pm" of "tomorrow at 7pm" gets its day back, unless another argument has it."""
        near, taken = f"{{0,{AROUND}}}", content(others)
        copy = rf"{re.escape(str(time))}(?:(?<=\d) ?[ap]m)?"
        pattern = rf"(?<!\w)((?:{WORD} ){near})({copy})((?: {WORD}){near})(?!\w)"
        found = re.findall(pattern, self.message, re.IGNORECASE) if time else []
        if len(found) != 1:
            return time
        [(before, copied, after)] = found
        left, right = before.split(), after.split()
        spans = product(
            (left[start:] for start in range(len(left) + 1)),
            (right[:end] for end in range(len(right) + 1)),
        )
        for head, tail in sorted(spans, key=lambda span: -len(span[0] + span[1])):
            added, whole = " ".join(head + tail), " ".join([*head, copied, *tail])
            is_free = not (content(added) & taken or search(A_RANGE, added))
            if is_free and search(A_TIME, added) and self.clock.is_time(whole):
                return whole
        return copied

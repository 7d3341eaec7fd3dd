"""Templates that turn a sentence or a slash command into a tool's arguments, with no model."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from righto_tools.kit.clock import Clock

Arguments = dict[str, Any]

SLOT = r"\{(\w+)(?::([^}]+))?\}"
TOKEN = re.compile(rf"{SLOT}|.")
SYNTAX = {
    "(": "(?:",
    ")": ")",
    "[": "(?:",
    "]": ")?",
    "|": "|",
    "'": "['’]?",
    # Beside an optional word that was left out, there is no second space to match.
    " ": r"(?:,?\s++|(?<!\S)|$)",
}
ANYTHING = r"\S.*?"


@dataclass(frozen=True)
class Sentence:
    """A template: `(this|that)`, `[optional]` and `{parameter}`, in any letter case.

    A parameter captures any text exactly as typed, unless `slots` gives it a regular expression.
    The help calls `{until:when}` WHEN. `fixed` adds arguments. `refine` may rework what was
    captured, or return None for no match; it looks nothing up.
    """

    template: str
    slots: Mapping[str, str] = field(default_factory=dict)
    fixed: Mapping[str, Any] = field(default_factory=dict)
    refine: Callable[[Arguments, Clock], Arguments | None] | None = None

    def match(self, text: str, clock: Clock) -> Arguments | None:
        if not (found := self.pattern.fullmatch(text)):
            return None
        captured = {
            group.rpartition("_")[0]: value.strip()
            for group, value in found.groupdict().items()
            if value is not None
        }
        arguments = {**self.fixed, **captured}
        return self.refine(arguments, clock) if self.refine else arguments

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        def translate(token: re.Match[str]) -> str:
            if name := token[1]:
                return f"(?P<{name}_{token.start()}>{self.slots.get(name, ANYTHING)})"
            return SYNTAX.get(token[0]) or re.escape(token[0])

        return re.compile(TOKEN.sub(translate, self.template), re.IGNORECASE | re.DOTALL)

    @property
    def usage(self) -> str:
        """The template for people: the first of each choice, and parameters in capitals.

        Optional words are left out, unless they end it, as in "todo [list]".
        """
        first = re.sub(r"\(([^|()]*)[^()]*\)", r"\1", self.template)
        short = " ".join(re.sub(r"\[[^][{}]*\](?!$)", "", first).split())
        return re.sub(SLOT, lambda slot: (slot[2] or slot[1]).upper().replace("_", "-"), short)

"""Every tool and kind of record, and what a sentence or a command asks of them."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from types import ModuleType

from righto_tools.kit.clock import Clock
from righto_tools.kit.cues import Index
from righto_tools.kit.manners import readings, without_filler
from righto_tools.kit.record import Record
from righto_tools.kit.reply import Call
from righto_tools.kit.sentence import Sentence
from righto_tools.kit.tool import Tool


class Registry:
    """Holds the tools and records that some modules define or import, in that order."""

    def __init__(
        self,
        modules: Iterable[ModuleType] = (),
        settings: Mapping[str, str] | None = None,
        *,
        sentences: bool = True,
    ) -> None:
        self.sentences = sentences
        self.tools: dict[str, Tool] = {}
        self.kinds: dict[str, type[Record]] = {}
        for module in modules:
            for value in vars(module).values():
                if isinstance(value, Tool):
                    if not value.needs or (settings or {}).get(value.needs):
                        self.add(value)
                elif isinstance(value, type) and issubclass(value, Record):
                    self.add_kind(value)

    def __iter__(self) -> Iterator[Tool]:
        return iter(self.tools.values())

    def add(self, tool: Tool) -> None:
        vars(self).pop("_filed", None)
        if self.tools.setdefault(tool.name, tool) is not tool:
            raise ValueError(f"Two tools are named {tool.name}.")

    def add_kind(self, record: type[Record]) -> None:
        if hasattr(record, "kind") and self.kinds.setdefault(record.kind, record) is not record:
            raise ValueError(f"Two records have the kind {record.kind}.")

    async def ready(self, person: str, name: str = "") -> None:
        """Waits briefly for tools still on their way: the one named, or any of the person's."""

    def understand(self, text: str, clock: Clock) -> Call | None:
        """The call that the whole of a sentence asks for, if a template matches it."""
        if not (self.sentences and (plain := readings(text))):
            return None
        return self._first_match(plain, clock, may_write=True) or self._first_match(
            without_filler(plain[-1]), clock, may_write=False
        )

    def command(self, line: str, clock: Clock) -> Call | None:
        """The call that a command asks for, given without its slash.

        The template with the most fixed words wins, so "remindme list" is not a reminder's text.
        """
        line = line.strip()
        fitting = [(t, c) for t in self for c in t.commands if c.pattern.fullmatch(line)]
        fitting.sort(key=lambda each: _captured(each[1].pattern.fullmatch(line)))
        for tool, command in fitting:
            if (arguments := command.match(line, clock)) is not None:
                return Call(tool=tool.name, arguments=arguments)
        return None

    @cached_property
    def _filed(self) -> tuple[list[tuple[Tool, Sentence]], Index]:
        sentences = [(tool, sentence) for tool in self for sentence in tool.sentences]
        return sentences, Index(sentence.template for _, sentence in sentences)

    def _first_match(self, texts: list[str], clock: Clock, *, may_write: bool) -> Call | None:
        sentences, index = self._filed
        for text in texts:
            for tool, sentence in (sentences[at] for at in index.possible(text)):
                applies = may_write or tool.read_only
                if applies and (arguments := sentence.match(text, clock)) is not None:
                    return Call(tool=tool.name, arguments=arguments)
        return None


def _captured(found: re.Match[str] | None) -> int:
    return sum(len(group or "") for group in found.groups()) if found else 0

"""What a file says, before any of it is understood."""

from dataclasses import dataclass, field
from typing import NamedTuple

from righto_tools.kit import Refusal
from righto_tools.todo.record import Todo


@dataclass
class Entry:
    """One to-do's words. It is `typed` if its text may end in a due date, as in quick add."""

    line: int
    text: str
    notes: str = ""
    list_name: str = ""
    due: str = ""
    time: str = ""
    repeat: str = ""
    priority: str = ""
    done: str = ""
    link: str = ""
    typed: bool = False


class Problem(NamedTuple):
    """A line that is skipped, or only partly understood, and the words at fault."""

    line: int
    why: str
    words: str
    skipped: bool = True


@dataclass
class Sheet:
    """`remarks` are about the file as a whole."""

    entries: list[Entry] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)

    def add(self, entry: Entry) -> None:
        if len(self.entries) >= Todo.limit:
            raise Refusal(f"That has more than {Todo.limit:,} rows, which is the most I can keep.")
        self.entries.append(entry)

    def skip(self, line: int, why: str, words: str) -> None:
        self.problems.append(Problem(line, why, words))

    def flag(self, line: int, why: str, words: str) -> None:
        self.problems.append(Problem(line, why, words, skipped=False))

"""What goes into a step of calls, and what comes out."""

from dataclasses import dataclass, field
from datetime import datetime
from enum import Enum, auto
from typing import Self

from pydantic import BaseModel, Field

from righto_tools.kit import Call, Change, Edit, Notice, Refusal, Reply, Row, Task

BULK = 10
ERROR = "Error: "
WAITING = "NOT DONE YET. The person sees a card and must confirm it: "


class Origin(Enum):
    MESSAGE = auto()
    DIRECT = auto()  # a command, a button or a form
    SCHEDULE = auto()
    RIGHTO = auto()  # its own housekeeping, which a record asked for


@dataclass(frozen=True)
class Context:
    """What the model had read when it chose the calls."""

    foreign: bool = False
    private: bool = False


class Proposal(BaseModel):
    """A planned Change, ready to be stored. If `deferred`, the call itself is what waits.

    One that is `careful` always asks, whatever it came from.
    """

    call: Call
    summary: str
    receipt: str = ""
    rows: list[Row] = Field(default_factory=list)
    edits: list[Edit] = Field(default_factory=list)
    notices: list[Notice] = Field(default_factory=list)
    tasks: list[Task] = Field(default_factory=list)
    deadline: datetime | None = None
    careful: bool = False
    erase: bool = False
    deferred: bool = False

    @classmethod
    def of(cls, call: Call, change: Change, edits: list[Edit]) -> Self:
        return cls(
            call=call,
            summary=change.summary,
            receipt=change.receipt,
            rows=list(change.rows),
            edits=edits,
            notices=list(change.notices),
            tasks=list(change.tasks),
            deadline=change.deadline,
            careful=change.careful or change.erase or any(notice.to for notice in change.notices),
            erase=change.erase,
        )


def needs_care(proposals: list[Proposal]) -> bool:
    """Whether they are in bulk, irreversible or reach others."""
    edits = [edit for proposal in proposals for edit in proposal.edits]
    removals = sum(edit.after is None for edit in edits)
    return any(each.careful for each in proposals) or len(edits) > BULK or removals > 1


@dataclass
class Result:
    """One call's outcome. `told` is how the history and the model hear of it."""

    call: Call
    told: str = ""
    reply: Reply | None = None
    proposal: Proposal | None = None
    refusal: Refusal | None = None
    private: bool = False
    foreign: bool = False


@dataclass
class Step:
    """The results of some calls, and the parts that show them. Refusals are not among the parts.

    `card` and `undo` are the ids of what was offered, `changed` names the tools that wrote, and
    `settled` has the results of each card that was answered.
    """

    results: list[Result] = field(default_factory=list)
    parts: dict[str, Reply] = field(default_factory=dict)
    card: str = ""
    undo: str = ""
    changed: list[str] = field(default_factory=list)
    settled: dict[str, list[Result]] = field(default_factory=dict)

    @property
    def private(self) -> bool:
        return not self.results or any(result.private for result in self.results)

    @property
    def foreign(self) -> bool:
        return any(result.foreign for result in self.results)

    @property
    def refusal(self) -> Refusal | None:
        return next((result.refusal for result in self.results if result.refusal), None)

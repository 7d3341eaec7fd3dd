"""A change is data: dispatch shows it, keeps it while it waits, commits it and can invert it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from pydantic import BaseModel, Field

from righto_tools.kit.record import Record
from righto_tools.kit.reply import Call, Reply, Row
from righto_tools.kit.scene import Target


class Notice(BaseModel):
    """A message that goes out with a change: to the person's DM, unless `to` says otherwise.

    It is marked late if it leaves well after `due`. When it goes to someone else, `stop` runs as
    its owner if the recipient presses Stop or can no longer be reached, and its own buttons are
    left off. `about` is the reading call that stands for it in the owner's history.
    """

    reply: Reply
    to: Target | None = None
    due: datetime | None = None
    stop: Call | None = None
    about: Call | None = None


class Task(BaseModel):
    """Work done as the person, on a schedule: `calls` with no model, or else `prompt`.

    `report` runs afterwards, with the extra argument `ok`. A task that shows nothing is silent.
    """

    title: str
    calls: list[Call] = Field(default_factory=list)
    prompt: str = ""
    due: datetime | None = None
    report: Call | None = None


@dataclass
class Change:
    """What a tool wants done. Returning it does nothing yet.

    `summary` goes on the card ("Add “milk”") and `receipt` follows the commit ("Added “milk”"),
    with the numbers of new items; `rows` stand under both. `careful` means in bulk, irreversible
    or reaching others, which always asks. Unconfirmed at `deadline`, it lapses and the person is
    told. `erase` removes everything that is kept about the person.
    """

    summary: str = ""
    receipt: str = ""
    put: Sequence[Record] = ()
    delete: Sequence[Record] = ()
    rows: Sequence[Row] = ()
    careful: bool = False
    deadline: datetime | None = None
    notices: Sequence[Notice] = ()
    tasks: Sequence[Task] = ()
    erase: bool = False


class Edit(NamedTuple):
    """One record's stored JSON before and after. A new item has no key until it is committed."""

    kind: str
    key: str
    before: str | None
    after: str | None

    def inverse(self) -> Edit:
        return Edit(self.kind, self.key, self.after, self.before)

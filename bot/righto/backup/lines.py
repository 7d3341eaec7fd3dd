"""The lines of a backup, one JSON object each. None of them says how a database lays it out."""

import json
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Annotated, Any, Literal

from pydantic import AwareDatetime, BaseModel, Field, TypeAdapter
from pydantic_core import from_json

from righto.dispatch import Card
from righto.settings import SettingsError
from righto.store import Queue
from righto.store.backup import Holdings
from righto_tools.kit import Allowance, Preferences, Profile, Record, Registry, Undelivered
from righto_tools.kit.me import NUMBERS

FORMAT = 1

Json = dict[str, Any]
Name = Annotated[str, Field(min_length=1)]
Expiry = Annotated[AwareDatetime, Field(gt=datetime(2000, 1, 1, tzinfo=UTC))]


class BackupError(SettingsError):
    """One line that says what stopped a backup or a restore, and what to do."""


class Header(BaseModel):
    type: Literal["righto-backup"] = "righto-backup"
    format: int = Field(ge=1)
    made: AwareDatetime


class Personal(BaseModel):
    type: str
    workspace: Name
    person: Name


class RecordLine(Personal):
    type: Literal["record"] = "record"
    kind: Name
    key: Name
    value: Json


class CounterLine(Personal):
    type: Literal["counter"] = "counter"
    kind: Name
    last: int = Field(ge=0)


class WorkLine(Personal):
    type: Literal["work"] = "work"
    queue: Queue
    lane: Name
    jobs: list[Json]


class HistoryLine(Personal):
    type: Literal["history"] = "history"
    conversation: Name
    expires: Expiry
    entries: list[Json]


class NoteLine(Personal):
    type: Literal["note"] = "note"
    name: Name
    expires: Expiry
    value: str


class ReportsLine(BaseModel):
    type: Literal["undelivered"] = "undelivered"
    workspace: Name
    reports: list[Json]


class End(BaseModel):
    """`lines` counts those between the header and this one, so that a missing one shows."""

    type: Literal["end"] = "end"
    lines: int


PersonalLine = RecordLine | CounterLine | WorkLine | HistoryLine | NoteLine
LINES: TypeAdapter[PersonalLine | ReportsLine | End] = TypeAdapter(
    Annotated[PersonalLine | ReportsLine | End, Field(discriminator="type")]
)


def kinds(tools: Registry) -> dict[str, type[Record]]:
    own = (Card, Profile, Preferences, Allowance, Undelivered)
    return tools.kinds | {each.kind: each for each in own}


def lines_of(workspace: str, held: Holdings) -> Iterator[PersonalLine]:
    whose: Json = {"workspace": workspace, "person": held.person}
    for kind, key in sorted(held.records, key=lambda at: (at[0], len(at[1]), at[1])):
        value = from_json(held.records[kind, key])
        if kind == NUMBERS:
            yield CounterLine(**whose, kind=key, last=value)
        else:
            yield RecordLine(**whose, kind=kind, key=key, value=value)
    for (queue, lane), jobs in held.lanes.items():
        yield WorkLine(**whose, queue=queue, lane=lane, jobs=[*map(json.loads, jobs)])
    for conversation, (stored, expires) in held.history.items():
        entries, until = [*map(json.loads, stored)], datetime.fromtimestamp(expires, UTC)
        yield HistoryLine(**whose, conversation=conversation, expires=until, entries=entries)
    for name, (note, expires) in held.notes.items():
        yield NoteLine(**whose, name=name, expires=datetime.fromtimestamp(expires, UTC), value=note)


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or f'{one}s'}"

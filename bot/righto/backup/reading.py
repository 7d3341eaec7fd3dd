"""Reads a whole backup and checks every line of it, without touching Redis."""

import hashlib
import json
from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import Any

from pydantic import ValidationError
from pydantic_core import from_json, to_json

from righto.agent.history import Entry
from righto.backup.lines import (
    FORMAT,
    LINES,
    BackupError,
    CounterLine,
    End,
    Header,
    HistoryLine,
    Json,
    NoteLine,
    PersonalLine,
    RecordLine,
    ReportsLine,
    WorkLine,
)
from righto.jobs import JOBS, Perform
from righto.settings import complaint
from righto.store.backup import Holdings
from righto_tools.kit import Record
from righto_tools.kit.me import NUMBERS

UPGRADE = "Upgrade Righto to restore it"


class Fault(Exception):
    """What is wrong with one line. It never quotes a person's words."""


class Backup:
    """The contents of a sound backup. `strangers` are the kinds that no tool here defines."""

    def __init__(self, lines: Iterable[bytes], kinds: Mapping[str, type[Record]]) -> None:
        self.people: dict[tuple[str, str], Holdings] = {}
        self.reports: dict[str, list[str]] = {}
        self.strangers: set[str] = set()
        self._kinds = kinds
        self._digest = hashlib.sha256()
        self._begun = self._ended = False
        self._count = number = 0
        for number, line in enumerate(lines, 1):
            try:
                self._read(line)
            except Fault as fault:
                raise BackupError(f"line {number}: {fault}.") from None
            except ValidationError as error:
                raise BackupError(f"line {number}: {_explain(error)}.") from None
        if not self._begun:
            raise BackupError("it is empty.")
        if not self._ended:
            raise BackupError(f"line {number}: the file is cut short here, before its end line.")

    @property
    def id(self) -> str:
        return self._digest.hexdigest()

    def _read(self, raw: bytes) -> None:
        try:
            if not (text := raw.decode("utf-8-sig").strip()):
                return None
            given = from_json(text, allow_inf_nan=False)
        except UnicodeError:
            raise Fault("it is not UTF-8 text. The file is packed, damaged or re-encoded") from None
        except ValueError:
            if self._begun:
                raise Fault("it is not whole JSON. The file is cut short or damaged") from None
            given = None
        self._digest.update(text.encode())
        if not self._begun:
            return self._begin(given)
        if self._ended:
            raise Fault("it comes after the end line. Restore one backup at a time")
        match LINES.validate_python(given):
            case End(lines=promised):
                if promised != self._count:
                    raise Fault(f"it counts {promised} lines of data, but there are {self._count}")
                self._ended = True
            case ReportsLine(workspace=workspace, reports=reports):
                _put(self.reports, workspace, [*map(json.dumps, reports)])
            case line:
                self._add(line)
        self._count += 1

    def _begin(self, given: Any) -> None:
        if not isinstance(given, dict) or given.get("type") != "righto-backup":
            raise Fault("it is not the header of a Righto backup, which has one JSON object a line")
        if isinstance(format := given.get("format"), int) and format > FORMAT:
            raise Fault(f"the file has format {format}, and this Righto reads {FORMAT}. {UPGRADE}")
        if Header.model_validate(given).format != format:
            raise Fault("format must be a whole number")
        self._begun = True

    def _add(self, line: PersonalLine) -> None:
        held = self.people.setdefault((line.workspace, line.person), Holdings(line.person))
        match line:
            case RecordLine():
                _put(held.records, (line.kind, line.key), self._record(line))
            case CounterLine():
                _put(held.records, (NUMBERS, line.kind), str(line.last))
            case WorkLine():
                jobs = [_job(each, line.person) for each in line.jobs]
                _put(held.lanes, (line.queue, line.lane), jobs)
            case HistoryLine():
                entries = [*map(_stored, line.entries)]
                for entry in entries:
                    Entry.model_validate_json(entry)
                _put(held.history, line.conversation, (entries, int(line.expires.timestamp())))
            case NoteLine():
                _put(held.notes, line.name, (line.value, int(line.expires.timestamp())))

    def _record(self, line: RecordLine) -> str:
        stored = _stored(line.value)
        if line.kind == NUMBERS:
            raise Fault(f"no record can have the kind {NUMBERS}")
        # The version comes first, since a newer shape need not fit the one that is known here.
        version = Record.model_validate_json(stored, strict=True).v
        try:
            if wake_at := line.value.get("wake_at"):
                datetime.fromisoformat(wake_at)
        except ValueError:
            raise Fault("wake_at is wrong: it looks like 2027-01-04T09:00:00Z") from None
        if not (kind := self._kinds.get(line.kind)):
            self.strangers.add(line.kind)
        elif version > (known := kind.model_fields["v"].default):
            raise Fault(f"this {line.kind} has version {version}, and {known} is known. {UPGRADE}")
        else:
            kind.load(line.key, stored)
        return stored


def _job(given: Json, person: str) -> str:
    job = JOBS.validate_json(_stored(given))
    if job.person != person:
        raise Fault("it holds another person's work")
    # An outside effect may have happened after the backup was made, and must not happen twice.
    return _stored(given | {"started": True} if isinstance(job, Perform) else given)


def _stored(value: Json) -> str:
    """The very text that was stored, which waiting cards and Undo compare records with."""
    return to_json(value).decode()


def _put[K, V](into: dict[K, V], key: K, value: V) -> None:
    if key in into:
        raise Fault("it repeats what an earlier line holds")
    into[key] = value


def _explain(error: ValidationError) -> str:
    first = error.errors()[0]
    if first["type"].startswith("union_tag"):
        return "it has no type that this Righto knows"
    field = ".".join(map(str, first["loc"])) or "it"
    if first["type"] == "missing":
        return f"{field} is missing"
    return f"{field} is wrong: {complaint(first)}"

"""Everything that one step of work writes, gathered so that it is committed whole or not at all."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

from pydantic_core import from_json

from righto.store.keys import Keys
from righto.store.shelf import Read
from righto_tools.kit import Edit

DAY = 86_400
HISTORY_DAYS = 7
HISTORY_ENTRIES = 40
UNDELIVERED_KEPT = 1000


class Queue(StrEnum):
    """Each queue has its own workers' slots, so a burst in one does not starve another."""

    SAY = "say"  # messages, which may wait for the model
    ACT = "act"  # commands and buttons
    POST = "post"  # replies on their way out
    WAKE = "wake"  # records that are due
    ALERT = "alert"  # reminders on their way out
    CHORE = "chore"  # scheduled actions, and redrawing Home


class Queued(NamedTuple):
    """A job in its lane. If its first `reads` are known, they may be made as it is handed out."""

    queue: Queue
    lane: str
    job: str
    reads: Sequence[Read] = ()

    @property
    def member(self) -> str:
        """Its name in the set of due times."""
        return json.dumps([self.queue, self.lane, self.job])


class Conflict(Exception):
    """A record is no longer what it was when it was read. Nothing was written."""

    def __init__(self, kind: str) -> None:
        self.kind = kind


class Full(Exception):
    """The person would have more records of a kind than its limit. Nothing was written."""

    def __init__(self, kind: str) -> None:
        self.kind = kind


class LeaseLost(Exception):
    """Another worker has taken the job over. Nothing was written."""


class Transaction:
    """Writes on behalf of one person."""

    def __init__(self, keys: Keys, person: str) -> None:
        self.keys = keys
        self.person = person
        self.edits: list[Edit] = []
        self.room: dict[str, int] = {}
        self.unchanged: dict[str, str] = {}
        self.commands: list[list[str]] = []
        self.jobs: list[Queued] = []
        self.earliest: float | None = None

    def edit(self, edits: Iterable[Edit], limits: dict[str, int] | None = None) -> None:
        """Changes records, provided that each is still as `before`, and keeps due times in step."""
        growth: Counter[str] = Counter()
        for edit in edits:
            self.edits.append(edit)
            growth[edit.kind] += (edit.before is None) - (edit.after is None)
            if due := _wake_at(edit.after):
                self._schedule(self._waking(edit.kind, edit.key), due)
            elif _wake_at(edit.before):
                self._write("ZREM", self.keys.due, self._waking(edit.kind, edit.key).member)
        for kind, limit in (limits or {}).items():
            if growth[kind] > 0:
                self.room[kind] = limit - growth[kind]

    def wake(self, kind: str, key: str, at: float) -> None:
        """Wakes a record by `at`. An earlier time, which an edit may just have set, stands."""
        self._schedule(self._waking(kind, key), at, "LT")

    def enqueue(
        self, queue: Queue, lane: str, job: str, at: float | None = None, reads: Sequence[Read] = ()
    ) -> None:
        if at is None:
            self.jobs.append(Queued(queue, lane, job, reads))
        else:
            self._schedule(Queued(queue, lane, job), at)

    def note(self, name: str, value: str, days: float) -> None:
        self._write("SET", self.keys.note(self.person, name), value, "EX", int(days * DAY))

    def expect_note(self, name: str, value: str | None) -> None:
        """Makes the commit a Conflict if the note is no longer as it was read."""
        self.unchanged[self.keys.note(self.person, name)] = value or ""

    def drop_note(self, name: str) -> None:
        self._write("DEL", self.keys.note(self.person, name))

    def log(self, conversation: str, entry: str, person: str = "") -> None:
        """Adds to a conversation's history: the person's own, or that of someone they wrote to."""
        key = self.keys.history(person or self.person, conversation)
        self._write("RPUSH", key, entry)
        self._write("LTRIM", key, -HISTORY_ENTRIES, -1)
        self._write("EXPIRE", key, HISTORY_DAYS * DAY)

    def spend(self, tokens: int) -> None:
        key = self.keys.counter("tokens", self.person)
        self._write("SET", key, 0, "NX", "EX", DAY)
        self._write("INCRBY", key, tokens)

    def report_undelivered(self, summary: str) -> None:
        """Tells the operator. The summary holds no message text."""
        self._write("LPUSH", self.keys.undelivered, summary)
        self._write("LTRIM", self.keys.undelivered, 0, UNDELIVERED_KEPT - 1)

    def delete(self, keys: Iterable[str]) -> None:
        self.commands += [["DEL", key] for key in keys]

    def _schedule(self, job: Queued, at: float, *options: str) -> None:
        self._write("ZADD", self.keys.due, *options, at, job.member)
        self.earliest = min(at, self.earliest or at)

    def _waking(self, kind: str, key: str) -> Queued:
        job = {"type": "wake", "person": self.person, "kind": kind, "key": key}
        return Queued(Queue.WAKE, self.person, json.dumps(job, separators=(",", ":")))

    def _write(self, *command: str | float) -> None:
        self.commands.append([str(word) for word in command])


def _wake_at(stored: str | None) -> float | None:
    if stored and stored.startswith("{") and (at := from_json(stored).get("wake_at")):
        return datetime.fromisoformat(at).timestamp()
    return None

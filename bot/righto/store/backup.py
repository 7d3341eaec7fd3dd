"""Reads and writes all that is kept about a person in one step, for backups."""

import re
import time
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import unquote

from pydantic_core import to_json

from righto.store import scripts
from righto.store.connection import Link
from righto.store.keys import Keys
from righto.store.transaction import DAY, UNDELIVERED_KEPT, Queue, Transaction
from righto_tools.kit import Edit, Profile

KEY = re.compile(r"righto:\{([^}]*)\}:(?:person:([^:]+):(records|note|history):([^:]+)$)?")
RESTORED = "restored"  # The note that says which backup a person came from.
RESTORED_DAYS = 30

# The tickets name every lane that has work, also one that began a moment ago.
_TICKETS = (
    scripts.LANES
    + """
local function tickets(queues, person)
  local found = {}
  for _, queue in ipairs(queues) do
    for _, entry in ipairs(redis.call('XRANGE', stream(queue), '-', '+')) do
      local lane, job = entry[2][2], entry[2][4]
      local owner = string.find(job, person or '', 1, true) and cjson.decode(job).person
      if owner and owner == (person or owner) then
        found[#found + 1] = {queue = queue, id = entry[1], lane = lane, owner = owner}
      end
    end
  end
  return found
end
local plan = cjson.decode(ARGV[1])
"""
)

_WAITING = (
    _TICKETS
    + """
local owners = {}
for i, ticket in ipairs(tickets(plan.queues)) do owners[i] = ticket.owner end
return owners
"""
)

_READ = (
    _TICKETS
    + """
local records, notes, history, lanes = {}, {}, {}, {}
for i, key in ipairs(plan.records) do records[i] = redis.call('HGETALL', key) end
for i, key in ipairs(plan.notes) do notes[i] = {redis.call('GET', key), redis.call('TTL', key)} end
for i, key in ipairs(plan.history) do
  history[i] = {redis.call('LRANGE', key, 0, -1), redis.call('TTL', key)}
end
for i, at in ipairs(tickets(plan.queues, plan.person)) do
  lanes[i] = {at.queue, at.lane, redis.call('LRANGE', list(at.queue, at.lane), 0, -1)}
end
return {records, notes, history, lanes}
"""
)

# A lane starts as taken over, since its first job may have been under way.
_WRITE = (
    _TICKETS
    + """
for _, key in ipairs(plan.vacant) do
  if redis.call('EXISTS', key) == 1 then return false end
end
redis.call('SET', unpack(plan.mark))  -- A full Redis refuses this, before anything is removed.
for _, ticket in ipairs(plan.replace and tickets(plan.queues, plan.person) or {}) do
  void(ticket.queue, ticket.id)
  redis.call('DEL', list(ticket.queue, ticket.lane))
end
for _, command in ipairs(plan.commands) do redis.call(unpack(command)) end
for _, job in ipairs(plan.jobs) do
  if redis.call('RPUSH', list(job[1], job[2]), job[3]) == 1 then issue(job[1], job[2], 'yes') end
end
return true
"""
)

_ADD_REPORTS = """
for i = 2, #ARGV do
  if not redis.call('LPOS', KEYS[1], ARGV[i]) then redis.call('RPUSH', KEYS[1], ARGV[i]) end
end
redis.call('LTRIM', KEYS[1], 0, ARGV[1] - 1)
"""


@dataclass
class Holdings:
    """One person's data. Notes and conversations come with the time at which they expire."""

    person: str
    records: dict[tuple[str, str], str] = field(default_factory=dict)
    notes: dict[str, tuple[str, int]] = field(default_factory=dict)
    history: dict[str, tuple[list[str], int]] = field(default_factory=dict)
    lanes: dict[tuple[Queue, str], list[str]] = field(default_factory=dict)


class Archive:
    """One workspace, with the `names` of each person's keys as a scan found them."""

    def __init__(self, link: Link, workspace: str) -> None:
        self.workspace = workspace
        self.names: dict[tuple[str, str], set[str]] = defaultdict(set)
        self._link = link
        self._keys = Keys(workspace)

    async def people(self) -> list[str]:
        return sorted({person for person, _ in self.names} | set(await self._run(_WAITING)))

    async def read(self, person: str, known_kinds: Iterable[str]) -> Holdings:
        """A person as of one instant, also with the known kinds that they began since the scan."""
        keys, held, now = self._keys, Holdings(person), int(time.time())
        kinds = sorted({*known_kinds, *self.names[person, "records"]})
        names = sorted(self.names[person, "note"] - {RESTORED})
        conversations = sorted(self.names[person, "history"])
        records, notes, history, lanes = await self._run(
            _READ,
            person=person,
            records=[keys.records(person, kind) for kind in kinds],
            notes=[keys.note(person, name) for name in names],
            history=[keys.history(person, each) for each in conversations],
        )
        for kind, flat in zip(kinds, records, strict=True):
            held.records |= {(kind, k): v for k, v in zip(flat[::2], flat[1::2], strict=True)}
        held.notes, held.history = (
            _unexpired(names, notes, now),
            _unexpired(conversations, history, now),
        )
        held.lanes = {(Queue(queue), lane): jobs for queue, lane, jobs in lanes}
        return held

    def has_data(self, person: str) -> bool:
        """A profile does not count: it is a copy of Slack's, which any greeting leaves."""
        return bool(self.names[person, "records"] - {Profile.kind})

    async def came_from(self, person: str, backup: str) -> bool:
        marked = RESTORED in self.names[person, "note"]
        return marked and await self._link.call("GET", self._keys.note(person, RESTORED)) == backup

    async def write(self, held: Holdings, backup: str, *, replace: bool) -> bool:
        """Adds a person, or replaces them. It is false if records turn out to be in the way."""
        keys, person = self._keys, held.person
        kinds = {kind for kind, _ in held.records} - {Profile.kind}
        written = await self._run(
            _WRITE,
            person=person,
            replace=replace,
            vacant=[] if replace else [keys.records(person, kind) for kind in kinds],
            mark=[keys.note(person, RESTORED), backup, "EX", str(RESTORED_DAYS * DAY)],
            commands=(self._removals(person) if replace else []) + self._additions(held, replace),
            jobs=[[*lane, job] for lane, jobs in held.lanes.items() for job in jobs],
        )
        return bool(written)

    async def reports(self) -> list[str]:
        """What the operator was told of undelivered messages, newest first."""
        return list(await self._link.call("LRANGE", self._keys.undelivered, 0, -1))

    async def add_reports(self, reports: Iterable[str]) -> None:
        await self._link.script(_ADD_REPORTS, self._keys.undelivered, UNDELIVERED_KEPT, *reports)

    def _removals(self, person: str) -> list[list[str]]:
        keys = self._keys
        return [
            ["DEL", key(person, name)]
            for sort, key in (
                ("records", keys.records),
                ("note", keys.note),
                ("history", keys.history),
            )
            for name in self.names[person, sort]
            if (sort, name) != ("note", RESTORED)
        ]

    def _additions(self, held: Holdings, replace: bool) -> list[list[str]]:
        keys, person = self._keys, held.person
        due = Transaction(keys, person)
        due.edit(Edit(kind, key, None, stored) for (kind, key), stored in held.records.items())
        commands = due.commands
        for (kind, key), stored in held.records.items():
            commands.append(
                ["HSET" if replace else "HSETNX", keys.records(person, kind), key, stored]
            )
        for name, (value, expires) in held.notes.items():
            commands.append(["SET", keys.note(person, name), value, "NX", "EXAT", str(expires)])
        for conversation, (entries, expires) in held.history.items():
            if replace or conversation not in self.names[person, "history"]:
                key = keys.history(person, conversation)
                commands += [["RPUSH", key, entry] for entry in entries]
                commands.append(["EXPIREAT", key, str(expires)])
        return commands

    async def _run(self, script: str, **plan: object) -> Any:
        given = to_json({"queues": list(Queue), **plan})
        return await self._link.script(script, self._keys.prefix, given)


async def survey(link: Link) -> dict[str, Archive]:
    """Every workspace in a Redis, by name."""
    found: dict[str, Archive] = {}
    async for key in link.scan_everywhere("righto:{*"):
        if parts := KEY.match(key):
            workspace, person, sort, name = map(unquote, parts.groups(""))
            if workspace not in found:
                found[workspace] = Archive(link, workspace)
            if person:
                found[workspace].names[person, sort].add(name)
    return dict(sorted(found.items()))


def _unexpired(names: list[str], replies: list[Any], now: int) -> dict[str, tuple[Any, int]]:
    pairs = zip(names, replies, strict=True)
    return {name: (value, now + left) for name, (value, left) in pairs if left > 0}

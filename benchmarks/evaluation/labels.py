"""How a conversation and its right outcome are written down."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

DELIVERY = "(a reminder arrives)"

Stored = dict[str, Any]
# A pattern, a truth value, an exact value, or a function of the value and the time.
Test = str | bool | dict[str, Any] | Callable[[Any, datetime], bool]

# What a person can ask for in each kind of record, and what it holds if they do not.
UNASKED: dict[str, Stored] = {
    "reminder": dict.fromkeys(
        ("text", "at", "rule", "times", "to", "action", "nag_minutes", "skipped", "paused")
    ),
    "todo": dict.fromkeys(("text", "list_name", "priority", "due", "done_at")),
    "fact": {"text": None},
    "preferences": dict.fromkeys(("home_town", "units", "zone", "quiet_hours"))
    | {"default_time": "09:00:00"},
}


@dataclass(frozen=True)
class Edit:
    """A record that was added, changed or removed, as it was last stored and as it was `before`."""

    how: str
    kind: str
    record: Stored
    before: Stored | None = field(default=None, repr=False)


@dataclass(frozen=True)
class Wanted:
    """An edit that must happen, to the record whose text matched `about`.

    The `fields` must pass their tests. Any other must be as it was, or unset in a new record.
    """

    how: str
    kind: str
    about: str
    fields: dict[str, Test]

    def fits(self, edit: Edit, now: datetime) -> bool:
        if (edit.how, edit.kind) != (self.how, self.kind):
            return False
        new = _fields(self.kind, edit.record)
        old = _fields(self.kind, edit.before) if edit.before else UNASKED[self.kind]
        return (
            passes((edit.before or edit.record).get("text"), self.about, now)
            and all(passes(new[name], test, now) for name, test in self.fields.items())
            and all(new[name] == old[name] for name in new.keys() - self.fields.keys())
        )


@dataclass(frozen=True)
class Conversation:
    """`lines` are typed in order, and every card is confirmed. Those with a slash set the scene.

    Messages must make the `edits` and no others, unless those are `open_ended`. The answer to the
    last must pass each of `shows`, and be prose alone if it is `just_talk`.
    """

    name: str
    lines: Sequence[str]
    edits: Sequence[Wanted] = ()
    shows: Sequence[Test] = ()
    open_ended: Wanted | None = None
    just_talk: bool = False


def passes(value: Any, test: Test, now: datetime) -> bool:
    if isinstance(test, bool):
        return bool(value) == test
    if isinstance(test, str):
        return bool(re.search(test, str(value or ""), re.IGNORECASE | re.DOTALL))
    if isinstance(test, dict):
        return value == test
    return bool(value) and test(value, now)


def _fields(kind: str, record: Stored) -> Stored:
    """A reminder is judged by when it comes next and how it repeats, whether moved or snoozed."""
    if kind == "reminder":
        schedule = record["schedule"]
        record = record | {
            "at": (record["due"] or record.get("snoozed_until")) and record["wake_at"],
            "rule": schedule.get("rule"),
            "times": schedule.get("rule") and " ".join(t[:5] for t in schedule.get("times", ())),
            "paused": record.get("paused") or record.get("paused_until"),
        }
    return {name: record.get(name) or None for name in UNASKED[kind]}

"""How a conversation and its right outcome are written down."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

DELIVERY = "(a reminder arrives)"

Stored = dict[str, Any]
Test = Callable[[Any, datetime], bool]


@dataclass(frozen=True)
class Edit:
    """A record that was added, changed or removed, as it was last stored."""

    how: str
    kind: str
    record: Stored


@dataclass(frozen=True)
class Wanted:
    """An edit that must happen. A field's test is a pattern, a truth value or a function."""

    how: str
    kind: str
    fields: dict[str, str | bool | Test]

    def fits(self, edit: Edit, now: datetime) -> bool:
        return (edit.how, edit.kind) == (self.how, self.kind) and all(
            _passes(edit.record.get(name), test, now) for name, test in self.fields.items()
        )


@dataclass(frozen=True)
class Conversation:
    """`lines` are typed in order, and every card is confirmed. Those with a slash set the scene.

    Messages must make the `edits` and no others, unless those are `open_ended`. The answer to the
    last must match each of `shows`, and hold no tool's result if it is `just_talk`.
    """

    name: str
    lines: Sequence[str]
    edits: Sequence[Wanted] = ()
    shows: Sequence[str] = ()
    open_ended: Wanted | None = None
    just_talk: bool = False


def added(kind: str, text: str = "", **fields: str | bool | Test) -> Wanted:
    return Wanted("added", kind, {"text": text, **fields})


def changed(kind: str, text: str, **fields: str | bool | Test) -> Wanted:
    return Wanted("changed", kind, {"text": text, **fields})


def removed(kind: str, text: str) -> Wanted:
    return Wanted("removed", kind, {"text": text})


def on(day: str, time: str = "") -> Test:
    """Today, tomorrow or the coming weekday of that name, and at that time if one is given."""

    def test(due: Any, now: datetime) -> bool:
        moment = _moment(due, now)
        ahead = (moment.date() - now.date()).days
        days = {"today": ahead == 0, "tomorrow": ahead == 1}
        right_day = days.get(day, f"{moment:%A}" == day and 0 <= ahead <= 7)
        return right_day and time in ("", f"{moment:%H:%M}")

    return test


def in_minutes(minutes: int) -> Test:
    slack = timedelta(minutes=4)  # for a slow model
    return lambda due, now: abs(_moment(due, now) - now - timedelta(minutes=minutes)) < slack


def _moment(due: Any, now: datetime) -> datetime:
    moment = datetime.fromisoformat(due.get("at") or due["day"] if isinstance(due, dict) else due)
    return moment.astimezone(now.tzinfo) if moment.tzinfo else moment


def _passes(value: Any, test: str | bool | Test, now: datetime) -> bool:
    if isinstance(test, bool):
        return bool(value) == test
    if isinstance(test, str):
        return bool(re.search(test, str(value or ""), re.IGNORECASE))
    return bool(value) and test(value, now)

"""From the words in a file to to-dos, with a problem noted wherever something is lost."""

import re
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from functools import cache

from righto_tools.kit import Clock, Refusal, Source
from righto_tools.todo.due import Due
from righto_tools.todo.entry import NOTHING, priority_named, quick_add
from righto_tools.todo.lists import list_named
from righto_tools.todo.record import Todo
from righto_tools.todo.transfer.cells import keyword
from righto_tools.todo.transfer.sheet import Entry, Sheet

NUMERIC = re.compile(r"(?<![0-9:./-])([0-9]{1,2})([./-])([0-9]{1,2})(?:\2[0-9]{2,4})?(?![0-9:])")
DONE = re.compile(r"y|yes|true|1|x|✓|✔|✅|done|completed?|closed|finished|resolved", re.IGNORECASE)
OPEN = re.compile(
    r"|-|n|no|false|0|open|to[- ]?do|pending|active|new|doing|incomplete|needs[ -]?action"
    r"|not (?:done|started|completed?)|in[ -]progress|waiting|blocked|backlog",
    re.IGNORECASE,
)


class Reading:
    """Understands one sheet. `day_first` is the person's word on dates such as 3/4, if given."""

    def __init__(self, sheet: Sheet, clock: Clock, day_first: bool | None) -> None:
        self.sheet = sheet
        if day_first is None:
            day_first = _proven_order(sheet)
        self.order_is_known = day_first is not None
        self.clock = clock if day_first is None else replace(clock, day_first=day_first)
        self._due = cache(self._read_due)

    def todo(self, entry: Entry) -> Todo | None:
        text = " — ".join(filter(None, [entry.text, entry.notes]))
        if not 0 < len(text) <= Todo.longest_text:
            why = f"it is over {Todo.longest_text:,} characters" if text else "its task is empty"
            self.sheet.skip(entry.line, why, text)
            return None
        todo = self._typed(entry) if entry.typed else Todo(text=text)
        todo.done_at = self._done_at(entry)
        try:
            todo.list_name = list_named(entry.list_name)
        except Refusal:
            self._flag(entry, "too long for a list's name, so no list is set", entry.list_name)
        try:
            todo.priority = priority_named(keyword(entry.priority)) or todo.priority
        except Refusal:
            self._flag(entry, "not a priority, so none is set", entry.priority)
        if entry.link.startswith("https://"):
            todo.source = Source(url=entry.link, borrowed=True)
        elif entry.link:
            self._flag(entry, "not an https link, so it is left out", entry.link)
        todo.set_due(todo.due or self._dated(entry), self.clock)
        if todo.due and not self.order_is_known:
            self._check_order(entry, todo)
        return todo

    def _typed(self, entry: Entry) -> Todo:
        try:
            return quick_add(entry.text, self.clock)
        except Refusal:
            self._flag(entry, "not a date that I can use, so it stays in the text", entry.text)
            return Todo(text=entry.text)

    def _dated(self, entry: Entry) -> Due | None:
        day, repeat = ("" if w.lower() in NOTHING else w for w in (entry.due, entry.repeat))
        phrase = f"{day} {entry.time}".strip() if day else ""
        if (due := self._due(phrase, repeat)) or not (phrase or repeat):
            return due
        if phrase and repeat and (due := self._due(phrase, "")):
            self._flag(entry, "not a repeat that I can use, so it is due once", repeat)
        else:
            self._flag(entry, "not a date that I can use, so none is set", phrase or repeat)
        return due

    def _read_due(self, phrase: str, repeat: str) -> Due | None:
        clock = self.clock
        with suppress(Refusal):
            due = Due.first(clock.all_day.parse(phrase or repeat, allow_past=True), clock)
            if not (phrase and repeat):
                return due
            # "Monthly" and "every 2 weeks" count from the due date, not from today.
            then = clock.as_of(due.moment(clock))
            if (series := then.parse(repeat)).repeats:
                if due.at and not series.has_time:
                    series = series.at(then.now.time())
                start = {"day": due.day, "moment": series.moment and due.at}
                return due.model_copy(update={"series": series.changed(**start)})
        return None

    def _done_at(self, entry: Entry) -> datetime | None:
        if OPEN.fullmatch(keyword(entry.done)):
            return None
        if DONE.fullmatch(keyword(entry.done)):
            return self.clock.now.astimezone(UTC)
        if day := self._due(entry.done, ""):
            return min(day.moment(self.clock), self.clock.now).astimezone(UTC)
        self._flag(entry, "not a status that I know, so it stays open", entry.done)
        return None

    def _check_order(self, entry: Entry, todo: Todo) -> None:
        found = NUMERIC.search(entry.text.removeprefix(todo.text) if entry.typed else entry.due)
        if found and int(found[1]) != int(found[3]) and max(int(found[1]), int(found[3])) <= 12:
            read, other = ("day", "month") if self.clock.day_first else ("month", "day")
            why = f"read {read} first; if that is wrong, send it again with “import {other} first”"
            self._flag(entry, why, found[0])

    def _flag(self, entry: Entry, why: str, words: str) -> None:
        self.sheet.flag(entry.line, why, words)


def _proven_order(sheet: Sheet) -> bool | None:
    """Whether the day comes first, if dates such as 25/3 in the due column all agree."""
    found = filter(None, (NUMERIC.search(entry.due) for entry in sheet.entries))
    pairs = ((int(each[1]), int(each[3])) for each in found)
    proofs = {
        first > 12 for first, second in pairs if min(first, second) <= 12 < max(first, second)
    }
    return proofs.pop() if len(proofs) == 1 else None

"""Open to-dos and reminders in one order."""

from datetime import date
from typing import NamedTuple

from righto_tools.kit import Call, Clock, Me, Reply, Row, paged
from righto_tools.reminders import Reminder, reminder_row, upcoming
from righto_tools.todo import Todo
from righto_tools.todo.rows import COMING_UP, PERIODS, TODAY, UNDATED, Urgency, todo_row, urgency


class Entry(NamedTuple):
    urgency: Urgency
    item: Todo | Reminder

    @property
    def period(self) -> str:
        return PERIODS[self.urgency.period]


async def agenda(me: Me) -> list[Entry]:
    entries = [Entry(_urgency(reminder, me.clock), reminder) for reminder in await upcoming(me)]
    entries += [Entry(urgency(t, me.clock), t) for t in await me.all(Todo) if not t.done_at]
    return sorted(entries, key=lambda entry: entry.urgency)


def agenda_page(me: Me, title: str, entries: list[Entry], page: int = 1) -> Reply:
    def row(entry: Entry) -> Row:
        if isinstance(entry.item, Todo):
            return todo_row(entry.item, me.clock)
        # To-dos and reminders are numbered apart, so two rows may both say #3.
        shown = reminder_row(me, entry.item)
        return shown.model_copy(update={"text": f"⏰ {shown.text}"})

    return paged(title, entries, row, Call(tool="show_overview"), page, lambda entry: entry.period)


def _urgency(reminder: Reminder, clock: Clock) -> Urgency:
    if not reminder.next_at or reminder.is_paused(clock):
        return Urgency(PERIODS.index(UNDATED), date.max)
    day = reminder.next_at.astimezone(clock.zone).date()
    period = TODAY if day <= clock.now.date() else COMING_UP
    return Urgency(PERIODS.index(period), day, reminder.next_at.timestamp())

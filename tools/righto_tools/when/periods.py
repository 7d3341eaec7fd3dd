"""Calendar arithmetic: weeks, months, quarters and years, and the nth day of one."""

from calendar import monthrange
from datetime import UTC, date, datetime, timedelta, tzinfo
from typing import Literal, NamedTuple

Unit = Literal["day", "week", "month", "quarter", "year"]
Weekdays = tuple[int, ...]  # Monday is 0

ALL_WEEK = (0, 1, 2, 3, 4, 5, 6)
WORKDAYS = (0, 1, 2, 3, 4)
WEEKEND = (5, 6)
DAYS_IN = {"day": 1, "week": 7}
MONTHS_IN = {"month": 1, "quarter": 3, "year": 12}
LAST_YEAR = 2199
DAY = timedelta(days=1)


class Nth(NamedTuple):
    """The nth day of a period, from its end if negative. It may count only some weekdays, or
    only within one month of a year."""

    n: int
    weekdays: Weekdays = ()
    month: int | None = None

    def within(self, first: date, last: date) -> date | None:
        if self.month:
            first, last = period(date(first.year, self.month, 1), "month")
        edge, direction = (first - DAY, 1) if self.n > 0 else (last + DAY, -1)
        day = step(edge, abs(self.n) * direction, self.weekdays)
        return day if first <= day <= last else None


def period(day: date, unit: Unit, ahead: int = 0) -> tuple[date, date]:
    """The first and last day of the period around a day, or of one so many periods ahead."""
    if unit in DAYS_IN:
        length = DAYS_IN[unit]
        first = day + timedelta(ahead * length - day.weekday() % length)
        return first, first + timedelta(length - 1)
    length = MONTHS_IN[unit]
    first = add_months(day.replace(day=1), ahead * length - (day.month - 1) % length)
    return first, add_months(first, length) - DAY


def periods_between(early: date, late: date, unit: Unit) -> int:
    first, _ = period(early, unit)
    if unit in DAYS_IN:
        return (late - first).days // DAYS_IN[unit]
    return ((late.year - first.year) * 12 + late.month - first.month) // MONTHS_IN[unit]


def add_months(day: date, months: int) -> date:
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    return date(year, month + 1, min(day.day, monthrange(year, month + 1)[1]))


def step(day: date, count: int, weekdays: Weekdays = ()) -> date:
    """The day so many days on (or back), counting only the given weekdays if there are any."""
    if not weekdays:
        return day + timedelta(count)
    direction = DAY if count > 0 else -DAY
    for _ in range(abs(count)):
        day += direction
        while day.weekday() not in weekdays:
            day += direction
    return day


def instant(day: date, since_midnight: timedelta, zone: tzinfo | None) -> datetime:
    """A wall-clock time in UTC. One that the clocks skip moves forward by the gap, and one that
    they repeat is the first of the two."""
    return (datetime(day.year, day.month, day.day, tzinfo=zone) + since_midnight).astimezone(UTC)

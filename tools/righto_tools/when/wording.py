"""Dates and times in words. Names are English whatever the server's locale."""

from datetime import UTC, date, datetime, time, timedelta

WEEKDAY_NAMES = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
MONTH_NAMES = (
    *("", "January", "February", "March", "April", "May", "June", "July", "August"),
    *("September", "October", "November", "December"),
)
_NEAR_DAYS = {-1: "yesterday", 0: "today", 1: "tomorrow"}
_SECONDS_MATTER = timedelta(minutes=3)


def say_moment(moment: datetime, now: datetime, *, relative: bool = True) -> str:
    """A moment on the clock of `now`: "today at 15:00", "Fri 8 Jan at 09:00"."""
    local = moment.astimezone(now.tzinfo)
    is_near = abs(moment.astimezone(UTC) - now.astimezone(UTC)) < _SECONDS_MATTER
    clock = local.time() if is_near else local.time().replace(second=0)
    return f"{say_day(local.date(), now.date(), relative=relative)} at {say_time(clock)}"


def say_day(day: date, today: date, *, relative: bool = True) -> str:
    """A day as "tomorrow" or "Fri 8 Jan", with the year if it is not this one."""
    if relative and (near := _NEAR_DAYS.get((day - today).days)):
        return near
    words = f"{WEEKDAY_NAMES[day.weekday()][:3]} {day.day} {MONTH_NAMES[day.month][:3]}"
    return words if day.year == today.year else f"{words} {day.year}"


def say_date(day: date, *, weekday: bool = False) -> str:
    """A date in full, to be read at any time: "5 March 2027"."""
    words = f"{day.day} {MONTH_NAMES[day.month]} {day.year}"
    return f"{WEEKDAY_NAMES[day.weekday()]} {words}" if weekday else words


def say_time(clock: time) -> str:
    return f"{clock:%H:%M:%S}" if clock.second else f"{clock:%H:%M}"


def say_count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def say_list(items: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), items[-1]]))

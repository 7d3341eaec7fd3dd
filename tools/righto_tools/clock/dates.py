"""Which day a date is, and how far off."""

from datetime import date, timedelta
from typing import Annotated

from righto_tools.clock.sentences import DATE_SENTENCES
from righto_tools.kit import Clock, Me, tool
from righto_tools.when.wording import say_count, say_date

NEAR = {-1: "was yesterday", 0: "is today", 1: "is tomorrow"}
CYCLES = (7, 31, 366)


@tool(
    read_only=True,
    sentences=DATE_SENTENCES,
    examples=["how many days until Christmas", "what day of the week is 1 April"],
)
async def get_date(
    me: Me,
    day: Annotated[str, "As the user said it"] = "",
    since: Annotated[str, "Date to count from"] = "",
) -> str:
    """Get a date's weekday and the days until it."""
    today = me.clock.now.date()
    end = _read(day, me.clock, "day")
    start = _read(since, me.clock, "since")
    if start > end:
        start = _last_time(since, start, me.clock)
    if start != today and end != today:
        return f"From {_say(start)} to {_say(end)} is {_length(abs((end - start).days))}."
    other = end if start == today else start
    days = (other - today).days
    far = f"is in {_length(days)}" if days > 0 else f"was {_length(-days, ' ago')}"
    return f"{_say(other)} {NEAR.get(days, far)}."


def _read(phrase: str, clock: Clock, field: str) -> date:
    if phrase.lower() in ("", "now", "none", "null"):
        return clock.now.date()
    return clock.day(phrase, field, allow_past=True)


def _last_time(phrase: str, coming: date, clock: Clock) -> date:
    """In "since Christmas" or "since Friday", the last one is meant and not the next."""

    def read_on(day: date) -> date:
        return _read(phrase, clock.as_of(clock.start_of(day)), "since")

    if coming <= clock.now.date() or read_on(coming) != coming:
        return coming
    earlier = (read_on(coming - timedelta(days)) for days in CYCLES)
    return next((day for day in earlier if day < coming), coming)


def _say(day: date) -> str:
    return say_date(day, weekday=True)


def _length(days: int, ending: str = "") -> str:
    weeks, rest = divmod(days, 7)
    in_weeks = say_count(weeks, "week") + (f" and {say_count(rest, 'day')}" if rest else "")
    return say_count(days, "day") + ending + (f" ({in_weeks})" if weeks else "")

"""Understand a whole phrase."""

from contextlib import suppress
from dataclasses import replace
from datetime import date, datetime, time
from itertools import islice
from typing import Any

from .clocks import times_of_day
from .errors import EXAMPLES, NotATimeError, WhenError
from .grammar import read
from .once import resolve_once
from .periods import LAST_YEAR
from .said import Context, Said
from .schedule import Schedule
from .series import resolve_series


def parse(
    phrase: str,
    now: datetime,
    *,
    day_first: bool = False,
    default_time: time = time(9),
    allow_past: bool = False,
    near: date | None = None,
) -> Schedule:
    """The schedule that a phrase means at `now`, in the person's zone. Raises WhenError.

    A day with no month, such as "the 8th", is looked for first in the month of `near`.
    """
    said, context = read(phrase, day_first), Context(now, day_first, default_time, allow_past)
    if near and said.lacks_month and (first := near.replace(day=1)) > now.date():
        with suppress(WhenError):  # "Friday the 8th" may only fit the coming one.
            return resolve(said, context._replace(now=datetime.combine(first, time(), now.tzinfo)))
    return resolve(said, context)


def resolve(said: Said, context: Context) -> Schedule:
    if not 1900 <= context.now.year <= LAST_YEAR:
        raise WhenError(f"My calendar runs from 1900 to {LAST_YEAR}.")
    if said.repeats or _implies_repeats(said):
        return resolve_series(replace(said, repeats=True), context)
    if said.starting or said.until or said.through or said.skips or said.per:
        raise NotATimeError(f"That gives limits, but not how often. {EXAMPLES}")
    if said.count not in (None, 1):
        raise NotATimeError("How often? Say it as in “every day, 5 times”.")
    if said.lasting:  # "for 10 minutes" is how timers and snoozes are asked for
        if said.names_day or said.names_time or said.shift:
            raise NotATimeError("That is a stretch of time. Give one time, or say how often.")
        said = Said(wait=said.lasting)
    if len(set(times_of_day(said))) > 1 and said.names_day:  # tomorrow at 9 and 5
        return resolve_series(said, context)
    return resolve_once(said, context)


def _implies_repeats(said: Said) -> bool:
    """As do "the last Friday of the month", "9 to 5 on the hour" and "for the next 3 Fridays"."""
    if said.period and said.period[1] is None and not (said.is_deadline or said.shift or said.year):
        return len(said.nths) > 1 or any(nth.weekdays for nth in said.nths)
    return bool(
        (said.minute is not None and said.window) or (said.lasting and said.lasting.weekdays)
    )


def answer(phrase: str, now: datetime) -> dict[str, Any]:
    """What `righto when` prints: {"at"}, {"date"}, {"next"} or {"error"}, on the clock of `now`."""
    try:
        schedule = parse(phrase, now)
    except WhenError as error:
        return {"error": str(error)}
    if not (schedule.repeats or schedule.has_time):
        return {"date": schedule.day.isoformat()}
    assert now.tzinfo
    found = [
        f"{moment:%Y-%m-%dT%H:%M:%S}" if schedule.has_time else moment.date().isoformat()
        for moment in islice(schedule.after(now, now.tzinfo), 4)
    ]
    return {"next": found} if schedule.repeats else {"at": found[0]}

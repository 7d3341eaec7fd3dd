"""Where a series starts and ends."""

from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta
from typing import Any

from .days import days_meant, is_stretch, moved, stretch_meant
from .errors import WhenError
from .once import moment_meant
from .periods import DAY
from .said import Said, Span
from .schedule import fixed
from .wording import say_date

MOST_TIMES = 1000

_STRETCH_FIELDS = ("months", "year", "which", "period")
_DAY_FIELDS = (*_STRETCH_FIELDS, "days_ahead", "holiday", "weekdays", "nths", "wait")


def with_bounds(said: Said, *, by_the_clock: bool) -> Said:
    """Turn a day or a stretch named in passing into bounds: "every day next week"."""
    if said.lasting and said.lasting.weekdays and not (said.weekdays or said.every):
        said = replace(said, weekdays=list(said.lasting.weekdays))  # for the next 3 Fridays
    fields: tuple[str, ...]
    if _names_one_day(said):
        fields = _DAY_FIELDS
        # "Hourly tomorrow" is for that day only, but "weekly on 5 March" just starts there.
        is_whole = by_the_clock or not said.repeats or len(said.nths) > 1
        is_whole = is_whole and not (said.wait and said.wait.seconds)
    elif said.is_pinned:
        fields, is_whole = _STRETCH_FIELDS, True
    else:
        return said
    if said.starting:
        raise WhenError("That gives two starts. Give one, as in “starting 3 March”.")
    point, blank = Said(**{name: getattr(said, name) for name in fields}), Said()
    has_end = said.until or said.through or said.lasting
    through = point if is_whole and not has_end else said.through
    return replace(said, starting=point, through=through, **{n: getattr(blank, n) for n in fields})


def _names_one_day(said: Said) -> bool:
    is_yearly = not said.year and all(span.unit == "year" for span in said.every)
    is_dated = any(nth.month for nth in said.nths) and not is_yearly
    is_relative = said.days_ahead is not None or said.wait is not None
    this_or_next = said.which is not None and said.names_day and not said.months
    return is_dated or is_relative or this_or_next or not said.repeats


def first_day(said: Said, now: datetime, last_time: time) -> date:
    """The day that a series is counted from. One in the past only sets its rhythm."""
    today, starting = now.date(), said.starting
    if not starting:
        return today
    if starting.is_elapsed:
        return moment_meant(starting, now).astimezone(now.tzinfo).date()
    start, end = stretch_meant(starting, today)
    if start == today and starting.weekdays and not starting.names_date and last_time <= now.time():
        return days_meant(starting, today)[-1]
    if end < today and (said.count or said.lasting):
        raise WhenError(f"{say_date(start)} is in the past.")
    return max(start, today) if start < end else start


def ending(
    said: Said, start: date, first: datetime, now: datetime, *, elapsed: bool
) -> dict[str, Any]:
    """The fields of a rule that end it, given its first occurrence."""
    if said.count is not None and not 0 < said.count <= MOST_TIMES:
        raise WhenError(f"I can repeat from 1 to {MOST_TIMES:,} times.")
    if sum(bound is not None for bound in (said.until, said.through, said.lasting)) > 1:
        raise WhenError("That gives two ends. Give one, as in “until 3 March”.")
    end, last = said.until or said.through, None
    if said.lasting:
        begins = now.replace(microsecond=0) if elapsed and not said.starting else first
        last = _end_of(said.lasting, begins, said)
    elif end and (end.names_time or end.is_elapsed):
        if not end.names_day and (said.weekdays or len(said.every) > 1 or not elapsed):
            raise WhenError("Give both ends, as in “every hour from 9am to 5pm”.")
        begins = first if said.starting and not end.names_day else now
        last = moment_meant(replace(end, zone=said.zone), begins)
    elif end:
        last = _last_day(end, said, max(start, now.date()), now.date())
    elif said.starting and len(said.starting.nths) > 1:  # from March 3 to 10
        last = stretch_meant(said.starting, now.date())[1]

    if isinstance(last, datetime):
        ends = fixed(last.astimezone(now.tzinfo))
        _check_end(ends.date(), now, too_soon=ends < first.astimezone(UTC))
        return {"count": said.count, "ends": ends}
    if last:
        _check_end(last, now, too_soon=last < first.date())
    return {"count": said.count, "until": last}


def _end_of(span: Span, begins: datetime, said: Said) -> date | datetime:
    if span.weekdays:
        return moved(begins.date() - DAY, span)
    if said.is_elapsed and (span.seconds or not said.window):
        same_time = datetime.combine(moved(begins.date(), span), begins.timetz())
        return same_time.astimezone(UTC) + timedelta(seconds=span.seconds)
    if span.seconds:
        raise WhenError("That would end before it repeats. Say it as in “for 3 weeks”.")
    return moved(begins.date(), span) - DAY


def _last_day(end: Said, said: Said, start: date, today: date) -> date:
    """A day is included; a month or a week is left out by "until" and taken in by "through"."""
    # "Until Friday" follows the start, but "until next week" is counted from today.
    opens, closes = stretch_meant(end, today if end.is_pinned else start)
    if said.until and is_stretch(end) and opens > start:
        return opens - DAY
    if closes == start and end.weekdays and not end.names_date and end != said.starting:
        return days_meant(end, start)[-1]  # "until Monday", said on a Monday
    return closes


def _check_end(last: date, now: datetime, *, too_soon: bool) -> None:
    if last < now.date():
        raise WhenError(f"{say_date(last)} is in the past.")
    if too_soon:
        raise WhenError("That would end before its first time, so it would never happen.")

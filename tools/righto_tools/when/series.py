"""Resolve a phrase that repeats: its times of day, its first occurrence and its end."""

from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from .clocks import on_the_clock, since_midnight, times_of_day
from .days import days_meant, is_stretch, moved, stretch_meant
from .errors import WhenError
from .once import moment_meant
from .patterns import exceptions, gap_in_minutes, pattern
from .periods import DAY, instant
from .rule import Rule
from .said import Context, Said
from .schedule import Schedule, fixed
from .wording import say_date

MOST_TIMES = 1000

_NEVER = "That would never happen: no day from now on fits it."


def resolve_series(said: Said, context: Context) -> Schedule:
    zone = ZoneInfo(said.zone) if said.zone else context.now.tzinfo
    now = context.now.astimezone(zone)
    minutes = gap_in_minutes(said)
    said = _with_bounds(said, by_the_clock=bool(minutes))
    said, times, window = _times(said, minutes, now)
    clock = max(times or window or [time.max if minutes else context.default_time])
    start = _start(said, now, clock)
    rule, implied = pattern(said, start)
    _check_rate(said, rule, times)
    rule = rule.model_copy(
        update=exceptions(said, rule, start) | {"minutes": minutes, "window": window}
    )

    origin = _origin(said, minutes, start, now) if minutes and not window else None
    draft = Schedule(day=start, moment=origin and fixed(origin), times=times, zone=said.zone)
    since = now
    if (
        implied
        and not (said.starting or times or minutes)
        and (rule.unit, rule.every) != ("day", 1)
    ):
        since = instant(start, DAY, zone) - timedelta(seconds=1)  # "weekly" counts from today
    # "Every other Friday" begins with the nearest Friday, whichever week that is in.
    finder = rule if implied or start < now.date() else rule.model_copy(update={"every": 1})
    assert zone
    upcoming = draft.model_copy(update={"rule": finder}).after(since, zone, context.default_time)
    if not (first := next(upcoming, None)):
        raise WhenError(_NEVER)

    day, at = first.date(), since_midnight(first.time())
    if window and first.time() < window[0]:  # the small hours of yesterday's window
        day -= DAY
    ending = _ending(said, start, first, origin is not None, now)
    if said.count and (len(times) > 1 or window) and day == first.date():
        ending["not_before"] = on_the_clock(at)
    update = {"day": day, "rule": rule.model_copy(update=ending)}
    return draft.model_copy(update=update | {"moment": origin and fixed(first)})


def _with_bounds(said: Said, *, by_the_clock: bool) -> Said:
    """Turn a day or stretch named in passing into bounds: "every day next week"."""
    if said.lasting and said.lasting.weekdays and not said.weekdays:  # for the next 3 Fridays
        said = replace(said, weekdays=list(said.lasting.weekdays), repeats=True)
    yearly = any(span.unit == "year" for span in said.every) or not said.every
    dated = any(nth.month for nth in said.nths) and not (yearly and said.repeats and not said.year)
    pinned = said.period is not None and said.period[1] is not None
    one_day = dated or said.days_ahead is not None or said.wait or not said.repeats
    one_day = one_day or (said.which is not None and not said.months)
    if one_day and (said.names_day or not said.repeats):
        point = Said(**{name: getattr(said, name) for name in _DAY_FIELDS})
        whole = by_the_clock or not said.repeats or len(said.nths) > 1
        whole = whole and not (said.wait and said.wait.seconds)
    elif pinned or said.year or said.which is not None:
        point = Said(months=said.months, year=said.year, which=said.which, period=said.period)
        whole = True
    else:
        return said
    if said.starting and (point.names_day or not whole):
        raise WhenError("That gives two starts. Give one, as in “starting 3 March”.")
    cleared = {n: getattr(Said(), n) for n in _DAY_FIELDS if getattr(point, n) == getattr(said, n)}
    through = said.through or (point if whole and not (said.until or said.lasting) else None)
    return replace(said, **cleared, starting=said.starting or point, through=through, repeats=True)


_DAY_FIELDS = (
    *("days_ahead", "holiday", "weekdays", "nths", "months", "year", "which", "period", "wait"),
)


def _times(
    said: Said, minutes: int | None, now: datetime
) -> tuple[Said, tuple[time, ...], tuple[time, time] | None]:
    """The times of day, or the window, wherever in the phrase they were put."""
    bounds = [said.starting, said.until, said.through, *(end or skip for skip, end in said.skips)]
    for bound in filter(None, bounds):
        # In "every day until Friday at 9" the hour belongs to the series.
        if bound.window and not said.window:
            said.window, bound.window = bound.window, None
        elif not (minutes or said.names_time) and bound.names_time and bound.names_day:
            said.clocks, said.dayparts = bound.clocks, bound.dayparts
            bound.clocks, bound.dayparts = [], []
    if minutes:
        return said, (), _window(said, minutes)
    if said.window:
        raise WhenError("How often between those times? Say it as in “every hour from 9 to 5”.")
    if said.starting and not said.starting.names_day and not said.names_time:
        said.clocks, said.dayparts = said.starting.clocks, said.starting.dayparts
    times = [since_midnight(now.time())] if said.same_time else times_of_day(said)
    if said.shift and said.shift.seconds:
        times = [t + timedelta(seconds=said.shift.seconds) for t in times]
        if not times or said.shift.days or not all(timedelta() <= t <= DAY for t in times):
            raise WhenError("Name the time itself, as in “every day at 8:45”.")
    if said.dayparts and any(t >= DAY for t in times) and (said.weekdays or said.nths):
        raise WhenError("That hour is on the next day. Name that day, as in “Saturdays at 1am”.")
    return said, tuple(sorted({on_the_clock(t) for t in times})), None


def _window(said: Said, minutes: int) -> tuple[time, time] | None:
    if said.dayparts and not said.clocks and not said.window:
        raise WhenError("Between which hours? Say it as in “every hour from 9 to 12”.")
    if not said.window:
        return None
    if said.clocks or minutes >= 1440:
        raise WhenError("Give one gap and one window, as in “every hour from 9 to 5”.")
    opens, closes = times_of_day(Said(clocks=list(said.window), dayparts=said.dayparts))
    if said.minute is not None:
        opens += (timedelta(minutes=said.minute) - opens) % timedelta(hours=1)
    return on_the_clock(opens), on_the_clock(closes)


def _start(said: Said, now: datetime, last_time: time) -> date:
    today, starting = now.date(), said.starting
    if not starting:
        return today
    if starting.wait and starting.wait.seconds:
        return moment_meant(starting, now).astimezone(now.tzinfo).date()
    start, end = stretch_meant(starting, today)
    if start == today and starting.weekdays and not starting.names_date and last_time <= now.time():
        return days_meant(starting, today)[-1]
    if end < today and (said.count or said.lasting):
        raise WhenError(f"{say_date(start)} is in the past.")
    return max(start, today) if start < end else start


def _origin(said: Said, minutes: int, start: date, now: datetime) -> datetime:
    """Where a series of elapsed gaps is counted from."""
    starting = said.starting or Said()
    if said.clocks:  # "every 2 hours at 3pm" starts then
        if starting.names_time or len(said.clocks) > 1 or said.weekdays or len(said.every) > 1:
            raise WhenError("Give the hours as a window, as in “every hour from 9 to 5”.")
        starting = replace(starting, clocks=said.clocks, dayparts=said.dayparts)
    if starting.names_time or (starting.wait and starting.wait.seconds):
        origin = moment_meant(replace(starting, zone=said.zone), now)
    elif start != now.date():
        origin = instant(start, timedelta(), now.tzinfo)
    else:
        origin = now.astimezone(UTC).replace(microsecond=0)
    if said.minute is not None:
        local = origin.astimezone(now.tzinfo)
        origin += timedelta(minutes=(said.minute - local.minute) % 60, seconds=-local.second)
    return origin


def _check_rate(said: Said, rule: Rule, times: tuple[time, ...]) -> None:
    """ "Twice a week" needs its two days."""
    days = len(rule.nths) or (len(rule.weekdays) if rule.unit == "week" else 1)
    if said.per is not None and said.per != days * (len(times) or 1):
        if said.every or said.per != (len(times) or 1):
            raise WhenError(
                "Say when each time should be, as in “every day at 9am and 5pm” or "
                "“every Monday and Thursday”."
            )


def _ending(
    said: Said, start: date, first: datetime, elapsed: bool, now: datetime
) -> dict[str, Any]:
    """The fields of a rule that end it."""
    if said.count is not None and not 0 < said.count <= MOST_TIMES:
        raise WhenError(f"I can repeat from 1 to {MOST_TIMES:,} times.")
    end = said.until or said.through
    if len([bound for bound in (said.until, said.through, said.lasting) if bound]) > 1:
        raise WhenError("That gives two ends. Give one, as in “until 3 March”.")
    until = ends = None
    if span := said.lasting:
        if span.seconds and not gap_in_minutes(said):
            raise WhenError("That would end before it repeats. Say it as in “for 3 weeks”.")
        if span.seconds or (elapsed and not span.weekdays):
            begins = first if said.starting or not elapsed else now.replace(microsecond=0)
            begins = datetime.combine(moved(begins.date(), span), begins.timetz())
            ends = begins.astimezone(UTC) + timedelta(seconds=span.seconds)
        elif span.weekdays:
            until = moved(first.date() - DAY, span)
        else:
            until = moved(first.date(), span) - DAY
    elif end and (end.names_time or (end.wait and end.wait.seconds)):
        if not end.names_day and (said.weekdays or len(said.every) > 1 or not elapsed):
            raise WhenError("Give both ends, as in “every hour from 9am to 5pm”.")
        begins = first if said.starting and not end.names_day else now
        ends = moment_meant(replace(end, zone=said.zone), begins)
    elif end:
        # "Until Friday" follows the start, but "until next week" is counted from today.
        from_today = end.days_ahead is not None or end.wait or end.which is not None
        from_today = (
            from_today or end is said.starting or (end.period and end.period[1] is not None)
        )
        opens, until = stretch_meant(end, now.date() if from_today else max(start, now.date()))
        if said.until and is_stretch(end) and opens > first.date():
            until = opens - DAY
        if until < first.date() and end.weekdays and not end.names_date and end.which is None:
            until = days_meant(end, now.date())[-1] if until == now.date() else until
    if (until and until < first.date()) or (ends and ends < first.astimezone(UTC)):
        last = until or (ends or first).astimezone(now.tzinfo).date()
        if last < now.date():
            raise WhenError(f"{say_date(last)} is in the past.")
        raise WhenError("That would end before its first time, so it would never happen.")
    ends = ends and fixed(ends.astimezone(now.tzinfo))
    return {"count": said.count, "until": until, "ends": ends}

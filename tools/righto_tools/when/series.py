"""Resolve a phrase that repeats: its times of day and its first occurrence."""

from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from .bounds import ending, first_day, with_bounds
from .clocks import on_the_clock, since_midnight, times_of_day, window_of
from .errors import WhenError
from .once import moment_meant
from .patterns import exceptions, gap_in_minutes, pattern
from .periods import DAY, instant
from .rule import Rule
from .said import Context, Said
from .schedule import Schedule, fixed


def resolve_series(said: Said, context: Context) -> Schedule:
    now = context.now.astimezone(ZoneInfo(said.zone)) if said.zone else context.now
    minutes = gap_in_minutes(said)
    said = _with_hours_gathered(with_bounds(said, by_the_clock=bool(minutes)), minutes)
    times, window = ((), _window(said, minutes)) if minutes else (_times(said, now), None)
    start = first_day(
        said, now, max(times or window or [time.max if minutes else context.default_time])
    )
    rule, follows_start = pattern(said, start)
    _check_rate(said, rule, times)
    rule = rule.changed(**exceptions(said, rule, start), minutes=minutes, window=window)
    origin = fixed(_origin(said, start, now)) if minutes and not window else None

    since = now
    if follows_start and not (said.starting or times or minutes or rule.is_daily):
        since = instant(start, DAY, now.tzinfo) - timedelta(seconds=1)  # "weekly": a week from now
    # "Every other Friday" begins with the nearest Friday, whichever week that is in.
    finder = rule if follows_start or start < now.date() else rule.changed(every=1)
    draft = Schedule(day=start, moment=origin, times=times, zone=said.zone, rule=finder)
    assert now.tzinfo
    if not (first := next(draft.after(since, now.tzinfo, context.default_time), None)):
        raise WhenError("That would never happen: no day from now on fits it.")

    rule = rule.changed(**ending(said, start, first, now, elapsed=origin is not None))
    # The small hours belong to yesterday's window.
    in_small_hours = window is not None and window[1] < window[0] > first.time()
    if rule.count and (len(times) > 1 or window):
        rule = rule.changed(not_before=first.time())
    day = first.date() - DAY if in_small_hours else first.date()
    return draft.changed(day=day, moment=origin and fixed(first), rule=rule)


def _with_hours_gathered(said: Said, minutes: int | None) -> Said:
    """In "every day until Friday at 9" the hour belongs to the series, not to its end."""

    def without_hours(bound: Said | None, *, is_start: bool = False) -> Said | None:
        nonlocal said
        if bound and bound.window and not said.window:
            said = replace(said, window=bound.window)
            return replace(bound, window=None)
        if bound and (bound.names_day or is_start) and not (minutes or said.names_time):
            said = replace(said, clocks=bound.clocks, dayparts=bound.dayparts)
            return replace(bound, clocks=[], dayparts=[])
        return bound

    starting = without_hours(said.starting, is_start=True)
    until, through = without_hours(said.until), without_hours(said.through)
    skips = [(without_hours(skip) or skip, without_hours(end)) for skip, end in said.skips]
    return replace(said, starting=starting, until=until, through=through, skips=skips)


def _times(said: Said, now: datetime) -> tuple[time, ...]:
    if said.window:
        raise WhenError("How often between those times? Say it as in “every hour from 9 to 5”.")
    if said.starting and not {*times_of_day(said.starting)} <= {*times_of_day(said)}:
        raise WhenError("The start has a different time of day from the rest. Give one.")
    times = [since_midnight(now.time())] if said.same_time else times_of_day(said)
    if said.shift and said.shift.seconds:
        times = [t + timedelta(seconds=said.shift.seconds) for t in times]
        if not times or said.shift.days or not all(timedelta() <= t <= DAY for t in times):
            raise WhenError("Name the time itself, as in “every day at 8:45”.")
    if said.dayparts and any(t >= DAY for t in times) and (said.weekdays or said.nths):
        raise WhenError("That hour is on the next day. Name that day, as in “Saturdays at 1am”.")
    return tuple(sorted({on_the_clock(t) for t in times}))


def _window(said: Said, minutes: int) -> tuple[time, time] | None:
    if said.dayparts and not said.clocks and not said.window:
        raise WhenError("Between which hours? Say it as in “every hour from 9 to 12”.")
    if not said.window:
        return None
    if said.clocks or minutes >= 1440:
        raise WhenError("Give one gap and one window, as in “every hour from 9 to 5”.")
    opens, closes = window_of(*said.window, said.dayparts)
    if said.minute is not None:
        opens += (timedelta(minutes=said.minute) - opens) % timedelta(hours=1)
    return on_the_clock(opens), on_the_clock(closes)


def _origin(said: Said, start: date, now: datetime) -> datetime:
    """Where a series of elapsed gaps is counted from."""
    starting = said.starting or Said()
    if said.clocks:  # "every 2 hours at 3pm" starts then
        if starting.names_time or len(said.clocks) > 1 or said.weekdays or len(said.every) > 1:
            raise WhenError("Give the hours as a window, as in “every hour from 9 to 5”.")
        starting = replace(starting, clocks=said.clocks, dayparts=said.dayparts)
    if starting.names_time or starting.is_elapsed:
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
    """A phrase such as "twice a week" needs its two days."""
    days = len(rule.nths) or (len(rule.weekdays) if rule.unit == "week" else 1)
    if said.per not in (None, (days if said.every else 1) * (len(times) or 1)):
        raise WhenError(
            "Say when each time should be, as in “every day at 9am and 5pm” or "
            "“every Monday and Thursday”."
        )

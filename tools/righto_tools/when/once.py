"""Resolve a phrase that names one moment, or one day."""

from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

from .clocks import HALF_DAY, is_bare_morning, since_midnight, times_of_day
from .days import days_meant
from .errors import EXAMPLES, NotATimeError, WhenError
from .periods import DAY, LAST_YEAR, instant
from .said import Context, Said
from .schedule import Schedule
from .wording import say_date, say_time


def resolve_once(said: Said, context: Context) -> Schedule:
    now = context.now
    if said.window:
        raise WhenError("That is a stretch of time. Give one time, or say “every hour” with it.")
    if said.minute is not None:
        raise NotATimeError("Past which hour? Name it, as in “quarter past 3”.")
    if not (said.names_day or said.names_time or said.shift) or _dangles(said):
        raise NotATimeError(f"That doesn't name a day or a time. {EXAMPLES}")

    elapsed = any(span and span.seconds for span in (said.wait, said.shift))
    if not (said.names_time or elapsed):
        return Schedule(day=_checked(_day(said, context), context))
    moment = moment_meant(said, now)
    if moment <= now.astimezone(UTC) and not context.allow_past:
        local = moment.astimezone(now.tzinfo)
        raise WhenError(f"{say_time(local.time())} on {say_date(local.date())} is in the past.")
    local = moment.astimezone(now.tzinfo)
    day = _checked(local.date(), context)
    named = moment.astimezone(ZoneInfo(said.zone)) if said.zone else local
    by_days = any(span and (span.days or span.months) for span in (said.wait, said.shift))
    has_date = by_days or said.which is not None or (said.names_day and not said.wait)
    return Schedule.once(named).changed(day=day, zone=said.zone, has_date=has_date)


def moment_meant(said: Said, now: datetime) -> datetime:
    """The first reading that is still ahead, in UTC, or the likeliest if none is."""
    readings = _readings(said, now)
    return next((moment for moment in readings if moment > now.astimezone(UTC)), readings[0])


def _dangles(said: Said) -> bool:
    """Whether a "next" has nothing to apply to."""
    return said.which is not None and not (said.names_day or said.dayparts)


def _day(said: Said, context: Context) -> date:
    now = context.now
    days = days_meant(said, now.date())
    if not (said.names_date or said.shift) and days[0] == now.date() and len(days) > 1:
        due = instant(days[0], since_midnight(context.default_time), now.tzinfo)
        is_weekend = len(said.weekdays) > 1
        stays = due > now.astimezone(UTC) or (is_weekend and days[0].weekday() == 6)
        return days[0] if stays else days[1]
    return next((day for day in days if day >= now.date()), days[0])


def _checked(day: date, context: Context) -> date:
    if day < context.now.date() and not context.allow_past:
        raise WhenError(f"{say_date(day)} is in the past.")
    if day.year > LAST_YEAR:
        raise WhenError(f"That is too far away: my calendar ends in {LAST_YEAR}.")
    return day


def _readings(said: Said, now: datetime) -> list[datetime]:
    zone = ZoneInfo(said.zone) if said.zone else now.tzinfo
    extra = timedelta(seconds=sum(span.seconds for span in (said.wait, said.shift) if span))
    times = list(set(times_of_day(said)))
    if len(times) > 1 or (times and said.same_time):
        raise WhenError("That names more than one time of day. Give one.")
    if not times:
        return [_from_now(said, now) + extra]
    if said.wait and said.wait.seconds:
        raise WhenError("That gives both a wait and a time of day. Give one or the other.")

    [time] = times
    today = now.date()
    by_days = said.shift and (said.shift.days or said.shift.months)
    if said.names_day or said.which is not None or by_days:
        days = days_meant(said, today)
        is_today = days[0] == today and (said.names_date or not said.weekdays)
        if time > DAY and is_today and now.hour < 5:  # "tonight at 2", said just after midnight
            days = [today - DAY, *days]
    else:
        today = now.astimezone(zone).date()
        days, is_today = [today - DAY, today, today + DAY], True
    readings = [instant(day, time, zone) + extra for day in days]
    if is_today and not said.dayparts and is_bare_morning(said.clocks[0]):
        readings.append(instant(today, time + HALF_DAY, zone) + extra)
        readings.sort()
    return readings


def _from_now(said: Said, now: datetime) -> datetime:
    """The present time of day, on the day that was named."""
    day = days_meant(said, now.date())[0]
    if said.shift and said.shift.seconds and said.names_day and not said.same_time:
        raise WhenError("Hours before or after what time? Name it, as in “Friday at 3pm”.")
    return (now if day == now.date() else datetime.combine(day, now.timetz())).astimezone(UTC)

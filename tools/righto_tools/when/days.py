"""Which day, or stretch of days, is meant."""

from dataclasses import replace
from datetime import date, timedelta

from .errors import NotATimeError, WhenError
from .holidays import holiday_in
from .periods import DAYS_IN, MONTHS_IN, WEEKEND, WORKDAYS, Nth, Unit, add_months, period, step
from .said import Said, Span
from .wording import MONTH_NAMES, WEEKDAY_NAMES, say_date

_TWO_DAYS = "That names more than one day. Give one, or say “every” to repeat it."


def days_meant(said: Said, today: date) -> list[date]:
    """The days that a phrase could mean, likeliest first: "Friday" is this one or the next."""
    days = _unshifted(said, today)
    return [moved(day, said.shift) for day in days] if said.shift else days


def stretch_meant(said: Said, today: date) -> tuple[date, date]:
    """The first and last day of "March", "next week" or "24 to 26 December", or of one day."""
    if len(said.nths) > 1 and said.nths[0].month:
        last = days_meant(replace(said, nths=said.nths[-1:]), today)[0]
        first = days_meant(replace(said, nths=said.nths[:1], year=last.year), today)[0]
        if (last - first).days == len(said.nths) - 1:
            return first, last
    if is_stretch(said):
        if said.months:
            return _months(said, _one(said.months), today)[0]
        if said.year:
            return period(date(said.year, 1, 1), "year")
        if said.period:
            return period(today, said.period[0], said.period[1] or 0)
    day = days_meant(said, today)[0]
    return day, step(day, 1) if tuple(said.weekdays) == WEEKEND and day.weekday() == 5 else day


def is_stretch(said: Said) -> bool:
    """Whether it names a whole week, month or year, and no day in it."""
    one_day = said.nths or said.weekdays or said.holiday or said.wait or said.shift
    return said.names_date and not one_day and said.days_ahead is None


def moved(day: date, span: Span) -> date:
    weekdays = (5,) if span.weekdays == WEEKEND else span.weekdays
    return step(add_months(day, span.months), span.days, weekdays)


def _unshifted(said: Said, today: date) -> list[date]:
    if not said.names_date:
        return _by_weekday(said, today) if said.weekdays else [today + timedelta(said.which or 0)]
    if said.wait:
        return [_after_waiting(said, said.wait, today)]
    if said.days_ahead is not None:
        days = [today + timedelta(said.days_ahead)]
        rest = replace(said, days_ahead=None, weekdays=[])
        if rest.names_date:
            if said.period and said.period[1] and is_stretch(rest):  # "today next week"
                return [_same_day_in(said.period[0], said.period[1], days[0])]
            if _unshifted(rest, today)[0] != days[0]:
                raise WhenError(_TWO_DAYS)
    elif said.holiday:
        if said.nths or said.months:
            raise WhenError(_TWO_DAYS)
        years = _years(said, today)
        days = _likeliest([holiday_in(year, said.holiday) for year in years], said, today)
    elif said.nths:
        days = _by_nth(said, _one(said.nths), today)
    else:
        return [_in_period(said, today)]
    if not said.weekdays:
        return days
    if days[0].weekday() not in said.weekdays:
        named = WEEKDAY_NAMES[said.weekdays[0]]
        actual = WEEKDAY_NAMES[days[0].weekday()]
        raise WhenError(f"{say_date(days[0])} is a {actual}, not a {named}. Which do you mean?")
    return days[:1]


def _by_weekday(said: Said, today: date) -> list[date]:
    weekdays = tuple(said.weekdays)
    if weekdays == WORKDAYS and said.which:
        return [step(today, said.which, WORKDAYS)]
    if weekdays != WEEKEND:
        _one(said.weekdays)
    if said.which == -1:
        return [step(today, -1, weekdays[:1])]
    if said.which:
        return [period(today, "week", said.which)[0] + timedelta(weekdays[0])]
    first = step(today - timedelta(1), 1, weekdays)
    return [first, step(first, 1, weekdays)]


def _after_waiting(said: Said, wait: Span, today: date) -> date:
    day = moved(today, wait)
    rest = replace(said, wait=None, days_ahead=said.days_ahead or None)
    if not rest.names_day:
        return day
    if wait.unit == "week" and not rest.names_date:  # Friday in two weeks
        return _unshifted(replace(rest, period=("week", 0)), day)[0]
    if wait.unit == "month" and rest.nths and not rest.nths[0].month:
        return _unshifted(replace(rest, period=("month", 0)), day)[0]
    if wait.unit == "month" and rest.holiday and not rest.year:
        holiday = holiday_in(day.year, rest.holiday)
        if holiday.month == day.month:
            return holiday
    if wait.unit == "year" and (rest.holiday or rest.nths) and not rest.year:
        return _unshifted(replace(rest, year=day.year), day)[0]
    if rest.names_date or day.weekday() not in rest.weekdays:
        raise WhenError(_TWO_DAYS)
    return day


def _in_period(said: Said, today: date) -> date:
    if said.months or not said.period:
        raise NotATimeError("That is a whole month or year. Name a day, as in “3 March”.")
    unit, ahead = said.period
    first, _ = period(today, unit, ahead or 0)
    if said.year is None and ahead is not None:
        if said.weekdays and unit == "week":
            weekend = tuple(said.weekdays) == WEEKEND
            return first + timedelta(5 if weekend else _one(said.weekdays))
        if said.same_time and not said.weekdays:
            return _same_day_in(unit, ahead, today)
        if (ahead or unit == "day") and not said.weekdays:
            return first
    raise NotATimeError(f"Which day of the {unit}? Name one, as in “Friday” or “the 15th”.")


def _same_day_in(unit: Unit, ahead: int, day: date) -> date:
    return add_months(day, ahead * MONTHS_IN.get(unit, 0)) + timedelta(ahead * DAYS_IN.get(unit, 0))


def _by_nth(said: Said, nth: Nth, today: date) -> list[date]:
    month = nth.month or (_one(said.months) if said.months else None)
    if said.months and month != _one(said.months):
        raise WhenError(_TWO_DAYS)
    unit, ahead = said.period or ("month", None)
    if month:
        if said.period and unit != "year" and ahead is not None:
            raise WhenError(_TWO_DAYS)
        periods = _months(said, month, today, 9 if (nth.n, month) == (29, 2) else 2)
    elif said.year:
        if not nth.weekdays and 1 < nth.n <= 31 and not said.period:
            raise NotATimeError("Which month? Name it, as in “15 March 2030”.")
        periods = [period(date(said.year, 1, 1), "year")]
    else:
        nth = in_working_week(nth) if unit == "week" else nth
        aheads = range(6) if ahead is None else [ahead]
        periods = [period(today, unit, n) for n in aheads]
    days = [day for first, last in periods if (day := nth.within(first, last))]
    if not days or (len(periods) > 1 and days[-1] < today and said.which != -1):
        raise WhenError(f"{MONTH_NAMES[month] if month else f'That {unit}'} has no such day.")
    return days if len(periods) == 1 else _likeliest(days, said, today)


def in_working_week(nth: Nth) -> Nth:
    """A week starts on Monday and, when something is due, ends on Friday."""
    if nth.weekdays:
        return nth
    if nth.n not in (1, 15, -1):
        raise WhenError("Name the day of the week, as in “Thursday”.")
    return Nth(3 if nth.n == 15 else nth.n, WORKDAYS)


def _years(said: Said, today: date, count: int = 2) -> list[int]:
    if said.year:
        return [said.year]
    if said.period and said.period[0] == "year" and said.period[1] is not None:
        return [today.year + said.period[1]]
    first = today.year - (said.which == -1)
    return list(range(first, first + count + (said.which == 2)))


def _months(said: Said, month: int, today: date, count: int = 2) -> list[tuple[date, date]]:
    months = [period(date(year, month, 1), "month") for year in _years(said, today, count)]
    if len(months) == 1 or said.nths:
        return months
    firsts = _likeliest([first for first, _ in months], said, today.replace(day=1))
    return [period(first, "month") for first in firsts]


def _likeliest(days: list[date], said: Said, today: date) -> list[date]:
    if len(days) == 1:
        return days
    if said.which == -1:
        found = [day for day in days if day < today][-1:]
    else:
        ahead = [day for day in days if day > today or (day == today and not said.which)]
        found = ahead[1:] if said.which == 2 else ahead
    if not found:
        raise WhenError("I can't tell which one you mean. Give the date in full.")
    # Today's own date is today, even if its hour has gone: nobody means a year from now.
    yearly = said.holiday or said.months or (said.nths and said.nths[0].month)
    return found[:1] if yearly and not said.shift else found


def _one[T](values: list[T]) -> T:
    if len(set(values)) > 1:
        raise WhenError(_TWO_DAYS)
    return values[0]

"""The pattern of a series: how often it comes round, on which days, and what it leaves out."""

from dataclasses import replace
from datetime import date
from typing import Any, cast

from .days import in_working_week, is_stretch, stretch_meant
from .errors import NotATimeError, WhenError
from .periods import ALL_WEEK, DAYS_IN, MONTHS_IN, WORKDAYS, Nth, Unit, period
from .rule import Rule
from .said import Said, Span
from .wording import MONTH_NAMES, WEEKDAY_NAMES

_ONE_PACE = "That repeats in more than one way. Give one, as in “every 2 weeks on Friday”."
_NO_DISTANCE = "I can't repeat a distance from another day. Name the day itself."
_ALL_MONTHS = tuple(range(1, 13))


def gap_in_minutes(said: Said) -> int | None:
    """The gap of a series that comes round by the clock rather than by the calendar."""
    gaps = {span for span in said.every if span.seconds}
    if not gaps:
        return None if said.minute is None else 60
    span, *others = gaps
    if others or span.months:
        raise WhenError(_ONE_PACE)
    if span.seconds % 60:
        raise WhenError("I can repeat in whole minutes, and at most once a minute.")
    if span.seconds > 366 * 86_400:
        raise WhenError("That gap is too long to count in hours. Give it in days or months.")
    return span.days * 1440 + span.seconds // 60


def pattern(said: Said, start: date) -> tuple[Rule, bool]:
    """The rule for the days, and whether it had to take them from the start ("monthly")."""
    unit, every = _pace(said)
    weekdays = {*said.weekdays, *(day for span in said.every for day in span.weekdays)}
    nths, months = list(dict.fromkeys(said.nths)), sorted(set(said.months))
    if weekdays and any(nth.weekdays for nth in nths):
        raise WhenError(_ONE_PACE)
    if unit == "year" and months and nths and not any(nth.month for nth in nths):
        nths, months = [nth._replace(month=month) for month in months for nth in nths], []
    if unit == "week":
        weekdays |= {_weekday_of(nth) for nth in nths}
        nths = []
    nths = [_shifted(nth, said.shift) for nth in nths]
    if said.shift and not said.shift.seconds and not nths:
        raise WhenError(_NO_DISTANCE)
    _check_possible(nths, unit, months)

    implied = not (nths or said.holiday or weekdays)
    if unit in MONTHS_IN and not (nths or said.holiday):
        if weekdays or (months and unit == "year"):
            raise WhenError("On which day? Name it, as in “the first Friday” or “the 15th”.")
        if unit == "quarter":
            unit, every = "month", every * 3
        is_leap_day = unit == "year" and (start.month, start.day) == (2, 29)
        nths = [
            Nth(-1 if is_leap_day else start.day, month=start.month if unit == "year" else None)
        ]
    elif unit == "week" and not weekdays:
        weekdays = {start.weekday()}
    rule = Rule(
        unit=unit,
        every=every,
        nths=tuple(nths),
        holiday=said.holiday,
        weekdays=tuple(sorted(weekdays)),
        months=tuple(months),
    )
    return rule, implied or unit == "day"


def _pace(said: Said) -> tuple[Unit, int]:
    paces = {_calendar_pace(span) for span in said.every if not span.seconds}
    if len(paces) > 1 or said.nths or said.holiday:
        paces.discard(("day", 1))  # "every day from the 1st to the 5th" is monthly
    if len(paces) > 1:
        raise WhenError(_ONE_PACE)
    dated = said.holiday or any(nth.month for nth in said.nths)
    if paces:
        unit, every = paces.pop()
        if (dated and unit != "year") or (said.nths and unit == "day"):
            raise WhenError(_ONE_PACE)
        return unit, every
    if dated or (said.nths and said.months):
        return "year", 1
    if said.period and said.period[1] is None and said.nths:
        return said.period[0], 1
    if said.nths:
        [first, *others] = said.nths
        if len(first.weekdays) == 1 and 1 < first.n < 5 and not (others or said.period):
            name = WEEKDAY_NAMES[first.weekdays[0]]
            raise WhenError(
                f"That can mean two things. Say “every {first.n} weeks on {name}”, "
                "or add “of the month”."
            )
        return "month", 1
    if said.weekdays:
        return "week", 1
    if not (said.every or said.names_time or said.minute is not None):
        raise NotATimeError("How often? Say it as in “every day” or “every 3 March”.")
    return "day", 1


def _calendar_pace(span: Span) -> tuple[Unit, int]:
    if span.weekdays == WORKDAYS and span.days > 1:
        raise WhenError("I can't count in working days. Name them: “every Monday and Thursday”.")
    if span.weekdays:
        return "week", span.days
    if (span.months and span.days) or not (span.months or span.days):
        raise WhenError("Give the gap as a number of days, weeks or months, above zero.")
    length, sizes = (span.months, MONTHS_IN) if span.months else (span.days, DAYS_IN)
    if length % sizes.get(span.unit, length + 1):
        return "month" if span.months else "day", length
    return cast(Unit, span.unit), length // sizes[span.unit]


def _weekday_of(nth: Nth) -> int:
    nth = in_working_week(nth)
    if abs(nth.n) > len(nth.weekdays):
        raise WhenError("A week has no such day.")
    return nth.weekdays[nth.n - 1 if nth.n > 0 else nth.n]


def _shifted(nth: Nth, shift: Span | None) -> Nth:
    """ "3 days before the end of the month" is its fourth day from last."""
    if not shift or shift.seconds:
        return nth
    n = nth.n + shift.days
    if shift.months or shift.weekdays != nth.weekdays or n * nth.n <= 0 or max(n, nth.n) > 28:
        raise WhenError(_NO_DISTANCE)
    return nth._replace(n=n)


def _check_possible(nths: list[Nth], unit: Unit, months: list[int]) -> None:
    for nth in nths:
        name = MONTH_NAMES[nth.month] if nth.month else f"A {unit}"
        first, last = period(date(2000, nth.month or 7, 1), "month" if nth.month else unit)
        weeks, days = divmod((last - first).days + 1, 7)
        size = len(nth.weekdays or ALL_WEEK)
        if abs(nth.n) > weeks * size + min(days, size):
            raise WhenError(f"{name} has no such day.")
    if len({bool(nth.month) for nth in nths}) > 1 or (months and nths and nths[0].month):
        raise WhenError("Give each day its month, as in “every 1 March and 15 June”.")


def exceptions(said: Said, rule: Rule, start: date) -> dict[str, Any]:
    """The fields of a rule that change for everything after "except"."""
    weekdays, months = set(rule.weekdays or ALL_WEEK), set(rule.months or _ALL_MONTHS)
    dates, nths, holidays = [], [], []
    for skip, end in said.skips:
        pinned = skip.is_pinned or skip.shift
        if skip.names_time or skip.window or not (skip.names_day or skip.shift):
            raise WhenError("I can leave out days, but not hours. List the times that you want.")
        if end:
            first, _ = stretch_meant(skip, start)
            dates.append((first, stretch_meant(end, first)[1]))
        elif not (pinned or skip.names_date):
            weekdays -= set(skip.weekdays)
        elif not pinned and skip.months and is_stretch(skip):
            months -= set(skip.months)
        elif not pinned and skip.holiday:
            holidays.append(skip.holiday)
        elif skip.nths and not (pinned or skip.months or skip.weekdays or skip.nths[0].month):
            nths += skip.nths
        else:
            each = [replace(skip, nths=[nth]) for nth in skip.nths] or [skip]
            dates += [stretch_meant(one, start) for one in each]
    if not (weekdays and months):
        raise WhenError("That leaves out every day, so it would never happen.")
    if any(last < first for first, last in dates):
        raise WhenError("The days to leave out end before they begin.")
    return {
        "weekdays": () if len(weekdays) == 7 and rule.unit != "week" else tuple(sorted(weekdays)),
        "months": () if len(months) == 12 else tuple(sorted(months)),
        "skip_dates": tuple(dates),
        "skip_nths": tuple(nths),
        "skip_holidays": tuple(holidays),
    }

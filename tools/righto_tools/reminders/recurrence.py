"""A rule in iCalendar's terms, where they can say exactly the same."""

from typing import Any

from righto_tools.when.periods import ALL_WEEK, Nth
from righto_tools.when.rule import Rule

Parts = dict[str, Any]

DAYS = ("MO", "TU", "WE", "TH", "FR", "SA", "SU")
FREQUENCIES = {"day": "DAILY", "week": "WEEKLY", "month": "MONTHLY", "year": "YEARLY"}


def recurrence(rule: Rule) -> Parts | None:
    """The parts of an RRULE for its days, before exceptions and its end. None if there is none."""
    if rule.minutes and not rule.window:
        is_steady = rule.is_daily and not (rule.weekdays or rule.months or rule.nths)
        return {"FREQ": "MINUTELY", "INTERVAL": rule.minutes} if is_steady else None
    if rule.holiday or (rule.window and rule.window[1] < rule.window[0]):
        return None
    if rule.unit == "quarter":
        # Days that always fall in the same month of a quarter are those of every third month.
        reach = [abs(nth.n) <= 4 * (len(nth.weekdays) or 7) for nth in rule.nths]
        if reach != [True]:
            return None
        rule = rule.changed(unit="month", every=3 * rule.every)
    if (days := _nth_days(rule) if rule.nths else _weekdays(rule)) is None:
        return None
    months = {"BYMONTH": list(rule.months)} if rule.months else {}
    return {"FREQ": FREQUENCIES[rule.unit], "INTERVAL": rule.every, **months, **days}


def _weekdays(rule: Rule) -> Parts:
    weekdays = rule.weekdays or (() if rule.unit == "day" else ALL_WEEK)
    return {"BYDAY": [DAYS[day] for day in weekdays]} if weekdays else {}


def _nth_days(rule: Rule) -> Parts | None:
    months = {nth.month for nth in rule.nths}
    if rule.weekdays or len(months) > 1:
        return None
    [month] = months
    if rule.unit == "month" and not month:
        return _of_month(rule.nths, clamps=True)
    if rule.unit == "year" and month and not rule.months:
        days = _of_month(rule.nths, clamps=False)
        return days and {"BYMONTH": month, **days}
    return None


def _of_month(nths: tuple[Nth, ...], *, clamps: bool) -> Parts | None:
    """Where it `clamps`, the 29th to the 31st fall on the last day of shorter months."""
    if all(len(nth.weekdays) == 1 for nth in nths):
        return {"BYDAY": [f"{nth.n}{DAYS[nth.weekdays[0]]}" for nth in nths]}
    if not any(nth.weekdays or (clamps and nth.n in (29, 30)) for nth in nths):
        return {"BYMONTHDAY": [-1 if clamps and nth.n == 31 else nth.n for nth in nths]}
    if len(nths) > 1:
        return None
    [nth] = nths
    if nth.weekdays:
        return {"BYDAY": [DAYS[day] for day in nth.weekdays], "BYSETPOS": nth.n}
    return {"BYMONTHDAY": list(range(28, nth.n + 1)), "BYSETPOS": -1}

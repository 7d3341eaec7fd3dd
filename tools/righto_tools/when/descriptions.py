"""A rule in words, in the same language that `parse` reads."""

from .periods import ALL_WEEK, WORKDAYS, Nth, Weekdays
from .rule import Rule
from .wording import MONTH_NAMES, WEEKDAY_NAMES, say_date, say_list, say_time

_PLACES = {1: "first", 2: "second", 3: "third", 4: "fourth", 5: "fifth"}


def describe_rule(rule: Rule) -> str:
    """How often, and on which days: "every 2 weeks on Monday and Friday"."""
    words = _days(rule)
    if rule.minutes:
        hours, minutes = divmod(rule.minutes, 60)
        gap = _every(rule.minutes, "minute") if minutes else _every(hours, "hour")
        if rule.window:
            gap += f" from {say_time(rule.window[0])} to {say_time(rule.window[1])}"
        words = gap if words == "every day" else f"{gap}, {words}"
    if 0 < len(rule.months) <= 6:
        words += " in " + say_list([MONTH_NAMES[month] for month in rule.months])
    return words


def describe_bounds(rule: Rule) -> str:
    """Where it ends and what it leaves out, to follow the rest."""
    words = ""
    if rule.ends:
        words += f" until {say_date(rule.ends.date())} at {say_time(rule.ends.time())}"
    elif rule.until:
        words += f" until {say_date(rule.until)}"
    if rule.count:
        words += ", once" if rule.count == 1 else f", {rule.count} times"
    skipped = [
        *(f"{WEEKDAY_NAMES[day]}s" for day in _skipped_weekdays(rule)),
        *(MONTH_NAMES[m] for m in range(1, 13) if len(rule.months) > 6 and m not in rule.months),
        *(_nth(nth) for nth in rule.skip_nths),
        *rule.skip_holidays,
        *(" to ".join(map(say_date, sorted(set(dates)))) for dates in rule.skip_dates),
    ]
    return f"{words}, except {say_list(skipped)}" if skipped else words


def _days(rule: Rule) -> str:
    every = _every(rule.every, rule.unit)
    if rule.holiday:
        return f"{every} on {rule.holiday}"
    weekdays = () if _skipped_weekdays(rule) else rule.weekdays
    if rule.nths:
        nths = say_list([_nth(nth, of_month=rule.unit == "month") for nth in rule.nths])
        return f"{every} on {_weekdays(weekdays)} {nths}" if weekdays else f"{every} on {nths}"
    if not weekdays or weekdays == ALL_WEEK:
        return "every day" if rule.every == 1 else every
    if rule.every == 1:
        return f"every {_weekdays(weekdays)}"
    return f"{every} on {_weekdays(weekdays)}{'s' if weekdays == WORKDAYS else ''}"


def _skipped_weekdays(rule: Rule) -> list[int]:
    """The weekdays left out, where that is the plainer way to say it."""
    is_plainer = len(rule.weekdays) > 1 if rule.nths or rule.holiday else len(rule.weekdays) == 6
    is_plainer = is_plainer and (rule.unit != "week" or rule.every == 1)
    return [day for day in ALL_WEEK if is_plainer and day not in rule.weekdays]


def _every(count: int, unit: str) -> str:
    return f"every {unit}" if count == 1 else f"every {count} {unit}s"


def _weekdays(weekdays: Weekdays) -> str:
    return "weekday" if weekdays == WORKDAYS else say_list([WEEKDAY_NAMES[d] for d in weekdays])


def _nth(nth: Nth, *, of_month: bool = True) -> str:
    if nth.month and nth.n > 0 and not nth.weekdays:
        return f"{nth.n} {MONTH_NAMES[nth.month]}"
    if nth.n > 0 and not nth.weekdays:
        return f"the {_ordinal(nth.n)}" if of_month else f"the {_ordinal(nth.n)} day"
    place = _PLACES.get(abs(nth.n)) or _ordinal(abs(nth.n))
    if nth.n < 0:
        place = "last" if nth.n == -1 else f"{place} to last"
    special = {(): "day", WORKDAYS: "working day"}
    names = " or ".join(WEEKDAY_NAMES[day] for day in nth.weekdays)
    noun = special.get(nth.weekdays) or (f"instance of {names}" if " " in names else names)
    return f"the {place} {noun}" + (f" of {MONTH_NAMES[nth.month]}" if nth.month else "")


def _ordinal(n: int) -> str:
    suffix = "th" if n % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(n % 10, "th")
    return f"{n}{suffix}"

"""What a number is doing in a phrase: is "5" an hour, a day, a year or an amount?"""

from .cursor import LIST, OFFSET, ONE_MINUTE, TIME, WEEKDAY, Cursor, Roles, is_unit
from .errors import NotATimeError, WhenError
from .numerals import full_year, read_clock, read_date
from .tokens import Token


def number(token: Token, here: Cursor) -> Roles:
    before, after, value = here.last(), here.next(), token.value
    is_long = len(token.text) > 2 and token.text.isdigit()
    if is_unit(after, "hour") and here.next(2).kind not in OFFSET and _is_on_the_clock(token, here):
        here.take()
        return [("HOUR", read_clock(token, exact=True))]
    if minutes := minutes_past(value, here):
        return minutes
    if _counts_units(here):
        return [("AMOUNT", value)]
    if after.kind == "NOON" and (before.kind == "MONTH" or value != 12):
        return [("DAY", value)]
    if after.kind in ("MERIDIEM", "OCLOCK", "NOON"):
        return [("HOUR", read_clock(token))]
    could_be_time = value <= 2400 and value % 100 < 60 and not 1900 <= value < 2200
    if value >= 1000 and before.kind not in ("AT", "TODAY") and not could_be_time:
        return [("YEAR", value)]
    if is_long or before.kind in ("AT", "PAST"):
        return [("HOUR", read_clock(token))]
    return _beside_month(token, here) or _small_number(token, here)


def _is_on_the_clock(token: Token, here: Cursor) -> bool:
    """Whether hours are a time of day: "at 15h", "Friday 19h", "0900 hours"."""
    before = here.last().kind
    placed = before in ("AT", "TODAY", "WEEKDAY", "DAY", "MONTH", "YEAR", "DATE")
    if len(token.text) == 4 and token.text.isdigit():
        return placed or token.text[0] == "0"
    return placed and here.next().text != "hours" and here.next(2).kind != "NUMBER"


def _counts_units(here: Cursor) -> bool:
    after, beyond = here.next(), here.next(2)
    if after.kind == "DASH":  # a 5-minute wait
        return beyond.kind == "UNIT"
    if after.kind in WEEKDAY:  # 3 working days, but not "at 3 weekdays"
        alone = not here.done and after.kind == "WEEKDAYS" and beyond.kind in ("", "FROM")
        return alone or here.last().kind in ("EVERY", "IN", "FOR") or beyond.kind in OFFSET
    if after.kind == "EVERY" and beyond.kind == "DAYPART" and here.last().kind in ("EVERY", "FOR"):
        here.take()  # every 2 nights
        return True
    if after.kind == "PAIR":  # 1 1/2 hours
        return beyond.kind == "UNIT"
    return after.kind in ("UNIT", "AND_A_HALF") or after.text == "second"


def _beside_month(token: Token, here: Cursor) -> Roles:
    """The number after a whole date is its year: "31-Aug-30", "Sep-23-30"."""
    behind = [other.kind for other in here.done if other.kind not in ("OF", "DASH", "SLASH")]
    separated = here.last().kind in ("DASH", "SLASH") and here.last(3).kind == here.last().kind
    if behind[-2:] == ["MONTH", "DAY"] and separated:
        return [("YEAR", full_year(token.value))]
    is_dated = behind[-2:] == ["DAY", "MONTH"] and behind[-3:-2] != ["MONTH"]
    if not is_dated or here.after_list().kind == "MONTH":
        return None
    if here.next().kind in ("IN", "DAYPART", "ZONE"):
        return [("HOUR", read_clock(token))]
    return [("YEAR", full_year(token.value))] if len(token.text) == 2 else [("WORD", None)]


def _small_number(token: Token, here: Cursor) -> Roles:
    before, after, value = here.last(), here.next(), token.value
    in_list = before.kind in LIST or before.kind == "SLASH"
    earlier = here.last(2) if in_list else before
    following = here.after_list("NUMBER", "ORDINAL", "SLASH")
    dated = earlier.kind == "MONTH" or following.kind in ("MONTH", "OF")
    listed = earlier.kind == "DAY" and (in_list or token.lead == ",")
    if dated or before.kind == "ON" or token.lead == "the":
        return [("DAY", value)]
    if listed and after.kind not in ("IN", "DAYPART"):
        return [("DAY", value)]
    after_weekday = before.kind == "WEEKDAY" and after.kind not in LIST
    if after_weekday and (value > 12 or here.has_other_time()):
        return [("DAY", value)]
    lacks_unit = before.kind == "IN" or (is_unit(before, "hour") and here.last(2).kind == "AMOUNT")
    if lacks_unit and after.kind not in (*LIST, "NUMBER") and not here.repeats:
        return [("AMOUNT", value), ONE_MINUTE]  # in 15, in 1 hour 30
    if value > 12 and not (here.done or here.ahead):
        return None
    return [("HOUR", read_clock(token))]


def minutes_past(minutes: int, here: Cursor, *, by_name: bool = False) -> Roles:
    """The start of "20 past 3" or "ten minutes to noon". `by_name` is for a half or a quarter."""
    length = 2 if is_unit(here.next(), "minute") else 1
    word, hour, before = here.next(length), here.next(length + 1), here.last()
    if not 0 < minutes < 60 or word.kind not in ("PAST", "AFTER", "TO", "BEFORE", "UNTIL", "OF"):
        return None
    if word.kind == "PAST" and hour.kind not in TIME:  # (every hour at) 15 past
        here.take(length + is_unit(hour, "hour"))
        return [("MINUTE", minutes)]
    if hour.kind not in TIME or here.next(length + 2).kind in ("MONTH", "UNIT", "OF"):
        return None
    if not by_name:
        # "9 to 5" and "10 to 11" are stretches of time, where "10 to 5" is not.
        is_hour = minutes % 5 or minutes > 25 or hour.value == minutes + 1 or here.hourly
        is_range = length == 1 and is_hour
        is_tail = length == 2 and before.kind == "UNIT" and here.last(3).kind != "EVERY"
        if is_tail or before.kind in ("EVERY", "FOR", "FROM", "BETWEEN", "MONTH"):
            return None
        if is_range and word.kind in ("TO", "UNTIL", "OF"):
            return None
    here.take(length)
    return [("PAST", minutes if word.kind in ("PAST", "AFTER") else -minutes)]


def digits(token: Token, here: Cursor) -> Roles:
    """A time in digits, or a length written like one: "in 1h30"."""
    before = here.last()
    if "h" in token.text and token.text[0].isdigit():
        is_short = token.text[1] == "h" and token.value[0] < 5 and not (here.done or here.ahead)
        if is_short or before.kind in ("IN", "FOR", "EVERY"):
            return [("AMOUNT", token.value[0] * 60 + token.value[1]), ONE_MINUTE]
    if before.kind == "IN":
        raise WhenError(f"Give “{token.text}” its units, as in “in 1h30m”.")
    after_iso_date = before.kind == "DATE" and before.text[:4].isdigit()
    exact = after_iso_date and token.text[1] != ":" and here.next().kind != "MERIDIEM"
    if is_unit(here.next(), "hour") and here.next(2).kind not in OFFSET:
        here.take()  # 15:00 hrs
        exact = True
    return [("HOUR", read_clock(token, exact=exact))]


def decimal(token: Token, here: Cursor) -> Roles:
    """An amount ("1.5 hours"), a time ("8.30") or a date ("on 24.12")."""
    before, after = here.last(), here.next()
    if after.kind == "UNIT" and before.kind != "AT":
        return [("AMOUNT", float(token.text.replace(",", ".")))]
    if len(token.value) < 2 or before.kind == "IN":
        return None
    could_be_time = token.value[0] < 24 and len(token.text.partition(".")[2]) == 2
    is_time = before.kind == "AT" or after.kind == "MERIDIEM"
    if is_time or (could_be_time and before.kind != "ON" and not here.has_other_time()):
        if not could_be_time:
            raise WhenError(f"“{token.text}” is not a time of day.")
        if here.day_first and 1 <= token.value[1] <= 12 and not is_time:
            raise WhenError(f"“{token.text}” could be a time or a date. Say “at” or “on”.")
        return digits(token, here)
    return date(token, here) if here.day_first or before.kind == "ON" else None


def pair(token: Token, here: Cursor) -> Roles:
    """A fraction ("1/4 hour"), a window ("9-5") or a date ("4/22")."""
    first, second = token.value
    if "/" in token.text:
        little = int(here.next().kind == "OF")  # the "of an" in "1/4 of an hour"
        little += here.next(little + 1).kind == "A"
        if second and here.next(little + 1).kind == "UNIT":
            here.take(little)
            whole = here.done.pop().value if here.last().kind == "AMOUNT" else 0
            return [("AMOUNT", whole + first / second)]
    elif here.hourly:
        opens, closes = (read_clock(Token("NUMBER", hour, str(hour))) for hour in token.value)
        return [("HOUR", opens), ("TO", None), ("HOUR", closes)]
    elif here.last().kind in ("TODAY", "FROM", "BETWEEN", "IN"):
        return None
    return date(token, here)


def date(token: Token, here: Cursor) -> Roles:
    return [("DATE", read_date(token, here.day_first))]


def year(token: Token, _: Cursor) -> Roles:
    return [("YEAR", full_year(token.value))]


def ordinal(token: Token, here: Cursor) -> Roles:
    """A day of the month ("the 3rd"), a place among weekdays, or a gap ("every 3rd week")."""
    before, after, beyond, value = here.last(), here.next(), here.next(2), token.value
    if after.kind == "UNIT" and before.kind == "EVERY" and beyond.kind not in ("OF", "IN"):
        return [("AMOUNT", value)] if value > 0 else _day(token, here)
    if after.kind in (*WEEKDAY, "UNIT") and beyond.kind in OFFSET:
        return [("AMOUNT", abs(value))]  # the 3rd Tuesday after
    counted = here.after_list("ORDINAL", "LAST")
    if counted.kind in (*WEEKDAY, "_AMONG") and counted.lead != "," and before.kind != "MONTH":
        # No month has a 15th Friday, so that is Friday the 15th.
        is_date = value > 5 and counted.kind == "WEEKDAY" and len(counted.value) == 1
        if not is_date or beyond.kind in ("OF", "IN"):
            return [("NTH", value)]
    return _day(token, here)


def _day(token: Token, here: Cursor) -> Roles:
    if is_unit(here.next(), "day"):
        here.take()
    elif here.next().kind == "UNIT" and not here.next().lead:
        raise NotATimeError("Name one day, as in “the first Monday of the month”.")
    return [("DAY", token.value)]

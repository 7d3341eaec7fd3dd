"""Give each token its role, from its neighbours, so that the grammar needs no lookahead."""

from collections.abc import Callable
from dataclasses import replace

from . import number_roles
from .cursor import OFFSET, TIME, Cursor, Roles, is_unit
from .errors import EXAMPLES, NotATimeError, WhenError
from .links import link
from .number_roles import minutes_past, ordinal
from .numerals import join_numerals
from .said import Clock
from .tokens import Token
from .vocabulary import vocabulary

_SHORT_UNITS = ("second", "minute", "hour")
_ONE = ("AMOUNT", 1)


def assign_roles(tokens: list[Token], day_first: bool) -> list[Token]:
    """The tokens as the grammar's terminals."""
    for token in tokens:
        if token.kind == "WORD":
            raise NotATimeError(f"I don't understand “{token.text[:40]}” in a time. {EXAMPLES}")
        if token.kind == "VAGUE":
            raise WhenError(f"“{token.text.capitalize()}” {token.value}")
    here = Cursor(join_numerals(_join_after_next(tokens)), day_first)
    while here.ahead:
        token = here.ahead.pop()
        roles = _ROLES[token.kind](token, here) if token.kind in _ROLES else None
        here.done += [token] if roles is None else [token.recast(*role) for role in roles]
    return link(here.done, hourly=here.hourly)


def _join_after_next(tokens: list[Token]) -> list[Token]:
    """Join the words in "the week after next", but not in "2 days after next Monday"."""
    for at in range(len(tokens) - 1):
        if tokens[at].kind == "AFTER" and tokens[at + 1].text == "next":
            beyond = tokens[at + 2 :]
            if not beyond or beyond[0].kind not in ("WEEKDAY", "UNIT", "MONTH", "HOLIDAY"):
                return [*tokens[:at], tokens[at].recast("AFTER_NEXT", 2), *beyond]
    return tokens


def _ordinal(token: Token, here: Cursor) -> Roles:
    before = here.last().kind
    ends_gap = before in ("EVERY", "WHICH") and not here.ahead
    if token.text == "second" and (before == "AMOUNT" or ends_gap):
        return _unit(replace(token, value=("second", 1)), here)
    return ordinal(token, here)


def _last(token: Token, here: Cursor) -> Roles:
    """The one before this ("last Friday"), or the final one ("last Friday of the month")."""
    after = here.next()
    of_period = here.next(2).kind in ("OF", "IN", "MONTH", "WHICH")
    in_pattern = here.repeats and here.last().kind not in ("FROM", "STARTING")
    is_past = after.kind == "WEEKDAY" and not (in_pattern or of_period)
    is_whole = after.kind == "UNIT" and not is_unit(after, "day")
    if is_past or is_whole or after.kind in ("MONTH", "HOLIDAY"):
        return [("WHICH", -1)]
    return ordinal(token, here)


def _edge(token: Token, here: Cursor) -> Roles:
    """The start, middle or end of a day or a period, or the start or end of a series."""
    after = here.next()
    if after.kind == "OF" and here.next(2).kind in ("TODAY", "WEEKDAY"):
        here.take()
        return [("HOUR", Clock({1: 9, 15: 12, -1: 17}[token.value], half="24h"))]
    if here.repeats and token.value != 15 and token.lead != "the" and after.kind not in ("OF", ""):
        return [("STARTING" if token.value == 1 else "UNTIL", None)]
    return [("DAY", token.value)]


def _half(_: Token, here: Cursor) -> Roles:
    if here.next().kind == "NUMBER" and here.next().value <= 12:
        return [("PAST", 30)]  # "half three" is half past
    return minutes_past(30, here, by_name=True) or [("AMOUNT", 0.5)]


def _a(_: Token, here: Cursor) -> Roles:
    after = here.next()
    if here.last().kind == "COUNT":  # twice a day
        here.last().kind = "PER"
        return [("EVERY", None)]
    if after.kind == "SCALE":  # a hundred
        after.kind = "NUMBER"
        return []
    is_clock = after.text == "quarter" and here.next(3).kind in TIME
    is_amount = after.kind == "UNIT" or here.next(2).kind in ("", "FROM", *OFFSET)
    return [_ONE] if is_amount and not is_clock and after.kind != "HALF" else []


def _other(token: Token, here: Cursor) -> Roles:
    if here.last().kind == "EVERY":
        return [("AMOUNT", 2)]
    return None if token.text == "other" else [("EVERY", None), ("AMOUNT", 2)]


def _count(token: Token, here: Cursor) -> Roles:
    is_rate = here.next().kind == "EVERY" and here.last().kind != "FOR"
    return [("PER", token.value)] if is_rate else None


def _unit(token: Token, here: Cursor) -> Roles:
    """A length ("2 weeks") or a period of the calendar ("next week")."""
    before, after = here.last(), here.next()
    name, size = token.value
    if token.text == "quarter" and (minutes := minutes_past(15, here, by_name=True)):
        return minutes
    if before.kind in ("AMOUNT", "AND_A_HALF", "DASH"):
        return [("UNIT", token.value)]
    if after.kind == "NUMBER" and before.kind in ("ON", "AT", ""):
        if name == "day":  # on day 15
            after.lead = "the"
            return []
        if name == "minute" and after.value < 60:  # at minute 15
            here.take()
            return [("MINUTE", after.value)]
    is_period = size == 1 and name not in _SHORT_UNITS
    if before.kind == "WHICH":
        return [("PERIOD", name)] if is_period else [("WORD", None)]
    week_later = before.kind in ("WEEKDAY", "TODAY") and name == "week"  # Friday week
    is_length = week_later or before.kind in ("EVERY", "FOR") or after.kind in OFFSET
    return [("PERIOD", name)] if is_period and not is_length else [_ONE, ("UNIT", token.value)]


def _weekday(token: Token, here: Cursor) -> Roles:
    """In "the Friday after Christmas", Fridays are being counted."""
    to_a_day = here.next(2).kind not in TIME or here.next(3).kind in ("MONTH", "OF")
    if here.next().kind in ("AFTER", "BEFORE") and to_a_day and here.last().kind != "AMOUNT":
        return [_ONE, ("WEEKDAY", token.value)]
    return None


def _weekdays(token: Token, here: Cursor) -> Roles:
    return [("WEEKDAY", token.value)] if here.last().kind in ("AMOUNT", "NTH") else None


def _at(token: Token, here: Cursor) -> Roles:
    """In "in around 3 hours", it adds nothing."""
    return [] if "round" in token.text and here.last().kind in ("IN", "FOR", "EVERY") else None


def _daypart(token: Token, here: Cursor) -> Roles:
    is_counted = here.last().kind == "AMOUNT"  # every other night
    return [("UNIT", ("day", 1)), ("DAYPART", token.value)] if is_counted else None


def _and(token: Token, here: Cursor) -> Roles:
    if token.text == "or" and not (here.repeats or "_AMONG" in [t.kind for t in here.done]):
        raise WhenError("That gives a choice of times. Pick one.")
    return None


def _which(token: Token, here: Cursor) -> Roles:
    if here.next().kind in ("WHICH", "TODAY"):  # "next next Friday"
        return [("WORD", None)]
    if here.last().kind not in ("IN", "FOR") or token.value != 1:
        return None
    if here.next().kind == "UNIT" and token.lead == "the":
        return [_ONE]  # for the next month
    return [] if here.next().kind in ("NUMBER", "AMOUNT") else None  # for the next 3 weeks


def _coming(_: Token, here: Cursor) -> Roles:
    """The coming Friday is this one, but the coming week is the next."""
    return [("WHICH", int(here.next().kind == "UNIT"))]


def _now(_: Token, here: Cursor) -> Roles:
    is_bound = here.last().kind in ("STARTING", "FROM", "BETWEEN")
    return [("TODAY", 0)] if is_bound else [("TODAY", 0), ("SAME_TIME", None)]


def _after(_: Token, here: Cursor) -> Roles:
    """With nothing to count from, "after 2 days" is "in 2 days"."""
    is_span = (
        here.next().kind in ("NUMBER", "A", "AMOUNT", "DECIMAL") and here.next(2).kind == "UNIT"
    )
    return [("IN", None)] if is_span and not here.done else None


def _later(token: Token, here: Cursor) -> Roles:
    opens_series = here.next().kind in ("TO", "UNTIL") or here.last(3).kind == "EVERY"
    if token.text == "from now" and here.repeats and opens_series:
        return []
    if here.last().kind in ("UNIT", "WEEKDAY", "AND_A_HALF"):
        return None
    if not here.ahead:
        raise NotATimeError(f"“{token.text.capitalize()}” is too vague. {EXAMPLES}")
    return [] if token.text == "later" else None  # later this evening


def _meridiem(token: Token, here: Cursor) -> Roles:
    if here.last().kind in ("TODAY", "WEEKDAY") and len(token.text) > 1:  # tomorrow pm
        return list(vocabulary()["morning" if token.value == "am" else "afternoon"])
    if here.last().kind == "IN" and here.last(2).kind in ("HOUR", "OCLOCK"):
        here.done.pop()  # 3 in the AM
    return None


def _dash(_: Token, here: Cursor) -> Roles:
    """A minus sign must not be lost: "in -5 minutes"."""
    return [("WORD", None)] if here.last().kind in ("", "IN", "EVERY", "FOR") else None


_ROLES: dict[str, Callable[[Token, Cursor], Roles]] = {
    "NUMBER": number_roles.number,
    "DIGITS": number_roles.digits,
    "DECIMAL": number_roles.decimal,
    "PAIR": number_roles.pair,
    "DATE": number_roles.date,
    "YEAR": number_roles.year,
    "ORDINAL": _ordinal,
    "LAST": _last,
    "EDGE": _edge,
    "HALF": _half,
    "A": _a,
    "OTHER": _other,
    "COUNT": _count,
    "UNIT": _unit,
    "WEEKDAY": _weekday,
    "WEEKDAYS": _weekdays,
    "DAYPART": _daypart,
    "AT": _at,
    "AND": _and,
    "WHICH": _which,
    "COMING": _coming,
    "NOW": _now,
    "AFTER": _after,
    "LATER": _later,
    "MERIDIEM": _meridiem,
    "DASH": _dash,
    "PLACE": lambda token, _: [("ZONE", token.value)],
}

"""Give each token its role, from its neighbours: is "5" an hour, a day or an amount?

With that settled, and the little joining words dropped, the grammar needs no lookahead.
"""

from dataclasses import replace
from typing import Any

from .errors import EXAMPLES, NotATimeError, WhenError
from .links import link
from .numerals import full_year, join_numerals, read_clock, read_date
from .said import Clock
from .tokens import NOTHING, Token

Role = tuple[str, Any]

_WEEKDAY = {"WEEKDAY", "WEEKDAYS"}
_TIME = {"NUMBER", "DIGITS", "DECIMAL", "NOON"}
_OFFSET = {"AFTER", "BEFORE", "LATER", "FROM"}
_LIST = {"AND", "TO", "THROUGH", "DASH", "UNTIL"}
_SHORT_UNITS = ("second", "minute", "hour")


def assign_roles(tokens: list[Token], day_first: bool) -> list[Token]:
    """The tokens as the grammar's terminals."""
    for token in tokens:
        if token.kind == "WORD":
            raise NotATimeError(f"I don't understand “{token.text[:40]}” in a time. {EXAMPLES}")
        if token.kind == "VAGUE":
            raise WhenError(f"“{token.text.capitalize()}” {token.value}")
    reader = _Reader(join_numerals(tokens), day_first)
    return link(reader.read(), hourly=reader.hourly)


class _Reader:
    """Walks the tokens once. A method named after a kind gives the roles that replace it."""

    def __init__(self, tokens: list[Token], day_first: bool) -> None:
        self.ahead = tokens[::-1]
        self.done: list[Token] = []
        self.day_first = day_first
        kinds = {token.kind for token in tokens}
        self.repeats = not kinds.isdisjoint(("EVERY", "WEEKDAYS", "COUNT", "OTHER"))
        self.hourly = "MINUTE" in kinds or (
            self.repeats and any(_is_unit(token, "minute", "hour") for token in tokens)
        )
        self.has_clock = not kinds.isdisjoint(("MERIDIEM", "DIGITS", "NOON", "AT"))

    def read(self) -> list[Token]:
        while self.ahead:
            token = self.ahead.pop()
            method = getattr(self, "_" + token.kind.lower(), None)
            roles = method(token) if method else None
            if roles is None:
                self.done.append(token)
            else:
                self.done += [
                    Token(kind, value, token.text, token.start, token.end, token.lead)
                    for kind, value in roles
                ]
        return self.done

    def next(self, n: int = 1) -> Token:
        return self.ahead[-n] if n <= len(self.ahead) else NOTHING

    def last(self, n: int = 1) -> Token:
        return self.done[-n] if n <= len(self.done) else NOTHING

    def after_list(self, *kinds: str) -> Token:
        """What follows a list such as "1st, 2nd and last"."""
        for token in reversed(self.ahead):
            if token.kind not in kinds and token.kind not in _LIST:
                return token
        return NOTHING

    # Numbers

    def _number(self, token: Token) -> list[Role] | None:
        before, after, value = self.last(), self.next(), token.value
        long = len(token.text) > 2 and token.text.isdigit()
        if _is_unit(after, "hour") and (before.kind == "AT" or (long and token.text[0] == "0")):
            self.ahead.pop()  # "at 15h", "at 1500 hours"
            return [("HOUR", read_clock(token, exact=True))]
        if minutes := self.minutes_to_or_past(token):
            return minutes
        if self.counts_units():
            return [("AMOUNT", value)]
        if after.kind in ("MERIDIEM", "OCLOCK", "NOON"):
            return self.day_before_noon(token) or [("HOUR", read_clock(token))]
        if 1000 <= value < 10_000 and before.kind != "AT":
            after_date = before.kind in ("MONTH", "DAY", "HOLIDAY", "OF", "IN")
            if 1900 <= value < 2200 or (after_date and token.text[2] > "5") or value > 2400:
                return [("YEAR", value)]
        if long or before.kind in ("AT", "PAST", "TILL"):
            return [("HOUR", read_clock(token))]
        return self.small_number(token)

    def small_number(self, token: Token) -> list[Role] | None:
        before, after, value = self.last(), self.next(), token.value
        earlier = self.last(2) if before.kind in _LIST or before.kind == "SLASH" else before
        if earlier.kind == "MONTH" and self.month_has_day() and self.after_list().kind != "MONTH":
            if after.kind in ("IN", "DAYPART", "ZONE"):
                return [("HOUR", read_clock(token))]
            return [("YEAR", full_year(value))] if len(token.text) == 2 else None
        if before.kind == "DASH" and earlier.kind == "DAY" and self.last(3).kind == "DASH":
            return [("YEAR", full_year(value))]  # Sep-23-20
        following = self.after_list("NUMBER", "ORDINAL", "SLASH")
        dated = earlier.kind == "MONTH" or following.kind in ("MONTH", "OF")
        listed = earlier.kind == "DAY" and (before.kind in _LIST or token.lead == ",")
        if dated or before.kind == "ON" or token.lead == "the":
            return [("DAY", value)]
        if listed and after.kind not in ("IN", "DAYPART"):
            return [("DAY", value)]
        if before.kind == "WEEKDAY" and (value > 12 or self.has_clock):
            is_hour = following.kind in ("MERIDIEM", "DIGITS") and after.kind in _LIST
            if not is_hour and not (self.hourly and after.kind in _LIST):
                return [("DAY", value)]
        no_unit = before.kind == "IN" or (
            _is_unit(before, "hour") and self.last(2).kind == "AMOUNT"
        )
        if no_unit and after.kind not in _LIST and not (self.repeats and value < 13):
            return [("AMOUNT", value), ("UNIT", ("minute", 1))]  # "in 15", "in 1 hour 30"
        if value > 12 and not (self.done or self.ahead):
            return None
        return [("HOUR", read_clock(token))]

    def counts_units(self) -> bool:
        after = self.next(2) if self.next().kind == "DASH" else self.next()
        if after.kind in _WEEKDAY:
            counted = self.last().kind in ("EVERY", "IN", "FOR")
            return counted or self.next(2).kind in ("LATER", "AFTER", "BEFORE") or self.bare_days()
        if after.text == "second":
            after.kind, after.value = "UNIT", ("second", 1)
        return (
            after.kind in ("UNIT", "AND_A_HALF", "PAIR")
            and self.next(2).kind != "SLASH"
            and (after.kind != "PAIR" or self.next(2).kind == "UNIT")
        )

    def bare_days(self) -> bool:
        """ "3 working days", alone or from some day, rather than "at 3 weekdays"."""
        return (
            not self.done and self.next().kind == "WEEKDAYS" and self.next(2).kind in ("", "FROM")
        )

    def month_has_day(self) -> bool:
        kinds = [token.kind for token in self.done if token.kind not in ("OF", "DASH", "SLASH")]
        return kinds[-2:] == ["DAY", "MONTH"] and kinds[-3:-2] != ["MONTH"]

    def day_before_noon(self, token: Token) -> list[Role] | None:
        is_day = self.next().kind == "NOON" and (self.last().kind == "MONTH" or token.value != 12)
        return [("DAY", token.value)] if is_day else None

    def minutes_to_or_past(self, token: Token, minutes: int | None = None) -> list[Role] | None:
        """ "20 past 3", "ten minutes to noon", or with no hour, "at 15 past" in an hourly rule."""
        named = minutes is not None
        minutes = token.value if minutes is None else minutes
        at = 2 if _is_unit(self.next(), "minute") else 1
        word, hour = self.next(at), self.next(at + 1)
        if not 0 < minutes < 60 or word.kind not in (
            "PAST",
            "AFTER",
            "TO",
            "BEFORE",
            "UNTIL",
            "OF",
        ):
            return None
        if word.kind == "PAST" and hour.kind not in _TIME:
            del self.ahead[-(at + _is_unit(hour, "hour")) :]
            return [("MINUTE", minutes)]
        if hour.kind not in _TIME or self.next(at + 2).kind in ("MONTH", "UNIT", "OF"):
            return None
        if self.last().kind in ("EVERY", "FOR", "FROM", "BETWEEN", "MONTH") and not named:
            return None
        is_range = at == 1 and not named and (minutes % 5 or minutes > 25 or self.hourly)
        if word.kind in ("TO", "UNTIL", "OF") and is_range:
            return None
        if self.last().kind == "UNIT" and self.last(3).kind != "EVERY" and at == 2:
            return None  # the tail of "1 hour 10 minutes before 5"
        del self.ahead[-at:]
        sign = 1 if word.kind in ("PAST", "AFTER") else -1
        return [("PAST", minutes * sign)]

    def _digits(self, token: Token) -> list[Role]:
        if "h" in token.text and self.last().kind in ("IN", "FOR", "EVERY"):
            return [("AMOUNT", token.value[0] * 60 + token.value[1]), ("UNIT", ("minute", 1))]
        if self.last().kind == "IN":
            raise WhenError(f"Give “{token.text}” its units, as in “in 1h30m”.")
        after_iso_date = self.last().kind == "DATE" and self.last().text[:4].isdigit()
        exact = after_iso_date and token.text[1] != ":" and self.next().kind != "MERIDIEM"
        if _is_unit(self.next(), "hour") and self.next(2).kind not in _OFFSET:
            self.ahead.pop()  # "15:00 hrs"
            exact = True
        return [("HOUR", read_clock(token, exact=exact))]

    def _decimal(self, token: Token) -> list[Role] | None:
        if self.next().kind == "UNIT" and self.last().kind != "AT":
            return [("AMOUNT", float(token.text))]
        if len(token.value) < 2 or self.last().kind == "IN":
            return None
        could_be_time = token.value[0] < 24 and len(token.text.partition(".")[2]) == 2
        timed_elsewhere = self.next().kind in ("AT", "DIGITS")
        if could_be_time and self.last().kind != "ON" and not timed_elsewhere:
            if self.day_first and 1 <= token.value[1] <= 12 and not self.has_clock:
                raise WhenError(f"“{token.text}” could be a time or a date. Say “at” or “on”.")
            return self._digits(token)
        return self._date(token) if self.day_first or self.last().kind == "ON" else None

    def _pair(self, token: Token) -> list[Role] | None:
        first, second = token.value
        is_range = "/" not in token.text
        of_a = self.next().kind == "OF" and self.next(2).kind == "A"
        if not is_range and second and (self.next().kind in ("UNIT", "A") or of_a):
            while self.next().kind in ("OF", "A"):
                self.ahead.pop()
            whole = self.done.pop().value if self.last().kind == "AMOUNT" else 0
            return [("AMOUNT", whole + first / second)]
        if is_range and self.hourly:
            start, end = (read_clock(Token("NUMBER", hour, str(hour))) for hour in token.value)
            return [("HOUR", start), ("TO", None), ("HOUR", end)]
        if is_range and self.last().kind in ("TODAY", "FROM", "BETWEEN", "IN"):
            return None
        return self._date(token)

    def _date(self, token: Token) -> list[Role]:
        return [("DATE", read_date(token, self.day_first))]

    def _year(self, token: Token) -> list[Role]:
        return [("YEAR", full_year(token.value))]

    def _ordinal(self, token: Token) -> list[Role]:
        before, after, value = self.last(), self.next(), token.value
        if token.text == "second" and before.kind in ("AMOUNT", "EVERY") and not self.ahead:
            return self._unit(replace(token, value=("second", 1)))
        of_period = self.next(2).kind in ("OF", "IN")
        if after.kind == "UNIT" and before.kind == "EVERY" and value > 0 and not of_period:
            return [("AMOUNT", value)]  # every 3rd week
        if after.kind in (*_WEEKDAY, "UNIT") and self.next(2).kind in _OFFSET - {"FROM"}:
            return [("AMOUNT", abs(value))]  # the 3rd Tuesday after
        counted = self.after_list("ORDINAL", "LAST")
        among = counted.kind in (*_WEEKDAY, "_AMONG") and counted.lead != ","
        is_date = before.kind == "MONTH" or (
            value > 5 and len(counted.value or ()) == 1 if among else 0
        )
        if among and not is_date:
            return [("NTH", value)]
        if _is_unit(after, "day"):
            self.ahead.pop()
        elif after.kind == "UNIT" and not after.lead:
            raise NotATimeError("Name one day, as in “the first Monday of the month”.")
        return [("DAY", value)]

    def _last(self, token: Token) -> list[Role]:
        after = self.next()
        of_period = self.next(2).kind in ("OF", "IN", "MONTH", "WHICH")
        is_past = after.kind == "WEEKDAY" and not (self.repeats or of_period)
        whole = after.kind == "UNIT" and not _is_unit(after, "day")
        if is_past or whole or after.kind in ("MONTH", "HOLIDAY"):
            return [("WHICH", -1)]
        return self._ordinal(token)

    def _edge(self, token: Token) -> list[Role]:
        if self.next().kind == "OF" and self.next(2).kind in ("TODAY", "WEEKDAY"):
            self.ahead.pop()
            return [("HOUR", Clock({1: 9, 15: 12, -1: 17}[token.value], half="24h"))]
        if token.value == 15 or token.lead == "the" or self.next().kind in ("OF", ""):
            return [("DAY", token.value)]
        if self.repeats:
            return [("STARTING" if token.value == 1 else "UNTIL", None)]
        return [("DAY", token.value)]

    def _half(self, token: Token) -> list[Role] | None:
        if self.next().kind == "NUMBER" and self.next().value <= 12:
            return [("PAST", 30)]  # "half three" is half past
        return self.minutes_to_or_past(token, 30) or [("AMOUNT", 0.5)]

    def _a(self, token: Token) -> list[Role]:
        if self.last().kind == "COUNT":
            self.done[-1].kind = "PER"
            return [("EVERY", None)]
        if self.next().kind == "SCALE":
            self.next().kind = "NUMBER"
            return []
        if self.next().text == "second":
            self.next().kind, self.next().value = "UNIT", ("second", 1)
        is_clock = self.next().text == "quarter" and self.next(3).kind in _TIME
        is_amount = self.next().kind == "UNIT" or self.next(2).kind in ("", *_OFFSET)
        return [("AMOUNT", 1)] if is_amount and not is_clock else []

    def _other(self, token: Token) -> list[Role] | None:
        if self.last().kind == "EVERY":
            return [("AMOUNT", 2)]
        return None if token.text == "other" else [("EVERY", None), ("AMOUNT", 2)]

    def _count(self, token: Token) -> list[Role] | None:
        is_rate = self.next().kind == "EVERY" and self.last().kind != "FOR"
        return [("PER", token.value)] if is_rate else None

    # Words

    def _unit(self, token: Token) -> list[Role]:
        before, after = self.last(), self.next()
        name, size = token.value
        if token.text == "quarter" and (minutes := self.minutes_to_or_past(token, 15)):
            return minutes
        if before.kind in ("AMOUNT", "AND_A_HALF") or before.kind == "DASH":
            return [("UNIT", token.value)]
        if after.kind == "NUMBER" and before.kind in ("ON", "AT", ""):
            if name == "day":  # on day 15
                after.lead = "the"
                return []
            if name == "minute" and after.value < 60:  # at minute 15
                return [("MINUTE", self.ahead.pop().value)]
        british = before.kind in ("WEEKDAY", "TODAY") and name == "week"  # "Friday week"
        one = before.kind in ("EVERY", "FOR") or after.kind in ("AFTER", "BEFORE", "LATER")
        if (one or british or size > 1 or name in _SHORT_UNITS) and before.kind != "WHICH":
            return [("AMOUNT", 1), ("UNIT", token.value)]
        return [("PERIOD", name)] if size == 1 and name not in _SHORT_UNITS else [("WORD", None)]

    def _weekday(self, token: Token) -> list[Role] | None:
        relative = self.next().kind in ("AFTER", "BEFORE") and self.next(2).kind not in _TIME
        if relative and self.last().kind != "AMOUNT":
            return [("AMOUNT", 1), ("WEEKDAY", token.value)]
        return None

    def _weekdays(self, token: Token) -> list[Role] | None:
        return [("WEEKDAY", token.value)] if self.last().kind in ("AMOUNT", "NTH") else None

    def _which(self, token: Token) -> list[Role] | None:
        is_length = self.last().kind in ("IN", "FOR") and token.lead == "the" and token.value == 1
        if is_length and self.next().kind == "UNIT":
            return [("AMOUNT", 1)]  # for the next month
        if self.last().kind in ("IN", "FOR") and self.next().kind in ("NUMBER", "AMOUNT"):
            return []  # for the next 3 weeks
        return None

    def _coming(self, token: Token) -> list[Role]:
        return [("WHICH", int(self.next().kind == "UNIT"))]

    def _now(self, token: Token) -> list[Role]:
        is_bound = self.last().kind in ("STARTING", "FROM", "BETWEEN")
        return [("TODAY", 0)] if is_bound else [("TODAY", 0), ("SAME_TIME", None)]

    def _later(self, token: Token) -> list[Role] | None:
        if token.text == "from now" and self.repeats and self.next().kind in ("TO", "UNTIL"):
            return []
        if token.text == "from now" and self.repeats and self.last(3).kind == "EVERY":
            return []
        if self.last().kind in ("UNIT", "WEEKDAY", "AND_A_HALF"):
            return None
        if not self.ahead:
            raise NotATimeError(f"“{token.text.capitalize()}” is too vague. {EXAMPLES}")
        return [] if token.text == "later" else None  # "later this evening"

    def _meridiem(self, token: Token) -> list[Role] | None:
        if self.last().kind == "IN" and self.last(2).kind in ("HOUR", "OCLOCK"):
            self.done.pop()  # 3 in the AM
        return None

    def _place(self, token: Token) -> list[Role]:
        return [("ZONE", token.value)]


def _is_unit(token: Token, *names: str) -> bool:
    return token.kind == "UNIT" and token.value[0] in names

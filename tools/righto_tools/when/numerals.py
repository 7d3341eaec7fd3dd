"""Join tokens that together are one number, time or date: "twenty one", "ten thirty", "4-22"."""

from dataclasses import replace
from typing import Any

from .errors import WhenError
from .said import Clock
from .tokens import NOTHING, Token


def join_numerals(tokens: list[Token]) -> list[Token]:
    """Spelled-out numbers first, since a time or a year may be made of two of them."""
    for join in (_number, _pair):
        joined: list[Token] = []
        at = 0
        while at < len(tokens):
            token, length = tokens[at], 1
            if token.kind in ("NUMBER", "ORDINAL"):
                ahead = [*tokens[at + 1 : at + 4], NOTHING, NOTHING, NOTHING]
                if found := join(joined[-1] if joined else NOTHING, token, *ahead[:3]):
                    length, kind, value = found
                    last = tokens[at + length - 1]
                    token = replace(token, kind=kind, value=value, end=last.end)
                    if kind == "NUMBER":  # it may grow again: "two thousand" "and" "ten"
                        tokens = [*tokens[:at], token, *tokens[at + length :]]
                        continue
            joined.append(token)
            at += length
        tokens = joined
    return tokens


Joined = tuple[int, str, Any] | None  # how many tokens, and the kind and value that they make


def _spelled(token: Token) -> bool:
    return token.kind in ("NUMBER", "ORDINAL") and token.text[0].isalpha() and token.lead != ","


def _number(before: Token, first: Token, second: Token, third: Token, _: Token) -> Joined:
    if first.kind == "ORDINAL" and first.value > 1:
        if second.kind == "LAST" and second.lead != ",":
            return 2, "ORDINAL", -first.value
        to_last = second.kind in ("TO", "FROM") and third.kind == "LAST"
        if to_last and first.value <= 5:
            return 3, "ORDINAL", -first.value
    if first.kind != "NUMBER":
        return None
    if second.kind == "SCALE" and 0 < first.value < second.value:
        return 2, "NUMBER", first.value * second.value
    if not first.text[0].isalpha() or first.value < 20 or first.value % 10:
        return None
    room = 10 if first.value % 100 else 100
    if second.text == "second" and before.kind == "IN":
        return None
    if _spelled(second) and 0 < second.value < room:
        return 2, second.kind, first.value + second.value
    if room == 100 and second.kind == "AND" and _spelled(third) and 0 < third.value < room:
        return 3, third.kind, first.value + third.value
    return None


def _pair(before: Token, first: Token, second: Token, third: Token, fourth: Token) -> Joined:
    if first.kind != "NUMBER":
        return None
    if second.kind == "OH" and third.kind == "NUMBER" and third.value < 10:
        return 3, "DIGITS", [first.value, third.value]
    if second.kind == "TIMES":
        return 2, "COUNT", first.value
    if second.kind == "DASH" and third.kind == "NUMBER" and third.start - first.end == 1:
        other_use = {before.kind, fourth.kind} & {"MONTH", "UNIT", "MERIDIEM", "AT", "OF", "DASH"}
        is_pair = not other_use and max(first.value, third.value) < 100
        return (3, "PAIR", [first.value, third.value]) if is_pair else None
    if second.kind != "NUMBER" or second.lead == "," or third.kind in ("UNIT", "MONTH", "TIMES"):
        return None
    is_century = first.value in (19, 20) and _spelled(first) and before.kind != "AT"
    if is_century and _spelled(second) and 10 <= second.value < 100:
        return 2, "YEAR", first.value * 100 + second.value
    has_minutes = 10 <= second.value < 60 or (len(second.text) == 2 and second.text[0] == "0")
    is_time = _spelled(second) or before.kind == "AT" or third.kind == "MERIDIEM"
    if has_minutes and is_time and first.value < 24 and before.kind not in ("MONTH", "ON"):
        return 2, "DIGITS", [first.value, second.value]
    return None


def read_clock(token: Token, *, exact: bool = False) -> Clock:
    """The time in "5", "930", "8.30" or "17:00:30". A leading zero makes it 24-hour."""
    if isinstance(token.value, list):
        hour, minute, second = [*token.value, 0][:3]
    else:
        packed = token.value >= 100 or (token.text.isdigit() and len(token.text) > 2)
        hour, minute = divmod(token.value, 100) if packed else (token.value, 0)
        second = 0
    if hour > 24 or minute > 59 or second > 59 or (hour == 24 and (minute or second)):
        raise WhenError(f"“{token.text}” is not a time of day.")
    exact = exact or not 1 <= hour <= 12 or token.text[0] == "0"
    marked = token.text[-1].isdigit() and ("h" in token.text or "t" in token.text)
    return Clock(hour, minute, second, "24h" if exact or marked else None)


def read_date(token: Token, day_first: bool) -> tuple[int | None, int, int]:
    """The year, month and day in a numeric date. One that fits only one way round is read so."""
    numbers: list[Any] = token.value
    if len(numbers) == 1:
        numbers = [numbers[0] // 10_000, numbers[0] // 100 % 100, numbers[0] % 100]
    if numbers[0] > 31 and len(numbers) == 3:
        year, month, day = numbers
    else:
        month, day = numbers[:2]
        year = numbers[2] if len(numbers) == 3 else None
        if month > 12 or (day_first and day <= 12):
            month, day = day, month
    if not (1 <= month <= 12 and 1 <= day <= 31):
        raise WhenError(f"“{token.text}” is not a date.")
    return None if year is None else full_year(year), month, day


def full_year(year: int) -> int:
    return year if year >= 100 else year + (2000 if year < 70 else 1900)

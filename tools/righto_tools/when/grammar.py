"""Parse a phrase with grammar.lark, gathering its parts into what was said."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from importlib.resources import files
from itertools import groupby
from typing import Any

lazy import lark

from .errors import EXAMPLES, NotATimeError, WhenError
from .periods import DAYS_IN, LAST_YEAR, MONTHS_IN, Nth
from .roles import assign_roles
from .said import Clock, Said, Span
from .tokens import Token, tokenise

LONGEST_PHRASE = 200

Part = dict[str, Any]  # fields of Said

_SECONDS_IN = {"second": 1, "minute": 60, "hour": 3600}
_WRAPPED = re.compile(r'^\s*["“`*_](.*)["”`*_]\s*$')
_TOO_FAR = "That is too far away. I can go up to 100 years."


def read(phrase: str, day_first: bool) -> Said:
    """What a whole phrase says."""
    if len(phrase) > LONGEST_PHRASE:
        raise NotATimeError(f"That is too long for a time: the limit is {LONGEST_PHRASE} letters.")
    if not (tokens := tokenise(_WRAPPED.sub(r"\1", phrase).replace(": ", ", "))):
        raise NotATimeError(f"I need a time. {EXAMPLES}")
    return _parser()(assign_roles(tokens, day_first))


@cache
def _parser() -> Callable[[list[Token]], Said]:
    class Lexer(lark.lexer.Lexer):
        def __init__(self, _: object) -> None: ...

        def lex(self, tokens: list[Token]) -> Iterator[lark.Token]:  # type: ignore[override]
            return (lark.Token(token.kind, token.value) for token in tokens)

    grammar = files(__package__).joinpath("grammar.lark").read_text()
    parser: Any = lark.Lark(
        grammar, start="phrase", parser="lalr", lexer=Lexer, transformer=_Parts()
    )

    def parse(tokens: list[Token]) -> Said:
        try:
            said: Said = parser.parse(tokens)
        except lark.UnexpectedInput:
            raise NotATimeError(f"I can't put those words together as a time. {EXAMPLES}") from None
        return said

    return parse


def _field(name: str, *, listed: bool = False) -> Any:
    """A rule that puts its only child into a field."""

    def rule(children: list[Any]) -> Part:
        value = getattr(children[0], "value", children[0])
        return {name: [value] if listed else value}

    return staticmethod(rule)


class _Parts:
    """A method for each rule of the grammar, called with the rule's children."""

    time = _field("clocks", listed=True)
    daypart = _field("dayparts", listed=True)
    minute = _field("minute")
    zone = _field("zone")
    today = _field("days_ahead")
    holiday = _field("holiday")
    which = _field("which")
    per = _field("per")
    count = _field("count")
    starting = _field("starting")
    until = _field("until")
    through = _field("through")
    lasting = _field("lasting")

    def phrase(self, parts: list[Part]) -> Said:
        fields: Part = {}
        for part in parts:
            for name, value in part.items():
                if isinstance(value, list):
                    fields[name] = fields.get(name, []) + value
                elif fields.setdefault(name, value) != value:
                    raise WhenError("That sounds like more than one time. Give them one at a time.")
        if _pairs_days_with_times(parts):
            raise WhenError("Different times on different days need setting separately.")
        return Said(**fields)

    point = phrase

    def clock(self, children: list[Any]) -> Clock:
        clock: Clock = children[0].value
        if len(children) == 1:
            return clock
        suffix = children[1].value
        if isinstance(suffix, Clock) and clock.hour % 12 == 0:  # 12 noon
            return suffix._replace(minute=clock.minute)
        if suffix == "pm" and clock.hour in range(13, 24):
            return clock
        if suffix in ("am", "pm") and clock.hour <= 12 and (clock.hour, suffix) != (0, "pm"):
            return clock._replace(half=suffix)
        raise WhenError(f"The hour {clock.hour} does not go with am, pm, noon or midnight.")

    def past(self, children: list[Any]) -> Clock:
        clock: Clock = children[1]
        return clock._replace(minute=clock.minute + children[0].value)

    def window(self, clocks: list[Clock]) -> Part:
        return {"window": tuple(clocks)}

    def deadline(self, _: list[Any]) -> Part:
        return {"is_deadline": True}

    def same_time(self, _: list[Any]) -> Part:
        return {"same_time": True}

    def weekdays(self, children: list[Any]) -> Part:
        part: Part = {"weekdays": list(children[0].value)}
        return part | {"repeats": True} if children[0].type == "WEEKDAYS" else part

    def weekday_range(self, children: list[Any]) -> Part:
        first, last = children[0].value[0], children[1].value[-1]
        return {"weekdays": [n % 7 for n in _around(first, last, 7)], "repeats": True}

    def month_range(self, children: list[Any]) -> list[int]:
        return [(n - 1) % 12 + 1 for n in _around(children[0].value, children[1].value, 12)]

    def day_range(self, children: list[Any]) -> list[int]:
        first, last = children[0].value, 31 if children[1].value == -1 else children[1].value
        if not 0 < first < last <= 31:
            raise WhenError("A range of days runs forwards within a month: “the 10th to the 15th”.")
        return list(range(first, last + 1))

    def days(self, children: list[Any]) -> Part:
        days = _flatten(children)
        if wrong := [day for day in days if not 0 < abs(day) <= 366]:
            raise WhenError(f"There is no day {wrong[0]}.")
        return {"days": days}

    def months(self, children: list[Any]) -> Part:
        return {"months": _flatten(children)}

    def date(self, children: list[Part]) -> Part:
        said = children[0] | children[-1]
        if "days" not in said:
            return said
        months = said.get("months", [None])
        return {"nths": [Nth(day, month=month) for month in months for day in said["days"]]}

    def numeric_date(self, children: list[Any]) -> Part:
        year, month, day = children[0].value
        part: Part = {"nths": [Nth(day, month=month)]}
        return part if year is None else part | _year(year)

    def year(self, children: list[Any]) -> Part:
        return _year(children[0].value)

    def nth(self, children: list[Any]) -> Part:
        among = {day for child in children if child.type == "WEEKDAY" for day in child.value}
        if children[-1].value == (5, 6):  # a weekend is counted by its Saturday
            among = {5}
        places = [child.value for child in children if child.type == "NTH"]
        if not all(0 < abs(n) <= 262 for n in places):
            raise WhenError("No month or year has such a day.")
        return {"nths": [Nth(n, tuple(sorted(among))) for n in places]}

    def period(self, children: list[Any]) -> Part:
        values = {child.type: child.value for child in children}
        return {"period": (values["PERIOD"], values.get("WHICH", values.get("AFTER_NEXT")))}

    def term(self, children: list[Any]) -> Span:
        return _span(children[0].value, *children[1].value)

    def term_and_a_half(self, children: list[Any]) -> Span:
        return _span(children[0].value + 0.5, *children[1].value)

    def counted_days(self, children: list[Any]) -> Span:
        count, weekdays = children[0].value, children[1].value
        if count % 1 or not 0 < count <= 1000:
            raise WhenError("Count those days with a whole number from 1 to 1,000.")
        return Span("day", days=int(count), weekdays=weekdays)

    def span(self, terms: list[Span]) -> Span:
        if len(terms) == 1:
            return terms[0]
        if any(term.weekdays for term in terms) or len({t.unit for t in terms}) < len(terms):
            raise NotATimeError("That sounds like more than one length of time. Give just one.")
        months, days, seconds = (
            sum(column) for column in zip(*(t[1:4] for t in terms), strict=True)
        )
        return Span(terms[0].unit, months, days, seconds)

    def wait(self, children: list[Any]) -> Part:
        if not any(children[0][1:4]):
            raise WhenError("That is no time at all. Give a length above zero.")
        backwards = len(children) > 1 and children[1].value < 0
        return {"wait": children[0].backwards() if backwards else children[0]}

    def shift(self, children: list[Any]) -> Part:
        return {"shift": children[0].backwards() if children[1].value < 0 else children[0]}

    def bare_span(self, children: list[Span]) -> Part:
        return {"wait" if children[0].seconds else "shift": children[0]}

    def every(self, spans: list[Span]) -> Part:
        return {"repeats": True, "every": spans}

    def skip(self, points: list[Said]) -> Part:
        return {"skips": [(points[0], points[1] if len(points) > 1 else None)]}


def _pairs_days_with_times(parts: list[Part]) -> bool:
    """Whether days and times take turns, as in "Monday at 9 and Friday at 5"."""
    lists = ("weekdays", "nths", "clocks", "dayparts")
    named = [(name, part[name]) for part in parts for name in lists if name in part]
    turns = [list(turn) for _, turn in groupby(named, lambda item: item[0] in lists[:2])]
    if len(turns) < 3:
        return False
    times = [turn for turn in turns if turn[0][0] in lists[2:]]
    if len(times) > 1 and all(turn == times[0] for turn in times):
        return False
    names = [name for turn in turns for name in dict(turn)]
    return len(set(names)) < len(names)


def _around(first: int, last: int, size: int) -> range:
    return range(first, first + (last - first) % size + 1)


def _flatten(children: list[Any]) -> list[int]:
    return [n for child in children for n in (child if isinstance(child, list) else [child.value])]


def _year(year: int) -> Part:
    if not 1000 <= year <= LAST_YEAR:
        raise WhenError(f"The year {year} is out of my range, which ends in {LAST_YEAR}.")
    return {"year": year}


def _span(amount: float, unit: str, size: int) -> Span:
    if amount > 10**10:
        raise WhenError(_TOO_FAR)
    amount *= size
    months, days = amount * MONTHS_IN.get(unit, 0), amount * DAYS_IN.get(unit, 0)
    seconds = amount * _SECONDS_IN.get(unit, 0)
    if months / 12 + days / 366 + seconds / (366 * 86_400) > 100:
        raise WhenError(_TOO_FAR)
    if unit == "day" and days % 1:
        return Span("hour", seconds=round(days * 86_400))
    if months % 1 or days % 1:
        raise WhenError(f"{amount:g} {unit}s is not a whole number of days. Say how many days.")
    return Span(unit, int(months), int(days), round(seconds))

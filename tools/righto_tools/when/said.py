"""What a phrase says, before it is held against a calendar."""

from dataclasses import dataclass, field
from datetime import datetime, time
from typing import Literal, NamedTuple

from .periods import Nth, Unit, Weekdays


class Clock(NamedTuple):
    """A time of day as spoken. "Quarter to five" is hour 5, minute -15."""

    hour: int
    minute: int = 0
    second: int = 0
    half: Literal["am", "pm", "24h"] | None = None


class Daypart(NamedTuple):
    """A part of the day: the hour that it means by itself, if any, and the hours that it covers,
    which run past 24 into the next morning."""

    name: str
    hour: int | None
    hours: range


class Span(NamedTuple):
    """A length of time. "3 working days" and "2 Fridays" are days that count only `weekdays`."""

    unit: str  # the first one named
    months: int = 0
    days: int = 0
    seconds: int = 0
    weekdays: Weekdays = ()

    def backwards(self) -> Span:
        return self._replace(months=-self.months, days=-self.days, seconds=-self.seconds)


@dataclass(slots=True)
class Said:
    """The parts of a phrase, in whatever order they came."""

    clocks: list[Clock] = field(default_factory=list)
    dayparts: list[Daypart] = field(default_factory=list)
    window: tuple[Clock, Clock] | None = None  # from 9 to 5
    minute: int | None = None  # on the hour, at 15 past
    same_time: bool = False  # this time tomorrow
    zone: str | None = None
    is_deadline: bool = False

    days_ahead: int | None = None  # today, tomorrow
    holiday: str | None = None
    weekdays: list[int] = field(default_factory=list)
    nths: list[Nth] = field(default_factory=list)  # the 15th, 3 March, the last Friday
    months: list[int] = field(default_factory=list)
    year: int | None = None
    which: int | None = None  # last, this or next, said of a weekday, month or holiday
    period: tuple[Unit, int | None] | None = None  # next week; None for "the week"
    wait: Span | None = None  # counted from now
    shift: Span | None = None  # counted from the rest of the phrase

    repeats: bool = False
    every: list[Span] = field(default_factory=list)
    per: int | None = None  # twice a day
    count: int | None = None
    lasting: Span | None = None
    starting: Said | None = None
    until: Said | None = None
    through: Said | None = None  # like until, but taking in the whole of a month or week
    skips: list[tuple[Said, Said | None]] = field(default_factory=list)

    @property
    def is_elapsed(self) -> bool:
        """Whether it counts hours or minutes, and so needs no day or time of day."""
        return any(span and span.seconds for span in (self.wait, *self.every))

    @property
    def names_time(self) -> bool:
        return bool(self.clocks or self.dayparts or self.same_time)

    @property
    def names_date(self) -> bool:
        """Whether it names a day by more than its weekday."""
        on_calendar = self.holiday or self.nths or self.months or self.year or self.period
        return bool(on_calendar or self.wait or self.days_ahead is not None)

    @property
    def is_pinned(self) -> bool:
        """Whether it means one particular day or period, as "next March" does and "March" not."""
        counted = self.days_ahead, self.which, self.wait, self.period and self.period[1]
        return self.year is not None or any(part is not None for part in counted)

    @property
    def lacks_month(self) -> bool:
        """Whether it names one day of a month, and nothing that says which month."""
        is_placed = self.is_pinned or self.months or self.period or self.repeats
        return len(self.nths) == 1 and not (self.nths[0].month or is_placed)

    @property
    def names_day(self) -> bool:
        return self.names_date or bool(self.weekdays)


class Context(NamedTuple):
    """The moment of speaking, in the person's zone, and how to fill in what they leave out."""

    now: datetime
    day_first: bool
    default_time: time
    allow_past: bool

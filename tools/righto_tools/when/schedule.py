"""A time that has been understood, in the form in which it is stored."""

from collections.abc import Iterator
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from itertools import islice
from zoneinfo import ZoneInfo

from pydantic import AwareDatetime

from .clocks import on_the_clock, since_midnight
from .descriptions import describe_bounds, describe_rule
from .periods import DAY, instant
from .rule import Rule, Stored
from .wording import say_date, say_list, say_time


class Schedule(Stored):
    """One moment, one day, or a series."""

    day: date  # of a one-off, or of the first occurrence
    moment: AwareDatetime | None = None  # a one-off's instant, or where elapsed gaps start
    times: tuple[time, ...] = ()  # on the wall clock
    zone: str | None = None  # only if one was named; otherwise it follows the person
    has_date: bool = True
    rule: Rule | None = None

    @classmethod
    def once(cls, moment: datetime) -> Schedule:
        return cls(day=moment.date(), moment=fixed(moment))

    @property
    def repeats(self) -> bool:
        return self.rule is not None

    @property
    def has_time(self) -> bool:
        return bool(self.moment or self.times or (self.rule and self.rule.minutes))

    def at(self, t: time) -> Schedule:
        """The same days at another time of day."""
        rule = self.rule
        if rule:
            until = rule.ends.date() if rule.ends else rule.until
            rule = rule.changed(minutes=None, window=None, not_before=None, ends=None, until=until)
        day = self.moment.date() if self.moment else self.day
        return self.changed(day=day, moment=None, times=(t.replace(tzinfo=None),), rule=rule)

    def after(
        self, moment: datetime, zone: tzinfo, default_time: time = time(9)
    ) -> Iterator[datetime]:
        """The occurrences strictly after a moment, in order, in the person's zone."""
        latest = moment.astimezone(UTC)
        clock = ZoneInfo(self.zone) if self.zone else zone
        if self.rule:
            # A count can only be kept by starting at the beginning; counts are small.
            since = None if self.rule.count else latest
            instants = islice(self._series(self.rule, since, clock, default_time), self.rule.count)
        else:
            [at] = self.times or [default_time]
            instants = islice([self.moment or instant(self.day, since_midnight(at), clock)], 1)
        return (found.astimezone(zone) for found in instants if found > latest)

    def describe(self) -> str:
        """In words: "every weekday at 09:00 until 5 March 2027"."""
        times = self.times
        rule = self.rule
        if rule and rule.until == self.day and not (rule.minutes or rule.count):
            rule = None  # several times on one day
        if rule:
            words = describe_rule(rule)
        else:
            day = self.moment.date() if self.moment else self.day
            words = say_date(day, weekday=True)
            times = (self.moment.time(),) if self.moment else times
        if times:
            words += " at " + say_list([say_time(t) for t in times])
        if self.zone:
            words += f" ({self.zone})"
        return words + describe_bounds(rule) if rule else words

    def wall_times(self, default_time: time) -> list[timedelta]:
        """Its times of day, since midnight. A window's may run past 24:00."""
        if not (self.rule and self.rule.window and self.rule.minutes):
            return [since_midnight(t) for t in self.times or [default_time]]
        opens, closes = map(since_midnight, self.rule.window)
        gap = timedelta(minutes=self.rule.minutes)
        return [opens + n * gap for n in range((closes - opens) % DAY // gap + 1)]

    def _series(
        self, rule: Rule, since: datetime | None, zone: tzinfo, default_time: time
    ) -> Iterator[datetime]:
        # Yesterday's window may run past midnight.
        yesterday = since.astimezone(zone).date() - DAY if since else date.min
        times = self.wall_times(default_time)
        previous = since
        # A series of elapsed gaps begins at an instant, whose day depends on where the person is.
        begins = self.moment.astimezone(zone).date() if self.moment and rule.is_daily else self.day
        for day in rule.days(begins, yesterday):
            if self.moment and rule.minutes:
                instants = _elapsed(self.moment, rule.minutes, day, zone, since)
            else:
                first = _place_of(rule.not_before, times) if day == self.day else 0
                instants = iter(sorted(instant(day, t, zone) for t in times[first:]))
            for found in instants:
                if rule.ends and found > rule.ends:
                    return
                if previous is None or found > previous:
                    previous = found
                    yield found


def fixed(moment: datetime) -> datetime:
    """A moment with its zone replaced by its offset, which is all that JSON keeps."""
    offset = moment.utcoffset()
    if offset is None:
        raise ValueError("A moment needs a time zone.")
    return moment.replace(tzinfo=timezone(offset), fold=0)


def _place_of(wanted: time | None, times: list[timedelta]) -> int:
    return next((n for n, t in enumerate(times) if on_the_clock(t) == wanted), 0)


def _elapsed(
    start: datetime, minutes: int, day: date, zone: tzinfo, since: datetime | None
) -> Iterator[datetime]:
    """The instants in one local day that are a whole number of gaps after the start."""
    gap, start = timedelta(minutes=minutes), start.astimezone(UTC)
    opens = max(start, instant(day, timedelta(), zone), since or start)
    closes = instant(day, DAY, zone)
    found = opens + (start - opens) % gap
    while found < closes:
        yield found
        found += gap

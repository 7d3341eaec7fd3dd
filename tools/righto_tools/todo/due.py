"""When a to-do is due."""

from contextlib import suppress
from dataclasses import replace
from datetime import UTC, date, datetime, time
from itertools import takewhile
from typing import Self

from pydantic import AwareDatetime, BaseModel

from righto_tools.kit import Clock, Refusal
from righto_tools.kit.phrases import period_on, what_moves
from righto_tools.when import Schedule, say_day

LONG_AGO = datetime(1900, 1, 1, tzinfo=UTC)


class Due(BaseModel):
    """A day, perhaps a moment in it, and the series that it belongs to.

    `at` has a fixed offset: it compares as an instant, yet remembers the wall clock it was set by.
    """

    day: date
    at: AwareDatetime | None = None
    series: Schedule | None = None

    @classmethod
    def first(cls, schedule: Schedule, clock: Clock) -> Self:
        series = schedule if schedule.repeats else None
        if not schedule.has_time:
            return cls(day=schedule.day, series=series)
        return cls.exactly(next(clock.occurrences(schedule, LONG_AGO)), series)

    @classmethod
    def exactly(cls, moment: datetime, series: Schedule | None) -> Self:
        return cls(day=moment.date(), at=Schedule.once(moment).moment, series=series)

    def following(self, clock: Clock, after: datetime = LONG_AGO) -> Due | None:
        """The next in the series, later than this one and than `after`."""
        if not self.series:
            return None
        start = max(self.moment(clock), after)
        if not self.series.has_time:
            start = datetime.combine(start.astimezone(clock.zone).date(), time.max, clock.zone)
        if not (found := next(clock.occurrences(self.series, start), None)):
            return None
        if self.series.has_time:
            return Due.exactly(found, self.series)
        return Due(day=found.date(), series=self.series)

    def latest(self, clock: Clock) -> Due:
        """The last time that its series came round, or else this one."""
        if not (self.at and self.series and self.series.has_time):
            return self
        now = clock.now.astimezone(UTC)
        passed = list(takewhile(lambda at: at <= now, clock.occurrences(self.series, self.at)))
        return Due.exactly(passed[-1], self.series) if passed else self

    def moved(self, phrase: str, clock: Clock) -> Due:
        """Moved to a day, a time or both. What was not named stays, and so does the series."""
        if period := period_on(phrase):
            phrase = str(clock.as_of(self.moment(clock)).parse(f"in {period}").day)
        phrase = what_moves(phrase)
        schedule = self._keeping(clock).parse(phrase, "due", near=self.local_day(clock))
        moved = named = Due.first(schedule, clock)
        if schedule.repeats:
            return named
        if not schedule.has_date:
            with suppress(Refusal):  # "In 2 hours" takes no day, and the day may be past.
                moved = Due.first(clock.parse(f"{self.local_day(clock)} {phrase}"), clock)
        elif self.at and not named.at:
            moved = Due.first(schedule.at(self.at.astimezone(clock.zone).time()), clock)
        return (named if moved.overdue(clock) else moved).model_copy(update={"series": self.series})

    def _keeping(self, clock: Clock) -> Clock:
        """Today's weekday is today only if that is a move, and its time is still ahead."""
        if self.local_day(clock) == clock.now.date():
            return replace(clock, default_time=time.min)
        return replace(clock, default_time=self.moment(clock).astimezone(clock.zone).time())

    def travelled(self, clock: Clock) -> Due:
        """A series keeps to the person's wall clock, unless it named a zone or counts hours."""
        if not self.at or not self.series or self.series.zone or self.series.moment:
            return self
        if self.at.astimezone(clock.zone).utcoffset() == self.at.utcoffset():
            return self
        return Due.exactly(self.at.replace(tzinfo=clock.zone), self.series)

    def moment(self, clock: Clock) -> datetime:
        """When it becomes overdue."""
        return self.at or datetime.combine(self.day, time.max, clock.zone).astimezone(UTC)

    def local_day(self, clock: Clock) -> date:
        return self.at.astimezone(clock.zone).date() if self.at else self.day

    def overdue(self, clock: Clock) -> bool:
        return self.at <= clock.now if self.at else self.day < clock.now.date()

    def say(self, clock: Clock, *, relative: bool = False) -> str:
        if self.at:
            return clock.say(self.at, relative=relative)
        return say_day(self.day, clock.now.date(), relative=relative)

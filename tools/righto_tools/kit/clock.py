"""Time as one person reads it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, timedelta
from typing import Any, cast
from zoneinfo import ZoneInfo

from righto_tools import when
from righto_tools.kit.refusal import Refusal


@dataclass(frozen=True)
class Clock:
    """The moment of the request in the person's zone, and their habits. It refuses bad phrases.

    `has_source` tells sentences that the request is about a message, which "this" can then mean.
    """

    now: datetime
    day_first: bool = False
    default_time: time = time(9)
    quiet_hours: tuple[time, time] | None = None
    has_source: bool = False

    @property
    def zone(self) -> ZoneInfo:
        return cast(ZoneInfo, self.now.tzinfo)

    def as_of(self, moment: datetime) -> Clock:
        return replace(self, now=moment.astimezone(self.zone))

    @property
    def all_day(self) -> Clock:
        """For what takes a whole day, as a to-do does. Today's weekday means today, at any hour."""
        return replace(self, default_time=time.max)

    def start_of(self, day: date) -> datetime:
        return datetime.combine(day, time(), self.zone).astimezone(UTC)

    def parse(
        self,
        phrase: str,
        field: str = "when",
        *,
        allow_past: bool = False,
        near: date | None = None,
    ) -> when.Schedule:
        return self._read(when.parse, phrase, field, allow_past=allow_past, near=near)

    def day(self, phrase: str, field: str = "when", *, allow_past: bool = False) -> date:
        """The one day that a phrase names."""
        schedule = self.all_day.parse(phrase, field, allow_past=allow_past)
        if schedule.repeats:
            raise Refusal("That repeats. Name one day.", field)
        return schedule.day

    def is_time(self, phrase: str) -> bool:
        """Whether the whole of a phrase is a time, even a past one."""
        try:
            self.parse(phrase, allow_past=True)
        except Refusal:
            return False
        return True

    def split(self, sentence: str) -> when.Split | None:
        return self._read(when.split, sentence, "when")

    def split_due(self, text: str) -> when.Split | None:
        return self.all_day._read(when.split_due, text, "text")

    def occurrences(self, schedule: when.Schedule, after: datetime) -> Iterator[datetime]:
        return schedule.after(after, self.zone, self.default_time)

    def say(self, moment: datetime, *, relative: bool = False) -> str:
        """A moment in words. "Today" is only for what is read at once: cards and receipts last."""
        return when.say_moment(moment.astimezone(self.zone), self.now, relative=relative)

    def awake(self, moment: datetime, otherwise: tuple[time, time] | None = None) -> datetime:
        """The moment, or the end of the quiet hours that it falls in."""
        if not (hours := self.quiet_hours or otherwise):
            return moment
        start, end = hours
        local = moment.astimezone(self.zone)
        at = local.time()
        if not (start <= at < end if start <= end else at >= start or at < end):
            return moment
        day = local.date() + timedelta(days=at >= end)
        wall = datetime.combine(day, end, self.zone).replace(fold=local.fold)
        return wall.astimezone(UTC)

    def _read[T](self, read: Callable[..., T], text: str, field: str, **options: Any) -> T:
        try:
            return read(
                text, self.now, day_first=self.day_first, default_time=self.default_time, **options
            )
        except when.WhenError as error:
            raise Refusal(str(error), field) from None

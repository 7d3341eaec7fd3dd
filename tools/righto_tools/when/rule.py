"""The days on which a series falls."""

from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from typing import Any, Self

from dateutil import rrule
from pydantic import AwareDatetime, BaseModel, ConfigDict, PositiveInt, model_serializer

from .holidays import holiday_in
from .periods import LAST_YEAR, Nth, Unit, Weekdays, period, periods_between

_FREQUENCIES: dict[str, tuple[Any, int]] = {
    "day": (rrule.DAILY, 1),
    "week": (rrule.WEEKLY, 1),
    "month": (rrule.MONTHLY, 1),
    "quarter": (rrule.MONTHLY, 3),
    "year": (rrule.YEARLY, 1),
}
# After this many periods in a row with no day in them, the series counts as over.
_LONGEST_DROUGHT = 1500


class Stored(BaseModel):
    """A frozen record whose JSON leaves out the fields that are at their defaults."""

    model_config = ConfigDict(frozen=True, defer_build=True)

    def changed(self, **fields: Any) -> Self:
        return self.model_copy(update=fields)

    @model_serializer(mode="wrap")
    def _without_defaults(self, serialise: Any) -> Any:
        fields = type(self).model_fields
        return {
            name: value
            for name, value in serialise(self).items()
            if getattr(self, name) != fields[name].default
        }


class Rule(Stored):
    """How a series repeats, counted from the period of its first day."""

    unit: Unit
    every: PositiveInt = 1
    nths: tuple[Nth, ...] = ()  # these days of each period; with none, all of them
    holiday: str | None = None
    weekdays: Weekdays = ()  # and only on these weekdays, in these months
    months: tuple[int, ...] = ()

    minutes: PositiveInt | None = None  # the gap within a day
    window: tuple[time, time] | None = None  # with none, the gap is elapsed time

    not_before: time | None = None  # the first occurrence, which a count starts from
    until: date | None = None
    ends: AwareDatetime | None = None
    count: PositiveInt | None = None

    skip_dates: tuple[tuple[date, date], ...] = ()
    skip_nths: tuple[Nth, ...] = ()  # of each month
    skip_holidays: tuple[str, ...] = ()

    @property
    def is_daily(self) -> bool:
        return self.unit == "day" and self.every == 1

    def days(self, first: date, since: date) -> Iterator[date]:
        """The days of a series that began on `first`, from `since` on."""
        since = max(first, since)
        last = self.until or date(LAST_YEAR, 12, 31)
        if since > last:
            return
        # rrule walks from its start, and hangs on filters that match nothing. So it starts at
        # the present period and only counts periods, whose days are picked here.
        passed = periods_between(first, since, self.unit) // self.every * self.every
        start, _ = period(first, self.unit, passed)
        frequency, size = _FREQUENCIES[self.unit]
        drought = 0
        for opening in rrule.rrule(frequency, datetime.combine(start, time()), self.every * size):
            drought += 1
            if opening.date() > last or drought > _LONGEST_DROUGHT:
                return
            for day in self._days_of(*period(opening.date(), self.unit)):
                if since <= day <= last and self._allows(day):
                    drought = 0
                    yield day

    def _days_of(self, first: date, last: date) -> list[date]:
        if self.holiday:
            return [holiday_in(first.year, self.holiday)]
        if not self.nths:
            return [first + timedelta(n) for n in range((last - first).days + 1)]
        return sorted({day for nth in self.nths if (day := _pick(nth, first, last))})

    def _allows(self, day: date) -> bool:
        if self.weekdays and day.weekday() not in self.weekdays:
            return False
        if self.months and day.month not in self.months:
            return False
        return not (
            any(first <= day <= last for first, last in self.skip_dates)
            or any(day == nth.within(*period(day, "month")) for nth in self.skip_nths)
            or any(day == holiday_in(day.year, name) for name in self.skip_holidays)
        )


def _pick(nth: Nth, first: date, last: date) -> date | None:
    """The 29th to the 31st of every month fall on the last day of shorter ones."""
    is_late = 28 < nth.n <= 31 and not (nth.weekdays or nth.month)
    return nth.within(first, last) or (last if is_late else None)

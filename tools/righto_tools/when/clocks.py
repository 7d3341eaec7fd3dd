"""Which time of day is meant. Times are lengths since midnight, so that they can pass 24:00."""

from datetime import datetime, time, timedelta

from .errors import WhenError
from .said import Clock, Daypart, Said

HALF_DAY = timedelta(hours=12)


def times_of_day(said: Said) -> list[timedelta]:
    """Each time that a phrase names, in the order given."""
    clocks, parts = said.clocks, list(dict.fromkeys(said.dayparts))
    if not parts:
        return _in_sequence(clocks, is_window=False)
    if not clocks:
        return [_usual_time(part) for part in parts]
    if len({part.name for part in parts}) == 1:
        return [_within(clock, parts[0]) for clock in clocks]
    if len(parts) != len(clocks):
        raise WhenError("Give each part of the day its hour, as in “at 8am and 7pm”.")
    return [_within(clock, part) for clock, part in zip(clocks, parts, strict=True)]


def window_of(opens: Clock, closes: Clock, dayparts: list[Daypart]) -> list[timedelta]:
    if dayparts:
        return [_within(opens, dayparts[0]), _within(closes, dayparts[-1])]
    return _in_sequence([opens, closes], is_window=True)


def _in_sequence(clocks: list[Clock], *, is_window: bool) -> list[timedelta]:
    """A bare hour turns pm rather than come twice ("8, 12 and 8") or close a window backwards."""
    times: list[timedelta] = []
    for clock in clocks:
        last = clocks[-1]
        if not clock.half and last.half == "am" and clock.hour < last.hour < 12:
            clock = clock._replace(half="am")
        moment = _at(_hour(clock), clock)
        backwards = is_window and times and moment <= times[0] < moment + HALF_DAY
        if is_bare_morning(clock) and (backwards or (moment in times and len(set(clocks)) > 1)):
            moment += HALF_DAY
        times.append(moment)
    return times


def is_bare_morning(clock: Clock) -> bool:
    """Whether it is taken for am only by convention."""
    return clock.half is None and 7 <= clock.hour <= 11


def since_midnight(moment: time) -> timedelta:
    return timedelta(hours=moment.hour, minutes=moment.minute, seconds=moment.second)


def on_the_clock(moment: timedelta) -> time:
    return (datetime(2000, 1, 2) + moment).time()


def _hour(clock: Clock) -> int:
    if clock.half == "24h":
        return clock.hour
    is_pm = clock.half == "pm" or (clock.half is None and not is_bare_morning(clock))
    return clock.hour % 12 + 12 * is_pm


def _at(hour: int, clock: Clock) -> timedelta:
    return timedelta(hours=hour, minutes=clock.minute, seconds=clock.second)


def _usual_time(part: Daypart) -> timedelta:
    if part.hour is None:
        raise WhenError(f"What time in the {part.name}? Add an hour, as in “at 7:30”.")
    return timedelta(hours=part.hour)


def _within(clock: Clock, part: Daypart) -> timedelta:
    hour = _hour(clock)
    # A leading zero does not outweigh a part of the day: "07:00 in the evening".
    either = clock.half is None or (clock.half == "24h" and 0 < hour < 12)
    choices = (hour % 12, hour % 12 + 12, hour % 12 + 24) if either else (hour, hour + 24)
    for choice in choices:
        if choice in part.hours:
            return _at(choice, clock)
    raise WhenError(f"That hour does not go with “{part.name}”. Which one do you mean?")

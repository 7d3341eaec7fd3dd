"""Which time of day is meant. Times are lengths since midnight, so that they can pass 24:00."""

from datetime import datetime, time, timedelta

from .errors import WhenError
from .said import Clock, Daypart, Said

HALF_DAY = timedelta(hours=12)


def times_of_day(said: Said) -> list[timedelta]:
    """Each time that a phrase names, in the order given."""
    clocks, parts = said.clocks, said.dayparts
    if not parts:
        return in_sequence(clocks)
    if not clocks:
        return [_usual_time(part) for part in parts]
    if len(set(parts)) == 1 or len(clocks) == 1:
        if len({part.name for part in parts}) > 1 and len(parts) > len(clocks):
            raise WhenError("Give each part of the day its hour, as in “at 8am and 7pm”.")
        return [_within(clock, parts[0]) for clock in clocks]
    if len(parts) != len(clocks):
        raise WhenError("Give each part of the day its hour, as in “at 8am and 7pm”.")
    return [_within(clock, part) for clock, part in zip(clocks, parts, strict=True)]


def in_sequence(clocks: list[Clock]) -> list[timedelta]:
    """Hours with no am or pm run forwards: "8, 12, 4 and 8" ends at 20:00."""
    times: list[timedelta] = []
    for clock in clocks:
        last = clocks[-1]
        if not clock.half and last.half == "am" and clock.hour < last.hour < 12:
            clock = clock._replace(half="am")
        moment = _at(_hour(clock), clock)
        if times and is_bare_morning(clock) and moment <= times[-1] < moment + HALF_DAY:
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

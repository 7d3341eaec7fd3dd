"""What a time phrase means for a reminder, new or already set."""

import re
from datetime import UTC, datetime, timedelta

from righto_tools.kit import Clock, Refusal
from righto_tools.when import Schedule

NOTHING = frozenset({"", "none", "null", "n/a", "unchanged", "same"})
SHORT = timedelta(hours=3)

_LEAD_IN = re.compile(r"^(?:to|until|till|til) ", re.IGNORECASE)


def given(words: str) -> str:
    """A model fills in the arguments that it should leave out."""
    return "" if words.lower() in NOTHING else words


def bare(phrase: str) -> str:
    """Without the word that joins it to a verb, as in "until Friday" and "to 4pm"."""
    return _LEAD_IN.sub("", given(phrase))


def is_wait(phrase: str, clock: Clock) -> bool:
    """Whether it counts from the moment of speaking, as "in 10 minutes" does and "at 4" doesn't."""
    second = timedelta(seconds=1)
    try:
        first = clock.parse(phrase)
        later = clock.as_of(clock.now.astimezone(UTC) + second).parse(phrase)
    except Refusal:
        return False
    if first.repeats or not (first.moment and later.moment):
        return False
    return later.moment - first.moment == second


def is_short_wait(phrase: str, schedule: Schedule, clock: Clock) -> bool:
    is_near = schedule.moment is not None and schedule.moment - clock.now <= SHORT
    return is_near and is_wait(phrase, clock)


def first_moment(schedule: Schedule, clock: Clock) -> datetime:
    """Its first occurrence from now on. Only "today" can have none, once its usual hour is past."""
    if moment := next(clock.occurrences(schedule, clock.now), None):
        return moment.astimezone(UTC)
    if schedule.repeats:
        raise Refusal("That would never happen: no day from now on fits it.", "when")
    raise Refusal(f"{clock.default_time:%H:%M} today is in the past. At what time?", "when")


def one_time(phrase: str, clock: Clock) -> Schedule:
    schedule = clock.parse(bare(phrase))
    if schedule.repeats:
        raise Refusal("That repeats. Give one day or time.", "when")
    return schedule

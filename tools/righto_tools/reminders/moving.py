"""Moving a reminder to another time."""

import re
from dataclasses import replace
from datetime import UTC, date, datetime, time

from righto_tools.kit import Clock
from righto_tools.kit.phrases import period_on, what_moves
from righto_tools.reminders.record import Reminder
from righto_tools.reminders.rows import timing
from righto_tools.reminders.times import first_moment, is_short_wait, is_wait
from righto_tools.when import Schedule

_DELAY = re.compile(r"(?:back )?by (.+)|(.+) later", re.IGNORECASE)
_NEXT_DAY = re.compile(r"the (?:day after|(?:next|following) day)", re.IGNORECASE)
_SOONER = re.compile(r"(.+) (?:earlier|sooner)", re.IGNORECASE)


def move(reminder: Reminder, phrase: str, clock: Clock) -> str:
    """Keeps the day or the time of day where the phrase names only the other, and says how."""
    old = reminder.schedule
    phrase = f"by {period}" if (period := period_on(phrase)) else what_moves(phrase)
    was = _current(reminder, clock).astimezone(clock.zone)
    # With the reminder's own hour as the default, a bare day keeps it.
    usual = replace(clock, default_time=was.time().replace(second=0, microsecond=0))
    if (delay := _DELAY.fullmatch(phrase)) and (wait := _wait(delay[1] or delay[2], clock)):
        phrase, usual = wait, usual.as_of(max(was.astimezone(UTC), clock.now))
    elif (sooner := _SOONER.fullmatch(phrase)) and _wait(sooner[1], clock):
        earlier = usual.as_of(was).parse(f"{sooner[1]} earlier", allow_past=True)
        phrase = f"{(earlier.moment or earlier.day):%Y-%m-%d} {(earlier.moment or was):%H:%M}"
    elif _NEXT_DAY.fullmatch(phrase):
        phrase, usual = "tomorrow", usual.as_of(was)
    new = usual.parse(phrase, near=was.date())
    is_hour = not (new.has_date or new.repeats or is_wait(phrase, usual))

    if new.rule:
        # "Weekly at 1pm" names no day, so it keeps the reminder's own.
        then = usual.as_of(usual.start_of(was.date())).parse(phrase)
        if then.rule and (then.rule.weekdays, then.rule.nths) != (new.rule.weekdays, new.rule.nths):
            new = then
        new = _with_hour(new, old, usual.default_time)
    elif old.repeats and is_hour:
        new = old.at(_hour(phrase, clock)).changed(zone=new.zone)
    elif old.repeats:
        return _move_one(reminder, first_moment(new, usual), clock)
    elif is_hour and was.date() > clock.now.date():
        new = clock.as_of(clock.start_of(was.date())).parse(phrase)
    elif not new.has_time:
        moment = first_moment(new, usual)
        new = Schedule.once(moment) if usual.default_time != clock.default_time else new

    first_moment(new, clock)
    reminder.schedule, reminder.urgent = new, is_short_wait(phrase, new, clock)
    reminder.restart(clock)
    return f"come {timing(reminder, clock)}"


def _move_one(series: Reminder, moment: datetime, clock: Clock) -> str:
    """One day cannot replace a whole series, so the occurrence in hand moves, or else the next."""
    instead = ""
    if series.due and not just_came(series, clock):
        instead = f" instead of {clock.say(series.due)}"
        series.advance(series.due, clock)
    series.snoozed_until = moment
    series.arm(clock)
    return f"come once on {clock.say(moment)}{instead}, then as usual"


def _current(reminder: Reminder, clock: Clock) -> datetime:
    """The time that the person has in mind."""
    if reminder.due and not just_came(reminder, clock):
        return reminder.due
    if reminder.snoozed_until:
        return reminder.snoozed_until
    # A delivery may have come late, so its hour is taken from the schedule.
    schedule, delivered = reminder.schedule, reminder.delivered_at or clock.now
    if schedule.moment and not schedule.repeats:
        return schedule.moment
    if schedule.has_time and len(schedule.times) != 1:
        return delivered
    [at] = schedule.times or [clock.default_time]
    zone = reminder.zone(clock)
    return datetime.combine(delivered.astimezone(zone).date(), at, zone)


def just_came(reminder: Reminder, clock: Clock) -> bool:
    """Whether the last delivery is still open, or nearer than the next."""
    last, due = reminder.delivered_at, reminder.due
    if reminder.snoozed_until or reminder.nags_left:
        return True
    if not (last and due):
        return last is not None
    return reminder.schedule.repeats and clock.now - last < due - clock.now


def _wait(words: str, clock: Clock) -> str:
    """The length of "by an hour" or "by two days", and nothing for "by Friday"."""
    return words if is_wait(f"in {words} and 1 second", clock) else ""


def _with_hour(new: Schedule, old: Schedule, hour: time) -> Schedule:
    if new.has_time or not old.has_time:
        return new
    return new.changed(times=old.times, zone=old.zone) if old.times else new.at(hour)


def _hour(phrase: str, clock: Clock) -> time:
    """Read at the start of a day with no clock change, where "at 9" is not yet past."""
    moment = clock.as_of(clock.start_of(date(clock.now.year, 1, 15))).parse(phrase).moment
    assert moment, "it names a time of day"
    return moment.time()

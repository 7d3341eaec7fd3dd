"""Reminders as an iCalendar file."""

import asyncio
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime, time, timedelta
from itertools import islice, takewhile

lazy from icalendar import Alarm, Calendar, Event

from righto_tools.kit import Clock, File, Me, Reply, tool
from righto_tools.reminders.finding import upcoming
from righto_tools.reminders.record import Reminder, just_before
from righto_tools.reminders.recurrence import Parts, recurrence
from righto_tools.reminders.rows import place
from righto_tools.when import say_count
from righto_tools.when.clocks import on_the_clock

YEARS = 10
HORIZON = timedelta(days=366 * YEARS)
MOST_DATES = 1000


@dataclass
class Entry:
    """The dates of one event. It is `partial` if they hold only as far as they are listed."""

    start: datetime
    rule: Parts | None = None
    extra: list[datetime] = field(default_factory=list)
    left_out: list[datetime] = field(default_factory=list)
    partial: bool = False


@tool(
    read_only=True,
    for_model=False,
    commands=["remindme export", "righto export reminders"],
    sentences=["(export|download) [all] [my] reminders [(as|to) [an] (ics|ical|icalendar) [file]]"],
    examples=["/remindme export"],
)
async def export_reminders(me: Me) -> Reply:
    """Export reminders as an iCalendar file."""
    if not (reminders := await upcoming(me)):
        return Reply(text="You have no reminders to export.")
    text, partial = await asyncio.to_thread(_calendar, me.id, reminders, me.clock)
    return Reply(
        text=f"Exported {say_count(len(reminders), 'reminder')}.",
        file=File(name="reminders.ics", text=text),
        footer=(
            f"iCalendar has no exact rule for {partial:,} of them, so their dates or exceptions "
            f"are listed, for up to {YEARS} years or {MOST_DATES:,} occurrences."
        )
        * bool(partial),
    )


def _calendar(person: str, reminders: list[Reminder], clock: Clock) -> tuple[str, int]:
    calendar, partial = Calendar(version="2.0", prodid="-//Righto//Reminders//EN"), 0
    for reminder in reminders:
        entries = _entries(reminder, clock)
        partial += any(entry.partial for entry in entries)
        for part, entry in enumerate(entries):
            properties = {
                "uid": f"reminder-{reminder.key}-{part}-{person}@righto",
                "dtstamp": clock.now.astimezone(UTC).replace(microsecond=0),
                "dtstart": entry.start,
                "summary": reminder.text,
                "description": _about(reminder),
                "url": reminder.source and reminder.source.url,
                "rrule": entry.rule,
                "rdate": entry.extra,
                "exdate": entry.left_out,
                "transp": "TRANSPARENT",
                "status": "TENTATIVE" if reminder.paused else "",
            }
            event = Event()
            for key, value in properties.items():
                if value:
                    event.add(key, value)
            if not reminder.paused:
                alarm = Alarm(action="DISPLAY")
                alarm.add("description", reminder.text)
                alarm.add("trigger", timedelta())
                event.add_component(alarm)
            calendar.add_component(event)
    calendar.add_missing_timezones(first_date=clock.now.date() - timedelta(days=366))
    return calendar.to_ical().decode(), partial


def _about(reminder: Reminder) -> str:
    notes = [
        reminder.schedule.repeats and f"Repeats {reminder.schedule.describe()}.",
        reminder.to and f"For {place(reminder.to)}.",
        reminder.action and "A scheduled action.",
        reminder.paused and "Paused.",
    ]
    return " ".join(note for note in notes if isinstance(note, str))


def _entries(reminder: Reminder, clock: Clock) -> list[Entry]:
    if reminder.paused:
        reminder = reminder.model_copy(update={"paused": False})
        reminder.restart(clock)
    zone, rule = reminder.zone(clock), reminder.schedule.rule
    if not (rule and reminder.due):
        moment = reminder.due or reminder.next_at or clock.now
        return [Entry(moment.astimezone(UTC))]
    if parts := recurrence(rule):
        entries = list(_by_rule(reminder, parts, clock))
    else:
        dates, cut = _listed(reminder.occurrences(clock), reminder.due)
        start, *others = (moment.astimezone(zone) for moment in dates)
        entries = [Entry(start, extra=others, partial=cut)]
    return [*entries, *([Entry(reminder.snoozed_until)] if reminder.snoozed_until else [])]


def _by_rule(reminder: Reminder, parts: Parts, clock: Clock) -> Iterator[Entry]:
    """One event for each minute past the hour, since a rule pairs every hour with every minute."""
    zone = reminder.zone(clock)
    if until := _until(reminder, clock):
        parts = {**parts, "UNTIL": until}
    left_out, partial = _left_out(reminder, clock)
    if parts["FREQ"] == "MINUTELY":
        yield Entry(next(reminder.occurrences(clock)), parts, [], left_out, partial)
        return
    times = [on_the_clock(each) for each in reminder.schedule.wall_times(clock.default_time)]
    groups: defaultdict[time, list[time]] = defaultdict(list)
    for at in times:
        groups[at if "BYSETPOS" in parts else at.replace(hour=0)].append(at)
    first = [each.astimezone(zone) for each in islice(reminder.occurrences(clock), 2 * len(times))]
    gaps = [each.astimezone(zone) for each in left_out]
    for group in groups.values():
        if start := next((each for each in first if each.time() in group), None):
            hours = {"BYHOUR": [at.hour for at in group]} if len(group) > 1 else {}
            own = [each for each in gaps if each.time() in group]
            yield Entry(start, {**parts, **hours}, [], own, partial)
    # A clock change may have moved the very next one off its usual time.
    if first[0].time() not in times:
        yield Entry(first[0])


def _until(reminder: Reminder, clock: Clock) -> datetime | None:
    rule = reminder.schedule.rule
    assert rule
    if rule.count:
        return max(reminder.occurrences(clock))
    ends = [rule.ends] if rule.ends else []
    if rule.until:
        ends.append(datetime.combine(rule.until, time(23, 59, 59), reminder.zone(clock)))
    return min((end.astimezone(UTC) for end in ends), default=None)


def _left_out(reminder: Reminder, clock: Clock) -> tuple[list[datetime], bool]:
    """The occurrences that its exceptions remove from the plain rule."""
    rule, due = reminder.schedule.rule, reminder.due
    assert rule and due
    endless = bool(rule.skip_nths or rule.skip_holidays)
    last_days = [*reminder.skipped, *(last for _, last in rule.skip_dates)]
    if not (endless or last_days):
        return [], False
    plain = rule.changed(skip_dates=(), skip_nths=(), skip_holidays=(), count=None)
    every = clock.occurrences(reminder.schedule.changed(rule=plain), just_before(due))
    if not endless:
        every = takewhile(lambda each: each.date() <= max(last_days) + timedelta(1), every)
    dates, cut = _listed(every, due)
    kept = set(islice(reminder.occurrences(clock), len(dates)))
    return [moment for moment in dates if moment not in kept], cut


def _listed(moments: Iterator[datetime], first: datetime) -> tuple[list[datetime], bool]:
    """As many as are worth writing out, in UTC, and whether any were cut off."""
    dates: list[datetime] = []
    for moment in moments:
        if len(dates) == MOST_DATES or moment - first > HORIZON:
            return dates, True
        dates.append(moment.astimezone(UTC))
    return dates, False

"""The reminders that a number, some words or a time name."""

import re
from datetime import UTC, date, datetime

from righto_tools.kit import Clock, Me, NotFound, Refusal
from righto_tools.kit.naming import NUMBER, numbers_in
from righto_tools.reminders.phrases import WRAPPING
from righto_tools.reminders.record import Reminder
from righto_tools.reminders.times import given

EVERYTHING = re.compile(
    r"everything|(?:all|every)(?: of)?(?: my| the)?(?: them| reminders?| (alarm|timer)s?)?", re.I
)

_POINTS_BACK = re.compile(r"(?:it|(?:this|that)(?: one)?|my|the)?", re.IGNORECASE)
_KIND = re.compile(r"\b(alarm|timer)\b", re.IGNORECASE)
_NEVER = datetime.max.replace(tzinfo=UTC)


async def upcoming(me: Me) -> list[Reminder]:
    """Those that are listed, soonest first, with the paused last."""
    listed = [each for each in await me.all(Reminder) if each.listed]
    return sorted(listed, key=lambda each: (each.is_paused(me.clock), each.wake_at or _NEVER))


async def find_reminders(me: Me, item: str) -> list[Reminder]:
    """One reminder, several by number, or those that "all" or "all alarms" covers."""
    if numbers := numbers_in(item, Reminder.noun):
        return [await me.find(Reminder, number) for number in numbers]
    if not (everything := EVERYTHING.fullmatch(item)):
        return [await find_reminder(me, item)]
    return [each for each in await upcoming(me) if _is_a(everything[1], each)]


async def find_reminder(me: Me, item: str) -> Reminder:
    words = WRAPPING.sub("", given(item)).strip("\"'“” ")
    if _POINTS_BACK.fullmatch(words):
        if len(stored := await me.all(Reminder)) == 1:
            return stored[0]
        raise NotFound("Which reminder? Give its number or some of its words.", "item")
    try:
        return await me.find(Reminder, words, lambda each: each.listed)
    except NotFound:
        # A missing number must not be read as an hour.
        found = [] if NUMBER.fullmatch(words) else await _due(me, words)
        if not found:
            raise
    if len(found) > 1:
        some = ", ".join(f"#{each.key} “{each.text}”" for each in found[:5])
        raise Refusal(f"{len(found):,} are due then, such as {some}. Which number?", "item")
    return found[0]


def first_on(day: date, reminder: Reminder, clock: Clock) -> datetime | None:
    """When it first comes due on a day, if it does."""
    moments = [
        next(reminder.occurrences(clock, clock.start_of(day)), None),
        reminder.snoozed_until,
    ]
    return min(
        (at for at in moments if at and at.astimezone(clock.zone).date() == day), default=None
    )


async def _due(me: Me, words: str) -> list[Reminder]:
    """Those that "my 3pm" or "tomorrow's alarm" names."""
    kind = _KIND.search(words)
    phrase = re.sub(
        r"(?i)^(?:my|the) |['’]s\b|\b(?:i )?(?:have )?set ", "", _KIND.sub("", words)
    ).strip()
    clock = me.clock.as_of(me.clock.start_of(me.clock.now.date()))
    try:
        named = clock.parse(phrase)
    except Refusal:
        return []

    def fits(reminder: Reminder) -> bool:
        at = first_on(named.day, reminder, clock) if named.has_date else reminder.due
        if not (at and named.moment):
            return bool(at)
        return len({f"{each.astimezone(clock.zone):%H%M}" for each in (at, named.moment)}) == 1

    listed = [] if named.repeats else await upcoming(me)
    return [each for each in listed if _is_a(kind and kind[1], each) and fits(each)]


def _is_a(kind: str | None, reminder: Reminder) -> bool:
    """Alarms and timers are reminders whose text opens by saying so."""
    return not kind or bool(re.match(rf"(?:wake-up )?{kind}\b", reminder.text, re.IGNORECASE))

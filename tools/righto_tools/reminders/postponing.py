"""Putting a reminder off: snoozing, skipping, pausing and resuming."""

import re
from collections.abc import Sequence
from typing import Annotated, Literal

from righto_tools.kit import Change, Me, Refusal, Reply, Sentence, tool
from righto_tools.reminders.checks import vet
from righto_tools.reminders.finding import find_reminder, find_reminders, first_on
from righto_tools.reminders.finishing import ALL, complete_reminder
from righto_tools.reminders.phrases import NUMBER, command, sentence
from righto_tools.reminders.record import Reminder
from righto_tools.reminders.rows import changed, name, sample
from righto_tools.reminders.times import bare, first_moment, is_wait, one_time
from righto_tools.when import say_day

SNOOZE = "15 minutes"
NEXT = ("", "next", "the next", "next one", "the next one", "next time", "once")

_MANY_DAYS = re.compile(r"(?:(?:for|this|next|the) )*(?:week|weekend|month)", re.IGNORECASE)


@tool(
    for_model=False,
    commands=[
        command("snooze {number} {when}"),
        command("snooze {item} (for|until|by) {when}", joined=True),
        command("snooze {item}"),
    ],
    sentences=[
        sentence("snooze {item} [(for|until|till|by) {when}]"),
        sentence("snooze {number} (for|until|till|by) {when}"),
        Sentence("snooze {item}", {"item": rf"(?![0-9]*[05]$){NUMBER}"}),  # "Snooze 10" is minutes.
    ],
    examples=["snooze reminder 3 for an hour", "/remindme snooze 3 until 4pm"],
)
async def snooze_reminder(
    me: Me, item: str, when: Annotated[str, "Such as 20 minutes, or Friday at 3pm"] = ""
) -> Change:
    """Send a reminder again later."""
    clock, reminder, when = me.clock, await find_reminder(me, item), bare(when) or SNOOZE
    if not reminder.schedule.repeats and (awaited := reminder.due or reminder.snoozed_until):
        # Snoozing one that has yet to arrive "for an hour" must not bring it forward.
        if is_wait(when, clock) and not when.lower().startswith("in "):
            clock = clock.as_of(max(awaited, clock.now))
        reminder.due = None
    until = reminder.snoozed_until = first_moment(one_time(when, clock), clock)
    reminder.arm(me.clock)
    await vet(me, reminder)
    change = changed(me, reminder, "Snooze", "Snoozed", f" until {me.clock.say(until)}")
    change.deadline = until
    return change


@tool(
    for_model=False,
    commands=[command("skip {number} {when}"), command("skip {item}")],
    sentences=[sentence("skip [the next] {item} [[for] {when}]")],
    examples=["skip my standup reminder tomorrow", "/remindme skip 3"],
)
async def skip_reminder(me: Me, item: str, when: str = "") -> Change:
    """Skip the next time of a series, or a day of it."""
    clock, reminder = me.clock, await find_reminder(me, item)
    _only_series([reminder])
    if not (due := reminder.due):
        raise Refusal(f"There is nothing to skip: {name(reminder)} has no next date.", "item")
    if bare(when).lower() in NEXT:
        reminder.advance(due, clock)
        # Noting the day keeps the skip through a later move or pause.
        if not first_on(day := due.astimezone(clock.zone).date(), reminder, clock):
            reminder.skipped = tuple(sorted({*reminder.skipped, day}))
        return changed(me, reminder, "Skip", "Skipped", f" on {clock.say(due)}")
    if _MANY_DAYS.fullmatch(when):
        raise Refusal("That is more than a day. Skip each day, or pause it until one.", "when")
    day = clock.day(when)
    if (
        len(reminder.schedule.times) != 1
        and reminder.schedule.has_time
        and clock.parse(when).has_time
    ):
        raise Refusal("It comes several times a day. Skip the next one, or a whole day.", "when")
    said = say_day(day, clock.now.date(), relative=False)
    if not first_on(day, reminder, clock):
        raise Refusal(f"There is nothing to skip: {name(reminder)} isn't due on {said}.", "when")
    reminder.skipped = tuple(sorted({*reminder.skipped, day}))
    if (snoozed := reminder.snoozed_until) and snoozed.astimezone(clock.zone).date() == day:
        reminder.snoozed_until = None
    if due.astimezone(clock.zone).date() == day:
        reminder.advance(due, clock)
    reminder.arm(clock)
    return changed(me, reminder, "Skip", "Skipped", f" on {said}")


@tool(
    for_model=False,
    commands=[
        command("pause {item} (until|till|for) {until:when}", joined=True),
        command("pause {item}"),
    ],
    sentences=[
        sentence(f"pause {ALL} reminders [(until|till|for) {{until}}]", item="all"),
        sentence("pause {item} [(until|till|for) {until}]"),
    ],
    examples=["pause my standup reminder until 18 January", "/remindme pause all"],
)
async def pause_reminder(
    me: Me, item: str, until: Annotated[str, "The day it resumes, or blank for no end"] = ""
) -> Change:
    """Pause a series, or all of them."""
    clock, reminders = me.clock, _only_series(await find_reminders(me, item))
    end, said = None, ""
    if bare(until):
        schedule = one_time(until, clock)
        end = schedule.moment or clock.start_of(schedule.day)
        if end <= clock.now:
            raise Refusal("Today has begun. Give a later day, or a time.", "until")
        day = say_day(schedule.day, clock.now.date(), relative=False)
        said = f" until {clock.say(end) if schedule.moment else day}"
    for reminder in reminders:
        reminder.paused, reminder.paused_until = not end, end
        reminder.restart(clock)
    return _together(me, reminders, "Pause", "Paused", said)


@tool(
    for_model=False,
    commands=[command("(resume|unpause) {item}")],
    sentences=[
        sentence(f"(resume|unpause) {ALL} reminders", item="all"),
        sentence("(resume|unpause) {item}"),
    ],
    examples=["resume my standup reminder", "/remindme resume 3"],
)
async def resume_reminder(me: Me, item: str) -> Change | Reply:
    """Resume a paused series, or all of them."""
    paused = [each for each in await find_reminders(me, item) if each.is_paused(me.clock)]
    if not paused:
        return Reply(text="There is nothing paused to resume.")
    for reminder in paused:
        reminder.paused, reminder.paused_until = False, None
        if reminder.action:
            reminder.action.failures = 0
        reminder.restart(me.clock)
        if reminder.reaches_others:
            await vet(me, reminder)
    return _together(me, paused, "Resume", "Resumed")


@tool(
    stands_for=[complete_reminder, snooze_reminder, skip_reminder, pause_reminder, resume_reminder]
)
async def control_reminder(
    me: Me,
    item: str,
    action: Literal["done", "snooze", "skip", "pause", "resume"],
    when: Annotated[str, "Until, or day to skip"] = "",
) -> Change | Reply:
    """Snooze, skip, pause, resume or finish a reminder."""
    # The model's one door to five tools, since each would cost it a schema.
    chosen, arguments = {
        "done": (complete_reminder, {}),
        "snooze": (snooze_reminder, {"when": when}),
        "skip": (skip_reminder, {"when": when}),
        "pause": (pause_reminder, {"until": when}),
        "resume": (resume_reminder, {}),
    }[action]
    return await chosen.run(me, {"item": item, **arguments})


def _only_series(reminders: Sequence[Reminder]) -> list[Reminder]:
    if series := [each for each in reminders if each.schedule.repeats]:
        return series
    if len(reminders) == 1:
        raise Refusal(f"Your {name(reminders[0])} happens once. Move or cancel it.", "item")
    raise Refusal("You have no repeating reminders.", "item")


def _together(me: Me, series: list[Reminder], order: str, done: str, rest: str = "") -> Change:
    if len(series) == 1:
        return changed(me, series[0], order, done, rest)
    what = f"{len(series):,} repeating reminders{rest}"
    rows = sample(series, me.clock)
    return Change(f"{order} {what}", f"{done} {what}", put=series, rows=rows, careful=True)

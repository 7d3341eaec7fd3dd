"""Reminders in words: rows for lists, and the terms that cards and receipts state."""

from collections.abc import Sequence
from itertools import islice

from righto_tools import when
from righto_tools.kit import Button, Change, Clock, Me, Row, Target, button
from righto_tools.kit.paging import first_few
from righto_tools.reminders.record import MOST_NAGS, Reminder


def reminder_row(me: Me, reminder: Reminder) -> Row:
    """A row with its controls, to be read at once."""
    row = _row(reminder, me.clock, relative=True)
    row.link = reminder.source.link if reminder.source else None
    row.buttons = _controls(reminder, me.clock)
    return row


def sample(reminders: Sequence[Reminder], clock: Clock) -> list[Row]:
    """The first few, for a card, which may be read on another day."""
    return first_few(reminders, lambda each: _row(each, clock, relative=False))


def name(reminder: Reminder) -> str:
    if reminder.is_briefing:
        return "your daily briefing"
    noun = "scheduled action" if reminder.action else "reminder"
    return f"{noun} #{reminder.key} “{reminder.text}”"


def place(to: Target) -> str:
    """ "This channel" would name the wrong one when it is read somewhere else."""
    if to.thread:
        return "the thread where you asked"
    return "the channel where you asked" if to.label == "this channel" else to.label


def timing(reminder: Reminder, clock: Clock) -> str:
    """The rule or the moment, with its zone."""
    schedule = reminder.schedule
    if not schedule.repeats:
        moment = reminder.due or reminder.next_at
        assert moment, "only one that is still to come has terms"
        return f"on {clock.say(moment)} ({clock.zone.key})"
    words = (schedule if schedule.has_time else schedule.at(clock.default_time)).describe()
    return words if schedule.zone else f"{words} ({clock.zone.key})"


def terms(me: Me, reminder: Reminder) -> list[Row]:
    """The next dates, and whatever else the person is agreeing to."""
    clock, lines = me.clock, []
    coming = list(islice(reminder.occurrences(clock), 3))
    if reminder.schedule.repeats and coming:
        zone = f" ({clock.zone.key})" if reminder.schedule.zone else ""
        lines.append(f"Next: {', '.join(map(clock.say, coming))}{zone}")
    elif reminder.schedule.repeats:
        lines.append("Paused until you resume it" if reminder.paused else "No more dates follow")
    for moment in coming:
        if (held := reminder.held(moment, clock)) != moment:
            lines.append(f"Your quiet hours hold {clock.say(moment)} until {clock.say(held)}")
            break
    if reminder.to:
        sender = f", showing that {me.profile.name or 'you'} asked" * reminder.reaches_others
        lines.append(f"Goes to {place(reminder.to)}{sender}")
    if reminder.nag_minutes:
        lines.append(
            f"Nags every {reminder.nag_minutes} minutes until you press Done, "
            f"up to {MOST_NAGS} times and not at night"
        )
    if (action := reminder.action) and not reminder.is_briefing:
        steps = "; ".join(_step(call.tool, call.arguments) for call in action.calls)
        lines.append(f"Runs with no model: {steps}" if steps else "Asks the model each time")
    return [Row(text=line) for line in lines]


def changed(me: Me, reminder: Reminder, order: str, done: str, rest: str = "") -> Change:
    """A change to one reminder. `order` and `done` are its verb, before and after."""
    what = f"{name(reminder)}{rest}"
    return Change(
        f"{order} {what}",
        f"{done} {what}",
        put=[reminder],
        rows=terms(me, reminder),
        careful=reminder.reaches_others,
    )


def _step(tool: str, arguments: dict[str, object]) -> str:
    values = ", ".join(f"{key.replace('_', ' ')}: {value}" for key, value in arguments.items())
    return tool.replace("_", " ") + (f" ({values})" if values else "")


def _row(reminder: Reminder, clock: Clock, *, relative: bool) -> Row:
    notes = []
    if reminder.is_paused(clock):
        notes.append("paused")
    if at := reminder.next_at:
        label = "snoozed until " if at == reminder.snoozed_until else "resumes " if notes else ""
        notes.append(label + clock.say(at, relative=relative))
    if reminder.schedule.repeats:
        notes.append(reminder.schedule.describe())
    if days := [day for day in reminder.skipped if day >= clock.now.date()]:
        said = (when.say_day(day, clock.now.date(), relative=relative) for day in days)
        notes.append(f"skips {', '.join(said)}")
    if reminder.to:
        notes.append(f"to {place(reminder.to)}")
    if reminder.nag_minutes:
        notes.append("nags until done")
    if reminder.action and not reminder.is_briefing:
        notes.append("scheduled action")
    return Row(text=f"#{reminder.key} {reminder.text}", note=" · ".join(notes))


def _controls(reminder: Reminder, clock: Clock) -> list[Button]:
    key = reminder.key
    fields = ("when",) if reminder.is_briefing else ("text", "when")
    edit = button("Edit…", "edit_reminder", ask=fields, item=key)
    remove = button("Remove", "cancel_reminder", item=key)
    done = button("Done", "complete_reminder", item=key)
    snooze = button("Snooze…", "snooze_reminder", ask=("when",), item=key)
    if reminder.is_paused(clock):
        return [button("Resume", "resume_reminder", item=key), edit, remove]
    if not reminder.schedule.repeats:
        return [done, snooze, edit, remove]
    skip = button("Skip next", "skip_reminder", item=key)
    pause = button("Pause…", "pause_reminder", ask=("until",), item=key)
    return [*[done] * bool(reminder.nags_left or reminder.snoozed_until), skip, pause, edit, remove]

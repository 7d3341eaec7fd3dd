"""What goes out when a reminder is due."""

from datetime import datetime

from righto_tools.kit import Button, Call, Change, Clock, Me, Notice, Reply, Task, button
lazy from righto_tools.reminders.record import Reminder

MOST_COUNTED = 1000
SNOOZES = ("In 15 minutes", "In 1 hour", "Tomorrow")


def deliver(me: Me, reminder: Reminder, due: datetime | None, came: list[datetime]) -> Change:
    """One message or task, for however many occurrences `came`. A nag has no `due`."""
    key, arguments = reminder.key, {"item": reminder.key}
    missed = _missed(came, me.clock)
    if action := reminder.action:
        title = f"Scheduled action #{key}: {reminder.text}" + (f" ({missed})" if missed else "")
        task = Task(
            title="" if reminder.is_briefing else title,
            calls=action.calls,
            prompt=action.prompt,
            due=due,
            report=Call(tool="report_action", arguments=arguments),
        )
        return Change(put=[reminder], tasks=[task])

    shared, source = reminder.reaches_others, reminder.source
    sender = f" from {me.profile.name or 'a colleague'}" if shared else ""
    reply = Reply(
        text=f"Reminder #{key}{sender}: {reminder.text}",
        footer=" · ".join(filter(None, [missed, _what_follows(reminder, me.clock, nag=not due)])),
        link=source.link if source else None,
        foreign=bool(source and source.borrowed),
        buttons=_buttons(key),
    )
    notice = Notice(
        reply=reply,
        to=reminder.to,
        due=due,
        stop=Call(tool="stop_reminder", arguments=arguments) if shared else None,
        about=Call(tool="list_reminders"),
    )
    return Change(put=[reminder], notices=[notice])


def _buttons(key: str) -> list[Button]:
    return [
        button("Done", "complete_reminder", item=key),
        *(button(label, "snooze_reminder", item=key, when=label.lower()) for label in SNOOZES),
        button("Snooze…", "snooze_reminder", ask=("when",), item=key),
    ]


def _missed(came: list[datetime], clock: Clock) -> str:
    if len(came) < 2:
        return ""
    count = f"more than {MOST_COUNTED:,}" if len(came) > MOST_COUNTED else f"{len(came):,}"
    return f"Catching up: {count} missed since {clock.say(came[0])}"


def _what_follows(reminder: Reminder, clock: Clock, *, nag: bool) -> str:
    if reminder.nags_left and reminder.next_at:
        return f"Again on {clock.say(reminder.next_at)}, unless you press Done"
    if nag:
        return "That was the last nag"
    if not reminder.schedule.repeats:
        return ""
    return f"Repeats {reminder.schedule.describe()}" if reminder.listed else "That was the last one"

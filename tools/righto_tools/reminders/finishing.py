"""Cancelling reminders, and marking them done."""

from typing import Annotated

from righto_tools.kit import Change, Me, Reply, tool
from righto_tools.kit.phrases import WISH
from righto_tools.reminders.finding import EVERYTHING, find_reminder, find_reminders
from righto_tools.reminders.phrases import command, sentence
from righto_tools.reminders.record import Reminder
from righto_tools.reminders.rows import changed, name, place, sample

CANCEL = (
    f"{WISH} (cancel|delete|remove|clear|erase|stop|disable|deactivate|kill|unset"
    "|(turn|switch|shut|take) off|get rid of)"
)
ALL = "(all [of] [my|the]|my)"


@tool(
    commands=[
        command("(cancel|delete|remove|stop) {item}"),
        command("clear [all]", item="all"),
    ],
    sentences=[
        sentence(f"{WISH} (cancel|delete|remove|clear|erase) {ALL} reminders", item="all"),
        sentence(f"{WISH} (clear|empty) [out] my (reminder|reminders) list", item="all"),
        sentence(
            f"{CANCEL} [{ALL}|the] [set|active] alarms [[that] i have [set]]", item="all alarms"
        ),
        sentence(f"{CANCEL} every alarm", item="all alarms"),
        sentence(f"{CANCEL} {ALL} timers", item="all timers"),
        sentence(f"{CANCEL} {{item}}"),
        sentence("(turn|switch|shut) {item} off"),
        sentence("stop reminding me (to|about) {subject}"),
        sentence("i (don't|do not|no longer) need {item} [anymore]"),
    ],
    examples=["cancel my dentist reminder", "/remindme cancel 3"],
)
async def cancel_reminder(me: Me, item: Annotated[str, "Number, words or all"]) -> Change | Reply:
    """Cancel a reminder that is no longer wanted."""
    reminders = await find_reminders(me, item)
    if not reminders:
        return Reply(text="You have none to cancel.")
    rows, in_bulk = sample(reminders, me.clock), bool(EVERYTHING.fullmatch(item))
    if len(reminders) > 1:
        what = f"{len(reminders):,} reminders"
    else:
        what, rows = name(reminders[0]) + (f" ({rows[0].note})" if rows[0].note else ""), []
    return Change(
        f"Cancel {what}", f"Cancelled {what}", delete=reminders, rows=rows, careful=in_bulk
    )


@tool(
    for_model=False,
    commands=[command("(done|complete) {item}")],
    sentences=[sentence("mark {item} [as] (done|complete|completed)")],
    examples=["/remindme done 3"],
)
async def complete_reminder(me: Me, item: str) -> Change | Reply:
    """Mark a reminder done. A series goes on."""
    reminder = await find_reminder(me, item)
    done = f"Done: {name(reminder)}"
    if not (reminder.schedule.repeats and (reminder.due or reminder.paused)):
        return Change(f"Complete {name(reminder)}", done, delete=[reminder])
    if not (reminder.snoozed_until or reminder.nags_left):
        following = f" Next: {me.clock.say(reminder.next_at)}." if reminder.next_at else ""
        return Reply(text=f"{done}.{following}")
    reminder.snoozed_until, reminder.nags_left = None, 0
    reminder.arm(me.clock)
    return changed(me, reminder, "Complete", "Done:", ", for this time")


@tool(for_model=False)
async def stop_reminder(me: Me, item: str) -> Change | Reply:
    """End a reminder whose recipient stopped it, or can no longer be reached."""
    reminder = await me.get(Reminder, item)
    if not (reminder and reminder.to):
        return Reply(text="That reminder has already ended.")
    what = f"{name(reminder)} to {place(reminder.to)}"
    return Change(f"Stop {what}", f"Stopped {what}", delete=[reminder])

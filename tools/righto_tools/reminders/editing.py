"""Changing a reminder's text or time."""

from typing import Annotated

from righto_tools.kit import AS_SAID, Change, Clock, Me, Refusal, tool
from righto_tools.reminders.actions import action_for
from righto_tools.reminders.checks import vet
from righto_tools.reminders.finding import find_reminder
from righto_tools.reminders.moving import just_came, move
from righto_tools.reminders.phrases import command, sentence
from righto_tools.reminders.record import MOST_NAGS, Reminder
from righto_tools.reminders.rows import changed, name
from righto_tools.reminders.setting import NAG_MINUTES, NAGGING
from righto_tools.reminders.times import bare, given


@tool(
    commands=[
        command("(move|reschedule) {item} to {when}", joined=True),
        command("(move|reschedule) {number} {when}"),
        command("(edit|change) {item} to {when}", joined=True, timed=True),
        command("(edit|change) {number} {when}", timed=True),
        command("(edit|rename|change) {number}[:] [to] {text}"),
    ],
    sentences=[
        sentence("(move|push|change|reschedule|postpone) {item} (to|until) {when}"),
        sentence("rename {item} to {text}"),
    ],
    examples=["move my dentist reminder to Friday", "/remindme edit 3 call the dentist"],
    about=Reminder,
)
async def edit_reminder(
    me: Me,
    item: Annotated[str, "Number or words"],
    text: str = "",
    when: Annotated[str, "Copy the new time as said", AS_SAID] = "",
    nag: Annotated[bool | None, NAGGING] = None,
) -> Change:
    """Move a reminder to another time, or reword it."""
    reminder = await find_reminder(me, item)
    before, changes, when = reminder.model_copy(), [], bare(when)
    if given(text) and text != reminder.text:
        _reword(me, reminder, text)
        changes.append(f"say “{text}”")
    if nag is not None and nag != bool(reminder.nag_minutes):
        _set_nag(reminder, nag, me.clock)
        changes.append("nag" if nag else "stop nagging")
    if when:
        changes.append(move(reminder, when, me.clock))
    if not changes:
        raise Refusal("Nothing would change. Give new text or a new time.", "when")
    await vet(me, reminder)
    change = changed(me, reminder, "Change", "Changed")
    what = f"{name(before)} to {' and '.join(changes)}"
    change.summary, change.receipt = f"Change {what}", f"Changed {what}"
    change.deadline = reminder.next_at if when else None
    return change


def _reword(me: Me, reminder: Reminder, text: str) -> None:
    if reminder.is_briefing:
        raise Refusal("The briefing has no text of its own, only a time.", "text")
    reminder.text = Reminder.check_text(text)
    if reminder.action:
        reminder.action = action_for(me, text)


def _set_nag(reminder: Reminder, nag: bool, clock: Clock) -> None:
    reminder.nag_minutes = NAG_MINUTES if nag else 0
    reminder.nags_left = MOST_NAGS if nag and just_came(reminder, clock) else 0
    reminder.arm(clock)

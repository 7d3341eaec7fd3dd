"""Setting a reminder."""

from typing import Annotated

from righto_tools.kit import AS_SAID, Change, IfAsked, Me, NotFound, tool
from righto_tools.reminders.asking import COMMAND, SENTENCES, THIS
from righto_tools.reminders.checks import recipient, vet
from righto_tools.reminders.record import Reminder
from righto_tools.reminders.rows import place, terms, timing
from righto_tools.reminders.times import first_moment, given, is_short_wait
from righto_tools.when import Schedule
from righto_tools.when.rule import Rule

NAGGING = IfAsked(r"\b(nag|pester|badger|(bug|chase) me|persist|keep (on|\w+ing)|until|till)")
FOR_OTHERS = IfAsked(r"[@#]|\b(here|channel|thread|us)\b|\b(remind|ping|nudge) {}")
NAG_MINUTES = 30


@tool(
    commands=[COMMAND],
    sentences=SENTENCES,
    examples=[
        "remind me in 10 minutes to stretch",
        "/remindme water the plants every Wednesday and Saturday",
        "set a timer for 20 minutes",
    ],
)
async def set_reminder(
    me: Me,
    text: str,
    when: Annotated[str, "Copy the whole time as said", AS_SAID],
    to: Annotated[str, "@name, #channel or here", FOR_OTHERS] = "",
    nag: Annotated[bool, NAGGING] = False,
) -> Change:
    """Set a new reminder, alarm or timer, when asked for one."""
    clock, source = me.clock, me.scene.source
    if THIS.fullmatch(text) or (source and not text):
        if not source:
            raise NotFound("What should I remind you about?", "text")
        text = "this message"
    when = given(when) or (f"in {NAG_MINUTES} minutes" if nag else "")
    reminder = Reminder(
        text=Reminder.check_text(text),
        schedule=planned(me, when),
        to=recipient(me, to),
        source=source,
    )
    reminder.urgent = is_short_wait(when, reminder.schedule, clock)
    if nag:
        _make_nag(me, reminder)
    who = place(reminder.to) if reminder.to and reminder.reaches_others else "you"
    return await begun(me, reminder, f"Remind {who} of “{text}”", f"Reminder set: “{text}”")


def planned(me: Me, when: str) -> Schedule:
    if not given(when):
        raise NotFound(  # A model may yet find one, in these words or in earlier ones.
            "When? I found no time in that, so nothing is set. "
            "Add one such as “in 20 minutes”, “Friday at 3pm” or “every weekday at 9”.",
            "when",
        )
    schedule = me.clock.parse(when)
    first_moment(schedule, me.clock)
    return schedule


async def begun(me: Me, reminder: Reminder, order: str, done: str) -> Change:
    """Starts a new reminder. Its card and receipt are read from the record itself."""
    reminder.restart(me.clock)
    await vet(me, reminder)
    when = timing(reminder, me.clock)
    return Change(
        f"{order} {when}",
        f"{done} {when}",
        put=[reminder],
        rows=terms(me, reminder),
        careful=reminder.reaches_others,
        deadline=reminder.next_at,
    )


def _make_nag(me: Me, reminder: Reminder) -> None:
    """In "every 10 minutes until it's done", the gap is between nags, and Done ends it all."""
    schedule, rule = reminder.schedule, reminder.schedule.rule
    reminder.nag_minutes = NAG_MINUTES
    if rule and rule.minutes and rule == Rule(unit="day", minutes=rule.minutes):
        reminder.nag_minutes = rule.minutes
        reminder.schedule = Schedule.once(first_moment(schedule, me.clock))

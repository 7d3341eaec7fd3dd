"""Scheduled actions: requests that run by themselves, the daily briefing among them."""

import re
from typing import Annotated

from righto_tools.kit import (
    AS_SAID,
    Call,
    Change,
    Clock,
    Me,
    Notice,
    Refusal,
    Reply,
    Sentence,
    button,
    tool,
)
from righto_tools.kit.phrases import WISH
from righto_tools.kit.sentence import Arguments
from righto_tools.reminders.phrases import is_unclear, time_and_rest
from righto_tools.reminders.record import BRIEFING, Action, Reminder
from righto_tools.reminders.rows import name
from righto_tools.reminders.setting import begun, planned
from righto_tools.reminders.times import given

MOST_FAILURES = 3
MOST_CALLS = 5
OFF = frozenset({"off", "stop", "cancel", "never", "no", "none", "disable"})

_SEND = r"(?:please )?(?:send|show|tell|give|dm) me "
_SENDS = re.compile(_SEND, re.IGNORECASE)
_AND = re.compile(r",? (?:and|plus|&) (?:also |then )?|[,;] ", re.IGNORECASE)
_OURS = re.compile(r"\b(?:weather|forecast|to-?dos?|to dos?|tasks|list)\b", re.IGNORECASE)
_BRIEFING = "[a|my|the] [daily|morning] (briefing|digest)"
_IS_BRIEFING = Sentence(f"[(send|show|give) me] {_BRIEFING}")


def _repeated(arguments: Arguments, clock: Clock) -> Arguments | None:
    """A time at the end may belong to a question: "tell me how much to drink every day"."""
    whole = arguments["whole"]
    found = time_and_rest(whole, clock)
    if not (found and found.schedule.repeats and _SENDS.match(found.rest)):
        return None
    what = _SENDS.sub("", found.rest, count=1)
    is_plain = not _SENDS.match(whole) or _OURS.search(what) or whole.lower().startswith("send")
    is_a_reminder = what.lower().startswith("to ")
    if not is_plain or is_a_reminder or is_unclear(what):
        return None
    return {"request": found.rest, "when": found.phrase}


def _at_a_time(arguments: Arguments, clock: Clock) -> Arguments | None:
    return arguments if clock.is_time(arguments["when"]) else None


@tool(
    commands=[
        Sentence("righto briefing {when}"),
        Sentence("righto briefing on", fixed={"when": "every day"}),
    ],
    sentences=[
        Sentence(f"(turn off|stop|cancel|disable) [sending me] {_BRIEFING}", fixed={"when": "off"}),
        Sentence(f"turn {_BRIEFING} off", fixed={"when": "off"}),
        Sentence(f"(turn on|enable|set up) {_BRIEFING}", fixed={"when": "every day"}),
        *(
            Sentence(template, {"when": r"\S.{0,99}?"}, refine=_at_a_time)
            for template in (
                f"{WISH} [(send|give) me|set [up]|schedule|i want|i'd like] {_BRIEFING} "
                "[for|to] {when}",
                f"(move|change) {_BRIEFING} to {{when}}",
                f"{{when}} (send|give) me {_BRIEFING}",
                "brief me {when}",
            )
        ),
    ],
    examples=["/righto briefing at 8", "turn off my daily briefing"],
)
async def set_briefing(me: Me, when: Annotated[str, "A time, or off", AS_SAID]) -> Change | Reply:
    """Schedule the daily briefing."""
    if when.lower() in OFF:
        if not (briefing := await me.get(Reminder, BRIEFING)):
            return Reply(text="You have no daily briefing.")
        what = name(briefing)
        return Change(f"Turn off {what}", f"Turned off {what}", delete=[briefing])
    if given(when) and not (first := me.clock.parse(when)).repeats:
        if first.has_date:
            raise Refusal("The briefing repeats. Try “at 8” or “every weekday at 8”.", "when")
        when = f"every day {when}"
    briefing = Reminder(
        key=BRIEFING,
        text="Daily briefing",
        schedule=planned(me, when),
        action=Action(calls=[Call(tool="daily_briefing")]),
    )
    return await begun(me, briefing, "Send your daily briefing", "Your daily briefing comes")


@tool(
    sentences=[Sentence("{whole}", {"whole": rf"(?:.{{1,100}} )?{_SEND}.+"}, refine=_repeated)],
    examples=["every weekday at 8 send me the weather and my to-dos"],
)
async def schedule_action(
    me: Me,
    request: Annotated[str, "Such as: tell me if it will rain"],
    when: Annotated[str, "As said", AS_SAID],
) -> Change | Reply:
    """Send the weather, a list or another answer at set times. Not a reminder."""
    if _IS_BRIEFING.match(request, me.clock) is not None:
        return await set_briefing.run(me, {"when": when})
    reminder = Reminder(
        text=Reminder.check_text(request, "request"),
        schedule=planned(me, when),
        action=action_for(me, request),
    )
    return await begun(me, reminder, f"Run “{request}”", f"Scheduled “{request}”")


@tool(for_model=False)
async def report_action(me: Me, item: str, ok: bool) -> Change | Reply:
    """Count a scheduled action's failures, and pause it if they keep coming."""
    reminder = await me.get(Reminder, item)
    if not (reminder and reminder.action and reminder.schedule.repeats and reminder.due):
        return Reply()
    if ok and not reminder.action.failures:
        return Reply()
    reminder.action.failures = 0 if ok else reminder.action.failures + 1
    if reminder.action.failures < MOST_FAILURES:
        return Change(put=[reminder])
    reminder.paused = True
    reminder.restart(me.clock)
    reply = Reply(
        text=f"I paused {name(reminder)}, since it failed {MOST_FAILURES} times in a row.",
        buttons=[
            button("Resume", "resume_reminder", item=item),
            button("Remove", "cancel_reminder", item=item),
        ],
    )
    notice = Notice(reply=reply, about=Call(tool="list_reminders"))
    return Change(put=[reminder], notices=[notice])


def action_for(me: Me, request: str) -> Action:
    """Calls, if sentences cover all of the request. "And" may join parts or be inside one."""
    for parts in (_AND.split(request), [request]):
        calls = [call for part in parts[:MOST_CALLS] if (call := _understood(me, part))]
        if len(calls) == len(parts):
            return Action(calls=calls)
    return Action(prompt=request)


def _understood(me: Me, part: str) -> Call | None:
    what = _SENDS.sub("", part, count=1)
    readings = (what, f"show me {what}", f"what is {what}", f"show me my {what}")
    return next(filter(None, (me.tools.understand(each, me.clock) for each in readings)), None)

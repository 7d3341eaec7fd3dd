"""Showing reminders."""

from typing import Annotated

from righto_tools.kit import HIDDEN, Call, Me, Reply, Sentence, paged, tool
from righto_tools.reminders.finding import day_named, first_on, upcoming
from righto_tools.reminders.rows import reminder_row
from righto_tools.when import say_day

SHOW = (
    "((show|read|tell|give|get) [me] [about]|read (out|back)|list|open|view|display|check|review"
    "|(pull|bring) up|go over|(let me|can i|i (want|need) to|i'd like to) (see|hear|know))"
)
STATE = "[current|currently set|active|upcoming|pending|scheduled|set|saved|existing]"
THEM = f"{STATE} (reminders|alarms|timers|scheduled actions)"
LIST = f"[my|the] [current] ((reminder|reminders|alarm) list|list of [all] [my|the] {THEM})"
ARE_SET = (
    "([that] (i have|i've|i)|do i [currently] have|have i [got]|did i|are [there]|that are"
    "|have been) [currently] [set [up]|made|on|active|scheduled|saved|coming up]"
)
WHAT_IS = "(what's|what is|what [items|things] (are|do i have))"
I_ASKED = "(did i (ask|tell) you to remind me|did i (want|ask) to be reminded)"
END = "[[back] to me|for me|back|now|right now|again] [[for|on] {day}]"
ONE_DAY = {"day": r"today|tomorrow|(?:mon|tues|wednes|thurs|fri|satur|sun)day"}


@tool(
    read_only=True,
    commands=["remindme [list]", "remindme (list all|show|ls)"],
    sentences=[
        Sentence(f"{template} {END}", ONE_DAY)
        for template in (
            f"[{SHOW}|what are|remind me (of|about)] [all [of]] [my|the] {THEM} [{ARE_SET}]",
            f"[{SHOW}] (what|which|how many) {THEM} {ARE_SET}",
            f"(do i have|have i (got|set)|did i set|are there|is there) [any] {THEM} [set [up]]",
            "(do i have|have i (got|set)|did i set|is there) (an|any) alarm [set]",
            f"[{SHOW}] {WHAT_IS} [currently] (on|in) {LIST}",
            f"({SHOW}|what's|what is) [a] {LIST}",
            "(what time|when) (is|are) my [next] (alarm|alarms|reminder) [set] [for]",
            f"what {I_ASKED} [of|about|to do]",
        )
    ],
    examples=["what are my reminders?", "/remindme list"],
)
async def list_reminders(
    me: Me, day: Annotated[str, HIDDEN] = "", page: Annotated[int, HIDDEN] = 1
) -> Reply:
    """List reminders and scheduled actions."""
    clock, reminders, when = me.clock, await upcoming(me), ""
    if day:
        date = day_named(day, clock)
        reminders = [each for each in reminders if first_on(date, each, clock)]
        when = f" for {say_day(date, clock.now.date())}"
    title = f"Your reminders{when}" if reminders else f"You have no reminders{when}."
    view = Call(tool="list_reminders", arguments={"day": day} if day else {})
    return paged(title, reminders, lambda each: reminder_row(me, each), view, page)

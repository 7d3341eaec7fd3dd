"""Showing reminders."""

from typing import Annotated

from righto_tools.kit import HIDDEN, Call, Me, Reply, Sentence, paged, tool
from righto_tools.kit.phrases import SHOW
from righto_tools.reminders.finding import first_on, upcoming
from righto_tools.reminders.record import Reminder
from righto_tools.reminders.rows import reminder_row
from righto_tools.when import say_day

STATE = "[current|currently set|active|upcoming|pending|scheduled|set|saved|existing]"
THEM = f"{STATE} (reminders|alarms|timers|scheduled actions|alarm (times|settings))"
LIST = f"[my|the] [current] ((reminder|reminders|alarm) list|list of [all] [my|the] {THEM})"
ARE_SET = (
    "([that] (i have|i've|i|you have)|do (i|you) [currently] have|have (i|you) [got]|did (i|you)"
    "|are [there]|that are|[that] have been) [currently|already]"
    " [set [up]|made|make|created|on|active|scheduled|saved|pending|coming up]"
)
THINGS = "(things|items|stuff)"
WHAT_IS = f"(what's|what [all] (is|was)|what [{THINGS}] (are|[do] i have|[did|have] i put))"
IS_THERE = "(do i have|have i [got|set]|did i (set|make)|(are|is) [there]|if (i have|there are))"
WHAT = f"(what [{THINGS}|was it|is it|it was]|[what (are|were)] [all] the {THINGS}|everything)"
REMEMBER = (
    "[that] [did|do|was|have|am] i [was|had|have] ((asked|ask|told|tell|want|wanted) you"
    " to (remind me|help me remember)|(want|wanted|ask|asked|need|needed|supposed|trying|meant)"
    " to (be reminded|remember|not forget)) [of|about|to do]"
)
END = "[[back] to me|for me|back|now|right now|again] [[for|on] {day}]"
ONE_DAY = {
    "day": r"today|(?:tomorrow|(?:mon|tues|wednes|thurs|fri|satur|sun)day)"
    r"(?: (?:morning|afternoon|evening|night))?"
}


@tool(
    read_only=True,
    commands=["remindme [list]", "remindme (list all|show|ls)"],
    sentences=[
        Sentence(f"[{SHOW}] {template} {END}", ONE_DAY)
        for template in (
            f"[what (are|were)] [all [of]] [my|the|any] [{{day}}'s] {THEM} [{ARE_SET}|set]",
            f"(what|which|how many) ({THEM} {ARE_SET}|my {THEM} are)",
            f"{IS_THERE} ([any] {THEM}|(an|any) (alarm|reminder)) [set [up]|on|scheduled|pending]",
            f"({WHAT_IS}|(is there|do i have) anything|everything|[all] the {THINGS})"
            f" [currently] (on|in) ({LIST}|my reminders)",
            f"[what's|what is] [a] {LIST}",
            f"(what does {LIST} (say|have|contain|look like)|{LIST} (has|contains|says) what)",
            "(what time|what times|when|what) (is|are|did i set) (my|the) [next]"
            " (alarm|alarms|reminder) [set|going off] [for|to|at]",
            "(what time|when) (does|will) my [next] alarm (go off|ring)",
            "(is my alarm|if my alarm is) (set|on)",
            f"{WHAT} {REMEMBER}",
        )
    ],
    examples=["what are my reminders?", "/remindme list"],
    keywords="(what*|which|show|see|read|list|tell|check|any|how many|is|are|do i|did i|"
    "have i) ... (reminder* list|remind*|alarm*|timer*|scheduled|coming up), when's ... remind*, "
    "remind me (what|when)",
    about=Reminder,
)
async def list_reminders(
    me: Me, day: Annotated[str, HIDDEN] = "", page: Annotated[int, HIDDEN] = 1
) -> Reply:
    """List reminders and scheduled actions."""
    clock, reminders, when = me.clock, await upcoming(me), ""
    if day:
        date = clock.day(day)
        reminders = [each for each in reminders if first_on(date, each, clock)]
        when = f" for {say_day(date, clock.now.date())}"
    title = f"Your reminders{when}" if reminders else f"You have no reminders{when}."
    view = Call(tool="list_reminders", arguments={"day": day} if day else {})
    return paged(title, reminders, lambda each: reminder_row(me, each), view, page)

"""Showing reminders."""

import re
from typing import Annotated

from righto_tools.kit import HIDDEN, Call, Clock, Me, Reply, Sentence, paged, tool
from righto_tools.kit.phrases import SHOW
from righto_tools.kit.sentence import Arguments
from righto_tools.reminders.finding import first_on, upcoming
from righto_tools.reminders.phrases import OTHER_ALARMS, has_time, is_unclear
from righto_tools.reminders.rows import reminder_row
from righto_tools.when import say_day

STATE = "[current|currently set|active|upcoming|pending|scheduled|set|saved|existing]"
THEM = f"{STATE} (reminders|alarms|timers|scheduled actions|alarm (times|settings))"
LIST = f"[my|the] [current] ((reminder|reminders|alarm) list|list of [all] [my|the] {THEM} [set])"
ARE_SET = (
    "([that] (i have|i've|i|you have)|do (i|you) [currently] have|have (i|you) [got]|did (i|you)"
    "|are [there]|that are|[that] have been) [currently|already]"
    " [set [up]|made|make|created|on|active|scheduled|saved|pending|coming up|(queued|lined) up"
    "|running|going]"
)
THINGS = "(things|items|stuff)"
WHAT_IS = f"(what's|what [all] (is|was)|what [{THINGS}] (are|[do] i have|[did|have] i put))"
IS_THERE = (
    "(do i have|have i [got|set]|did (i|you) [ever|already|remember to] (set|make|put)"
    "|(are|is) [there]|(if|whether) (i have|i set|there (is|are)))"
)
WHAT = (
    f"(what [{THINGS}|was it|is it|it was]|[what (are|were)] [all] the {THINGS}|everything"
    "|(is|was) there (something|anything))"
)
REMEMBER = (
    "[that] [did|do|was|have|am] i [was|had|have] ((asked|ask|told|tell|want|wanted) you"
    " to (remind me|help me remember)|(want|wanted|ask|asked|need|needed|supposed|trying|meant)"
    " to (be reminded|remember|not forget)) [of|about|to do]"
)
END = "[[back] to me|for me|back|now|right now|again] [[for|on] {day}]"
ONE = "(reminder|alarm|timer)"
SLOTS = {
    "day": r"today|tonight|this (?:morning|afternoon|evening)"
    r"|(?:tomorrow|(?:mon|tues|wednes|thurs|fri|satur|sun)day)"
    r"(?: (?:morning|afternoon|evening|night))?",
    "topic": rf"(?!(?:{OTHER_ALARMS}) alarm)"
    r"(?:(?!(?:and|or|then|so|not|set|add|make|one|all)\b)[\w'’:-]++ ?){1,6}?",
}


def _whole_list(arguments: Arguments, clock: Clock) -> Arguments | None:
    """The list answers a question about one reminder too, but not one about a stretch of time."""
    topic = arguments.pop("topic", "")
    if "day" not in arguments and re.fullmatch(SLOTS["day"], topic, re.IGNORECASE):
        return {"day": topic}
    return None if topic and (is_unclear(topic) or has_time(topic, clock)) else arguments


@tool(
    read_only=True,
    commands=[
        "remindme [list]",
        "remindme (list all|show|ls)",
        Sentence("remindme (list|show) [for|on] {day}", SLOTS),
    ],
    sentences=[
        Sentence(f"[{SHOW}] {template} {END}", SLOTS, refine=_whole_list)
        for template in (
            f"[what (are|were)] [all [of]] [my|the|any] [{{day}}'s] {THEM} [{ARE_SET}|set]",
            f"(what|which|how many) ({THEM} {ARE_SET}|my {THEM} are)",
            f"{IS_THERE} ([any] {THEM}|(a|an|any) {ONE}) [set [up]|on|scheduled|pending|running]"
            " [(for|about|to) {topic}]",
            f"({WHAT_IS}|(is there|do i have) anything|everything|[what are] [all] the {THINGS}"
            f"|(is|did i (put|add)|do i have) {{topic}})"
            f" [currently|listed] (on|in|to) ({LIST}|my reminders)",
            f"[what's|what is] [a] {LIST}",
            f"(what does {LIST} (say|have|contain|look like)|{LIST} (has|contains|says) what)",
            "(what time|what times|when)('s| is| are| did i set) (my|the) [next]"
            f" [{{topic}}] ({ONE}|alarms) [set|due|going (off|to (ring|go off))] [for|to|at]",
            "what (is|are|did i set) (my|the) [next] (alarm[s]|reminder) [set] [for|to|at]",
            f"(what time|when) (does|will) (my|the) [next] [{{topic}}] {ONE} (go off|ring)",
            f"(is (my|the) [{{topic}}] {ONE}|if (my|the) [{{topic}}] {ONE} is) [still]"
            " (set|active|running|going)",
            "((is my alarm|if my alarm is) [still] on|are my alarms (set|on))",
            "how (long|much [time]) [is] (left|remaining) on (my|the) [{topic}] timer",
            "when (are you going to|will you) remind me (about|to) {topic}",
            "what (are you|were you) (going|supposed) to remind me (about|of|to do)",
            f"{WHAT} {REMEMBER}",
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
        date = clock.day(day)
        reminders = [each for each in reminders if first_on(date, each, clock)]
        when = f" for {say_day(date, clock.now.date())}"
    title = f"Your reminders{when}" if reminders else f"You have no reminders{when}."
    view = Call(tool="list_reminders", arguments={"day": day} if day else {})
    return paged(title, reminders, lambda each: reminder_row(me, each), view, page)

"""Messages that a small model is known to take the wrong way, and the note that sets it right."""

import re

from righto.agent.guiding.grounding import is_no_time
from righto.agent.guiding.mending.figures import FIGURE, THE_FIGURE
from righto.agent.guiding.notation import Tools
from righto.agent.guiding.pointing import item_words
from righto.agent.guiding.talk import Talk, given
from righto.agent.guiding.wishes import is_far_fetched, wishes
from righto.agent.words import content
from righto_tools.kit import Call, Tool

NO_TIME = "\n(That is no time. Give the whole new wording as text=.)"
NO_SETTING = "\n(That changes no setting.)"
NEEDS = "\n(That needs {}.)"
FINISHED_ONES = Call(tool="list_todos", arguments={"done": True})
ASKS = re.compile(
    r"(?i)\?|\b(?:wh\w+|how|show|list|tell|see|read|give|any\w*|tasks|to-?dos|items|ones)\b"
)
PAST = re.compile(r"(?i)(?:\b(?:is|are|been)|['’]s)(?: now| all| finally)? (\w+ed)\b")
NOT_YET = re.compile(r"(?i)\?|n['’]t\b|\b(?:not|never|no|be|get|needs?|if|when|wish|thank\w*)\b")
SUMMING = re.compile(
    r"(?i)[%*×+]|\b(?:x|times|plus|percent|each|per|apiece|split|(?:work|figure) out)\b"
)
CLOCK_TIME = re.compile(r"(?i)\d\d?:\d\d|(?<!\d)\d+ ?(?:[ap]m|min|hour|st|nd|rd|th)|\bat \d+")


def misreading(calls: list[Call], talk: Talk, tools: Tools) -> str:
    if any(_rewords_as_a_time(call, tools.get(call.tool), talk) for call in calls):
        return NO_TIME
    if calls == [FINISHED_ONES] and not ASKS.search(talk.message):
        # It took "both are done" for a question.
        return NEEDS.format("add_todo" if " add " in talk.message else "complete_todo")
    if talk.made:
        return ""
    if any(is_far_fetched(call.tool, talk.recent) for call in calls):
        wanted = [wish.tool for wish in wishes(talk.message, [])]
        return NEEDS.format(" and ".join(wanted)) if wanted else NO_SETTING
    if _skips_a_sum(calls, talk):
        return NEEDS.format("calculate first")
    return NEEDS.format("complete_todo") if not calls and _reports_one_done(talk) else ""


def _rewords_as_a_time(call: Call, tool: Tool | None, talk: Talk) -> bool:
    if not (tool and {"item", "text"} <= tool.properties.keys()) or "text" in call.arguments:
        return False
    return any(is_no_time(given(call, name), item_words(call), talk.clock) for name in tool.as_said)


def _skips_a_sum(calls: list[Call], talk: Talk) -> bool:
    """It goes straight to the text that was to hold "the amount"."""
    only_writes = calls and {call.tool for call in calls} <= {"add_todo", "set_reminder"}
    if not (only_writes and THE_FIGURE.search(talk.message) and SUMMING.search(talk.message)):
        return False
    return len(FIGURE.findall(CLOCK_TIME.sub("", talk.message))) > 1


def _reports_one_done(talk: Talk) -> bool:
    """ "The tins are counted!" is about the to-do to count the tins."""
    if NOT_YET.search(talk.message):
        return False
    past, said = content(" ".join(PAST.findall(talk.message))), content(talk.message)
    items = (item.partition(" ") for each in talk.shown("add_todo") for item in each)
    return any(content(verb) & past and content(rest) & said for verb, _, rest in items)

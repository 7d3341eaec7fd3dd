"""A small model's slips in moving a reminder, or in telling that from setting one."""

import re

from righto.agent.guiding.grounding import REPEATS
from righto.agent.guiding.mending.reminders import REMINDING
from righto.agent.guiding.pointing import THE_ONE, is_a_stranger
from righto.agent.guiding.talk import Talk, given
from righto.agent.guiding.wishes import wishes
from righto.agent.words import DAY, last_clause
from righto_tools.kit import Call

MOVING = re.compile(r"(?i)\b(?:should be|move|change|push|shift|instead)\b")
SPAN = r"(?:half an|an?|one|two|three|four|five|ten|\d+(?:\.\d)?) ?(?:min|h(?:ou)?r|day|week)\w*"
SHIFT = re.compile(
    rf"(?i)\b(?P<way>(?:bring|pull) .{{,40}}?\bforward|push .{{,40}}?\bback|delay|postpone)"
    rf"(?: \w+){{,4}}? (?P<span>{SPAN})\W*+(?:please|pls|thanks)?\W*$"
    rf"|\b(?P<by>{SPAN} (?:earlier|sooner|later))\b(?! than)"
)
PUT_OFF = re.compile(
    r"(?i)(?:(?:punt|push|bump|try|again|ask|give|me|it|this|that|maybe|another|to|till|until|for"
    r"|let['’]?s|do|make|how about|come back|please|pls)\b ?)*"
)
EXCUSE = re.compile(
    r"(?i)\b(?:(?:i|we)(?:['’]?m|['’]re| am| are)|(?:in|on|at) an?|busy|driving|still|sorry"
    r"|right now|not now|can['’]?t)\b"
)
NEW_ERRAND = re.compile(
    r"(?i)\b(?:timer|oven|need to|must|should|ha(?:ve|s) to|also|new|next one|add|set|done)\b"
)
AN_HOUR = re.compile(
    r"(?i)\d|\b(?:noon|mid\w+|morning|afternoon|evening|night|lunch\w*|o['’]clock|at|[ap]m|half"
    r"|quarter|time as|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|earlier|later)\b"
)
ANOTHER_TIME = re.compile(rf"(?i)\d ?[ap]m|\d:\d\d|\b(?:(?:to|at) \d|noon|midnight|{DAY})")


def set_for_move(call: Call, talk: Talk) -> None:
    """It copied the words of "the cake one", which exists and was to be moved."""
    text = given(call, "text")
    exists = any(text in items for items in talk.shown(call.tool))
    if exists and THE_ONE.search(talk.message) and MOVING.search(talk.message):
        call.tool, call.arguments = "edit_reminder", {"item": text, "when": given(call, "when")}


def snooze_passed_over(call: Call, talk: Talk) -> None:
    """Just after a delivery, "I'm driving. Half an hour?" is not about driving."""
    item = talk.just_delivered(call.tool)
    excuse, last = last_clause(talk.message)
    if not item or REMINDING.search(talk.message) or NEW_ERRAND.search(excuse):
        return
    when = PUT_OFF.sub("", last, count=1).removesuffix(" please")
    is_time = talk.clock.is_time(when) or talk.clock.is_time(f"in {when}")
    is_excused = when != last or EXCUSE.search(excuse) or not excuse
    if is_time and not REPEATS.search(when) and is_excused:
        call.tool, call.arguments = "snooze_reminder", {"item": item, "when": when}


def hour_made_up(call: Call, talk: Talk) -> None:
    """Moved to a day alone, a reminder keeps its hour."""
    day, at, _ = given(call, "when").partition(" at ")
    said = re.findall(DAY, talk.message.lower())
    if at and any(each in day.lower() for each in said) and not AN_HOUR.search(talk.message):
        call.arguments["when"] = day


def move_for_set(call: Call, talk: Talk) -> None:
    """Having seen the words on the to-do list, it takes them for a reminder's."""
    is_wanted = any(wish.tool == "set_reminder" for wish in wishes(talk.message, []))
    is_new = is_wanted and is_a_stranger(call, talk) and not MOVING.search(talk.message)
    if is_new and "list_todos" in {each.tool for each in talk.made} and given(call, "when"):
        call.tool = "set_reminder"
        call.arguments = {"text": given(call, "item"), "when": given(call, "when")}


def shift_worked_out(call: Call, talk: Talk) -> None:
    """It works out "two hours earlier" for itself, and wrongly."""
    shift, when = SHIFT.search(talk.message), given(call, "when")
    if not (shift and when) or ANOTHER_TIME.search(talk.message):
        return
    is_sooner = (shift["way"] or "").lower().endswith("forward")
    call.arguments["when"] = shift["by"] or f"{shift['span']} {'earlier' if is_sooner else 'later'}"

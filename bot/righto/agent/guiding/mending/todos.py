"""A small model's slips with to-dos."""

import re

from righto.agent.guiding.talk import Talk, given
from righto.agent.guiding.wishes import TAKEN_BACK
from righto_tools.kit import Call

NAMED_LIST = re.compile(
    r"(?i)(?:\b(?:to|on|onto|for) (?:my|the|our) |^(?=\w+ list:))"
    r"(?!to.?do|task|same|other|right|usual|current|main|normal)([\w-]+) list\b"
)
ADDING = re.compile(r"(?i)\b(?:add|put|task|to-?do|my list)\b")
ANY_LIST = re.compile(r"(?i)task|to.?do|list|\b(?:add|put)")
EMPTYING = re.compile(r"(?i)\b(?:empty|wipe)(?: out)? (?:the|my) (?:\w+ )?list\b")
FINISHED = re.compile(r"(?i)\b(?:only|just|done|finished|completed|ticked|checked|crossed)\b")
TICKING = re.compile(r"(?i)\b(?:mark|tick|cross|check (?:\w+ )?off)\b")
SHOWING = re.compile(r"(?i)\b(?:show|see|tell me|list|read|give me|what|which|anything)\b")
PAST = re.compile(r"(?i)\b(?:did|through|off|so far|closed|achieved|history|already)\b")
ANNOUNCES = re.compile(
    r"(?i)\b(?:got|have|add|here['’]?s) (?:a|an|another|one more) (?:new )?(?:task|to-?do)\b"
    r"(?! for you(?! to))(?: for (?:you|me)| to (?:add|write down|note|jot down))*(?:[,.!?]|$)"
)
STALLS = re.compile(r"(?i)(?:thank\w*|cheers|ok\w*|yes|hang on|hold on|wait|one (?:sec|mo)\w*)\b")
FLAGS = {"done": "complete_todo", "remove": "remove_todo", "delete": "remove_todo"}


def left_out_list(call: Call, talk: Talk) -> None:
    """The one list that was named, unless it is part of the item or there are two requests."""
    named, chosen = NAMED_LIST.findall(talk.message), given(call, "list_name").lower()
    if len(named) != 1 or len(ADDING.findall(talk.message)) > 1:
        return
    text, phrase = given(call, "text").lower(), f"{named[0]} list".lower()
    after = talk.message.lower().partition(phrase)[2]
    is_apart = phrase in text or (text in after and not after.startswith(":"))
    if not (is_apart or (chosen and chosen in talk.message.lower())):
        call.arguments["list_name"] = named[0]


def only_done_unasked(call: Call, talk: Talk) -> None:
    if EMPTYING.search(talk.message) and not FINISHED.search(talk.message):
        call.arguments.pop("only_done", None)


def flag_for_a_tool(call: Call, talk: Talk) -> None:
    """`edit_todo` has no `done` or `remove`: each is a tool of its own."""
    text = given(call, "text").lower()
    rewords = text not in given(call, "item").lower() and f"to {text}" in talk.message.lower()
    for flag in FLAGS.keys() & call.arguments.keys():
        if call.arguments.keys() - {"text", "list_name"} != {"item", flag}:
            continue
        if given(call, flag).lower() in ("true", "yes", "1"):
            call.tool, call.arguments = FLAGS[flag], {"item": call.arguments["item"]}
        elif rewords:
            del call.arguments[flag]
        elif flag == "done" and "list_name" not in call.arguments:
            call.tool, call.arguments = "reopen_todo", {"item": call.arguments["item"]}


def when_for_due(call: Call, _: Talk) -> None:
    if "when" in call.arguments:
        call.arguments.setdefault("due", call.arguments.pop("when"))


def done_unasked(call: Call, talk: Talk) -> None:
    """In "tick it off and show the rest", the list is of those that are not done."""
    first, *asking = SHOWING.split(talk.message, maxsplit=1)
    wants_open = asking and not (FINISHED.search(asking[0]) or PAST.search(asking[0]))
    if wants_open and TICKING.search(first):
        call.arguments.pop("done", None)


def dictated(talk: Talk) -> list[Call]:
    """The to-do that the message before only announced."""
    is_awaited = ANNOUNCES.search(talk.before) and not any(m.calls for m in talk.last_exchange)
    is_aside = "?" in talk.message or TAKEN_BACK.search(talk.message) or STALLS.match(talk.message)
    if not is_awaited or is_aside or talk.made:
        return []
    return [Call(tool="add_todo", arguments={"text": talk.message})]


def is_a_reminders_double(call: Call, calls: list[Call], talk: Talk) -> bool:
    """Asked only for a reminder, it adds the same words as a to-do too."""
    twins = [given(each, "text") for each in calls if each.tool == "set_reminder"]
    is_double = call.tool == "add_todo" and given(call, "text") in twins
    return is_double and talk.is_english and not ANY_LIST.search(talk.message)

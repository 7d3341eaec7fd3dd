"""The parts that sentences and commands about to-dos are made of."""

import re
from typing import Any

from righto_tools.kit import Clock, Sentence
from righto_tools.kit.naming import NUMBERS
from righto_tools.kit.phrases import NOT_JUST_TEXT, unquoted
from righto_tools.todo.entry import MARKED
from righto_tools.todo.lists import DEFAULT, LONGEST_NAME, SHOPPING, is_shopping, list_named

_OWNER = r"(?:my|the|our) (?:current |whole |entire |full |complete )?"
# Other things that people call a list, and words that point back at the conversation.
_NOT_A_NAME = (
    r"reminders?|alarms?|play|music|songs?|contacts?|e?mail(?:ing)?|friends?|block(?:ed)?"
    r"|wait(?:ing)?|watch|call|favou?rites?|price|wine|top|best|bestsellers?"
    r"|invite|attendees?|distribution|cc|allow|deny|white|black|access"
    r"|a|an|my|the|this|that|all|of|in|your|his|her|their|any|another|each|every|which|what"
    r"|to(?:day|morrow|night)['’]?s|transactions?|recipes?|ingredients?"
    r"|new|other|same|last|first|previous|next|latest|recent|old|whole|entire|list|and|to|on|from"
    r"|one|second|third|newest|oldest|existing|empty|unwanted|wrong|specific|particular|certain"
    r"|\w+day['’]s|do"
)
_NAME = rf"(?!(?:{_NOT_A_NAME})\b)[\w'’-]{{1,25}} "
_KINDS = rf"{DEFAULT}|{SHOPPING}|things to buy|chores(?: to do)?|errands"
LIST = (
    rf"(?:{_OWNER})?(?:list (?:of|for) (?:{_KINDS})"
    rf"|(?:(?:{DEFAULT}|{SHOPPING}|to-buy|chores?|errands?) |to-?do)?list|to[- ]?do['’]?s)"
    rf"|{_OWNER}(?:{DEFAULT}|groceries|chores)|my (?:{_NAME}){{1,2}}list"
)
WANT = "(i (need|want|would like)|i'd like|can i (get|have))"
SLOTS = {
    "list_name": rf"{LIST}|the (?:{_NAME}){{1,2}}list",
    "bare_list": rf"{_NAME}list",
    "shop": r"(?:the )?(?:groceries|shopping)",
    "task": r"(?!(?:to|for|in|on|my|the|our|list)\b|#?[0-9]+\b)\S.*?",  # not "to my calendar"
    "subject": r"(?!(?:do|does|did|will|would|might)\b)\S.*?",  # not "do eggs need to go"
    "numbers": NUMBERS,
    "number": r"#?[0-9]{1,9}",
    "priority": r"high|medium|low|no|none",
}
SO = "[.|;] [so|and] [can you|could you|you can] [please]"

_POINTS_BACK = r"it|this|that|these|those|them|there|here|something|anything|everything|all|stuff"
_COUNT = r"one|two|three|four|five|six|seven|eight|nine|ten"
_EMOJI = r":[a-z_]+:$"
_SEVERAL = r"(?i), .*(?:,| and) "
_NO_SEARCH = r"(?i),|\b(?:and|or|(?:over)?due|done|urgent|tasks|off|space)\b"
_WHICH = (
    rf"an?|the|my|some|another|new|more|few|many|{_COUNT}|\d+(?:st|nd|rd|th)?|last|first|second"
    r"|third|fourth|fifth|next|top|bottom|final|same|other|previous|latest|recent|done|completed"
    r"|finished|old|oldest|overdue|checked|duplicate|selected"
    r"|following|specific|certain|important|urgent|wrong|whole|newest|current"
)
_ENTRY = (
    r"item|thing|task|to[- ]?do|entry|entrie|one|line|row|list|duplicate|content|name|room"
    r"|event|note|reminder"
)
_UNCLEAR = re.compile(
    rf"^(?:{_POINTS_BACK}|what\w*|nothing|not?|me|i|we|every|each|any|both|either|his|her|their)\b"
    rf"|\b(?:{_POINTS_BACK})$|^(?:jira|asana|trello|linear|notion|github|todoist)$"
    rf"|^(?:(?:{_WHICH}) )*(?:(?:{_ENTRY})s?(?: (?:number )?(?:{_COUNT}))?|last|first|same|rest)$"
    rf"|^(?:the )?(?:first|last|top) (?:{_COUNT}|\d+)$|^(?:for|due|enough|help$)\b"
    rf"|\band also\b| \+ |^(?:the )?(?!\d+$)(?:{_WHICH})$"
    r"|^(?:who|why|maybe|item|the word|do list)\b"
    r"|(?:n['’]t|\b(?:no longer|twice|higher|lower|to))$|\b(?:next to|line through|due date)\b"
    r"|^(?:an?|the) (?:new )?(?:item|task|to-?do|chore|entry|reminder)\b|^(?:down|off|out|up)\b"
    r"|\b(?:currently|still|already|also|again|too|anywhere|somewhere|ever|yet|not|first)$"
    r"|\b(?:my|our|the|at the (?:top|bottom|end|start))$"
    r"|\b(?:this|these|those)\b(?! (?:\w+day|morning|afternoon|evening|week|weekend|month|year))"
    r"|\b(?:from|in) (?:that|here|the (?:thread|channel|conversation|chat|message))\b|\babove$"
    r"|\b(?:ingredients|items|things|except|priority|playlist|song|track|album|artist|tune)\b"
    r"|(?:\band|\bthen|\bbut|[,;.]) (?:also )?(?:add|put|remove|delete|take|cross|mark|don['’]?t)\b"
    r"|\b(?:to|on|from|off) (?:(?:my|the) )?(?:\S+ ){0,2}(?:list|calendar)\b",
    re.IGNORECASE,
)


def sentence(template: str, *, is_sweeping: bool = False, **fixed: Any) -> Sentence:
    """Matches only where the item is named outright, and a due date is one."""

    def refine(arguments: dict[str, Any], clock: Clock) -> dict[str, Any] | None:
        list_name = arguments.get("list_name", "")
        for name in arguments.keys() & {"task", "subject"}:
            arguments["text"] = arguments.pop(name)
        for name in arguments.keys() & {"text", "item", "search"}:
            arguments[name] = unquoted(arguments[name])
            words = MARKED.sub("", arguments[name])
            if _UNCLEAR.search(words) or NOT_JUST_TEXT.search(words):
                return None
        if re.search(_EMOJI, arguments.get("item", "")):  # It is the person's mood, and no name.
            return None
        # Only a shopping list takes "eggs, milk and flour" apart.
        if re.search(_SEVERAL, arguments.get("text", "")) and not is_shopping(list_name):
            return None
        # A search finds what holds every word, so it can't look for two things, or for a state.
        if re.search(_NO_SEARCH, arguments.get("search", "")):
            return None
        # With no item named, "delete the list" could mean any list that was just spoken of.
        if is_sweeping and list_name.lower() in ("list", "the list"):
            return None
        if "due" in arguments and not clock.is_time(arguments["due"]):
            return None
        return _tidy(arguments, clock)

    return Sentence(template, SLOTS, fixed, refine)


def command(template: str, **fixed: Any) -> Sentence:
    """Here `{name}` is a list's bare name, where `{list_name}` has to sound like a list."""
    # In "/todo add send invites to the guest list", all of it is the item.
    return Sentence(template, {**SLOTS, "list_name": LIST}, fixed, _tidy)


def _tidy(arguments: dict[str, Any], _: Clock) -> dict[str, Any]:
    renamed = {"numbers": "item", "number": "item"}
    renamed |= dict.fromkeys(("name", "bare_list", "shop"), "list_name")
    tidy = {renamed.get(name, name): value for name, value in arguments.items()}
    if 0 < len(words := tidy.get("list_name", "")) <= LONGEST_NAME and "name" not in arguments:
        tidy["list_name"] = list_named(words) or "to-do"
        # "Remove milk from my list" means whichever list has it, and adding needs no name.
        if tidy["list_name"] == "to-do" and tidy.keys() & {"text", "item", "search"}:
            del tidy["list_name"]
    return tidy

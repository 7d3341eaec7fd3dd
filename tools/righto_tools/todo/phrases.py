"""The parts that sentences and commands about to-dos are made of."""

import re
from typing import Any

from righto_tools.kit import Clock, Refusal, Sentence
from righto_tools.todo.finding import NUMBERS
from righto_tools.todo.lists import DEFAULT, LONGEST_NAME, SHOPPING, list_named

_OWNER = r"(?:my|the|our) (?:current |whole |entire |full |complete )?"
# Other things that people call a list, and words that point back at the conversation.
_NOT_A_NAME = (
    r"reminders?|alarms?|play|music|songs?|contacts?|e?mail(?:ing)?|friends?|block(?:ed)?"
    r"|wait(?:ing)?|price|wine|top|best|bestsellers?|a|my|the|this|that|all|of|in"
    r"|new|other|same|last|first|previous|next|latest|recent|old|whole|entire|list|and|to|on|from"
)
_NAME = rf"(?!(?:{_NOT_A_NAME})\b)[\w'’-]{{1,25}} "
LIST = (
    rf"(?:{_OWNER})?(?:(?:(?:{DEFAULT}|{SHOPPING}|to-buy) |to-?do)?list"
    rf"|list of (?:{DEFAULT}|groceries|things to buy|chores(?: to do)?|errands)|to[- ]?do['’]?s)"
    rf"|{_OWNER}(?:{DEFAULT}|groceries)|my (?:{_NAME}){{1,2}}list"
)
WISH = "[i (need|want|would like|have) to|i'd like to|i wanna|let's|help me]"
SLOTS = {
    "list_name": rf"{LIST}|the (?:{_NAME}){{1,2}}list",
    "bare_list": rf"{_NAME}list",
    "numbers": NUMBERS,
    "number": r"#?[0-9]{1,9}",
    "priority": r"high|medium|low|no|none",
}

_POINTS_BACK = r"it|this|that|these|those|them|there|here|something|anything|everything|all|stuff"
UNCLEAR = re.compile(
    rf"^(?:{_POINTS_BACK}|what\w*|nothing|not?|me|i|we|every|each|any)\b|\b(?:{_POINTS_BACK})$"
    r"|^(?:(?:an?|the|my|some|another|one|new|more|few|last|first|second|third|next|top|same|other"
    r"|previous|latest|done|completed|finished|old|overdue) )*"
    r"(?:(?:item|thing|task|to[- ]?do|entry|entrie|one|line|list)s?|last|first|same|rest)$"
    r"|\b(?:ingredients|items|things|except|but not|playlist|song|track|album|artist|tune)\b"
    r"|(?:\band|\bthen|\bbut|[,;.]) (?:also )?(?:add|put|remove|delete|take|cross|mark|don['’]?t)\b"
    r"|\b(?:to|on|from|off) (?:my|the) (?:\S+ ){0,2}(?:list|calendar)\b",
    re.IGNORECASE,
)


def sentence(template: str, **fixed: Any) -> Sentence:
    """Matches only where the item is named outright, and a due date is one."""

    def refine(arguments: dict[str, Any], clock: Clock) -> dict[str, Any] | None:
        named = (arguments.get(name, "") for name in ("text", "item", "search"))
        if any(map(UNCLEAR.search, named)):
            return None
        try:
            if "due" in arguments:
                clock.parse(arguments["due"])
        except Refusal:
            return None
        return _tidy(arguments, clock)

    return Sentence(template, SLOTS, fixed, refine)


def command(template: str, **fixed: Any) -> Sentence:
    """Here `{name}` is a list's bare name, where `{list_name}` has to sound like a list."""
    # In "/todo add send invites to the guest list", all of it is the item.
    return Sentence(template, {**SLOTS, "list_name": LIST}, fixed, _tidy)


def _tidy(arguments: dict[str, Any], _: Clock) -> dict[str, Any]:
    renamed = {"numbers": "item", "number": "item", "name": "list_name", "bare_list": "list_name"}
    tidy = {renamed.get(name, name): value for name, value in arguments.items()}
    if 0 < len(words := tidy.get("list_name", "")) <= LONGEST_NAME and "name" not in arguments:
        tidy["list_name"] = list_named(words) or "to-do"
        # "Remove milk from my list" means whichever list has it, and adding needs no name.
        if tidy["list_name"] == "to-do" and tidy.keys() & {"text", "item", "search"}:
            del tidy["list_name"]
    return tidy

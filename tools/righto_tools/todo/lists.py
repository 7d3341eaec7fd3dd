"""The names of lists. A list exists for as long as something is on it."""

import re

from righto_tools.kit import Refusal

LONGEST_NAME = 80

DEFAULT = (
    r"to[- ]?do['’]?s?|tasks?|things-to-do"
    r"|(?:things|stuff|tasks) (?:i (?:have|need) )?to (?:do|get done|complete|accomplish)"
)
SHOPPING = r"shopping|grocery|groceries"

_WRAPPED = re.compile(
    r"(?:(?:my|the|our) )?(?:(?:current|whole|entire|full|complete) )?"
    r"(?:list (?:of|for) (.+?)|(?:(.*?) |(to-?do))?list|(.+))",
    re.IGNORECASE,
)
_UNNAMED = re.compile(rf"{DEFAULT}|default|main|none|null|", re.IGNORECASE)
_SPELLINGS = {
    "groceries": "grocery",
    "chores to do": "chores",
    "chore": "chores",
    "errand": "errands",
    "things to buy": "shopping",
    "to-buy": "shopping",
}


def list_named(words: str) -> str:
    """ "My shopping list" is "Shopping". The default list is ""."""
    words = " ".join(words.strip(" \"'“”").split())
    if len(words) > LONGEST_NAME:
        raise Refusal(f"A list's name can have up to {LONGEST_NAME} characters.", "list_name")
    found = _WRAPPED.fullmatch(words)
    name = next(filter(None, found.groups()), "") if found else ""
    if _UNNAMED.fullmatch(name):
        return ""
    name = _SPELLINGS.get(name.lower(), name)
    return name.capitalize() if name.islower() else name


def list_chosen(words: str) -> str | None:
    """The list that a request is limited to, or None for all of them."""
    is_any = re.fullmatch(r"|none|null|any|every\w*|all(?: my)?(?: lists)?", words, re.IGNORECASE)
    return None if is_any else list_named(words)


def is_shopping(name: str) -> bool:
    return bool(re.search(rf"\b(?:{SHOPPING}|supermarket)\b", name, re.IGNORECASE))


def say_list(name: str) -> str:
    return f"your {name or 'to-do'} list"

"""The little English that it takes to tell what kind of thing a message asks."""

import re

from righto_tools.kit.manners import NO_CONDITION, OPENING

# Words such as "in" and "at" are left out, since other languages use them every day.
ENGLISH = re.compile(
    r"(?i)\b(?:the|my|you|your|and|with|what|how|when|which|that|this|it|i'm|i've|some|about|from"
    r"|please|need|should|could|would|new|add|put|make|get|give|off|out|up|for|too|next|\w+day"
    r"|tomorrow|can|are|have|not|of|remind|list|task|reminders?|tasks|days|hours|mins"
    r"|ping|nudge"
    r"|each|both|done|just|there|they|been|our|instead|thanks|pls|only|where|who|one|much)\b"
)
ERRAND = re.compile(
    r"(?i)(?:book|order|buy|reserve|e-?mail|text|message|call|ring|phone|send|forward|reply|post"
    r"|share|invite|schedule|arrange|set up|get me|play|turn|switch|dim|(?:un)?lock|open|transfer"
    r"|pay|print|(?:up|down)load|install|approve|submit|sign|log|reset|change|update|cancel"
    r"|track)\b"
)
CONDITION = re.compile(
    r"(?i)\b(?:if|unless|otherwise|provided|as long as|in case)\b"
    r"|(?:^|[.!] )should (?:it|that|there) [^,.?]{1,60}, "
)
COURTESY = re.compile(r"(?i)\bif (?:you|possible|that['’]?s (?:ok|all ?right|fine))")
WEEKDAY = r"(?:mon|tues|wednes|thurs|fri|satur|sun)day"
DAY = rf"today|tonight|tomorrow|(?:next )?{WEEKDAY}"
FIGURES = r"\d+(?:,\d{3})*(?:\.\d+)?"
CLAUSE = re.compile(r"(?i)[,;.?!](?:\s|$)|\n|\b(?:and|then|also|but)\b")
EMPTY = frozenset(
    {
        *("the", "and", "for", "you", "your", "our", "that", "this", "with", "from", "about"),
        *("off", "out", "can", "not", "now", "one", "all", "list", "are", "was", "what", "how"),
    }
)
ENDING = re.compile(r"(?<=\w{3})(?:ing|ed|e?s|e)$|(?<=(\w))\1(?:ing|ed|s)?$")


def content(text: str) -> set[str]:
    """The words that carry its meaning, without their endings."""
    telling = (word for word in re.findall(r"\w{3,}", text.lower()) if word not in EMPTY)
    return {ENDING.sub("", word) for word in telling}


def last_clause(text: str) -> tuple[str, str]:
    """What comes before it, and the clause itself."""
    *before, last = [each.strip() for each in CLAUSE.split(text) if each.strip()] or [""]
    return ", ".join(before), last


def bare_clauses(text: str) -> list[str]:
    """Each without the courtesies that open it."""
    return [OPENING.sub("", each.strip(), count=1) for each in CLAUSE.split(text)]


def has_condition(text: str) -> bool:
    return bool(CONDITION.search(COURTESY.sub("", NO_CONDITION.sub("", text))))


def is_errand(text: str) -> bool:
    gives_text = re.search(r"(?i)\bthis\b[^:]{0,60}: ", text)  # "Turn this into French: …"
    return not gives_text and any(map(ERRAND.match, bare_clauses(text)))


def is_english(text: str) -> bool:
    return bool(ENGLISH.search(text))

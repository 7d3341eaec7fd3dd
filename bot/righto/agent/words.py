"""The little English that it takes to tell what kind of thing a message asks."""

import re
from collections import Counter

from righto_tools.kit.keywords import search
from righto_tools.kit.manners import LEAD_IN, NO_CONDITION, OPENING

# None of these is an everyday word in another language that is written in this alphabet.
ENGLISH = (
    "the, my, you, your, and, with, what, whats, how, who, why, where, when, which, that, this, "
    "it, i'm, i've, we're, some, about, from, please, thank*, cheers, good, morning, hello, tell, "
    "need, should, could, would, new, add, put, make, get, give, any, off, out, up, for, too, "
    "next, *day, tomorrow, can, are, have, not, of, me a, is a, isn't, don't, does, did, been"
)
POINTING = (
    "it, its, that, this, them, those, these, one, ones, both, same, again, later, actually, "
    "instead, snooze, first, second, third, last, middle, other, meant, sorry, oops, not yet, "
    "more, (number |#){number}"
)
ERRAND = (
    "book, order, buy, reserve, email, e-mail, text, message, call, ring, phone, send, forward, "
    "reply, post, share, invite, schedule, arrange, set up, get me, play, turn, switch, dim, lock, "
    "unlock, open, transfer, pay, print, upload, download, install, approve, submit, sign, log, "
    "reset, change, update, cancel, track"
)
CONDITION = "if, unless, otherwise, provided, as long as"
COURTESY = re.compile(r"\bif (?:you|possible|that['’]?s (?:ok|all ?right|fine))", re.IGNORECASE)
CLAUSE = re.compile(r"[,;.?!](?:\s|$)|\n|\b(?:(?:and|then|also|but)\b|(?=if\b|unless\b))", re.I)
MORE = re.compile(
    r"^\W*(?:oh\W+)?(?:and|also|plus|now|same|(?:what|how) about)\b|\b(?:too|as well)\W*$",
    re.IGNORECASE,
)
QUESTION = "what, when, which, is, are, do, did, have i, any*, show"
EMPTY = frozenset(
    {
        *("the", "and", "for", "you", "your", "our", "that", "this", "with", "from", "about"),
        *("off", "out", "can", "not", "now", "one", "all", "list", "are", "was", "what", "how"),
    }
)
ENDING = re.compile(r"(?<=\w{3})(?:ing|ed|e?s|e)$|(?<=(\w))\1(?:ing|ed|s)?$")
FEW = 3
SHORT = 8


def tally(text: str) -> Counter[str]:
    """The words that carry its meaning, without their endings."""
    telling = (word for word in re.findall(r"\w{3,}", text.lower()) if word not in EMPTY)
    return Counter(ENDING.sub("", word) for word in telling)


def content(text: str) -> set[str]:
    return set(tally(text))


def clauses(text: str) -> list[str]:
    """Neither the comma of "on Friday, send" nor the "if" of "ask if" starts a new one."""
    if (lead_in := LEAD_IN.match(text)) and not has_condition(lead_in[0]):
        text = lead_in[0].replace(",", "") + text[lead_in.end() :]
    return CLAUSE.split(NO_CONDITION.sub(lambda asking: asking[0].replace("if", "whether"), text))


def has_condition(text: str) -> bool:
    return bool(search(CONDITION, COURTESY.sub("", NO_CONDITION.sub("", text))))


def is_question(text: str) -> bool:
    return _opens_with(QUESTION, text)


def is_errand(text: str) -> bool:
    gives_text = re.search(r"(?i)\bthis\b[^:]{0,60}: ", text)  # "Turn this into French: …"
    return not gives_text and any(_opens_with(ERRAND, clause) for clause in clauses(text))


def wants_more(text: str) -> bool:
    """Of the same, as "and in Tokyo?" and "butter too" do."""
    return len(text.split()) <= SHORT and bool(MORE.search(text))


def is_english(text: str) -> bool:
    return bool(search(ENGLISH, text))


def points_back(text: str) -> bool:
    """Whether it leans on what came before, as "move it" and a bare "done" do."""
    return len(text.split()) <= FEW or bool(search(POINTING, text))


def _opens_with(keywords: str, text: str) -> bool:
    found = search(keywords, OPENING.sub("", text.strip(), count=1))
    return found is not None and found.start() == 0

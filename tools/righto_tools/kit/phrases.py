"""The parts that sentences about to-dos and reminders have in common."""

import re

WISH = "[i (need|want|would like|have) to|i'd like to|i wanna|(can|could) (i|we)|let's|help me]"
SHOW = (
    "((show|read|tell|give|get|send) [me] [about]|let me know about"
    "|read [me] (out|back|off)|list [out|off]|open [up]"
    "|view|display|check [on|for]|review|recite|repeat|name|say|describe|confirm|find|look at"
    "|print|see|inform me (of|about)|[give me] [a] [quick] (rundown|summary|recap|overview) of"
    "|(pull|bring|look) up|(go|run|walk me) (over|through)|remind me [of|about]|i wonder"
    "|do you (know|remember)|(let me|let's|(can|could|may) i|i (want|need|would like) to"
    "|i'd like to|i wanna) (see|hear|know|check|view|get|have|review))"
)

# Captured words that hold one of these are more, or less, than the text of one item.
NOT_JUST_TEXT = re.compile(
    r"""
      ^\w+\ (?:it|them|him|that(?!\ (?:the|my|i|we)\b))\b(?!['’])  # send it to Jo
    | (?<!\b[dm][rs])(?<!\bmrs)(?<!\bst)(?<!\b\w)\.\ +\w | [;!?]\ +\w  # a second sentence
    | ,\ (?:i|we|it|so|that)\b | \bbecause\b  # a remark
    | \bbut\b | \b(?:and|then)\ \w+\ (?:it|that|one)\b  # a limit, or a second order
    | \b(?:is|are|was|be|and|or|thanks|thank\ you|thx|ty|cheers|ok|for\ me)$  # a loose end
    """,
    re.IGNORECASE | re.VERBOSE,
)
UNMOVED = re.compile(
    r"(?i),? ?\(?\b(?:(?:but|at|on|the|keep(?:ing)?) )*same (?:time|day|date)\b\)?,? ?(?:but )?"
)


def what_moves(phrase: str) -> str:
    """An item that is moved keeps its day or its hour unasked, so "same time" adds nothing."""
    return UNMOVED.sub(" ", phrase).strip() or phrase


def period_on(phrase: str) -> str:
    """The "1 week" by which "same day next week" moves an item, and otherwise nothing."""
    rest = what_moves(phrase)
    found = rest != phrase and re.fullmatch(r"(?i)next (week|month|year)", rest)
    return f"1 {found[1]}" if found else ""


def unquoted(text: str) -> str:
    """People set an item's words apart with quotation marks."""
    return found[1] if (found := re.fullmatch(r'["“\'‘]([^"“”]+)["”\'’]', text)) else text

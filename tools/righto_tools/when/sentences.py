"""Find the time at either end of a sentence, and leave the rest as it was typed."""

import re
from datetime import datetime, time
from typing import NamedTuple

from .edges import UNCLEAR, Found, is_half_a_time, leading, trailing
from .errors import NotATimeError, WhenError
from .grammar import read
from .phrases import resolve
from .said import Context, Said
from .schedule import Schedule

_JOINER = re.compile(r"[\s,:;.–—-]*(?<!\S)(to|that|about)\s+|[,:;.]*\s*(?:[,:;–—-]+\s+)?", re.I)
_DAY = r"(?:(?:this|next) )?(?:(?:mon|tues|wednes|thurs|fri|satur|sun|to)day|tomorrow|tonight)"
_ENDS_IN_A_DAY = re.compile(rf"\b(?:for|to|about|from) {_DAY}$", re.I)
_FROM_A_DAY = re.compile(r"from \w+day", re.I)
# "Extend the lease by 3 months" and "cut the recipe by 1/2" say how much, and not when.
_AN_AMOUNT = re.compile(
    r"by\s+(?:1/[2-4]|2/3|3/4|(?!the\b|next\b|this\b|end\b|\w+day\b)[\w\s.]*?"
    r"(?:\b|(?<=\d))(?:sec(?:ond)?|min(?:ute)?|h(?:ou)?r|day|week|fortnight|month|year)s?"
    r"(?: and a half)?|(?:\d+\s?[hmdw]\s?)+)",
    re.IGNORECASE,
)


class Split(NamedTuple):
    phrase: str
    rest: str
    schedule: Schedule


def split(
    sentence: str,
    now: datetime,
    *,
    day_first: bool = False,
    default_time: time = time(9),
    allow_past: bool = False,
) -> Split | None:
    """The time at the start or end of a sentence, or in parts at both. None if it has none."""
    context = Context(now, day_first, default_time, allow_past)
    sentence = sentence.strip()
    head = leading(sentence, context)
    joiner = _JOINER.match(sentence, len(head.phrase) if head else 0)
    assert joiner, "it can match nothing"
    rest = sentence[joiner.end() :] if head or joiner[1] else sentence
    if not head:
        if not (tail := trailing(rest, context)):
            return None
        phrase, rest, said = tail.phrase, _before(rest, tail), tail.said
    else:
        phrase, said = head.phrase, head.said
        # After "that" or "about", a time is part of what is being said.
        if (joiner[1] or "to").lower() == "to" and (both := _both_ends(head, rest, context)):
            phrase, rest, said = both
        elif not joiner[1] and (own := _own_time(head, sentence, context)):
            phrase, rest, said, head = own.phrase, _before(sentence, own), own.said, None
    if not (head and joiner[1]) and is_half_a_time(said, rest, leads=head is not None):
        raise WhenError(UNCLEAR)
    return Split(phrase, rest, resolve(said, context))


def split_due(
    text: str,
    now: datetime,
    *,
    day_first: bool = False,
    default_time: time = time(9),
    allow_past: bool = False,
) -> Split | None:
    """An unmistakable due phrase at the end of a to-do. In any doubt, None."""
    context = Context(now, day_first, default_time, allow_past)
    text = text.strip()
    tail = None
    try:
        tail = trailing(text, context, due=True)
        if not tail or _AN_AMOUNT.fullmatch(tail.phrase) or not (rest := _before(text, tail)):
            return None
        if is_half_a_time(tail.said, rest, leads=False):
            return None
        return Split(tail.phrase, rest, resolve(tail.said, context))
    except WhenError:
        # Only a deadline is surely meant as one: "the meeting on 3 March 2020" is just text.
        if tail and tail.phrase.lower().startswith(("by ", "due")):
            raise
        return None


def _before(text: str, tail: Found) -> str:
    return text[: tail.start].rstrip().rstrip(",:;–—-(").rstrip()


def _both_ends(head: Found, rest: str, context: Context) -> tuple[str, str, Said] | None:
    """The two ends as one time, if each has what the other lacks."""
    try:
        tail = trailing(rest, context, clause=head.said.repeats)
    except WhenError:
        if _complete(head.said):
            return None
        raise
    if not tail or not _before(rest, tail) or not _fit(head.said, tail.said):
        return None
    if _is_the_texts_own(head.said, tail, _before(rest, tail)):
        return None
    phrase = f"{head.phrase} {tail.phrase}"
    try:
        return phrase, _before(rest, tail), read(phrase, context.day_first)
    except NotATimeError:
        return None


def _is_the_texts_own(head: Said, tail: Found, text: str) -> bool:
    """As in "tomorrow to book a table for Friday at 7", and in "every Sunday to cook for 3 days"
    or "to review notes from Monday", where the ending is too fine a limit for a weekly series."""
    if tail.said.clocks:
        return bool(_ENDS_IN_A_DAY.search(text))
    if not (head.repeats and len(head.weekdays) == 1):
        return False
    return bool(
        _FROM_A_DAY.fullmatch(tail.phrase) or re.fullmatch(r"(?i)for [\w ]+ days?", tail.phrase)
    )


def _own_time(head: Found, sentence: str, context: Context) -> Found | None:
    """In "Friday drinks tomorrow at 5" the opening is the text's own, and the time comes last."""
    if _complete(head.said) or not head.is_bare:
        return None
    tail = trailing(sentence, context)
    return tail if tail and tail.start > len(head.phrase) and _has_days(tail.said) else None


def _has_days(said: Said) -> bool:
    return said.names_day or said.repeats


def _complete(said: Said) -> bool:
    return said.is_elapsed or (bool(said.clocks) and _has_days(said))


def _fit(head: Said, tail: Said) -> bool:
    if any(span and span.seconds for span in (head.wait, tail.wait)):
        return False
    if head.repeats and not (_has_days(tail) or tail.names_time):
        return True  # every day ... until March
    if any(span.seconds for span in head.every):
        return not (tail.names_time or tail.names_date or tail.every)
    if not _has_days(tail):
        return not head.clocks and not (head.dayparts and not tail.clocks)
    if not _has_days(head):
        return not tail.clocks
    # "every week ... on Friday", "next week ... on Friday"
    lacks_day = not (head.weekdays or head.nths) and (head.period or head.every)
    daily = any(span.unit == "day" for span in head.every)
    return bool(lacks_day and not daily and not tail.every and (tail.weekdays or tail.nths))

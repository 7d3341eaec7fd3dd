"""Find the longest time at the start or the end of a text, looking no further in than one goes."""

import re
from dataclasses import replace
from difflib import get_close_matches
from typing import NamedTuple

from . import cues
from .errors import NotATimeError, WhenError
from .grammar import LONGEST_PHRASE, read
from .phrases import resolve
from .said import Context, Said
from .tokens import NOTHING, Token, tokenise
from .wording import WEEKDAY_NAMES

UNCLEAR = "I can't tell where the time ends. Put it all first, as in “Friday at 3pm to call Bob”."

_FOREIGN = {"WORD", "PLACE"}
_JOINS = re.compile(r"\s*$|\s*[,:;.!–—-]|\s+(to|that|about)\s", re.I)
_WORD_GOES_ON = re.compile(r"[-'’/]?\w")
_SUFFIX = re.compile(r"( ?-?ish| sharp)\b", re.I)
_ARTICLE = re.compile(r"\b(the|about|some ?time)\s+$", re.I)
_LOOSE_NUMBER = re.compile(r"[!?] *\d+$|\(\d+$")
# A time next to one of these is only part of a longer one.
_UNFINISHED = {
    *("every", "each", "next", "last", "past", "before", "after", "until", "till", "except"),
    *("between", "starting", "not", "or"),
}
_FOR_A_WHILE = re.compile(r"\bfor \w+ (day|week|month)s?$", re.I)
_DAY_WORDS = ["today", "tomorrow", "tonight", *(name.lower() for name in WEEKDAY_NAMES)]


class Found(NamedTuple):
    phrase: str
    start: int
    said: Said
    is_bare: bool = False  # it opens with no preposition, as a name might


def leading(text: str, context: Context) -> Found | None:
    """The longest time that the text starts with."""
    tokens = tokenise(text[:LONGEST_PHRASE])
    run = tokens[: next((n for n, t in enumerate(tokens) if t.kind in _FOREIGN), len(tokens))]
    for length in range(len(run), 0, -1):
        part, dropped = run[:length], run[length:]
        suffix = _SUFFIX.match(text, part[-1].end)
        end = suffix.end() if suffix else part[-1].end
        if _WORD_GOES_ON.match(text, end) or (dropped and dropped[0].end == part[-1].end):
            continue
        joined = bool(_JOINS.match(text, end))
        if not (cues.opens(part, joined=joined) and (joined or cues.closes(part))):
            continue
        try:
            said = read(text[:end], context.day_first)
        except NotATimeError:
            continue
        if isinstance(_refusal(said, context), NotATimeError):
            continue
        if dropped and not joined and cues.continues(dropped):
            raise WhenError(UNCLEAR)
        return Found(text[:end], 0, said, run[0].kind not in cues.PREPOSITIONS)
    return None


def trailing(
    text: str, context: Context, *, due: bool = False, clause: bool = False
) -> Found | None:
    """The longest time that the text ends with. It may have to be a `due` date, or be allowed to
    be a `clause` such as "until March"."""
    offset = max(0, len(text) - LONGEST_PHRASE)
    tokens = [NOTHING, *tokenise(text[offset:])]
    foreign = [n for n, token in enumerate(tokens) if token.kind in _FOREIGN]
    refusal: WhenError | None = None
    for at in range(max([*foreign, bool(offset)]) + 1, len(tokens)):
        part, before = tokens[at:], tokens[at - 1]
        start = offset + part[0].start
        if before.end > part[0].start or text[start - 1 : start].strip(" \t\n\u00a0(,"):
            continue  # in the middle of a word
        is_clause = clause and cues.is_clause(part)
        opens = cues.opens_due(part, before, text[start:]) if due else cues.opens(part)
        if not (opens or is_clause) or (refusal and not cues.stands_alone(part, before)):
            continue
        article = _ARTICLE.search(text, max(0, start - 20), start)
        if article and _takes_article(part[0], article[1].lower()):
            start, part = article.start(), [replace(part[0], lead=""), *part[1:]]
        if cues.is_owned(part[0], before):
            continue
        phrase = re.sub(r"(?<!\.[mM])\.+$", "", text[start:].rstrip(" !?)"))
        if _LOOSE_NUMBER.search(phrase):  # "tomorrow (2)" names no hour
            continue
        try:
            said = read(phrase, context.day_first)
        except WhenError as error:
            if cues.is_plain(part) or not isinstance(error, NotATimeError):
                refusal = refusal or error
            continue
        problem = None if is_clause else _refusal(said, context)
        if isinstance(problem, NotATimeError):
            refusal = refusal or (problem if cues.is_plain(part) else None)
        # In "book the flight on 5 March tomorrow", the first date is the text's own.
        elif not (problem and _ends_in_another(part)):
            return Found(phrase, start, said)
    if refusal:
        raise WhenError(str(refusal))
    return None


def is_half_a_time(said: Said, rest: str, *, leads: bool) -> bool:
    """Whether the rest of the sentence seems to hold more of the time than was taken."""
    near = rest[:LONGEST_PHRASE] if leads else rest[-LONGEST_PHRASE:]
    words = re.findall(r"[\w']+", near.lower())[:: 1 if leads else -1]  # nearest first
    if not words:
        return False
    misspelt = words[0] not in _DAY_WORDS and not words[0].endswith("'s")
    if words[0] in _UNFINISHED or (misspelt and get_close_matches(words[0], _DAY_WORDS, 1, 0.85)):
        return True
    if leads and words[1:2] == ["time"]:  # a zone that is not known
        return True
    if not leads and said.repeats and not said.lasting and _FOR_A_WHILE.search(near):
        return True
    if not leads and not said.names_day and not set(cues.EVERY).isdisjoint(words[:3]):
        return True
    return not said.is_elapsed and _holds_what_is_missing(said, tokenise(near), leads=leads)


def _holds_what_is_missing(said: Said, tokens: list[Token], *, leads: bool) -> bool:
    tokens = [NOTHING, *tokens, NOTHING, NOTHING]
    for before, token, after, beyond in zip(*(tokens[n:] for n in range(4)), strict=False):
        is_last = not leads and after is NOTHING
        if not said.clocks:
            is_clock = after.kind in ("DIGITS", "NOON") or beyond.kind == "MERIDIEM"
            if token.kind == "AT" and is_clock:
                return True
            if is_last and token.kind == "DAYPART" and before.kind in ("AFTER", "BEFORE"):
                return True
        if not (said.names_day or said.repeats) and token.kind in ("TODAY", "WEEKDAY", "WEEKDAYS"):
            marked = token.kind == "TODAY" or before.kind in ("ON", "EVERY", "WHICH")
            if is_last and token.text in _DAY_WORDS and token.lead != "the":
                return True
            if marked and not cues.is_owned(token, before):
                return True
    return False


def _takes_article(token: Token, word: str) -> bool:
    """As in "the last day of May" and "about 5pm", where "the monthly" and "about Friday" don't."""
    if word.startswith("some"):
        return True
    if word == "about":
        return token.kind in ("NUMBER", "DIGITS")
    return token.kind in ("ORDINAL", "LAST", "UNIT", "EDGE", "WHICH", "COMING")


def _ends_in_another(part: list[Token]) -> bool:
    return any(cues.stands_alone(part[n:], part[n - 1]) for n in range(1, len(part)))


def _refusal(said: Said, context: Context) -> WhenError | None:
    try:
        resolve(said, context)
    except WhenError as error:
        return error
    return None

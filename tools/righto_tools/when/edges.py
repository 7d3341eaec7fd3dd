"""Tell a time at the edge of a sentence from words that only look like one."""

import re
from difflib import get_close_matches
from typing import NamedTuple

from .errors import NotATimeError, WhenError
from .grammar import LONGEST_PHRASE, read
from .phrases import resolve
from .said import Context, Said
from .tokens import NOTHING, Token, tokenise
from .wording import WEEKDAY_NAMES

_FOREIGN = {"WORD", "PLACE"}
_PREPOSITIONS = {"AT", "ON", "BY", "IN"}
_CLAUSES = {"STARTING", "UNTIL", "EXCEPT", "FOR", "FROM", "BETWEEN", "THROUGH", "COUNT"}
_NUMERALS = {"NUMBER", "ORDINAL", "DIGITS", "DECIMAL", "PAIR", "A", "AMOUNT", "HALF", "LAST"}
_EVERY = ("every", "each")
_MEALS = ("lunch", "dinner", "breakfast", "supper", "bedtime", "eve")
# After one of these, a date belongs to the text: "notes from today", "my Friday".
_OWNERS = {
    *("the", "a", "an", "my", "your", "our", "his", "their", "some", "any", "good", "happy"),
    *("for", "from", "of", "about", "since", "to", "than", "re", "is", "was"),
}
# A time that follows one of these is only the end of a longer one.
_UNFINISHED = {
    *("every", "each", "other", "next", "last", "past", "quarter", "half", "before", "after"),
    *("until", "till", "except", "between", "starting", "not", "or"),
}
_DAY_WORDS = ["tomorrow", "tonight", *(name.lower() for name in WEEKDAY_NAMES)]
_JOINS = re.compile(r"\s*$|\s*[,:;.!–—-]|\s+(to|that|about)\s", re.I)


class Found(NamedTuple):
    phrase: str
    start: int
    end: int
    said: Said
    is_bare: bool = False  # it opens with no preposition, as a name might


def leading(text: str, context: Context) -> Found | None:
    """The longest time that the text starts with."""
    tokens = tokenise(text[:LONGEST_PHRASE])
    run = tokens[: next((n for n, t in enumerate(tokens) if t.kind in _FOREIGN), len(tokens))]
    if not run:
        return None
    for length in range(len(run), 0, -1):
        part, end = run[:length], run[length - 1].end
        after = tokens[length] if length < len(tokens) else NOTHING
        if after.end == end or text[end : end + 1].isalnum() or re.match(r"[-'’/]\w", text[end:]):
            continue
        sharp = re.compile(r"( ?-?ish| sharp|\))\b", re.I).match(text, end)
        end = sharp.end() if sharp else end
        joined = bool(_JOINS.match(text, end))
        if not (_opens(part, joined=joined) and (joined or _closes(part))):
            continue
        try:
            said = read(text[:end], context.day_first)
            _check_is_time(said, context)
        except NotATimeError:
            continue
        except WhenError:
            if joined or not _stands_alone(run[length - 1 :]):
                raise
            continue
        dropped = [token for token in run[length:] if token.kind != "VAGUE" or not joined]
        if not joined and dropped and _continues(dropped):
            raise WhenError(_cut_short(text[: run[-1].end], context))
        return Found(text[:end], 0, end, said, run[0].kind not in _PREPOSITIONS)
    return None


def trailing(
    text: str, context: Context, *, cautious: bool = False, completes: Said | None = None
) -> Found | None:
    """The longest time that the text ends with. One that `completes` a series may be a clause."""
    offset = max(0, len(text) - LONGEST_PHRASE)
    tokens = tokenise(text[offset:])
    first = max((n + 1 for n, t in enumerate(tokens) if t.kind in _FOREIGN), default=0)
    refusal: WhenError | None = None
    for at in range(max(first, 1 if offset else 0), len(tokens)):
        part, before = tokens[at:], tokens[at - 1] if at else NOTHING
        start = offset + part[0].start
        if before.end > part[0].start or (start and text[start - 1] not in " \t\n\u00a0(,"):
            continue
        is_clause = bool(completes and completes.repeats) and _is_clause(part)
        if not is_clause and not (_opens_due(part, text[start:]) if cautious else _opens(part)):
            continue
        if part[0].lead == "the" and part[0].kind in ("ORDINAL", "LAST", "UNIT", "EDGE", "WHICH"):
            start = text.lower().rfind("the", 0, start) if text.isascii() else start
        elif _is_owned(part[0], before):
            continue
        phrase = text[start:].rstrip(" !?)").removesuffix("." if text[-3:-2] != "." else "")
        if refusal and not (_stands_alone(part) and before.kind not in _LINKS):
            continue
        try:
            said = read(phrase, context.day_first)
            if not is_clause:
                _check_is_time(said, context)
        except NotATimeError as error:
            refusal = refusal or (error if _is_plain(part) and not _stands_alone(part) else None)
        except WhenError as error:
            refusal = refusal or error
        else:
            if _conflicts(said, context) and any(
                _stands_alone(part[n:]) and part[n - 1].kind not in _LINKS
                for n in range(1, len(part))
                if part[n].start >= part[n - 1].end
            ):
                continue  # the first date is the text's own: "book the 5 March flight tomorrow"
            return Found(phrase, start, len(text), said)
    if refusal:
        raise WhenError(str(refusal))
    return None


_LINKS = {"AND", "TO", "AFTER", "BEFORE", "FROM", "UNTIL", "EXCEPT", "STARTING", "THROUGH", "AT"}


def is_half_a_time(said: Said, rest: str, *, leads: bool) -> bool:
    """Whether the rest of the sentence seems to hold more of the time than was taken."""
    near = rest[:LONGEST_PHRASE] if leads else rest[-LONGEST_PHRASE:]
    words = re.findall(r"[\w']+", near.lower())
    if not words:
        return False
    if leads:
        if words[0] in _UNFINISHED - {"half", "quarter", "other"} or words[1:2] == ["time"]:
            return True
    elif words[-1] in _UNFINISHED or not {"every", "each"}.isdisjoint(words[-3:-1]):
        return words[-1] in _UNFINISHED - {"half", "quarter", "other"} or not said.names_day
    nearest = words[0 if leads else -1]
    if nearest not in _DAY_WORDS and get_close_matches(nearest, _DAY_WORDS, 1, 0.85):
        return not nearest.endswith("'s")
    if said.wait and said.wait.seconds:
        return False
    tokens = [NOTHING, *tokenise(near), NOTHING, NOTHING]
    lacks_day = not (said.names_day or said.repeats)
    for at in range(1, len(tokens) - 2):
        before, token, after = tokens[at - 1 : at + 2]
        is_last = not leads and after is NOTHING
        if token.kind == "AT" and not said.clocks:
            timed = after.kind in ("DIGITS", "NOON") or tokens[at + 2].kind == "MERIDIEM"
            if timed and not any(span.seconds for span in said.every):
                return True
        elif token.kind == "DAYPART" and not leads and not said.clocks:
            if before.kind in ("AFTER", "BEFORE") and after is NOTHING:
                return True
        elif lacks_day and token.kind in ("TODAY", "WEEKDAY", "WEEKDAYS") and token.lead != "the":
            marked = token.kind == "TODAY" or before.kind in ("ON", "EVERY", "WHICH")
            if (is_last and len(token.text) > 4) or (marked and not _is_owned(token, before)):
                return True
    return False


def _check_is_time(said: Said, context: Context) -> None:
    """Raise NotATimeError for "in March" and the like. Other refusals wait for the whole time."""
    try:
        resolve(said, context)
    except NotATimeError:
        if not (said.period and said.period[1] == 0):  # "this week" may be completed later
            raise
    except WhenError:
        pass


def _conflicts(said: Said, context: Context) -> bool:
    try:
        resolve(said, context)
    except WhenError:
        return True
    return False


def _cut_short(phrase: str, context: Context) -> str:
    try:
        resolve(read(phrase, context.day_first), context)
    except WhenError as error:
        return str(error)
    return "I can't tell where the time ends. Put “to” after it, as in “at 3pm to call Bob”."


def _opens(part: list[Token], *, joined: bool = False) -> bool:
    """Whether these tokens start as a time does. One that is `joined` is followed by "to"."""
    first, second = part[0], part[1] if len(part) > 1 else NOTHING
    kinds = [token.kind for token in part]
    if first.kind in _PREPOSITIONS or (joined and first.kind == "FOR"):
        if second.kind in ("WEEKDAY", "WEEKDAYS"):
            return first.kind in ("ON", "BY", "FOR", "AT") and _is_weekday(second)
        if second.kind == "NUMBER" and len(part) == 2:
            return first.kind == "AT" or joined
        if first.kind == "ON" and second.kind in ("TODAY", "NUMBER", "DECIMAL"):
            return second.kind != "TODAY" and (joined or "MONTH" in kinds)
        return first.text != "+" or joined
    if first.kind == "EVERY":
        return first.text in _EVERY or (first.text not in ("all", "per") and first.lead != "the")
    if first.kind in ("WEEKDAY", "WEEKDAYS"):
        is_word = len(first.text) <= 4 or len(first.value) > 1
        return _is_weekday(first) and (joined or not is_word or len(part) > 1)
    if first.kind in ("TODAY", "WHICH", "COMING", "SAME_TIME", "NOON", "DATE"):
        return True
    if first.kind == "MONTH":
        return second.kind in ("NUMBER", "ORDINAL", "DASH", "SLASH")
    if first.kind == "DAYPART":
        return joined or first.text.startswith(("first", "end", "eod", "cob", "close"))
    if first.kind in ("STARTING", "FROM", "BETWEEN", "COUNT", "OTHER"):
        return not {"EVERY", "WEEKDAYS", "A"}.isdisjoint(kinds) or kinds.count("WEEKDAY") > 1
    if first.kind == "EDGE":
        return second.kind == "OF" or joined
    if first.kind == "HOLIDAY":
        return joined
    if first.kind in _NUMERALS or first.kind == "UNIT":
        return (
            joined
            and len(part) > 1
            or _opens_with_number(part)
            or (joined and first.kind in ("DIGITS", "PAIR"))
        )
    return False


def _opens_with_number(part: list[Token]) -> bool:
    kinds = [token.kind for token in part[:6]] + [""] * 3
    if kinds[1] in ("MERIDIEM", "OCLOCK", "MONTH", "PAST") or kinds[1:3] == ["OF", "MONTH"]:
        return kinds[0] != "A" and kinds[0] != "UNIT" or kinds[1] == "PAST"
    if kinds[0] in ("DIGITS", "PAIR"):
        return kinds[1] in ("TODAY", "ON", "AT", "WEEKDAY", "EVERY", "ZONE", "WHICH", "IN")
    if kinds[0] in ("ORDINAL", "LAST"):
        of_period = "OF" in kinds[1:5] or kinds[2] == "IN"
        return (of_period and kinds[1] != "ON") or kinds[:2] == ["LAST", "WEEKDAY"]
    if kinds[1] == "TIMES":
        return kinds[2] in ("A", "EVERY")
    at = 1 if kinds[0] == "UNIT" else 2
    is_span = kinds[at - 1] in ("UNIT", "WEEKDAYS")
    return is_span and any(
        kind in ("LATER", "AFTER", "BEFORE", "FROM", "PAST", "TO")
        for kind in kinds[at : at + 3 : 2]
    )


def _opens_due(part: list[Token], typed: str) -> bool:
    first, second = part[0], part[1] if len(part) > 1 else NOTHING
    if typed[0].isupper() and not typed.isupper() and first.kind not in ("BY", "WEEKDAY"):
        return False  # part of a title
    if first.kind == "BY":
        return _opens(part) and not (
            second.kind in ("UNIT", "DAYPART")
            and len(part) == 2
            and second.text in ("night", "day")
        )
    if first.kind == "WEEKDAY":
        return _opens(part) and any(token.kind in ("MERIDIEM", "DIGITS", "MONTH") for token in part)
    if first.kind == "AT":
        return any(
            token.kind in ("MERIDIEM", "DIGITS", "NOON", "TODAY", "WEEKDAY") for token in part
        )
    if first.kind == "IN":
        return second.kind in _NUMERALS and _opens(part)
    if first.kind == "EVERY":
        return first.text in _EVERY
    if first.kind == "NUMBER":
        return second.kind == "MERIDIEM" and len(part) > 2
    return first.kind in ("ON", "TODAY", "WHICH") and _opens(part)


def _closes(part: list[Token]) -> bool:
    """Whether the last token is surely the time's, with no "to" after it to say so."""
    last, before = part[-1], part[-2] if len(part) > 1 else NOTHING
    if last.kind in ("NUMBER", "DECIMAL"):
        return (
            before.kind in ("AT", "MONTH", "PAST", "TO", "AND")
            or last.text[:2] == "20"
            and len(last.text) == 4
        )
    if before.end == last.end:  # "daily", "tonight"
        return last.kind == "DAYPART" and before.kind == "TODAY"
    if last.kind == "MONTH":
        return before.kind in ("NUMBER", "ORDINAL", "OF", "IN", "UNTIL")
    if last.kind == "WEEKDAY" and len(last.text) <= 4:
        return before.kind in ("ON", "EVERY", "WHICH", "AND", "OTHER", "WEEKDAY", "TO")
    if last.kind == "ZONE":
        return len(last.text) <= 4 or not last.text.isalpha()
    if last.kind == "ORDINAL":
        return before.kind in ("MONTH", "ON", "AND") or last.lead == "the"
    return (
        last.kind not in ("HOLIDAY", "LAST", "EDGE", "PAIR", "WHICH")
        and last.text not in _MEALS
        or before.kind in ("ON", "AT")
    )


def _continues(dropped: list[Token]) -> bool:
    """Whether the tokens after a leading time are plainly more of it."""
    kinds = [token.kind for token in dropped]
    plain = {"MERIDIEM", "DIGITS", "TODAY", "NOON", "OCLOCK", "VAGUE"}
    return not plain.isdisjoint(kinds) or (kinds[0] in ("AND", "ON") and "WEEKDAY" in kinds)


def _is_weekday(token: Token) -> bool:
    return token.lead != "the" or len(token.value) > 1


def _is_clause(part: list[Token]) -> bool:
    by_the_clock = any(
        t.kind == "UNIT" and t.value[0] in ("minute", "hour", "second") for t in part
    )
    return part[0].kind in _CLAUSES and not by_the_clock


def _is_owned(token: Token, before: Token) -> bool:
    if token.kind in _PREPOSITIONS or token.text in _EVERY:
        return False
    return (
        token.lead in ("the", "about")
        and token.kind != "NUMBER"
        or (before.text in _OWNERS and token.lead != ",")
    )


def _is_plain(part: list[Token]) -> bool:
    """Whether it starts with words that can only be a time."""
    first, second = part[0], part[1] if len(part) > 1 else NOTHING
    named = second.kind in ("WEEKDAY", "WEEKDAYS", "DIGITS") or any(
        t.kind == "MERIDIEM" for t in part[:3]
    )
    return (
        first.text in _EVERY
        or first.kind == "TODAY"
        or (first.kind in ("ON", "AT") and named)
        or (first.kind == "WEEKDAY" and len(first.text) > 4)
    )


def _stands_alone(part: list[Token]) -> bool:
    """Whether it needs nothing before it: "tomorrow at 9", "in 10 minutes"."""
    is_wait = part[0].kind == "IN" and any(token.kind == "UNIT" for token in part[1:4])
    return part[0].kind == "TODAY" or is_wait

"""Cues that words at the edge of a sentence are a time, and not the sentence's own."""

from .tokens import NOTHING, Token

PREPOSITIONS = {"AT", "ON", "BY", "IN"}
EVERY = ("every", "each")

_NUMERALS = {"NUMBER", "ORDINAL", "DIGITS", "DECIMAL", "PAIR", "A", "AMOUNT", "HALF", "LAST"}
_CLOCKS = {"MERIDIEM", "DIGITS", "NOON"}
_AFTER_A_CLOCK = {"MERIDIEM", "TODAY", "WEEKDAY", "EVERY", "ZONE", "ON", "AT"}
_ALSO_WORDS = {"sun", "sat", "wed", "weds", "weekend", "weekday", "workday"}
_MEALS = {"lunch", "dinner", "breakfast", "supper", "bedtime", "eve"}
# After one of these, a date belongs to the text: "notes from today", "my Friday".
_OWNERS = {
    *("a", "an", "my", "your", "our", "his", "their", "some", "any", "good", "happy"),
    *("for", "from", "of", "since", "to", "than", "re", "is", "was"),
}
_DUE_OWNERS = {"on", "in", "plan", "review", "prepare", "schedule", "summarise", "summarize"}


def opens(part: list[Token], *, joined: bool = False) -> bool:
    """Whether tokens start as a time does. Less is asked of those `joined` on by "to" or ":"."""
    first, kinds = part[0], _kinds(part)
    match first.kind:
        case "AT" | "ON" | "BY" | "IN":
            return _opens_with_preposition(part, joined=joined)
        case "TODAY" | "WHICH" | "COMING" | "SAME_TIME" | "NOON" | "DATE":
            return True
        case "EVERY":  # but not "the monthly report" or "all day"
            return first.text in EVERY or (first.text not in ("all", "per") and first.lead != "the")
        case "WEEKDAY" | "WEEKDAYS":
            return _is_weekday(first) and (joined or len(part) > 1 or first.text not in _ALSO_WORDS)
        case "MONTH":
            return kinds[1] in ("NUMBER", "ORDINAL", "DASH", "SLASH")
        case "DAYPART":  # "end of day" and "first thing", but not "movie night"
            return joined or first.text.startswith(("first", "end", "eod", "cob", "close"))
        case "FROM" if _looks_back(part):
            return joined
        case "STARTING" | "FROM" | "BETWEEN" | "COUNT" | "OTHER":
            return not {"EVERY", "WEEKDAYS", "A"}.isdisjoint(kinds) or kinds.count("WEEKDAY") > 1
        case "EDGE":
            return joined or kinds[1] == "OF"
        case "HOLIDAY" | "FOR" | "AFTER":
            return joined
        case "DIGITS" | "PAIR":  # but not "John 3:16"
            return joined or kinds[1] in _AFTER_A_CLOCK
    is_numeral = first.kind in _NUMERALS or first.kind == "UNIT"
    return is_numeral and ((joined and len(part) > 1) or _opens_with_numeral(kinds))


def _opens_with_preposition(part: list[Token], *, joined: bool) -> bool:
    first, second = [*part, NOTHING][:2]
    if second.kind in PREPOSITIONS:  # the verb's own, in "check in at 5"
        return first.text == "due" or second.text == "around"
    if second.kind in ("TODAY", "EVERY", "WHICH") and second.lead != "the":
        return first.kind == "BY" or (first.kind, second.text) == ("ON", "this")
    if second.kind in ("WEEKDAY", "WEEKDAYS"):
        return first.kind != "IN" and _is_weekday(second)
    if second.kind == "NUMBER" and len(part) == 2:
        return first.kind == "AT" or joined
    if first.kind == "ON" and second.kind in ("NUMBER", "DECIMAL"):
        return joined or "MONTH" in _kinds(part)
    return first.text != "+" or joined


def _opens_with_numeral(kinds: list[str]) -> bool:
    match kinds:
        case ["NUMBER" | "DECIMAL" | "ORDINAL", "MERIDIEM" | "OCLOCK" | "MONTH", *_]:
            return True
        case [_, "PAST", *_] | [_, "OF", "MONTH", *_] | ["LAST", "WEEKDAY", *_]:
            return True
        case [_, "TIMES", "A" | "EVERY", *_]:
            return True
        case ["ORDINAL" | "LAST", second, third, *_]:  # the last day of ..., first Monday in ...
            return ("OF" in kinds[1:5] and second != "ON") or (second, third) == ("WEEKDAY", "IN")
        case ["UNIT", after, *_] | [_, "UNIT" | "WEEKDAYS", after, *_]:
            return after in ("LATER", "AFTER", "BEFORE", "FROM", "PAST", "TO")
    return False


def opens_due(part: list[Token], before: Token, typed: str) -> bool:
    """Whether tokens can be nothing but a due date."""
    first, kinds = part[0], set(_kinds(part))
    if first.kind == "BY":
        return opens(part) and part[-1].text not in ("day", "night")
    if first.kind == "WEEKDAY":  # but not "Taco Tuesday"
        return opens(part) and not kinds.isdisjoint((*_CLOCKS, "MONTH"))
    if (typed[0].isupper() and not typed.isupper()) or before.text in _DUE_OWNERS:
        return False  # "USA Today", "plan next week"
    match first.kind:
        case "AT":
            return opens(part) and not kinds.isdisjoint((*_CLOCKS, "TODAY", "WEEKDAY"))
        case "IN":
            return opens(part) and _kinds(part)[1] in _NUMERALS
        case "ON":  # but not "focus on the first"
            is_word = len(part) == 2 and part[1].kind != "WEEKDAY" and part[1].text.isalpha()
            return opens(part) and not is_word
        case "NUMBER":
            return _kinds(part)[1] == "MERIDIEM" and len(part) > 2
    return first.text in EVERY or first.kind in ("TODAY", "WHICH")


def closes(part: list[Token]) -> bool:
    """Whether the last token is surely the time's, with no "to" after it to say so."""
    before, last = [NOTHING, *part][-2:]
    if before.end == last.end:  # one word for two tokens: "tonight", but not "daily standup"
        return before.kind == "TODAY"
    match last.kind:
        case "NUMBER" | "DECIMAL":
            is_year = len(last.text) == 4 and last.text.startswith("20")
            return is_year or before.kind in ("AT", "MONTH", "PAST", "TO", "AND")
        case "ORDINAL":
            return before.kind in ("MONTH", "ON", "AND") or last.lead == "the"
        case "MONTH":
            return before.kind in ("NUMBER", "ORDINAL", "OF", "IN", "UNTIL")
        case "WEEKDAY" if last.text in _ALSO_WORDS:
            return before.kind in ("ON", "EVERY", "WHICH", "AND", "OTHER", "WEEKDAY", "TO")
        case "ZONE":  # "PT" and "central time", but not "central park"
            return len(last.text) <= 4 or not last.text.isalpha()
    is_doubtful = last.kind in ("HOLIDAY", "LAST", "EDGE", "PAIR", "WHICH") or last.text in _MEALS
    return not is_doubtful or before.kind in ("ON", "AT")


def continues(dropped: list[Token]) -> bool:
    """Whether the tokens after a leading time are plainly more of it."""
    kinds = _kinds(dropped)
    has_more = not {*_CLOCKS, "TODAY", "OCLOCK", "VAGUE"}.isdisjoint(kinds)
    return has_more or (kinds[0] in ("AND", "ON") and "WEEKDAY" in kinds)


def is_clause(part: list[Token]) -> bool:
    """Whether tokens limit a series: "until March", but not "for 10 minutes" or "for the week"."""
    if _looks_back(part) or (_kinds(part)[:2] == ["FOR", "UNIT"] and part[1].lead == "the"):
        return False
    is_short = any(t.kind == "UNIT" and t.value[0] in ("second", "minute", "hour") for t in part)
    return part[0].kind in ("STARTING", "UNTIL", "EXCEPT", "FOR", "FROM") and not is_short


def _looks_back(part: list[Token]) -> bool:
    """As in "notes from yesterday" and "notes from this week", which start no series."""
    match [
        token.text if token.text in ("yesterday", "this", "last") else token.kind for token in part
    ]:
        case ["FROM", "yesterday" | "last", *_] | ["FROM", "this", "UNIT", *_]:
            return True
        case ["FROM", "WEEKDAY", "EVERY", "WEEKDAY", *_]:
            return True
    return False


def is_owned(token: Token, before: Token) -> bool:
    """Whether the word before a date makes it part of the text."""
    if token.kind in PREPOSITIONS or token.text in EVERY or token.lead == ",":
        return False
    return before.text in _OWNERS or token.lead in ("about", "the")


def is_plain(part: list[Token]) -> bool:
    """Whether tokens start with words that can only be a time."""
    first, kinds = part[0], _kinds(part)
    if first.kind in ("ON", "AT"):
        return kinds[1] in ("WEEKDAY", "WEEKDAYS", "DIGITS") or kinds[2] == "MERIDIEM"
    return first.text in EVERY or (first.kind == "WEEKDAY" and first.text not in _ALSO_WORDS)


def stands_alone(part: list[Token], before: Token) -> bool:
    """Whether a time needs nothing that came before it: "tomorrow at 9", "in 10 minutes"."""
    kinds = _kinds(part)
    links = ("AND", "TO", "AFTER", "BEFORE", "FROM", "UNTIL", "EXCEPT", "STARTING", "THROUGH", "AT")
    is_whole = kinds[0] == "TODAY" or (kinds[0] == "IN" and "UNIT" in kinds[1:4])
    return is_whole and before.kind not in links and before.end <= part[0].start


def _is_weekday(token: Token) -> bool:
    """Not so in "the sun", though "at the weekend" is a time."""
    return token.lead != "the" or len(token.value) > 1


def _kinds(part: list[Token]) -> list[str]:
    """Padded, so that looking a little ahead is safe."""
    return [token.kind for token in part] + ["", ""]

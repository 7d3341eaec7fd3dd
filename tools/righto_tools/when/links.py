"""Settle the joining words: does "to" make a range or end a series? Most are simply dropped."""

from .errors import EXAMPLES, NotATimeError
from .tokens import NOTHING, Token

_GLUE = {"AT", "ON", "BY", "OF", "IN", "FOR"}
_RANGE = {"TO", "THROUGH", "UNTIL", "DASH"}
_CLAUSES = {"STARTING", "FROM", "UNTIL", "EXCEPT", "COUNT", "BETWEEN"}
_SILENT = {"EVERY", "STARTING", "EXCEPT", "OCLOCK", "AND_A_HALF", "SAME_TIME"}
_WHOLE_DATES = {"MONTH", "DAY", "DATE", "YEAR", "TODAY", "HOLIDAY"}
_FAMILIES = {
    **dict.fromkeys(("HOUR", "NOON", "MERIDIEM", "OCLOCK", "PAST"), "time"),
    **dict.fromkeys(("WEEKDAY", "WEEKDAYS"), "weekday"),
    **dict.fromkeys(("DAY", "NTH"), "day"),
    **dict.fromkeys(("MONTH", "DATE"), "date"),
}


def link(tokens: list[Token], *, hourly: bool) -> list[Token]:
    """The tokens with each joining word turned into one of the grammar's links, or dropped."""
    if not tokens or tokens[-1].kind in _GLUE | _RANGE | {"AND", "FROM", "BETWEEN"}:
        raise NotATimeError(f"That time seems to be unfinished. {EXAMPLES}")
    repeats = hourly or any(token.kind in ("EVERY", "WEEKDAYS") for token in tokens)
    linked: list[Token] = []
    opener = ""  # a "from" or "between" that still awaits its other end
    skipping = False
    for at, token in enumerate(tokens):
        kind, before = token.kind, linked[-1] if linked else NOTHING
        if kind in _GLUE:
            if kind == "BY" and not repeats and not linked:
                linked.append(token.recast("_BY"))
            elif kind == "ON" and before.kind in _WHOLE_DATES and _in_clause(linked):
                linked.append(token.recast("_RESUME"))
                skipping = False
            elif kind in ("IN", "FOR") and tokens[at + 1].kind == "AMOUNT":
                linked.append(token.recast("_" + kind))
        elif kind in ("FROM", "BETWEEN"):
            counted = before.kind in ("UNIT", "WEEKDAY", "AND_A_HALF") and not repeats
            if counted and any(earlier.kind == "AMOUNT" for earlier in linked):
                linked.append(Token("AFTER", 1, token.text))
            else:
                opener = kind
                if not skipping or _family(_next(tokens, at)) == "time":
                    linked.append(token.recast("_FROM"))
        elif kind in _RANGE or (kind == "AND" and opener == "BETWEEN"):
            _link_range(linked, token, tokens[at + 1 :], bool(opener), skipping)
            opener = ""
        elif kind in ("AND", "SLASH"):
            linked += _link_list(linked, token, _next(tokens, at), skipping)
        else:
            alike = _family(before) == _family(token)
            if token.lead == "-" and alike and kind in ("WEEKDAY", "WEEKDAYS", "MONTH"):
                linked.append(token.recast("_THROUGH"))
            if skipping and kind == before.kind and kind in ("HOLIDAY", "DATE", "TODAY"):
                linked.append(token.recast("_EXCEPT"))
            skipping = kind == "EXCEPT" or (skipping and kind not in ("EVERY", "STARTING"))
            linked.append(token.recast("_" + kind) if kind in _SILENT else token)
    return [token.recast("_STARTING") if token.kind == "_FROM" else token for token in linked]


def _link_range(
    linked: list[Token], token: Token, ahead: list[Token], opened: bool, skipping: bool
) -> None:
    before, after = linked[-1] if linked else NOTHING, _next(ahead, -1)
    family = _family(before)
    alike = family == _family(after) and family in ("time", "weekday", "day", "date")
    if family == "date":  # "March to May" is a range of months, "3 March to 5 May" is not
        alike = before.kind == after.kind == "MONTH" and not opened
        alike = alike and all(other.kind != "DAY" for other in [*linked[-2:], *ahead[:2]])
    if alike and family == "day":
        alike = before.kind == after.kind == "DAY" and not (opened and _near_month(linked, ahead))
    if alike and token.kind == "UNTIL":  # "at 9 until 5pm" and "every Monday until Friday" end
        alike = opened and family == "time"
    if alike:
        start = next((at for at in reversed(range(len(linked))) if _opens(linked, at)), None)
        if opened and start is not None:
            del linked[start]
        linked.append(token.recast("_THROUGH"))
    elif token.kind == "DASH" and not (opened or (skipping and token.start > before.end)):
        if "time" not in (family, _family(after)) and _is_date_range(before, after, token):
            linked.append(token.recast("_UP_TO" if skipping else "_UNTIL_END"))
    elif (
        token.kind == "DASH"
        and {before.kind, after.kind} <= {"DAY", "MONTH", "YEAR"}
        and (before.end == token.start and token.end == after.start)
    ):
        return  # inside a date: 22-Feb
    elif skipping and (opened or token.kind != "UNTIL"):
        linked.append(token.recast("_UP_TO"))
    else:
        linked.append(token.recast("_UNTIL" if token.kind == "UNTIL" else "_UNTIL_END"))


def _link_list(linked: list[Token], token: Token, after: Token, skipping: bool) -> list[Token]:
    """A list may only go on with more of the same; anything else would be two schedules."""
    before = linked[-1] if linked else NOTHING
    if after.kind in _CLAUSES or (token.kind == "SLASH" and "MONTH" in (before.kind, after.kind)):
        return []
    if token.kind == "SLASH" and "YEAR" in (before.kind, after.kind):
        return []
    if skipping:
        same = before.kind == after.kind and before.kind in ("DAY", "NTH")
        return [] if same else [token.recast("_EXCEPT")]
    if any(_family(earlier) == _family(after) for earlier in linked):
        return []
    raise NotATimeError("That sounds like more than one time. Give them one at a time.")


def _in_clause(linked: list[Token]) -> bool:
    """Whether a start, an end or an exception has been opened."""
    return any(
        token.kind.startswith(("_FROM", "_STARTING", "_UNTIL", "_EXCEPT")) for token in linked
    )


def _opens(linked: list[Token], at: int) -> bool:
    """Whether this is the "from" of the range that the linked tokens end with."""
    family = _family(linked[-1])
    return linked[at].kind == "_FROM" and all(_family(t) == family for t in linked[at + 1 :])


def _is_date_range(before: Token, after: Token, dash: Token) -> bool:
    spaced = before.end < dash.start
    dates = {before.kind, after.kind} <= {"DAY", "MONTH", "DATE", "YEAR"}
    return dates and (spaced or before.kind == "DATE")


def _near_month(linked: list[Token], ahead: list[Token]) -> bool:
    """In "from March 3 to 5 April" the days belong to different months."""
    behind = len(linked) > 1 and linked[-2].kind == "MONTH"
    return behind and any(token.kind == "MONTH" for token in ahead[:3])


def _next(tokens: list[Token], at: int) -> Token:
    skipped = _GLUE | {"EVERY", "WHICH"}
    return next((token for token in tokens[at + 1 :] if token.kind not in skipped), NOTHING)


def _family(token: Token) -> str:
    return _FAMILIES.get(token.kind.lstrip("_"), token.kind)

"""Does the comparing that a condition needs, since a small model can take 4 for less than 0."""

import re
from collections.abc import Iterator

from righto.agent.guiding.talk import LISTS, Talk, items_in
from righto.agent.words import FIGURES, WEEKDAY, content
from righto_tools.kit import Call

NUMBER = rf"-?{FIGURES}"
LESS = r"below|under|(?:less|lower|colder|cooler|cheaper|fewer|smaller) than"
MORE = r"above|over|exceeds?|(?:more|higher|warmer|hotter|greater|bigger) than"
SCALE = r" ?(?:%|(?:k|m|bn|grand|hundred|thousand|[mb]illion|percent)\b)"
LIMIT = re.compile(
    rf"(?i)\b(?:(?P<less>{LESS})|{MORE}) "
    rf"(?:[$£€]?(?P<figure>(?>{NUMBER}))(?!{SCALE}) ?°?(?P<unit>[CF]\b|cel|fah)?"
    r"|(?P<zero>zero|freezing))"
)
SUM = re.compile(rf" [=≈] [$£€]?({NUMBER})")
NOW = re.compile(r": (-?\d+)°([CF])")
DAY = re.compile(
    r"(?P<name>\w[\w ]*): .*high (?P<high>-?\d+)°(?P<unit>[CF]), low (?P<low>-?\d+)°[CF]"
    r"(?: \((?P<chance>\d+)% chance of rain)?"
)
RAIN = re.compile(
    r"(?i)(?P<dry>\bdry\b|(?:\bno|\bnot|n['’]t)(?: \w+){,2} rain)|\b(?:rain|wet\b|showers)"
)
OTHER_READINGS = re.compile(r"(?i)%|\b(?:wind|humid|feel|chance|percent)")
REQUEST = re.compile(r"(?i)\b(?:add|put|stick|pop|make|set|remind|ping|nudge|move|cancel|remove)\b")
TURNED_ROUND = re.compile(r"(?i)\b(?:unless|except|no|not|or|anyway|regardless|even)\b|n['’]t\b")
NO_ALTERNATIVE = re.compile(
    r"(?i)[.,;] (?:(?:otherwise|if not),? )?"
    r"(?:no (?:point|need|worries)|don['’]?t bother|never ?mind|(?:leave|forget|skip) it)"
    r"(?: otherwise| if not)?\W*$"
)
LIKELY = 50

Answered = tuple[str, bool]  # a question, and whether the answer is yes


def findings(talk: Talk) -> str:
    """The note that goes with the result of a turn's one look-up."""
    found = [f"{question}? {'Yes' if yes else 'No'}." for question, yes in _weighed(talk)]
    if (result := _only_result(talk)) and talk.made[0].tool in LISTS:
        found += _presence(talk.message, result)
    return f"\n({' '.join(found)})" if found else ""


def is_ruled_out(talk: Talk) -> bool:
    """Whether the one thing asked for hangs on a condition that, as worded, does not hold."""
    rest = RAIN.sub("", NO_ALTERNATIVE.sub("", talk.message))
    is_plain = len(REQUEST.findall(rest)) <= 1 and not TURNED_ROUND.search(rest)
    return is_plain and [yes for _, yes in _weighed(talk)] == [False]


def is_there_already(change: Call, talk: Talk) -> bool:
    """Whether it adds the very item that a look-up has just found."""
    adds = {"add_todo": "list_todos", "set_reminder": "list_reminders"}
    if not (talk.results and talk.made[0].tool == adds.get(change.tool)):
        return False
    if re.search(rf"(?i)\b{WEEKDAY}\b", _condition(talk.message)):
        return False
    text = content(str(change.arguments.get("text")))
    rows = map(content, _alike(talk.message, talk.results[0]))
    # Oat milk is not milk, but a reminder is known by any one of its words.
    is_a_name = change.tool == "set_reminder" and len(text) == 1
    return any(text == row or (is_a_name and text <= row) for row in rows)


def _only_result(talk: Talk) -> str:
    return talk.results[0] if len(talk.made) == len(talk.results) == 1 else ""


def _weighed(talk: Talk) -> Iterator[Answered]:
    """The day may be named anywhere, but the test is in the condition, and not in the request."""
    if not (result := _only_result(talk)) or talk.made[0].tool in LISTS:
        return
    days, condition = list(DAY.finditer(result)), _condition(talk.message)
    if days and OTHER_READINGS.search(condition):
        return
    named = _named(days, condition) or _named(days, talk.message) or days
    day = named[0] if len(named) == 1 else None
    if day and day["chance"] and (rain := RAIN.search(condition)):
        question = "Will it stay dry" if rain["dry"] else "Will it rain"
        yield question, (int(day["chance"]) >= LIKELY) != bool(rain["dry"])
    if not (limit := LIMIT.search(condition)):
        return
    if total := SUM.search(result):
        yield from _compared(limit, "", total[1])
    elif day:
        yield from _compared(limit, day["unit"], day["high"], day["low"])
    elif now := NOW.search(result):
        yield from _compared(limit, now[2], now[1])


def _named(days: list[re.Match[str]], text: str) -> list[re.Match[str]]:
    return [day for day in days if day["name"].lower() in text.lower()]


def _condition(message: str) -> str:
    """What comes before the request or, if the request opens the message, after its "if"."""
    before, *after = REQUEST.split(message, maxsplit=1)
    if after and re.search(r"(?i)\b(?:if|unless|should|provided|below|above)\b|\?", before):
        return before
    found = re.search(r"(?i)\b(?:if|unless|provided|as long as)\b[^,.]*", message)
    return found[0] if found else ""


def _compared(limit: re.Match[str], unit: str, *values: str) -> Iterator[Answered]:
    """Nothing if the units differ, or a day's high and low lie on either side of the limit."""
    bound = limit["figure"] or ("32" if (limit["zero"].lower(), unit) == ("freezing", "F") else "0")
    gaps = [float(value.replace(",", "")) - float(bound.replace(",", "")) for value in values]
    answers = {gap < 0 if limit["less"] else gap > 0 for gap in gaps}
    if len(answers) == 1 and (limit["unit"] or unit)[:1].upper() == unit:
        yield f"Is {values[0]} {limit[0].strip()}", answers.pop()


def _presence(message: str, result: str) -> Iterator[str]:
    if alike := _alike(message, result):
        yield f"It already has “{'”, “'.join(alike)}”."
    elif not (content(" ".join(items_in(result))) & content(message) or "\nPage " in result):
        yield "That is missing from it."


def _alike(text: str, listing: str) -> list[str]:
    """A row's first word is often a verb that many share, as in "call the vet"."""
    said = content(text)
    return [row for row in items_in(listing) if content(row.partition(" ")[2] or row) & said]

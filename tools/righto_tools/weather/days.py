"""Which days a question about the weather covers."""

import re
from datetime import date, timedelta

from righto_tools.kit import Clock

NOW = r"(?:right )?now|rn|atm|currently|at the moment|at present"
WEEKEND = r"(?:(?:this|the) (?:coming )?|(?P<next>next ))?weekend"
WEEK = r"(?:(?:the )?rest of )?(?:(?:this|the(?: next| coming)?) )?week(?:ly| ahead)?|forecast"
COUNTS = {"two": 2, "three": 3, "five": 5, "seven": 7, "ten": 10}
RUN = rf"(?:the )?(?:next |coming )?(?P<count>\d\d?|few|{'|'.join(COUNTS)})[ -]days?"
WEEKDAY = (
    r"(?:(?:this|next) )?"
    r"(?:(?:mon|tues|wednes|thurs|fri|satur|sun)day|mon|tues?|wed|thu|thurs|fri|sat|sun)"
)
MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
NTH = r"(?:the )?\d\d?(?:st|nd|rd|th)?"
DATE = (
    rf"(?:{NTH} (?:of )?{MONTH}|{MONTH} {NTH})(?:,? \d{{4}})?|\d+[/-]\d+(?:[/-]\d+)?|the \d\d?\w\w"
)
SPAN = r"(?:\d+|a|one|two|three|four|five|six|seven|eight|nine|ten) (?:day|week)s?"
ONE_DAY = (
    rf"today|(?:the )?day after tomorrow|tomorrow|tmrw?|{WEEKDAY}(?: (?:this|next) week)?|{DATE}"
    rf"|in {SPAN}|{SPAN} from (?:now|today)"
)

DAY = re.sub(r"\?P<\w+>", "?:", rf"(?:{ONE_DAY}|{WEEKEND}|{WEEK}|next week|{RUN})")

PART_OF_DAY = r"(?:morning|afternoon|evening|night)"
LATER_TODAY = rf"later(?: on)?(?: today| tonight)?|tonight|overnight|(?:later )?this {PART_OF_DAY}"
ANY_DAY = rf"(?P<day>{NOW}|{DAY}(?: {PART_OF_DAY})?|{LATER_TODAY}|yesterday)"


def split_day(text: str) -> tuple[str, str]:
    """ "Paris tomorrow" or "tomorrow in Paris" as the words for a place and for a day."""
    for pattern in (
        rf"(?:(?P<place>.+?),? )??(?:on |for |over |at |of |during |in (?=the ))?{ANY_DAY}",
        rf"(?:on |for )?{ANY_DAY},? (?P<place>(?:(?:in|for|at) |(?<=today )|(?<=tomorrow )).+)",
    ):
        if found := re.fullmatch(pattern, text, re.IGNORECASE):
            return found["place"] or "", found["day"]
    return text, ""


def is_part_of_day(phrase: str) -> bool:
    return bool(re.search(rf"(?:{LATER_TODAY}|{PART_OF_DAY})$", phrase, re.IGNORECASE))


def days_meant(phrase: str, clock: Clock) -> list[date]:
    """The days that a phrase covers on the place's own clock. None at all means now."""
    words = re.sub(r"^(?:on|for|over|at(?= the w)) ", "", " ".join(phrase.lower().split()))
    today = clock.now.date()
    monday = today - timedelta(today.weekday())
    if re.fullmatch(rf"{NOW}|current|none|null|", words):
        return []
    if re.fullmatch(rf"today|{LATER_TODAY}", words):
        return [today]
    if re.fullmatch(WEEK, words):
        return _run(today, 7)
    if words == "next week":
        return _run(monday + timedelta(7), 7)
    if found := re.fullmatch(WEEKEND, words):
        saturday = monday + timedelta(12 if found["next"] else 5)
        return [day for day in _run(saturday, 2) if day >= today]
    if found := re.fullmatch(RUN, words):
        count = found["count"]
        return _run(today, int(count) if count.isdigit() else COUNTS.get(count, 4)) or [today]
    return [clock.day(words, "day", allow_past=True)]


def _run(first: date, count: int) -> list[date]:
    return [first + timedelta(days) for days in range(count)]

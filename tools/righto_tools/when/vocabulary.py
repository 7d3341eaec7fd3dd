"""Every word of the time language, with its kind and its value."""

from functools import cache
from typing import Any

from .holidays import HOLIDAYS
from .periods import WEEKEND, WORKDAYS
from .said import Clock, Daypart

Meaning = tuple[str, Any]

_WEEKDAYS = [
    "monday, mon",
    "tuesday, tue, tues, teusday, tusday",
    "wednesday, wed, weds, wednsday, wensday, wendsday, wedensday",
    "thursday, thu, thur, thurs, thrusday, thurday",
    "friday, fri, firday",
    "saturday, sat, saterday",
    "sunday, sun",
]
_MONTHS = [
    *("january, jan", "february, feb, febuary", "march, mar", "april, apr", "may", "june, jun"),
    *("july, jul", "august, aug", "september, sep, sept", "october, oct", "november, nov"),
    "december, dec",
]
_NUMBERS = (
    "zero, one, two, three, four, five, six, seven, eight, nine, ten, eleven, twelve, thirteen, "
    "fourteen, fifteen, sixteen, seventeen, eighteen, nineteen"
)
_TENS = "twenty, thirty, forty, fifty, sixty, seventy, eighty, ninety"
_ORDINALS = (
    "first, second, third, fourth, fifth, sixth, seventh, eighth, ninth, tenth, eleventh, twelfth, "
    "thirteenth, fourteenth, fifteenth, sixteenth, seventeenth, eighteenth, nineteenth, twentieth"
)
_WORKDAY = "weekday, week day, workday, work day, working day, business day"

_WORDS: dict[str, Meaning] = {
    # Joining words
    "at, @": ("AT", None),
    "on": ("ON", None),
    "by, due, no later than": ("BY", None),
    "in, within, during, +": ("IN", None),
    "of": ("OF", None),
    "for": ("FOR", None),
    "and, or, &, plus": ("AND", None),
    "to, up to": ("TO", None),
    "through, thru, up to and including": ("THROUGH", None),
    "until, till, til, 'til, untill, up until, ending, ends": ("UNTIL", None),
    "from": ("FROM", None),
    "between": ("BETWEEN", None),
    "starting, starts, starting from, beginning from, commencing, as of": ("STARTING", None),
    "except, except for, excluding, but not, but, not, apart from, other than": ("EXCEPT", None),
    "skip, skipping": ("EXCEPT", None),
    "-": ("DASH", None),
    "/": ("SLASH", None),
    "a, an, another": ("A", 1),
    # Words that add nothing
    "the, ,, ;, (, ), ~, about, approximately, approx, roughly, exactly, precisely": ("FILL", None),
    "sharp, ish, or so, more, please, just, only, inclusive, onwards": ("FILL", None),
    "on the dot, my time, local time, time, sometime, some time": ("FILL", None),
    "around, round about": ("AT", None),
    # Numbers
    "thirtieth": ("ORDINAL", 30),
    "fourty": ("NUMBER", 40),
    "oh, o": ("OH", None),
    "hundred": ("SCALE", 100),
    "thousand": ("SCALE", 1000),
    "couple, couple of, a couple, a couple of, a pair of": ("AMOUNT", 2),
    "other, alternate, alternating": ("OTHER", 2),
    "half, a half, half a, half an, half of a, ½": ("HALF", 0.5),
    "and a half, and an half, and half, and one half": ("AND_A_HALF", None),
    "last, final": ("LAST", -1),
    "penultimate, next to last, next to the last, last but one": ("ORDINAL", -2),
    "times, x, occurrences, occurrence": ("TIMES", None),
    "once, one time, 1 time": ("COUNT", 1),
    "twice": ("COUNT", 2),
    "thrice": ("COUNT", 3),
    # Lengths of time, as a unit and how many of it
    "seconds, sec, secs, s": ("UNIT", ("second", 1)),
    "minute, minutes, min, mins, m, minuts, mintues": ("UNIT", ("minute", 1)),
    "quarter of an hour, quarters of an hour, quarter hour": ("UNIT", ("minute", 15)),
    "half hour, half an hour, half a hour": ("UNIT", ("minute", 30)),
    "hour, hours, hr, hrs, h": ("UNIT", ("hour", 1)),
    "day, days, d, calendar day, calendar days": ("UNIT", ("day", 1)),
    "week, weeks, wk, wks, w, work week, working week": ("UNIT", ("week", 1)),
    "fortnight, fortnights": ("UNIT", ("week", 2)),
    "month, months, mo, mos, mth, mths": ("UNIT", ("month", 1)),
    "quarter, quarters, qtr, qtrs": ("UNIT", ("quarter", 1)),
    "year, years, yr, yrs, y": ("UNIT", ("year", 1)),
    "decade, decades": ("UNIT", ("year", 10)),
    "after": ("AFTER", 1),
    "before, prior to, ahead of": ("BEFORE", -1),
    "later, hence, out, from now, from right now, after now": ("LATER", 1),
    "ago, earlier": ("LATER", -1),
    # Times of day
    "o'clock, o clock, o' clock": ("OCLOCK", None),
    "past": ("PAST", 1),
    "noon, midday, mid day, noonish, noontime": ("NOON", Clock(12, half="24h")),
    "midnight, mid night, midnite": ("NOON", Clock(24, half="24h")),
    "on the hour, top of the hour": ("MINUTE", 0),
    "on the half hour": ("MINUTE", 30),
    "this time, same time": ("SAME_TIME", None),
    "morning, morn, first thing, start of day, start of the day, first thing in the morning": (
        "DAYPART",
        Daypart("morning", 9, range(13)),
    ),
    "afternoon, arvo": ("DAYPART", Daypart("afternoon", 14, range(12, 21))),
    "end of day, end of the day, eod, cob, close of business, end of business, close of play": (
        "DAYPART",
        Daypart("end of day", 17, range(14, 25)),
    ),
    "evening, eve": ("DAYPART", Daypart("evening", 18, range(15, 25))),
    "night, nite": ("DAYPART", Daypart("night", 20, range(17, 30))),
    "lunchtime, lunch time, lunch": ("DAYPART", Daypart("lunchtime", 12, range(11, 16))),
    "breakfast, early morning, early in the morning, mid morning, midmorning, late morning": (
        "DAYPART",
        Daypart("morning", None, range(13)),
    ),
    "early afternoon, mid afternoon, late afternoon": (
        "DAYPART",
        Daypart("afternoon", None, range(12, 21)),
    ),
    "dinner, dinnertime, supper, early evening, late evening": (
        "DAYPART",
        Daypart("evening", None, range(15, 25)),
    ),
    "late night, late at night, bedtime": ("DAYPART", Daypart("night", None, range(17, 30))),
    # Days
    "today, tdy": ("TODAY", 0),
    "now, right now": ("NOW", 0),
    "tomorrow, tmr, tmrw, tmw, tomoz, tomorow, tommorow, tommorrow, tomorrows": ("TODAY", 1),
    "overmorrow": ("TODAY", 2),
    "yesterday": ("TODAY", -1),
    "this, current": ("WHICH", 0),
    "coming, upcoming, this coming, this upcoming": ("COMING", 0),
    "next, following, nxt": ("WHICH", 1),
    "previous, this past": ("WHICH", -1),
    "start, beginning, begin": ("EDGE", 1),
    "middle, mid, ides": ("EDGE", 15),
    "end": ("EDGE", -1),
    "instance of, occurrence of": ("_AMONG", None),
    _WORKDAY: ("WEEKDAY", WORKDAYS),
    _WORKDAY.replace("day", "days"): ("WEEKDAYS", WORKDAYS),
    "weekend, week end, weekend day": ("WEEKDAY", WEEKEND),
    "weekends, weekend days": ("WEEKDAYS", WEEKEND),
    "every, evry, each, each and every, every single, per, all, repeat every, repeating every": (
        "EVERY",
        None,
    ),
    # Understood, but with no one meaning
    "a few, few, several, a while, a bit, a moment, soon, asap, someday": (
        "VAGUE",
        "is too vague. Give a number or a time, as in “in 3 hours”.",
    ),
    "bimonthly, bi monthly, semimonthly, semi monthly, biannually, bi annually": (
        "VAGUE",
        "can mean two things. Say “every 2 months” or name days: “the 1st and 15th of each month”.",
    ),
    "holidays, public holidays, bank holidays": (
        "VAGUE",
        "differ from place to place. Name the days, as in “except Christmas Day”.",
    ),
}

# Each stands for the comma-separated words on its right.
_SHORTHAND = {
    "tonight, tonite": "today, night",
    "later today": "today, a while",
    "later tonight, late tonight": "today, late night",
    "last night": "yesterday, night",
    "hourly": "every, hour",
    "half hourly": "every, half hour",
    "daily, everyday": "every, day",
    "nightly, nights": "every, night",
    "mornings": "every, morning",
    "afternoons": "every, afternoon",
    "evenings": "every, evening",
    "weeknight": "weekday, night",
    "weeknights": "weekdays, night",
    "weekly": "every, week",
    "fortnightly, biweekly, bi weekly": "every, fortnight",
    "monthly": "every, month",
    "quarterly": "every, quarter",
    "semiannually, semi annually, semiannual, semi annual, half yearly": "every, six, months",
    "yearly, annually, annual": "every, year",
    "next hour": "one, hour",
    "next minute": "one, minute",
    "hour's, hours'": "hours",
    "day's, days'": "days",
    "week's, weeks'": "weeks",
    "month's, months'": "months",
    "year's, years'": "years",
    "minute's, minutes'": "minutes",
    "m f": "weekdays",
    "this noon": "today, noon",
    "mwf": "mondays, wednesdays, fridays",
    "business hours, working hours, work hours, office hours": "weekdays, from, nine, to, five",
    "eow": "end, of, week",
    "eom, month end": "end, of, month",
    "eoq, quarter end": "end, of, quarter",
    "eoy, year end": "end, of, year",
    "bom": "start, of, month",
    "end of q1": "end, of, march",
    "end of q2": "end, of, june",
    "end of q3": "end, of, september",
    "end of q4": "end, of, december",
    "from now on": "starting, today",
    "rest of the, rest of this": "this",
}


@cache
def vocabulary() -> dict[str, tuple[Meaning, ...]]:
    """What each word, or run of words, stands for. Apostrophes are optional."""
    groups = dict(_WORDS)
    for number, names in enumerate(_WEEKDAYS):
        groups[names] = ("WEEKDAY", (number,))
        groups[names.split(", ")[0] + "s"] = ("WEEKDAYS", (number,))
    groups |= {names: ("MONTH", number) for number, names in enumerate(_MONTHS, 1)}
    groups |= {name: ("NUMBER", number) for number, name in enumerate(_NUMBERS.split(", "))}
    groups |= {name: ("NUMBER", number * 10) for number, name in enumerate(_TENS.split(", "), 2)}
    groups |= {name: ("ORDINAL", number) for number, name in enumerate(_ORDINALS.split(", "), 1)}
    for name, (_, _, others) in HOLIDAYS.items():
        groups[f"{name.lower()}, {others}"] = ("HOLIDAY", name)

    words: dict[str, tuple[Meaning, ...]] = {
        word: (meaning,) for names, meaning in groups.items() for word in names.split(", ") if word
    }
    for names, longhand in _SHORTHAND.items():
        meanings = tuple(words[word][0] for word in longhand.split(", "))
        words |= dict.fromkeys(names.split(", "), meanings)
    return {word.replace("'", ""): meanings for word, meanings in words.items()} | words


@cache
def openings() -> frozenset[str]:
    """The unfinished beginnings of entries that have several words."""
    entries = [entry.split() for entry in vocabulary()]
    return frozenset(" ".join(words[:n]) for words in entries for n in range(1, len(words)))

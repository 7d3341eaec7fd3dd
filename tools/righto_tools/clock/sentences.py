"""The everyday ways to ask about the time and the date."""

import re

from righto_tools import when
from righto_tools.kit import Clock, Refusal, Sentence
from righto_tools.kit.sentence import Arguments
from righto_tools.weather.days import MONTH
from righto_tools.weather.places import could_be_place, is_here
from righto_tools.weather.sentences import TELL
from righto_tools.when.zones import ABBREVIATIONS

NOW = "[[right] now|rn|currently|at the moment|[for] today]"
ZONE = "(timezone|time zone|time-zone|tz|utc offset)"
WHAT_IS = f"{TELL} [what['s| is]]"
IT_IS = "(is it|it is)"
DAY = "(day of [the] week|day of the month|day|date|weekday)"
WHICH_DAY = f"(what|which) {DAY}"
THERE = "[[over [there]|for (people|the (folks|team))] in {location}|here]"
HOW_LONG = "(how many (days|weeks)|how long|[the] [number of] days) [is it|are there|are]"
FALL_ON = "[[fall|land|be] on|be|fall]"
CALENDAR = f"({DAY}|month|year)"
WEEKDAY = "(mon|tues|wednes|thurs|fri|satur|sun)day"
WHAT_TIME = (
    f"{TELL} what( time (is it|is that|(will|would) it be)|('s| is) (the time|it)"
    "| (will|would) (be the time|the time be))"
)
WHEN_IT_IS = "(when|if|given) (it's|it is)"
LIGHT = "(morning|afternoon|evening|night|day|daytime|nighttime)"
FROM = "(in {origin}|here|my time)"
SPOKEN_HOUR = "one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"
HALF = r"[ap]\.?m\.?|in the (?:morning|afternoon|evening)"
HOUR = rf"(?:(?:\d\d?(?::\d\d)?|{SPOKEN_HOUR}) ?(?:{HALF})|\d\d?:\d\d|noon|midnight)"
NTH = r"(?:the )?\d\d?(?:st|nd|rd|th)"
A_DAY = r"(?:today|tomorrow|\w+day)"
SLOTS = {
    "time": rf"(?:{A_DAY} (?:at )?)?{HOUR}(?: (?:on )?{A_DAY})?",
    "guess": rf"{HOUR}|{NTH}|{MONTH} {NTH}|{NTH} (?:of )?{MONTH}",
}
PERIODS = {"period": "(?:the|this) (?:month|year)", "year": "(?:this|next) year"}


def without_time(name: str) -> str:
    """ "Leeds" from "Leeds time"."""
    return re.sub(r"(?i) time(?: ?zone)?$", "", name)


def _places(arguments: Arguments, clock: Clock) -> Arguments | None:
    arguments.pop("guess", None)  # The answer shows whether "is it the 5th" was right.
    for field in arguments.keys() & {"location", "origin"}:
        name = arguments[field] = arguments[field].rstrip(",")
        if is_here(name):
            del arguments[field]
        elif not (when.find_zone(name) or could_be_place(without_time(name))):
            return None
    return arguments


def _known_zone(arguments: Arguments, _: Clock) -> Arguments | None:
    """ "Tokyo time" names a place, and "lunch time" and "Jo's time zone" do not."""
    name = arguments["location"]
    return (
        arguments
        if (len(name) > 3 or name.lower() in ABBREVIATIONS) and when.find_zone(name)
        else None
    )


def _known_zones(arguments: Arguments, clock: Clock) -> Arguments | None:
    """ "Is it 1st in line" is not about clocks."""
    places = _places(arguments, clock)
    return places if places and all(map(when.find_zone, places.values())) else None


def _conversion(arguments: Arguments, clock: Clock) -> Arguments | None:
    """With so few words to go on, one end has to be a known zone."""
    ends = [arguments.get(field, "") for field in ("location", "origin")]
    return _places(arguments, clock) if any(map(when.find_zone, ends)) else None


def _dates(arguments: Arguments, clock: Clock) -> Arguments | None:
    if year := arguments.pop("year", None):
        arguments["day"] += f" {year}"
    if period := arguments.pop("period", None):
        arguments["day"] = f"the end of {period}"
    if [phrase.lower() for phrase in arguments.values()] == ["today"]:
        return None  # That is a question for the clock.
    if any(map(when.find_zone, re.findall(r"(?i)\bin (\w+)", " ".join(arguments.values())))):
        return None  # Dates are counted on the person's own calendar.
    try:
        read = [clock.parse(phrase, allow_past=True) for phrase in arguments.values()]
    except Refusal:
        return None
    return None if any(each.repeats or each.has_time for each in read) else arguments


def _past_date(arguments: Arguments, clock: Clock) -> Arguments | None:
    """ "What day was 4 July" looks back, but a date with no year is read as the next one."""
    past = _dates(arguments, clock) and clock.parse(arguments["day"], allow_past=True).day
    return arguments if past and past < clock.now.date() else None


TIME_SENTENCES = [
    *(
        Sentence(template, SLOTS, refine=_places)
        for template in (
            f"[in {{location}}] {TELL} (what|which)"
            f" (time [of day]|hour|{CALENDAR} [and {CALENDAR}])"
            f" ({IT_IS}|is this|are we (in|on)|do (you|we|they) have"
            f"|have (you|they) got) {NOW} {THERE} {NOW}",
            f"[in {{location}}] {WHAT_IS} [the] [current|present|exact|correct|right|today's]"
            " [local] (time [and date|of day]|[full|day and] date [and time|and day])"
            f" [is|it is] {NOW} {THERE} {NOW}",
            f"{TELL} what (time would it|would the time) be [right now] in {{location}} {NOW}",
            f"{WHAT_IS} (the [current]|today's) {CALENDAR}"
            f" [{CALENDAR}] [and {CALENDAR}] [is|of] {NOW}",
            f"{TELL} ({WHICH_DAY} (is today|today is)|what('s| is) today|what today is)",
            f"(today's date|today|the (time|date)|the {ZONE} (of|for|in) {{location}})"
            " is what [day]",
            "([have you] got the time|time check|how late is it [in {location}]"
            "|what('s| does) the clock say)",
            f"(is (today|it) {WEEKDAY} [or {WEEKDAY}]|today is {WEEKDAY} or {WEEKDAY}) [today]",
            "is (today {guess}|it {guess} (today|yet|already|now))",
            f"{TELL} (what|which) {ZONE} ((is|are|do) [it|used|they [use]] in {{location}}"
            "|is {location} [located|situated] [in|on|under]|{location} (is [located] in|uses)"
            "|(does|would) {location} (use|have|follow|belong to|(be|fall|lie) (in|under))"
            "|am i in|are we in|i'm in|i am in)",
            f"in (what|which) {ZONE} is {{location}} [located]",
            f"{{location}} is in (what|which) {ZONE}",
            f"{WHAT_IS} ([the] [current|local] {ZONE} [is|used] (of|for|in) {{location}} [is]"
            f"|my [current] {ZONE})",
            f"in {{location}} {WHAT_IS} the {ZONE}",
            f"{TELL} the {ZONE} [that] {{location}} is in",
            f"{WHAT_IS} [the] (time [zone] diff[erence]|difference in time"
            "|how many hours [of] difference (is|are) there)"
            " ((between|from) {origin} (and|to)|with|to|in) {location}",
            "how (many hours|far) ((ahead|behind) [of] [me|us|{origin}] is {location}"
            "|(ahead|behind) is {location} (from|of|than|compared to) (us|{origin})"
            "|is {location} (ahead [of]|behind) [me|us|{origin}])",
            f"{WHAT_TIME} (in {{location}}|here) ({WHEN_IT_IS}|at) {{time}} [{FROM}]",
            f"({WHEN_IT_IS}|it's|it is|at) {{time}} {FROM} {WHAT_TIME} (in {{location}}|here)",
            f"{{time}} {FROM} is what [time] (in {{location}}|here)",
        )
    ),
    *(
        Sentence(template, SLOTS, refine=_known_zones)
        for template in (
            f"is (today|it) [already|still] ({{guess}}|{WEEKDAY}|tomorrow|{LIGHT} [or {LIGHT}])"
            f" [yet|already] {NOW} in {{location}} [yet|already] {NOW}",
            "is {location} ahead [of] or behind (us|{origin})",
            f"(are {{origin}} and {{location}} (in|on) the same ({ZONE}|time)"
            f"|is {{location}} (in|on) the same ({ZONE}|time) as (us|{{origin}}))",
            "convert {origin} time to {location}",
            f"{WHAT_IS} ({{location}} {ZONE}|{ZONE} {{location}})",
        )
    ),
    Sentence("convert {time} (in|to|into) {location}", SLOTS, refine=_conversion),
    Sentence(
        "[what('s| is)|what time is|when is|convert|change]"
        " {time} [in] {origin} (in|to|into|is what [time] in) {location}",
        SLOTS,
        refine=_conversion,
    ),
    Sentence(
        f"{WHAT_IS} [the] [current] [local] (time [for|at|of] {{location}}|{{location}} time)"
        f" {NOW}",
        refine=_known_zone,
    ),
    # The apostrophe is needed here, or Paris would lose its last letter.
    Sentence(
        f"{WHAT_IS} {{location}}'s {ZONE}", {"location": r"\S.*?(?=['’])"}, refine=_known_zone
    ),
]

DATE_SENTENCES = [
    *(
        Sentence(template, PERIODS, refine=_dates)
        for template in (
            f"{TELL} {HOW_LONG} [left|to go|remain] (until|till|til|to|before) {{day}}",
            f"{TELL} {HOW_LONG} (left|remaining|remain) (in|of) {{period}}",
            f"{TELL} how (many days|far) (away|off) is {{day}}",
            f"{TELL} {HOW_LONG} (between|from) {{since}} (and|to|until) {{day}}",
            f"{TELL} {HOW_LONG} [has it been|have passed] since {{since}}",
            f"{TELL} {WHICH_DAY} (is [it]|will it be|does|will) [on] {{day}} {FALL_ON} [{{year}}]",
            "(is {day} [on]|(does|will) {day} (fall|land|be) on)"
            f" a (weekend|weekday|{WEEKDAY})",
            f"{TELL} [what('s| is)|what|what (will|would) [be]] the {DAY}"
            " [is|be|will be|going to be] [for|on|of] {day}",
            f"{{day}} what( will the {DAY} be| will be the {DAY}| {DAY} (will it be|is it)"
            f"|('s| is) the {DAY})",
            f"{TELL} {WHICH_DAY} (it is|it will be|is it going to be) [on] {{day}}",
            f"{TELL} {WHICH_DAY} {{day}} is [on]",
            f"{TELL} what [will] {{day}}'s date (is|[will] be)",
            f"{{day}} (is|falls|lands) [on] {WHICH_DAY}",
            f"{WHAT_IS} {{day}}'s date",
        )
    ),
    Sentence(
        "([the] date|what('s| is)) {day}",
        {"day": r"\w+ (?:day|week|month)s? (?:from (?:now|today)|ago)"},
        refine=_dates,
    ),
    Sentence(
        f"({TELL} ({WHICH_DAY} was [it]|what was the {DAY}) [on] {{day}}|{{day}} was {WHICH_DAY}"
        "|what was {day}'s date)",
        refine=_past_date,
    ),
]

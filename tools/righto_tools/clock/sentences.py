"""The everyday ways to ask about the time and the date."""

import re

from righto_tools import when
from righto_tools.kit import Clock, Refusal, Sentence
from righto_tools.kit.sentence import Arguments
from righto_tools.weather.places import could_be_place, is_here
from righto_tools.weather.sentences import TELL
from righto_tools.when.zones import ABBREVIATIONS

NOW = "[[right] now|currently|at the moment|[for] today]"
ZONE = "(timezone|time zone|time-zone|tz|utc offset)"
WHAT_IS = f"{TELL} [what['s| is]]"
IT_IS = "(is it|it is)"
DAY = "(day of the week|day of the month|day|date|weekday)"
WHICH_DAY = f"(what|which) {DAY}"
THERE = "[[over] in {location}|here]"
HOW_LONG = "(how many (days|weeks)|how long|[the] [number of] days) [is it|are there|are]"
FALL_ON = "[[fall|land|be] on|be]"
CALENDAR = f"({DAY}|month|year)"
WEEKDAY = "(mon|tues|wednes|thurs|fri|satur|sun)day"
WHAT_TIME = f"{TELL} what( time (is it|(will|would) it be)|('s| is) the time| will the time be)"
WHEN_IT_IS = "(when|if|given) (it's|it is)"
FROM = "(in {origin}|here|my time)"
SPOKEN_HOUR = "one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"
HOUR = rf"(?:(?:\d\d?(?::\d\d)?|{SPOKEN_HOUR}) ?[ap]\.?m\.?|\d\d?:\d\d|noon|midnight)"
SLOTS = {
    "time": rf"(?:(?:today|tomorrow|\w+day) (?:at )?)?{HOUR}(?: (?:on )?(?:today|tomorrow|\w+day))?"
}


def without_time(name: str) -> str:
    """ "Leeds" from "Leeds time"."""
    return re.sub(r"(?i) time(?: ?zone)?$", "", name)


def _places(arguments: Arguments, clock: Clock) -> Arguments | None:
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


def _conversion(arguments: Arguments, clock: Clock) -> Arguments | None:
    """With so few words to go on, one end has to be a known zone."""
    ends = [arguments.get(field, "") for field in ("location", "origin")]
    return _places(arguments, clock) if any(map(when.find_zone, ends)) else None


def _dates(arguments: Arguments, clock: Clock) -> Arguments | None:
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
            f"[in {{location}}] {TELL} (what|which) (time [of day]|hour|{DAY}|month|year)"
            f" ({IT_IS}|is this|are we (in|on)|do (you|we) have) {NOW} {THERE} {NOW}",
            f"[in {{location}}] {WHAT_IS} [the] [current|present|exact|correct|local|today's]"
            f" (time [and date|of day]|[full] date [and time]) [is|it is] {NOW} {THERE} {NOW}",
            f"{TELL} what (time would it|would the time) be [right now] in {{location}} {NOW}",
            f"{WHAT_IS} (the [current]|today's) {CALENDAR}"
            f" [{CALENDAR}] [and {CALENDAR}] [is|of] {NOW}",
            f"{TELL} ({WHICH_DAY} (is today|today is)|what('s| is) today|what today is)",
            f"(today's date|today|the (time|date)|the {ZONE} (of|for|in) {{location}})"
            " is what [day]",
            "(have you got the time|time check|how late is it|what('s| does) the clock say)",
            f"is (today|it) {WEEKDAY} [or {WEEKDAY}] [today]",
            f"{TELL} (what|which) {ZONE} ((is|are) [it|used|they] in {{location}}"
            "|is {location} [located|situated] [in|on|under]|{location} (is [located] in|uses)"
            "|(does|would) {location} (use|have|follow|(be|fall|lie) (in|under))"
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
            "|is {location} (ahead [of]|behind) [me|us|{origin}])",
            f"{WHAT_TIME} (in {{location}}|here) ({WHEN_IT_IS}|at) {{time}} [{FROM}]",
            f"{WHEN_IT_IS} {{time}} {FROM} {WHAT_TIME} (in {{location}}|here)",
        )
    ),
    Sentence("convert {time} (in|to|into) {location}", SLOTS, refine=_conversion),
    Sentence(
        "[what('s| is)|what time is|when is|convert|change]"
        " {time} [in] {origin} (in|to|into) {location}",
        SLOTS,
        refine=_conversion,
    ),
    Sentence(
        f"{WHAT_IS} [the] [current] (time [for|at|of] {{location}}|{{location}} time) {NOW}",
        refine=_known_zone,
    ),
    # The apostrophe is needed here, or Paris would lose its last letter.
    Sentence(
        f"{WHAT_IS} {{location}}'s {ZONE}", {"location": r"\S.*?(?=['’])"}, refine=_known_zone
    ),
]

DATE_SENTENCES = [
    *(
        Sentence(template, refine=_dates)
        for template in (
            f"{TELL} {HOW_LONG} [left|to go|remain] (until|till|til|to|before) {{day}}",
            f"{TELL} {HOW_LONG} (between|from) {{since}} (and|to|until) {{day}}",
            f"{TELL} {HOW_LONG} [has it been|have passed] since {{since}}",
            f"{TELL} {WHICH_DAY} (is [it]|will it be|does|will) [on] {{day}} {FALL_ON}",
            f"{TELL} [what('s| is)|what|what will [be]] the {DAY}"
            " [is|be|will be|going to be] [for|on|of] {day}",
            f"{{day}} what (will the {DAY} be|will be the {DAY}|{DAY} will it be|is the {DAY})",
            f"{TELL} {WHICH_DAY} (it is|it will be|is it going to be) [on] {{day}}",
            f"{TELL} {WHICH_DAY} {{day}} is [on]",
            f"{TELL} what {{day}}'s date (is|will be)",
            f"{{day}} (is|falls|lands) [on] {WHICH_DAY}",
            f"{WHAT_IS} {{day}}'s date",
        )
    ),
    Sentence(f"{TELL} {WHICH_DAY} was [it] [on] {{day}}", refine=_past_date),
]

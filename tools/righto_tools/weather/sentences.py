"""The everyday ways to ask about the weather."""

import re

from righto_tools import when
from righto_tools.kit import Clock, Refusal, Sentence
from righto_tools.kit.sentence import Arguments
from righto_tools.weather.days import DAY, NOW, days_meant, split_day
from righto_tools.weather.places import could_be_place, is_here

UNITS = r"(?:^|,? )(?:in )?(celsius|centigrade|fahrenheit|metric|imperial|°?[cf])$"
TRAILING = r"(?:going to )?(?:(?:be|look|looking) like|be|looking|like)"
SLOTS = {"day": r"today|tomorrow|\w+day|(?:this |next )?week(?:end|ly)?|\d\d?[ -]day"}

TELL = (
    "[(tell|show|give|get) me|show|get|check|look up|let me know|do you know"
    "|(i need|i want|i would like|i'd like) [to know]|(can|could|may) i (get|have|see|know)]"
)
WHAT_IS = "[(what|how)('s| is| are| will| does)|what|how]"
THE = f"{TELL} {WHAT_IS} [the|a] [current|local|latest] [{{day}}['s]]"
WEATHER = "(weather [forecast|report|conditions|outlook|update]|forecast)"
LIKE = "[is|will] [(going|likely|supposed) to|gonna] [be|get|looking|looks|look|doing] [like]"
WILL_IT = "(is it [(going|likely|supposed) to|gonna] [be]|will it [be|get]|will there be [any])"
FEELS = "hot|cold|warm|chilly|windy|humid"


def _parts(text: str) -> Arguments:
    """Takes the units and the day off the words that follow a question, leaving `where`."""
    text = " ".join(text.split())
    units = re.search(UNITS, text, re.IGNORECASE)
    where, day = split_day(text[: units.start()] if units else text)
    parts = {"where": where, "day": day, "units": units and units[1]}
    return {name: value for name, value in parts.items() if value}


def _command(arguments: Arguments, _: Clock) -> Arguments:
    parts = _parts(arguments.get("place", ""))
    location = re.sub(r"(?i)^(?:in|for|at) ", "", parts.pop("where", ""))
    return {"location": location, **parts} if location else parts


def _asking(template: str, prepositions: str = "in|for|at") -> Sentence:
    """A question, then nothing but a place, whole days and units."""

    def refine(arguments: Arguments, clock: Clock) -> Arguments | None:
        rest = re.sub(rf"(?i) (?:{TRAILING})$", "", arguments.pop("rest", ""))
        parts = _parts(rest)
        if "day" in parts and "day" in arguments:
            return None
        parts |= arguments
        location = _location(parts.pop("where", ""), prepositions)
        day = parts.pop("day", "now")
        if location is None or not re.fullmatch(rf"{NOW}|{DAY}", day, re.IGNORECASE):
            return None
        try:
            named = {"location": location, "day": day if days_meant(day, clock) else ""}
        except Refusal:
            return None
        return {name: value for name, value in named.items() if value} | parts

    # What follows must start at a new word: "snowball" is not "snow" and a place.
    return Sentence(f"{template} [{{rest}}]", SLOTS | {"rest": r"(?<!\S)\S.*"}, refine=refine)


def _location(where: str, prepositions: str) -> str | None:
    """The place that some words name: "" for here, and None if they say anything else."""
    where = re.sub(r"(?i)^(?:outside|out)(?: |$)", "", where)
    name = re.sub(rf"(?i)^(?:{prepositions}) ", "", where)
    if is_here(name):
        return ""
    return name if when.find_zone(name) or (name != where and could_be_place(name)) else None


def _a_place(arguments: Arguments, _: Clock) -> Arguments | None:
    return arguments if all(map(could_be_place, arguments.values())) else None


def _known_place_first(arguments: Arguments, _: Clock) -> Arguments | None:
    """ "Tokyo weather" names a place, and "lovely weather" does not."""
    location = arguments["location"]
    return arguments if len(location) > 3 and when.find_zone(location) else None


COMMAND = Sentence("weather [{place}]", refine=_command)
SENTENCES = [
    _asking(f"{THE} {WEATHER} {LIKE}"),
    _asking(f"{THE} [outside] (temperature|temp) {LIKE}", "in"),
    _asking(f"{TELL} what [(kind|sort|type) of] weather (can|should) (i|we) expect"),
    _asking(f"{TELL} how ({FEELS}) (is it|it is|will it|it will|is {{day}}) {LIKE}", "in"),
    _asking(f"{WILL_IT} (raining|rainy|rain|snowing|snow|sunny|cloudy|foggy|{FEELS})", "in"),
    _asking(f"what('s| is| will) the (high|low) [temperature] {LIKE}", "in"),
    _asking("(what|how)('s| is) it (like|looking) outside", "in"),
    Sentence(
        "what('s| is) the (humidity|wind speed) [in {location}] [[right] now]", refine=_a_place
    ),
    _asking("(is there [a|any]|what('s| is| are) the) (chances|chance) of (rain|snow)"),
    _asking("(is [there] [any]|any) (rain|snow) (expected|forecast|predicted)"),
    _asking("(do|will|should) i (need|take|bring) (an|my) umbrella", "in"),
    Sentence(
        f"[what('s| is)|how('s| is)] [the] {{location}} {WEATHER} [like] [{{day}}]",
        SLOTS,
        refine=_known_place_first,
    ),
]

"""The everyday ways to ask about the weather."""

import re

from righto_tools import when
from righto_tools.kit import Clock, Refusal, Sentence
from righto_tools.kit.sentence import Arguments
from righto_tools.weather.days import days_meant, split_day
from righto_tools.weather.places import could_be_place, is_here
from righto_tools.weather.regions import is_region

UNITS = r"(?:^|,? )(?:in )?(celsius|centigrade|fahrenheit|metric|imperial|°?[cf])$"
TRAILING = r"(?:going to )?(?:(?:be|look|looking) like|be|looking|like)"
SLOTS = {"day": r"today|tonight|tomorrow|\w+day|(?:this |next )?week(?:end|ly)?|\w{1,5}[ -]day"}

TELL = (
    "[(tell|show|give|get|read|find) [me] [about]|check [on]|(look|pull|bring) up|find out|display"
    "|describe|provide|let me (know|see)|do you (know|have)|i wonder|i wanna know"
    "|(i need|i want|i would like|i'd like) [to (know|see|hear)] [about]"
    "|(can|could|may) i [please] (get|have|see|know)]"
)
WHAT_IS = "[(what|how)('s| is| are| will| does| would) [be]|what|how]"
THE = f"{TELL} {WHAT_IS} [the|a] [current|local|latest|expected|full|complete] [{{day}}['s]]"
WEATHER = "(weather|wx) [forecast|report|condition[s]|outlook|update|prediction|details|info]"
GOING_TO = "[(going|likely|supposed|expected|forecast|predicted) to|gonna]"
LIKE = f"[is|will] {GOING_TO} [be|get|looking|looks|look|feel|doing] [like]"
WILL_IT = (
    f"{TELL} ((is|will) (it|there|the weather)|are there|(if|whether) (it|there)('s| is| will))"
    f" [currently|still] {GOING_TO} [be|get] [a|any] [very|really]"
)
FEELS = "hot|cold|warm|cool|chilly|freezing|mild"
FALLS = "(rain[s]|snow[fall|storm]|showers|drizzle|hail|fog|[thunder]storm[s]|sunshine|clouds)"
SKY = f"{FALLS}|raining|rainy|snowing|snowy|sunny|cloudy|overcast|foggy|stormy"
GEAR = "(umbrella|raincoat|rain (coat|jacket|boots)|coat|jacket|sweater|scarf|gloves|sunglasses)"
ALSO_A_WORD = r"(?:the )?(?:turkey|cat|eat|wet)"
NEAR = "in|near|around"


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


def _asking(
    template: str, prepositions: str = NEAR, *, ahead: bool = True, alone: bool = True
) -> Sentence:
    """A question, and nothing else but a place, days and units.

    Wind and humidity are not known `ahead`, and "is it cool" says too little `alone`.
    """

    def refine(arguments: Arguments, clock: Clock) -> Arguments | None:
        rest = re.sub(rf"(?i) (?:{TRAILING})$", "", arguments.pop("rest", ""))
        rest = f"{rest} {arguments.pop('lead', '').rstrip(',')}".strip()
        parts = _parts(rest)
        if not (rest or alone) or ("day" in parts and "day" in arguments):
            return None
        parts |= arguments
        location = _location(parts.pop("where", ""), prepositions)
        day = parts.pop("day", "now")
        try:
            days = days_meant(day, clock)
        except Refusal:
            return None
        if location is None or day.lower() == "yesterday":
            return None
        if days and not ahead and day.lower() != "today":
            return None
        named = {"location": location, "day": day if days else ""}
        return {name: value for name, value in named.items() if value} | parts

    # What follows must start at a new word: "snowball" is not "snow" and a place.
    slots = SLOTS | {"rest": r"(?<!\S)\S.*", "lead": r"(?:(?:in|on|for) [^,]{1,40}|to\w+),"}
    return Sentence(f"[{{lead}}] {template} [{{rest}}]", slots, refine=refine)


def _location(where: str, prepositions: str) -> str | None:
    """The place that some words name: "" for here, and None if they say anything else.

    A name that is not known has to follow one of the `prepositions`.
    """
    where = re.sub(
        r"(?i)^(?:outside|out there|out|over)(?: |$)|(?: |^)(?:like|outside)$", "", where
    )
    name = re.sub(rf"(?i)^(?:{NEAR}|for|at|of) ", "", where)
    if is_here(name) or is_here(where):
        return None if where.lower() == "in here" else ""
    is_known = when.find_zone(name) or (len(name) > 3 and is_region(name))
    if re.match(rf"(?i)(?:{prepositions}) ", where):
        return name if is_known or could_be_place(name) else None
    return name if is_known and not re.fullmatch(ALSO_A_WORD, name) else None


def _known_place_first(arguments: Arguments, _: Clock) -> Arguments | None:
    """ "Tokyo weather" names a place, and "lovely weather" does not."""
    location = arguments["location"]
    return arguments if len(location) > 3 and when.find_zone(location) else None


COMMAND = Sentence("weather [{place}]", refine=_command)
SENTENCES = [
    _asking(f"{THE} {WEATHER} {LIKE}", f"{NEAR}|for|at|of"),
    # There are forecasts for sales too.
    _asking(f"{THE} forecast {LIKE}", f"{NEAR}|for(?= (?-i:[A-Z]))"),
    _asking(f"{THE} [outside] (temperature[s]|temp) {LIKE}"),
    _asking(f"{THE} (high|low|high and low) (temperature[s]|temp) {LIKE}"),
    _asking(f"what('s| is| will) [be] (the|{{day}}'s) (high|low) {LIKE}"),
    _asking(f"{THE} (humidity|wind speed) {LIKE}", ahead=False),
    _asking(f"({WILL_IT} (windy|humid)|how (windy|humid) is it)", ahead=False),
    _asking(
        f"{TELL} what [(kind|sort|type) of] weather"
        " ((can|should) (i|we) expect|is (it|expected|forecast)|are we having|will (it|there) be)"
    ),
    _asking(f"{TELL} how ({FEELS}|many degrees) (is it|it is|will it|it will|does it) {LIKE}"),
    _asking(f"{TELL} what (temperature|degree[s]) (is it|it is|will it) {LIKE}"),
    _asking(f"how ({FEELS}) is {{day}} {LIKE}"),
    _asking(f"{WILL_IT} ({SKY}) [or ({SKY})] [day|weather]"),
    _asking(f"{WILL_IT} ({FEELS}|nice|dry) [or ({FEELS})] [day|weather]", alone=False),
    _asking("(what|how)('s| is| does) it [like|looking|look|feel|doing] [like] outside"),
    _asking(
        f"[{WILL_IT}|{TELL} what('s| is| are) the|any] (chance[s]|probability|likelihood)"
        f" (of {FALLS}|[that] it will (rain|snow))",
        f"{NEAR}|for",
    ),
    _asking(
        f"((is|are) [there] [any|a]|any) {FALLS} (expected|forecast|predicted|in the forecast)",
        f"{NEAR}|for",
    ),
    _asking(f"(are we (expecting|getting)|(should|can) (i|we) expect|will we get) [any] {FALLS}"),
    _asking(
        "(do|will|should|would) i (need [to (take|bring|wear|carry)]|take|bring|wear|carry)"
        f" [a|an|my] {GEAR} [with me]"
    ),
    Sentence(
        f"[what('s| is)|how('s| is)] [the] {{location}} ({WEATHER}|forecast) [like] [{{day}}]",
        SLOTS,
        refine=_known_place_first,
    ),
]

"""The everyday ways to ask about the weather."""

import re

from righto_tools import when
from righto_tools.kit import Clock, Refusal, Sentence
from righto_tools.kit.sentence import Arguments
from righto_tools.weather.days import days_meant, split_day
from righto_tools.weather.places import could_be_place, is_here
from righto_tools.weather.regions import is_region

UNITS = r"(?:^|,? )(?:in )?(celsius|centigrade|fahrenheit|metric|imperial|°?[cf])(?:$|(?= in ))"
TRAILING = r"(?:going to )?(?:(?:be|look|looking) like|be|looking|like)"
SLOTS = {"day": r"today|tonight|tomorrow|\w+day|(?:this |next )?week(?:end|ly)?|\w{1,5}[ -]day"}

TELL = (
    "[(tell|show|give|get|read|find) [me] [about]|check [on]|(look|pull|bring) up|find out|display"
    "|describe|provide|say|state|mention|(inform|update) me (of|on|about)"
    "|let me (know|see|hear|have)|do you [happen to] (know|have)|any idea|i wonder|i wanna know"
    "|(i need|i want|i would like|i'd like) [to (know|see|hear)] [about]"
    "|(can|could|may) i [please] (get|have|see|know|hear|ask)]"
)
WHAT_IS = "[(what|how)('s| is| are| will| does| would) [be]|what|how]"
SORT = "[current|local|latest|expected|estimated|predicted|full|complete|detailed|outdoor|outside]"
THE = f"{TELL} {WHAT_IS} [the|a] {SORT} [{{day}}['s]]"
WEATHER = (
    "((weather|wx) [forecast[s]|report|condition[s]|outlook|update|prediction[s]|details|status"
    "|situation|info[rmation]]|(atmospheric|meteorological) (conditions|data|report))"
)
GOING_TO = "[(going|likely|supposed|expected|forecast|predicted) to|gonna]"
LIKE = f"[is|will] {GOING_TO} [be|get|looking|looks|look|feel|doing] [like]"
WILL_IT = (
    f"{TELL} ((is|will|might|could) (it|there|the weather|{{day}})|are there"
    "|(if|whether|do you think) (it|there)('s| is| will|'ll))"
    f" [currently|still] {GOING_TO} [be|get] [a|any] [very|really]"
)
FEELS = "hot|cold|warm|cool|chilly|freezing|mild"
CHANGES = "hotter|colder|warmer|cooler|chillier"
FALLS = (
    "(rain[s|fall|storm]|snow[fall|storm]|showers|drizzle|hail|sleet|fog|frost|blizzard|thunder"
    "|[thunder]storm[s]|sunshine|clouds|precipitation)"
)
SKY = (
    f"{FALLS}|raining|rainy|pouring|drizzling|hailing|snowing|snowy|icy|sunny|cloudy|overcast"
    "|foggy|stormy|storming|(above|below) freezing"
)
GEAR = (
    "[warm|heavy|light|winter] (umbrella|brolly|raincoat|(rain|snow) (coat|jacket|boots)|coat"
    "|jacket|sweater|jumper|scarf|gloves|sunglasses|sunscreen|shorts)"
)
COMING = "(expected|forecast[ed]|predicted|likely|coming|on the way|in the forecast)"
ALSO_A_WORD = r"(?:the )?(?:turkey|cat|eat|wet)"
HOLIDAY = r"(?i)christmas|easter"  # Each has an island, and so a time zone.
NEAR = "in|near|around"
PAST_A_MARK = "(over|under|above|below|(higher|lower|more|less) than) {mark}"
EXTREME = "(high[s] and low[s]|high[s]|low[s])"


def _parts(text: str) -> Arguments:
    """Takes the units and the day off the words that follow a question, leaving `where`."""
    text = " ".join(text.split())
    units = re.search(UNITS, text, re.IGNORECASE)
    where, day = split_day(re.sub(UNITS, "", text, count=1, flags=re.IGNORECASE).strip())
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
        arguments.pop("mark", None)  # The card has the figures to hold against it.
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
    slots = SLOTS | {
        "rest": r"(?<!\S)\S.*",
        "lead": r"(?:(?:in|on|for) [^,]{1,40}|to\w+),",
        "mark": r"-?\d{1,3}|zero|freezing",
    }
    return Sentence(f"[{{lead}}] {template} [{{rest}}]", slots, refine=refine)


def _location(where: str, prepositions: str) -> str | None:
    """The place that some words name: "" for here, and None if they say anything else.

    A name that is not known has to follow one of the `prepositions`.
    """
    where = re.sub(
        r"(?i)^(?:outside|out there|out|over)(?: |$)|(?: |^)(?:like|outside)$", "", where
    )
    name = re.sub(rf"(?i)^(?:{NEAR}|for|at|of) ", "", where)
    if re.fullmatch(HOLIDAY, name):
        return None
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
    _asking(f"{THE} [rain|snow] forecast {LIKE}", f"{NEAR}|for(?= (?-i:[A-Z]))"),
    _asking(f"{TELL} what('s| is) (happening|going on|up) with the weather"),
    _asking(f"{THE} [{EXTREME}|max[imum]|min[imum]] (temperature[s]|temp[s]) {LIKE}"),
    _asking(f"{TELL} what('s| is| are| will) [be] (the|{{day}}'s) {EXTREME} {LIKE}"),
    _asking(f"{THE} (humidity [level]|wind speed) {LIKE}", ahead=False),
    _asking(
        f"({WILL_IT} (windy|breezy|humid|muggy)"
        "|how( (windy|humid) is it|('s| is| strong is) the wind))",
        ahead=False,
    ),
    _asking(
        f"{TELL} what [(kind|sort|type) of] weather"
        " ((can|should) (i|we) expect|is (it|expected|forecast)|are we (having|getting|expecting)"
        "|will (it|there) be|(will|do) we (have|get))"
    ),
    _asking(f"{TELL} how ({FEELS}|many degrees) (is it|it is|will it|it will|does it) {LIKE}"),
    _asking(f"{TELL} what (temperature|degree[s]) (is it|it is|will it) {LIKE}"),
    _asking(f"how ({FEELS}) is {{day}} {LIKE}"),
    _asking(f"{WILL_IT} ({SKY}) [or ({SKY})] [day|weather]"),
    _asking(
        f"{WILL_IT} ({FEELS}|{CHANGES}|nice|dry) [(or|and) ({FEELS}|{SKY})] [day|weather]",
        alone=False,
    ),
    _asking(f"(is|will) the weather {GOING_TO} [be] (good|bad|nice|fine|ok|okay|clear)"),
    _asking(f"(is|will) {{day}} {GOING_TO} [be] (hot|cold|warm|chilly|freezing)"),
    _asking(f"does it look like ({FALLS}|it('s going to| will) (rain|snow))"),
    _asking(f"is (a|an) {GEAR} (needed|necessary|required)", alone=False),
    _asking(f"{WILL_IT} {PAST_A_MARK} degrees", alone=False),
    _asking(f"(will|is) the temperature {GOING_TO} [be|get|go|drop] {PAST_A_MARK} [degrees]"),
    _asking(f"(is|will) the sun {GOING_TO} [be|come] (out|shine|shining)"),
    _asking(f"is it {GEAR} weather"),
    _asking(f"(what|how)('s| is| does| will) it {LIKE} (outside|out there)"),
    _asking("what(('s| is) it like out| are the conditions outside)"),
    _asking(
        f"[{WILL_IT}|{TELL} what('s| is| are) the|any] (chance[s]|probability|likelihood)"
        f" (of {FALLS}|[that] it('ll| will) (rain|snow))",
        f"{NEAR}|for",
    ),
    _asking(
        f"({TELL} (is|are|if there('s| is)) [there] [any|a]|any) {FALLS} {COMING}",
        f"{NEAR}|for",
    ),
    _asking("(any (rain|snow|storms)|(rain|snow) chance[s])", alone=False),
    _asking(
        f"(are we (expecting|getting)|(should|can) (i|we) expect|will we (get|have)) [any] {FALLS}"
    ),
    _asking(
        f"({TELL} (do|will|should|would|if) (i|we) [will|should]|am i going to)"
        " (need [to (take|bring|wear|carry)]|take|bring|wear|carry|grab)"
        f" [a|an|my] {GEAR} [with me]"
    ),
    Sentence(
        f"[what('s| is)|how('s| is)] [the] {{location}} ({WEATHER}|forecast) [like] [{{day}}]",
        SLOTS,
        refine=_known_place_first,
    ),
]

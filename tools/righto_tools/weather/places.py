"""From a place as people write it to one spot on the map."""

import re
from collections.abc import Iterator

from righto_tools.kit import Me, NotFound, Refusal
from righto_tools.weather.regions import (
    CITIES,
    COUNTRIES,
    fold,
    is_region,
    spelled_out,
    states_coded,
)
from righto_tools.weather.service import Place, search

LONGEST = 120
FEW, MANY = 10, 100
# Another name for a place ("Bombay") beats an exact name only if it is this much larger.
FAR_LARGER = 100

HERE = (
    r"here|(?:at )?home|outside|local time|mine|where i (?:am|live)|(?:near|around) (?:me|here)"
    r"|(?:my|our|this|the|current) (?:current |local |present )?"
    r"(?:area|city|town|home(?: ?town)?|location|position|place|region|spot"
    r"|neighbou?rhood|time(?: ?zone)?)"
)
NOWHERE = rf"{HERE}|(?:current|user'?s?)[ _]location|current|local|me|none|null|unknown|n/a|"

# Words that show that a sentence says more than the name of a place.
NOT_IN_A_NAME = (
    "a|an|and|or|but|not|no|in|on|at|for|from|to|with|without|than|vs|versus|near|around|by|as|if"
    "|is|are|was|it|its|this|that|these|those|there|here|i|me|my|we|our|you|your|his|her|their"
    "|what|when|where|which|how|now|right|currently|today|tonight|tomorrow|yesterday|later|ago"
    "|next|last|every|each|daily|during|after|before|until|over|like|please|too|again|other|both"
    "|(?:mon|tues|wednes|thurs|fri|satur|sun)days?|(?:morning|afternoon|evening|night|weekend)s?"
    "|(?:second|minute|hour|day|week|month|year)s?|noon|midnight|time|timezone|zone|weather"
    "|january|february|march|april|may|june|july|august|september|october|november|december"
    "|spring|summer|autumn|fall|winter|christmas|easter|celsius|fahrenheit|metric|imperial|general"
    "|work|school|office|space|total|be|been|look|looks|looking|doing|going|will|would|should"
    "|outside|presently|lately|soon|atm|rn|asap|anyway|though|thanks|thank|hourly|weekly|forecast"
    "|prison|jail|bed|class|heaven|hell|mars|venus|jupiter|orbit|history|life"
    "|love|question|detail|advance|fact|future|past|words|degrees|kelvin|military|oven|fridge"
    "|freezer|room|bedroom|kitchen|car|minecraft|english|spanish|python|javascript|excel|sql"
    "|jan|feb|apr|aug|sept?|oct|nov|dec|sunrise|sunset|dawn|dusk|breakfast|lunch|dinner|rain|snow"
    "|nearby|within|close|far|downtown|best|correct|golf|(?:runn|walk|hik|fish|camp|travell?)ing"
    "|some|any|such|all|different|another|(?:some|any|every)where|conditions|format|unix|epoch|numbers"
    "|french|german|chinese|japanese|calendar"
)
THE = r"the (?=(?-i:[A-Z])|u\.?[ksa]|united|netherlands|hague|philippines|bahamas|bronx)"
WORD = rf"(?!(?:the|{NOT_IN_A_NAME})(?![\w'’-]))[^\W\d_](?:[^\W\d_]|[.'’-])*+"
NAME = rf"\d{{5}}|(?:{THE})?(?:{WORD} ?){{1,5}}(?-i:ME|OR|IN|ON)?"
QUALIFIER = r"(?i) ?, ?| in (?=\w)"


def could_be_place(words: str) -> bool:
    """Whether part of a sentence is shaped like the name of a place, and no more than that."""
    name, *regions = re.split(QUALIFIER, words[:LONGEST])
    shaped = len(words) <= LONGEST and re.fullmatch(NAME, name, re.IGNORECASE)
    return bool(shaped) and all(map(is_region, regions))


def is_here(location: str) -> bool:
    """Whether a person or a model means no place in particular."""
    return location != "ME" and re.fullmatch(NOWHERE, location.lower()) is not None


async def find_place(me: Me, name: str) -> Place:
    """The place that "Paris", "Portland ME" or "london, uk" means, or else NotFound."""
    if len(name) > LONGEST:
        raise Refusal(f"A place's name can have at most {LONGEST} characters.", "location")
    name = " ".join(name.split()).strip(',?!"“” ')
    town, comma, region = spelled_out(_with_commas(name)).partition(",")
    if fold(town) and (found := await (_within(me, town, region) if comma else _named(me, town))):
        return found
    raise NotFound(
        f"Place not found: “{name}”. Check the spelling, or add its state or country.", "location"
    )


def _with_commas(name: str) -> str:
    """ "Paris in Texas" is "Paris, Texas", but "Barrow in Furness" is one name."""
    town, *regions = re.split(QUALIFIER, name)
    return ", ".join([town, *regions]) if all(map(is_region, regions)) else name


async def _named(me: Me, name: str) -> Place | None:
    """With no comma, the last words may be part of the name ("Santa Fe") or not ("Paris TX")."""
    whole = await search(me, re.sub(r"(?i)^the (?!hague)", "", name), FEW)
    if any(fold(place.name) == fold(name) for place in whole):
        return _best(whole, name)
    towns = set()
    for town, region in _splits(name):
        towns.add(fold(town))
        if found := _best(_inside(await _namesakes(me, town), region), town):
            return found
    # A geocoder that ignored the last words has not found what was asked for.
    return _best([place for place in whole if fold(place.name) not in towns], name)


async def _within(me: Me, town: str, region: str) -> Place | None:
    """Geocoders differ on qualifiers, so whatever one returns is checked against the region."""
    places = _inside(await _namesakes(me, town), region)
    if not places:
        places = _inside(await search(me, f"{town}, {region.split(',')[0].strip()}", MANY), region)
    return _best(places, town)


async def _namesakes(me: Me, town: str) -> list[Place]:
    return await search(me, CITIES.get(fold(town), town.strip()), MANY)


def _splits(name: str) -> Iterator[tuple[str, str]]:
    words = name.split()
    for cut in range(len(words) - 1, 0, -1)[:4]:
        yield " ".join(words[:cut]), " ".join(words[cut:])


def _inside(places: list[Place], region: str) -> list[Place]:
    """Those in a region. A state's code beats a country's: CA is California before Canada."""
    words = re.sub(r" \d{5}$", "", fold(region))
    states = states_coded(words)
    in_state = [place for place in places if fold(place.admin1 or "") in states]
    return in_state or [place for place in places if _lies_in(place, words.split())]


def _lies_in(place: Place, words: list[str]) -> bool:
    """Whether the words are nothing but names of its county, state and country."""
    county = re.sub(r" county$", "", fold(place.admin2 or ""))
    areas = (place.admin1, place.admin2, county, place.country, place.country_code)
    names = {fold(area) for area in areas if area}
    names |= {"united kingdom"} if "gb" in names else {"united states"} if "us" in names else set()
    for length in range(len(words), 0, -1):
        first = " ".join(words[:length])
        if names & {first, COUNTRIES.get(first), *states_coded(first)}:
            return _lies_in(place, words[length:])
    return not words


def _best(places: list[Place], name: str) -> Place | None:
    if not places:
        return None
    exact = next((place for place in places if fold(place.name) == fold(name)), places[0])
    famous = (places[0].population or 0) > FAR_LARGER * (exact.population or 1000)
    return places[0] if famous else exact

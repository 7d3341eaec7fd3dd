"""The short names that people use for cities, states and countries."""

import re
import unicodedata
from functools import cache
from importlib.resources import files

# Code, name and largest city. The geocoder knows towns, so a state stands for that city.
STATES = """
AL Alabama: Huntsville; AK Alaska: Anchorage; AZ Arizona: Phoenix; AR Arkansas: Little Rock
CA California: Los Angeles; CO Colorado: Denver; CT Connecticut: Bridgeport
DE Delaware: Wilmington; DC District of Columbia: Washington; FL Florida: Jacksonville
GA Georgia; HI Hawaii: Honolulu; ID Idaho: Boise; IL Illinois: Chicago
IN Indiana: Indianapolis; IA Iowa: Des Moines; KS Kansas: Wichita; KY Kentucky: Louisville
LA Louisiana: New Orleans; ME Maine: Portland; MD Maryland: Baltimore; MA Massachusetts: Boston
MI Michigan: Detroit; MN Minnesota: Minneapolis; MS Mississippi: Jackson
MO Missouri: Kansas City; MT Montana: Billings; NE Nebraska: Omaha; NV Nevada: Las Vegas
NH New Hampshire: Manchester; NJ New Jersey: Newark; NM New Mexico: Albuquerque; NY New York
NC North Carolina: Charlotte; ND North Dakota: Fargo; OH Ohio: Columbus
OK Oklahoma: Oklahoma City; OR Oregon: Portland; PA Pennsylvania: Philadelphia
RI Rhode Island: Providence; SC South Carolina: Charleston; SD South Dakota: Sioux Falls
TN Tennessee: Nashville; TX Texas: Houston; UT Utah: Salt Lake City; VT Vermont: Burlington
VA Virginia: Virginia Beach; WA Washington; WV West Virginia: Charleston
WI Wisconsin: Milwaukee; WY Wyoming: Cheyenne
AB Alberta: Calgary; BC British Columbia: Vancouver; MB Manitoba: Winnipeg
NB New Brunswick: Moncton; NL Newfoundland and Labrador; NS Nova Scotia: Halifax
ON Ontario: Toronto; PE Prince Edward Island: Charlottetown; QC Quebec
SK Saskatchewan: Saskatoon; YT Yukon: Whitehorse
NSW New South Wales: Sydney; QLD Queensland: Brisbane; VIC Victoria; TAS Tasmania: Hobart
SA South Australia: Adelaide; WA Western Australia: Perth; NT Northern Territory: Darwin
ACT Australian Capital Territory: Canberra
"""
COUNTRIES = {
    "us": "united states",
    "usa": "united states",
    "america": "united states",
    "united states of america": "united states",
    "uk": "united kingdom",
    "britain": "united kingdom",
    "great britain": "united kingdom",
    "uae": "united arab emirates",
    "nz": "new zealand",
    "holland": "netherlands",
    "korea": "south korea",
    "czech republic": "czechia",
    "turkey": "turkiye",
}
CITIES = {
    "nyc": "New York",
    "ny": "New York",
    "new york city": "New York",
    "la": "Los Angeles",
    "sf": "San Francisco",
    "san fran": "San Francisco",
    "philly": "Philadelphia",
    "vegas": "Las Vegas",
    "slc": "Salt Lake City",
    "nola": "New Orleans",
    "hk": "Hong Kong",
    "kl": "Kuala Lumpur",
    "cdmx": "Mexico City",
    "rio": "Rio de Janeiro",
}
SHORT = {"saint": "st", "fort": "ft", "mount": "mt", "the": ""}


def fold(name: str) -> str:
    """A name without its case, accents and punctuation, for comparing."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    words = re.findall(r"\w+", re.sub(r"[\u0300-\u036f.'’]", "", letters))
    return " ".join(filter(None, (SHORT.get(word, word) for word in words)))


def states_coded(code: str) -> set[str]:
    return {fold(name) for short, name, _ in _states() if short.lower() == code}


def is_region(name: str) -> bool:
    """Whether it is a state or a country, by name or by code."""
    return fold(name) in _regions()


def spelled_out(name: str) -> str:
    """What to look up for "NYC", "UK" or "Texas". Any other name stays as it is."""
    key = fold(name)
    return CITIES.get(key) or COUNTRIES.get(key) or _largest_cities().get(key) or name


@cache
def _states() -> list[tuple[str, str, str]]:
    return re.findall(r"([A-Z]+) ([\w ]+)(?:: ([\w ]+))?", STATES)


@cache
def _regions() -> set[str]:
    table = files("tzdata.zoneinfo").joinpath("iso3166.tab").read_text()
    countries = re.findall(r"^([A-Z]{2})\t([^(\n]+)", table, re.MULTILINE)
    names = [name for region in [*countries, *_states()] for name in region[:2]]
    nations = ["England", "Scotland", "Wales", "Northern Ireland"]
    return set(map(fold, [*names, *nations, *COUNTRIES, *COUNTRIES.values()]))


@cache
def _largest_cities() -> dict[str, str]:
    states = [state for state in _states() if state[2]]
    return {fold(key): f"{city}, {name}" for code, name, city in states for key in (code, name)}

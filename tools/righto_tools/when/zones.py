"""Time zones by the names that people give them, from the tz database alone."""

import re
import unicodedata
from collections import defaultdict
from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo

# An abbreviation means its region's clock: people write EST all year round.
_ABBREVIATIONS = {
    "UTC": "utc, gmt, zulu, universal, coordinated universal, greenwich mean",
    "America/New_York": "et, est, edt, eastern, us eastern, east coast",
    "America/Chicago": "ct, cst, cdt, central, us central",
    "America/Denver": "mt, mst, mdt, mountain, us mountain",
    "America/Los_Angeles": "pt, pst, pdt, pacific, us pacific, west coast",
    "America/Anchorage": "akst, akdt",
    "America/Halifax": "ast, adt, atlantic",
    "America/St_Johns": "nst, ndt",
    "America/Sao_Paulo": "brt",
    "Pacific/Honolulu": "hst",
    "Europe/London": "bst, british",
    "Europe/Paris": "cet, cest, central european, central europe",
    "Europe/Athens": "eet, eest, eastern european",
    "Europe/Lisbon": "western european",
    "Europe/Moscow": "msk",
    "Africa/Johannesburg": "sast",
    "Asia/Karachi": "pkt",
    "Asia/Kolkata": "ist",
    "Asia/Singapore": "sgt",
    "Asia/Hong_Kong": "hkt",
    "Asia/Tokyo": "jst",
    "Asia/Seoul": "kst",
    "Australia/Perth": "awst",
    "Australia/Adelaide": "acst, acdt",
    "Australia/Sydney": "aet, aest, aedt, australian eastern",
    "Pacific/Auckland": "nzt, nzst, nzdt",
}
ABBREVIATIONS = {name: key for key, names in _ABBREVIATIONS.items() for name in names.split(", ")}

# Names that the tz database lacks or spells otherwise, and countries with one clock in practice.
_PLACES = {
    "America/New_York": "nyc, ny, new york city, boston, washington dc, miami, atlanta",
    "America/Chicago": "dallas, houston, austin",
    "America/Los_Angeles": "la, sf, san francisco, seattle, california",
    "America/Phoenix": "arizona",
    "America/Anchorage": "alaska",
    "America/St_Johns": "newfoundland",
    "America/Argentina/Buenos_Aires": "argentina",
    "Pacific/Honolulu": "hawaii",
    "Europe/London": "uk, united kingdom, britain, great britain, england, scotland, wales",
    "Europe/Dublin": "irish",
    "Europe/Berlin": "germany, german, munich, frankfurt",
    "Europe/Paris": "french",
    "Europe/Madrid": "spain, barcelona",
    "Europe/Lisbon": "portugal, wet",
    "Europe/Kyiv": "ukraine",
    "Europe/Prague": "czechia",
    "Africa/Lagos": "wat",
    "Africa/Maputo": "cat",
    "Africa/Nairobi": "eat",
    "Asia/Dubai": "uae, abu dhabi, gulf",
    "Asia/Kolkata": "indian, delhi, new delhi, mumbai, bangalore, bengaluru",
    "Asia/Kuala_Lumpur": "malaysia",
    "Asia/Shanghai": "china, beijing",
    "Asia/Seoul": "korea, south korea",
    "Asia/Pyongyang": "north korea",
    "Pacific/Auckland": "new zealand, nz, wellington",
}

# The database has fixed zones for whole hours only; these places keep the other offsets all year.
_ODD_OFFSETS = {
    "+3:30": "Asia/Tehran",
    "+4:30": "Asia/Kabul",
    "+5:30": "Asia/Kolkata",
    "+5:45": "Asia/Kathmandu",
    "+6:30": "Asia/Yangon",
    "+8:45": "Australia/Eucla",
    "+9:30": "Australia/Darwin",
    "-9:30": "Pacific/Marquesas",
}
_OFFSET = re.compile(r"(?:utc|gmt)? ?([+-]) ?([0-9]{1,2})(?:[:.]?([0-9]{2}))?")
_SUFFIX = re.compile(r"( (standard|daylight|summer))?( time ?zone| time)?$")


def find_zone(name: str) -> ZoneInfo | None:
    """The zone for an IANA name, city, country, abbreviation or UTC offset, in any case."""
    name = " ".join(name[:100].lower().replace("−", "-").split())
    if offset := _OFFSET.fullmatch(name):
        key = _offset_key(offset[1], int(offset[2]), int(offset[3] or 0))
    else:
        name = _SUFFIX.sub("", _plain(name)).removeprefix("the ")
        key = ABBREVIATIONS.get(name) or _places().get(name)
    return ZoneInfo(key) if key else None


def _offset_key(sign: str, hours: int, minutes: int) -> str | None:
    if minutes:
        return _ODD_OFFSETS.get(f"{sign}{hours}:{minutes}")
    if hours > (14 if sign == "+" else 12):
        return None
    # The database's signs are the opposite of everyone else's.
    return f"Etc/GMT{'-' if sign == '+' else '+'}{hours}" if hours else "UTC"


def _plain(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name.lower().replace("&", "and"))
    letters = re.sub(r"[\u0300-\u036f.'’]", "", letters)
    return re.sub(r"_|-(?![0-9])", " ", letters)


@cache
def _places() -> dict[str, str]:
    keys = files("tzdata").joinpath("zones").read_text().split()
    by_country = defaultdict(list)
    for code, _, key, *_ in _table("zone.tab"):
        by_country[code].append(key)
    current = [key for zones in by_country.values() for key in zones]
    former = [key for key in keys if key.startswith(("Africa", "America", "Asia", "Europe"))]
    places = {key.rpartition("/")[2]: key for key in former + current}
    for code, country in _table("iso3166.tab"):
        if len(by_country[code]) == 1:
            places[country] = by_country[code][0]
    places |= {key: key for key in keys if "/" in key}
    places |= {name: key for key, names in _PLACES.items() for name in names.split(", ")}
    return {_plain(name): key for name, key in places.items()}


def _table(name: str) -> list[list[str]]:
    lines = files("tzdata.zoneinfo").joinpath(name).read_text().splitlines()
    return [line.split("\t") for line in lines if not line.startswith("#")]

"""A small model's slips with places."""

import re

from righto.agent.guiding.talk import Talk, given
from righto.agent.guiding.wishes import ANY_CHANGE
from righto.agent.words import DAY
from righto_tools.kit import Call
from righto_tools.weather.regions import is_region

THE_TIME = re.compile(
    r"(?i)(?:^|[.,!] |\b(?:what|what['’]?s the|local) )time(?: is it)?(?: over)?"
    r" (?:there|in \w+)\W*$"
)
MORE_THAN_THAT = re.compile(
    r"(?i)\b(?:and|also|plus|weather|forecast|temp|rain|snow|sun|cold|warm|hot|wind|umbrella|coat)"
)
NAME = re.compile(r"\b(?:in|to|meant) (?:the )?((?:New|North|South|West) \w+|[A-Z]\w+|[a-z]{4,})")
WRONG_ONE = re.compile(
    r"(?i)\b(?:(?:the|that) one in|wrong (?:one|coast|state|country|continent)|other one)\b"
)
TOWN = re.compile(r"(?:Forecast for|\W++) ?([^,:\n]+), (?=.*°)", re.DOTALL)


def swapped_places(call: Call, talk: Talk) -> None:
    """In "10pm Tokyo time", Tokyo is where to convert from."""
    time, place, origin = (given(call, name) for name in ("time", "location", "origin"))

    def owns_the_time(name: str) -> bool:
        at, name = re.escape(time), re.escape(name)
        return bool(re.search(rf"(?i){at} (?:in )?{name}\b|{name}(?:['’]s)? {at}", talk.message))

    if time and place and origin and owns_the_time(place) and not owns_the_time(origin):
        call.arguments |= {"location": origin, "origin": place}


def day_as_a_place(call: Call, _: Talk) -> None:
    if re.fullmatch(DAY, given(call, "location"), re.IGNORECASE):
        call.arguments.setdefault("day", call.arguments.pop("location"))


def weather_for_time(call: Call, talk: Talk) -> None:
    if THE_TIME.search(talk.message) and not MORE_THAN_THAT.search(talk.message):
        call.tool, call.arguments = "get_time", {"location": given(call, "location")}


def namesake(calls: list[Call], talk: Talk) -> list[Call]:
    """After the weather in Paris, "no, the one in Texas" is still about a Paris."""
    if talk.made or not WRONG_ONE.search(talk.message):
        return calls
    town = TOWN.match(next((m.text for m in talk.last_exchange if m.role == "tool"), ""))
    regions = [name for name in NAME.findall(talk.message) if is_region(name)]
    if not town or len(regions) != 1:
        return calls
    forecasts = [call for call in calls if call.tool == "get_weather"]
    if len(forecasts) > 1 or not all(is_region(given(call, "location")) for call in forecasts):
        return calls
    place = {"location": f"{town[1]}, {regions[0]}"}
    for call in forecasts:
        call.arguments |= place
    looks_elsewhere = any(call.tool in ("get_time", "calculate") for call in calls)
    asks_more = looks_elsewhere or ANY_CHANGE.search(talk.message)
    return calls if forecasts or asks_more else [Call(tool="get_weather", arguments=place)]

"""Each setting's value, from a person's words and back into words."""

import re
from datetime import time
from typing import Literal

from righto_tools.kit import Clock, Me, Preferences, Refusal, Unavailable
from righto_tools.weather import find_place
from righto_tools.when import find_zone

RESET = re.compile(
    r"off|none|no|default|reset|auto(?:matic)?|(?:my )?slack(?:['’]?s)?(?: profile)?", re.IGNORECASE
)
METRIC = r"metric|celsius|centigrade|°?c|km|kilomet(?:re|er)s"
IMPERIAL = r"imperial|fahrenheit|°?f|miles"


async def check_town(me: Me, name: str) -> str:
    """What a name is found to be. An outage does not stand in the way."""
    try:
        return (await find_place(me, name)).label
    except Unavailable:
        return f"“{name}”, which I can't look up right now"
    except Refusal as refusal:
        refusal.field = "home_town"
        raise


def read_units(words: str) -> Literal["metric", "imperial"]:
    if re.fullmatch(METRIC, words, re.IGNORECASE):
        return "metric"
    if re.fullmatch(IMPERIAL, words, re.IGNORECASE):
        return "imperial"
    raise Refusal(f"Units are metric or imperial, not “{words}”.", "units")


def read_zone(words: str) -> str:
    if zone := find_zone(words):
        return zone.key
    raise Refusal(
        f"I don't know the time zone “{words}”. Try a large city, or a name like Europe/London.",
        "time_zone",
    )


def read_time(words: str, clock: Clock, field: str) -> time:
    """A time of day, read as a daily one so that it does not depend on the time now."""
    problem = Refusal(f"“{words}” is not a time of day, such as 8am or 22:30.", field)
    try:
        schedule = clock.parse(f"every day at {words}")
    except Refusal:
        raise problem from None
    if len(schedule.times) != 1 or schedule.zone:
        raise problem
    return schedule.times[0]


def read_hours(words: str, clock: Clock) -> tuple[time, time]:
    words = re.sub(r"(?i)^(?:from|between) ", "", words)
    ends = re.split(r"(?i) (?:to|until|till|and) |\s?[-–—]\s?", words)
    if len(ends) != 2:
        raise Refusal("Give a start and an end, such as “10pm to 7am”, or “off”.", "quiet_hours")
    if all(":" in each for each in ends):  # In "22:00 to 6:30", both are on the 24-hour clock.
        ends = [f"0{each}" if re.fullmatch(r"[0-9]:[0-9]{2}", each) else each for each in ends]
    elif any(re.fullmatch("[1-9]|1[0-2]", each) for each in ends):
        # By the usual rule for bare hours, "10 to 7" would silence the day and not the night.
        raise Refusal("Add am or pm to both, as in “10pm to 7am”.", "quiet_hours")
    start, end = (read_time(each, clock, "quiet_hours") for each in ends)
    if start == end:
        raise Refusal("Quiet hours have to end at another time than they start.", "quiet_hours")
    return start, end


def say_settings(chosen: Preferences, me: Me) -> dict[str, str]:
    """Each setting in words, under the name of its parameter."""
    hours = chosen.quiet_hours
    return {
        "home_town": chosen.home_town or "not set",
        "units": chosen.units or "automatic",
        "time_zone": chosen.zone or f"{me.profile.zone}, from your profile",
        "reminder_time": f"{chosen.default_time:%H:%M}",
        "quiet_hours": f"{hours[0]:%H:%M} to {hours[1]:%H:%M}" if hours else "off",
    }

"""The time in a place, and between places."""

import re
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from typing import Annotated, NamedTuple
from zoneinfo import ZoneInfo

from righto_tools import when
from righto_tools.clock.sentences import TIME_SENTENCES, without_time
from righto_tools.kit import Clock, Me, Refusal, tool
from righto_tools.weather.places import find_place, is_here
from righto_tools.when.wording import say_count, say_date


class Spot(NamedTuple):
    """A zone and what to call it. The person's own has no name."""

    zone: ZoneInfo
    name: str = ""

    def say(self, moment: datetime) -> str:
        local = moment.astimezone(self.zone)
        where = f"in {self.name}" if self.name else "for you"
        return f"{local:%H:%M} on {say_date(local.date(), weekday=True)} {where}"

    def describe(self, moment: datetime) -> str:
        """Such as "Asia/Tokyo, JST, UTC+9"."""
        local = moment.astimezone(self.zone)
        offset = "UTC" + re.sub(r"^(.)0?(\d+):?(\d\d)$", r"\1\2:\3", f"{local:%z}"[:5])
        # "Etc/GMT-9" is nine hours ahead, which would only confuse.
        names = [name for name in (self.zone.key, f"{local:%Z}") if not re.search(r"\d", name)]
        names.append(offset.removesuffix(":00").removesuffix("+0"))
        return ", ".join(dict.fromkeys(names))


@tool(
    read_only=True,
    outside=True,
    sentences=TIME_SENTENCES,
    examples=["what time is it in Tokyo", "3pm London in Tokyo"],
)
async def get_time(
    me: Me,
    location: Annotated[str, "Blank for here"] = "",
    time: Annotated[str, "To convert, e.g. 3pm"] = "",
    origin: Annotated[str, "Place to convert from"] = "",
) -> str:
    """Get the time and date, here or anywhere."""
    there, start = await _find(me, location), await _find(me, origin)
    if time.lower() in ("", "now", "today", "current", "none", "null"):
        now = me.clock.now
        answer = f"It is {there.say(now).removesuffix(' for you')} ({there.describe(now)})"
        if there == start:
            return f"{answer}."
        elsewhere = f"{start.name}, where it is {now.astimezone(start.zone):%H:%M}"
        return f"{answer}, {_gap(now, there, start)} {elsewhere if start.name else 'you'}."
    moment, start = _read(time, start, me.clock)
    return f"{start.say(moment)} is {there.say(moment)} ({there.describe(moment)})."


async def _find(me: Me, name: str) -> Spot:
    if is_here(name):
        return Spot(me.clock.zone)
    if zone := when.find_zone(name):
        return Spot(zone, _capitalised(name))
    place = await find_place(me, without_time(name))
    if not place.zone:
        raise Refusal(f"{place.label} has no single time zone. Name a city there.", "location")
    return Spot(place.zone, place.label)


def _capitalised(name: str) -> str:
    if not name.islower():
        return name
    if re.fullmatch(r"[a-z]{1,3}t|(?:utc|gmt).*|[a-z]{2}|nyc|uae", name):
        return name.upper()
    return re.sub(r"\b(?:The|And|Of)\b", lambda word: word[0].lower(), name.title())


def _read(phrase: str, start: Spot, clock: Clock) -> tuple[datetime, Spot]:
    """The moment that a phrase means at the start, or in the zone that it names itself."""
    clock = replace(clock, now=clock.now.astimezone(start.zone))
    schedule = clock.parse(phrase, "time", allow_past=True)
    if schedule.repeats or not schedule.has_time:
        raise Refusal("Give one time of day to convert, such as “3pm” or “Friday 09:30”.", "time")
    if schedule.zone and schedule.zone != start.zone.key:
        start = Spot(ZoneInfo(schedule.zone), schedule.zone)
    return next(clock.occurrences(schedule, datetime.min.replace(tzinfo=UTC))), start


def _gap(moment: datetime, there: Spot, start: Spot) -> str:
    ahead, behind = (moment.astimezone(s.zone).utcoffset() or timedelta() for s in (there, start))
    if ahead == behind:
        return "the same as"
    hours, minutes = divmod(abs(ahead - behind) // timedelta(minutes=1), 60)
    words = [say_count(n, unit) for n, unit in ((hours, "hour"), (minutes, "minute")) if n]
    return f"{' '.join(words)} {'ahead of' if ahead > behind else 'behind'}"

"""The weather, from Open-Meteo."""

import re
from dataclasses import replace
from datetime import datetime, timedelta, timezone
from typing import Annotated

from righto_tools.kit import Clock, Me, Refusal, Reply, tool
from righto_tools.weather import service
from righto_tools.weather.card import Card
from righto_tools.weather.days import days_meant
from righto_tools.weather.places import find_place, is_here
from righto_tools.weather.sentences import COMMAND, SENTENCES
from righto_tools.weather.service import Forecast, Place

__all__ = ["Place", "find_place", "get_weather"]


@tool(
    read_only=True,
    outside=True,
    commands=[COMMAND],
    sentences=SENTENCES,
    examples=["weather in Tokyo", "will it rain in Portland ME tomorrow", "/weather Paris weekend"],
)
async def get_weather(
    me: Me,
    location: Annotated[str, "Omit for home"] = "",
    day: Annotated[str, "e.g. tomorrow, Friday, week. Omit for now"] = "",
    units: Annotated[str, "C or F, only if asked"] = "",
) -> Reply:
    """Get the weather now, or the forecast."""
    metric = _metric(me, units)
    place = await find_place(me, await _home_town(me) if is_here(location) else location)
    forecast = await service.forecast(me, place, metric)
    clock = _clock_at(place, forecast, me.clock)
    card = Card(place, forecast, clock.now.date(), metric)
    days = days_meant(day, clock)
    return card.now() if days in ([], [card.today]) else card.days(days)


async def _home_town(me: Me) -> str:
    if town := (await me.preferences()).home_town:
        return town
    raise Refusal(
        "Where? Name a place, or tell me once where you live: “my home town is Leeds”.", "location"
    )


def _metric(me: Me, units: str) -> bool:
    if re.match(r"(?i)°?(?:c\b|cel|cent|metric)", units):
        return True
    return False if re.match(r"(?i)°?(?:f\b|fa|imperial|us\b)", units) else me.metric


def _clock_at(place: Place, forecast: Forecast, clock: Clock) -> Clock:
    """The person's habits, on the place's own calendar."""
    zone = place.zone or timezone(timedelta(seconds=forecast.utc_offset_seconds or 0))
    now = clock.now.astimezone(zone)
    # A cached forecast can begin yesterday. If it lacks today altogether, its own first day counts.
    if forecast.daily and (days := forecast.daily.time) and now.date() not in days:
        now = datetime.combine(days[0], now.timetz())
    return replace(clock, now=now)

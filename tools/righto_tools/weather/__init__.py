"""The weather, from Open-Meteo."""

import re
from dataclasses import replace
from datetime import date, datetime, timedelta, timezone
from typing import Annotated

from righto_tools.kit import Me, Refusal, Reply, tool
from righto_tools.weather import service
from righto_tools.weather.card import Card
from righto_tools.weather.days import days_meant, is_part_of_day
from righto_tools.weather.places import find_place, is_here
from righto_tools.weather.sentences import COMMAND, SENTENCES
from righto_tools.weather.service import Forecast, Place

__all__ = ["UNITS", "Place", "find_place", "get_weather"]


@tool(
    read_only=True,
    outside=True,
    commands=[COMMAND],
    sentences=SENTENCES,
    examples=["weather in Tokyo", "will it rain in Portland ME tomorrow", "/weather Paris weekend"],
)
async def get_weather(
    me: Me,
    location: Annotated[str, "The town asked about, or home"] = "",
    day: Annotated[str, "e.g. tomorrow, Friday, week"] = "",
    units: Annotated[str, "C or F"] = "",
) -> Reply:
    """Get the weather now, or the forecast."""
    metric = _metric(me, units)
    place = await find_place(me, await _home_town(me) if is_here(location) else location)
    forecast = await service.forecast(me, place, metric)
    zone = place.zone or timezone(timedelta(seconds=forecast.utc_offset_seconds or 0))
    now = me.clock.now.astimezone(zone)
    card = Card(place, forecast, _today(forecast, now.date()), now.date(), metric)
    days = days_meant(day, replace(me.clock, now=datetime.combine(card.today, now.timetz())))
    reply = card.now() if days in ([], [card.today]) else card.days(days)
    if is_part_of_day(day) and not reply.footer:
        reply.footer = "I have no forecast by the hour, so each line covers a whole day."
    return reply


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


def _today(forecast: Forecast, today: date) -> date:
    """A cached forecast can begin yesterday. If it lacks today altogether, its first day counts."""
    days = forecast.daily.time if forecast.daily else []
    return days[0] if days and today not in days else today

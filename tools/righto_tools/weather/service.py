"""Open-Meteo's two endpoints, and the shapes of their replies. Any value may be missing or null."""

from datetime import date
from typing import Literal, NamedTuple, Self
from zoneinfo import ZoneInfo

from pydantic import BaseModel, ConfigDict, Field, model_validator

from righto_tools import when
from righto_tools.kit import Link, Me
from righto_tools.kit.web import Query

CREDIT = Link(label="Weather data by Open-Meteo.com", url="https://open-meteo.com/")
DAYS = 16
KEEP_PLACES = 24 * 3600
KEEP_FORECASTS = 600


class Answer(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False)


class Place(Answer):
    name: str
    latitude: float
    longitude: float
    timezone: str | None = None
    admin1: str | None = None
    admin2: str | None = None
    country: str | None = None
    country_code: str | None = None
    population: float | None = None

    @property
    def label(self) -> str:
        """Its name in full, such as "Portland, Maine, United States"."""
        parts = (self.name, self.admin1, self.country or self.country_code)
        return ", ".join(dict.fromkeys(filter(None, parts)))

    @property
    def zone(self) -> ZoneInfo | None:
        return when.find_zone(self.timezone) if self.timezone else None


class Places(Answer):
    results: list[Place] | None = None
    error: Literal[False] = False


class Current(Answer):
    temperature_2m: float | None = None
    apparent_temperature: float | None = None
    relative_humidity_2m: float | None = None
    weather_code: int | None = None
    wind_speed_10m: float | None = None


class Day(NamedTuple):
    code: int | None = None
    high: float | None = None
    low: float | None = None
    chance: float | None = None


class Daily(Answer):
    time: list[date] = Field(default_factory=list)
    weather_code: list[int | None] | None = None
    temperature_2m_max: list[float | None] | None = None
    temperature_2m_min: list[float | None] | None = None
    precipitation_probability_max: list[float | None] | None = None

    def on(self, day: date) -> Day | None:
        """What is known about a day, if anything."""
        columns = (dict(zip(self.time, getattr(self, name) or (), strict=False)) for name in DAILY)
        known = Day(*(column.get(day) for column in columns))
        return None if known == Day() else known


DAILY = [name for name in Daily.model_fields if name != "time"]


class Forecast(Answer):
    utc_offset_seconds: int | None = Field(default=None, gt=-86400, lt=86400)
    current: Current | None = None
    daily: Daily | None = None
    current_units: dict[str, str | None] | None = None
    daily_units: dict[str, str | None] | None = None

    @model_validator(mode="after")
    def _says_something(self) -> Self:
        days = self.daily and any(map(self.daily.on, self.daily.time))
        if not days and self.current in (None, Current()):
            raise ValueError("The forecast is empty.")
        return self


async def search(me: Me, name: str, count: int) -> list[Place]:
    url = _url(me, "RIGHTO_GEOCODING_URL", "geocoding-api.open-meteo.com/v1/search")
    query: Query = {"name": name, "count": count, "language": "en"}
    found = await _get(me, "The place-name service", url, query, Places, KEEP_PLACES)
    return found.results or []


async def forecast(me: Me, place: Place, metric: bool) -> Forecast:
    """Everything at once, so that any question about a place shares one cached reply."""
    url = _url(me, "RIGHTO_WEATHER_URL", "api.open-meteo.com/v1/forecast")
    query: Query = {
        "latitude": place.latitude,
        "longitude": place.longitude,
        "timezone": "auto",
        "forecast_days": DAYS,
        "current": ",".join(Current.model_fields),
        "daily": ",".join(DAILY),
        **({} if metric else {"temperature_unit": "fahrenheit", "wind_speed_unit": "mph"}),
    }
    return await _get(me, "The weather service", url, query, Forecast, KEEP_FORECASTS)


def _url(me: Me, setting: str, free: str) -> str:
    prefix = "customer-" if me.settings.get("RIGHTO_WEATHER_API_KEY") else ""
    return me.settings.get(setting) or f"https://{prefix}{free}"


async def _get[Shape: BaseModel](
    me: Me, service: str, url: str, query: Query, shape: type[Shape], keep: int
) -> Shape:
    if key := me.settings.get("RIGHTO_WEATHER_API_KEY"):
        query = {**query, "apikey": key}
    return await me.web.get(service, url, query, shape, keep)

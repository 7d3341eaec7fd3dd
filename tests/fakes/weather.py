"""Open-Meteo's geocoder and forecast on loopback, as strict as the real ones."""

import asyncio
import zlib
from datetime import UTC, datetime, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

from aiohttp import web


class Town(NamedTuple):
    name: str
    admin1: str
    country: str
    country_code: str
    latitude: float
    longitude: float
    timezone: str
    population: int
    celsius: float


US = ("United States", "US")
UK = ("United Kingdom", "GB")
AU = ("Australia", "AU")
TOWNS = [
    Town("Tokyo", "Tokyo", "Japan", "JP", 35.69, 139.69, "Asia/Tokyo", 9_700_000, 8),
    Town("London", "England", *UK, 51.51, -0.13, "Europe/London", 8_900_000, 6),
    Town("New York", "New York", *US, 40.71, -74.01, "America/New_York", 8_800_000, 5),
    Town("Sydney", "New South Wales", *AU, -33.87, 151.21, "Australia/Sydney", 5_200_000, 25),
    Town("Paris", "Île-de-France", "France", "FR", 48.85, 2.35, "Europe/Paris", 2_100_000, 7),
    Town("Portland", "Oregon", *US, 45.52, -122.68, "America/Los_Angeles", 650_000, 10),
    Town("Leeds", "England", *UK, 53.8, -1.55, "Europe/London", 530_000, 4),
    Town("London", "Ontario", "Canada", "CA", 42.98, -81.23, "America/Toronto", 420_000, -6),
    Town("Zürich", "Zurich", "Switzerland", "CH", 47.37, 8.55, "Europe/Zurich", 410_000, 1),
    Town("Santa Fe", "New Mexico", *US, 35.69, -105.94, "America/Denver", 87_000, 2),
    Town("Portland", "Maine", *US, 43.66, -70.26, "America/New_York", 68_000, -5),
    Town("Paris", "Texas", *US, 33.66, -95.56, "America/Chicago", 25_000, 15),
]

CURRENT = {"apparent_temperature", "relative_humidity_2m", "temperature_2m"}
CURRENT |= {"weather_code", "wind_speed_10m"}
DAILY = {"precipitation_probability_max", "temperature_2m_max", "temperature_2m_min"}
DAILY |= {"weather_code"}
CODES = [2, 61, 0, 3, 71, 80, 95]
CHANCES = [10, 80, 0, 20, 60, 55, 90]


class Request(NamedTuple):
    service: str
    query: dict[str, str]


class FakeWeather:
    """It is partly cloudy everywhere. Tomorrow brings rain, and each day is 1 °C warmer.

    `requests` lists what was asked, of the service "search" or "forecast". Each entry of `script`
    answers one request, and `failing` answers all the rest: a status such as 503, "hang",
    "nonsense", or a dict to send as JSON. `anywhere` makes any name resolve, `qualifiers` makes
    the geocoder understand "Paris, Texas", and `now` stops the clock.
    """

    def __init__(self, *, anywhere=False, qualifiers=False, now=None):
        self.anywhere, self.qualifiers, self.now = anywhere, qualifiers, now
        self.towns = list(TOWNS)
        self.requests = []
        self.script = []
        self.failing = None

    async def start(self):
        self._stopping = asyncio.Event()
        app = web.Application()
        app.router.add_get("/v1/{service:search|forecast}", self._answer)
        self._runner = web.AppRunner(app, access_log=None)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=2048).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    async def stop(self):
        self._stopping.set()
        await self._runner.cleanup()

    async def __aenter__(self):
        return await self.start()

    async def __aexit__(self, *_):
        await self.stop()

    @property
    def settings(self):
        return {
            "RIGHTO_WEATHER_URL": f"{self.url}/v1/forecast",
            "RIGHTO_GEOCODING_URL": f"{self.url}/v1/search",
        }

    async def _answer(self, request):
        service, query = request.match_info["service"], dict(request.query)
        self.requests.append(Request(service, dict(query)))
        match self.script.pop(0) if self.script else self.failing:
            case int(status):
                return web.Response(status=status, text="Something went wrong.")
            case dict(body):
                return web.json_response(body)
            case "nonsense":
                return web.Response(text="<html>Sign in to continue</html>")
            case "hang":
                await self._stopping.wait()
                return web.Response(status=504)
        query.pop("apikey", None)
        try:
            answer = self._search if service == "search" else self._forecast
            return web.json_response(answer(**query))
        except (TypeError, ValueError, KeyError) as error:
            return web.json_response({"error": True, "reason": str(error)}, status=400)

    def _search(self, name, count="10", language="en", countryCode=""):
        require(1 <= int(count) <= 100, "count must be between 1 and 100")
        wanted, _, region = (
            name.lower().partition(", ") if self.qualifiers else (name.lower(), "", "")
        )
        found = [
            town
            for town in self.towns
            if len(wanted) > 1
            and town.name.lower().replace("ü", "u").startswith(wanted.replace("ü", "u"))
            and region in ("", town.admin1.lower(), town.country.lower())
            and countryCode in ("", town.country_code)
        ]
        if not found and self.anywhere:
            latitude = zlib.crc32(name.encode()) % 6000 / 100
            town, _, region = name.title().partition(", ")
            found = [Town(town, region, *UK, latitude, 0, "Europe/London", 1000, 12)]
        results = [
            {
                key: value
                for key, value in town._asdict().items()
                if value != "" and key != "celsius"
            }
            for town in found[: int(count)]
        ]
        return {"generationtime_ms": 0.1} | ({"results": results} if results else {})

    def _forecast(
        self,
        latitude,
        longitude,
        current="",
        daily="",
        timezone="GMT",
        forecast_days="7",
        temperature_unit="celsius",
        wind_speed_unit="kmh",
    ):
        spot = (float(latitude), float(longitude))
        require(abs(spot[0]) <= 90 and abs(spot[1]) <= 180, "no such coordinates")
        require(0 <= int(forecast_days) <= 16, "forecast_days must be between 0 and 16")
        current, daily = (set(filter(None, names.split(","))) for names in (current, daily))
        require(current <= CURRENT and daily <= DAILY, "unknown variable")
        town = next((t for t in self.towns if (t.latitude, t.longitude) == spot), None)
        celsius, zone = (town.celsius, town.timezone) if town else (12, "Europe/London")
        zone = zone if timezone == "auto" else timezone
        now = (self.now or datetime.now(UTC)).astimezone(ZoneInfo(zone))
        scale, zero, degree = {"celsius": (1, 0, "°C"), "fahrenheit": (1.8, 32, "°F")}[
            temperature_unit
        ]
        wind, speed = {"kmh": (16.1, "km/h"), "mph": (10.0, "mp/h")}[wind_speed_unit]
        days = range(int(forecast_days))

        def degrees(warmer):
            return round((celsius + warmer) * scale + zero, 1)

        values = {
            "temperature_2m": degrees(0),
            "apparent_temperature": degrees(-3),
            "relative_humidity_2m": 64,
            "weather_code": CODES[0],
            "wind_speed_10m": wind,
        }
        series = {
            "weather_code": [CODES[day % 7] for day in days],
            "temperature_2m_max": [degrees(day + 2) for day in days],
            "temperature_2m_min": [degrees(day - 4) for day in days],
            "precipitation_probability_max": [CHANCES[day % 7] for day in days],
        }
        reply = {
            "latitude": spot[0],
            "longitude": spot[1],
            "timezone": zone,
            "utc_offset_seconds": int(now.utcoffset().total_seconds()),
        }
        if current:
            reply["current_units"] = {"temperature_2m": degree, "wind_speed_10m": speed}
            reply["current"] = {"time": f"{now:%Y-%m-%dT%H:%M}"} | {k: values[k] for k in current}
        if daily:
            dates = [str(now.date() + timedelta(day)) for day in days]
            reply["daily_units"] = {"temperature_2m_max": degree, "temperature_2m_min": degree}
            reply["daily"] = {"time": dates} | {name: series[name] for name in daily}
        return reply


def require(condition, reason):
    if not condition:
        raise ValueError(reason)

"""A forecast as a card that reads at a glance. What the service left out is left out."""

from dataclasses import dataclass
from datetime import date, timedelta

from righto_tools import when
from righto_tools.kit import Refusal, Reply, Row, Unavailable
from righto_tools.weather.service import CREDIT, DAYS, Current, Daily, Day, Forecast, Place

SKIES: dict[int | None, tuple[str, str]] = {
    0: ("☀️", "clear"),
    1: ("🌤️", "mostly clear"),
    2: ("⛅", "partly cloudy"),
    3: ("☁️", "overcast"),
    45: ("🌫️", "fog"),
    48: ("🌫️", "freezing fog"),
    51: ("🌦️", "light drizzle"),
    53: ("🌦️", "drizzle"),
    55: ("🌧️", "heavy drizzle"),
    56: ("🌧️", "light freezing drizzle"),
    57: ("🌧️", "freezing drizzle"),
    61: ("🌧️", "light rain"),
    63: ("🌧️", "rain"),
    65: ("🌧️", "heavy rain"),
    66: ("🌧️", "light freezing rain"),
    67: ("🌧️", "freezing rain"),
    71: ("🌨️", "light snow"),
    73: ("🌨️", "snow"),
    75: ("❄️", "heavy snow"),
    77: ("🌨️", "snow grains"),
    80: ("🌦️", "light showers"),
    81: ("🌧️", "showers"),
    82: ("🌧️", "heavy showers"),
    85: ("🌨️", "snow showers"),
    86: ("❄️", "heavy snow showers"),
    95: ("⛈️", "thunderstorms"),
    96: ("⛈️", "thunderstorms with hail"),
    99: ("⛈️", "thunderstorms with heavy hail"),
}


@dataclass
class Card:
    """`today` is the forecast's. Unless that is `really` today, days are named by their dates."""

    place: Place
    forecast: Forecast
    today: date
    really: date
    metric: bool

    def now(self) -> Reply:
        now = self.forecast.current or Current()
        icon, sky = SKIES.get(now.weather_code, ("", ""))
        headline = _join(", ", _figure("{}" + self._degrees, now.temperature_2m), sky)
        details = _join(
            " · ",
            _figure("Feels like {}" + self._degrees, now.apparent_temperature),
            _figure("Humidity {}%", now.relative_humidity_2m),
            _figure("Wind {} " + self._speed, now.wind_speed_10m),
        )
        rows = [Row(text=details)] if details else []
        rows += self._rows([self.today, self.today + timedelta(1)])
        text = f"{icon} {self.place.label}: {headline or 'no reading for right now'}"
        return Reply(text=text.strip(), rows=rows, link=CREDIT)

    def days(self, days: list[date]) -> Reply:
        last = self.today + timedelta(DAYS - 1)
        if days[0] < self.today:
            raise Refusal(f"{self._say(days[0])} is past there, and I only have forecasts.", "day")
        if days[0] > last:
            raise Refusal(f"The forecast only reaches {self._say(last)}.", "day")
        if not (rows := self._rows(days)):
            raise Unavailable(f"The forecast for {self._say(days[0])} is unavailable right now.")
        missing = len(days) - len(rows)
        footer = f"No forecast yet for {missing} of those days." if missing else ""
        return Reply(text=f"Forecast for {self.place.label}", rows=rows, footer=footer, link=CREDIT)

    def _rows(self, days: list[date]) -> list[Row]:
        daily = self.forecast.daily or Daily()
        return [self._row(day, known) for day in days if (known := daily.on(day))]

    def _row(self, day: date, known: Day) -> Row:
        icon, sky = SKIES.get(known.code, ("", ""))
        high = _figure("high {}" + self._degrees, known.high)
        low = _figure("low {}" + self._degrees, known.low)
        falls = "snow" if "snow" in sky else "rain"
        return Row(
            text=f"{icon} {self._say(day)}: {_join(', ', sky, high, low)}".strip(": "),
            note=_figure("{}% chance of " + falls, known.chance),
        )

    def _say(self, day: date) -> str:
        words = when.say_day(day, self.really, relative=True)
        return words[0].upper() + words[1:]

    @property
    def _degrees(self) -> str:
        """As the service labelled its figures, or else as they were asked for."""
        units = (self.forecast.daily_units or {}) | (self.forecast.current_units or {})
        given = units.get("temperature_2m") or units.get("temperature_2m_max")
        return given if given in ("°C", "°F") else "°C" if self.metric else "°F"

    @property
    def _speed(self) -> str:
        given = (self.forecast.current_units or {}).get("wind_speed_10m") or ""
        labels = {"km/h": "km/h", "m/s": "m/s", "mp/h": "mph", "mph": "mph"}
        return labels.get(given, "km/h" if self.metric else "mph")


def _figure(template: str, value: float | None) -> str:
    return "" if value is None else template.format(round(value))


def _join(separator: str, *parts: str) -> str:
    return separator.join(filter(None, parts))

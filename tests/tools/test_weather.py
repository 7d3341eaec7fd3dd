import asyncio
from datetime import timedelta

import pytest

from righto_tools import weather
from righto_tools.kit import Change, NotFound, Preferences, Refusal, Unavailable
from righto_tools.kit.testing import Trial
from tests.fakes.weather import FakeWeather

SOMEWHERE = {"results": [{"name": "Somewhere", "latitude": 1, "longitude": 2}]}


@pytest.fixture
async def service():
    async with FakeWeather(now=Trial().now) as fake:
        yield fake


@pytest.fixture
def ann(service):
    return Trial(weather, settings=service.settings)


async def prefer(ann, **preferences):
    await ann.commit(ann.me(), Change("Set", put=[Preferences(**preferences)]))


def days_in(reply):
    return [row.text.split(" ", 1)[1].partition(":")[0] for row in reply.rows]


async def test_the_weather_now_reads_at_a_glance(ann):
    reply = await ann.say("What's the weather like in Tokyo?")
    assert reply.plain().splitlines() == [
        "⛅ Tokyo, Japan: 46°F, partly cloudy",
        "Feels like 41°F · Humidity 64% · Wind 10 mph",
        "⛅ Today: partly cloudy, high 50°F, low 39°F (10% chance of rain)",
        "🌧️ Tomorrow: light rain, high 52°F, low 41°F (80% chance of rain)",
    ]
    assert reply.link.url == "https://open-meteo.com/"


@pytest.mark.parametrize("qualifiers", [False, True])
async def test_places_resolve_as_people_write_them(ann, service, qualifiers):
    service.qualifiers = qualifiers
    for label, names in {
        "Portland, Oregon": ["Portland", "portland or", "Portland, Oregon, USA"],
        "Portland, Maine": ["Portland ME", "portland,me", "Portland, ME 04101", "Maine"],
        "Paris, Texas": ["Paris, Texas", "PARIS TX", "Paris in Texas", "paris usa"],
        "Paris, Île-de-France, France": ["Paris", "paris france", "Paris, FR"],
        "London, England": ["London UK", "London, U.K.", "london united kingdom"],
        "London, Ontario": ["London, ON", "London Canada"],
        "New York, United States": ["NYC", "new york city", "New York, NY"],
        "Santa Fe, New Mexico": ["santa fe", "Santa Fe New Mexico"],
        "Zürich": ["zurich"],
    }.items():
        for name in names:
            assert label in (await ann.say(f"/weather {name}")).text, name


@pytest.mark.parametrize("name", ["Zzyxville", "Paris, Japan", "Portland ZZ", "&count=0", "?!"])
async def test_a_made_up_place_is_not_found(ann, name):
    with pytest.raises(NotFound, match="not found"):
        await ann.call("get_weather", location=name)


@pytest.mark.parametrize(
    ("said", "days"),
    [
        ("/weather Paris tomorrow", ["Tomorrow"]),
        ("will it snow on Friday in Leeds", ["Fri 8 Jan"]),
        ("forecast for Leeds this weekend", ["Sat 9 Jan", "Sun 10 Jan"]),
        ("/weather Leeds on 12 January", ["Tue 12 Jan"]),
        ("3 day forecast for Leeds", ["Today", "Tomorrow", "Wed 6 Jan"]),
        # It is already Tuesday in Tokyo.
        ("/weather Tokyo Wednesday", ["Tomorrow"]),
        ("/weather Tokyo Monday", ["Mon 11 Jan"]),
    ],
)
async def test_days_are_read_in_the_places_own_calendar(ann, said, days):
    assert days_in(await ann.say(said)) == days


async def test_a_week_has_seven_days_and_a_forecast_has_an_end(ann):
    assert len((await ann.say("weather in Leeds this week")).rows) == 7
    assert days_in(await ann.say("weather in Leeds next week"))[0] == "Mon 11 Jan"
    assert "No forecast yet for 4" in (await ann.say("/weather Leeds 20 days")).footer
    with pytest.raises(Refusal, match="only reaches Tue 19 Jan"):
        await ann.say("/weather Leeds 1 March")
    with pytest.raises(Refusal, match="is past"):
        await ann.say("/weather Leeds yesterday")


@pytest.mark.parametrize("part", ["tonight", "this afternoon", "tomorrow morning"])
async def test_part_of_a_day_gets_the_whole_day_and_says_so(ann, part):
    reply = await ann.say(f"will it rain in Leeds {part}")
    assert "Tomorrow" in reply.plain()
    assert "whole day" in reply.footer


async def test_today_lasts_until_midnight(ann):
    ann.now += timedelta(hours=8, minutes=50)
    for day in ("Monday", "4 January", "tonight"):
        assert "Today" in (await ann.call("get_weather", location="Leeds", day=day)).plain()


async def test_a_forecast_from_before_midnight_still_knows_what_tomorrow_is(ann):
    ann.now += timedelta(hours=9, minutes=1)
    assert "Tomorrow: clear" in (await ann.say("/weather Leeds tomorrow")).plain()


async def test_no_place_means_the_home_town(ann):
    with pytest.raises(Refusal, match="my home town is Leeds"):
        await ann.say("/weather")
    await prefer(ann, home_town="Leeds")
    assert "Leeds, England" in (await ann.say("is it raining outside?")).text
    assert "Leeds, England" in (await ann.call("get_weather", location="current location")).text


async def test_units_are_the_persons_own_unless_they_ask(ann):
    assert "4°C" in (await ann.say("weather in Leeds in celsius")).text
    await prefer(ann, units="metric")
    assert "Wind 16 km/h" in (await ann.say("weather in Leeds")).plain()
    assert "39°F" in (await ann.say("/weather Leeds F")).text


async def test_a_named_place_is_cached_and_reads_nothing_private(ann, service):
    me = ann.me()
    asks = [{"location": "Leeds", "day": day} for day in ("", "tomorrow", "week")]
    await asyncio.gather(*(weather.get_weather.run(me, arguments) for arguments in asks))
    await me.web.close()
    assert [request.service for request in service.requests] == ["search", "forecast"]
    assert not me.touched


async def test_the_operators_key_goes_with_every_request(ann, service):
    ann.settings["RIGHTO_WEATHER_API_KEY"] = "sesame"
    await ann.say("/weather Leeds")
    assert [request.query["apikey"] for request in service.requests] == ["sesame"] * 2


@pytest.mark.parametrize(
    "script",
    [
        [503],
        ["nonsense"],
        [{"error": True, "reason": "No"}],
        [{"results": [{"name": "Leeds"}]}],
        [None, 429],
        [None, "nonsense"],
        [None, {}],
        [None, {"current": {"temperature_2m": "NaN"}}],
        [None, {"current": {"temperature_2m": None}, "daily": {"time": ["2027-01-04"]}}],
    ],
)
async def test_an_outage_gives_no_figures_and_is_not_remembered(ann, service, script):
    service.script = list(script)
    me = ann.me()
    with pytest.raises(Unavailable, match=r"^\D*unavailable\D*$"):
        await weather.get_weather.run(me, {"location": "Leeds"})
    assert "39°F" in (await weather.get_weather.run(me, {"location": "Leeds"})).text
    await me.web.close()


async def test_what_the_service_leaves_out_is_left_out(ann, service):
    sparse = {
        "current": {"temperature_2m": -0.2, "weather_code": 1234, "wind_speed_10m": None},
        "current_units": {"temperature_2m": "°C"},
        "daily": {"time": ["2027-01-04", "2027-01-05"], "temperature_2m_max": [3, None]},
    }
    service.script = [SOMEWHERE, sparse] * 2
    assert (await ann.say("/weather Somewhere")).plain() == "Somewhere: 0°C\nToday: high 3°C"
    with pytest.raises(Unavailable):
        await ann.say("/weather Somewhere tomorrow")


@pytest.mark.parametrize(
    ("text", "arguments"),
    [
        ("Tokyo weather", {"location": "Tokyo"}),
        ("how's the weather right now", {}),
        (
            "what is tomorrow's forecast for St. John's",
            {"location": "St. John's", "day": "tomorrow"},
        ),
        ("do I need an umbrella today", {"day": "today"}),
        (
            "how cold will it be in Portland, OR on Friday",
            {"location": "Portland, OR", "day": "Friday"},
        ),
    ],
)
def test_sentences_capture_words_as_typed(text, arguments):
    assert Trial(weather).understand(text).arguments == arguments


@pytest.mark.parametrize(
    "text",
    [
        *("lovely weather", "what's the weather there", "weather in Paris and London"),
        *(
            "weather in Paris at 3pm",
            "weather in Paris at 6pm",
            "weather in my heart",
            "weather at sunset",
            "what's the forecast for sales",
            "is it cool",
            "will it be windy tomorrow",
            "let me know if it rains tomorrow",
            "weather in Rome in August",
        ),
        *("what's the temperature for roast chicken", "is it cold in the office"),
        *("send me the weather every morning", "weather in Leeds, Bob", "is it snowball season"),
        *("high", "low"),
    ],
)
def test_what_needs_more_thought_is_left_alone(text):
    assert Trial(weather).understand(text) is None


async def test_a_stale_forecast_is_not_passed_off_as_todays(ann, service):
    service.now -= timedelta(days=30)
    assert days_in(await ann.say("/weather Leeds"))[1:] == ["Sat 5 Dec 2026", "Sun 6 Dec 2026"]

from datetime import UTC, date, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from righto_tools import clock
from righto_tools.kit import NotFound, Refusal
from righto_tools.kit.testing import Trial
from tests.fakes.weather import FakeWeather


@pytest.fixture
async def geocoder():
    async with FakeWeather() as fake:
        yield fake


@pytest.fixture
def ann(geocoder):
    return Trial(clock, settings=geocoder.settings)


@pytest.mark.parametrize(
    ("said", "answer"),
    [
        (
            "what time is it?",
            "It is 10:00 on Monday 4 January 2027 (America/New_York, EST, UTC-5).",
        ),
        ("what's the date today", "Monday 4 January 2027"),
        ("what day is today", "Monday 4 January 2027"),
        (
            "time in tokyo",
            "00:00 on Tuesday 5 January 2027 in Tokyo (Asia/Tokyo, JST, UTC+9), 14 h",
        ),
        ("time in Kathmandu", "10 hours 45 minutes ahead of you"),
        ("time in utc-8", "07:00 on Monday 4 January 2027 in UTC-8 (UTC-8), 3 hours behind you"),
        ("which time zone is Berlin in", "Europe/Berlin, CET, UTC+1"),
        ("time difference between London and Tokyo", "9 hours ahead of London, where it is 15:00"),
        ("5pm London in Tokyo", "17:00 on Monday 4 January 2027 in London is 02:00 on Tuesday 5"),
        ("convert 9am PT to my time", "is 12:00 on Monday 4 January 2027 for you"),
        ("what time is it in Paris when it's 2pm here", "for you is 20:00 on Monday 4 January"),
        (
            "how many days until Christmas",
            "Saturday 25 December 2027 is in 355 days (50 weeks and 5",
        ),
        ("days since Christmas", "Friday 25 December 2026 was 10 days ago"),
        ("how many days between Dec 20 and Jan 10", "2026 to Sunday 10 January 2027 is 21 days"),
        ("what day was 20 July 1969", "Sunday 20 July 1969 was"),
        ("what day is 4 January", "Monday 4 January 2027 is today."),
        ("what's the date 90 days from today", "Sunday 4 April 2027"),
    ],
)
async def test_times_and_dates_need_no_network(ann, geocoder, said, answer):
    assert answer in (await ann.say(said)).text
    assert not geocoder.requests


async def test_other_places_are_looked_up_and_named_in_full(ann):
    reply = await ann.say("what time is it in Portland, OR")
    assert "07:00 on Monday 4 January 2027 in Portland, Oregon, United States" in reply.text
    assert "09:00" in (await ann.say("time in Paris Texas")).text
    with pytest.raises(NotFound, match="not found"):
        await ann.say("time in Zzyxville")


async def test_a_conversion_uses_the_clocks_of_its_own_day(ann):
    # New York has changed its clocks by then, and London has not.
    reply = await ann.call("get_time", location="London", time="20 March at 9am")
    assert "is 13:00 on Saturday 20 March 2027 in London" in reply.text


async def test_a_zone_inside_the_time_is_where_it_starts(ann):
    reply = await ann.call("get_time", location="Tokyo", time="5pm London time")
    assert reply.text.startswith("17:00 on Monday 4 January 2027 in Europe/London is 02:00")


async def test_today_is_the_persons_own(ann):
    ann.now = datetime(2027, 1, 5, 3, tzinfo=UTC)
    assert (await ann.say("what's the date tomorrow")).text == "Tuesday 5 January 2027 is tomorrow."


@pytest.mark.parametrize("location", ["", "here", "None", "my time zone"])
async def test_a_model_may_say_here_in_many_ways(ann, location):
    assert "It is 10:00" in (await ann.call("get_time", location=location, time="now")).text


@pytest.mark.parametrize(
    ("tool", "arguments"),
    [
        ("get_time", {"time": "Friday"}),
        ("get_time", {"time": "every day at 9"}),
        ("get_date", {"day": "30 February"}),
        ("get_date", {"since": "every Monday"}),
    ],
)
async def test_a_bad_phrase_is_refused_at_its_field(ann, tool, arguments):
    with pytest.raises(Refusal) as refused:
        await ann.call(tool, **arguments)
    assert [refused.value.field] == list(arguments)


@pytest.mark.parametrize(
    "text",
    [
        *("lunch time", "time for a break", "what time is it there", "what time is my meeting"),
        *("time in London and Tokyo", "what time is it in Paris tomorrow", "3pm works in theory"),
        *("how many days until my birthday", "what day was 4 July", "how long until 5pm"),
    ],
)
def test_what_needs_more_thought_is_left_alone(text):
    assert Trial(clock).understand(text) is None


days = st.dates(date(1950, 1, 1), date(2060, 1, 1))


@settings(derandomize=True, deadline=None, max_examples=50, database=None)
@given(days, days)
async def test_days_between_dates_are_counted_on_the_calendar(first, second):
    reply = await Trial(clock).call("get_date", since=str(first), day=str(second))
    assert f" {abs((second - first).days):,} day" in reply.text


@pytest.mark.parametrize("text", ["time in prison", "which time zone is best"])
def test_an_ordinary_word_is_not_a_place(text):
    assert Trial(clock).understand(text) is None


async def test_an_if_that_names_a_time_is_no_condition(ann):
    reply = await ann.say("if it's four pm in London, what time is it in Tokyo?")
    assert "is 01:00 on Tuesday 5 January 2027 in Tokyo" in reply.text

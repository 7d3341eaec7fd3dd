from datetime import timedelta

import pytest

from righto_tools import memory, overview, reminders, settings, todo
from righto_tools.kit import Change, Undelivered
from righto_tools.kit.testing import Trial
from tests.fakes.weather import FakeWeather
from tests.tools.steps import press


@pytest.fixture
async def weather():
    async with FakeWeather() as fake:
        yield fake


@pytest.fixture
def ann(weather):
    return Trial(reminders, todo, overview, memory, settings, settings=weather.settings)


async def test_a_first_visit_shows_three_things_to_try_and_forms_to_start_with(ann):
    home = await ann.say("/righto today")
    assert len(home.rows) == 3
    await press(ann, home, "Add a to-do…", text="file taxes", due="Friday")
    await press(ann, home, "Add a reminder…", text="stretch", when="3pm")
    assert (await press(ann, home, "Settings")).text == "Your settings"
    assert len((await ann.call(home.view.tool, **home.view.arguments)).rows) == 4


async def test_to_dos_and_reminders_stand_in_one_order(ann):
    await ann.say("/todo add dust\nrun at 11am\ncall Al at 4pm\npay rent by Friday\n[x] nap")
    await ann.say("/remindme at 3pm to stretch")
    await ann.say("/remindme tomorrow to vote")
    ann.now += timedelta(hours=2)
    rows = (await ann.say("what's on today?")).rows
    assert [row.text for row in rows] == [
        *("Overdue", "#2 run", "Today", "⏰ #1 stretch", "#3 call Al"),
        *("Coming up", "⏰ #2 vote", "#4 pay rent", "No date", "#1 dust"),
    ]
    assert all(row.heading or row.buttons for row in rows)


async def test_it_pages(ann):
    await ann.call("add_todo", text="\n".join(f"item {n}" for n in range(1, 46)))
    last = await ann.call("show_overview", page=99)
    assert (last.rows[-1].text, last.footer) == ("#45 item 45", "Page 3 of 3, 45 in all")


async def test_it_points_to_what_was_not_delivered(ann):
    lost = [Undelivered(text=text, at=ann.now, cause="channel archived") for text in "abc"]
    await ann.commit(ann.me(), Change(put=lost))
    listed = await press(ann, (await ann.say("/righto today")).rows[0], "Show")
    assert "channel archived" in listed.rows[0].note
    await press(ann, listed.rows[0], "Dismiss")
    assert (await press(ann, listed, "Dismiss all")).text == "Dismissed 2 undelivered messages"
    assert "delivered" not in (await ann.say("/righto today")).plain()


async def test_the_briefing_is_silent_when_nothing_is_due_today(ann):
    await ann.say("I live in Leeds")
    await ann.say("/todo add file taxes by 15 March\ndust")
    await ann.call("set_briefing", when="every day at 11am")
    assert (await ann.call("daily_briefing")).empty
    assert "nothing is due" in (await ann.say("show my briefing")).text


async def test_the_briefing_has_today_and_the_weather_or_says_why_not(ann, weather):
    await ann.say("I live in Leeds")
    await ann.say("/todo add pay rent today\nfile taxes by 15 March")
    await ann.say("/remindme at 3pm to stretch")
    briefing = (await ann.call("daily_briefing")).plain()
    assert all(words in briefing for words in ("pay rent", "stretch", "Leeds", "°F"))
    assert "taxes" not in briefing
    weather.failing = 503
    briefing = (await ann.call("daily_briefing")).plain()
    assert "pay rent" in briefing and "unavailable" in briefing and "°" not in briefing

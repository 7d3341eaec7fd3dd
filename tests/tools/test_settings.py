import pytest

from righto_tools import settings, todo
from righto_tools.kit import Allowance, NotFound, Refusal
from righto_tools.kit.testing import Trial
from tests.fakes.weather import FakeWeather


@pytest.fixture
async def weather():
    async with FakeWeather() as fake:
        yield fake


@pytest.fixture
def ann(weather):
    return Trial(todo, settings, settings=weather.settings)


async def shown(ann):
    return [row.text for row in (await ann.say("/righto settings")).rows]


@pytest.mark.parametrize(
    ("said", "row"),
    [
        ("I live in Leeds", "Home town: Leeds"),
        ("my home town is Portland ME", "Home town: Portland ME"),
        ("use celsius", "Units: metric"),
        ("set my time zone to tokyo", "Time zone: Asia/Tokyo"),
        ("set my default reminder time to 8:30am", "Default reminder time: 08:30"),
        ("/righto set reminder time 8", "Default reminder time: 08:00"),
        ("quiet hours from 10pm to 7am", "Quiet hours: 22:00 to 07:00"),
        ("/righto set quiet hours 22:00-6:30", "Quiet hours: 22:00 to 06:30"),
        ("my quiet hours are midnight to 6am", "Quiet hours: 00:00 to 06:00"),
    ],
)
async def test_setting_by_words(ann, said, row):
    await ann.say(said)
    assert row in await shown(ann)


async def test_a_home_town_has_to_exist_but_an_outage_does_not_block_it(ann, weather):
    with pytest.raises(NotFound):
        await ann.say("I live in Xyzzyville")
    weather.failing = 503
    assert "can't look up right now" in (await ann.say("I live in Leeds")).text
    assert "Home town: Leeds" in await shown(ann)


async def test_each_form_puts_its_error_at_its_field(ann):
    for row in (await ann.say("show my settings")).rows:
        [button] = row.buttons
        with pytest.raises(Refusal) as refusal:
            await ann.call(button.call.tool, **{button.ask[0]: "qqqq"})
        assert (refusal.value.field,) == button.ask


async def test_quiet_hours_are_not_guessed(ann):
    with pytest.raises(Refusal, match="am or pm"):
        await ann.say("/righto set quiet hours 10 to 7")


async def test_going_back_to_the_defaults(ann):
    before = await shown(ann)
    await ann.call("change_settings", time_zone="London", quiet_hours="10pm-7am")
    await ann.call("change_settings", units="", time_zone="none", reminder_time="9am")
    assert ann.me().clock.zone.key == "Europe/London"
    await ann.say("use my Slack time zone")
    await ann.say("turn off quiet hours")
    assert await shown(ann) == before


async def test_always_allow_is_granted_shown_and_revoked(ann):
    await ann.say("always allow add to-dos")
    assert ann.changes[-1].careful
    await ann.say("/righto allow complete_todo")
    revoke = (await ann.say("/righto settings")).rows[-1].buttons[0].call
    await ann.call(revoke.tool, **revoke.arguments)
    assert [row.text for row in (await ann.say("what is always allowed?")).rows] == ["add todo"]
    await ann.say("always ask me first")
    assert await ann.all(Allowance) == []


async def test_only_a_tool_that_plans_a_change_can_be_allowed(ann):
    with pytest.raises(NotFound, match="add todo"):
        await ann.say("/righto allow juggling")
    with pytest.raises(Refusal, match="always asks"):
        await ann.say("always allow revoke allowance")
    assert "only reads" in (await ann.say("/righto allow list todos")).text
    assert await ann.all(Allowance) == []


async def test_forget_me_says_what_goes(ann):
    await ann.say("/todo add milk")
    card = await ann.say("forget me")
    assert ann.changes[-1].careful and "Your to-dos" in card.plain()
    assert (await ann.say("/todo")).rows == []

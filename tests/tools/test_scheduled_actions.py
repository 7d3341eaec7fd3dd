"""Requests that run by themselves, and the briefing."""

import pytest

from righto_tools import reminders, todo, weather
from righto_tools.kit import Refusal
from righto_tools.kit.testing import Trial
from righto_tools.reminders import upcoming
from tests.tools.steps import january, listed, press


@pytest.fixture
def ann():
    return Trial(reminders, todo, weather)


async def test_an_action_stores_calls_where_it_can_and_otherwise_a_prompt(ann):
    receipt = await ann.say("every weekday at 8 send me the weather and my to-dos")
    assert "no model" in receipt.plain()
    umbrella = "tell me if I need an umbrella"
    receipt = await ann.call("schedule_action", request=umbrella, when="every morning")
    assert "Asks the model" in receipt.plain()
    with pytest.raises(Refusal, match="once an hour"):
        await ann.say("/remindme move 2 to every 5 minutes")
    calls, prompt = (change.tasks[0] for change in await ann.wake(january(5, 9)))
    assert [call.tool for call in calls.calls] == ["get_weather", "list_todos"]
    assert (prompt.calls, prompt.prompt, prompt.due) == ([], umbrella, january(5, 9))


async def test_three_failures_in_a_row_pause_an_action(ann):
    await ann.say("send me the weather every day at 8")
    for day, ok in enumerate([False, False, True, False, False, False], start=5):
        [change] = await ann.wake(january(day, 8))
        report = change.tasks[0].report
        await ann.call(report.tool, **report.arguments, ok=ok)
    [notice] = ann.changes[-1].notices
    assert "failed 3 times" in notice.reply.text
    assert await ann.wake(january(20, 8)) == []
    await press(ann, notice.reply, "Resume")
    assert len(await ann.wake(january(21, 8))) == 1


async def test_there_is_one_briefing_at_most(ann):
    await ann.say("/righto briefing at 8")
    await ann.say("send me my briefing every weekday at 7")
    [briefing] = await upcoming(ann.me())
    assert briefing.next_at == january(5, 7)
    [task] = (await ann.wake(january(5, 7)))[0].tasks
    assert (task.title, task.calls[0].tool) == ("", "daily_briefing")
    await ann.say("/righto briefing off")
    assert await listed(ann) == []

"""One worker, while Slack and Redis misbehave."""

import asyncio
import json
import re
import time

import pytest

from righto.outbox import LATE_AFTER
from righto.store.keys import Keys
from tests.fakes.model import calls, says
from tests.resilience.watching import idle, second_look, showing, todos, trust
from tests.stored import eventually, records

HOUR = 3600


@pytest.fixture(autouse=True)
def quick_retries(slack):
    slack.retry_delays = (0, 0.5, 1, 2, 4)


async def test_a_post_waits_for_as_long_as_slack_says(slack, ann):
    slack.fail("chat.postMessage", 429, to=ann)
    tries, asked = slack.calls["chat.postMessage"], time.time()
    await ann.say("what is 6 * 7")

    assert (await ann.sees("42")).at >= asked + slack.retry_after
    assert slack.calls["chat.postMessage"] == tries + 2


async def test_after_a_429_a_reply_goes_before_a_reminder_that_was_refused_earlier(slack, ann, bob):
    refusal = slack.fail("chat.postMessage", 429, to=bob)
    slack.fail("chat.postMessage", 429, to=ann)
    await bob.command("/remindme in 1 second to stretch")
    await slack.until(lambda: not refusal.left)
    await ann.say("what is 6 * 7")

    reminder = await bob.sees("stretch", button="Done")
    assert (await ann.sees("42")).at < reminder.at


@pytest.mark.parametrize("how", ["lost_reply", "internal_error", 500])
async def test_a_post_that_may_have_gone_out_is_looked_for_first(
    office, slack, ann, bob, general, how
):
    slack.fail("chat.postMessage", how, to=ann)
    slack.fail("chat.postMessage", how, to=general)
    await ann.say("what is 6 * 7")
    await bob.mention(general, "what is 6 * 9")

    await ann.sees("42")
    await ann.sees("54", where=general)
    await idle(office)
    assert len(ann.shown) == 2


async def test_a_post_that_lands_after_it_was_looked_for_is_deleted(office, slack, ann):
    slack.fail("chat.postMessage", "late", to=ann)
    await ann.say("what is 6 * 7")
    await ann.sees("42")
    await slack.until(lambda: slack.faults.happened["late"])
    await asyncio.sleep(slack.lag)

    await second_look(office)
    assert len(ann.seen) == 1


async def test_done_is_not_overwritten_by_the_reminder_still_being_looked_for(office, slack, ann):
    slack.fail("chat.postMessage", "lost_reply", to=ann)
    look = slack.fail("conversations.history", found := asyncio.Event(), to=ann)
    await ann.command("/remindme in 1 second to stretch")
    reminder = await ann.sees("stretch", button="Done")
    await slack.until(lambda: not look.left)
    ann.catch_up()
    await ann.press(reminder, "Done")
    receipt = await ann.sees("stretch", button="Undo")

    found.set()
    await idle(office)
    assert [message.text for message in ann.dm.messages] == [receipt.text]


async def test_what_can_never_be_delivered_is_kept_and_reported(office, slack, ann):
    ann.refuse_dms()
    await ann.command("/remindme in 1 second to call the dentist")
    await eventually(lambda: records(office, ann, "undelivered"))

    await ann.command("/righto undelivered")
    await ann.sees("could not deliver", "call the dentist", "messages_tab_disabled")
    report = office.redis.client.lindex(Keys(slack.team_id).undelivered, 0)
    assert json.loads(report)["person"] == ann.id
    assert "post_refused" in office.worker.output
    assert "dentist" not in report + office.worker.output


async def test_a_series_goes_on_after_slack_fails_for_one_occurrence(office, slack, ann):
    await allow_reminders(ann)
    slack.fail("chat.postMessage", 500, times=2, to=ann)
    await ann.say("remind me every hour to stretch", ago=HOUR - 1)

    await ann.sees("stretch", "Repeats every hour", button="Done")
    await idle(office)
    assert len(showing(ann, "Reminder #2: stretch")) == 1
    assert records(office, ann, "reminder")["2"]["due"]


async def test_hours_of_downtime_give_one_late_delivery_and_one_catch_up(office, ann):
    await allow_reminders(ann)
    await ann.say("remind me in 5 minutes to call Sam", ago=30 * 60)
    await ann.say("remind me every hour to stretch", ago=5.5 * HOUR)

    await ann.sees("call Sam", re.compile(r"late\. It was due .*\d:\d\d"), button="Done")
    await ann.sees("stretch", re.compile("Catching up: [56] missed"), button="Done")
    await idle(office)
    assert sum("Done" in message.buttons for message in ann.seen) == 2


async def test_when_slack_is_back_what_waited_goes_out_and_only_that_is_called_late(
    office, slack, ann, bob
):
    slack.fail("chat.postMessage", "lost_reply", to=bob)
    look = slack.fail("conversations.history", "hang", to=bob)
    post = slack.fail("chat.postMessage", "hang", to=ann)
    for person in (ann, bob):
        await person.command("/remindme in 1 second to stretch")
    await slack.until(lambda: not (look.left or post.left))
    with slack.down():
        await ann.say("what is 6 * 7")
        await asyncio.sleep(LATE_AFTER)

    await ann.sees("stretch", "late", button="Done", timeout=40)
    await ann.sees("42", timeout=40)
    await idle(office)
    assert len(ann.dm.messages) == 2
    assert ["late" in message.text for message in bob.dm.messages] == [False]


async def test_a_socket_that_stops_answering_is_replaced(slack, ann):
    await slack.connected()
    slack.go_silent()
    await ann.say("what is 6 * 7")

    await ann.sees("42", timeout=40)
    assert len(ann.seen) == 1


async def test_work_goes_on_after_redis_restarts(office, model, ann):
    await trust(ann)
    thought = asyncio.Event()
    model.on("we need jam", calls(("add_todo", {"text": "jam"}), after=thought), says("Sweet."))
    await ann.command("/remindme in 1 second to stretch")
    await ann.say("oh, we need jam")
    await model.asked("we need jam")

    office.redis.kill()
    thought.set()
    await ann.say("what is 6 * 7")
    assert "can't reach my storage" in (await ann.command("/todo add never"))["text"]
    office.redis.start()

    await ann.sees("jam", "Sweet")
    await ann.sees("42")
    await ann.sees("stretch", button="Done")
    assert todos(office, ann) == ["practice", "jam"]


async def test_a_full_redis_refuses_new_work_but_even_a_new_worker_finishes_the_old(
    office, model, ann
):
    await trust(ann)
    thought = asyncio.Event()
    model.on("we need tea", calls(("add_todo", {"text": "tea"}), after=thought), says("Lovely."))
    await ann.command("/remindme in 2 seconds to stretch")
    await ann.say("oh, we need tea")
    await model.asked("we need tea")

    office.redis.client.config_set("maxmemory", 1)
    try:
        assert "may not have saved" in (await ann.command("/todo add never"))["text"]
        await office.worker.restart()
        thought.set()
        await ann.sees("tea", "Lovely")
        await ann.sees("stretch", button="Done")
    finally:
        office.redis.client.config_set("maxmemory", 0)

    await ann.command("/todo add milk")
    await ann.sees("milk")
    assert todos(office, ann) == ["practice", "tea", "milk"]


async def allow_reminders(person):
    """Then a message that Slack kept for hours sets a reminder that is overdue."""
    await person.say("remind me next week to practise")
    await person.press(await person.sees("practise", button="Always allow"), "Always allow")
    await person.sees("won't ask again")

"""Reminders and scheduled actions, as they arrive."""

import re
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from tests.fakes.model import calls, says
from tests.stored import eventually, hasten, records


def due(office, person, number="1"):
    return datetime.fromisoformat(records(office, person, "reminder")[number]["wake_at"])


def action(office, person):
    return records(office, person, "reminder")["1"]["action"]


async def test_each_persons_nine_oclock_is_their_own(office, slack):
    for zone in ("Asia/Kolkata", "America/Los_Angeles"):
        person = slack.person("Someone", tz=zone)
        await person.command("/remindme tomorrow at 9am to run")
        await person.sees("09:00", zone)
        assert due(office, person).astimezone(ZoneInfo(zone)).strftime("%H:%M") == "09:00"


async def test_a_wait_counts_from_the_message_even_if_slack_delivers_it_late(office, ann):
    asked = await ann.say("remind me in 20 minutes to stretch", ago=300)
    await ann.press(await ann.sees(button="Confirm"), "Confirm")
    await ann.sees("Reminder set")
    assert abs(due(office, ann).timestamp() - float(asked.ts) - 1200) <= 1


async def test_a_past_date_saves_nothing_and_says_why(office, ann):
    await ann.say("remind me on 10 January 2026 to call Sam")
    await ann.sees(re.compile("past|passed"))
    assert not records(office, ann, "reminder")


async def test_a_series_follows_the_profile_to_london_unless_a_zone_was_named(office, ann):
    await ann.command("/remindme every day at 17:00 to log off")
    await ann.command("/remindme every day at 17:00 New York time to call home")
    await ann.sees("call home")
    await ann.move_to("Europe/London")
    await ann.sees("Europe/London", "1 of your reminders")

    assert due(office, ann, "1").astimezone(ZoneInfo("Europe/London")).hour == 17
    assert due(office, ann, "2").astimezone(ZoneInfo("America/New_York")).hour == 17


async def test_snoozing_with_a_form_puts_an_error_at_its_field(office, ann):
    await ann.command("/remindme in 1 second to stretch")
    delivery = await ann.sees("stretch", button="Done")
    await ann.press(delivery, delivery.buttons[-1])
    form = await ann.form()
    assert list((await ann.submit(form, when="banana"))["errors"]) == ["when"]
    assert await ann.submit(form, when="in 2 hours") == {}

    assert (await ann.sees("Snoozed", "stretch")).ts == delivery.ts
    assert due(office, ann) > datetime.now(UTC) + timedelta(minutes=118)


async def test_here_in_a_thread_is_delivered_there(office, ann, bob, general):
    topic = await bob.post(general, "Lunch?")
    await ann.mention(general, "remind me here tomorrow at 9am to order", thread=topic)
    await ann.press(await ann.sees("the thread", button="Confirm"), "Confirm")
    await ann.sees("Reminder set")
    hasten(office, ann)
    assert (await bob.sees("order", "Ann")).thread == topic.ts


async def test_a_colleague_sees_who_asked_and_can_stop_it(office, ann, bob):
    await ann.command(f"/remindme {bob.tag} every day at 9am to file the report", raw=True)
    await ann.press(await ann.sees("@Bob", button="Confirm"), "Confirm")
    await ann.sees("Reminder set")
    hasten(office, ann)
    delivery = await bob.sees("file the report", "Ann")
    assert delivery.buttons == ["Stop"]

    await bob.press(delivery, "Stop")
    await bob.sees("Stopped")
    await ann.sees("Bob pressed Stop")
    assert not records(office, ann, "reminder")


async def test_only_a_member_can_remind_a_channel(office, slack, ann, bob):
    board = slack.channel("board", members=[bob])
    await ann.command(f"/remindme {board.tag} tomorrow at 9am to vote", raw=True)
    assert "Confirm" not in (await ann.sees("#board")).buttons


async def test_an_archived_channel_falls_back_to_one_dm(office, slack, ann, general):
    await ann.command(f"/remindme {general.tag} every day at 9am to stand up", raw=True)
    await ann.press(await ann.sees(button="Confirm"), "Confirm")
    await ann.sees("Reminder set")
    general.archive()
    hasten(office, ann)

    assert (await ann.sees("couldn't deliver", "stand up")).channel == ann.dm
    await eventually(lambda: not records(office, ann, "reminder"))


async def test_a_deactivated_owners_channel_reminder_stops(office, slack, ann, bob, general):
    await ann.command(f"/remindme {general.tag} every day at 9am to stand up", raw=True)
    await ann.press(await ann.sees(button="Confirm"), "Confirm")
    await ann.sees("Reminder set")
    await ann.deactivate()
    hasten(office, ann)
    await bob.command("/remindme in 3 seconds to look")
    await bob.sees("look", button="Done")

    assert not records(office, ann, "reminder")
    assert not general.messages


async def schedule(office, person, sentence):
    person.catch_up()
    await person.say(sentence)
    await person.press(await person.sees(button="Confirm"), "Confirm")
    await person.sees(button="Undo")
    person.catch_up()
    hasten(office, person)


async def test_a_scheduled_action_runs_its_calls_with_no_model(office, model, ann):
    await ann.command("/todo add buy tea")
    await ann.sees("Added")
    asked = len(model.requests)
    await schedule(office, ann, "every weekday at 8 send me the weather in Paris and my to-dos")
    await ann.sees("Paris", "°F", "buy tea")
    assert len(model.requests) == asked


async def test_a_failing_action_says_so_invents_nothing_and_pauses(office, slack, model, ann):
    request = {"request": "say if I need a coat in London", "when": "every morning"}
    model.on("keep me posted", calls(("schedule_action", request)))
    model.on("need a coat", calls(("get_weather", {"location": "London"})), says("It is 71°F."))
    office.weather.failing = 503
    try:
        await schedule(office, ann, "keep me posted on coats")
        for failures in (1, 2):
            await ann.sees("unavailable")
            await eventually(lambda n=failures: action(office, ann).get("failures") == n)
            hasten(office, ann)
        await ann.sees("paused")
    finally:
        office.weather.failing = None
    assert not any("71" in message.text for message in ann.shown)


async def test_a_scheduled_prompt_asks_despite_always_allow(office, model, ann):
    await ann.say("add tea to my list")
    await ann.press(await ann.sees(button="Always allow"), "Always allow")
    await ann.sees("Added")
    request = {"request": "think up a chore for me", "when": "every morning"}
    model.on("keep me busy", calls(("schedule_action", request)))
    model.on("think up a chore", calls(("add_todo", {"text": "dust"})), says("OK?"))
    await schedule(office, ann, "keep me busy")
    assert (await ann.sees("dust", "OK?")).buttons == ["Confirm", "Cancel"]

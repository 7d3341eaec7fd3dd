from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from righto_tools import reminders, todo, weather
from righto_tools.kit import Change, NotFound, Preferences, Refusal, Scene, Source, Target
from righto_tools.kit.testing import Trial
from righto_tools.reminders import Reminder, upcoming

NEW_YORK = ZoneInfo("America/New_York")
ZONES = ["America/Los_Angeles", "Europe/London", "Asia/Kolkata", "Australia/Lord_Howe", "UTC"]
BOB = Target(kind="person", id="U2", label="@bob")
TEAM = Target(kind="channel", id="C1", label="#team")


def january(day, hour, minute=0):
    return datetime(2027, 1, day, hour, minute, tzinfo=NEW_YORK)


@pytest.fixture
def ann():
    trial = Trial(reminders, todo, weather)
    trial.scene = Scene(mentions={"@bob": BOB, "#team": TEAM})
    return trial


async def notices(ann, now):
    return [notice for change in await ann.wake(now) for notice in change.notices]


async def sent_until(ann, end):
    """When messages go out, with a worker that is always on time."""
    sent = []
    while True:
        wakes = [each.wake_at for each in await ann.all(Reminder) if each.wake_at]
        if not wakes or min(wakes) > end:
            ann.now = end
            return sent
        now = max(min(wakes), ann.now.astimezone(UTC))
        sent += [now for _ in await notices(ann, now)]


async def press(ann, reply, label, **typed):
    [call] = [button.call for button in reply.buttons if button.label == label]
    return await ann.call(call.tool, **call.arguments, **typed)


async def prefer(ann, **choices):
    await ann.commit(ann.me(), Change(put=[Preferences(**choices)]))
    return await retime(ann)


async def retime(ann):
    me = ann.me()
    moved = [each for each in await me.all(Reminder) if each.retime(me)]
    await ann.commit(me, Change(put=moved))
    return [each.text for each in moved]


async def listed(ann):
    return [row.text for row in (await ann.say("/remindme")).rows]


async def test_a_reminder_arrives_once_then_lingers_for_its_buttons(ann):
    receipt = await ann.say("remind me in 10 minutes to Stretch <b>")
    assert receipt.text == "Reminder set: “Stretch <b>” on Mon 4 Jan at 10:10 (America/New_York)"
    assert ann.changes[-1].deadline == january(4, 10, 10)
    assert await notices(ann, january(4, 10, 9)) == []

    [notice] = await notices(ann, january(4, 10, 30))
    assert (notice.reply.text, notice.due) == ("Reminder #1: Stretch <b>", january(4, 10, 10))
    assert (notice.to, notice.about.tool) == (None, "list_reminders")
    assert await listed(ann) == []
    assert len(await ann.all(Reminder)) == 1
    assert await notices(ann, january(12, 10)) == []
    assert await ann.all(Reminder) == []


async def test_a_series_receipt_gives_the_rule_the_zone_and_three_dates(ann):
    receipt = await ann.say("/remindme water plants every Wednesday and Saturday")
    assert receipt.plain() == (
        "Reminder set: “water plants” every Wednesday and Saturday at 09:00 (America/New_York)\n"
        "Next: Wed 6 Jan at 09:00, Sat 9 Jan at 09:00, Wed 13 Jan at 09:00"
    )


@pytest.mark.parametrize(
    ("zone", "start", "phrase", "expected"),
    [
        ("America/New_York", "03-12", "every day at 9am", ["03-13 14:00", "03-14 13:00"]),
        ("America/New_York", "11-06", "daily at 01:30", ["11-07 05:30", "11-08 06:30"]),
        ("America/New_York", "03-13", "daily at 02:30", ["03-14 07:30", "03-15 06:30"]),
        ("America/New_York", "01-07", "every weekday at 9", ["01-08 14:00", "01-11 14:00"]),
        ("America/New_York", "01-04", "monthly from 20 February", ["02-20 14:00", "03-20 13:00"]),
        ("UTC", "01-04", "last Friday of the month at 4pm", ["01-29 16:00", "02-26 16:00"]),
        ("Asia/Kolkata", "01-04", "5 January at 9am", ["01-05 03:30"]),
        ("America/Los_Angeles", "01-04", "5 January at 9am", ["01-05 17:00"]),
    ],
)
async def test_deliveries_follow_the_wall_clock(ann, zone, start, phrase, expected):
    ann.profile.zone = zone
    ann.now = datetime.fromisoformat(f"2027-{start} 10:00").replace(tzinfo=ZoneInfo(zone))
    await ann.call("set_reminder", text="x", when=phrase)
    sent = await sent_until(ann, datetime.fromisoformat(f"2027-{expected[-1]}Z"))
    assert [f"{at:%m-%d %H:%M}" for at in sent] == expected


@pytest.mark.parametrize(
    ("request_", "reason"),
    [
        ("remind me on 10 January 2026 to file", "in the past"),
        ("/remindme today to file", "09:00 today is in the past"),
        ("/remindme buy milk", "no time"),
        ("/remindme in 10 minutes", "What is it about"),
        ("/remindme in 10 minutes to " + "x" * 4001, "4,000"),
        ("/remindme @eve tomorrow to file", "who “@eve” is"),
        ("/remindme #team every 10 minutes to file", "once an hour"),
        ("/remindme @bob tomorrow to file until it's done", "can nag"),
        ("/remindme cancel 9", "no reminder #9"),
    ],
    ids=lambda words: words[:40],
)
async def test_bad_requests_say_why_and_save_nothing(ann, request_, reason):
    with pytest.raises(Refusal, match=reason):
        await ann.say(request_)
    assert await ann.all(Reminder) == []


async def test_a_series_catches_up_with_one_message(ann):
    await ann.say("remind me every hour to drink water")
    [notice] = await notices(ann, january(4, 15, 30))
    assert "5 missed since Mon 4 Jan at 11:00" in notice.reply.footer
    [notice] = await notices(ann, january(4, 16))
    assert notice.reply.footer == "Repeats every hour"
    [notice] = await notices(ann, january(4, 16).replace(year=2047))
    assert "more than 1,000 missed" in notice.reply.footer


async def test_snooze_and_done_leave_a_series_alone(ann):
    await ann.say("remind me every day at 9 to stand up")
    [notice] = await notices(ann, january(5, 9))
    await press(ann, notice.reply, "In 1 hour")
    assert await sent_until(ann, january(6, 9)) == [january(5, 10), january(6, 9)]
    await press(ann, notice.reply, "Snooze…", when="4pm")
    await press(ann, notice.reply, "Done")
    assert await sent_until(ann, january(7, 9)) == [january(7, 9)]


async def test_snoozing_before_it_arrives_counts_from_its_time(ann):
    await ann.say("remind me at 3pm to call")
    await ann.say("snooze my call reminder for an hour")
    assert await sent_until(ann, january(5, 0)) == [january(4, 16)]


async def test_a_late_delivery_pushed_to_tomorrow_keeps_its_own_hour(ann):
    await ann.say("remind me at 3pm to call")
    await notices(ann, january(4, 15, 40))
    await ann.call("edit_reminder", item="#1", when="to tomorrow", text="none")
    [notice] = await notices(ann, january(5, 15))
    assert (notice.due, notice.reply.text) == (january(5, 15), "Reminder #1: call")
    await press(ann, notice.reply, "Done")
    assert await ann.all(Reminder) == []


@pytest.mark.parametrize(
    ("first", "then", "expected"),
    [
        ("tomorrow at 3pm", "Friday", [(8, 15)]),
        ("Friday at 3pm", "4pm", [(8, 16)]),
        ("Friday at 3pm", "9", [(8, 9)]),
        ("Friday at 3pm", "Monday", [(4, 15)]),
        ("Friday at 3pm", "in 2 hours", [(4, 12)]),
        ("Tuesday at 3pm", "by an hour", [(5, 16)]),
        ("Tuesday at 3pm", "2 days later", [(7, 15)]),
        ("tomorrow at 3pm", "every Tuesday and Friday", [(5, 15), (8, 15)]),
        ("every Tuesday and Friday at 3pm", "9", [(5, 9), (8, 9)]),
        ("every Tuesday at 3pm", "every Thursday", [(7, 15)]),
        ("every Tuesday and Friday at 3pm", "Wednesday", [(6, 15), (8, 15)]),
    ],
)
async def test_moving_keeps_what_was_not_named(ann, first, then, expected):
    await ann.call("set_reminder", text="call", when=first)
    await ann.call("edit_reminder", item="call", when=then)
    assert await sent_until(ann, january(9, 0)) == [january(*each) for each in expected]


async def test_moving_a_delivered_occurrence_keeps_the_series(ann):
    await ann.say("remind me every Tuesday at 3pm to call")
    await notices(ann, january(5, 15, 2))
    await ann.say("/remindme move 1 to Friday")
    assert await sent_until(ann, january(13, 0)) == [january(8, 15), january(12, 15)]


async def test_skipping_and_pausing_leave_no_backlog(ann):
    await ann.say("remind me every day at 9 to stand up")
    await ann.say("/remindme skip 1")
    await ann.call("control_reminder", item="it", action="skip", when="Thursday")
    assert await sent_until(ann, january(8, 12)) == [january(6, 9), january(8, 9)]
    await ann.say("pause my stand up reminder until 18 January")
    assert await sent_until(ann, january(18, 8)) == []
    [notice] = await notices(ann, january(18, 9))
    assert "missed" not in notice.reply.footer

    await ann.say("/remindme pause all")
    assert await sent_until(ann, january(28, 12)) == []
    [row] = (await ann.say("/remindme list")).rows
    await press(ann, row, "Resume")
    assert await sent_until(ann, january(29, 12)) == [january(29, 9)]


async def test_nagging_sleeps_at_night_and_has_a_cap(ann):
    await ann.say("nag me at 9pm to pay rent")
    sent = await sent_until(ann, january(7, 0))
    assert sent[:3] == [january(4, 21), january(4, 21, 30), january(5, 8)]
    assert len(sent) == 11


async def test_done_ends_nagging_and_an_outage_does_not_nag_at_night(ann):
    await ann.say("remind me every 10 minutes to pay rent until it's done")
    assert await sent_until(ann, january(4, 10, 20)) == [january(4, 10, 10), january(4, 10, 20)]
    assert await notices(ann, january(5, 3)) == []
    [notice] = await notices(ann, january(5, 8))
    await press(ann, notice.reply, "Done")
    assert await sent_until(ann, january(9, 0)) == []


async def test_quiet_hours_hold_all_but_short_waits_and_snoozes(ann):
    await prefer(ann, quiet_hours=(time(22), time(7)))
    ann.now = january(4, 22, 30)
    receipt = await ann.say("remind me at 11pm to read")
    assert "quiet hours hold Mon 4 Jan at 23:00 until Tue 5 Jan at 07:00" in receipt.plain()
    await ann.say("set a timer for 10 minutes")
    [timer] = await notices(ann, january(4, 22, 40))
    await press(ann, timer.reply, "In 1 hour")
    assert await sent_until(ann, january(5, 6)) == [january(4, 23, 40)]
    [held] = await notices(ann, january(5, 7))
    assert held.due == january(5, 7)


async def test_a_new_default_time_moves_only_what_named_no_hour(ann):
    await ann.say("/remindme tomorrow to read")
    await ann.say("/remindme tomorrow at 9 to write")
    assert await prefer(ann, default_time=time(8)) == ["read"]
    assert await sent_until(ann, january(6, 0)) == [january(5, 8), january(5, 9)]


async def test_series_travel_unless_a_zone_was_named(ann):
    await ann.say("/remindme daily at 17:00 to follow")
    await ann.say("/remindme daily at 17:00 New York time to stay")
    await ann.say("/remindme in 3 hours to wait")
    ann.profile.zone = "Europe/London"
    assert await retime(ann) == ["follow"]
    assert await retime(ann) == []
    assert [at.hour for at in await sent_until(ann, january(4, 18))] == [17, 18, 22]


@settings(derandomize=True, deadline=None, max_examples=25)
@given(st.sampled_from(ZONES), st.sampled_from(ZONES), st.integers(0, 23), st.integers(0, 96))
async def test_travel_neither_doubles_nor_loses_an_occurrence(home, away, hour, leaves):
    ann = Trial(reminders)
    ann.profile.zone, ann.now = home, datetime(2027, 3, 9, tzinfo=UTC)
    when = f"every day at {hour:02}:30 from 12 March until 16 March"
    await ann.call("set_reminder", text="x", when=when)
    sent = await sent_until(ann, datetime(2027, 3, 12, tzinfo=UTC) + timedelta(hours=leaves))
    ann.profile.zone = away
    await retime(ann)
    sent += await sent_until(ann, datetime(2027, 3, 20, tzinfo=UTC))
    assert len(sent) == 5
    assert sent == sorted(set(sent))


async def test_a_colleague_sees_who_asked_and_can_stop_it(ann):
    receipt = await ann.say("remind @bob every Friday at 4pm to send the report")
    assert "Goes to @bob, showing that Ann asked" in receipt.plain()
    await ann.say("/remindme edit 1 to send the figures")
    assert [change.careful for change in ann.changes] == [True, True]
    [notice] = await notices(ann, january(8, 16))
    assert (notice.to, notice.reply.text) == (BOB, "Reminder #1 from Ann: send the figures")
    stopped = await ann.call(notice.stop.tool, **notice.stop.arguments)
    assert stopped.text == "Stopped reminder #1 “send the figures” to @bob"
    assert await sent_until(ann, january(30, 0)) == []


async def test_a_channel_needs_an_owner_who_belongs_and_is_active(ann):
    await ann.say("/remindme #team every day at 9 to stand up")
    ann.workspace.unreachable.add(TEAM.id)
    with pytest.raises(Refusal, match="belong"):
        await ann.say("/remindme #team tomorrow to stand up")
    ann.profile.active = False
    assert await notices(ann, january(5, 9)) == []
    assert await ann.all(Reminder) == []


@pytest.mark.parametrize(
    ("here", "careful"),
    [
        (None, False),
        (Target(kind="person", id="U1", label="your DM", thread="1.2"), False),
        (Target(kind="channel", id="C1", label="#team", thread="1.2"), True),
    ],
)
async def test_here_is_where_it_was_said(ann, here, careful):
    ann.scene.here = here
    await ann.say("remind me here in 5 minutes to vote")
    assert ann.changes[-1].careful == careful
    [notice] = await notices(ann, january(4, 10, 5))
    assert notice.to == here


async def test_this_needs_a_message_to_link_back_to(ann):
    assert ann.understand("remind me about this on Friday") is None
    with pytest.raises(NotFound):
        await ann.say("/remindme about this on Friday")
    ann.scene.source = Source(url="https://example.com/1")
    await ann.say("remind me about this on Friday")
    ann.scene.source = Source(url="https://example.com/2", borrowed=True)
    await ann.call("set_reminder", text="Bob's words", when="Friday")
    sent = [notice.reply for notice in await notices(ann, january(8, 9))]
    assert [(reply.link.url[-1], reply.foreign) for reply in sent] == [("1", False), ("2", True)]


async def test_lists_are_paged_soonest_first_with_the_paused_last(ann):
    await ann.say("/remindme every hour to drink")
    await ann.say("/remindme pause 1 until 1pm")
    for day in range(30, 5, -1):
        await ann.say(f"/remindme on {day} January to pay bill {day}")
    first = await ann.say("what are my reminders?")
    assert first.rows[0].text == "#26 pay bill 6"
    assert (await press(ann, first, "Next")).rows[-1].text == "#1 drink"
    friday = await ann.say("what reminders do I have on Friday")
    assert [row.text for row in friday.rows] == ["#24 pay bill 8", "#1 drink"]


async def test_reminders_are_named_by_words_time_or_kind(ann):
    for request in ["wake me at 7am", "set an alarm for 8am", "remind me at 3pm to call Jo"]:
        await ann.say(request)
    await ann.say("remind me on Friday to test the smoke alarm")
    await ann.say("cancel my 3pm reminder")
    with pytest.raises(Refusal, match="Which number"):
        await ann.say("cancel tomorrow's alarm")
    await ann.say("cancel all my alarms")
    assert await listed(ann) == ["#4 test the smoke alarm"]
    await ann.say("/remindme cancel all")
    assert ann.changes[-1].careful
    assert await listed(ann) == []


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

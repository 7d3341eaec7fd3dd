"""When reminders go out: clock changes, downtime, nagging, quiet hours and travel."""

from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from righto_tools import reminders
from righto_tools.kit.testing import Trial
from righto_tools.reminders import Reminder
from tests.tools.steps import january, listed, notices, prefer, press, retime, sent_until

ZONES = ["America/Los_Angeles", "Europe/London", "Asia/Kolkata", "Australia/Lord_Howe", "UTC"]


@pytest.fixture
def ann():
    return Trial(reminders)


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


async def test_a_series_catches_up_with_one_message(ann):
    await ann.say("remind me every hour to drink water")
    [notice] = await notices(ann, january(4, 15, 30))
    assert "5 missed since Mon 4 Jan at 11:00" in notice.reply.footer
    [notice] = await notices(ann, january(4, 16))
    assert notice.reply.footer == "Repeats every hour"
    [notice] = await notices(ann, january(4, 16).replace(year=2047))
    assert "more than 1,000 missed" in notice.reply.footer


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

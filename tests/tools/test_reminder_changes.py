"""Snoozing, moving, skipping and pausing a reminder."""

import pytest

from righto_tools import reminders
from righto_tools.kit.testing import Trial
from righto_tools.reminders import Reminder
from tests.tools.steps import january, notices, press, sent_until


@pytest.fixture
def ann():
    return Trial(reminders)


async def test_snooze_and_done_leave_a_series_alone(ann):
    await ann.say("remind me every day at 9 to stand up")
    [notice] = await notices(ann, january(5, 9))
    await press(ann, notice.reply, "In 1 hour")
    assert await sent_until(ann, january(6, 9)) == [january(5, 10), january(6, 9)]
    await press(ann, notice.reply, "Snooze…", when="4pm")
    await press(ann, notice.reply, "Done")
    assert await sent_until(ann, january(7, 9)) == [january(7, 9)]


async def test_snoozing_twice_before_it_arrives_keeps_its_day(ann):
    await ann.say("remind me on 20 January at 3pm to call")
    await ann.say("/remindme snooze 1")
    await ann.say("/remindme snooze 1")
    assert await sent_until(ann, january(21, 0)) == [january(20, 15, 30)]


@pytest.mark.parametrize("line", ["cancel 3pm", "done 15:00", "stop 3 pm"])
async def test_a_command_can_name_a_reminder_by_its_hour(ann, line):
    await ann.say("remind me at 3pm to call")
    await ann.say("remind me at 4pm to write")
    await ann.say(f"/remindme {line}")
    assert [each.text for each in await ann.all(Reminder)] == ["write"]


@pytest.mark.parametrize(
    ("line", "tool"),
    [
        ("cancel 2 tomorrow", None),
        ("Resume #2 on Monday", None),
        ("resume 2 on Monday", None),
        ("list next week", None),
        ("cancel tomorrow 9am", None),
        ("stop 6pm daily", "set_reminder"),
        ("complete 1040 on Friday", "set_reminder"),
        ("list tomorrow", "list_reminders"),
        ("move in 30 minutes", "set_reminder"),
        ("stop at 5pm", "set_reminder"),
        ("at 5pm to cancel", "set_reminder"),
    ],
)
def test_another_commands_verb_is_no_reminders_text(ann, line, tool):
    call = ann.understand(f"/remindme {line}")
    assert (call and call.tool) == tool


async def test_snoozing_before_it_arrives_counts_from_its_time(ann):
    await ann.say("remind me at 3pm to call")
    await ann.say("snooze my call reminder for an hour")
    assert await sent_until(ann, january(5, 0)) == [january(4, 16)]


async def test_a_number_alone_names_what_to_snooze(ann):
    await ann.say("remind me at 3pm to call")
    await notices(ann, january(4, 15))
    await ann.say("snooze 1")
    assert await sent_until(ann, january(4, 15, 20)) == [january(4, 15, 15)]
    await ann.say("snooze 1 for an hour")
    assert await sent_until(ann, january(5, 0)) == [january(4, 16, 20)]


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
        ("tomorrow at 3pm", "Thursday, same time", [(7, 15)]),
        ("Friday at 3pm", "the same time tomorrow", [(5, 15)]),
        ("Friday at 3pm", "same day but 5pm", [(8, 17)]),
        ("Friday at 3pm", "same time next week", [(15, 15)]),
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
    end = max(january(9, 0), january(*expected[-1]))
    assert await sent_until(ann, end) == [january(*each) for each in expected]


async def test_several_are_cancelled_by_their_numbers(ann):
    for text in ("call", "write", "pack", "leave"):
        await ann.call("set_reminder", text=text, when="tomorrow")
    assert (await ann.say("/remindme cancel 1, 3-4")).text == "Cancelled 3 reminders"
    assert [each.text for each in await ann.all(Reminder)] == ["write"]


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


@pytest.mark.parametrize(
    ("first", "then", "expected"),
    [
        ("20 March at 3pm", "the 8th", "Mon 8 Mar at 15:00"),
        ("20 March at 3pm", "the 1st at 9", "Mon 1 Mar at 09:00"),
        ("20 March at 3pm", "the first Friday", "Fri 5 Mar at 15:00"),
        ("20 March at 3pm", "Friday the 8th", "Fri 8 Jan at 15:00"),
        ("20 March at 3pm", "the 8th of next month", "Mon 8 Feb at 15:00"),
        ("20 January at 3pm", "the 2nd", "Tue 2 Feb at 15:00"),
    ],
)
async def test_a_day_with_no_month_stays_in_the_reminders_month(ann, first, then, expected):
    await ann.call("set_reminder", text="call", when=first)
    assert f"come on {expected}" in (await ann.say(f"/remindme move 1 to {then}")).text


@pytest.mark.parametrize(
    ("then", "expected"),
    [("1pm each week", "every Thursday at 13:00"), ("every Friday", "every Friday at 14:00")],
)
async def test_a_rule_that_names_no_day_keeps_the_reminders_own(ann, then, expected):
    await ann.call("set_reminder", text="call", when="every Thursday at 2pm")
    assert f"come {expected}" in (await ann.say(f"/remindme move 1 to {then}")).text

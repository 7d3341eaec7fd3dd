from datetime import UTC, datetime, timedelta
from itertools import takewhile

import pytest
from dateutil.rrule import rrulestr
from icalendar import Calendar

from righto_tools import reminders
from righto_tools.kit.testing import Trial
from righto_tools.reminders import Reminder


async def exported(ann):
    return Calendar.from_ical((await ann.say("/remindme export")).file.text)


def expand(event, end):
    """An event's moments, as a calendar program would work them out."""
    moments = [event.start]
    if "rrule" in event:
        rule = rrulestr(event["rrule"].to_ical().decode(), dtstart=event.start)
        moments = list(takewhile(lambda moment: moment <= end, rule))
        assert moments[:1] in ([], [event.start])
    moments += [start for start, _ in event.rdates]
    left_out = [moment.astimezone(UTC) for moment in event.exdates]
    in_utc = [moment.astimezone(UTC) for moment in moments]
    return [moment for moment in in_utc if moment <= end and moment not in left_out]


@pytest.mark.parametrize(
    ("phrase", "days", "has_rule"),
    [
        ("tomorrow at 3pm", 9, False),
        ("every weekday at 9", 90, True),
        ("every 3 days", 90, True),
        ("every other Monday and Friday at 9am London time", 120, True),
        ("every day at 8:15am, 1pm and 8:15pm, 10 times", 9, True),
        ("every 30 minutes from 9 to 5 on weekdays", 9, True),
        ("every 90 minutes until Friday", 9, True),
        ("every 2 hours on Saturdays", 30, False),
        ("the 30th of every month", 500, True),
        ("every month on the 15th and the 31st", 500, True),
        ("the last Friday of the month at 4pm", 500, True),
        ("the last working day of every month at 9am and 5pm", 500, True),
        ("the last day of every quarter", 900, True),
        ("the first Monday of every quarter", 900, True),
        ("every year on 29 February", 2000, True),
        ("every Easter", 2000, False),
        ("every day until 20 January except 12 January", 30, True),
        ("every weekday except Christmas", 500, True),
    ],
)
async def test_a_calendar_sees_the_dates_that_righto_would_send(phrase, days, has_rule):
    ann = Trial(reminders)
    await ann.call("set_reminder", text="x", when=phrase)
    end = ann.now.astimezone(UTC) + timedelta(days=days)
    [reminder] = await ann.all(Reminder)
    expected = list(takewhile(lambda at: at <= end, reminder.occurrences(ann.me().clock)))
    events = (await exported(ann)).events
    assert sorted(moment for event in events for moment in expand(event, end)) == expected
    assert ("rrule" in events[0]) == has_rule


async def test_text_skips_and_zones_survive():
    ann, text = Trial(reminders), "a, b; c\\d\nEND:VEVENT ☕ " + "long " * 40 + "."
    await ann.call("set_reminder", text=text, when="every day at 9")
    await ann.say("/remindme skip 1 Thursday")
    calendar = await exported(ann)
    [event] = calendar.events
    assert event["summary"] == text
    assert [at.day for at in expand(event, datetime(2027, 1, 9, tzinfo=UTC))] == [5, 6, 8]
    assert calendar.get_missing_tzids() == set()

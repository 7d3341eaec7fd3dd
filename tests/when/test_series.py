"""Phrases that repeat. It is Monday 4 January 2027, 10:00, in New York."""

from datetime import UTC, datetime, time, timedelta
from itertools import islice
from zoneinfo import ZoneInfo

import pytest

from righto_tools.when import Schedule, WhenError, answer, parse
from tests.when.test_one_offs import NEW_YORK, NOW, table

FIRST_FOUR = """
    every weekday at 9 | 01-05 09:00, 01-06 09:00, 01-07 09:00, 01-08 09:00
    every Wednesday and Saturday | 01-06, 01-09, 01-13, 01-16
    monthly from 20 February | 02-20, 03-20, 04-20, 05-20
    last Friday of the month at 4pm | 01-29 16:00, 02-26 16:00, 03-26 16:00, 04-30 16:00
    the 31st of every month | 01-31, 02-28, 03-31, 04-30
    monthly on the 30th and 31st | 01-30, 01-31, 02-28, 03-30
    Fridays at midnight | 01-08 00:00, 01-15 00:00, 01-22 00:00, 01-29 00:00
    last working day of each month | 01-29, 02-26, 03-31, 04-30
    3 days before the end of every month | 01-28, 02-25, 03-28, 04-27
    every other Sunday | 01-10, 01-24, 02-07, 02-21
    every 2 weeks starting 1 Dec 2026 | 01-12, 01-26, 02-09, 02-23
    every fortnight | 01-18, 02-01, 02-15, 03-01
    end of every quarter | 03-31, 06-30, 09-30, 12-31
    every Easter | 03-28, 2028-04-16, 2029-04-01, 2030-04-21
    every day from March 3 to 5 | 03-03, 03-04, 03-05
    every day for 3 days | 01-05, 01-06, 01-07
    every day until Wednesday at 9 | 01-05 09:00, 01-06 09:00
    daily at 8am and 8pm, 3 times | 01-04 20:00, 01-05 08:00, 01-05 20:00
    tomorrow at 9 and 5 | 01-05 09:00, 01-05 17:00
    every day except 6 to 8 January and Sundays | 01-05, 01-09, 01-11, 01-12
    every month except February on the 1st | 03-01, 04-01, 05-01, 06-01
    every 3 hours from 9 to 5 | 01-04 12:00, 01-04 15:00, 01-05 09:00, 01-05 12:00
    every 2 hours from 10pm to 2am on Fridays | 01-08 22:00, 01-09 00:00, 01-09 02:00, 01-15 22:00
    every hour at quarter past until noon | 01-04 10:15, 01-04 11:15
    every 20 minutes for an hour | 01-04 10:20, 01-04 10:40, 01-04 11:00
    every other night at 9 | 01-04 21:00, 01-06 21:00, 01-08 21:00, 01-10 21:00
    for the next 3 Fridays | 01-08, 01-15, 01-22
"""
IN_WORDS = """
    mon-fri at 9 until 5 March | every weekday at 09:00 until 5 March 2027
    daily but not Sunday | every day, except Sundays
    biweekly on tue and thu | every 2 weeks on Tuesday and Thursday
    twice a month on the 1st and 15th | every month on the 1st and the 15th
    every first Monday, 6 times | every month on the first Monday, 6 times
    every March 3 at noon | every year on 3 March at 12:00
    daily at 17:00 New York time | every day at 17:00 (America/New_York)
    every 30 min 9-5 on weekdays | every 30 minutes from 09:00 to 17:00, every weekday
    every day except xmas | every day, except Christmas Day
    Friday 3pm | Friday 8 January 2027 at 15:00
"""
REFUSED = """
    every 30 February | February has no such day
    every 6th Friday of the month | no such day
    every day except weekdays and weekends | never happen
    every Friday until Wednesday | never happen
    every day until 2026 | in the past
    every 10 seconds | whole minutes
    every 0 days | above zero
    every day 5000 times | 1,000 times
    twice a day | Say when each time should be
    every third Friday | can mean two things
    every Monday at 9 and Friday at 5 | setting separately
    every Monday and the 1st | more than one time
"""


def upcoming(phrase, since, count, zone=NEW_YORK):
    moments = islice(parse(phrase, NOW).after(since, zone), count)
    return [f"{moment.astimezone(UTC):%d %H:%M}" for moment in moments]


@pytest.mark.parametrize(("phrase", "expected"), table(FIRST_FOUR))
def test_a_series_begins(phrase, expected):
    found = answer(phrase, NOW)["next"]
    assert ", ".join(m.replace("T", " ")[:16].removeprefix("2027-") for m in found) == expected


@pytest.mark.parametrize(("phrase", "words"), table(IN_WORDS))
def test_a_stored_schedule_describes_itself(phrase, words):
    stored = parse(phrase, NOW).model_dump_json()
    assert Schedule.model_validate_json(stored).describe() == words


@pytest.mark.parametrize(("phrase", "reason"), table(REFUSED))
def test_a_series_is_refused_with_its_reason(phrase, reason):
    with pytest.raises(WhenError, match=reason):
        parse(phrase, NOW)


def test_the_stored_form_is_small_and_does_not_change():
    stored = '{"day":"2027-01-08","times":["16:00:00"],"rule":{"unit":"week","weekdays":[4]}}'
    assert parse("Fridays at 4", NOW).model_dump_json() == stored


def test_a_series_keeps_to_the_wall_clock_when_the_clocks_change():
    spring, autumn = datetime(2027, 3, 13, tzinfo=UTC), datetime(2027, 11, 6, tzinfo=UTC)
    assert upcoming("every day at 9am", spring, 2) == ["13 14:00", "14 13:00"]
    assert upcoming("daily at 02:30", spring, 3) == ["13 07:30", "14 07:30", "15 06:30"]
    assert upcoming("daily at 01:30", autumn, 3) == ["06 05:30", "07 05:30", "08 06:30"]


def test_a_series_follows_travel_unless_it_named_a_zone():
    london = ZoneInfo("Europe/London")
    assert upcoming("daily at 17:00", NOW, 1, london) == ["04 17:00"]
    assert upcoming("daily at 17:00 New York time", NOW, 1, london) == ["04 22:00"]


def test_an_old_series_carries_on_in_step():
    much_later = datetime(2127, 1, 1, 0, 1, tzinfo=UTC)
    assert upcoming("every 5 minutes", much_later, 2) == ["01 00:05", "01 00:10"]
    friday = next(parse("every other Friday", NOW).after(much_later, NEW_YORK))
    assert (friday.date() - NOW.date()).days % 14 == 4


def test_a_count_is_not_restarted_by_asking_later():
    assert upcoming("daily, 3 times", NOW + timedelta(days=2), 9) == ["07 14:00"]


def test_moving_to_another_hour_keeps_the_days():
    assert parse("weekdays at 9", NOW).at(time(10)).describe() == "every weekday at 10:00"
    assert parse("hourly on Sundays", NOW).at(time(10)).describe() == "every Sunday at 10:00"
    [moved] = parse("Friday", NOW).at(time(10)).after(NOW, NEW_YORK)
    assert moved == datetime(2027, 1, 8, 10, tzinfo=NEW_YORK)


def test_a_moment_happens_once():
    assert list(Schedule.once(NOW).after(NOW - timedelta(seconds=1), NEW_YORK)) == [NOW]
    assert list(Schedule.once(NOW).after(NOW, NEW_YORK)) == []

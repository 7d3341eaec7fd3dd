"""One moment or one day. It is Monday 4 January 2027, 10:00, in New York."""

from datetime import UTC, date, datetime, time
from zoneinfo import ZoneInfo

import pytest

from righto_tools.when import WhenError, answer, parse

NEW_YORK = ZoneInfo("America/New_York")
NOW = datetime(2027, 1, 4, 10, tzinfo=NEW_YORK)


def table(text):
    return [[cell.strip() for cell in row.split("|")] for row in text.strip().splitlines()]


def meaning(phrase, now=NOW):
    [value] = answer(phrase, now).values()
    return value.replace("T", " ").removesuffix(":00").removeprefix("2027-")


CONVENTIONS = """
    tomorrow at 1               | 01-05 13:00
    tomorrow at 6:45            | 01-05 18:45
    tomorrow at 7               | 01-05 07:00
    tomorrow at 11              | 01-05 11:00
    tomorrow at 12              | 01-05 12:00
    at 11                       | 01-04 11:00
    at 8                        | 01-04 20:00
    today at 8                  | 01-04 20:00
    07:30                       | 01-05 07:30
    19:30                       | 01-04 19:30
    on Sat                      | 01-09
    today                       | 01-04
    tomorrow morning            | 01-05 09:00
    first thing Thursday        | 01-07 09:00
    this afternoon              | 01-04 14:00
    end of day                  | 01-04 17:00
    this evening                | 01-04 18:00
    tonight                     | 01-04 20:00
    Monday at 4pm               | 01-04 16:00
    Monday at 9                 | 01-11 09:00
    Monday                      | 01-11
    next Friday                 | 01-15
    next week                   | 01-11
    midnight on Friday          | 01-09 00:00
    Friday at 12am              | 01-08 00:00
    2 February at 9am PT        | 02-02 12:00
    2 July at 9am PST           | 07-02 12:00
    20 March at 4pm CET         | 03-20 11:00
    3/4                         | 03-04
    14 March at 2:30am          | 03-14 03:30
"""
EVERYDAY = """
    1h30m                             | 01-04 11:30
    an hour and a half                | 01-04 11:30
    in 1h05                           | 01-04 11:05
    in around 4 hours                 | 01-04 14:00
    in 2 1/2 hours                    | 01-04 12:30
    in forty-five mins                | 01-04 10:45
    for 25 minutes                    | 01-04 10:25
    in 3 days' time                   | 01-07
    in 6 working days                 | 01-12
    a week from Friday                | 01-15
    Thursday week                     | 01-14
    Friday in two weeks               | 01-22
    two days after next Monday        | 01-13
    the week after next               | 01-18
    the Monday before 5 March         | 03-01
    3 days before Christmas at noon   | 12-22 12:00
    2 hours before tomorrow at 5pm    | 01-05 15:00
    this time next week               | 01-11 10:00
    the end of the week               | 01-08
    end of next month                 | 02-28
    end of Q2                         | 06-30
    by the last Friday of the month   | 01-29
    first business day of next month  | 02-01
    Good Friday                       | 03-26
    Easter 2028                       | 2028-04-16
    Wed the 13th at half past two     | 01-13 14:30
    quarter to 1                      | 01-04 12:45
    tomorrow nine oh five             | 01-05 09:05
    Sunday 10 at night                | 01-10 22:00
    tonight at 1                      | 01-05 01:00
    first thing Monday morning        | 01-11 09:00
    Friday 19h                        | 01-08 19:00
    june twenty second twenty thirty  | 2030-06-22
    Nov-17-2029                       | 2029-11-17
    17/11/29 8.15pm                   | 2029-11-17 20:15
    2027-08-02T03:00Z                 | 08-01 23:00
    29 Feb                            | 2028-02-29
    tomorrow at 3pm London time       | 01-05 10:00
    Friday 6pm UTC+5:30               | 01-08 07:30
    “TMRW @ 5 P.M.”                   | 01-05 17:00
"""
REFUSED = """
    on 10 January 2026       | 10 January 2026 is in the past
    this morning             | in the past
    4 January at 8am         | in the past
    Tuesday 6 January        | is a Wednesday, not a Tuesday
    30 February              | February has no such day
    at 25:00                 | not a time of day
    in 999999999 years       | too far away
    in 0 minutes             | above zero
    in -5 minutes            | can't put those words together
    in a few minutes         | too vague
    tomorrow at 5 or 6       | Pick one
    10 to 11                 | stretch of time
    Monday and Wednesday     | more than one day
    in March                 | Name a day
    tomorrow morning at 3pm  | does not go with
    tomorrow at              | unfinished
    tomorrow after yoga      | “yoga”
    next next Friday         | can't put those words together
"""


@pytest.mark.parametrize(("phrase", "expected"), table(CONVENTIONS) + table(EVERYDAY))
def test_a_phrase_means(phrase, expected):
    assert meaning(phrase) == expected


@pytest.mark.parametrize(("phrase", "reason"), table(REFUSED))
def test_a_phrase_is_refused_with_its_reason(phrase, reason):
    with pytest.raises(WhenError, match=reason):
        parse(phrase, NOW)


def test_a_bare_hour_that_has_gone_twice_is_tomorrow_morning():
    assert meaning("at 9", NOW.replace(hour=22)) == "01-05 09:00"


def test_todays_weekday_is_today_while_the_default_time_is_ahead():
    assert parse("Monday", NOW, default_time=time(17)).day == date(2027, 1, 4)


def test_a_day_with_no_time_falls_at_the_default_time():
    friday = parse("Friday", NOW)
    assert list(friday.after(NOW, NEW_YORK)) == [datetime(2027, 1, 8, 9, tzinfo=NEW_YORK)]
    assert next(friday.after(NOW, NEW_YORK, time(7, 30))).time() == time(7, 30)


def test_numeric_dates_follow_the_locale():
    assert parse("3/4", NOW, day_first=True).day == date(2027, 4, 3)
    assert parse("on 24.12.", NOW, day_first=True).day == date(2027, 12, 24)


def test_hours_elapse_but_days_follow_the_calendar():
    before_the_change = datetime(2027, 3, 13, 9, tzinfo=NEW_YORK)
    assert meaning("in 24 hours", before_the_change) == "03-14 10:00"
    assert meaning("in 1 day at 9am", before_the_change) == "03-14 09:00"


def test_a_time_that_the_clocks_repeat_is_the_first_of_the_two():
    [moment] = parse("7 November at 1:30am", NOW).after(NOW, UTC)
    assert moment == datetime(2027, 11, 7, 5, 30, tzinfo=UTC)


def test_minutes_elapse_from_the_message_even_in_the_repeated_hour():
    sent = datetime(2027, 11, 7, 1, 10, fold=1, tzinfo=NEW_YORK)
    [moment] = parse("in 20 minutes", sent).after(sent, UTC)
    assert moment == datetime(2027, 11, 7, 6, 30, tzinfo=UTC)


@pytest.mark.parametrize(
    ("zone", "utc"), [("Asia/Kolkata", time(3, 30)), ("America/Los_Angeles", time(17))]
)
def test_each_person_gets_their_own_nine_oclock_and_travel_does_not_move_it(zone, utc):
    schedule = parse("5 January at 9am", NOW.astimezone(ZoneInfo(zone)))
    assert [moment.time() for moment in schedule.after(NOW, UTC)] == [utc]


@pytest.mark.parametrize(
    ("phrase", "day"),
    [
        ("3 March 2020", date(2020, 3, 3)),
        ("yesterday", date(2027, 1, 3)),
        ("last Friday", date(2027, 1, 1)),
        ("last Christmas", date(2026, 12, 25)),
        ("2 weeks ago", date(2026, 12, 21)),
    ],
)
def test_the_past_is_allowed_for_arithmetic(phrase, day):
    assert parse(phrase, NOW, allow_past=True).day == day


@pytest.mark.parametrize(
    ("phrase", "has_date", "has_time"),
    [
        ("4pm", False, True),
        ("in 2 hours", False, True),
        ("Friday", True, False),
        ("in 2 days", True, False),
        ("tonight", True, True),
    ],
)
def test_a_schedule_says_what_was_named(phrase, has_date, has_time):
    schedule = parse(phrase, NOW)
    assert (schedule.has_date, schedule.has_time, schedule.repeats) == (has_date, has_time, False)

"""Finding the time in a sentence."""

import pytest

from righto_tools.when import WhenError, parse, split, split_due
from tests.when.test_one_offs import NOW, table

# sentence | what is left | what the time means
FOUND = """
    in 10 minutes to stretch | stretch | in 10 minutes
    to call mum tomorrow at 5 | call mum | tomorrow at 5
    water plants every Wednesday and Saturday | water plants | every Wednesday and Saturday
    tomorrow to call Bob at 3pm | call Bob | tomorrow at 3pm
    tomorrow morning to call Bob at 8 | call Bob | tomorrow at 8am
    every Monday to call Bob until March | call Bob | every Monday until March
    Friday: submit  the Report, v2! | submit  the Report, v2! | Friday
    submit report (tomorrow at 5) | submit report | tomorrow at 5
    tomorrow that the meeting is at 3pm | the meeting is at 3pm | tomorrow
    tomorrow at 9 to book the flight on 5 March | book the flight on 5 March | tomorrow at 9
    book the flight on 5 March tomorrow at 9 | book the flight on 5 March | tomorrow at 9
    in 10 minutes to call Bob at 3pm | call Bob at 3pm | in 10 minutes
    tomorrow to tell Bob "see you at 5" | tell Bob "see you at 5" | tomorrow
    Friday drinks tomorrow at 5 | Friday drinks | tomorrow at 5
    pay rent the last day of every month | pay rent | last day of every month
    meditate for 10 minutes every day | meditate for 10 minutes | daily
    turn the heating on at 6 | turn the heating on | at 6
    check in tomorrow | check in | tomorrow
    read chapter 5 on Friday | read chapter 5 | Friday
    tomorrow 2 eggs | 2 eggs | tomorrow
    tomorrow daily standup | daily standup | tomorrow
    sit in the sun at 3pm | sit in the sun | 3pm
    call May at 5 | call May | at 5
    movie night at 8pm | movie night | 8pm
    at 3pm central park meetup | central park meetup | 3pm
    every Monday to plan for the week | plan for the week | every Monday
    every Sunday to cook for 3 days | cook for 3 days | every Sunday
    every day at 9 to take pills for 3 days | take pills | every day at 9 for 3 days
    every Friday to review notes from Monday | review notes from Monday | every Friday
    review notes from Monday every Friday | review notes from Monday | every Friday
    every day to read the logs from yesterday | read the logs from yesterday | every day
    every day to stretch from Wednesday | stretch | every day from Wednesday
    tomorrow to book a table for Friday at 7 | book a table for Friday at 7 | tomorrow
    tomorrow 1:1 with Bob | 1:1 with Bob | tomorrow
    call Bob sometime tomorrow | call Bob | tomorrow
    call Bob at 3pm London time. | call Bob | 3pm London time
"""
DUE = """
    submit report by Friday | submit report | Friday
    tax return, due 3 March | tax return | 3 March
    call Bob tomorrow | call Bob | tomorrow
    call Bob on Friday at 3pm | call Bob | Friday at 3pm
    bins out every Monday | bins out | every Monday
    read chapter 5 by end of month | read chapter 5 | 31 January
"""
NO_TIME = [
    *("buy 2", "read chapter 5", "write the monthly report", "call May", "sit in the sun"),
    *("read John 3:16", "order 3/4 inch screws", "say good morning", "put eggs in 2 boxes"),
    *("buy tickets for Friday", "review notes from today", "plan Black Friday", ""),
]
NOT_DUE = [
    *("read USA Today", "watch The Day After Tomorrow", "Taco Tuesday", "increase by 5"),
    *("sort by month", "plan next week", "focus on the first", "move the meeting to next Friday"),
    *("find the notes on 3 March 2020", "buy tickets for Friday at 3pm", "tomorrow"),
    *("finish the chapter tomorrow !1", "print the forms tomorrow (2)"),
]


@pytest.mark.parametrize(("sentence", "rest", "time"), table(FOUND))
def test_the_time_is_taken_and_the_rest_is_untouched(sentence, rest, time):
    found = split(sentence, NOW)
    assert (found.rest, found.schedule) == (rest, parse(time, NOW))
    assert parse(found.phrase, NOW) == found.schedule


@pytest.mark.parametrize("sentence", NO_TIME)
def test_a_texts_own_words_are_not_a_time(sentence):
    assert split(sentence, NOW) is None


@pytest.mark.parametrize(
    "sentence",
    [
        "call Bob tomorrow about the report at 3pm",
        "call mum thursdy at 5",
        "call mum after lunch tomorrow",
        "tomorrow after work to call Bob",
        "call mum every blue moon at 5",
        "at 5pm Narnia time to call",
        "take pills for 5 days every morning",
    ],
)
def test_half_a_time_is_never_taken(sentence):
    with pytest.raises(WhenError, match="where the time ends"):
        split(sentence, NOW)


@pytest.mark.parametrize(
    ("sentence", "reason"),
    [
        ("pay rent on 10 January 2026", "past"),
        ("on 30 February to pay rent", "no such day"),
        ("call Bob Monday at 9 and Friday at 5", "separately"),
        ("at 25:00 call Bob", "not a time of day"),
    ],
)
def test_a_bad_time_is_refused_rather_than_left_in_the_text(sentence, reason):
    with pytest.raises(WhenError, match=reason):
        split(sentence, NOW)


def test_a_long_text_is_kept_whole():
    text = "tomorrow at 5 and " * 5000 + "so forth"
    assert split(f"in 5 minutes to {text}", NOW).rest == text


@pytest.mark.parametrize(("text", "rest", "time"), table(DUE))
def test_a_due_date_is_taken_from_the_end(text, rest, time):
    found = split_due(text, NOW)
    assert (found.rest, found.schedule) == (rest, parse(time, NOW))


@pytest.mark.parametrize("text", NO_TIME + NOT_DUE)
def test_an_items_own_words_are_not_a_due_date(text):
    assert split_due(text, NOW) is None


def test_a_deadline_in_the_past_is_refused():
    with pytest.raises(WhenError, match="past"):
        split_due("file tax by 3 March 2020", NOW)


@pytest.mark.parametrize(
    ("text", "due"),
    [
        ("extend the lease by 3 months", None),
        ("delay the launch by a week", None),
        ("push standup by 30min", None),
        ("cut the recipe by 1/2", None),
        ("pay rent by 3/15", "by 3/15"),
        ("pay rent by the end of the month", "by the end of the month"),
        ("pay rent by Friday next week", "by Friday next week"),
    ],
)
def test_by_an_amount_is_not_a_deadline(text, due):
    found = split_due(text, NOW)
    assert (found and found.phrase) == due

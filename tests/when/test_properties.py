"""What holds for every zone, rule and string."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta
from itertools import islice, pairwise
from zoneinfo import ZoneInfo

from hypothesis import given, settings
from hypothesis import strategies as st

from righto_tools.when import Schedule, WhenError, answer, parse, split, split_due
from righto_tools.when.vocabulary import vocabulary
from tests.when.test_one_offs import NOW

quick = settings(derandomize=True, deadline=None, max_examples=100)

# Clock changes by an hour, by half an hour, at midnight, and in either hemisphere.
CHANGES = [
    *(("America/New_York", 3, 14), ("America/New_York", 11, 7), ("Europe/London", 3, 28)),
    *(("Europe/Dublin", 10, 31), ("Australia/Lord_Howe", 4, 4), ("Australia/Lord_Howe", 10, 3)),
    *(("America/Santiago", 4, 4), ("America/Santiago", 9, 5), ("America/Havana", 11, 7)),
    *(("America/Nuuk", 3, 28), ("Pacific/Chatham", 9, 26), ("Asia/Kolkata", 6, 1)),
]
RULES = [
    *("every day at 00:00", "daily at 01:30, 02:00, 02:30 and 03:00", "every other day at 23:30"),
    *("Sundays at 2:15am", "every 45 minutes", "every 7 hours except Saturdays", "monthly"),
    *("every 30 minutes from 10pm to 4am", "daily at 2am London time", "every hour, 30 times"),
    *("last working day of each month", "every 2 weeks on Sat and Sun at 1am for 3 months"),
]
PIECES = [
    *sorted(vocabulary()),
    *["every", "at", "in", "of", "from", "to", "until", "except", "for", "and", "friday"] * 12,
    *["0", "1", "5", "12", "24", "31", "99", "2027", "2199", "9" * 30, "3rd", "0th", "400th"] * 6,
    *["5pm", "2:30", "24:00", "3/4", "1/0", "9-5", "1.5", "1h30", "2028-02-29", "PT", "٣"] * 6,
]


@st.composite
def before_a_change(draw):
    name, month, day = draw(st.sampled_from(CHANGES))
    early = timedelta(minutes=draw(st.integers(0, 3 * 24 * 60)))
    return (datetime(2027, month, day, 12, tzinfo=UTC) - early).astimezone(ZoneInfo(name))


def instants(schedule, since, count):
    return [moment.astimezone(UTC) for moment in islice(schedule.after(since, since.tzinfo), count)]


@quick
@given(before_a_change(), st.sampled_from(RULES), st.integers(0, 10))
def test_occurrences_increase_and_are_the_same_from_wherever_they_are_asked_for(now, rule, n):
    schedule = parse(rule, now)
    found = instants(schedule, now, 25)
    assert all(early < late for early, late in pairwise([now.astimezone(UTC), *found]))
    stored = Schedule.model_validate_json(schedule.model_dump_json())
    assert stored == schedule
    assert instants(stored, found[n].astimezone(now.tzinfo), 3) == found[n + 1 : n + 4]


@quick
@given(before_a_change(), st.integers(0, 4), st.sampled_from([0, 15, 30]))
def test_a_daily_series_has_one_occurrence_on_each_day(now, hour, minute):
    found = instants(parse(f"every day at {hour:02}:{minute:02}", now), now, 6)
    days = [moment.astimezone(now.tzinfo).date() for moment in found]
    assert {(late - early).days for early, late in pairwise(days)} == {1}


@quick
@given(before_a_change(), st.integers(60, 600))
def test_a_gap_in_minutes_is_elapsed_time(now, minutes):
    found = instants(parse(f"every {minutes} minutes", now), now, 80)
    gaps = {late - early for early, late in pairwise([now.astimezone(UTC), *found])}
    assert gaps == {timedelta(minutes=minutes)}


@settings(quick, max_examples=400)
@given(st.lists(st.sampled_from(PIECES), max_size=7).map(" ".join) | st.text(max_size=30))
def test_any_text_is_understood_or_refused(text):
    assert set(answer(text, NOW)) in ({"at"}, {"date"}, {"next"}, {"error"})
    for find in (split, split_due):
        with suppress(WhenError):
            found = find(f"feed Rex {text}", NOW)
            assert found is None or found.rest.startswith("feed Rex")


def test_a_flood_of_text_is_refused_unread():
    assert "too long" in answer("every 5 " * 1250, NOW)["error"]

"""Other ways to put the same requests, which need no model either."""

import pytest

from righto_tools import calculator, clock, reminders, todo, weather
from righto_tools.kit.testing import Trial


@pytest.fixture(scope="module")
def ann():
    return Trial(calculator, clock, reminders, todo, weather)


@pytest.mark.parametrize(
    ("sentence", "tool", "arguments"),
    [
        ("tell me at 4 to feed Rex", "set_reminder", {"text": "feed Rex", "when": "at 4"}),
        ("set an oven timer for 9 mins", "set_reminder", {"text": "Timer: oven", "when": "9 mins"}),
        ("stop reminding me to feed Rex", "cancel_reminder", {"item": "feed Rex"}),
        ("when's my vet reminder?", "list_reminders", {}),
        ("is there a reminder for Friday", "list_reminders", {"day": "Friday"}),
        ("add ironing to tomorrow's list", "add_todo", {"text": "ironing", "due": "tomorrow"}),
        ("add Dune to reading list", "add_todo", {"text": "Dune", "list_name": "Reading"}),
        ("I did the ironing, tick it off", "complete_todo", {"item": "the ironing"}),
        ("delete the ironing task", "remove_todo", {"item": "ironing"}),
        ("which tasks did I finish", "list_todos", {"done": True}),
        ("is it still Sunday in Honolulu", "get_time", {"location": "Honolulu"}),
        ("sorry, time in Oslo again :wave:", "get_time", {"location": "Oslo"}),
        ("9 days ago was which weekday", "get_date", {"day": "9 days ago"}),
        ("days left in the year", "get_date", {"day": "the end of the year"}),
        ("is Friday going to be foggy", "get_weather", {"day": "Friday"}),
        ("will it get below 5 degrees in Oslo", "get_weather", {"location": "Oslo"}),
        ("weather in F in Oslo", "get_weather", {"location": "Oslo", "units": "F"}),
    ],
)
def test_it_leads_to_the_same_call(ann, sentence, tool, arguments):
    call = ann.understand(sentence)
    assert (call.tool, call.arguments) == (tool, arguments)


@pytest.mark.parametrize(
    ("sentence", "answer"),
    [
        ("split $90 three ways", "$30"),
        ("3 coffees at $4 each", "$12"),
        ("add 20% VAT to £90", "£108"),
        ("what's the tip on 50 at 20%", "10"),
        ("what is 10% less than 80", "72"),
        ("percent change from 80 to 100", "25%"),
        ("1/4 as a percent", "25%"),
        ("how many times does 7 fit into 56", "8"),
        ("what is 1 plus the square of 3", "10"),
        ("how many feet are there in 2 yards", "6 feet"),
    ],
)
async def test_a_sum_in_everyday_words(ann, sentence, answer):
    assert (await ann.say(sentence)).text.endswith(f"= {answer}")

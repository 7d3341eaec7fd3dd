"""What sentences and commands make of a request for a reminder."""

import json

import pytest

from righto_tools import help as help_tools
from righto_tools import reminders, todo, weather
from righto_tools.kit import NotFound
from righto_tools.kit.testing import Trial


@pytest.fixture
def ann():
    return Trial(reminders, todo, weather)


@pytest.mark.parametrize(
    "text",
    [
        "cancel the gym",
        "cancel 3 trials",
        "skip lunch",
        "move the car to the garage",
        "@jo's party",
    ],
)
def test_commands_leave_a_reminders_own_words_alone(ann, text):
    call = ann.understand(f"/remindme {text} tomorrow at 9")
    assert (call.tool, call.arguments) == ("set_reminder", {"text": text, "when": "tomorrow at 9"})


@pytest.mark.parametrize(
    "sentence",
    [
        "don't remind me to stretch tomorrow",
        "remind me to pick it up tomorrow",
        "remind me what I have on Friday",
        "remind me to take pills at 8 and to walk at 9",
        "remind me 10 minutes before the meeting tomorrow at 3",
        "remind Jo to call tomorrow",
        "cancel my last reminder",
        "delete all reminders for tomorrow",
        "stop the fire alarm",
        "set a timer for 10",
        "tell me how much water to drink every day",
        "remind me at 5 to call Bob if it rains",
        "remind me tomorrow to check the oven if I forget",
        "tomorrow remind me to call Bob, show me my list",
        "remind me at 5 to call Bob and take it off my list",
        "remind me to ring at 3pm about the lease on Friday",
        "remind me of the gig on the 5th with Jo at 8pm",
        "remind me of my meetings today",
    ],
)
def test_what_needs_thought_goes_to_the_model(sentence):
    assert Trial(reminders).understand(sentence) is None


@pytest.mark.parametrize(
    "sentence",
    [
        "remind me to buy 2 lemons",
        "remind me to stop by the bank",
        "remind me to look at the report",
        "remind me about Jo's birthday",
        "set a reminder for the school run",
    ],
)
async def test_a_reminder_with_no_time_is_told_so(ann, sentence):
    with pytest.raises(NotFound, match="found no time"):
        await ann.say(sentence)


def test_examples_match_and_the_schemas_stay_small():
    ann = Trial(reminders)
    for tool in ann.tools:
        assert all(ann.understand(example).tool == tool.name for example in tool.examples)
    schemas = [json.dumps(t.schema, separators=(",", ":")) for t in ann.tools if t.for_model]
    assert sum(len(schema) + 35 for schema in schemas) <= 2300


@pytest.mark.parametrize(
    ("sentence", "text", "when"),
    [
        ("tomorrow at 9, remind me to call Bob", "call Bob", "tomorrow at 9"),
        ("On Friday, could you remind me to pay Jo?", "pay Jo", "On Friday"),
        ("remind me at 5 to ask how it went", "ask how it went", "at 5"),
        ("remind me at 5 to tell Bob if it rained", "tell Bob if it rained", "at 5"),
        ("“set an alarm to remind me to stretch in 20 minutes”", "stretch", "in 20 minutes"),
        ("let me know when 12 minutes have passed", "Timer: 12 minutes", "12 minutes"),
    ],
)
def test_a_lead_in_or_a_question_in_the_text_is_still_one_request(ann, sentence, text, when):
    call = ann.understand(sentence)
    assert (call.tool, call.arguments) == ("set_reminder", {"text": text, "when": when})


def test_a_scheduled_action_may_open_with_its_time_and_a_comma(ann):
    call = ann.understand("every morning, show me my to-dos")
    assert call.arguments == {"request": "show me my to-dos", "when": "every morning"}


async def test_an_alarm_is_found_by_the_time_it_is_set_for(ann):
    await ann.say("I need to wake up at 6:45am")
    await ann.say("put an alarm on for 7:20am")
    await ann.say("switch off the alarm I set for 7:20am")
    assert [row.text for row in (await ann.say("which alarms are on?")).rows] == [
        "#1 Wake-up alarm"
    ]


def test_asking_the_command_for_help_sets_no_reminder():
    assert Trial(reminders, help_tools).understand("/remindme help").tool == "show_help"

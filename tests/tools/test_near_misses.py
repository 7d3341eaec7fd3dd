"""Requests that look like a sentence, but hold something that its call would drop or garble."""

import pytest

from righto_tools import calculator, clock, reminders, todo, weather
from righto_tools.kit.testing import Trial

NEAR_MISSES = {
    "two requests": [
        "remind me at 5 to call Jo and at 6 to call Bob",
        "remind me tomorrow to pay rent and Friday to pay the gas",
        "remind me at 3 to stretch. Also show my todos",
        "remind me at 5 to call Jo and send me the weather",
        "remind me at 5 to call Jo, and pull up my to-do list",
        "remind me at 5 to call Jo; cancel the other one",
    ],
    "a second thought": [
        "remind me at 5 to call Jo, actually make it 6",
        "remind me at 5 to call Jo. No wait, 6",
        "todo: buy milk, sorry I mean oat milk",
    ],
    "a condition": [
        "remind me to call Bob as soon as I land tomorrow",
        "remind me tomorrow to call Bob when the build passes",
        "remind me tomorrow to mow as long as it's dry",
    ],
    "how, where or for whom": [
        "remind me by email to call Jo at 5",
        "remind me twice to call Jo tomorrow",
        "remind me at 4 to post the notes in this channel",
        "set a reminder for Bob to call at 5",
        "add sam@example.com to the distribution list",
        "add a task to Jira",
    ],
    "something said earlier": [
        "remind me the day before to pack",
        "remind me the next day to follow up",
        "remind me an hour later to follow up",
        "remind me of the same thing on Friday",
        "remind me tomorrow to reply to his message",
        "add soap to existing list",
        "delete my newest list",
        "remove the wrong task",
        "delete another alarm",
        "add both to my list",
        "put wax the skis at the bottom of my to do list",
    ],
    "no subject": ["remind me tomorrow", "remind me of my todos every morning"],
    "a remark after the text": [
        "remind me tomorrow to call Jo. I always forget",
        "remind me tomorrow to call Jo because I promised",
        "cancel my reminder to call Jo, I already did",
        "add a task to review the draft and assign it to Bob",
    ],
    "part of the time in the text": [
        "remind me to call Jo after work tomorrow",
        "remind me every day at 9 to stretch, weekdays only",
        "remind me daily to stretch but skip Sundays",
        "remind me to call Jo at sunset",
        "set an alarm for 7 for the whole week",
        "stop reminding me to stretch on weekends",
        "turn off the alarm for tomorrow only",
        "do I have any reminders for next month",
    ],
    "a time that is the text's own": [
        "remind me that the shop shuts at 5",
        "remind me about the 3pm meeting tomorrow",
    ],
    "more than an item's words": [
        "add call Bob, email Sue and book flights to my list",
        "add high priority call Bob to my list",
        "delete the item soap from my list",
        "add a task to the sprint board",
        "are there any overdue tasks on my list",
        "put a line through soap on my list",
        "add soap twice to my list",
        "is soap checked off on my list",
    ],
    "a question or a denial": [
        "do eggs need to go on my list",
        "soap no longer needs to be on my list",
        "I need to know what to add to my list",
    ],
    "another meaning": [
        "reminder came late today",
        "turn on the alarm now",
        "every morning tell me to drink water",
        "snooze 10",
        "tell me 5 pm to London time",
        "is the smoke alarm active",
        "is it 1st in line",
        "is Friday cool",
        "what's the weather for Christmas",
        "2 pills at 8 each",
        "what's Priya's time zone",
        "what's the time in unix format",
    ],
}


@pytest.fixture(scope="module")
def ann():
    return Trial(calculator, clock, reminders, todo, weather)


@pytest.mark.parametrize("sentence", [each for kind in NEAR_MISSES.values() for each in kind])
def test_a_near_miss_goes_to_the_model(ann, sentence):
    assert ann.understand(sentence) is None


@pytest.mark.parametrize(
    ("sentence", "text"),
    [
        ("remind me to go to the gym at 5", "go to the gym"),
        ("remind me about the trip to Rome tomorrow", "the trip to Rome"),
        ("remind me not to be late tomorrow", "not to be late"),
        ("remind me at 5 to buy bread and birthday candles", "buy bread and birthday candles"),
        ("remind me at 5 to say sorry to Jo", "say sorry to Jo"),
        ("remind me at 5 to call Jo, will you?", "call Jo"),
        ("remind me at 9 to file expenses and keep nagging me", "file expenses"),
        ("remind me at 5 to call Dr. Jones. Thanks a lot!", "call Dr. Jones"),
        ("remind me at 5 to check that the oven is off", "check that the oven is off"),
        ("remind me tomorrow that the shop shuts at 5", "the shop shuts at 5"),
        ("add “Go to the bank” to my list", "Go to the bank"),
        ("add a task to buy stamps to my work list", "buy stamps"),
        ("add todo go to the gym", "go to the gym"),
        ("todo: buy stamps", "buy stamps"),
        ("stamps need to go on my list", "stamps"),
        ("remind me at 5 to try the printer again", "try the printer again"),
        ("remind me at 5 to buy cake :cake:", "buy cake :cake:"),
        ("set a reminder so I don't forget to ring Jo at 5", "ring Jo"),
        ("put stamps on my list thanks", "stamps"),
        ("I want the gutters to be put on my list", "the gutters"),
        ("I need the gutters to be put on my list", "the gutters"),
    ],
)
def test_its_plain_neighbour_keeps_the_text_as_typed(ann, sentence, text):
    assert ann.understand(sentence).arguments["text"] == text

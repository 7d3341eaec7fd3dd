"""Requests that look like a sentence, but hold something that its call would drop or garble."""

import pytest

from righto_tools import reminders, todo, weather
from righto_tools.kit.testing import Trial

NEAR_MISSES = {
    "two requests": [
        "remind me at 5 to call Jo and at 6 to call Bob",
        "remind me tomorrow to pay rent and Friday to pay the gas",
        "remind me at 3 to stretch. Also show my todos",
        "remind me at 5 to call Jo and send me the weather",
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
        "add both to my list",
    ],
    "no subject": ["remind me tomorrow", "remind me of my todos every morning"],
}


@pytest.fixture(scope="module")
def ann():
    return Trial(reminders, todo, weather)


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
        ("put stamps on my list thanks", "stamps"),
        ("I want the gutters to be put on my list", "the gutters"),
        ("I need the gutters to be put on my list", "the gutters"),
    ],
)
def test_its_plain_neighbour_keeps_the_text_as_typed(ann, sentence, text):
    assert ann.understand(sentence).arguments["text"] == text

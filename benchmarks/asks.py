"""The requests that the speed benchmark sends, and the scripted model that answers them."""

import json
from pathlib import Path
from typing import NamedTuple

from tests.fakes.model import FakeModel, calls, says
from tests.fakes.model.requests import Request
from tests.fakes.model.steps import Step

LAST_WORDS = "Is there anything else?"
SMALL_TALK = "how was your weekend?"
READS = {
    "weather": ("get_weather", {"location": "Tokyo"}),
    "time": ("get_time", {"location": "Tokyo"}),
    "calculator": ("calculate", {"expression": "17 * 23"}),
    "todo": ("list_todos", {}),
    "reminder": ("list_reminders", {}),
}
WRITES = {
    "todo": ("add_todo", {"text": "buy stamps"}),
    "reminder": ("set_reminder", {"text": "buy stamps", "when": "in 3 days at 9am"}),
}


class Ask(NamedTuple):
    text: str
    area: str
    writes: bool = False


# One for each of the seven tools, in words that no sentence matches.
FOR_THE_MODEL = [
    Ask("I fly to Tokyo soon, so should I pack a scarf or not", "weather"),
    Ask("would I wake my colleague in Tokyo if I rang now", "time"),
    Ask("we have 17 crates and each holds 23 jars, so how many jars", "calculator"),
    Ask("I forget whether anything was still open for me", "todo"),
    Ask("we ran out of stamps again and someone ought to note that", "todo", True),
    Ask("was there something I wanted a nudge about", "reminder"),
    Ask("I am bound to forget the stamps unless you nudge me", "reminder", True),
]
BUILT_IN = [
    *FOR_THE_MODEL,
    Ask("what's the weather in Paris?", "weather"),
    Ask("what time is it in Sydney?", "time"),
    Ask("what is 18% of 240", "calculator"),
    Ask("show my to-dos", "todo"),
    Ask("add lemons to my shopping list", "todo", True),
    Ask("what are my reminders?", "reminder"),
    Ask("remind me tomorrow at 9 to book the room", "reminder", True),
]


def read(path: Path, every_line: bool) -> list[Ask]:
    """The requests for our tools. Sentences were tuned on the even lines, counting from 0."""
    lines = [line for line in path.read_text("utf-8").split("\n") if line.strip()]
    rows = map(json.loads, lines if every_line else lines[1::2])
    return [Ask(r["text"], r["area"], bool(r.get("writes"))) for r in rows if r["area"] != "other"]


def script(model: FakeModel, asks: list[Ask]) -> None:
    """It calls the tool for the request's area, and then answers."""
    by_text = {ask.text.strip(): ask for ask in [*asks, *FOR_THE_MODEL]}

    def choose(request: Request) -> Step:
        if request.said == SMALL_TALK:
            return says(LAST_WORDS)
        ask = by_text[request.said.strip()]
        return calls((ask.writes and WRITES.get(ask.area)) or READS[ask.area])

    model.otherwise(choose, says(LAST_WORDS))

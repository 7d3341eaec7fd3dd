"""`righto when` and `righto explain` show what Righto understands, and change nothing."""

import json
import sys
from collections.abc import Callable
from datetime import datetime
from itertools import islice
from typing import Any

from pydantic import BaseModel, ValidationError
from tzlocal import get_localzone

from righto.settings import Settings
from righto.toolbox import load_tools
from righto_tools import when as phrases
from righto_tools.kit import Clock, Refusal

Answer = dict[str, Any]


class Question(BaseModel):
    text: str
    now: datetime | None = None
    tz: str | None = None

    def clock(self) -> Clock:
        zone = phrases.find_zone(self.tz) if self.tz else get_localzone()
        if not zone:
            raise Refusal(f"I don't know the time zone “{self.tz}”.")
        now = self.now or datetime.now(zone)
        return Clock(now.astimezone(zone) if now.tzinfo else now.replace(tzinfo=zone))


def when(phrase: str) -> int:
    if phrase == "-":
        return _each_line(lambda asked: phrases.answer(asked.text, asked.clock().now), {})
    clock = Question(text=phrase).clock()
    try:
        schedule = clock.parse(phrase)
    except Refusal as refusal:
        print(refusal, file=sys.stderr)
        return 1
    print(f"{schedule.describe()} ({schedule.zone or clock.zone})")
    for moment in islice(clock.occurrences(schedule, clock.now), 4 if schedule.repeats else 0):
        print(f"  {clock.say(moment)}")
    return 0


def explain(sentence: str, settings: Settings) -> int:
    tools = load_tools(settings)

    def answer(asked: Question) -> Answer:
        text, clock = asked.text, asked.clock()
        if text.startswith("/"):
            call = tools.command(settings.standard_command(text), clock)
        else:
            call = tools.understand(text, clock)
        if not call:
            return {"tool": None}
        return {**call.model_dump(), "writes": not tools.tools[call.tool].read_only}

    if sentence == "-":
        return _each_line(answer, {"tool": None})
    print(_answer(answer, Question(text=sentence).model_dump_json(), {"tool": None}))
    return 0


def _each_line(answer: Callable[[Question], Answer], failed: Answer) -> int:
    for line in sys.stdin.buffer:
        if line.strip():
            print(_answer(answer, line.decode("utf-8-sig", "replace"), failed), flush=True)
    return 0


def _answer(answer: Callable[[Question], Answer], line: str, failed: Answer) -> str:
    try:
        return json.dumps(answer(Question.model_validate_json(line)))
    except ValidationError as error:
        first = error.errors()[0]
        why = ": ".join([*map(str, first["loc"]), first["msg"]])
    except (Refusal, OverflowError) as error:
        why = str(error)
    return json.dumps({**failed, "error": why})

"""Small models sometimes write a call out as text, or write about it, in place of making it."""

import json
import re
from collections.abc import Collection, Mapping

from pydantic import BaseModel, ValidationError

from righto.agent.history import new_call
from righto.agent.model import Message
from righto_tools.kit import Tool

TAG = re.compile(r"</?tool_call>")
CALL = re.compile(r'(?=^[ \t]*\{\s*"name")', re.MULTILINE)
# The form of the examples in the system prompt.
ARGUMENT = re.compile(r'(\w+)=("[^"]*")')
IN_WORDS = re.compile(rf"^(\w+) with ((?:{ARGUMENT.pattern}(?:, )?)+)\.?$", re.MULTILINE)
WRITTEN_CALL = re.compile(r'<tool_(?:call|response)>|\{\s*"name":\s*"\w+",\s*"arguments"')
THINKS_ALOUD = re.compile(
    r"(?i)\bcall(?:ing)? the (?:\w+ )?tool\b|\bhere(?:'s| is| are) the (?:tool )?calls?\b"
)
CANNOT = re.compile(
    r"(?i)\b(?:can['’]?t|cannot|unable to) (?!find)(?:\w+ ){1,3}(?:reminders?|to-?dos?)\b"
)


class WrittenCall(BaseModel):
    name: str
    arguments: dict[str, object]


def with_written_calls(answer: Message, tools: Mapping[str, Tool], *, mid_turn: bool) -> Message:
    """They must name real tools. After some words and with no tag, a first call is an example."""
    text, tags = TAG.subn("\n", IN_WORDS.sub(_as_json, answer.text))
    before, *parts = CALL.split(text)
    if answer.calls or not parts or (before.strip() and not (tags or mid_turn)):
        return answer
    try:
        written = [WrittenCall.model_validate_json(each) for each in parts if each.strip()]
    except ValidationError:
        return answer
    if any(each.name not in tools for each in written):
        return answer
    calls = [new_call(each.name, json.dumps(each.arguments)) for each in written]
    return Message(role="assistant", calls=calls)


def fumbles(prose: str, tools: Collection[str]) -> bool:
    """Whether it writes about a call in place of making it, or disowns what its tools are for."""
    named = any("_" in name and name in prose.lower() for name in tools)
    return named or any(each.search(prose) for each in (WRITTEN_CALL, THINKS_ALOUD, CANNOT))


def _as_json(call: re.Match[str]) -> str:
    arguments = ", ".join(f'"{name}": {value}' for name, value in ARGUMENT.findall(call[2]))
    return f'{{"name": "{call[1].lower()}", "arguments": {{{arguments}}}}}'

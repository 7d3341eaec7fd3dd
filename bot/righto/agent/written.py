"""Small models sometimes write their calls out as text, which then stands for those calls."""

import json
import re
from collections.abc import Mapping

from pydantic import BaseModel, ValidationError

from righto.agent.history import new_call
from righto.agent.model import Message
from righto_tools.kit import Tool

TAG = re.compile(r"</?tool_call>")
CALL = re.compile(r'(?=^[ \t]*\{\s*"name")', re.MULTILINE)
# The form of the examples in the system prompt.
ARGUMENT = re.compile(r'(\w+)=("[^"]*")')
IN_WORDS = re.compile(rf"^(\w+) with ((?:{ARGUMENT.pattern}(?:, )?)+)\.?$", re.MULTILINE)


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


def _as_json(call: re.Match[str]) -> str:
    arguments = ", ".join(f'"{name}": {value}' for name, value in ARGUMENT.findall(call[2]))
    return f'{{"name": "{call[1].lower()}", "arguments": {{{arguments}}}}}'

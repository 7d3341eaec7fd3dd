"""Small models sometimes write their calls out as text, which then stands for those calls."""

import json
import re
from dataclasses import replace

from pydantic import BaseModel, ValidationError

from righto.agent.model import Answer, Message, ToolCall
from righto.jobs import new_id
from righto_tools.kit import Registry

TAG = re.compile(r"</?tool_call>")
CALL = re.compile(r'(?=^[ \t]*\{\s*"name")', re.MULTILINE)


class WrittenCall(BaseModel):
    name: str
    arguments: dict[str, object]


def with_written_calls(answer: Answer, tools: Registry) -> Answer:
    """Calls count if they end the answer, and all name real tools. Words before them go."""
    _, *parts = CALL.split(TAG.sub("\n", answer.message.text))
    if answer.message.calls or not parts:
        return answer
    try:
        written = [WrittenCall.model_validate_json(each) for each in parts if each.strip()]
    except ValidationError:
        return answer
    if any(each.name not in tools.tools for each in written):
        return answer
    calls = [
        ToolCall(id=f"call_{new_id()}", name=each.name, arguments=json.dumps(each.arguments))
        for each in written
    ]
    return replace(answer, message=Message(role="assistant", calls=calls))

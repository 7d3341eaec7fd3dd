"""Calls as lines of Python, which a small model writes more surely than JSON, in fewer tokens."""

import ast
import json
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import takewhile

from righto.agent.model import Message, ToolCall
from righto.jobs import new_id
from righto_tools.kit import Tool

SAY, DONE, UNSUPPORTED = "say: ", "done()", 'use_app("other")'
RESULT = "Result: "
CANNOT = "I can't do that or look that up: I have no tool for it."
CALL = re.compile(r"(?P<name>[a-z_][\w.]*)\(.*")
THOUGHTS = re.compile(r"\A(?:#.*\n*)+")

Tools = Mapping[str, Tool]


def read(written: str, tools: Tools) -> Message:
    """Its calls or else its words, whichever it opens with. What follows calls is made up."""
    text = THOUGHTS.sub("", written)
    found = takewhile(bool, (CALL.fullmatch(line.strip()) for line in text.split("\n") if line))
    lines = [(call["name"], call[0]) for call in found if call]
    if not lines:
        return Message(role="assistant", text=text.removeprefix(SAY).strip())
    calls = [
        ToolCall(id=f"call_{new_id()}", name=name, arguments=_arguments(line, tools[name]))
        for name, line in lines
        if name in tools
    ]
    lacking = any(name not in tools and line != DONE for name, line in lines)
    return Message(role="assistant", text=CANNOT if lacking else "", calls=calls)


def write(messages: Iterable[Message], tools: Tools) -> list[Message]:
    """A conversation in plain text, with the two sides in turn, as every chat template wants."""
    turns: list[Message] = []
    before = ""
    for message in messages:
        if (before, message.role) == ("tool", "user"):
            turns.append(Message(role="assistant", text=DONE))
        turn = Message(role="assistant" if message.role == "assistant" else "user")
        turn.text = _text(message, tools)
        if turns and turns[-1].role == turn.role:
            turn.text = f"{turns.pop().text}\n{turn.text}"
        turns.append(turn)
        before = message.role
    return turns


def _text(message: Message, tools: Tools) -> str:
    if message.role != "assistant":
        return RESULT * (message.role == "tool") + message.text
    if message.calls:
        return "\n".join(_line(call, tools) for call in message.calls)
    return {"OK.": DONE, CANNOT: UNSUPPORTED}.get(message.text, SAY + message.text)


def _line(call: ToolCall, tools: Tools) -> str:
    """Arguments that are only for buttons and commands are left out, or it would copy them."""
    names = list(tools[call.name].properties) if call.name in tools else []
    given = {}
    with suppress(ValueError, TypeError):
        given = dict(json.loads(call.arguments))
    values = {name: json.dumps(given[name], ensure_ascii=False) for name in names if name in given}
    parts = [value if name == names[0] else f"{name}={value}" for name, value in values.items()]
    return f"{call.name}({', '.join(parts)})"


def _arguments(line: str, tool: Tool) -> str:
    """As JSON. What can't be read is passed on as it is, and the model is told so."""
    try:
        call = ast.parse(line, mode="eval").body
        if not isinstance(call, ast.Call):
            return line
        nodes = dict(zip(tool.properties, call.args, strict=False))
        nodes |= {str(each.arg): each.value for each in call.keywords}
        return json.dumps({name: _value(node) for name, node in nodes.items()})
    except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
        return line


def _value(node: ast.expr) -> object:
    """Nothing is run: a sum without its quotes is taken as text."""
    try:
        return ast.literal_eval(node)
    except ValueError:
        return ast.unparse(node)

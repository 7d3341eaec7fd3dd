"""Calls as lines of Python, which a small model writes more surely than JSON, in fewer tokens."""

import ast
import json
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import takewhile
from keyword import iskeyword

from righto.agent.history import NO_WORDS, new_call
from righto.agent.model import Message, ToolCall
from righto_tools.kit import Tool

SAY, DONE, UNSUPPORTED = "say: ", "done()", 'use_app("other")'
RESULT = "Result: "
CANNOT = "I can't do that or look that up: I have no tool for it."
CALL = re.compile(r"(?!if\b)(?P<name>[a-z_]\w*)\(.*")
ASIDE = ("#", "```")  # Among calls, these open a thought or a fence.
MADE_UP = re.compile(rf"\n{RESULT}.*", re.DOTALL)
SAME_VERBS = (("add", "set", "create"), ("remove", "cancel", "delete"), ("edit", "update", "move"))
OURS = ("todo", "reminder")
CONSTANTS = {"true": True, "false": False, "null": None}

Tools = Mapping[str, Tool]


def read(written: str, tools: Tools) -> Message:
    """Its calls, even after a line of words, or else its words. What follows calls is made up."""
    lines = [line for line in map(str.strip, written.split("\n")) if line]
    if lines[1:] and lines[0].startswith(SAY) and _is_a_call(lines[1], tools):
        del lines[0]
    found = map(CALL.fullmatch, (line for line in lines if not line.startswith(ASIDE)))
    if not (made := [(call["name"], call[0]) for call in takewhile(bool, found) if call]):
        words = re.sub(r"\A(?:#.*\n*)+", "", MADE_UP.sub("", written))
        if any(_is_a_call(line, tools) for line in lines) and re.match(r"if .*(?::|then)\n", words):
            words = ""  # It wrote a program.
        return Message(role="assistant", text=words.removeprefix(SAY).strip())
    made = [(_meant(name, tools), line) for name, line in made]
    calls = [new_call(name, _arguments(line, tools[name])) for name, line in made if name in tools]
    lacking = any(name not in tools and line != DONE for name, line in made)
    return Message(role="assistant", text=CANNOT if lacking else "", calls=calls)


def spelled(parameter: str) -> str:
    """An MCP tool's may be `from` or `max-results`, which Python does not allow."""
    return re.sub(r"\W", "_", parameter) + "_" * iskeyword(parameter)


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


def _is_a_call(line: str, tools: Tools) -> bool:
    return line.endswith(")") and line.partition("(")[0] in tools


def _meant(name: str, tools: Tools) -> str:
    """Its `add_reminder` is `set_reminder`."""
    verb, _, noun = name.partition("_")
    alike = (f"{each}_{noun}" for verbs in SAME_VERBS if verb in verbs for each in verbs)
    return next((each for each in (name, *alike) if each in tools and noun in OURS), name)


def _text(message: Message, tools: Tools) -> str:
    if message.role != "assistant":
        return RESULT * (message.role == "tool") + message.text
    if message.calls:
        return "\n".join(_line(call, tools) for call in message.calls)
    return {NO_WORDS: DONE, CANNOT: UNSUPPORTED}.get(message.text, SAY + message.text)


def _line(call: ToolCall, tools: Tools) -> str:
    """Arguments that are only for buttons and commands are left out, or it would copy them."""
    names = list(tools[call.name].properties) if call.name in tools else []
    given = {}
    with suppress(ValueError, TypeError):
        given = dict(json.loads(call.arguments))
    parts = [
        (f"{spelled(name)}=" if at else "") + json.dumps(given[name], ensure_ascii=False)
        for at, name in enumerate(names)
        if name in given
    ]
    return f"{call.name}({', '.join(parts)})".encode(errors="replace").decode()


def _arguments(line: str, tool: Tool) -> str:
    """As JSON. What can't be read is passed on as it is, and the model is told so."""
    names = {spelled(name): name for name in tool.properties}
    with suppress(SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
        call = ast.parse(line, mode="eval").body
        if isinstance(call, ast.Call) and len(call.args) <= len(names):
            named = {names.get(str(k.arg), str(k.arg)): k.value for k in call.keywords}
            nodes = named | dict(zip(names.values(), call.args, strict=False))
            return json.dumps({name: _value(node) for name, node in nodes.items()})
    return line


def _value(node: ast.expr) -> object:
    """Nothing is run: a sum without its quotes is taken as text."""
    match node:
        case ast.Name(id=word) if word in CONSTANTS:
            return CONSTANTS[word]
        case ast.List(elts=items):
            return [_value(item) for item in items]
        case ast.Dict(keys=keys, values=values):
            return {_value(k): _value(v) for k, v in zip(keys, values, strict=True) if k}
    try:
        return ast.literal_eval(node)
    except ValueError:
        return ast.unparse(node)

"""Read a request of either protocol into one form, refusing what a real server would."""

import json
import re
from dataclasses import dataclass, field

NAME = re.compile(r"[A-Za-z0-9_-]{1,64}")
NEEDS_NO_REASONING = re.compile(r"gpt-(5\.6-|6-luna|6-sol)")
ALWAYS_REASONS = re.compile(r"gpt-(6-astra|6\.1-sol)")
SHARED = {"model", "stream", "stream_options", "store", "tools", "tool_choice", "temperature"}
SHARED |= {"top_p", "parallel_tool_calls", "prompt_cache_key", "metadata", "user"}
PARAMETERS = {
    "chat": SHARED | {"messages", "max_tokens", "max_completion_tokens", "reasoning_effort"},
    "responses": SHARED | {"input", "instructions", "max_output_tokens", "reasoning", "include"},
}


class BadRequest(Exception):
    pass


def need(condition, problem):
    if not condition:
        raise BadRequest(problem)


@dataclass
class Entry:
    role: str
    text: str = ""
    calls: list = field(default_factory=list)  # Dicts of id, name, arguments and extra.
    call_id: str = ""
    reasoning: list = field(default_factory=list)


class Request:
    def __init__(self, api, raw):
        self.api, self.size, self.body = api, len(raw), json.loads(raw)
        entries = _chat(self.body) if api == "chat" else _responses(self.body)
        self.system = "\n".join(e.text for e in entries if e.role in ("system", "developer"))
        self.messages = [e for e in entries if e.role not in ("system", "developer")]
        tools = self.body.get("tools", ())
        self.schemas = [tool["function"] if api == "chat" else tool for tool in tools]
        self.tools = [schema["name"] for schema in self.schemas]
        asked = [at for at, entry in enumerate(self.messages) if entry.role == "user"]
        need(asked, "there is no user message")
        self.said = self.messages[asked[-1]].text
        self.turn = self.messages[asked[-1] + 1 :]
        self.step = sum(entry.role == "assistant" for entry in self.turn)
        self.results = [entry.text for entry in self.turn if entry.role == "tool"]

    @property
    def text(self):
        """Everything that the model was told, but for the tools' descriptions."""
        arguments = [call["arguments"] for entry in self.messages for call in entry.calls]
        return "\n".join([self.system, *(entry.text for entry in self.messages), *arguments])

    def __repr__(self):
        return f"<Request {self.said!r}, step {self.step}, results {self.results}>"


def _text(content):
    return content if isinstance(content, str) else "".join(part["text"] for part in content)


def _chat(body):
    entries = []
    for message in body["messages"]:
        made = [
            {"id": call["id"], **call["function"], "extra": call.get("extra_content")}
            for call in message.get("tool_calls", ())
        ]
        need(message.get("tool_calls") != [], "'tool_calls' is an empty array")
        need(made or message.get("content") is not None, "'content' is missing")
        text = _text(message.get("content") or "")
        entries.append(Entry(message["role"], text, made, message.get("tool_call_id", "")))
    return entries


def _responses(body):
    entries = [Entry("system", body.get("instructions") or "")]
    items = body["input"]
    for item in [{"role": "user", "content": items}] if isinstance(items, str) else items:
        kind = item.get("type", "message")
        if kind == "function_call_output":
            entries.append(Entry("tool", _text(item["output"]), call_id=item["call_id"]))
            continue
        if kind == "message" and item["role"] != "assistant":
            entries.append(Entry(item["role"], _text(item["content"])))
            continue
        if entries[-1].role != "assistant":
            entries.append(Entry("assistant"))
        if kind == "message":
            entries[-1].text += _text(item["content"])
        elif kind == "reasoning":
            need(item.get("encrypted_content"), "items are not persisted when 'store' is false")
            entries[-1].reasoning.append(item)
        else:
            need(kind == "function_call", f"unknown item type {kind!r}")
            call = {"id": item["call_id"], "name": item["name"], "arguments": item["arguments"]}
            entries[-1].calls.append(call | {"extra": None})
    return entries


def check(request, dialect):
    body = request.body
    need(body.get("model"), "'model' is missing")
    need(not (unknown := body.keys() - PARAMETERS[request.api]), f"unknown parameters {unknown}")
    need(body.get("stream") or "stream_options" not in body, "'stream_options' needs 'stream'")
    need(request.api == "chat" or body.get("store") is False, "the provider would store this")
    _check_tools(request)
    _check_pairs(request.messages)
    if dialect == "openai":
        _check_openai(request)
    elif dialect == "gemini":
        _check_gemini(request)
    elif dialect == "ollama":
        need("tool_choice" not in body, "'tool_choice' is not supported")
        need("max_completion_tokens" not in body, "Ollama would ignore 'max_completion_tokens'")


def _check_tools(request):
    need(request.body.get("tools") != [], "'tools' is an empty array")
    need(len(set(request.tools)) == len(request.tools) <= 128, "tools repeat, or are too many")
    for schema in request.schemas:
        need(NAME.fullmatch(schema["name"]), f"invalid tool name {schema['name']!r}")
        parameters = schema.get("parameters", {"type": "object"})
        need(parameters.get("type") == "object", f"{schema['name']} does not take an object")
        # Responses is strict unless it is told otherwise.
        if schema.get("strict", request.api == "responses"):
            closed = parameters.get("additionalProperties") is False
            whole = set(parameters.get("required", ())) == set(parameters.get("properties", ()))
            need(closed and whole, f"the schema of {schema['name']} is not strict")


def _check_pairs(messages):
    waiting, used = set(), set()
    for entry in messages:
        need(entry.role in ("user", "assistant", "tool"), f"unknown role {entry.role!r}")
        if entry.role == "tool":
            need(entry.call_id in waiting, f"the result {entry.call_id!r} follows no call")
            waiting.remove(entry.call_id)
            continue
        need(not waiting, f"the calls {waiting} have no result")
        need(entry.role == "user" or entry.text or entry.calls, "an assistant message is empty")
        for call in entry.calls:
            need(0 < len(call["id"]) <= 40 and call["id"] not in used, f"bad id {call['id']!r}")
            need(NAME.fullmatch(call["name"]), f"invalid call name {call['name']!r}")
            need(isinstance(json.loads(call["arguments"]), dict), "arguments are not an object")
            waiting.add(call["id"])
            used.add(call["id"])
    need(not waiting, f"the calls {waiting} have no result")


def _check_openai(request):
    body, model = request.body, request.body["model"]
    effort = body.get("reasoning_effort") or body.get("reasoning", {}).get("effort")
    if re.match(r"gpt-[5-9]", model):
        need("max_tokens" not in body, "use 'max_completion_tokens', not 'max_tokens'")
        need("temperature" not in body, "'temperature' is not supported with this model")
    reasons = ALWAYS_REASONS.match(model)
    need(not (reasons and effort == "none"), "'reasoning_effort' does not support 'none'")
    if request.api == "chat" and request.tools:
        refused = reasons or (NEEDS_NO_REASONING.match(model) and effort != "none")
        need(not refused, "tools with reasoning_effort are not supported; use /v1/responses")


def _check_gemini(request):
    for before, entry in zip([None, *request.messages], request.messages, strict=False):
        if entry.calls:
            need(before and before.role != "assistant", "a call must follow a user or tool turn")
    for entry in request.turn:
        need(not entry.calls or entry.calls[0]["extra"], "a call is missing its thought_signature")

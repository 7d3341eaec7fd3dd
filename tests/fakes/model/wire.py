"""A step as each protocol and provider would send it: a whole body, or the events of a stream."""

import re
from itertools import count

_serial = count(1)


def words(text):
    return re.findall(r"\s*\S+|\s+", text)


def _pieces(arguments):
    return [arguments[at : at + 16] for at in range(0, len(arguments), 16)]


def _usage(step, request, asked, answered):
    if step.tokens == 0:
        return None
    written = (len(step.text) + sum(len(arguments) for _, arguments in step.calls)) // 4 + 1
    total = step.tokens or request.size // 4 + written
    written = min(written, total)
    return {asked: total - written, answered: written, "total_tokens": total}


def chat_body(step, request, dialect):
    made = [
        {
            "id": "" if dialect == "gemini" else f"call_{next(_serial)}",
            "type": "function",
            "function": {"name": name, "arguments": arguments},
        }
        for name, arguments in step.calls
    ]
    message = {"role": "assistant", "content": step.text or None}
    if made:
        message["tool_calls"] = made
        if dialect == "gemini":
            made[0]["extra_content"] = {"google": {"thought_signature": f"sig{next(_serial)}"}}
    finish = step.cut or ("tool_calls" if made and dialect != "gemini" else "stop")
    return {
        "id": f"chatcmpl-{next(_serial)}",
        "object": "chat.completion",
        "created": 0,
        "model": request.body["model"],
        "choices": [{"index": 0, "message": message, "finish_reason": finish}],
        "usage": _usage(step, request, "prompt_tokens", "completion_tokens"),
    }


def chat_events(body, request, dialect):
    """The events that carry the answer, and those that end it."""
    (choice,) = body["choices"]
    head = {key: body[key] for key in ("id", "created", "model")}
    head["object"] = "chat.completion.chunk"

    def chunk(delta, finish=None):
        return head | {"choices": [{"index": 0, "delta": delta, "finish_reason": finish}]}

    deltas = [{"role": "assistant", "content": None if dialect == "llama.cpp" else ""}]
    deltas += [{"content": word} for word in words(choice["message"]["content"] or "")]
    for index, call in enumerate(choice["message"].get("tool_calls", ())):
        deltas += [{"tool_calls": [each]} for each in _fragments(call, index, dialect)]
    ending = [chunk({}, choice["finish_reason"])]
    if body["usage"] and request.body.get("stream_options", {}).get("include_usage"):
        ending.append(head | {"choices": [], "usage": body["usage"]})
    return [chunk(delta) for delta in deltas], [*ending, "[DONE]"]


def _fragments(call, index, dialect):
    if dialect == "gemini":
        return [call]
    if dialect == "ollama":
        return [call | {"index": 0}]
    name, arguments = call["function"]["name"], call["function"]["arguments"]
    opening = {"name": name} if dialect == "vllm" else {"name": name, "arguments": ""}
    rest = [{"index": index, "function": {"arguments": piece}} for piece in _pieces(arguments)]
    return [call | {"index": index, "function": opening}, *rest]


def responses_body(step, request, dialect):
    output = []
    if dialect == "openai" and request.body.get("reasoning", {}).get("effort") != "none":
        thought = {"id": f"rs_{next(_serial)}", "summary": [], "encrypted_content": "c2VjcmV0"}
        output.append({"type": "reasoning", **thought})
    if step.text:
        content = [{"type": "output_text", "text": step.text, "annotations": []}]
        id = f"msg_{next(_serial)}"
        output.append({"type": "message", "id": id, "role": "assistant", "content": content})
    for name, arguments in step.calls:
        ids = {"id": f"fc_{next(_serial)}", "call_id": f"call_{next(_serial)}"}
        output.append({"type": "function_call", **ids, "name": name, "arguments": arguments})
    status = "incomplete" if step.cut else "completed"
    reason = "max_output_tokens" if step.cut == "length" else step.cut
    return {
        "id": f"resp_{next(_serial)}",
        "object": "response",
        "created_at": 0,
        "model": request.body["model"],
        "status": status,
        "incomplete_details": reason and {"reason": reason},
        "output": [item | {"status": status} for item in output],
        "usage": _usage(step, request, "input_tokens", "output_tokens"),
    }


def responses_events(body, request, dialect):
    started = body | {"status": "in_progress", "output": [], "usage": None}
    events = [{"type": "response.created", "response": started}]
    for index, item in enumerate(body["output"]):
        place = {"output_index": index, "item_id": item["id"]}
        empty = {key: type(item[key])() for key in ("content", "arguments") if key in item}
        events.append({"type": "response.output_item.added", **place, "item": item | empty})
        for word in words(item["content"][0]["text"]) if item["type"] == "message" else ():
            delta = {"content_index": 0, "delta": word}
            events.append({"type": "response.output_text.delta", **place, **delta})
        for piece in _pieces(item.get("arguments", "")):
            kind = "response.function_call_arguments.delta"
            events.append({"type": kind, **place, "delta": piece})
        events.append({"type": "response.output_item.done", **place, "item": item})
    return events, [{"type": f"response.{body['status']}", "response": body}]


PROTOCOLS = {"chat": (chat_body, chat_events), "responses": (responses_body, responses_events)}
